"""Drawing a page with rich. Users' text never passes through markup."""

import os
import sys
from collections.abc import Iterator
from functools import cache
from math import ceil

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

from luckless.errors import printable
from luckless.game.names import USUAL_NAMES
from luckless.report.page import SHADES, Command, Grid, HeatMap, Line, Page, Words, plain, spans
from luckless.report.render.fitting import laid_out, wrapped
from luckless.terminals import columns_of, is_a_terminal

WIDEST, NARROWEST = 100, 40
_LEAST_BESIDE_A_LEAD = 24  # columns

# Mid tones, which read on a dark and on a light background. Orange and blue stay apart for colour-blind players too.
COLOURS = {"attacker": 166, "defender": 32, "loss": 197, "bill": 64, "ineffective": 134, "notice": 130, "command": 30}
COLOURS |= {"section_1": 30, "section_2": 134, "section_3": 130, "dim": 243}
# Near the colours of the pieces.
_POWERS = {"ussr": 167, "germany": 66, "uk": 136, "japan": 166, "usa": 28, "italy": 131, "china": 133, "france": 33}
_POWERS |= {"uk_pacific": 100, "anzac": 103, "canada": 168}
COLOURS |= {f"power_{name}": _POWERS.get(name, 244) for name in USUAL_NAMES if name}
_LOOKS = {name: f"color({number})" for name, number in COLOURS.items()}
_LOOKS |= {name: f"bold {_LOOKS[name]}" for name in ("loss", "bill", "ineffective")}
_BACKGROUNDS = (75, 111, 117, 153, 254, 223, 216, 215, 208)
_LOOKS |= {name: f"color(16) on color({number})" for name, number in zip(SHADES, _BACKGROUNDS, strict=True)}


def console(errors: bool = False, width: int = 0) -> Console:
    """Return rich's console for standard output or error. Without a `width`, it is as wide as the window is now."""
    stream = sys.stderr if errors else sys.stdout
    return _console(errors, is_a_terminal(stream), width or max(NARROWEST, min(columns_of(stream), WIDEST)))


@cache
def _console(errors: bool, on_terminal: bool, width: int) -> Console:
    return Console(
        stderr=errors,
        force_terminal=on_terminal,
        legacy_windows=None if on_terminal else False,
        width=width,
        height=25,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        markup=False,
        emoji=False,
        highlight=False,
    )


def _shows_unicode(screen: Console) -> bool:
    return screen.is_terminal and not screen.options.ascii_only


def painted(words: Words) -> str:
    """Return one line for standard error, as it is: neither wrapped nor trimmed."""
    screen = console(errors=True)
    with screen.capture() as capture:
        screen.print(_text(words, _shows_unicode(screen)), soft_wrap=True, end="")
    return capture.get()


def render(page: Page, errors: bool = False, width: int = 0) -> str:
    screen = console(errors, width)
    fine = _shows_unicode(screen)
    with screen.capture() as capture:
        for block in page:
            if isinstance(block, HeatMap):
                screen.print(Segments(_heat_map(screen, block)), crop=False)
            elif isinstance(block, Grid):
                cells = [[_text(cell, fine) for cell in row] for row in (block.headings, *block.rows)]
                screen.print(laid_out(screen, block, cells, fine))
            elif isinstance(block, Command):
                screen.print(_text(block.text, fine, "command"), soft_wrap=True)
            else:
                screen.print(*_beside_its_lead(screen, block, fine), sep="\n", soft_wrap=True)
    return "".join(f"{line.rstrip(' ')}\n" for line in capture.get().splitlines())


def put(text: str, errors: bool = False) -> None:
    """Write what `render` gave. The classic Windows console knows no escape codes, so rich sets its colours there."""
    screen = console(errors)
    if screen.legacy_windows:
        for line in text.splitlines():
            screen.print(Text.from_ansi(line), soft_wrap=True)
    else:
        screen.file.write(text)


def show(page: Page, errors: bool = False) -> None:
    put(render(page, errors), errors)
    console(errors).file.flush()


def _look(style: str) -> str:
    return " ".join(_LOOKS.get(word, word) for word in style.split())


def _text(words: Words, fine: bool, style: str = "") -> Text:
    parts = ((span.in_ascii if span.in_ascii and not fine else span.text, span.style) for span in spans(words))
    return Text.assemble(*((printable(text), _look(f"{style} {own}")) for text, own in parts))


def _heat_map(screen: Console, grid: HeatMap) -> Iterator[Segment]:
    """Draw a heat map cell by cell, since a table of rich's would take longer than the battles to solve."""
    (_, *headings), side = map(plain, grid.headings), max(len(plain(row[0])) for row in grid.rows)
    width, bold = 1 + max(2, *map(len, headings)), screen.get_style("bold")
    parts = ceil(len(headings) / ((screen.width - side - 1) // width))
    for start in range(0, len(headings), step := ceil(len(headings) / parts)):
        yield Segment(("\n" if start else "") + " " * (side + 1))
        yield Segment("".join(word.rjust(width) for word in headings[start : start + step]), bold)
        yield Segment.line()
        for label, *cells in grid.rows:
            yield Segment(f"{plain(label):>{side}} ", bold)
            for cell in (spans(cell)[0] for cell in cells[start : start + step]):
                yield Segment(cell.text.rjust(width), screen.get_style(_LOOKS[cell.style]))
            yield Segment.line()


def _beside_its_lead(screen: Console, line: Line, fine: bool) -> Iterator[Text]:
    lead, indent = _text(line.lead, fine, line.lead_style), cell_len(line.lead)
    if screen.width - indent < _LEAST_BESIDE_A_LEAD:
        lead.rstrip()
        yield from wrapped(screen, lead, screen.width) if lead.plain else ()
        indent = 4
        lead = Text(" " * indent)
    for number, part in enumerate(wrapped(screen, _text(line.text, fine, line.style), screen.width - indent)):
        yield Text.assemble(" " * indent if number else lead, part)
