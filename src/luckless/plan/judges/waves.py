"""The judge of a defence that must hold against several waves."""

from collections.abc import Hashable, Sequence

from luckless.odds.forecast import Forecast, forecasts
from luckless.plan.judges.judge import NEAR, Judgement
from luckless.plan.judges.luck import LuckJudge
from luckless.plan.result import Outlook
from luckless.play.scramble import decided
from luckless.play.tactics.best_play import Effort
from luckless.progress import Watch
from luckless.rules.aftermath import Aftermath
from luckless.rules.forces.army import Army
from luckless.rules.operation.operation import Operation, as_battle
from luckless.rules.protocol import DEFENDER
from luckless.scenario import Campaign
from luckless.solver.figures import CHANCE
from luckless.solver.forward import solve


class WavesJudge(LuckJudge):
    """It goes by the odds of the whole campaign, which under luckless are 0 or 1."""

    def __init__(self, effort: Effort, then: Sequence[Army], has_luck: bool) -> None:
        super().__init__(DEFENDER, effort)
        self.has_luck, self._then = has_luck, tuple(then)
        self._falls: dict[Hashable, float] = {}  # for a wave, and what is left of the defence before it

    def against_its_best(self, operation: Operation) -> Operation:
        return super().against_its_best(operation) if self.has_luck else decided(operation)

    def _odds(self, operation: Operation, watch: Watch) -> Forecast:
        return forecasts(Campaign((operation,), self._then), watch=watch)[0]

    def value(self, operation: Operation) -> Judgement:
        has_best_play = operation.has_best_play or any(wave.orders.best_play for wave in self._then)
        if self.has_luck and len(operation.stages) == 1 and not has_best_play:
            falls = self._falls_to(operation, 0)
        else:
            odds = self._odds(operation, Watch(lambda done: self.effort.spend(0)))
            self.effort.has_doubts |= odds.proven is False
            falls = odds.waves[-1].held
            if not self.has_luck:
                return Judgement(1 - falls, round(odds.waves[-1].ipc_lost[DEFENDER]))
        return Judgement(1 - falls, round(falls / NEAR), floor=round(falls / NEAR))

    def at_best(self, operation: Operation) -> Judgement:
        return self.value(operation)

    def _falls_to(self, battle: Operation, number: int) -> float:
        """Return the chance that the place falls in this battle or to a later wave, of which `number` is the next."""
        if number == len(self._then):
            return self._mean(battle, CHANCE)
        endings = solve(battle.first, {battle.first.health: 1.0}, lambda done: self.effort.spend(0)).endings.each()
        return sum([chance * (1 if result.taken else self._after(result, number)) for result, chance in endings])

    def _after(self, held: Aftermath, number: int) -> float:
        holders = held.sides[DEFENDER]
        if (key := (number, holders.lineup, holders.health, held.setup.guns)) not in self._falls:
            self._falls[key] = self._falls_to(as_battle(held.next_battle(self._then[number])), number + 1)
        return self._falls[key]

    def show(self, operation: Operation) -> Outlook:
        odds = self._odds(operation, Watch())
        return Outlook(operation, odds, odds.waves[-1].not_held)
