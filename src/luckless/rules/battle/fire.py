"""Who fires when, how hard, and at what."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from luckless.rules.counts import half_down
from luckless.rules.editions.edition import Edition, Switches
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import HIT, united
from luckless.rules.forces.firepower import Term, power_of, terms_of
from luckless.rules.forces.kamikaze import TOKEN, hits_to_sink
from luckless.rules.forces.lineup import (
    AIRCRAFT,
    ANY,
    EACH_TYPE,
    NO_SUBMARINES,
    SHIPS,
    Health,
    Lineup,
    Shooters,
    one_ship,
    units_in,
)
from luckless.rules.forces.owners import shares_of
from luckless.rules.forces.setup import Setup, StageKind
from luckless.rules.forces.stance import NOTHING_SEEN, Sighting, Stance
from luckless.rules.protocol import ATTACKER, DEFENDER, Luck


class PoolName(StrEnum):
    """The units of a side that fire together."""

    AA = "aa"
    KAMIKAZE = "kamikaze"
    AIR_BATTLE = "air battle"
    BOMBARDMENT = "bombardment"
    FIRST_STRIKE = "first strike"
    SUBMARINES = "submarines"
    AIRCRAFT = "aircraft"
    MAIN = "main"


class Pool(NamedTuple):
    """Units that fire together."""

    name: PoolName
    reach: str
    shooters: Shooters = ()
    offshore: Sequence[Term] = ()  # ships that bombard


class Volley(NamedTuple):
    """What a pool fires."""

    role: int  # who fires
    pool: PoolName
    reach: str
    terms: Sequence[Term]
    power: int
    cut: int = 0  # already taken off the power, for AA fire that is set aside


def shots_in(volley: Volley) -> int:
    return sum([term.units for term in volley.terms])


class SetAside(NamedTuple):
    """AA fire that waits while ground units support the aircraft."""

    dp: int
    aircraft: int


def aa_volleys(setup: Setup, attackers: Health, defenders: Health | None) -> list[Volley]:
    """Return what the defenders' guns fire at these attackers or, for None, what one gun that is flown over fires."""
    attack, switches = setup.lineups[ATTACKER], setup.edition.switches
    left, terms = attack.count(attackers, attack.under_aa), []
    is_limited = switches.aa_shots_per_gun and setup.kind != StageKind.RAID
    for gun, count in _guns(setup, defenders) if left else ():
        if shots := min(left, count * switches.aa_shots_per_gun) if is_limited else left:
            terms.append(Term(gun, shots, gun.aa_value))
            left -= shots
    if not (terms and switches.aa_by_type) or setup.luck == "none":  # where a pool for each type would spread damage
        return [Volley(DEFENDER, PoolName.AA, AIRCRAFT, tuple(terms), power_of(terms))] if terms else []
    best, shots = terms[0], sum([term.units for term in terms])
    pools = shots_by_type(attack, attackers, shots) if setup.luck == "dice" else {EACH_TYPE: shots}
    aimed = ((reach, best._replace(units=count)) for reach, count in pools.items() if count)
    return [Volley(DEFENDER, PoolName.AA, reach, (term,), power_of([term])) for reach, term in aimed]


def _guns(setup: Setup, defenders: Health | None) -> list[tuple[Unit, int]]:
    """Return each sort of gun that fires, with its count, the best first."""
    edition, defence, army = setup.edition, setup.lineups[DEFENDER], setup.armies[DEFENDER]
    guns = [(defence.stacks[i].unit, units_in(defenders[i])) for i in defence.guns if defenders and defenders[i]]
    if defenders is None or setup.guns:
        name = next(unit.name for unit in edition.units.values() if unit.kind == "gun")
        is_a_raid, has_tech = setup.kind == StageKind.RAID, defenders is not None and army.all_tech
        tech = [share.tech for share in shares_of(army) if is_a_raid or name in share.units] if has_tech else []
        guns.append((edition.with_tech(united(*tech)).units[name], 1 if defenders is None else setup.guns))
    return sorted(guns, key=lambda gun: -gun[0].aa_value)


def shots_by_type(attack: Lineup, health: Health, shots: int) -> dict[str, int]:
    """The shots at each type of aircraft, in the order of loss."""
    aimed = {}
    for name in dict.fromkeys(attack.stacks[i].unit.name for i in attack.under_aa):
        aimed[name] = min(shots, attack.count(health, attack.targets[name]))
        shots -= aimed[name]
    return aimed


def kamikaze_volleys(setup: Setup) -> list[Volley]:
    volleys = []
    for strike in setup.strikes:
        reach, tokens = (
            one_ship(strike.ship, hits_to_sink(setup.edition, strike)),
            Term(TOKEN, strike.tokens, TOKEN.attack),
        )
        volleys.append(Volley(DEFENDER, PoolName.KAMIKAZE, reach, (tokens,), power_of([tokens])))
    return volleys


def air_battle_volleys(setup: Setup, role: int, health: Health) -> list[Volley]:
    """Return what a side fires in the one round between a raid and its interceptors."""
    lineup = setup.lineups[role]
    able = lineup.able_to_fire(health)
    terms = (
        Term(unit, able[i], unit.air_attack if role == ATTACKER else unit.air_defence) for i, unit, _ in lineup.shooters
    )
    firing = tuple(term for term in terms if term.units and term.value)
    return [Volley(role, PoolName.AIR_BATTLE, ANY, firing, power_of(firing))] if firing else []


def air_battle_turns(setup: Setup) -> tuple[tuple[int, ...], ...]:
    """Return the sides that fire together, turn by turn. There are none without interceptors."""
    if not any(setup.health[DEFENDER]):
        return ()
    return ((ATTACKER, DEFENDER),) if setup.edition.switches.air_battle == "together" else ((ATTACKER,), (DEFENDER,))


