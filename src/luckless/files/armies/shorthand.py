"""Armies as players type and paste them: '3 inf, 2 arm', 'inf x4', '2 trn (2 inf, 1 arm)'."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from luckless.errors import BadInput, blaming, quoted
from luckless.files.armies.labels import Part, parts_of
from luckless.files.armies.names import table
from luckless.files.armies.owner_names import QUOTED, marked
from luckless.files.armies.tokens import EMPTY, Marks, Token, check_signs, simplified, tokens_of
from luckless.rules.counts import NOTHING, Counts, added
from luckless.rules.editions.edition import BUILT_IN, Edition, built_in
from luckless.rules.forces.army import Army, Share
from luckless.rules.forces.lineup import Stack
from luckless.rules.forces.owners import made_of
from luckless.rules.forces.quoting import in_quotes
from luckless.rules.forces.stacking import check_cargo, pack
from luckless.rules.orders import THE_REST
from luckless.text import plain

LONGEST_ARMY = 100_000  # characters

_THE_REST = {"rest", "the rest", "others", "the others", "*", "..."}


@lru_cache(maxsize=512)
def read_army(edition: Edition, text: str, attacking: bool = False, owner: str = "") -> Army:
    """Read an army from its shorthand. Units for which the text names no owner belong to `owner`."""
    if len(text) > LONGEST_ARMY:
        raise BadInput(f"an army is at most {LONGEST_ARMY:,} characters long. Add up its units by type.")
    text, marks = marked(edition, plain(text))
    shares: list[Share] = []
    onlookers: list[Share] = []
    riders: Counter[str] = Counter()
    for part in parts_of(edition, simplified(text), marks):
        listed, riding = _read_part(edition, part._replace(power=part.power or owner), marks, riders)
        (onlookers if part.side == "onlooker" else shares).extend(listed)
        (onlookers if part.side == "onlooker" or attacking else shares).extend(riding)
    if not shares and not onlookers:
        raise BadInput("the army is empty. List its units, as in '3 inf, 2 arm', or write none.")
    _check_tech(edition, shares)
    army = made_of(Army(onlookers=made_of(Army(), onlookers).units) if onlookers else Army(), shares)
    army = army._replace(riders=dict(riders)) if riders else army
    if army.cargo:
        with blaming():
            check_cargo(edition, army)
    return army


def _check_tech(edition: Edition, shares: list[Share]) -> None:
    """Refuse a power's plain units beside improved ones of their type. They would be improved in silence."""
    for power, name in {(share.power, name) for share in shares if share.tech for name in share.units}:
        if any(share.power == power and share.units.get(name) and not share.tech for share in shares):
            why = f"technology belongs to a power, so all its {edition.units[name].plural} have it"
            raise BadInput(f"{why}. Name them all alike, or give each its owner, as in 'uk: 1 jet; usa: 1 ftr'.")


def _read_part(edition: Edition, part: Part, marks: Marks, riders: Counter[str]) -> tuple[list[Share], list[Share]]:
    """Return a share for each unit that is named, in two lists: the second has the aircraft on an ally's carrier.

    Warships with a unit aboard are counted in `riders`.
    """
    if part.text.strip(' ."\t\r\n;') in EMPTY:
        return [Share(part.power)], []
    tokens = tokens_of(edition, part.text, marks)
    check_signs(part.text, tokens)
    shares: list[Share] = []
    riding: list[Share] = []
    for outside, within in _bracketed(tokens):
        listed = _list(outside, part.power)
        shares += listed
        if within is None:
            continue
        holder, host = (edition.units[next(iter(listed[-1].units))], listed[-1].power) if listed else (None, "")
        held = _list(within, host)
        aboard = added(*(share.units for share in held))
        if holder and (holder.transport or (holder.carries and aboard.keys() <= set(holder.carries))):
            riders += Counter(
                {} if holder.transport else {holder.name: min(sum(aboard.values()), listed[-1].units[holder.name])}
            )
            shares += [Share(s.power, cargo=s.units, carrier=None if s.power == host else host) for s in held]
        elif holder and holder.deck and all(edition.units[name].needs_deck for s in held for name in s.units):
            for share in held:
                (riding if host and share.power != host else shares).append(share)
        else:
            raise BadInput("brackets hold the cargo of the transports just before them, as in '1 trn (2 inf)'.")
    return shares, riding


def is_an_army(text: str) -> bool:
    """Tell whether the text is an army in any built-in edition."""
    for name in BUILT_IN:
        with suppress(BadInput):
            read_army(built_in(name), text)
            return True
    return False


