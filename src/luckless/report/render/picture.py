"""Drawing odds as a picture for a forum post, with matplotlib."""

from collections.abc import Sequence
from io import BytesIO
from textwrap import fill
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from luckless.errors import printable
from luckless.odds.summary import Spread
from luckless.report.grid import Sweep
from luckless.report.words import LUCK, capital
from luckless.rules.protocol import Luck

_COLOURS = {"none": "#333333", "low": "#0072b2", "dice": "#d55e00"}  # they stay apart for colour-blind players
_HEAT = LinearSegmentedColormap.from_list("heat", ["#4a98d3", "#f7f7f7", "#f08a3c"])
_LOOKS: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "luckless", "font.size": 11}
_LOOKS |= {"axes.spines.top": False, "axes.spines.right": False, "legend.frameon": False}
_MOST_BARS, _MOST_NUMBERED = 40, 32
_TAIL = 0.0005  # of a spread, which is left off at each end


def spread_picture(title: str, lines: list[str], label: str, spreads: dict[Luck, Spread], form: str) -> bytes:
    """Return a bar chart for each kind of luck. The luckless result is certain, so it is a line."""
    with matplotlib.rc_context(_LOOKS):
        figure, axes = _figure(title, lines)
        low, high = min(s.at(_TAIL) for s in spreads.values()), max(s.at(1 - _TAIL) for s in spreads.values())
        rolled = {luck: spread for luck, spread in spreads.items() if luck != "none"}
        grain = int(np.gcd.reduce([value - low for spread in rolled.values() for value in spread.chances] or [1])) or 1
        step = grain * ((high - low) // (grain * _MOST_BARS) + 1)
        starts, width = np.arange(low, high + 1, step), 0.9 * step / max(1, len(rolled))
        for number, (luck, spread) in enumerate(rolled.items()):
            chances = [spread.within(start, start + step - 1).that for start in starts.tolist()]
            middles = starts + (step - grain) / 2 + (number - (len(rolled) - 1) / 2) * width
            name = f"{capital(LUCK[luck])}, mean {spread.mean:.1f}"
            axes.bar(middles, chances, width, color=_COLOURS[luck], label=name)
        if "none" in spreads:
            certain = spreads["none"].mean
            axes.axvline(certain, color=_COLOURS["none"], linestyle="--", label=f"Luckless, {certain:.0f}")
        axes.set(xlabel=f"{label}, in steps of {step}" if step > grain else label, ylabel="Chance")
        axes.set_xlim(low - 2 * step, high + 2 * step)
        return _finished(figure, axes, form)


def grid_picture(sweep: Sweep, form: str) -> bytes:
    title, lines = sweep.title, [f"{lead}: {text}" for lead, text in sweep.armies]
    with matplotlib.rc_context(_LOOKS):
        if len(sweep.axes) > 1:
            return _heat_map(title, lines, sweep, form)
        (figure, axes), (axis,) = _figure(title, lines), sweep.axes
        for luck, cells in sweep.cells.items():
            chances, marker = [cell.chance.that for cell in cells], "o" if len(cells) <= _MOST_BARS else ""
            axes.plot(axis.counts, chances, marker=marker, color=_COLOURS[luck], label=capital(LUCK[luck]))
        axes.set(xlabel=printable(axis.label), ylabel=sweep.headline, ylim=(-0.02, 1.02))
        return _finished(figure, axes, form)


def _heat_map(title: str, lines: list[str], sweep: Sweep, form: str) -> bytes:
    down, across = sweep.axes
    chances = np.reshape([cell.chance.that for cell in next(iter(sweep.cells.values()))], (len(down.counts), -1))
    figure, axes = _figure(title, lines, height=min(9, max(4.5, 2 + 0.3 * len(down.counts))))
    edges = [np.arange(axis.counts.start, axis.counts.stop + 1) - 0.5 for axis in (across, down)]
    mesh = axes.pcolormesh(*edges, chances, cmap=_HEAT, vmin=0, vmax=1)
    figure.colorbar(mesh, label=sweep.headline, format=PercentFormatter(1))
    for (row, column), chance in np.ndenumerate(chances) if max(chances.shape) <= _MOST_NUMBERED else ():
        if 0.005 <= chance < 0.995:
            place, size = (across.counts[column], down.counts[row]), min(11, 220 / max(chances.shape))
            axes.text(*place, f"{100 * chance:.0f}", ha="center", va="center", size=size)
    axes.set(xlabel=printable(across.label), ylabel=printable(down.label))
    axes.invert_yaxis()  # as on the terminal
    for side in (axes.xaxis, axes.yaxis):
        side.set_major_locator(MaxNLocator(16, integer=True, min_n_ticks=1))
    return _saved(figure, form)


def _figure(title: str, lines: Sequence[str], height: float = 5) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(9, height + 0.2 * len(lines)), dpi=110, layout="constrained")
    axes = figure.add_subplot()
    figure.suptitle(fill(printable(title), 80, max_lines=2), weight="bold")
    axes.set_title("\n".join(fill(printable(line), 95, max_lines=2) for line in lines), size=10, loc="left")
    return figure, axes


def _finished(figure: Figure, axes: Axes, form: str) -> bytes:
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.xaxis.set_major_locator(MaxNLocator(14, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.grid(axis="y", alpha=0.3)
    axes.set_axisbelow(True)
    axes.legend()
    return _saved(figure, form)


def _saved(figure: Figure, form: str) -> bytes:
    figure.savefig(file := BytesIO(), format=form, facecolor="white", metadata={"Date": None} if form == "svg" else {})
    return file.getvalue()
