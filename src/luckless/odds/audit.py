"""A battle or raid that was really fought, against its odds."""

from typing import NamedTuple

from luckless.errors import BadInput
from luckless.odds.forecast import Forecast, odds_of
from luckless.odds.raid import RaidOdds
from luckless.odds.summary import Spread
from luckless.progress import Watch
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ROLES, Luck
from luckless.scenario import Campaign, Logged


class Audit(NamedTuple):
    logged: Logged
    beforehand: Forecast | RaidOdds  # with the luck that it was played with, fought to the end
    expected: Spread  # the trade, if units leave as they did
    luckless: Forecast | RaidOdds | None  # None where it has no such battle, as with technology

    @property
    def luck(self) -> float:
        """The IPC by which the attacker did better than expected."""
        return (self.logged.trade or 0) - self.expected.mean


def trade_of(odds: Forecast | RaidOdds) -> Spread:
    return odds.trade if isinstance(odds, RaidOdds) else odds.first.trade


def audit(logged: Logged, campaign: Campaign, solved: list[Forecast] | list[RaidOdds], watch: Watch) -> Audit:
    """Compare a logged battle with its odds. `solved` holds those that are known already."""
    operations = {operation.rules.luck: operation for operation in campaign.operations}
    first = campaign.operations[0]

    def solve(operation: Operation) -> Forecast | RaidOdds:
        return odds_of(Campaign((operation,), sample=campaign.sample), 0, watch)[0]

    def under(luck: Luck) -> Forecast | RaidOdds:
        known = next((odds for odds in solved if odds.setup.luck == luck), None)
        return known or solve(operations.setdefault(luck, first.under(first.rules._replace(luck=luck))))

    played = under(logged.played_with)
    battle = operations[played.setup.luck]
    leaving = {key: battle.armies[key].with_keys(**orders) for key, orders in zip(ROLES, logged.leaving, strict=True)}
    as_logged = solve(battle.with_armies(**leaving)) if any(logged.leaving) else played
    try:
        luckless = under("none")
    except BadInput:
        luckless = None
    return Audit(logged, played, trade_of(as_logged), luckless)
