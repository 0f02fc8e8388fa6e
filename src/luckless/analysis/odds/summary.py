"""The figures that players ask for, summed over a battle's endings."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from operator import mul, sub
from typing import NamedTuple, TypeVar

from luckless.analysis.odds.solver import Ending
from luckless.rules.settlement import OUTCOMES, SideResult, captures
from luckless.rules.setup import Setup

Key = TypeVar("Key")


class SideOdds(NamedTuple):
    ipc_lost: float
    survivors: dict[str, float]
    units_left: dict[int, float]  # the chance of each number of survivors, cargo apart


class Odds(NamedTuple):
    outcomes: dict[str, float]
    captured: float
    not_captured: float  # summed by itself, so that a certainty shows as an exact 0 here
    sides: tuple[SideOdds, SideOdds]
    trade: dict[int, float]  # the chance of each IPC trade

    @property
    def mean_trade(self) -> float:
        return self.sides[1].ipc_lost - self.sides[0].ipc_lost

    @property
    def trade_deviation(self) -> float:
        mean = self.mean_trade
        return float(sum(chance * (trade - mean) ** 2 for trade, chance in self.trade.items()) ** 0.5)

    def trade_at(self, share: float) -> int:
        """The trade at or below which this share of the battles end."""
        below = 0.0
        for trade, chance in self.trade.items():
            below += chance
            if below >= share:
                return trade
        return max(self.trade)


def _side_odds(sides: list[SideResult], chances: list[float], losses: list[int]) -> SideOdds:
    lineup = sides[0].lineup
    stacks = list(zip(*[side.standing() for side in sides], strict=True))
    survivors: dict[str, float] = defaultdict(float)
    for i, name in lineup.members:
        survivors[name] += sum(map(mul, stacks[i], chances))
    for side, chance in zip(sides, chances, strict=True):
        for bill in side.bills:
            if bill.aboard is not None and bill.action != side.bills[bill.aboard].action == "repair":
                survivors[bill.unit.name] -= chance  # cargo given up, though its transport sails on
    units_left: dict[int, float] = defaultdict(float)
    for units, chance in zip(
        map(sum, zip([0] * len(sides), *[stacks[i] for i in lineup.real], strict=True)), chances, strict=True
    ):
        units_left[units] += chance
    left = {name: mean for name, mean in survivors.items() if mean}
    return SideOdds(sum(map(mul, losses, chances)), left, dict(sorted(units_left.items())))


def summarise(setup: Setup, endings: list[Ending]) -> Odds:
    names, attackers, defenders, chances = zip(*endings, strict=True)
    sides, losses = [], []
    for results in (attackers, defenders):
        # Many endings share each result, as one object, so each is worked out once.
        keys = list(map(id, results))
        distinct = dict(zip(keys, results, strict=True))
        lost = {key: side.ipc_lost for key, side in distinct.items()}
        losses.append(list(map(lost.__getitem__, keys)))
        sides.append(_side_odds(list(distinct.values()), list(_summed(keys, chances).values()), list(lost.values())))
    outcomes = dict.fromkeys(OUTCOMES, 0.0) | {
        name: min(1.0, chance) for name, chance in _summed(names, chances).items()
    }
    captured = _summed(map(partial(captures, setup), names, attackers), chances)
    trade = dict(sorted(_summed(map(sub, losses[1], losses[0]), chances).items()))
    return Odds(outcomes, min(1.0, captured[True]), captured[False], (sides[0], sides[1]), trade)


def _summed(keys: Iterable[Key], chances: Iterable[float]) -> dict[Key, float]:
    totals: dict[Key, float] = defaultdict(float)
    for key, chance in zip(keys, chances, strict=True):
        totals[key] += chance
    return totals
