"""A roster's sheet as a grid of cells, and telling such a sheet from one of scenarios."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.files.armies import names
from luckless.files.armies.shorthand import is_an_army
from luckless.files.formats.sheet import SheetRow, column_of, likeliest_header
from luckless.files.merging import SIDES
from luckless.rules.editions.edition import Edition

MOST_CELLS = 100_000
_NUMBER = re.compile(r"[-+\u2212]?[0-9][0-9.,]*(?:%|[eE][-+]?[0-9]+)?|=.*")


class Cell(NamedTuple):
    text: str
    line: int
    column: int
    doubt: str = ""  # why it may not hold what was typed

    @property
    def is_a_number(self) -> bool:
        return bool(self.doubt or _NUMBER.fullmatch(self.text))

    def says(self, *patterns: re.Pattern[str]) -> bool:
        return any(pattern.fullmatch(names.words_of(self.text[:80])) for pattern in patterns)


Grid = Sequence[Sequence[Cell]]


def grid_of(rows: Sequence[SheetRow], where: str) -> Grid:
    """Return the rows that hold anything but a remark, all of one length."""
    filled = []
    for row in rows:
        if row.fault and not row.doubts:
            raise row.fault.at(f"{where}, line {row.line}")
        texts = [text for text in row.cells if text]
        if row.doubts or (texts and not (len(texts) == 1 and texts[0].startswith("#"))):
            filled.append(row)
    used = sorted({i for row in filled for i, text in enumerate(row.cells) if text or i in row.doubts})
    if len(used) * len(filled) > MOST_CELLS:
        raise BadInput(f"a roster has at most {MOST_CELLS:,} cells. Move the army to a sheet of its own.", where=where)
    return [[Cell("".join(row.cells[i : i + 1]), row.line, i, row.doubts.get(i, "")) for i in used] for row in filled]


def holds_scenarios(rows: Sequence[SheetRow]) -> bool:
    """Tell whether a sheet has the header of scenarios. A roster may have a column for each side, beside its units."""
    if not (rank := likeliest_header(rows)):
        return False
    header, *below = [row.cells for row in rows if row.line >= -rank.height]
    columns = {i: column_of(text) for i, text in enumerate(header) if text}
    keys = {column and column[0] for column in columns.values()}
    if not keys.isdisjoint(("kind", "target")) or ("bombers" in keys and None not in keys):
        return True
    sides = [i for i, column in columns.items() if column and column[1:] == ("units",)]
    under_sides = [text for cells in below for i in sides for text in cells[i : i + 1] if text]
    return not keys.isdisjoint(SIDES) and not (under_sides and all(map(_NUMBER.fullmatch, under_sides)))


def is_a_roster(rows: Sequence[SheetRow]) -> bool:
    """Tell whether a sheet is a roster of a built-in edition, for a reader that looks for scenarios."""
    if holds_scenarios(rows):
        return False
    cells = [text for row in rows for text in row.cells]
    return any(map(names.in_any_edition, cells)) and any(map(_NUMBER.fullmatch, cells))


def units_named(rows: Sequence[SheetRow], edition: Edition) -> int:
    """Count those of the first cells that name a unit. A sheet without any is no roster."""
    texts = islice((text for row in rows for text in row.cells if text), 2000)
    return sum(names_a_unit(edition, text) or is_shorthand(text) for text in texts)


def names_a_unit(edition: Edition, text: str) -> bool:
    """Tell whether a cell is a unit's name, in this edition or a built-in one."""
    words = re.sub(r"^(damaged|dmg) ", "", names.words_of(text[:80]))
    return words in names.table(edition) or names.in_any_edition(words)


def is_shorthand(text: str) -> bool:
    """Tell whether a cell holds units with their counts, such as '3 inf'."""
    return bool(re.search(r"[0-9] *[^\W\d]|[^\W\d][ :=]*[0-9]", text)) and len(text) < 1000 and is_an_army(text)
