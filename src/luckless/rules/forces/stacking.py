"""Sorting an army into stacks of like units, by type, owner and whether they walk in, and loading its transports."""

from collections import Counter
from collections.abc import Iterator, Sequence

from luckless.errors import BadInput, either, rewording
from luckless.rules.counts import Counts, added, without
from luckless.rules.editions.edition import Edition
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import Army, Share
from luckless.rules.forces.lineup import Load, Seat, Stack
from luckless.rules.forces.owners import made_of, shares_of


def stacks_of(edition: Edition, army: Army, shares: Sequence[Share]) -> dict[Stack, int]:
    counts: dict[Stack, int] = {}
    for number, share in enumerate(shares):
        seats = (Seat(number, share.power),) if army.owners else ()
        units = edition.with_tech(share.tech).units
        for name, count in share.units.items():
            walking = share.overland.get(name, 0)
            counts[Stack(units[name], seats=seats)] = count - walking
            if walking:
                counts[Stack(units[name], overland=True, seats=seats)] = walking
    if army.cargo:
        riders, cargo = aboard_warships(edition, army)
        shares = _put_on_warships(counts, riders, shares)
        transports = [stack for stack in counts if stack.unit.transport]
        loads = pack(edition, cargo, sum(counts[stack] for stack in transports))
        waiting = [(load, (), count) for load, count in loads] if not army.owners else _owned(loads, shares)
        _put_aboard(counts, transports, waiting, shares)
    return {stack: count for stack, count in counts.items() if count}


Loads = Sequence[tuple[Load, tuple[Seat, ...], int]]  # with the owner of each unit, and how many such there are


def _owned(loads: list[tuple[Load, int]], shares: Sequence[Share]) -> Loads:
    """Give an owner to each unit of the loads. The first power's units go in the loads that are lost first."""

    def owners_of(unit: Unit) -> Iterator[Seat]:
        for number, share in enumerate(shares):
            yield from [Seat(number, share.power)] * share.cargo.get(unit.name, 0)

    owners = {unit: owners_of(unit) for load, _ in loads for unit in load}
    cheapest_first = sorted(loads, key=lambda run: sum(unit.cost for unit in run[0]))
    one_by_one = (load for load, count in cheapest_first for _ in range(count))
    owned = Counter((load, tuple(next(owners[unit]) for unit in load)) for load in one_by_one)
    return [(load, seats, count) for (load, seats), count in owned.items()]


def _put_aboard(counts: dict[Stack, int], transports: list[Stack], loads: Loads, shares: Sequence[Share]) -> None:
    """Move transports in `counts` to loaded stacks, using first those of the power that the cargo was listed with."""
    carriers = {share.power: share.power if share.carrier is None else share.carrier for share in shares}
    left = [count for _, _, count in loads]
    for as_listed in (True, False):
        for i, (load, seats, _) in enumerate(loads):
            for empty in transports:
                fits = not (as_listed and seats) or any(carriers[seat.power] == empty.owner for seat in seats)
                if fits and (loaded := min(left[i], counts[empty])):
                    stack = Stack(empty.unit, load, seats=empty.seats + seats)
                    counts[empty], counts[stack] = counts[empty] - loaded, counts.get(stack, 0) + loaded
                    left[i] -= loaded


def embarked(edition: Edition, fleet: Army, role: str) -> Army:
    """Return a fleet with the ground units and guns that it lists put aboard. At sea they can be nowhere else."""
    boarding = [name for name in fleet.units if edition.units[name].kind in ("ground", "gun")]
    if not boarding:
        return fleet
    shares = []
    for share in shares_of(fleet):
        troops = {name: count for name, count in share.units.items() if name in boarding}
        shares.append(share._replace(units=without(share.units, troops), cargo=added(share.cargo, troops)))
    loaded = made_of(fleet, shares)
    why = f"{edition.units[boarding[0]].plural} cannot {role.removesuffix('er')} at sea, so they are cargo. But"
    with rewording(lambda error: BadInput(f"{why} {error.why} Units that are not aboard go with the army ashore.")):
        check_cargo(edition, loaded)
    return loaded


