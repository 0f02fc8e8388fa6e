"""TripleA's maps, by the names that a summary's heading gives them. The facts are from the maps' own game files."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from luckless.errors import BadInput, flag_for, quoted


class GameMap(NamedTuple):
    """The built-in edition that a map is played by, and where the map differs from it."""

    edition: str
    prices: Mapping[str, int] = MappingProxyType({})
    other_rules: tuple[str, ...] = ()  # the units that fight otherwise
    raids_differ: bool = False


_GLOBAL = GameMap("global")
_FIRST_EDITION = GameMap("global", other_rules=("aa_gun",), raids_differ=True)
_BALANCED = GameMap("global", prices={"bomber": 14})

_MAPS = {
    "World War II Classic": GameMap("classic"),
    "World War II Classic 3rd Edition": GameMap("classic"),
    "World War II Revised": GameMap("revised"),
    "World War II Revised LHTR": GameMap("revised", raids_differ=True),
    "World War II v3 1941": GameMap("anniversary"),
    "World War II v3 1942": GameMap("anniversary"),
    "World War II v5 1942 Second Edition": GameMap("1942"),
    "World War II v5 1942 SE TR": GameMap("1942"),
    "World War II Global 1940 2nd Edition": _GLOBAL,
    "World War II Global 1942 2nd Edition": _GLOBAL,
    "World War II Europe 1940 2nd Edition": _GLOBAL,
    "World War II Pacific 1940 2nd Edition": _GLOBAL,
    "World War II Global 1940 Canadian Mod": _GLOBAL,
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
MOST_DAMAGE = {"factory_major": 20, "factory_upgrade": 20, "factory_minor": 6, "airfield": 6, "harbour": 6}
BASES = ("airfield", "harbour")  # which tactical bombers may raid too
KAMIKAZE_ZONES = tuple(f"{number} Sea Zone" for number in (6, 17, 19, 20, 22, 35))


def _key(name: str) -> str:
    """Return a map's name as it is compared: its letters and digits, without the order of the turn's steps."""
    return re.sub(r"[\W_]", "", name.casefold()).removesuffix("withcombatmovefirst")


_BY_KEY = {_key(name): game_map for name, game_map in _MAPS.items()}


def map_named(name: str) -> GameMap | None:
    """Return the map of this name, or None if it is not in the table. Nothing is guessed from a part of a name."""
    return _BY_KEY.get(_key(name))


def no_edition(name: str) -> BadInput:
    """Return the error for a summary whose heading has this unknown name, or no name at all."""
    why = f"{quoted(name)} is no map that luckless knows" if name else "this summary has no heading"
    return BadInput(f"{why}, so its edition is not known. Give it, as in {flag_for('edition')} 1942.")
