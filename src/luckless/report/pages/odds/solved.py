"""The page for one scenario of odds, of whatever kind."""

from luckless.forecast import Forecast
from luckless.hindsight import Hindsight
from luckless.odds.raid import RaidOdds
from luckless.report.page import Page
from luckless.report.pages.odds.battle import odds_page
from luckless.report.pages.odds.hindsight import hindsight_page
from luckless.report.pages.odds.raid import raid_odds_page
from luckless.scenario import Campaign, Scenario


def solved_page(
    scenario: Scenario,
    solved: list[Forecast] | list[RaidOdds],
    past: Hindsight | None,
    lone_transports: bool,
    details: bool,
) -> Page:
    assert isinstance(scenario.subject, Campaign)
    if raids := [odds for odds in solved if isinstance(odds, RaidOdds)]:
        page = raid_odds_page(scenario, raids, scenario.subject.leading, details)
    else:
        page = odds_page(scenario, [odds for odds in solved if isinstance(odds, Forecast)], lone_transports, details)
    return page + (hindsight_page(past) if past else [])
