"""The cheapest purchase with which some part of a pool would do, where none does without."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations, product
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.plan.search.attacks import Target, UnitTypes, tie_break
from luckless.plan.search.boxes import Box, Force, Interrupted, Rank, affordable, best_first, enough, with_count
from luckless.play.tactics.best_play import TooHard
from luckless.progress import Watch
from luckless.rules.forces.army import MOST_UNITS

_MOST_BATTLES = 25_000  # the answer, that there is no plan, should not wait long on this hint
_BEFORE_BULK = 1_500


class Price(NamedTuple):
    """What a chance costs."""

    wanted: float
    force: dict[str, int] | None  # None if the pool cannot give it
    cost: int | None = None
    chance: float | None = None


class NoAttack(NamedTuple):
    at_sea: bool
    hold: int
    add: dict[str, int] | None  # None if nothing within the limit of units would do
    cost: int = 0
    proven: bool = True
    wanted: float | None = None  # the chance, under dice or Low Luck
    prices: Sequence[Price] = ()  # of the chances that the pool does give
    must_be_sure: bool = False


def shortfall(failed: Target, watch: Watch) -> NoAttack:
    search = _Shortfall(failed, watch)
    try:
        return search.answer(search.run())
    except (TooHard, BadInput):  # the odds of a vast purchase may be refused as too large
        return search.answer(False)
    except KeyboardInterrupt as why:
        raise Interrupted(why, search.answer(False)) from None


class _Shortfall:
    def __init__(self, failed: Target, watch: Watch) -> None:
        edition, self.watch = failed.rules.edition, watch
        self.types = UnitTypes(edition, (unit.name for unit in edition.units.values() if failed.may_send(unit)))
        self.target, self.owned = failed.with_types(self.types), self.types.force(failed.pool.units)
        self.best: Force | None = None
        self.target.on_a_win, self._most_battles = self._consider, self.target.patience(_MOST_BATTLES)

    def extra(self, force: Force) -> Force:
        return tuple([max(0, count - own) for count, own in zip(force, self.owned, strict=True)])

    def price(self, force: Force | None) -> int:
        return MOST_UNITS * max(self.types.prices) if force is None else self.types.cost(self.extra(force))

    def answer(self, proven: bool) -> NoAttack:
        bought = None if self.best is None else self.types.counts(self.extra(self.best))
        return NoAttack(
            self.target.at_sea,
            self.target.hold,
            bought,
            self.price(self.best) if bought else 0,
            proven,
            must_be_sure=self.target.pool.orders.best_play,
        )

    def _consider(self, force: Force) -> None:
        if self.best is None or self.price(force) < self.price(self.best):
            self.best = force
            self.watch.found(f"add {self.types.priced(self.extra(force))}")

    def _wins(self, force: Force) -> bool:
        self.watch(0)
        if self.target.battles > self._most_battles:
            raise TooHard
        return self.target.trial(force).taken and self.target.is_known_to_win(force)

    def run(self) -> bool:
        """Whether what it found is proven to be the cheapest."""
        target = self.target
        self._buy_one_type()
        if self.best is None:
            return True
        self._exchange()
        if target.suits_bulk and target.bounded and not target.keeps_land:
            most, self._most_battles = self._most_battles, target.battles + _BEFORE_BULK
            with suppress(TooHard):
                return self._by_the_bounds()
            from luckless.plan.exhaustive.purchases import cheapest_purchase

            if bought := cheapest_purchase(target, self.owned, self.price(self.best), self.watch):
                self.best = bought
                return True
            self._most_battles = most
        return self._by_the_bounds()

    def _buy_one_type(self) -> None:
        """To put a ceiling on the search. The strongest for their price come first, and limit the others."""
        units = self.types.units
        places = sorted(
            range(len(units)), key=lambda i: (units[i].kind == "air", -units[i].attack / units[i].cost ** 2)
        )
        for place, base in product(places, (self.owned, self.types.none)):

            def wins(count: int, place: int = place, base: Force = base) -> bool:
                return self._wins(with_count(base, place, base[place] + count))

            enough(
                wins,
                min(self.target.most_units - sum(base), self.owned[place] + self.price(self.best) // units[place].cost),
            )

    def _exchange(self) -> None:
        """Swap a few units for cheaper ones, for as long as it still wins."""
        while self.best is not None and any(map(self._wins, self._cheaper_than(self.best))):
            pass

    def _cheaper_than(self, force: Force) -> Iterator[Force]:
        prices, extra = self.types.prices, self.extra(force)
        for count in (8, 3, 2, 1, 5):
            for out, into in permutations(range(len(force)), 2):
                if extra[out] >= count:
                    more = (count * prices[out] - 1) // prices[into]
                    yield with_count(with_count(force, out, force[out] - count), into, force[into] + more)

    def _by_the_bounds(self) -> bool:
        target, types = self.target, self.types

        def bound(box: Box) -> tuple[Rank, Box] | None:
            if target.battles > self._most_battles:
                raise TooHard
            bought = self.extra(box[0])
            spare = self.price(self.best) - types.cost(bought)
            if spare < 0:
                return None
            box = (box[0], affordable((tuple(map(max, box[0], self.owned)), box[1]), types.prices, spare)[1])
            return (
                None
                if target.least_loss(box) is None
                else ((types.cost(bought), *tie_break(bought), -sum(box[1])), box)
            )

        boxes = target.boxes((MOST_UNITS,) * len(self.owned))
        self.best = best_first(boxes, bound, target.unbounded, types.prices, self.watch) or self.best
        return True
