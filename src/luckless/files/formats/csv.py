"""Splitting CSV or TSV into rows, and noticing where its quotes and commas cannot mean what they say."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from luckless.errors import BadInput, quoted
from luckless.files.armies.shorthand import is_an_army
from luckless.files.document import Document
from luckless.files.formats import sheet
from luckless.files.formats.grid import is_a_roster, units_named
from luckless.files.formats.read import MOST_BYTES
from luckless.files.formats.sheet import ColumnPath, SheetRow
from luckless.files.keys import ANY_KEYS, Takes
from luckless.files.merging import SIDES
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import SIDE_KEYS
from luckless.rules.protocol import ROLES
from luckless.text import plain

_DELIMITERS = ",;\t|"
_UNCLOSED = 'a quote (") is opened on this line and not closed. Close it where its cell ends, or remove it.'
_QUOTED = r' *+"[^"]*+(?:""[^"]*+)*+"'
_ARMIES = (Takes.ARMY, Takes.ARMIES, Takes.ARMY_OR_ARMIES, Takes.NUMBER_OR_ARMY, Takes.COUNT_OR_ARMY)
_WITH_UNITS = ("expect", *(name for name, key in ANY_KEYS.items() if key.takes in _ARMIES))


def find_header(text: str) -> tuple[str, int] | None:
    """Return the delimiter and the line of the row that has the most known headings, if any row could be a header."""
    ranked = ((sheet.likeliest_header(_Rows(text[:100_000], delimiter)), delimiter) for delimiter in _DELIMITERS)
    rank, delimiter = max(((rank, delimiter) for rank, delimiter in ranked if rank), default=(None, ""))
    return (delimiter, -rank.height) if rank else None


def documents(text: str, file: str) -> Iterator[Document]:
    header = find_header(text)
    tried = header[0] if header else _DELIMITERS
    if any(is_a_roster(list(islice(_Rows(text[:100_000], each), sheet.HEADER_WITHIN))) for each in tried):
        return iter([Document({"units": file}, file, 0)])  # the side that names this roster
    if not header:
        raise BadInput(sheet.NO_HEADER, where=f"{file}, line 1")
    delimiter, line = header
    return sheet.documents(iter(_Rows(text, delimiter, line)), line, file)


def roster_rows(text: str, edition: Edition) -> list[SheetRow]:
    """Split a roster into rows, at the delimiter that sets most names of units and most numbers apart."""

    def fit(delimiter: str) -> int:
        rows = list(islice(_Rows(text[:100_000], delimiter), 200))
        return units_named(rows, edition) * 2 + sum(cell[:1].isdigit() for row in rows for cell in row.cells)

    return list(_Rows(text, max(_DELIMITERS, key=fit)))


class _Rows:
    def __init__(self, text: str, delimiter: str, header_line: int = 0) -> None:
        self.lines, self.delimiter, self.header_line = StringIO(text).readlines(), delimiter, header_line
        self.columns: list[ColumnPath | None] = []
        self.is_spaced = False  # the header has a space after each delimiter
        end = re.escape(delimiter)
        loose = rf'[^{end}"\n]*+'
        partly_quoted = rf' *+"[^"\n]*+"{loose}(?:"{loose}"{loose})*+'  # as in: "Big" day
        self.cell = re.compile(rf'(?:{_QUOTED} *+|{partly_quoted}|(?! *")[^{end}\n]*+)(?={end}|\n?\Z)')

    def __iter__(self) -> Iterator[SheetRow]:
        csv.field_size_limit(MOST_BYTES)
        at = swallowed_to = 0
        while at < len(self.lines):
            # Lines that an open quote has run over are read one by one, or each might run over the rest again.
            last = at + 1 if at + 1 < swallowed_to else len(self.lines)
            lines = (self.lines[i] for i in range(at, last))
            reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True)
            cells = [cell.strip() if plain(cell) else "" for cell in next(reader)]
            raw = "".join(self.lines[at : at + reader.line_num])
            typed = self._as_typed(raw)
            if typed is None and self._ends_in_an_open_note(at, cells):
                typed = self._as_typed(f'{raw.rstrip()}"')
            if typed is None or (reader.line_num > 1 and self._holds_rows(typed)):
                cells = cells if reader.line_num == 1 else self._split(self.lines[at])
                yield SheetRow(at + 1, cells, BadInput(_UNCLOSED))
                at, swallowed_to = at + 1, max(swallowed_to, at + reader.line_num)
                continue
            yield SheetRow(at + 1, cells, self._shifted(cells, typed))
            if at + 1 == self.header_line:
                self.columns = [sheet.column_of(cell) if cell else None for cell in cells]
                self.is_spaced = f"{self.delimiter} " in raw
            at += reader.line_num

    def _split(self, line: str) -> list[str]:
        return [cell.strip(' "\n') for cell in line.split(self.delimiter)]

    def _as_typed(self, raw: str) -> list[str] | None:
        """Split a row into cells that keep their quotes and spaces. Return None if a quote is left open."""
        if '"' not in raw:
            return raw.split(self.delimiter)
        cells, at = [], 0
        while cell := self.cell.match(raw, at):
            cells.append(cell[0])
            if not raw.startswith(self.delimiter, cell.end()):
                return cells
            at = cell.end() + 1
        return None

    def _ends_in_an_open_note(self, at: int, cells: list[str]) -> bool:
        """Tell whether this is the file's last row, and its last cell a note. A quote left open there costs nothing."""
        is_a_note = self.columns[len(cells) - 1 : len(cells)] == [("note",)] == self.columns[-1:]
        return is_a_note and not any(self.lines[i].strip() for i in range(at + 1, len(self.lines)))

    def _holds_rows(self, typed: list[str]) -> bool:
        """Tell whether a cell holds whole rows, as when a stray quote in a later row closes one that was left open."""
        texts = (cell for cell, column in zip(typed, self.columns, strict=False) if not _holds_units(column))
        return any(self._is_a_row(line) for cell in texts for line in cell.split("\n")[1:])

    def _is_a_row(self, line: str) -> bool:
        armies = [cell for cell, column in zip(self._split(line), self.columns, strict=False) if _is_a_side(column)]
        return len(armies) >= len(ROLES) and all(map(is_an_army, filter(None, armies))) and any(armies)

    def _shifted(self, cells: list[str], typed: list[str]) -> BadInput | None:
        """Return an error if an army without quotes was cut at its commas, so that it spills into other columns."""
        armies = [
            i for i, (column, cell) in enumerate(zip(self.columns, cells, strict=False)) if _has_an_army(column, cell)
        ]
        if self.delimiter == "\t" or not armies or len(typed) != len(cells):
            return None
        is_plain = [not cell.lstrip().startswith('"') for cell in typed]
        for i, column in enumerate(self.columns[: len(cells)]):
            if i < armies[0] or not cells[i] or _holds_units(column) or not any(is_plain[j] for j in armies if j < i):
                continue
            is_gappy = not self.is_spaced and any(cell.startswith(" ") for cell in typed[armies[0] + 1 : i + 1])
            is_odd = is_gappy or len(cells) > len(self.columns)
            has_count = cells[i][0].isdigit() and column != ("name",) and all(is_plain)
            if (is_odd or has_count) and (is_plain[i] or is_gappy) and is_an_army(cells[i]):
                under = ".".join(column or ("no heading",))
                why = f"{quoted(cells[i])} looks like part of an army, but stands under {under}."
                fix = f"Put quotes round an army that holds a '{self.delimiter}', or round this cell if it is right."
                return BadInput(f"{why} {fix}")
        return None


def _is_a_side(column: ColumnPath | None) -> bool:
    return column is not None and column[1:] == ("units",)


def _has_an_army(column: ColumnPath | None, cell: str) -> bool:
    key = ANY_KEYS.get(column[0]) if column and len(column) == 1 else None
    if key and key.takes in _ARMIES:
        return any(map(str.isalpha, cell))
    return _is_a_side(column)


def _holds_units(column: ColumnPath | None) -> bool:
    if column is None or column[0] not in SIDES:
        return column is not None and column[0] in _WITH_UNITS
    return SIDE_KEYS[column[1]].kind in (Counts, tuple[str, ...]) or column[1] in ("owners", "scramble", "scrambled")
