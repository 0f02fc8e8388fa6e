"""From a scenario that asks for a plan to the question for the planner."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from luckless.errors import BadInput, inside
from luckless.files.armies.forms import long_form
from luckless.files.merging import Spec
from luckless.files.scenarios.battles import ScenarioReader, capture_comes_first, check_kamikaze, each_of, needed
from luckless.files.scenarios.targets import NAMES, VALUES
from luckless.files.values import key_of
from luckless.hints import how_to_set
from luckless.rules.counts import Counts
from luckless.rules.forces.army import SIDE_KEYS, Army
from luckless.rules.forces.setup import Rules
from luckless.rules.forces.unfollowed import check_units
from luckless.rules.operation.invasion import FLEETS, Fleets, set_up_invasion, why_not_ignore
from luckless.rules.protocol import ROLES, Aim
from luckless.scenario import Least, PlanKind, Question, Stake

USUAL_CHANCE = 90  # per cent


def question_of(spec: Spec, folder: Path) -> Question:
    kind, spec = PlanKind(spec["kind"].removeprefix("plan_")), _with_orders_in_their_sides(spec)
    reader = ScenarioReader(spec, folder)
    question = Question(kind, reader.rules, chance=_chance(spec, kind, reader.rules), budget=spec.get("budget"))
    if kind == PlanKind.LOSSES:
        role, battle = ROLES.index(spec.get("side", "attacker")), reader.battle()
        if battle.is_on_best_play(role):
            why = "a side on best play has no use for an order of loss. Leave this out."
            raise BadInput(why, ROLES[role], "best_play")
        return question._replace(battle=battle, role=role)
    for side, key in zip(ROLES, ("against", "have") if kind == PlanKind.DEFENCE else ("from", "against"), strict=True):
        if "units" in spec.get(side, ()):
            raise BadInput(f"here this holds only standing orders. Put the units under {key}.", side)

    def with_orders(typed: Any, role: str, *path: str | int) -> Army:
        """Read an army with its side's standing orders. An error in one of those is the side's, not the army's."""
        orders = spec.get(role, {})
        try:
            return _followed(
                reader, reader.with_shared_keys(reader.army(orders | long_form(typed), role, *path)), *path
            )
        except BadInput as error:
            within = error.path[len(path) :]
            is_an_order = not error.where and within and within[0] in orders
            raise (BadInput(error.why, role, *within) if is_an_order else error) from None

    needed(spec, "against")
    if kind == PlanKind.SPLIT:
        question = question._replace(fleets_by_target=tuple(_fleets_by_target(reader)))
    elif kind == PlanKind.STRAFE:
        _refuse_fleets(spec, reader.rules)
    else:
        question = question._replace(fleets=reader.fleets())
    if kind == PlanKind.DEFENCE:
        if pool := reader.army(spec["from"], "defender", "from") if "from" in spec else None:
            _followed(reader, pool, "from").check_is_plain("Put such units under have.")
        have = with_orders(spec.get("have", "none"), "defender", "have")
        attack = with_orders(spec["against"], "attacker", "against")
        check_kamikaze(reader.edition, question.fleets[0] if question.fleets else attack, have)
        then = tuple(_followed(reader, reader.with_shared_keys(it), "then") for it in reader.armies("then", "attacker"))
        return question._replace(pool=pool, against=(attack,), have=have, then=then)
    pool = with_orders(needed(spec, "from"), "attacker", "from")
    pool.check_is_plain("For a landing, list the ground units and add amphibious, or give the ships as the fleet.")
    if kind == PlanKind.SPLIT:
        question = question._replace(stakes=_stakes(reader))
    else:
        pool = pool._replace(threat=reader.threat)
    question = question._replace(
        pool=pool,
        against=tuple(with_orders(typed, "defender", *path) for typed, path in each_of(spec, "against")),
        counters=tuple(reader.armies("counter", "attacker")),
        reach=tuple(_reach(reader, typed, *path) for typed, path in each_of(spec, "reach")),
        least=Least(spec.get("least", Least.COST)),
        hold=spec.get("hold", 0),
    )
    for target, fleets in zip_longest(question.against, question.fleets_by_target or [question.fleets]):
        check_kamikaze(reader.edition, fleets[0] if fleets else pool, *([target] if target else []))
    for key in ("reach", "threat", *FLEETS):
        if len(each_of(spec, key)) > len(question.against):
            raise BadInput("there are more of these than targets. Give one for each, in their order.", key)
    if kind == PlanKind.STRAFE:
        question = _as_a_strafe(question, pool)
    elif question.aims_at_the_trade:
        _check_the_aim(spec, question, pool)
    return _ignoring_where_it_may(question, pool) if question.fleets_by_target and pool.orders.ignore_subs else question


