"""What the word that is being typed in an army could become, at a prompt and in the shell."""

import re
from collections.abc import Iterable

from luckless.files.armies.names import accepted
from luckless.rules.editions.edition import Edition


def last_word(text: str) -> str:
    word = re.search(r"[^\W\d]*$", text)
    return word[0] if word else ""


def powers_of(edition: Edition) -> list[str]:
    return list(dict.fromkeys(power for start in edition.starts.values() for power in start))


def completions(edition: Edition, typed: str, powers: Iterable[str] = ()) -> list[tuple[str, str]]:
    """Units and then powers, each with a few words about it. A unit is also found by its other names."""
    typed = typed.lower()
    units = sorted(edition.units.values(), key=lambda unit: not unit.name.startswith(typed))
    found = [
        (unit.name, f"{unit.cost} IPC, {unit.attack}/{unit.defence}")
        for unit in units
        if any(name.startswith(typed) for name in accepted(unit))
    ]
    return found + [(power, "an owner") for power in powers or powers_of(edition) if typed and power.startswith(typed)]
