"""The numpy kernel's short cut for most land battles: each side has one pool, and loses its units in a fixed order.

There k hits always lead k states on, so the chances of a pool's hits already are the matrix of a round.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from luckless.progress import Progress
from luckless.solver.kernel.matrices import Array, BattleMatrices, settled

_LONGEST = 400  # states of the defender; the work grows with their square


def is_in_lines(battle: BattleMatrices) -> bool:
    return battle.two.states <= _LONGEST and battle.one.is_a_line and battle.two.is_a_line


def push_lines(
    battle: BattleMatrices, start: Array, end: Array, goes_on: NDArray[np.bool_], epsilon: float, progress: Progress
) -> tuple[float, float]:
    """Fill the `end` grid as `push` does. Return the chance that began a round, and the chance that was dropped."""
    one, two = battle.one, battle.two
    own, enemy = one.fire[:, 0, -1, -1], two.fire[:, 0, -1, -1]  # the pool of each state
    hits_taken, unsure = one.enemy.exactly[enemy], one.enemy.dropped[enemy]
    rounds = dropped = 0.0
    for a in range(one.states):
        waiting = start[a] + end[a] * goes_on[a]
        if len(live := np.flatnonzero(waiting >= epsilon)):
            first, size = live[0], two.states - live[0]
            dealt = _from_each_to_each(two.enemy.exactly[own[a]], size)
            taken = _within(hits_taken[first:], one.states - a)
            begun = waiting[first:]
            if len(missing := np.flatnonzero(taken[:, 0])):  # where the attacker may stay as it is
                stay = slice(missing[0], size)
                again = dealt[stay, stay] * taken[stay, :1] * goes_on[a, first:][stay]
                begun[stay] = settled(again, begun[stay])
            firing = np.flatnonzero(begun >= epsilon)[-1] + 1
            end[a : a + taken.shape[1], first:] += (taken[:firing].T * begun[:firing]) @ dealt[:firing]
            rounds += begun.sum()
            dropped += begun @ (unsure[first:] + two.enemy.dropped[own[a]]) + begun[firing:].sum()
            waiting = waiting[:first]
        dropped += waiting.sum()
        progress((a + 1) / one.states)
    return rounds, dropped


def _within(hits: Array, states: int) -> Array:
    """Cut the chances of hits down to so many columns. Hits beyond the last state count towards that state."""
    if hits.shape[1] <= states:
        return hits
    return np.column_stack([hits[:, : states - 1], hits[:, states - 1 :].sum(axis=1)])


def _from_each_to_each(hits: Array, states: int) -> Array:
    padded = np.concatenate([np.zeros(states - 1), hits, np.zeros(states)])
    moves = sliding_window_view(padded, states)[states - 1 :: -1].copy()
    moves[:, -1] = padded[::-1].cumsum()[::-1][2 * states - 2 : states - 2 if states > 1 else None : -1]
    return moves
