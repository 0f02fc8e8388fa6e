"""The places of a board as data."""

from typing import Any

from luckless.game.wording import last_seen
from luckless.report.json.fight import head
from luckless.rules.boards.board import Place
from luckless.rules.counts import added
from luckless.rules.forces.owners import spelt_in_full
from luckless.rules.territories import Territories


def _place(territories: Territories, place: Place) -> dict[str, Any]:
    holding, named = territories.at(place), territories.power_for
    units = holding and holding.units
    data = {"name": place.name, "value": place.value, "owner": (holding and holding.owner) or None}
    data |= {"units": added(units.units, units.cargo) if units else {}, "at_sea": place.at_sea}
    data |= {"army": units and spelt_in_full(territories.edition, units)}
    data |= {"last_seen": last_seen(holding) if holding and units else None}
    return data | {"first_owner": named(place.first_owner) or None, "capital": named(place.capital) or None}


def place_data(territories: Territories, place: Place) -> dict[str, Any]:
    return head("place") | {"edition": territories.edition.name} | _place(territories, place)


def board_data(territories: Territories) -> dict[str, Any]:
    held = {power: territories.held_by(power) for power in territories.powers}
    holdings = {
        power: {"value": sum(place.value for place in places), "places": [place.name for place in places]}
        for power, places in held.items()
    }
    places = [_place(territories, place) for place in territories.board.places.values()]
    data = {"edition": territories.edition.name, "start": territories.start, "places": places, "holdings": holdings}
    return head("board") | data
