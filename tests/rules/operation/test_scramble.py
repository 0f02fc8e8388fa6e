"""Scrambling. Each choice is compared with the same battle typed out, or with the slow walk."""

from itertools import product
from random import Random

import pytest
from support import battle
from support.random_battles import random_battle, random_invasion
from support.script import ENTER, play, sees
from support.slow_walk import assert_odds_equal_the_walk

from luckless import resolve
from luckless.errors import BadInput

INVASION = {"fleet": "1 bb, 2 trn (4 inf)"}


def fought(attacker, defender, **keys):
    return battle(attacker, defender, **{"edition": "global"} | keys)


def odds(attacker, defender, luck="dice", **keys):
    return fought(attacker, defender, kind="odds", luck=luck, **keys)


def test_one_fighter_against_one_destroyer_on_paper():
    # The destroyer hits 1 time in 3 and the fighter 2: it wins 1/9 of 7/9, loses 4/9, and both die in 2/9.
    found = odds("1 dd", "none", scramble="1 ftr")
    assert found["scrambled"] == {"fighter": 1} and found["outcomes"]["attacker_wins"] == pytest.approx(1 / 7)
    assert found["scrambles"] == [
        {"units": {}, "chance": 1, "trade": 0},
        {"units": {"fighter": 1}, "chance": pytest.approx(1 / 7), "trade": pytest.approx(10 * 3 / 7 - 8 * 6 / 7)},
    ]


@pytest.mark.parametrize("luck", ["none", "low", "dice"])
def test_each_choice_is_the_battle_with_those_aircraft(luck):
    found = odds("2 sub, 2 dd, 2 ftr", "1 ca, 1 trn", luck, scramble="2 ftr, 1 tac")
    typed = [odds("2 sub, 2 dd, 2 ftr", f"1 ca, 1 trn, {f} ftr, {t} tac", luck) for f, t in product(range(3), range(2))]
    expected = sorted((round(it["outcomes"]["attacker_wins"], 9), it["trade"]["mean"]) for it in typed)
    listed = sorted((round(it["chance"], 9), it["trade"]) for it in found["scrambles"])
    assert [*sum(listed, ())] == pytest.approx([*sum(expected, ())], abs=1e-8)
    assert (found["outcomes"]["attacker_wins"], found["trade"]["mean"]) == pytest.approx(expected[0])


def test_against_overwhelming_force_it_stays_at_home():
    assert fought("9 bb", "1 dd", scramble="3 ftr")["scrambled"] == {}
    assert fought("9 bb", "1 dd", scramble="3 ftr", scrambled="2 ftr")["defender"]["lost"] == {
        "destroyer": 1,
        "fighter": 2,
    }


def test_even_one_bars_bombardment_and_is_missing_ashore():
    own = fought("none", "1 inf, 2 ftr", **INVASION, scramble_own=2, scrambled="1 ftr")
    assert (own["rounds"][0]["attacker"]["dealt"], own["rounds"][0]["defender"]["dealt"]) == (4, 2 + 4)
    stays = fought("none", "1 inf, 2 ftr", **INVASION, scramble_own=2, scrambled="none")
    assert (stays["sea"], stays["rounds"][0]["attacker"]["dealt"]) == (None, 4 + 4)
    other = fought("none", "1 inf, 2 ftr", **INVASION, scramble_own=2, scramble="1 ftr", scrambled="1 ftr")
    assert other["rounds"][0]["defender"]["dealt"] == 2 + 8


def test_it_forces_a_fleet_that_ignores_submarines_to_fight():
    found = fought("none", "1 inf", **INVASION, enemy_fleet="1 sub", ignore_subs=True, scrambled="1 ftr")
    assert found["sea"]["rounds"]


def test_the_territorys_own_are_limited_in_all():
    found = odds("none", "uk: 2 ftr; usa: 2 tac", **INVASION, scramble_own=2, scramble="uk: 1 ftr")
    assert sorted(
        (it["units"].get("fighter", 0), it["units"].get("tactical_bomber", 0)) for it in found["scrambles"]
    ) == [(fighters, tacs) for fighters in range(4) for tacs in range(3) if max(0, fighters - 1) + tacs <= 2]


def test_they_need_no_deck_and_are_gone_before_the_next_wave(luckless):
    found = fought("1 dd", "1 ca", scrambled="3 ftr", lose_stranded=True)
    assert found["defender"]["survivors"] == {"cruiser": 1, "fighter": 3}
    waves = odds("1 trn", "1 cv", scrambled="2 ftr", then=["1 sub"])["waves"]
    assert waves[1]["held"] == pytest.approx(odds("1 sub", "1 cv")["outcomes"]["attacker_wins"])
    assert "deck" not in luckless("battle", "1 dd", "1 ca", "--scrambled", "3 ftr", "--edition", "global").text


@pytest.mark.parametrize(
    ("attacker", "defender", "keys", "why"),
    [
        ("1 bb", "1 trn", {"scramble": "1 ftr", "edition": "1942"}, "1942 has no scrambling"),
        ("1 bb", "1 trn", {"scramble": "1 bmr"}, "only fighters and tactical bombers"),
        ("1 bb", "1 trn", {"scramble_own": 1}, "territory of an invasion"),
        ("1 bb", "1 trn", {"scramble": "1 ftr", "scrambled": "2 ftr"}, "more than may scramble"),
        ("1 inf", "1 inf", {"scramble": "1 ftr"}, "only into a sea zone"),
        ("none", "5 ftr", INVASION | {"scramble_own": 4}, "at most 3"),
        ("none", "1 inf", INVASION | {"scramble_own": 1}, "no aircraft"),
        ("1 bb", "1 trn", {"scramble": "99 ftr, 9 tac"}, "200 choices"),
    ],
)
def test_what_is_refused(attacker, defender, keys, why):
    with pytest.raises(BadInput, match=why):
        fought(attacker, defender, **keys)


