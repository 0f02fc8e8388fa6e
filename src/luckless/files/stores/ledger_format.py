"""A ledger as the keys of its file, and back."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from luckless.errors import BadInput, either, inside, quoted, suggestion
from luckless.files.armies.shorthand import read_army
from luckless.files.armies.technology import read_tech
from luckless.files.editions import edition_key, edition_of
from luckless.files.merging import Spec, picked
from luckless.files.models import LEDGER_FORMAT
from luckless.game.ledger import Entry, EntryKind, FightNotes, GameRules, Ledger, Payment, Rolling
from luckless.game.names import power_named, spelling
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.owners import renamed, spelt_in_full
from luckless.rules.production import Power
from luckless.rules.territories import Holding
from luckless.rules.turn import Turn

_AS_THEY_ARE = Power._fields[2:]  # a power's keys that may be left out: all but its cash and its queue
_OF_NOBODY = (EntryKind.ORDER, EntryKind.BOARD)


def ledger_from(data: Mapping[str, Any], path: Path) -> Ledger:
    """Build the ledger from the checked keys of a file in today's format."""
    reader = _LedgerReader(edition := edition_of(data["edition"], path.parent), data["powers"])
    with inside("powers"):
        powers = reader.powers(data["powers"])
    start = str(data["start"]) if "start" in data else None
    if start is not None and start not in edition.starts:
        raise BadInput(f"{edition.title} has no start {quoted(start)}. {suggestion(start, edition.starts)}", "start")
    places = {name: holding for name, holding in reader.places(data).items() if holding}
    entries, undone = reader.entries(data, "entries"), reader.entries(data, "undone")
    turn, rolling = reader.turn(data.get("turn")), Rolling(data["rolling"]) if "rolling" in data else None
    return Ledger(path, edition, powers, turn, entries, undone, _rules(data), start, places, rolling)


def _rules(data: Mapping[str, Any]) -> GameRules | None:
    if "luck" not in data and "house_rules" not in data:
        return None
    return GameRules.from_keys(data)


def _fight(data: Mapping[str, Any]) -> FightNotes:
    bills = tuple(Payment(**bill | {"power": str(bill["power"])}) for bill in data.get("bills", ()))
    outcome, captured = data.get("outcome", ""), data.get("captured", False)
    return FightNotes(
        str(data.get("at", "")), data.get("armies", {}), outcome, captured, data.get("ipc_lost", {}), bills
    )


class _LedgerReader:
    def __init__(self, edition: Edition, names: Iterable[str]) -> None:
        self.edition, self.names = edition, {spelling(name): name.lower() for name in names}
        self.usual_names = {power_named(name): name for name in self.names.values()}

    def name(self, typed: object, *path: str | int) -> str:
        if spelling(str(typed)) not in self.names:
            raise BadInput(f"{quoted(typed)} is not among the powers. If you renamed it, do so everywhere.", *path)
        return self.names[spelling(str(typed))]

    def powers(self, data: Mapping[str, Any]) -> dict[str, Power]:
        powers: dict[str, Power] = {}
        for typed, entry in data.items():
            if (name := self.name(typed, typed)) in powers:
                raise BadInput("this power is there twice. Remove one, or join them.", typed)
            queue: list[tuple[str, int]] = []
            for text in entry["rebuilding"]:
                with inside(typed, "rebuilding"):
                    queue += read_army(self.edition, text).units.items()
            keys = picked(entry, *_AS_THEY_ARE)
            if "capital_held_by" in keys:
                keys["capital_held_by"] = self.name(keys["capital_held_by"], typed, "capital_held_by")
            if "tech" in keys:
                with inside(typed):
                    keys["tech"] = read_tech(self.edition, keys["tech"])
            powers[name] = Power(entry["ipc"], tuple(queue), **keys)
        return powers

    def turn(self, data: Mapping[str, Any] | None) -> Turn | None:
        if not data:
            return None
        order = tuple(self.name(name, "turn", "order") for name in data.get("order", ()))
        if not order or len(set(order)) < len(order):
            raise BadInput("this should list the powers in turn order, each once.", "turn", "order")
        power = self.name(data.get("power", order[0]), "turn", "power")
        if power not in order:
            raise BadInput(f"{power} is not in the order. Add it there, or name another.", "turn", "power")
        return Turn(order, power, data.get("round", 1))

    def places(self, data: Mapping[str, Any]) -> dict[str, Holding | None]:
        places: dict[str, Holding | None] = {}
        for name, keys in data.get("places", {}).items():
            with inside("places", name):
                places[name] = self.holding(keys) if keys else None
        return places

    def holding(self, data: Mapping[str, Any]) -> Holding:
        owner, units = str(data.get("owner", "none")), None
        if "units" in data:
            with inside("units"):
                units = read_army(self.edition, data["units"])
                # Shorthand gives a power its usual name, which the ledger may spell otherwise.
                owners = (share.power for share in units.owners if share.power)
                units = renamed(units, {power: self.usual_names.get(power) or self.name(power) for power in owners})
        is_nobody = spelling(owner) == "none" and "none" not in self.names
        return Holding("" if is_nobody else self.name(owner, "owner"), units, data.get("round"))

    def entries(self, data: Mapping[str, Any], key: str) -> list[Entry]:
        entries = []
        for number, entry in enumerate(data.get(key, ())):
            with inside(key, number):
                entries.append(self.entry(entry))
        return entries

    def entry(self, data: Mapping[str, Any]) -> Entry:
        with inside("before"):
            before = self.powers(data["before"])
        if "kind" not in data:
            raise BadInput(f"this is missing. Add it: {either(EntryKind)}.", "kind")
        kind = EntryKind(data["kind"])
        if kind.moves_the_turn != ("turn" in data):
            why = "restores the turn. Add it" if kind.moves_the_turn else "leaves the turn alone. Remove this"
            raise BadInput(f"taking back an entry of kind {kind} {why}, or change the kind.", "turn")
        power = self.name(data["power"], "power") if "power" in data else ""
        if before and not power and kind not in _OF_NOBODY:
            raise BadInput("this is missing. Add the power that the entry belongs to.", "power")
        turn, rules = self.turn(data.get("turn")), _rules(data.get("rules", {}))
        fight = _fight(data["fight"]) if "fight" in data else None
        return Entry(kind, power, data["what"], before, turn, self.places(data), rules, fight)


