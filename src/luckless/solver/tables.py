"""What the rules say about each side, packed as C ints for the kernel.

A state is one position of a side, numbered so that a hit only ever leads to a later state. A side's table has these
columns, with a number for each state:
    view      which of VIEWS the enemy sees, which shapes the enemy's fire
    profile   states with the same profile fare alike between rounds
    next      the state after one hit: a column for each of REACHES
    fire      a column for each group of units that may fire together: the number of its pool, or -1 if it has none

A pool lists its reach, whether it is aimed, its sure hits, and how many of its units throw each of SORTS.

A round has an early and a late stage, and fire_plan.py says which groups fire in each. Two things tie pools together.
An aimed pool fires first in the late stage, with the units that its side had before the early one. And a hit whose
targets an earlier pool of its stage has used up is not lost: it passes to the reach of that stage's first pool.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import count
from struct import pack
from typing import NamedTuple

from luckless.rules.battle import fire
from luckless.rules.battle.between_rounds import orders_between_rounds
from luckless.rules.battle.state import Position
from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import Term
from luckless.rules.forces.lineup import Lineup
from luckless.rules.forces.setup import Setup
from luckless.rules.forces.stance import Sighting
from luckless.rules.protocol import ATTACKER, DEFENDER, Luck
from luckless.solver.endings import Column
from luckless.solver.fire_plan import REACHES, VIEWS, FirePlan, fire_plan
from luckless.solver.pools import amounts_in, packed_pools
from luckless.solver.states import MOST_PAIRS, Profiled, states_of, too_large

Pair = tuple[Position, Position]  # the attacker's and the defender's
Mass = tuple[int, int, float]  # the states of the two sides, and the chance that is on that pair
Sightings = tuple[Sighting, Sighting]


class Packed(NamedTuple):
    states: int
    columns: bytes
    plans: bytes
    pools: bytes
    most_hits: int


NO_CHOICE, GOES_ON, ENDS, ENDS_WITH_THE_PRIZE = -1, 0, 1, 2
AS_GIVEN, IF_IT_PAYS, IF_BELOW = 0, 1, 2  # how a backward pass decides to break off


class PackedVerdicts(NamedTuple):
    """What the rules between rounds do after a round, packed for a backward pass.

    Each pair of profiles has two verdicts: one if the attacker fights on, and one if it breaks off. A verdict is three
    ints: its kind, such as GOES_ON, and for each side the number of a map, or -1 if no unit of that side goes. A map
    gives, for each state of the side, the state that is left once those units have gone.
    """

    verdicts: bytes
    thinned_attackers: bytes
    thinned_defenders: bytes


class Payoff(NamedTuple):
    """C doubles, one for each state. An ending is worth both sides' gains, plus the prize if its verdict says so."""

    attackers_gain: bytes
    prize: bytes
    defenders_gain: bytes


class SideTable(Profiled):
    """One side of a battle: every position to which the enemy's hits can bring its `seeds`, and its fire in each."""

    def __init__(self, setup: Setup, role: int, seeds: Collection[Position], seen: Sightings) -> None:
        reaches = _plan(setup, 1 - role, seen).reaches
        self.setup, self.role, self.lineup = setup, role, setup.lineups[role]
        positions, stacks, after, present = states_of(self.lineup, seeds, reaches)
        super().__init__(setup, role, positions, stacks, present)
        views = [VIEWS.index(whole.stance.sighting) for whole, *_ in self.distinct]
        self.views, self.plan = list(map(views.__getitem__, self.profiles)), _plan(setup, role, seen)
        rest = setup.luck, stacks, self.views + self.profiles + after, sum(positions[0][0]) // HIT
        self.first_round = self.later_rounds = packed_side(self.lineup, self.plan, *rest)
        if offshore := fire.offshore_of(setup, role, first_round=True):
            self.first_round = packed_side(self.lineup, _plan(setup, role, seen, offshore), *rest)


def packed_side(
    lineup: Lineup, plan: FirePlan, luck: Luck, stacks: list[Column], unarmed: list[int], most_hits: int
) -> Packed:
    """Take the units of each stack in each state, and all the columns but those of fire."""
    columns, states = unarmed[:], len(unarmed) // (2 + len(REACHES))
    pools: list[bytes] = []
    for group in plan.groups:
        amounts = amounts_in(lineup, group.pool, luck, stacks, states)
        distinct = dict.fromkeys(reversed(amounts))  # the kernel builds each pool's chances on a smaller one's
        distinct.pop(0, None)
        numbers = dict(zip(distinct, count(len(pools)), strict=False)) | {0: -1}
        pools += packed_pools(group, luck, distinct)
        columns += map(numbers.__getitem__, amounts)
    return Packed(states, pack(f"{len(columns)}i", *columns), plan.plans, b"".join(pools), most_hits)


TableCache = dict[Hashable, SideTable]


class Layout(NamedTuple):
    """The tables of both sides. A list with an item for each pair goes attacker by attacker, like rows of a grid."""

    attack: SideTable
    defence: SideTable

    def covers(self, pairs: Iterable[Pair]) -> bool:
        attack, defence = self
        return all(attacker in attack.place and defender in defence.place for attacker, defender in pairs)

    def packed(self, round: int) -> tuple[Packed, Packed]:
        attack, defence = self
        return (attack.first_round, defence.first_round) if round == 1 else (attack.later_rounds, defence.later_rounds)


def lay_out(
    setup: Setup, seeds: Sequence[Collection[Position]], cache: TableCache | None = None, most_pairs: int = MOST_PAIRS
) -> Layout:
    """Take the positions from which each side may start, and return their tables, from the `cache` if it has them."""
    seen = _seen(setup, ATTACKER, seeds[ATTACKER]), _seen(setup, DEFENDER, seeds[DEFENDER])
    if cache is None:
        sides = [SideTable(setup, role, own, seen) for role, own in enumerate(seeds)]
    else:
        shared, sides = (setup.rules, setup.at_sea, setup.lineups, setup.bombardment, seen), []
        for role, own in enumerate(seeds):
            key = role, shared, orders_between_rounds(setup, role), *own
            sides.append(cache.get(key) or cache.setdefault(key, SideTable(setup, role, own, seen)))
    if len(sides[ATTACKER].positions) * len(sides[DEFENDER].positions) > most_pairs:
        raise too_large(most_pairs)
    return Layout(*sides)


def reaches_against(setup: Setup, role: int, seeds: Sequence[Collection[Position]]) -> set[str]:
    """Return the reach of every pool that may come to fire at this side."""
    seen = _seen(setup, ATTACKER, seeds[ATTACKER]), _seen(setup, DEFENDER, seeds[DEFENDER])
    return _plan(setup, 1 - role, seen).reaches


def _plan(setup: Setup, role: int, seen: Sightings, offshore: tuple[Term, ...] = ()) -> FirePlan:
    return fire_plan(setup.lineups[role], setup.edition.switches, setup.luck, seen[role], seen[1 - role], offshore)


def _seen(setup: Setup, role: int, seeds: Iterable[Position]) -> Sighting:
    """Return the most that the side can ever show to the enemy, starting from any of these positions."""
    if not setup.at_sea:
        return VIEWS[0]
    return Sighting(*map(any, zip(*[setup.lineups[role].stance(health).sighting for health, _ in seeds], strict=True)))
