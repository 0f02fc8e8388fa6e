"""The cheapest addition to a defence that stops an attack."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

from luckless.plan.search import Box, Interrupted, Point, Rank, affordable, best_first, enough, with_count
from luckless.plan.target import Shelf, check_pool, tie_break
from luckless.play.fight import Fight, fight
from luckless.progress import Progress, unheard
from luckless.rules.counts import added
from luckless.rules.forces.army import MOST_UNITS, Army
from luckless.rules.forces.lineup import value_of
from luckless.rules.forces.order_of_loss import line_up
from luckless.rules.forces.setup import Invasion, Rules, set_up
from luckless.rules.forces.who_fights import is_at_sea_with_pool, may_join
from luckless.rules.invasion import Fleets, set_up_invasion
from luckless.rules.protocol import DEFENDER


class DefencePlan(NamedTuple):
    force: dict[str, int]
    cost: int
    fight: Fight
    battles: int
    proven: bool = True


class NoDefence(NamedTuple):
    at_sea: bool
    from_pool: bool


class _Defence:
    def __init__(self, rules: Rules, attacker: Army, have: Army, pool: Army | None, fleets: Fleets | None) -> None:
        edition = rules.edition
        self.rules, self.attacker, self.have, self.fleets = rules, attacker, have, fleets
        certain = [attacker.units, have.units]
        self.at_sea = not fleets and is_at_sea_with_pool(edition, attacker, certain, pool.units if pool else {})
        offered = (edition.units[name] for name in (pool.units if pool else edition.units))
        fit = (unit for unit in offered if may_join(unit, DEFENDER, self.at_sea) and unit.kind != "building")
        self.shelf = Shelf(edition, (unit.name for unit in fit))
        self.room = MOST_UNITS - have.size
        self.most = self.shelf.point(pool.units) if pool else (self.room,) * len(self.shelf.units)
        bounded = not self.at_sea and not attacker.orders.may_break_off  # see bounds.py
        self.unbounded = [i for i, unit in enumerate(self.shelf.units) if not bounded or unit.kind == "gun"]
        for i, unit in enumerate(self.shelf.units):
            if not edition.fights(unit):  # one gun fires however many stand there
                self.most = with_count(self.most, i, min(self.most[i], 1))
        if bounded and not pool:
            self._leave_out_dearer_twins()
        self.losses: dict[Point, int | None] = {}
        self.best: Point | None = None

    def _leave_out_dearer_twins(self) -> None:
        """Proof 4 of bounds.py."""
        edition = self.rules.edition
        one_of_each = Army({unit.name: 1 for unit in self.shelf.units if edition.fights(unit)}, orders=self.have.orders)
        in_order = [stack.unit for stack in line_up(edition, DEFENDER, one_of_each)[0].stacks]
        for value, run in groupby(in_order, lambda unit: value_of(unit, DEFENDER)):
            twins = list(run) if value else []
            for unit in twins:
                if unit.cost > min(twin.cost for twin in twins):
                    self.most = with_count(self.most, self.shelf.units.index(unit), 0)

    def fight(self, force: Point) -> Fight:
        defender = self.have._replace(units=added(self.have.units, self.shelf.counts(force)))
        if self.fleets:
            return fight(set_up_invasion(self.rules, Invasion(*self.fleets, self.attacker, defender)))
        return fight(set_up(self.rules.edition, self.attacker, defender, self.rules.house_rules, at_sea=self.at_sea))

    def loss(self, force: Point) -> int | None:
        """What the defender loses while stopping the attack. None if it does not stop it."""
        if sum(force) > self.room:  # only ever the corner of a box: it rules nothing out
            return 0
        if force not in self.losses:
            result = self.fight(force).result
            self.losses[force] = None if result.taken else result.sides[DEFENDER].ipc_lost
            if not result.taken and (self.best is None or self.shelf.cost(force) < self.shelf.cost(self.best)):
                self.best = force
        return self.losses[force]

    def find_a_ceiling(self) -> None:
        for place, most in enumerate(self.most):
            enough(partial(self._holds_with, place), most)

    def _holds_with(self, place: int, count: int) -> bool:
        return self.loss(with_count(self.shelf.none, place, count)) is not None

    def bound(self, box: Box) -> tuple[Rank, Box] | None:
        cost = self.shelf.cost(box[0])
        if sum(box[0]) > self.room or (self.best is not None and cost > self.shelf.cost(self.best)):
            return None
        if self.best is not None:
            box = affordable(box, self.shelf.prices, self.shelf.cost(self.best) - cost)
        low, high = box
        loss: int | None = 0
        if all(low[i] == high[i] for i in self.unbounded):
            loss = self.loss(high)
        return None if loss is None else ((cost, loss if low == high else 0, *tie_break(low)), box)

    def plan(self, force: Point, proven: bool) -> DefencePlan:
        shelf = self.shelf
        return DefencePlan(shelf.counts(force), shelf.cost(force), self.fight(force), len(self.losses), proven)


def plan_defence(
    rules: Rules,
    attacker: Army,
    have: Army,
    pool: Army | None = None,
    progress: Progress = unheard,
    fleets: Fleets | None = None,
) -> DefencePlan | NoDefence:
    if pool:
        check_pool(pool)
    search = _Defence(rules, attacker, have, pool, fleets)
    best: Point | None = search.shelf.none
    try:
        if search.loss(search.shelf.none) is None:
            search.find_a_ceiling()
            best = None
            if pool or search.best is not None:
                boxes = [(search.shelf.none, search.most)]
                best = best_first(boxes, search.bound, search.unbounded, search.shelf.prices, progress)
    except KeyboardInterrupt:
        raise Interrupted(search.best and search.plan(search.best, False)) from None
    return NoDefence(search.at_sea, pool is not None) if best is None else search.plan(best, True)
