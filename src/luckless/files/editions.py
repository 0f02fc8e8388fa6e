"""Finding the edition that a scenario names: a built-in one, a group's own file, a TripleA map, or one written out."""

from collections.abc import Container
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from luckless.errors import BadInput, inside, quoted, suggestion
from luckless.files.armies import names
from luckless.files.values import key_of, path_in
from luckless.game.names import power_named
from luckless.rules.editions.edition import BUILT_IN, OTHER_BOXES, OTHER_NAMES, Edition, built_in, from_data
from luckless.text import plain

_ENDINGS = (".yaml", ".yml", ".json", ".toml", ".xml")


def edition_of(typed: Any, folder: Path) -> Edition:
    if isinstance(typed, Edition):
        return typed
    if typed in BUILT_IN:
        return built_in(typed)
    with inside("edition"):
        if isinstance(typed, dict):
            return _own(typed, "custom")
        if (name := _name_of(typed)) in BUILT_IN or name in OTHER_BOXES:
            return built_in(name)
        if name.endswith(_ENDINGS):
            path = path_in(str(typed), folder)
            return _from_file(path, _stamp(path))
        maps = (path.name for path in folder.glob("*.xml") if path.stem.lower() == name.partition(".")[0])
        fix = next((f"Did you mean {file}?" for file in maps), suggestion(name, BUILT_IN))
        fix += " A group's own is a .yaml, .json or .toml file, and a TripleA map an .xml file."
        raise BadInput(f"there is no edition {quoted(typed)}. {fix}")


def _name_of(typed: object) -> str:
    name = plain(str(typed)).lower().removesuffix(".0")
    spaced = name.replace("_", " ").replace("-", " ")
    return spaced if spaced in OTHER_BOXES else OTHER_NAMES.get(name, name)


def edition_key(edition: Edition) -> Any:
    """Return what a stored file has under 'edition'. A group's own is written out, so that the file stands alone."""
    return (edition.box or edition.name) if edition.built_in else dict(edition.data)


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=16)
def _from_file(path: Path, stamp: object) -> Edition:
    if path.suffix.lower() == ".xml":
        from luckless.files.maps.reader import read_map

        return read_map(path)
    from luckless.files import checking, models

    with checking.checked_file(path, models.EditionFile) as data:
        return _own(data, path.stem)


def _own(data: dict[str, Any], default_name: str) -> Edition:
    data = {"name": default_name, **data}
    data |= {key: str(data[key]) for key in ("name", "title") if key in data}
    units = {key_of(name): dict(entry) for name, entry in data.get("units", {}).items()}
    data |= {key: _name_of(data[key]) for key in ("extends", "board") if key in data}
    if data.get("extends") in BUILT_IN:
        known = names.table(built_in(data["extends"]))
        for name in list(units):
            unit = known.get(names.words_of(name))
            is_another = unit and "kind" in units[name] and names.words_of(name).removesuffix("s") in unit.nicknames
            if unit and unit.name not in units and not is_another:
                units[unit.name] = units.pop(name)  # 'armor' changes the tank
    for name, entry in units.items():
        for key in ("label", "plural", "short"):
            if not entry.get(key, name).isprintable():
                raise BadInput("a name cannot hold control characters. Remove them.", "units", name, key)
    if "technology" in data:
        data["technology"] = {key_of(name): dict(changes) for name, changes in data["technology"].items()}
    edition = _without_replaced_buildings(from_data({**data, "units": units}), units)
    names.table(edition)  # refuses names that clash
    edition = replace(edition, renamed_powers=_renamed_powers(edition))
    if data.get("places") or data.keys() >= {"extends", "board"}:
        from luckless.files.own_board import with_checked_board

        return with_checked_board(edition)
    return edition


def _renamed_powers(edition: Edition) -> dict[str, str]:
    """Return the group's names for the usual powers, such as russia for ussr, so that an inherited board has them."""
    own = [power.lower() for start in edition.starts.values() for power in start]
    return {power_named(power): power for power in own if power_named(power) not in own}


def _without_replaced_buildings(edition: Edition, own: Container[str]) -> Edition:
    """Drop each inherited building that shares a name with one of the group's `own` units, such as its naval base."""
    called = {unit: set(map(names.words_of, names.own_names(unit))) for unit in edition.units.values()}
    taken = {word for unit, words in called.items() if unit.name in own for word in words}
    replaced = [u.name for u, words in called.items() if u.kind == "building" and u.name not in own and words & taken]
    kept = {name: entry for name, entry in edition.data["units"].items() if name not in replaced}
    return from_data({**edition.data, "units": kept}) if replaced else edition
