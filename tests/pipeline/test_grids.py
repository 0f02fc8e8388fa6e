"""The battles of a grid share their work, but each has the odds that it would have alone."""

from itertools import pairwise, product
from random import Random

import pytest
from support.random_battles import EDITIONS, random_battle
from support.slow_walk import walk

from luckless import BadInput, cores, resolve
from luckless.files.scenarios import ranges
from luckless.kinds.odds import Solved
from luckless.odds import forecast
from luckless.pipeline import grids
from luckless.pipeline.building import scenario_from
from luckless.pipeline.resolving import to_result
from luckless.progress import unheard
from luckless.rules.editions.edition import BUILT_IN

PLAIN = [("5 inf, 2 arm, 1 bmr", "6 inf, 1 ftr"), ("2 bb, 1 cv, 2 ftr", "2 bb, 1 cv"), ("70 arm", "25 inf")]


def leaves(data, path=()):
    if not isinstance(data, dict | list):
        yield path, data
        return
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield from leaves(value, (*path, key))


def battles_of(attacker, defender, **keys):
    spec = {"kind": "odds", "edition": "1942", "attacker": attacker, "defender": defender} | keys
    return grids.battles_of(spec, ranges.axes_of(spec), scenario_from)


def results_of(battles):
    solved = grids.solved(battles, unheard)
    return [to_result(it.scenario, Solved(odds)).data for it, odds in zip(battles, solved, strict=True)]


@pytest.mark.parametrize(
    ("attacker", "defender", "keys"),
    [
        ("1..4 inf, 2 art", "1..3 inf, 1 ftr", {}),
        ("2 inf, 0..2 art, 1..2 ftr", "0..3 inf", {"endings": "all"}),
        ("1..3 inf, 1..2 ftr", "2 inf, 0..2 aa", {}),
        ("1..3 inf, 1..2 ftr", "1..3 inf, aa", {"edition": "classic"}),
        ("1..3 inf, 1..2 bb", "1..3 inf", {}),
        ({"units": "1..4 inf, 1 ftr", "break_off_at": 2}, "1..3 inf", {}),
        ({"units": "1..4 inf, 1 ftr", "keep_land": True, "save_air": True}, "1..3 inf", {}),
        ({"units": "1..3 inf", "break_off_after": 2}, "1..3 inf", {}),
        ({"units": "1..3 arm", "break_off_best": True}, "1..3 inf", {}),
        ({"units": "1..3 inf, 1 ftr", "order_of_loss": "2 inf, ftr"}, "1..3 inf", {}),
        ("1..3 dd, 1 bb", "1..2 ca, 0..2 trn", {}),
        ("1..3 sub", "1..2 sub, 0..1 dd", {"edition": "revised"}),
        ("0..1 dd, 1 ftr", "0..1 dd, 1 ftr", {}),
        ("1..3 cv, 2 ftr", "1..2 cv, 2 ftr", {"lose_stranded": True}),
        ("1..3 dd", {"units": "1..2 dd", "kamikaze": "1 on dd"}, {"edition": "global"}),
        ("1..3 inf", "uk: 1..2 inf; usa: 1..2 arm", {}),
        ("1..3 inf", "1..2 arm", {"swap": True}),
        ("1..2 inf", "1..2 inf", {"then": "1..2 arm"}),
        ("1..2 inf", "1..2 inf", {"threat": "2 arm"}),
        ("1..2 inf, 1 ftr", "1..2 inf", {"best_play": True}),
        ("1..2 inf", "1..2 inf", {"fleet": "1 trn (1 inf), 1 dd", "enemy_fleet": "1..2 dd"}),
        ("50..51 arm", "30..31 inf", {"luck": "dice"}),
        ("99..100 arm", "20..21 inf", {"luck": "dice"}),
    ],
)
def test_a_battle_has_the_result_that_it_has_alone(attacker, defender, keys):
    battles = battles_of(attacker, defender, **keys)
    assert results_of(battles) == [resolve(battle.spec) for battle in battles]


@pytest.mark.parametrize("luck", ["low", "dice"])
def test_battles_that_are_alike_equal_the_slow_walk(luck, either_kernel):
    battles = battles_of("1..3 inf, 1 art", "1..3 inf, 1 arm", luck=luck)
    assert all(battle.is_like_the_last for battle in battles)
    for battle, result in zip(battles, results_of(battles), strict=True):
        endings = walk(scenario_from(battle.spec | {"kind": "battle"}).subject)
        assert result["captured"] == pytest.approx(sum(chance for end, chance in endings if end.captured))
        assert result["trade"]["mean"] == pytest.approx(sum(chance * end.trade for end, chance in endings))


@pytest.mark.parametrize("luck", ["low", "dice"])
def test_the_fast_path_gives_what_the_solver_does(monkeypatch, luck):
    rng = Random(luck)
    specs = [random_battle(rng, edition, luck, most=4) | {"kind": "odds"} for edition in EDITIONS for _ in range(40)]
    for edition, (attacker, defender) in product(BUILT_IN, PLAIN):
        specs.append({"kind": "odds", "attacker": attacker, "defender": defender, "edition": edition, "luck": luck})
    campaigns = [scenario_from(spec).subject for spec in specs]
    specs = [spec for spec, it in zip(specs, campaigns, strict=True) if forecast.matchup_in(it, it.operations[0])]
    fast = list(map(resolve, specs))
    monkeypatch.setattr(forecast, "matchup_of", lambda setup: None)
    assert len(specs) > 20
    for spec, result in zip(specs, fast, strict=True):
        assert dict(leaves(result)) == pytest.approx(dict(leaves(resolve(spec)))), spec


def test_large_battles_have_the_same_odds_on_one_core_as_on_several(monkeypatch):
    battles, results = battles_of("110..112 inf, 10 arm", "90..91 inf"), []
    for count in (1, 3):
        monkeypatch.setattr(cores, "cores", lambda count=count: count)
        results.append(results_of(battles))
    assert results[0] == results[1] == [resolve(battle.spec) for battle in battles]


def test_the_first_battle_that_is_refused_is_named():
    with pytest.raises(BadInput, match="The battle is '0 inf' vs '1 inf'"):
        battles_of("0..2 inf", "1..3 inf")


@pytest.mark.parametrize("luck", ["none", "dice"])
def test_progress_moves_on_with_every_wave_of_every_battle(luck):
    heard = []
    list(grids.solved(battles_of("2..3 inf", "4 inf", then=["2 inf", "3 arm"], luck=luck), heard.append))
    assert all(0 <= before <= after <= 1 for before, after in pairwise(heard))
    assert {int(6 * part + 1e-9) for part in heard} >= set(range(6))
