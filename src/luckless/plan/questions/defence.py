"""The cheapest addition to a defence that stops an attack or, with luck, the best chance that a budget buys."""

from contextlib import suppress
from itertools import islice

from luckless.plan.questions.search import Search
from luckless.plan.result import Check, Plan
from luckless.plan.search.best import best_force, check, effort_for_checks, follow
from luckless.plan.search.boxes import costing_at_most
from luckless.plan.search.defences import Defences
from luckless.plan.search.forces import Force, with_count
from luckless.progress import TooHard, Watch, unheard
from luckless.scenario import Least, Question

_BAND, _A_LOT = 10, 10_000  # IPC, and forces
_GROWTH = 5  # the forces within a cost grow with about this power of it


class DefenceSearch(Search):
    def __init__(self, question: Question, watch: Watch) -> None:
        super().__init__(question, watch)
        self.defences = Defences(question, self.effort)
        # With no chance to reach, every force succeeds, and its loss is the chance that the place falls.
        self.to_spend = None if self.defences.wanted else question.budget
        self.leader = follow(self.defences, Least.COST if self.to_spend is None else Least.LOSS, watch)
        self.best: Force | None = None
        self.check: Check | None = None

    def run(self) -> None:
        defences, judge = self.defences, self.defences.judge
        self.best = self._cheapest() if self.to_spend is None else self._best_buy(self.to_spend)
        if judge.is_sure and self.best and any(self.best):
            defences.weighs_losses, defences.on_success = True, unheard
            with suppress(TooHard):  # the loss only breaks ties among the cheapest
                self.best = best_force(defences, Least.COST, self.watch, defences.types.cost(self.best))
        self.proven = True
        if self.best is not None and not (judge.has_luck or judge.is_sure or self.question.then):
            self.check = check(defences, self.best, effort_for_checks(self.watch))

    def _cheapest(self) -> Force | None:
        ceiling = self.defences.find_a_ceiling(self.watch)
        if self.defences.suits_lots:
            self._try_all(self.defences.types.cost(self.defences.most) if ceiling is None else ceiling)
            return self.leader.best
        return best_force(self.defences, Least.COST, self.watch, ceiling)

    def _try_all(self, ceiling: int) -> None:
        """Judge the forces by the thousand, the cheapest first, until the leader is the best within the ceiling."""
        types, most, limit = self.defences.types, self.defences.most, -1
        while limit < ceiling:
            tried, limit = limit, min(ceiling, limit + _BAND)
            band = (force for force in costing_at_most(most, types.prices, limit) if types.cost(force) > tried)
            while lot := list(islice(band, _A_LOT)):
                self.defences.judge_together(lot)
                self.report((max(0, tried) / max(1, ceiling)) ** _GROWTH)
            if self.to_spend is None and self.leader.best is not None:
                ceiling = min(ceiling, types.cost(self.leader.best))

    def _best_buy(self, budget: int) -> Force | None:
        types = self.defences.types
        for place, most in enumerate(self.defences.most):  # so that there is something to show at once
            self.defences.succeeds(with_count(types.none, place, min(most, budget // types.prices[place])))
        if self.defences.suits_lots:
            self._try_all(min(budget, types.cost(self.defences.most)))
            return self.leader.best
        return best_force(self.defences, Least.LOSS, self.watch, budget)

    def plan(self) -> Plan:
        force = self.leader.best if self.best is None else self.best
        picks = [] if force is None else [self.defences.pick(force, self.check)]
        return Plan(self.question, self.proven, picks, self.defences.battles, self.defences.at_sea)
