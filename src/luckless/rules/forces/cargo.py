"""Packing cargo into as few transports as possible."""

from luckless.errors import BadInput
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import Edition, Unit

Load = tuple[Unit, ...]


def pack(edition: Edition, cargo: Counts, transports: int) -> list[tuple[Load, int]]:
    """Each kind of load, and how many transports carry it."""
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
    needed = sum(count for _, count in loads)
    if needed > transports:
        roomy = edition.switches.roomy_transports
        room = "one ground unit or gun, plus one infantry" if roomy else "2 infantry, or 1 tank, or 1 AA gun"
        why = f"this cargo needs {needed} transport{'s' * (needed != 1)}, and the army has {transports}."
        raise BadInput(f"{why} A transport carries {room}: add transports or leave cargo behind.", "cargo")
    return loads
