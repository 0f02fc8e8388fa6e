"""The allow-lists of the fast paths.

A fast path repeats or assumes a part of the rules, so it is right only for the unit traits and standing orders that its
author thought of. It lists those, and leaves any other battle to the engine. A new trait or order is thus slow at
first, but never wrong.
"""

from collections.abc import Iterable
from operator import attrgetter

from luckless.rules.editions.unit import Unit, traits_of
from luckless.rules.forces.army import FORCES, SIDE_KEYS, Army
from luckless.rules.orders import ORDERS


class Known:
    def __init__(self, traits: str, keys: str) -> None:
        """Take the names of unit traits, and those of a side's keys, each with spaces between."""
        self.traits, self.keys = frozenset(traits.split()), frozenset(keys.split())
        others = SIDE_KEYS.keys() - self.keys - set(FORCES)
        self._other_keys = attrgetter("all_tech", *(f"orders.{key}" if key in ORDERS else key for key in others))
        self._unset = self._other_keys(Army())

    def covers(self, units: Iterable[Unit], armies: Iterable[Army]) -> bool:
        """Tell whether these units have no other traits, and these armies no other keys, orders or technology."""
        knows_the_units = all(map(self.traits.issuperset, map(traits_of, units)))
        return knows_the_units and all(self._other_keys(army) == self._unset for army in armies)
