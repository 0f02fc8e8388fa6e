import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CASES, battle, dealt

from luckless.errors import BadInput
from luckless.files.armies.names import accepted
from luckless.files.armies.shorthand import read_army
from luckless.files.armies.versus import split_versus
from luckless.rules.editions.edition import BUILT_IN, built_in

FORMS = json.loads((CASES / "armies.json").read_text())
CLASSIC, GLOBAL = built_in("classic"), built_in("global")


@pytest.mark.parametrize("case", FORMS["armies"], ids=lambda case: repr(case["text"]))
def test_reference_armies(case):
    assert read_army(built_in(case.get("edition", "classic")), case["text"])[:2] == (
        case["units"],
        case.get("cargo", {}),
    )


@pytest.mark.parametrize("case", FORMS["battles"], ids=lambda case: case["text"])
def test_reference_battles(case):
    assert [read_army(CLASSIC, text).units for text in split_versus(case["text"])] == [
        case["attacker"],
        case["defender"],
    ]


@pytest.mark.parametrize("case", FORMS["refused"], ids=lambda case: repr(case["text"]))
def test_reference_refusals(luckless, case):
    assert luckless("battle", case["text"], "1 ftr").refused(*case["message_names"])
    assert luckless("battle", "1 ftr", case["text"]).refused(*case["message_names"])


@pytest.mark.parametrize("edition", [*map(built_in, BUILT_IN)], ids=BUILT_IN)
def test_every_name_in_any_case(edition):
    for unit in edition.units.values():
        for name in FORMS["names"].get(unit.name, []) + accepted(unit):
            for text in (f"2 {name}", f"2{name.upper()}", f"{name.title()} x2", f"{name}, a {name}", f"2x{name}"):
                assert read_army(edition, text).units == {unit.name: 2}, text


@pytest.mark.parametrize(
    "text",
    [
        "inf 4, tank 2",
        "inf 4 tank 2",
        "tank \n4 inf \n tank",
        "inf4 tank2",
        "infx4 tankx2",
        "inf x4 tank x2",
        "inf x 4 tank x 2",
        "inf*4, tank*2",
        "Inf: 4 Tank: 2",
        "inf (4) tank (2)",
        "inf - 4, tank - 2",
        "- 4 inf\r\n- 2 tanks",
        "* 4 inf\n* 2 tanks",
        "\u2022 4 inf \u2022 2 tanks",
        "4 inf / 2 arm",
        "**4 inf, 2 arm**",
        "4-inf, 2 - arm",
        "4 inf, 2 arm\n-----",
        "4 inf & 2 arm",
        "4 inf | 2 arm",
        "4 inf \u2013 2 arm",
        "4 inf. 2 arm.",
        "4 inf, and 2 arm",
        "4 inf plus two tanks",
        "4i2tank",
        "tank 4inf tank",
        "tank four inf a tank",
        "inf:4 2 tanks",
        "4 inf 2 tank's",
        "4.0 inf, 2 arm, no fighters",
        "\uff14\u202finf\uff0c2\u200b arm",
        '"4 inf, 2 arm"',
        "Attackers - 4 inf, 2 arm",
        "ATT: 4 inf 2 arm",
        "A: 4 inf 2 arm",
        "Germany: 4 inf 2 arm",
        "Attacker (Germany): 4 inf 2 arm",
        "I attack with 4 inf and 2 arm",
        "The Germans attack Sea Zone 5 with 4 inf and 2 arm",
        "4 British infantry, 2 US tanks",
        "4 inf (Russia), 2 arm (UK)",
        "4 infantry owned by the Soviet Union and 2 armour owned by Romania",
        "4 infantry owned by the UK_Pacific and 2 armour owned by the Neutral_Allies",
    ],
)
def test_other_forms_of_the_same_kinds(text):
    assert read_army(CLASSIC, text)[:2] == ({"infantry": 4, "tank": 2}, {})


