"""Ranges in the armies of an odds scenario, as in '4..12 inf, 2 art': a grid of battles."""

import re
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any, NamedTuple

from luckless.errors import BadInput, KeyPath, quoted
from luckless.files.armies.forms import is_file_name
from luckless.files.armies.names import table, words_of
from luckless.files.armies.tokens import RANGE
from luckless.files.merging import Spec
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import MOST_UNITS
from luckless.rules.operation.invasion import FLEETS
from luckless.rules.protocol import ROLES

MOST_BATTLES = 2_500
ARMIES = (*ROLES, *FLEETS, "then", "counter", "reinforce", "threat")
_NAME = r"[^\W\d]+(?: [^\W\d]+)?"


class Axis(NamedTuple):
    path: KeyPath  # of its army's text
    unit: str  # as it was typed
    counts: range


def texts_of(spec: Spec) -> Iterator[tuple[KeyPath, str]]:
    """Yield the path and the text of each army that is written in shorthand."""

    def within(value: Any, *path: str | int) -> Iterator[tuple[KeyPath, str]]:
        if isinstance(value, str) and not is_file_name(value):
            yield path, value
        elif isinstance(value, dict) and "units" in value:
            yield from within(value["units"], *path, "units")
        for number, item in enumerate(value) if isinstance(value, list) else ():
            yield from within(item, *path, number)

    for key in ARMIES:
        yield from within(spec.get(key), key)


def axes_of(spec: Spec) -> list[Axis]:
    axes = []
    for path, text in texts_of(spec):
        for found in RANGE.finditer(text):
            low, high, step = (int(number[:9]) for number in found.groups("1"))
            if not step:
                raise BadInput(f"a step is at least 1. Write {quoted(found[0])} like '4..12 by 2'.", path[0])
            if not low <= high <= MOST_UNITS:
                why = f"a range runs upward, and to at most {MOST_UNITS:,}. Write {quoted(found[0])} like '4..12'."
                raise BadInput(why, path[0])
            after = re.match(rf"\s*(?:x\s)?({_NAME})", text[found.end() :])
            before = re.search(rf"({_NAME}?)\W*x?\s*$", text[: found.start()][-60:])
            axes.append(Axis(path, (after or before or found)[1], range(low, high + 1, step)))
    if (battles := prod(len(axis.counts) for axis in axes)) > MOST_BATTLES:
        why = f"these ranges make {min(battles, 10**18):,} battles, and a grid has at most {MOST_BATTLES:,}."
        raise BadInput(f"{why} Narrow them.", axes[0].path[0])
    return axes


def columns_of(axes: list[Axis], edition: Edition) -> list[str]:
    """Return a heading for each range, such as attacker_infantry. One that would repeat gets a number."""
    columns: list[str] = []
    for path, typed, _ in axes:
        known = (table(edition).get(words_of(words)) for words in (typed, *reversed(typed.split())))
        unit = next((unit.name for unit in known if unit), words_of(typed).replace(" ", "_"))
        column = f"{path[0]}_{unit}"
        columns.append(
            next(it for it in (column, *(f"{column}_{n + 2}" for n in range(len(axes)))) if it not in columns)
        )
    return columns


def cells(spec: Spec, axes: list[Axis]) -> Iterator[Spec]:
    """Yield a scenario for each battle of the grid. The last range runs fastest."""
    for counts in product(*(axis.counts for axis in axes)):
        cell = spec
        for axis, count in zip(axes, counts, strict=True):
            cell = _with_count(cell, axis.path, count)
        yield cell


def _with_count(value: Any, path: KeyPath, count: int) -> Any:
    """Return a copy with the count in place of the first range in the text at this path."""
    if not path:
        return RANGE.sub(str(count), value, count=1)
    changed = value.copy()
    changed[path[0]] = _with_count(value[path[0]], path[1:], count)
    return changed
