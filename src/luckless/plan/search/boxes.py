"""Best-first search over boxes of forces: every force between a lowest and a highest count of each unit."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import product
from math import prod
from typing import NamedTuple

from luckless.plan.judges.judge import Rank
from luckless.plan.search.forces import Force, with_count
from luckless.progress import Progress


class Box(NamedTuple):
    low: Force
    high: Force


def size(box: Box) -> int:
    return prod([high - low + 1 for low, high in zip(*box, strict=True)])


def count_up_to(most: Force) -> int:
    return prod([count + 1 for count in most])


def largest_first(most: Force, progress: Progress) -> Iterator[Force]:
    """Yield every force up to `most`, each before any of its parts."""
    whole = count_up_to(most)
    for done, force in enumerate(product(*(range(count, -1, -1) for count in most))):
        progress(done / whole)
        yield force


def costing_at_most(most: Force, prices: Force, limit: int) -> Iterator[Force]:
    if not most:
        yield ()
    for count in range(min(most[-1], limit // prices[-1]) + 1) if most else ():
        for rest in costing_at_most(most[:-1], prices[:-1], limit - count * prices[-1]):
            yield (*rest, count)


def affordable(box: Box, prices: Force, spare: int) -> Box:
    """Return the box without the counts that would spend more than `spare` beyond its lowest force."""
    low, high = box
    return Box(low, tuple([min(h, n + spare // price) for n, h, price in zip(low, high, prices, strict=True)]))


def enough(works: Callable[[int], bool], most: int) -> int | None:
    """Find a small count that works, by doubling and halving. It is a ceiling for a search, not proven least."""
    too_few, count = 0, min(1, most)
    while count > too_few and not works(count):
        too_few, count = count, min(2 * count, most)
    if count <= too_few:
        return None
    return bisect_left(range(count), True, too_few + 1, key=works)


def best_first(
    boxes: Iterable[Box],
    bound: Callable[[Box], tuple[Rank, Box] | None],
    split_first: list[int],
    prices: Force,
    progress: Progress,
) -> Force | None:
    """Return the force with the lowest rank, proven so: no box is left whose bound is lower.

    `bound` gives None if a box holds no answer. Otherwise it gives a rank that none of the box's forces beats,
    exact for a single force, and the box itself, perhaps trimmed. The places in `split_first` are settled first.
    """
    queue: list[tuple[Rank, Box]] = []
    boxes = list(boxes)
    total = sum(map(size, boxes))

    def offer(box: Box) -> int:
        if (entry := bound(box)) is None:
            return 0
        heappush(queue, entry)
        _, trimmed = entry
        return size(trimmed)

    left = sum(map(offer, boxes))
    while queue:
        _, box = heappop(queue)
        low, high = box
        if low == high:
            return low
        places = [i for i in split_first if low[i] < high[i]] or range(len(low))
        place = max(places, key=lambda i: (high[i] - low[i]) * prices[i])
        middle = (low[place] + high[place]) // 2
        left += offer(Box(low, with_count(high, place, middle))) + offer(Box(with_count(low, place, middle + 1), high))
        left -= size(box)
        progress(1 - left / total)
    return None
