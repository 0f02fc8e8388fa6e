"""Armies as players type and paste them: '3 inf, 2 arm', 'inf x4', '2 trn (2 inf, 1 arm)'."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from luckless.errors import BadInput, blaming, quoted
from luckless.files.armies import names
from luckless.files.armies.labels import POWER, side_named, unlabelled
from luckless.files.values import plain
from luckless.rules.counts import Counts, added
from luckless.rules.editions.edition import Edition, Unit
from luckless.rules.forces.army import MOST_UNITS
from luckless.rules.forces.cargo import pack

LONGEST_ARMY = 100_000  # characters

_ONES = "one two three four five six seven eight nine".split()  # noqa: SIM905
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_NUMBERS = {word: n for n, word in enumerate(["zero", *_ONES, *_TEENS])} | {"no": 0}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
_EMPTY = {"none", "nothing", "empty", "no units", "nobody"}
_TOKEN = re.compile(
    r"""(?P<number>-?(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+(?:[./][0-9]+)*|(?<![^\W_])\.[0-9]+))
      | (?P<word>[^\W\d_]+)
      | (?P<comma>[,;+&/|\n\r\u2022\u00b7\u3001]|\.(?=\s*$))
      | (?P<times>[:=*\u00d7\u2715])
      | (?P<open>[(\[]) | (?P<close>[)\]])
      | [\s._"\u201c\u201d-]  # one at a time, or a run would swallow a sign, a point or a line end
      | (?P<other>.)""",
    re.VERBOSE,
)
_VERSUS = re.compile(r"(?<![^\W\d_])(?:vs|v/s|v|versus|against)(?![^\W\d_])\.?", re.IGNORECASE)


class Typed(NamedTuple):
    units: Counts
    cargo: Counts


class _Token(NamedTuple):
    kind: str  # count, unit, comma, times, open or close
    text: str
    count_value: int = 0
    unit: Unit | None = None
    touches: bool = False  # no space between it and the token before


@lru_cache(maxsize=512)
def read_army(edition: Edition, text: str) -> Typed:
    if len(text) > LONGEST_ARMY:
        raise BadInput(f"an army is at most {LONGEST_ARMY:,} characters long. Add up its units by type.")
    text = re.sub("['\u2018\u2019]", "", plain(text).casefold())
    text = unlabelled(edition, re.sub("[\u2010-\u2015\u2212]", "-", text))
    if text.strip(' ."\t\r\n') in _EMPTY:
        return Typed({}, {})
    tokens = _tokens(edition, text)
    if not any(token.kind in ("unit", "count") for token in tokens):
        raise BadInput("the army is empty. List its units, as in '3 inf, 2 arm', or write none.")
    units: list[Counts] = []
    cargo: list[Counts] = []
    for outside, within in _bracketed(tokens):
        units.append(_list(outside))
        if within is not None:
            holder = next((token.unit for token in reversed(outside) if token.unit), None)
            held = _list(within)
            if holder and holder.transport:
                cargo.append(held)
            elif holder and holder.deck and all(edition.units[name].needs_deck for name in held):
                units.append(held)
            else:
                raise BadInput("brackets hold the cargo of the transports just before them, as in '1 trn (2 inf)'.")
    army = Typed(added(*units), added(*cargo))
    if army.cargo:
        with blaming():
            pack(edition, army.cargo, sum(n for name, n in army.units.items() if edition.units[name].transport))
    return army


def split_versus(text: str) -> tuple[str, str] | None:
    """Both armies, if the text holds a 'vs'."""
    sides = _VERSUS.split(text)
    if len(sides) == 1:
        return None
    if len(sides) > 2:
        raise BadInput("a battle has two sides. Use one 'vs', as in '6 inf vs 4 inf'.")
    if side_named(sides[0]) == "defender" or side_named(sides[1]) == "attacker":
        raise BadInput("the attacker comes before 'vs' and the defender after it. Swap the armies, or their labels.")
    return sides[0].strip(), sides[1].strip()


def read_names(edition: Edition, text: str) -> list[str]:
    """Unit types in the order given, as in 'inf, arm' or 'inf > arm'."""
    tokens = _tokens(edition, re.sub(r">|\bthen\b", ",", plain(text[:LONGEST_ARMY]).casefold()))
    for token in tokens:
        if token.kind in ("count", "times"):
            raise BadInput(f"{quoted(token.text)} has no place in an order of loss. List types only: 'inf, arm'.")
    return [token.unit.name for token in tokens if token.unit]


def _tokens(edition: Edition, text: str) -> list[_Token]:
    table = names.table(edition)
    text = re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] or "\r" in gap[0] else " ", text)
    text = re.sub(rf"[(\[]\s*{POWER}\s*[)\]]", " ", text)
    text = re.sub(r"[(\[]\s*x?\s*([0-9]+)\s*[)\]]", r":\1,", text)  # inf (4)
    raw, end = [], -1
    for match in _TOKEN.finditer(text):
        if match.lastgroup:
            raw.append(_Token(match.lastgroup, match[0], touches=match.start() == end))
            end = match.end()
    tokens: list[_Token] = []
    at = 0
    while at < len(raw):
        token = raw[at]
        if token.kind == "word":
            words = []
            for following in raw[at : at + 8]:
                if following.kind != "word":
                    break
                words.append(following.text)
            after_count = bool(tokens) and tokens[-1].kind == "count"
            before_count = at + 1 < len(raw) and raw[at + 1].kind == "number"
            read, used = _read_words(edition, table, words, after_count, before_count)
            if words[0] in ("with", "w") and tokens and tokens[-1].unit and tokens[-1].unit.transport:
                raise BadInput("put a transport's cargo in brackets, as in '1 trn (2 inf)'.")
            tokens += [new._replace(touches=token.touches) for new in read]
            at += used
            continue
        if token.kind == "other":
            raise BadInput(f"{quoted(token.text)} has no place in an army. Write it like '3 inf, 2 arm'.")
        tokens.append(token._replace(kind="count", count_value=_count(token.text)) if token.kind == "number" else token)
        at += 1
    return tokens


def _read_words(
    edition: Edition, table: dict[str, Unit], words: list[str], after_count: bool, before_count: bool
) -> tuple[list[_Token], int]:
    """What the words at this point mean, and how many of them that takes."""
    word = words[0]
    for used in range(min(len(words), names.LONGEST_NAME), 0, -1):
        phrase = " ".join(words[:used])
        if phrase in table:
            return [_Token("unit", phrase, unit=table[phrase])], used
        if after_count and phrase.startswith("x") and phrase[1:] in table:  # 2xinf
            return [_Token("times", "x"), _Token("unit", phrase[1:], unit=table[phrase[1:]])], used
    if before_count and word.endswith("x") and word[:-1] in table:  # infx2
        return [_Token("unit", word[:-1], unit=table[word[:-1]]), _Token("times", "x")], 1
    if word in ("and", "plus", "with", "w"):
        return [_Token("comma", word)], 1
    if word == "x":
        return [_Token("times", word)], 1
    if word in _TENS and words[1:2] and words[1] in _ONES:
        return [_Token("count", f"{word} {words[1]}", _NUMBERS[word] + _NUMBERS[words[1]])], 2
    if word in _NUMBERS or (word in ("a", "an") and len(words) > 1 and words[1] != "and"):
        return [_Token("count", word, _NUMBERS.get(word, 1))], 1
    rest = " ".join(words)
    if owner := re.match(rf"(owned by (the )?({POWER}\b|\w+)|(of |from )?(the )?{POWER}\b)", rest):
        last = owner[0].split()[-1]
        if last not in table:
            return [], len(owner[0].split())
    raise names.unknown(edition, words)


def _count(text: str) -> int:
    if text.startswith("-"):
        raise BadInput(f"{quoted(text)} is a negative count. Use a whole number from 0 up.")
    digits = re.sub(r"\.00?$", "", text.replace(",", ""))
    if not digits.isdigit():
        raise BadInput(f"{quoted(text)} is not a whole count. Units come whole, as in '2 inf'.")
    if len(digits) > 20 or int(digits) > MOST_UNITS:
        raise BadInput(f"{quoted(text)} is past the limit of {MOST_UNITS:,} units a side. Use a smaller count.")
    return int(digits)


def _bracketed(tokens: list[_Token]) -> Iterator[tuple[list[_Token], list[_Token] | None]]:
    """Each stretch outside brackets, with what the brackets after it hold."""
    start, opening = 0, None
    for i, token in enumerate(tokens):
        if token.kind == "open":
            if opening is not None:
                break
            opening = i
        elif token.kind == "close":
            if opening is None:
                raise BadInput(f"a '{token.text}' closes nothing. Write cargo like '1 trn (2 inf)'.")
            yield tokens[start:opening], tokens[opening + 1 : i]
            start, opening = i + 1, None
    if opening is not None:
        raise BadInput(f"a '{tokens[opening].text}' is never closed. Write cargo like '1 trn (2 inf)'.")
    yield tokens[start:], None


def _list(tokens: list[_Token]) -> Counts:
    runs: list[list[_Token]] = [[]]
    for token in tokens:
        if token.kind == "comma":
            runs.append([])
        else:
            runs[-1].append(token)
    return added(*(counted for run in runs for counted in _run(run)))


def _run(tokens: list[_Token]) -> list[Counts]:
    """Units and counts with no separator between them: each count must clearly belong to one unit."""
    words = [(i, token) for i, token in enumerate(tokens) if token.kind != "times"]
    if not words:
        return []
    counts_follow = words[0][1].kind == "unit" and words[-1][1].kind == "count"
    counts: dict[int, int] = {}
    for n, (i, token) in enumerate(words):
        if token.kind != "count":
            continue
        before = words[n - 1] if n and words[n - 1][1].unit and words[n - 1][0] not in counts else None
        after = words[n + 1] if n + 1 < len(words) and words[n + 1][1].unit else None
        owner = before or after
        if before and after:
            owner = _owner(tokens, before[0], i, after[0], counts_follow, words[0][1].kind == "count")
        if owner is None:
            raise BadInput(f"the count {token.text} has no unit. Write '{token.text} inf', or remove it.")
        counts[owner[0]] = token.count_value
    return [{token.unit.name: counts.get(i, 1)} for i, token in words if token.unit]


def _owner(
    tokens: list[_Token], before: int, at: int, after: int, counts_follow: bool, counts_lead: bool
) -> tuple[int, _Token]:
    """Which of two uncounted units owns the count between them."""
    count = tokens[at]
    marked_before, marked_after = at - before > 1, after - at > 1
    touches_before, touches_after = count.touches, tokens[at + 1].touches
    if marked_before != marked_after:
        leads = marked_after
    elif counts_follow or counts_lead:
        leads = counts_lead
    elif touches_before != touches_after or not count.text[0].isdigit():
        leads = not touches_before
    else:
        first, second = tokens[before].text, tokens[after].text
        raise BadInput(
            f"the {count.text} could count the {first} or the {second}. "
            f"Add a comma: '{first}, {count.text} {second}' or '{first} {count.text}, {second}'."
        )
    return (after, tokens[after]) if leads else (before, tokens[before])
