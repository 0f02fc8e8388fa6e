"""What may stand in front of an army: a known label, or the opening of a game log's sentence."""

import re

from luckless.files.armies import names
from luckless.rules.editions.edition import Edition

POWER = (
    r"(?:german[sy]?|japan(?:ese)?|ital(?:y|ians?)|russia(?:ns?)?|soviet union|soviets?|ussr|(?:great )?britain|british"
    r"|united kingdom|uk(?:[ _]pacific)?|america(?:ns?)?|united states|usa?|china|chinese|france|french|anzac"
    r"|canad(?:a|ians?)|dutch|allies|allied|axis|neutrals?)"
)
_ATTACKER = r"attack(?:ers?|ing|s)?|att|atk|offen[cs]e"
_DEFENDER = r"defend(?:ers?|ing|s)?|def|defen[cs]e"
_SIDE = rf"(?:(?P<attacker>{_ATTACKER})|(?P<defender>{_DEFENDER})|(?P<letter>[ad])(?=\s*:\s*[0-9]+\s*[a-z]))\b"
_LABEL = rf"(?:the )?(?:{POWER}\b\s*)?(?:{_SIDE}(?: (?:units|forces?|army))?\s*(?:\(?{POWER}\b\)?)?|{POWER}\b)\s*:?"
_SENTENCE = r"(?P<who>[^0-9,;:\n]{0,60}?)\b(?:attack|defend)(?:s|ing|ed)?\b(?P<where>[^,;:\n]{0,60}?)\bwith\b\s*:?"


def unlabelled(edition: Edition, text: str) -> str:
    """`text` is in lower case. A sentence that itself names a unit is kept, so that no unit is dropped."""
    if text[:1].isdigit():
        return text
    if sentence := re.match(_SENTENCE, text):
        words = names.words_of(f"{sentence['who']} {sentence['where']}").split()
        if not any(word in names.table(edition) and word != "i" for word in words):
            return text[sentence.end() :]
    label = re.match(_LABEL, text)
    return text[label.end() :] if label else text


def is_label(text: str) -> bool:
    return bool(re.fullmatch(rf"{_LABEL}|[ad]", text.strip().casefold()))


def side_named(text: str) -> str | None:
    """Which side a label in front of the army says it is."""
    label = re.match(_LABEL, text.strip().casefold())
    return next((side for side in ("attacker", "defender") if label and label[side]), None)
