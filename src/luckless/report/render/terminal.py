"""Drawing a page with rich. Users' text never passes through markup."""

import os
import sys
from functools import cache
from typing import Literal

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from luckless.errors import printable
from luckless.report.page import BAR, Command, Grid, Line, Page

WIDEST = 100
_ALIGN: dict[str, Literal["left", "right", "center"]] = {"l": "left", "r": "right", "c": "center"}
_RULED = box.Box("    \n    \n -  \n    \n    \n    \n    \n    \n", ascii=True)
_RULED_FINE = box.Box("    \n    \n \u2500  \n    \n    \n    \n    \n    \n")


@cache
def console(errors: bool = False) -> Console:
    stream = sys.stderr if errors else sys.stdout
    on_terminal = stream.isatty()
    width = (os.get_terminal_size(stream.fileno()).columns or 80) if on_terminal else 80
    return Console(
        stderr=errors,
        force_terminal=on_terminal,
        width=max(40, min(width, WIDEST)),
        height=25,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        markup=False,
        emoji=False,
        highlight=False,
    )


def drawn(page: Page, errors: bool = False) -> str:
    screen = console(errors)
    fine = screen.is_terminal and not screen.options.ascii_only
    with screen.capture() as capture:
        for block in page:
            if isinstance(block, Grid):
                screen.print(_table(block, fine))
            elif isinstance(block, Command):
                screen.print(Text(printable(block.text), "cyan"), soft_wrap=True)
            else:
                _line(screen, block)
    return "".join(f"{line.rstrip(' ')}\n" for line in capture.get().splitlines())


def show(page: Page, errors: bool = False) -> None:
    stream = sys.stderr if errors else sys.stdout
    stream.write(drawn(page, errors))
    stream.flush()


def _line(screen: Console, line: Line) -> None:
    text = Text(printable(line.text), line.style)
    for number, part in enumerate(text.wrap(screen, screen.width - len(line.lead))):
        part.rstrip()
        screen.print(Text(" " * len(line.lead) if number else line.lead) + part, soft_wrap=True)


def _table(grid: Grid, fine: bool) -> Table:
    if grid.boxed:
        table = Table(box=box.SQUARE if fine else box.ASCII2)
    else:
        table = Table(box=_RULED_FINE if fine else _RULED, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for heading, align in zip(grid.headings, grid.align.ljust(len(grid.headings), "l"), strict=True):
        table.add_column(Text(printable(heading)), justify=_ALIGN[align], overflow="fold")
    for row in grid.rows:
        table.add_row(*(Text(printable(cell if fine else cell.replace(BAR, "#"))) for cell in row))
    return table
