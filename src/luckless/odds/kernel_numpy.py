"""The solver's kernel for installs without a compiler. It does the same sums as _kernel.c, and knows no rule."""

from bisect import bisect_left
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from luckless.odds.tables import FACES, POOLS, REACHES, VIEWS, Packed
from luckless.progress import Progress

Chances = NDArray[np.float64]
Places = NDArray[np.intp]
Mass = tuple[int, int, float]
_TINY = 1e-200  # a floor, so that the unlikely never rounds to the impossible


class _Pool:
    def __init__(self, numbers: list[int], cap: int) -> None:
        self.reach, self.sure, *dice = numbers
        exactly = np.ones(1)
        for face, count in enumerate(dice):
            if count:
                exactly = _capped(np.convolve(exactly, _binomial(face + 1, count, cap)), cap)
        exactly[dice[-1] :] = np.maximum(exactly[dice[-1] :], _TINY)  # dice that hit on 6 never miss
        self.exactly = exactly
        self.fewer: list[float] = [0.0, *np.cumsum(exactly[:-1]).tolist()]
        self.more_from_top: list[float] = [0.0, *np.cumsum(exactly[:0:-1]).tolist()]


def _capped(chances: Chances, cap: int) -> Chances:
    return np.append(chances[:cap], chances[cap:].sum()) if len(chances) > cap + 1 else chances


@lru_cache(maxsize=4096)
def _binomial(hits_on: int, dice: int, cap: int) -> Chances:
    if dice == 1:
        return np.array([(FACES - hits_on) / FACES, hits_on / FACES])
    half = dice // 2
    return _capped(np.convolve(_binomial(hits_on, half, cap), _binomial(hits_on, dice - half, cap)), cap)


class _Side:
    def __init__(self, packed: Packed, cap: int) -> None:
        rows = np.frombuffer(packed.rows, np.intc).reshape(-1, 2 + REACHES + VIEWS * 2 * POOLS)
        listed = np.frombuffer(packed.pools, np.intc).reshape(-1, 2 + FACES).tolist()
        pools = [_Pool(numbers, cap) for numbers in listed]
        self.states = len(rows)
        self.view: list[int] = rows[:, 0].tolist()
        self.profile: list[int] = rows[:, 1].tolist()
        self.next: list[list[int]] = rows[:, 2 : 2 + REACHES].tolist()
        self.fire = [
            [[[pools[i] for i in stage if i >= 0] for stage in view] for view in row]
            for row in rows[:, 2 + REACHES :].reshape(-1, VIEWS, 2, POOLS).tolist()
        ]
        self._step = rows[:, 2 : 2 + REACHES].T.astype(np.intp)
        self._after = [np.arange(self.states)[:, None]] * REACHES

    def after(self, reach: int, hits: int) -> Places:
        """Column k: each state after k hits, up to `hits` at least."""
        while self._after[reach].shape[1] <= hits:
            known = self._after[reach]
            self._after[reach] = np.hstack([known, known[self._step[reach][known[:, -1]]]])
        return self._after[reach]

    def unharmed(self, state: int, pools: list[_Pool]) -> float:
        chance = 1.0
        for pool in pools:
            if self.next[state][pool.reach] != state:
                chance *= 0.0 if pool.sure else float(pool.exactly[0])
        return chance

    def under_fire(self, state: int, pools: list[_Pool], least: float) -> tuple[Places, Chances, float]:
        states, chances, dropped = np.array([state]), np.ones(1), 0.0
        for pool in pools:
            top = len(pool.fewer) - 1
            low = bisect_left(pool.fewer, least) - 1
            high = max(low, top + 1 - bisect_left(pool.more_from_top, least))
            dropped += pool.fewer[low] + pool.more_from_top[top - high]
            reached = self.after(pool.reach, pool.sure + high)[states, pool.sure + low : pool.sure + high + 1]
            summed = np.bincount(reached.ravel(), (chances[:, None] * pool.exactly[low : high + 1]).ravel())
            states = summed.nonzero()[0]
            chances = summed[states].astype(np.float64, copy=False)
        return states, chances, dropped


def push(
    first: Packed, second: Packed, quiet: bytes, profiles: int, seeds: list[Mass], epsilon: float, progress: Progress
) -> tuple[list[Mass], float]:
    """Fire from the seeds, round after round while a pair of profiles is quiet.

    A round has an early and a late stage. Returns the mass that ends a round on a pair that is not quiet,
    and a bound on the mass dropped in pieces smaller than `epsilon`.
    """
    one, two = _Side(first, second.most_hits), _Side(second, first.most_hits)
    start, middle, end = np.zeros((3, one.states, two.states))
    for a, d, mass in seeds:
        start[a, d] += mass
    exits, dropped = [], 0.0
    for a in range(one.states):
        for d in range(two.states):
            begun, between, ended = start.item(a, d), middle.item(a, d), end.item(a, d)
            if not (begun or between or ended):
                continue
            stages = list(zip(two.fire[d][one.view[a]], one.fire[a][two.view[d]], strict=True))
            early, late = (one.unharmed(a, at_one) * two.unharmed(d, at_two) for at_one, at_two in stages)
            goes_on = quiet[one.profile[a] * profiles + two.profile[d]]
            if goes_on:
                begun = (begun + ended + late * between) / (1 - early * late)
            halfway = between + early * begun
            for (at_one, at_two), mass, grid in zip(stages, (begun, halfway), (middle, end), strict=True):
                if (at_one or at_two) and mass < epsilon:
                    dropped += mass
                elif at_one or at_two:
                    rows, row_chances, row_drop = one.under_fire(a, at_one, epsilon / mass)
                    columns, column_chances, column_drop = two.under_fire(d, at_two, epsilon / mass)
                    grid[rows[:, None], columns] += (mass * row_chances)[:, None] * column_chances
                    dropped += mass * (row_drop + column_drop)
            if not goes_on and (leaving := ended + late * halfway) > 0:
                exits.append((a, d, leaving))
        progress((a + 1) / one.states)
    return exits, dropped
