"""Technology. Expected values are worked on paper, or come from the slow walk."""

from random import Random

import pytest
from support import battle
from support.random_battles import random_battle, with_owners
from support.script import ENTER, play, sees
from support.slow_walk import assert_odds_equal_the_walk

from luckless import resolve
from luckless.errors import BadInput
from luckless.rules.editions.edition import built_in

WITH_TECH = "classic", "revised", "anniversary", "global"


def odds(attacker, defender, edition, luck="dice", **keys):
    return resolve(
        {"kind": "odds", "attacker": attacker, "defender": defender, "edition": edition, "luck": luck, **keys}
    )


def wins_alone(hit, is_hit):
    """The chance that one unit outlives another."""
    return hit * (1 - is_hit) / (1 - (1 - hit) * (1 - is_hit))


@pytest.mark.parametrize(
    ("edition", "attacker", "defender", "hit", "is_hit"),
    [
        ("classic", "1 heavy bomber", "1 inf", 1 - (1 / 3) ** 3, 1 / 3),
        ("revised", "1 hb", "1 inf", 8 / 9, 1 / 3),
        ("global", "1 heavy bomber", "1 inf", 8 / 9, 1 / 3),
        ("classic", "1 tank", "1 heavy bomber", 1 / 2, 1 / 6),
        ("classic", "1 jet", "1 jet fighter", 1 / 2, 5 / 6),
        ("anniversary", "1 jet", "1 jet", 2 / 3, 2 / 3),
        ("global", "1 super sub", "1 dd", 1 / 2, 1 / 3),
    ],
)
def test_one_against_one(edition, attacker, defender, hit, is_hit):
    assert odds(attacker, defender, edition)["outcomes"]["attacker_wins"] == pytest.approx(wins_alone(hit, is_hit))


@pytest.mark.parametrize(("edition", "hits", "power"), [("revised", 2, 8), ("global", 1, 5)])
def test_two_dice_count_each_or_only_the_better(edition, hits, power):
    fought = battle("1 heavy bomber", "2 inf", edition=edition, luck="dice", dice=[4, 1, 1, 1])
    assert fought["rounds"][0]["attacker"]["hits"] == hits
    assert battle("6 hb", "30 inf", edition=edition, luck="low", seed=1)["rounds"][0]["attacker"]["hits"] == power


@pytest.mark.parametrize(
    ("units", "tech", "power"),
    [
        ("5 inf, 2 art", "advanced artillery", 5 + 4 + 4),
        ("2 mech, 1 tank", "improved_mech", 2 + 3 + 1),
        ("1 inf, 1 mech, 1 tank, 1 art", "improved mech", 2 + 3 + 2 + 2),  # the artillery is left for the infantry
        ("1 mech, 1 tank, 1 art", "improved mech", 1 + 3 + 2 + 1),  # no unit is lifted twice
        ("1 mech, 1 tank, 1 tac", "improved mech", 2 + 3 + 4),
    ],
)
def test_support(units, tech, power):
    assert odds({"units": units, "tech": tech}, "1 inf", "global")["attacker"]["power"] == power


def test_a_side_mixes_jets_and_plain_fighters():
    for defender in ("uk: 1 jet; usa: 2 ftr", {"owners": {"uk": {"units": "1 ftr", "tech": ["jets"]}, "usa": "2 ftr"}}):
        found = odds("9 arm", defender, "classic")["defender"]
        assert found["power"] == 5 + 4 + 4 and list(found["survivors"]) == ["fighter"]
    assert odds("9 arm", {"units": "uk: 1 ftr; usa: 2 ftr", "tech": "jets"}, "classic")["defender"]["power"] == 15


def test_aa_cannot_hit_revised_jets():
    assert battle("2 jets, 1 bmr", "1 aa", edition="revised", luck="dice", dice=[1])["aa"] == {
        "shots": 1,
        "lost": {"bomber": 1},
        "rolls": [1],
    }


@pytest.mark.parametrize("edition", ["anniversary", "global"])
def test_radar(edition):
    guns = {"units": "1 aa", "tech": "radar"}
    assert battle("3 ftr", guns, edition=edition, luck="dice", dice=[2, 3, 2], seed=1)["aa"]["lost"] == {"fighter": 2}
    assert battle("3 ftr", guns, edition=edition, luck="low", seed=1)["aa"] == {
        "shots": 3,
        "lost": {"fighter": 1},
        "rolls": [],
    }
    raid = {"kind": "raid_odds", "bombers": 3, "tech": ["radar"], "edition": edition, "luck": "dice"}
    assert resolve(raid)["attacker"]["ipc_lost"] == pytest.approx(12)


def test_only_the_guns_of_the_power_with_radar_have_it():
    fought = battle("6 ftr", "uk: 1 radar aa; usa: 1 aa", edition="global", luck="dice", dice=[2] * 6, seed=1)
    assert fought["aa"]["lost"] == {"fighter": 3}


@pytest.mark.parametrize(
    ("edition", "keys", "mean"),
    [
        ("classic", {}, 10.5),
        ("revised", {"territory_value": 3}, 3 - 1 / 36),  # only two ones are less
        ("anniversary", {}, 161 / 36),
        ("global", {}, 161 / 36 + 2),
    ],
)
def test_a_heavy_bomber_raids(edition, keys, mean):
    raid = {"kind": "raid_odds", "bombers": 1, "tech": "heavy_bombers", "aa": False, "edition": edition, **keys}
    assert resolve(raid)["ipc_damage"] == pytest.approx(mean)


