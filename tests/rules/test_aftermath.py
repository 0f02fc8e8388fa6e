"""What one battle leaves for the next."""

from collections import Counter
from random import Random

import pytest
from support import battle, odds
from support.random_battles import EDITIONS, random_battle, random_chain, units_of, with_counted_orders, with_owners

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
            assert all(units[name].submarine or (setup.at_sea and units[name].kind == "air") for name in withdrawn)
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
        hit = result.get("first_hits", {}) if not edition.switches.ships_mend else {}
        room = 2 * (there.get("carrier", 0) - hit.get("carrier", 0))
        for name in ("fighter", "tactical_bomber") if at_sea else ():
            if name in there:
                there[name] = min(there[name], room)
                room -= there[name]
        side = {"units": there | fixtures, "cargo": cargo}
        side |= {"first_hits": result.get("first_hits", {})} if not edition.switches.ships_mend else {}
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


class TestAircraftWithoutADeck:
    @pytest.mark.parametrize("luck", ["none", "low", "dice"])
    def test_do_not_hold_the_zone_that_they_cleared(self, luck):
        solved = odds("6 ftr", "1 dd", counter="2 dd", edition="global", luck=luck)
        assert solved["counter"]["held"] == 0
        assert solved["counter"]["attacker_ipc_lost"] == pytest.approx(solved["attacker"]["ipc_lost"])

    def test_do_not_meet_the_next_wave(self):
        # 24 DP sink the carrier at once. The submarines cannot hit the fighters, which then have nowhere to stay.
        solved = odds("12 sub", "1 cv, 2 ftr", then=["1 dd"], edition="1942", luck="none")
        assert [(wave["held"], wave["attacker_ipc_lost"], wave["defender_ipc_lost"]) for wave in solved["waves"]] == [
            (0, 0, 14),
            (1, 0, 14),
        ]

    @pytest.mark.parametrize(
        ("fleet", "stay"),
        [
            ("1 cv, 1 ftr, 3 tac, 1 bmr", {"carrier": 1, "fighter": 1, "tactical_bomber": 1}),
            ("1 cv, 3 ftr, 2 tac", {"carrier": 1, "fighter": 2}),
            ("1 cv, 1 damaged cv, 4 ftr", {"carrier": 2, "fighter": 2}),
            ("1 damaged cv, 2 ftr", {"carrier": 1}),
        ],
    )
    def test_the_best_defenders_get_the_working_decks(self, fleet, stay):
        result = fight(scenario_from({"attacker": fleet, "defender": "1 trn", "edition": "global"}).subject).result
        assert result.holders().units == result.army(0).units == stay

    def test_an_allys_carrier_serves(self):
        spec = {"attacker": strafe("1 trn"), "defender": "uk: 3 ftr; usa: 1 cv", "edition": "1942"}
        holders = fight(scenario_from(spec).subject).result.holders()
        assert {share.power: share.units for share in holders.owners} == {"uk": {"fighter": 2}, "usa": {"carrier": 1}}

    def test_those_that_are_lost_on_request_are_the_same_that_would_fly_home(self):
        fleet = {"units": "1 cv, 2 ftr, 1 tac", "lose_stranded": True}
        assert battle(strafe("1 trn"), fleet, edition="global")["defender"]["lost"] == {"tactical_bomber": 1}

    def test_the_page_says_so(self, luckless):
        asked = "odds", "--counter", "2 dd", "--edition", "global"
        assert "fly to land" in luckless(*asked, "6 ftr", "1 dd").text
        assert "fly to land" not in luckless(*asked, "3 ca", "1 dd").text

    @pytest.mark.parametrize("luck", ["none", "dice"])
    @pytest.mark.parametrize("edition", EDITIONS)
    def test_no_later_battle_has_more_of_them_than_decks_and_none_leaves_a_deck_free(self, edition, luck):
        rng, flown = Random(f"decks {edition} {luck}"), 0
        for seed in range(150):
            spec = random_battle(rng, edition, luck, most=4, at_sea=True)
            spec = with_counted_orders(rng, spec) if seed % 2 else spec
            if seed % 3 == 0 and "order_of_loss" not in spec["defender"]:
                spec["defender"] = with_owners(rng, spec["defender"])
            setup = scenario_from(spec).subject.first
            units, mends = setup.edition.units, setup.edition.switches.ships_mend
            for _ in range(3 if setup.at_sea else 0):
                result = fight(as_battle(setup), Tape(seed)).result
                for role, side in enumerate(result.sides):
                    army, left = result.army(role), side.remains()
                    working = Counter(left.units) - Counter({} if mends else left.first_hits)
                    decks = sum(units[name].deck * count for name, count in working.items())
                    could = [name for name in Counter(left.units).elements() if units[name].needs_deck]
                    stay = [name for name in Counter(army.units).elements() if units[name].kind == "air"]
                    defence = [sorted((units[name].defence for name in names), reverse=True) for names in (stay, could)]
                    assert defence[0] == defence[1][:decks], spec
                    flown += len(could) > decks
                setup = result.next_battle(Army({"fighter": rng.randint(1, 3), "carrier": 1}))
                holders = setup.armies[1].units
                aircraft = sum(count for name, count in holders.items() if units[name].kind == "air")
                assert aircraft <= sum(units[name].deck * count for name, count in holders.items()), spec
        assert flown > 20
