"""Odds as data."""

from luckless.forecast import Forecast, Standing
from luckless.odds.summary import Odds, SideOdds
from luckless.report.json.fight import Data, orders_of_loss, owner_key, total
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ROLES


def odds_data(forecasts: list[Forecast]) -> Data:
    """With several kinds of luck, the top level holds the first: luckless, the default."""
    data = {"edition": forecasts[0].setup.edition.name, **_forecast(forecasts[0])}
    if len(forecasts) > 1:
        data["by_luck"] = {forecast.setup.luck: _forecast(forecast) for forecast in forecasts}
    seeds = [forecast.seed for forecast in forecasts if forecast.seed is not None]
    return data | {"seed": seeds[0]} if seeds else data


def _forecast(forecast: Forecast) -> Data:
    data = _battle(forecast.setup, forecast.first)
    if forecast.setup.invasion:
        data["sea"] = forecast.sea and _battle(forecast.sea.setup, forecast.sea.odds)
        data |= {"landed": forecast.sea.landed if forecast.sea else 1.0, "total": total(forecast.ipc_lost)}
    data["error_bound"] = forecast.dropped
    if forecast.advice:
        rules = forecast.advice.retreats
        data["break_off"] = [{"attacker": [own[0], own[-1]], "defender": [enemy[0], enemy[-1]]} for own, enemy in rules]
    if len(forecast.waves) > 1:
        data["waves"] = list(map(_standing, forecast.waves))
    if forecast.counters:
        data["counter"] = _standing(forecast.counters[-1])
    if len(forecast.counters) > 1:
        data["counters"] = list(map(_standing, forecast.counters))
    return data | {"sample": forecast.sample, "margin": forecast.margin} if forecast.sample else data


def _battle(setup: Setup, odds: Odds) -> Data:
    data: Data = {"luck": setup.luck, "outcomes": odds.outcomes, "captured": odds.captured}
    for role, (army, own) in enumerate(zip(setup.armies, odds.sides, strict=True)):
        by_owner = {owner_key(army, role, power): _side(part) for power, part in own.by_owner.items()}
        data[ROLES[role]] = _side(own) | ({"by_owner": by_owner} if by_owner else {})
    chances = {str(trade): chance for trade, chance in odds.trade.items()}
    trade = {"mean": odds.mean_trade, "deviation": odds.trade_deviation, "chances": chances}
    return data | {"orders_of_loss": orders_of_loss(setup), "trade": trade}


def _side(own: SideOdds) -> Data:
    left = {str(units): chance for units, chance in own.units_left.items()}
    return {"ipc_lost": own.ipc_lost, "survivors": own.survivors, "units_left": left}


def _standing(standing: Standing) -> Data:
    return {"fought": standing.fought, "held": standing.held, **total(lambda role: standing.ipc_lost[role])}
