import json
from collections import Counter
from random import Random

import pytest
from support import battle, odds
from support.random_battles import random_battle, random_chain, with_a_past, with_counted_orders, with_owners
from support.slow_walk import walk

from luckless import BadInput, resolve
from luckless.pipeline.building import scenario_from
from luckless.rules.editions.edition import BUILT_IN
from luckless.rules.operation.operation import as_battle


def one_by_one(role, edition="1942", **side):
    spec = {"attacker": "1 inf", "defender": "1 inf", "edition": edition} | {role: side}
    setup, role = scenario_from(spec).subject.first, role == "defender"
    stacks = zip(setup.lineups[role].stacks, setup.health[role], strict=True)
    return " ".join(f"{stack.owner}{stack.unit.short}" for stack, health in stacks for _ in range(health // 6))


@pytest.mark.parametrize(
    ("order", "line"),
    [
        ("3 inf, art, inf", "inf inf inf art art inf tank"),
        ("3 inf > art > inf", "inf inf inf art art inf tank"),
        ("1 tank, 1 art", "tank art inf inf inf inf art"),
        ("inf, art, tank, 1 inf", "inf inf inf art art tank inf"),
        ("rest, 1 art, 2 inf", "inf inf art tank art inf inf"),
        ("1 inf, 1 art, 1 inf, 1 art", "inf art inf art inf inf tank"),
        ("9 art, 2 ftr", "art art inf inf inf inf tank"),
        (["2 infantry", "tank"], "inf inf tank inf inf art art"),
    ],
)
def test_counts(order, line):
    assert one_by_one("attacker", units="4 inf, 2 art, 1 tank", order_of_loss=order) == line


def test_one_gun_is_kept_for_last():
    for order in ("rest, 1 aa", "aa, inf, ftr, 1 aa", "1 aa, inf, ftr, aa"):
        assert one_by_one("defender", units="2 aa, 2 inf, 1 ftr", order_of_loss=order) == "aa inf inf ftr aa"


def test_counts_among_allies_take_the_first_power_first():
    units = "ussr: 2 inf, 1 art; uk: 2 inf"
    assert one_by_one("defender", units=units, order_of_loss="3 inf, art") == "ussrinf ussrinf ukinf ussrart ukinf"
    assert one_by_one("defender", units=units, order_of_loss="rest, 1 inf") == "ussrinf ussrinf ukinf ussrart ukinf"
    assert one_by_one("defender", units=units, order_of_loss="1 uk inf") == "ukinf ussrinf ussrinf ukinf ussrart"


@pytest.mark.parametrize(
    ("kept", "line"),
    [(1, "inf inf ftr tank"), (2, "inf ftr inf tank"), (3, "ftr inf inf tank"), (9, "ftr inf inf tank")],
)
def test_keep_land_units(kept, line):
    assert one_by_one("attacker", units="2 inf, 1 tank, 1 ftr", keep_land_units=kept) == line
    assert one_by_one("attacker", units="2 inf, 1 tank, 1 ftr", keep_land_units=kept, order_of_loss="inf, ftr") == line


@pytest.mark.parametrize("order", ["inf, inf", "0 inf", "inf, 3", "rest, rest"])
def test_an_order_that_cannot_be_followed_is_refused(order):
    with pytest.raises(BadInput, match="3 inf, art, inf"):
        battle({"units": "3 inf", "order_of_loss": order}, "1 inf")


@pytest.mark.parametrize("edition", BUILT_IN)
def test_no_unit_is_lost_or_gained_and_a_saved_fight_is_the_same(edition, luckless, folder):
    rng = Random(edition)
    for seed in range(25):
        spec = with_counted_orders(rng, with_a_past(rng, random_battle(rng, edition, rng.choice(["none", "dice"]))))
        plain = resolve(spec | {"seed": seed})
        setup = scenario_from(spec).subject.first
        start = Counter(spec["defender"]["units"]) + Counter(spec["defender"].get("cargo", {}))
        fighting = {name: n for name, n in start.items() if setup.edition.fights(setup.edition.units[name])}
        assert (
            sum((Counter(plain["defender"][key]) for key in ("survivors", "lost", "rebuilding")), Counter()) == fighting
        )
        (folder / "in.json").write_text(
            json.dumps(spec | {"seed": seed, "defender": with_owners(rng, spec["defender"])})
        )
        fought = luckless("battle", "in.json", "--save", "out.yaml", "--force", "--json").result
        again = luckless("run", "out.yaml", "--json").result
        assert [again[key] for key in ("rounds", "attacker", "defender")] == [
            fought[key] for key in ("rounds", "attacker", "defender")
        ]


@pytest.mark.parametrize("edition", ["classic", "1942", "global"])
def test_waves_against_a_counted_order_equal_one_battle_after_another(edition):
    rng = Random(edition)
    for _ in range(12):
        spec = with_counted_orders(rng, random_chain(rng, edition, "low", most=3))
        spec["then"], wave = [spec["attacker"]], spec["attacker"]
        first = scenario_from(spec).subject
        held = 0
        for result, chance in walk(first.operations[0]):
            later = [(result, 1)] if result.taken else walk(as_battle(result.next_battle(first.then[0])))
            held += chance * sum(part for ending, part in later if ending.taken)
        assert resolve(spec)["waves"][1]["held"] == pytest.approx(held, abs=1e-9), (spec, wave)


@pytest.mark.parametrize("orders", [{"order_of_loss": "1 ftr, 1 arm, inf"}, {"keep_land_units": 2}])
def test_the_planner_finds_the_cheapest_force_under_such_orders(orders):
    forces = [{"infantry": i, "tank": t, "fighter": f} for i in range(5) for t in range(4) for f in range(3)][1:]
    winners = [force for force in forces if battle({"units": force, **orders}, "3 inf, aa")["captured"]]
    plan = resolve({"kind": "plan_attack", "from": {"units": "4 inf, 3 arm, 2 ftr", **orders}, "against": "3 inf, aa"})
    assert plan["cost"] == min(3 * f["infantry"] + 5 * f["tank"] + 12 * f["fighter"] for f in winners)


class TestStrandedAircraft:
    SIDES = "4 sub", "1 cv, 2 ftr"

    def test_they_count_as_lost_only_on_request(self):
        kept, lost = (odds(*self.SIDES, edition="global", luck="dice", lose_stranded=it) for it in (False, True))
        assert kept["defender"]["survivors"]["fighter"] == pytest.approx(2)
        unhurt = lost["defender"]["survivors"]["fighter"] / 2  # nothing lands on a damaged carrier either
        assert 0 < unhurt < 1 - kept["cleared"]
        assert lost["defender"]["ipc_lost"] == pytest.approx(kept["defender"]["ipc_lost"] + 20 * (1 - unhurt))

    def test_a_battle_takes_them_off_the_board(self, luckless):
        result = battle(*self.SIDES, lose_stranded=True)["defender"]
        assert (result["lost"], result["ipc_lost"], result["repairs"]) == ({"carrier": 1, "fighter": 2}, 42, [])
        assert "no deck is left for 2 fighters" in luckless("battle", *self.SIDES, "--lose-stranded").text

    def test_a_damaged_one_is_not_paid_for(self):
        fleet = {"units": "1 cv, 1 ftr", "damage": {"fighter": 2}, "lose_stranded": True}
        assert battle("4 sub", fleet)["defender"]["ipc_lost"] == 18 + 12
