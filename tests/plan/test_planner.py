"""Stopping a search, which works the same way for every question and every judge."""

import pytest
from support.pools import plan_for

from luckless import resolve
from luckless.plan.planner import Interrupted
from luckless.progress import OutOfTime, TooHard, Watch
from luckless.report.json.plan import plan_data
from luckless.report.pages.plans.page import plan_summary
from luckless.rules.editions.edition import built_in
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules, set_up
from luckless.rules.house_rules import HouseRules
from luckless.rules.operation.operation import as_battle

CLASSIC = built_in("classic")
POOL, FEW, MANY = Army({"infantry": 30, "tank": 10, "fighter": 4}), Army({"infantry": 2}), Army({"infantry": 14})


def stopped(kind, luck, why):
    """Return the plan of a search that is stopped at its first chance after it has told of an answer."""
    found, rules = [], Rules(CLASSIC, HouseRules(), luck)

    def impatient(done):
        if found:
            raise why

    chance = None if luck == "none" else 0.9
    pool, against, keys = {
        "attack": (POOL, [MANY], {"chance": chance}),
        "defence": (None, [MANY], {"chance": chance}),
        "split": (POOL, [FEW, FEW], {}),
        "strafe": (POOL, [FEW], {}),
        "losses": (None, [], {"battle": as_battle(set_up(CLASSIC, POOL, MANY, luck=luck))}),
    }[kind]
    watch = Watch(impatient, found.append)
    if why is not KeyboardInterrupt:
        return plan_for(kind, rules, pool, *against, watch=watch, **keys)
    with pytest.raises(Interrupted) as stop:
        plan_for(kind, rules, pool, *against, watch=watch, **keys)
    return stop.value.plan


@pytest.mark.parametrize("why", [KeyboardInterrupt, OutOfTime, TooHard])
@pytest.mark.parametrize("luck", ["none", "low"])
@pytest.mark.parametrize("kind", ["attack", "defence", "split", "strafe", "losses"])
def test_a_stopped_search_never_calls_its_answer_best(kind, luck, why):
    plan = stopped(kind, luck, why)
    text = " ".join(getattr(block, "lead", "") + getattr(block, "text", "") for block in plan_summary(plan))
    assert (plan_data(plan)["found"], plan_data(plan)["proven"]) == (True, False)
    assert "a better answer may exist" in text and "Proven" not in text and "Best is" not in text


def test_a_time_limit_does_not_cut_an_order_to_break_off_short():
    battle = {"attacker": {"units": "60 inf, 20 arm, 5 ftr", "break_off_best": True}, "defender": "70 inf, 4 ftr"}
    battle |= {"luck": "dice", "seed": 1}
    assert resolve(battle | {"time_limit": 1e-9}) == resolve(battle)
