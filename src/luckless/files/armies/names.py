"""The names of units, and their completion. A name that is not in the table is refused with the likely fix."""

import re
from collections.abc import Iterable
from functools import lru_cache

from luckless.errors import BadInput, either, nearest, quoted
from luckless.hints import how_to_set, with_a_shell
from luckless.rules.editions.edition import BUILT_IN, Edition, built_in
from luckless.rules.editions.unit import Unit
from luckless.text import plain

LONGEST_NAME = 4  # words

_AMBIGUOUS = {
    "t": ("tank", "transport", "tactical_bomber"),
    "tr": ("transport",),
    "c": ("carrier", "cruiser"),
    "ss": ("submarine", "battleship"),
    "s": ("submarine",),
    "b": ("bomber", "battleship"),
    "a": ("tank", "artillery", "aa_gun"),
    "d": ("destroyer",),
    "gun": ("aa_gun", "artillery"),
    "plane": ("fighter", "bomber", "tactical_bomber"),
    "air": ("fighter", "bomber", "tactical_bomber"),
    "aircraft": ("fighter", "bomber", "tactical_bomber"),
    "ship": ("transport", "submarine", "destroyer", "cruiser", "carrier", "battleship"),
}
_TECHNOLOGY = {"long range": "fighter", "rocket": "aa_gun"}
_OTHER_WORDS = dict.fromkeys(("vs", "versus"), "'vs' has no place within one army. Give each side by itself.")
_OTHER_WORDS["damaged"] = "write 'damaged' before a ship, as in '1 damaged bb', or count such ships under first_hits."


def words_of(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", plain(name).casefold().replace("'", "")))


def accepted(unit: Unit) -> list[str]:
    """Return every name of a unit. Each also takes a plural s."""
    return list(dict.fromkeys([*own_names(unit), *unit.nicknames]))


def own_names(unit: Unit) -> list[str]:
    """Return the names that no other unit may have. A nickname is not one: it gives way to another unit's name."""
    return [unit.name, unit.label.lower(), unit.plural.lower(), unit.short, *unit.names]


@lru_cache(maxsize=32)
def table(edition: Edition) -> dict[str, Unit]:
    names: dict[str, Unit] = {}
    for unit in edition.units.values():
        for name in map(words_of, own_names(unit)):
            if not re.fullmatch(r"[^\W\d]+( [^\W\d]+){0,3}", name):
                why = f"{quoted(name)} could not be typed in an army. Use up to {LONGEST_NAME} words, without digits."
                raise BadInput(why, "units", unit.name)
            if names.setdefault(name, unit) is not unit:
                raise BadInput(f"'{name}' already names the {names[name].label}. Choose another.", "units", unit.name)
    nicknames = {words_of(name): unit for unit in edition.units.values() for name in unit.nicknames}
    return _with_plurals(nicknames) | _with_plurals(names)


def _with_plurals(names: dict[str, Unit]) -> dict[str, Unit]:
    return {f"{name}s": unit for name, unit in names.items() if len(name) > 1 and not name.endswith("s")} | names


def unit_named(edition: Edition, name: str) -> Unit:
    unit = edition.units.get(name) or table(edition).get(words_of(name))
    if unit is None:
        raise unknown(edition, words_of(name).split() or [name])
    return unit


def unknown(edition: Edition, words: list[str]) -> BadInput:
    """Return the error for words that begin with no unit's name, with the likeliest fix."""
    phrases = [" ".join(words[:count]) for count in range(min(len(words), LONGEST_NAME), 0, -1)]
    for phrase in phrases:
        for technology, ordinary in _TECHNOLOGY.items():
            if re.fullmatch(rf"{technology}(s| ?(bombers?|fighters?|subs?|submarines?))?", phrase):
                why = "that technology has no bearing on a battle"
                return BadInput(f"{quoted(phrase)} is refused: {why}. Use the ordinary {ordinary}.")
        if others := [name for name in BUILT_IN if phrase in table(built_in(name))]:
            label = table(built_in(others[0]))[phrase].label
            named = quoted(phrase) if phrase == label else f"{quoted(phrase)} ({label})"
            why = f"{named} is not a unit of {edition.title}, but of {either(others, 'and')}."
            return BadInput(f"{why} Use {how_to_set('edition', others[0])}.")
    word = words[0]
    meanings = _AMBIGUOUS.get(word) or _AMBIGUOUS.get(word.removesuffix("s"), ())
    if candidates := [name for name in meanings if name in edition.units]:
        return BadInput(f"{quoted(word)} is ambiguous. Write {either(candidates)}.")
    if word in _OTHER_WORDS:
        return BadInput(_OTHER_WORDS[word])
    if close := nearest(word, table(edition)):
        return BadInput(f"{quoted(word)} is not a unit. Did you mean {table(edition)[close].name}?")
    lister = with_a_shell("'luckless units'", "Tab")
    return BadInput(f"{quoted(word)} is not a unit. {lister} lists the names; an army looks like '3 inf, 2 arm'.")


def in_any_edition(name: str) -> bool:
    return any(words_of(name) in table(built_in(edition)) for edition in BUILT_IN)


def last_word(text: str) -> str:
    word = re.search(r"[^\W\d]*$", text)
    return word[0] if word else ""


def powers_of(edition: Edition) -> list[str]:
    return list(dict.fromkeys(power for start in edition.starts.values() for power in start))


def completions(edition: Edition, typed: str, powers: Iterable[str] = ()) -> list[tuple[str, str]]:
    """Return the units, by any of their names, and then the powers that begin as typed, each with a description."""
    typed = typed.lower()
    units = sorted(edition.units.values(), key=lambda unit: not unit.name.startswith(typed))
    found = [
        (unit.name, f"{unit.cost} IPC, {unit.attack}/{unit.defence}")
        for unit in units
        if any(name.startswith(typed) for name in accepted(unit))
    ]
    return found + [(power, "an owner") for power in powers or powers_of(edition) if typed and power.startswith(typed)]
