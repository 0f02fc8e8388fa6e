"""The one chance that matters most in a forecast."""

from collections.abc import Sequence
from enum import StrEnum

from luckless.odds.forecast import Forecast
from luckless.odds.summary import Probability
from luckless.rules.aftermath import Outcome
from luckless.rules.protocol import ATTACKER


class Headline(StrEnum):
    """The chance that answers a question about odds."""

    CAPTURED = "captured"
    WINS = "wins"
    CLEARED = "cleared"
    WAVES = "waves"
    HELD = "held"


def headline_of(forecasts: Sequence[Forecast]) -> Headline:
    """Choose one headline for all these forecasts. Fleets that seldom fight it out are judged on the surface."""
    last = forecasts[-1]
    if last.waves:
        return Headline.HELD if last.counters else Headline.WAVES
    if any(forecast.setup.lineups[ATTACKER].ground for forecast in forecasts):
        return Headline.CAPTURED
    if last.setup.at_sea and last.first.surface_ships:
        outcomes = [forecast.first.outcomes for forecast in forecasts]
        undecided = sum(each[Outcome.STANDOFF] + each[Outcome.DEFENDER_WITHDREW] for each in outcomes)
        if undecided > sum(each[Outcome.ATTACKER_WINS] for each in outcomes):
            return Headline.CLEARED
    return Headline.WINS


def chance_of(headline: Headline, forecast: Forecast) -> Probability:
    if headline in (Headline.WAVES, Headline.HELD):
        standing = (forecast.counters or forecast.waves)[-1]
        return Probability(standing.held, standing.not_held)
    odds = forecast.first
    if headline == Headline.WINS:
        return odds.chance_of(Outcome.ATTACKER_WINS)
    return odds.taken if headline == Headline.CAPTURED else odds.cleared
