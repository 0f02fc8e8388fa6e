"""One side of a scenario: shorthand, counts, the long form or a roster file, made into an army."""

from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from luckless.errors import BadInput, inside, quoted, rewording
from luckless.files.armies.forms import is_file_name, long_form
from luckless.files.armies.names import unit_named
from luckless.files.armies.shorthand import read_army, read_order
from luckless.rules.counts import NOTHING, Counts
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import SIDE_KEYS, Army, check_key
from luckless.rules.protocol import ROLES

LONGEST_NAME = 1000


def checked_name(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise BadInput(f"a name is at most {LONGEST_NAME:,} characters long. Put the rest under note.", "name")
    return name


def army_of(edition: Edition, side: Any, role: str, folder: Path) -> Army:
    """`side` has passed its model. A roster's path is relative to `folder`."""
    keys = dict(long_form(side))
    units = keys.pop("units", None)
    if units is None:
        raise BadInput("this side has no units. Add some, as in 'units: 3 inf', or write none.")
    if not isinstance(units, str):
        army = Army(_counts(edition, units, "units"))
    elif is_file_name(units):
        army = _roster(edition, folder / units.strip().replace("\\", "/"), role)
    else:
        typed = read_army(edition, units)
        army = Army(typed.units, typed.cargo, first_hits=typed.first_hits or NOTHING)
        if army.first_hits and keys.get("first_hits"):
            raise BadInput("the army lists damaged ships too. Keep one of the two.", "first_hits")
        if army.cargo and keys.get("cargo"):
            raise BadInput("the cargo is given in brackets too. Keep one of the two.", "cargo")
    for key, value in keys.items():
        keys[key] = _READERS[key](edition, value, key) if key in _READERS else value
        check_key(key, keys[key], ROLES.index(role))
    return army.with_keys(**keys) if keys else army


def _counts(edition: Edition, typed: str | Mapping[str, int], key: str) -> Counts:
    if isinstance(typed, str):
        with inside(key):
            return read_army(edition, typed).units
    if typed.keys() <= edition.units.keys() and all(typed.values()):
        return typed
    counts: dict[str, int] = {}
    for word, count in typed.items():
        with inside(key, word):
            name = unit_named(edition, word).name
        if name in counts:
            raise BadInput(f"{quoted(word)} names the {name} a second time. Keep one count.", key, word)
        counts[name] = count
    return {name: count for name, count in counts.items() if count}


def _order(edition: Edition, typed: str | list[str], key: str) -> tuple[str, ...]:
    with inside(key):
        if isinstance(typed, str):
            order = read_order(edition, typed)
        else:
            order = [*chain(*(read_order(edition, n) if "(" in n else [unit_named(edition, n).name] for n in typed))]
    if len(set(order)) < len(order):
        twice = next(name for name in order if order.count(name) > 1)
        raise BadInput(f"{twice} is named twice. Name each type once.", key)
    return tuple(order)


_BY_KIND: dict[Any, Any] = {Counts: _counts, tuple[str, ...]: _order, str: lambda _, name, key: checked_name(name)}
_READERS = {name: _BY_KIND[key.kind] for name, key in SIDE_KEYS.items() if key.kind in _BY_KIND}


def _roster(edition: Edition, path: Path, role: str) -> Army:
    from luckless.files import checking, models
    from luckless.files.formats.detect import only_document

    try:
        document = only_document(path)
    except BadInput as error:
        # A missing roster is a fault of the scenario that names it.
        raise (BadInput(f"{path}: {error.why}") if error.where == str(path) else error) from None
    with rewording(document.placed):
        if isinstance(document.data, dict) and {"attacker", "defender"} & document.data.keys():
            raise BadInput("this file holds a whole scenario, not one side. Give it as the only argument.")
        side = checking.checked(models.AnySide, document.data)
        if is_file_name(long_form(side).get("units")):
            raise BadInput("a roster cannot name another roster. List its units.", "units")
        return army_of(edition, side, role, path.parent)
