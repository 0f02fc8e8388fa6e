"""A game's ledger: each power's cash, income and queue, whose turn it is, and the entries that led there."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.game.names import power_among
from luckless.rules.editions.edition import Edition
from luckless.rules.production import Power
from luckless.rules.turn import Turn


class EntryKind(StrEnum):
    FIGHT = "fight"  # a battle, an invasion, a raid or a flight over AA
    BUILD = "build"
    CASH = "cash"
    INCOME = "income"
    NEXT = "next"  # a power collects, and the turn passes
    ORDER = "order"

    @property
    def moves_the_turn(self) -> bool:
        return self in (EntryKind.NEXT, EntryKind.ORDER)


class Entry(NamedTuple):
    """One change to a ledger.

    `powers` and `turn` hold the side of the change that is not in force: how things will be while the entry is new or
    undone, and how they were once it is recorded.
    """

    kind: EntryKind
    power: str  # who attacked, built, paid or collected; a turn order belongs to nobody
    what: str  # in words, which are only ever shown
    powers: dict[str, Power]  # those that it changes
    turn: Turn | None = None  # if its kind moves the turn


@dataclass
class Ledger:
    path: PurePath  # for the commands that a message suggests
    edition: Edition
    powers: dict[str, Power]
    turn: Turn | None = None  # until it is given an order
    entries: list[Entry] = field(default_factory=list)
    undone: list[Entry] = field(default_factory=list)

    def find(self, typed: str) -> str:
        """Return the ledger's name for the power that a player typed."""
        return power_among(typed, self.powers)

    def this_turn(self) -> Iterator[Entry]:
        """Yield the entries since the turn began, latest first. A new order ends it only if the mover changes."""
        if not (now := self.turn):
            return
        for entry in reversed(self.entries):
            is_same_turn = entry.turn and (entry.turn.round, entry.turn.power) == (now.round, now.power)
            if entry.kind.moves_the_turn and not is_same_turn:
                return
            yield entry

    @property
    def has_built(self) -> bool:
        """Whether the power whose turn it is has built in this turn."""
        mover = self.turn and self.turn.power
        return any(entry.kind is EntryKind.BUILD and entry.power == mover for entry in self.this_turn())

    def changes_since(self, seen: "Ledger") -> list[str]:
        """Say what has happened to the ledger since it stood as `seen`. The list is empty only if nothing has."""
        pairs = zip(seen.entries, self.entries, strict=False)
        same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        changes = [f"Taken back: {entry.what}" for entry in reversed(seen.entries[same:])]
        changes += [f"Entered: {entry.what}" for entry in self.entries[same:]]
        if changes:
            return changes
        if (self.powers, self.turn) != (seen.powers, seen.turn) or not self.edition.plays_like(seen.edition):
            return ["The file was edited."]
        if self.undone == seen.undone:
            return []
        return [f"Entered and taken back: {self.undone[-1].what}" if self.undone else "There is nothing left to redo."]

    def has_only_amounts_since(self, seen: "Ledger") -> bool:
        """Tell whether the turn and the entries are still those `seen`, but for new ones of cash and income."""
        old, new = self.entries[: len(seen.entries)], self.entries[len(seen.entries) :]
        are_amounts = all(entry.kind in (EntryKind.CASH, EntryKind.INCOME) for entry in new)
        return are_amounts and (self.turn, old) == (seen.turn, seen.entries)

    def record(self, entry: Entry) -> None:
        self.entries.append(self._swap(entry))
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
        replaced = entry._replace(powers={name: self.powers[name] for name in entry.powers})
        self.powers.update(entry.powers)
        if entry.kind.moves_the_turn:
            replaced, self.turn = replaced._replace(turn=self.turn), entry.turn
        return replaced
