"""Fitting text and grids to the window. No word is split, and a count stays with its unit."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from luckless.report.page import GLUE, NOTHING, Grid, glued

_ALIGN: dict[str, Literal["left", "right", "center"]] = {"l": "left", "r": "right", "c": "center"}
_RULED = box.Box("    \n    \n -  \n    \n    \n    \n    \n    \n", ascii=True)
_RULED_FINE = box.Box("    \n    \n \u2500  \n    \n    \n    \n    \n    \n")
_INDENT = "  "
_BOX = 15  # columns


def laid_out(screen: Console, grid: Grid, cells: Sequence[Sequence[Text]], fine: bool) -> Table | Text:
    """Fit a grid, whose `cells` begin with the headings. If its columns do not fit, each row is a paragraph."""
    columns = [[row[i].plain for row in cells if i < len(row)] for i in range(len(grid.headings))]
    room = screen.width - (3 * len(columns) + 1 if grid.boxed else 2 * len(columns) - 2)
    widths = [max(map(cell_len, column)) for column in columns]
    if sum(widths) > room:
        least = [max(cell_len(word) for cell in column for word in glued(cell).split(" ")) for column in columns]
        if sum(least) > room:
            return Text("\n").join(_paragraphs(screen, cells))
        while sum(widths) > room:
            widths[max(range(len(widths)), key=lambda i: (widths[i] > least[i], widths[i]))] -= 1
    if grid.boxed:
        table = Table(box=box.SQUARE if fine else box.ASCII2)
    else:
        table = Table(box=_RULED_FINE if fine else _RULED, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    rows = [[Text("\n").join(wrapped(screen, *pair)) for pair in zip(row, widths, strict=False)] for row in cells]
    for heading, align in zip(rows[0], grid.align.ljust(len(columns), "l"), strict=True):
        if grid.boxed:  # its boxes are alike, and a heading's style fills its box
            style = heading.spans[0].style if heading.spans else "bold"
            width = max(*widths, min(_BOX, room // len(widths))) if max(widths) * len(widths) <= room else None
            table.add_column(heading, justify=_ALIGN[align], no_wrap=True, header_style=style, width=width)
        else:
            table.add_column(heading, justify=_ALIGN[align], no_wrap=True)
    for row in rows[1:]:
        table.add_row(*row)
    return table


def wrapped(screen: Console, text: Text, width: int) -> list[Text]:
    if text.cell_len <= width:
        return [text]
    text = text.copy()
    text.plain = glued(text.plain)
    lines = list(text.wrap(screen, width))
    for line in lines:
        line.rstrip()
        line.plain = line.plain.replace(GLUE, " ")
    return lines


def _paragraphs(screen: Console, cells: Sequence[Sequence[Text]]) -> Iterator[Text]:
    (title, *headings), *rows = cells
    if title.plain:
        yield Text.assemble(title, style="bold")
    for first, *rest in rows:
        lines = wrapped(screen, first, screen.width)
        for heading, cell in zip(headings, rest, strict=False):
            if cell.plain.strip() in ("", NOTHING):
                continue
            field = Text.assemble(heading, ": ", cell[len(cell) - len(cell.plain.lstrip()) :])
            field.rstrip()
            if lines[-1].cell_len + len(_INDENT) + field.cell_len <= screen.width:
                lines[-1] = Text.assemble(lines[-1], _INDENT, field)
            else:
                parts = wrapped(screen, field, screen.width - 2 * len(_INDENT))
                lines += [Text.assemble(_INDENT * (2 if i else 1), part) for i, part in enumerate(parts)]
        yield from lines
