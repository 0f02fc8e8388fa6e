"""The net of every force of a pool against one target, and the sharing among targets with the best total.

Give each type of unit a price. No sharing nets more than the pool's price plus, for each target, the most that any
force nets above its own price. That holds for any prices; good ones leave few forces that could come near it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from luckless.plan.exhaustive.bulk import IntArray
from luckless.plan.exhaustive.means import Means, costs_of, means_of, suits_one_lineup
from luckless.plan.exhaustive.sharing import Scores
from luckless.plan.judges.judge import STEPS_AN_IPC
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.boxes import largest_first
from luckless.plan.search.forces import Force
from luckless.progress import Progress, TooHard
from luckless.solver.threat import worth_to_the_attacker

_NEVER = -1e5  # IPC: the net of a force that cannot attack
_PRICING_STEPS = 150
_PAIRS_AT_A_TIME, _MOST_PAIRS = 1_000_000, 300_000_000  # of a partial sharing and a force


def nets_of(target: Attacks, progress: Progress) -> Means:
    """Return the net of each force. One that cannot attack has -inf."""
    if suits_one_lineup(target):
        return means_of(target, worth_to_the_attacker, progress)
    nets = np.full([most + 1 for most in target.most], -np.inf)
    for force in largest_first(target.most, progress):
        if target.question.fleets or target.can_attack(force):
            nets[force] = target.net(force)
    return nets


def scores_of(nets: Means, prices: Force, whole_cost: int) -> IntArray:
    """Score forces by their net and then their cost, lower being better. All shares cost at most `whole_cost`."""
    steps = np.round(-np.maximum(nets, _NEVER) * STEPS_AN_IPC).astype(np.int64)
    scores: IntArray = steps * (whole_cost + 1) + costs_of(prices, nets.shape)
    return scores


def the_best_of(nets: Means, prices: Force) -> list[Force]:
    """List the cheapest of the forces with the best net."""
    scores = scores_of(nets, prices, sum(price * size for price, size in zip(prices, nets.shape, strict=True)))
    return list(map(tuple, np.argwhere((scores == scores.min()) & np.isfinite(nets)).tolist()))


def best_shares(tables: Sequence[IntArray], whole: Force, progress: Progress) -> list[Force]:
    """Return the forces, one for each table of scores, that fit into the whole and have the lowest sum."""
    # Of a type that is enough for every target, each takes what suits it best.
    plenty = tuple(i for i, count in enumerate(whole) if sum(table.shape[i] - 1 for table in tables) <= count)
    scores = [Scores(np.asfortranarray(table.min(plenty, keepdims=True))) for table in tables]
    order = sorted(range(len(tables)), key=lambda number: len(scores[number].own))
    pool = np.array([0 if i in plenty else count for i, count in enumerate(whole)])
    found = dict(zip(order, _Sharing([scores[number] for number in order], pool, progress).best(), strict=True))
    shares = []
    for number, table in enumerate(tables):
        part = table[tuple(slice(None) if i in plenty else slice(n, n + 1) for i, n in enumerate(found[number]))]
        shares.append(tuple((found[number] + np.unravel_index(part.argmin(), part.shape)).tolist()))
    return shares


class _Partial(NamedTuple):
    """Sharings among the first few targets."""

    left: IntArray  # a row for each: what the later targets can still use
    score: IntArray
    picks: IntArray  # a row for each: the number of each target's force


class _Sharing:
    def __init__(self, targets: Sequence[Scores], pool: IntArray, progress: Progress) -> None:
        self.targets, self.pool, self.progress, self._pairs = targets, pool, progress, 0
        self.forces = [target.forces.T.astype(np.int64) for target in targets]
        self.prices = self._good_prices()
        self.priced = [it.own + forces @ self.prices for it, forces in zip(targets, self.forces, strict=True)]
        self.least = [float(priced.min()) for priced in self.priced]

    def _good_prices(self) -> Means:
        """Raise the price of what is wanted too much and lower the others, in ever smaller steps."""
        prices, scale = (
            np.zeros(len(self.pool)),
            -sum(float(it.own.min()) for it in self.targets) / (1 + self.pool.sum()),
        )
        forces, best, best_bound = [it.astype(float) for it in self.forces], prices, -np.inf
        for step in range(_PRICING_STEPS):
            priced = [target.own + own @ prices for target, own in zip(self.targets, forces, strict=True)]
            if (bound := float(sum(it.min() for it in priced) - prices @ self.pool)) > best_bound:
                best, best_bound = prices, bound
            short = sum(own[it.argmin()] for own, it in zip(forces, priced, strict=True)) - self.pool
            short = np.where(prices > 0, short, np.maximum(short, 0))
            if not short.any():
                break
            prices = np.maximum(0, prices + scale * 0.96**step * short / np.linalg.norm(short))
        return best

    def best(self) -> list[IntArray]:
        """Search ever further from the bound, until a sharing is found within that distance."""
        bound = sum(self.least) - float(self.prices @ self.pool)
        slack = 1 + 1e-3 * abs(bound)
        while True:
            score, forces = self._within(bound + slack, slack)
            if score <= bound + slack:
                return forces
            slack = min(2 * slack, (score - bound) * (1 + 1e-9) + 1)

    def _within(self, ceiling: float, slack: float) -> tuple[float, list[IntArray]]:
        """Return the best of the sharings that the bound does not put above the ceiling."""
        partial, last = _Partial(self.pool[None], np.zeros(1, np.int64), np.zeros((1, 0), np.int64)), self.targets[-1]
        for number in range(len(self.targets) - 1):
            parts = [_best_for_each_rest(part) for part in self._extended(partial, number, ceiling + 1e-6 * slack)]
            partial = _best_for_each_rest(_Partial(*map(np.concatenate, zip(*parts, strict=True))))
        if not len(partial.score):
            return np.inf, []
        scores = partial.score + last.within(partial.left.T)
        at = int(scores.argmin())
        fits = (self.forces[-1] <= partial.left[at]).all(axis=1) & (last.own == scores[at] - partial.score[at])
        picks = *partial.picks[at], fits.argmax()
        return float(scores[at]), [forces[pick] for forces, pick in zip(self.forces, picks, strict=True)]

    def _extended(self, partial: _Partial, number: int, ceiling: float) -> Iterator[_Partial]:
        """Yield, a part at a time, each way to give one more target a force."""
        by_price, later = np.argsort(self.priced[number], kind="stable"), sum(self.least[number + 1 :])
        usable = sum(forces.max(axis=0) for forces in self.forces[number + 1 :])
        room = ceiling - later - (partial.score - partial.left @ self.prices)
        counts = np.searchsorted(self.priced[number][by_price], room, "right")
        self._pairs += int(counts.sum())
        if self._pairs > _MOST_PAIRS:
            raise TooHard
        cuts = np.flatnonzero(np.diff(np.cumsum(counts) // _PAIRS_AT_A_TIME)) + 1
        for rows in np.split(np.arange(len(counts)), cuts):
            self.progress(1)
            earlier = np.repeat(rows, counts[rows])
            picks = by_price[np.arange(len(earlier)) - np.repeat(np.cumsum(counts[rows]) - counts[rows], counts[rows])]
            left = np.minimum(partial.left[earlier] - self.forces[number][picks], usable)
            score = partial.score[earlier] + self.targets[number].own[picks]
            keep = (left >= 0).all(axis=1) & (score - left @ self.prices + later <= ceiling)
            yield _Partial(left[keep], score[keep], np.column_stack([partial.picks[earlier[keep]], picks[keep]]))


def _best_for_each_rest(partial: _Partial) -> _Partial:
    order = np.lexsort([partial.score, *partial.left.T])
    is_first = np.diff(partial.left[order], axis=0, prepend=-1).any(axis=1)
    return _Partial(*(part[order[is_first]] for part in partial))
