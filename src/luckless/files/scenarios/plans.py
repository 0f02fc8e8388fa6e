"""From a scenario that asks for a plan to the question for the planner."""

from itertools import zip_longest
from pathlib import Path
from typing import Any

from luckless.errors import BadInput, how_to_set
from luckless.files.armies.forms import long_form
from luckless.files.merging import Spec
from luckless.files.scenarios.battles import (
    battle_of,
    each_of,
    fleets_of,
    needed,
    read_side,
    rules_of,
    with_shared_keys,
)
from luckless.files.values import key_of
from luckless.rules.counts import Counts
from luckless.rules.forces.army import SIDE_KEYS, Army
from luckless.rules.forces.setup import Rules
from luckless.rules.operation.invasion import FLEETS, Fleets, set_up_invasion
from luckless.rules.protocol import ROLES
from luckless.scenario import Least, PlanKind, Question

USUAL_CHANCE = 90  # per cent
_WHOSE = {"attacker": ("from", "against"), "defender": ("against", "have")}  # in an attack's plan, and in a defence's


def question_of(spec: Spec, folder: Path) -> Question:
    kind, spec = PlanKind(spec["kind"].removeprefix("plan_")), _with_orders_in_their_sides(spec)
    rules = rules_of(spec, folder)
    question = Question(kind, rules, chance=_chance(spec, kind, rules), budget=spec.get("budget"))
    if kind == PlanKind.LOSSES:
        role, battle = ROLES.index(spec.get("side", "attacker")), battle_of(spec, folder)
        if battle.is_on_best_play(role):
            raise BadInput(
                "a side on best play has no use for an order of loss. Leave this out.", ROLES[role], "best_play"
            )
        return question._replace(battle=battle, role=role)
    for side, keys in _WHOSE.items():
        if "units" in spec.get(side, ()):
            raise BadInput(
                f"here this holds only standing orders. Put the units under {keys[kind == PlanKind.DEFENCE]}.", side
            )

    def army(typed: Any, role: str, *path: str | int, with_orders: bool = True) -> Army:
        """An error in an order is the fault of the side that gave it."""
        orders = spec.get(role, {}) if with_orders else {}
        try:
            side = read_side(rules.edition, orders | long_form(typed), role, folder, *path)
        except BadInput as error:
            is_an_order = not error.where and error.path[len(path) :][:1] in [(key,) for key in orders]
            raise (BadInput(error.why, role, *error.path[len(path) :]) if is_an_order else error) from None
        return with_shared_keys(spec, side) if with_orders else side

    needed(spec, "against")
    if kind == PlanKind.SPLIT:
        question = question._replace(fleets_by_target=_fleets_by_target(spec, rules, folder))
    elif kind == PlanKind.STRAFE:
        _refuse_fleets(spec, rules)
    else:
        question = question._replace(fleets=fleets_of(rules.edition, spec, folder))
    if kind == PlanKind.DEFENCE:
        pool = (
            _pool(army(spec["from"], "defender", "from", with_orders=False), "Put such units under have.")
            if "from" in spec
            else None
        )
        have = army(spec.get("have", "none"), "defender", "have")
        return question._replace(pool=pool, against=(army(spec["against"], "attacker", "against"),), have=have)
    fix = "For a landing, list the ground units and add amphibious, or give the ships as the fleet."
    question = question._replace(
        pool=_pool(army(needed(spec, "from"), "attacker", "from"), fix),
        against=tuple(army(typed, "defender", *path) for typed, path in each_of(spec, "against")),
        counters=tuple(army(typed, "attacker", *path, with_orders=False) for typed, path in each_of(spec, "counter")),
        reach=tuple(
            _reach(None if _is_all(typed) else army(typed, "attacker", *path, with_orders=False))
            for typed, path in each_of(spec, "reach")
        ),
        least=Least(spec.get("least", Least.COST)),
        hold=spec.get("hold", 0),
    )
    for key in ("reach", *FLEETS):
        if len(each_of(spec, key)) > len(question.against):
            raise BadInput("there are more of these than targets. Give one for each, in their order.", key)
    if kind == PlanKind.STRAFE:
        _check_strafe(question)
    return question


