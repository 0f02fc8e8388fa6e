import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from support import COMMAND, ROOT, keys_in

from luckless.errors import BadInput
from luckless.files import checking, models
from luckless.files.board_model import PlaceModel
from luckless.files.editions import edition_key, edition_of
from luckless.rules.boards.board import board_of
from luckless.rules.editions.edition import BOARDS, built_in
from luckless.rules.forces.owners import spelt

CHANGED = """\
extends: anniversary
units:
  marine: {kind: ground, cost: 4, attack: 2, defence: 2, cargo: small}
places:
  Moscow: {value: 8, names: [kremlin]}
  egypt: {units: "usa: 1 marine; British: 2 inf"}
  7: {owners: {UK: "1 trn (1 marine)", usa: {dd: 2}}}
  persia: {owner: Germans, units: {Armor: 1}, starts: {1942: {owner: none, units: none}}}
  iceland: {owner: usa}
  spain: {kind: land, value: 2, owner: italy}
  Rome: {new: true, value: 1, owner: italy, units: "1 inf, 1 aa"}
"""
WHOLE = """\
extends: classic
board: none
starts:
  duel: {Red: {side: west, cash: 5}, Blue Realm: {side: east, cash: 3}}
places:
  Åland: {value: 5, owner: red, capital: red, units: "2 inf, 1 ic"}
  Москва: {value: 3, owner: Blue Realm, first_owner: red, units: {tank: 1}}
  Sea Zone 1: {kind: sea, owners: {blue realm: 1 sub}}
  Alps: {kind: impassable}
"""


@pytest.fixture
def own(folder):
    def edition(text):
        (folder / "own.yaml").write_text(text, encoding="utf-8")
        return edition_of("own.yaml", folder)

    return edition


def reopened(stored):
    return edition_of(checking.checked(models.EditionFile, json.loads(json.dumps(stored))), Path())


def facts(edition, typed, start=None):
    place = board_of(edition, start).find(typed)
    return place.value, place.owner, place.first_owner, spelt(edition, place.units, short=True)


@pytest.mark.parametrize("box", BOARDS)
def test_the_board_is_inherited_even_by_a_stored_copy_from_before_boards(own, box):
    edition = own(f"extends: {box}\nunits:\n  tank: {{cost: 4}}")
    old = {key: value for key, value in edition_key(edition).items() if key != "board"}
    for copy in (edition, reopened(edition_key(edition)), reopened(old)):
        assert copy.plays_like(edition)
        for start in edition.starts:
            assert board_of(copy, start).places == board_of(built_in(box), start).places


def test_places_are_changed_and_added(own):
    edition = own(CHANGED)
    assert facts(edition, "kremlin") == (8, *facts(built_in("anniversary"), "moscow")[1:])
    assert facts(edition, "egypt") == (2, "uk", "uk", "uk: 2 inf; usa: 1 marine")
    assert facts(edition, "sz7") == (0, "", "", "uk: 1 trn (1 marine); usa: 2 dd")
    assert facts(edition, "persia") == (1, "germany", "uk", "germany: 1 tank")
    assert facts(edition, "persia", "1942") == (1, "", "", "none")
    assert facts(edition, "iceland") == (0, "usa", "usa", "none")
    assert facts(edition, "rome") == (1, "italy", "italy", "italy: 1 inf, 1 aa")  # no longer a name of Italy
    assert not board_of(edition).find("spain").impassable
    assert list(board_of(edition).places) == [*board_of(built_in("anniversary")).places, "Rome"]


def test_a_whole_board(own):
    edition = own(WHOLE)
    assert board_of(edition).names() == ["aland", "москва", "sz1", "alps"]
    assert facts(edition, "aland") == (5, "red", "red", "red: 2 inf, 1 ic")
    assert facts(edition, "моск")[:3] == (3, "blue realm", "red")
    assert board_of(edition).find("1").units.owners[0].power == "blue realm"


@pytest.mark.parametrize("text", [CHANGED, WHOLE])
def test_a_ledger_and_a_saved_fight_carry_the_board(luckless, folder, own, text):
    edition = own(text)
    assert luckless("game", "new", "war.yaml", "--edition", "own.yaml").status == 0
    assert luckless("battle", "3 inf", "1 inf", "--edition", "own.yaml", "--save", "fight.yaml").status == 0
    jsonschema.validate(yaml.safe_load((folder / "fight.yaml").read_bytes()), json.loads(luckless("schema").out))
    for file in ("war.yaml", "fight.yaml"):
        copy = reopened(yaml.safe_load((folder / file).read_bytes())["edition"])
        assert all(board_of(copy, start).places == board_of(edition, start).places for start in edition.starts)
    assert luckless("game", "show", "war.yaml").status == 0


