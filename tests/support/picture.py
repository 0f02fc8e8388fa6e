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
from support.terminal import ENTER

PICTURE = ROOT / "docs" / "table.svg"
CELL_WIDTH, LINE_HEIGHT, MARGIN = 9, 18, 14
DARK, LIGHT = ("1d2129", "d5dae3"), ("ffffff", "1d2129")  # the paper and the ink


def rows_of(player):
    """The screen, with no more than one empty line in a row."""
    screen, lines = player.screen, player.screen.display
    kept = (y for y, line in enumerate(lines) if line.strip() or lines[y - 1].strip())
    return [[screen.buffer[y][x] for x in range(screen.columns)] for y in kept]


def screens():
    """It leaves a game and a score in the working folder."""
    with Player() as player:
        player.starts_a_game().takes("Attack").says("A few letters", "ukr").accepts("Type over it").sees("By sea")
        typing = rows_of(player.presses("8 inf, 3 tank, 2 ftr").sees("loses 10 IPC"))
        battle = rows_of(player.presses(ENTER).sees("Record it"))
    with Player("point-luck") as player:
        player.fires_a_battleship().accepts("names a column").says("Die 1 of 3", "4").sees("Die 2 of 3")
        return [typing, battle, rows_of(player)]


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
