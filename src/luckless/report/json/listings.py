"""A ledger and a table of units as data."""

from collections.abc import Mapping
from typing import Any

from luckless.game.ledger import Ledger
from luckless.report.json.fight import head
from luckless.rules.editions.edition import Edition


def ledger_data(ledger: Ledger) -> dict[str, Any]:
    """A power has its income and the rest only once the ledger has been told of an income or a side."""
    powers = {}
    for name, power in ledger.powers.items():
        more = {"income": power.income, "side": power.side or None, "limit": power.limit, "ipc_lost": power.lost}
        more["capital_held_by"] = power.capital_held_by or None
        is_tracked = ledger.turn or power.income is not None or power.capital_held_by
        powers[name] = {"ipc": power.ipc, "rebuilding": power.rebuilding} | (more if is_tracked else {})
    turn = ledger.turn
    data = {"edition": ledger.edition.name, "powers": powers, "entries": [entry.what for entry in ledger.entries]}
    turns = {"round": turn and turn.round, "turn": turn and turn.power, "order": turn and list(turn.order)}
    return head("game") | data | turns


def units_data(edition: Edition, names: Mapping[str, list[str]]) -> dict[str, Any]:
    keys, units = ("kind", "cost", "attack", "defence", "hits"), {}
    for name, unit in edition.units.items():
        units[name] = {key: getattr(unit, key) for key in keys} | {"names": names[name]}
    return head("units") | {"edition": edition.name, "units": units}
