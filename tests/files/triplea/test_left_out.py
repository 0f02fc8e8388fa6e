import csv
import io

import pytest
from support.logs import MAPS, case, judged, luck_by_power, summary


def battle(attack, defence, *lines, place="Egypt"):
    return [f"Battle in {place}", f"Germans attack with {attack}", f"British defend with {defence}", *lines]


def rolled(power, units, dice, place="Egypt"):
    return f"{power} roll dice for {units} in {place}, round 2 : {dice}"


PLAIN = battle("1 armour", "1 infantry", "British win with 1 infantry remaining. Battle score for attacker is -6")
FIGHTERS = battle("2 fighters", "1 fighter")
SUBS = battle("2 submarines", "1 cruiser", place="5 Sea Zone")
DOGFIGHT = [
    "Air Battle in Egypt",
    "Germans attacks with 2 units heading to Egypt",
    "British launches 1 interceptors out of Egypt",
    "Attackers Fire,  : 0/2 hits, 0.33 expected hits",
    "Defenders Fire,  : 1/1 hits, 0.17 expected hits",
    "1 bomber owned by the Germans lost in Egypt",
    "Air Battle is over, the remaining bombers go on to their targets",
]


@pytest.mark.parametrize(
    ("edition", "before", "lines", "why"),
    [
        ("global", "", DOGFIGHT, "interceptors"),
        ("1942", "", battle("2 zeppelins", "1 infantry"), "'zeppelins' is no unit"),
        ("balanced", "", battle("1 marine", "1 infantry"), "'marine' is no unit"),
        ("balanced", "", battle("1 armour", "1 bomber"), "bombers cost 14"),
        ("1942", "", [f"EDIT: {line}" for line in PLAIN], "edit mode"),
        ("1942", "", [*FIGHTERS, "EDIT: Removing units owned by British from Egypt: 1 fighter"], "edit mode"),
        ("1942", "", battle("1 armour", "1 infantry", rolled("Germans", "1 destroyer", "0/1 hits")), "destroyers"),
        ("anniversary", "Germans discover Jet Power", FIGHTERS, "the Germans have jets"),
        ("revised", "British activating War Bonds and Jet Power", FIGHTERS, "the British have jets"),
        ("global", "EDIT: Adding Technology Super subs for Germans", SUBS, "super submarines"),
        ("global", "British discover Shipyards", SUBS, "shipyards"),
        ("global", "British discover AA Radar", battle("1 fighter", "1 aaGun and 1 infantry"), "radar"),
        ("revised", "", battle("1 bomber", "1 infantry", rolled("Germans", "1 bomber", "1/2 hits")), "heavy bombers"),
        ("global", "", [*FIGHTERS, rolled("Germans", "2 fighters", "1/2 hits, 1.33 expected hits")], "jets"),
        ("revised", "", [*FIGHTERS, rolled("British", "1 fighter", "1/1 hits, 0,83 expected hits")], "jets"),
        ("global", "", [*SUBS, rolled("Germans", "2 submarines", "1/2 hits, expectedHits=1.00")], "super submarines"),
    ],
)
def test_what_is_not_modelled_is_named_and_the_rest_is_judged(luckless, edition, before, lines, why):
    left_out, plain = judged(luckless, summary(edition, *lines, *PLAIN, before=[before]))
    assert why in left_out["left_out"] and left_out["logged"]["luck"] is None and "notices" not in left_out
    assert plain["logged"]["luck"] < 0


@pytest.mark.parametrize(
    ("edition", "before", "after"),
    [
        ("anniversary", ["British discover Jet Power"], []),  # whose fighters only defend
        ("anniversary", ["Germans discover Long Range Aircraft and Heavy Bomber"], []),
        ("revised", ["British discover Jet Power"], ["Activate Technology - British", "British activating Jet Power"]),
        ("global", ["Round: 5", "Germans discover Jet Power", "Round: 1"], []),  # another game
        ("global", [f"EDIT: {how} Technology Jet Power for Germans" for how in ("Adding", "Removing")], []),
    ],
)
def test_technology_that_has_no_part_in_a_battle_changes_nothing(luckless, edition, before, after):
    lines = [*FIGHTERS, rolled("Germans", "2 fighters", "1/2 hits, 1.00 expected hits")]
    (result,) = judged(luckless, summary(edition, *lines, *after, before=before))
    assert result["kind"] == "odds"


def test_heavy_bombers_that_the_dice_have_shown_are_remembered(luckless):
    heavy = battle("1 bomber", "1 infantry", rolled("Germans", "1 bomber", "1/2 hits"))
    raid = ["Strategic bombing raid in India", "AA fire in India : 1/1 hits", "1 bomber killed by AA"]
    assert [each["kind"] for each in judged(luckless, summary("revised", *raid, *heavy, *raid))] == [
        "raid_odds",
        "left_out",
        "left_out",
    ]


@pytest.mark.parametrize("command", ["odds", "run"])
def test_it_is_named_in_every_form_and_adds_no_luck(luckless, command):
    text = case("kamikaze")
    for form in ([], ["--markdown"], ["--details"]):
        ran = luckless(command, "-", *form, stdin=text)
        assert (
            ran.status == 0 and "Raid on Japan" in ran.text and "Left out of the luck: a raid by tactical" in ran.text
        )
    rows = list(csv.DictReader(io.StringIO(luckless(command, "-", "--csv", "--luck", "dice", stdin=text).out)))
    assert [(bool(row["logged_luck"]), "tactical" in row["left_out"]) for row in rows] == [
        (True, False),
        (False, True),
        (True, False),
    ]
    sea, _, sweden = (result["logged"]["luck"] for result in judged(luckless, text))
    assert luck_by_power(luckless(command, "-", stdin=text).out)["USA"] == round(sea + sweden, 1)


@pytest.mark.parametrize(
    ("name", "edition"),
    [
        ("World War II Global 1942 2nd Edition", "global"),
        ("World War II Pacific 1940 2nd Edition", "global"),
        ("World War II Global 1940 Balanced Mod3 with Combat Move First", "global"),
        ("World War II v3 1942", "anniversary"),
        ("world war ii  v5 1942 SE TR", "1942"),
        ("Big World : 1942", None),
        ("Big World 1942 v3 Rules", None),
        ("Ultimate World Revised", None),
        ("Global War 1940", None),
        ("World War II v4", None),
    ],
)
def test_the_edition_is_in_the_table_or_must_be_given(luckless, name, edition):
    text = summary("1942", *PLAIN).replace(MAPS["1942"], f"{name}, version: 2.1")
    if edition:
        assert judged(luckless, text)[0]["edition"] == edition
    else:
        assert luckless("odds", "-", stdin=text).refused(name, "--edition")
        assert judged(luckless, text, "--edition", "revised")[0]["edition"] == "revised"


def test_global_1942_has_globals_units(luckless):
    assert judged(luckless, case("global-1942-heading"))[0]["logged"]["trade"] == 3
