"""Names for a map's units that can be typed in an army. The usual units keep their usual ones."""

import re
from collections.abc import Sequence

from luckless.files.armies.names import LONGEST_NAME, words_of
from luckless.files.maps.draft import Entry, MapUnit
from luckless.files.maps.game_file import shown
from luckless.files.values import key_of, our_key
from luckless.rules.editions.edition import built_in

_WITH_EVERY_UNIT = "balanced"
_OURS = {"armour": "tank", "armor": "tank", "aagun": "aa_gun", "airfield": "air_base", "harbour": "naval_base"}
_OURS["factory_minor"] = "factory"
_LARGER_FACTORIES = ("factory_major", "factory_upgrade")
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NO_PLURAL = ("infantry", "artillery", "cavalry", "men", "s")


def named_in_order(units: Sequence[MapUnit]) -> list[MapUnit]:
    """Name each unit, and return them with the usual ones first. Global's three factories get one name."""
    usual = built_in(_WITH_EVERY_UNIT).data["units"]
    found: dict[str, MapUnit] = {}
    for unit in units:
        name = _OURS.get(unit.options.owner.lower(), unit.options.owner.lower())
        if name in usual and usual[name]["kind"] == unit.kind:
            found.setdefault(name, unit).name = name
    for name, unit in found.items():
        unit.entry |= {key: usual[name][key] for key in ("label", "plural") if key in usual[name]}
    taken = {words_of(word) for unit in found.values() for word in _printed(unit)}
    others = [unit for unit in units if not unit.name]
    for unit in others:
        if unit.options.owner in _LARGER_FACTORIES and unit.kind == "building" and "factory" in found:
            unit.name = "factory"
        else:
            _name_anew(unit, taken)
    for name, unit in found.items():
        _add_free_names(unit, usual[name], taken)
    return [found[name] for name in usual if name in found] + others


def _printed(unit: MapUnit) -> tuple[str, str, str]:
    label = unit.entry.get("label", unit.name)
    return unit.name, label, unit.entry.get("plural", f"{label}s")


def _name_anew(unit: MapUnit, taken: set[str]) -> None:
    """Give the unit the map's name in words. A digit would be read as a count, so it is spelt out."""
    its_own = shown(unit.options.owner)
    words = _words(its_own)
    while (label := " ".join(words)) in taken or f"{label}s" in taken or our_key(label) != key_of(label):
        words[-1] += "x"
    unit.name = "_".join(words)
    unit.give(plural=label if label.endswith(_NO_PLURAL) else "")
    taken.update(map(words_of, _printed(unit)))
    if re.fullmatch(r"[^\W\d]+", typed := words_of(its_own)) and typed != label:
        unit.give(nicknames=[typed])


def _words(name: str) -> list[str]:
    parts = re.findall(r"\d+|[^\W\d_]+", words_of(key_of(name)))
    words = ["".join(_DIGITS[int(digit)] for digit in part) if part.isdecimal() else part for part in parts]
    words = [word for word in words if words_of(word) == word == key_of(word)] or ["unit"]
    return [*words[: LONGEST_NAME - 1], "".join(words[LONGEST_NAME - 1 :])] if len(words) > LONGEST_NAME else words


def _add_free_names(unit: MapUnit, usual: Entry, taken: set[str]) -> None:
    """Give a usual unit those of its usual names that no unit of the map has."""
    for key in ("names", "nicknames"):
        unit.give(**{key: [name for name in usual.get(key, ()) if words_of(name) not in taken]})
    if "short" in usual and usual["short"] not in taken:
        unit.give(short=usual["short"])
