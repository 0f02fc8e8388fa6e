"""What could be added to a defence against one attack."""

from functools import partial
from itertools import groupby

from luckless.plan.judges.choosing import judge_for
from luckless.plan.search.bounds import more_never_hurts
from luckless.plan.search.boxes import enough
from luckless.plan.search.candidates import Candidates
from luckless.plan.search.forces import Force, UnitTypes, with_count
from luckless.play.tactics.best_play import Effort
from luckless.progress import Progress
from luckless.rules.counts import added
from luckless.rules.forces.army import MOST_UNITS, Army
from luckless.rules.forces.firepower import by_value, fire_of_one
from luckless.rules.forces.order_of_loss import line_up
from luckless.rules.forces.who_fights import is_at_sea_with_pool, is_landing, may_join
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.scenario import Question


class Defences(Candidates):
    """Without a pool, anything that can defend there may be bought."""

    def __init__(self, question: Question, effort: Effort) -> None:
        (attacker,), have, pool, fleets = question.against, question.have, question.pool, question.fleets
        super().__init__(question, judge_for(question, DEFENDER, effort, attacker, have))
        self.attacker, self.have, edition = attacker, have, question.rules.edition
        certain = [attacker.units, have.units]
        self.at_sea = not fleets and is_at_sea_with_pool(edition, attacker, certain, pool.units if pool else {})
        offered = (edition.units[name] for name in (pool.units if pool else edition.units))
        fit = (unit for unit in offered if may_join(unit, DEFENDER, self.at_sea) and unit.kind != "building")
        self.types = UnitTypes(edition, (unit.name for unit in fit))
        units, self.room = self.types.units, MOST_UNITS - have.size
        self.most = self.types.force(pool.units) if pool else (self.room,) * len(units)
        others = [*attacker.units, *attacker.cargo, *have.units, *(fleets[ATTACKER].cargo if fleets else ())]
        involved = [*units, *(edition.units[name] for name in others)]
        may_land = bool(fleets) or is_landing(edition, attacker, False)
        bounded = not self.at_sea and more_never_hurts(involved, attacker, have, may_land, fleets or ())
        self.unbounded = [i for i, unit in enumerate(units) if not bounded or unit.kind == "gun"]
        for i, unit in enumerate(units):
            if not edition.fights(unit):  # one gun fires however many stand there
                self.most = with_count(self.most, i, min(self.most[i], 1))
        if bounded and not pool:
            self._leave_out_dearer_twins()

    def _leave_out_dearer_twins(self) -> None:
        """Apply proof 4 of bounds.py."""
        edition = self.types.edition
        one_of_each = Army({unit.name: 1 for unit in self.types.units if edition.fights(unit)}, orders=self.have.orders)
        lineup, _ = line_up(edition, DEFENDER, one_of_each)
        for dice, run in groupby(lineup.real, lambda i: by_value(fire_of_one(lineup, i))):
            twins = [lineup.stacks[i].unit for i in run] if any(dice) else []
            for unit in twins:
                if unit.cost > min(twin.cost for twin in twins):
                    self.most = with_count(self.most, self.types.units.index(unit), 0)

    def operation(self, force: Force) -> Operation:
        return self._set_up(self.attacker, self.have._replace(units=added(self.have.units, self.types.counts(force))))

    def on_best_play(self, effort: Effort) -> "Defences":
        attacker, have = (army.with_keys(best_play=True) for army in (self.attacker, self.have))
        return Defences(self.question._replace(against=(attacker,), have=have), effort)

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
