"""The figures that players ask for, summed over a battle's endings."""

from collections import defaultdict
from typing import NamedTuple

from luckless.odds.solver import Ending
from luckless.rules.aftermath import OUTCOMES, SideResult
from luckless.rules.protocol import ATTACKER, DEFENDER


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
    outcomes, captured = dict.fromkeys(OUTCOMES, 0.0), {True: 0.0, False: 0.0}
    attackers: dict[SideResult, float] = defaultdict(float)
    defenders: dict[SideResult, float] = defaultdict(float)
    for result, chance in endings:
        outcomes[result.outcome] += chance
        captured[result.captured] += chance
        attackers[result.sides[ATTACKER]] += chance
        defenders[result.sides[DEFENDER]] += chance
    lost = {side: side.ipc_lost for side in (*attackers, *defenders)}  # once, since many endings share each
    trade: dict[int, float] = defaultdict(float)
    for result, chance in endings:
        trade[lost[result.sides[DEFENDER]] - lost[result.sides[ATTACKER]]] += chance
    outcomes = {outcome: min(1.0, chance) for outcome, chance in outcomes.items()}
    sides = _side_odds(attackers, lost), _side_odds(defenders, lost)
    return Odds(outcomes, min(1.0, captured[True]), captured[False], sides, dict(sorted(trade.items())))


def _side_odds(ways: dict[SideResult, float], lost: dict[SideResult, int]) -> SideOdds:
    survivors = {name: 0.0 for _, name in next(iter(ways)).lineup.members}
    units_left: dict[int, float] = defaultdict(float)
    for side, chance in ways.items():
        units, cargo = side.on_the_map()
        units_left[sum(units.values()) - sum(cargo.values())] += chance
        for name, count in units.items():
            survivors[name] += count * chance
    mean_loss = sum([lost[side] * chance for side, chance in ways.items()])
    return SideOdds(mean_loss, {name: n for name, n in survivors.items() if n}, dict(sorted(units_left.items())))