def test_destroyers_bombard():
    fleet = {"units": "1 dd, 1 trn (1 inf)", "tech": "destroyer_bombardment"}
    assert odds(fleet, "1 inf", "revised")["attacker"]["power"] == 3 + 1
    assert odds("none", "1 inf", "revised", fleet=fleet)["attacker"]["power"] == 3 + 1


def test_shipyards_price_losses_and_plans():
    fleet = {"units": "1 bb, 1 ca", "tech": "shipyards"}
    assert battle("9 bb", fleet, edition="global", luck="low", seed=1)["defender"]["ipc_lost"] == 17 + 9
    plan = {"kind": "plan_attack", "from": {"units": "9 dd", "tech": "shipyards"}, "against": "1 trn"}
    assert resolve(plan | {"edition": "global", "luck": "dice"})["cost"] == 7


@pytest.mark.parametrize(
    ("attacker", "keys", "why"),
    [
        ("1 heavy bomber", {}, "not used under luckless"),
        ("1 jet", {"edition": "1942", "luck": "dice"}, "and not of 1942"),
        ({"units": "1 ftr", "tech": "jets"}, {"edition": "1942", "luck": "dice"}, "has no technology"),
        ({"units": "1 ftr", "tech": "radar"}, {"luck": "dice"}, "no technology 'radar'"),
        ("1 jet, 1 ftr", {"luck": "dice"}, "belongs to a power"),
    ],
)
def test_what_is_refused(attacker, keys, why):
    with pytest.raises(BadInput, match=why):
        battle(attacker, "1 inf", **keys)


def test_another_technology_is_said_to_have_no_bearing():
    found = odds({"units": "1 inf", "tech": "War Bonds"}, "1 inf", "global")
    assert found["captured"] == pytest.approx(1 / 4) and "no bearing on a battle: war bonds" in found["notices"][0]


def test_odds_without_a_kind_of_luck_leave_luckless_out(luckless):
    assert list(luckless("odds", "1 hb", "1 inf", "--json").result["by_luck"]) == ["dice", "low"]
    assert "with heavy bombers" in luckless("odds", "1 inf", "1 inf", "--then", "1 hb").text


def test_it_is_saved_and_printed(luckless):
    armies = "2 hb, 1 inf", "uk: 1 jet; usa: 1 ftr, 1 inf"
    first = luckless("battle", *armies, "--luck", "dice", "--save", "a.yaml", "--json").result
    assert luckless("run", "a.yaml", "--json").result == first
    plan = luckless("plan", "attack", "--from", "3 hb, 9 inf", "--against", "1 jet", "--luck", "dice", "--json").result
    assert "--attacker-tech heavy_bombers --defender-tech jets" in plan["command"]


def test_a_game_remembers_each_powers(luckless):
    luckless("game", "new", "war.yaml", "--edition", "global", "--luck", "dice")
    luckless("game", "tech", "war.yaml", "germany", "heavy", "bombers")
    luckless("game", "tech", "war.yaml", "germany", "shipyards", "rockets")
    found = luckless("odds", "1 bmr", "uk: 1 inf", "--game", "war.yaml", "--json").result
    assert found["outcomes"]["attacker_wins"] == pytest.approx(wins_alone(8 / 9, 1 / 3))
    after = luckless("game", "build", "war.yaml", "germany", "1 bb", "--json").result["powers"]["germany"]
    assert (after["ipc"], after["tech"]) == (30 - 17, ["heavy_bombers", "rockets", "shipyards"])
    tech = "Correct", "Set a power's technology", "France", "radar"
    fight = "Attack", "france", "1 inf, 1 aa", "1 bmr", "We type", sees("France rolls 1 die for AA: hitting on 2"), "3"
    play(
        ENTER,
        *tech,
        *fight,
        sees("2 dice: (2 for each, the better counts) hitting on 4"),
        "5 4",
        "1 aa",
        "1",
        "Record it",
    )


def test_a_groups_own_edition_has_the_traits_and_its_own_technology():
    club = {
        "extends": "classic",
        "units": {"tank": {"attack_dice": 2}},
        "technology": {"guns": {"infantry": {"attack": 2}}},
    }
    assert battle("1 tank", "9 inf", edition=club)["rounds"][0]["attacker"]["dealt"] == 6
    assert odds({"units": "1 inf", "tech": "guns"}, "1 inf", club)["captured"] == pytest.approx(
        wins_alone(1 / 3, 1 / 3)
    )


@pytest.mark.parametrize("edition", WITH_TECH)
@pytest.mark.parametrize("luck", ["dice", "low"])
def test_exact_odds_equal_the_slow_walk(either_kernel, edition, luck):
    rng, names = Random(f"{edition} {luck}"), [name for name, units in built_in(edition).technology.items() if units]
    for _ in range(14):
        spec = random_battle(rng, edition, luck, most=2)
        spec["attacker"]["tech"], spec["defender"] = (
            rng.sample(names, len(names) - 1),
            with_owners(rng, spec["defender"]),
        )
        for owner in spec["defender"]["owners"].values():
            owner["tech"] = rng.sample(names, rng.randint(0, len(names)))
        assert_odds_equal_the_walk(spec)
