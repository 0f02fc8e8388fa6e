"""A game file's attachments and properties, read as TripleA reads them."""

from collections import defaultdict
from collections.abc import Mapping, Sized
from typing import NamedTuple

from luckless.errors import BadInput, printable, quoted
from luckless.files.maps.elements import Element, Flaw, whole
from luckless.files.maps.variables import Variables
from luckless.text import plain

_LONGEST_SHOWN = 80
_OLD_NAMES = {
    "isImpassible": "isImpassable",
    "occupiedTerrOf": "originalOwner",
    "Battleships repair at end of round": "Units Repair Hits End Turn",
    "Units repair at end of round": "Units Repair Hits End Turn",
    "Battleships repair at beginning of round": "Units Repair Hits Start Turn",
    "Units repair at beginning of round": "Units Repair Hits Start Turn",
}


def shown(name: str) -> str:
    """Return one of the map's names as short, printable text."""
    return printable(plain(name))[:_LONGEST_SHOWN].strip() or "unnamed"


def check_count(things: Sized, most: int, what: str) -> None:
    """Refuse a map with so many things that reading it would take very long."""
    if len(things) > most:
        raise BadInput(f"this map has {len(things):,} {what}, which is past the limit of {most:,}. Use another map.")


class Setting(NamedTuple):
    value: str  # with its count in front, as in '2:fighter'
    line: int


class Options:
    """Named settings. One that is given several times keeps them all, and the last counts as its value."""

    def __init__(self, name: str = "", owner: str = "") -> None:
        self.name, self.owner = name, owner
        self.settings: dict[str, list[Setting]] = {}

    def __contains__(self, option: str) -> bool:
        return option in self.settings

    def add(self, option: str, value: str, line: int) -> None:
        self.settings.setdefault(_OLD_NAMES.get(option, option), []).append(Setting(value.strip(), line))

    def text(self, option: str) -> str:
        return self.settings[option][-1].value if option in self.settings else ""

    def is_set(self, option: str) -> bool:
        """Tell whether the option has a value other than nothing, false or 0."""
        return self.text(option).lower() not in ("", "false", "0")

    def truth(self, *options: str) -> bool:
        """Tell whether any of these options is true."""
        for option in options:
            if (text := self.text(option)).lower() not in ("", "true", "false"):
                why = f"{quoted(option)} is {quoted(text)}. Write true or false."
                raise Flaw(why, self.settings[option][-1].line)
        return any(map(self.is_set, options))

    def whole(self, option: str, default: int = 0) -> int:
        return whole(self.text(option), option, self.settings[option][-1].line) if self.text(option) else default

    def names(self, option: str) -> list[str]:
        """Return all the words that the option lists, with colons between them."""
        return [name for setting in self.settings.get(option, ()) for name in setting.value.split(":") if name]

    def amounts(self, option: str) -> Mapping[str, int]:
        """Return the number for each name, from settings such as '2:fighter'."""
        amounts: dict[str, int] = {}
        for value, line in self.settings.get(option, ()):
            number, *names = value.split(":")
            amounts |= dict.fromkeys(names, whole(number, option, line))
        return amounts


class GameFile:
    def __init__(self, game: Element) -> None:
        self.game = game
        self.properties = Options()
        for it in game.all("propertyList", "property"):
            value = next((inner.text for inner in it.all("value")), it.get("value"))
            self.properties.add(it.get("name"), value, it.line)
        self.players = list(dict.fromkeys(it.needed("name") for it in game.all("playerList", "player")))
        self._variables = Variables(game)
        self._elements: dict[str, list[Element]] = defaultdict(list)
        for it in game.all("attachmentList", "attachment"):
            sort = it.get("javaClass").rpartition(".")[2].replace("Attatch", "Attach").removesuffix("Attachment")
            self._elements[sort].append(it)
        self._read: dict[str, list[Options]] = {}

    @property
    def sorts(self) -> list[str]:
        return list(self._elements)

    def attachments(self, sort: str) -> list[Options]:
        """Return the attachments of one sort, such as Unit. They are read only when they are asked for."""
        if sort not in self._read:
            elements = self._elements.get(sort, ())
            self._read[sort] = [self._options(it, turn) for it in elements for turn in self._variables.turns(it)]
        return self._read[sort]

    def by_owner(self, sort: str) -> dict[str, Options]:
        """Return each thing's attachment of this sort. As in TripleA, a later one replaces an earlier."""
        return {options.owner: options for options in self.attachments(sort)}

    def _options(self, attachment: Element, turn: Mapping[str, str]) -> Options:
        filled_in, line = self._variables.filled_in, attachment.line
        owner = attachment.get("attatchTo") or attachment.needed("attachTo")
        options = Options(filled_in(attachment.get("name"), turn, line), filled_in(owner, turn, line))
        blanks = [name for name, value in turn.items() if not value]
        for option in attachment.all("option"):
            name, count, value = option.needed("name"), option.get("count"), option.get("value")
            value = f"{count}:{value}" if count else value
            if not (blanks and any(blank in value for blank in blanks)):
                options.add(name[0].lower() + name[1:], filled_in(value, turn, option.line), option.line)
        return options
