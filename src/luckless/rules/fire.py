"""Who fires when, how hard, and at what."""

from collections.abc import Sequence
from typing import NamedTuple

from luckless.rules.army import HIT
from luckless.rules.edition import Switches
from luckless.rules.lineup import (
    AIR_FIRES,
    AIRCRAFT,
    ANY,
    DESTROYER,
    HAS_AIR,
    HAS_SUBS,
    HAS_SURFACE,
    HAS_UNITS,
    NO_SUBMARINES,
    REST_FIRE,
    SHIPS,
    SUBS_FIRE,
    Health,
    Lineup,
)
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.rules.quick import made
from luckless.rules.rounding import half_down
from luckless.rules.setup import Setup, Term

SEEN_BY_ENEMY = DESTROYER | HAS_SUBS  # the only parts of the enemy's stance that shape a side's volleys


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


def aa_volleys(setup: Setup, attackers: Health, defenders: Health) -> list[Volley]:
    attack, defence = setup.lineups
    guns = setup.guns + defence.count(defenders, defence.guns)
    if not guns or not attack.air:
        return []
    switches = setup.edition.switches
    gun = next(unit for unit in setup.edition.units.values() if unit.kind == "gun")
    shots = attack.count(attackers, attack.air)
    if switches.aa_shots_per_gun and not setup.raid:
        shots = min(shots, guns * switches.aa_shots_per_gun)
    # DP are one pool in every edition: a pool for each type would spread the damage.
    by_type = switches.aa_by_type and setup.luck != "none"
    volleys = []
    for reach in dict.fromkeys(attack.stacks[i].unit.name for i in attack.air) if by_type else [AIRCRAFT]:
        if fired := min(shots, attack.count(attackers, attack.targets[reach])):
            volleys.append(Volley(DEFENDER, "aa", reach, ((gun, fired, 1),), fired))
            shots -= fired
    return volleys


def strikes_first(switches: Switches, role: int, enemy: int) -> bool:
    return not enemy & DESTROYER and (role == ATTACKER or switches.first_strike == "both")


def fires_early(setup: Setup, role: int) -> bool:
    """Whether the side can ever have an early volley."""
    return bool(setup.lineups[role].subs or (role == ATTACKER and setup.bombardment))


def noticed(switches: Switches, stance: int) -> int:
    """The parts of the enemy's stance that shape the volleys of a side with this stance."""
    restricted = stance & HAS_AIR and not air_hits_subs(switches, stance)
    return (DESTROYER if stance & HAS_SUBS else 0) | (HAS_SUBS if restricted else 0)


def early_volleys(setup: Setup, role: int, health: Health, enemy: int, first_round: bool) -> list[Volley]:
    """Fire whose victims do not fire back. `enemy` is the enemy's stance."""
    lineup, switches = setup.lineups[role], setup.edition.switches
    if lineup.subs and strikes_first(switches, role, enemy):
        terms = [term for term in _terms(lineup, health) if term[0].submarine]
        return [_volley(role, "first strike", SHIPS, terms)] if terms else []
    if first_round and role == ATTACKER and setup.bombardment and not switches.bombard_victims_fire:
        return [_volley(role, "bombardment", ANY, setup.bombardment)]
    return []


def main_volleys(
    setup: Setup, role: int, health: Health, enemy: int, first_round: bool, aside: SetAside | None = None
) -> list[Volley]:
    """Everything else, in the order in which it lands: restricted fire first."""
    lineup, switches = setup.lineups[role], setup.edition.switches
    terms = _terms(lineup, health)
    volleys = []
    if setup.at_sea:
        if lineup.subs and (subs := [term for term in terms if term[0].submarine]):
            terms = [term for term in terms if not term[0].submarine]
            if not strikes_first(switches, role, enemy):
                volleys.append(_volley(role, "submarines", SHIPS, subs))
        if (
            enemy & HAS_SUBS
            and not air_hits_subs(switches, lineup.stance(health))
            and (air := [term for term in terms if term[0].kind == "air"])
        ):
            terms = [term for term in terms if term[0].kind != "air"]
            volleys.append(_volley(role, "aircraft", NO_SUBMARINES, air))
    elif first_round and role == ATTACKER and setup.bombardment and switches.bombard_victims_fire:
        if setup.luck == "low":
            volleys.append(_volley(role, "bombardment", ANY, setup.bombardment))
        else:
            terms += setup.bombardment
    if terms:
        volleys.append(_volley(role, "main", ANY, terms, _aa_cut(setup, terms, aside) if aside else 0))
    return volleys


def _volley(role: int, pool: str, reach: str, terms: Sequence[Term], cut: int = 0) -> Volley:
    power = -cut
    for _, count, value in terms:
        power += count * value
    return made(Volley, (role, pool, reach, tuple(terms), power, cut))


def _terms(lineup: Lineup, health: Health) -> list[Term]:
    """The units that can fire and their values, with support counted afresh."""
    slack = lineup.slack
    if not lineup.supports:
        return [
            (unit, count, value)
            for i, unit, value, _ in lineup.shooters
            if (count := (health[i] + slack) // HIT) and value
        ]
    lifted = {}
    for givers, takers in lineup.supports:
        support = 0
        for i in givers:
            support += (health[i] + slack) // HIT
        for i in takers:
            count = (health[i] + slack) // HIT
            lifted[i] = count = count if count < support else support
            support -= count
    terms = []
    for i, unit, value, _ in lineup.shooters:
        if count := (health[i] + slack) // HIT:
            lift = lifted.get(i, 0)
            if count > lift and value:
                terms.append((unit, count - lift, value))
            if lift:
                terms.append((unit, lift, value + 1))
    return terms


def air_power(terms: Sequence[Term]) -> int:
    return sum([count * value for unit, count, value in terms if unit.kind == "air"])


def _aa_cut(setup: Setup, terms: list[Term], aside: SetAside) -> int:
    air = air_power(terms)
    if setup.house_rules.aa_reduction == "six":
        return min(air, HIT)
    whole = HIT * aside.aircraft
    return air - half_down(air * (whole - aside.dp), whole)


def air_hits_subs(switches: Switches, stance: int) -> bool:
    return not switches.air_needs_destroyer or bool(stance & DESTROYER)


def can_damage(switches: Switches, stance: int, enemy: int) -> bool:
    """Whether a side with this stance has fire that can land on the enemy."""
    if stance & REST_FIRE:
        return bool(enemy & HAS_UNITS)
    if stance & SUBS_FIRE and enemy & (HAS_SUBS | HAS_SURFACE):
        return True
    reachable = HAS_UNITS if air_hits_subs(switches, stance) else HAS_UNITS & ~HAS_SUBS
    return bool(stance & AIR_FIRES and enemy & reachable)
