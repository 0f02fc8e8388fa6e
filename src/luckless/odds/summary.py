"""The figures that players ask for, summed over a battle's endings."""

from collections import defaultdict
from typing import NamedTuple

from luckless.odds.solver import Ending
from luckless.rules.aftermath import OUTCOMES, SideResult
from luckless.rules.forces.lineup import Lineup
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER


class SideOdds(NamedTuple):
    ipc_lost: float
    survivors: dict[str, float]
    units_left: dict[int, float]  # the chance of each number of survivors, cargo apart
    by_owner: "dict[str, SideOdds]"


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


def summarise(endings: list[Ending], setup: Setup) -> Odds:
    """`setup` has every unit that any of the endings began with."""
    outcomes, captured = dict.fromkeys(OUTCOMES, 0.0), {True: 0.0, False: 0.0}
    attackers: dict[SideResult, float] = defaultdict(float)
    defenders: dict[SideResult, float] = defaultdict(float)
    for result, chance in endings:
        outcomes[result.outcome] = outcomes.get(result.outcome, 0.0) + chance
        captured[result.captured] += chance
        attackers[result.sides[ATTACKER]] += chance
        defenders[result.sides[DEFENDER]] += chance
    lost = {side: side.ipc_lost for side in (*attackers, *defenders)}  # once, since many endings share each
    trade: dict[int, float] = defaultdict(float)
    for result, chance in endings:
        trade[lost[result.sides[DEFENDER]] - lost[result.sides[ATTACKER]]] += chance
    outcomes = {outcome: min(1.0, chance) for outcome, chance in outcomes.items()}
    sides = _side_odds(attackers, lost, setup, ATTACKER), _side_odds(defenders, lost, setup, DEFENDER)
    return Odds(outcomes, min(1.0, captured[True]), captured[False], sides, dict(sorted(trade.items())))


def _side_odds(ways: dict[SideResult, float], lost: dict[SideResult, int], setup: Setup, role: int) -> SideOdds:
    lineup, by_owner = setup.lineups[role], {}
    for share in setup.armies[role].owners:
        own = _as_seen_by(share.power, ways)
        by_owner[share.power] = _means(own, {side: side.ipc_lost for side in own}, lineup)
    return _means(ways, lost, lineup)._replace(by_owner=by_owner)


def _as_seen_by(power: str, ways: dict[SideResult, float]) -> dict[SideResult, float]:
    """Many endings are alike for one owner, so each is worked out only once."""
    examples: dict[object, SideResult] = {}
    own: dict[SideResult, float] = defaultdict(float)
    for side, chance in ways.items():
        seen = side.lineup.seen_by(power)
        key = seen, side.start, side.bills, *[(side.health[i], side.away[i]) for i, _ in seen.members]
        own[examples.get(key) or examples.setdefault(key, side.of(power))] += chance
    return own


def _means(ways: dict[SideResult, float], lost: dict[SideResult, int], lineup: Lineup) -> SideOdds:
    survivors = {name: 0.0 for _, name in lineup.members}
    units_left: dict[int, float] = defaultdict(float)
    for side, chance in ways.items():
        units, cargo = side.on_the_map()
        units_left[sum(units.values()) - sum(cargo.values())] += chance
        for name, count in units.items():
            survivors[name] += count * chance
    mean_loss = sum([lost[side] * chance for side, chance in ways.items()])
    return SideOdds(mean_loss, {name: n for name, n in survivors.items() if n}, dict(sorted(units_left.items())), {})
