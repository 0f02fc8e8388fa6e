"""The solver's kernel for installs without a compiler. It does the same sums as _kernel.c, and knows no rule."""

from bisect import bisect_left
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from luckless.odds.tables import (
    AS_GIVEN,
    ENDS_WITH_THE_PRIZE,
    FACES,
    GOES_ON,
    IF_BELOW,
    NO_CHOICE,
    POOLS,
    REACHES,
    VIEWS,
    Fates,
    Packed,
    Payoff,
)
from luckless.progress import Progress

Chances = NDArray[np.float64]
Places = NDArray[np.intp]
Mass = tuple[int, int, float]
_TINY = 1e-200  # a floor, so that the unlikely never rounds to the impossible
_LEAST = 1e-14  # the tails of a pool's hits that a backward pass leaves out
_TIE = 1e-10


class _Pool:
    def __init__(self, numbers: list[int], cap: int) -> None:
        self.reach, self.aimed, self.sure, *dice = numbers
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
        listed = np.frombuffer(packed.pools, np.intc).reshape(-1, 3 + FACES).tolist()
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
        room = [[0] * self.states for _ in range(REACHES)]  # the hits of each reach that a state can take
        for state in reversed(range(self.states)):
            for reach, following in enumerate(self.next[state]):
                room[reach][state] = 1 + room[reach][following] if following > state else 0
        self._room = np.array(room)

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
            if pool is not pools[0] and (room := self._room[pool.reach])[states].min() < pool.sure + high:
                with_a_target = np.minimum(np.arange(pool.sure + low, pool.sure + high + 1), room[state])
                passed_on = np.maximum(0, with_a_target - room[states][:, None])
                reached = self.after(pools[0].reach, passed_on.max())[reached, passed_on]
            summed = np.bincount(reached.ravel(), (chances[:, None] * pool.exactly[low : high + 1]).ravel())
            states = summed.nonzero()[0]
            chances = summed[states].astype(np.float64, copy=False)
        return states, chances, dropped


Stage = tuple[list[_Pool], list[_Pool]]  # the pools that it brings down on each side


class _Battle:
    def __init__(self, first: Packed, second: Packed, epsilon: float) -> None:
        self.one, self.two = _Side(first, second.most_hits), _Side(second, first.most_hits)
        self.start, self.middle, self.end = np.zeros((3, self.one.states, self.two.states))
        self.epsilon, self.dropped = epsilon, 0.0

    def stages(self, a: int, d: int) -> list[Stage]:
        return list(zip(self.two.fire[d][self.one.view[a]], self.one.fire[a][self.two.view[d]], strict=True))

    def no_change(self, a: int, d: int, pools: Stage) -> float:
        return self.one.unharmed(a, pools[0]) * self.two.unharmed(d, pools[1])

    def results(self, a: int, d: int, pools: Stage, mass: float) -> tuple[Places, Places, Chances] | None:
        if not any(pools):
            return None
        if mass < self.epsilon:
            self.dropped += mass
            return None
        rows, row_chances, row_drop = self.one.under_fire(a, pools[0], self.epsilon / mass)
        columns, column_chances, column_drop = self.two.under_fire(d, pools[1], self.epsilon / mass)
        self.dropped += mass * (row_drop + column_drop)
        return rows, columns, (mass * row_chances)[:, None] * column_chances

    def exchange(self, a: int, d: int, pools: Stage, mass: float, grid: Chances) -> None:
        """One stage of fire from one pair of states, for every result but "no change"."""
        if results := self.results(a, d, pools, mass):
            kept = grid[a, d]
            grid[results[0][:, None], results[1]] += results[2]
            grid[a, d] = kept

    def strike(self, a: int, d: int, early: Stage, before: Stage, mass: float) -> None:
        """The early stage, where a late pool is aimed. A result that changes such a pool goes on by itself."""
        if results := self.results(a, d, early, mass):
            pairs = product(results[0].tolist(), results[1].tolist())
            for (a2, d2), part in zip(pairs, results[2].ravel().tolist(), strict=True):
                now = self.stages(a2, d2)[1]
                late = _with_aimed(before[0], now[0]), _with_aimed(before[1], now[1])
                if late != now:
                    self.end[a2, d2] += part * self.no_change(a2, d2, late)
                    self.exchange(a2, d2, late, part, self.end)
                elif (a2, d2) != (a, d):
                    self.middle[a2, d2] += part

    def after_stage(self, a: int, d: int, pools: Stage, values: Chances) -> float:
        """The pair's own value is still 0 in the grid, so "no change" is left out."""
        rows, row_chances, _ = self.one.under_fire(a, pools[0], _LEAST)
        columns, column_chances, _ = self.two.under_fire(d, pools[1], _LEAST)
        return float(row_chances @ values[rows[:, None], columns] @ column_chances)

    def after_strike(self, a: int, d: int, early: Stage, before: Stage) -> float:
        """The same for the early stage where a late pool is aimed."""
        (rows, row_chances, _), value = self.one.under_fire(a, early[0], _LEAST), 0.0
        columns, column_chances, _ = self.two.under_fire(d, early[1], _LEAST)
        parts = np.outer(row_chances, column_chances).ravel().tolist()
        for (a2, d2), part in zip(product(rows.tolist(), columns.tolist()), parts, strict=True):
            now = self.stages(a2, d2)[1]
            late = _with_aimed(before[0], now[0]), _with_aimed(before[1], now[1])
            value += part * (self.middle.item(a2, d2) if late == now else self.after_stage(a2, d2, late, self.end))
        return value


