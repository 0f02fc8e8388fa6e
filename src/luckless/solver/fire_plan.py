"""Which units of a side fire together, for each way in which the two sides may look. No count of units matters."""

from array import array
from functools import lru_cache
from itertools import product
from operator import le
from typing import NamedTuple

from luckless.rules.battle.fire import Pool, PoolName, early_pools, main_pools
from luckless.rules.editions.edition import Switches
from luckless.rules.forces.firepower import Term
from luckless.rules.forces.lineup import ANY, NO_SUBMARINES, SHIPS, Lineup
from luckless.rules.forces.stance import Sighting
from luckless.rules.protocol import Luck

VIEWS = [Sighting(destroyer, submarines) for destroyer in (False, True) for submarines in (False, True)]
REACHES = [ANY, SHIPS, NO_SUBMARINES]
POOLS = 3  # in a stage, at most


class FiringGroup(NamedTuple):
    """A pool of the rules, and whether it is aimed before the early fire."""

    pool: Pool
    aimed: bool


class FirePlan(NamedTuple):
    groups: list[FiringGroup]
    plans: bytes  # up to POOLS of the groups, padded with -1: for each own view, view of the enemy and stage of a round
    reaches: set[str]


@lru_cache(maxsize=1024)
def fire_plan(
    lineup: Lineup, switches: Switches, luck: Luck, own: Sighting, enemy: Sighting, offshore: tuple[Term, ...]
) -> FirePlan:
    """Return the side's plan for every view that can follow from `own` and `enemy`, the sightings at the start."""
    groups: dict[FiringGroup, int] = {}
    plans = array("i", [-1] * (len(VIEWS) ** 2 * 2 * POOLS))
    for shown, seen in product(_views(own), _views(enemy)):
        early = early_pools(lineup, switches, VIEWS[seen], offshore)
        late = main_pools(lineup, switches, luck, VIEWS[shown], VIEWS[seen], offshore)
        for stage, pools in enumerate((early, late), 2 * (shown * len(VIEWS) + seen)):
            for at, pool in enumerate(pools, stage * POOLS):
                is_aimed = switches.subs_fire_together and pool.name == PoolName.SUBMARINES
                plans[at] = groups.setdefault(FiringGroup(pool._replace(name=PoolName.MAIN), is_aimed), len(groups))
    return FirePlan(list(groups), plans.tobytes(), {ANY, *(pool.reach for pool, _ in groups)})


def _views(start: Sighting) -> list[int]:
    """Return the numbers of the views that show nothing more than `start` does."""
    return [i for i, view in enumerate(VIEWS) if all(map(le, view, start))]
