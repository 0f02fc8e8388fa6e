"""The ways in which a battle can end. Many share what is left of a side, so each such result is listed once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count, repeat
from operator import add, mul, sub
from typing import NamedTuple

from luckless.rules.aftermath import Aftermath, Outcome, SideResult, side_result
from luckless.rules.battle.state import Position
from luckless.rules.forces.army import HIT
from luckless.rules.forces.known import Known
from luckless.rules.forces.lineup import Health, Lineup
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER

Column = Sequence[int]
Ending = tuple[Aftermath, float]  # with its chance
Way = tuple[Outcome, int, int, float]  # the outcome, the place of each side's result, and the chance


class Tally:
    """A side's figures, in columns with a number for each of its results."""

    def __init__(self, ipc_lost: Column, survivors: dict[str, Column], units_left: Column, holding: Column) -> None:
        self.ipc_lost = ipc_lost
        self.survivors = survivors  # by type, cargo included
        self.units_left = units_left  # cargo apart
        self.holding = holding  # ground units that stay on the field

    @cached_property
    def alike(self) -> list[int]:
        """For each result, the place of one that stands for all with the same survivors."""
        looks = list(zip(self.units_left, *self.survivors.values(), strict=True))
        return list(map(dict(zip(looks, count(), strict=False)).__getitem__, looks))

    def survivors_in(self, place: int) -> dict[str, int]:
        return {name: left[place] for name, left in self.survivors.items() if left[place]}


class Remnants:
    """All that can be left of one side. The `setup` has every unit that any of the results began with."""

    def __init__(self, setup: Setup, role: int, results: Iterable[SideResult]) -> None:
        self.setup, self.role, self._results = setup, role, list(results)

    def results(self) -> list[SideResult]:
        return self._results

    def tally(self, power: str | None = None) -> Tally:
        """Return the figures of the side, or of one of its owners."""
        sides = self.results() if power is None else [side.of(power) for side in self.results()]
        left = [side.on_the_map() for side in sides]
        names = dict.fromkeys([name for _, name in self.setup.lineups[self.role].members])
        return Tally(
            [side.ipc_lost for side in sides],
            {name: [units.get(name, 0) for units, _ in left] for name in names},
            [sum(units.values()) - sum(cargo.values()) for units, cargo in left],
            [side.holding for side in sides],
        )


_PLAIN_SUM = Known(
    traits="attack defence hits cargo supported_by defender_loses_before lost_last transport submarine destroyer "
    "bombards deck needs_deck raids raid_bonus",
    keys="name cash first_hits order_of_loss keep_land keep_land_units break_off_after break_off_at save_air "
    "save_transports break_off_best break_off_below spare_carriers amphibious overland fly_over withdraw_subs_after "
    "concede repair best_play",
)


def loses_a_plain_sum(setup: Setup, role: int) -> bool:
    """Tell whether this side is known to lose just the units that are hit, at their prices, where nobody has DP."""
    return _PLAIN_SUM.covers(setup.lineups[role].units, [setup.armies[role]])


def ipc_lost_in(setup: Setup, role: int, positions: list[Position]) -> list[int]:
    """Return what the side has lost in each of these positions, none of which has DP."""
    if not loses_a_plain_sum(setup, role):
        return [side_result(setup, role, *position).ipc_lost for position in positions]
    lineup = setup.lineups[role]
    start, prices = lineup.worth(setup.health[role]), lineup.prices
    away = {it: start - lineup.worth(it) for it in {it for _, it in positions}}
    return [away[it] - sum(map(mul, health, prices)) // HIT for health, it in positions]


class WholeRemnants(Remnants):
    """The results of one battle without DP. Nothing is settled then, so each figure is a plain sum over the stacks."""

    def __init__(self, setup: Setup, role: int, positions: list[Position]) -> None:
        self.setup, self.role, self._positions = setup, role, positions

    def results(self) -> list[SideResult]:
        return [side_result(self.setup, self.role, *position) for position in self._positions]

    def tally(self, power: str | None = None) -> Tally:
        if not (self._positions and loses_a_plain_sum(self.setup, self.role)):
            return super().tally(power)
        lineup = self.setup.lineups[self.role] if power is None else self.setup.lineups[self.role].seen_by(power)
        stayed, away = zip(*self._positions, strict=True)
        left = staying = in_units(stayed)
        if any(map(any, set(away))):
            left = [list(map(add, *parts)) for parts in zip(staying, in_units(away), strict=True)]
        return plain_tally(lineup, self.setup.health[self.role], left, staying, len(stayed))


def plain_tally(lineup: Lineup, start: Health, left: list[Column], staying: list[Column], size: int) -> Tally:
    """Tally a side that loses a plain sum, from the units of each stack that are `left`, and those that stay."""
    survivors: dict[str, Column] = {}
    for i, name in lineup.members:
        survivors[name] = list(map(add, survivors[name], left[i])) if name in survivors else left[i]
    lost: Iterable[int] = repeat(lineup.worth(start), size)
    for i in lineup.real:
        lost = map(sub, lost, map(mul, left[i], repeat(lineup.prices[i])))
    units_left, holding = [left[i] for i in lineup.counted], [staying[i] for i in lineup.ground]
    return Tally(list(lost), survivors, summed(units_left, size), summed(holding, size))


def in_units(healths: Sequence[Sequence[int]]) -> list[Column]:
    """Turn healths without DP into a column of unit counts for each stack."""
    units, width = [left // HIT for health in healths for left in health], len(healths[0])
    return [units[stack::width] for stack in range(width)]


def summed(columns: list[Column], size: int) -> Column:
    if len(columns) < 2:
        return columns[0] if columns else [0] * size
    total: Iterable[int] = columns[0]
    for column in columns[1:]:
        total = map(add, total, column)
    return list(total)


class Endings(NamedTuple):
    setup: Setup
    sides: tuple[Remnants, Remnants]
    ways: list[Way]
    rounds: float  # each number of rounds, times its chance
    listed: Sequence[Ending] | None = None  # if they were put together from several battles

    def each(self) -> Iterator[Ending]:
        if self.listed is not None:
            return iter(self.listed)
        attackers, defenders = (side.results() for side in self.sides)
        return ((Aftermath(self.setup, way, (attackers[a], defenders[d])), part) for way, a, d, part in self.ways)


def put_together(setup: Setup, endings: Iterable[Ending], rounds: float) -> Endings:
    """Gather the endings of several battles. The `setup` has every unit that any of them began with."""
    listed, attackers, defenders = list(endings), dict[SideResult, int](), dict[SideResult, int]()
    ways = []
    for result, chance in listed:
        attacker, defender = result.sides
        a, d = attackers.setdefault(attacker, len(attackers)), defenders.setdefault(defender, len(defenders))
        ways.append((result.outcome, a, d, chance))
    sides = Remnants(setup, ATTACKER, attackers), Remnants(setup, DEFENDER, defenders)
    return Endings(setup, sides, ways, rounds, listed)
