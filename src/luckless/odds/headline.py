"""The one chance that matters most in a forecast."""

from collections.abc import Sequence
from typing import Literal

from luckless.odds.forecast import Forecast
from luckless.odds.summary import Probability
from luckless.rules.protocol import ATTACKER

Headline = Literal["captured", "wins", "cleared", "waves", "held"]


def headline_of(forecasts: Sequence[Forecast]) -> Headline:
    """The same for all of these. At sea it is to clear the surface, if the two sides seldom fight it out."""
    last = forecasts[-1]
    if last.waves:
        return "held" if last.counters else "waves"
    if any(forecast.setup.lineups[ATTACKER].ground for forecast in forecasts):
        return "captured"
    if last.setup.at_sea and last.first.surface_ships:
        outcomes = [forecast.first.outcomes for forecast in forecasts]
        if sum(each["standoff"] + each["defender_withdrew"] - each["attacker_wins"] for each in outcomes) > 0:
            return "cleared"
    return "wins"


def chance_of(headline: Headline, forecast: Forecast) -> Probability:
    if headline in ("waves", "held"):
        standing = (forecast.counters or forecast.waves)[-1]
        return Probability(standing.held, standing.not_held)
    odds = forecast.first
    return (
        odds.taken
        if headline == "captured"
        else odds.cleared
        if headline == "cleared"
        else odds.chance_of("attacker_wins")
    )
