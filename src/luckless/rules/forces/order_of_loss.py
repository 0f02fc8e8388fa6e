"""Lining an army up in its order of loss."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from typing import Any

from luckless.errors import BadInput
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import HIT, Army, Share
from luckless.rules.forces.lineup import Health, Lineup, Stack, lineup_of, value_of
from luckless.rules.forces.owners import shares_of
from luckless.rules.forces.stacking import stacks_of
from luckless.rules.orders import NO_ORDERS, THE_REST, Orders, count_in
from luckless.rules.protocol import DEFENDER

Arrangement = list[tuple[Stack, int]]  # each stack with its health


def line_up(
    edition: Edition,
    role: int,
    army: Army,
    landing: bool = False,
    keeps_dp: bool = False,
    struck: tuple[str, bool] | None = None,
) -> tuple[Lineup, Health]:
    """Return the lineup and health of an army whose units all fight.

    With `keeps_dp`, aircraft may arrive damaged. A ship that will be `struck` with DP, on its first hit or else on its
    hull, stands at the front as one that starts damaged does.
    """
    orders = army.orders
    is_special = army.cargo or army.damage or army.first_hits or army.owners or army.tech or keeps_dp or struck
    if not (is_special or (orders is not NO_ORDERS and (orders.overland or orders.kept_for_last or orders.has_counts))):
        lineup = _plain_lineup(edition, role, orders.order_of_loss, orders.spare_carriers, landing, *army.units)
        return lineup, tuple([army.units[stack.unit.name] * HIT for stack in lineup.stacks])
    check_first_hits(edition, army)
    alone = Share("", army.units, army.cargo, army.first_hits, orders.overland, tech=army.tech)
    shares = shares_of(army) if army.owners else [alone]
    counts = stacks_of(edition, army, shares)
    if orders.has_counts:
        counts = _counted_out(edition, role, orders.order_of_loss, counts)
    line = [(stack, counts[stack] * HIT) for stack in _sorted(edition, role, orders.order_of_loss, *counts)]
    first_hits = _first_hits(line, {share.power: share.first_hits for share in shares})
    damaged = _take_out_damaged(edition, line, first_hits, army.damage) if army.damage else []
    if struck and struck[1]:
        first_hits = _to_the_front(first_hits, struck[0]) + first_hits
    elif struck:
        damaged += _to_the_front(line, struck[0])
    if orders.kept_for_last:
        line = _keeping_land(line, orders.kept_for_last)
    front = [(stack, 0) for stack, _ in line if stack.unit.kind == "air"] if keeps_dp else []  # for a damaged one
    whole = first_hits + damaged + front + [(stack, health) for stack, health in line if health]
    fixed = 1 if struck and struck[1] else 0
    whole = whole[:fixed] + _sparing_carriers(whole[fixed:]) if orders.spare_carriers else whole
    stacks, health = zip(*whole, strict=True) if whole else ((), ())
    return lineup_of(role, stacks, edition.switches, landing), health


def shared_lineup(edition: Edition, role: int, orders: Orders, stacks: Iterable[Stack], landing: bool) -> Lineup:
    """One lineup for all these stacks, so that several remnants of an army can be laid side by side."""
    real = dict.fromkeys(stack for stack in stacks if not stack.first_hit)
    line = [(stack, HIT) for stack in _sorted(edition, role, orders.order_of_loss, *real)]
    whole = _first_hits(line, {}) + line
    whole = _sparing_carriers(whole) if orders.spare_carriers else whole
    return lineup_of(role, tuple(stack for stack, _ in whole), edition.switches, landing)


@lru_cache(maxsize=1024)
def _plain_lineup(
    edition: Edition, role: int, named: tuple[str, ...], spare: bool, landing: bool, *names: str
) -> Lineup:
    orders = Orders(order_of_loss=named, spare_carriers=spare)
    return shared_lineup(edition, role, orders, (Stack(edition.units[name]) for name in names), landing)


@lru_cache(maxsize=1024)
def spelt_out(edition: Edition, lineup: Lineup, named: tuple[str, ...]) -> tuple[str, ...]:
    """An order of loss that gives this lineup and leaves nothing to the default."""
    rest: list[str] = []
    stacks = _sorted(edition, lineup.role, named, *dict.fromkeys(lineup.stacks[i] for i in lineup.real))
    place = _place_of_the_rest(named)
    for name, run in groupby((s for s in stacks if _place(s, named) == place), lambda stack: stack.unit.name):
        rest += dict.fromkeys(_as_an_entry(stack) for stack in run) if name in rest else [name]
    return (*named[:place], *rest, *named[place + 1 :])


def _as_an_entry(stack: Stack) -> str:
    """Name a stack apart from the others of its type: by its load, or by the owner whose technology sets it apart."""
    return stack.label if stack.cargo or not stack.owner else f"{stack.owner} {stack.unit.name}"


def _counted_out(edition: Edition, role: int, named: tuple[str, ...], counts: Mapping[Stack, int]) -> dict[Stack, int]:
    """Split stacks so that an entry such as '3 infantry' gets one of its own, with as many of those as there are."""
    left, stacks = dict(counts), _sorted(edition, role, (), *counts)
    for turn, (wanted, name) in enumerate(map(count_in, named)):
        meant = [stack for stack in stacks if _place(stack, (name,)) == 0] if wanted else []
        for stack in reversed(meant) if meant and _place(meant[0], named) < turn else meant:
            left[stack._replace(turn=turn)] = count = min(wanted or 0, left[stack])
            left[stack], wanted = left[stack] - count, (wanted or 0) - count
    return {stack: count for stack, count in left.items() if count}


@lru_cache(maxsize=1024)
def _sorted(edition: Edition, role: int, named: tuple[str, ...], *stacks: Stack) -> tuple[Stack, ...]:
    def rank(stack: Stack) -> tuple[Any, ...]:
        is_of_use = stack.unit.kind != "gun"  # a gun has fired already
        return stack.unit.lost_last, _place(stack, named), is_of_use, cheapest_first(edition, role, stack), stack.seats

    return tuple(sorted(stacks, key=rank))


def _place(stack: Stack, named: tuple[str, ...]) -> int:
    """Return the stack's place in an order of loss, which may name it by its load, its owner or its type."""
    if stack.turn is not None:
        return stack.turn
    names = [stack.label] if stack.cargo else []
    names += [f"{stack.owner} {stack.unit.name}", stack.unit.name]
    if not stack.seats:  # nobody owns it
        names += [name for name in named if name.endswith(f" {stack.unit.name}") and count_in(name)[0] is None]
    return next((named.index(name) for name in names if name in named), _place_of_the_rest(named))


