"""What may stand in front of an army: a label for its side or its owner, or the opening of a game log's sentence."""

import re
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.files.armies import names
from luckless.files.armies.tokens import MARK, Marks
from luckless.game.names import POWER, power_named
from luckless.rules.editions.edition import Edition
from luckless.rules.protocol import ROLES

_ATTACKER = r"attack(?:ers?|ing|s)?|att|atk|offen[cs]e"
_DEFENDER = r"defend(?:ers?|ing|s)?|def|defen[cs]e"
_SIDE = rf"(?:(?P<attacker>{_ATTACKER})|(?P<defender>{_DEFENDER})|(?P<letter>[ad])(?=\s*:\s*[0-9]+\s*[a-z]))\b"
_LABEL = rf"(?:the )?(?:{POWER}\b\s*)?(?:{_SIDE}(?: (?:units|forces?|army))?\s*(?:\(?{POWER}\b\)?)?|{POWER}\b)\s*:?"
VERB = r"(?P<verb>(?:attack|defend)(?:s|ing|ed)?|loiters? and taunts?)"
_SENTENCE = rf"(?P<who>[^0-9,;:\n]{{0,60}}?)\b{VERB}\b(?P<where>[^,;:\n]{{0,60}}?)(?:\bwith\b\s*:?|(?<=taunt)\s*$)"
_MARKED = rf"[ *\u2022\"\u201c-]*({MARK}) ?:(?:\*\*)?"


class Part(NamedTuple):
    """A stretch of an army's text under one label."""

    text: str
    power: str = ""
    side: str = ""  # attacker, defender or onlooker, if the label says


def parts_of(edition: Edition, text: str, marks: Marks) -> list[Part]:
    """Split an army's simplified text at its labels: at the start, after a semicolon or on a new line."""
    parts: list[list[str]] = []
    labels: list[Part] = []
    for segment in re.split(rf"(?<=[;\n])(?<!:\n)(?<!:[ \r]\n)|(?<=[^\W\d]{{3}}\. )|(?<={MARK}\. )", text):
        label = _labelled(edition, segment.lstrip(), marks)
        if label or not parts:
            labels.append(label or Part(segment))
            parts.append([])
        parts[-1].append(label.text if label else segment)
    if len({label.side for label in labels} & set(ROLES)) > 1:
        raise BadInput("this holds both sides. Give the attacker and the defender apart, or this as the only argument.")
    return [label._replace(text="".join(segments)) for label, segments in zip(labels, parts, strict=True)]


def _labelled(edition: Edition, text: str, marks: Marks) -> Part | None:
    """Read the label that opens a text, if any. An opening that names a unit is none, so that no unit is dropped."""
    if text[:1].isdigit():
        return None
    if (sentence := re.match(_SENTENCE, text)) and not _names_a_unit(edition, f"{sentence['who']} {sentence['where']}"):
        who = sentence["who"].strip(" *-\u2022")
        owner = power_named(who) if re.fullmatch(rf"(the )?{POWER}", who) else marks.get(who, "")
        side = {"a": "attacker", "d": "defender", "l": "onlooker"}[sentence["verb"][0]]
        return Part(text[sentence.end() :], owner, side)
    if (other := re.match(_MARKED, text)) and other[1] in marks:
        return Part(text[other.end() :], marks[other[1]])
    if label := re.match(_LABEL, text):
        power = re.search(rf"\b{POWER}\b", label[0])
        return Part(text[label.end() :], power_named(power[0]) if power else "", side_named(text) or "")
    return None


def _names_a_unit(edition: Edition, text: str) -> bool:
    table = names.table(edition)
    return any(word in table and word != "i" for word in names.words_of(text).split())


def is_label(text: str) -> bool:
    return bool(re.fullmatch(rf"{_LABEL}|[ad]", text.strip().casefold()))


def after_label(text: str) -> str:
    """Return a simplified text without the side or the usual power that it opens with."""
    return re.sub(f"^{_LABEL}", "", text)


def side_named(text: str) -> str | None:
    """Return the side that a label in front of the army names, if it does."""
    label = re.match(_LABEL, text.strip().casefold())
    return next((side for side in ("attacker", "defender") if label and label[side]), None)
