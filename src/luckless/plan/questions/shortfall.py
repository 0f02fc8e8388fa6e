"""The cheapest purchase with which some part of a pool would take its target, where none does without."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import permutations, product

from luckless.plan.judges.judge import Rank
from luckless.plan.result import Purchase
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.boxes import Box, affordable, best_first, enough
from luckless.plan.search.forces import Force, UnitTypes, tie_break, with_count
from luckless.play.tactics.best_play import Effort
from luckless.progress import TooHard, Watch
from luckless.rules.forces.army import MOST_UNITS

_MOST_BATTLES = 25_000  # or steps of best play: the answer, that there is no plan, should not wait long on this hint
_MOST_BATTLES_WITH_LUCK = 2_500
_MOST_UNITS_WITH_LUCK = 400  # since the time that a force takes grows with its cube
_BEFORE_BULK = 1_500  # battles


class Shortfall:
    """Its forces are the pool's units together with those that are bought."""

    def __init__(self, failed: Attacks, watch: Watch) -> None:
        self.watch = watch
        on_sale = (unit for unit in failed.types.edition.units.values() if not unit.unfollowed)
        self.types = UnitTypes(failed.types.edition, (unit.name for unit in on_sale if failed.may_send(unit)))
        self.attacks = Attacks(failed.question, Effort(watch, _MOST_BATTLES), self.types)
        self.owned = self.types.force(failed.attacker.units)
        self.best: Force | None = None
        self.attacks.on_success, self._most_battles = self._consider, _MOST_BATTLES
        if failed.judge.has_luck:
            self._most_battles = _MOST_BATTLES_WITH_LUCK
            self.attacks.most_units = max(_MOST_UNITS_WITH_LUCK, 3 * failed.defender.size)

    def run(self) -> None:
        """Find the cheapest purchase, or raise `TooHard` with the best so far kept."""
        attacks = self.attacks
        self._buy_one_type()
        if self.best is None:
            return
        while any(map(self._wins, self._cheaper_than(self.best))):
            pass  # each win has become the best
        if attacks.suits_bulk and attacks.bounded and not attacks.keeps_land:
            with suppress(TooHard):
                return self._by_the_bounds(attacks.battles + _BEFORE_BULK)
            from luckless.plan.exhaustive.purchases import cheapest_purchase

            if bought := cheapest_purchase(attacks, self.owned, self._price(self.best), self.watch):
                self.best = bought
                return
        self._by_the_bounds(self._most_battles)

    def purchase(self) -> Purchase:
        return Purchase(self.types.counts(self._extra(self.best)), self._price(self.best)) if self.best else Purchase()

    def _extra(self, force: Force) -> Force:
        return tuple([max(0, count - own) for count, own in zip(force, self.owned, strict=True)])

    def _price(self, force: Force | None) -> int:
        return MOST_UNITS * max(self.types.prices) if force is None else self.types.cost(self._extra(force))

    def _consider(self, force: Force) -> None:
        if self.best is None or self._price(force) < self._price(self.best):
            self.best = force
            self.watch.found(f"add {self.types.priced(self._extra(force))}")

    def _wins(self, force: Force) -> bool:
        self.watch(0)
        if self.attacks.battles > self._most_battles:
            raise TooHard
        return self.attacks.succeeds(force)

    def _buy_one_type(self) -> None:
        """Put a ceiling on the search. The strongest for their price come first, and limit the others."""

        def wins(base: Force, place: int, count: int) -> bool:
            return self._wins(with_count(base, place, base[place] + count))

        units = sorted(self.types.units, key=lambda unit: (unit.kind == "air", -unit.attack / unit.cost**2))
        for place, base in product(map(self.types.units.index, units), (self.owned, self.types.none)):
            most = self.owned[place] + self._price(self.best) // self.types.prices[place]
            enough(partial(wins, base, place), min(most, self.attacks.most_units - sum(base)))

    def _cheaper_than(self, force: Force) -> Iterator[Force]:
        """Swap a few of the units that are bought for cheaper ones."""
        prices, extra = self.types.prices, self._extra(force)
        for count in (8, 3, 2, 1, 5):
            for out, into in permutations(range(len(force)), 2):
                if extra[out] >= count:
                    more = (count * prices[out] - 1) // prices[into]
                    yield with_count(with_count(force, out, force[out] - count), into, force[into] + more)

    def _by_the_bounds(self, most_battles: int) -> None:
        attacks, types = self.attacks, self.types

        def bound(box: Box) -> tuple[Rank, Box] | None:
            if attacks.battles > most_battles:
                raise TooHard
            bought = self._extra(box.low)
            spare = self._price(self.best) - types.cost(bought)
            if spare < 0:
                return None
            beyond_the_pool = box._replace(low=tuple(map(max, box.low, self.owned)))
            box = box._replace(high=affordable(beyond_the_pool, types.prices, spare).high)
            rank = types.cost(bought), *tie_break(bought), -sum(box.high)
            return None if attacks.least_loss(box) is None else (rank, box)

        boxes = attacks.boxes_up_to((MOST_UNITS,) * len(self.owned))
        self.best = best_first(boxes, bound, attacks.unbounded, types.prices, self.watch) or self.best
