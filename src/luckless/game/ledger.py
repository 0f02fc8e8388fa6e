"""A game's ledger: each power's cash, income and queue, whose turn it is, and the entries that led there."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.rules.editions.edition import Edition
from luckless.rules.production import Power
from luckless.rules.turn import Turn


class Entry(NamedTuple):
    what: str
    before: dict[str, Power]  # the powers that it changed, as they were
    moves_the_turn: bool = False
    turn: Turn | None = None  # as it was, if so


@dataclass
class Ledger:
    edition: Edition
    powers: dict[str, Power]
    turn: Turn | None = None  # until it is given an order
    entries: list[Entry] = field(default_factory=list)
    undone: list[Entry] = field(default_factory=list)  # each with how things were before it was taken back

    def record(self, what: str, changed: Mapping[str, Power], turn: Turn | None = None) -> None:
        self.entries.append(self._swap(Entry(what, dict(changed), turn is not None, turn)))
        self.undone.clear()

    def undo(self) -> Entry:
        if not self.entries:
            raise BadInput("the ledger has no entry to take back.")
        self.undone.append(self._swap(self.entries.pop()))
        return self.undone[-1]

    def redo(self) -> Entry:
        if not self.undone:
            raise BadInput("there is nothing to redo. That is only possible straight after an undo.")
        self.entries.append(self._swap(self.undone.pop()))
        return self.entries[-1]

    def _swap(self, entry: Entry) -> Entry:
        """Put what the entry holds in force, and return it with what that replaced."""
        replaced = entry._replace(before={name: self.powers[name] for name in entry.before})
        self.powers.update(entry.before)
        if entry.moves_the_turn:
            replaced, self.turn = replaced._replace(turn=self.turn), entry.turn
        return replaced
