"""An edition's data while it is being read from a map."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from luckless.errors import either
from luckless.files.maps.game_file import GameFile, Options, shown
from luckless.rules.editions.unit import UnitKind

Entry = dict[str, Any]
_MOST_LISTED = 8


def add_once(entry: Entry, key: str, word: str) -> None:
    if word not in entry.setdefault(key, []):
        entry[key].append(word)


def in_words(names: Iterable[str]) -> str:
    """Return the names as a list in a sentence, cut short if there are many."""
    names = list(dict.fromkeys(map(shown, names)))
    if len(names) > _MOST_LISTED:
        names[_MOST_LISTED - 1 :] = [f"{len(names) - _MOST_LISTED + 1} others"]
    return either(names, "and")


@dataclass(eq=False)
class MapUnit:
    options: Options
    kind: UnitKind
    name: str = ""  # ours; the map's is `options.owner`
    entry: Entry = field(default_factory=dict)

    def give(self, **traits: Any) -> None:
        """Set those of the traits that are not nothing."""
        self.entry |= {trait: value for trait, value in traits.items() if value}

    def refuse(self, option: str, trait: str = "unfollowed") -> None:
        add_once(self.entry, trait, shown(option))


@dataclass
class Draft:
    file: GameFile
    units: dict[str, MapUnit] = field(default_factory=dict)  # by the map's names, in the edition's order
    switches: Entry = field(default_factory=dict)
    unfollowed: Entry = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def properties(self) -> Options:
        return self.file.properties

    def of_kind(self, *kinds: UnitKind) -> Iterator[MapUnit]:
        return (unit for unit in self.units.values() if unit.kind in kinds)

    def refuse(self, option: str, *fights: str) -> None:
        for sort in fights:
            add_once(self.unfollowed, sort, shown(option))

    def note(self, sentence: str, names: Iterable[str]) -> None:
        """Add a note that lists these names in place of {}, if there are any."""
        if names := list(names):
            self.notes.append(sentence.format(in_words(names)))
