"""The cheapest addition to a defence that stops an attack."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from luckless.plan.judges.sure import EFFORT_FOR_A_CHECK, Check, best_line, best_result, checked, is_sure, on_best_play
from luckless.plan.search.attacks import UnitTypes, tie_break
from luckless.plan.search.bounds import more_never_hurts
from luckless.plan.search.boxes import Box, Force, Interrupted, Rank, affordable, best_first, enough, with_count
from luckless.play.fight import Fight, fight
from luckless.play.tactics.best_play import Effort, TooHard
from luckless.progress import UNWATCHED, OutOfTime, Watch, unheard
from luckless.rules.counts import added
from luckless.rules.forces.army import MOST_UNITS, Army
from luckless.rules.forces.firepower import by_value, fire_of_one
from luckless.rules.forces.order_of_loss import line_up
from luckless.rules.forces.setup import Invasion, Rules, Setup, set_up
from luckless.rules.forces.who_fights import is_at_sea_with_pool, is_landing, may_join
from luckless.rules.operation.invasion import Fleets, set_up_invasion
from luckless.rules.protocol import ATTACKER, DEFENDER


class DefencePlan(NamedTuple):
    force: dict[str, int]
    cost: int
    fight: Fight
    battles: int
    proven: bool = True
    check: Check = Check(None)


class NoDefence(NamedTuple):
    at_sea: bool
    from_pool: bool
    wanted: float | None = None  # the chance, under dice or Low Luck
    budget: int | None = None


class Defence:
    """One attack, against which additions are being tried."""

    def __init__(
        self,
        rules: Rules,
        attacker: Army,
        have: Army,
        pool: Army | None,
        fleets: Fleets | None,
        watch: Watch,
        budget: int | None = None,
    ) -> None:
        if pool:
            pool.check_is_plain()
        edition = rules.edition
        self.rules, self.attacker, self.have, self.pool, self.fleets = rules, attacker, have, pool, fleets
        self.watch, self.effort, self.budget = watch, Effort(watch), budget
        certain = [attacker.units, have.units]
        self.at_sea = not fleets and is_at_sea_with_pool(edition, attacker, certain, pool.units if pool else {})
        offered = (edition.units[name] for name in (pool.units if pool else edition.units))
        fit = (unit for unit in offered if may_join(unit, DEFENDER, self.at_sea) and unit.kind != "building")
        self.types = UnitTypes(edition, (unit.name for unit in fit))
        self.room = MOST_UNITS - have.size
        self.most = self.types.force(pool.units) if pool else (self.room,) * len(self.types.units)
        others = [*attacker.units, *attacker.cargo, *have.units, *(fleets[ATTACKER].cargo if fleets else ())]
        bounded = not self.at_sea and more_never_hurts(
            [*self.types.units, *(edition.units[name] for name in others)],
            attacker,
            have,
            bool(fleets) or is_landing(edition, attacker, False),
        )
        self.unbounded = [i for i, unit in enumerate(self.types.units) if not bounded or unit.kind == "gun"]
        for i, unit in enumerate(self.types.units):
            if not edition.fights(unit):  # one gun fires however many stand there
                self.most = with_count(self.most, i, min(self.most[i], 1))
        if bounded and not pool:
            self._leave_out_dearer_twins()
        self.losses: dict[Force, int | None] = {}
        self.best: Force | None = None

    def _leave_out_dearer_twins(self) -> None:
        """Proof 4 of bounds.py."""
        edition = self.rules.edition
        one_of_each = Army({unit.name: 1 for unit in self.types.units if edition.fights(unit)}, orders=self.have.orders)
        lineup, _ = line_up(edition, DEFENDER, one_of_each)
        for dice, run in groupby(lineup.real, lambda i: by_value(fire_of_one(lineup, i))):
            twins = [lineup.stacks[i].unit for i in run] if any(dice) else []
            for unit in twins:
                if unit.cost > min(twin.cost for twin in twins):
                    self.most = with_count(self.most, self.types.units.index(unit), 0)

    def setup(self, force: Force) -> Setup:
        defender = self.have._replace(units=added(self.have.units, self.types.counts(force)))
        if self.fleets:
            return set_up_invasion(self.rules, Invasion(*self.fleets, self.attacker, defender))
        edition, house_rules, luck = self.rules
        return set_up(edition, self.attacker, defender, house_rules, luck, self.at_sea)

    def fight(self, force: Force) -> Fight:
        return fight(self.setup(force))

    def judge(self, force: Force) -> int | None:
        """What the defender loses while stopping the attack. None if it does not stop it."""
        result = self.fight(force).result
        return None if result.taken else result.sides[DEFENDER].ipc_lost

    def loss(self, force: Force) -> int | None:
        if sum(force) > self.room:  # only ever the corner of a box: it rules nothing out
            return 0
        if force not in self.losses:
            self.losses[force] = self.judge(force)
            if self.losses[force] is not None and self.types.cost(force) < self._limit + (self.best is None):
                self.tell(force)
        return self.losses[force]

    def tell(self, force: Force) -> None:
        self.best = force
        self.watch.found(self.types.priced(force))

    @property
    def _limit(self) -> int:
        """The most that is worth spending."""
        if self.best is not None:
            return self.types.cost(self.best)
        return self.types.cost(self.most) if self.budget is None else self.budget

    def cheapest(self) -> Force | None:
        types = self.types
        if self.loss(types.none) is not None:
            return types.none
        # For a ceiling. The strongest for their price come first, and limit the others.
        for place in sorted(range(len(types.units)), key=lambda i: -types.units[i].defence / types.prices[i] ** 2):
            enough(partial(self._holds_with, place), min(self.most[place], self._limit // types.prices[place]))
        if self.best is None and not self.pool and self.budget is None:
            return None
        return best_first([(types.none, self.most)], self.bound, self.unbounded, types.prices, self.watch)

    def _holds_with(self, place: int, count: int) -> bool:
        self.watch(0)
        return self.loss(with_count(self.types.none, place, count)) is not None

    def exact_loss(self, force: Force, loss: int) -> int:
        return loss

    def bound(self, box: Box) -> tuple[Rank, Box] | None:
        cost = self.types.cost(box[0])
        if sum(box[0]) > self.room or cost > self._limit:
            return None
        low, high = box = affordable(box, self.types.prices, self._limit - cost)
        loss: int | None = 0
        if all(low[i] == high[i] for i in self.unbounded):
            loss = self.loss(high)
        return (
            None if loss is None else ((cost, self.exact_loss(low, loss) if low == high else 0, *tie_break(low)), box)
        )

    def plan(self, force: Force, proven: bool) -> DefencePlan:
        types = self.types
        return DefencePlan(types.counts(force), types.cost(force), self.fight(force), len(self.losses), proven)


class _SureDefence(Defence):
    """The loss takes a far longer search than the capture, so it only breaks the ties among the cheapest."""

    weighs_losses = False

    def judge(self, force: Force) -> int | None:
        return None if is_sure(self.setup(force), self.effort) else 0

    def exact_loss(self, force: Force, loss: int) -> int:
        return best_result(self.setup(force), self.effort).sides[DEFENDER].ipc_lost if self.weighs_losses else 0

    def fight(self, force: Force) -> Fight:
        return best_line(self.setup(force), Effort(self.watch))


def plan_defence(
    rules: Rules,
    attacker: Army,
    have: Army,
    pool: Army | None = None,
    watch: Watch = UNWATCHED,
    fleets: Fleets | None = None,
    budget: int | None = None,
) -> DefencePlan | NoDefence:
    must_be_sure = attacker.orders.best_play and have.orders.best_play
    search = (_SureDefence if must_be_sure else Defence)(rules, attacker, have, pool, fleets, watch, budget)
    try:
        best = search.cheapest()
        if isinstance(search, _SureDefence) and best:
            search.weighs_losses = True
            with suppress(TooHard):
                best = search.cheapest()
    except (KeyboardInterrupt, TooHard) as why:
        raise Interrupted(why, search.best and search.plan(search.best, False)) from None
    if best is None:
        return NoDefence(search.at_sea, pool is not None, None, budget)
    return search.plan(best, True)._replace(check=Check(True) if must_be_sure else _check(search, best))


def _check(search: Defence, force: Force) -> Check:
    """If best play beats the addition, with the cheapest sure one that there is time to find."""
    effort, found = Effort(search.watch, EFFORT_FOR_A_CHECK), Check(None)
    with suppress(OutOfTime):
        found = checked(search.setup(force), False, effort)
    if found.sure is not False:
        return found
    armies = on_best_play(search.attacker), on_best_play(search.have)
    sure = _SureDefence(
        search.rules, *armies, search.pool, search.fleets, replace(search.watch, found=unheard), search.budget
    )
    sure.effort = effort
    try:
        best, is_cheapest = sure.cheapest(), True
    except (OutOfTime, TooHard):
        best, is_cheapest = sure.best, False
    return found.beside(sure.types, best, is_cheapest)
