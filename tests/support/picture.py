"""Draws docs/table.svg from real screens in a pseudo-terminal."""

import os
import sys
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

from support import ROOT
from support.player import Player

PICTURE = ROOT / "docs" / "table.svg"
CELL_WIDTH, LINE_HEIGHT, MARGIN = 9, 18, 14
DARK, LIGHT = ("1d2129", "d5dae3"), ("ffffff", "1d2129")  # the paper and the ink


def rows_from(player, first):
    lines = player.screen.display
    start = max(y for y, line in enumerate(lines) if line.startswith(first))
    end = max(y for y, line in enumerate(lines) if line.strip())
    return [[player.screen.buffer[y][x] for x in range(player.screen.columns)] for y in range(start, end + 1)]


def screens():
    """It leaves a ledger and a score in the working folder."""
    with Player() as player:
        player.starts_a_ledger().attacks("Germany", "8 inf, 3 arm, 2 ftr vs 3 inf, 2 arm, 1 ftr").sees("Record")
        battle = rows_from(player, "Land battle")
    with Player("point-luck") as player:
        player.fires_a_battleship(3, target=3).places("1,1,1").rolls(4).sees("2 of 3")
        return [battle, rows_from(player, "Point Luck")]


def drawn(panels, colours=DARK):
    paper, ink = colours
    width, top, parts = len(panels[0][0]) * CELL_WIDTH + 2 * MARGIN, 0, []
    for rows in panels:
        height = len(rows) * LINE_HEIGHT + 2 * MARGIN
        parts.append(f'<rect y="{top}" width="{width}" height="{height}" rx="8" fill="#{paper}"/>')
        for number, row in enumerate(rows):
            parts += _line(row, top + MARGIN + number * LINE_HEIGHT, paper, ink)
        top += height + MARGIN
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{top - MARGIN}" {font}>'
    return "\n".join([head, *parts, "</svg>\n"])


def _line(row, y, paper, ink):
    x = MARGIN
    for (colour, bold, reverse), cells in groupby(row, lambda cell: (cell.fg, cell.bold, cell.reverse)):
        text, colour = "".join(cell.data for cell in cells), ink if colour == "default" else colour
        if reverse:
            yield f'<rect x="{x}" y="{y}" width="{len(text) * CELL_WIDTH}" height="{LINE_HEIGHT}" fill="#{colour}"/>'
        if shown := text.strip():
            place = f'x="{x + text.index(shown) * CELL_WIDTH}" y="{y + 14}" textLength="{len(shown) * CELL_WIDTH}"'
            weight = ' font-weight="bold"' * bold
            yield f'<text xml:space="preserve" {place} fill="#{paper if reverse else colour}"{weight}>{escape(shown)}</text>'
        x += len(text) * CELL_WIDTH


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        PICTURE.write_text(drawn(screens()), encoding="utf-8")
        os.chdir(ROOT)
