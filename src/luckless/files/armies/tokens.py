"""The words, counts and signs of an army."""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile
from types import MappingProxyType
from typing import NamedTuple

from luckless.errors import BadInput, quoted
from luckless.files.armies import names
from luckless.files.armies.technology import improved_unit
from luckless.game.names import POWER, power_named
from luckless.rules.editions.edition import Edition
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import MOST_UNITS

_ONES = "one two three four five six seven eight nine".split()  # noqa: SIM905
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
NUMBERS = {word: n for n, word in enumerate(["zero", *_ONES, *_TEENS])} | {"no": 0}
NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
EMPTY = {"none", "nothing", "empty", "no units", "nobody"}
FIRST_MARK, MARK = 0xF0000, "[\U000f0000-\U000ffffd]"  # characters for private use, which stand for owners' names
Marks = Mapping[str, str]  # the name that each mark stands for
_NO_MARKS: Marks = MappingProxyType({})
_TOKEN = re.compile(
    rf"(?P<mark>(?:owned[ _]by\s|of\ |from\ )?(?:the\ )?{MARK})|"
    r"""(?P<number>-?(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+(?:[./][0-9]+)*|(?<![^\W_])\.[0-9]+))
      | (?P<word>[^\W\d_]+)
      | (?P<comma>[,;+&/|\n\r\u2022\u00b7\u3001]|\.(?=\s*$))
      | (?P<times>[:=*\u00d7\u2715])
      | (?P<open>[(\[]) | (?P<close>[)\]])
      | [\s._"\u201c\u201d-]  # one at a time, or a run would swallow a sign, a point or a line end
      | (?P<other>.)""",
    re.VERBOSE,
)
_DOTS = r"(?:\.\.\.?|\u2026)"
# From, to, and perhaps a step: 4..12..2 or 4..12 by 2.
RANGE = re.compile(rf"(?<![0-9.])([0-9]+) ?{_DOTS} ?([0-9]+)(?:(?: ?{_DOTS} ?| (?i:by|step) )([0-9]+))?(?![0-9]|\.\.)")
_OWNER = rf"(?P<by>owned by )(?:the )?(?P<any>{POWER}\b|\w+)|(?P<of>of |from )?(?:the )?(?P<usual>{POWER}\b)"
_DAMAGED = ("damaged", "dmg")
_DAMAGED_AFTER = re.compile(r"(?<!\w)(?:([0-9]{1,5}) ?)?([^\W\d_]+) ?[(\[] ?([0-9]{1,5})? ?(?:damaged|dmg) ?[)\]]")
# Other calculators mark a damaged ship with such signs: -bb, bb-, bb*.
_STRAY_SIGN = re.compile(r"(?<![^\W_])-(?=[^\W\d_])|(?:[^\s-] ?-+|\A[^*]*[^\W\d_]\*)(?= *(?:\Z|[,;)\]\r\n]))")


class Token(NamedTuple):
    kind: str  # count, unit, comma, times, open, close, power, owned (by a power), or unknown
    text: str
    count_value: int = 0
    unit: Unit | None = None
    touches: bool = False  # no space between it and the token before
    damaged: bool = False
    owner: str | None = None  # of a unit, if it was said
    tech: str = ""  # as in 'heavy bombers'


_COMMA = Token("comma", ",")


def simplified(text: str) -> str:
    """Return plain text as the tokens are read from it: in lower case, without apostrophes, with one kind of dash."""
    return re.sub("[\u2010-\u2015\u2212]", "-", re.sub("['\u2018\u2019]", "", text.casefold()))


def tokens_of(edition: Edition, text: str, marks: Marks = _NO_MARKS) -> list[Token]:
    """Return the tokens of a simplified text, in which each unit has its owner. Refuse a word that is unknown."""
    if ".." in text and (found := RANGE.search(text)):
        fix = "Give one number, or for a grid, give both armies or their file to the command 'luckless odds'"
        raise BadInput(f"{quoted(found[0])} is a range, and this gives one result. {fix}.")
    tokens = list(scan(edition, text, marks))
    if tokens and tokens[-1].kind == "unknown":
        words = tokens[-1].text.split()
        raise BadInput(names.unknown(edition, words).why + _fix_for_an_owner(edition, words, text))
    return _with_owners(tokens) if any(token.kind in ("power", "owned") for token in tokens) else tokens


