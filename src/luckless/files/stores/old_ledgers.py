"""Bringing a ledger of format 1 or 2 up to date. Its entries state no kind and no power, so both are worked out here.

What an entry changed decides where it can. But a build of nothing, a flight without losses and a payment of 0 all
change nothing, so the end of its words is read too. The beginning is not, since that is a name which a player chose.
"""

import re
from typing import Any

from luckless.game.ledger import EntryKind
from luckless.game.names import spelling
from luckless.text import plain

OldData = dict[str, Any]
_ENDINGS = {
    EntryKind.FIGHT: re.compile(r" flies over AA(;|$)"),
    EntryKind.CASH: re.compile(r" (is set|collects \d+|pays \d+): \d+ to \d+ IPC$"),
    EntryKind.INCOME: re.compile(r"s income (is|goes from \d+ to) \d+$"),
    EntryKind.BUILD: re.compile(r" (builds nothing|places \d.* rebuilt|buys \d.* for \d+)(; still waiting: [^;]+)?$"),
}
_FIGURES = {EntryKind.FIGHT: ("lost",), EntryKind.INCOME: ("income",), EntryKind.BUILD: ("rebuilding", "limit")}


def add_kinds(ledger: OldData) -> None:
    """Give each entry of a checked file its kind and its power, in place."""
    for key in ("entries", "undone"):
        powers = _by_spelling(ledger["powers"])
        for entry in reversed(ledger.get(key, ())):  # as undo, or redo, would meet them
            before = _by_spelling(entry["before"])
            kind = entry.setdefault("kind", _kind(entry, before, powers))
            if kind != EntryKind.ORDER and before:
                entry.setdefault("power", _power(entry))
            powers |= before


def _by_spelling(powers: OldData) -> OldData:
    return {spelling(name): figures for name, figures in powers.items()}


def _kind(entry: OldData, before: OldData, powers: OldData) -> EntryKind:
    """Work out an entry's kind. `before` and `powers` hold the powers on the two sides of its change."""
    if len(before) != 1:
        return EntryKind.ORDER if "turn" in entry else EntryKind.FIGHT
    [(name, figures)] = before.items()
    if "turn" in entry:
        is_an_order = spelling(entry["what"]).partition("; no turn for ")[0] == f"the order is {name}"
        return EntryKind.NEXT if entry["turn"] and not is_an_order else EntryKind.ORDER
    other: OldData = powers.get(name) or figures  # an unknown power is refused later, with its line
    changed = {key for key in figures | other if figures.get(key) != other.get(key)}
    # A player may have edited either by hand, but has more cause to correct figures than words.
    by_words = (kind for kind, ending in _ENDINGS.items() if ending.search(plain(entry["what"])))
    by_figures = (kind for kind, keys in _FIGURES.items() if changed.intersection(keys))
    return next(by_words, None) or next(by_figures, EntryKind.CASH)


def _power(entry: OldData) -> str:
    """Return the attacker that the words name, or else the first power listed. That one may only have lent ships."""
    words = f": {plain(entry['what'])}"

    def place(name: str) -> int:
        return max(words.rfind(f": {name.lower()} {verb} ") for verb in ("attacks", "invades", "raids", "flies"))

    names: list[str] = list(entry["before"])
    return max(names, key=place)
