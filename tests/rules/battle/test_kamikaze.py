"""Kamikaze. Values are worked on paper, or come from the slow walk."""

from random import Random

import pytest
from support import battle
from support.random_battles import random_battle, random_invasion
from support.slow_walk import assert_odds_equal_the_walk

from luckless import resolve
from luckless.errors import BadInput


def struck(attacker, kamikaze, defender="none", **keys):
    return battle(attacker, defender, kamikaze=kamikaze, edition="global", **keys)


@pytest.mark.parametrize(
    ("fleet", "tokens", "lost"),
    [
        ("1 dd", "1 on dd", 8 / 3),
        ("2 dd", "2 on dd", 8 * 5 / 9),  # a second hit is wasted
        ("2 dd", "1 on dd, 1 on dd", 8 * 2 / 3),
        ("2 bb", "2 on bb", 20 / 9),
        ("2 bb", "1 on bb, 1 on bb", 0),
        ("1 bb, 1 damaged bb", "1 on damaged bb", 20 / 3),
        ("1 damaged cv", ["1 on cv"], 16 / 3),
    ],
)
def test_each_entry_is_one_ship(fleet, tokens, lost):
    assert struck(fleet, tokens, kind="odds", luck="dice")["attacker"]["ipc_lost"] == pytest.approx(lost)


def test_low_luck_pools_the_tokens_on_each_ship():
    found = struck("1 bb, 1 ca", "4 on bb, 2 on ca", kind="odds", luck="low")
    assert found["attacker"]["ipc_lost"] == pytest.approx(20 * 2 / 6 + 12 * 4 / 6)


def test_a_ship_that_is_sunk_does_not_fire():
    found = struck("1 ca", "1 on ca", "1 dd", kind="odds", luck="dice")
    assert found["outcomes"]["attacker_wins"] == pytest.approx(2 / 3 * 1 / 2)


def test_under_luckless_a_token_is_2_dp_and_later_damage_joins_it():
    # The cruiser carries 2, and takes the enemy destroyer's 2 before the cheaper ships do.
    found = struck("3 dd, 1 ca", "1 on ca, 3 on dd", "1 dd")["attacker"]
    assert found["repairs"] == [{"unit": "cruiser", "damage": 4, "action": "rebuild", "cost": 8}]
    assert struck("2 bb", "4 on bb")["attacker"]["repairs"] == [
        {"unit": "battleship", "damage": 2, "action": "repair", "cost": 7}
    ]
    assert struck("1 bb, 1 cv", "2 on cv")["attacker"]["ipc_lost"] == 0


def test_any_token_bars_bombardment_but_the_fleets_aircraft_still_land():
    invasion = {"kind": "odds", "fleet": "1 bb, 1 trn (1 inf), 1 ftr", "luck": "dice"}
    found = struck("none", "2 on bb", "1 inf", **invasion)
    plain = battle("1 inf, 1 ftr", "1 inf", kind="odds", edition="global", luck="dice")
    assert found["captured"] == pytest.approx(plain["captured"]) and found["landed"] == 1
    assert found["sea"]["attacker"]["ipc_lost"] == pytest.approx(20 / 9)


@pytest.mark.parametrize(
    ("fleet", "tokens", "keys", "why"),
    [
        ("1 dd, 1 ca", "1 on dd, 1 on ca", {}, "two ships with DP"),
        ("1 bb", "7 on bb", {}, "there are 6 tokens"),
        ("1 trn, 1 sub", "1 on sub", {}, "surface warship"),
        ("1 dd", "3 on dd, 3 on dd", {}, "has not all of these"),
        ("1 dd", "dd", {}, "Write it like"),
        ("1 bb, 1 trn (1 inf)", "1 on bb", {"defender": "1 inf"}, "give the ships as its fleet"),
    ],
)
def test_what_is_refused(fleet, tokens, keys, why):
    with pytest.raises(BadInput, match=why):
        struck(fleet, tokens, **keys)
    with pytest.raises(BadInput, match="Classic has no kamikaze"):
        battle("1 bb", "none", kamikaze="1 on bb")


def test_it_is_shown_saved_and_planned_against(luckless):
    words = "2 ca, 1 bb", "1 dd", "--kamikaze", "2 on bb, 1 on ca", "--edition", "global", "--luck", "dice"
    ran = luckless("battle", *words, "--dice", "1,2,3", "--seed", 1, "--save", "a.yaml")
    assert "kamikaze on a battleship: 2 tokens x 2 = 4; [1 2] needing 2: 2 hits" in ran.text
    assert luckless("run", "a.yaml", "--json").result["attacker"]["lost"]["battleship"] == 1
    plan = {"kind": "plan_attack", "from": "3 dd", "against": "1 trn", "kamikaze": "3 on dd", "edition": "global"}
    found = resolve(plan)
    assert found["force"] == {"destroyer": 2} and '--kamikaze "3 on dd"' in found["command"]


@pytest.mark.parametrize("luck", ["dice", "low"])
@pytest.mark.parametrize(
    "draw", [lambda *rules: random_battle(*rules, 2, at_sea=True), lambda *rules: random_invasion(*rules, 1)]
)
def test_exact_odds_equal_the_slow_walk(either_kernel, luck, draw):
    rng = Random(luck)
    for _ in range(12):
        spec = draw(rng, "global", luck)
        ships = spec.get("fleet", spec["attacker"])["units"]
        ships |= {name: ships.get(name, 1) for name in rng.sample(["battleship", "carrier", "cruiser"], 2)}
        named = [name for name in ("battleship", "carrier", "cruiser") if name in ships]
        assert_odds_equal_the_walk(spec | {"kamikaze": [f"{rng.randint(1, 2)} on {name}" for name in named]})


def test_the_odds_leave_luckless_out_where_it_refuses_the_tokens(luckless):
    ran = luckless("odds", "1 ca, 1 dd", "none", "--kamikaze", "1 on ca, 1 on dd", "--edition", "global", "--json")
    assert (ran.result["luck"], ran.result["attacker"]["ipc_lost"]) == ("dice", pytest.approx((12 + 8) / 3))
