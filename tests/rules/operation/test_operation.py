"""Fights, odds and best play walk any operation alike."""

from collections import defaultdict
from functools import partial
from random import Random

import pytest
from support import odds
from support.plain_search import Minimax
from support.random_battles import EDITIONS, WITH_RAIDS, random_battle, random_invasion, random_raid, with_a_past
from support.slow_walk import walk

from luckless import resolve
from luckless.odds.forecast import forecasts, odds_of
from luckless.pipeline.building import scenario_from
from luckless.play.fight import fight
from luckless.progress import UNWATCHED
from luckless.rules.forces.setup import set_up
from luckless.rules.operation.operation import Operation, Stage
from luckless.rules.protocol import ROLES
from luckless.scenario import Campaign


def test_best_play_at_sea_looks_ahead_to_the_landing_in_the_odds_too():
    keys = {"fleet": "1 trn (2 inf), 1 bb", "enemy_fleet": "1 bb", "best_play": True, "luck": "none"}
    assert odds("none", "1 inf", **keys)["captured"] == 1


def assert_is_certain(solved, fought):
    assert solved["outcomes"][fought["outcome"]] == 1 and solved["captured"] == fought["captured"]
    assert solved["mean_rounds"] == len(fought["rounds"])
    for role in ROLES:
        assert (solved[role]["ipc_lost"], solved[role]["survivors"]) == (
            fought[role]["ipc_lost"],
            fought[role]["survivors"],
        )


@pytest.mark.parametrize("best_play", [False, True])
@pytest.mark.parametrize("edition", EDITIONS)
def test_luckless_odds_are_the_battle(edition, best_play):
    rng = Random(f"{edition} {best_play}")
    for number in range(16):
        spec = (
            random_invasion(rng, edition, "none", 1)
            if number % 4
            else with_a_past(rng, random_battle(rng, edition, most=2))
        )
        spec |= {"best_play": best_play}
        solved, fought = resolve(spec | {"kind": "odds"}), resolve(spec)
        assert_is_certain(solved, fought)
        assert solved.get("total") == fought.get("total") and bool(solved.get("sea")) == bool(fought.get("sea"))
        if fought.get("sea"):
            assert_is_certain(solved["sea"], fought["sea"])


@pytest.mark.parametrize("edition", WITH_RAIDS)
def test_luckless_odds_are_the_raid(edition):
    rng = Random(edition)
    for spec in (random_raid(rng, edition, "none") for _ in range(20)):
        solved, flown = resolve(spec | {"kind": "raid_odds"}), resolve(spec)
        assert solved["damage"] == {str(flown["ipc_damage"]): 1}
        assert solved["attacker"]["ipc_lost"] == flown["attacker"]["ipc_lost"]


def in_turn(first, *later):
    """An operation that no rule knows: whatever is left of the attacker goes on to each later fight."""

    def with_the_survivors(setup, before):
        edition, house_rules, luck = setup.rules
        survivors = set_up(edition, before.army(0), setup.armies[1], house_rules, luck, False, may_be_nobody=True)
        return survivors._replace(guns=setup.guns, kind=setup.kind, target=setup.target)

    operations = [scenario_from(spec).subject for spec in (first, *later)]
    stages = [Stage(each.first, ROLES, partial(with_the_survivors, each.first)) for each in operations]
    return Operation(operations[0].armies, tuple(stages), None)


def three_battles(luck, **keys):
    attack = {"attacker": "2 inf, 2 arm", "luck": luck} | keys
    return in_turn(*(attack | {"defender": defender} for defender in ("1 inf", "1 arm", "1 inf, 1 ftr")))


@pytest.mark.parametrize("luck", ["none", "low", "dice"])
def test_the_odds_walk_three_stages(luck):
    endings, (forecast,) = walk(three_battles(luck)), forecasts(Campaign((three_battles(luck),)))
    assert len(forecast.before) == 2 and all(len(result.battles) == 3 for result, _ in endings)
    assert forecast.first.captured == pytest.approx(sum(chance for result, chance in endings if result.captured))
    assert forecast.mean_trade == pytest.approx(sum(chance * result.trade for result, chance in endings))


def test_best_play_walks_three_stages():
    answers, expected = Minimax(three_battles("none")).line()
    done = fight(three_battles("none", best_play=True))
    assert (list(done.answers), done.result.trade, len(done.stages)) == (answers, expected.trade, 3)


@pytest.mark.parametrize("luck", ["none", "dice"])
def test_a_raid_may_follow_a_battle(luck):
    raid = in_turn(
        {"attacker": "2 bmr", "defender": "1 inf", "luck": luck}, {"kind": "raid", "bombers": 2, "luck": luck}
    )
    (solved,), damage, lost = odds_of(Campaign((raid,)), None, UNWATCHED), defaultdict(float), 0
    for result, chance in walk(raid):
        damage[result.ipc_damage] += chance
        lost += chance * result.ipc_lost(0)
    assert solved.damage.chances == pytest.approx(damage) and solved.ipc_lost == pytest.approx(lost)
