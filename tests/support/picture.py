"""Draws docs/play.svg from a real fight in a pseudo-terminal."""

import sys
from html import escape
from itertools import groupby
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from support import ROOT
from support.terminal import ENTER, Terminal

PICTURE = ROOT / "docs" / "play.svg"
ARMIES = ("3 inf, 3 arm", "3 inf")
CELL_WIDTH, LINE_HEIGHT, MARGIN = 9, 20, 16


def picture():
    with Terminal("battle", *ARMIES, "--play") as t:
        t.sees("where do you take").answers(ENTER).sees("break off?", "s: save")
        rows = [[t.screen.buffer[y][x] for x in range(80)] for y, line in enumerate(t.screen.display) if line.strip()]
    command = f'$ luckless battle "{ARMIES[0]}" "{ARMIES[1]}" --play'
    lines = [[(command, False)]]
    lines += [
        [("".join(cell.data for cell in run), bold) for bold, run in groupby(row, lambda cell: cell.bold)]
        for row in rows
    ]
    width, height = 80 * CELL_WIDTH + 2 * MARGIN, len(lines) * LINE_HEIGHT + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="monospace" font-size="15">',
        f'<rect width="{width}" height="{height}" rx="8" fill="#1d2129"/>',
    ]
    for number, runs in enumerate(lines, 1):
        style = {True: ' font-weight="bold" fill="#ffffff"', False: ""}
        spans = "".join(f"<tspan{style[bold]}>{escape(text)}</tspan>" for text, bold in _trimmed(runs))
        parts.append(
            f'<text xml:space="preserve" x="{MARGIN}" y="{MARGIN + number * LINE_HEIGHT - 5}" fill="#c5cbd6">{spans}</text>'
        )
    return "\n".join([*parts, "</svg>\n"])


def _trimmed(runs):
    while not runs[-1][0].strip():
        runs = runs[:-1]
    return [*runs[:-1], (runs[-1][0].rstrip(), runs[-1][1])]


if __name__ == "__main__":
    PICTURE.write_text(picture())
