"""A logged raid as a scenario, together with any air battle before it."""

from collections import Counter
from dataclasses import replace

from luckless.files.merging import Spec
from luckless.files.triplea.air_battles import air_battle_of, check_is_ours
from luckless.files.triplea.grammar import Units
from luckless.files.triplea.maps import FACILITIES, check_units, map_of
from luckless.files.triplea.raiders import shot_down_and_through
from luckless.files.triplea.records import Bombs, LoggedBattle, Opening, Use, all_of
from luckless.files.triplea.rolls import learn_from_aa
from luckless.files.triplea.technology import Advances, Technologies, tech_of
from luckless.files.triplea.units import known
from luckless.game.names import power_named
from luckless.rules.battle.bombing import bomb_damage
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import HIT, Army
from luckless.rules.forces.setup import RaidTarget, Rules, Setup
from luckless.rules.house_rules import HouseRules
from luckless.rules.operation.raid import set_up_raid, usual_bomber
from luckless.rules.protocol import Luck
from luckless.scenario import LeftOut, Logged, LoggedResult

_SEVERAL_TARGETS = "a raid on several targets, each with its own guns and its own limit, is not modelled"


def raid_of(raid: LoggedBattle, edition: Edition, luck: Luck | None) -> tuple[Spec, Logged]:
    """Return the keys of a raid and what happened in it. Raise `LeftOut` if it cannot be judged.

    The `raid` is an air battle if none followed that. `luck` is the kind that was played with, if that is known.
    """
    air = raid if raid.kind == Opening.AIR_BATTLE else raid.air_battle
    _check_is_ours(raid, air, edition)
    assumed: list[str] = []
    tech, bombs = Technologies(raid, edition, assumed), next(iter(raid.bombs), Bombs([], 0, ""))
    facility = _facility(raid, air, edition, bombs)
    at_a_base = bool(facility and edition.facilities[facility].out_at)
    lost, through, theirs = Counter[str](), Counter[str](), Counter[str]()
    if raid is not air:
        lost, through = shot_down_and_through(raid, tech, bombs, at_a_base, luck)
    flight = lost + through
    spec: Spec = {"aa": _has_a_gun(raid, tech, flight.total(), bool(lost))}
    if air:
        fought = air_battle_of(air, tech, flight)
        flight, lost, theirs = fought.flight, lost + fought.lost, fought.interceptors_lost
        tech.use(raid.power, Counter({it: n for it, n in flight.items() if not edition.units[it].escorts}), Use.RAID)
        spec["interceptors"] = fought.interceptors.total()
    check_units(raid, edition, [*flight, facility])
    if not at_a_base and any(edition.units[name].raids_bases for name in flight):
        raise LeftOut(_SEVERAL_TARGETS)
    own, victims = tech_of(tech.at_work, raid.power), sorted({it.tech for it in tech.at_work if it.power != raid.power})
    spec |= {"bombers": edition.spell(flight), "tech": own, "victim_tech": victims}
    spec |= _limit(edition.with_tech(own), raid.place, facility, through, bombs, assumed)
    damage = bombs.damage if raid.bombs else raid.damage or 0
    trade = damage + edition.with_tech(victims).cost(theirs) - edition.with_tech(own).cost(lost)
    powers = power_named(raid.power), power_named(raid.enemy)
    return spec, Logged(*powers, trade, False, f"{damage} damage", ({}, {}), tuple(assumed))


def _check_is_ours(raid: LoggedBattle, air: LoggedBattle | None, edition: Edition) -> None:
    if map_of(raid, edition).raids_differ or not any(unit.raids for unit in edition.units.values()):
        raise LeftOut(f"this map's raids are not those of {edition.title}")
    if len(raid.bombs) > 1 or len(raid.aa_rolls) > 1:
        raise LeftOut(_SEVERAL_TARGETS)
    if air:
        check_is_ours(air, edition)
    if raid is air and not raid.dogfight.is_the_end:
        raise LeftOut("the log stops before the bombs fall", LoggedResult.NOT_SHOWN)