def _stakes(reader: ScenarioReader) -> tuple[Stake, ...]:
    """Return what goes with each target of a split. A value that is given for all holds for those without their own."""
    spec = reader.spec
    threats = [reader.threat_of(typed, *path) for typed, path in each_of(spec, "threat")]
    own = zip_longest(each_of(spec, "against"), spec.get(NAMES, ()), spec.get(VALUES, ()), threats)
    usual = spec.get("territory_value")
    return tuple(Stake(name or "", usual if value is None else value, threat) for _, name, value, threat in own)


def _check_the_aim(spec: Spec, question: Question, pool: Army) -> None:
    if "least" in spec:
        raise BadInput("with the aim of the trade, the best net is what counts. Keep one of the two.", "least")
    if question.rules.luck == "none" and any(army.orders.best_play for army in (pool, *question.against)):
        raise BadInput(capture_comes_first(), "aim")
    if question.kind == PlanKind.SPLIT and pool.orders.break_off_below:
        raise BadInput("in this plan each force breaks off at best. Leave this out.", "attacker", "break_off_below")


def _followed(reader: ScenarioReader, army: Army, *path: str | int) -> Army:
    """Refuse a unit that cannot be fought with. A search might pass over it, and never set it up."""
    with inside(*path):
        check_units(reader.edition.with_tech(army.all_tech), army.units)
    return army


def _ignoring_where_it_may(split: Question, pool: Army) -> Question:
    """Pass the pool's `ignore_subs` to each fleet that may follow it. If none may, the first will say why."""
    by_target = list(split.fleets_by_target)
    invasions = {number: fleets for number, fleets in enumerate(by_target) if fleets}
    able = {n: fleets for n, fleets in invasions.items() if not why_not_ignore(split.rules.edition, *fleets)}
    for number, (fleet, enemy_fleet) in able.items():
        by_target[number] = fleet.with_keys(ignore_subs=True), enemy_fleet
    return split._replace(pool=pool.with_keys(ignore_subs=not able), fleets_by_target=tuple(by_target))


def _fleets_by_target(reader: ScenarioReader) -> Iterator[Fleets | None]:
    """Yield the two fleets of each target of a split, or None where both are 'none'."""
    ours, theirs = map(reader.armies, FLEETS, ROLES)
    for number, (fleet, enemy_fleet) in enumerate(zip_longest(ours, theirs, fillvalue=Army())):
        if fleet == enemy_fleet == Army():
            yield None
            continue
        try:
            if fleet == Army():
                why = f"target {number + 1} has no fleet to fight this. Give it one, or leave this out."
                raise BadInput(why, "enemy_fleet")
            set_up_invasion(reader.rules, fleet, enemy_fleet, Army(), Army())
        except BadInput as error:
            key, *within = error.path
            if key not in FLEETS:
                raise
            _, path = each_of(reader.spec, str(key))[number]
            raise BadInput(error.why, *path, *within) from None
        yield fleet, enemy_fleet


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
    """Return the least chance of success, from 0 to 1, if the plan is held to one."""
    if rules.luck == "none" and "chance" in spec:
        why = f"a luckless battle has no chance in it. Add {how_to_set('luck', 'dice')}, or leave this out."
        raise BadInput(why, "chance")
    if rules.luck == "dice" and spec.get("chance") == 100:
        raise BadInput("with dice, no battle is certain. Use one such as 99.9.", "chance")
    is_by_budget = "budget" in spec and "chance" not in spec
    if rules.luck == "none" or is_by_budget or kind not in (PlanKind.ATTACK, PlanKind.DEFENCE):
        return None
    return float(spec.get("chance", USUAL_CHANCE)) / 100


def _reach(reader: ScenarioReader, typed: Any, *path: str | int) -> Counts | None:
    """Return the units that can get to a target, or None if all can."""
    if isinstance(typed, str) and key_of(typed) in ("all", "any", ""):
        return None
    army = reader.army(typed, "attacker", *path)
    if army.cargo or army.keys_set().keys() - {"name"}:
        raise BadInput("this is a plain list of the units that can get there. Leave out the rest.", "reach")
    return army.units


def _as_a_strafe(question: Question, pool: Army) -> Question:
    """Check a strafe's orders. If anybody has a choice to make, it goes by the trade."""
    (defender,) = question.against
    has_best_play = pool.orders.best_play or defender.orders.best_play
    if pool.orders.may_break_off or defender.orders.concede or (has_best_play and question.rules.luck == "none"):
        why = "this plan decides when to break off and whether to concede. Leave those orders out"
        raise BadInput(f"{why}{', and best play' if question.rules.luck == 'none' else ''}.")
    if question.counters and question.rules.luck != "none":
        raise BadInput("this weighs a concession, which only luckless has. Leave it out.", "counter")
    return (
        question._replace(pool=pool._replace(aim=Aim.TRADE))
        if has_best_play or defender.has_yet_to_scramble
        else question
    )