def _fleets_by_target(spec: Spec, rules: Rules, folder: Path) -> tuple[Fleets | None, ...]:
    """A target whose two fleets are 'none' is attacked without any."""
    ours, theirs = (
        [read_side(rules.edition, typed, role, folder, *path) for typed, path in each_of(spec, key)]
        for key, role in zip(FLEETS, ROLES, strict=True)
    )
    found: list[Fleets | None] = []
    for number, (fleet, enemy_fleet) in enumerate(zip_longest(ours, theirs, fillvalue=Army())):
        if fleet == enemy_fleet == Army():
            found.append(None)
            continue
        if fleet == Army():
            why = f"target {number + 1} has no fleet to fight this. Give it one, or leave this out."
            raise BadInput(why, *each_of(spec, "enemy_fleet")[number][1])
        try:
            set_up_invasion(rules, fleet, enemy_fleet, Army(), Army())
        except BadInput as error:
            if error.path[0] not in FLEETS:
                raise
            raise BadInput(error.why, *each_of(spec, str(error.path[0]))[number][1], *error.path[1:]) from None
        found.append((fleet, enemy_fleet))
    return tuple(found)


def _refuse_fleets(spec: Spec, rules: Rules) -> None:
    may_leave = {"none": "", "aircraft": "aircraft", "aircraft_and_overland": "aircraft and overland units"}
    others = may_leave[rules.edition.switches.landing_retreat]
    why = "landed troops cannot break off" + (f", and fight on when {others} leave" if others else "")
    for key in (key for key in FLEETS if key in spec):
        fix = "To strafe the enemy fleet, give your ships as the pool and it as the target. For a landing, plan attack."
        raise BadInput(f"{why}, so a landing is no strafe. {fix}", key)


def _with_orders_in_their_sides(spec: Spec) -> Spec:
    spec = spec | {role: dict(long_form(spec[role])) for role in ROLES if role in spec and spec[role] != {}}
    for name, key in SIDE_KEYS.items():
        if key.side is not None and name in spec:
            spec[ROLES[key.side]] = {name: spec[name]} | spec.get(ROLES[key.side], {})
    return spec


def _chance(spec: Spec, kind: PlanKind, rules: Rules) -> float | None:
    if rules.luck == "none" and "chance" in spec:
        raise BadInput(
            f"a luckless battle has no chance in it. Add {how_to_set('luck', 'dice')}, or leave this out.", "chance"
        )
    if rules.luck == "dice" and spec.get("chance") == 100:
        raise BadInput("with dice, no battle is certain. Use one such as 99.9.", "chance")
    is_by_budget = "budget" in spec and "chance" not in spec
    return (
        None
        if rules.luck == "none" or is_by_budget or kind not in (PlanKind.ATTACK, PlanKind.DEFENCE)
        else spec.get("chance", USUAL_CHANCE) / 100
    )


def _pool(pool: Army, fix: str) -> Army:
    pool.check_is_plain(fix)
    return pool


def _is_all(typed: Any) -> bool:
    return isinstance(typed, str) and key_of(typed) in ("all", "any", "")


def _reach(army: Army | None) -> Counts | None:
    if army and (army.cargo or army.keys_set().keys() - {"name"}):
        raise BadInput("this is a plain list of the units that can get there. Leave out the rest.", "reach")
    return army.units if army else None


def _check_strafe(question: Question) -> None:
    assert question.pool
    attack, defence = question.pool.orders, question.against[0].orders
    if attack.may_break_off or defence.concede or attack.best_play or defence.best_play:
        why = "this plan decides when to break off and whether to concede. Leave those orders out, and best play."
        raise BadInput(why)
    if question.counters and question.rules.luck != "none":
        raise BadInput("this weighs a concession, which only luckless has. Leave it out.", "counter")