def _facility(raid: LoggedBattle, air: LoggedBattle | None, edition: Edition, bombs: Bombs) -> str:
    """Return the edition's name for the target, if it has one. Where no bomb fell, a raider that was lost may tell."""
    lost = known(edition, all_of(raid.losses) + (all_of(air.losses) if air else Counter()))
    if not bombs.target and any(edition.units[name].raids_bases for name in lost):
        return next((name for name, facility in edition.facilities.items() if facility.out_at), "")
    return name if (name := FACILITIES.get(bombs.target, "")) in edition.facilities else ""


def _has_a_gun(raid: LoggedBattle, tech: Technologies, raiders: int, has_hit: bool) -> bool:
    """Tell whether a gun fired at so many raiders, or would have, and put its owner's technology to work."""
    if not (raid.aa_rolls or has_hit):
        if raid.shows_dice and raiders:
            tech.assumed.append("no AA gun, since the log shows dice but no AA roll")
            return False
        tech.assumed.append("AA fired" if raiders else "AA would have fired")
    guns = Counter(name for name, unit in tech.edition.units.items() if unit.kind == "gun")
    possible = tech.possible(raid.enemy, guns, Use.AA)

    def shots(advances: Advances) -> Setup:
        return _set_up(tech.wide, raiders, RaidTarget(), Army(tech=tech_of(advances, raid.enemy)))

    learn_from_aa(tech, raid.aa_rolls, possible, shots)
    others = {each.tech for each in tech.known if each.power != raid.power}
    for advance in (each for each in possible - tech.known if each.tech in others and not raid.enemy):
        raise LeftOut(f"the victim may have {advance.label}")
    tech.use(raid.enemy, guns, Use.AA)
    return True


def _set_up(edition: Edition, bombers: int, target: RaidTarget, victim: Army) -> Setup:
    return set_up_raid(
        Rules(edition, HouseRules(), "dice"), Army({usual_bomber(edition).name: bombers}), target, victim
    ).last


def _limit(edition: Edition, place: str, facility: str, raiders: Units, bombs: Bombs, assumed: list[str]) -> Spec:
    """Return the keys that limit the damage, as far as the board, the log or the kind of target tells."""
    bomber = replace(usual_bomber(edition), raid_bonus=0)  # which the log's faces include
    dice = bomber.attack_dice if bomber.name in raiders else 1
    if dice > 1 and len(raiders) > 1:
        raise LeftOut("the log does not show which of the dice were the heavy bombers'")
    rolls = [bombs.faces[i : i + dice] for i in range(0, len(bombs.faces), dice)]

    def damage_at(value: int | None) -> int:
        setup = _set_up(edition, 1, RaidTarget(territory_value=value), Army())
        return sum(bomb_damage(setup, bomber, roll) for roll in rolls)

    rolled, is_for_each = damage_at(None), edition.switches.raid_cap == "value_per_bomber"
    if bombs.damage > rolled:
        raise LeftOut(f"the damage is more than its dice give in {edition.title}")
    if is_for_each and edition.has_a_board:
        from luckless.rules.boards.board import board_of

        worth = there.value if (there := board_of(edition).called(place)) else 0
        if worth and damage_at(worth) == bombs.damage:
            return {"territory_value": worth}
    most = edition.facilities[facility].most_damage if facility else -1
    target: Spec = {"facility": facility} if bombs.damage <= most else {}
    if bombs.damage < rolled and bombs.damage != most:
        for value in (value for value in range(1, HIT * dice) if is_for_each and damage_at(value) == bombs.damage):
            assumed.append(f"each bomber could do no more than {value} damage")
            return {"territory_value": value}
        assumed.append(f"the target could take no more than {bombs.damage} damage")
        return target | {"max_damage": bombs.damage}
    if bombs.damage != most:
        assumed.append(f"the target had no damage, and so could take {most}" if target else "no limit on the damage")
    return target
