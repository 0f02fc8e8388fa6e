"""A rule that the odds solver could not follow must fail, not give wrong odds."""

import pytest

from luckless.pipeline.building import scenario_from
from luckless.rules.battle import engine
from luckless.rules.battle.between_rounds import BetweenRounds
from luckless.rules.battle.state import Battlefield


@pytest.mark.parametrize("rule", [lambda view: view.health, lambda view: view.setup, lambda view: view.round])
def test_a_rule_between_rounds_cannot_count_units_or_rounds(rule):
    state, _ = engine.start(scenario_from({"attacker": "3 inf", "defender": "2 inf", "luck": "dice"}).subject.first)
    with pytest.raises(AttributeError):
        rule(BetweenRounds(Battlefield(state)))


def test_all_that_it_sees_of_a_side_is_the_same_for_any_number_of_units():
    def stances(attacker):
        state, _ = engine.start(
            scenario_from({"attacker": attacker, "defender": "5 inf", "luck": "dice"}).subject.first
        )
        return [BetweenRounds(Battlefield(state)).stance(role) for role in (0, 1)]

    assert stances("1 inf, 1 ftr") == stances("9 inf, 4 ftr") != stances("9 inf")
