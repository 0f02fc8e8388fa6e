"""A grid of battles with only the figures that its table, its map and its picture show."""

from collections.abc import Sequence
from typing import NamedTuple

from luckless.forecast import Forecast
from luckless.goal import chance_of, goal_of
from luckless.odds.summary import Chance
from luckless.report.words import goal_in_words
from luckless.rules.protocol import Luck


class Axis(NamedTuple):
    label: str
    counts: range


class Cell(NamedTuple):
    chance: Chance
    is_exact: bool
    trade: float


class Sweep(NamedTuple):
    goal: str
    edition: str
    armies: list[tuple[str, str]]  # each with its lead, as it was typed
    axes: list[Axis]
    cells: dict[Luck, list[Cell]]  # the last axis runs fastest
    sample: int | None


def sweep_of(armies: list[tuple[str, str]], axes: list[Axis], battles: Sequence[Sequence[Forecast]]) -> Sweep:
    """Each of the `battles` has a forecast for each kind of luck, in the order in which they are to be shown."""
    goal, last = goal_of([forecast for battle in battles for forecast in battle]), battles[-1]
    cells = {
        column[0].setup.luck: [Cell(chance_of(goal, each), each.is_exact, each.mean_trade) for each in column]
        for column in zip(*battles, strict=True)
    }
    sample = max(forecast.sample or 0 for forecast in last) or None
    return Sweep(goal_in_words(goal, last[0]), last[0].setup.edition.title, armies, axes, cells, sample)
