"""The planner, from the menu."""

from functools import partial

from luckless.cli.console import progress_bar
from luckless.cli.table.menu.new_fights import spec_of
from luckless.cli.table.menu.table import Table
from luckless.files.merging import Spec
from luckless.files.scenarios.plans import USUAL_CHANCE
from luckless.files.values import per_cent, whole_between
from luckless.kinds.plan import replays_of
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
    """Ask for a plan, show it, and return its battles. Ctrl-C stops only the search."""
    luck, labels = table.rules.luck, dict(_PLANS)
    if luck == "none":
        for kind in _MAY_BE_SURE:
            labels[kind] += " (sure)"
            labels[f"{kind} by orders"] = f"{kind.title()}, if the enemy keeps to its standing orders"
    kind, _, by_orders = table.prompter.pick("Which plan?", labels).partition(" ")
    spec = _asked(table, kind) | {"luck": luck, "best_play": luck == "none" and kind in _MAY_BE_SURE and not by_orders}
    scenario = table.request(f"plan_{kind}", spec).scenario()
    assert isinstance(scenario.subject, Question)
    try:
        with progress_bar("Searching") as watch:
            found = answer(scenario.subject, watch)
    except Interrupted as stop:
        found = stop.plan
    page = partial(plan_page, scenario, found, [*map(remark_on, found.fights)], replays_of(found))
    table.screen.show(page(), page(brief=True), from_the_top=True)
    # The enemy's choices are for the real enemy to make.
    enemy, specs = ATTACKER if kind == "defence" else DEFENDER, []
    for operation in (sent.battle.operation for sent in found.sent):
        theirs = {key: army.with_keys(concede=False, best_play=False) for key, army in operation.side(enemy).items()}
        specs.append(spec_of(table.edition, {**operation.armies, **theirs}))
    return specs


def _asked(table: Table, kind: str) -> Spec:
    """Ask for the keys of a plan of this kind."""
    rules, armies, prompter, is_plain = table.rules, table.armies, table.prompter, Army.check_is_plain

    def target(pool: str, message: str = "The target:") -> str:
        asked = Question(PlanKind.ATTACK, rules, armies.read(pool))
        return armies.ask("defender", lambda enemy: Attacks(asked._replace(against=(enemy,)), Effort()), message)

    def chance() -> Spec:
        if rules.luck == "none":
            return {}
        return {"chance": prompter.ask_value("The least chance, in per cent:", per_cent, str(USUAL_CHANCE))}

    if kind == "defence":
        spec: Spec = {"against": armies.ask("attacker", message="The attack:")}
        spec["have"] = armies.ask("defender", message="What stands there:")
        if not prompter.yes("May anything be bought?"):
            spec["from"] = armies.ask("defender", is_plain, "What could be added:")
        if rules.luck == "none":
            return spec
        budget = prompter.ask_count("IPC to spend:", MOST_IPC, "the cheapest with a chance")
        return spec | (chance() if budget is None else {"budget": budget})
    if kind == "losses":
        spec = {"attacker": armies.ask("attacker", table.checking("attacker", Army()))}
        spec["defender"] = armies.ask("defender", table.checking("defender", armies.read(spec["attacker"])))
        return spec | {"side": prompter.pick("For whom?", {role: role.title() for role in ROLES})}
    pool = armies.ask("attacker", is_plain, "Your pool:")
    if kind == "split":
        numbers = range(1, prompter.ask_value("How many targets?", whole_between(1, MOST_TARGETS)) + 1)
        spec = {"from": pool, "against": [target(pool, f"Target {n}:") for n in numbers], "reach": []}
        if not prompter.yes("Can every unit reach every target?"):
            for number in numbers:
                spec["reach"].append(armies.ask("attacker", is_plain, f"What can reach target {number}?", usual=pool))
        return spec
    spec = {"from": pool, "against": target(pool)}
    if kind == "strafe":
        may_reply = rules.luck == "none" and prompter.yes("Could the defender strike back?", False)
        return spec | ({"counter": armies.ask("attacker", message="The counter-attack:")} if may_reply else {})
    spec["least"] = prompter.pick("Keep lowest:", {"cost": "Cost of the force", "loss": "Losses in IPC"})
    return spec | {"hold": prompter.ask_count("Ground units to keep there:", MOST_UNITS, "any") or 0} | chance()
