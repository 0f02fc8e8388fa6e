"""The cheapest addition to a defence that stops an attack or, with luck, the best chance that a budget buys."""

from contextlib import suppress

from luckless.plan.questions.search import Search
from luckless.plan.result import Check, Plan
from luckless.plan.search.best import best_force, cheapest_force, check, effort_for_checks, follow
from luckless.plan.search.defences import Defences
from luckless.plan.search.forces import Force, with_count
from luckless.progress import TooHard, Watch, unheard
from luckless.scenario import Least, Question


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
        self.best = cheapest_force(defences, self.watch) if self.to_spend is None else self._best_buy(self.to_spend)
        if judge.is_sure and self.best and any(self.best):
            defences.weighs_losses, defences.on_success = True, unheard
            with suppress(TooHard):  # the loss only breaks ties among the cheapest
                self.best = best_force(defences, Least.COST, self.watch, defences.types.cost(self.best))
        self.proven = True
        if self.best is not None and not (judge.has_luck or judge.is_sure or self.question.then):
            self.check = check(defences, self.best, effort_for_checks(self.watch))

    def _best_buy(self, budget: int) -> Force | None:
        types = self.defences.types
        for place, most in enumerate(self.defences.most):  # so that there is something to show at once
            self.defences.succeeds(with_count(types.none, place, min(most, budget // types.prices[place])))
        return best_force(self.defences, Least.LOSS, self.watch, budget)

    def plan(self) -> Plan:
        force = self.leader.best if self.best is None else self.best
        picks = [] if force is None else [self.defences.pick(force, self.check)]
        return Plan(self.question, self.proven, picks, self.defences.battles, self.defences.at_sea)
