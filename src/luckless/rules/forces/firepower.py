"""What units fire. This is its only home: the engine, the odds solver and the planner all ask `terms_of`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from operator import mul
from typing import NamedTuple

from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import HIT
from luckless.rules.forces.known import Known
from luckless.rules.forces.lineup import Health, Lineup, Shooters

VALUES = range(1, HIT + 2)  # support may lift a 6
_FIRE_ALONE = Known(  # traits that change no other stack's fire, unless a supporter is there
    traits="attack defence hits cargo supported_by defender_loses_before lost_last transport submarine destroyer "
    "bombards deck needs_deck raids raid_bonus",
    keys="",
)


class Term(NamedTuple):
    """Units of one type that fire alike, as in '3 infantry x 2'."""

    unit: Unit
    units: int
    value: int
    dice: int = 1  # for each unit

    @property
    def keeps_the_best(self) -> bool:
        return self.dice > 1 and self.unit.best_die


def supported(lineup: Lineup, able: Sequence[int]) -> dict[int, int]:
    """Take the effective units of each stack, and return how many of them get support, by stack."""
    lifted: dict[int, int] = {}
    for givers, takers in lineup.supports:
        support = 0
        for i in givers:
            support += able[i] * lineup.stacks[i].unit.lifts
        for i in takers if support else ():
            before = lifted.get(i, 0)  # no unit is lifted twice
            count = min(able[i] - before, support)
            lifted[i], support = before + count, support - count
    return lifted


def terms_of(lineup: Lineup, shooters: Shooters, health: Health) -> list[Term]:
    """Return what these stacks of a side fire. Only effective units fire or give support."""
    able = lineup.able_to_fire(health)
    lifted = supported(lineup, able) if lineup.supports else {}
    terms = []
    for i, unit, value in shooters:
        if count := able[i]:
            lift = lifted.get(i, 0)
            if count > lift and value:
                terms.append(Term(unit, count - lift, value, lineup.dice[i]))
            if lift:
                terms.append(Term(unit, lift, value + 1, lineup.dice[i]))
    return terms


def fires_a_plain_sum(lineup: Lineup) -> bool:
    """Tell whether each unit is known to fire what it would alone or, if it is `supported`, beside one supporter."""
    supports_itself = any(i in givers for givers, takers in lineup.supports for i in takers)
    return not supports_itself and _FIRE_ALONE.covers(lineup.units, ())


def takers_fire_alike(lineup: Lineup) -> bool:
    """Tell whether a support adds the same, whichever of the stacks that can take it does so."""
    values = {i: (value, lineup.dice[i], unit.best_die) for i, unit, value in lineup.shooters}
    return all(len({values[i] for i in takers}) <= 1 for _, takers in lineup.supports)


def power_of_one(term: Term) -> int:
    return best_of_two(term.value) if term.keeps_the_best else term.dice * term.value


def best_of_two(value: int) -> int:
    """Return what the better of two dice counts for where no die is rolled."""
    return min(value + 1, HIT)


def power_of(terms: Iterable[Term]) -> int:
    """Return the DP that these terms deal under luckless."""
    power = 0
    for term in terms:
        power += term.units * (term.value if term.dice == 1 else power_of_one(term))
    return power


def by_value(terms: Iterable[Term]) -> tuple[int, ...]:
    """Return how many dice these terms roll at each of VALUES, and then how many pairs of which the better counts."""
    dice = [0] * (2 * len(VALUES))
    for term in terms:
        if term.dice > 1 and term.unit.best_die:
            dice[len(VALUES) + term.value - 1] += term.units
        else:
            dice[term.value - 1] += term.units * term.dice
    return tuple(dice)


def fire_of_one(lineup: Lineup, stack: int) -> list[Term]:
    """Return what one unit of this stack fires when it stands alone."""
    return terms_of(lineup, lineup.shooters, lineup.only({stack: HIT}))


class Rates(NamedTuple):
    """A side's power as a plain sum, for the fast paths that cannot ask `terms_of` about each position."""

    alone: dict[int, int]  # by stack: what each effective unit deals
    lifts: list[int]  # for each of the lineup's supports: what each pair of a giver and a taker adds


@lru_cache(maxsize=1024)
def rates_of(lineup: Lineup) -> Rates | None:
    """Measure the rates by asking `terms_of`. Return None if they do not explain its answers to further questions."""

    def asked(units: dict[int, int]) -> int:
        return power_of(terms_of(lineup, lineup.shooters, lineup.only({i: n * HIT for i, n in units.items()})))

    def summed(units: dict[int, int]) -> int:
        def among(stacks: Sequence[int]) -> int:
            return sum([units.get(i, 0) for i in stacks])

        pairs = (min(among(givers), among(takers)) for givers, takers in lineup.supports)
        return sum([alone[i] * count for i, count in units.items()]) + sum(map(mul, lifts, pairs))

    alone = {i: asked({i: 1}) for i in lineup.real}
    lifts = [asked({giver: 1, taker: 1}) - alone[giver] - alone[taker] for (giver, *_), (taker, *_) in lineup.supports]
    examples = [{i: few, j: many} for i, j in product(lineup.real, repeat=2) for few, many in ((1, 1), (2, 7))]
    examples += [dict.fromkeys(lineup.real, 3) | {i: 1} for i in lineup.real]
    return Rates(alone, lifts) if all(asked(units) == summed(units) for units in examples) else None