def test_an_inherited_board_follows_the_groups_powers_and_buildings(own):
    edition = own(
        "extends: global\nstarts: {club: {Russia: {side: allies, cash: 37}, Germany: {side: axis, cash: 30}}}\n"
        "units:\n  port: {kind: building, cost: 9, names: [naval base]}"
    )
    moscow, malta = map(board_of(edition).find, ("moscow", "malta"))
    assert (moscow.owner, moscow.capital, moscow.units.owners[0].power) == ("russia",) * 3
    assert (malta.owner, malta.units.owners[0].power) == ("", "uk")
    assert "naval_base" not in board_of(edition).find("london").units.units


def test_another_boxs_board_brings_its_starts(own):
    edition = own("extends: 1942\nboard: aa50")
    assert edition.starts == built_in("anniversary").starts
    assert facts(edition, "borneo", "1941")[:2] == (4, "uk")


def test_an_edition_without_a_board(own):
    edition = own("extends: classic\nboard: none")
    assert not edition.has_a_board and not reopened(edition_key(edition)).has_a_board
    with pytest.raises(BadInput, match="has no board"):
        board_of(edition)


@pytest.mark.parametrize(
    ("place", "words"),
    [
        ("karelai: {value: 4}", ["did you mean karelia", "new: true"]),
        ("Russia: {new: true}", ["has russia already"]),
        ("RUSSIA: {new: true}", ["already names russia"]),
        ("berlin: {value: 9}", ["listed as 'germany' too"]),
        ("india: {valeu: 4}", ["did you mean value"]),
        ("india: {value: -1}", ["0 or more"]),
        ("india: {owner: germny}", ["did you mean germany"]),
        ("india: {units: 2 art}", ["not a unit"]),
        ("india: {units: {art: 2}}", ["not a unit"]),
        ("india: {units: 1 sub}", ["cannot start on land"]),
        ("india: {units: 'japan: 1 inf'}", ["enemies"]),
        ("india: {owners: {italy: 1 inf}}", ["not a power"]),
        ("india: {capital: uk}", ["united kingdom is the capital"]),
        ("india: {names: [japan]}", ["already names japan"]),
        ("india: {names: ['?']}", ["could not be typed"]),
        ("india: {kind: sea}", ["value: 0"]),
        ("india: {starts: {1941: {value: 1}}}", ["no such start", "1942"]),
        ("spain: {kind: impassable, units: 1 inf}", ["units: none"]),
        ("north sea: {owner: uk}", ["owner: none"]),
        ("north sea: {units: 1 bb}", ["need an owner"]),
        ("north sea: {units: 'uk: 1 bmr'}", ["cannot start in a sea zone"]),
        ("north sea: {units: 'uk: 1 trn, 3 inf'}", ["transport"]),
    ],
)
def test_a_bad_place_is_refused_with_its_line(luckless, folder, place, words):
    (folder / "own.yaml").write_text(f"extends: classic\nplaces:\n  germany: {{value: 11}}\n  {place}")
    assert luckless("units", "--edition", "own.yaml").refused("own.yaml, line 4", *words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("extends: classic\nboard: revisd", ["did you mean revised"]),
        ("extends: classic\nboard: revised", ["has artillery"]),
        ("extends: revised\nplaces: {5: {units: 'uk: 1 damaged bb'}}", ["no damaged ships"]),
        ("extends: classic\nplaces: {india: {value: 1}}\nstarts: {}", ["under starts"]),
    ],
)
def test_a_bad_board_is_refused_with_its_line(luckless, folder, text, words):
    (folder / "own.yaml").write_text(text)
    assert luckless("units", "--edition", "own.yaml").refused("own.yaml, line 2", *words)


@pytest.mark.parametrize("edition", ["global", "own.yaml"])
def test_no_board_is_loaded_for_a_battle_without_a_place(own, edition):
    own("extends: global")
    words = [sys.executable, "-X", "importtime", *COMMAND[1:], "battle", "3 inf", "1 inf", "--edition", edition]
    imports = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    assert "luckless.rules.editions" in imports and "luckless.rules.boards" not in imports


def test_every_key_is_in_the_manual():
    manual = (ROOT / "docs/editions.md").read_text().partition("## Your own board")[2]
    keys = ["board", "places", *keys_in(PlaceModel)]
    assert [key for key in keys if f"`{key}`" not in manual] == []
