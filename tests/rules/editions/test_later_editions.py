"""Balanced Mod, 1941, and the boxes that only share another's battles."""

import pytest
from support import battle
from support.slow_walk import assert_odds_equal_the_walk

from luckless import resolve
from luckless.errors import BadInput


def balanced(attacker, defender, **keys):
    return battle(attacker, defender, edition="balanced", **keys)


def first_round(*armies, **keys):
    return balanced(*armies, **keys)["rounds"][0]["attacker"]["dealt"]


def test_a_marine_from_the_sea_attacks_at_2_and_no_artillery_lifts_it():
    assert first_round("2 marine, 1 art", "9 inf") == 1 + 1 + 2
    assert first_round("1 marine, 1 art, 1 trn (2 marine)", "9 inf") == 1 + 2 + 2 * 2


def test_a_marine_rides_alone_on_a_cruiser_or_a_battleship():
    assert first_round("none", "9 inf", fleet="1 ca (1 marine), 1 bb (1 marine)") == 2 * 2 + 3 + 4
    assert first_round("none", "9 inf", fleet="1 ca, 1 trn, 3 marine") == 3 * 2 + 3
    for fleet in ("1 ca (2 marine)", "1 ca (1 inf)", "1 dd (1 marine)"):
        with pytest.raises(BadInput):
            balanced(fleet, "1 dd")


def test_it_sinks_with_the_ship_that_it_is_on_and_a_first_hit_spares_it():
    dice = {"luck": "dice", "hits": [1, 1]}
    assert balanced("1 ca (1 marine), 1 trn", "1 dd", **dice)["attacker"]["lost"] == {"cruiser": 1, "marine": 1}
    assert balanced("1 ca, 1 trn (1 marine)", "1 dd", **dice)["attacker"]["lost"] == {"cruiser": 1}
    left = balanced("1 bb (1 marine)", "1 dd", **dice)["attacker"]
    assert (left["survivors"], left["first_hits"]) == ({"battleship": 1, "marine": 1}, {"battleship": 1})


def test_after_a_sea_battle_its_ship_lands_it_and_does_not_bombard(luckless):
    assert first_round("none", "9 inf", fleet="1 bb (1 marine)", enemy_fleet="1 dd") == 2
    words = "none", "1 inf", "--fleet", "uk: 1 ca (1 marine), 1 bb, 1 trn (1 inf)", "--enemy-fleet", "2 dd"
    first = luckless("battle", *words, "--edition", "balanced", "--save", "a.yaml", "--json").result
    assert luckless("run", "a.yaml", "--json").result == first


@pytest.mark.parametrize("luck", ["dice", "low"])
def test_exact_odds_equal_the_slow_walk(either_kernel, luck):
    fleets = {"fleet": "1 ca (1 marine), 1 bb (1 marine), 1 trn (1 marine, 1 art)", "enemy_fleet": "1 sub, 1 dd"}
    assert_odds_equal_the_walk(
        {"attacker": "1 marine", "defender": "2 inf", "edition": "balanced", "luck": luck, **fleets}
    )


def test_balanced_raids():
    found = resolve(
        {"kind": "raid_odds", "bombers": 1, "interceptors": 1, "aa": False, "edition": "balanced", "luck": "dice"}
    )
    assert (found["attacker"]["ipc_lost"], found["defender"]["ipc_lost"]) == pytest.approx((14 / 3, 10 / 6))


def test_1941_lacks_what_its_box_lacks(luckless):
    assert battle("9 bb", "1 cv, 1 bb", edition=1941)["defender"]["ipc_lost"] == 12 + 16
    for units in ("1 art", "1 ca", "1 aa"):
        assert luckless("battle", "1 ftr", units, "--edition", 1941).refused("not a unit of 1941")
    assert (
        luckless("battle", "none", "9 inf", "--fleet", "1 bb, 1 trn (1 inf)", "--edition", 1941, "--json").result[
            "rounds"
        ][0]["attacker"]["dealt"]
        == 1
    )
    assert luckless("raid", 1, "--edition", 1941).refused("can raid")


@pytest.mark.parametrize(
    ("box", "rules"), [("europe 1940", "global"), ("Pacific-1940", "global"), ("1942 online", "1942")]
)
def test_a_box_with_anothers_battles_does_not_get_its_set_up(luckless, box, rules):
    assert battle("3 inf, 1 art", "2 inf, 1 aa", edition=box) == battle("3 inf, 1 art", "2 inf, 1 aa", edition=rules)
    assert luckless("game", "new", "war.yaml", "--edition", box).refused("lists no powers")
    luckless("game", "new", "war.yaml", "uk=9", "japan=9", "--edition", box)
    assert luckless("board", "--game", "war.yaml").refused("board")


def test_each_marine_is_shown_on_its_own_ship(luckless):
    fleet = "1 trn (1 marine, 1 art), 1 bb (1 marine), 1 ca (1 marine)"
    text = luckless("battle", fleet, "1 sub", "--edition", "bm").text
    assert "1 transport (1 artillery, 1 marine), 1 battleship (1 marine), 1 cruiser (1 marine) (58 IPC)" in text
