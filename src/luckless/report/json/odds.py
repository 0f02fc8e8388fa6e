"""Odds as data."""

from functools import lru_cache

from luckless.odds.audit import Audit, trade_of
from luckless.odds.forecast import Control, Forecast
from luckless.odds.raid import RaidOdds
from luckless.odds.summary import Odds, SideOdds, Spread
from luckless.play.scramble import Scramble
from luckless.report.json.fight import Data, head, orders_of_loss, total
from luckless.report.words import armies_in_words, owner_key
from luckless.rules.battle.fire import opening_power
from luckless.rules.forces.lineup import hit_points
from luckless.rules.forces.scrambling import counts_of
from luckless.rules.forces.setup import StageKind
from luckless.rules.protocol import ROLES, Aim
from luckless.scenario import Campaign, Logged

_as_a_key = lru_cache(maxsize=4096)(str)  # a grid or a batch spells the same few keys over and over


def odds_data(campaign: Campaign, solved: list[Forecast] | list[RaidOdds]) -> Data:
    """With several kinds of luck, the top level holds the first: luckless, the default."""
    each = {odds.setup.luck: _raid(odds) if isinstance(odds, RaidOdds) else _forecast(odds) for odds in solved}
    data = {"edition": solved[0].setup.edition.name, "armies": armies_in_words(campaign), **each[solved[0].setup.luck]}
    if len(solved) > 1:
        data["by_luck"] = each
    seeds = [odds.seed for odds in solved if isinstance(odds, Forecast) and odds.seed is not None]
    return data | {"seed": seeds[0]} if seeds else data


def logged_data(past: Audit) -> Data:
    logged, expected, luckless = past.logged, past.expected, past.luckless
    data: Data = {"trade": logged.trade, "captured": logged.captured, "power": logged.power}
    data |= {"enemy": logged.enemy or None, "mean": expected.mean, "deviation": expected.deviation}
    if logged.trade is None:
        data |= {"luck": None, "rank": None}
    else:
        data |= {"luck": past.luck, "rank": expected.rank(logged.trade)}
    is_captured = isinstance(luckless, Forecast) and luckless.first.captured > 0
    data["luckless"] = {"trade": trade_of(luckless).at(0.5) if luckless else None, "captured": is_captured}
    return data | {"assumed": list(logged.assumed), "result": str(logged.result), "played_with": logged.played_with}


def left_out_data(name: str | None, logged: Logged, why: str) -> Data:
    """Return the result of a logged fight that is not judged. It has what the log says, and no odds."""
    data: Data = {"trade": logged.trade, "captured": logged.captured, "power": logged.power}
    data |= {"enemy": logged.enemy or None, "luck": None, "rank": None, "result": str(logged.result) or None}
    return head("left_out", name) | {"left_out": why, "logged": data}


def _raid(odds: RaidOdds) -> Data:
    data: Data = {"luck": odds.setup.luck, "ipc_damage": odds.damage.mean, "attacker": {"ipc_lost": odds.ipc_lost}}
    data |= {"damage": _chances(odds.damage), "bombers_lost": _chances(odds.bombers_lost)}
    data |= {} if odds.disabled is None else {"disabled": odds.disabled.that}
    data |= {} if odds.trade_unopposed is None else {"intercepting_gains": odds.intercepting_gains}
    return data | {"defender": {"ipc_lost": odds.victims_loss}, "trade": _trade(odds.trade)}


def _forecast(forecast: Forecast) -> Data:
    data = _battle(forecast.first)
    if forecast.setup.kind == StageKind.LANDING:
        data |= {"sea": None, "landed": forecast.landed.that, "total": total(forecast.ipc_lost)}
    for odds in forecast.before:
        data[odds.setup.kind.value] = _battle(odds)
    data["error_bound"] = forecast.dropped
    if forecast.proven is not None:
        data["proven"] = forecast.proven
    if forecast.scrambled is not None:
        data["scrambled"] = counts_of(forecast.scrambled)
    if forecast.scrambles:
        data["scrambles"] = [_scramble(choice, forecast.has_a_net) for choice in forecast.scrambles]
    if bracket := forecast.bracket:
        data["bracket"] = {
            "of": "net" if bracket.aim == Aim.TRADE else "chance",
            "low": bracket.low,
            "high": bracket.high,
        }
    if forecast.has_a_net:
        data |= {"net": forecast.net} | ({"threat": forecast.threat._asdict()} if forecast.threat else {})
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


def _scramble(choice: Scramble, has_a_net: bool) -> Data:
    data: Data = {"units": counts_of(choice.aircraft), "chance": choice.chance, "trade": choice.trade}
    return data | {"net": choice.net} if has_a_net else data


def _battle(odds: Odds) -> Data:
    setup, outcomes = odds.setup, {_as_a_key(outcome): chance for outcome, chance in odds.outcomes.items()}
    data: Data = {"luck": setup.luck, "outcomes": outcomes, "captured": odds.captured}
    for role, (army, own) in enumerate(zip(setup.armies, odds.sides, strict=True)):
        data[ROLES[role]] = side = _side(own)
        if army.owners:
            side["by_owner"] = {owner_key(army, role, power): _side(part) for power, part in own.by_owner.items()}
        side |= {"power": opening_power(setup, role), "hit_points": hit_points(setup.health[role])}
        if setup.at_sea:
            side["sunk"] = {ship.name: own.none_left(ship.name).that for ship in own.ships}
    data |= {"orders_of_loss": orders_of_loss(setup), "trade": _trade(odds.trade), "mean_rounds": odds.rounds}
    likeliest = [{"attacker": own, "defender": enemy, "chance": chance} for own, enemy, chance in odds.likeliest]
    data |= {"left_if_taken": odds.left_if_taken, "likeliest": likeliest}
    return data | {"cleared": odds.cleared.that} if setup.at_sea else data


def _side(own: SideOdds) -> Data:
    return {"ipc_lost": own.ipc_lost, "survivors": own.survivors, "units_left": _chances(own.units_left)}


def _chances(spread: Spread) -> Data:
    return dict(zip(map(_as_a_key, spread.chances), spread.chances.values(), strict=True))


def _trade(trade: Spread) -> Data:
    return {"mean": trade.mean, "deviation": trade.deviation, "chances": _chances(trade)}


def _standing(standing: Control) -> Data:
    data: Data = {"fought": standing.fought, "held": standing.held, **total(lambda role: standing.ipc_lost[role])}
    return data | {f"{name}_survivors": left for name, left in zip(ROLES, standing.survivors, strict=True)}
