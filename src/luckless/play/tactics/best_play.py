"""Best play under luckless: a minimax search over the engine's own decisions.

The search asks only whether a position is worth at least some goal, and keeps for each the range in which its value is
known to lie. A few such questions give the value.
"""

from collections.abc import Hashable, Iterator
from math import inf

from luckless.play.tactics.bounds import TAKEN, Bounds, bounds_for
from luckless.play.tactics.break_off import threats_gains
from luckless.play.tactics.casualty_options import CasualtyOptions, choosing_in, shot_in, weakest_first
from luckless.play.tactics.playing_out import StandingOrders, by_default, play_out
from luckless.play.tactics.prospects import Prospects, is_main_fire
from luckless.progress import UNWATCHED, TooHard, Watch
from luckless.rules.aftermath import Aftermath
from luckless.rules.battle.engine import ASK_EVERYTHING
from luckless.rules.battle.state import State
from luckless.rules.forces.lineup import Health
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER, Decision, Finished, Topic

MOST_STEPS = 150_000  # of one search, which keeps it within 500 MB
_FIRST_TRY = 3_000  # steps for each question, until all that are so easy have been answered
CHOICES = ASK_EVERYTHING - {Topic.SETTLE}  # bills follow the standing orders


class Effort:
    """A budget for searching, in steps of the engine, so that a bounded search ends alike on every machine."""

    def __init__(self, watch: Watch = UNWATCHED, most: float = inf) -> None:
        self.watch, self.most, self.spent = watch, most, 0.0
        self.done: float | None = None  # the part of the work that is done, if that is not the part that is spent
        self.has_doubts = False  # whether a battle that it paid for was decided by a search that was stopped

    def spend(self, steps: float) -> None:
        self.spent += steps
        if self.spent > self.most:
            raise TooHard
        self.watch(self.spent / self.most if self.done is None else self.done)


class Node:
    """A state in which somebody chooses, or the end of the fight. Its value is known to lie from `low` to `high`."""

    __slots__ = ("high", "low", "moves", "state")

    def __init__(self, state: State, low: int, high: int) -> None:
        self.state, self.low, self.high = state, low, high
        self.moves: list[Move] = []  # the last to have settled a question comes first


class Move:
    """One choice at a node: an answer, or the health that a whole shot leaves. Its value lies from `low` to `high`.

    None stands for all the ways to take the shot that have not been listed yet, which are seldom needed.
    """

    __slots__ = ("choice", "high", "is_bounded", "leads_to", "low")

    def __init__(self, choice: str | Health | None, low: int, high: int) -> None:
        self.choice, self.low, self.high = choice, low, high
        self.is_bounded = not isinstance(choice, tuple)
        self.leads_to: Node | None = None


