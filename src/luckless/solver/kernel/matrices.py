"""For the numpy kernel: where a stage of fire can leave many pairs of states, as matrices. It knows no rule."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from luckless.rules.battle.luck import SORTS
from luckless.rules.protocol import chance_to_hit
from luckless.solver import fire_plan
from luckless.solver.fire_plan import POOLS
from luckless.solver.tables import Packed

Array = NDArray[np.float64]
Places = NDArray[np.intp]
FirePhase = tuple[Places, Places]  # for each pair, the POOLS that it brings down on each side; any -1 stands first
EARLY, LATE = 0, 1
VIEWS, REACHES = len(fire_plan.VIEWS), len(fire_plan.REACHES)
_TINY = 1e-200  # a floor, so that the unlikely never rounds to the impossible


def _capped(chances: Array, cap: int) -> Array:
    return np.append(chances[:cap], chances[cap:].sum()) if len(chances) > cap + 1 else chances


_CHANCES = [chance_to_hit(*sort) for sort in SORTS]


@lru_cache(maxsize=4096)
def _binomial(hit: float, dice: int, cap: int) -> Array:
    if dice == 1:
        return np.array([1 - hit, hit])
    half = dice // 2
    return _capped(np.convolve(_binomial(hit, half, cap), _binomial(hit, dice - half, cap)), cap)


class _Pools:
    """The chance of each number of hits from each pool, without the tails below `least`. Pool -1 never hits."""

    def __init__(self, packed: bytes, cap: int, least: float) -> None:
        width = 3 + len(SORTS)
        numbers = np.vstack([np.frombuffer(packed, np.intc).reshape(-1, width), np.zeros(width, np.intc)])
        self.reach, self.aimed = numbers[:, 0].astype(np.intp), numbers[:, 1] > 0
        exactly = np.zeros((len(numbers), min(cap, numbers[:, 2:].sum(axis=1).max()) + 1))
        for row, (sure, *dice) in zip(exactly, numbers[:, 2:].tolist(), strict=True):
            hits = np.ones(1)
            for hit, count in zip(_CHANCES, dice, strict=True):
                if count and hit < 1:
                    hits = np.convolve(hits, _binomial(hit, count, cap))
                else:
                    sure += count
            certain = min(cap, sure)
            hits = _capped(np.maximum(hits, _TINY), cap - certain)
            row[certain : certain + len(hits)] = hits
        kept = (exactly.cumsum(axis=1) >= least) & (exactly[:, ::-1].cumsum(axis=1)[:, ::-1] >= least)
        self.exactly, self.dropped = exactly * kept, (exactly * ~kept).sum(axis=1)
        self.fewest, self.beyond = kept.argmax(axis=1), kept.shape[1] - kept[:, ::-1].argmax(axis=1)


class SideMatrices:
    def __init__(self, packed: Packed, enemy: _Pools) -> None:
        self.states, self.enemy = packed.states, enemy
        columns = np.frombuffer(packed.columns, np.intc).reshape(-1, self.states).astype(np.intp)
        self.view, self.profile, step = columns[0], columns[1], columns[2 : 2 + REACHES]
        groups = np.frombuffer(packed.plans, np.intc).reshape(VIEWS, VIEWS, 2, POOLS)[self.view]
        pools = np.vstack([columns[2 + REACHES :], np.full(self.states, -1)])
        self.fire = _to_the_right(pools[groups, np.arange(self.states)[:, None, None, None]])
        # For each reach and state: the state after k hits, and how many of so many hits it can take.
        self._after = np.empty((REACHES, self.states, enemy.exactly.shape[1] + 1), np.intp)
        self._after[:, :, 0] = np.arange(self.states)
        for hits in range(enemy.exactly.shape[1]):
            self._after[:, :, hits + 1] = step[np.arange(REACHES)[:, None], self._after[:, :, hits]]
        self._room = (self._after[:, :, 1:] != self._after[:, :, :-1]).sum(axis=2)

    @property
    def is_a_line(self) -> bool:
        """Whether each hit leads to the next state, and the side fires one late pool whatever the enemy shows."""
        following = np.minimum(np.arange(self.states) + 1, self.states - 1)
        has_one_pool = (self.fire[:, 0].reshape(self.states, -1)[:, :-1] < 0).all() and not self.view.any()
        return bool(has_one_pool and not self.enemy.reach.any() and (self._after[0, :, 1] == following).all())

    def levels(self) -> Iterator[slice]:
        """Yield runs of states within which no hit leads from one state to another."""
        first, beyond = 0, self.states
        for state, following in enumerate(self._after[:, :, 1].T.tolist()):
            if state == beyond:
                yield slice(first, state)
                first, beyond = state, self.states
            beyond = min([beyond, *(other for other in following if other > state)])
        yield slice(first, self.states)

    def under_fire(self, states: Places, pools: Places) -> tuple[int, Array]:
        """Fire a row of `pools` at each state. Return the first state in reach, and the chances from that one on."""
        enemy, who, at = self.enemy, np.arange(len(states)), states
        chance: Any = np.ones(len(states))
        used = [slot for slot in range(POOLS - 1) if pools[:, slot].max() >= 0] + [POOLS - 1]
        for slot in used:
            own = pools[who, slot]
            reach, hits = enemy.reach[own], slice(enemy.fewest[own].min(), enemy.beyond[own].max())
            reached = self._after[reach, at, hits]
            if slot != used[0]:
                first_pool = pools[np.arange(len(states)), (pools >= 0).argmax(axis=1)]
                reached = self._passed_on(reached, hits, reach, states[who], at, enemy.reach[first_pool][who])
            first = int(at.min())
            width = int(reached[:, -1].max()) + 1 - first
            cells, parts = reached + (who * width - first)[:, None], enemy.exactly[own, hits] * chance[:, None]
            spread = np.bincount(cells.ravel(), parts.ravel(), len(states) * width).reshape(-1, width)
            if slot != used[-1]:
                who, at = spread.nonzero()
                chance, at = spread[who, at], at + first
        return first, spread.astype(np.float64, copy=False)

    def _passed_on(self, reached: Places, hits: slice, reach: Places, before: Places, at: Places, to: Places) -> Places:
        """Correct `reached`: hits that had a target `before` the stage, but none `at` this point, go `to` a reach."""
        if (self._after[to, reached[:, -1], 1] == reached[:, -1])[self._room[reach, at] < hits.stop - 1].all():
            return reached
        with_a_target = np.minimum(np.arange(hits.start, hits.stop), self._room[reach, before][:, None])
        passing = np.maximum(0, with_a_target - self._room[reach, at][:, None])
        return np.asarray(self._after[to[:, None], reached, passing])


def _to_the_right(pools: Places) -> Places:
    """Move each -1 to the front, so that the largest pool of every stage is in the last slot."""
    return np.take_along_axis(pools, np.argsort(pools >= 0, axis=-1, kind="stable"), axis=-1)


def settled(again: Array, arriving: Array) -> Array:
    """Return all the chance that ever begins a round on each pair, given what is `arriving` there from outside.

    `again` holds the chance that a round leads from each pair to itself, or to a later one among them.
    """
    # Backwards, the matrix is upper triangular: nothing is subtracted, so nothing impossible gets a chance.
    return np.linalg.solve((np.eye(len(again)) - again).T[::-1, ::-1], arriving[::-1])[::-1].astype(np.float64)


class Exchange(NamedTuple):
    """For each of some pairs, the chances of the attacker's states in `rows`, and of the defender's in `columns`."""

    rows: Places
    attacker: Array
    columns: slice
    defender: Array
    dropped: Array

    def add_to(self, grid: Array, mass: Array) -> None:
        grid[self.rows, self.columns] += (self.attacker * mass[:, None]).T @ self.defender

    def means(self, grid: Array) -> Array:
        return np.einsum("ij,ij->i", self.attacker @ grid[self.rows, self.columns], self.defender)  # type: ignore[no-any-return]

    def among(self, a: Places, d: Places) -> Array:
        """Return the chance that each pair which fired ends on each of the pairs `a` and `d`."""
        row, column = np.searchsorted(self.rows, a).clip(max=len(self.rows) - 1), d - self.columns.start
        is_reached = (self.rows[row] == a) & (column >= 0) & (column < self.defender.shape[1])
        chances: Array = self.defender.take(column, axis=1, mode="clip")
        chances *= self.attacker.take(row, axis=1)
        chances[:, ~is_reached] = 0
        return chances


class BattleMatrices:
    def __init__(self, first: Packed, second: Packed, least: float) -> None:
        self.one = SideMatrices(first, _Pools(second.pools, first.most_hits, least))
        self.two = SideMatrices(second, _Pools(first.pools, second.most_hits, least))

    def stage(self, a: Places, d: Places, stage: int) -> FirePhase:
        return self.two.fire[d, self.one.view[a], stage], self.one.fire[a, self.two.view[d], stage]

    def exchange(self, a: Places, d: Places, pools: FirePhase) -> Exchange:
        (top, attacker), (left, defender) = self.one.under_fire(a, pools[0]), self.two.under_fire(d, pools[1])
        rows = np.flatnonzero(attacker.any(axis=0))
        dropped = (self.one.enemy.dropped[pools[0]] + self.two.enemy.dropped[pools[1]]).sum(axis=1)
        return Exchange(rows + top, attacker[:, rows], slice(left, left + defender.shape[1]), defender, dropped)


class RoundMatrices:
    """The early and the late stage of one round, from each of the pairs of states `a` and `d`.

    An aimed pool depends on the pair that began the round, so what the early stage changes there is followed apart.
    `struck` holds the late stage of each such result, with the pair that it came from and its chance.
    """

    def __init__(self, battle: BattleMatrices, a: Places, d: Places) -> None:
        early, late = battle.stage(a, d, EARLY), battle.stage(a, d, LATE)
        self.late = battle.exchange(a, d, late)
        self.late_here = self.late.among(a, d)  # from each of the pairs to each
        self.early: Exchange | None = None
        self.struck: tuple[Exchange, Places, Array] | None = None
        if max(early[0].max(), early[1].max()) >= 0:
            self.early = battle.exchange(a, d, early)
            self.early_here = self.early.among(a, d)
            aimed = [side.enemy.aimed[pools] for side, pools in zip((battle.one, battle.two), late, strict=True)]
            if (apart := (aimed[0] | aimed[1]).any(axis=1)).any():
                pools = [np.where(*pair, -1).max(axis=1) for pair in zip(aimed, late, strict=True)]
                self._strike(battle, self.early, a, d, apart, pools)

    def _strike(
        self, battle: BattleMatrices, early: Exchange, a: Places, d: Places, apart: Any, aimed: list[Places]
    ) -> None:
        pair, row = (early.attacker * apart[:, None]).nonzero()
        result, column = early.defender[pair].nonzero()
        pair, row = pair[result], row[result]
        chance = early.attacker[pair, row] * early.defender[pair, column]
        a2, d2 = early.rows[row], column + early.columns.start
        changed = (a2 != a[pair]) | (d2 != d[pair])
        early.attacker[apart] = 0
        self.early_here[apart] *= np.eye(len(d))[apart]
        if changed.any():
            pair, a2, d2 = pair[changed], a2[changed], d2[changed]
            late = []
            for side, before, now in zip((battle.one, battle.two), aimed, battle.stage(a2, d2, LATE), strict=True):
                kept = before[pair] >= 0
                others = np.where(side.enemy.aimed[now] & kept[:, None], -1, now)
                late.append(_to_the_right(np.column_stack([before[pair], others]))[:, 1:])
            self.struck = battle.exchange(a2, d2, (late[0], late[1])), pair, chance[changed]
