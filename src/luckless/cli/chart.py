"""--chart: writing odds as a picture."""

import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from luckless.cli.console import note
from luckless.errors import BadInput, printable
from luckless.pipeline.resolving import Resolved
from luckless.report.page import Line, Page, plain
from luckless.report.words import is_an_order_of_loss
from luckless.shell import install_command

if TYPE_CHECKING:
    from luckless.report.grid import Sweep


def chart_file(typed: str) -> Path:
    """Checked before anything is solved."""
    path = Path(typed)
    if path.suffix.lower() not in (".png", ".svg"):
        raise BadInput("a picture is written as PNG or SVG. End the file's name in .png or .svg.")
    if not find_spec("matplotlib"):
        raise BadInput(f"pictures need matplotlib, which is not installed. Install it: {install_command('matplotlib')}")
    return path


def draw_odds(path: Path, done: Resolved) -> None:
    """Under its page's answer and its armies."""
    from luckless.odds.audit import trade_of
    from luckless.odds.raid import RaidOdds
    from luckless.report.render.picture import spread_picture

    answer, *lines = _opening_of(done.page())
    is_a_raid = isinstance(done.result.odds[0], RaidOdds)
    spreads = {
        odds.setup.luck: odds.damage if isinstance(odds, RaidOdds) else trade_of(odds) for odds in done.result.odds
    }
    label = "Damage" if is_a_raid else "The attacker's IPC trade"
    if not is_a_raid and ("waves" in done.data or "counter" in done.data or done.data.get("sea")):
        label += " ashore" if done.data.get("sea") else " in the first battle"
    with warnings.catch_warnings(action="ignore"):  # of letters that the font lacks
        _write(path, spread_picture(answer, lines, label, spreads, path.suffix[1:].lower()))


def draw_grid(path: Path, sweep: "Sweep") -> None:
    from luckless.report.render.picture import grid_picture

    with warnings.catch_warnings(action="ignore"):
        _write(path, grid_picture(sweep, path.suffix[1:].lower()))


def _opening_of(page: Page) -> list[str]:
    """Its lines before the first gap, without the orders of loss."""
    lines = []
    for block in page:
        if not isinstance(block, Line) or not block.text:
            break
        if not is_an_order_of_loss(block):
            lines.append(f"{block.lead.strip()}{': ' * bool(block.lead)}{plain(block.text)}")
    return lines


def _write(path: Path, picture: bytes) -> None:
    from luckless.files.formats.write import write_bytes

    write_bytes(path, picture)
    note(printable(f"Wrote {path}."))
