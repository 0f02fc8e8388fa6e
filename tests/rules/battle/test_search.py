"""What a search needs of a game: a key for each state, and the outcomes of each roll."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from random import Random

import pytest
from support.random_battles import random_battle, with_a_past
from support.slow_walk import walk

from luckless import resolve
from luckless.pipeline.building import scenario_from
from luckless.rules.battle import engine
from luckless.rules.editions.edition import BUILT_IN
from luckless.rules.point_luck import game
from luckless.rules.protocol import Chance, Finished, Throw


@pytest.mark.parametrize(
    "dice",
    [((1, 1),), ((2, 1), (1, 3), (2, 4)), ((2, 2), (2, 6)), ((3, 6),), ((1, 0),), ((4, 0),), ((1, 3), (2, 4, 2))],
)
def test_outcomes_equal_a_count_over_every_roll(dice):
    dice = tuple(Throw(*throw) for throw in dice)
    needed = [throw.hits_on for throw in dice for _ in range(throw.size)]
    whose = [(i, unit) for i, throw in enumerate(dice) for unit in range(throw.units) for _ in range(throw.each)]

    def result(faces):
        hitting = {unit for face, most, unit in zip(faces, needed, whose, strict=True) if face <= most}
        return len(hitting) if any(needed) else tuple(sorted(faces))

    counted = Counter(map(result, product(range(1, 7), repeat=len(needed))))
    outcomes = list(Chance(0, "main", dice).outcomes())
    assert len(outcomes) == len(counted)
    assert {result(faces): chance * 6 ** len(needed) for faces, chance in outcomes} == pytest.approx(counted)


def test_a_raid_can_be_walked():
    # Two bombers: each gets through 5 times in 6, for 3.5 on average.
    endings = walk(scenario_from({"kind": "raid", "bombers": 2, "luck": "dice"}).subject)
    assert sum(result.ipc_damage * chance for result, chance in endings) == pytest.approx(2 * 3.5 * 5 / 6)


def test_a_walk_of_the_card_gives_its_odds():
    spec = {"kind": "point_luck", "attack": "bombers", "units": 4, "target": 5, "placement": [3, 1, 1]}
    states = {}

    @cache
    def lost(key):
        waiting = game.pending(states[key])
        if isinstance(waiting, Finished):
            return states[key].destroyed
        answers = waiting.outcomes() if isinstance(waiting, Chance) else [(waiting.default, 1)]
        return sum(chance * lost(known(game.apply(states[key], answer))) for answer, chance in answers)

    def known(step):
        return states.setdefault(step[0].key, step[0]).key

    mean = sum(units * chance for units, chance in enumerate(resolve(spec)["odds"]))
    assert lost(known(game.start(scenario_from(spec).subject))) == pytest.approx(mean)
    assert len(states) < 6**3


@pytest.mark.parametrize("luck", ["none", "low", "dice"])
@pytest.mark.parametrize("edition", BUILT_IN)
def test_states_with_one_key_have_one_future(edition, luck):
    rng, met_again = Random(f"{edition} {luck}"), 0

    def future(state):
        waiting = engine.pending(state)
        if isinstance(waiting, Finished):
            return waiting.result.outcome, waiting.result.sides
        answers = [faces for faces, _ in waiting.outcomes()] if isinstance(waiting, Chance) else waiting.legal
        return getattr(waiting, "default", None), tuple(engine.apply(state, answer)[0].key for answer in answers)

    for _ in range(12):
        setup = scenario_from(with_a_past(rng, random_battle(rng, edition, luck, most=3))).subject.first
        states = defaultdict(set)
        for _ in range(12):
            state, _ = engine.start(setup, engine.ASK_EVERYTHING)
            while True:
                states[state.key].add((state.round, state.shots, state.taking, future(state)))
                if isinstance(waiting := engine.pending(state), Finished):
                    break
                rolled = isinstance(waiting, Chance) and tuple(rng.choices(range(1, 7), k=waiting.size))
                state, _ = engine.apply(state, rolled or rng.choice(waiting.legal))
        assert all(len({way[-1] for way in ways}) == 1 for ways in states.values()), setup.armies
        met_again += sum(len(ways) > 1 for ways in states.values())
    assert met_again or luck == "none"
