"""The planner, from the menu."""

from collections.abc import Callable
from functools import partial
from typing import Any

from luckless.cli.interactive.army_prompt import ask_army
from luckless.cli.interactive.lists import pick, yes
from luckless.cli.interactive.menu.new_fights import spec_of
from luckless.cli.interactive.menu.table import Table
from luckless.cli.interactive.prompts import ask_count, ask_value
from luckless.cli.planning import Planning
from luckless.files.merging import Spec
from luckless.files.values import whole_between
from luckless.plan.attack import plan_attack
from luckless.plan.defence import plan_defence
from luckless.plan.losses import plan_losses
from luckless.plan.split import MOST_TARGETS, plan_split
from luckless.plan.strafe import plan_strafe
from luckless.plan.target import Target, check_pool
from luckless.report.json.plan import Plan, fights_in
from luckless.rules.forces.army import MOST_UNITS, Army
from luckless.rules.forces.setup import set_up
from luckless.rules.invasion import armies_of
from luckless.rules.protocol import ROLES

_PLANS = {
    "attack": "Attack: what should I send?",
    "defence": "Defence: what should I add?",
    "split": "Split: share my units among several battles",
    "strafe": "Strafe: hit and break off",
    "losses": "Losses: the best order of loss",
}


def plan(table: Table) -> list[Spec]:
    """Returns the battles that it plans."""
    planning = Planning(table.request("battle", {"luck": "none"}))
    rules = planning.rules

    def army(message: str, role: str, check: Callable[[Army], object] = lambda army: None) -> Army:
        return planning.army(ask_army(rules.edition, role, check, message), role, message)

    def target(pool: Army, message: str = "The target:") -> Army:
        return army(message, "defender", partial(Target, rules, pool))

    def show(found: Plan) -> None:
        table.screen.show(planning.page(found), planning.page(found, brief=True), from_the_top=True)

    kind = pick("Which plan?", _PLANS)
    search: Callable[..., Any]
    if kind == "defence":
        attacker, have = army("The attack:", "attacker"), army("What stands there:", "defender")
        offered = None if yes("May anything be bought?") else army("What could be added:", "defender", check_pool)
        search = partial(plan_defence, rules, attacker, have, offered)
    elif kind == "losses":
        attacker = army("Attacker:", "attacker", table.checking("attacker", Army()))
        defender = army("Defender:", "defender", table.checking("defender", attacker))
        setup = set_up(rules.edition, attacker, defender, rules.house_rules)
        search = partial(plan_losses, setup, ROLES.index(pick("For whom?", {role: role.title() for role in ROLES})))
    elif kind == "split":
        pool, count = (
            army("Your pool:", "attacker", check_pool),
            ask_value("How many targets?", whole_between(1, MOST_TARGETS)),
        )
        search = partial(plan_split, rules, pool, [target(pool, f"Target {n + 1}:") for n in range(count)])
    elif kind == "strafe":
        armies = (pool := army("Your pool:", "attacker", check_pool)), target(pool)
        counters = [army("The counter-attack:", "attacker")] if yes("Could the defender strike back?", False) else []
        search = partial(plan_strafe, rules, *armies, counters)
    else:
        armies = (pool := army("Your pool:", "attacker", check_pool)), target(pool)
        least: Any = pick("Keep lowest:", {"cost": "Cost of the force", "loss": "Losses in IPC"})
        hold = ask_count("Ground units to keep there:", MOST_UNITS, "any") or 0
        search = partial(plan_attack, rules, *armies, least, hold)
    # Whether to concede is for the real defender to say.
    planned = (armies_of(fight.opening) for fight in fights_in(planning.search(search, show)))
    return [spec_of(rules.edition, *(side.with_keys(concede=False) for side in sides)) for sides in planned]
