"""The cheapest purchase with which a whole pool takes a target, in bulk. It rests on proof 1 of bounds.py."""

from collections.abc import Iterator

import numpy as np

from luckless.plan.exhaustive.battles import FAILED, Exhaustive, Forces, cost_of, force_at, in_order
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.forces import Force, tie_break
from luckless.progress import Progress

MOST_PURCHASES = 40_000_000
_CHUNK = 40_000


def cheapest_purchase(target: Attacks, owned: Force, ceiling: int, progress: Progress) -> Force | None:
    """Return the pool with that purchase, or None if there are too many to try. One for the `ceiling` is known to do.

    Each mix of the other types is filled up with the cheapest ground unit, and then gives that up while it wins.
    """
    units, prices = target.types.units, target.types.prices
    filler = min(target.ground, key=prices.__getitem__)
    others = [i for i, unit in enumerate(units) if i != filler and (unit.kind != "sea" or unit.bombards)]
    others.sort(key=lambda i: (units[i].kind != "sea", -prices[i]))  # the same ships within a chunk line up alike
    most_units, whole = sum(owned) + ceiling // min(prices), _count([prices[i] for i in others], ceiling)
    if whole > MOST_PURCHASES or most_units > target.room:
        return None
    exhaustive, best, done = Exhaustive(target, most_units), None, 0
    for mixes in _batches(_mixes([prices[i] for i in others], ceiling)):
        progress(done / whole)
        done += len(mixes[0])
        bought = [mixes[others.index(i)] if i in others else np.zeros_like(mixes[0]) for i in range(len(units))]
        bought[filler] = ((ceiling - cost_of(bought, prices)) // prices[filler]).astype(np.int16)
        while (rows := np.flatnonzero(bought[filler] >= 0)).size:
            bought = [counts[rows] for counts in bought]
            wins = exhaustive.losses([counts + own for counts, own in zip(bought, owned, strict=True)]) != FAILED
            if wins.any():
                first = force_at(bought, in_order(np.flatnonzero(wins), bought, cost_of(bought, prices))[0])
                best = min(first, best or first, key=lambda force: (target.types.cost(force), tie_break(force)))
                ceiling = target.types.cost(best)
            bought[filler] = np.where(wins, bought[filler] - 1, -1).astype(np.int16)
    return best and tuple(map(sum, zip(best, owned, strict=True)))


def _count(prices: list[int], budget: int) -> int:
    """Count the mixes of units with these prices that the budget buys."""
    ways = [1] * (budget + 1)  # item c: the mixes that cost at most that
    for price in prices:
        for cost in range(price, budget + 1):
            ways[cost] += ways[cost - price]
    return ways[budget]


def _mixes(prices: list[int], budget: int) -> Iterator[Forces]:
    if len(prices) > 1 and _count(prices, budget) > _CHUNK:
        for count in range(budget // prices[0] + 1):
            for rest in _mixes(prices[1:], budget - count * prices[0]):
                yield [np.full(len(rest[0]), count, np.int16), *rest]
        return
    mixes: Forces = []
    left = np.array([budget])
    for price in prices:
        choices = left // price + 1
        counts = np.arange(choices.sum()) - np.repeat(choices.cumsum() - choices, choices)
        mixes = [*(np.repeat(earlier, choices) for earlier in mixes), counts.astype(np.int16)]
        left = np.repeat(left, choices) - counts * price
    yield mixes


def _batches(parts: Iterator[Forces]) -> Iterator[Forces]:
    waiting: list[Forces] = []
    for part in parts:
        waiting.append(part)
        if sum(len(each[0]) for each in waiting) >= _CHUNK:
            yield [np.concatenate(columns) for columns in zip(*waiting, strict=True)]
            waiting = []
    if waiting:
        yield [np.concatenate(columns) for columns in zip(*waiting, strict=True)]