def _place_of_the_rest(named: tuple[str, ...]) -> int:
    return named.index(THE_REST) if THE_REST in named else len(named)


def cheapest_first(edition: Edition, role: int, stack: Stack) -> tuple[int, ...]:
    unit, price, listed = stack.unit, stack.price, list(edition.units)
    if role == DEFENDER and unit.defender_loses_before:
        price = min(price, edition.units[unit.defender_loses_before].cost)
    cargo = [listed.index(aboard.name) for aboard in stack.cargo]
    return price, value_of(unit, role), value_of(unit, 1 - role), listed.index(unit.name), stack.overland, *cargo


def check_first_hits(edition: Edition, army: Army) -> None:
    for name, count in army.first_hits.items():
        unit = edition.units[name]
        if unit.hits == 1:
            raise BadInput(f"one hit destroys {unit.plural} in {edition.title}. List only whole ones.", "first_hits")
        if count > army.units.get(name, 0):
            raise BadInput(f"the army does not have {unit.counted(count)}. Lower the count.", "first_hits")


def _first_hits(line: Arrangement, taken: Mapping[str, Counts]) -> Arrangement:
    """Return the free hits not yet `taken`, as stacks. Carriers come last, as nothing lands on a damaged one."""
    hits, to_place = [], {(power, name): count * HIT for power, ships in taken.items() for name, count in ships.items()}
    for stack, health in line:
        if stack.unit.hits > 1:
            gone = min(health, to_place.get(whose := (stack.owner, stack.unit.name), 0))
            to_place[whose] = to_place.get(whose, 0) - gone
            hits.append((stack._replace(first_hit=True), health - gone))
    return sorted(hits, key=lambda entry: entry[0].unit.deck > 0) if hits else hits


def _sparing_carriers(line: Arrangement) -> Arrangement:
    """Move each carrier's first hit to just before the carrier itself, unless that hit starts with DP on it."""
    spared = [(stack, health) for stack, health in line if stack.first_hit and stack.unit.deck and not health % HIT]
    line = [entry for entry in line if entry not in spared]
    for hit, health in spared:
        carriers = (i for i, (stack, _) in enumerate(line) if stack.unit is hit.unit and not stack.first_hit)
        line.insert(next(carriers), (hit, health))
    return line


def _take_out_damaged(edition: Edition, line: Arrangement, first_hits: Arrangement, damage: Counts) -> Arrangement:
    """Take the units that start damaged out of the line, to stand at its front."""
    aircraft = [edition.units[name].kind == "air" for name in damage]
    if len(set(aircraft)) < len(aircraft):
        why = "damage cannot be spread: a side has at most one damaged aircraft and one other damaged unit."
        raise BadInput(f"{why} Name fewer units.", "damage")
    waiting, front = dict(damage), []
    for i, (stack, health) in enumerate(first_hits):
        if health and stack.unit.name in waiting:
            first_hits.insert(0, (first_hits.pop(i)[0], health - waiting.pop(stack.unit.name)))
    for i, (stack, health) in enumerate(line):
        if stack.unit.name in waiting:
            front.append((stack, HIT - waiting.pop(stack.unit.name)))
            line[i] = (stack, health - HIT)
    for name in waiting:
        raise BadInput(f"no {edition.units[name].label} fights on this side. Name one of its own units.", "damage")
    return front


def _to_the_front(line: Arrangement, name: str) -> Arrangement:
    """Take one unit of this type out of the line, and return it."""
    i, (stack, health) = next((i, it) for i, it in enumerate(line) if it[0].unit.name == name and it[1] >= HIT)
    line[i] = stack, health - HIT
    return [(stack, HIT)]


def _keeping_land(line: Arrangement, units: int) -> Arrangement:
    """Move the last so many ground units to the very end of the line, in the order that they had."""
    others: Arrangement = []
    kept: Arrangement = []
    for stack, health in reversed(line):
        keeps = min(health, units * HIT) if stack.unit.kind == "ground" else 0
        units -= keeps // HIT
        if keeps and not others:  # it stands at the end already
            keeps = health
        kept += [(stack, keeps)] if keeps else []
        others += [(stack, health - keeps)] if health > keeps else []
    return others[::-1] + kept[::-1]
