"""Finding the owners' names in an army's text.

A name may hold any character, so each is replaced by a mark before the text is read. The mark then stands wherever
one of the usual powers can.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple

from luckless.errors import BadInput, quoted
from luckless.files.armies import names
from luckless.files.armies.labels import VERB, after_label, is_label, side_named
from luckless.files.armies.tokens import EMPTY, FIRST_MARK, NUMBERS, Marks, scan, simplified
from luckless.game.names import POWER, power_named
from luckless.rules.editions.edition import BUILT_IN, Edition, built_in
from luckless.rules.forces.quoting import in_quotes, is_bare

QUOTED = (
    r"'(?:[^'\n]|''|(?<=\w)'(?=\w)){1,2000}+'"
    r'|"[^"\n]{1,1000}+"'
    r"|[\u201c\u201e\u2018][^\n:]{1,100}?[\u201d\u201c\u2019](?!\w)"
)
_BARE = r"""(?:[^,;:\r\n()\[\]"]|\([^,;:\r\n()]{1,40}\)){1,100}+"""  # a label without quotes
# These are compiled on use: that takes 10 ms, and most armies name no owner.
# Where a name may start: after 'owned by', where a new part of the army opens, or between two of its units.
_PLACE = r"(?i)(?P<owned>\bowned[\s_]+by\s+)|(?P<part>\A|[;\r\n]|(?<=[^\W\d]{3})\. )|[,+&/|(\[\u2022]|\b(?:and|plus)\s"
_LEAD = r"(?:[ \t*\u2022-]|and |plus ){0,40}+"  # of a list's item
_LABEL = rf"""(?i){_LEAD}(?:(?P<quoted>{QUOTED})[ *]*|['"\u201c\u2018]?(?P<bare>{_BARE})"?):(?:\*\*)?"""
_SPEAKER = rf"(?i){_LEAD}(?P<who>{QUOTED}|[^,;:\r\n]{{1,60}}?) +{VERB}\b[^,;:\r\n]{{0,60}}?\bwith\b"
# After a colon, a count that has no unit of its own. What stands before it is then no name, but an unknown unit.
_BARE_COUNT = r"\s*[0-9]+ *(?:\.?\s*\Z|[;\r\n]|,(?![0-9]{3})|[^\W\d]+ *[:=] *[0-9]+ *(?:\Z|[,;\r\n]))"
_USUAL = rf"(?i)(?:the )?{POWER}\.?(?![^\s,;:+&/|()\[\]])"
_NAME_AFTER_BY = (
    r"(?i)[^,;:+&/|()\[\]\r\n]{1,100}?(?= +(?:and|plus|with)\b| - |(?<=\w{3})\.\s|\.? *(?:[,;:+&/|()\[\]\r\n]|\Z))"
)
_NOT_IN_A_NAME = {"i", "we", "you", "they", "he", "she", "then", "now", "so"}


class Reading(StrEnum):
    """What the words before a colon are."""

    OWNER = auto()
    COUNTED = auto()  # a unit with its count behind it: 'inf: 3'
    EITHER = auto()  # a unit's name with an army behind it: 'art: 2 inf'
    OTHER = auto()


class Mention(NamedTuple):
    start: int
    end: int
    power: str | None  # None leaves a usual power's name in the text
    reading: Reading = Reading.OWNER
    opens_a_part: bool = False  # it is a label at the start, after a semicolon or on a new line


def marked(edition: Edition, text: str) -> tuple[str, Marks]:
    """Return the text with a mark in place of each owner's name, and the name that each mark stands for."""
    if not re.search("(?i):|owned|with", text):  # a name is given by a label, by 'owned by' or in a log's sentence
        return text, {}
    mentions = _settled(edition, text, list(_mentions(edition, text)))
    marks = {power: chr(FIRST_MARK + i) for i, power in enumerate(dict.fromkeys(power for _, _, power in mentions))}
    pieces, at = [], 0
    for start, end, power in mentions:
        pieces += [text[at:start], marks[power]]
        at = end
    text = "".join([*pieces, text[at:]])
    # Once it has been given, a name may also stand by itself, as in '1 trn (2 Bob inf)'.
    known = [power for power in marks if is_bare(edition, power) and _kinds(edition, power) is None]
    if known:
        anywhere = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        pattern = rf"(?<![^\W\d])(?:({anywhere})(?:['\u2019]s)?|{POWER})(?!\w)"  # no 'union' in 'soviet union'
        text = re.sub(pattern, lambda found: marks.get(found[1], found[0]), text.lower())
    return text, {mark: power for power, mark in marks.items()}


def unquoted(name: str) -> str:
    return name[1:-1].replace("''", "'") if name[0] == "'" else name[1:-1]


def without_quoted_names(text: str) -> str:
    """Return a text of the same length in which no quoted name holds a 'vs', a flag or a separator."""
    pattern = rf"(?<=owned by )(?:{QUOTED})|(?<![\w'])(?:{QUOTED})(?= *:)"
    return re.sub(pattern, lambda name: "q" * len(name[0]), text, flags=re.IGNORECASE)


def split_outside_names(separator: re.Pattern[str], text: str) -> list[str]:
    """Split the text wherever the separator stands, other than in a quoted name."""
    cuts = [0, *(at for found in separator.finditer(without_quoted_names(text)) for at in found.span()), len(text)]
    return [text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _mentions(edition: Edition, text: str) -> Iterator[Mention]:
    at = 0
    for place in re.finditer(_PLACE, text):
        if place.end() <= at and at:
            continue
        if place["owned"]:
            found = list(_after_owned_by(edition, text, place.start(), place.end()))
        else:
            found = list(_opening(edition, text, place.end(), place["part"] is not None))
        yield from found
        at = max((mention.end for mention in found if mention.reading != Reading.COUNTED), default=at)


def _settled(edition: Edition, text: str, mentions: list[Mention]) -> list[tuple[int, int, str]]:
    """Return the names to mark. A unit's name is an owner's among other owners, and a unit among other counts."""
    has_owners = any(mention.reading == Reading.OWNER and mention.opens_a_part for mention in mentions)
    has_counts = any(mention.reading == Reading.COUNTED for mention in mentions)
    meant = []
    for start, end, power, reading, opens_a_part in mentions:
        if reading == Reading.EITHER and has_counts and not has_owners:
            continue
        if reading == Reading.EITHER and (has_counts or not has_owners or not opens_a_part):
            raise _in_doubt(edition, text[start:end].strip(), text[end : end + 200].partition(":")[2])
        if power is not None:
            meant.append((start, end, power))
    return meant


def _in_doubt(edition: Edition, name: str, following: str) -> BadInput:
    """Return the error for a label that is also a unit, with the text to type for either meaning."""
    tables = (names.table(each) for each in (edition, *map(built_in, BUILT_IN)))
    meaning = next((table[key].plural for table in tables if (key := names.words_of(name)) in table), "units")
    units = re.split("[,;(\r\n]", following.strip())[0].strip()[:30]
    apart = re.sub(r"^([0-9]+) *", r"\1, ", units) if units[:1].isdigit() else f"1, {units}"
    fix = f"For an owner, put it in quotes, as in {in_quotes(name)}: {units}. For {meaning}, write {name}: {apart}."
    return BadInput(f"{quoted(name)} could be an owner or a unit. {fix}")


def _opening(
    edition: Edition, text: str, at: int, opens_a_part: bool, is_after_a_side: bool = False
) -> Iterator[Mention]:
    """Yield the owner that is named at this place, by a label or as the subject of a log's sentence."""
    label = re.compile(_LABEL).match(text, at)
    following = text[label.end() : label.end() + 200].lstrip() if label else ""
    if label and label["quoted"] and (_units_follow(edition, following) or _kinds(edition, label["quoted"]) is None):
        if not re.match(_BARE_COUNT, following):
            yield Mention(*label.span("quoted"), power_named(unquoted(label["quoted"])), opens_a_part=opens_a_part)
    elif sentence := re.compile(_SPEAKER).match(text, at):
        if opens_a_part and (power := _speaker(edition, sentence["who"])):
            yield Mention(*sentence.span("who"), power)
    elif label and (name := (label["bare"] or label["quoted"]).strip(" \t*")):
        start = label.start("bare" if label["bare"] else "quoted")
        end = label.end() - len(label[0].rpartition(":")[2]) - 1
        side, _, power = name.removesuffix(")").partition("(")
        if is_label(simplified(name)) and not _is_a_name_too(simplified(name), text):
            if re.search(rf"\b{POWER}\b", simplified(name)):
                yield Mention(start, end, None, opens_a_part=opens_a_part)
            elif opens_a_part and not is_after_a_side:
                yield from _opening(edition, text, label.end(), True, is_after_a_side=True)
        elif power and side_named(f"{side.strip()}:") and is_label(side):  # Attacker (Bob)
            yield Mention(start + len(side), end, power_named(power), opens_a_part=opens_a_part)
        elif (reading := _reading(edition, name, following, opens_a_part)) != Reading.OTHER:
            is_nested = reading == Reading.EITHER and text[max(0, at - 20) : at].rstrip().endswith(":")
            power_or_none = None if reading == Reading.COUNTED else power_named(name)
            yield Mention(start, end, power_or_none, reading, opens_a_part and not is_nested)


def _is_a_name_too(label: str, text: str) -> bool:
    """Tell whether a known label names an owner after all: 'A' beside a 'B', or two powers' names as one."""
    if len(label) == 1:
        return bool(re.search(r"(?i)(?:\A|[;\n]) *[bc] *:", text[:1000]))
    powers = re.fullmatch(rf"({POWER}) {POWER}", label)
    return bool(powers and power_named(powers[1]) and not re.fullmatch(POWER, label))


def _reading(edition: Edition, name: str, following: str, opens_a_part: bool) -> Reading:
    kinds = ["unit"] if names.in_any_edition(name) else _kinds(edition, name)
    if kinds is None:
        if "unit" in (_kinds(edition, after_label(simplified(name))) or ()):  # Attackers - inf: 4
            return Reading.OTHER
        is_a_name = not _holds_units(edition, name, opens_a_part) and not _is_a_slip(edition, name)
        return (
            Reading.OWNER
            if is_a_name and following[:1] not in ("", ";") and not re.match(_BARE_COUNT, following)
            else Reading.OTHER
        )
    if "unit" not in kinds:  # 'two: inf' is a count, and 'two: 3 inf' an owner
        is_counted = re.match(r"(?i)[0-9]|none\b", following) and _units_follow(edition, following)
        return Reading.OWNER if is_counted else Reading.OTHER
    if not _units_follow(edition, following):
        return Reading.COUNTED
    is_a_list = "comma" in kinds or "count" in kinds[: kinds.index("unit")] or kinds[-1] in ("power", "owned")
    return Reading.OTHER if is_a_list else Reading.EITHER


def _kinds(edition: Edition, text: str) -> list[str] | None:
    """Return the kinds of the text's tokens, or None if it has a word or a sign that no army has."""
    with suppress(BadInput):
        kinds = [token.kind for token in scan(edition, simplified(text))]
        return None if "unknown" in kinds else kinds
    return None


def _units_follow(edition: Edition, text: str) -> bool:
    """Tell whether the text opens with units that leave no count over for what stands before them."""
    if re.split("[;\r\n]", simplified(text))[0].strip(" .") in EMPTY:
        return True
    kinds: list[str] = []
    with suppress(BadInput):
        run = takewhile(lambda kind: kind not in ("comma", "open"), (t.kind for t in scan(edition, simplified(text))))
        kinds.extend(kind for kind in run if kind in ("count", "unit"))
    has_a_spare = kinds.count("count") > kinds.count("unit") or ("count", "count") in pairwise(kinds)
    return bool(kinds) and not has_a_spare


def _holds_units(edition: Edition, name: str, may_name_one: bool) -> bool:
    """Tell whether words that could be a name hold units too. 'Tank Corps' does not, but '2 tanks and Bob' does."""
    words = ["", *re.findall(r"[^\W\d_]+(?:-[0-9]+)?|[0-9]+|[+&/|(=\u2022]|(?<=[^\W\d]{3})\. ", simplified(name)), ""]

    def counts_or_joins(word: str) -> bool:
        return word in NUMBERS or word in ("a", "an", "x", "and", "plus", "with") or not (word or "_").isidentifier()

    table = names.table(edition)
    return any(
        word in table and (not may_name_one or counts_or_joins(before) or counts_or_joins(after))
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
    )


def _is_a_slip(edition: Edition, name: str) -> bool:
    """Tell whether a word is a unit's own name with two letters swapped, which is likelier than such an owner."""
    word = name.lower()
    return any(word[:i] + word[i + 1] + word[i] + word[i + 2 :] in edition.units for i in range(len(word) - 1))


def _speaker(edition: Edition, who: str) -> str:
    """Return the owner that a sentence's subject names, if it is no usual one. Several words need capitals."""
    if re.fullmatch(QUOTED, who):
        return power_named(unquoted(who))
    words = re.sub(r"(?i)^the ", "", who).split()
    is_a_name = len(words) == 1 or not any(word[0].islower() or word.lower() in _NOT_IN_A_NAME for word in words)
    is_taken = is_label(simplified(who)) or who.lower() in _NOT_IN_A_NAME or _kinds(edition, who) is not None
    is_in_a_list = not who[0].isalnum() or ". " in who[4:] or _holds_units(edition, who, True)
    return power_named(who) if is_a_name and not is_taken and not is_in_a_list else ""


def _after_owned_by(edition: Edition, text: str, opening: int, at: int) -> Iterator[Mention]:
    """Yield the owner whose name starts at this place. Without quotes, it ends where the next units begin."""
    if name := re.compile(QUOTED).match(text, at):
        yield Mention(*name.span(), power_named(unquoted(name[0])))
    elif not re.compile(_USUAL).match(text, at) and (name := re.compile(_NAME_AFTER_BY).match(text, at)):
        is_counted = re.search(r"[0-9] *[^\W\d][^0-9,;:()\n]*$", text[max(0, opening - 60) : opening])
        end = name.end()
        for word in re.finditer(r"(?<!\S)\S+", name[0]):
            start, is_first = at + word.start(), not word.start()
            kinds = _kinds(edition, word[0]) or ["unknown"]
            rest = text[start : start + 200]
            is_a_count = kinds[0] in ("count", "times") and (_units_follow(edition, rest) or not is_counted)
            if is_a_count or (not is_first and re.match(rf"(?i){POWER} *:", rest)):
                end = start
                break
            if "unit" in kinds and not is_first:
                why = f"{quoted(word[0])} could be a unit or part of the owner's name."
                raise BadInput(f"{why} Put a comma before it, or the name in quotes.")
        if power := text[at:end].strip():
            yield Mention(at, at + len(power), "" if power.lower() == "nobody" else power_named(power))
