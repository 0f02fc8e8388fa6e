"""Plans that hold against every reply, against a plain minimax for every sub-force."""

import shlex
from functools import cache

import pytest
from support import words_of
from support.plain_search import Minimax
from support.pools import Armies, everywhere, plan_for, subforces

from luckless import resolve
from luckless.rules.counts import added, without
from luckless.rules.forces.army import Army


def on_best_play(army):
    return army.with_keys(best_play=True)


def sure_winners(table, pool, defender, hold=0):
    found = []
    for force in subforces(pool.units):
        if setup := table.setup(pool, defender, units=force):
            result = Minimax(setup, hold=hold).line()[1]
            if result.taken and result.sides[0].holding >= hold:
                found.append((table.edition.cost(force), result.sides[0].ipc_lost, force))
    return found


@everywhere
def test_attack(edition, at_sea):
    planned = 0
    for seed in range(8):
        table = Armies(edition, at_sea, seed)
        pool, defender = (
            table.army("attacker", 2 if at_sea else 4, 16 if at_sea else 40),
            table.army("defender", 1, 4 if at_sea else 16),
        )
        hold = 2 * (seed % 4 == 3 and not at_sea)
        winners = sure_winners(table, pool, defender, hold)
        for least, order in (("cost", 1), ("loss", -1)) if winners else ():
            plan = plan_for("attack", table.rules, on_best_play(pool), on_best_play(defender), least=least, hold=hold)
            assert (plan.cost, plan.loss)[::order] == min(winner[:2][::order] for winner in winners), (
                pool,
                defender,
                hold,
            )
            planned += plan.sure
        for usual in plan_for("attack", table.rules, pool, defender, hold=hold).sent:
            assert usual.check.sure == (usual.force in [force for _, _, force in winners])
            if not usual.check.sure:
                assert usual.check.is_cheapest and usual.check.cost == min([cost for cost, _, _ in winners], default=0)
    assert planned


@everywhere
def test_defence(edition, at_sea):
    for seed in range(5):
        table = Armies(edition, at_sea, seed)
        attacker, have = table.army("attacker", 2, 6 if at_sea else 18), table.army("defender", 1, 2)
        pool = Army(table.army("defender", 3, 9 if at_sea else 16).units)
        setups = [
            (extra, table.setup(attacker, have._replace(units=added(have.units, extra))))
            for extra in subforces(pool.units)
        ]
        holding = [extra for extra, setup in setups if not Minimax(setup).line()[1].taken]
        least = min(map(table.edition.cost, holding), default=None)
        plan = plan_for("defence", table.rules, pool, on_best_play(attacker), have=on_best_play(have))
        assert (plan.cost == least and plan.best.force in holding) if holding else not plan.picks
        for usual in plan_for("defence", table.rules, pool, attacker, have=have).sent:
            assert usual.check.sure == (usual.force in holding) and (
                usual.check.sure or usual.check.cost == (least or 0)
            )


@everywhere
def test_split(edition, at_sea):
    for seed in range(3):
        table = Armies(edition, at_sea, seed)
        pool, defenders = (
            table.army("attacker", 4, 12 if at_sea else 25),
            [table.army("defender", 1, 4) for _ in range(2)],
        )
        reach = [None, {name: count - 1 for name, count in pool.units.items()} if seed else None]
        first, second = (
            sure_winners(table, pool._replace(units=limit or pool.units), enemy)
            for enemy, limit in zip(defenders, reach, strict=True)
        )
        ways = [
            ((-2, 0), a[1] + b[1], a[0] + b[0])
            for a in first
            for b in second
            if not without(added(a[2], b[2]), pool.units)
        ]
        ways += [((-1, number), loss, cost) for number, each in enumerate((first, second)) for cost, loss, _ in each]
        plan = plan_for("split", table.rules, on_best_play(pool), *map(on_best_play, defenders), reach=reach)
        assert (plan.loss, plan.cost) == min(ways, default=(0, 0, 0))[1:]


@cache
def the_example(**keys):
    return resolve({"kind": "plan_attack", "from": "6 inf 3 arm 2 ftr", "against": "2 inf 1 bmr", **keys})


def test_a_beatable_plan_says_how_and_is_not_called_proven(luckless):
    plan, sure = the_example(), the_example(best_play=True)
    assert (plan["force"], plan["sure"], sure["sure"]) == ({"infantry": 2, "tank": 1}, False, True)
    assert (plan["sure_force"], plan["sure_cost"], plan["sure_proven"]) == (sure["force"], sure["cost"], True)
    assert not resolve({"attacker": plan["force"], "defender": "2 inf 1 bmr", "answers": plan["beaten_by"]})["captured"]
    text = luckless("plan", "attack", "--from", "6 inf 3 arm 2 ftr", "--against", "2 inf 1 bmr").text
    assert "beats it: in round 1 it carries 5 DP on bmr" in text and "Sure 1 infantry, 2 tanks" in text
    assert "Proven" not in text


def test_the_warning_is_on_the_last_screen(luckless):
    out = luckless("plan", "attack", "--from", "6 inf 3 arm 2 ftr", "--against", "2 inf 1 bmr").out
    last = " ".join(out.splitlines()[-23:])
    assert "beats this plan" in last and "1 infantry, 2 tanks: costs 13 IPC" in last


def test_a_plan_that_could_not_be_checked_says_so(luckless, monkeypatch):
    monkeypatch.setattr("luckless.plan.search.best._EFFORT_FOR_A_CHECK", 1)
    words = "plan", "attack", "--from", "6 inf 3 arm 2 ftr", "--against", "2 inf 1 bmr"
    assert luckless(*words, "--json").result["sure"] is None
    assert "Unchecked" in luckless(*words).text and "Proven" not in luckless(*words).text


@pytest.mark.parametrize(
    "command",
    [
        'attack --from "6 inf 3 arm 2 ftr" --against "2 inf 1 bmr, aa" --best-play',
        'attack --from "6 inf 3 arm 2 ftr" --against "3 inf 1 bmr" --best-play --hold 2 --least loss',
        'attack --from "3 inf 1 ftr" --against "2 inf" --fleet "1 trn (2 inf), 1 bb" --enemy-fleet "1 sub" --best-play',
        'attack --from "6 inf 3 arm" --against "2 inf 1 bmr" --defender-best-play',
        'defence --against "3 inf, 2 arm, 1 ftr" --have "1 inf" --best-play',
    ],
)
def test_its_command_gives_the_same_battle(luckless, command):
    plan = luckless("plan", *shlex.split(command), "--json").result
    replayed = luckless(*words_of(plan["command"])[1:], "--json").result
    assert all(replayed[key] == plan["result"][key] for key in ("answers", "rounds", "attacker", "defender"))


@pytest.mark.parametrize("kind", ["attack", "split"])
@pytest.mark.parametrize(
    ("flag", "assumed"),
    [
        ("--best-play", "makes every choice"),
        ("--defender-best-play", "makes every choice"),
        ("--attacker-best-play", "keeps to its standing orders"),
    ],
)
def test_no_plan_says_how_the_defender_was_taken_to_play(luckless, kind, flag, assumed):
    ran = luckless("plan", kind, "--from", "1 inf", "--against", "2 inf", flag)
    assert ran.status == 1 and f"the defender {assumed}" in ran.text
