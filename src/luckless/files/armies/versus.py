"""Both armies in one text: 'A vs B', or the two lines that a game log prints."""

import re

from luckless.errors import BadInput
from luckless.files.armies.labels import is_label, side_named
from luckless.files.armies.shorthand import is_an_army
from luckless.game.names import POWER
from luckless.rules.protocol import ROLES

VERSUS = re.compile(r"(?<![^\W\d_])(?:vs|v/s|v|versus|against)(?![^\W\d_])\.?", re.IGNORECASE)
_BEFORE_THE_DEFENCE = (
    r"(?:[\r\n;]|\.\s)(?=[^0-9,;:.\r\n]{0,60}\bdefend(?:s|ing|ed)?\b[^,;:\r\n]{0,60}\bwith\b)",
    rf"[\s,](?=(?:the )?(?:{POWER}|\w{{1,30}}) defends? with\b)",  # the line break was lost
    r"[\s,;](?=(?:defenders?|defen[cs]e) ?:)",
)


def split_versus(text: str) -> tuple[str, str] | None:
    """Return the attacker's text and the defender's, or None if the text holds one army."""
    sides = VERSUS.split(text)
    if len(sides) == 1:
        return _two_sentences(text)
    if len(sides) > 2:
        raise BadInput("a battle has two sides. Use one 'vs', as in '6 inf vs 4 inf'.")
    attacker, defender = map(str.strip, sides)
    if side_named(attacker) == "defender" or side_named(defender) == "attacker":
        raise BadInput("the attacker comes before 'vs' and the defender after it. Swap the armies, or their labels.")
    return attacker, defender


def battle_in(line: str) -> dict[str, str] | None:
    """Return the scenario that a line such as 'Kursk: 6 inf vs 4 inf' stands for, or None if it is no battle."""
    name, colon, rest = line.partition(": ")
    if colon and not is_label(name) and not is_an_army(name) and (sides := split_versus(rest)):
        is_an_owner = not sides[0][:1].isalpha() and re.search(r"; *[^\W\d]+: *[0-9]", sides[0])  # one among allies
        if not is_an_owner:
            return {"name": name.strip()} | dict(zip(ROLES, sides, strict=True))
    sides = split_versus(line)
    return sides and dict(zip(ROLES, sides, strict=True))


def _two_sentences(text: str) -> tuple[str, str] | None:
    first_count = re.search("[0-9]", text)
    if first_count and re.search("(?i)defen", text[first_count.end() :]) and side_named(text) != "defender":
        for pattern in _BEFORE_THE_DEFENCE:
            if cut := re.compile(pattern, re.IGNORECASE).search(text, first_count.end()):
                return text[: cut.start()].strip(), text[cut.end() :].strip()
    return None
