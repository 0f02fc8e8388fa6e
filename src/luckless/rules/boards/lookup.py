"""The places of a board, and finding one by name."""

from collections.abc import Iterable, Mapping

from luckless.errors import BadInput, either, nearest, quoted
from luckless.rules.boards.place import Place
from luckless.rules.boards.spelling import as_one_word, forms_of, usual_words, zone_number

_MOST_LISTED = 12  # places in one message
_LONGEST_NAME = 200  # characters that are read of a typed name


class Board:
    """The places of one edition and start. `places` has them by full name: each power's, neutrals, then sea zones."""

    def __init__(self, places: Iterable[Place]) -> None:
        self.places: Mapping[str, Place] = {place.name: place for place in places}
        self._by_form = {form: place for place, name in self._every_name() for form in forms_of(name)}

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
        found = {name: place for name, place in found.items() if self._coast_of(place) not in found}
        if len(found) > 1:
            raise BadInput(f"{quoted(typed)} could be {_listed(found)}. Type more of the name.")
        if not found:
            advice = self.advice(typed) or "Try the name that the board lists, or only its first letters."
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

    def _coast_of(self, place: Place) -> str:
        """Return the territory that a sea zone is named after, if any. A beginning of both means the territory."""
        coast = self.called(place.name.removesuffix(" Sea Zone"))
        return coast.name if coast and not coast.at_sea and place.at_sea else ""

    def _every_name(self) -> list[tuple[Place, str]]:
        return [(place, name) for place in self.places.values() for name in (place.name, *place.names)]


def _listed(names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    if len(names) > _MOST_LISTED:
        names[_MOST_LISTED - 1 :] = [f"{len(names) - _MOST_LISTED + 1} others"]
    return either(names)
