"""The judge of the odds solver: every result of every roll, through the engine itself."""

from collections import defaultdict

import pytest

from luckless import resolve
from luckless.pipeline.building import scenario_from
from luckless.rules.battle.events import RoundBegan
from luckless.rules.protocol import Finished


def walk(operation):
    return walk_with_rounds(operation)[0]


def walk_with_rounds(operation):
    """Each way to end, as (result, chance), and the mean rounds.

    It stops once it has been to every state, and less than 1e-13 is still fighting.
    """
    numbers, pending, states, onward = {}, [], [], {}  # a state goes by its number, since its key is slow to hash

    def number_and_rounds(state, events):
        number = numbers.setdefault(state.key, len(states))
        if number == len(states):
            states.append(state)
            pending.append(operation.pending(state))
        return number, sum(isinstance(event, RoundBegan) for event in events)

    first, rounds = number_and_rounds(*operation.start())
    fighting, ended = {first: 1.0}, defaultdict(float)
    while sum(fighting.values()) > 1e-13 or len(onward) + len(ended) < len(states):
        before, fighting = fighting, defaultdict(float)
        for number, mass in before.items():
            if isinstance(pending[number], Finished):
                ended[number] += mass
                continue
            if number not in onward:
                onward[number] = [
                    (*number_and_rounds(*operation.apply(states[number], faces)), part)
                    for faces, part in pending[number].outcomes()
                ]
            for following, begun, part in onward[number]:
                fighting[following] += mass * part
                rounds += begun * mass * part
    return [(pending[number].result, mass) for number, mass in ended.items()], rounds


def assert_odds_equal_the_walk(spec):
    """Compare the outcomes, the capture and all mean losses of a battle, an invasion or a raid."""
    ways, is_a_raid = walk(scenario_from(spec).subject), spec.get("kind") == "raid"
    found = resolve(spec | {"kind": "raid_odds" if is_a_raid else "odds"})

    def mean(figure):
        return pytest.approx(sum(chance * figure(result) for result, chance in ways), abs=1e-8)

    for role, name in enumerate(("attacker", "defender")):
        lost = found["total"][f"{name}_ipc_lost"] if "total" in found else found.get(name, {}).get("ipc_lost", 0)
        assert lost == mean(lambda result, role=role: result.ipc_lost(role)), spec
    if is_a_raid:
        assert found["ipc_damage"] == mean(lambda result: result.ipc_damage), spec
        return
    assert found["captured"] == mean(lambda result: result.captured), spec
    for outcome, chance in found["outcomes"].items():
        assert chance == mean(lambda result, outcome=outcome: result.outcome == outcome), spec
