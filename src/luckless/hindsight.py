"""A battle or raid that was really fought, against its odds."""

from typing import NamedTuple

from luckless.forecast import Forecast, forecasts, raid_forecasts
from luckless.odds.raid import RaidOdds
from luckless.odds.summary import Spread
from luckless.progress import Progress
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.invasion import set_up_again
from luckless.rules.protocol import Luck
from luckless.scenario import Campaign, Logged


class Hindsight(NamedTuple):
    logged: Logged
    beforehand: Forecast | RaidOdds  # with the luck that it was played with, fought to the end
    expected: Spread  # the trade, if units leave as they did
    luckless: Forecast | RaidOdds

    @property
    def luck(self) -> float:
        """The attacker's, in IPC."""
        return (self.logged.trade or 0) - self.expected.mean


def trade_of(odds: Forecast | RaidOdds) -> Spread:
    return odds.trade if isinstance(odds, RaidOdds) else odds.first.trade


def looking_back(
    logged: Logged, campaign: Campaign, solved: list[Forecast] | list[RaidOdds], progress: Progress
) -> Hindsight:
    """Where several kinds of luck were solved, the battle was played with the group's, or else with dice."""

    def solve(setup: Setup) -> Forecast | RaidOdds:
        alone = Campaign((setup,), sample=campaign.sample)
        return raid_forecasts(alone)[0] if setup.raid else forecasts(alone, 0, progress)[0]

    def under(luck: Luck) -> Forecast | RaidOdds:
        known = next((odds for odds in solved if odds.setup.luck == luck), None)
        return known or solve(set_up_again(first._replace(luck=luck), *first.armies))

    first = campaign.setups[0]
    played = under("low" if (campaign.leading if len(solved) > 1 else first.luck) == "low" else "dice")
    armies = [army.with_keys(**orders) for army, orders in zip(played.setup.armies, logged.leaving, strict=True)]
    as_logged = solve(set_up_again(played.setup, *armies)) if any(logged.leaving) else played
    return Hindsight(logged, played, trade_of(as_logged), under("none"))
