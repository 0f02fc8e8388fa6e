"""The order of loss that does best for one side."""

from itertools import permutations

from luckless.errors import BadInput
from luckless.plan.judges.choosing import judge_for
from luckless.plan.questions.search import Search
from luckless.plan.result import LossOrder, Pick, Plan
from luckless.plan.search.best import Leader
from luckless.progress import Watch
from luckless.rules.operation.operation import Operation
from luckless.rules.operation.scramble import scrambled_in
from luckless.rules.protocol import ATTACKER, ROLES
from luckless.scenario import Question

MOST_TYPES = 9
_FEW = 50  # orders, which are sooner solved one by one


class LossesSearch(Search):
    """Of an invasion, the order that is sought is the one ashore."""

    def __init__(self, question: Question, watch: Watch) -> None:
        super().__init__(question, watch)
        self.leader, self.battles = Leader[LossOrder](), 0
        self.judge = judge_for(question, question.role, self.effort)
        self.by_default = self._pick(LossOrder())

    def run(self) -> None:
        orders = self._orders()
        if not (self.judge.has_luck and len(orders) > _FEW and self._sift(orders)):
            for order in orders:
                self.battles += 1
                self._offer(order)
                self.report(self.battles / len(orders))
        self.proven = True

    def _offer(self, order: LossOrder) -> None:
        if self.leader.offer(order, self.judge.merit(self._operation(order))):
            names = ", ".join(self.question.rules.edition.units[name].short for name in order.names) or "the default"
            self.watch.found(f"{names}, keep land" if order.keep_land else names)

    def _sift(self, orders: list[LossOrder]) -> bool:
        """Tell whether the orders could be tried from one table."""
        from luckless.plan.exhaustive.orders import best_order, entrants_of
        from luckless.solver.sieve import sieve_for

        operation, role = self._operation(LossOrder()), self.question.role
        if operation.stages[1:] or operation.has_best_play or scrambled_in(operation) is not None:
            return False
        sieve = sieve_for(operation.last, role, orders[-1].keep_land)
        entrants = sieve and entrants_of(orders, lambda order: self._operation(order).last, role, sieve)
        if not (sieve and entrants):
            return False
        self._offer(LossOrder())
        self.leader.best = orders[best_order(entrants, role, sieve, lambda it: self._offer(orders[it]), self.report)]
        self.battles = len(orders)
        return True

    def _orders(self) -> list[LossOrder]:
        """List the default first, and then the orders nearest to it, since a tie keeps the earlier."""
        lineup = self.by_default.setup.lineups[self.question.role]
        types = tuple(dict.fromkeys(lineup.stacks[i].unit.name for i in lineup.real))
        if len(types) > MOST_TYPES:
            why = f"every order is tried, so a side may have at most {MOST_TYPES} types of unit. Leave some out."
            raise BadInput(why)
        keeps = (False, True) if self.question.role == ATTACKER and lineup.ground else (False,)
        return [LossOrder(names, keep_land) for keep_land in keeps for names in ((), *permutations(types))]

    def _operation(self, order: LossOrder) -> Operation:
        battle, key = self.question.battle, ROLES[self.question.role]
        assert battle
        army = battle.armies[key].with_keys(order_of_loss=order.names, keep_land=order.keep_land, keep_land_units=0)
        return self.judge.against_its_best(battle.with_armies(**{key: army}))

    def _pick(self, order: LossOrder) -> Pick:
        return Pick({}, 0, self.judge.show(self._operation(order)))

    def plan(self) -> Plan:
        order = self.leader.best or LossOrder()
        pick = self.by_default if order == LossOrder() else self._pick(order)
        return Plan(self.question, self.proven, [pick], self.battles, order=order, by_default=self.by_default)
