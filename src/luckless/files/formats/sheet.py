"""Reading scenarios from a spreadsheet's rows, one to a row."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from types import MappingProxyType
from typing import Any, NamedTuple

from luckless.errors import BadInput, nearest, quoted, suggestion
from luckless.files.armies import names
from luckless.files.document import Document
from luckless.files.keys import ANY_KEYS
from luckless.files.merging import SIDES
from luckless.files.values import OTHER_KEYS, key_of, our_key
from luckless.rules.forces.army import SIDE_KEYS
from luckless.rules.house_rules import SETTINGS
from luckless.rules.protocol import ROLES

NO_HEADER = "no header row was found. Name the columns in the first row, as in: name,attacker,defender"
ColumnPath = tuple[str, ...]  # where its values go in a scenario
HEADER_WITHIN = 30  # rows
_NOTE = ("note",)
# A split has these columns once for each target. An empty cell that has a filled one after it stands for this.
_LISTS: dict[ColumnPath, str] = {("against",): "", ("at",): "", ("reach",): "all", ("fleet", "units"): "none"}
_LISTS |= {("enemy_fleet", "units"): "none", ("threat",): "none"}
_COLUMNS: dict[str, ColumnPath] = {
    **{key: (key,) for key in (*ANY_KEYS, "kind") if key not in ("house_rules", "expect", "targets")},
    **dict.fromkeys(("notes", "comment", "comments", "remark", "remarks", "description"), _NOTE),
    **{side: (side, "units") for side in SIDES},
    **{f"{side}_{key}": (side, key) for side in SIDES for key in SIDE_KEYS},
    **{name: (ROLES[key.side], name) for name, key in SIDE_KEYS.items() if key.side is not None},
    **{f"{prefix}{rule}": ("house_rules", rule) for rule in SETTINGS for prefix in ("", "house_rules_")},
}


class SheetRow(NamedTuple):
    line: int
    cells: list[str]
    fault: BadInput | None = None
    doubts: Mapping[int, str] = MappingProxyType({})  # by column: why a cell may not hold what was typed


def column_of(heading: str) -> ColumnPath | None:
    key = our_key(key_of(heading.replace(".", " ")).strip("_:"))
    if key in _COLUMNS:
        return _COLUMNS[key]
    first, _, rest = key.partition("_")
    if first == "expect" and rest:
        nested = re.fullmatch(r"(attacker|defender|outcomes|total)_(.+)", rest)
        dotted = [key_of(part) for part in heading.split(".")]
        return tuple(dotted) if dotted[0] == "expect" else ("expect", *(nested.groups() if nested else (rest,)))
    if first not in ROLES:
        return None
    if rest in OTHER_KEYS:
        return _COLUMNS.get(f"{first}_{OTHER_KEYS[rest]}")
    # Only the row's edition can tell whether a group's own unit is one.
    unit = rest.removeprefix("units_")
    may_be_a_unit = re.fullmatch(r"[^\W\d]{1,40}", unit) and not nearest(rest, SIDE_KEYS)
    return (first, "units", unit) if names.in_any_edition(unit) or may_be_a_unit else None


class HeaderRank(NamedTuple):
    """How much a row looks like the header. The greatest is taken."""

    sure: int  # headings, without those that only a group's own unit could explain
    known: int
    height: int  # its line, negated so that an earlier row wins a tie


def likeliest_header(rows: Iterable[SheetRow]) -> HeaderRank | None:
    ranks = []
    for line, cells, *_ in islice(rows, HEADER_WITHIN):
        short = (cell for cell in cells if 0 < len(cell) < 80 and ":" not in cell[:-1])
        known = [column for column in map(column_of, short) if column]
        doubtful = [c for c in known if len(c) > 2 and c[1] == "units" and not names.in_any_edition(c[2])]
        if len(known) > 1 or (known == [("bombers",)] and ":" not in "".join(cells)):
            ranks.append(HeaderRank(len(known) - len(doubtful), len(known), -line))
    return max(ranks, default=None)


def documents(rows: Iterator[SheetRow], header_line: int, file: str) -> Iterator[Document]:
    above = []
    for header in rows:
        if header.line == header_line:
            break
        above.append(header)
    if header.fault:
        raise header.fault.at(f"{file}, line {header_line}")
    columns = _columns(header.cells, f"{file}, line {header_line}")
    for line, cells, *_ in above:
        armies = (cell for column, cell in zip(columns, cells, strict=False) if column and column[0] in ROLES)
        if any(army[:1].isdigit() and army[-1].isalpha() for army in armies):
            why = "this row looks like a scenario, but stands above the header. Move it down."
            raise BadInput(why, where=f"{file}, line {line}")
    for line, cells, fault, doubts in rows:
        filled = [cell for cell in cells if cell]
        is_remark = len(filled) == 1 and filled[0].startswith("#")
        if fault or (filled and filled != [cell for cell in header.cells if cell] and not is_remark):
            yield Document(fault or _scenario(columns, cells, doubts), file, line)


def _columns(headings: list[str], where: str) -> list[ColumnPath | None]:
    columns = [column_of(heading) if heading else None for heading in headings]
    for i, (heading, column) in enumerate(zip(headings, columns, strict=True)):
        if heading and column is None:
            fix = suggestion(key_of(heading), _COLUMNS)
            fix = fix if fix.startswith("Did") else "Remove it, or call it note."
            raise BadInput(f"the column {quoted(heading)} is unknown. {fix}", where=where)
        if column and column != _NOTE and column not in _LISTS and column in columns[:i]:
            raise BadInput(f"the column {quoted(heading)} is there twice. Remove one.", where=where)
    return columns


def _scenario(
    columns: list[ColumnPath | None], cells: list[str], doubts: Mapping[int, str]
) -> dict[str, Any] | BadInput:
    scenario: dict[str, Any] = {}
    for i, cell in enumerate(cells):
        column = columns[i] if i < len(columns) else None
        if column in _LISTS and any(c for c, k in zip(cells[i:], columns[i:], strict=False) if k == column):
            cell = cell or _LISTS[column]  # so that the next one does not slip to an earlier target
        if not cell:
            continue
        if column is None:
            return BadInput(f"{quoted(cell)} stands under no heading. Put quotes round an army that holds commas.")
        if i in doubts and column not in (_NOTE, ("name",), *((side, "name") for side in SIDES)):
            return BadInput(doubts[i], *column)
        if column == _NOTE and "note" in scenario:
            scenario["note"] += f"\n{cell}"
            continue
        if column in _LISTS and column in columns[:i] and column[0] in scenario:
            earlier = scenario[column[0]]
            scenario[column[0]] = [*(earlier if isinstance(earlier, list) else [earlier]), cell]
            continue
        place: Any = scenario
        for key in column[:-1]:
            place = place.setdefault(key, {}) if isinstance(place, dict) else None
        if not isinstance(place, dict) or column[-1] in place:
            return BadInput(f"{'.'.join(column[:2])} is given both whole and in parts. Empty one of the cells.")
        place[column[-1]] = cell
    if scenario.get("kind", "").lower() == "raid" and list(scenario.get("attacker", ())) == ["fly_over"]:
        scenario |= scenario.pop("attacker")  # the column serves battles and raids alike
    return scenario
