"""From TripleA's names for units to those of an edition."""

from collections import Counter

from luckless.errors import quoted
from luckless.files.armies.names import table, words_of
from luckless.files.triplea.grammar import Units
from luckless.rules.editions.edition import Edition
from luckless.rules.editions.unit import UnitKind
from luckless.scenario import LeftOut


def named(edition: Edition, units: Units, *kinds: UnitKind) -> Units:
    """Return logged units under our names, or only those of these `kinds`. Raise `LeftOut` for an unknown unit."""
    for name in units:
        if words_of(name) not in table(edition):
            raise LeftOut(f"{quoted(name)} is no unit of {edition.title}")
    return known(edition, units, *kinds)


def known(edition: Edition, units: Units, *kinds: UnitKind) -> Units:
    """Do as `named` does, but skip unknown units. That suits a list of moves, whose units may have fought nowhere."""
    ours: Units = Counter()
    for name, count in units.items():
        if (unit := table(edition).get(words_of(name))) and (not kinds or unit.kind in kinds):
            ours[unit.name] += count
    return +ours
