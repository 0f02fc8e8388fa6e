"""The allow-lists of the fast paths.

A fast path repeats or assumes a part of the rules, so it is right only for the unit traits and standing orders that its
author thought of. It lists those, and leaves any other battle to the engine. A new trait or order is thus slow at
first, but never wrong.
"""

from collections.abc import Iterable

from luckless.rules.editions.unit import Unit, traits_of
from luckless.rules.forces.army import Army


class Known:
    def __init__(self, traits: str, keys: str) -> None:
        """Take the names of unit traits, and those of a side's keys, each with spaces between."""
        self.traits, self.keys = frozenset(traits.split()), frozenset(keys.split())

    def covers(self, units: Iterable[Unit], armies: Iterable[Army]) -> bool:
        """Tell whether these units have no other traits, and these armies no other keys, orders or technology."""
        knows_the_units = all(traits_of(unit) <= self.traits for unit in units)
        return knows_the_units and all(army.keys_set().keys() <= self.keys and not army.all_tech for army in armies)
