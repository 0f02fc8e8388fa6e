"""What the plans under dice and Low Luck come to."""

from typing import NamedTuple

from luckless.forecast import Forecast, forecasts
from luckless.plan.questions.shortfall import Price
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Setup
from luckless.scenario import Campaign


class Outlook(NamedTuple):
    """A planned battle and its odds."""

    opening: Setup
    odds: Forecast
    chance: float  # that the side which planned gets what it wants
    force: dict[str, int]
    cost: int


def outlook(opening: Setup, chance: float, force: dict[str, int], cost: int) -> Outlook:
    return Outlook(opening, forecasts(Campaign((opening,)))[0], min(1.0, max(0.0, chance)), force, cost)


class LuckyAttack(NamedTuple):
    wanted: float
    least: str
    hold: int
    best: Outlook
    home: dict[str, int]
    prices: list[Price]
    proven: bool = True


class LuckyDefence(NamedTuple):
    wanted: float | None  # None: the best that the budget buys
    budget: int | None
    best: Outlook
    proven: bool = True


class LuckySplit(NamedTuple):
    shares: list[tuple[Army, Outlook | None]]
    home: dict[str, int]
    proven: bool = True

    @property
    def chance(self) -> float:
        """That every battle is won."""
        chance = 1.0
        for _, share in self.shares:
            chance *= share.chance if share else 0
        return chance


class LuckyStrafe(NamedTuple):
    best: Outlook
    home: dict[str, int]
    proven: bool = True


class LuckyLosses(NamedTuple):
    role: int
    order: tuple[str, ...]
    keep_land: bool
    best: Outlook
    default: Outlook
    proven: bool = True


LuckyPlan = LuckyAttack | LuckyDefence | LuckySplit | LuckyStrafe | LuckyLosses
