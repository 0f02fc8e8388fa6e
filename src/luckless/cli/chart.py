"""--chart: writing odds as a picture."""

import warnings
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from luckless.cli.console import note
from luckless.errors import BadInput, printable
from luckless.files.formats.write import write_bytes
from luckless.odds.audit import trade_of
from luckless.odds.raid import RaidOdds
from luckless.pipeline.resolving import Resolved
from luckless.report.grid import Sweep
from luckless.report.page import Line, Page, plain
from luckless.report.words import is_an_order_of_loss
from luckless.shell import install_command


def chart_file(typed: str) -> Path:
    """Return the path that --chart names, after checking that a picture can be made there."""
    path = Path(typed)
    if path.suffix.lower() not in (".png", ".svg"):
        raise BadInput("a picture is written as PNG or SVG. End the file's name in .png or .svg.")
    if not find_spec("matplotlib"):
        raise BadInput(f"pictures need matplotlib, which is not installed. Install it: {install_command('matplotlib')}")
    return path


def draw_odds(path: Path, done: Resolved) -> None:
    """Draw the odds of one battle or raid, under its page's answer and armies."""
    from luckless.report.render.picture import spread_picture

    answer, *lines = _opening_of(done.page())
    is_a_raid = isinstance(done.result.odds[0], RaidOdds)
    spreads = {
        odds.setup.luck: odds.damage if isinstance(odds, RaidOdds) else trade_of(odds) for odds in done.result.odds
    }
    label = "Damage" if is_a_raid else "The attacker's IPC trade"
    if not is_a_raid and ("waves" in done.data or "counter" in done.data or done.data.get("sea")):
        label += " ashore" if done.data.get("sea") else " in the first battle"
    _write(path, partial(spread_picture, answer, lines, label, spreads))


def draw_grid(path: Path, sweep: Sweep) -> None:
    from luckless.report.render.picture import grid_picture

    _write(path, partial(grid_picture, sweep))


def _opening_of(page: Page) -> list[str]:
    """Return a page's lines before the first gap, without the orders of loss."""
    lines = []
    for block in page:
        if not isinstance(block, Line) or not block.text:
            break
        if not is_an_order_of_loss(block):
            lines.append(f"{block.lead.strip()}: {plain(block.text)}" if block.lead else plain(block.text))
    return lines


def _write(path: Path, draw: Callable[[str], bytes]) -> None:
    with warnings.catch_warnings(action="ignore"):  # of letters that the font lacks
        write_bytes(path, draw(path.suffix[1:].lower()))
    note(printable(f"Wrote {path}."))
