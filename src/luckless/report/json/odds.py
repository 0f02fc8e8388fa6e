"""Odds as data."""

from luckless.odds.campaign import Forecast, Standing
from luckless.report.json.fight import Data, orders_of_loss
from luckless.rules.protocol import ROLES


def odds_data(forecasts: list[Forecast]) -> Data:
    """With several kinds of luck, the top level holds the first: luckless, the default."""
    data = {"edition": forecasts[0].setup.edition.name, **_forecast(forecasts[0])}
    if len(forecasts) > 1:
        data["by_luck"] = {forecast.setup.luck: _forecast(forecast) for forecast in forecasts}
    seeds = [forecast.seed for forecast in forecasts if forecast.seed is not None]
    return data | {"seed": seeds[0]} if seeds else data


def _forecast(forecast: Forecast) -> Data:
    first = forecast.first
    data: Data = {"luck": forecast.setup.luck, "outcomes": first.outcomes, "captured": first.captured}
    for role, own in zip(ROLES, first.sides, strict=True):
        left = {str(units): chance for units, chance in own.units_left.items()}
        data[role] = {"ipc_lost": own.ipc_lost, "survivors": own.survivors, "units_left": left}
    data["orders_of_loss"] = orders_of_loss(forecast.setup)
    chances = {str(trade): chance for trade, chance in first.trade.items()}
    data["trade"] = {"mean": first.mean_trade, "deviation": first.trade_deviation, "chances": chances}
    data["error_bound"] = forecast.dropped
    if len(forecast.waves) > 1:
        data["waves"] = list(map(_standing, forecast.waves))
    if forecast.counters:
        data["counter"] = _standing(forecast.counters[-1])
    if len(forecast.counters) > 1:
        data["counters"] = list(map(_standing, forecast.counters))
    return data | {"sample": forecast.sample, "margin": forecast.margin} if forecast.sample else data


def _standing(standing: Standing) -> Data:
    lost = {f"{role}_ipc_lost": ipc for role, ipc in zip(ROLES, standing.ipc_lost, strict=True)}
    return {"fought": standing.fought, "held": standing.held, **lost}
