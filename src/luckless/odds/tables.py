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

from array import array
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

from luckless.errors import BadInput, how_to_set
from luckless.odds.fire_plan import REACHES, VIEWS, FirePlan, Group, fire_plan
from luckless.odds.remnants import in_units, summed
from luckless.rules.battle import fire
from luckless.rules.battle.between_rounds import has_had_enough
from luckless.rules.battle.casualties import take
from luckless.rules.battle.engine import Position
from luckless.rules.battle.luck import VALUES, by_value, with_luck
from luckless.rules.forces.army import HIT
from luckless.rules.forces.setup import Setup
from luckless.rules.forces.stance import Sighting, Stance
from luckless.rules.protocol import ATTACKER, DEFENDER

FACES = 6
MOST_PAIRS = 2_000_000
MOST_STATES = 25_000

Profile = tuple[Stance, bool]  # all that the rules between rounds see of a side: also whether it has had enough


class Packed(NamedTuple):
    states: int
    columns: bytes
    plans: bytes
    pools: bytes
    most_hits: int


NO_CHOICE, GOES_ON, ENDS, ENDS_WITH_THE_PRIZE = -1, 0, 1, 2
AS_GIVEN, IF_IT_PAYS, IF_BELOW = 0, 1, 2  # how a backward pass decides to break off


class Fates(NamedTuple):
    """What follows a round, for a backward pass.

    For each pair of profiles, a fate if the attacker fights on and one if it breaks off. A fate is its kind and, for
    each side, the number of the map that says which state each of its states is thinned to, or -1 if none is.
    """

    fates: bytes
    thinned_attackers: bytes
    thinned_defenders: bytes


class Payoff(NamedTuple):
    """As C doubles, for each state. An ending is worth both gains, and the prize if its fate says so."""

    attackers_gain: bytes
    prize: bytes
    defenders_gain: bytes


def too_large() -> BadInput:
    return BadInput(
        f"this battle is too large to solve exactly: the limit is {MOST_PAIRS:,} pairs of positions, "
        f"{MOST_STATES:,} for one side. Add {how_to_set('sample', 2000)} for an estimate."
    )


