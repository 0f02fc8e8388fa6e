"""What the rules say about each side, laid out as C ints for the kernel.

The states of a side are so ordered that hits only ever lead to a later one. Each has a number in these columns:
    view      which of VIEWS the enemy's fire sees
    profile   states with the same profile fare alike between rounds
    next      the state after one hit: a column for each of REACHES
    fire      a column for each group of units that may fire together: the number of its pool, or -1 if it has none
fire_plan.py says which groups fire in each stage of a round.
A pool is its reach, whether it is aimed, its sure hits, and how many dice hit on each of FACES or less.

An aimed pool comes first in the late stage, but is that of the state in which its side began the round.
A hit whose targets an earlier pool of its stage has used up is not lost: it passes to the reach of the first pool.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import count
from struct import Struct, pack
from typing import NamedTuple

from luckless.rules.battle import fire
from luckless.rules.battle.engine import Position
from luckless.rules.battle.luck import with_luck
from luckless.rules.battle.profile import Profile, orders_between_rounds, profiles_of
from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import VALUES, by_value
from luckless.rules.forces.setup import Setup
from luckless.rules.forces.stance import Sighting
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.fire_plan import REACHES, VIEWS, FirePlan, fire_plan
from luckless.solver.states import MOST_PAIRS, states_of, too_large

FACES = 6
_POOL = Struct(f"{3 + FACES}i").pack
_NOBODY = (0,) * len(VALUES)


class Packed(NamedTuple):
    states: int
    columns: bytes
    plans: bytes
    pools: bytes
    most_hits: int


NO_CHOICE, GOES_ON, ENDS, ENDS_WITH_THE_PRIZE = -1, 0, 1, 2
AS_GIVEN, IF_IT_PAYS, IF_BELOW = 0, 1, 2  # how a backward pass decides to break off


class PackedVerdicts(NamedTuple):
    """What follows a round, for a backward pass.

    For each pair of profiles there is a verdict if the attacker fights on, and one if it breaks off. Each is its kind
    and, for each side, the number of the map that says which state each of its states is thinned to, or -1 if none is.
    """

    verdicts: bytes
    thinned_attackers: bytes
    thinned_defenders: bytes


class Payoff(NamedTuple):
    """As C doubles, for each state. An ending is worth both gains, and the prize if its verdict says so."""

    attackers_gain: bytes
    prize: bytes
    defenders_gain: bytes


class SideTable:
    """Every state to which hits of the enemy's `reaches` can bring the seeds."""

    def __init__(self, setup: Setup, role: int, seeds: Collection[Position], reaches: Collection[str]) -> None:
        self.setup, self.role, self.lineup = setup, role, setup.lineups[role]
        self.positions, self._stacks, after = states_of(self.lineup, seeds, reaches)
        self.examples: list[Position] = []  # one position for each profile
        self.distinct, self.profiles = self._sorted_by_profile()  # and the number of each position's
        views = [VIEWS.index(whole.stance.sighting) for whole, *_ in self.distinct]
        self._columns = [*map(views.__getitem__, self.profiles), *self.profiles, *after]
        self.place = dict(zip(self.positions, count(), strict=False))

    def _sorted_by_profile(self) -> tuple[list[Profile], list[int]]:
        """Return the distinct profiles, and the number of each position's among them."""
        looks: Sequence[Hashable] = self.positions
        if self._stacks and not (self.role == ATTACKER and self.setup.armies[ATTACKER].orders.may_break_off):
            # Nothing counts this side's units, so it matters only which stacks are there.
            looks = list(zip(*[map(bool, stack) for stack in self._stacks], strict=True))
        samples = dict(zip(looks, self.positions, strict=True))
        profiles = profiles_of(self.setup, self.role, [health for health, _ in samples.values()])
        examples = dict(zip(profiles, samples.values(), strict=True))
        self.examples += examples.values()
        numbers = dict(zip(examples, count(), strict=False))
        by_look = dict(zip(samples, map(numbers.__getitem__, profiles), strict=True))
        return list(examples), list(map(by_look.__getitem__, looks))

    def pack(self, plan: FirePlan) -> Packed:
        columns, pools, luck = self._columns[:], list[bytes](), self.setup.luck
        for pool, is_aimed in plan.groups:
            dice = [by_value(fire.pool_terms(self.lineup, pool, health)) for health, _ in self.positions]
            distinct = dict.fromkeys(reversed(dice))  # the kernel builds each pool's chances on a smaller one's
            distinct.pop(_NOBODY, None)
            numbers = dict(zip(distinct, count(len(pools)), strict=False)) | {_NOBODY: -1}
            pools += [_POOL(REACHES.index(pool.reach), is_aimed, *with_luck(luck, units)) for units in distinct]
            columns += map(numbers.__getitem__, dice)
        packed = pack(f"{len(columns)}i", *columns), plan.plans, b"".join(pools)
        return Packed(len(self.positions), *packed, sum(self.positions[0][0]) // HIT)


TableCache = dict[Hashable, tuple[SideTable, Packed, Packed]]


class Layout(NamedTuple):
    sides: tuple[SideTable, SideTable]
    first_round: tuple[Packed, Packed]
    later_rounds: tuple[Packed, Packed]

    def covers(self, pairs: Iterable[tuple[Position, Position]]) -> bool:
        attack, defence = self.sides
        return all(attacker in attack.place and defender in defence.place for attacker, defender in pairs)


def lay_out(setup: Setup, seeds: Sequence[Collection[Position]], table_cache: TableCache | None = None) -> Layout:
    """`seeds` has the positions from which each side may start. Sides that are in the `table_cache` are used again."""
    seen = _seen(setup, ATTACKER, seeds[ATTACKER]), _seen(setup, DEFENDER, seeds[DEFENDER])
    table_cache = {} if table_cache is None else table_cache
    shared = setup.rules, setup.at_sea, setup.lineups, setup.bombardment, seen
    keys = [(role, shared, orders_between_rounds(setup, role), *seeds[role]) for role in (ATTACKER, DEFENDER)]
    if missing := [role for role, key in enumerate(keys) if key not in table_cache]:
        plans = _plan(setup, ATTACKER, seen, False), _plan(setup, DEFENDER, seen, False)
        for role in missing:
            table = SideTable(setup, role, seeds[role], plans[1 - role].reaches)
            later = table.pack(plans[role])
            first = table.pack(_plan(setup, role, seen, True)) if fire.offshore_of(setup, role, True) else later
            table_cache[keys[role]] = table, first, later
    attack, defence = table_cache[keys[ATTACKER]], table_cache[keys[DEFENDER]]
    if len(attack[0].positions) * len(defence[0].positions) > MOST_PAIRS:
        raise too_large()
    return Layout((attack[0], defence[0]), (attack[1], defence[1]), (attack[2], defence[2]))


def _plan(setup: Setup, role: int, seen: tuple[Sighting, Sighting], first_round: bool) -> FirePlan:
    offshore = fire.offshore_of(setup, role, first_round)
    return fire_plan(setup.lineups[role], setup.edition.switches, setup.luck, seen[role], seen[1 - role], offshore)


def _seen(setup: Setup, role: int, seeds: Iterable[Position]) -> Sighting:
    """All that a side could ever show."""
    if not setup.at_sea:
        return VIEWS[0]
    return Sighting(*map(any, zip(*[setup.lineups[role].stance(health).sighting for health, _ in seeds], strict=True)))
