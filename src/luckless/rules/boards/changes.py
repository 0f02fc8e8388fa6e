"""A group's own `places`, laid over the board that its edition inherits."""

from collections.abc import Mapping
from typing import Any

from luckless.errors import BadInput, inside, quoted
from luckless.rules.boards.lookup import Board
from luckless.rules.boards.place import NOBODY, Entry, Place, check_place, place_of, sides_in
from luckless.rules.boards.spelling import forms_of
from luckless.rules.editions.edition import Edition

_SET_UP = ("units", "owners")


def with_own_places(box: Board, entries: Mapping[str, Entry], edition: Edition, start: str) -> Board:
    """Return the board of a box, which was built from these entries, with the edition's places changed or added."""
    sides = sides_in(edition, start)
    own: dict[str, Place] = {}  # by full name
    listed_as: dict[str, str] = {}
    named = {form: name for name in box.places for form in forms_of(name)}  # the box's further names give way
    for typed, changes in edition.data["places"].items():
        with inside("places", typed):
            name = _full_name(box, typed, changes.get("new", False))
            if listed_as.setdefault(name, typed) != typed:
                raise BadInput(f"{name} is listed as {quoted(listed_as[name])} too. Join the two.")
            for other in (name, *changes.get("names", ())):
                _claim(named, other, name)
            entry = _changed(entries.get(name, {}), changes, changes.get("starts", {}).get(start, {}))
            place = place_of(edition, sides, name, entry)
            if name in box.places and "first_owner" not in entry:
                place = _in_its_colour(place, box.places[name].first_owner, sides)
            check_place(edition, sides, place)
            own[name] = place
    places = {**box.places, **own}
    for name, typed in listed_as.items():
        with inside("places", typed):
            _check_capital(places[name], places)
    return Board(_with_free_names(place, named) for place in places.values())


def _full_name(box: Board, typed: str, is_new: bool) -> str:
    """Return the name of the place that is changed or added. A slip of the fingers must not add one."""
    if is_new and typed in box.places:
        raise BadInput(f"the board has {typed} already. Leave this out to change it.", "new")
    if is_new or not box.places:
        return typed
    if place := box.called(typed):
        return place.name
    fix = f"{box.advice(typed)} To add it, write 'new: true'.".lstrip()
    raise BadInput(f"the board has no such place. {fix}")


def _claim(named: dict[str, str], name: str, place: str) -> None:
    if not (forms := forms_of(name)) or not name.isprintable():
        raise BadInput(f"{quoted(name)} could not be typed. Use letters or digits.")
    for form in sorted(forms):
        if named.setdefault(form, place) != place:
            raise BadInput(f"{quoted(name)} already names {named[form]}. Choose another.")


def _changed(inherited: Entry, *changes: Entry) -> Entry:
    """Return an entry with these changes made in turn. A set-up is replaced whole, and names are added."""
    entry: dict[str, Any] = dict(inherited)
    for change in changes:
        if not change.keys().isdisjoint(_SET_UP):
            entry |= {key: {} for key in _SET_UP}
        if change.get("owner") == NOBODY:
            entry["first_owner"] = NOBODY
        entry |= {**change, "names": [*entry.get("names", ()), *change.get("names", ())]}
    return entry


def _in_its_colour(place: Place, colour: str, sides: Mapping[str, str]) -> Place:
    """Return the place with its old first owner if it has been given to an enemy, who then only occupies it."""
    is_occupied = colour and place.owner and sides[colour] != sides[place.owner]
    return place._replace(first_owner=colour) if is_occupied else place


def _check_capital(place: Place, places: Mapping[str, Place]) -> None:
    for other in places.values():
        if place.capital and other.capital == place.capital and other is not place:
            why = f"{other.name} is the capital of {place.capital} too."
            raise BadInput(f"{why} Give one of the two 'capital: {NOBODY}'.", "capital")


def _with_free_names(place: Place, named: Mapping[str, str]) -> Place:
    """Return the place without those of its further names that the group has given to another."""
    free = (name for name in place.names if all(named.get(form, place.name) == place.name for form in forms_of(name)))
    return place._replace(names=tuple(free))
