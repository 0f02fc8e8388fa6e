"""Sums of units by name, and rounding."""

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


def half_up(numerator: int, denominator: int) -> int:
    """Divide and round, with halves going up. Python's own `round` sends halves to the even number."""
    return (2 * numerator + denominator) // (2 * denominator)


def half_down(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator - 1) // (2 * denominator)
