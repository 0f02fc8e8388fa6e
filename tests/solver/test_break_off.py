"""The orders that look ahead, against a plain recursion over the engine's rolls and decisions."""

import json
from functools import cache
from random import Random

import pytest
from support import CASES, battle, odds
from support.plain_search import with_break_offs
from support.player import Player
from support.random_battles import EDITIONS, random_battle, with_a_past, with_owners
from support.slow_walk import walk

from luckless import BadInput, resolve
from luckless.pipeline.building import scenario_from
from luckless.solver.advice import prospect

BEST = {"break_off_best": True}


def chance_and_trade(result, at_sea=False):
    return result["outcomes"]["attacker_wins"] if at_sea else result["captured"], result["trade"]["mean"]


@pytest.mark.parametrize("case", json.loads((CASES / "best.json").read_text())["break_off"])
def test_reference_values(case):
    value = case["territory_value"]
    result = odds({"units": case["attacker"]} | BEST, case["defender"], luck="dice", territory_value=value)
    assert result["trade"]["mean"] + value * result["captured"] == pytest.approx(case["value"], abs=1e-8)


@cache
def by_plain_recursion(spec_as_json, value, below):
    """Worked out once for both kernels."""
    setup = scenario_from(json.loads(spec_as_json)).subject
    return with_break_offs(setup, 0 if setup.last.at_sea else value, below)


@pytest.mark.parametrize("luck", ["none", "low", "dice"])
@pytest.mark.parametrize("edition", EDITIONS)
def test_it_equals_a_plain_recursion(edition, luck, either_kernel):
    rng, left = Random(f"{edition} {luck}"), 0
    for number in range(16):
        spec = with_a_past(rng, random_battle(rng, edition, luck, most=2))
        spec["defender"] = with_owners(rng, spec["defender"]) if number % 8 == 5 else spec["defender"]
        setup, value, below = (
            scenario_from(spec).subject,
            rng.choice([0, 3, 12]),
            rng.choice([None, rng.randint(5, 95)]),
        )
        expected = by_plain_recursion(json.dumps(spec), value, below)
        spec["attacker"] |= {"break_off_below": below} if below else BEST
        result = resolve(spec | {"kind": "odds", "territory_value": value})
        taken = (
            result["outcomes"]["attacker_wins"] + result["outcomes"]["defender_conceded"]
            if setup.last.at_sea
            else result["captured"]
        )
        assert (taken, result["trade"]["mean"]) == pytest.approx(expected, abs=1e-8), spec
        left += result["outcomes"]["attacker_broke_off"] > 0
    assert left


def test_one_against_one_by_hand():
    # Fighting on, 1 infantry beats 1 a quarter of the time, and its mean trade is 3 x (1/4 - 5/8), below 0.
    result = odds({"units": "1 inf"} | BEST, "1 inf", luck="dice")
    assert result["outcomes"]["attacker_broke_off"] == pytest.approx(5 / 6 * 4 / 6)
    assert result["break_off"] == [{"attacker": [1, 1], "defender": [1, 1]}]
    assert odds({"units": "1 inf"} | BEST, "1 inf", luck="dice", territory_value=5)["captured"] == pytest.approx(1 / 4)
    below = [
        odds({"units": "1 inf", "break_off_below": chance}, "1 inf", luck="dice")["captured"] for chance in (25, 26)
    ]
    assert below == pytest.approx([1 / 4, 1 / 6 * 4 / 6])


def test_the_advice_is_what_a_battle_does(luckless):
    attacker, defender = {"units": "6 inf, 2 arm"} | BEST, "7 inf"
    rules, followed = odds(attacker, defender, luck="dice")["break_off"], 0
    for seed in range(60):
        result = battle(attacker, defender, luck="dice", seed=seed)
        own, enemy = 8, 7
        for played in result["rounds"]:
            own, enemy = (
                own - sum(played["attacker"]["lost"].values()),
                enemy - sum(played["defender"]["lost"].values()),
            )
            is_told = any(
                r["attacker"][0] <= own <= r["attacker"][1] and r["defender"][0] <= enemy <= r["defender"][1]
                for r in rules
            )
            assert is_told == (played is result["rounds"][-1] and result["outcome"] == "attacker_broke_off")
            followed += is_told
    assert followed >= 5
    for command in ("odds", "battle"):
        text = luckless(command, "1 inf", "1 inf", "--luck", "dice", "--break-off-best").text
        assert "After round 1, retreat unless the battle is over." in text
    assert "Fight on to the end" in luckless("odds", "9 arm", "1 inf", "--luck", "low", "--break-off-best").text
    assert (
        "2 or fewer against 2 or more"
        in luckless("odds", "6 inf, 5 arm", "7 inf", "--luck", "dice", "--break-off-best").text
    )


def test_a_sample_follows_the_same_rule():
    spec = {"units": "4 inf, 1 arm"} | BEST, "5 inf"
    sampled, exact = (odds(*spec, luck="dice", **keys) for keys in ({"sample": 1500, "seed": 1}, {}))
    assert sampled["outcomes"] == pytest.approx(exact["outcomes"], abs=sampled["margin"])


def test_what_fighting_on_is_worth_is_the_battle_that_is_left():
    setup = scenario_from({"attacker": "3 inf, 2 arm", "defender": "4 inf", "luck": "dice"}).subject.first
    rest = walk(scenario_from({"attacker": "1 inf, 2 arm", "defender": "3 inf", "luck": "dice"}).subject)
    pair = ((6, 12), (0, 0)), ((18,), (0,))
    expected = (
        sum(chance * end.captured for end, chance in rest),
        3 - 6 + sum(chance * end.trade for end, chance in rest),
    )
    assert prospect(setup, 1, pair, False)[:2] == pytest.approx(expected) and prospect(setup, 1, pair, True)[:2] == (
        0,
        -3,
    )


def test_guided_play_shows_the_odds_and_on_request_the_best_choice():
    with Player("battle", "1 inf", "1 inf", "--luck", "dice", "--play") as player:
        player.picks("We count").says("attacker rolls", "0").says("defender rolls", "0")
        player.sees("Fight on 25.0% to capture; mean trade -1.1 IPC", "Break off 0% to capture; mean trade +0.0 IPC")
        assert player.presses("?").accepts("> 2 Break off (best)").status() == 0 and "breaks off" in player.shown
    with Player("battle", "2 inf, 1 arm", "2 inf, 1 bmr", "--play") as player:
        player.sees("Defender: where").presses("?").sees("> 3 Bomber (best)")


def test_the_two_orders_exclude_each_other():
    with pytest.raises(BadInput, match="Keep one"):
        battle({"units": "2 inf", "break_off_below": 30} | BEST, "1 inf")
