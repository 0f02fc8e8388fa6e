"""Lining an army up in its order of loss."""

from collections.abc import Iterable
from functools import lru_cache

from luckless.errors import BadInput
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import HIT, Army
from luckless.rules.forces.cargo import pack
from luckless.rules.forces.lineup import Health, Lineup, Stack, lineup_of, value_of
from luckless.rules.protocol import ATTACKER, DEFENDER

Line = list[tuple[Stack, int]]  # each stack with its health


def line_up(edition: Edition, role: int, army: Army, landing: bool = False) -> tuple[Lineup, Health]:
    """`army.units` holds only units that fight."""
    orders = army.orders
    if not (army.cargo or army.damage or army.first_hits or orders.overland or orders.keep_land):
        lineup = _plain_lineup(edition, role, orders.order_of_loss, landing, *army.units)
        return lineup, tuple([army.units[stack.unit.name] * HIT for stack in lineup.stacks])
    counts = _stacks(edition, army)
    line = [(stack, counts[stack] * HIT) for stack in _sorted(edition, role, orders.order_of_loss, *counts)]
    first_hits = _first_hits(edition, line, army)
    damaged = _take_out_damaged(edition, line, first_hits, army.damage) if army.damage else []
    if orders.keep_land:
        _keep_land(line)
    whole = [entry for entry in first_hits + damaged + line if entry[1] or entry[0].first_hit]
    stacks, health = zip(*whole, strict=True) if whole else ((), ())
    return lineup_of(role, stacks, edition.switches, landing), health


def shared_lineup(
    edition: Edition, role: int, named: tuple[str, ...], stacks: Iterable[Stack], landing: bool
) -> Lineup:
    """One lineup for all these stacks, so that several remnants of an army can be laid side by side."""
    line = [(stack, HIT) for stack in _sorted(edition, role, named, *{s: 0 for s in stacks if not s.first_hit})]
    whole = _first_hits(edition, line, Army()) + line
    return lineup_of(role, tuple(stack for stack, _ in whole), edition.switches, landing)


@lru_cache(maxsize=1024)
def _plain_lineup(edition: Edition, role: int, named: tuple[str, ...], landing: bool, *names: str) -> Lineup:
    return shared_lineup(edition, role, named, (Stack(edition.units[name]) for name in names), landing)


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
    listed = list(edition.units)

    def rank(stack: Stack) -> tuple[int, ...]:
        unit, price = stack.unit, stack.price
        if role == DEFENDER and unit.defender_loses_before:
            price = min(price, edition.units[unit.defender_loses_before].cost)
        return (
            unit.lost_last,
            named.index(unit.name) if unit.name in named else len(named),
            price,
            value_of(unit, role),
            value_of(unit, DEFENDER if role == ATTACKER else ATTACKER),
            listed.index(unit.name),
            stack.overland,
            *(listed.index(aboard.name) for aboard in stack.cargo),
        )

    return tuple(sorted(stacks, key=rank))


def _first_hits(edition: Edition, line: Line, army: Army) -> Line:
    """The free hits that are still to be taken. Carriers come last: nothing lands on a damaged one."""
    for name, count in army.first_hits.items():
        unit = edition.units[name]
        if unit.hits == 1:
            raise BadInput(f"{unit.plural} have no free first hit in {edition.title}. Remove it.", "first_hits")
        if count > army.units.get(name, 0):
            raise BadInput(f"the army does not have {unit.counted(count)}. Lower the count.", "first_hits")
    hits = [
        (Stack(stack.unit, first_hit=True), health - army.first_hits.get(stack.unit.name, 0) * HIT)
        for stack, health in line
        if stack.unit.hits > 1
    ]
    return sorted(hits, key=lambda entry: entry[0].unit.deck > 0) if hits else hits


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
