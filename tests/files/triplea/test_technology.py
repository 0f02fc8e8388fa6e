import pytest
from support import odds
from support.logs import battle, bombs, judged, raid, rolled, summary

SEA = "5 Sea Zone"


def one_on_one(hit, hit_back, own, theirs):
    """Return the mean trade of two units that fire at once until one has hit."""
    return (hit * theirs - hit_back * own) / (1 - (1 - hit) * (1 - hit_back))


@pytest.mark.parametrize(
    ("edition", "discovery", "lines", "mean"),
    [
        (
            "anniversary",
            "Germans discover Jet Power",
            battle("1 fighter", "1 infantry"),
            one_on_one(4 / 6, 2 / 6, 10, 3),
        ),
        (
            "revised",
            "British activating Rockets Advance and Jet Power",
            battle("1 armour", "1 fighter"),
            one_on_one(3 / 6, 5 / 6, 5, 10),
        ),
        ("global", "Germans discover Heavy Bomber", battle("1 bomber", "1 infantry"), one_on_one(8 / 9, 2 / 6, 12, 3)),
        (
            "global",
            "British discover Shipyards",
            battle("1 cruiser", "1 cruiser", place=SEA),
            one_on_one(3 / 6, 3 / 6, 12, 9),
        ),
        (
            "global",
            "EDIT: Adding Technology Super subs for Germans",
            battle("1 submarine", "1 destroyer", place=SEA),
            one_on_one(3 / 6, 2 / 6, 6, 8),
        ),
        (
            "anniversary",
            "British discover AA Radar",
            battle("1 fighter", "1 aaGun and 1 infantry"),
            -10 / 3 + 2 / 3 * one_on_one(3 / 6, 2 / 6, 10, 3),
        ),
    ],
)
def test_a_technology_counts_from_its_discovery(luckless, edition, discovery, lines, mean):
    logged = judged(luckless, summary(edition, *lines, before=[discovery]))[0]["logged"]
    assert logged["mean"] == pytest.approx(mean) and logged["assumed"] == [] and logged["luckless"]["trade"] is None


@pytest.mark.parametrize(
    ("edition", "attack", "dice", "tech"),
    [
        ("classic", "1 bomber", "1/3 hits", "heavy_bombers"),
        ("global", "1 bomber and 1 fighter", "1/3 hits, 1.33 expected hits", "heavy_bombers"),
        ("global", "1 bomber and 1 fighter", "1/2 hits, 1.33 expected hits", "jets"),
        ("anniversary", "1 artillery and 3 infantry", "1/4 hits, 1.17 expected hits", "advanced_artillery"),
        ("global", "1 armour and 2 mech_infantrys", "1/3 hits, 1.00 expected hits", "improved_mech"),
    ],
)
def test_a_roll_that_only_one_technology_explains_shows_it(luckless, edition, attack, dice, tech):
    text = summary(edition, *battle(attack, "2 infantry", rolled("Germans", attack, dice)))
    logged = judged(luckless, text)[0]["logged"]
    typed = odds({"units": attack, "tech": tech}, "2 inf", edition=edition, luck="dice")
    assert logged["mean"] == pytest.approx(typed["trade"]["mean"])
    assert logged["assumed"] == [f"the Germans have {tech.replace('_', ' ')}, as the dice show"]


def test_the_map_of_global_has_its_own_name_for_improved_mech(luckless):
    text = summary(
        "global", *battle("1 armour and 1 mech_infantry", "1 infantry"), before=["Germans discover Improved_Mech_Inf"]
    )
    assert "with improved mech" in luckless("odds", "-", stdin=text).text


def test_an_allys_units_do_without_it(luckless):
    lines = (
        "Battle in Egypt",
        "Germans attack with 3 armour",
        "British defend with 1 fighter; Americans defend with 1 fighter",
    )
    (result,) = judged(luckless, summary("revised", *lines, before=["Americans activating Jet Power"]))
    assert result["defender"]["power"] == 4 + 5


def test_a_destroyer_that_bombards_shows_its_technology(luckless):
    lines = battle("1 armour", "1 infantry", rolled("Germans", "1 destroyer", "0/1 hits"))
    logged = judged(luckless, summary("revised", *lines))[0]["logged"]
    assert logged["mean"] == pytest.approx(3 / 2 + one_on_one(3 / 6, 2 / 6, 5, 3) / 2)