def _is_aimed(pools: list[_Pool]) -> bool:
    return bool(pools and pools[0].aimed)


def _with_aimed(before: list[_Pool], now: list[_Pool]) -> list[_Pool]:
    return [before[0], *now[_is_aimed(now) :]] if _is_aimed(before) else now


def push(
    first: Packed,
    second: Packed,
    quiet: bytes,
    profiles: int,
    stops: bytes,
    seeds: list[Mass],
    epsilon: float,
    progress: Progress,
) -> tuple[list[Mass], float]:
    """Fire from the seeds, round after round while a pair of profiles is quiet, and the pair not among the `stops`.

    A round has an early and a late stage. Returns the mass that ends a round on a pair that is not quiet,
    and a bound on the mass dropped in pieces smaller than `epsilon`.
    """
    battle = _Battle(first, second, epsilon)
    one, two, start, middle, end = battle.one, battle.two, battle.start, battle.middle, battle.end
    for a, d, mass in seeds:
        start[a, d] += mass
    exits = []
    for a in range(one.states):
        for d in range(two.states):
            begun, between, ended = start.item(a, d), middle.item(a, d), end.item(a, d)
            if not (begun or between or ended):
                continue
            early_pools, late_pools = battle.stages(a, d)
            early, late = battle.no_change(a, d, early_pools), battle.no_change(a, d, late_pools)
            goes_on = quiet[one.profile[a] * profiles + two.profile[d]] and not (stops and stops[a * two.states + d])
            if goes_on:
                begun = (begun + ended + late * between) / (1 - early * late)
            halfway = between + early * begun
            if any(map(_is_aimed, late_pools)):
                battle.strike(a, d, early_pools, late_pools, begun)
            else:
                battle.exchange(a, d, early_pools, begun, middle)
            battle.exchange(a, d, late_pools, halfway, end)
            if not goes_on and (leaving := ended + late * halfway) > 0:
                exits.append((a, d, leaving))
        progress((a + 1) / one.states)
    return exits, battle.dropped


def pull(
    first: Packed,
    second: Packed,
    fates: Fates,
    profiles: int,
    payoff: Payoff,
    later: bytes,
    stops: bytearray,
    rule: int,
    lowest: float,
    progress: Progress,
) -> bytes:
    """The value of each pair as a round begins, given those of the next round, or of this one again if there are none.

    `stops` marks the pairs at which the attacker breaks off after the round, if it ever does. The `rule` may set them.
    """
    battle = _Battle(first, second, 0)
    one, two = battle.one, battle.two
    both_fates = np.frombuffer(fates.fates, np.intc).reshape(-1, 2, 3).tolist()
    thinned = [
        np.frombuffer(maps, np.intc).reshape(-1, side.states) for maps, side in zip(fates[1:], (one, two), strict=True)
    ]
    gain_one, prize, gain_two = (np.frombuffer(values).tolist() for values in payoff)
    onward = np.frombuffer(later).reshape(battle.start.shape) if later else battle.start

    def after_fate(fate: list[int], a: int, d: int) -> float:
        kind, thins_one, thins_two = fate
        a, d = (
            a if thins_one < 0 else thinned[0].item(thins_one, a),
            d if thins_two < 0 else thinned[1].item(thins_two, d),
        )
        return float(
            onward[a, d] if kind == GOES_ON else gain_one[a] + gain_two[d] + (kind == ENDS_WITH_THE_PRIZE) * prize[a]
        )

    for a in reversed(range(one.states)):
        for d in reversed(range(two.states)):
            (on, off), pair = both_fates[one.profile[a] * profiles + two.profile[d]], a * two.states + d
            early_pools, late_pools = battle.stages(a, d)
            early, late, struck = battle.no_change(a, d, early_pools), battle.no_change(a, d, late_pools), 0.0
            if any(early_pools) and any(map(_is_aimed, late_pools)):
                struck = battle.after_strike(a, d, early_pools, late_pools)
            elif any(early_pools):
                struck = battle.after_stage(a, d, early_pools, battle.middle)
            hit = battle.after_stage(a, d, late_pools, battle.end)
            changed = struck + early * hit
            end = changed / (1 - early * late) if not later and on == [GOES_ON, -1, -1] else after_fate(on, a, d)
            if stops and off[0] != NO_CHOICE:
                leaving = after_fate(off, a, d)
                if rule != AS_GIVEN:
                    stops[pair] = end < (lowest if rule == IF_BELOW else leaving) - _TIE
                end = leaving if stops[pair] else end
            battle.end[a, d], battle.middle[a, d] = end, hit + late * end
            battle.start[a, d] = changed + early * late * end
        progress(1 - a / one.states)
    return battle.start.tobytes()
