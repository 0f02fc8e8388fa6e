"""The ledger file: each power's cash and queue, and the entries that led there."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from luckless.errors import BadInput, inside, quoted, rewording, suggestion
from luckless.files import models
from luckless.files.armies.shorthand import read_army
from luckless.files.checking import checked_file
from luckless.files.editions import edition_key, edition_of
from luckless.files.formats.encoding import cannot
from luckless.files.formats.write import check_ending, write_data
from luckless.files.lock import locked
from luckless.files.values import plain
from luckless.rules.editions.edition import Edition
from luckless.rules.production import Power
from luckless.shell import command


def power_name(typed: str) -> str:
    return " ".join(plain(typed).lower().replace("_", " ").replace("-", " ").split())


@dataclass
class Entry:
    what: str
    before: dict[str, Power]  # the powers that it changed, as they were


@dataclass
class Ledger:
    edition: Edition
    powers: dict[str, Power]
    entries: list[Entry] = field(default_factory=list)

    def find(self, typed: str) -> str:
        for name in self.powers:
            if power_name(name) == power_name(typed):
                return name
        raise BadInput(f"the ledger has no power {quoted(typed)}. {suggestion(typed, self.powers)}")

    def record(self, what: str, changed: Mapping[str, Power]) -> None:
        self.entries.append(Entry(what, {name: self.powers[name] for name in changed}))
        self.powers.update(changed)

    def undo(self) -> Entry:
        if not self.entries:
            raise BadInput("the ledger has no entry to take back.")
        entry = self.entries.pop()
        self.powers.update(entry.before)
        return entry


def new_ledger(path: Path, edition: Edition, cash: list[tuple[str, int]]) -> Ledger:
    with rewording(lambda error: error.at(str(path))):
        check_ending(path)
    ledger = Ledger(edition, {})
    for typed, ipc in cash:
        name = plain(typed).lower()
        if not name or not name.isprintable() or "," in name or len(name) > 40:
            raise BadInput(f"{quoted(typed)} cannot name a power. Use up to 40 characters, without a comma.")
        if power_name(name) in map(power_name, ledger.powers):
            raise BadInput(f"{quoted(name)} is named twice. Name each power once.")
        ledger.powers[name] = Power(ipc)
    with locked(path):
        if os.path.lexists(path):
            raise BadInput("this file exists, and a new ledger never overwrites. Choose another name.", where=str(path))
        _write(path, ledger)
    return ledger


def _check_it_is_there(path: Path) -> None:
    try:
        path.stat()
    except FileNotFoundError:
        start = command("game", "new", path, "germany=32", "ussr=24")
        fix = f"Start one with: {start}" if path.parent.is_dir() else "Check its folder."
        raise BadInput(f"there is no such ledger. {fix}", where=str(path)) from None
    except (OSError, ValueError) as error:
        raise cannot("read", path, error) from None


def read_ledger(path: Path) -> Ledger:
    _check_it_is_there(path)
    with rewording(_left_as_it_is), checked_file(path, models.LedgerFile) as data:
        if data["entry_count"] != len(data["entries"]):
            raise BadInput(f"the file holds {len(data['entries'])} entries, not this many.", "entry_count")
        edition = edition_of(data["edition"], path.parent)
        ledger = Ledger(edition, _powers(edition, data["powers"], "powers"))
        for number, entry in enumerate(data["entries"]):
            before = _powers(edition, entry["before"], "entries", number, "before")
            for name in before:
                if power_name(name) not in map(power_name, ledger.powers):
                    why = f"{quoted(name)} is not among the powers. If you renamed it, do so in every entry too."
                    raise BadInput(why, "entries", number, "before", name)
            ledger.entries.append(Entry(entry["what"], {ledger.find(name): power for name, power in before.items()}))
    return ledger


def _left_as_it_is(error: BadInput) -> BadInput:
    return BadInput(f"{error.why} The ledger is left as it is.", *error.path, where=error.where)


@contextmanager
def editing(path: Path) -> Iterator[Ledger]:
    """Read, change and write under one lock. An error on the way changes nothing."""
    _check_it_is_there(path)  # before a lock file is made
    with locked(path):
        ledger = read_ledger(path)
        yield ledger
        _write(path, ledger)


def _powers(edition: Edition, data: Mapping[str, Any], *path: str | int) -> dict[str, Power]:
    powers: dict[str, Power] = {}
    for name, entry in data.items():
        if power_name(name) in map(power_name, powers):
            raise BadInput("this power is there twice. Remove one, or join them.", *path, name)
        with inside(*path, name, "rebuilding"):
            queue = tuple(run for text in entry["rebuilding"] for run in read_army(edition, text).units.items())
        powers[name.lower()] = Power(entry["ipc"], queue)
    return powers


def _write(path: Path, ledger: Ledger) -> None:
    def powers(some: Mapping[str, Power]) -> dict[str, Any]:
        units = ledger.edition.units
        return {
            name: {"ipc": power.ipc, "rebuilding": [units[unit].counted(count) for unit, count in power.queue]}
            for name, power in some.items()
        }

    data = {
        "format": models.LEDGER_FORMAT,
        "edition": edition_key(ledger.edition),
        "powers": powers(ledger.powers),
        "entries": [{"what": entry.what, "before": powers(entry.before)} for entry in ledger.entries],
        "entry_count": len(ledger.entries),  # last, so that a file cut short is noticed
    }
    write_data(path, data, indent=2)
