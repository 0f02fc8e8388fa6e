"""Every state in which one side may be left by a number of hits. The rules are asked about one hit at a time."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain
from math import prod
from typing import NamedTuple

from luckless.rules.battle.casualties import room_on_the_surface, take
from luckless.rules.battle.choosing import Choosing
from luckless.rules.battle.events import Shot
from luckless.rules.battle.fire import PoolName, Volley
from luckless.rules.forces.army import HIT, MOST_UNITS
from luckless.rules.forces.lineup import ANY, NO_SUBMARINES, SHIPS, SUBMARINES, Health
from luckless.rules.forces.setup import Setup
from luckless.solver.best import dominance


class Hits(NamedTuple):
    """The hits of one exchange, by what they can reach, in the order in which they are taken."""

    ships: int = 0
    no_submarines: int = 0
    any: int = 0

    def plus(self, reach: str, hits: int) -> "Hits":
        ships, no_submarines, others = self
        if reach == SHIPS:
            return Hits(ships + hits, no_submarines, others)
        return Hits(ships, no_submarines, others + hits) if reach == ANY else Hits(ships, no_submarines + hits, others)


NO_HITS = Hits()


class Picks:
    """What one hit may leave of a side. If the side does not choose, that is what its order of loss leaves."""

    def __init__(self, setup: Setup, role: int, chooses: bool) -> None:
        self.setup, self.lineup, self.chooses = setup, setup.lineups[role], chooses
        self._prunes = chooses and dominance.is_proven_for(setup)
        self._stacks: dict[tuple[str, tuple[int, ...]], list[int]] = {}
        # The picks depend only on which stacks are there, and on how many two-hit ships have been hit.
        self._counted_to = [MOST_UNITS * HIT if chooses and it.unit.hits > 1 else HIT for it in self.lineup.stacks]

    def fewest_states(self, health: Health) -> int:
        """Return a number of states that hits are sure to bring the side to, to refuse a large one at once."""
        counts = Counter[object]()
        for i in self.lineup.real if self.chooses and not self._prunes else ():
            counts[self.lineup.stacks[i].unit] += 0 if self.lineup.stacks[i].unit.lost_last else health[i] // HIT
        return prod(count + 1 for count in counts.values())

    def after_one(self, health: Health, reach: str) -> list[Health]:
        """List the results, that of the order of loss first. There are none if the hit has no target."""
        return [take(health, (i,), HIT) for i in self.stacks_for_one(health, reach)]

    def stacks_for_one(self, health: Health, reach: str) -> list[int]:
        key = reach, tuple(map(min, health, self._counted_to))
        if (stacks := self._stacks.get(key)) is None:
            stacks = self._stacks[key] = self._legal(health, reach)
        return stacks

    def _legal(self, health: Health, reach: str) -> list[int]:
        if not self.chooses:
            return [i for i in self.lineup.targets[reach] if health[i]][:1]
        legal = list(Choosing(self.setup, [self._shot(reach, 1)], health, HIT).legal().values())
        # It makes no difference to the side whose unit is lost, unless that has cargo.
        stacks = self.lineup.stacks
        sorts = {i if stacks[i].cargo else stacks[i]._replace(seats=(), turn=None): i for i in reversed(legal)}
        legal = sorted(sorts.values())
        return dominance.worth_trying(self.lineup, health, legal) if self._prunes else legal

    def _shot(self, reach: str, hits: int) -> Shot:
        return Shot(Volley(1 - self.lineup.role, PoolName.MAIN, reach, (), 0), hits * HIT)

    def next_hit(self, health: Health, hits: Hits) -> tuple[str, Hits]:
        """Return the reach of the hit that is taken next, and the hits that are then left."""
        ships, no_submarines, others = hits
        if not ships:
            return (
                (NO_SUBMARINES, Hits(0, no_submarines - 1, others)) if no_submarines else (ANY, Hits(0, 0, others - 1))
            )
        later = [self._shot(NO_SUBMARINES, no_submarines)] if no_submarines else []
        has_room = not later or room_on_the_surface(self.lineup, health, ships * HIT, later)
        return SHIPS if has_room else SUBMARINES, Hits(ships - 1, no_submarines, others)

    def after_some(self, healths: Iterable[Health], reach: str, hits: int) -> list[Health]:
        """List what so many hits of one reach may leave."""
        left = list(healths)
        for _ in range(hits):
            left = list(dict.fromkeys(chain.from_iterable(self.after_one(it, reach) or [it] for it in left)))
        return left


def reaches_among(pool_reaches: Collection[str]) -> list[str]:
    """Return the reaches that `next_hit` can give against pools with these."""
    crowded = [SUBMARINES] if SHIPS in pool_reaches and NO_SUBMARINES in pool_reaches else []
    return [*sorted(pool_reaches), *crowded]
