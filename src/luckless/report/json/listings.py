"""A ledger and a table of units as data."""

from collections.abc import Mapping
from typing import Any

from luckless.game.history import dated_entries, incomes_by_round
from luckless.game.ledger import EntryKind, FightNotes, Ledger
from luckless.report.json.fight import head
from luckless.rules.editions.edition import Edition
from luckless.rules.editions.unit import Unit, unusual_traits


def ledger_data(ledger: Ledger) -> dict[str, Any]:
    """A power has its income and the rest only once the ledger has been told of an income or a side."""
    powers = {}
    for name, power in ledger.powers.items():
        more: dict[str, object] = {
            "income": power.income,
            "side": power.side or None,
            "limit": power.limit,
            "ipc_lost": power.lost,
        }
        more["capital_held_by"] = power.capital_held_by or None
        more |= {"tech": list(power.tech)} if power.tech else {}
        is_tracked = ledger.turn or power.income is not None or power.capital_held_by or power.tech
        powers[name] = {"ipc": power.ipc, "rebuilding": power.rebuilding} | (more if is_tracked else {})
    turn = ledger.turn
    data = {"edition": ledger.edition.name, "powers": powers, "entries": [entry.what for entry in ledger.entries]}
    turns = {"round": turn and turn.round, "turn": turn and turn.power, "order": turn and list(turn.order)}
    rules = {
        "luck": ledger.rules and ledger.rules.luck,
        "house_rules": ledger.rules and ledger.rules.house_rules._asdict(),
    }
    by_round = [{"round": number, "incomes": incomes} for number, incomes in incomes_by_round(ledger).items()]
    return head("game") | data | turns | rules | {"start": ledger.start, "by_round": by_round}


def log_data(ledger: Ledger) -> dict[str, Any]:
    """Return every entry. A fight's fields are null or empty in other entries, and in those of older versions."""
    entries = []
    for number, turn, entry in dated_entries(ledger):
        data = {"number": number, "round": turn and turn.round, "turn": turn and turn.power, "kind": entry.kind.value}
        at, armies, outcome, captured, ipc_lost, bills = entry.fight or FightNotes("", {}, "", False, {}, ())
        at = at or (next(iter(entry.places), "") if entry.kind is EntryKind.BOARD else "")
        data |= {"power": entry.power or None, "what": entry.what, "at": at or None}
        fight = {"armies": armies, "outcome": outcome or None, "captured": captured if entry.fight else None}
        entries.append(data | fight | {"ipc_lost": ipc_lost, "bills": [bill._asdict() for bill in bills]})
    undone = [entry.what for entry in reversed(ledger.undone)]
    return head("game_log") | {"edition": ledger.edition.name, "entries": entries, "undone": undone}


def units_data(edition: Edition, names: Mapping[str, list[str]]) -> dict[str, Any]:
    keys, units = ("kind", "cost", "attack", "defence", "hits"), {}
    for name, unit in edition.units.items():
        units[name] = {key: getattr(unit, key) for key in keys} | {"names": names[name]} | _traits(unit)
    data = {"edition": edition.name, "units": units, "technology": edition.technology}
    return head("units") | data | {"unfollowed": edition.unfollowed, "notes": list(edition.notes)}


def _traits(unit: Unit) -> dict[str, Any]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in unusual_traits(unit).items()}
