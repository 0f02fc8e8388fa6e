"""Plans that go by the net, and defences against waves, against trying every force."""

from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from support.random_battles import EDITIONS, next_edition, random_battle

from luckless import resolve
from luckless.errors import BadInput
from luckless.pipeline.building import scenario_from
from luckless.plan.exhaustive import means
from luckless.plan.exhaustive.nets import best_shares, nets_of
from luckless.plan.questions import move, strafe
from luckless.plan.search.attacks import Attacks
from luckless.play.tactics.best_play import Effort
from luckless.progress import unheard

FIRST_TURNS = Path(__file__).parents[3] / "scenarios" / "first-turns"
LUCKS = "none", "low", "dice"


def parts_of(units):
    for counts in product(*(range(count + 1) for count in units.values())):
        yield {name: count for name, count in zip(units, counts, strict=True) if count}


def odds_of(rules, force, target, **orders):
    keys = {key: target[key] for key in ("threat", "territory_value", "scramble", "at_sea") if key in target}
    spec = rules | keys | {"kind": "odds", "attacker": {"units": force, **orders}, "defender": target["against"]}
    try:
        return resolve(spec | {"aim": "trade"})
    except BadInput:  # nobody, or nobody to land
        return None


def random_target(rng, edition, luck, at_sea):
    """The pool, and a target for it. Every army at sea has a ship, so that no force takes the battle for one on land."""
    while True:
        battle, other = (random_battle(rng, edition, luck, 2, at_sea) for _ in range(2))
        setups = [scenario_from(it).subject.first for it in (battle, other)]
        has_a_ship = any(unit.kind == "sea" for unit in setups[0].lineups[1].units)
        if all(it.at_sea == at_sea for it in setups) and has_a_ship == at_sea and not setups[0].bombardment:
            break
    target = {"against": battle["defender"]["units"] or "none", "territory_value": rng.choice([0, 2, 6])}
    target |= {"threat": other["attacker"]["units"]} if rng.random() < 0.75 and not setups[1].amphibious else {}
    target |= {"scramble": "2 ftr"} if at_sea and edition == "global" and rng.random() < 0.6 else {}
    return battle["attacker"]["units"], target


@pytest.mark.parametrize("edition", EDITIONS)
def test_one_pass_gives_the_net_of_every_force(edition, monkeypatch):
    rng = Random(edition)
    monkeypatch.setattr(means, "_FORCES_A_BOX", 6)
    for number in range(6):
        rules = {"edition": next_edition(edition, rng), "luck": rng.choice(LUCKS[1:])}
        pool, target = random_target(rng, rules["edition"], rules["luck"], at_sea=number % 2 == 1)
        orders = rng.choice([{}, {"keep_land_units": rng.randint(1, 2)}, {"order_of_loss": list(pool)[::-1]}])
        orders |= {"break_off_best": True}
        question = scenario_from(
            rules | target | {"kind": "plan_attack", "from": pool, "attacker": orders, "aim": "trade"}
        )
        attacks = Attacks(question.subject, Effort())
        assert means.suits_one_lineup(attacks)
        for force, net in np.ndenumerate(nets_of(attacks, unheard)):
            odds = odds_of(rules, attacks.types.counts(force), target, **orders)
            assert net == (pytest.approx(odds["net"], abs=1e-8) if odds else -np.inf), (rules, target, force, orders)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("luck", LUCKS)
