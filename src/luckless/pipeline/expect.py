"""Comparing a result with what its scenario expected."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from luckless.errors import BadInput, KeyPath, inside, suggestion
from luckless.files import values
from luckless.files.armies.names import unit_named
from luckless.files.armies.shorthand import read_army
from luckless.files.document import tidied
from luckless.rules.editions.edition import Edition

_UNIT_COUNTS = {
    "survivors",
    "rebuilding",
    "lost",
    "carryover",
    "first_hits",
    "left",
    "force",
    "sure_force",
    "home",
    "add",
    "left_if_taken",
}
_OPEN = {
    "house_rules",
    "trade_chances",
    "units_left",
    "by_owner",
    "chances",
    "damage",
    "bombers_lost",
    "sunk",
}  # mappings whose keys vary from result to result
_SOMETIMES = {"seed", "hits", "rolls", "aa", "by_owner", "sea", "total", "from_settings", "notices", "unfinished"}
_SOMETIMES |= {"waves", "counter", "counters", "sample", "margin", "by_luck", "cleared", "sunk", "logged"}  # of odds
_SOMETIMES |= {"answers", "proven", "sure_force", "sure_cost", "add", "add_cost", "home"}  # of searches


class Mismatch(NamedTuple):
    field: str
    expected: Any
    got: Any


def mismatches(
    expect: Mapping[str, Any], result: Mapping[str, Any], tolerance: float, edition: Edition
) -> list[Mismatch]:
    with inside("expect"):
        return list(_Comparison(tolerance, edition).differences(tidied(expect), result, ()))


class _Comparison(NamedTuple):
    tolerance: float
    edition: Edition

    def differences(self, expected: Any, got: Any, path: KeyPath) -> Iterator[Mismatch]:
        last = path[-1] if path else ""
        if last in _UNIT_COUNTS and isinstance(got, dict) and isinstance(expected, dict | str):
            counts = self.counts(expected, path)
            same = all(self.agree(counts.get(name, 0), got.get(name, 0)) for name in counts.keys() | got.keys())
        elif isinstance(expected, dict) and isinstance(got, dict):
            for key, value in expected.items():
                if key not in got and key not in _SOMETIMES and last not in _OPEN:
                    raise BadInput(f"the result has no such field. {suggestion(key, got)}", *path, key)
                yield from self.differences(value, got.get(key), (*path, key))
            return
        elif isinstance(got, list) and isinstance(items := _as_list(expected), list) and len(items) == len(got):
            for i, pair in enumerate(zip(items, got, strict=True)):
                yield from self.differences(pair[0], pair[1], (*path, i))
            return
        elif isinstance(got, list) and isinstance(expected, list) and any(isinstance(x, dict) for x in got + expected):
            expected, got, path, same = len(expected), len(got), (*path, "length"), False
        else:
            same = self.agree(expected, got)
        if not same:
            yield Mismatch(".".join(map(str, path)), expected, got)

    def counts(self, expected: dict[str, Any] | str, path: KeyPath) -> Mapping[str, Any]:
        with inside(*path):
            if isinstance(expected, str):
                return read_army(self.edition, expected).units
            return {unit_named(self.edition, name).name: count for name, count in expected.items()}

    def agree(self, expected: Any, got: Any) -> bool:
        with suppress(BadInput):
            if isinstance(got, bool):
                return values.truth(expected) == got
            if isinstance(got, int | float) and not isinstance(expected, bool):
                return expected == got or abs(values.number(expected) - got) <= self.tolerance
        if isinstance(got, str) and isinstance(expected, str | int):
            return values.key_of(str(expected)) == values.key_of(got)
        return expected is None and got is None


def _as_list(expected: Any) -> Any:
    """A spreadsheet's cell holds a list as text."""
    return expected.replace(",", " ").replace(";", " ").split() if isinstance(expected, str) else expected
