"""The planner, from the menu."""

from collections.abc import Callable
from functools import partial

from luckless.cli.console import progress_bar
from luckless.cli.table.menu.new_fights import spec_of
from luckless.cli.table.menu.table import Table
from luckless.files.merging import Spec
from luckless.files.scenarios.plans import USUAL_CHANCE
from luckless.files.scenarios.sides import army_of
from luckless.files.values import HERE, per_cent, whole_between
from luckless.plan.planner import Interrupted, answer
from luckless.plan.questions.split import MOST_TARGETS
from luckless.plan.search.attacks import Attacks
from luckless.play.tactics.best_play import Effort
from luckless.remarks import remark_on
from luckless.report.pages.plan import plan_page
from luckless.rules.forces.army import MOST_IPC, MOST_UNITS, Army
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.scenario import PlanKind, Question

_PLANS = {
    "attack": "Attack: what should I send?",
    "defence": "Defence: what should I add?",
    "split": "Split: share my units among several battles",
    "strafe": "Strafe: hit and break off",
    "losses": "Losses: the best order of loss",
}
_MAY_BE_SURE = ("attack", "defence", "split")


def plan(table: Table) -> list[Spec]:
    """Returns the battles that it plans. Under luckless the sure plans come first. Ctrl-C stops only the search."""
    luck, labels = table.rules.luck, dict(_PLANS)
    if luck == "none":
        labels |= {kind: f"{_PLANS[kind]} (sure)" for kind in _MAY_BE_SURE}
        labels |= {
            f"{kind} by orders": f"{kind.title()}, if the enemy keeps to its standing orders" for kind in _MAY_BE_SURE
        }
    kind, _, by_orders = table.prompter.pick("Which plan?", labels).partition(" ")
    spec = _asked(table, kind) | {"luck": luck, "best_play": luck == "none" and kind in _MAY_BE_SURE and not by_orders}
    scenario = table.request(f"plan_{kind}", spec).scenario()
    assert isinstance(scenario.subject, Question)
    try:
        with progress_bar("Searching") as watch:
            found = answer(scenario.subject, watch)
    except Interrupted as stop:
        found = stop.plan
    page = partial(plan_page, scenario, found, [*map(remark_on, found.fights)])
    table.screen.show(page(), page(brief=True), from_the_top=True)
    # The enemy's choices are for the real enemy to make.
    enemy, specs = ATTACKER if kind == "defence" else DEFENDER, []
    for operation in (sent.battle.operation for sent in found.sent):
        theirs = {key: army.with_keys(concede=False, best_play=False) for key, army in operation.side(enemy).items()}
        specs.append(spec_of(table.edition, {**operation.armies, **theirs}))
    return specs


def _asked(table: Table, kind: str) -> Spec:
    rules = table.rules

    def army(message: str, role: str, check: Callable[[Army], object] = lambda army: None) -> str:
        return table.ask_army(role, check, message)

    def read(text: str) -> Army:
        return army_of(rules.edition, text, "attacker", HERE)

    def target(pool: str, message: str = "The target:") -> str:
        asked = Question(PlanKind.ATTACK, rules, read(pool))
        return army(message, "defender", lambda enemy: Attacks(asked._replace(against=(enemy,)), Effort()))

    def chance() -> Spec:
        return (
            {}
            if rules.luck == "none"
            else {"chance": table.prompter.ask_value("The least chance, in per cent:", per_cent, str(USUAL_CHANCE))}
        )

    if kind == "defence":
        spec: Spec = {"against": army("The attack:", "attacker"), "have": army("What stands there:", "defender")}
        spec |= (
            {}
            if table.prompter.yes("May anything be bought?")
            else {"from": army("What could be added:", "defender", Army.check_is_plain)}
        )
        budget = (
            None
            if rules.luck == "none"
            else table.prompter.ask_count("IPC to spend:", MOST_IPC, "the cheapest with a chance")
        )
        return spec | (chance() if budget is None else {"budget": budget})
    if kind == "losses":
        attacker = army("Attacker:", "attacker", table.checking("attacker", Army()))
        spec = {
            "attacker": attacker,
            "defender": army("Defender:", "defender", table.checking("defender", read(attacker))),
        }
        return spec | {"side": table.prompter.pick("For whom?", {role: role.title() for role in ROLES})}
    pool = army("Your pool:", "attacker", Army.check_is_plain)
    if kind == "split":
        spec = {"from": pool, "against": [], "reach": []}
        for number in range(1, table.prompter.ask_value("How many targets?", whole_between(1, MOST_TARGETS)) + 1):
            spec["against"].append(target(pool, f"Target {number}:"))
        if not table.prompter.yes("Can every unit reach every target?"):
            for number in range(1, len(spec["against"]) + 1):
                spec["reach"].append(
                    table.ask_army("attacker", Army.check_is_plain, f"What can reach target {number}?", if_empty=pool)
                )
        return spec
    spec = {"from": pool, "against": target(pool)}
    if kind == "strafe":
        may_reply = rules.luck == "none" and table.prompter.yes("Could the defender strike back?", False)
        return spec | ({"counter": army("The counter-attack:", "attacker")} if may_reply else {})
    spec["least"] = table.prompter.pick("Keep lowest:", {"cost": "Cost of the force", "loss": "Losses in IPC"})
    return spec | {"hold": table.prompter.ask_count("Ground units to keep there:", MOST_UNITS, "any") or 0} | chance()
