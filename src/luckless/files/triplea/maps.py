"""TripleA's maps, by the names that a summary's heading gives them. The facts are from the maps' own game files."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from luckless.errors import BadInput, flag_for, quoted
from luckless.files.triplea.records import LoggedBattle, Use
from luckless.rules.editions.edition import Edition
from luckless.scenario import LeftOut


class GameMap(NamedTuple):
    """The built-in edition that a map is played by, and where the map differs from it."""

    edition: str
    other_rules: tuple[str, ...] = ()  # the units and facilities that fight otherwise, or have another price
    other_tech: tuple[tuple[str, str, Use], ...] = ()  # each with the unit, and the use in which it differs
    raids_differ: bool = False
    air_battles_differ: bool = False


def _tech(name: str, unit: str, *uses: Use) -> tuple[tuple[str, str, Use], ...]:
    return tuple((name, unit, use) for use in uses)


# Unless a map says otherwise, TripleA lets the better of two dice count in defence too, and adds 1 to it in a raid.
_USUAL_HEAVY_BOMBERS = _tech("heavy_bombers", "bomber", Use.DEFENCE, Use.RAID, Use.AIR_BATTLE)

# In the air battles of these two maps, every aircraft fires at 1, and all at once.
_ANNIVERSARY = GameMap("anniversary", other_tech=_USUAL_HEAVY_BOMBERS, air_battles_differ=True)
_1942 = _ANNIVERSARY._replace(edition="1942")
_TOURNAMENT = GameMap(
    "revised",
    other_tech=_USUAL_HEAVY_BOMBERS
    + _tech("heavy_bombers", "bomber", Use.ATTACK)
    + _tech("super_subs", "submarine", Use.DEFENCE),
    raids_differ=True,
)
_GLOBAL = GameMap("global", other_tech=_tech("heavy_bombers", "bomber", Use.AIR_BATTLE))  # two dice, and we roll one
_BALANCED = _GLOBAL._replace(edition="balanced")
_CANADIAN = _GLOBAL._replace(other_rules=("minor_factory", "air_base", "naval_base"), air_battles_differ=True)
_FIRST_EDITION = GameMap(
    "global",
    other_rules=("aa_gun",),
    other_tech=_USUAL_HEAVY_BOMBERS
    + _tech("heavy_bombers", "tactical_bomber", Use.ATTACK, Use.DEFENCE)
    + _tech("shipyards", "cruiser", Use.ATTACK, Use.DEFENCE),
    raids_differ=True,
)

_MAPS = {
    "World War II Classic": GameMap("classic"),
    "World War II Classic 3rd Edition": GameMap("classic"),
    "World War II Revised": GameMap("revised"),
    "World War II Revised LHTR": _TOURNAMENT,
    "World War II v3 1941": _ANNIVERSARY,
    "World War II v3 1942": _ANNIVERSARY,
    "World War II v5 1942 Second Edition": _1942,
    "World War II v5 1942 SE TR": _1942,
    "World War II v6 1941": GameMap("1941", other_tech=_USUAL_HEAVY_BOMBERS),
    "World War II Global 1940 2nd Edition": _GLOBAL,
    "World War II Global 1942 2nd Edition": _GLOBAL,
    "World War II Europe 1940 2nd Edition": _GLOBAL,
    "World War II Pacific 1940 2nd Edition": _GLOBAL,
    "World War II Global 1940 Canadian Mod": _CANADIAN,
    "World War II Global 1940 French Rebalance": _GLOBAL,
    "Ozteas 1941 Global Setup": _GLOBAL,
    "World War II Global 1940 Balanced Mod3": _BALANCED,
    "World War II Global 1940 Balanced Mod4": _BALANCED,
    "World War II Global 1940 Original": _FIRST_EDITION,
    "World War II Europe 1940 Original": _FIRST_EDITION,
    "World War II Pacific 1940 Original": _FIRST_EDITION,
    "WWII Europe 1940 Original SeaLion-Balanced": _FIRST_EDITION,
    "WWII Pacific 1940 Original J1-Balanced": _FIRST_EDITION,
}

# On the maps that have such targets and zones, by TripleA's names.
FACILITIES = {
    "factory_major": "major_factory",
    "factory_upgrade": "major_factory",
    "factory_minor": "minor_factory",
    "airfield": "air_base",
    "harbour": "naval_base",
}
KAMIKAZE_ZONES = tuple(f"{number} Sea Zone" for number in (6, 17, 19, 20, 22, 35))


def _key(name: str) -> str:
    """Return a map's name as it is compared: its letters and digits, without the order of the turn's steps."""
    return re.sub(r"[\W_]", "", name.casefold()).removesuffix("withcombatmovefirst")


_BY_KEY = {_key(name): game_map for name, game_map in _MAPS.items()}


def map_named(name: str) -> GameMap | None:
    """Return the map of this name, or None if it is not in the table. Nothing is guessed from a part of a name."""
    return _BY_KEY.get(_key(name))


def map_of(battle: LoggedBattle, edition: Edition) -> GameMap:
    """Return how a fight's map differs from the edition. Any edition but the map's own is taken as it is."""
    game, game_map = battle.game, map_named(battle.game.map)
    if not (game_map and edition.built_in and game_map.edition == edition.name):
        return GameMap(edition.name)
    # The map of Balanced Mod 4 is still called Mod3, and its move-first form still has the version 3.4.
    if game_map is _BALANCED and game.version.startswith("3.") and not game.map.endswith("Move First"):
        return game_map._replace(other_rules=("bomber",))
    return game_map


def check_units(battle: LoggedBattle, edition: Edition, names: Iterable[str]) -> None:
    """Raise `LeftOut` if the fight's map changes any of these units or facilities."""
    for name in sorted(set(names) & set(map_of(battle, edition).other_rules)):
        label = edition.units[name].label if name in edition.units else name.replace("_", " ")
        raise LeftOut(f"this map's {label} is not that of {edition.title}")


def no_edition(name: str) -> BadInput:
    """Return the error for a summary whose heading has this unknown name, or no name at all."""
    why = f"{quoted(name)} is no map that luckless knows" if name else "this summary has no heading"
    return BadInput(f"{why}, so its edition is not known. Give it, as in {flag_for('edition')} 1942.")
