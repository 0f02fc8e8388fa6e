"""A force as the searches see it: a count for each unit type on offer."""

from collections.abc import Iterable
from operator import mul

from luckless.rules.counts import Counts
from luckless.rules.editions.edition import Edition

Force = tuple[int, ...]


class UnitTypes:
    """The unit types on offer, in the order of the edition's table."""

    def __init__(self, edition: Edition, names: Iterable[str]) -> None:
        self.edition, names = edition, set(names)
        self.units = tuple(unit for unit in edition.units.values() if unit.name in names)
        self.names = tuple(unit.name for unit in self.units)
        self.prices = tuple(unit.cost for unit in self.units)
        self.none: Force = (0,) * len(self.units)

    def counts(self, force: Force) -> dict[str, int]:
        return {name: count for name, count in zip(self.names, force, strict=True) if count}

    def force(self, counts: Counts) -> Force:
        return tuple(counts.get(name, 0) for name in self.names)

    def cost(self, force: Force) -> int:
        return sum(map(mul, force, self.prices))

    def priced(self, force: Force) -> str:
        return f"{self.edition.spell(self.counts(force), short=True)} ({self.cost(force)} IPC)"


def with_count(force: Force, place: int, count: int) -> Force:
    return (*force[:place], count, *force[place + 1 :])


def tie_break(force: Force) -> Force:
    """Rank forces of equal cost and loss: fewer units first, then fewer of those late in the unit table."""
    return (sum(force), *force[::-1])