class BestPlay:
    def __init__(
        self,
        operation: Operation,
        choosers: tuple[bool, bool] = (True, True),
        effort: Effort | None = None,
        standing: StandingOrders = by_default,
        counts_trade: bool = True,
        hold: int = 0,
    ) -> None:
        """Sides that are not `choosers` answer by `standing`. A capture counts only with `hold` ground units left."""
        self.operation, self.choosers, self.standing, self.hold = operation, choosers, standing, hold
        self.counts_trade, self._effort, self._steps = counts_trade, effort or Effort(), 0.0
        self._most_steps: float = MOST_STEPS
        self._positions: dict[Hashable, Node] = {}
        self._casualty_options = CasualtyOptions(self._spend)
        self._attacker = operation.last.armies[ATTACKER]
        self._served: dict[Hashable, Health] = {}  # the way to take a shot that last settled a question
        self._bounds: dict[object, Bounds | None] = {}

    def limit(self, steps: float) -> None:
        self._effort.most = steps

    def is_sure(self) -> bool:
        """Tell whether the attacker takes the place when the choosers play their best."""
        return self._is_at_least(self._position(self.operation.start(CHOICES)[0]), TAKEN // 2)

    def value(self, state: State) -> int:
        """Return what the state is worth to the attacker: TAKEN if it takes the place, plus the trade."""
        position = self._position(state._replace(asks=CHOICES))
        if not self.counts_trade:
            return TAKEN * self._is_at_least(position, TAKEN // 2)
        goal = self._score(play_out(self.operation, position.state, self.standing))
        # Easy questions come first, so that a search which is stopped at a hard one has a good line to fall back on.
        if not self._is_at_least(position, TAKEN // 2, _FIRST_TRY) and goal < TAKEN // 2:
            self._close_in(position, goal, _FIRST_TRY)
        takes = self._is_at_least(position, TAKEN // 2)
        self._close_in(position, goal if takes == (goal > TAKEN // 2) else TAKEN * takes, _FIRST_TRY)
        self._close_in(position, position.low + 1, inf)
        return position.low

    def _close_in(self, position: Node, goal: int, most_steps: float) -> None:
        """Narrow the node's range, from this goal outward. A goal that takes more steps to settle is passed over."""
        high, step = position.high if position.low >= TAKEN // 2 else min(position.high, TAKEN // 2), 1
        while position.low < high:
            goal = min(max(goal, position.low + 1), high)
            is_more = self._is_at_least(position, goal, most_steps)
            high = min(position.high, high if is_more else goal - 1)
            middle = (position.low + high + 1) // 2
            goal = min(position.low + step, middle) if is_more else max(high + 1 - step, middle)
            step *= 2

    def answer(self, state: State, decision: Decision) -> str:
        """Return the best answer to the decision. A tie goes to the standing order, and then to the first option."""
        state, usual = state._replace(asks=CHOICES), self.standing(state, decision)
        if decision.topic not in CHOICES or not self.choosers[decision.who]:
            return usual
        value, attacks = self.value(state), decision.who == ATTACKER

        def keeps_it(key: str) -> bool:
            after = self._position(self.operation.apply(state, key)[0])
            if keeps := self._is_at_least(after, value) if attacks else not self._is_at_least(after, value + 1):
                after.low = after.high = value  # no answer does better than the best
            return keeps

        return next(filter(keeps_it, [usual, *decision.legal]))

    def _score(self, result: Aftermath) -> int:
        score = TAKEN * result.is_taken_with(self.hold)
        return score + result.trade - int(self._threats_gain(result)) if self.counts_trade else score

    def _threats_gain(self, result: Aftermath) -> float:
        return threats_gains([result], self._attacker)[0] if self._attacker.threat and result.taken else 0

    def _spend(self, steps: float) -> None:
        self._steps += steps
        if self._steps > self._most_steps:
            raise TooHard
        self._effort.spend(steps)

    def _position(self, state: State) -> Node:
        """Follow the standing orders up to a chooser's next decision, and return the node for that state."""
        while isinstance(waiting := state.waiting, Decision) and not (
            self.choosers[waiting.who] and waiting.topic in CHOICES
        ):
            self._spend(1)
            state, _ = self.operation.apply(state, self.standing(state, waiting))
        if isinstance(waiting, Finished):
            return Node(state, score := self._score(waiting.result), score)
        if (key := state.key) not in self._positions:
            low, high = self._range(state)
            if state.taking:
                prospects = self._prospects(state, low, high)
                so_far = state.health[prospects.who], state.taking[0]
                low, high = prospects.at_least(*so_far), prospects.at_most(*so_far)
            self._positions[key] = Node(state, low, high)
        return self._positions[key]

    def _range(self, state: State) -> tuple[int, int]:
        """Return plain bounds on the value: what is lost stays lost, and either side may yet lose all the rest."""
        if not self.counts_trade:
            return 0, TAKEN
        lost, most, to_come = [], [], [stage.setup for stage in self.operation.stages_after(state)]
        for role, lineup in enumerate(state.setup.lineups):
            whole = lineup.worth(state.setup.health[role]) + (state.before.ipc_lost(role) if state.before else 0)
            lost.append(whole - lineup.worth(state.health[role]) - lineup.worth(state.away[role]))
            most.append(whole + sum([later.lineups[role].worth(later.health[role]) for later in to_come]))
        at_stake = self._attacker.prize if self._attacker.threat else 0  # a threat takes no more than that and the rest
        return lost[DEFENDER] - most[ATTACKER] - at_stake, TAKEN + most[DEFENDER] - lost[ATTACKER]

    def _is_at_least(self, position: Node, goal: int, most_steps: float = inf) -> bool:
        """Tell whether the value is shown to reach the goal within so many steps."""
        stack, until = [self._settle(position, goal)], self._steps + most_steps
        while stack and self._steps <= until:  # it does not recurse, as a battle may last thousands of rounds
            deeper = next(stack[-1], None)
            if deeper:
                stack.append(self._settle(deeper, goal))
            else:
                stack.pop()
        return position.low >= goal

    def _settle(self, position: Node, goal: int) -> Iterator[Node]:
        """Narrow the node's range until it answers the goal, yielding each later node that must be settled first."""
        if not position.low < goal <= position.high:
            return
        state, decision, moves = position.state, position.state.waiting, position.moves
        assert isinstance(decision, Decision)
        attacks = decision.who == ATTACKER
        moves += [] if moves else self._first_moves(state, decision)
        for number, move in enumerate(moves):
            if move.choice is None and move.low < goal <= move.high:
                self._add_options(state, moves, goal)
                yield position
                return
            if move.low < goal <= move.high and not move.is_bounded:
                self._bound(state, move)
            if move.low < goal <= move.high:
                after = move.leads_to = move.leads_to or self._after(state, move)
                after.low, after.high = max(after.low, move.low), min(after.high, move.high)
                yield after
                move.low, move.high = after.low, after.high
            if (move.low >= goal) == attacks:
                moves.insert(0, moves.pop(number))
                if isinstance(move.choice, tuple):
                    self._served[shot_in(state)] = move.choice
                position.low, position.high = (move.low, position.high) if attacks else (position.low, move.high)
                return
        if attacks:
            position.high = max([move.high for move in moves])
        else:
            position.low = min([move.low for move in moves])

    def _first_moves(self, state: State, decision: Decision) -> list[Move]:
        low, high = self._range(state)
        if decision.topic == Topic.CASUALTY:
            served = self._served.get(shot_in(state))  # in a position that differs only in the enemy
            likeliest = (
                [served] if served else dict.fromkeys((choosing_in(state).follow_the_order(), weakest_first(state)))
            )
            return [Move(way, low, high) for way in (*likeliest, None)]
        # A defender that chooses need not concede, so a break-off captures nothing, unless a stage follows.
        gives_up = self.choosers[DEFENDER] and not self.operation.stages_after(state)
        keys = sorted(decision.legal, key=lambda key: key != Topic.BREAK_OFF)  # what a break-off is worth is soon told
        return [Move(key, low, high - TAKEN * (gives_up and key == Topic.BREAK_OFF)) for key in keys]

    def _add_options(self, state: State, moves: list[Move], goal: int) -> None:
        """Take the ways to take the shot that may settle the goal out of the move that stands for all the rest."""
        rest, prospects = (
            next(move for move in moves if move.choice is None),
            self._prospects(state, *self._range(state)),
        )
        attacks, tried = prospects.who == ATTACKER, {move.choice for move in moves}
        passed_over, hopes = list[int](), dict[Health, int]()

        def is_worth_trying(health: Health, dp: int) -> bool:
            hope = hopes[health] = prospects.at_most(health, dp) if attacks else prospects.at_least(health, dp)
            if (hope >= goal) != attacks:
                passed_over.append(hope)
            return (hope >= goal) == attacks

        def move(way: Health | None, hope: int) -> Move:
            return Move(way, rest.low, min(hope, rest.high)) if attacks else Move(way, max(hope, rest.low), rest.high)

        ways = [way for way in self._casualty_options.to_take(state, is_worth_trying) if way not in tried]
        moves.remove(rest)
        moves += [move(way, hopes[way]) for way in sorted(ways, key=hopes.__getitem__, reverse=attacks)]
        moves += [move(None, max(passed_over) if attacks else min(passed_over))] if passed_over else []

    def _after(self, state: State, move: Move) -> Node:
        self._spend(1)
        if isinstance(move.choice, tuple):
            return self._position(self.operation.after_casualties(state, move.choice)[0])
        return self._position(self.operation.apply(state, str(move.choice))[0])

    def _bound(self, state: State, move: Move) -> None:
        assert isinstance(move.choice, tuple)
        prospects, move.is_bounded = self._prospects(state, *self._range(state)), True
        move.low = max(move.low, prospects.at_least(move.choice, 0))
        move.high = min(move.high, prospects.at_most(move.choice, 0))

    def _prospects(self, state: State, low: int, high: int) -> Prospects:
        bounds = None
        if is_main_fire(state) and not self.operation.stages_after(state):
            if (key := (state.setup.lineups, state.aside)) not in self._bounds:
                self._bounds[key] = bounds_for(state.setup, state.aside, self.choosers, self.hold, self.counts_trade)
            bounds = self._bounds[key]
        return Prospects(state, low, high, bounds, self.counts_trade, self._spend)
