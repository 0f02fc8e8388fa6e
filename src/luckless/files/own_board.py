"""The `places` of a group's edition: reading their powers and armies, and checking the board of each start."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from luckless.errors import BadInput, inside, quoted, suggestion
from luckless.files.armies.names import unit_named
from luckless.files.armies.shorthand import read_army
from luckless.game.names import power_named, spelling
from luckless.rules.boards.board import board_of
from luckless.rules.boards.place import NOBODY, Entry
from luckless.rules.counts import added
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import Share
from luckless.rules.forces.owners import by_power, shares_of


def with_checked_board(edition: Edition) -> Edition:
    """Return the edition with its places in the plain form of the built-in boards. Refuse any that cannot be."""
    if "places" in edition.data:
        if not edition.starts:
            raise BadInput("a board needs its powers. List them under starts.", "places")
        places = {}
        for name, entry in edition.data["places"].items():
            with inside("places", name):
                places[name] = _plain(edition, entry)
        edition = replace(edition, data={**edition.data, "places": places})
    for start in edition.starts if edition.has_a_board else ():
        board_of(edition, start)
    return edition


def _plain(edition: Edition, typed: Entry) -> Entry:
    """Return an entry with each power under its name in `starts`, and each army as counts."""
    entry = {key: value for key, value in typed.items() if key not in ("units", "owners")}
    for key in ("owner", "first_owner", "capital"):
        if key in entry:
            with inside(key):
                entry[key] = NOBODY if entry[key].strip().lower() == NOBODY else _power(edition, entry[key])
    if "names" in entry:
        entry["names"] = list(map(str, entry["names"]))
    if "starts" in entry:
        entry["starts"] = {start: _at_a_start(edition, start, keys) for start, keys in entry["starts"].items()}
    return entry | _set_up(edition, typed)


def _at_a_start(edition: Edition, start: str, typed: Entry) -> Entry:
    with inside("starts", start):
        if start not in edition.starts:
            raise BadInput(f"the edition has no such start. {suggestion(start, edition.starts)}")
        return _plain(edition, typed)


def _power(edition: Edition, typed: str) -> str:
    powers = list(dict.fromkeys(power.lower() for start in edition.starts.values() for power in start))
    for form in (spelling, power_named):
        if found := [power for power in powers if form(power) == form(typed)]:
            return found[0]
    raise BadInput(f"{quoted(typed)} is not a power under starts. {suggestion(typed, powers)}")


def _set_up(edition: Edition, typed: Entry) -> dict[str, Any]:
    """Return an entry's `units`, which name no owner, and its `owners`. One that has neither inherits its set-up."""
    if "units" not in typed and "owners" not in typed:
        return {}
    with inside("units"):
        shares = _shares(edition, typed.get("units", {}), "")
    for power, army in typed.get("owners", {}).items():
        with inside("owners", power):
            shares += _shares(edition, army, _power(edition, power))
    owners = {share.power: added(share.units, share.cargo) for share in by_power(shares)}
    return {"units": owners.pop("", {})} | ({"owners": owners} if owners else {})


def _shares(edition: Edition, army: str | Mapping[str, int], owner: str) -> list[Share]:
    if not isinstance(army, str):
        return [Share(owner, {unit_named(edition, word).name: count}) for word, count in army.items()]
    listed = read_army(edition, army, owner=owner)
    if listed.first_hits or listed.onlookers:
        raise BadInput("a set-up has no damaged ships and no onlookers. List only the units and their owners.")
    return [share._replace(power=share.power and _power(edition, share.power)) for share in shares_of(listed)]
