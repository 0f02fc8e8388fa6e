"""What all pages of odds share: a column for each kind of luck, the answer on top, and bar charts."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

from luckless.odds.forecast import Forecast
from luckless.odds.raid import RaidOdds
from luckless.odds.summary import Probability, Spread
from luckless.report.page import GAP, Grid, Line, Page, Span, Words, bar
from luckless.report.words import LUCK, UNDER, capital, percent
from luckless.rules.protocol import Luck

Solved = TypeVar("Solved", Forecast, RaidOdds)
Row = list[Words]

_LIKELY = 0.002


def in_order(solved: Sequence[Solved], leading: Luck | None) -> list[Solved]:
    return sorted(solved, key=lambda odds: odds.setup.luck != leading)


def doubt_of(odds: Forecast | RaidOdds) -> str:
    """Return the words to put after a figure that a stopped search has fed."""
    return " (unproven)" if isinstance(odds, Forecast) and odds.proven is False else ""


class Columns(Generic[Solved]):
    def __init__(self, solved: Sequence[Solved], leading: Luck | None = None) -> None:
        self.solved: list[Solved] = in_order(solved, leading)
        self.lucks = [capital(LUCK[odds.setup.luck]) for odds in self.solved]

    def row(self, label: Words, cell: Callable[[Solved], str]) -> Row:
        return [label, *map(cell, self.solved)]

    def chances(self, label: Words, chance: Callable[[Solved], Probability]) -> Row:
        return self.row(label, lambda odds: percent(*chance(odds), odds.is_exact))

    def means(self, label: Words, mean: Callable[[Solved], float]) -> Row:
        return self.row(label, lambda odds: f"{mean(odds):.1f}")

    def usual_range(self, spread: Callable[[Solved], Spread], sign: str = "") -> Row:
        def cell(odds: Solved) -> str:
            return " to ".join(dict.fromkeys(f"{spread(odds).at(share):{sign}}" for share in (0.05, 0.95)))

        return self.row("  9 times in 10", cell)

    def table(self, title: str, rows: list[Row]) -> Page:
        return [GAP, Grid([title, *self.lucks], rows, "l" + "r" * len(self.lucks))] if rows else []

    def answer(self, row: Row, joint: str = ": ") -> Line:
        cells = (
            f"{cell} {UNDER[odds.setup.luck]}{doubt_of(odds)}" for cell, odds in zip(row[1:], self.solved, strict=True)
        )
        return Line(f"{row[0]}{joint}{', '.join(cells)}", "bold")

    def bars(self, spread: Callable[[Solved], Spread], bands: int, style: str, sign: str = "") -> list[Row]:
        """Return a row for each band of numbers, the highest first. Without a `sign`, 0 has its own band."""
        spreads, width, rows = list(map(spread, self.solved)), 12 if len(self.solved) > 1 else 24, []
        for low, high in _bands(spreads, bands, zero_apart=not sign):
            row: Row = [f"{low:{sign}}" if low == high else f"{low:+} to {high:+}" if sign else f"{low}-{high}"]
            for odds, each in zip(self.solved, spreads, strict=True):
                chance = each.within(low, high)
                row.append([Span(f"{percent(*chance, odds.is_exact):>6} "), bar(int(chance.that * width + 0.5), style)])
            rows.append(row)
        return rows

    def chart(self, title: str, rows: list[Row]) -> Page:
        return [GAP, Grid([title, *self.lucks], rows)]


def _bands(spreads: list[Spread], most: int, zero_apart: bool) -> list[tuple[int, int]]:
    """Divide the likely numbers into even bands. The outer two also take the unlikely ones."""
    chances = [entry for spread in spreads for entry in spread.chances.items()]
    possible = [value for value, _ in chances if value or not zero_apart]
    likely = [value for value, chance in chances if chance > _LIKELY and (value or not zero_apart)] or possible
    bands = [(0, 0)] if len(possible) < len(chances) else []
    if possible:
        step = (max(likely) - min(likely)) // most + 1
        edges = [min(possible), *range(min(likely) + step, max(likely) + 1, step), max(possible) + 1]
        bands += [(low, above - 1) for low, above in pairwise(edges)]
    return bands[::-1]
