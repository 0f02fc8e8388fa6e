"""Armies as players type and paste them: '3 inf, 2 arm', 'inf x4', '2 trn (2 inf, 1 arm)'."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from luckless.errors import BadInput, blaming, quoted
from luckless.files.armies.labels import unlabelled
from luckless.files.armies.tokens import Token, check_signs, tokens_of
from luckless.files.values import plain
from luckless.rules.counts import NOTHING, Counts, added
from luckless.rules.editions.edition import BUILT_IN, Edition, built_in
from luckless.rules.forces.cargo import pack
from luckless.rules.forces.lineup import Stack

LONGEST_ARMY = 100_000  # characters

_EMPTY = {"none", "nothing", "empty", "no units", "nobody"}


class Typed(NamedTuple):
    units: Counts
    cargo: Counts
    first_hits: Counts = NOTHING


@lru_cache(maxsize=512)
def read_army(edition: Edition, text: str) -> Typed:
    if len(text) > LONGEST_ARMY:
        raise BadInput(f"an army is at most {LONGEST_ARMY:,} characters long. Add up its units by type.")
    text = re.sub("['\u2018\u2019]", "", plain(text).casefold())
    text = unlabelled(edition, re.sub("[\u2010-\u2015\u2212]", "-", text))
    if text.strip(' ."\t\r\n') in _EMPTY:
        return Typed({}, {})
    tokens = tokens_of(edition, text)
    check_signs(text, tokens)
    if not any(token.kind in ("unit", "count") for token in tokens):
        raise BadInput("the army is empty. List its units, as in '3 inf, 2 arm', or write none.")
    units: list[tuple[Counts, Counts]] = []
    cargo: list[Counts] = []
    for outside, within in _bracketed(tokens):
        units.append(_list(outside))
        if within is not None:
            holder = next((token.unit for token in reversed(outside) if token.unit), None)
            held = _list(within)
            if holder and holder.transport:
                cargo.append(held[0])
            elif holder and holder.deck and all(edition.units[name].needs_deck for name in held[0]):
                units.append(held)
            else:
                raise BadInput("brackets hold the cargo of the transports just before them, as in '1 trn (2 inf)'.")
    listed, damaged = (added(*parts) for parts in zip(*units, strict=True))
    army = Typed(listed, added(*cargo), damaged)
    if army.cargo:
        with blaming():
            pack(edition, army.cargo, sum(n for name, n in army.units.items() if edition.units[name].transport))
    return army


def is_an_army(text: str) -> bool:
    """In any built-in edition."""
    for name in BUILT_IN:
        with suppress(BadInput):
            read_army(built_in(name), text)
            return True
    return False


def read_order(edition: Edition, text: str) -> list[str]:
    """Unit types in the order given, as in 'inf, arm' or 'inf > arm'. A transport may have its load in brackets."""
    tokens = tokens_of(edition, re.sub(r">|\bthen\b", ",", plain(text[:LONGEST_ARMY]).casefold()))
    order: list[str] = []
    at = 0
    while at < len(tokens):
        token, at = tokens[at], at + 1
        if token.kind in ("count", "times") or token.damaged:
            what = "'damaged'" if token.damaged else quoted(token.text)
            raise BadInput(f"{what} has no place in an order of loss. List types only: 'inf, arm'.")
        if token.unit and token.unit.transport and [after.kind for after in tokens[at : at + 2]] == ["open", "count"]:
            _, load = next(_bracketed(tokens[at:]))
            assert load is not None
            with blaming():
                loads = pack(edition, _list(load)[0], 1)
            order.append(Stack(token.unit, loads[0][0]).label if loads else token.unit.name)
            at += len(load) + 2
        elif token.unit:
            order.append(token.unit.name)
    return order


def _bracketed(tokens: list[Token]) -> Iterator[tuple[list[Token], list[Token] | None]]:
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


def _list(tokens: list[Token]) -> tuple[Counts, Counts]:
    """All the units, and the damaged ones among them."""
    runs: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "comma":
            runs.append([])
        else:
            runs[-1].append(token)
    counted = [entry for run in runs for entry in _run(run)]
    return added(*(counts for counts, _ in counted)), added(*(counts for counts, damaged in counted if damaged))


def _run(tokens: list[Token]) -> list[tuple[Counts, bool]]:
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
    return [({token.unit.name: counts.get(i, 1)}, token.damaged) for i, token in words if token.unit]


def _owner(
    tokens: list[Token], before: int, at: int, after: int, counts_follow: bool, counts_lead: bool
) -> tuple[int, Token]:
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
