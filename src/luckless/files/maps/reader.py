"""From a TripleA game file to an edition, whose data is that of any group's own."""

from pathlib import Path

from luckless.files.armies.names import table
from luckless.files.formats.encoding import as_text
from luckless.files.formats.read import opened, rest_of
from luckless.files.maps.draft import Draft, Entry
from luckless.files.maps.elements import Flaw, parse
from luckless.files.maps.game_file import GameFile, shown
from luckless.files.maps.guns import read_guns
from luckless.files.maps.holds import read_holds
from luckless.files.maps.places import PlaceReader
from luckless.files.maps.powers import MapPower, read_powers
from luckless.files.maps.prices import Prices
from luckless.files.maps.properties import check_dice, read_switches
from luckless.files.maps.raids import read_raids
from luckless.files.maps.supports import read_supports
from luckless.files.maps.technology import read_technology
from luckless.files.maps.triggers import note_triggers
from luckless.files.maps.units import read_units
from luckless.rules.editions.edition import NO_BOARD, Edition, from_data
from luckless.rules.forces.army import MOST_IPC

START = "standard"


def read_map(path: Path) -> Edition:
    with opened(path) as binary:
        try:
            return edition_of_map(rest_of(as_text(binary)))
        except Flaw as flaw:
            raise flaw.at(f"{path}, line {flaw.line}" if flaw.line else str(path)) from None


def edition_of_map(text: str) -> Edition:
    draft = Draft(file := GameFile(parse(text)))
    check_dice(draft)
    powers = read_powers(file)
    data = _battles(draft, powers) | {"board": NO_BOARD}
    note_triggers(draft)
    table(edition := from_data(data))  # which refuses names that clash
    if powers:
        data |= _board(PlaceReader(draft, edition, powers), powers)
    return from_data(data | {"unfollowed": draft.unfollowed, "notes": draft.notes})


def _battles(draft: Draft, powers: dict[str, MapPower]) -> Entry:
    """Return the keys that decide battles. Each reader builds on those before it."""
    prices = Prices(draft.file)
    read_units(draft, prices)
    prices.read_costs(draft)
    read_holds(draft)
    read_guns(draft)
    read_switches(draft)
    facilities = read_raids(draft)
    technology = read_technology(draft, prices, read_supports(draft, prices, powers))
    units: Entry = {}
    for unit in draft.units.values():
        units.setdefault(unit.name, unit.entry)
    title = shown(next((it.get("name") for it in draft.file.game.all("info")), ""))
    parts = {"switches": draft.switches, "units": units, "facilities": facilities, "technology": technology}
    return {"name": title, "title": title, **parts}


def _board(board: PlaceReader, powers: dict[str, MapPower]) -> Entry:
    board.read()
    start = {}
    for player, power in powers.items():
        income = min(board.incomes[player], MOST_IPC) if power.collects else 0
        start[power.name] = {"side": power.side, "cash": power.cash, "income": income}
    return {"starts": {START: start}, "places": board.places}