def read_order(edition: Edition, text: str, owners: Iterable[str] = ()) -> list[str]:
    """Read an order of loss, such as 'uk inf, arm', 'inf > arm', '3 inf, art, inf' or 'trn (2 inf), sub'.

    An entry may begin with the name of any of the army's `owners`, whatever else that name could mean.
    """
    forms = {form: name for name in owners for form in (f'"{name}"', in_quotes(name), name) if not form.isdigit()}
    any_owner = "|".join(map(re.escape, sorted(forms, key=len, reverse=True))) or "(?!)"
    owned = rf"(?P<count>[0-9]+ )??(?P<owner>{any_owner})(?:['\u2019]s|:)? (?=\w)(?!owned by|then\b)"
    entry = rf" *(?:{owned})?(?P<units>(?:\([^()]*\)|(?<=owned by )(?:{QUOTED})|(?!\bthen\b)[^,;>])*)(?:[,;>]|then|\Z)"
    order: list[str] = []
    for found in re.finditer(entry, re.sub(r"[ \t]+", " ", plain(text[:LONGEST_ARMY]).lower())):
        units, marks = marked(edition, (found["count"] or "") + found["units"].strip())
        if units in _THE_REST and units not in table(edition):
            order.append(THE_REST)
        else:
            order += _entries(edition, tokens_of(edition, simplified(units), marks), forms.get(found["owner"]))
    return order


def _entries(edition: Edition, tokens: list[Token], owner: str | None) -> list[str]:
    order: list[str] = []
    at, count = 0, ""
    while at < len(tokens):
        token, at = tokens[at], at + 1
        following = next((after.kind for after in tokens[at:] if after.kind != "times"), "")
        if token.damaged:
            raise BadInput("'damaged' has no place in an order of loss. List types, as in 'inf, arm'.")
        if token.kind == "count":
            if not token.count_value or following != "unit":
                raise BadInput(f"{quoted(token.text)} counts nothing here. Write it like '3 inf, art, inf'.")
            count = f"{token.count_value} "
        if token.unit and token.unit.transport and [after.kind for after in tokens[at : at + 2]] == ["open", "count"]:
            _, load = next(_bracketed(tokens[at:]))
            assert load is not None
            with blaming():
                loads = pack(edition, added(*(share.units for share in _list(load))), 1)
            order.append(count + (Stack(token.unit, loads[0][0]).label if loads else token.unit.name))
            at, count = at + len(load) + 2, ""
        elif token.unit:
            whose = token.owner or owner
            order.append(count + (f"{whose} {token.unit.name}" if whose else token.unit.name))
            count = ""
    return order


def _bracketed(tokens: list[Token]) -> Iterator[tuple[list[Token], list[Token] | None]]:
    """Yield each stretch outside brackets, with what the brackets after it hold."""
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


def _list(tokens: list[Token], owner: str = "") -> list[Share]:
    runs = (list(run) for is_a_comma, run in groupby(tokens, lambda token: token.kind == "comma") if not is_a_comma)
    return [
        Share(
            owner if token.owner is None else token.owner,
            counts,
            first_hits=counts if token.damaged else NOTHING,
            tech=(token.tech,) if token.tech else (),
        )
        for run in runs
        for counts, token in _run(run)
    ]


def _run(tokens: list[Token]) -> list[tuple[Counts, Token]]:
    """Pair each unit with its count, in tokens that have no comma between them. No count may be in doubt."""
    places = [at for at, token in enumerate(tokens) if token.kind != "times"]
    counts: dict[int, int] = {}  # by the unit's place
    for before, at, after in zip([None, *places], places, [*places[1:], None], strict=False):
        if (count := tokens[at]).kind != "count":
            continue
        units = [i for i in (before, after) if i is not None and tokens[i].unit and i not in counts]
        if not units:
            raise BadInput(f"the count {count.text} has no unit. Write '{count.text} inf', or remove it.")
        ends = tokens[places[0]].kind, tokens[places[-1]].kind
        counts[units[0] if len(units) == 1 else _counted(tokens, units[0], at, units[1], ends)] = count.count_value
    return [({token.unit.name: counts.get(at, 1)}, token) for at, token in enumerate(tokens) if token.unit]


def _counted(tokens: list[Token], before: int, at: int, after: int, ends: tuple[str, str]) -> int:
    """Return the place of the unit that a count between two belongs to. `ends` are the run's first and last kinds."""
    count = tokens[at]
    marked_before, marked_after = at - before > 1, after - at > 1
    if marked_before != marked_after:
        return after if marked_after else before
    if ends[0] == "count":
        return after
    if ends == ("unit", "count"):
        return before
    if count.touches != tokens[at + 1].touches or not count.text[0].isdigit():
        return before if count.touches else after
    first, second = tokens[before].text, tokens[after].text
    raise BadInput(
        f"the {count.text} could count the {first} or the {second}. "
        f"Add a comma: '{first}, {count.text} {second}' or '{first} {count.text}, {second}'."
    )
