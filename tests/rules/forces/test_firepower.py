"""A new rule of fire is followed by every solver, and a new trait or order is declined by those that assume things."""

from itertools import product

import pytest
from support import odds
from support.plain_search import Minimax
from support.pools import subforces
from support.slow_walk import walk

from luckless import resolve
from luckless.files.editions import edition_of
from luckless.files.values import HERE
from luckless.pipeline.building import scenario_from
from luckless.play.fight import fight
from luckless.rules.battle import fire
from luckless.rules.counts import added, without
from luckless.rules.editions.edition import built_in
from luckless.rules.forces import firepower
from luckless.rules.forces.army import Army
from luckless.rules.forces.firepower import rates_of
from luckless.rules.forces.known import Known


def test_rates_are_what_the_rules_say():
    setup = scenario_from(
        {"attacker": "inf, art, tank, tac", "defender": "inf, bmr", "edition": "global"}
    ).subject.first
    attack, defence = map(rates_of, setup.lineups)
    assert (list(attack.alone.values()), attack.lifts) == ([1, 2, 3, 3], [1, 1])
    assert (list(defence.alone.values()), defence.lifts) == ([2, 1], [])


def test_support_that_is_no_plain_sum_has_no_rates():
    edition = {
        "extends": "classic",
        "units": {"infantry": {"supported_by": ["infantry"]}, "tank": {"supported_by": ["infantry"]}},
    }
    assert (
        rates_of(
            scenario_from({"attacker": "inf, tank", "defender": "inf", "edition": edition}).subject.first.lineups[0]
        )
        is None
    )


@pytest.mark.parametrize("luck", ["low", "dice"])
@pytest.mark.parametrize(
    "supporters",
    [
        {"infantry": ["tank"], "fighter": ["tank"]},
        {"infantry": ["tank", "fighter"], "tank": ["fighter"]},
        {"infantry": ["infantry"], "tank": ["infantry"]},
    ],
)
def test_the_odds_follow_support_that_is_shared_or_passed_on(supporters, luck):
    edition = {"extends": "classic", "units": {name: {"supported_by": by} for name, by in supporters.items()}}
    spec = {"attacker": "2 inf, 2 tank, 1 ftr", "defender": "4 inf", "edition": edition, "luck": luck}
    mean = sum(chance * result.trade for result, chance in walk(scenario_from(spec).subject))
    assert resolve(spec | {"kind": "odds"})["trade"]["mean"] == pytest.approx(mean)


@pytest.fixture
def two_dice_a_bomber(monkeypatch):
    """A trial rule, put only where the engine looks. It has an edition of its own, so that no cache outlives it."""
    usual = firepower.terms_of

    def terms_of(*question):
        return [term._replace(units=term.units * (1 + term.unit.raids)) for term in usual(*question)]

    for module in (firepower, fire):
        monkeypatch.setattr(module, "terms_of", terms_of)
    return {"edition": {"extends": "classic"}}


def test_the_odds_follow_a_new_rule_of_fire(two_dice_a_bomber):
    # In a round the bomber hits 8 times in 9, and the infantry once in 3: 16 clean wins to 8 draws and 1 loss.
    result = odds("1 bmr", "1 inf", luck="dice", **two_dice_a_bomber)
    assert result["outcomes"]["attacker_wins"] == pytest.approx(16 / 25)


def test_plans_and_best_play_follow_it(two_dice_a_bomber):
    pool, targets = {"infantry": 12, "tank": 8, "bomber": 5}, ["9 inf, 2 arm", "12 inf, 1 ftr"]
    edition = edition_of(two_dice_a_bomber["edition"], HERE)

    def fought(force, target, **keys):
        return fight(scenario_from({"attacker": force, "defender": target, "edition": edition} | keys).subject).result

    results = [[(force, fought(force, target)) for force in subforces(pool) if force] for target in targets]
    first, second = ([(force, result.ipc_lost(0)) for force, result in each if result.captured] for each in results)
    losses = [one + two for a, one in first for b, two in second if not without(added(a, b), pool)]
    split = resolve({"kind": "plan_split", "from": pool, "against": targets} | two_dice_a_bomber)
    assert (split["taken"], split["ipc_lost"]) == (2, min(losses))
    for attack, defence in product(
        ["2 inf, 1 bmr", "1 inf, 2 bmr", "3 inf, 1 arm"], ["3 inf", "2 inf, 1 bmr", "4 inf"]
    ):
        _, expected = Minimax(
            scenario_from({"attacker": attack, "defender": defence, "edition": edition}).subject
        ).line()
        best = fought(attack, defence, best_play=True)
        assert (best.captured, best.trade) == (expected.captured, expected.trade)


def test_an_allow_list_declines_what_it_does_not_name():
    units, known = built_in("revised").units, Known(traits="attack defence cargo", keys="repair")
    assert known.covers([units["tank"]], [Army().with_keys(repair=False)])
    assert not known.covers([units["infantry"]], [])  # it takes support
    assert not known.covers([], [Army().with_keys(save_air=True)])
