"""What could be added to a defence against one attack."""

from functools import cache, partial
from itertools import groupby

from luckless.errors import blaming
from luckless.plan.judges.judge import NEAR, Judgement
from luckless.plan.search.bounds import more_never_hurts
from luckless.plan.search.boxes import Box, enough
from luckless.plan.search.candidates import Candidates
from luckless.plan.search.forces import Force, UnitTypes, with_count
from luckless.play.tactics.best_play import Effort
from luckless.progress import Progress
from luckless.rules.counts import added
from luckless.rules.forces.army import MOST_UNITS, Army
from luckless.rules.forces.firepower import by_value, fire_of_one
from luckless.rules.forces.order_of_loss import line_up
from luckless.rules.forces.owners import detached, joined, made_of, shares_of, treasuries
from luckless.rules.forces.setup import set_up
from luckless.rules.forces.who_fights import is_at_sea_with_pool, is_landing, may_join
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import DEFENDER
from luckless.scenario import Question


class Defences(Candidates):
    """Without a pool, anything that can defend there may be bought."""

    def __init__(self, question: Question, effort: Effort) -> None:
        (attacker,), have, pool, fleets = question.against, question.have, question.pool, question.fleets
        super().__init__(question, DEFENDER, effort, attacker, have)
        edition, certain = self.edition, [attacker.units, have.units]
        self.at_sea = not fleets and is_at_sea_with_pool(edition, attacker, certain, pool.units if pool else {})
        self.at_sea = self.at_sea if question.at_sea is None else question.at_sea
        offered = (edition.units[name] for name in (pool.units if pool else edition.units))
        fit = (unit for unit in offered if may_join(unit, DEFENDER, self.at_sea) and unit.kind != "building")
        fit = (unit for unit in fit if not unit.unfollowed)
        self.types = UnitTypes(edition.with_tech(shares_of(pool or have)[0].tech), (unit.name for unit in fit))
        units, self.room = self.types.units, MOST_UNITS - have.size
        self.most = self.types.force(pool.units) if pool else (self.room,) * len(units)
        involved = [*self.types.names, *attacker.units, *attacker.cargo, *have.units]
        bounded = self._are_bounded(involved, is_landing(edition, attacker, False)) and self._waves_are_bounded()
        self.unbounded = [i for i, unit in enumerate(units) if not bounded or unit.kind == "gun"]
        for i, unit in enumerate(units):
            if not edition.fights(unit):  # one gun fires however many stand there
                self.most = with_count(self.most, i, min(self.most[i], 1))
        if bounded and not pool:
            self._leave_out_dearer_twins()
        fighting = (edition.units[name] for name in (*self.types.names, *have.units))
        is_plain = all(
            unit.hits == 1 and not unit.lost_last and (unit.kind != "gun" or not unit.defence) for unit in fighting
        )
        self._may_imagine = bounded and self.judge.has_luck and is_plain and not fleets
        self._may_imagine &= not (question.then and have.orders.order_of_loss)  # it may keep its guns for a later wave
        has_a_search = any(army.orders.best_play for army in (attacker, have))
        # Where every force must be tried, those with luck share their passes.
        self.suits_lots = not bounded and self.judge.has_luck and not (has_a_search or fleets or question.then)
        self._imagined = cache(self._judge_imagined)

    def _waves_are_bounded(self) -> bool:
        """Tell whether proof 8 of bounds.py holds. Each wave is also checked, so that a bad one is refused at once."""
        question, edition, have = self.question, self.edition, self.defender
        for number, wave in enumerate(question.then):
            with blaming("then", number):
                set_up(edition, wave, Army(), question.rules.house_rules, question.rules.luck, self.at_sea)
        if question.then and any(army.orders.best_play for army in (self.attacker, have, *question.then)):
            return False
        if question.then[1:] and not self.judge.has_luck and treasuries(have):
            return False
        units = ((wave, map(edition.units.__getitem__, (*wave.units, *wave.cargo))) for wave in question.then)
        return all(
            more_never_hurts(own, wave, have, is_landing(edition, wave, False), (), self.judge.has_luck)
            for wave, own in units
        )

    def _leave_out_dearer_twins(self) -> None:
        """Apply proof 4 of bounds.py."""
        one_of_each = {unit.name: 1 for unit in self.types.units if self.edition.fights(unit)}
        lineup, _ = line_up(self.edition, DEFENDER, Army(one_of_each, orders=self.defender.orders))
        for dice, run in groupby(lineup.real, lambda i: by_value(fire_of_one(lineup, i))):
            twins = [lineup.stacks[i].unit for i in run] if any(dice) else []
            for unit in twins:
                if unit.cost > min(twin.cost for twin in twins):
                    self.most = with_count(self.most, self.types.units.index(unit), 0)

    def operation(self, force: Force) -> Operation:
        counts, pool = self.types.counts(force), self.question.pool
        if pool and pool.owners and counts:  # allies' units stay their own
            more = made_of(Army(), shares_of(detached(pool, counts)))
            return self._set_up(self.attacker, joined(self.defender, more))
        return self._set_up(self.attacker, self.defender._replace(units=added(self.defender.units, counts)))

    def least_loss_for(self, box: Box, spare: int) -> int | None:
        """Apply proof 9 of bounds.py, where several types vie for the money."""
        low, high = box
        open_types = [i for i in range(len(low)) if low[i] < high[i]]
        if not (open_types[1:] and self._may_imagine and self.is_settled(box) and sum(high) <= self.room):
            return self.least_loss(box)
        best, bought, units = list(low), 0, self.types.units
        for value in sorted({units[i].defence for i in open_types}, reverse=True):
            as_good = [i for i in open_types if units[i].defence >= value]
            most = min(sum([high[i] - low[i] for i in as_good]), spare // min([self.types.prices[i] for i in as_good]))
            best[next(i for i in as_good if units[i].defence == value)] += most - bought
            bought = most
        judgement = self._imagined(tuple(best))
        return judgement.floor if judgement.chance >= self.wanted - NEAR else None

    def _judge_imagined(self, force: Force) -> Judgement:
        self.battles += 1
        units = added(self.defender.units, self.types.counts(force))
        weakest_first = tuple(sorted(units, key=lambda name: self.edition.units[name].defence))
        army = self.defender._replace(units=units).with_keys(order_of_loss=weakest_first)
        return self.judge.at_best(self._set_up(self.attacker, army))

    def between(self, attacker: Army, defender: Army, effort: Effort) -> "Defences":
        return Defences(self.question._replace(against=(attacker,), have=defender), effort)

    def find_a_ceiling(self, progress: Progress) -> int | None:
        """Try one type at a time. The strongest for their price come first, and limit the others."""
        types, ceiling = self.types, self.question.budget
        if self.succeeds(types.none):
            return 0

        def holds(place: int, count: int) -> bool:
            progress(0)
            return self.succeeds(with_count(types.none, place, count))

        for place in sorted(range(len(types.units)), key=lambda i: -types.units[i].defence / types.prices[i] ** 2):
            most = self.most[place] if ceiling is None else min(self.most[place], ceiling // types.prices[place])
            if count := enough(partial(holds, place), most):
                ceiling = count * types.prices[place]
        if ceiling is None and not self.question.pool:  # nothing limits the mixes of types, so none is tried
            self.most = types.none
        return ceiling
