"""The air battle before a logged raid. Its lines count the aircraft, and name only those that are lost."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from luckless.files.triplea.grammar import Units
from luckless.files.triplea.maps import map_of
from luckless.files.triplea.records import LoggedBattle, LoggedRoll, Use, all_of
from luckless.files.triplea.rolls import surplus
from luckless.files.triplea.technology import Advances, Technologies, tech_of
from luckless.files.triplea.units import named
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.firepower import Term
from luckless.rules.operation.raid import usual_fighter
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.scenario import LeftOut, LoggedResult


class AirBattle(NamedTuple):
    """Who fought in an air battle, and who was lost."""

    flight: Units  # raiders and escorts
    interceptors: Units
    lost: Units
    interceptors_lost: Units


def check_is_ours(air: LoggedBattle, edition: Edition) -> None:
    """Raise `LeftOut` unless this is the edition's air battle, and the log shows all of it."""
    if map_of(air, edition).air_battles_differ or edition.switches.air_battle == "none":
        raise LeftOut(f"this map's air battles are not those of {edition.title}")
    if air.departures:
        raise LeftOut("a retreat from an air battle is not modelled")
    if not (air.dogfight.flight and air.dogfight.interceptors and air.dogfight.fire):
        raise LeftOut("only a summary with dice shows the losses in an air battle", LoggedResult.NOT_SHOWN)


def air_battle_of(air: LoggedBattle, tech: Technologies, flew_on: Units) -> AirBattle:
    """Work out the air battle after which these raiders `flew_on`. Raise `LeftOut` if its numbers do not add up."""
    edition, dogfight = tech.edition, air.dogfight
    fighter, lost = usual_fighter(edition).name, named(edition, air.losses.get(air.power, Counter()))
    theirs = named(edition, all_of({power: units for power, units in air.losses.items() if power != air.power}))
    raiders = flew_on + Counter({name: count for name, count in lost.items() if name != fighter})
    escorts = dogfight.flight - raiders.total()
    if not raiders or escorts < lost[fighter] or not theirs <= Counter({fighter: dogfight.interceptors}):
        raise LeftOut("the log does not show what became of every aircraft", LoggedResult.NOT_SHOWN)
    sides = raiders + Counter({fighter: escorts}), Counter({fighter: dogfight.interceptors})
    for role, (power, units) in enumerate(zip((air.power, dogfight.enemy), sides, strict=True)):
        tech.use(power, units, Use.AIR_BATTLE)  # what the map plays otherwise would not fit the roll
        if roll := dogfight.fire.get(role):
            tech.learn(tech.possible(power, units, Use.AIR_BATTLE), partial(_surplus, tech, roll, role, power, units))
            tech.use(power, units, Use.AIR_BATTLE)
    of_others = {each.tech for each in tech.known if each.power != air.power}
    if any(each.tech in of_others for each in tech.possible(dogfight.enemy, sides[DEFENDER], Use.AIR_BATTLE)):
        tech.assumed.append(f"all the interceptors belonged to the {dogfight.enemy}")
    return AirBattle(*sides, lost, theirs)


def _surplus(tech: Technologies, roll: LoggedRoll, role: int, power: str, units: Units, advances: Advances) -> int:
    own = tech.wide.with_tech(tech_of(advances, power)).units
    values = {name: own[name].air_attack if role == ATTACKER else own[name].air_defence for name in units}
    terms = [Term(own[name], units[name], value) for name, value in values.items() if value]
    return surplus(roll, terms, tech.battle.game.luck == "dice")
