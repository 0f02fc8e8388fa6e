"""What `at` supplies. Set-ups and values are those of the boxes."""

import sys

import pytest
from support import in_the_shell, odds, words_of

from luckless import BadInput, resolve

UKRAINE = "3 inf, 2 arm, 1 ftr"


def at(place, attacker="9 inf, 3 arm", **keys):
    return resolve({"attacker": attacker, "at": place, **keys})


def test_an_opening_question(luckless):
    solved, typed = at("ukraine", kind="odds"), odds("9 inf, 3 arm", UKRAINE)
    assert (solved["name"], solved["at"], solved["last_seen"]) == ("Ukraine S.S.R.", "Ukraine S.S.R.", "set-up")
    assert solved["by_luck"]["dice"]["captured"] == typed["by_luck"]["dice"]["captured"]
    assert list(solved["defender"]["by_owner"]) == ["germany"]
    assert "Ukraine S.S.R., defended as set up" in luckless("odds", "9 inf, 3 arm", "--at", "ukr").text


def test_an_empty_place_is_a_walk_in():
    result = at("novosibirsk", "1 arm")
    assert (result["captured"], result["rounds"]) == (True, [])


def test_what_is_typed_wins(luckless):
    result = at("ukraine", defender="1 inf", name="Kiev")
    assert (result["name"], result["defender"]["lost"], "last_seen" in result) == ("Kiev", {"infantry": 1}, False)
    text = luckless("battle", "9 inf", "1 inf", "--at", "berlin", "--territory-value", 7, "--no-capital").text
    assert "At stake 7 IPC of income Round" in text
    assert "10 IPC of income; a capital" in luckless("battle", "9 inf", "--at", "berlin").text


def test_the_defenders_orders_stay_when_its_units_are_supplied(luckless):
    ran = luckless("battle", "6 arm", "--at", "ukraine", "--defender-order", "ftr", "--json")
    assert ran.result["rounds"][0]["defender"]["lost"] == {"fighter": 1, "infantry": 2}


def test_the_value_weighs_in_the_best_break_off():
    attacker = {"units": "4 inf, 1 arm", "break_off_best": True}
    there, typed = (
        at("berlin", attacker, kind="odds", defender="4 inf", luck="dice"),
        odds(attacker, "4 inf", luck="dice"),
    )
    assert (
        there["captured"] == odds(attacker, "4 inf", luck="dice", territory_value=10)["captured"] != typed["captured"]
    )


def test_the_place_says_whether_it_is_at_sea(luckless):
    assert "Sea battle" in luckless("battle", "2 ftr", "1 ftr", "--at", "sz 110", "--edition", "global").text
    assert "Land battle" in luckless("battle", "2 ftr", "1 ftr", "--edition", "global").text
    assert luckless("battle", "2 inf", "--at", "sz 110", "--edition", "global").refused("cannot attack at sea")
    assert luckless("battle", "none", "--fleet", "1 trn (2 inf)", "--at", "baltic").refused("--at", "troops land")
    plan = resolve({"kind": "plan_defence", "against": "1 ftr", "at": "sz 1", "edition": "1942", "have": "none"})
    assert "infantry" not in plan["force"]


def test_each_start_has_its_own_set_up():
    owners = [
        list(at("ukraine", edition="anniversary", **keys)["defender"]["by_owner"]) for keys in ({}, {"start": 1942})
    ]
    assert owners == [["ussr"], ["germany"]]


@pytest.mark.parametrize(
    ("edition", "place", "most"),
    [
        ("classic", "berlin", 24),
        ("revised", "caucasus", 4 * 4),
        ("1942", "karelia", 2 * 2),
        ("global", "paris", 20),
        ("global", "normandy", 6),
        ("global", "egypt", 6),
    ],
)
def test_a_raids_limit(edition, place, most):
    raid = {"kind": "raid", "bombers": 4, "aa": False, "luck": "dice", "dice": [6] * 4, "edition": edition, "at": place}
    assert resolve(raid)["ipc_damage"] == most
    assert resolve(raid | {"max_damage": 3})["ipc_damage"] == 3


@pytest.mark.parametrize("kind", ["plan_attack", "plan_strafe", "plan_split"])
def test_a_plans_target(kind):
    there, typed = (
        resolve({"kind": kind, "from": "9 inf, 4 arm"} | keys) for keys in ({"at": "ukraine"}, {"against": UKRAINE})
    )
    assert there["cost"] == typed["cost"]
    assert there.get("battles", [there])[0]["at"] == "Ukraine S.S.R."


def test_a_defence_adds_to_what_stands_there():
    there, typed = (
        resolve({"kind": "plan_defence", "against": "9 inf, 4 arm"} | keys)
        for keys in ({"at": "ukraine"}, {"have": UKRAINE})
    )
    assert there["force"] == typed["force"] != {}


