"""A ledger and a table of units as data."""

from collections.abc import Mapping, Sequence
from typing import Any

from luckless.report.json.fight import head
from luckless.rules.editions.edition import Edition
from luckless.rules.production import Power


def ledger_data(edition: Edition, powers: Mapping[str, Power], entries: Sequence[str]) -> dict[str, Any]:
    listing = {name: {"ipc": power.ipc, "rebuilding": power.rebuilding} for name, power in powers.items()}
    return head("game") | {"edition": edition.name, "powers": listing, "entries": list(entries)}


def units_data(edition: Edition, names: Mapping[str, list[str]]) -> dict[str, Any]:
    units = {
        name: {key: getattr(unit, key) for key in ("kind", "cost", "attack", "defence", "hits")}
        | {"names": names[name]}
        for name, unit in edition.units.items()
    }
    return head("units") | {"edition": edition.name, "units": units}
