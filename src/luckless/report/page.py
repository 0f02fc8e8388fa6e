"""A report before it is drawn: lines and grids of plain text. terminal.py and markdown.py draw them."""

from collections.abc import Sequence
from typing import NamedTuple


class Line(NamedTuple):
    text: str = ""
    style: str = ""
    lead: str = ""  # stands before the text, which wraps beside it


class Command(NamedTuple):
    """Never wrapped, so that it can be pasted."""

    text: str


class Grid(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = ""  # l, r or c for each column; left where not given
    boxed: bool = False


Page = list[Line | Command | Grid]
GAP = Line()
BAR = "\u2588"  # drawn as # where the terminal cannot show it
