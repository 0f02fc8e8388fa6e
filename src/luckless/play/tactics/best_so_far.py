"""Best play that answers even when its search is stopped.

By then the search has proven a range for the value. The attacker can hold its lower end against every reply, and the
defender its upper end. So each keeps to moves that are known to do so, and the fight ends within that range.
"""

from collections.abc import Hashable
from contextlib import suppress
from operator import ge
from typing import NamedTuple

from luckless.play.tactics.best_play import CHOICES, BestPlay, Effort, Move, Node
from luckless.play.tactics.bounds import TAKEN
from luckless.play.tactics.casualty_options import choosing_in
from luckless.play.tactics.playing_out import play_out
from luckless.progress import GaveUp
from luckless.rules.battle.events import DamageTaken
from luckless.rules.battle.state import State
from luckless.rules.forces.lineup import Health
from luckless.rules.protocol import ATTACKER, Decision, Topic

# Steps that may follow a stop. A bound that needed no search does not say which move holds it.
_FEWEST_AFTER_A_STOP, _MOST_AFTER_A_STOP = 2_000, 20_000


class Proof(NamedTuple):
    """What a search had proven when it was stopped."""

    takes: bool | None  # None if that is still open
    trade: tuple[int, int] | None  # the least and the most, if the place is settled and trades were counted


class BestSoFar(BestPlay):
    proof: Proof | None = None  # set when the search is stopped

    def answer(self, state: State, decision: Decision) -> str:
        """Return the best answer or, once the search is stopped, one that holds what the side has proven."""
        state = state._replace(asks=CHOICES)
        if not self.proof:
            try:
                return super().answer(state, decision)
            except GaveUp:
                self._stop(state)
        usual = self.standing(state, decision)
        if self._orders_will_do or decision.topic not in CHOICES or not self.choosers[decision.who]:
            return usual
        if state.key not in self._line:
            with suppress(GaveUp):
                self._line |= self._holding_answers(self._position(state), decision, usual)
        return self._line.get(state.key, usual)

    def _stop(self, state: State) -> None:
        self._effort = Effort()
        self._most_steps = self._steps + min(max(self._steps, _FEWEST_AFTER_A_STOP), _MOST_AFTER_A_STOP)
        self._line: dict[Hashable, str] = {}
        position = self._position(state)
        low, high = position.low, position.high
        self._orders_will_do = low <= self._score(play_out(self.operation, state, self.standing)) <= high
        takes = low >= TAKEN // 2
        if takes != (high >= TAKEN // 2):
            self.proof = Proof(None, None)
        else:
            self.proof = Proof(takes, (low - TAKEN * takes, high - TAKEN * takes) if self.counts_trade else None)

    def _holding_answers(self, position: Node, decision: Decision, usual: str) -> dict[Hashable, str]:
        """Return the answers that make a move which holds the chooser's bound, by the keys of their states."""
        state, is_a_shot = position.state, decision.topic == Topic.CASUALTY
        move = self._holding_move(position, decision, choosing_in(state).follow_the_order() if is_a_shot else usual)
        after = move.leads_to or self._after(state, move)
        # No move does better for the chooser than its best, so the other side's bound holds there too.
        low, high = (move.low, position.high) if decision.who == ATTACKER else (position.low, move.high)
        after.low, after.high = max(after.low, low), min(after.high, high)
        return self._picks_for(state, move.choice) if isinstance(move.choice, tuple) else {state.key: str(move.choice)}

    def _holding_move(self, position: Node, decision: Decision, usual: str | Health) -> Move:
        """Return a move that holds the chooser's bound. One that is known to comes first, above all the usual one."""
        state, attacks = position.state, decision.who == ATTACKER
        goal = position.low if attacks else position.high + 1
        moves = position.moves or self._first_moves(state, decision)
        if all(move.choice != usual for move in moves):
            moves.append(Move(usual, *self._range(state)))
        moves.sort(key=lambda move: move.choice != usual)
        for move in moves:
            if move.choice is None:
                if not move.low < goal <= move.high:
                    continue
                self._add_options(state, moves, goal)
                position.moves = moves
                return self._holding_move(position, decision, usual)
            if not move.is_bounded:
                self._bound(state, move)
            if after := move.leads_to:
                move.low, move.high = max(move.low, after.low), min(move.high, after.high)
            if move.low >= goal if attacks else move.high < goal:
                return move
        unsettled = Node(state, goal - 1, goal)
        unsettled.moves = moves
        self._is_at_least(unsettled, goal)
        return moves[0]  # the one that settled it

    def _picks_for(self, start: State, health: Health) -> dict[Hashable, str]:
        """Return the picks that leave this health after the shot, by the keys of the states in which they are made."""
        untried, seen = [(start, dict[Hashable, str]())], set[Hashable]()
        while untried:
            state, picks = untried.pop()
            decision = state.waiting
            assert isinstance(decision, Decision)
            for answer in decision.legal:
                self._spend(1)
                after, events = self.operation.apply(state, answer)
                taken = next((event for event in events if isinstance(event, DamageTaken)), None)
                if taken and taken.after == health:
                    return picks | {state.key: answer}
                if not taken and after.key not in seen and all(map(ge, after.health[decision.who], health)):
                    seen.add(after.key)
                    untried.append((after, picks | {state.key: answer}))
        raise AssertionError("every move of a search is a series of legal picks")
