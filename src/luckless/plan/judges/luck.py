"""The judge of battles under dice or Low Luck, by standing orders or on best play."""

from collections.abc import Sequence

from luckless.odds.forecast import forecasts
from luckless.plan.judges.judge import NEAR, Judge, Judgement, Rank
from luckless.plan.result import Outlook
from luckless.play.scramble import decided
from luckless.play.tactics.best_play import Effort
from luckless.progress import Watch, unheard
from luckless.rules.forces.army import Army
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER
from luckless.scenario import Campaign
from luckless.solver.figures import CHANCE, TRADE, Figure
from luckless.solver.probabilities import Probabilities
from luckless.solver.threat import worth_to_the_attacker


def _in_steps(value: float) -> int:
    return round(value / NEAR)


def merit_of(role: int, taken: float, trade: float) -> Rank:
    """Rank by the chance, and then by the mean trade, in which the steps are a thousand times as coarse."""
    sign = -1 if role == ATTACKER else 1
    return _in_steps(sign * taken), _in_steps(sign * trade / 1000)


class LuckJudge(Judge):
    has_luck = True

    def __init__(self, role: int, effort: Effort, hold: int = 0) -> None:
        super().__init__(role, effort, hold)
        self._probabilities, self._taken = Probabilities(role), CHANCE._replace(hold=hold)

    def against_its_best(self, operation: Operation) -> Operation:
        return decided(operation, known=self._probabilities)

    def _mean(self, operation: Operation, figure: Figure, with_aa: bool = True) -> float:
        if not operation.has_best_play:
            return self._probabilities.of(operation, figure, lambda done: self.effort.spend(0), with_aa)
        from luckless.solver.best.played import at_best

        played = at_best(operation, Watch(lambda done: self.effort.watch.progress(self.effort.done or 0.0)))
        self.effort.has_doubts |= played.bracket is not None
        self.effort.spend(0)
        known = {CHANCE: played.worth.chance, worth_to_the_attacker(operation.last): played.worth.net}
        return known[figure] if figure in known else played.mean(figure, unheard)

    def value(self, operation: Operation) -> Judgement:
        taken = self._mean(operation, self._taken)
        chance, failure = (taken, 1 - taken) if self.role == ATTACKER else (1 - taken, taken)
        return Judgement(chance, _in_steps(failure), floor=_in_steps(failure))

    def prepare_for(self, operations: Sequence[Operation]) -> None:
        battles = [it.last for it in operations if not (it.has_best_play or it.stages[1:])]
        self._probabilities.prepare_for(battles, self._taken, lambda done: self.effort.spend(0))

    def at_best(self, operation: Operation) -> Judgement:
        if operation.has_best_play or operation.stages[1:] or self.hold:
            return self.value(operation)
        taken, not_taken = self._probabilities.at_least(operation.last, lambda done: self.effort.spend(0))
        failure = not_taken if self.role == ATTACKER else taken
        return Judgement(1 - failure, floor=_in_steps(failure) - 1)

    def best_chance(self, operation: Operation) -> float:
        return 1.0 if operation.has_best_play else self._mean(operation, self._taken, with_aa=False)  # proof 7

    def net(self, operation: Operation) -> float:
        return self._mean(operation, worth_to_the_attacker(operation.last))

    def loss(self, operation: Operation) -> int:
        return _in_steps(self._mean(operation, Figure(own_loss=1) if self.role == ATTACKER else Figure(their_loss=1)))

    def merit(self, operation: Operation) -> Rank:
        return merit_of(self.role, self._mean(operation, CHANCE), self._mean(operation, TRADE))

    def strafes(self, operation: Operation, counters: Sequence[Army]) -> list[tuple[int, float]]:
        """The attacker must have the order `break_off_best`. Nobody concedes with luck, so no counter-attack counts."""
        return [(0, self.net(operation))]

    def show(self, operation: Operation) -> Outlook:
        odds = forecasts(Campaign((operation,)))[0]
        if odds.played:
            taken = odds.played.mean(self._taken, unheard) if self.hold else odds.played.worth.chance
        else:
            taken = self._probabilities.of(operation, self._taken, unheard)
        chance = taken if self.role == ATTACKER else 1 - taken
        return Outlook(operation, odds, min(1.0, max(0.0, chance)))
