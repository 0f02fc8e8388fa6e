"""For the numpy kernel: where a stage of fire can leave many pairs of states, as matrices. It knows no rule."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from luckless.odds import fire_plan
from luckless.odds.fire_plan import POOLS
from luckless.odds.tables import FACES, Packed

Chances = NDArray[np.float64]
Places = NDArray[np.intp]
Stage = tuple[Places, Places]  # for each pair, the POOLS that it brings down on each side; any -1 stands first
EARLY, LATE = 0, 1
VIEWS, REACHES = len(fire_plan.VIEWS), len(fire_plan.REACHES)
_TINY = 1e-200  # a floor, so that the unlikely never rounds to the impossible


def _capped(chances: Chances, cap: int) -> Chances:
    return np.append(chances[:cap], chances[cap:].sum()) if len(chances) > cap + 1 else chances


@lru_cache(maxsize=4096)
def _binomial(hits_on: int, dice: int, cap: int) -> Chances:
    if dice == 1:
        return np.array([(FACES - hits_on) / FACES, hits_on / FACES])
    half = dice // 2
    return _capped(np.convolve(_binomial(hits_on, half, cap), _binomial(hits_on, dice - half, cap)), cap)


class _Pools:
    """The chance of each number of hits, without the tails below `least`. The last pool, -1, never hits."""

    def __init__(self, packed: bytes, cap: int, least: float) -> None:
        numbers = np.vstack([np.frombuffer(packed, np.intc).reshape(-1, 3 + FACES), np.zeros(3 + FACES, np.intc)])
        self.reach, self.aimed = numbers[:, 0].astype(np.intp), numbers[:, 1] > 0
        exactly = np.zeros((len(numbers), min(cap, numbers[:, 2:].sum(axis=1).max()) + 1))
        for row, (sure, *dice) in zip(exactly, numbers[:, 2:].tolist(), strict=True):
            hits = np.ones(1)
            for face, count in enumerate(dice[:-1], 1):
                if count:
                    hits = np.convolve(hits, _binomial(face, count, cap))
            certain = min(cap, sure + dice[-1])
            hits = _capped(np.maximum(hits, _TINY), cap - certain)
            row[certain : certain + len(hits)] = hits
        kept = (exactly.cumsum(axis=1) >= least) & (exactly[:, ::-1].cumsum(axis=1)[:, ::-1] >= least)
        self.exactly, self.dropped = exactly * kept, (exactly * ~kept).sum(axis=1)
        self.fewest, self.beyond = kept.argmax(axis=1), kept.shape[1] - kept[:, ::-1].argmax(axis=1)


class Side:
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

    def under_fire(self, states: Places, pools: Places) -> tuple[int, Chances]:
        """A row for each of the states: the chance of each state after its pools, from the one that is returned on."""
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
        """Hits that had a target `before` the stage, and have none `at` this point, go `to` another reach."""
        if (self._after[to, reached[:, -1], 1] == reached[:, -1])[self._room[reach, at] < hits.stop - 1].all():
            return reached
        with_a_target = np.minimum(np.arange(hits.start, hits.stop), self._room[reach, before][:, None])
        passed: Places = self._after[
            to[:, None], reached, np.maximum(0, with_a_target - self._room[reach, at][:, None])
        ]
        return passed


def _to_the_right(pools: Places) -> Places:
    """So that each stage's largest pool, its last, is worked out together with all the others'."""
    return np.take_along_axis(pools, np.argsort(pools >= 0, axis=-1, kind="stable"), axis=-1)


class Exchange(NamedTuple):
    """For each of some pairs, the chances of the attacker's states in `rows`, and of the defender's in `columns`."""

    rows: Places
    attacker: Chances
    columns: slice
    defender: Chances
    dropped: Chances

    def add_to(self, grid: Chances, mass: Chances) -> None:
        grid[self.rows, self.columns] += (self.attacker * mass[:, None]).T @ self.defender

    def means(self, grid: Chances) -> Chances:
        return np.einsum("ij,ij->i", self.attacker @ grid[self.rows, self.columns], self.defender)  # type: ignore[no-any-return]

    def staying(self, a: int, defenders: Places) -> Chances:
        """The chances of ending with the attacker in state `a`, and the defender in each of these."""
        at = defenders - self.columns.start
        inside = (at >= 0) & (at < self.defender.shape[1])
        unharmed = self.attacker[:, :1] * (self.rows[0] == a)
        return self.defender.take(at, axis=1, mode="clip") * inside * unharmed  # type: ignore[no-any-return]


class Battle:
    def __init__(self, first: Packed, second: Packed, least: float) -> None:
        self.one = Side(first, _Pools(second.pools, first.most_hits, least))
        self.two = Side(second, _Pools(first.pools, second.most_hits, least))

    def stage(self, a: Places, d: Places, stage: int) -> Stage:
        return self.two.fire[d, self.one.view[a], stage], self.one.fire[a, self.two.view[d], stage]

    def exchange(self, a: Places, d: Places, pools: Stage) -> Exchange:
        (top, attacker), (left, defender) = self.one.under_fire(a, pools[0]), self.two.under_fire(d, pools[1])
        rows = np.flatnonzero(attacker.any(axis=0))
        dropped = (self.one.enemy.dropped[pools[0]] + self.two.enemy.dropped[pools[1]]).sum(axis=1)
        return Exchange(rows + top, attacker[:, rows], slice(left, left + defender.shape[1]), defender, dropped)


class Round:
    """From one state of the attacker and several of the defender.

    Where a late pool is aimed, each change in the early stage goes on by itself. Those are `struck`: their late stage,
    with the pair that each came from and its chance.
    """

    def __init__(self, battle: Battle, a: int, d: Places) -> None:
        attackers = np.full(len(d), a)
        early, late = battle.stage(attackers, d, EARLY), battle.stage(attackers, d, LATE)
        self.late = battle.exchange(attackers, d, late)
        self.late_here = self.late.staying(a, d)  # from each of the pairs to each
        self.early: Exchange | None = None
        self.struck: tuple[Exchange, Places, Chances] | None = None
        if max(early[0].max(), early[1].max()) >= 0:
            self.early = battle.exchange(attackers, d, early)
            self.early_here = self.early.staying(a, d)
            aimed = [side.enemy.aimed[pools] for side, pools in zip((battle.one, battle.two), late, strict=True)]
            if (apart := (aimed[0] | aimed[1]).any(axis=1)).any():
                self._strike(
                    battle,
                    self.early,
                    a,
                    d,
                    apart,
                    [np.where(*pair, -1).max(axis=1) for pair in zip(aimed, late, strict=True)],
                )

    def _strike(self, battle: Battle, early: Exchange, a: int, d: Places, apart: Any, aimed: list[Places]) -> None:
        pair, row = (early.attacker * apart[:, None]).nonzero()
        result, column = early.defender[pair].nonzero()
        pair, row = pair[result], row[result]
        chance, a2, d2 = (
            early.attacker[pair, row] * early.defender[pair, column],
            early.rows[row],
            column + early.columns.start,
        )
        changed = (a2 != a) | (d2 != d[pair])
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
