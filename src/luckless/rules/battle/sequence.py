"""The order of combat, for every edition and kind of luck. A fight leaves out the steps that cannot matter to it."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from luckless.rules.battle import ending, retreat, shooting
from luckless.rules.battle.between_rounds import BetweenRounds
from luckless.rules.battle.choosing import take_casualties
from luckless.rules.battle.fire import Volley, aa_volleys, air_battle_turns, fires_early, kamikaze_volleys
from luckless.rules.battle.luck import attacker_rolls, defender_rolls
from luckless.rules.battle.settlement import settle
from luckless.rules.battle.state import Battlefield, BattleStep, Script, State
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup, StageKind
from luckless.rules.protocol import ATTACKER, DEFENDER, Decision, Topic

Rule = Callable[[BetweenRounds], Decision | None]


class Features(NamedTuple):
    """What a fight has that decides its steps."""

    dice: bool
    guns_on_the_way: int
    aa_fire: bool
    kamikaze: bool
    early_fire: bool  # whose victims do not reply: a first strike, or a bombardment in Revised
    submarines_fire_together: bool
    submarines_leave_after_a_round: bool
    submarines_leave_before_firing: bool
    defenceless_units: bool
    break_off: bool


def _flight(guns: int, dice: bool) -> Iterator[BattleStep]:
    for _ in range(guns):
        yield from _exchange(shooting.gun_on_the_way_fires, dice)
    yield shooting.aircraft_arrive


def _opening(has: Features) -> Iterator[BattleStep]:
    if has.guns_on_the_way:
        yield from _flight(has.guns_on_the_way, has.dice)
    if has.aa_fire:
        yield from _exchange(shooting.guns_fire, has.dice)
    if has.kamikaze:
        yield from _exchange(shooting.kamikaze_strike, has.dice)


def _between_rounds(has: Features) -> Iterator[Rule]:
    """Yield the rules that precede every round. The odds solver runs them too, so all that ends a battle is here."""
    ending_rules: list[Rule] = [ending.defenceless_defenders_die] if has.defenceless_units else []
    ending_rules += [BetweenRounds.close_round, ending.end_if_over]
    may_wait = has.defenceless_units and has.submarines_leave_before_firing
    yield from map(_unless_submarines_come_first, ending_rules) if may_wait else ending_rules
    if has.submarines_leave_after_a_round:
        yield retreat.attacking_submarines_leave
        yield retreat.defending_submarines_leave
    if has.break_off:
        yield retreat.attacker_may_break_off
        if has.aa_fire:
            yield retreat.aircraft_leave_with_their_aa_damage
        yield retreat.attacker_leaves_or_defender_concedes
    if has.submarines_leave_before_firing:
        yield retreat.attacking_submarines_leave
        yield retreat.defending_submarines_leave
    if has.defenceless_units:
        yield ending.all_defenceless_die


def _unless_submarines_come_first(rule: Rule) -> Rule:
    return lambda battle: None if ending.waits_for_submarines(battle) else rule(battle)


def _round(has: Features) -> Iterator[BattleStep]:
    yield shooting.begin_round
    if has.submarines_fire_together:
        yield shooting.submarines_take_aim
    if has.early_fire:
        yield from _exchange(shooting.early_fire, has.dice)
    yield from _exchange(shooting.main_fire, has.dice)
    if has.aa_fire:
        yield shooting.unsupported_aircraft_take_aa_damage
    yield _next_round


def _closing(has: Features) -> Iterator[BattleStep]:
    if has.aa_fire:
        yield shooting.aa_damage_is_taken
    yield ending.name_outcome
    if not has.dice:
        yield settle
    yield ending.finish


def _exchange(fire: BattleStep, dice: bool) -> Iterator[BattleStep]:
    """With dice, the defender picks its casualties before it rolls. They have taken aim already, so they still fire."""
    yield fire
    yield from (attacker_rolls, take_casualties, defender_rolls) if dice else ()
    yield take_casualties


@cache
def _raid(guns_on_the_way: int, air_battle: tuple[tuple[int, ...], ...]) -> Script:
    steps = [*_flight(guns_on_the_way, True)]
    for roles in air_battle:
        steps += _exchange(shooting.air_battle(roles), True)
    steps += [shooting.escorts_leave, *_exchange(shooting.guns_fire, True)]
    return Script((*steps, shooting.bombs_fall, settle, ending.finish), 0, 0, 0)


def _next_round(battle: Battlefield) -> None:
    battle.step = battle.script.between


def _narrowed(rule: Rule) -> BattleStep:
    return lambda battle: rule(BetweenRounds(battle))


@cache
def _script(has: Features) -> Script:
    steps: list[BattleStep] = []
    starts = []
    for part in (_opening(has), map(_narrowed, _between_rounds(has)), _round(has), _closing(has)):
        starts.append(len(steps))
        steps += part
    return Script(tuple(steps), *starts[1:])


Aiming = Callable[[Setup, Health, Health], list[Volley]]  # from the healths of the attacker and the defender
_OPENING_FIRE: dict[BattleStep, Aiming] = {
    shooting.gun_on_the_way_fires: lambda setup, attackers, _: aa_volleys(setup, attackers, None),
    shooting.guns_fire: aa_volleys,
    shooting.kamikaze_strike: lambda setup, *_: kamikaze_volleys(setup),
}


def opening_fire_to_come(state: State) -> list[Aiming]:
    """List what has yet to fire at the attacker before round 1 of a battle."""
    return [_OPENING_FIRE[it] for it in state.script.steps[state.step : state.script.between] if it in _OPENING_FIRE]


def main_fire_is_to_come(state: State) -> bool:
    return shooting.main_fire in state.script.steps[state.step :]


def script_for(setup: Setup, asks: frozenset[Topic]) -> Script:
    if setup.kind == StageKind.RAID:
        return _raid(setup.armies[ATTACKER].orders.fly_over, air_battle_turns(setup))
    attack, defence = setup.lineups
    attacker, defender = setup.armies[ATTACKER].orders, setup.armies[DEFENDER].orders
    is_ordered = attacker.withdraw_subs_after is not None or defender.withdraw_subs_after is not None
    may_withdraw = is_ordered or Topic.WITHDRAW in asks
    submarines, submerge = may_withdraw and bool(attack.subs or defence.subs), setup.edition.switches.submerge
    has = Features(
        dice=setup.luck != "none",
        guns_on_the_way=attacker.fly_over,
        aa_fire=bool(attack.air and (setup.guns or defence.guns)),
        kamikaze=bool(setup.strikes),
        early_fire=fires_early(setup, ATTACKER) or fires_early(setup, DEFENDER),
        submarines_fire_together=setup.at_sea and setup.edition.switches.subs_fire_together,
        submarines_leave_after_a_round=submarines and submerge == "after_round",
        submarines_leave_before_firing=submarines and submerge == "before_round",
        defenceless_units=bool(defence.defenceless or (attack.defenceless and setup.amphibious)),
        break_off=Topic.BREAK_OFF in asks or attacker.may_break_off,
    )
    return _script(has)
