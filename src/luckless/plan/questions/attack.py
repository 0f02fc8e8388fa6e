"""The force within a pool that takes a target at the least cost, or with the least loss."""

from contextlib import suppress
from typing import TYPE_CHECKING

from luckless.errors import BadInput
from luckless.plan.questions.search import Search
from luckless.plan.questions.shortfall import Shortfall
from luckless.plan.result import Check, Choice, Plan, Quote
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.best import best_force, cheapest_force, check, effort_for_checks, follow, rank
from luckless.plan.search.boxes import count_up_to
from luckless.plan.search.forces import Force
from luckless.progress import TooHard, Watch, unheard
from luckless.rules.counts import without
from luckless.scenario import Least, Question

if TYPE_CHECKING:
    from luckless.plan.exhaustive.chances import Chances

QUOTED = (0.5, 0.75, 0.9, 0.95, 0.99)  # the chances whose cost is shown
_FEW_WITH_LUCK, _MOST_WITH_LUCK = 60, 4_000_000  # forces, between which a table of them all pays
_MOST_IN_BULK = 60_000_000  # forces
_BATTLES_A_FORCE = 1 / 750  # what a force costs in bulk, measured in battles of the engine
_BATTLES_TO_START = 500  # and what it costs to begin


class AttackSearch(Search):
    def __init__(self, question: Question, watch: Watch) -> None:
        super().__init__(question, watch)
        self.attacks = Attacks(question, self.effort)
        self.least = Least.LOSS if question.aims_at_the_trade else question.least
        self.attacks.weighs_losses = question.aims_at_the_trade
        self.leader = follow(self.attacks, self.least, watch)
        self.best: Force | None = None
        self.check: Check | None = None
        self.alternatives: list[Choice] = []
        self.quotes: list[Quote] = []
        self.shortfall: Shortfall | None = None
        self._chances: Chances | None = None
        self._pareto: dict[Force, tuple[int, int]] | None = None

    def run(self) -> None:
        attacks, judge = self.attacks, self.attacks.judge
        self._find_the_best()
        self.proven, attacks.on_success = self.best is not None, unheard
        if judge.has_luck:
            for wanted in QUOTED:
                self.quotes.append(self._quote(wanted))
        if self.best is None:
            self.shortfall = Shortfall(attacks, self.watch)
            with suppress(BadInput):  # the odds of a vast purchase may be refused as too large
                self.shortfall.run()
                self.proven = not self.shortfall.attacks.judge.effort.has_doubts
        elif not judge.has_luck and not judge.is_sure:
            self.alternatives = [] if self.question.aims_at_the_trade else self._other_trades(self.best)
            self.check = check(attacks, self.best, effort_for_checks(self.watch))

    def _find_the_best(self) -> None:
        attacks, least = self.attacks, self.least
        if attacks.judge.is_sure:  # its losses are slow to tell, so they are weighed only once a force is known
            self.best = cheapest_force(attacks, self.watch)
            if self.best is None:
                return
            attacks.weighs_losses, attacks.on_success = True, unheard
            ceiling: int | None = attacks.types.cost(self.best)
        elif self._suits_a_table():
            from luckless.plan.exhaustive.chances import Chances

            attacks.weighs_losses = least == Least.LOSS
            attacks.a_cheap_winner(attacks.most, self.watch)  # so that there is something to show at once
            self._chances = Chances(attacks, least, self.report)
            self.best = self._chances.best(least)
            return
        elif attacks.judge.has_luck:  # the chance breaks ties in the cost, unless the loss is what counts
            attacks.weighs_losses = least == Least.LOSS
            ceiling = attacks.find_a_ceiling(self.watch)
        else:
            ceiling = attacks.types.cost(attacks.most)
            attacks.succeeds(attacks.most)  # so that there is something to show at once
        self.best = self._best_force(least, ceiling if least == Least.COST else None)

    def _suits_a_table(self) -> bool:
        """Against a scramble, a table has only the figure that the defender chooses by."""
        attacks = self.attacks
        if not attacks.judge.has_luck or not _FEW_WITH_LUCK < count_up_to(attacks.most) <= _MOST_WITH_LUCK:
            return False
        if self.least == Least.COST and attacks.bounded:
            return False
        from luckless.plan.exhaustive.means import suits_one_lineup

        is_by_chance = self.least == Least.COST and not self.question.hold
        return suits_one_lineup(attacks) and (is_by_chance or not attacks.defender.has_yet_to_scramble)

    def _best_force(self, least: Least, budget: int | None = None) -> Force | None:
        """Search by the bounds for as long as that is quicker, and then try the whole pool in bulk."""
        attacks, forces = self.attacks, count_up_to(self.attacks.most)
        if not (_BATTLES_TO_START < forces <= _MOST_IN_BULK and attacks.suits_bulk):
            return best_force(attacks, least, self.watch, budget)

        def while_quicker(done: float) -> None:
            self.watch(done)
            if not attacks.bounded or attacks.battles > _BATTLES_TO_START + forces * _BATTLES_A_FORCE:
                raise TooHard

        if self._pareto is None:
            with suppress(TooHard):
                return best_force(attacks, least, while_quicker, budget)
            from luckless.plan.exhaustive.pareto import pareto_front

            self._pareto = pareto_front(attacks, self.watch)
        front = self._pareto
        within = (force for force, (cost, _) in front.items() if budget is None or cost <= budget)
        return min(within, key=lambda force: rank(least, *front[force], force), default=None)

    def _other_trades(self, best: Force) -> list[Choice]:
        """Find the other end of the trade between cost and loss, and the least loss on two budgets between."""
        types = self.attacks.types
        other = self._best_force(Least.LOSS if self.question.least == Least.COST else Least.COST) or best
        low, high = sorted(map(types.cost, (best, other)))
        budgets = {low + (high - low) // 5, (low + high) // 2} - {low, high}
        found = {other, *(self._best_force(Least.LOSS, budget) or best for budget in budgets)}
        others = sorted(found - {best}, key=types.cost)
        return [Choice(types.counts(force), types.cost(force), self.attacks.loss(force)) for force in others]

    def _quote(self, wanted: float) -> Quote:
        attacks, is_known = self.attacks, (wanted, Least.COST) == (self.question.chance, self.least)
        attacks.wanted, attacks.weighs_losses = wanted, False
        if is_known:
            force = self.best
        else:
            force = self._chances.best(Least.COST) if self._chances else cheapest_force(attacks, self.watch)
        if force is None:
            return Quote(wanted)
        return Quote(wanted, attacks.types.counts(force), attacks.types.cost(force), attacks.judgement(force).chance)

    def plan(self) -> Plan:
        attacks, force = self.attacks, self.leader.best if self.best is None else self.best
        plan = Plan(self.question, self.proven, battles=attacks.battles, at_sea=attacks.at_sea, quotes=self.quotes)
        if force is None:
            return plan._replace(purchase=self.shortfall.purchase()) if self.shortfall else plan._replace(quotes=())
        pick = attacks.pick(force, self.check)
        home = without(attacks.attacker.units, pick.force)
        return plan._replace(picks=[pick], home=home, alternatives=self.alternatives)