def _fix_for_an_owner(edition: Edition, words: list[str], text: str) -> str:
    """Return a sentence on how to name an owner, if these unknown words stand where a name might."""
    word = re.escape(words[0])
    if names.in_any_edition(words[0]):
        return ""
    if re.search(rf"(?<![^\W\d]){word}\b[^,;:\n]{{0,100}}: *[0-9]+ *[^\W\d]", text):
        return " An owner's name follows a semicolon, in quotes if need be: 1 tank; 'Bob': 2 inf."
    is_beside_a_unit = re.search(rf"[(\[] *{word}|owned by [^,;]{{0,100}}{word}", text) or words[-1] in names.table(
        edition
    )
    return " For an owner, write: 2 inf owned by 'Bob'." if is_beside_a_unit else ""


def scan(edition: Edition, text: str, marks: Marks = _NO_MARKS) -> Iterator[Token]:
    """Yield the tokens of a simplified text. Words that mean nothing make a last token, of the kind 'unknown'."""
    table = names.table(edition)
    text = re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] or "\r" in gap[0] else " ", text)
    text = re.sub(rf"[(\[]\s*({POWER}|{MARK})\s*[)\]]", r" of \1 ", text)
    text = _DAMAGED_AFTER.sub(_damaged_in_front, text)
    text = re.sub(r"[(\[]\s*x?\s*([0-9]+)\s*[)\]]", r":\1,", text)  # inf (4)
    raw, end = [], -1
    for match in _TOKEN.finditer(text):
        if match.lastgroup:
            raw.append(Token(match.lastgroup, match[0], touches=match.start() == end))
            end = match.end()
    at, last = 0, _COMMA
    while at < len(raw) and last.kind != "unknown":
        token, used = raw[at], 1
        if token.kind == "word":
            words = [word.text for word in takewhile(lambda following: following.kind == "word", raw[at : at + 8])]
            after = raw[at + 1].kind if at + 1 < len(raw) else ""
            read, used = _read_words(edition, table, words, last.kind == "count", after)
            if words[0] in ("with", "w") and last.unit and last.unit.transport:
                raise BadInput("put a transport's cargo in brackets, as in '1 trn (2 inf)'.")
        elif token.kind == "mark" and token.text[-1] in marks:
            read = [Token("owned" if token.text[:-1] else "power", marks[token.text[-1]])]
        elif token.kind in ("other", "mark"):
            raise BadInput(f"{quoted(token.text[-1])} has no place in an army. Write it like '3 inf, 2 arm'.")
        else:
            read = [token._replace(kind="count", count_value=_count(token.text)) if token.kind == "number" else token]
        yield from (new._replace(touches=token.touches) for new in read)
        at, last = at + used, read[-1]


def _with_owners(tokens: list[Token]) -> list[Token]:
    """Give units their owners, which may stand before one ('2 uk ftr'), after it ('2 ftr (UK)') or as a label."""
    kept: list[Token] = []
    labels: list[str | None] = [None]  # outside brackets, and then within
    units: list[list[int]] = [[]]  # the places of the units there
    ahead: str | None = None
    is_open = False  # a unit has been named since the last comma
    powers_follow = next(token.kind for token in reversed(tokens) if token.kind != "comma") == "power"
    counts_follow = [token.kind for token in tokens if token.kind in ("unit", "count")][-1:] == ["count"]
    for before, token, after in zip([_COMMA, *tokens], tokens, [*tokens[1:], _COMMA], strict=False):
        if token.kind not in ("power", "owned"):
            if token.kind == "unit":
                units[-1].append(len(kept))
                token, ahead = token._replace(owner=labels[-1] if ahead is None else ahead), None
            elif token.kind == "open":
                labels, units = [labels[0], None], [units[0], []]
            elif token.kind == "close":
                labels, units = labels[:1], units[:1]
            is_open = token.kind in ("unit", "close") or (is_open and token.kind not in ("comma", "open"))
            kept += [] if token.text == ":" and before.kind == "power" else [token]
            continue
        is_before_its_count = counts_follow and before.kind == "unit" and after.kind in ("times", "count")  # inf uk: 4
        follows = after.kind in ("comma", "close") or (is_open and (token.kind == "owned" or powers_follow))
        if is_before_its_count or (follows and units[-1] and after.text != ":"):
            kept[units[-1][-1]] = kept[units[-1][-1]]._replace(owner=token.text)
            is_open = False
        elif after.kind == "unit":
            ahead = token.text
        else:
            labels[-1] = token.text
            kept.append(_COMMA)
    return kept