def test_triplea_fires_at_jets(luckless):
    text = summary("revised", *battle("1 fighter", "1 aaGun and 1 infantry"), before=["Germans activating Jet Power"])
    assert judged(luckless, text)[0]["logged"]["mean"] == pytest.approx(
        -10 / 6 + 5 / 6 * one_on_one(3 / 6, 2 / 6, 10, 3)
    )


@pytest.mark.parametrize(("expected", "is_radar"), [("0.33", False), ("0.67", True)])
def test_under_low_luck_the_expected_hits_show_radar(luckless, expected, is_radar):
    shot = f"British roll AA dice in Egypt : 0/1 hits, {expected} expected hits"
    text = summary("global", *battle("2 fighters", "1 aaGun and 1 infantry", shot))
    assumed = judged(luckless, text, "--luck", "low")[0]["logged"]["assumed"]
    assert assumed == ["the British have radar, as the dice show"] * is_radar


def test_shipyards_price_the_casualties(luckless):
    lines = battle("1 cruiser", "1 cruiser", "Casualties for British: 1 cruiser", place=SEA)
    assert judged(luckless, summary("global", *lines, before=["British discover Shipyards"]))[0]["logged"]["trade"] == 9


BEST_OF_TWO = 161 / 36


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        (raid("classic", bombs("5,2,1", 8), moves=["1 bomber moved from Germany to Russia"]), 10.5 * 5 / 6 - 15 / 6),
        (
            raid("global", "AA fire in Russia : 0/1 hits", bombs("7,4", 7, "factory_major")),
            (BEST_OF_TWO + 2) * 5 / 6 - 2,
        ),
        (
            raid(
                "global",
                "Russians roll AA dice in Russia : 0/2 hits, 0.67 expected hits",
                bombs("5,3", 8, "factory_major"),
            ),
            2 * (5.5 * 4 / 6 - 12 / 3),
        ),
    ],
)
def test_the_dice_of_a_raid_show_it_too(luckless, text, mean):
    logged = judged(luckless, text)[0]["logged"]
    assert logged["mean"] == pytest.approx(mean) and any("as the dice show" in each for each in logged["assumed"])


def test_in_revised_the_limit_is_for_both_dice_of_a_heavy_bomber(luckless):
    text = raid("revised", "AA fire in Russia : 1/3 hits", "Bombing raid in Russia rolls: 5,6,1,1 and costs: 10 PUs.")
    each = sum(min(8, a + b) for a in range(1, 7) for b in range(1, 7)) / 36
    assert judged(luckless, text)[0]["logged"]["mean"] == pytest.approx(3 * (each * 5 / 6 - 15 / 6))


def test_heavy_bombers_that_the_dice_have_shown_hold_for_that_whole_turn_and_after(luckless):
    heavy = battle("1 bomber", "1 infantry", rolled("Germans", "1 bomber", "1/3 hits"))
    shot_down = ["Strategic bombing raid in India", "AA fire in India : 1/1 hits", "1 bomber killed by AA"]
    turns = shot_down, [*shot_down, *heavy], shot_down
    raids = [
        it
        for it in judged(luckless, "".join(summary("classic", *turn) for turn in turns), "--luck", "dice")
        if "damage" in it
    ]
    assert [each["ipc_damage"] for each in raids] == pytest.approx([3.5 * 5 / 6, 10.5 * 5 / 6, 10.5 * 5 / 6])


def test_under_luckless_the_fight_is_left_out(luckless):
    text = summary("global", *battle("1 fighter", "1 infantry"), before=["Germans discover Jet Power"])
    assert "not used under luckless" in judged(luckless, text, "--luck", "none")[0]["left_out"]


@pytest.mark.parametrize(("origin", "value"), [("98 Sea Zone", 2), ("Libya", 1)])
def test_a_marines_bonus_is_no_technology(luckless, origin, value):
    units = "1 fighter and 1 marine"
    lines = battle(units, "1 infantry", rolled("Germans", units, f"1/2 hits, {(3 + value) / 6:.2f} expected hits"))
    (result,) = judged(luckless, summary("balanced", *lines, moves=[f"1 marine moved from {origin} to Egypt"]))
    assert (result["attacker"]["power"], result["logged"]["assumed"]) == (3 + value, [])
