"""The boards of the boxes: the sums that they must keep, and well-known facts of their set-ups."""

from collections import Counter

import pytest

from luckless.rules.boards.board import board_of
from luckless.rules.editions.edition import built_in
from luckless.rules.forces.owners import spelt
from luckless.rules.forces.stacking import pack
from luckless.rules.forces.who_fights import may_join
from luckless.rules.protocol import DEFENDER

BOXES = ("classic", "revised", "anniversary", "1942", "1941", "global", "balanced")
each_board = pytest.mark.parametrize(
    ("name", "start"), [(box, start) for box in BOXES for start in built_in(box).starts]
)


def places_of(name, start):
    return board_of(built_in(name), start).places.values()


@each_board
def test_the_values_add_up_to_the_starting_incomes(name, start):
    held = Counter()
    for place in places_of(name, start):
        held[place.owner] += place.value
    del held[""]
    incomes = {power: usual.income for power, usual in built_in(name).starts[start].items()}
    assert held == incomes | ({"china": 7} if name == "anniversary" else {})  # there China collects nothing


@each_board
def test_each_power_but_china_holds_one_capital(name, start):
    capitals = [place for place in places_of(name, start) if place.capital]
    assert [place.capital for place in capitals] == [p for p in built_in(name).starts[start] if p != "china"]
    assert all(place.owner == place.first_owner == place.capital for place in capitals)


@each_board
def test_every_set_up_can_defend_where_it_stands(name, start):
    edition = built_in(name)
    powers = edition.starts[start]
    for place in places_of(name, start):
        army = place.units
        units = {edition.units[unit]: count for unit, count in army.units.items()}
        assert all(may_join(unit, DEFENDER, place.at_sea) for unit in units), place
        assert len({powers[power].side for power in (place.owner, *(s.power for s in army.owners)) if power}) <= 1
        assert bool(place.first_owner) == bool(place.owner) and place.first_owner in ("", *powers)
        assert bool(place.max_damage) == (name in ("global", "balanced") and "factory" in army.units)
        if place.owner and army.units:
            assert army.owners[0].power == place.owner
        if place.at_sea:
            assert sum(n * (unit.deck - unit.needs_deck) for unit, n in units.items()) >= 0, place
            pack(edition, army.cargo, army.units.get("transport", 0))
        if place.at_sea or place.impassable:
            assert (place.value, place.owner) == (0, "")


@each_board
def test_every_name_finds_its_own_place(name, start):
    board = board_of(built_in(name), start)
    for place in board.places.values():
        for typed in (place.name, *place.names):
            assert board.find(typed) is board.find(typed.upper()) is board.find(typed.replace(" ", "_")) is place
    assert {board.called(word).name for word in board.names()} == set(board.places)
    assert all(word == word.lower() and word.replace("-", "").isalnum() for word in board.names())


@pytest.mark.parametrize(
    ("name", "start", "typed", "value", "owner", "first_owner", "units"),
    [
        ("classic", "1942", "karelia", 3, "ussr", "ussr", "ussr: 3 inf, 1 tank, 1 ftr, 1 aa, 1 ic"),
        ("classic", "1942", "ukraine", 3, "germany", "germany", "germany: 3 inf, 2 tank, 1 ftr"),
        ("classic", "1942", "pearl harbor", 0, "", "", "usa: 1 ftr, 1 sub, 1 cv"),
        ("classic", "1942", "spain", 0, "", "", "none"),
        ("revised", "1942", "w russia", 2, "germany", "germany", "germany: 3 inf, 1 tank, 1 art"),
        ("revised", "1942", "5", 0, "", "", "germany: 1 trn, 2 sub, 1 dd"),
        ("anniversary", "1941", "manchuria", 3, "japan", "china", "japan: 3 inf, 1 ftr"),
        ("anniversary", "1942", "libya", 1, "italy", "italy", "italy: 2 inf; germany: 1 inf, 1 tank"),
        ("1942", "1942", "india", 3, "uk", "uk", "uk: 3 inf, 1 aa, 1 ic"),
        ("1941", "1941", "moscow", 3, "ussr", "ussr", "ussr: 6 inf, 1 tank, 1 ftr, 1 ic"),
        ("1941", "1941", "sz 11", 0, "", "", "usa: 1 trn, 1 dd"),
        ("global", "1940", "yugoslavia", 2, "", "", "5 inf"),
        ("global", "1940", "java", 4, "", "", "none"),
        ("global", "1940", "burma", 1, "uk_pacific", "uk_pacific", "uk_pacific: 2 inf, 1 ftr"),
        ("global", "1940", "sz 37", 0, "", "", "uk_pacific: 1 bb"),
        ("global", "1940", "sz 110", 0, "", "", "uk: 1 bb, 1 ca; france: 1 ca"),
    ],
)
def test_facts_of_the_boxes(name, start, typed, value, owner, first_owner, units):
    place = board_of(built_in(name), start).find(typed)
    assert (place.value, place.owner, place.first_owner) == (value, owner, first_owner)
    assert spelt(built_in(name), place.units, short=True) == units


def test_ground_units_at_sea_are_cargo():
    assert board_of(built_in("anniversary"), "1941").find("61").units.cargo == {"infantry": 3, "artillery": 1}


def test_major_and_minor_factories():
    board = board_of(built_in("global"))
    assert [board.find(typed).max_damage for typed in ("london", "calcutta", "sydney", "egypt")] == [20, 20, 6, 0]


def test_neutrals_can_be_entered_only_in_classic_and_global():
    entered = [name for name in BOXES if not board_of(built_in(name)).find("turkey").impassable]
    assert entered == ["classic", "global", "balanced"]
