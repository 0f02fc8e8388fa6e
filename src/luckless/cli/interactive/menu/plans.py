"""The planner, from the menu."""

from collections.abc import Callable
from functools import partial
from typing import Any

from luckless.cli.interactive.army_prompt import ask_army
from luckless.cli.interactive.menu.keys import show_fitted
from luckless.cli.interactive.prompts import ask_count, ask_value, pick, yes
from luckless.cli.planning import Planning
from luckless.cli.request import Request
from luckless.files.values import whole_between
from luckless.plan.attack import plan_attack
from luckless.plan.defence import plan_defence
from luckless.plan.losses import plan_losses
from luckless.plan.split import MOST_TARGETS, plan_split
from luckless.plan.strafe import plan_strafe
from luckless.rules.forces.army import MOST_UNITS, Army
from luckless.rules.forces.setup import set_up
from luckless.rules.protocol import ROLES

_PLANS = {
    "attack": "Attack: what should I send?",
    "defence": "Defence: what should I add?",
    "split": "Split: share my units among several battles",
    "strafe": "Strafe: hit and break off",
    "losses": "Losses: the best order of loss",
}


def plan(request: Request, room: int) -> None:
    """`room` lines are kept free for the menu."""
    planning = Planning(request)
    rules = planning.rules

    def army(message: str, role: str) -> Army:
        return planning.army(ask_army(rules.edition, role, message=message), role, message)

    kind = pick("Which plan?", _PLANS)
    search: Callable[..., Any]
    if kind == "defence":
        attacker, have = army("The attack:", "attacker"), army("What stands there:", "defender")
        pool = None if yes("May anything be bought?") else army("What could be added:", "defender")
        search = partial(plan_defence, rules, attacker, have, pool)
    elif kind == "losses":
        setup = set_up(rules.edition, army("Attacker:", "attacker"), army("Defender:", "defender"), rules.house_rules)
        search = partial(plan_losses, setup, ROLES.index(pick("For whom?", {role: role.title() for role in ROLES})))
    elif kind == "split":
        pool, count = army("Your pool:", "attacker"), ask_value("How many targets?", whole_between(1, MOST_TARGETS))
        search = partial(plan_split, rules, pool, [army(f"Target {n + 1}:", "defender") for n in range(count)])
    elif kind == "strafe":
        armies = army("Your pool:", "attacker"), army("The target:", "defender")
        counters = [army("The counter-attack:", "attacker")] if yes("Could the defender strike back?", False) else []
        search = partial(plan_strafe, rules, *armies, counters)
    else:
        armies = army("Your pool:", "attacker"), army("The target:", "defender")
        least: Any = pick("Keep lowest:", {"cost": "The cost committed", "loss": "The IPC lost"})
        hold = ask_count("Ground units to keep there:", MOST_UNITS, "any") or 0
        search = partial(plan_attack, rules, *armies, least, hold)
    planning.search(search, lambda found: show_fitted(room, planning.page(found), planning.page(found, brief=True)))
