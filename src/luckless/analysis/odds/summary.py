"""The figures that players ask for, summed over a battle's endings."""

from collections import defaultdict
from typing import NamedTuple

from luckless.analysis.odds.solver import Ending
from luckless.rules.settlement import OUTCOMES, SideResult, captures
from luckless.rules.setup import Setup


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


class _Tally:
    """One side's results. Many endings share each of them, so each is worked out once."""

    def __init__(self) -> None:
        self.seen: dict[int, tuple[SideResult, int, list[float]]] = {}

    def add(self, side: SideResult, chance: float) -> int:
        entry = self.seen.get(id(side))
        if entry is None:
            entry = self.seen[id(side)] = (side, side.ipc_lost, [0.0])
        entry[2][0] += chance
        return entry[1]

    def odds(self) -> SideOdds:
        ipc_lost = 0.0
        survivors: dict[str, float] = defaultdict(float)
        units_left: dict[int, float] = defaultdict(float)
        for side, lost, (chance,) in self.seen.values():
            ipc_lost += lost * chance
            standing = side.standing()
            units_left[sum([standing[i] for i in side.lineup.real])] += chance
            for name, count in (side.counts()[0] if side.bills else side.lineup.named(standing)).items():
                survivors[name] += count * chance
        return SideOdds(ipc_lost, dict(survivors), dict(sorted(units_left.items())))


def summarise(setup: Setup, endings: list[Ending]) -> Odds:
    outcomes = dict.fromkeys(OUTCOMES, 0.0)
    trade: dict[int, float] = defaultdict(float)
    attack, defence = _Tally(), _Tally()
    captured = [0.0, 0.0]
    for outcome, attacker, defender, chance in endings:
        outcomes[outcome] += chance
        trade[defence.add(defender, chance) - attack.add(attacker, chance)] += chance
        captured[captures(setup, outcome, attacker)] += chance
    outcomes = {outcome: min(1.0, chance) for outcome, chance in outcomes.items()}
    return Odds(
        outcomes, min(1.0, captured[1]), captured[0], (attack.odds(), defence.odds()), dict(sorted(trade.items()))
    )