def test_a_strafe_has_the_best_net_and_always_sends_something(edition, luck, monkeypatch):
    rng = Random(f"{edition} {luck}")
    for number in range(3):
        monkeypatch.setattr(strafe, "_FEW_WITH_LUCK", rng.choice([0, 1000]))
        rules = {"edition": next_edition(edition, rng), "luck": luck}
        pool, target = random_target(rng, rules["edition"], luck, at_sea=number == 0)
        target = {"threat": pool} | target

        def net(force, rules=rules, target=target):
            if luck != "none":
                return (odds_of(rules, force, target, break_off_best=True) or {"net": -np.inf})["net"]
            if not (to_the_end := odds_of(rules, force, target)):
                return -np.inf
            both = target, target | {"against": {"units": target["against"], "concede": True}}
            rounds = range(1, int(to_the_end["mean_rounds"]))
            leaving = (min(odds_of(rules, force, it, break_off_after=n)["net"] for it in both) for n in rounds)
            return max([to_the_end["net"], *leaving])

        if luck != "none" or "scramble" not in target:
            plan = resolve(rules | target | {"kind": "plan_strafe", "from": pool})
            assert plan["force"] and plan["net"] == pytest.approx(max(map(net, parts_of(pool))), abs=1e-6), plan


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("luck", LUCKS)
def test_a_combat_move_has_the_best_total(edition, luck):
    rng = Random(f"{edition} {luck}")
    rules = {"edition": next_edition(edition, rng), "luck": luck}
    drawn = [random_target(rng, rules["edition"], luck, at_sea=number == 0) for number in range(3)]
    pool = {name: count for units, _ in drawn for name, count in units.items()}
    targets = [target | {"reach": {name: min(n, pool[name]) for name, n in units.items()}} for units, target in drawn]
    options = []
    for target in targets:
        each = ((force, odds_of(rules, force, target, break_off_best=True)) for force in parts_of(target["reach"]))
        options.append([({}, 0), *((force, odds["net"]) for force, odds in each if odds)])
    fitting = (
        it for it in product(*options) if all(sum(f.get(name, 0) for f, _ in it) <= n for name, n in pool.items())
    )
    plan = resolve(rules | {"kind": "plan_split", "aim": "trade", "from": pool, "targets": targets})
    assert plan["proven"] and plan["net"] == pytest.approx(max(sum(net for _, net in it) for it in fitting), abs=1e-6)
    assert plan["net"] == pytest.approx(sum(battle["net"] for battle in plan["battles"]))


def test_the_sharing_of_any_scores_is_the_best():
    rng = np.random.default_rng(Random(1).randrange(99))
    for _ in range(150):
        whole = tuple(rng.integers(1, 4, 3).tolist())
        shapes = [[rng.integers(1, count + 2) for count in whole] for _ in range(rng.integers(1, 6))]
        tables = [rng.integers(-rng.choice([5, 10**12]), 5, shape) for shape in shapes]
        best = {whole: 0}
        for table in tables:
            table[0, 0, 0], before, best = 0, best, {}
            for (left, score), (force, own) in product(before.items(), np.ndenumerate(table)):
                if min(rest := tuple(np.subtract(left, force).tolist())) >= 0:
                    best[rest] = min(best.get(rest, 0), score + own)
        shares = best_shares(tables, whole, unheard)
        assert (np.sum(shares, axis=0) <= whole).all()
        assert sum(table[force] for table, force in zip(tables, shares, strict=True)) == min(best.values())


@pytest.mark.parametrize("luck", LUCKS)
@pytest.mark.parametrize("edition", ["classic", "1942", "global"])
def test_an_attack_by_the_trade_has_the_best_net_of_those_that_take_it(edition, luck):
    rng, rules = Random(f"{edition} {luck}"), {"edition": edition, "luck": luck}
    for _ in range(2):
        pool, target = random_target(rng, edition, luck, at_sea=False)
        pool, wanted = pool | {"infantry": 3, "tank": 2}, {} if luck == "none" else {"chance": 60}
        plan = resolve(rules | target | wanted | {"kind": "plan_attack", "from": pool, "aim": "trade"})
        each = filter(None, (odds_of(rules, force, target) for force in parts_of(pool)))
        best = max((odds["net"] for odds in each if odds["captured"] >= 0.6), default=None)
        assert plan.get("net") == (best and pytest.approx(best, abs=1e-6))


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("luck", LUCKS)
def test_a_defence_against_waves_is_the_cheapest(edition, luck):
    rng = Random(f"{edition} {luck}")
    for number in range(2):
        rules = {"edition": next_edition(edition, rng), "luck": luck}
        battles = [random_battle(rng, rules["edition"], luck, 2, at_sea=False) for _ in range(2 + number)]
        first, *then = (battle["attacker"] for battle in battles)
        have, pool = battles[0]["defender"]["units"], {"infantry": 5} | battles[1]["defender"]["units"]
        keys = rules | {"kind": "plan_defence", "against": first, "then": then, "have": have or "none", "from": pool}
        plan, prices = resolve(keys | ({} if luck == "none" else {"chance": 70})), scenario_from(keys).edition.cost

        def holds(more, rules=rules, have=have, first=first, then=then):
            defender = {name: have.get(name, 0) + more.get(name, 0) for name in have | more} or "none"
            odds = resolve(rules | {"kind": "odds", "attacker": first, "defender": defender, "then": then})
            return 1 - odds["waves"][-1]["held"] >= 0.7 - 1e-10

        cheapest = next(filter(holds, sorted(parts_of(pool), key=prices)), None)
        assert plan["cost"] == (None if cheapest is None else prices(cheapest)), keys


