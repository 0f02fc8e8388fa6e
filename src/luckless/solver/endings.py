"""The ways in which a battle can end. Many share what is left of a side, so each such result is listed once."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from luckless.rules.aftermath import Aftermath, Outcome, SideResult
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.remnants import Remnants

Ending = tuple[Aftermath, float]  # with its chance
Way = tuple[Outcome, int, int, float]  # the outcome, the place of each side's result, and the chance


class Endings(NamedTuple):
    setup: Setup
    sides: tuple[Remnants, Remnants]
    ways: list[Way]
    rounds: float  # each number of rounds, times its chance
    listed: Sequence[Ending] | None = None  # if they were put together from several battles

    def each(self) -> Iterator[Ending]:
        if self.listed is not None:
            return iter(self.listed)
        attackers, defenders = (side.results() for side in self.sides)
        return ((Aftermath(self.setup, way, (attackers[a], defenders[d])), part) for way, a, d, part in self.ways)


def put_together(setup: Setup, endings: Iterable[Ending], rounds: float) -> Endings:
    """The `setup` has every unit that any of them began with."""
    listed, attackers, defenders = list(endings), dict[SideResult, int](), dict[SideResult, int]()
    ways = []
    for (_, outcome, (attacker, defender), *_), chance in listed:
        a, d = attackers.setdefault(attacker, len(attackers)), defenders.setdefault(defender, len(defenders))
        ways.append((outcome, a, d, chance))
    return Endings(
        setup, (Remnants(setup, ATTACKER, attackers), Remnants(setup, DEFENDER, defenders)), ways, rounds, listed
    )
