"""The defender's choice of what to scramble. It is made before any die, so each choice is an operation of its own."""

from luckless.rules.forces.army import Army
from luckless.rules.forces.scrambling import Aircraft, choices
from luckless.rules.operation.invasion import defence_at_sea
from luckless.rules.operation.operation import Operation


def _at_sea(operation: Operation) -> Army:
    return defence_at_sea(operation.armies) if "fleet" in operation.armies else operation.armies["defender"]


def scrambled_in(operation: Operation) -> Aircraft | None:
    """Return the aircraft that scramble, or None if that is not decided, or does not arise."""
    return _at_sea(operation).scrambled


def scrambles(operation: Operation) -> list[Aircraft]:
    """List the defender's choices, the fewest aircraft first. There are none if nothing is left to choose."""
    if not operation.has_yet_to_scramble:
        return []
    return choices(operation.rules.edition, _at_sea(operation), operation.armies["defender"])


def scrambling(operation: Operation, aircraft: Aircraft | None) -> Operation:
    """Return the operation with this choice made."""
    if aircraft is None or not operation.has_yet_to_scramble:
        return operation
    return operation.with_armies(defender=operation.armies["defender"]._replace(scrambled=aircraft))


def undecided(operation: Operation) -> Operation:
    """Return the operation as it was before the choice."""
    return operation.with_armies(defender=operation.armies["defender"]._replace(scrambled=None))