@pytest.mark.parametrize("seed", range(4))
def test_plans_take_best_play_with_luck(seed):
    rng, rules = Random(seed), {"edition": "1942", "luck": "dice", "best_play": True}
    pool, against = {"infantry": 3, "tank": 1, "fighter": 1, "bomber": 1}, random_target(rng, "1942", "dice", False)[1]
    plan = resolve(rules | {"kind": "plan_attack", "from": pool, "against": against["against"], "chance": 30})
    prices, forces = (
        scenario_from(rules | {"attacker": pool, "defender": "none"}).edition.cost,
        filter(None, parts_of(pool)),
    )
    keys = rules | {"kind": "odds", "defender": against["against"]}
    enough = (prices(force) for force in forces if resolve(keys | {"attacker": force})["captured"] >= 0.3)
    assert plan["cost"] == min(enough, default=None)


def test_the_strafe_next_to_a_stack(luckless):
    words = "--from", "6 inf, 2 art, 3 tank, 2 ftr", "--against", "2 inf", "--edition", "1942", "--luck", "dice"
    words += "--territory-value", "2", "--threat", "12 inf, 4 art, 6 tank, 3 ftr"
    plan = luckless("plan", "strafe", *words, "--json").result
    assert (plan["force"], plan["net"]) == ({"infantry": 2, "fighter": 2}, pytest.approx(0.7764215134674521))
    assert "does not pay" in luckless("plan", "strafe", *words[4:], "--from", "1 tank", "--against", "5 inf").text


def test_flags_give_each_target_its_own(luckless):
    words = "--from", "4 inf, 2 ftr, 2 dd", "--edition", "global", "--luck", "dice", "--aim", "trade"
    words += "--against", "1 inf", "--reach", "4 inf, 2 ftr", "--territory-value", "5", "--threat", "2 inf"
    words += "--against", "1 ca", "--scramble", "1 ftr", "--against", "9 inf", "--reach", "1 inf"
    targets = [{"against": "1 inf", "reach": "4 inf, 2 ftr", "territory_value": 5, "threat": "2 inf"}]
    targets += [{"against": "1 ca", "scramble": "1 ftr"}, {"against": "9 inf", "reach": "1 inf"}]
    spec = {"kind": "plan_split", "from": words[1], "edition": "global", "luck": "dice", "aim": "trade"}
    plan = luckless("plan", "split", *words, "--json").result
    assert plan == resolve(spec | {"targets": targets}) and plan["battles"][2]["force"] == {}
    assert "Leave it alone" in luckless("plan", "split", *words).text


def test_a_plan_against_its_own_side_says_so(luckless):
    luckless("game", "new", "war.yaml", "--edition", "1942")
    words = "plan", "split", "--from", "9 inf", "--game", "war.yaml", "--aim", "trade", "--at", "belorussia"
    assert "own side" not in luckless(*words).text
    assert "Karelia S.S.R. is held by the attacker's own side" in luckless(*words, "--at", "karelia").text


def test_an_error_in_a_target_names_its_line(luckless, folder):
    lines = "kind: plan_split", "aim: trade", "from: 3 inf", "targets:", "  - against: 1 inf", "  - against: 2 inf"
    for last, words in (("    threat: 2 tnak", ["line 7", "threat"]), ("  - name: Orel", ["line 7", "defenders"])):
        (folder / "move.yaml").write_text("\n".join([*lines, last]))
        ran = luckless("run", "move.yaml")
        assert ran.status == 2 and all(word in ran.out + ran.err for word in words)


def test_a_move_that_is_too_large_gets_a_rough_answer(monkeypatch):
    monkeypatch.setattr(move, "_MOST_FORCES", 0)
    monkeypatch.setattr(move, "_A_LONG_SEARCH", 0)
    plan = resolve({"kind": "plan_split", "aim": "trade", "from": "9 inf, 3 arm", "against": ["2 inf", "1 arm"]})
    assert not plan["proven"] and plan["net"] > 0


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ussr-1942", "germany-global"])
def test_the_first_turns_are_proven(luckless, name):
    plan = luckless("run", FIRST_TURNS / f"{name}.yaml", "--json").result
    assert plan["proven"] and plan["net"] > 0 and plan["battles"][0]["force"]
