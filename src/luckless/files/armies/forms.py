"""The forms in which a scenario holds a side: an army by itself, a roster's path, or the long form with its keys."""

import re
from collections.abc import Mapping
from typing import Any

from luckless.files.values import our_key
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import SIDE_KEYS, Army
from luckless.rules.forces.owners import apart_from_owners

SHEET_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm")
ROSTER_ENDINGS = (".yaml", ".yml", ".json", *SHEET_ENDINGS)
PICK = "#"  # after the path of a sheet, it names one of several armies there
_PICKED = re.compile(rf"(?i)(?:{'|'.join(map(re.escape, SHEET_ENDINGS))})(?= *{PICK})")


def is_long_form(side: Mapping[Any, Any]) -> bool:
    return "units" in side or any(isinstance(key, str) and our_key(key) in SIDE_KEYS for key in side)


def long_form(side: Any) -> dict[str, Any]:
    """Return a checked side as a mapping of its keys, with its army under 'units'."""
    has_keys = isinstance(side, dict) and ("units" in side or not SIDE_KEYS.keys().isdisjoint(side))
    return side if has_keys else {"units": side}


def is_file_name(text: object) -> bool:
    return isinstance(text, str) and path_and_pick(text)[0][-6:].rstrip().lower().endswith(ROSTER_ENDINGS)


def path_and_pick(text: str) -> tuple[str, str]:
    """Split 'armies.csv#Karelia' into the path and the name of the army, which is empty if none is picked."""
    ending = PICK in text and _PICKED.search(text)
    return (text[: ending.end()], text[ending.end() :].strip()[1:].strip()) if ending else (text, "")


def side_of(edition: Edition, army: Army) -> str | dict[str, Any]:
    """Return an army as a scenario writes it: as shorthand if that says all, or else in the long form."""
    side: dict[str, Any] = {"units": edition.spell(army.units, army.cargo)}
    if army.owners:
        army, owners = apart_from_owners(edition, army)
        side = {"units": edition.spell(army.units), "cargo": dict(army.cargo)} if army.units or army.cargo else {}
        side = {key: value for key, value in side.items() if value} | {"owners": owners}
    for key, value in army.keys_set().items():
        if written := SIDE_KEYS[key].written:
            value = written(value, edition)
        side[key] = dict(value) if isinstance(value, Mapping) else list(value) if isinstance(value, tuple) else value
    return side["units"] if list(side) == ["units"] else side
