"""A game's ledger: each power's cash, income and queue, whose turn it is, the board, and the entries."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import takewhile
from operator import attrgetter
from pathlib import PurePath
from types import MappingProxyType
from typing import Any, NamedTuple

from luckless.errors import BadInput
from luckless.game.names import power_among, power_named
from luckless.rules.editions.edition import Edition
from luckless.rules.house_rules import HouseRules
from luckless.rules.production import Power
from luckless.rules.protocol import Luck
from luckless.rules.territories import Holding, Territories
from luckless.rules.turn import Turn, are_allies


class EntryKind(StrEnum):
    FIGHT = "fight"  # a battle, an invasion, a raid or a flight over AA
    BUILD = "build"
    CASH = "cash"
    INCOME = "income"
    NEXT = "next"  # a power collects, and the turn passes
    ORDER = "order"
    BOARD = "board"  # a place is corrected
    RULES = "rules"
    TECH = "tech"

    @property
    def moves_the_turn(self) -> bool:
        return self in (EntryKind.NEXT, EntryKind.ORDER)


class Rolling(StrEnum):
    """How the players give their dice."""

    HITS = "hits"
    FACES = "faces"
    FOR_US = "roll"


class GameRules(NamedTuple):
    luck: Luck = "none"
    house_rules: HouseRules = HouseRules()

    @classmethod
    def from_keys(cls, keys: Mapping[str, Any]) -> "GameRules":
        return cls(keys.get("luck", "none"), HouseRules(**keys.get("house_rules", {})))

    def as_keys(self) -> dict[str, Any]:
        """Return the rules as a scenario, the group's settings and a ledger's file all hold them."""
        return {"luck": self.luck, "house_rules": self.house_rules._asdict()}


class Payment(NamedTuple):
    """A bill for a damaged unit, as it was settled."""

    power: str
    unit: str
    action: str
    cost: int


class FightNotes(NamedTuple):
    """What a ledger keeps of a fight for its log. No rule reads it."""

    at: str  # the place, if one was named
    armies: dict[str, str]  # in shorthand, by their keys in a scenario
    outcome: str  # "" for a raid
    captured: bool
    ipc_lost: dict[str, int]  # by power
    bills: tuple[Payment, ...]


class Entry(NamedTuple):
    """One change to a ledger.

    `powers`, `turn`, `places` and `rules` hold the side of the change that is not in force: how things will be while
    the entry is new or undone, and how they were once it is recorded.
    """

    kind: EntryKind
    power: str  # who attacked, built, paid or collected; some entries belong to nobody
    what: str  # in words, which are only ever shown
    powers: dict[str, Power]  # those that it changes
    turn: Turn | None = None  # if its kind moves the turn
    places: Mapping[str, Holding | None] = MappingProxyType({})  # those that it changes; None for one not yet seen
    rules: GameRules | None = None  # if it is of that kind
    fight: FightNotes | None = None


@dataclass
class Ledger:
    path: PurePath  # for the commands that a message suggests
    edition: Edition
    powers: dict[str, Power]
    turn: Turn | None = None  # until it is given an order
    entries: list[Entry] = field(default_factory=list)
    undone: list[Entry] = field(default_factory=list)
    rules: GameRules | None = None  # older ledgers have none, and follow the group's settings
    start: str | None = None  # whose board it began with; without one, it learns each place as it is named
    places: dict[str, Holding] = field(default_factory=dict)  # those that were seen since the start
    rolling: Rolling | None = None  # once the players have been asked; it changes no result, so it is no entry

    def find(self, typed: str) -> str:
        """Return the ledger's name for the power that a player typed."""
        return power_among(typed, self.powers)

    @property
    def mover(self) -> str:
        """The power whose turn it is, or "" in a game without turns."""
        return self.turn.power if self.turn else ""

    def enemies_of(self, power: str) -> list[str]:
        return [name for name in self.powers if not are_allies(self.powers, power, name)]

    def territories(self) -> Territories:
        """Return a working copy of the board. Its data is read only when a place is asked for."""
        names = {power_named(name): name for name in self.powers}
        now = self.turn.round if self.turn else None
        return Territories(self.edition, self.start, self.places, self.powers, now, lambda it: names.get(it, it))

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
        return any(entry.kind is EntryKind.BUILD and entry.power == self.mover for entry in self.this_turn())

    @property
    def buys_first(self) -> bool:
        """Whether a turn begins with its purchase, as in the box. Luckless fights first, to know its bills."""
        return bool(self.rules and self.rules.luck != "none")

    def plunder(self, name: str) -> int:
        """Return the cash that a power has captured in this turn."""
        taken, after = 0, self.powers[name].ipc
        for entry in (entry for entry in self.this_turn() if name in entry.powers):
            before = entry.powers[name].ipc
            taken, after = taken + (max(0, after - before) if entry.kind is EntryKind.FIGHT else 0), before
        return taken

    def changes_since(self, seen: "Ledger") -> list[str]:
        """Say what has happened to the ledger since it stood as `seen`. The list is empty only if nothing has."""
        pairs = zip(seen.entries, self.entries, strict=False)
        same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        changes = [f"Taken back: {entry.what}" for entry in reversed(seen.entries[same:])]
        changes += [f"Entered: {entry.what}" for entry in self.entries[same:]]
        if changes:
            return changes
        state = attrgetter("powers", "turn", "rules", "start", "places")
        if state(self) != state(seen) or not self.edition.plays_like(seen.edition):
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
            raise BadInput("the game has no entry to take back.")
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
        if entry.kind is EntryKind.RULES:
            replaced, self.rules = replaced._replace(rules=self.rules), entry.rules
        replaced = replaced._replace(places={name: self.places.pop(name, None) for name in entry.places})
        self.places |= {name: holding for name, holding in entry.places.items() if holding}
        return replaced
