"""The figures that players ask for, summed over a battle's endings."""

from collections import defaultdict
from typing import Any, NamedTuple

from luckless.odds.solver import Ending
from luckless.rules.aftermath import OUTCOMES, SideResult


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


def summarise(endings: list[Ending]) -> Odds:
    outcomes = dict.fromkeys(OUTCOMES, 0.0)
    captured = {True: 0.0, False: 0.0}
    trade: dict[int, float] = defaultdict(float)
    attackers, defenders = _Tally(), _Tally()
    for result, chance in endings:
        attacker, defender = result.sides
        outcomes[result.outcome] += chance
        captured[result.captured] += chance
        trade[defenders.count(defender, chance) - attackers.count(attacker, chance)] += chance
    outcomes = {outcome: min(1.0, chance) for outcome, chance in outcomes.items()}
    sides = attackers.odds(), defenders.odds()
    return Odds(outcomes, min(1.0, captured[True]), captured[False], sides, dict(sorted(trade.items())))


class _Tally:
    """The ways in which one side ends. Many endings share each, so each is worked out once."""

    def __init__(self) -> None:
        self.ways: dict[SideResult, list[Any]] = {}  # to the IPC lost and the chance

    def count(self, side: SideResult, chance: float) -> int:
        """Returns the IPC lost."""
        way = self.ways.get(side) or self.ways.setdefault(side, [side.ipc_lost, 0.0])
        way[1] += chance
        return int(way[0])

    def odds(self) -> SideOdds:
        mean_loss = 0.0
        survivors = {name: 0.0 for _, name in next(iter(self.ways)).lineup.members}
        units_left: dict[int, float] = defaultdict(float)
        for side, (ipc_lost, chance) in self.ways.items():
            units, cargo, _ = side.remains()
            mean_loss += ipc_lost * chance
            units_left[sum(units.values()) - sum(cargo.values())] += chance
            for name, count in units.items():
                survivors[name] += count * chance
        return SideOdds(mean_loss, {name: n for name, n in survivors.items() if n}, dict(sorted(units_left.items())))
