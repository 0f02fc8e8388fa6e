"""The judge of luckless battles with both sides on best play. What it accepts holds against every reply."""

from itertools import chain

from luckless.plan.judges.judge import Judgement
from luckless.plan.judges.orders import OrdersJudge
from luckless.play.fight import Fight, fight, fight_session, with_its_net
from luckless.play.tactics.best_play import BestPlay, Effort
from luckless.play.tactics.best_so_far import BestSoFar
from luckless.play.tactics.tactics import Tactics
from luckless.rules.operation.operation import Operation
from luckless.rules.operation.scramble import scrambled_in, scrambles, scrambling, undecided
from luckless.rules.protocol import ATTACKER

_STEPS_TO_SET_UP = 3


class SureJudge(OrdersJudge):
    is_sure = True

    def __init__(self, role: int, effort: Effort, hold: int = 0, may_scramble: bool = False) -> None:
        """If the defender `may_scramble` as it likes, an attack is sure only if it is so against every choice."""
        super().__init__(role, effort, hold)
        self._may_scramble = may_scramble and role == ATTACKER

    def value(self, operation: Operation) -> Judgement:
        """The loss takes a far longer search than the capture, so it is left at 0."""
        return Judgement(self.failure_in(operation) is None)

    def failure_in(self, operation: Operation) -> Operation | None:
        """Return the operation, with the scramble that it takes, if best play can beat the side in it."""
        still_open = undecided(operation) if self._may_scramble else operation
        others = (scrambling(still_open, it) for it in scrambles(still_open) if it != scrambled_in(operation))
        for each in chain([operation], others):
            self.effort.spend(_STEPS_TO_SET_UP)
            falls = BestPlay(each, effort=self.effort, counts_trade=False, hold=self.hold).is_sure()
            if falls != (self.role == ATTACKER):
                return each
        return None

    def loss(self, operation: Operation) -> int:
        search, session = BestPlay(operation, effort=self.effort, hold=self.hold), fight_session(operation)
        return session.finish(lambda decision: search.answer(session.state, decision)).result.sides[self.role].ipc_lost

    def show(self, operation: Operation) -> Fight:
        """If the trade is too much to search, the line that is shown still takes or holds the place."""
        search = BestSoFar(operation, effort=Effort(self.effort.watch), hold=self.hold)
        done = with_its_net(fight(operation, tactics=Tactics(operation, search=search)))
        if not done.proof or done.proof.takes == done.result.is_taken_with(self.hold):
            return done
        return with_its_net(self.deciding_line(operation, Effort()))._replace(proven=False)

    def deciding_line(self, operation: Operation, effort: Effort) -> Fight:
        """Return the fight in which each side keeps to its standing orders, except where the capture hangs on it."""
        search = BestSoFar(operation, effort=effort, counts_trade=False, hold=self.hold)
        return fight(operation, tactics=Tactics(operation, search=search))
