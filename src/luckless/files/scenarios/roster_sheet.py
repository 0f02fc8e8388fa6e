"""Reading one army from a sheet as players keep it: the units down a column or across a row, beside their counts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from luckless.errors import BadInput, nearest, quoted
from luckless.files import values
from luckless.files.armies import names
from luckless.files.armies.shorthand import is_an_army, read_army
from luckless.files.formats.grid import Cell, Grid, grid_of, is_shorthand, names_a_unit
from luckless.files.formats.sheet import SheetRow
from luckless.game.names import USUAL_NAMES, power_named
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import MOST_UNITS, Army, Share
from luckless.rules.forces.owners import made_of, shares_of

EXAMPLE = "A roster has a column of units and one of counts, as in: infantry,3"
_APART = "Give each army a sheet, or a column of counts."
_ZERO = ("", "-", "\u2013", "\u2014")
# Headings, and the labels of rows that are no units.
_UNITS = re.compile(r"(units?|army|pieces?|troops|forces?)( (type|name))?|name|type")
_COUNTS = re.compile(r"(unit )?count|qty|quantity|number|amount|how many|units")
_TOTAL = re.compile(r"((grand|sub) ?)?(totals?|sum|summe|gesamt|totaal|totale|suma)\b.*|.* total")
_PRICE = re.compile(r"(.* )?(costs?|price|ipcs?|value|tuv|worth)( .*)?")
_VALUES = re.compile(r"att(ack)?|atk|def(en[cs]e)?|move(ment|s)?|range|hits|hp|power|punch")
_NOTES = re.compile(r"notes?|comments?|remarks?|description|(unit )?(type|kind|class|category)|abbr(eviation)?")
_KINDS = re.compile(r"(land|ground|air|sea|naval|other)( units| forces?)?|navy|army|ships|aircraft|planes|buildings")
_OWNER = re.compile(r"owner|owned by|power|nation|country|player")
_NO_UNITS = (_TOTAL, _PRICE, _NOTES, _OWNER)
_CARGO = re.compile(r"cargo|load|carries|carrying")


def _is_a_power(cell: Cell) -> bool:
    return bool(cell.text) and power_named(cell.text) in USUAL_NAMES


class RosterSheet:
    """A sheet that lists units. `choices` names its columns of counts, each of which is an army."""

    def __init__(self, edition: Edition, rows: Sequence[SheetRow], where: str) -> None:
        self.edition, self.where = edition, where
        grid = self._upright(grid_of(rows, where))
        places = Counter(i for row in grid for i, cell in enumerate(row) if names_a_unit(edition, cell.text))
        has_counts = any(cell.is_a_number for row in grid for cell in row)
        self.listed = [] if places and has_counts else self._as_a_list(grid)
        self.choices: dict[str, int] = {}
        self.others: dict[str, int] = {}  # columns of numbers that are read only if they are picked, such as totals
        if not self.listed:
            self.units = places.most_common(1)[0][0]
            self.header, self.body = self._parted(grid)
            self.owners = self.cargo = -1
            self._sort_columns()

    def army(self, choice: str, is_attacking: bool) -> Army:
        """Return the army in the column of this name. A sheet that is a list in shorthand has only one."""
        if not self.listed:
            return made_of(Army(), self._shares((self.choices | self.others)[choice]))
        for cell in self.listed:
            with self._at(cell):
                read_army(self.edition, cell.text)
        return read_army(self.edition, "\n".join(cell.text for cell in self.listed), is_attacking)

    @contextmanager
    def _at(self, cell: Cell) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            raise self._fault(cell, error.why) from None

    def _fault(self, cell: Cell, why: str) -> BadInput:
        return BadInput(why, where=f"{self.where}, line {cell.line}")

    def _check_titles(self, rows: Grid) -> None:
        for cell in (cell for row in rows for cell in row if is_shorthand(cell.text)):
            raise self._fault(cell, f"{quoted(cell.text)} looks like units, but stands above the others. Move it down.")

    def _upright(self, grid: Grid) -> Grid:
        """Return the grid with its units down a column. If they stand across a row, it is turned."""
        found = [
            (r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if names_a_unit(self.edition, cell.text)
        ]
        if not found:
            return grid
        (top, across), (_, down) = (Counter(places).most_common(1)[0] for places in zip(*found, strict=True))
        has_counts_beside = any(cell.is_a_number for cell in grid[top])
        if across < down or has_counts_beside or not any(cell.is_a_number for row in grid[top:] for cell in row):
            return grid
        if across == 1 and not any(row[c].is_a_number for row in grid[top:] for r, c in found if r == top):
            return grid
        self._check_titles(grid[:top])
        return [column for column in zip(*grid[top:], strict=True) if any(cell.text for cell in column)]

    def _as_a_list(self, grid: Grid) -> list[Cell]:
        """Return the cells of a sheet that has no counts of their own, but shorthand such as '3 inf' in one line."""
        rows = [[cell for cell in row if cell.text] for row in grid]
        first = next((i for i, row in enumerate(rows) if any(is_shorthand(cell.text) for cell in row)), None)
        if first is None or (len(rows) > first + 1 and any(len(row) > 1 for row in rows[first:])):
            raise BadInput(f"no units with their counts were found. {EXAMPLE}", where=self.where)
        is_a_title = [not (is_an_army(row[0].text) or re.match(r"[0-9]+ ", row[0].text)) for row in rows[:first]]
        first = is_a_title.index(False) if False in is_a_title else first
        return [cell for row in rows[first:] for cell in row if not cell.says(_TOTAL)]

    def _parted(self, grid: Grid) -> tuple[Sequence[Cell], Grid]:
        """Return the header, which may be blank, and the rows below it. A row that has a count is never a title."""
        first = next(i for i, row in enumerate(grid) if names_a_unit(self.edition, row[self.units].text))
        counted = [i for i in range(len(grid[0])) if any(row[i].is_a_number for row in grid[first:])]
        header = [cell._replace(text="") for cell in grid[first]]
        for at in reversed(range(first)):
            row = grid[at]
            label, above = row[self.units], [row[i] for i in counted if row[i].text]
            has_words = any(not cell.is_a_number for cell in above)
            is_a_slip = not label.says(_UNITS) and nearest(label.text, names.table(self.edition))
            if above and (label.says(_UNITS) or not label.text or (has_words and not is_a_slip)):
                is_of_owners = label.says(_OWNER) and at and any(grid[at - 1][i].text for i in counted)
                if not is_of_owners:
                    header = list(row)
                    self._check_titles(grid[:at])
                    return header, grid[at + 1 :]
        return header, grid

    def _sort_columns(self) -> None:
        """Note which columns hold counts, owners and cargo. Refuse one whose meaning is unknown."""
        rows = [row for row in self.body if self._lists_a_unit(row)]
        has_a_count = any(heading.says(_COUNTS) for i, heading in enumerate(self.header) if i != self.units)
        totals = {}
        for i, heading in enumerate(self.header):
            cells = [row[i] for row in rows if row[i].text not in _ZERO or row[i].doubt]
            has_numbers = any(cell.is_a_number for cell in cells)
            if i == self.units or not (cells or heading.text) or heading.says(_NOTES):
                continue
            name = heading.text if heading.text and heading.text not in self.choices else self._name_of(rows[0], i)
            if not has_numbers and (heading.says(_OWNER) or (cells and all(map(_is_a_power, cells)))):
                self.owners = i
            elif not has_numbers and heading.says(_CARGO):
                self.cargo = i
            elif heading.says(_PRICE) or (has_a_count and heading.says(_VALUES)):
                self.others[name] = i
            elif heading.says(_TOTAL):
                self.others[name] = totals[name] = i
            elif has_numbers or not cells or heading.says(_COUNTS):
                self.choices[name] = i
            elif any(names_a_unit(self.edition, cell.text) for cell in cells):
                raise self._fault(cells[0], f"this is a second list of units. {_APART}")
            else:
                fix = "Remove its column, or head it owner or notes."
                raise self._fault(cells[0], f"{quoted(cells[0].text)} is neither a unit nor a count. {fix}")
        self.choices = self.choices or totals
        if not self.choices:
            raise BadInput(f"the units have no counts. {EXAMPLE}", where=self.where)

    def _lists_a_unit(self, row: Sequence[Cell]) -> bool:
        """Tell whether a row names a unit, or gives a count to something that should be one."""
        label = row[self.units]
        is_counted = label.text and not label.says(*_NO_UNITS) and any(cell.is_a_number for cell in row)
        return bool(is_counted) or names_a_unit(self.edition, label.text)

    def _name_of(self, row: Sequence[Cell], place: int) -> str:
        """Return a column's letter or, in a sheet that was turned, its row's number."""
        if row[place].line != row[self.units].line:
            return str(row[place].line)
        more, last = divmod(row[place].column, 26)
        return (chr(ord("A") + more - 1) if more else "") + chr(ord("A") + last)

    def _shares(self, column: int) -> Iterator[Share]:
        """Yield the units of each row. An owner holds until the next is named, as merged cells need."""
        of_the_column = (row[column] for row in self.body if row[self.units].says(_OWNER))
        owner = next((cell.text for cell in of_the_column if not cell.is_a_number), "")
        has_allies = sum(_is_a_power(row[self.units]) for row in self.body) > 1
        total, title = 0, None  # the title of a second table, if one begins
        for row in self.body:
            label, number = row[self.units], row[column]
            is_a_unit = names_a_unit(self.edition, label.text)
            owner = (self.owners >= 0 and row[self.owners].text) or owner
            if not is_a_unit and label.says(*_NO_UNITS):
                continue
            if not is_a_unit and not number.is_a_number:
                self._check_uncounted(label, number, self.header[column])
                if has_allies and _is_a_power(label):
                    owner = label.text
                elif total and label.text and not label.says(_KINDS) and not any(cell.is_a_number for cell in row):
                    title = title or label
            elif not label.text and row is self.body[-1] and (number.doubt or number.text == str(total)):
                continue  # a total without its word
            elif count := self._count(number):
                if title:
                    raise self._fault(title, f"{quoted(title.text)} is no unit, and may open a second table. {_APART}")
                total += count
                yield from self._units_in(row, count, owner)

    def _check_uncounted(self, label: Cell, count: Cell, heading: Cell) -> None:
        """Refuse a row without a number, if it may still hold units."""
        for cell in filter(lambda cell: is_shorthand(cell.text), (label, count)):
            raise self._fault(
                cell, f"{quoted(cell.text)} looks like units. Put the count and the unit in their columns."
            )
        if label.text and count.text not in (*_ZERO, heading.text):
            with self._at(label):
                names.unit_named(self.edition, label.text)

    def _count(self, cell: Cell) -> int:
        if cell.doubt:
            raise self._fault(cell, cell.doubt)
        with self._at(cell):
            return 0 if cell.text in _ZERO else values.whole_between(0, MOST_UNITS)(cell.text)

    def _units_in(self, row: Sequence[Cell], count: int, owner: str) -> list[Share]:
        label, cargo = row[self.units], row[self.cargo].text if self.cargo >= 0 else ""
        if not label.text:
            raise self._fault(label, f"the count {count} has no unit. Name its unit, or call it the total.")
        text = f"{count} {label.text}" + ("" if cargo in _ZERO else f" ({cargo})")
        with self._at(label):
            army = read_army(self.edition, text, owner=power_named(owner))
            if list(army.units.values()) != [count]:
                raise BadInput(f"{quoted(label.text)} is more than one unit's name. Give each unit a row of its own.")
        return shares_of(army)
