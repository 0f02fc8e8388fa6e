"""The technology that each power has in a logged fight.

A log shows it by a line that discovers it, or by a roll: more dice than units, or more expected hits than they give.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from luckless.errors import either
from luckless.files.armies.technology import tech_named
from luckless.files.triplea.grammar import Units
from luckless.files.triplea.maps import map_of
from luckless.files.triplea.records import LoggedBattle, Use
from luckless.rules.editions.edition import Edition, built_in
from luckless.scenario import LeftOut

HEAVY_BOMBERS = "heavy_bombers"

_SHIPYARDS = "shipyards"  # which no roll shows
_BOXES = ("revised", "global")  # these have every technology that changes a unit; where they differ, the later counts
_TRAITS = {
    # TripleA's AA fires at every aircraft, so evading it is no part of an attack.
    Use.ATTACK: {"cost", "attack", "attack_dice", "lifts", "first_supported_by"},
    Use.DEFENCE: {"cost", "defence", "defence_dice"},
    Use.BOMBARDMENT: {"bombards"},
    Use.AA: {"aa_value"},
    Use.RAID: {"cost", "attack_dice", "raid_bonus"},
    Use.AIR_BATTLE: {"air_attack", "air_defence"},
}


class Advance(NamedTuple):
    """One power's technology."""

    power: str  # as the log names it
    tech: str

    @property
    def label(self) -> str:
        return self.tech.replace("_", " ")

    def __str__(self) -> str:
        return f"the {self.power} have {self.label}" if self.power else f"the victim has {self.label}"


Advances = frozenset[Advance]


def tech_of(advances: Iterable[Advance], power: str) -> tuple[str, ...]:
    """Return the names of those that are this power's."""
    return tuple(sorted(each.tech for each in advances if each.power == power))


@lru_cache(maxsize=16)
def _with_every_technology(edition: Edition) -> Edition:
    """Add the technology of other boxes. A map may offer what its own box lacks, and that must not go unnoticed."""
    others = {
        name: {unit: traits for unit, traits in changes.items() if unit in edition.units}
        for box in _BOXES
        for name, changes in built_in(box).technology.items()
    }
    return replace(edition, data={**edition.data, "technology": others | dict(edition.technology)})


class Technologies:
    """The technology that has a part in one fight. What rests on the rolls alone is added to `assumed`."""

    def __init__(self, battle: LoggedBattle, edition: Edition, assumed: list[str]) -> None:
        self.battle, self.edition, self.assumed = battle, edition, assumed
        self.at_work: Advances = frozenset()
        self.wide = _with_every_technology(edition)
        names = ((power, tech_named(self.wide, name), lines) for (power, name), lines in battle.game.technology.items())
        self.discovered = frozenset(
            Advance(power, name) for power, name, lines in names if name and battle.line in lines
        )
        shown = (power for power, line in battle.game.heavy_bombers.items() if line <= battle.line)
        self.known = self.discovered | {Advance(power, HEAVY_BOMBERS) for power in shown}

    def possible(self, power: str, units: Units, use: Use) -> Advances:
        """Return the technology that would change what a power's units do in this use, whether it has it or not."""
        return frozenset(
            Advance(power, name)
            for name, changes in self.wide.technology.items()
            if any(changes[unit].keys() & _TRAITS[use] for unit in changes.keys() & units.keys())
        )

    def use(self, power: str, units: Units, use: Use) -> None:
        """Put to work what a power is known to have for these units. Raise `LeftOut` if we play any of it otherwise."""
        otherwise = map_of(self.battle, self.edition).other_tech
        for advance in sorted(each for each in self.known if each.power == power):
            if any((advance.tech, unit, use) in otherwise for unit in units):
                raise LeftOut(f"{advance}, and this map plays that otherwise than {self.edition.title}")
        for advance in sorted((self.possible(power, units, use) & self.known) - self.at_work):
            if advance.tech not in self.edition.technology:
                raise LeftOut(f"{advance}, which is no technology of {self.edition.title}")
            self.at_work |= {advance}
            if advance not in self.discovered:
                self.assumed.append(f"{advance}, as the dice show")

    def learn(self, possible: Advances, surplus: Callable[[Advances], int]) -> None:
        """Learn which of the `possible` technologies one roll shows. Raise `LeftOut` if it leaves that in doubt.

        `surplus` tells by how much the roll is stronger than it would be with some technologies: 0 if they fit it.
        """
        possible = frozenset(each for each in possible if each.tech != _SHIPYARDS)
        held = possible & self.known
        if not possible or not surplus(held):
            return
        fitting = [more for more in _subsets(possible - held) if not surplus(held | more)]
        least = [more for more in fitting if not any(other < more for other in fitting)]
        if len(least) > 1:
            raise LeftOut(f"the dice point to {_listed(frozenset().union(*least), 'or')}, but not to whose or which")
        if least:
            self.known |= least[0]
        elif surplus(held) > 0:
            raise LeftOut(f"the dice are stronger than these units' in {self.edition.title}")
        elif any(not surplus(fewer) for fewer in _subsets(held)):
            raise LeftOut(f"the log shows {_listed(held, 'and')}, but this fight's dice do not")


def _subsets(advances: Advances) -> list[Advances]:
    return [frozenset(some) for size in range(len(advances) + 1) for some in combinations(sorted(advances), size)]


def _listed(advances: Collection[Advance], word: str) -> str:
    return either(sorted({each.label for each in advances}), word)
