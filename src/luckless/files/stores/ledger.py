"""The ledger's file."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from luckless.errors import BadInput, adding, either, inside, quoted, rewording
from luckless.files import models
from luckless.files.armies.shorthand import read_army
from luckless.files.checking import checked_file
from luckless.files.editions import edition_key, edition_of
from luckless.files.formats.read import cannot
from luckless.files.formats.write import check_ending, write_data
from luckless.files.merging import picked
from luckless.files.stores.lock import locked
from luckless.files.stores.old_ledgers import add_kinds
from luckless.game.ledger import Entry, EntryKind, Ledger
from luckless.game.names import spelling
from luckless.rules.editions.edition import Edition
from luckless.rules.production import Power
from luckless.rules.turn import Turn
from luckless.shell import command

_AS_THEY_ARE = ("income", "side", "limit", "lost", "capital_held_by")  # a power's keys that may be left out


def create_ledger(path: Path, ledger: Ledger) -> None:
    with rewording(lambda error: error.at(str(path))):
        check_ending(path)
    with locked(path):
        if os.path.lexists(path):
            raise BadInput("this file exists, and a new ledger never overwrites. Choose another name.", where=str(path))
        _write(path, ledger)


def _check_it_is_there(path: Path) -> None:
    try:
        path.stat()
    except FileNotFoundError:
        start = command("game", "new", path)
        fix = f"Start one with: {start}" if path.parent.is_dir() else "Check its folder."
        raise BadInput(f"there is no such ledger. {fix}", where=str(path)) from None
    except (OSError, ValueError) as error:
        raise cannot("read", path, error) from None


def read_ledger(path: Path) -> Ledger:
    _check_it_is_there(path)
    with adding("The ledger is left as it is."), checked_file(path, models.LedgerFile) as data:
        if data["entry_count"] != len(data["entries"]):
            raise BadInput(f"the file holds {len(data['entries'])} entries, not this many.", "entry_count")
        if data["format"] in (1, 2):
            add_kinds(data)
        reader = _LedgerReader(edition_of(data["edition"], path.parent), data["powers"])
        with inside("powers"):
            powers = reader.powers(data["powers"])
        turn = reader.turn(data.get("turn"))
        entries, undone = reader.entries(data, "entries"), reader.entries(data, "undone")
        return Ledger(path, reader.edition, powers, turn, entries, undone)


class OutOfDate(Exception):
    """A ledger is no longer the one that the player saw."""


@contextmanager
def editing(path: Path, seen: Ledger | None = None) -> Iterator[Ledger]:
    """Read, change and write under one lock. An error on the way changes nothing.

    If the player decided on the change with a ledger in view, that is `seen`, and any other raises OutOfDate.
    """
    _check_it_is_there(path)  # before a lock file is made
    with locked(path):
        ledger = read_ledger(path)
        if seen and ledger.changes_since(seen):
            raise OutOfDate
        yield ledger
        _write(path, ledger)


class _LedgerReader:
    def __init__(self, edition: Edition, names: Iterable[str]) -> None:
        self.edition, self.names = edition, {spelling(name): name.lower() for name in names}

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
        if before and not power and kind is not EntryKind.ORDER:
            raise BadInput("this is missing. Add the power that the entry belongs to.", "power")
        return Entry(kind, power, data["what"], before, self.turn(data.get("turn")))


def _write(path: Path, ledger: Ledger) -> None:
    def powers(some: Mapping[str, Power]) -> dict[str, Any]:
        units, usual = ledger.edition.units, Power._field_defaults
        return {
            name: {"ipc": power.ipc, "rebuilding": [units[unit].counted(count) for unit, count in power.queue]}
            | {key: getattr(power, key) for key in _AS_THEY_ARE if getattr(power, key) != usual[key]}
            for name, power in some.items()
        }

    def turn(at: Turn | None) -> dict[str, Any]:
        return {"turn": {"round": at.round, "power": at.power, "order": list(at.order)} if at else {}}

    def entries(some: list[Entry]) -> list[dict[str, Any]]:
        return [
            {"kind": entry.kind.value}
            | ({"power": entry.power} if entry.power else {})
            | {"what": entry.what, "before": powers(entry.powers)}
            | (turn(entry.turn) if entry.kind.moves_the_turn else {})
            for entry in some
        ]

    data = {"format": models.LEDGER_FORMAT, "edition": edition_key(ledger.edition)}
    data |= (turn(ledger.turn) if ledger.turn else {}) | {"powers": powers(ledger.powers)}
    data |= {"entries": entries(ledger.entries)} | ({"undone": entries(ledger.undone)} if ledger.undone else {})
    write_data(path, data | {"entry_count": len(ledger.entries)}, indent=2)  # last, so that a file cut short is noticed
