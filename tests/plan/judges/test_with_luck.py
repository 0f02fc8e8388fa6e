"""Each plan under dice and Low Luck, against the odds of every candidate, one by one."""

import shlex
from itertools import permutations, product
from random import Random

import pytest
from support import words_of
from support.pools import Armies, plan_for, subforces
from support.random_battles import EDITIONS, WITH_AA

from luckless import resolve
from luckless.odds.forecast import forecasts
from luckless.plan.questions.attack import QUOTED
from luckless.rules.counts import added, without
from luckless.rules.forces.army import Army
from luckless.scenario import Campaign

everywhere = pytest.mark.parametrize(
    ("edition", "at_sea", "luck"), list(product(EDITIONS, [False, True], ["low", "dice"]))
)


def odds_of(setup):
    """The chance that the place is taken, and the mean trade, by the forward solver."""
    if not setup:
        return 0, None
    odds = forecasts(Campaign((setup,)))[0].first
    return odds.outcomes["attacker_wins"] if setup.last.at_sea else odds.captured, odds.mean_trade


def chances(table, pool, defender):
    return [(force, odds_of(table.setup(pool, defender, units=force))[0]) for force in subforces(pool.units)]


@everywhere
def test_attack(edition, at_sea, luck):
    found = 0
    for seed in range(5):
        table = Armies(edition, at_sea, seed, luck)
        pool, defender = table.army("attacker", 3 if at_sea else 6, 30 if at_sea else 90), table.army("defender", 2, 9)
        pool = pool.with_keys(**[{}, {"save_air": True}, {"break_off_after": 2}, {"break_off_below": 40}, {}][seed])
        tried = chances(table, pool, defender)

        def least(wanted, tried=tried, table=table):
            return min(
                ((table.edition.cost(f), -chance) for f, chance in tried if chance >= wanted - 1e-10), default=None
            )

        if wanted := next((level for level in (0.8, 0.3) if least(level)), None):
            plan = plan_for("attack", table.rules, pool, defender, chance=wanted)
            assert (plan.best.cost, -plan.best.chance) == pytest.approx(least(wanted)), (pool, defender)
            assert [quote.cost for quote in plan.quotes] == [(least(level) or [None])[0] for level in QUOTED]
            found += 1
    assert found


@everywhere
def test_defence(edition, at_sea, luck):
    for seed in range(3):
        table = Armies(edition, at_sea, seed, luck)
        attacker, have = table.army("attacker", 2, 12), table.army("defender", 1, 4)
        pool, budget = Army(table.army("defender", 4, 30).units), table.rng.randint(5, 30)
        setups = (
            (extra, table.setup(attacker, have._replace(units=added(have.units, extra))))
            for extra in subforces(pool.units)
        )
        tried = [(table.edition.cost(extra), 1 - odds_of(setup)[0]) for extra, setup in setups]
        costs = [cost for cost, holds in tried if holds >= 0.7 - 1e-10]
        plan = plan_for("defence", table.rules, pool, attacker, have=have, chance=0.7)
        assert plan.best.cost == min(costs) if costs else not plan.picks
        best = plan_for("defence", table.rules, pool, attacker, have=have, budget=budget).best
        assert best.cost <= budget and best.chance == pytest.approx(
            max(holds for cost, holds in tried if cost <= budget), abs=1e-9
        )


@pytest.mark.parametrize("edition", ["classic", "1942"])
def test_a_defence_that_may_buy_anything(edition):
    asked = {
        "kind": "plan_defence",
        "edition": edition,
        "luck": "dice",
        "against": "2 inf, 1 arm, 2 ftr",
        "have": "2 inf",
    }
    plenty = {"from": "7 inf, 3 arm, 2 ftr, 1 bmr, 3 aa" + ", 5 art" * (edition == "1942")}
    for keys in ({"chance": 80}, {"budget": 17}):
        bought, pooled = resolve(asked | keys), resolve(asked | keys | plenty)
        assert (bought["cost"], bought["chance"]) == pytest.approx((pooled["cost"], pooled["chance"]))


@pytest.mark.parametrize("luck", ["low", "dice"])
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_defence_in_which_many_types_vie_for_the_money(edition, luck):
    for seed in range(2):
        table = Armies(edition, False, seed, luck)
        attacker, have = table.army("attacker", 4, 200), table.army("defender", 2, 9)
        kinds = ("ground", "air", "gun")
        units = [name for name, unit in table.edition.units.items() if unit.kind in kinds]
        pool = Army(dict(zip(table.rng.sample(units, 4), (4, 3, 2, 1), strict=True)))
        setups = (
            (it, table.setup(attacker, have._replace(units=added(have.units, it)))) for it in subforces(pool.units)
        )
        tried = [(table.edition.cost(extra), 1 - odds_of(setup)[0]) for extra, setup in setups]
        for wanted, budget in ((0.5, 15), (0.9, 28)):
            plan = plan_for("defence", table.rules, pool, attacker, have=have, chance=wanted)
            costs = [cost for cost, holds in tried if holds >= wanted - 1e-10]
            assert plan.best.cost == min(costs) if costs else not plan.picks
            best = plan_for("defence", table.rules, pool, attacker, have=have, budget=budget).best
            assert best.chance == pytest.approx(max(holds for cost, holds in tried if cost <= budget), abs=1e-9)