def data_of(ledger: Ledger) -> Spec:
    """Return the keys of the ledger's file."""

    def powers(some: Mapping[str, Power]) -> Spec:
        units, usual = ledger.edition.units, Power._field_defaults
        return {
            name: {"ipc": power.ipc, "rebuilding": [units[unit].counted(count) for unit, count in power.queue]}
            | {key: getattr(power, key) for key in _AS_THEY_ARE if getattr(power, key) != usual[key]}
            | ({"tech": list(power.tech)} if power.tech else {})
            for name, power in some.items()
        }

    def holding(held: Holding) -> Spec:
        units = held.units and spelt_in_full(ledger.edition, held.units, short=True)
        keys = {"owner": held.owner or "none", "units": units, "round": held.round}
        return {key: value for key, value in keys.items() if value is not None}

    def places(some: Mapping[str, Holding | None]) -> Spec:
        return {"places": {name: holding(held) if held else {} for name, held in some.items()}} if some else {}

    def entry(one: Entry) -> Spec:
        data: Spec = {"kind": one.kind.value} | ({"power": one.power} if one.power else {}) | {"what": one.what}
        data |= {"fight": _fight_keys(one.fight)} if one.fight else {}
        data |= {"before": powers(one.powers)} | places(one.places)
        data |= {"rules": _rules_keys(one.rules)} if one.kind is EntryKind.RULES else {}
        return data | (_turn_keys(one.turn) if one.kind.moves_the_turn else {})

    data: Spec = {"format": LEDGER_FORMAT, "edition": edition_key(ledger.edition)}
    data |= ({} if ledger.start is None else {"start": ledger.start}) | _rules_keys(ledger.rules)
    data |= {"rolling": ledger.rolling.value} if ledger.rolling else {}
    data |= (_turn_keys(ledger.turn) if ledger.turn else {}) | {"powers": powers(ledger.powers)} | places(ledger.places)
    data["entries"] = list(map(entry, ledger.entries))
    data |= {"undone": list(map(entry, ledger.undone))} if ledger.undone else {}
    return data | {"entry_count": len(ledger.entries)}  # last, so that a file cut short is noticed


def _turn_keys(turn: Turn | None) -> Spec:
    return {"turn": {"round": turn.round, "power": turn.power, "order": list(turn.order)} if turn else {}}


def _rules_keys(rules: GameRules | None) -> Spec:
    return rules.as_keys() if rules else {}


def _fight_keys(fight: FightNotes) -> Spec:
    keys = fight._asdict() | {"bills": [bill._asdict() for bill in fight.bills]}
    return {key: value for key, value in keys.items() if value}
