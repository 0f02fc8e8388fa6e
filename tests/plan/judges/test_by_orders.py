"""Each plan against brute force over every sub-force."""

import shlex
from functools import cache
from itertools import permutations, product
from random import Random

import pytest
from support import words_of
from support.pools import Armies, everywhere, plan_for, subforces
from support.random_battles import some, units_of

from luckless.plan.result import Choice
from luckless.rules.counts import added, without
from luckless.rules.editions.edition import built_in
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules
from luckless.rules.house_rules import HouseRules

CLASSIC = Rules(built_in("classic"), HouseRules())


@pytest.fixture(params=["by the engine", "in bulk"])
def either_way(request, monkeypatch):
    if request.param == "in bulk":
        for name in (
            "questions.attack._BATTLES_TO_START",
            "exhaustive.scoring._FEW",
            "questions.strafe._FEW",
            "questions.shortfall._BEFORE_BULK",
            "exhaustive.bulk._TOO_FEW",
        ):
            monkeypatch.setattr(f"luckless.plan.{name}", 0)
        monkeypatch.setattr("luckless.plan.exhaustive.battles._CHUNK", 60)
        monkeypatch.setattr("luckless.plan.exhaustive.scoring._CHUNK", 60)


@everywhere
def test_attack(edition, at_sea, either_way):
    planned = 0
    for seed in range(60):
        if planned >= 6 and seed >= (8 if at_sea else 25):
            break
        table = Armies(edition, at_sea, seed)
        pool, defender = table.army("attacker", 3 if at_sea else 9, 500), table.army("defender", 2 if at_sea else 3)
        pool = pool.with_keys(break_off_after=2) if seed % 7 == 6 else pool._replace(cash=3) if seed % 7 == 5 else pool
        pool = pool.with_keys(break_off_below=30) if seed % 7 == 4 else pool
        hold = 0 if at_sea else table.rng.choice([0, 0, 2, 4])
        winners = table.winners(pool, defender, hold)
        for least, order in (("cost", 1), ("loss", -1)) if winners else ():
            plan = plan_for("attack", table.rules, pool, defender, least=least, hold=hold)
            best = Choice(plan.best.force, plan.cost, plan.loss)
            assert best[1:][::order] == min(winner[:2][::order] for winner in winners), (pool, defender, hold)
            assert added(plan.best.force, plan.home) == pool.units
            for choice in (best, *plan.alternatives):
                assert (choice.cost, choice.ipc_lost, choice.force) in winners
                assert not any(
                    c <= choice.cost and lost <= choice.ipc_lost and (c, lost) != choice[1:] for c, lost, _ in winners
                )
            planned += 1
    assert planned >= 6