@everywhere
def test_split(edition, at_sea, luck):
    for seed in range(2):
        table = Armies(edition, at_sea, seed, luck)
        pool, defenders = table.army("attacker", 5, 24), [table.army("defender", 1, 4) for _ in range(2 + seed)]
        reach = [{name: count - 1 for name, count in pool.units.items()}] * seed
        each = [
            chances(table, pool._replace(units=limit), enemy)
            for enemy, limit in zip(defenders, [*reach, *[pool.units] * 3], strict=False)
        ]
        best = 0
        for shares in product(*each):
            if not without(added(*(force for force, _ in shares)), pool.units):
                best = max(best, shares[0][1] * shares[1][1] * (shares[2][1] if seed else 1))
        plan = plan_for("split", table.rules, pool, *defenders, reach=reach)
        assert plan.chance == pytest.approx(best, abs=1e-9)
        assert added(plan.home, *(pick.force for pick in plan.sent)) == pool.units


@everywhere
def test_strafe(edition, at_sea, luck):
    for seed in range(2):
        table = Armies(edition, at_sea, seed, luck)
        pool, defender = table.army("attacker", 3, 24), table.army("defender", 3, 16)
        setups = (table.setup(pool, defender, units=force, break_off_best=True) for force in subforces(pool.units))
        best = max(odds_of(setup)[1] for setup in setups if setup)
        assert plan_for("strafe", table.rules, pool, defender).best.trade == pytest.approx(best, abs=1e-6)


@everywhere
def test_losses(edition, at_sea, luck):
    for role in (0, 1):
        table = Armies(edition, at_sea, role, luck)
        armies, sign = [table.army("attacker", 2, 14), table.army("defender", 2, 14)], (1, -1)[role]
        scores = []
        for order, keep in product(permutations(armies[role].units), {False, role == 0}):
            tried = [
                army.with_keys(order_of_loss=order, keep_land=keep) if i == role else army
                for i, army in enumerate(armies)
            ]
            chance, trade = odds_of(table.setup(*tried))
            scores.append((round(sign * chance, 9), sign * trade))
        chance, trade = odds_of(
            plan_for("losses", table.rules, None, battle=table.setup(*armies), role=role).best.battle.operation
        )
        assert (sign * chance, sign * trade) == pytest.approx(max(scores), abs=1e-6)


@pytest.mark.parametrize("edition", WITH_AA)
def test_with_aa_a_fleet_a_hold_and_the_least_loss(edition, either_kernel):
    rng, pool = Random(edition), {"infantry": 3, "tank": 1, "fighter": 2, "bomber": 1}
    keys = {"edition": edition, "luck": rng.choice(["dice", "low"])}
    for more in ({}, {"fleet": "1 trn (1 inf), 1 bb", "enemy_fleet": "1 sub"}):
        results = [
            (force, resolve(keys | more | {"kind": "odds", "attacker": force, "defender": "2 inf, aa"}))
            for force in subforces(pool)
            if force or more
        ]
        good = [(force, result) for force, result in results if result["captured"] >= 0.7]
        asked = keys | more | {"kind": "plan_attack", "from": pool, "against": "2 inf, aa", "chance": 70}
        plan, careful = resolve(asked), resolve(asked | {"least": "loss"})
        prices = Armies(edition, False, 0).edition.cost
        assert plan["cost"] == min(prices(force) for force, _ in good) and plan["chance"] == pytest.approx(
            plan["result"]["captured"]
        )
        assert careful["result"]["attacker"]["ipc_lost"] == pytest.approx(
            min(result["attacker"]["ipc_lost"] for _, result in good)
        )
    held = resolve(keys | {"kind": "plan_attack", "from": "9 inf", "against": "1 inf", "hold": 3, "chance": 75})
    left = held["result"]["attacker"]["units_left"]
    assert held["chance"] == pytest.approx(sum(chance for units, chance in left.items() if int(units) >= 3))


@pytest.mark.parametrize("luck", ["none", "dice"])
def test_a_fleet_that_holds_only_by_a_standoff_is_told(luckless, luck):
    words = "plan", "defence", "--edition", "1942", "--luck", luck, "--have"
    assert "only by a standoff" in luckless(*words, "1 cv, 1 ftr", "--against", "6 sub").text
    assert "standoff" not in luckless(*words, "3 dd", "--against", "1 sub").text


def test_a_pool_that_falls_short_is_told_what_to_add(luckless):
    # One infantry wins a quarter of its duels, and two win 67.6% of theirs.
    ran = luckless("plan", "attack", "--from", "1 inf", "--against", "1 inf", "--luck", "dice", "--chance", "60%")
    assert ran.status == 1 and "at least 60% of the time" in ran.text and "added: 1 infantry (3 IPC)" in ran.text


@pytest.mark.parametrize(
    "command",
    [
        'attack --from "6 inf 3 arm 2 ftr" --against "3 inf, aa" --luck dice --keep-land',
        'defence --against "3 inf, 2 arm" --budget 12 --luck low --edition 1942',
        'strafe --from "4 inf, 2 arm" --against "5 inf" --luck dice --territory-value 9',
        'losses "1 inf, 2 ftr, 1 bmr" "2 inf" --luck dice',
    ],
)
def test_its_command_gives_the_same_odds(luckless, command):
    plan, screen = luckless("plan", *shlex.split(command), "--json").result, luckless("plan", *shlex.split(command))
    assert screen.out.splitlines()[-1] == plan["command"] and f"{plan['chance']:.1%}" in screen.out
    assert luckless(*words_of(plan["command"])[1:], "--json").result == plan["result"]
