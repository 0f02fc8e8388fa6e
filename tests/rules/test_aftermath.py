"""What one battle leaves for the next."""

from collections import Counter
from random import Random

import pytest
from support import battle, odds
from support.random_battles import random_battle, random_chain, units_of

from luckless import resolve
from luckless.pipeline.building import scenario_from
from luckless.play.dice import Tape
from luckless.play.fight import fight
from luckless.rules.editions.edition import BUILT_IN, built_in
from luckless.rules.forces.army import Army
from luckless.rules.operation.operation import as_battle
from luckless.rules.orders import Orders

ROLES = ("attacker", "defender")


def strafe(units):
    return {"units": units, "break_off_after": 1}


def test_sacrificed_cargo_does_not_come_back():
    # 2 DP: the transport's bill of 3 is paid and the tank's 2 cannot be, so 3 + 5. Then the empty transport sinks: 8.
    solved = odds(strafe("1 sub"), {"units": "1 trn (1 arm)", "cash": 3}, luck="none", then=["3 bb"])
    assert [wave["defender_ipc_lost"] for wave in solved["waves"]] == [8, 16]


def test_a_treasury_pays_only_once():
    # Each fighter deals 3 DP, half of 24. The first bill empties the treasury, so the second is a sacrifice.
    solved = odds(strafe("1 ftr"), {"units": "1 bb", "cash": 12}, luck="none", then=["1 ftr"])
    assert [wave["defender_ipc_lost"] for wave in solved["waves"]] == [12, 12 + 24]


def test_the_winner_meets_the_counter_with_the_cash_that_it_has_left():
    # The tanks take 2 DP and pay 2. The counter leaves 1 DP on one, whose bill of 1 is then a sacrifice of 5.
    def lost(cash):
        solved = odds({"units": "3 arm", "cash": cash}, "1 inf", luck="none", counter="1 inf")
        return solved["counter"]["attacker_ipc_lost"]

    assert (lost(3), lost(2)) == (2 + 1, 2 + 5)


def everything(army):
    return Counter(army.units) + Counter(army.cargo)


@pytest.mark.parametrize("luck", ["none", "low", "dice"])
@pytest.mark.parametrize("edition", BUILT_IN)
def test_over_a_chain_each_unit_is_accounted_for_once_and_nobody_overspends(edition, luck):
    rng, units, bills = Random(f"{edition} {luck}"), built_in(edition).units, 0
    for seed in range(120):
        spec = random_battle(rng, edition, luck, most=5, at_sea=seed % 3 > 0)
        spec["attacker"] = spec["attacker"] | {"break_off_after": 1}
        spec["defender"] |= {"cash": rng.randint(0, 15), "concede": False}
        setup = scenario_from(spec).subject.first
        start, cash = everything(setup.armies[1]), spec["defender"]["cash"]
        gone, paid = Counter(), 0
        for _ in range(4):
            result = fight(as_battle(setup), Tape(seed)).result
            if result.taken:
                break
            defender = result.sides[1]
            withdrawn = Counter(defender.survivors) - everything(result.army(1, with_away=False))
            assert all(units[name].submarine for name in withdrawn)
            gone += Counter(defender.lost) + Counter(defender.rebuilding) + withdrawn
            paid += sum(bill.cost for bill in defender.bills)
            bills += len(defender.bills)
            wave = Army(
                {"submarine" if setup.at_sea else "infantry": rng.randint(1, 3)}, orders=Orders(break_off_after=1)
            )
            setup = result.next_battle(wave)
            assert everything(setup.armies[1]) + gone == start, spec
            assert setup.armies[1].cash == cash - paid >= 0, spec
    assert bills > 100 or luck != "none"


def fought_by_hand(chain):
    """The IPC that each side has lost after each battle of a chain, carrying each JSON result over with a pencil."""
    edition, at_sea = built_in(chain["edition"]), scenario_from(chain).subject.operations[0].first.at_sea
    units, lost, totals = edition.units, [0, 0], []
    fixtures = {name: n for name, n in chain["defender"]["units"].items() if not edition.fights(units[name])}

    def fight(attacker, defender, attacking):
        result = battle(attacker, defender, edition=chain["edition"], house_rules=chain["house_rules"])
        lost[attacking] += result["attacker"]["ipc_lost"]
        lost[1 - attacking] += result["defender"]["ipc_lost"]
        totals.append(tuple(lost))
        return result

    def left(typed, result, stays):
        there = {name: n for name, n in result["survivors"].items() if stays(units[name])}
        cargo = {name: there.pop(name) for name in list(there) if at_sea and units[name].kind == "ground"}
        side = {"units": there | fixtures, "cargo": cargo}
        side |= {"first_hits": result.get("first_hits", {})} if chain["edition"] == "global" else {}
        return side | ({"cash": typed["cash"] - sum(r["cost"] for r in result["repairs"])} if "cash" in typed else {})

    defender = chain["defender"]
    orders = {key: defender[key] for key in ("order_of_loss", "repair", "concede") if key in defender}
    for wave in (chain["attacker"], *chain["then"]):
        result = fight(wave, defender, 0)
        if result["captured"] or (at_sea and result["outcome"] in ("attacker_wins", "defender_conceded")):
            if "counter" in chain:
                holders = left(wave, result["attacker"], lambda u: u.kind == "ground" or (at_sea and u.defends_at_sea))
                fight(chain["counter"], holders, 1)
            break
        defender = orders | left(defender, result["defender"], lambda unit: True)
    return totals


@pytest.mark.parametrize("edition", BUILT_IN)
def test_luckless_waves_equal_their_battles_fought_by_hand(edition):
    rng, compared = Random(edition), 0
    while compared < 200:
        chain = random_chain(rng, edition, "none", most=3)
        armies = [chain["attacker"], chain["defender"], *chain["then"], chain.get("counter", chain["attacker"])]
        at_sea = scenario_from(chain).subject.operations[0].first.at_sea
        for army in armies:  # JSON does not say which units left the battle
            army.pop("withdraw_subs_after", None), army.pop("overland", None)
            army["cash"] = rng.randint(0, 12)
        if at_sea and not all({*army["units"]} & {*units_of(edition, "sea")} for army in armies):
            continue  # by hand, aircraft alone would fight over land
        solved = resolve(chain)
        last = solved.get("counter") or solved["waves"][-1]
        assert (last["attacker_ipc_lost"], last["defender_ipc_lost"]) == fought_by_hand(chain)[-1], chain
        compared += 1
