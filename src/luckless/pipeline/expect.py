"""Comparing a result with what its scenario expected."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from luckless.errors import BadInput, KeyPath, inside, suggestion
from luckless.files import values
from luckless.files.armies.names import unit_named
from luckless.files.armies.shorthand import read_army
from luckless.files.formats.read import tidied
from luckless.report.json.fields import Shape, shape_of
from luckless.report.json.types import KeyedBy
from luckless.rules.editions.edition import Edition
from luckless.scenario import Scenario

Mismatch = dict[str, Any]  # a field's name, what was expected of it and what it got, as the JSON result has them


def mismatches(scenario: Scenario, result: Mapping[str, Any]) -> list[Mismatch]:
    comparison = _Comparison(scenario.tolerance, scenario.edition)
    with inside("expect"):
        return list(comparison.differences(tidied(scenario.expect), result, shape_of(result["kind"]), ()))


class _Comparison(NamedTuple):
    tolerance: float
    edition: Edition

    def differences(self, expected: Any, got: Any, shape: Shape, path: KeyPath) -> Iterator[Mismatch]:
        is_an_army = isinstance(expected, str) or (isinstance(expected, dict) and shape.keyed_by == KeyedBy.ARMY)
        if shape.is_by_unit and is_an_army and isinstance(got, dict):
            counts = self.counts(expected, path)
            same = all(self.agree(counts.get(name, 0), got.get(name, 0)) for name in counts.keys() | got.keys())
        elif isinstance(expected, dict) and isinstance(got, dict):
            is_open = shape.keyed_by not in (None, KeyedBy.OUTCOME, KeyedBy.LUCK)
            for key, value in (self.counts(expected, path) if shape.is_by_unit else expected).items():
                if not (key in got or key in shape.fields or is_open):
                    raise BadInput(f"the result has no such field. {suggestion(key, got)}", *path, key)
                found = got[key] if key in got else None if value is None else shape.left_out(key)
                yield from self.differences(value, found, shape.inside(key), (*path, key))
            return
        elif isinstance(got, list) and isinstance(items := _as_list(expected), list) and len(items) == len(got):
            for i, (wanted, item) in enumerate(zip(items, got, strict=True)):
                yield from self.differences(wanted, item, shape.inside(i), (*path, i))
            return
        elif isinstance(got, list) and isinstance(expected, list) and any(isinstance(x, dict) for x in got + expected):
            expected, got, path, same = len(expected), len(got), (*path, "length"), False
        else:
            same = self.agree(expected, got)
        if not same:
            yield {"field": ".".join(map(str, path)), "expected": expected, "got": got}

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
                return expected == got or abs(values.fraction(expected) - got) <= self.tolerance
        if isinstance(got, str) and isinstance(expected, str | int):
            return values.key_of(str(expected)) == values.key_of(got)
        return expected is None and got is None


def _as_list(expected: Any) -> Any:
    """Split text into its items, since a spreadsheet's cell can hold a list only as text."""
    return expected.replace(",", " ").replace(";", " ").split() if isinstance(expected, str) else expected
