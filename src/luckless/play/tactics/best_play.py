"""Best play under luckless: a minimax search over the engine's own decisions.

The search asks only whether a position is worth at least some goal, and keeps for each the range in which its value is
known to lie. A few such questions give the value.
"""

from collections.abc import Callable, Hashable, Iterator

from luckless.play.session import Game
from luckless.play.tactics.casualty_options import CasualtyOptions, choosing_in, weakest_first
from luckless.play.tactics.land_bounds import LandBounds, land_bounds
from luckless.progress import UNWATCHED, TooHard, Watch
from luckless.rules.aftermath import Aftermath
from luckless.rules.battle.engine import ASK_EVERYTHING
from luckless.rules.battle.events import Event
from luckless.rules.battle.fire import PoolName
from luckless.rules.battle.state import State
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import Health, Lineup, units_in
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER, Decision, Finished, Topic

TAKEN = 1 << 40  # a value is this for the capture, plus the trade
MOST_STEPS = 150_000  # of one search, which keeps it within 500 MB
_ASKS = ASK_EVERYTHING - {Topic.SETTLE}  # bills follow the standing orders

StandingOrders = Callable[[State, Decision], str]


def _by_default(state: State, decision: Decision) -> str:
    return decision.default


def play_out(game: Game[State, Event], state: State, standing: StandingOrders = _by_default) -> Aftermath:
    """Return the result of a luckless fight that follows the `standing` orders from this state on."""
    while isinstance(waiting := state.waiting, Decision):
        state, _ = game.apply(state, standing(state, waiting))
    assert isinstance(waiting, Finished)
    result: Aftermath = waiting.result
    return result


class Effort:
    """A budget for searching, in steps of the engine, so that a bounded search ends alike on every machine."""

    def __init__(self, watch: Watch = UNWATCHED, most: float = float("inf")) -> None:
        self.watch, self.left, self.done = watch, most, 0.0

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooHard
        self.watch(self.done)


class _Node:
    """A state in which somebody chooses, or the end of the fight. Its value is known to lie from `low` to `high`."""

    __slots__ = ("high", "low", "moves", "state")

    def __init__(self, state: State, low: int, high: int) -> None:
        self.state, self.low, self.high = state, low, high
        self.moves: list[_Move] = []  # the last to have settled a question comes first


class _Move:
    """One choice at a node: an answer, or the health that a whole shot leaves. Its value lies from `low` to `high`."""

    __slots__ = ("choice", "high", "is_bounded", "leads_to", "low")

    def __init__(self, choice: str | Health | None, low: int, high: int) -> None:
        self.choice, self.low, self.high = choice, low, high
        self.is_bounded = not isinstance(choice, tuple)
        self.leads_to: _Node | None = None


