"""Every state to which hits can bring a side, so ordered that a hit only ever leads to a later one."""

from collections.abc import Collection, Hashable, Sequence
from functools import cached_property, lru_cache
from itertools import chain, compress, count
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.hints import how_to_set
from luckless.rules.battle.between_rounds import Profile, orders_between_rounds, profiles_of
from luckless.rules.battle.casualties import take
from luckless.rules.battle.state import Position
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import Health, Lineup
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER
from luckless.solver.endings import Column, in_units
from luckless.solver.fire_plan import REACHES

MOST_PAIRS = 2_000_000
MOST_PAIRS_FORWARD = 10_000_000  # where only those that carry chance are worked on
MOST_STATES = 25_000
_STATES_A_SEED = 40


class States(NamedTuple):
    positions: list[Position]
    stacks: list[Column]  # the units of each stack, in each position
    after: list[int]  # the place after one hit: a column for each of REACHES
    present: list[int]  # the stacks that have units in each position, as the bits of a number


class Profiled:
    """A side's positions, each with the number of its profile. `stacks` has their units, as in `States`."""

    def __init__(
        self, setup: Setup, role: int, positions: list[Position], stacks: list[Column], present: list[int] | None = None
    ) -> None:
        self.positions, self.place = positions, dict(zip(positions, count(), strict=False))
        looks: Sequence[Hashable] = positions
        known: dict[Hashable, Profile] = {}
        if stacks and not (role == ATTACKER and setup.armies[ATTACKER].orders.looks_at_its_units):
            # Nothing counts this side's units, so it matters only which stacks are there.
            looks = present or _present(positions)
            known = _profiles_by_look(setup.lineups[role], orders_between_rounds(setup, role))
        samples = dict(zip(looks, positions, strict=True))
        if new := [look for look in samples if look not in known]:
            known.update(zip(new, profiles_of(setup, role, [samples[look][0] for look in new]), strict=True))
        numbers: dict[Profile, int] = {}
        by_look = {look: numbers.setdefault(known[look], len(numbers)) for look in samples}
        self.distinct = list(numbers)
        self.examples = list(dict(zip(by_look.values(), samples.values(), strict=True)).values())
        self.profiles = list(map(by_look.__getitem__, looks))

    @cached_property
    def with_profile(self) -> list[list[int]]:
        """For each profile, the places of the positions that have it."""
        places: list[list[int]] = [[] for _ in self.examples]
        for place, profile in enumerate(self.profiles):
            places[profile].append(place)
        return places


def _present(positions: list[Position]) -> list[int]:
    bits = [1 << i for i in range(len(positions[0][0]))]
    return [sum(compress(bits, health)) for health, _ in positions]


@lru_cache(maxsize=256)
def _profiles_by_look(lineup: Lineup, orders: Hashable) -> dict[Hashable, Profile]:
    return {}


def too_large(most_pairs: int = MOST_PAIRS) -> BadInput:
    way = how_to_set("sample", 2000)
    fix = f"Add {way} for an estimate." if way else "Use fewer units, or leave out any order to break off by the odds."
    return BadInput(
        f"this battle is too large to solve exactly: the limit is {most_pairs:,} pairs of positions, "
        f"{MOST_STATES:,} for one side. {fix}"
    )


def states_of(lineup: Lineup, seeds: Collection[Position], reaches: Collection[str]) -> States:
    positions = list(seeds)
    if len(positions) == len(reaches) == 1:
        return _in_a_line(*positions[0])
    if len(seeds) > 1:  # from one seed, they are found in the right order
        positions.sort(key=_strongest_first)
    after = _explore(lineup, positions, reaches)
    if 1 < len(seeds) < len(positions):
        order = sorted(range(len(positions)), key=lambda place: _strongest_first(positions[place]))
        moved = sorted(range(len(order)), key=order.__getitem__)
        starts = range(0, len(after), len(order))
        positions, after = [positions[i] for i in order], [moved[after[at + i]] for at in starts for i in order]
    return States(positions, in_units([health for health, _ in positions]), after, _present(positions))


def _strongest_first(position: Position) -> int:
    return -sum(position[0])


def _explore(lineup: Lineup, positions: list[Position], reaches: Collection[str]) -> list[int]:
    """Append every position that hits lead to, and return `States.after` for the whole list."""
    place, after = dict(zip(positions, count(), strict=False)), {reach: list[int]() for reach in reaches}
    ways = [(lineup.targets[reach], after[reach]) for reach in REACHES if reach in reaches]
    most = (len(positions) - 1) * _STATES_A_SEED + MOST_STATES + 1  # a planner may bring any number of seeds
    for health, away in positions:
        for targets, places in ways:
            hurt, new = (take(health, targets, HIT), away), len(positions)
            places.append(found := place.setdefault(hurt, new))
            if found == new:
                positions.append(hurt)
                if new >= most - 1:
                    raise too_large()
    return [*chain.from_iterable([after.get(reach) or range(len(positions)) for reach in REACHES])]


def _in_a_line(health: Health, away: Health) -> States:
    """List the states without a search, for a side whose front stack takes every hit, as in most land battles."""
    stacks = stacks_in_a_line(health)
    positions: list[Position] = []
    present: list[int] = []
    left, there = list(health), sum([1 << i for i, dp in enumerate(health) if dp])
    for i, whole in enumerate(health):
        for dp in range(whole, 0, -HIT):
            positions.append((tuple(left), away))
            left[i] = dp - HIT
        present += [there] * (whole // HIT)
        there &= ~(1 << i)
    return States([*positions, (tuple(left), away)], stacks, after_in_a_line(len(positions)), [*present, 0])


def stacks_in_a_line(health: Health) -> list[Column]:
    stacks: list[Column] = []
    before, later = 0, sum(health) // HIT
    if later >= MOST_STATES:
        raise too_large()
    for dp in health:
        units = dp // HIT
        later -= units
        stacks.append([units] * before + [*range(units, -1, -1)] + [0] * later)
        before += units
    return stacks


def after_in_a_line(hits: int) -> list[int]:
    return [*range(1, hits + 1), hits, *[*range(hits + 1)] * (len(REACHES) - 1)]
