"""A grid of battles with only the figures that its table, its map and its picture show."""

from collections.abc import Sequence
from typing import NamedTuple

from luckless.odds.forecast import Forecast
from luckless.odds.headline import Headline, chance_of, headline_of
from luckless.odds.summary import Probability
from luckless.report.words import CAPTURED, LUCK
from luckless.rules.protocol import Luck


class LabelledAxis(NamedTuple):
    label: str
    counts: range


class Cell(NamedTuple):
    chance: Probability
    is_exact: bool = False
    trade: float = 0  # or the net, if that was asked for. A map does not show it
    is_proven: bool = True


class Sweep(NamedTuple):
    edition: str
    armies: list[tuple[str, str]]  # each with its lead, as it was typed
    axes: list[LabelledAxis]
    sample: int | None
    headline: str
    cells: dict[Luck, list[Cell]]  # the last axis runs fastest
    shows_the_net: bool = False

    @property
    def is_proven(self) -> bool:
        return all(cell.is_proven for column in self.cells.values() for cell in column)

    @property
    def title(self) -> str:
        luck = "" if len(self.cells) > 1 else f", {LUCK[next(iter(self.cells))]}"
        return f"{self.headline}, {self.edition} edition{luck}{'' if self.is_proven else ' (unproven)'}"


def cells_of(battles: Sequence[Sequence[Forecast]]) -> tuple[str, dict[Luck, list[Cell]]]:
    """Return the headline in words, and the cells. Each battle has a forecast for each kind of luck, in order."""
    headline = headline_of([forecast for battle in battles for forecast in battle])
    return headline_in_words(headline, battles[-1][0]), {
        column[0].setup.luck: [
            Cell(
                chance_of(headline, it), it.is_exact, it.net if it.has_a_net else it.mean_trade, it.proven is not False
            )
            for it in column
        ]
        for column in zip(*battles, strict=True)
    }


def headline_in_words(headline: Headline, forecast: Forecast) -> str:
    place = "Sea zone" if forecast.setup.at_sea else "Territory"
    return {
        Headline.CAPTURED: CAPTURED,
        Headline.WINS: "Attacker wins",
        Headline.CLEARED: "Surface ships cleared",
        Headline.WAVES: f"{place} taken by wave {len(forecast.waves)}",
        Headline.HELD: f"{place} taken and held",
    }[headline]
