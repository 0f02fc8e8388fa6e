"""When to break off, for the orders that look ahead."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from luckless.play.tactics.best_play import play_out
from luckless.progress import Progress
from luckless.rules.aftermath import Aftermath
from luckless.rules.battle import engine
from luckless.rules.battle.state import State
from luckless.rules.protocol import ATTACKER, Decision, Reply, Topic

if TYPE_CHECKING:
    from luckless.solver.backward import Backward

LEAVING = frozenset({Topic.BREAK_OFF, Topic.RETREAT})


class BreakOff:
    """Says when an attacker whose orders look ahead should leave. Each stage of an operation is judged by itself."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._tables: dict[Hashable, Backward] = {}
        self._decided: dict[Hashable, bool] = {}

    def is_due(self, state: State) -> bool:
        if state.setup.luck != "none":
            return self._table(state).breaks_off(state.round, *state.positions)
        if state.key not in self._decided:
            self._decide_all(state._replace(asks=LEAVING))
        return self._decided[state.key]

    def _table(self, state: State) -> "Backward":
        """Return a backward pass that covers this state. Casualties picked by hand may call for a new one."""
        from luckless.solver.backward import Backward

        key = state.setup.lineups, state.setup.health
        if key not in self._tables or not self._tables[key].layout.covers([state.positions]):
            self._tables[key] = Backward(state.setup, [state.positions], self._progress)
        return self._tables[key]

    def _decide_all(self, state: State) -> None:
        """Without luck there is one future: list every chance to leave it, and decide them from the last."""
        army, chances = state.setup.armies[ATTACKER], []
        while isinstance(state.waiting, Decision):
            if state.waiting.default == Reply.FIGHT_ON:
                chances.append(state)
            state, _ = engine.apply(state, state.waiting.default)
        result = play_out(engine, state)

        def worth(result: Aftermath) -> int:
            return result.trade + army.prize * result.captured

        for state in reversed(chances):
            assert isinstance(state.waiting, Decision)
            leaving = play_out(engine, engine.apply(state, state.waiting.topic)[0])
            is_due = worth(leaving) > worth(result) if army.orders.break_off_best else not result.taken
            self._decided[state.key], result = is_due, leaving if is_due else result