def test_the_targets_of_a_split(luckless):
    targets = (
        "--at",
        "libya",
        "--reach",
        "2 arm",
        "--against",
        "1 inf",
        "--at",
        "algeria",
        "--against",
        "2 inf",
        "--at",
        "ukraine",
        "--at",
        "norway",
    )
    plan = luckless("plan", "split", "--from", "9 inf, 4 arm", *targets, "--json").result
    assert [(each["at"], each["against"].get("infantry"), "last_seen" in each) for each in plan["battles"]] == [
        ("Libya", 1, True),
        ("Algeria", 1, False),
        ("Ukraine S.S.R.", 2, False),
        ("Finland Norway", 3, True),
    ]
    assert luckless("plan", "split", "--from", "3 inf", "--at", "libya", "--at", "lib").refused("twice")


def test_a_plans_command_keeps_aircraft_at_sea(luckless):
    plan = luckless("plan", "attack", "--from", "3 ftr", "--against", "1 ftr", "--at", "baltic", "--json").result
    assert "Sea battle" in luckless(*words_of(plan["command"])[1:]).text


def test_a_grid(luckless):
    assert "Defender germany: 3 infantry, 2 tanks" in luckless("odds", "6..8 inf, 3 arm", "--at", "ukraine").text


def test_in_files_and_spreadsheets(luckless, folder):
    (folder / "rows.csv").write_text("attacker,at,edition\n9 inf,libya,\n3 sub,110,global\n")
    (folder / "list.yaml").write_text(
        "defaults: {at: egypt}\nscenarios: [{attacker: 5 inf}, {kind: plan_attack, from: 9 inf}]"
    )
    found = luckless("run", "rows.csv", "list.yaml", "--get", "at").out.splitlines()
    assert found == ["Libya", "110 Sea Zone", "Anglo Sudan Egypt", "Anglo Sudan Egypt"]
    assert luckless("run", "rows.csv", "--csv").out.splitlines()[1].endswith(",Libya,")


@pytest.mark.parametrize(
    "words", [(), ("--no-capital", "--territory-value", 0), ("--edition", "aa50", "--start", 1942)]
)
def test_a_saved_fight_is_the_same(luckless, words):
    first = luckless("battle", "20 arm", "--at", "moscow", *words, "--save", "fight.yaml").text
    assert luckless("battle", "fight.yaml").text.partition("At stake")[2] == first.partition("At stake")[2]


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"at": "ukrane"}, "Did you mean Ukraine"),
        ({"at": "french"}, "could be French"),
        ({"at": "sahara", "edition": "revised"}, "impassable"),
        ({"start": 1942}, "Name one"),
        ({"at": "moscow", "start": 1939}, "no start"),
    ],
)
def test_what_is_refused(keys, why):
    with pytest.raises(BadInput, match=why):
        resolve({"attacker": "1 inf"} | keys)


def test_no_board_is_loaded_without_a_place(luckless):
    luckless("game", "new", "war.yaml")
    line = 'luckless battle "3 inf" "germany: 1 inf" --game war.yaml --territory-value 2'
    imports = in_the_shell(line, [sys.executable, "-X", "importtime", "-m", "luckless"]).stderr
    assert "luckless.game.booking" in imports and "rules.boards" not in imports


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("battle", "8 inf", "ukraine"), "--at ukraine"),
        (("plan", "attack", "--from", "8 inf", "--against", "ukraine"), "--at ukraine"),
        (("odds", "8 inf", "--at", "east", "europe"), '"east europe"'),
        (("odds", "3 sub", "--at", "sz", "110", "--edition", "global"), '"sz 110"'),
        (("odds", "8 inf", "+2 inf", "--at", "ukraine"), "replaces"),
        (("board", "war.yaml"), "--game war.yaml"),
    ],
)
def test_a_slip_is_told_what_to_type(luckless, words, why):
    assert luckless(*words).refused(why)


def test_what_differs_from_the_board_is_remarked_on(luckless):
    assert "last seen with 1 AA gun" in luckless("battle", "9 inf", "2 inf", "--at", "karelia").text
    assert "last seen with" not in luckless("battle", "9 inf", "2 inf, aa", "--at", "karelia").text
    assert "No factory was last seen" in luckless("raid", 2, "--at", "ukraine").text
    assert "last seen" not in luckless("raid", 2, "--at", "karelia").text
    luckless("game", "new", "war.yaml")
    luckless("board", "berlin", "--game", "war.yaml", "--units", "factory")
    assert "--no-aa" in luckless("raid", 2, "--at", "berlin", "--game", "war.yaml", "--odds").text
