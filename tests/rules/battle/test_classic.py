from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CASES, ROOT, battle, dealt, unit_by_unit
from support.random_battles import random_battle

from luckless import BadInput, resolve
from luckless.pipeline.building import scenario_from
from luckless.play.fight import fight
from luckless.rules.battle.events import DamageTaken


@pytest.mark.parametrize(("name", "count"), [("worked.yaml", 46), ("luckless.jsonl", 255)])
def test_the_reference_cases(luckless, name, count):
    ran = luckless("run", CASES / name, "--json")
    assert [result["mismatches"] for result in ran.results] == [[]] * count
    assert ran.status == 0


def test_every_scenario_that_ships_checks_itself(luckless):
    ran = luckless("run", ROOT / "scenarios", "--json")
    assert ran.status == 0, ran.err
    plans = {f"plan_{question}" for question in ("attack", "defence", "split", "strafe", "losses")}
    assert {result["kind"] for result in ran.results} == {"battle", "raid", "point_luck", "odds", "raid_odds", *plans}
    assert all(result["name"] and ("logged" in result or result["mismatches"] == []) for result in ran.results)


def test_round_by_round_against_a_fight_unit_by_unit():
    rng, outcomes = Random(1), Counter()
    for _ in range(2500):
        spec = random_battle(rng, most=rng.choice([2, 4, 9]))
        expected, result = unit_by_unit.fight(spec), resolve(spec)
        del result["attacker"]["army"], result["defender"]["army"]  # the same survivors, as shorthand
        assert {key: result[key] for key in expected} == expected, spec
        outcomes[result["outcome"]] += 1
    assert len(outcomes) == 6


def test_dp_are_conserved():
    rng = Random(2)
    for _ in range(500):
        done = fight(scenario_from(random_battle(rng, most=8)).subject)
        for shot, before, after in (event for event in done.events if isinstance(event, DamageTaken)):
            targets = done.result.setup.lineups[1 - shot.volley.role].targets[shot.volley.reach]
            assert sum(before) - sum(after) == min(shot.dp, sum(before[i] for i in targets))


@given(st.integers(1, 1500), st.sampled_from(["infantry", "tank", "fighter", "bomber"]))
def test_6n_minus_2_dp_beat_n_defenders_in_one_round_and_one_fewer_do_not(n, unit):
    def first_round(dp):
        return battle({"units": {"infantry": dp}, "break_off_after": 1}, {unit: n})

    assert first_round(6 * n - 2)["outcome"] in ("attacker_wins", "both_destroyed")
    assert first_round(6 * n - 3)["outcome"] in ("attacker_broke_off", "defender_wins")


def test_halves_go_against_the_attacker():
    # Infantry at 3 DP: 1.5 IPC. A fighter's attack of 3, cut by a sixth: 2.5.
    result = battle({"units": "3 inf", "break_off_after": 1}, "1 inf, 1 bmr")
    assert [result[role]["repairs"][0]["cost"] for role in ("attacker", "defender")] == [2, 1]
    assert dealt(battle("9 inf, 1 ftr", "1 inf, aa")) == [9 + 2]


def test_finish_off_ends_when_aa_has_cut_the_last_fire_to_nothing():
    attacker = {"units": "1 inf, 1 ftr", "damage": {"infantry": 3}}
    rules = {"aa_reduction": "six", "finish_off": True}
    result = battle(attacker, {"units": "1 inf, aa", "damage": {"infantry": 4}}, house_rules=rules)
    assert (result["outcome"], result["rounds"]) == ("attacker_wins", [])


def test_a_damaged_unit_goes_first_and_keep_land_keeps_another():
    result = battle(
        {"units": "1 inf, 1 arm, 1 ftr", "damage": "arm=1", "keep_land": True, "break_off_after": 1}, "6 inf"
    )
    assert result["rounds"][0]["attacker"]["lost"] == {"tank": 1, "fighter": 1}


def test_a_landing_cannot_break_off_and_its_ships_are_in_no_count():
    result = battle({"units": "2 inf, 1 bb, 1 trn", "break_off_after": 1}, "3 inf")
    assert (result["outcome"], dealt(result)) == ("defender_wins", [6, 1])
    assert result["attacker"]["lost"] | result["attacker"]["rebuilding"] == {"infantry": 1}


def test_cargo_in_a_land_attack_goes_ashore():
    assert battle("2 trn (2 inf, 1 arm), bb", "1 inf") == battle("2 inf, 1 arm, bb", "1 inf")


def test_with_little_cash_the_dearest_bill_is_paid_first():
    # The fighter has 2 DP (4 IPC) and an infantry 2 DP (1 IPC).
    result = battle({"units": "8 inf, 3 arm, 2 ftr", "cash": 4}, "3 inf, 2 arm, 1 ftr, aa")
    assert [(r["unit"], r["action"]) for r in result["attacker"]["repairs"]] == [
        ("fighter", "repair"),
        ("infantry", "sacrifice"),
    ]


def test_breaking_off_at_a_number_of_units():
    # 6 DP a round take one of the five infantry each time, until the defender is worn down.
    result = battle({"units": "5 inf", "break_off_at": 4}, "3 inf")
    assert (result["outcome"], result["attacker"]["survivors"]) == ("attacker_broke_off", {"infantry": 4})


def test_the_most_lopsided_battle_ends():
    result = battle("10000 trn", "1 trn")  # 1 DP a round, until the last transport has 3
    assert (result["outcome"], len(result["rounds"])) == ("defender_wins", 59_997)


@pytest.mark.parametrize(
    ("attacker", "defender", "words"),
    [
        ("2 inf, 1 sub", "1 inf", "submarines cannot attack in a land battle"),
        ("3 inf", "1 bb", "battleships cannot defend in a land battle"),
        ("1 bb", "1 inf", "needs a ground unit"),
        ("1 sub", "1 bmr", "cannot defend at sea"),
        ("1 inf, aa", "1 inf", "cannot attack"),
        ("none", "1 inf", "at least one unit"),
        ({"units": "1 trn", "cargo": {"tank": 1, "infantry": 1}}, "1 sub", "needs 2 transports"),
        ({"units": "1 inf", "cargo": {"tank": 1}}, "1 inf", "needs 1 transport"),
        ({"units": "1 inf, 1 arm", "damage": {"infantry": 1, "tank": 1}}, "1 inf", "cannot be spread"),
        ({"units": "1 inf", "damage": {"tank": 1}}, "1 inf", "no tank"),
        ({"units": "1 inf", "damage": {"infantry": 6}}, "1 inf", "1 to 5"),
        ({"units": "1 inf", "concede": True}, "1 inf", "only the defender"),
        ("6000 inf, 6000 arm", "1 inf", "10,000"),
    ],
)
def test_impossible_battles_are_refused(attacker, defender, words):
    with pytest.raises(BadInput, match=words):
        battle(attacker, defender)
