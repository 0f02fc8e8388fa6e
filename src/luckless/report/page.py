"""A report before it is drawn: lines and grids of plain text. terminal.py and markdown.py draw them.

A style is words such as "bold", "dim", "attacker" or "loss". Only the terminal knows their colours.
"""

import re
from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple


class Span(NamedTuple):
    text: str
    style: str = ""
    in_ascii: str = ""  # for a drawing, where its characters cannot be shown


Words = str | list[Span]


class Line(NamedTuple):
    text: Words = ""
    style: str = ""
    lead: str = ""  # stands before the text, which wraps beside it
    lead_style: str = ""


class Command(NamedTuple):
    """A command line, which is never wrapped, so that it can be pasted."""

    text: str


class Grid(NamedTuple):
    headings: Sequence[Words]
    rows: Sequence[Sequence[Words]]
    align: str = ""  # l, r or c for each column; left where not given
    boxed: bool = False


class HeatMap(Grid):
    """A grid of short, shaded cells. Where it is too wide, its columns are shown a part at a time."""


class Header(NamedTuple):
    """What stands over every screen of the table."""

    left: Sequence[Span] = ()
    right: str = ""
    items: Sequence[list[Span]] = ()  # flow underneath, each on one line


Page = list[Line | Command | Grid]
GAP = Line()
SHADES = [f"shade_{number}" for number in range(9)]  # from the defender's colour to the attacker's
NOTHING = "-"  # in a cell
GLUE = "\ue000"  # a space at which no line breaks. It is never in our text, since it is not printable


def without_gaps(page: Page) -> Page:
    return [block for block in page if block != GAP]


def styled(text: str, style: str) -> Words:
    return [Span(text, style)] if text and text != NOTHING else text


def spans(words: Words) -> list[Span]:
    return [Span(words)] if isinstance(words, str) else words


def plain(words: Words) -> str:
    return "".join(span.text for span in spans(words))


def glued(text: str) -> str:
    """Tie each count to the next word, a price in a list to its unit, and an indent to the first word."""
    return re.sub(r"^ +|\b\d+ (?=[^\W\d])|(?<=[a-z]) \d+(?=, |$)", lambda tied: tied[0].replace(" ", GLUE), text)


def height(page: Page, width: int = 80) -> int:
    """Estimate how many lines a page takes."""
    lines = 0
    for block in page:
        if isinstance(block, Grid):
            lines += 2 + len(block.rows)
        elif isinstance(block, Line):
            text, room = plain(block.text), width - len(block.lead)
            lines += 1 if len(text) <= room else len(wrap(glued(text), room - 1, break_on_hyphens=False))
        else:
            lines += 1 + len(block.text) // width
    return lines


def bar(length: int, style: str = "") -> Span:
    return Span("\u2588" * length, style, "#" * length)


def gauge(filled: int, steps: int, style: str) -> list[Span]:
    empty = steps - filled
    return [Span("\u25a0" * filled, style, "#" * filled), Span("\u00b7" * empty, "", "." * empty)]
