"""Units by name, and sums of them."""

from collections.abc import Mapping
from types import MappingProxyType

Counts = Mapping[str, int]
NOTHING: Counts = MappingProxyType({})


def added(*armies: Counts) -> dict[str, int]:
    total: dict[str, int] = {}
    for counts in armies:
        for name, count in counts.items():
            total[name] = total.get(name, 0) + count
    return {name: count for name, count in total.items() if count}


def without(counts: Counts, taken: Counts) -> dict[str, int]:
    return {name: left for name, count in counts.items() if (left := count - taken.get(name, 0)) > 0}
