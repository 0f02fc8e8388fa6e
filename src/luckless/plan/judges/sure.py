"""The judge of luckless battles with both sides on best play. What it accepts holds against every reply."""

from luckless.plan.judges.judge import Judgement
from luckless.plan.judges.orders import OrdersJudge
from luckless.play.fight import Fight, fight, fight_session
from luckless.play.tactics.best_play import BestPlay, Effort
from luckless.play.tactics.best_so_far import BestSoFar
from luckless.play.tactics.tactics import Tactics
from luckless.rules.operation.operation import Operation
from luckless.rules.operation.scramble import scrambles, scrambling
from luckless.rules.protocol import ATTACKER

_STEPS_TO_SET_UP = 3


class SureJudge(OrdersJudge):
    is_sure = True

    def against_its_best(self, operation: Operation) -> Operation:
        """An attack is sure only if it is so against every scramble."""
        choices = (scrambling(operation, aircraft) for aircraft in scrambles(operation) if self.role == ATTACKER)
        beaten = next((each for each in choices if not self.value(each).chance), None)
        return beaten or super().against_its_best(operation)

    def value(self, operation: Operation) -> Judgement:
        """The loss takes a far longer search than the capture, so it is left at 0."""
        self.effort.spend(_STEPS_TO_SET_UP)
        falls = BestPlay(operation, effort=self.effort, counts_trade=False, hold=self.hold).is_sure()
        return Judgement(falls == (self.role == ATTACKER))

    def loss(self, operation: Operation) -> int:
        search, session = BestPlay(operation, effort=self.effort, hold=self.hold), fight_session(operation)
        return session.finish(lambda decision: search.answer(session.state, decision)).result.sides[self.role].ipc_lost

    def show(self, operation: Operation) -> Fight:
        """If the trade is too much to search, the line that is shown still takes or holds the place."""
        search = BestSoFar(operation, effort=Effort(self.effort.watch), hold=self.hold)
        done = fight(operation, tactics=Tactics(operation, search=search))
        if not done.proof or done.proof.takes == done.result.is_taken_with(self.hold):
            return done
        return self.deciding_line(operation, Effort())._replace(proven=False)

    def deciding_line(self, operation: Operation, effort: Effort) -> Fight:
        """Return the fight in which each side keeps to its standing orders, except where the capture hangs on it."""
        search = BestSoFar(operation, effort=effort, counts_trade=False, hold=self.hold)
        return fight(operation, tactics=Tactics(operation, search=search))
