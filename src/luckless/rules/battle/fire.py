"""Who fires when, how hard, and at what."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from luckless.rules.counts import half_down
from luckless.rules.editions.edition import Switches
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import AIRCRAFT, ANY, EACH_TYPE, NO_SUBMARINES, SHIPS, Health, Lineup
from luckless.rules.forces.setup import Setup, Term
from luckless.rules.forces.stance import Sighting, Stance
from luckless.rules.protocol import ATTACKER, DEFENDER


class Volley(NamedTuple):
    """One pool of fire."""

    role: int  # who fires
    pool: str  # aa, bombardment, first strike, submarines, aircraft or main
    reach: str
    terms: Sequence[Term]
    power: int
    cut: int = 0  # already taken off the power, for AA fire that is set aside


class SetAside(NamedTuple):
    """AA fire that waits while ground units support the aircraft."""

    dp: int
    aircraft: int


def aa_volleys(setup: Setup, attackers: Health, defenders: Health | None) -> list[Volley]:
    """With no `defenders`, those of one gun that is flown over."""
    attack, defence = setup.lineups
    guns = 1 if defenders is None else setup.guns + defence.count(defenders, defence.guns)
    if not guns or not attack.air:
        return []
    switches = setup.edition.switches
    gun = next(unit for unit in setup.edition.units.values() if unit.kind == "gun")
    shots = attack.count(attackers, attack.air)
    if switches.aa_shots_per_gun and not setup.raid:
        shots = min(shots, guns * switches.aa_shots_per_gun)
    pools = {AIRCRAFT: shots}  # under luckless too, where a pool for each type would spread the damage
    if switches.aa_by_type and setup.luck != "none":
        pools = shots_by_type(attack, attackers, shots) if setup.luck == "dice" else {EACH_TYPE: shots}
    return [Volley(DEFENDER, "aa", reach, ((gun, fired, 1),), fired) for reach, fired in pools.items() if fired]


def shots_by_type(attack: Lineup, health: Health, shots: int) -> dict[str, int]:
    """The shots at each type of aircraft, in the order of loss."""
    aimed = {}
    for name in dict.fromkeys(attack.stacks[i].unit.name for i in attack.air):
        aimed[name] = min(shots, attack.count(health, attack.targets[name]))
        shots -= aimed[name]
    return aimed


def strikes_first(switches: Switches, role: int, enemy: Sighting) -> bool:
    return not enemy.destroyer and (role == ATTACKER or switches.first_strike == "both")


def fires_early(setup: Setup, role: int) -> bool:
    """Whether the side can ever have an early volley."""
    return bool(setup.lineups[role].subs or (role == ATTACKER and setup.bombardment))


def noticed(switches: Switches, own: Stance, enemy: Sighting) -> Sighting:
    """Only as much of the enemy as changes this side's volleys. It spares the odds solver most of its questions."""
    minds_submarines = own.has_aircraft and not air_hits_subs(switches, own)
    return Sighting(enemy.destroyer and own.has_submarines, enemy.submarines and minds_submarines)


def early_volleys(setup: Setup, role: int, health: Health, enemy: Sighting, first_round: bool) -> list[Volley]:
    """Fire whose victims do not fire back."""
    lineup, switches = setup.lineups[role], setup.edition.switches
    if lineup.subs and strikes_first(switches, role, enemy):
        terms = [term for term in _fleets_terms(lineup, health) if term[0].submarine]
        return [_volley(role, "first strike", SHIPS, terms)] if terms else []
    if first_round and role == ATTACKER and setup.bombardment and not switches.bombard_victims_fire:
        return [_volley(role, "bombardment", ANY, setup.bombardment)]
    return []


def main_volleys(
    setup: Setup, role: int, health: Health, enemy: Sighting, first_round: bool, aside: SetAside | None = None
) -> list[Volley]:
    """Everything else, in the order in which it is taken: restricted fire first."""
    lineup, switches = setup.lineups[role], setup.edition.switches
    terms = (_fleets_terms if lineup.subs else _terms)(lineup, health)
    volleys = []
    if setup.at_sea:
        if lineup.subs and (subs := [term for term in terms if term[0].submarine]):
            terms = [term for term in terms if not term[0].submarine]
            if not strikes_first(switches, role, enemy):
                volleys.append(_volley(role, "submarines", SHIPS, subs))
        if (
            enemy.submarines
            and lineup.air
            and not air_hits_subs(switches, lineup.stance(health))
            and (air := [term for term in terms if term[0].kind == "air"])
        ):
            terms = [term for term in terms if term[0].kind != "air"]
            volleys.append(_volley(role, "aircraft", NO_SUBMARINES, air))
    elif first_round and role == ATTACKER and setup.bombardment and switches.bombard_victims_fire:
        if setup.luck == "low":
            volleys.append(_volley(role, "bombardment", ANY, setup.bombardment))
        else:
            terms = (*terms, *setup.bombardment)
    if terms:
        volleys.append(_volley(role, "main", ANY, terms, aa_cut(setup, air_power(terms), aside) if aside else 0))
    return volleys


def _volley(role: int, pool: str, reach: str, terms: Sequence[Term], cut: int = 0) -> Volley:
    power = -cut
    for _, count, value in terms:
        power += count * value
    return Volley(role, pool, reach, tuple(terms), power, cut)


def _terms(lineup: Lineup, health: Health) -> Sequence[Term]:
    """The units that can fire and their values, with support counted afresh."""
    able = lineup.able_to_fire(health)
    if not lineup.supports:
        return [(unit, able[i], value) for i, unit, value in lineup.shooters if able[i] and value]
    lifted = {}
    for givers, takers in lineup.supports:
        support = 0
        for i in givers:
            support += able[i]
        for i in takers:
            lifted[i] = count = able[i] if able[i] < support else support
            support -= count
    terms = []
    for i, unit, value in lineup.shooters:
        if count := able[i]:
            lift = lifted.get(i, 0)
            if count > lift and value:
                terms.append((unit, count - lift, value))
            if lift:
                terms.append((unit, lift, value + 1))
    return terms


_fleets_terms = lru_cache(maxsize=64)(_terms)  # a fleet is asked for each stage, and each sighting of the enemy


def air_power(terms: Sequence[Term]) -> int:
    return sum([count * value for unit, count, value in terms if unit.kind == "air"])


def aa_cut(setup: Setup, air: int, aside: SetAside) -> int:
    """What comes off the aircraft's summed attack."""
    if setup.house_rules.aa_reduction == "six":
        return min(air, HIT)
    whole = HIT * aside.aircraft
    return air - half_down(air * (whole - aside.dp), whole)


def air_hits_subs(switches: Switches, own: Stance) -> bool:
    return not switches.air_needs_destroyer or own.sighting.destroyer


def can_damage(switches: Switches, own: Stance, enemy: Stance) -> bool:
    """Whether any of a side's fire has a target."""
    if own.others_fire or (own.aircraft_fire and air_hits_subs(switches, own)):
        return enemy.has_units
    return (own.submarines_fire and enemy.has_ships) or (own.aircraft_fire and enemy.has_other_units)
