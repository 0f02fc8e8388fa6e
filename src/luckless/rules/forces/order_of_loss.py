"""Lining an army up in its order of loss."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from luckless.errors import BadInput
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import HIT, Army
from luckless.rules.forces.cargo import pack
from luckless.rules.forces.lineup import Health, Lineup, Stack, lineup_of, value_of
from luckless.rules.orders import Orders
from luckless.rules.protocol import ATTACKER, DEFENDER

Line = list[tuple[Stack, int]]  # each stack with its health


def line_up(edition: Edition, role: int, army: Army, landing: bool = False) -> tuple[Lineup, Health]:
    """`army.units` holds only units that fight."""
    orders = army.orders
    if not (army.cargo or army.damage or army.first_hits or orders.overland or orders.keep_land):
        lineup = _plain_lineup(edition, role, orders.order_of_loss, orders.spare_carriers, landing, *army.units)
        return lineup, tuple([army.units[stack.unit.name] * HIT for stack in lineup.stacks])
    counts = _stacks(edition, army)
    line = [(stack, counts[stack] * HIT) for stack in _sorted(edition, role, orders.order_of_loss, *counts)]
    first_hits = _first_hits(edition, line, army)
    damaged = _take_out_damaged(edition, line, first_hits, army.damage) if army.damage else []
    if orders.keep_land:
        _keep_land(line)
    whole = [entry for entry in first_hits + damaged + line if entry[1] or entry[0].first_hit]
    whole = _sparing_carriers(whole) if orders.spare_carriers else whole
    stacks, health = zip(*whole, strict=True) if whole else ((), ())
    return lineup_of(role, stacks, edition.switches, landing), health


def shared_lineup(edition: Edition, role: int, orders: Orders, stacks: Iterable[Stack], landing: bool) -> Lineup:
    """One lineup for all these stacks, so that several remnants of an army can be laid side by side."""
    real = dict.fromkeys(stack for stack in stacks if not stack.first_hit)
    line = [(stack, HIT) for stack in _sorted(edition, role, orders.order_of_loss, *real)]
    whole = _first_hits(edition, line, Army()) + line
    whole = _sparing_carriers(whole) if orders.spare_carriers else whole
    return lineup_of(role, tuple(stack for stack, _ in whole), edition.switches, landing)


@lru_cache(maxsize=1024)
def _plain_lineup(
    edition: Edition, role: int, named: tuple[str, ...], spare: bool, landing: bool, *names: str
) -> Lineup:
    orders = Orders(order_of_loss=named, spare_carriers=spare)
    return shared_lineup(edition, role, orders, (Stack(edition.units[name]) for name in names), landing)


def spelt_out(edition: Edition, lineup: Lineup, named: tuple[str, ...]) -> list[str]:
    """An order of loss that gives this lineup and leaves nothing to the default."""
    order = list(named)
    stacks = _sorted(edition, lineup.role, named, *dict.fromkeys(lineup.stacks[i] for i in lineup.real))
    for unit, run in groupby((s for s in stacks if _place(s, named) == len(named)), lambda stack: stack.unit):
        order += [stack.label for stack in run] if unit.name in order else [unit.name]
    return order


def _stacks(edition: Edition, army: Army) -> dict[Stack, int]:
    counts = {Stack(edition.units[name]): count for name, count in army.units.items()}
    if not army.cargo and not army.orders.overland:
        return counts
    for name, count in army.orders.overland.items():
        counts[Stack(edition.units[name])] -= count
        counts[Stack(edition.units[name], overland=True)] = count
    transports = [stack for stack in counts if stack.unit.transport]
    for load, count in pack(edition, army.cargo, sum(counts[stack] for stack in transports)):
        for empty in transports:
            if loaded := min(count, counts[empty]):
                counts[empty] -= loaded
                counts[Stack(empty.unit, load)] = loaded
                count -= loaded
    return {stack: count for stack, count in counts.items() if count}


@lru_cache(maxsize=1024)
def _sorted(edition: Edition, role: int, named: tuple[str, ...], *stacks: Stack) -> tuple[Stack, ...]:
    def rank(stack: Stack) -> tuple[int, ...]:
        has_fired = stack.unit.kind == "gun"  # and is of no more use
        return stack.unit.lost_last, _place(stack, named), not has_fired, *cheapest_first(edition, role, stack)

    return tuple(sorted(stacks, key=rank))


def _place(stack: Stack, named: tuple[str, ...]) -> int:
    """A transport may be named with its load, which parts it from the other transports."""
    names = (stack.label, stack.unit.name) if stack.cargo else (stack.unit.name,)
    return next((named.index(name) for name in names if name in named), len(named))


def cheapest_first(edition: Edition, role: int, stack: Stack) -> tuple[int, ...]:
    unit, price, listed = stack.unit, stack.price, list(edition.units)
    if role == DEFENDER and unit.defender_loses_before:
        price = min(price, edition.units[unit.defender_loses_before].cost)
    return (
        price,
        value_of(unit, role),
        value_of(unit, DEFENDER if role == ATTACKER else ATTACKER),
        listed.index(unit.name),
        stack.overland,
        *(listed.index(aboard.name) for aboard in stack.cargo),
    )


def check_first_hits(edition: Edition, army: Army) -> None:
    for name, count in army.first_hits.items():
        unit = edition.units[name]
        if unit.hits == 1:
            raise BadInput(f"one hit destroys {unit.plural} in {edition.title}. List only whole ones.", "first_hits")
        if count > army.units.get(name, 0):
            raise BadInput(f"the army does not have {unit.counted(count)}. Lower the count.", "first_hits")


def _first_hits(edition: Edition, line: Line, army: Army) -> Line:
    """The free hits that are still to be taken. Carriers come last: nothing lands on a damaged one."""
    check_first_hits(edition, army)
    hits = [
        (Stack(stack.unit, first_hit=True), health - army.first_hits.get(stack.unit.name, 0) * HIT)
        for stack, health in line
        if stack.unit.hits > 1
    ]
    return sorted(hits, key=lambda entry: entry[0].unit.deck > 0) if hits else hits


def _sparing_carriers(line: Line) -> Line:
    """A carrier's first hit waits until the carrier itself is next to go, unless it starts with DP on it."""
    spared = [(stack, health) for stack, health in line if stack.first_hit and stack.unit.deck and not health % HIT]
    line = [entry for entry in line if entry not in spared]
    for entry in spared:
        line.insert(next(i for i, (stack, _) in enumerate(line) if stack.unit is entry[0].unit), entry)
    return line


def _take_out_damaged(edition: Edition, line: Line, first_hits: Line, damage: Counts) -> Line:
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
        why = f"no {edition.units[name].label} fights on this side. Name one of its own units."
        raise BadInput(why, "damage")
    return front


def _keep_land(line: Line) -> None:
    for i in reversed(range(len(line))):
        stack, health = line[i]
        if stack.unit.kind == "ground" and health:
            if i < len(line) - 1:
                line[i] = (stack, health - HIT)
                line.append((stack, HIT))
            return
