"""The technology that bears on a logged battle, which is then left out of the luck.

A log shows it in three ways: a line that discovers it, more dice than units, or more expected hits than the rules give.
"""

import re
from typing import NamedTuple

from luckless.files.triplea.records import LoggedBattle, LoggedRoll, Opening, all_of
from luckless.files.triplea.units import known
from luckless.rules.battle.fire import opening_power
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import HIT, Army
from luckless.rules.forces.setup import set_up
from luckless.rules.forces.who_fights import may_join
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.scenario import LeftOut


class Technology(NamedTuple):
    label: str
    name: str  # TripleA's, in letters of lower case
    units: tuple[str, ...]  # that it changes
    roles: tuple[int, ...] = (ATTACKER,)
    not_in: tuple[str, ...] = ()  # editions
    only_on_land: bool = False
    lifts: bool = False  # whether it adds up to 1 to the side's fire for each such unit


_SHIPS = ("transport", "submarine", "destroyer", "cruiser", "carrier", "battleship")
_EARLY, _LATE = ("classic", "revised"), ("anniversary", "1942", "global")

HEAVY_BOMBERS = Technology("heavy bombers", "heavybomber", ("bomber",))
RADAR = Technology("radar", "aaradar", ("aa_gun",), (DEFENDER,))
TECHNOLOGIES = (
    HEAVY_BOMBERS,
    RADAR,
    Technology("jets", "jetpower", ("fighter",), (DEFENDER,), not_in=_LATE, lifts=True),
    Technology("jets", "jetpower", ("fighter",), not_in=_EARLY, lifts=True),
    Technology("super submarines", "supersub", ("submarine",), lifts=True),
    Technology("advanced artillery", "improvedartillerysupport", ("artillery",), not_in=_EARLY, lifts=True),
    Technology("improved mech infantry", "improvedmechinf", ("mech_infantry",), lifts=True),
    Technology("destroyer bombardment", "destroyerbombard", ("destroyer",), only_on_land=True),
    Technology("paratroopers", "paratroopers", ("bomber",), only_on_land=True),
    Technology("shipyards", "shipyards", _SHIPS, (ATTACKER, DEFENDER)),  # they change the prices in the score
)


def not_modelled(technology: Technology, why: str) -> LeftOut:
    return LeftOut(f"technology is not modelled, and {why} {technology.label}")


def owners_of(technology: Technology, battle: LoggedBattle) -> set[str]:
    """Return the powers that have gained this technology earlier in the log."""
    return {
        power
        for (power, name), lines in battle.game.technology.items()
        if battle.line in lines and re.sub("[^a-z]", "", name.lower()).removesuffix("s") == technology.name.rstrip("s")
    }


def check_radar(battle: LoggedBattle, shots: int) -> None:
    """Raise `LeftOut` if the AA guns, which fired so many shots, had radar or may have had it."""
    if any(roll.expected and round(roll.expected * HIT) == 2 * shots for roll in battle.aa_rolls):
        raise not_modelled(RADAR, "the expected hits point to")
    owners = owners_of(RADAR, battle) - {battle.power}
    if battle.kind == Opening.RAID and owners and (battle.enemy in owners or not battle.enemy):
        raise not_modelled(RADAR, f"the {battle.enemy} have" if battle.enemy else "the victim may have")


def check_battle(battle: LoggedBattle, edition: Edition, at_sea: bool) -> None:
    """Raise `LeftOut` if the log shows any technology at work in this battle."""
    has_aircraft = bool(known(edition, all_of(battle.attackers), "air"))
    for technology in TECHNOLOGIES:
        is_idle = (at_sea and technology.only_on_land) or (technology is RADAR and (at_sea or not has_aircraft))
        if not is_idle and edition.name not in technology.not_in:
            _check_owners(technology, battle, edition)
    first = min((roll.round for roll in battle.rolls), default=0)
    for roll in battle.rolls:
        if roll.round == first:
            _check_expected_hits(roll, ATTACKER if roll.power in battle.attackers else DEFENDER, edition, at_sea)
    if battle.game.luck == "dice" and len(battle.aa_rolls) == 1 and (shots := battle.aa_rolls[0].dice):
        check_radar(battle, shots)


def _check_owners(technology: Technology, battle: LoggedBattle, edition: Edition) -> None:
    for power in sorted(owners_of(technology, battle)):
        for role in technology.roles:
            lists = [units for owner, units in (battle.attackers, battle.defenders)[role].items() if owner == power]
            if lists and technology.only_on_land:  # ships that bombard are named only beside their dice
                lists += [roll.units for roll in battle.rolls if roll.power == power]
            if any(name in technology.units for units in lists for name in known(edition, units)):
                raise not_modelled(technology, f"the {power} have")


def _check_expected_hits(roll: LoggedRoll, role: int, edition: Edition, at_sea: bool) -> None:
    firing = known(edition, roll.units, "air", "sea" if at_sea else "ground")
    units = {name: count for name, count in firing.items() if may_join(edition.units[name], role, at_sea)}
    suspects = [
        technology
        for technology in TECHNOLOGIES
        if technology.lifts and role in technology.roles and edition.name not in technology.not_in
        if technology.units[0] in units
    ]
    if roll.expected is None or not suspects:
        return
    armies = (Army(units), Army()) if role == ATTACKER else (Army(), Army(units))
    setup = set_up(edition, *armies, luck="dice", at_sea=at_sea, may_be_nobody=True)
    surplus = round(roll.expected * HIT) - opening_power(setup, role)
    if labels := [each.label for each in suspects if 0 < surplus <= units[each.units[0]]]:
        raise LeftOut(f"technology is not modelled, and the expected hits point to {' or '.join(labels)}")