def test_large_counts_and_brackets():
    assert read_army(CLASSIC, "1,200 inf, twenty-one tanks").units == {"infantry": 1200, "tank": 21}
    assert read_army(CLASSIC, "1 cv (2 ftr), trn [2 inf], 1 trn (tank)")[:2] == (
        {"carrier": 1, "fighter": 2, "transport": 2},
        {"infantry": 2, "tank": 1},
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("bomber 5 inf 3 arm", "could count the bomber or the inf"),
        ("3 infantr", "Did you mean infantry"),
        ("2 batleships", "Did you mean battleship"),
        ("3 inf attack with 2 tanks", "attack"),
        ("tanks attack with 2 inf", "attack"),
        ("elephants 3 inf", "elephants"),
        ("tnak: 3 inf", "Did you mean tank"),
        ("art: 3 inf", "artillery"),
        ("Germans attack with 3 inf; Russians defend with 2 inf", "both sides"),
        ("3 inf owned by the British elephants", "elephants"),
        ("3 inf owned by 2 tanks", "owned"),
        ("2 dd", "destroyer.*revised"),
        ("2 tac bomb", "tactical bomber.*global"),
        ("2 mech inf", "global"),
        ("2 planes", "fighter or bomber"),
        ("1 long range fighter", "technology"),
        ("3 heavy_bombers, 1 bomber", "technology"),
        ("\u22123 inf", "negative"),
        ("inf x-3", "negative"),
        ("inf: -3", "negative"),
        ("2 tanks, -3 inf", "negative"),
        ("2 tanks .5 inf", "whole"),
        ("Attackers: -3 inf", "negative"),
        (".5 inf", "whole"),
        ("1,5 inf", "no unit"),
        ("1.000 inf", "whole"),
        ("\u00bd inf", "has no"),
        ("3-4 inf", "negative"),
        ("3 3 inf", "no unit"),
        *(
            (text, "sign '-'")
            for text in ("1 -bb", "-bb", "2 sub, -bb", "1 \u2212bb", "1 --bb", "1 bb-", "1 bb -, 2 sub")
        ),
        ("inf: -", "sign '-'"),
        ("3 inf - 1 infantry", "cannot take infantry away"),
        ("1 bb*, 2 sub", "sign '[*]'"),
        ("1 damaged bb", "one hit destroys battleships in Classic"),
        ("1 harbour", "naval base.*global"),
        ("2 x", "no unit"),
        ("2 inf x3", "no unit"),
        ("1 bb (2 inf)", "transports"),
        ("1 trn (1 ftr)", "cannot carry"),
        ("1 trn 2 inf)", "closes nothing"),
        ("1 trn with 2 inf", "brackets"),
        ("3 inf!", "no place"),
        ("10001 inf", "10,000"),
        ("9" * 5000 + " inf", "10,000"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_what_is_never_guessed(text, words):
    with pytest.raises(BadInput, match=words):
        read_army(CLASSIC, text)


@pytest.mark.parametrize(
    "text",
    ["1 bb, 2 damaged bb", "2 damaged battleships and a bb", "3 bb (2 damaged)", "bb, 2 bb (damaged)", "dmg bb x2, bb"],
)
def test_damaged_ships(text):
    army = read_army(GLOBAL, text)
    assert (army.units, army.first_hits) == ({"battleship": 3}, {"battleship": 2})


def test_a_damaged_ship_bombards_and_is_not_given_twice():
    assert dealt(battle("1 inf, 1 damaged bb", "1 inf", edition="global"))[0] == 1 + 4
    with pytest.raises(BadInput, match="Keep one"):
        battle({"units": "1 bb, 1 damaged bb", "first_hits": "1 bb"}, "1 dd", edition="global")


@pytest.mark.parametrize(
    "text",
    [
        "Germans attack with 1 armour and 3 infantry\nRussians defend with 2 infantry",
        "    Germans attack with 1 armour and 3 infantry\r\n    Neutral_True defend with 2 infantry\r\n",
        "Germans attack with 1 armour and 3 infantry Russians defend with 2 infantry",
        "Germany attacks with 3 inf and 1 tank. The Soviet Union defends with 2 inf.",
        "Attacker: 3 inf, 1 tank\nDefender: 2 inf",
    ],
)
def test_two_lines_of_a_log_as_one_argument(luckless, text):
    assert luckless("battle", text, "--json").result["rounds"] == battle("3 inf, 1 tank", "2 inf")["rounds"]


@pytest.mark.parametrize("word", ["harbour", "player", "vs", "rsu", "elephants", "stack", "team", "mine"])
def test_no_wild_hint(luckless, word):
    luckless("game", "new", "war.yaml", "usa=1", "ussr=1", "uk=1")
    for ran in (luckless("battle", f"2 {word}", "1 inf"), luckless("game", "cash", "war.yaml", word, "--add", 1)):
        assert ran.status == 2 and "did you mean" not in ran.err.lower()


@pytest.mark.parametrize(
    ("slip", "meant"), {"ifn": "infantry", "figter": "fighter", "bommer": "bomber", "subb": "submarine"}.items()
)
def test_a_slip_still_gets_its_hint(luckless, slip, meant):
    assert luckless("battle", f"2 {slip}", "1 ftr").refused(f"did you mean {meant}")


def test_labels_on_the_wrong_sides_of_vs_are_refused():
    with pytest.raises(BadInput, match="Swap"):
        split_versus("Defenders: 4 inf vs Attackers: 6 inf")


@given(
    st.dictionaries(st.sampled_from(list(GLOBAL.units)), st.integers(1, 10_000)),
    st.dictionaries(st.sampled_from(["infantry", "tank", "aa_gun", "mech_infantry"]), st.integers(1, 50)),
    st.booleans(),
)
def test_printing_an_army_and_reading_it_back_is_the_identity(units, cargo, short):
    units |= {"transport": 200} if cargo else {}
    assert read_army(GLOBAL, GLOBAL.spell(units, cargo, short))[:2] == (units, cargo)


PIECES = [
    "inf",
    "trn",
    "cv",
    "ftr",
    "a",
    "and",
    "x",
    "owned by",
    "the",
    "uk",
    "attack with",
    "twenty",
    "damaged",
    "one",
    "3",
    "0",
    *"(),:-. \n",
]


@given(
    st.text()
    | st.lists(st.sampled_from(PIECES) | st.characters(), max_size=12).map(" ".join)
    | st.lists(st.sampled_from(PIECES)).map("".join)
)
def test_any_text_gives_an_army_or_our_own_error(text):
    with suppress(BadInput):
        army = read_army(CLASSIC, text)
        assert all(name in CLASSIC.units and count > 0 for name, count in (*army.units.items(), *army.cargo.items()))
