"""Orders of loss that are sifted from one table, against the same orders solved one by one."""

from random import Random

import pytest
from support.random_battles import EDITIONS, random_battle, with_owners

from luckless import cores, resolve
from luckless.errors import BadInput
from luckless.pipeline.building import scenario_from
from luckless.plan.exhaustive.orders import entrants_of
from luckless.plan.questions import losses
from luckless.progress import UNWATCHED, unheard
from luckless.solver.figures import CHANCE, TRADE
from luckless.solver.kernel import kernel_numpy, kernels
from luckless.solver.probabilities import Probabilities
from luckless.solver.sieve import sieve_for

pytestmark = pytest.mark.skipif(kernels.kernel is kernel_numpy, reason="only the compiled kernel sifts")


def searches(rng, edition, luck, count):
    while count:
        spec = random_battle(rng, edition, luck, most=3) | {"kind": "plan_losses"}
        spec["side"] = side = rng.choice(["attacker", "defender"])
        spec[side]["spare_carriers"] = rng.random() < 0.3
        spec[side] = with_owners(rng, spec[side]) if rng.random() < 0.15 else spec[side]
        try:
            search = losses.LossesSearch(scenario_from(spec).subject, UNWATCHED)
        except BadInput:  # such as a side with nothing that fights
            continue
        if 3 < len(search._orders()) <= 60:
            count -= 1
            yield spec, search


@pytest.mark.parametrize("luck", ["dice", "low"])
@pytest.mark.parametrize("edition", EDITIONS)
def test_each_order_has_the_odds_of_its_own_battle(edition, luck):
    sifted = 0
    for spec, search in searches(Random(f"{edition} {luck}"), edition, luck, 14):
        orders, role = search._orders(), search.question.role
        sieve = sieve_for(search._operation(orders[0]).last, role, orders[-1].keep_land)
        entrants = sieve and entrants_of(orders, lambda it, search=search: search._operation(it).last, role, sieve)
        for number, lineup, places in entrants or ():
            operation = search._operation(orders[number])
            chance, trade = (Probabilities(role).of(operation, it, unheard) for it in (CHANCE, TRADE))
            (exact,), (rough,) = (sieve.sift(lineup, [places], least, unheard) for least in (1e-18, 1e-2))
            assert exact == pytest.approx((chance, 1 - chance, trade), abs=1e-9), (spec, orders[number])
            assert rough.taken <= chance + 1e-12 and rough.not_taken <= 1 - chance + 1e-12
        sifted += bool(entrants)
    assert sifted >= 4


@pytest.mark.parametrize(
    "spec",
    [
        {"attacker": "3 sub, 2 dd, 1 cv, 2 ftr, 1 bmr", "defender": "2 sub, 2 dd, 1 bb, 1 cv, 2 ftr, 2 trn"},
        {"attacker": "3 sub, 2 dd, 1 cv, 3 ftr", "defender": "2 sub, 2 dd, 1 ca, 1 cv, 2 ftr", "side": "defender"},
        {
            "attacker": {"units": "3 sub, 2 dd, 1 cv, 2 ftr, 1 bmr", "break_off_after": 2},
            "defender": "2 sub, 1 bb, 1 trn",
        },
        {"attacker": "5 inf, 2 art, 2 ftr, 2 bmr", "defender": "8 inf, 1 tank, 1 aa"},
        {"attacker": "9 inf, 2 art, 3 tank, 2 ftr", "defender": "4 inf, 1 aa", "luck": "low"},
    ],
)
def test_the_plan_is_that_of_trying_them_one_by_one_on_any_number_of_cores(spec, monkeypatch):
    spec = {"kind": "plan_losses", "edition": "global", "luck": "dice"} | spec
    with monkeypatch.context() as patch:
        patch.setattr(losses, "_FEW", 10**9)
        one_by_one = resolve(spec)
    for count in (1, 3):
        monkeypatch.setattr(cores, "cores", lambda count=count: count)
        assert resolve(spec) == one_by_one