@pytest.mark.parametrize("at_sea", [False, True])
def test_the_least_that_would_have_to_be_added(at_sea, either_way):
    refused = 0
    for seed in range(25):
        table = Armies("classic", at_sea, seed)
        pool, defender = table.army("attacker", 1), table.army("defender", 2)
        if table.winners(pool, defender):
            continue
        plan = plan_for("attack", table.rules, pool, defender)
        bought, cost = plan.purchase
        assert plan.proven and not plan.picks and cost == table.edition.cost(bought)
        assert table.winners(pool._replace(units=added(pool.units, bought)), defender)
        names = units_of("classic", "sea", "air") if at_sea else [*units_of("classic", "ground", "air"), "battleship"]
        for extra in subforces({name: cost // table.edition.units[name].cost for name in names}):
            if cost - 8 <= table.edition.cost(extra) < cost:  # every cheaper addition is a part of one of these
                assert not table.winners(pool._replace(units=added(pool.units, extra)), defender)
        refused += 1
        if refused == 5:
            break
    assert refused == 5


@everywhere
def test_defence(edition, at_sea):
    for seed in range(12):
        table = Armies(edition, at_sea, seed)
        attacker, have = table.army("attacker", 2 if at_sea else 5), table.army("defender", 1)
        attacker = attacker.with_keys(break_off_at=3) if seed % 5 == 4 else attacker
        attacker = attacker.with_keys(break_off_below=30) if seed % 5 == 3 else attacker
        pool = Army(table.army("defender", 3 if at_sea else 6, 300).units)

        def stops(extra, attacker=attacker, have=have, table=table):
            return not table.result(attacker, have._replace(units=added(have.units, extra))).taken

        plan = plan_for("defence", table.rules, pool, attacker, have=have)
        costs = [table.edition.cost(extra) for extra in subforces(pool.units) if stops(extra)]
        assert plan.cost == min(costs) and stops(plan.best.force) if costs else plan.proven and not plan.picks
        if seed < 4:
            bought = plan_for("defence", table.rules, None, attacker, have=have).best
            units = table.edition.units
            names = [
                name
                for name in units
                if (units[name].defends_at_sea if at_sea else units[name].kind in ("ground", "air", "gun"))
            ]
            assert stops(bought.force)
            assert not any(stops(extra) for extra in cheaper_than(bought.cost, [units[name] for name in names]))


def cheaper_than(limit, units):
    if not units:
        yield from [{}] if limit > 0 else []
        return
    for count in range(limit // units[0].cost + 1):
        for rest in cheaper_than(limit - count * units[0].cost, units[1:]):
            yield added({units[0].name: count}, rest)


def test_a_gun_can_be_the_cheapest_defence():
    rng, guns = Random(1), 0
    for _ in range(150):
        attacker = Army({"infantry": rng.randint(1, 4)} | some(rng, ["fighter", "bomber"], 9, 1))
        guns += (
            "aa_gun" in plan_for("defence", CLASSIC._replace(house_rules=HouseRules("six")), None, attacker).best.force
        )
    assert guns


@everywhere
def test_split(edition, at_sea, either_way):
    for seed in range(6):
        table = Armies(edition, at_sea, seed)
        pool = table.army("attacker", 4 if at_sea else 7, 120)
        defenders = [table.army("defender", 1, 4) for _ in range(2 + seed % 3)]
        ways = {tuple(sorted(pool.units.items())): {(): (0, 0)}}  # what is left -> targets taken -> least (loss, cost)
        for number, defender in enumerate(defenders):
            winners = table.winners(pool, defender)
            for left, scores in [(dict(left), dict(scores)) for left, scores in ways.items()]:
                for cost, loss, force in winners:
                    if all(count <= left.get(name, 0) for name, count in force.items()):
                        after = ways.setdefault(tuple(sorted(without(left, force).items())), {})
                        for taken, (lost, spent) in scores.items():
                            key, score = (*taken, number), (lost + loss, spent + cost)
                            after[key] = min(score, after.get(key, score))
        best = min((-len(taken), taken, score) for scores in ways.values() for taken, score in scores.items())
        plan = plan_for("split", table.rules, pool, *defenders)
        choices = {i: pick for i, pick in enumerate(plan.picks) if pick}
        assert (tuple(choices), (sum(c.loss for c in choices.values()), sum(c.cost for c in choices.values()))) == best[
            1:
        ]
        assert added(plan.home, *(choice.force for choice in choices.values())) == pool.units


@cache
def strafes(edition, at_sea):
    """Questions with the trade of every strafe, fought once for both ways to search."""
    found = []
    for seed in range(6):
        table = Armies(edition, at_sea, seed)
        pool, defender = table.army("attacker", 4, 50), table.army("defender", 3).with_keys(concede=False)
        counter = Army({"submarine": 5} if at_sea else {"infantry": 4, "tank": 4}) if seed % 2 else None
        trades = []
        for force, rounds in product(subforces(pool.units), range(1, 13)):
            held, conceded = (
                table.result(pool, defender.with_keys(concede=c), units=force, break_off_after=rounds)
                for c in (False, True)
            )
            if conceded and conceded.outcome == "defender_conceded":
                trades.append(min(held.trade, conceded.trade - countered(table, conceded, counter)))
        found.append((table, pool, defender, counter, trades))
    return found


@everywhere
def test_strafe(edition, at_sea, either_way):
    for table, pool, defender, counter, trades in strafes(edition, at_sea):
        plan = plan_for("strafe", table.rules, pool, defender, counters=[counter] if counter else [])
        assert plan.strafe.trade == max(trades) if trades else plan.proven and not plan.picks


def countered(table, conceded, counter):
    if not counter or not conceded.taken:
        return 0
    side, units = conceded.sides[0], table.edition.units
    stay = {
        name: n
        for name, n in side.survivors.items()
        if (units[name].defends_at_sea if table.at_sea else units[name].kind == "ground")
    }
    if any(side.away):
        stay.pop("submarine", None)
    return max(
        0,
        table.result(
            counter, Army(stay, first_hits=side.remains().first_hits if not table.edition.switches.ships_mend else {})
        ).trade,
    )


def test_a_concession_spoils_a_strafe_when_a_counter_attack_waits():
    pool, defender = Army({"tank": 6}), Army({"infantry": 4})
    free, punished = (
        plan_for("strafe", CLASSIC, pool, defender, counters=counter).strafe
        for counter in ([], [Army({"infantry": 40})])
    )
    assert punished.trade < free.trade


@everywhere
def test_losses(edition, at_sea):
    for seed in range(6):
        table = Armies(edition, at_sea, seed)
        armies, role = [table.army("attacker", 3, 200), table.army("defender", 3, 200)], seed % 2
        scores = []
        for order, keep in product(permutations(armies[role].units), {False, role == 0}):
            tried = [
                army.with_keys(order_of_loss=order, keep_land=keep) if i == role else army
                for i, army in enumerate(armies)
            ]
            result = table.result(*tried)
            won = {"attacker_wins": 1, "defender_conceded": 1, "defender_wins": -1}.get(result.outcome, 0)
            scores.append((result.taken, won, result.trade))
        (best,) = plan_for("losses", table.rules, None, battle=table.setup(*armies), role=role).fights
        assert (best.result.taken, best.result.trade) == (min(scores) if role else max(scores))[::2]


@pytest.mark.parametrize(
    "command",
    [
        'attack --from "9 inf, 4 arm, 2 ftr, bb, sub" --against "5 inf, aa" --least loss --hold 2 --keep-land',
        'attack --from "3 subs, 2 ftr, 5 inf" --against "1 bb, 1 trn (2 inf)" --edition 1942 --no-attacker-repair',
        'defence --against "6 inf, 3 arm, 2 ftr" --have "4 inf" --defender-damage inf=2 --attacker-order arm,ftr',
        'strafe --from "6 inf, 5 arm" --against "5 inf" --counter "8 inf"',
        'losses "1 inf, 2 ftr, 1 bmr" "2 inf" --finish-off --aa-reduction sixth',
        'losses "4 inf, 2 arm vs 2 inf, 1 ftr, 1 bmr" --side defender',
    ],
)
def test_a_plan_ends_with_the_command_that_reproduces_it(luckless, folder, command):
    (folder / "luckless.yaml").write_text("luck: dice\nhouse_rules: {aa_reduction: six}")
    plan, screen = luckless("plan", *shlex.split(command), "--json").result, luckless("plan", *shlex.split(command))
    assert screen.out.splitlines()[-1] == plan["command"] and "Best is" in screen.out and "Assumes" in screen.out
    replayed = luckless(*words_of(plan["command"])[1:], "--json").result
    assert {key: replayed[key] for key in plan["result"]} == plan["result"]


def test_no_plan_exits_1_and_says_what_to_add(luckless):
    ran = luckless("plan", "attack", "--from", "2 ftr", "--against", "none")
    assert ran.status == 1 and "added: 1 infantry (3 IPC)" in ran.text
    assert luckless("plan", "defence", "--against", "9 arm", "--from", "1 inf").status == 1
    assert luckless("plan", "split", "--from", "9 inf", *["--against", "1 inf"] * 5).refused("1 to 4")


def test_a_shortfall_too_large_to_settle_is_not_called_the_least(luckless, monkeypatch):
    monkeypatch.setattr("luckless.plan.questions.shortfall._MOST_BATTLES", 200)
    ran = luckless("plan", "attack", "--from", "1 sub", "--against", "6 subs, 2 cv, 4 ftr, 2 bb")
    assert ran.status == 1 and "a cheaper one may exist" in ran.text and "least" not in ran.text
