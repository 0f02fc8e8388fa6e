import csv
import io

import pytest
from support.logs import MAPS, battle, case, judged, luck_by_power, rolled, summary

PLAIN = battle("1 armour", "1 infantry", "British win with 1 infantry remaining. Battle score for attacker is -6")
FIGHTERS = battle("2 fighters", "1 fighter")
SUBS = battle("2 submarines", "1 carrier", place="5 Sea Zone")
JETS_OR_HEAVY = battle("1 bomber and 1 fighter", "1 infantry")
ALLIED_FIGHTERS = [
    "Battle in Egypt",
    "Germans attack with 1 armour",
    "British defend with 1 fighter; Americans defend with 1 fighter",
]


@pytest.mark.parametrize(
    ("edition", "before", "lines", "why"),
    [
        ("1942", "", battle("2 zeppelins", "1 infantry"), "'zeppelins' is no unit"),
        ("global", "", battle("1 marine", "1 infantry"), "'marine' is no unit"),
        ("1942", "", [f"EDIT: {line}" for line in PLAIN], "edit mode"),
        ("1942", "", [*FIGHTERS, "EDIT: Removing units owned by British from Egypt: 1 fighter"], "edit mode"),
        ("1942", "", battle("1 armour", "1 infantry", rolled("Germans", "1 destroyer", "0/1 hits")), "destroyer bomb"),
        ("1942", "Germans discover Jet Power", FIGHTERS, "jets, which is no technology of 1942"),
        ("1941", "", [*SUBS, rolled("Germans", "2 submarines", "1/2 hits, expectedHits=1.00")], "no technology of"),
        ("anniversary", "Germans discover Paratroopers", JETS_OR_HEAVY, "paratroopers"),
        ("anniversary", "British discover Heavy Bomber", battle("1 armour", "1 bomber"), "plays that otherwise"),
        ("tournament", "Germans activating Heavy Bomber", JETS_OR_HEAVY, "plays that otherwise"),
        (
            "tournament",
            "British activating Super subs",
            battle("1 fighter", "1 submarine", place="5 Sea Zone"),
            "plays that otherwise",
        ),
        (
            "global",
            "",
            [*JETS_OR_HEAVY, rolled("Germans", "1 bomber and 1 fighter", "1/1 hits, 1.33 expected hits")],
            "heavy bombers or jets",
        ),
        ("revised", "", [*ALLIED_FIGHTERS, rolled("British", "2 fighters", "1/2 hits, 1.50 expected hits")], "whose"),
        ("global", "", [*FIGHTERS, rolled("Germans", "2 fighters", "1/2 hits, 1.67 expected hits")], "stronger"),
        (
            "global",
            "Germans discover Jet Power",
            [*FIGHTERS, rolled("Germans", "2 fighters", "1/2 hits, 1.00 expected hits")],
            "dice do not",
        ),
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
    assert (
        result["kind"] == "odds"
        and result["logged"]["luckless"]["trade"] is not None
        and result["logged"]["assumed"] == []
    )


@pytest.mark.parametrize("command", ["odds", "run"])
def test_it_is_named_in_every_form_and_adds_no_luck(luckless, command):
    text = case("kamikaze")
    for form in ([], ["--markdown"], ["--details"]):
        ran = luckless(command, "-", *form, stdin=text)
        assert ran.status == 0 and "Raid on Japan" in ran.text and "Left out of the luck: a raid on several" in ran.text
    rows = list(csv.DictReader(io.StringIO(luckless(command, "-", "--csv", "--luck", "dice", stdin=text).out)))
    assert [(bool(row["logged_luck"]), "several" in row["left_out"]) for row in rows] == [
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
        ("World War II Global 1940 Balanced Mod3 with Combat Move First", "balanced"),
        ("World War II v6 1941", "1941"),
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


@pytest.mark.parametrize(("version", "kind"), [("3.2", "left_out"), ("4.1", "odds")])
def test_balanced_mods_bombers_had_another_price_before_version_4(luckless, version, kind):
    text = summary("balanced", *battle("1 armour", "1 bomber"), *PLAIN).replace("Mod3", f"Mod3, version: {version}")
    assert [each["kind"] for each in judged(luckless, text)] == [kind, "odds"]


def test_global_1942_has_globals_units(luckless):
    assert judged(luckless, case("global-1942-heading"))[0]["logged"]["trade"] == 3
