"""The judge of the odds solver: every result of every roll, through the engine itself."""

from collections import defaultdict

from luckless.play import operation
from luckless.rules.battle.events import RoundBegan
from luckless.rules.protocol import Finished


def walk(setup):
    return walk_with_rounds(setup)[0]


def walk_with_rounds(setup):
    """Each way to end, as (result, chance), and the mean rounds. Stops when less than 1e-13 is still fighting."""
    states, onward = {}, {}

    def key_and_rounds(state, events):
        states.setdefault(state.key, state)
        return state.key, sum(isinstance(event, RoundBegan) for event in events)

    first, rounds = key_and_rounds(*operation.start(setup))
    fighting, ended = {first: 1.0}, defaultdict(float)
    while sum(fighting.values()) > 1e-13:
        before, fighting = fighting, defaultdict(float)
        for key, mass in before.items():
            waiting = operation.pending(states[key])
            if isinstance(waiting, Finished):
                ended[key] += mass
                continue
            if key not in onward:
                onward[key] = [
                    (*key_and_rounds(*operation.apply(states[key], faces)), part) for faces, part in waiting.outcomes()
                ]
            for following, begun, part in onward[key]:
                fighting[following] += mass * part
                rounds += begun * mass * part
    return [(operation.pending(states[key]).result, mass) for key, mass in ended.items()], rounds