class BestPlay:
    def __init__(
        self,
        operation: Operation,
        choosers: tuple[bool, bool] = (True, True),
        effort: Effort | None = None,
        standing: StandingOrders = _by_default,
        counts_trade: bool = True,
        hold: int = 0,
    ) -> None:
        """Sides that are not `choosers` answer by `standing`. A capture counts only with `hold` ground units left."""
        self.operation, self.choosers, self.standing, self.hold = operation, choosers, standing, hold
        self.counts_trade, self._effort, self._steps = counts_trade, effort or Effort(), 0.0
        self._positions: dict[Hashable, _Node] = {}
        self._casualty_options = CasualtyOptions(self._spend)
        self._bounds: dict[object, LandBounds | None] = {}

    def limit(self, steps: float) -> None:
        self._effort.left = steps

    def is_sure(self) -> bool:
        """Tell whether the attacker takes the place when the choosers play their best."""
        return self._is_at_least(self._position(self.operation.start(_ASKS)[0]), TAKEN // 2)

    def value(self, state: State) -> int:
        """Return what the state is worth to the attacker: TAKEN if it takes the place, plus the trade."""
        position, step = self._position(state._replace(asks=_ASKS)), 1
        if not self.counts_trade:
            return TAKEN * self._is_at_least(position, TAKEN // 2)
        goal = self._score(play_out(self.operation, position.state, self.standing))
        if self._is_at_least(position, TAKEN // 2) != (goal > TAKEN // 2):
            goal = TAKEN * (position.low >= TAKEN // 2)
        while position.low < position.high:
            goal = min(max(goal, position.low + 1), position.high)
            is_more = self._is_at_least(position, goal)
            middle = (position.low + position.high + 1) // 2
            goal = min(position.low + step, middle) if is_more else max(position.high + 1 - step, middle)
            step *= 2
        return position.low

    def answer(self, state: State, decision: Decision) -> str:
        """Return the best answer to the decision. A tie goes to the standing order, and then to the first option."""
        state, usual = state._replace(asks=_ASKS), self.standing(state, decision)
        if decision.topic not in _ASKS or not self.choosers[decision.who]:
            return usual
        value, attacks = self.value(state), decision.who == ATTACKER

        def keeps_it(key: str) -> bool:
            after = self._position(self.operation.apply(state, key)[0])
            return self._is_at_least(after, value) if attacks else not self._is_at_least(after, value + 1)

        return next(filter(keeps_it, [usual, *decision.legal]))

    def _score(self, result: Aftermath) -> int:
        return TAKEN * result.is_taken_with(self.hold) + (result.trade if self.counts_trade else 0)

    def _spend(self, steps: float) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise TooHard
        self._effort.spend(steps)

    def _position(self, state: State) -> _Node:
        """Follow the standing orders up to a chooser's next decision, and return the node for that state."""
        while isinstance(waiting := state.waiting, Decision) and not (
            self.choosers[waiting.who] and waiting.topic in _ASKS
        ):
            self._spend(1)
            state, _ = self.operation.apply(state, self.standing(state, waiting))
        if isinstance(waiting, Finished):
            return _Node(state, score := self._score(waiting.result), score)
        if (key := state.key) not in self._positions:
            low, high = self._range(state)
            if state.taking:
                low, high = self._narrowed(state, state.health, state.taking[0], low, high)
            self._positions[key] = _Node(state, low, high)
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
        return lost[DEFENDER] - most[ATTACKER], TAKEN + most[DEFENDER] - lost[ATTACKER]

    def _is_at_least(self, position: _Node, goal: int) -> bool:
        """Tell whether the value reaches the goal. It does not recurse, as a battle may last thousands of rounds."""
        stack = [self._settle(position, goal)]
        while stack:
            deeper = next(stack[-1], None)
            if deeper:
                stack.append(self._settle(deeper, goal))
            else:
                stack.pop()
        return position.low >= goal

    def _settle(self, position: _Node, goal: int) -> Iterator[_Node]:
        """Narrow the node's range until it answers the goal, yielding each later node that must be settled first."""
        if not position.low < goal <= position.high:
            return
        state, decision, moves = position.state, position.state.waiting, position.moves
        assert isinstance(decision, Decision)
        attacks = decision.who == ATTACKER
        moves += [] if moves else self._first_moves(state, decision)
        for number, move in enumerate(moves):
            if move.choice is None:  # stands for the other ways to take the shot, which are seldom needed
                moves[number:] = self._other_options(state, decision.who, [tried.choice for tried in moves])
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
                position.low, position.high = (move.low, position.high) if attacks else (position.low, move.high)
                return
        if attacks:
            position.high = max([move.high for move in moves])
        else:
            position.low = min([move.low for move in moves])

    def _first_moves(self, state: State, decision: Decision) -> list[_Move]:
        low, high = self._range(state)
        if decision.topic == Topic.CASUALTY:
            likeliest = dict.fromkeys((choosing_in(state).follow_the_order(), weakest_first(state)))
            return [_Move(way, low, high) for way in (*likeliest, None)]
        # A defender that chooses need not concede, so a break-off captures nothing, unless a stage follows.
        gives_up = self.choosers[DEFENDER] and not self.operation.stages_after(state)
        return [_Move(key, low, high - TAKEN * (gives_up and key == Topic.BREAK_OFF)) for key in decision.legal]

    def _other_options(self, state: State, who: int, tried: list[str | Health | None]) -> list[_Move]:
        low, high = self._range(state)
        ways, before = self._casualty_options.to_take(state), state.setup.lineups[who].worth(state.health[who])
        self._spend(len(ways) / 10)
        costs = ((before - left if self.counts_trade else 0, way) for left, way in ways if way not in tried)
        if who == ATTACKER:
            return [_Move(way, low, high - cost) for cost, way in costs]
        return [_Move(way, low + cost, high) for cost, way in costs]

    def _after(self, state: State, move: _Move) -> _Node:
        self._spend(1)
        if isinstance(move.choice, tuple):
            return self._position(self.operation.after_casualties(state, move.choice)[0])
        return self._position(self.operation.apply(state, str(move.choice))[0])

    def _bound(self, state: State, move: _Move) -> None:
        assert isinstance(move.choice, tuple)
        attackers, defenders = state.health
        sides = (move.choice, defenders) if state.shots[0].volley.role == DEFENDER else (attackers, move.choice)
        (move.low, move.high), move.is_bounded = self._narrowed(state, sides, 0, move.low, move.high), True

    def _narrowed(self, state: State, sides: tuple[Health, Health], dp: int, low: int, high: int) -> tuple[int, int]:
        """Tighten `low` and `high` by the land bounds. `dp` of the first shot, and all other shots, are to come."""
        if state.setup.at_sea or state.shots[0].volley.pool == PoolName.AA or self.operation.stages_after(state):
            return low, high
        if (key := (state.setup.lineups, state.aside)) not in self._bounds:
            self._bounds[key] = land_bounds(state.setup, state.aside, self.hold)
        if not (bounds := self._bounds[key]):
            return low, high
        self._spend(0.3)
        coming = [0, 0]
        for number, shot in enumerate(state.shots):
            coming[1 - shot.volley.role] += shot.dp if number else dp
        if self.choosers[DEFENDER]:
            least = bounds.least_dp_to_capture(*sides, coming)
            if least is None:
                return low, high - TAKEN
            high -= _least_worth(bounds.attack, sides[ATTACKER], least) if self.counts_trade else 0
        return low + TAKEN * (self.choosers[ATTACKER] and bounds.surely_captures(*sides, coming)), high


def _least_worth(lineup: Lineup, health: Health, dp: int) -> int:
    """Return the least that the units destroyed by so many DP can be worth."""
    units, worth = dp // HIT, 0
    for price, count in sorted([(lineup.prices[i], units_in(health[i])) for i in lineup.real]):
        worth, units = worth + price * min(units, count), units - min(units, count)
    return worth