class SideTable:
    """Every state to which hits of the enemy's `reaches` can bring the seeds."""

    def __init__(self, setup: Setup, role: int, seeds: Collection[Position], reaches: Collection[str]) -> None:
        self.setup, self.role, self.lineup = setup, role, setup.lineups[role]
        self.positions = list(seeds)
        after = self._explore(reaches)
        if len(seeds) > 1:  # from one seed, they are found in the right order
            self.positions.sort(key=lambda position: -sum(position[0]))
            after = self._explore(reaches)
        self._healths = healths = [health for health, _ in self.positions]
        self._stacks = in_units(healths)
        self.profiles: list[int] = []  # of each position, as a number
        self.distinct: list[Profile] = []
        self.examples: list[Position] = []  # one position for each of those
        self._sort_by_profile()
        views = [VIEWS.index(stance.sighting) for stance, _ in self.distinct]
        self._columns = [*map(views.__getitem__, self.profiles), *self.profiles, *after]

    def _explore(self, reaches: Collection[str]) -> list[int]:
        """Adds the positions that hits lead to. Returns the columns of their places."""
        positions, after = self.positions, {reach: list[int]() for reach in reaches}
        self.place = place = dict(zip(positions, count(), strict=False))
        ways = [(self.lineup.targets[reach], after[reach]) for reach in REACHES if reach in reaches]
        for health, away in positions:
            for targets, places in ways:
                hurt, new = (take(health, targets, HIT), away), len(positions)
                places.append(found := place.setdefault(hurt, new))
                if found == new:
                    positions.append(hurt)
                    if new >= MOST_STATES:
                        raise too_large()
        return [*chain.from_iterable([after.get(reach) or range(len(positions)) for reach in REACHES])]

    def _sort_by_profile(self) -> None:
        """Without DP, a stance shows only which stacks are there."""
        setup, healths = self.setup, self._healths
        may_leave = self.role == ATTACKER and setup.armies[ATTACKER].orders.may_break_off
        leaving = [has_had_enough(setup, health) for health in healths] if may_leave else [False] * len(healths)
        looks = list(zip(leaving, *[map(bool, stack) for stack in self._stacks], strict=True))
        numbers: dict[Profile, int] = {}
        by_look = {}
        for look, position in dict(zip(looks, self.positions, strict=True)).items():
            by_look[look] = numbers.setdefault((self.lineup.stance(position[0]), look[0]), len(numbers))
            if len(numbers) > len(self.examples):
                self.examples.append(position)
        self.profiles, self.distinct = list(map(by_look.__getitem__, looks)), list(numbers)

    def pack(self, plan: FirePlan) -> Packed:
        columns, pools = array("i", self._columns), array("i")
        for group in plan.groups:
            dice = self._dice(group)
            numbers = {(0,) * len(VALUES): -1}
            for units in dict.fromkeys(reversed(dice)):  # the kernel builds each pool's chances on a smaller one's
                if units not in numbers:
                    numbers[units] = len(pools) // (3 + FACES)
                    pools.extend((group.reach, group.aimed, *with_luck(self.setup.luck, units)))
            columns.extend(map(numbers.__getitem__, dice))
        return Packed(len(self.positions), columns.tobytes(), plan.plans, pools.tobytes(), sum(self._healths[0]) // HIT)

    def _dice(self, group: Group) -> list[tuple[int, ...]]:
        """For each state, how many of the group's units fire at each of VALUES."""
        size, stacks = len(self.positions), self._stacks
        firing = [[stacks[i] for i in plain] for plain in group.plain]
        if group.matter or group.special.offshore:
            alike = list(zip(*[stacks[i] for i in group.matter], strict=True)) or [()] * size
            examples = dict(zip(alike, self._healths, strict=True))
            asked = {
                key: by_value(fire.terms_of(self.lineup, group.special, health)) for key, health in examples.items()
            }
            for columns, special in zip(firing, zip(*map(asked.__getitem__, alike), strict=True), strict=True):
                columns += [special] if any(special) else []
        return list(zip(*[summed(columns, size) for columns in firing], strict=True))


Shelf = dict[Hashable, tuple[SideTable, Packed, Packed]]  # for a run of battles under the same rules and orders


class Layout(NamedTuple):
    sides: tuple[SideTable, SideTable]
    first_round: tuple[Packed, Packed]
    later_rounds: tuple[Packed, Packed]

    def covers(self, pairs: Iterable[tuple[Position, Position]]) -> bool:
        attack, defence = self.sides
        return all(attacker in attack.place and defender in defence.place for attacker, defender in pairs)


def lay_out(setup: Setup, seeds: Sequence[Collection[Position]], shelf: Shelf | None = None) -> Layout:
    """`seeds` has the positions from which each side may start. Sides that are on the `shelf` are used again."""
    seen = _seen(setup, ATTACKER, seeds[ATTACKER]), _seen(setup, DEFENDER, seeds[DEFENDER])
    shelf = {} if shelf is None else shelf
    keys = [(role, setup.lineups, setup.luck, setup.bombardment, seen, *seeds[role]) for role in (ATTACKER, DEFENDER)]
    if missing := [role for role, key in enumerate(keys) if key not in shelf]:
        plans = _plan(setup, ATTACKER, seen, False), _plan(setup, DEFENDER, seen, False)
        for role in missing:
            table = SideTable(setup, role, seeds[role], plans[1 - role].reaches)
            later = table.pack(plans[role])
            first = table.pack(_plan(setup, role, seen, True)) if fire.offshore_of(setup, role, True) else later
            shelf[keys[role]] = table, first, later
    attack, defence = shelf[keys[ATTACKER]], shelf[keys[DEFENDER]]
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
