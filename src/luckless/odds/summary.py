"""The figures that players ask for, summed over a battle's endings. Most wait until somebody asks."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import compress
from math import sqrt
from operator import itemgetter, mul, not_
from typing import NamedTuple

from luckless.rules.aftermath import OUTCOMES, Outcome, takes
from luckless.rules.counts import Counts
from luckless.rules.editions.unit import Unit
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.scenario import USUAL_ENDINGS
from luckless.solver.endings import Endings, Remnants, Tally, summed

_NEVER = dict.fromkeys(OUTCOMES, 0.0)
_CHANCE = itemgetter(3)  # of a way to end


class Probability(NamedTuple):
    """The chance of something and of its opposite. Each is summed by itself, so a certainty leaves an exact 0."""

    that: float
    that_not: float


class Spread(NamedTuple):
    chances: dict[int, float]  # of each whole number, the lowest first

    @property
    def mean(self) -> float:
        return float(sum(map(mul, self.chances, self.chances.values())))

    @property
    def deviation(self) -> float:
        mean, variance = self.mean, 0.0
        for value, chance in self.chances.items():
            variance += chance * (value - mean) * (value - mean)
        return sqrt(variance)

    def at(self, share: float) -> int:
        """The number at or below which this share of the battles end."""
        below = 0.0
        for value, chance in self.chances.items():
            below += chance
            if below >= share:
                return value
        return max(self.chances)

    def rank(self, value: int) -> float:
        """The share of the battles that end lower, with half of those that end the same."""
        lower = sum(chance for other, chance in self.chances.items() if other < value)
        return min(1.0, lower + self.chances.get(value, 0.0) / 2)

    def within(self, low: int, high: int) -> Probability:
        inside = sum(chance for value, chance in self.chances.items() if low <= value <= high)
        return Probability(inside, sum(chance for value, chance in self.chances.items() if not low <= value <= high))


def spread_of(values: Iterable[int], chances: Iterable[float]) -> Spread:
    spread: dict[int, float] = {}
    for value, chance in zip(values, chances, strict=True):
        spread[value] = spread[value] + chance if value in spread else chance
    return Spread({value: spread[value] for value in sorted(spread)})


class SideOdds:
    """The odds of one side, or of one of its owners."""

    def __init__(self, remnants: Remnants, tally: Tally, chances: list[float]) -> None:
        self._remnants, self.tally, self._chances = remnants, tally, chances
        self.ipc_lost = float(sum(map(mul, tally.ipc_lost, chances)))

    @property
    def survivors(self) -> dict[str, float]:
        return self.mean_left(self._chances)

    def mean_left(self, chances: list[float]) -> dict[str, float]:
        return {name: mean for name, left in self.tally.survivors.items() if (mean := sum(map(mul, left, chances)))}

    @property
    def units_left(self) -> Spread:
        reached = compress(self.tally.units_left, self._chances)  # a tally may list results that cannot come about
        return spread_of(reached, filter(None, self._chances))

    def none_left(self, *names: str) -> Probability:
        left = summed([self.tally.survivors[name] for name in names], len(self._chances))
        none = sum(compress(self._chances, map(not_, left)), 0.0)
        return Probability(min(1.0, none), sum(compress(self._chances, left), 0.0))

    @property
    def ships(self) -> list[Unit]:
        return [unit for unit in self._remnants.setup.lineups[self._remnants.role].units if unit.kind == "sea"]

    @property
    def without_a_deck(self) -> float:
        """The mean number of aircraft that survive with no carrier to land on, unless they are counted as lost."""
        aircraft = [side.without_a_deck(self._remnants.setup) for side in self._remnants.results()]
        return float(sum(map(mul, aircraft, self._chances)))

    @cached_property
    def by_owner(self) -> "dict[str, SideOdds]":
        remnants = self._remnants
        powers = (share.power for share in remnants.setup.armies[remnants.role].owners)
        return {power: SideOdds(remnants, remnants.tally(power), self._chances) for power in powers}


class Likely(NamedTuple):
    attacker: Counts
    defender: Counts
    chance: float


class Odds:
    def __init__(self, endings: Endings, likeliest: int | None = USUAL_ENDINGS) -> None:
        """So many of the `likeliest` endings are listed or, with None, all."""
        self._most_listed = likeliest
        self.setup, (attackers, defenders), self._ways, self.rounds, _ = endings
        attack, defence = attackers.tally(), defenders.tally()
        setup, holding, failed = self.setup, attack.holding, 0.0
        outcomes: dict[Outcome, float] = defaultdict(float, _NEVER)
        own, enemy, won = [0.0] * len(holding), [0.0] * len(defence.holding), [0.0] * len(holding)
        for outcome, a, d, chance in endings.ways:
            outcomes[outcome] += chance
            own[a] += chance
            enemy[d] += chance
            if takes(setup, outcome, holding[a]):
                won[a] += chance
            else:
                failed += chance
        self.outcomes = {outcome: chance if chance < 1 else 1.0 for outcome, chance in outcomes.items()}
        self.taken, self._won = Probability(min(1.0, sum(won, 0.0)), failed), won  # the capture, or the win at sea
        self.captured = 0.0 if setup.at_sea else self.taken.that
        self.sides = SideOdds(attackers, attack, own), SideOdds(defenders, defence, enemy)
        self.mean_trade = self.sides[DEFENDER].ipc_lost - self.sides[ATTACKER].ipc_lost

    def chance_of(self, outcome: Outcome) -> Probability:
        others = sum([part for other, part in self.outcomes.items() if other != outcome])
        return Probability(self.outcomes[outcome], others)

    @property
    def trade(self) -> Spread:
        own, enemy = self.sides[ATTACKER].tally.ipc_lost, self.sides[DEFENDER].tally.ipc_lost
        return spread_of([enemy[d] - own[a] for _, a, d, _ in self._ways], map(_CHANCE, self._ways))

    @property
    def cleared(self) -> Probability:
        """The chance that the defender has no surface ship left."""
        return self.sides[DEFENDER].none_left(*self.surface_ships)

    @property
    def surface_ships(self) -> list[str]:
        return [ship.name for ship in self.sides[DEFENDER].ships if not ship.submarine]

    @property
    def left_if_taken(self) -> dict[str, float]:
        """The attacker's mean survivors in the battles that take the place."""
        return {name: mean / self.taken.that for name, mean in self.sides[ATTACKER].mean_left(self._won).items()}

    @property
    def likeliest(self) -> list[Likely]:
        """The likeliest survivors of both sides together."""
        attack, defence = self.sides[ATTACKER].tally, self.sides[DEFENDER].tally
        own, enemy, width = attack.alike, defence.alike, len(defence.holding)
        chances: dict[int, float] = {}
        for _, a, d, chance in self._ways:
            pair = own[a] * width + enemy[d]
            chances[pair] = chances[pair] + chance if pair in chances else chance
        return [
            Likely(attack.survivors_in(pair // width), defence.survivors_in(pair % width), min(1.0, chances[pair]))
            for pair in sorted(chances, key=chances.__getitem__, reverse=True)[: self._most_listed]
        ]
