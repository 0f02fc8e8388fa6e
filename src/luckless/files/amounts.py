"""Treasuries and build limits, as players type them."""

import re
from collections.abc import Sequence
from typing import Literal

from luckless.errors import BadInput, inside, quoted
from luckless.files.values import amount_between, whole_between

_TREASURY = re.compile(
    r"""([^=:,;]*?[^\s=:,;]) (?:\s*[=:]\s*|\s+)        # a name, which may have a number in it
        ([+-]?\d (?:[\d.] | ,\d{3} | \s*[+-]\s*\d)*+)  # an amount, or a sum
        (?!\s*[=:]) (?:\ IPC)?""",
    re.VERBOSE | re.IGNORECASE,
)


def build_limit(text: str) -> Literal["none"] | int:
    return "none" if text.strip().lower() == "none" else whole_between(0)(text)


def starting_cash(words: Sequence[str]) -> list[tuple[str, int]]:
    """Read each power and its cash from words such as germany=32, or the pieces of 'USSR 24, Germany 32'."""
    pairs = [word.rpartition("=")[::2] for word in words]
    if not all(name and amount and not re.search("[=,]", name) for name, amount in pairs):
        pairs = _treasuries_in(" ".join(words))
    powers = []
    for name, amount in pairs:
        with inside(name):
            powers.append((name, amount_between(0)(amount.rstrip(","))))
    return powers


def _treasuries_in(text: str) -> list[tuple[str, str]]:
    pairs = []
    while text := text.strip(" ,;"):
        pair = _TREASURY.match(text)
        if not pair:
            name = re.split("[,;]", text)[0].strip()
            raise BadInput(f"{quoted(name)} has no treasury. Write it like germany=32, or Germany 32.")
        pairs.append((pair[1], pair[2]))
        text = text[pair.end() :]
    return pairs