def strikes_first(switches: Switches, role: int, enemy: Sighting) -> bool:
    return not enemy.destroyer and (role == ATTACKER or switches.first_strike == "both")


def fires_early(setup: Setup, role: int) -> bool:
    """Whether the side can ever have an early volley."""
    return bool(setup.lineups[role].subs or (role == ATTACKER and setup.bombardment))


def early_pools(lineup: Lineup, switches: Switches, enemy: Sighting, offshore: Sequence[Term]) -> list[Pool]:
    """Return the side's pools whose victims do not fire back."""
    if lineup.subs and strikes_first(switches, lineup.role, enemy):
        return [Pool(PoolName.FIRST_STRIKE, SHIPS, lineup.submarine_shooters)]
    if offshore and not switches.bombard_victims_fire:
        return [Pool(PoolName.BOMBARDMENT, ANY, offshore=offshore)]
    return []


@lru_cache(maxsize=1024)
def main_pools(
    lineup: Lineup, switches: Switches, luck: Luck, own: Sighting, enemy: Sighting, offshore: tuple[Term, ...]
) -> Sequence[Pool]:
    """Return the side's other pools, in the order in which their fire is taken: restricted fire first."""
    pools, others = [], lineup.shooters
    if lineup.subs:
        others = _without(others, lineup.subs)
        if not strikes_first(switches, lineup.role, enemy):
            pools.append(Pool(PoolName.SUBMARINES, SHIPS, lineup.submarine_shooters))
    if enemy.submarines and lineup.air and not air_hits_subs(switches, own):
        others = _without(others, lineup.air)
        pools.append(Pool(PoolName.AIRCRAFT, NO_SUBMARINES, lineup.air_shooters))
    if offshore and switches.bombard_victims_fire:
        if luck != "low":
            return [Pool(PoolName.MAIN, ANY, others, offshore)]
        pools.append(Pool(PoolName.BOMBARDMENT, ANY, offshore=offshore))
    return [*pools, Pool(PoolName.MAIN, ANY, others)]


def _without(shooters: Shooters, stacks: tuple[int, ...]) -> Shooters:
    return tuple([(i, unit, value) for i, unit, value in shooters if i not in stacks])


def offshore_of(setup: Setup, role: int, first_round: bool) -> tuple[Term, ...]:
    return setup.bombardment if first_round and role == ATTACKER else ()


def early_volleys(setup: Setup, role: int, health: Health, enemy: Sighting, first_round: bool) -> list[Volley]:
    pools = early_pools(setup.lineups[role], setup.edition.switches, enemy, offshore_of(setup, role, first_round))
    return _volleys(setup, role, health, pools)


def main_volleys(
    setup: Setup, role: int, health: Health, enemy: Sighting, first_round: bool, aside: SetAside | None = None
) -> list[Volley]:
    lineup, offshore = setup.lineups[role], offshore_of(setup, role, first_round)
    own = lineup.stance(health).sighting if enemy.submarines else NOTHING_SEEN
    pools = main_pools(lineup, setup.edition.switches, setup.luck, own, enemy, offshore)
    return _volleys(setup, role, health, pools, aside)


def opening_power(setup: Setup, role: int) -> int:
    """What a side fires in round 1 if it loses nothing before."""
    lineup, power = setup.lineups[role], 0
    for pool in _opening_pools(lineup, setup.edition, setup.luck, offshore_of(setup, role, first_round=True)):
        power += power_of(pool_terms(lineup, pool, setup.health[role]))
    return power


@lru_cache(maxsize=1024)
def _opening_pools(lineup: Lineup, edition: Edition, luck: Luck, offshore: tuple[Term, ...]) -> Sequence[Pool]:
    early = early_pools(lineup, edition.switches, NOTHING_SEEN, offshore)
    return *early, *main_pools(lineup, edition.switches, luck, NOTHING_SEEN, NOTHING_SEEN, offshore)


def _volleys(
    setup: Setup, role: int, health: Health, pools: Sequence[Pool], aside: SetAside | None = None
) -> list[Volley]:
    volleys = []
    for pool in pools:
        if terms := pool_terms(setup.lineups[role], pool, health):
            cut = aa_cut(setup, air_power(terms), aside) if aside else 0
            volleys.append(Volley(role, pool.name, pool.reach, tuple(terms), power_of(terms) - cut, cut))
    return volleys


def pool_terms(lineup: Lineup, pool: Pool, health: Health) -> list[Term]:
    terms = terms_of(lineup, pool.shooters, health)
    return [*terms, *pool.offshore] if pool.offshore else terms


def air_power(terms: Sequence[Term]) -> int:
    return power_of([term for term in terms if term.unit.kind == "air" and not term.unit.evades_aa])


def aa_cut(setup: Setup, air: int, aside: SetAside) -> int:
    """Return what AA fire that was set aside takes off `air`, the aircraft's summed attack."""
    if setup.house_rules.aa_reduction == "six":
        return min(air, HIT)
    whole = HIT * aside.aircraft
    return air - half_down(air * (whole - aside.dp), whole)


def air_hits_subs(switches: Switches, own: Sighting) -> bool:
    return not switches.air_needs_destroyer or own.destroyer


def can_damage(switches: Switches, own: Stance, enemy: Stance) -> bool:
    """Whether any of a side's fire has a target."""
    if own.others_fire or (own.aircraft_fire and air_hits_subs(switches, own.sighting)):
        return enemy.has_units
    return (own.submarines_fire and enemy.has_ships) or (own.aircraft_fire and enemy.has_other_units)
