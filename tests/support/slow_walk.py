"""The judge of the odds solver: every result of every roll, through the engine itself."""

from collections import defaultdict

from luckless.play import operation
from luckless.rules.protocol import Finished


def walk(setup):
    """Each way to end, as (result, chance). Stops when less than 1e-13 is still fighting."""
    states, onward = {}, {}

    def key_of(state):
        states.setdefault(state.key, state)
        return state.key

    fighting, ended = {key_of(operation.start(setup)[0]): 1.0}, defaultdict(float)
    while sum(fighting.values()) > 1e-13:
        before, fighting = fighting, defaultdict(float)
        for key, mass in before.items():
            waiting = operation.pending(states[key])
            if isinstance(waiting, Finished):
                ended[key] += mass
                continue
            if key not in onward:
                onward[key] = [
                    (key_of(operation.apply(states[key], faces)[0]), part) for faces, part in waiting.outcomes()
                ]
            for following, part in onward[key]:
                fighting[following] += mass * part
    return [(operation.pending(states[key]).result, mass) for key, mass in ended.items()]