def check_cargo(edition: Edition, army: Army) -> None:
    """Refuse an army whose transports cannot carry its cargo."""
    pack(edition, aboard_warships(edition, army)[1], _transports(edition, army))


def _transports(edition: Edition, army: Army) -> int:
    return sum(count for name, count in army.units.items() if edition.units[name].transport)


def aboard_warships(edition: Edition, army: Army) -> tuple[list[tuple[str, Unit]], Counts]:
    """Return each warship that has a unit aboard, with that unit, and the cargo that is left for the transports.

    Those are the army's `riders`, and then the dearest ships, for as long as the transports have no room.
    """
    units, cargo, riders = edition.units, army.cargo, list[tuple[str, Unit]]()
    ships = sorted((name for name in army.units if units[name].carries), key=lambda name: -units[name].cost)
    named = {name: min(army.riders.get(name, 0), army.units[name]) for name in ships}
    for is_named in (True, False):
        for ship in ships:
            for _ in range(named[ship] if is_named else army.units[ship] - named[ship]):
                passenger = next((name for name in units[ship].carries if name in cargo), None)
                if not passenger or (not is_named and _needed(_loads(edition, cargo)) <= _transports(edition, army)):
                    break
                cargo = without(cargo, {passenger: 1})
                riders.append((ship, units[passenger]))
    return riders, cargo


def _put_on_warships(counts: dict[Stack, int], riders: list[tuple[str, Unit]], shares: Sequence[Share]) -> list[Share]:
    """Move warships in `counts` to loaded stacks, and return the shares without that cargo."""
    left = list(shares)
    for ship, unit in riders:
        number = next(i for i, share in enumerate(left) if unit.name in share.cargo)
        left[number] = owner = left[number]._replace(cargo=without(left[number].cargo, {unit.name: 1}))
        empty = next(stack for stack in counts if stack.unit.name == ship and not stack.cargo and counts[stack])
        loaded = empty._replace(cargo=(unit,), seats=empty.seats and (*empty.seats, Seat(number, owner.power)))
        counts[empty], counts[loaded] = counts[empty] - 1, counts.get(loaded, 0) + 1
    return left


def _needed(loads: list[tuple[Load, int]]) -> int:
    return sum(count for _, count in loads)


def _loads(edition: Edition, cargo: Counts) -> list[tuple[Load, int]]:
    waiting = {edition.units[name]: count for name, count in cargo.items()}
    for unit in waiting:
        if unit.cargo == "never":
            raise BadInput(f"a transport cannot carry {unit.plural}. List them outside the cargo.", "cargo")
    loads: list[tuple[Load, int]] = []
    for unit in sorted(waiting, key=lambda unit: (unit.cargo == "small", -unit.cost, unit.name)):
        if unit.cargo == "small" and waiting[unit] > 1:
            pairs, waiting[unit] = divmod(waiting[unit], 2)
            loads.append(((unit, unit), pairs))
        if unit.cargo == "small" or edition.switches.roomy_transports:
            for mate in waiting:
                if mate.cargo == "small" and mate is not unit and (pairs := min(waiting[unit], waiting[mate])):
                    loads.append(((unit, mate), pairs))
                    waiting[unit] -= pairs
                    waiting[mate] -= pairs
        if waiting[unit]:
            loads.append(((unit,), waiting[unit]))
            waiting[unit] = 0
    return loads


def pack(edition: Edition, cargo: Counts, transports: int) -> list[tuple[Load, int]]:
    """Pack cargo into as few transports as possible. Return each kind of load, and how many transports carry it."""
    if (needed := _needed(loads := _loads(edition, cargo))) > transports:
        roomy = edition.switches.roomy_transports
        room = "one ground unit or gun, plus one infantry" if roomy else "2 infantry, or 1 tank, or 1 AA gun"
        room += "".join(
            f"; a {it.label} carries one {either(it.carries)}" for it in edition.units.values() if it.carries
        )
        why = (
            f"this cargo needs {needed} {'transport' if needed == 1 else 'transports'}, and the army has {transports}."
        )
        raise BadInput(f"{why} A transport carries {room}: add transports or leave cargo behind.", "cargo")
    return loads
