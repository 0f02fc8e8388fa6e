"""Following the standing orders that take a search, and telling what each of their choices gained."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from luckless.play.tactics.best_play import MOST_STEPS, Effort
from luckless.play.tactics.best_so_far import BestSoFar
from luckless.play.tactics.bounds import TAKEN
from luckless.play.tactics.break_off import BreakOff
from luckless.play.tactics.casualty_options import choosing_in
from luckless.play.tactics.departure import Departure
from luckless.progress import UNWATCHED, GaveUp, Watch
from luckless.rules.battle.engine import ASK_EVERYTHING
from luckless.rules.battle.events import DamageTaken
from luckless.rules.battle.state import State
from luckless.rules.forces.lineup import Health
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER, Decision, Topic

if TYPE_CHECKING:
    from luckless.play.tactics.with_luck import BestWithLuck


class Tactics:
    def __init__(self, operation: Operation, watch: Watch = UNWATCHED, search: BestSoFar | None = None) -> None:
        choosers = operation.is_on_best_play(ATTACKER), operation.is_on_best_play(DEFENDER)
        self.operation = operation
        self._standing = BreakOff(watch.progress).answer  # an order has no best so far, so no time limit stops it
        self.search = search or BestSoFar(operation, choosers, Effort(watch, MOST_STEPS), self._standing)
        self.with_luck: BestWithLuck | None = None
        if operation.rules.luck != "none" and any(choosers):
            from luckless.play.tactics import with_luck

            self.with_luck = with_luck.BestWithLuck(operation, watch, self._standing)

    def __call__(self, state: State, decision: Decision) -> str:
        return (self.with_luck or self.search).answer(state, decision)

    @property
    def is_proven(self) -> bool:
        return self.with_luck.is_proven if self.with_luck else not self.search.proof

    def departures(self, answers: Sequence[str], given: int = 0) -> list[Departure]:
        """List the answers, after the first `given`, that differ from the standing orders, with what each gains."""
        if self.with_luck:
            return self.with_luck.departures()
        state, found, to_come = self.operation.start(ASK_EVERYTHING)[0], [], list(answers)[::-1]
        while isinstance(decision := state.waiting, Decision) and to_come:
            before, usual, answer = state, self._standing(state, decision), to_come.pop()
            is_ours = len(answers) - len(to_come) > given and self.search.choosers[decision.who]
            state, events = self.operation.apply(state, answer)
            if answer == usual or not is_ours:
                continue
            ways: tuple[str | Health, str | Health] = answer, usual
            if decision.topic == Topic.CASUALTY:
                while not (taken := [event for event in events if isinstance(event, DamageTaken)]):
                    state, events = self.operation.apply(state, to_come.pop())
                ways = taken[0].after, choosing_in(before).follow_the_order()
            found.append(Departure(before, *ways, *self._gain(before, usual)))
        return found

    def _gain(self, state: State, usual: str) -> tuple[bool, int | None]:
        """Return whether best play here, rather than the `usual` answer, decides the place, and the IPC it gains."""
        if self.search.proof:
            return False, None
        try:
            gain = abs(self.search.value(state) - self.search.value(self.operation.apply(state, usual)[0]))
        except GaveUp:
            return False, None
        decides = gain > TAKEN // 2
        return decides, gain - TAKEN * decides if self.search.counts_trade else None
