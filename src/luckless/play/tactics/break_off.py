"""When to break off, for the orders that look ahead."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from luckless.progress import Progress
from luckless.rules.aftermath import Aftermath
from luckless.rules.battle import engine
from luckless.rules.battle.state import State
from luckless.rules.protocol import ATTACKER, Decision, Finished, Reply, Topic

if TYPE_CHECKING:
    from luckless.solver.backward import Backward

LEAVING = frozenset({Topic.BREAK_OFF, Topic.RETREAT})


class BreakOff:
    """Each stage of an operation is judged by itself."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._tables: dict[Hashable, Backward] = {}
        self._decided: dict[Hashable, bool] = {}

    def is_due(self, state: State) -> bool:
        if state.setup.luck != "none":
            return self._table(state).breaks_off(state.round, *zip(state.health, state.away, strict=True))
        if state.key not in self._decided:
            self._decide_all(state._replace(asks=LEAVING))
        return self._decided[state.key]

    def _table(self, state: State) -> "Backward":
        """Casualties that were picked by hand may lead off the one that is known."""
        from luckless.solver.backward import Backward

        (attacker, defender), key = (
            zip(state.health, state.away, strict=True),
            (state.setup.lineups, state.setup.health),
        )
        if key not in self._tables or not self._tables[key].layout.covers([(attacker, defender)]):
            self._tables[key] = Backward(state.setup, [(attacker, defender)], self._progress)
        return self._tables[key]

    def _decide_all(self, state: State) -> None:
        """Luckless has one future, so its chances to leave are listed, and then decided from the last."""
        army, chances = state.setup.armies[ATTACKER], []
        while isinstance(state.waiting, Decision):
            if state.waiting.default == Reply.FIGHT_ON:
                chances.append(state)
            state, _ = engine.apply(state, state.waiting.default)
        result = _by_standing_orders(state)

        def worth(result: Aftermath) -> int:
            return result.trade + army.prize * result.captured

        for state in reversed(chances):
            assert isinstance(state.waiting, Decision)
            leaving = _by_standing_orders(engine.apply(state, state.waiting.topic)[0])
            is_due = self._decided[state.key] = (
                worth(leaving) > worth(result) if army.orders.break_off_best else not result.taken
            )
            result = leaving if is_due else result


def _by_standing_orders(state: State) -> Aftermath:
    while isinstance(waiting := engine.pending(state), Decision):
        state, _ = engine.apply(state, waiting.default)
    assert isinstance(waiting, Finished)
    result: Aftermath = waiting.result
    return result
