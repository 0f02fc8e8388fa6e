"""A board: its places as they are at the start of a game, and finding one by name."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from luckless.errors import BadInput, either, nearest, quoted, suggestion
from luckless.rules.boards.spelling import as_one_word, forms_of, usual_words, zone_number
from luckless.rules.counts import Counts, without
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import Army, Share
from luckless.rules.forces.owners import made_of

_MOST_LISTED = 12  # places in one message
_LONGEST_NAME = 200  # characters that are read of a typed name

Entry = Mapping[str, Any]  # a place as a data file has it


class Place(NamedTuple):
    """A territory or a sea zone at the start of a game. Powers go by their names in the edition's `starts`."""

    name: str
    at_sea: bool = False
    value: int = 0
    owner: str = ""  # "" for a sea zone, a neutral, or a country that is no power
    first_owner: str = ""  # the power whose colour it has, and for which it is liberated
    capital: str = ""  # the power whose capital it is
    units: Army = Army()
    max_damage: int = 0  # what its factory can take, where that does not follow from the value
    impassable: bool = False
    names: tuple[str, ...] = ()


class Board:
    """The places of one edition and start. `places` has them by full name: each power's, neutrals, then sea zones."""

    def __init__(self, places: Iterable[Place]) -> None:
        self.places: Mapping[str, Place] = {place.name: place for place in places}
        self._by_form: dict[str, Place] = {}
        for place, name in self._every_name():
            if not (forms := forms_of(name)):
                raise BadInput(f"{quoted(name)} could not be typed. Use letters or digits.", place.name)
            for form in forms:
                if (other := self._by_form.setdefault(form, place)) is not place:
                    raise BadInput(f"{quoted(name)} already names {other.name}. Choose another.", place.name)

    def called(self, name: str) -> Place | None:
        """Return the place that has this name, in any spelling, or None. A beginning is not enough."""
        return next((self._by_form[form] for form in sorted(forms_of(name)) if form in self._by_form), None)

    def find(self, typed: str) -> Place:
        """Return the place that was typed: by any of its names, or by a beginning that only it has."""
        typed = typed[:_LONGEST_NAME]
        if place := self.called(typed):
            return place
        beginnings = () if zone_number(typed) else tuple(forms_of(typed))  # zone 1 is no beginning of zone 12
        found = {place.name: place for form, place in self._by_form.items() if form.startswith(beginnings)}
        if len(found) > 1:
            raise BadInput(f"{quoted(typed)} could be {_listed(found)}. Type more of the name.")
        if not found:
            advice = self.advice(typed) or "'luckless board' lists the places."
            raise BadInput(f"the board has no place {quoted(typed)}. {advice}")
        return next(iter(found.values()))

    def names(self) -> list[str]:
        """Return the names of all places for completion: each one word in lower case, which `find` accepts."""
        return list(dict.fromkeys(as_one_word(name) for _, name in self._every_name()))

    def advice(self, unknown: str) -> str:
        """Return a sentence on what may have been meant by a name that no place has, or "" if nothing is near."""
        if zone_number(unknown):
            zones = [place.name for place in self.places.values() if place.at_sea]
            if numbers := [int(number) for number in map(zone_number, zones) if number]:
                return f"Its sea zones run from {min(numbers)} to {max(numbers)}."
            return f"Its sea zones have names, such as {as_one_word(zones[0])}." if zones else ""
        words = set(usual_words(unknown))
        if near := [place.name for place, name in self._every_name() if words and words <= set(usual_words(name))]:
            return f"Did you mean {_listed(near)}?"
        close = (nearest(form, self._by_form) for form in sorted(forms_of(unknown)))
        return next((f"Did you mean {self._by_form[form].name}?" for form in close if form), "")

    def _every_name(self) -> list[tuple[Place, str]]:
        return [(place, name) for place in self.places.values() for name in (place.name, *place.names)]


def _listed(names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    if len(names) > _MOST_LISTED:
        names[_MOST_LISTED - 1 :] = [f"{len(names) - _MOST_LISTED + 1} others"]
    return either(names)


def has_board(edition: Edition) -> bool:
    return edition.built_in


def board_of(edition: Edition, start: str | None = None) -> Board:
    """Return the edition's board for one of its starts, by default the first."""
    if not has_board(edition):
        raise BadInput(f"the edition {edition.title} has no board. Name no place.")
    starts = edition.starts
    if start is not None and start not in starts:
        raise BadInput(f"{edition.title} has no start {quoted(start)}. {suggestion(start, starts)}")
    return _board(edition, next(iter(starts)) if start is None else start)


@lru_cache(maxsize=16)
def _board(edition: Edition, start: str) -> Board:
    entries = _data_file(f"{edition.name}-{start}.toml")
    return Board(_place(edition, name, entry) for name, entry in entries.items())


@cache
def _data_file(name: str) -> Mapping[str, Entry]:
    with open(os.path.join(os.path.dirname(__file__), name), "rb") as file:
        return tomllib.load(file)


def _place(edition: Edition, name: str, entry: Entry) -> Place:
    kind, owner = entry.get("kind", "land"), entry.get("owner", "")
    armies = [(owner, entry.get("units", {})), *entry.get("owners", {}).items()]
    shares = [_share(edition, power, counts, kind == "sea") for power, counts in armies]
    return Place(
        name=name,
        at_sea=kind == "sea",
        value=entry.get("value", 0),
        owner=owner,
        first_owner=entry.get("first_owner", owner),
        capital=entry.get("capital", ""),
        units=made_of(Army(), (share for share in shares if share.units or share.cargo)),
        max_damage=entry.get("max_damage", 0),
        impassable=kind == "impassable",
        names=tuple(entry.get("names", ())),
    )


def _share(edition: Edition, power: str, counts: Counts, at_sea: bool) -> Share:
    """Return one power's part of a set-up. At sea, what a transport can carry is cargo."""
    counts = {name: count for name, count in counts.items() if name in edition.units}
    cargo = {name: count for name, count in counts.items() if at_sea and edition.units[name].cargo != "never"}
    return Share(power, without(counts, cargo), cargo)
