"""The steps in which units fire."""

from itertools import groupby, islice, repeat

from luckless.rules.battle import fire
from luckless.rules.battle.bombing import IPC_A_BOMBER, bomb_damage, bombers_in, within_limits, without_escorts
from luckless.rules.battle.choosing import take_casualties
from luckless.rules.battle.events import AaSetAside, Bombed, Exit, HouseRuleUsed, Left, RoundBegan, Shot
from luckless.rules.battle.fire import PoolName, SetAside, Volley
from luckless.rules.battle.state import Battlefield, BattleStep
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import AIRCRAFT, units_in
from luckless.rules.forces.stance import NOTHING_SEEN, Sighting
from luckless.rules.protocol import ATTACKER, DEFENDER, Chance, Decision, Throw

_ON_LAND = NOTHING_SEEN, NOTHING_SEEN


def gun_on_the_way_fires(battle: Battlefield) -> None:
    _aim(battle, fire.aa_volleys(battle.setup, battle.health[ATTACKER], None))


def aircraft_arrive(battle: Battlefield) -> None:
    """Move an aircraft that was damaged on the way to the front of the order of loss, like any starting damage."""
    attack, health = battle.setup.lineups[ATTACKER], list(battle.health[ATTACKER])
    for i in attack.air:
        front = attack.stacks.index(attack.stacks[i])
        if front != i and not health[front]:
            health[front], health[i] = health[i] % HIT, health[i] - health[i] % HIT
    battle.set_health(ATTACKER, tuple(health))
    battle.arrived = battle.health[ATTACKER]


def kamikaze_strike(battle: Battlefield) -> None:
    _aim(battle, fire.kamikaze_volleys(battle.setup))


def air_battle(roles: tuple[int, ...]) -> BattleStep:
    def aim(battle: Battlefield) -> None:
        sides = (fire.air_battle_volleys(battle.setup, role, battle.health[role]) for role in roles)
        _aim(battle, [volley for volleys in sides for volley in volleys])

    return aim


def escorts_leave(battle: Battlefield) -> None:
    raiders, escorts = without_escorts(battle.setup, battle.health[ATTACKER])
    if any(escorts):
        battle.set_health(ATTACKER, raiders)
        battle.away = escorts, battle.away[DEFENDER]
        battle.events.append(Left(ATTACKER, Exit.ESCORTED, escorts))
    battle.arrived = raiders


def guns_fire(battle: Battlefield) -> None:
    volleys = fire.aa_volleys(battle.setup, *battle.health)
    if volleys and battle.setup.luck == "none" and battle.stance(ATTACKER).has_ground_units:
        attack = battle.setup.lineups[ATTACKER]
        battle.aside = SetAside(volleys[0].power, attack.count(battle.health[ATTACKER], attack.under_aa))
        battle.events.append(AaSetAside(*battle.aside))
    else:
        _aim(battle, volleys)


def begin_round(battle: Battlefield) -> None:
    battle.round += 1
    battle.events.append(RoundBegan(battle.round, battle.health))
    if battle.aside and battle.round == 1:
        battle.events.append(HouseRuleUsed("aa_reduction"))


def submarines_take_aim(battle: Battlefield) -> None:
    """Fix the fire of submarines that a destroyer keeps from striking first, so that it lands even if they sink."""
    enemies = reversed(_sightings(battle))
    sides = (fire.main_volleys(battle.setup, r, battle.health[r], enemy, False) for r, enemy in enumerate(enemies))
    battle.aimed = tuple(volley for volleys in sides for volley in volleys if volley.pool == PoolName.SUBMARINES)


def early_fire(battle: Battlefield) -> None:
    setup, first = battle.setup, battle.round == 1
    attack, defence = _sightings(battle)
    volleys = fire.early_volleys(setup, ATTACKER, battle.health[ATTACKER], defence, first)
    _aim(battle, volleys + fire.early_volleys(setup, DEFENDER, battle.health[DEFENDER], attack, first))


def main_fire(battle: Battlefield) -> None:
    # Only a side's own first strike can have hurt the enemy, so its destroyers are as the round found them.
    setup, first = battle.setup, battle.round == 1
    attack, defence = _sightings(battle)
    volleys = fire.main_volleys(setup, ATTACKER, battle.health[ATTACKER], defence, first, battle.aside)
    volleys += fire.main_volleys(setup, DEFENDER, battle.health[DEFENDER], attack, first)
    if battle.aimed is not None:
        others = [volley for volley in volleys if volley.pool != PoolName.SUBMARINES]
        volleys, battle.aimed = sorted([*battle.aimed, *others], key=lambda volley: volley.role), None
    _aim(battle, volleys)


def _sightings(battle: Battlefield) -> tuple[Sighting, Sighting]:
    return (battle.stance(ATTACKER).sighting, battle.stance(DEFENDER).sighting) if battle.setup.at_sea else _ON_LAND


def _aim(battle: Battlefield, volleys: list[Volley]) -> None:
    if battle.setup.luck == "none":
        battle.shots = tuple([Shot(volley, volley.power) for volley in volleys])
    else:
        battle.unrolled = tuple(volleys)


def unsupported_aircraft_take_aa_damage(battle: Battlefield) -> Decision | None:
    return None if battle.stance(ATTACKER).has_ground_units else aa_damage_is_taken(battle)


def aa_damage_is_taken(battle: Battlefield) -> Decision | None:
    """Give the aircraft any AA damage that was set aside."""
    if battle.aside:
        battle.shots = (Shot(Volley(DEFENDER, PoolName.AA, AIRCRAFT, (), battle.aside.dp), battle.aside.dp),)
        battle.aside = None
    return take_casualties(battle)


def bombs_fall(battle: Battlefield) -> Chance | None:
    setup = battle.setup
    bombers = bombers_in(setup, setup.lineups[ATTACKER].able_to_fire(battle.health[ATTACKER]))
    faces = battle.take_answer() if setup.luck != "none" and bombers else ()
    if not isinstance(faces, tuple):
        runs = [(unit, len(list(alike))) for unit, alike in groupby(bombers)]
        names = tuple(unit.plural for unit, _ in runs) if len(runs) > 1 else ()
        return Chance(ATTACKER, "bombs", tuple(Throw(count, 0, unit.attack_dice) for unit, count in runs), names)
    if setup.luck == "none" and bombers != (sent := bombers_in(setup, list(map(units_in, battle.arrived)))):
        battle.events.append(HouseRuleUsed("raid_counts"))
        bombers = sent if setup.house_rules.raid_counts == "sent" else bombers
    dice = iter(faces) if faces else repeat(IPC_A_BOMBER)
    rolls = [tuple(islice(dice, bomber.attack_dice)) for bomber in bombers]
    each = tuple(bomb_damage(setup, bomber, roll) for bomber, roll in zip(bombers, rolls, strict=True))
    battle.ipc_damage = within_limits(setup, sum(each))
    battle.events.append(Bombed(tuple(bombers), each, faces, battle.ipc_damage))
    return None