def _damaged_in_front(match: re.Match[str]) -> str:
    """Rewrite '1 bb (damaged)' or '2 bb (1 damaged)' with 'damaged' in front of the ship."""
    listed, ship = int(match[1] or 1), match[2]
    damaged = int(match[3] or listed)
    if damaged > listed:
        raise BadInput(f"{quoted(match[0])} has more damaged ships than ships. Write it like '1 bb, 1 damaged bb'.")
    return f"{listed - damaged} {ship}, {damaged} damaged {ship}," if match[1] or match[3] else f" damaged {ship} "


def _read_words(
    edition: Edition, table: dict[str, Unit], words: list[str], after_count: bool, next_kind: str
) -> tuple[list[Token], int]:
    """Return the tokens that the first of these words make, and how many of the words that uses."""
    word = words[0]
    for used in range(min(len(words), names.LONGEST_NAME), 0, -1):
        phrase = " ".join(words[:used])
        if phrase in table:
            return [Token("unit", phrase, unit=table[phrase])], used
        if after_count and phrase.startswith("x") and phrase[1:] in table:  # 2xinf
            return [Token("times", "x"), Token("unit", phrase[1:], unit=table[phrase[1:]])], used
    if improved := improved_unit(edition, words):
        return [Token("unit", " ".join(words[: improved[2]]), unit=improved[0], tech=improved[1])], improved[2]
    if next_kind == "number" and word.endswith("x") and word[:-1] in table:  # infx2
        return [Token("unit", word[:-1], unit=table[word[:-1]]), Token("times", "x")], 1
    for used in range(min(len(words), 1 + names.LONGEST_NAME), 1, -1) if word in _DAMAGED else ():
        if unit := table.get(phrase := " ".join(words[1:used])):
            if unit.hits == 1:
                why = f"one hit destroys {unit.plural} in {edition.title}, so none is {word}."
                raise BadInput(f"{why} For starting DP, give the side 'damage'.")
            return [Token("unit", phrase, unit=unit, damaged=True)], used
    if word in ("and", "plus", "with", "w"):
        return [Token("comma", word)], 1
    if word == "x":
        return [Token("times", word)], 1
    if word in _TENS and words[1:2] and words[1] in _ONES:
        return [Token("count", f"{word} {words[1]}", NUMBERS[word] + NUMBERS[words[1]])], 2
    if word in NUMBERS or (word in ("a", "an") and next_kind in ("word", "mark") and words[1:2] != ["and"]):
        return [Token("count", word, NUMBERS.get(word, 1))], 1
    owner = re.match(_OWNER, " ".join(words))
    if owner and owner[0].split()[-1] not in table:
        kind = "owned" if owner["by"] or owner["of"] else "power"
        return [Token(kind, power_named(owner["any"] or owner["usual"]))], len(owner[0].split())
    return [Token("unknown", " ".join(words))], len(words)


def _count(text: str) -> int:
    if text.startswith("-"):
        raise BadInput(f"{quoted(text)} is a negative count. Use a whole number from 0 up.")
    digits = re.sub(r"\.00?$", "", text.replace(",", ""))
    if not digits.isdigit():
        raise BadInput(f"{quoted(text)} is not a whole count. Units come whole, as in '2 inf'.")
    if len(digits) > 20 or int(digits) > MOST_UNITS:
        raise BadInput(f"{quoted(text)} is past the limit of {MOST_UNITS:,} units a side. Use a smaller count.")
    return int(digits)


def check_signs(text: str, tokens: list[Token]) -> None:
    """Refuse a sign whose meaning we do not know. A dash may only join words, start a line or part two units."""
    if stray := _STRAY_SIGN.search(text):
        fix = "Remove it. A ship that has taken a hit is written '1 damaged bb'."
        raise BadInput(f"the sign '{stray[0][-1]}' has no meaning here. {fix}")
    units = {token.text: token.unit for token in tokens if token.unit}
    for before, after in re.findall(r"(?<![^\W\d_])([^\W\d_]+) +- +[0-9]+ *(?=([^\W\d_]+))", text):
        if before in units and units[before] is units.get(after):
            raise BadInput(f"the sign '-' cannot take {units[before].plural} away. Give the number that fight.")
