"""The table of many results. Its columns have fixed widths, so that no row waits for another."""

from textwrap import wrap
from typing import NamedTuple

from luckless.errors import printable
from luckless.report.page import Line, Page
from luckless.report.render import markdown


class SummaryRow(NamedTuple):
    cells: list[str]
    under: list[str]  # the armies, and any remark


class SummaryTable(NamedTuple):
    headings: list[str]
    widths: tuple[int, ...]
    align: str
    bare: tuple[str, ...] = ()  # the headings whose cells speak for themselves

    @property
    def width(self) -> int:
        return sum(self.widths) + len(self.widths) - 1

    def heading(self) -> str:
        return self.row(SummaryRow(self.headings, [])) + " ".join("-" * width for width in self.widths) + "\n"

    def row(self, row: SummaryRow) -> str:
        """Return a row as text. A long cell wraps."""
        columns = [_wrapped(*cell) for cell in zip(row.cells, self.widths, self.align, strict=True)]
        height = max(map(len, columns))
        for column, width in zip(columns, self.widths, strict=True):
            column += [" " * width] * (height - len(column))
        lines = [" ".join(line) for line in zip(*columns, strict=True)]
        lines += [f"  {line}" for text in row.under if text for line in _wrapped(text, sum(self.widths), "l")]
        return "".join(f"{line.rstrip()}\n" for line in lines)

    def narrow_row(self, row: SummaryRow) -> Page:
        """Return a row as a few lines, for a window that the columns do not fit."""
        (_, name), *others = zip(self.headings, row.cells, strict=True)
        parts = [cell if heading in self.bare else f"{heading} {cell}" for heading, cell in others if cell]
        return [Line(name, "bold"), *(Line(text, lead="  ") for text in (*row.under, "; ".join(parts)) if text)]

    def markdown_heading(self) -> str:
        return markdown.heading([*self.headings, "Armies"], self.align)

    def markdown_row(self, row: SummaryRow) -> str:
        return markdown.row([*row.cells, ". ".join(filter(None, row.under))])


def _wrapped(cell: str, width: int, align: str) -> list[str]:
    cell = printable(cell)
    if cell.isascii():
        lines = [cell] if len(cell) <= width else wrap(cell, width) or [""]
        return [line.rjust(width) if align == "r" else line.ljust(width) for line in lines]
    from rich.cells import chop_cells, set_cell_size

    return [set_cell_size(line, width) for line in chop_cells(cell, width)]
