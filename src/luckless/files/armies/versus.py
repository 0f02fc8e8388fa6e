"""Both armies in one text: 'A vs B', or the two lines that a game log prints."""

import re

from luckless.errors import BadInput
from luckless.files.armies.forms import PICK, ROSTER_ENDINGS
from luckless.files.armies.labels import is_label, side_named
from luckless.files.armies.owner_names import QUOTED, without_quoted_names
from luckless.files.armies.shorthand import is_an_army
from luckless.game.names import POWER
from luckless.rules.protocol import ROLES

VERSUS = re.compile(r"(?<![^\W\d_])(?:vs|v/s|v|versus|against)(?![^\W\d_])\.?", re.IGNORECASE)
_PATH = re.compile(rf"(?<!\S)\S+(?:{'|'.join(map(re.escape, ROSTER_ENDINGS))})(?:{PICK}\S*)?(?!\S)", re.IGNORECASE)
_OWNER = r"([^,;:()]{1,100}): *(?:[0-9.]+ *[^\W\d]|[^\W\d])"
_BEFORE_THE_DEFENCE = (
    r"(?:[\r\n;]|\.\s)(?= *(?![0-9 ])[^,;:.\r\n]{0,60}\bdefend(?:s|ing|ed)?\b[^,;:\r\n]{0,60}\bwith\b)",
    rf"[\s,](?=(?:the )?(?:{POWER}|\w{{1,30}}) defends? with\b)",  # the line break was lost
    r"[\s,;](?=(?:defenders?|defen[cs]e) ?:)",
)


def split_versus(text: str) -> tuple[str, str] | None:
    """Return the attacker's text and the defender's, or None if the text holds one army."""
    cuts = _words_for_versus(text)
    if not cuts:
        return _two_sentences(text)
    if len(cuts) > 1:
        raise BadInput("a battle has two sides. Use one 'vs', as in '6 inf vs 4 inf'.")
    attacker, defender = text[: cuts[0].start()].strip(), text[cuts[0].end() :].strip()
    if side_named(attacker) == "defender" or side_named(defender) == "attacker":
        raise BadInput("the attacker comes before 'vs' and the defender after it. Swap the armies, or their labels.")
    return attacker, defender


def _words_for_versus(text: str) -> list[re.Match[str]]:
    """Find each word that parts two armies. Such a word may also be in a name, as in 'Henry V' or 'army-v2.csv'."""
    text = _PATH.sub(lambda path: "q" * len(path[0]), without_quoted_names(text))

    def is_in_a_label(word: re.Match[str]) -> bool:
        if not re.match(r"[^,;:\n]*:", text[word.end() : word.end() + 100]):
            return False
        before = VERSUS.split(re.split(r"[,;:\n]", text[max(0, word.start() - 100) : word.start()])[-1])[-1]
        return not (re.search(r"[0-9] *[^\W\d]", before) or is_an_army(before))

    words = list(VERSUS.finditer(text))
    clear = [word for word in words if word[0].lower().rstrip(".") not in ("v", "against")]
    return clear or [word for word in words if not is_in_a_label(word)]


def battle_in(line: str) -> dict[str, str] | None:
    """Return the scenario that a line such as 'Kursk: 6 inf vs 4 inf' stands for, or None if it is no battle."""
    name, colon, rest = line.partition(": ")
    if colon and _may_be_a_title(name) and (sides := split_versus(rest)) and not _lacks_its_label(*sides):
        return {"name": name.strip()} | dict(zip(ROLES, sides, strict=True))
    sides = split_versus(line)
    return sides and dict(zip(ROLES, sides, strict=True))


def _may_be_a_title(text: str) -> bool:
    """Tell whether the text before a line's first colon holds neither units, nor a side, nor a quoted owner."""
    first = re.split("[,;]", text)[0]
    has_units = is_an_army(text) or ((";" in text or first[:1].isdigit()) and is_an_army(first))
    return not (is_label(text) or has_units or re.fullmatch(QUOTED, text))


def _lacks_its_label(attacker: str, defender: str) -> bool:
    """Tell whether a title must be the attacker's first owner: an ally follows it, or another such name does."""
    own, *allies = re.finditer(rf"(?:\A|[;,]){_OWNER}|\A", without_quoted_names(attacker))
    enemy = re.match(_OWNER, without_quoted_names(defender))
    if own[0] or re.match(r"[^,;]*\bwith\b", attacker):
        return False
    others = [found for found in (*allies, enemy) if found and not is_an_army(found[1])]
    return any(found[0].startswith(";") or not is_label(found[1]) for found in others)


def _two_sentences(text: str) -> tuple[str, str] | None:
    first_count = re.search("[0-9]", text)
    if first_count and re.search("(?i)defen", text[first_count.end() :]) and side_named(text) != "defender":
        for pattern in _BEFORE_THE_DEFENCE:
            if cut := re.compile(pattern, re.IGNORECASE).search(text, first_count.end()):
                return text[: cut.start()].strip(), text[cut.end() :].strip()
    return None
