"""Opening a roster that is a CSV file or a workbook, and picking one of its armies: 'armies.xlsx#Karelia'."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from luckless.errors import BadInput, either, quoted
from luckless.files.armies.forms import PICK
from luckless.files.formats import csv
from luckless.files.formats.detect import ZIP
from luckless.files.formats.encoding import as_text
from luckless.files.formats.grid import holds_scenarios, units_named
from luckless.files.formats.read import opened, rest_of
from luckless.files.formats.sheet import SheetRow
from luckless.files.scenarios.roster_sheet import EXAMPLE, RosterSheet
from luckless.game.names import spelling
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import Army

_MOST_NAMED = 12  # armies, in an error


class _Choice(NamedTuple):
    """One column of numbers in a roster's file, or a sheet that cannot be read."""

    title: str
    column: str
    sheet: RosterSheet | BadInput
    pick: str  # the least that names it; empty if the file has no other army
    is_offered: bool = True  # a total or a price is read only if it is named

    def answers_to(self, pick: str) -> bool:
        if spelling(pick) in ("", spelling(self.title)):
            return self.is_offered
        return spelling(pick) in map(spelling, (self.column, f"{self.title}{PICK}{self.column}"))


def army_in_sheet(edition: Edition, path: Path, typed: str, pick: str, is_attacking: bool) -> Army:
    """Read the army that `pick` names by its sheet, its column or both. `typed` is the path as the user wrote it."""
    choices = list(_choices(edition, path))
    meant = [choice for choice in choices if pick and choice.pick == pick]
    meant = meant or [choice for choice in choices if choice.answers_to(pick)]
    if len(meant) == 1:
        if isinstance(sheet := meant[0].sheet, BadInput):
            raise sheet
        return sheet.army(meant[0].column, is_attacking)
    picks = [choice.pick for choice in meant or choices if choice.is_offered]
    unknown = "" if meant else f"no sheet or column is called {quoted(pick)}, and "
    if len(picks) == 1:
        raise BadInput(f"{unknown}there is only one army here. Write just {typed}", where=str(path))
    named = [*map(quoted, picks[:_MOST_NAMED]), *(["more"] if len(picks) > _MOST_NAMED else [])]
    why = f"{unknown}there are several armies here: {either(named, 'and')}."
    example = f"{typed}{PICK}{picks[0]}"
    example = f'"{example}"' if " " in example else example
    raise BadInput(f"{why} Pick one, as in {example}", where=str(path))


def picks_in(edition: Edition, path: Path) -> list[str]:
    """Return what may follow the path to name each of the file's armies: nothing, if it has only one."""
    return [choice.pick and f"{PICK}{choice.pick}" for choice in _choices(edition, path) if choice.is_offered]


def _choices(edition: Edition, path: Path) -> Iterator[_Choice]:
    all_sheets = {title: rows for title, rows in _sheets(edition, path).items() if units_named(rows, edition)}
    sheets = {title: rows for title, rows in all_sheets.items() if not holds_scenarios(rows)}
    if not sheets:
        why = "this file holds whole scenarios, not one side. Give it as the only argument."
        raise BadInput(why if all_sheets else f"no unit is named in this file. {EXAMPLE}", where=str(path))
    for title, rows in sheets.items():
        needed = [title] if len(sheets) > 1 else []
        try:
            sheet = RosterSheet(edition, rows, f"{path}, sheet {title}" if needed else str(path))
        except BadInput as error:  # the other sheets may still be picked
            yield _Choice(title, "", error, "".join(needed))
            continue
        for column in sheet.choices or [""]:
            yield _Choice(title, column, sheet, PICK.join([*needed, column] if len(sheet.choices) > 1 else needed))
        for column in sheet.others.keys() - sheet.choices.keys():
            yield _Choice(title, column, sheet, PICK.join([*needed, column]), is_offered=False)


def _sheets(edition: Edition, path: Path) -> dict[str, list[SheetRow]]:
    """Return the file's rows by the title of their sheet. Its content tells whether it is a workbook."""
    with opened(path) as binary:
        if binary.peek().startswith(ZIP):
            from luckless.files.formats.xlsx import sheets_of

            return sheets_of(binary)
        return {"": csv.roster_rows(rest_of(as_text(binary)), edition)}
