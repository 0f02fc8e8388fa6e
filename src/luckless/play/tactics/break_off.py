"""When to break off, for the orders that look ahead, and what a threat gains by doing so at best."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from luckless.play.tactics.playing_out import play_out
from luckless.progress import Progress, unheard
from luckless.rules.aftermath import Aftermath
from luckless.rules.battle import engine
from luckless.rules.battle.state import State
from luckless.rules.forces.army import Army
from luckless.rules.protocol import ATTACKER, Decision, Reply, Topic
from luckless.rules.threat import counter_attack, gain_from, prize_of

if TYPE_CHECKING:
    from luckless.solver.backward import Backward

LEAVING = frozenset({Topic.BREAK_OFF, Topic.RETREAT})


class BreakOff:
    """Says when an attacker whose orders look ahead should leave. Each stage of an operation is judged by itself."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._tables: dict[Hashable, Backward] = {}
        self._decided: dict[Hashable, bool] = {}

    def answer(self, state: State, decision: Decision) -> str:
        """Return the standing order for any decision, those that look ahead included."""
        may_leave = decision.topic in LEAVING and decision.default == Reply.FIGHT_ON
        is_due = may_leave and state.setup.armies[ATTACKER].orders.looks_ahead and self.is_due(state)
        return decision.topic if is_due else decision.default

    def is_due(self, state: State) -> bool:
        if state.setup.luck != "none":
            return self._table(state).breaks_off(state.round, *state.positions)
        if state.key not in self._decided:
            self._decide_all(state._replace(asks=LEAVING))
        return self._decided[state.key]

    def _table(self, state: State) -> "Backward":
        """Return a backward pass that covers this state. Casualties picked by hand may call for a new one."""
        from luckless.solver.backward import Backward
        from luckless.solver.threat import worth_to_the_attacker

        key = state.setup.lineups, state.setup.health
        if key not in self._tables or not self._tables[key].layout.covers([state.positions]):
            self._tables[key] = Backward(
                state.setup, [state.positions], worth_to_the_attacker(state.setup), self._progress
            )
        return self._tables[key]

    def _decide_all(self, state: State) -> None:
        """Without luck there is one future: list every chance to leave it, and decide them from the last."""
        army, chances = state.setup.armies[ATTACKER], []
        while isinstance(state.waiting, Decision):
            if state.waiting.default == Reply.FIGHT_ON:
                chances.append(state)
            state, _ = engine.apply(state, state.waiting.default)
        result = play_out(engine, state)
        for state in reversed(chances):
            assert isinstance(state.waiting, Decision)
            leaving = play_out(engine, engine.apply(state, state.waiting.topic)[0])
            is_due = net_of(leaving, army) > net_of(result, army) if army.orders.break_off_best else not result.taken
            self._decided[state.key], result = is_due, leaving if is_due else result


def net_of(result: Aftermath, attacker: Army) -> float:
    """Return the trade, plus the territory's value for a capture, less the gain of any threat to this attacker."""
    if not result.taken:
        return result.trade
    return result.trade + prize_of(result.setup, attacker) - threats_gains([result], attacker)[0]


def threats_gains(held: Sequence[Aftermath], attacker: Army) -> list[float]:
    """Return what the threat to this attacker gains after each of these battles, which its side has won."""
    if not (attacker.threat and held):
        return [0] * len(held)
    setup = held[0].setup
    if setup.luck != "none":
        from luckless.solver.threat import gains_of

        return gains_of(attacker.threat, setup.rules, prize_of(setup, attacker))(held)
    gains = []
    for result in held:
        battle = counter_attack(result, attacker.threat, prize_of(setup, attacker))
        reply = play_out(engine, engine.start(battle, LEAVING)[0], BreakOff(unheard).answer)
        gains.append(gain_from(net_of(reply, battle.armies[ATTACKER])))
    return gains
