"""Reading scenarios from a spreadsheet's CSV or TSV, one to a row."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from luckless.errors import BadInput, quoted, suggestion
from luckless.files.armies import names
from luckless.files.document import Document
from luckless.files.formats.encoding import MOST_BYTES
from luckless.files.models import ANY_KEYS
from luckless.files.values import key_of, plain
from luckless.rules.forces.army import SIDE_KEYS
from luckless.rules.house_rules import SETTINGS
from luckless.rules.protocol import ROLES

_HEADER_WITHIN = 30  # rows
_COLUMNS: dict[str, tuple[str, ...]] = {
    **{key: (key,) for key in ANY_KEYS if key not in ("house_rules", "expect")},
    **dict.fromkeys(("notes", "comment", "comments", "remark", "remarks", "description"), ("note",)),
    **{role: (role, "units") for role in ROLES},
    **{f"{role}_{key}": (role, key) for role in ROLES for key in SIDE_KEYS},
    **{name: (ROLES[key.side], name) for name, key in SIDE_KEYS.items() if key.side is not None},
    **{f"{prefix}{rule}": ("house_rules", rule) for rule in SETTINGS for prefix in ("", "house_rules_")},
}


def _column(heading: str) -> tuple[str, ...] | None:
    """Where a column's values go in a scenario."""
    key = key_of(heading.replace(".", " ")).strip("_:")
    if key in _COLUMNS:
        return _COLUMNS[key]
    first, _, rest = key.partition("_")
    if first == "expect" and rest:
        nested = re.fullmatch(r"(attacker|defender|outcomes)_(.+)", rest)
        dotted = [key_of(part) for part in heading.split(".")]
        return tuple(dotted) if dotted[0] == "expect" else ("expect", *(nested.groups() if nested else (rest,)))
    unit = rest.removeprefix("units_")
    if first in ROLES and names.in_any_edition(unit):
        return (first, "units", unit)
    return None


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(MOST_BYTES)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        yield line, [cell.strip() if plain(cell) else "" for cell in cells]
        line = reader.line_num + 1


def find_header(text: str) -> tuple[str, int] | None:
    """The delimiter and the header's line: the row with the most known headings."""
    found = []
    for delimiter in ",;\t|":
        for line, cells in islice(_rows(text[:100_000], delimiter), _HEADER_WITHIN):
            short = (cell for cell in cells if 0 < len(cell) < 80 and ":" not in cell[:-1])
            known = [column[0] for column in map(_column, short) if column]
            if len(known) > 1 or (known == ["bombers"] and ":" not in "".join(cells)):
                found.append((len(known), -line, delimiter))
    return (max(found)[2], -max(found)[1]) if found else None


def documents(text: str, file: str) -> Iterator[Document]:
    header = find_header(text)
    if header is None:
        why = "no header row was found. Name the columns in the first row, as in: name,attacker,defender"
        raise BadInput(why, where=f"{file}, line 1")
    rows = _rows(text, header[0])
    above = []
    for line, headings in rows:
        if line == header[1]:
            break
        above.append((line, headings))
    columns = _columns(headings, f"{file}, line {header[1]}")
    for line, cells in above:
        if any(
            cell[:1].isdigit() and column and column[0] in ROLES and cell[-1].isalpha()
            for column, cell in zip(columns, cells, strict=False)
        ):
            why = "this row looks like a scenario, but stands above the header. Move it down."
            raise BadInput(why, where=f"{file}, line {line}")
    for line, cells in rows:
        filled = [cell for cell in cells if cell]
        if filled and cells != headings and not (len(filled) == 1 and filled[0].startswith("#")):
            yield Document(_scenario(columns, cells), file, line)


def _columns(headings: list[str], where: str) -> list[tuple[str, ...] | None]:
    columns = [_column(heading) if heading else None for heading in headings]
    for i, (heading, column) in enumerate(zip(headings, columns, strict=True)):
        if heading and column is None:
            fix = suggestion(key_of(heading), _COLUMNS)
            fix = fix if fix.startswith("Did") else "Remove it, or call it note."
            raise BadInput(f"the column {quoted(heading)} is unknown. {fix}", where=where)
        if column and column in columns[:i]:
            raise BadInput(f"the column {quoted(heading)} is there twice. Remove one.", where=where)
    return columns


def _scenario(columns: list[tuple[str, ...] | None], cells: list[str]) -> dict[str, Any] | BadInput:
    scenario: dict[str, Any] = {}
    for i, cell in enumerate(cells):
        column = columns[i] if i < len(columns) else None
        if not cell:
            continue
        if column is None:
            return BadInput(f"{quoted(cell)} stands under no heading. Put quotes round an army that holds commas.")
        place: Any = scenario
        for key in column[:-1]:
            place = place.setdefault(key, {}) if isinstance(place, dict) else None
        if not isinstance(place, dict) or column[-1] in place:
            return BadInput(f"{'.'.join(column[:2])} is given both whole and in parts. Empty one of the cells.")
        place[column[-1]] = cell
    return scenario
