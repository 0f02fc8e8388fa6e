"""Following the standing orders that take a search, and telling what each of their choices gained."""

from collections.abc import Sequence
from typing import NamedTuple

from luckless.play.tactics.best_play import MOST_STEPS, TAKEN, Effort
from luckless.play.tactics.best_so_far import BestSoFar
from luckless.play.tactics.break_off import LEAVING, BreakOff
from luckless.play.tactics.casualty_options import choosing_in
from luckless.progress import UNWATCHED, GaveUp, Watch
from luckless.rules.battle.engine import ASK_EVERYTHING
from luckless.rules.battle.events import DamageTaken
from luckless.rules.battle.state import State
from luckless.rules.forces.lineup import Health
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER, Decision, Reply, Topic


class Departure(NamedTuple):
    """A choice that is not the standing order's. For casualties, it is all the picks for one shot."""

    state: State  # in which it was made
    chosen: str | Health
    usual: str | Health
    decides: bool  # it wins or saves the place
    gain: int | None  # IPC in the trade, for the side that chose, if the search counted them

    @property
    def who(self) -> int:
        assert isinstance(self.state.waiting, Decision)
        return self.state.waiting.who


class Tactics:
    def __init__(self, operation: Operation, watch: Watch = UNWATCHED, search: BestSoFar | None = None) -> None:
        choosers = operation.is_on_best_play(ATTACKER), operation.is_on_best_play(DEFENDER)
        self.operation = operation
        self.break_off = BreakOff(watch.progress)  # an order has no best so far, so no time limit stops it
        self.search = search or BestSoFar(operation, choosers, Effort(watch, MOST_STEPS), self._standing)

    def __call__(self, state: State, decision: Decision) -> str:
        return self.search.answer(state, decision)

    def _standing(self, state: State, decision: Decision) -> str:
        may_leave = decision.topic in LEAVING and decision.default == Reply.FIGHT_ON
        is_due = may_leave and state.setup.armies[ATTACKER].orders.looks_ahead and self.break_off.is_due(state)
        return decision.topic if is_due else decision.default

    def departures(self, answers: Sequence[str], given: int = 0) -> list[Departure]:
        """List the answers, after the first `given`, that differ from the standing orders, with what each gains."""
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