def test_the_page_marks_the_best_and_the_choice_is_saved(luckless):
    words = "1 dd", "none", "--scramble", "uk: 1 ftr", "--edition", "global"
    assert "none 100%, +0.0 UK: 1 ftr * 14.3%, -2.6" in luckless("odds", *words, "--luck", "dice").text
    assert (
        "If it scrambles"
        in luckless(
            "odds", "none", "1 inf, 1 ftr", "--fleet", "2 bb, 1 trn (2 inf)", "--scramble-own", 1, *words[-2:]
        ).text
    )
    first = luckless("battle", *words, "--save", "a.yaml", "--json").result
    assert luckless("run", "a.yaml", "--json").result == first and first["defender"]["by_owner"]["uk"]["survivors"]


@pytest.mark.parametrize("luck", ["none", "dice"])
def test_a_plan_holds_against_the_best_scramble(luckless, luck):
    keys = {"edition": "global", "luck": luck} | ({"chance": 80} if luck == "dice" else {})
    plan = resolve({"kind": "plan_attack", "from": "6 dd, 3 ftr", "against": "1 dd", "scramble": "2 ftr", **keys})

    def wins(destroyers, fighters):
        every = (odds({"destroyer": destroyers, "fighter": fighters}, f"1 dd, {n} ftr", luck) for n in range(3))
        return min(it["outcomes"]["attacker_wins"] for it in every) >= 0.8

    assert plan["cost"] == min(8 * d + 10 * f for d in range(7) for f in range(4) if (d or f) and wins(d, f))
    assert "--scrambled" in plan["command"]
    asked = "--from", "6 dd", "--against", "1 dd", "--scramble", "2 ftr", "--edition", "global", "--luck", luck
    assert "in these figures" in luckless("plan", "attack", *asked).text


def test_the_table_asks_and_books_the_allys_aircraft(luckless):
    luckless("game", "new", "war.yaml", "--edition", "global", "--luck", "dice")
    form = "Attack", "", "110", "uk: 1 ca", "3 ftr", "Aircraft may", "france: 1 ftr; uk: 1 ftr"
    asked = sees("scramble"), "France: 1 ftr", "We count", "2", "0", sees("scrambles France: 1 ftr")
    play(ENTER, *form, *asked, "Record it")
    powers = luckless("game", "show", "war.yaml", "--json").result["powers"]
    assert (powers["uk"]["ipc_lost"], powers["france"]["ipc_lost"]) == (12, 10)


@pytest.mark.parametrize("luck", ["dice", "low"])
def test_exact_odds_equal_the_slow_walk(either_kernel, luck):
    rng = Random(luck)
    for _ in range(6):
        for spec in (random_battle(rng, "global", luck, 2, at_sea=True), random_invasion(rng, "global", luck, 1)):
            if "fleet" in spec or any(
                name in spec["attacker"]["units"] for name in ("destroyer", "cruiser", "submarine")
            ):
                assert_odds_equal_the_walk(spec | {"scrambled": f"{rng.randint(1, 2)} ftr, {rng.randint(0, 1)} tac"})


@pytest.mark.parametrize("best_play", [False, True])
def test_a_sure_plan_wins_against_every_scramble(best_play):
    rng, sure = Random(1), 0
    keys = {"scramble": "1 ftr, 1 tac", "edition": "global"}
    for _ in range(6):
        pool = {name: rng.randint(2, 3) for name in rng.sample(["sub", "dd", "ca", "ftr", "bb"], 3)}
        against = dict.fromkeys(rng.sample(["sub", "dd", "ca", "cv"], 2), 1)
        plan = resolve({"kind": "plan_attack", "from": pool, "against": against, "best_play": best_play, **keys})
        for scrambled in ("none", "1 ftr", "1 tac", "1 ftr, 1 tac") if plan.get("sure") else ():
            fought = battle(plan["force"], against, scrambled=scrambled, best_play=True, **keys)
            assert fought["outcome"] in ("attacker_wins", "defender_withdrew"), (pool, against, scrambled)
            sure += 1
    assert sure


@pytest.mark.parametrize(
    "table",
    [
        "edition,attacker,defender,scramble,scrambled\nglobal,9 dd,1 dd,2 ftr,1 ftr\n",
        "edition,kind,bombers,escorts,interceptors\nglobal,raid,2 bmr,1 ftr,1 ftr\n",
    ],
)
def test_aircraft_in_a_column_of_their_own_need_no_quotes(luckless, folder, table):
    (folder / "a.csv").write_text(table)
    assert luckless("run", "a.csv", "--json").result["edition"] == "global"


def test_the_table_lets_aircraft_cover_a_landing_against_a_scramble():
    rules = "Rules", "Edition", "Global", "Luck", "Dice", "Done"
    form = "Attack", "1 inf", "1 trn (2 inf), 1 ftr", "", "Aircraft may", "1 ftr", "1 ftr"
    play(*rules, *form, sees("Fleet 1 fighter, 1 transport"), "1 ftr", "We count", "Play it out")


def test_a_sure_plan_that_runs_out_of_time_says_so(luckless):
    asked = "--from", "6 sub, 2 bb, 5 ftr, 4 tac", "--against", "1 bb, 2 ca", "--scramble", "3 ftr", "--edition", "g40"
    assert "Stopped early" in luckless("plan", "attack", *asked, "--best-play", "--time-limit", 1e-6).out
