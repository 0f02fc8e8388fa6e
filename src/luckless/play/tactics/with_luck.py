"""Best play in a fight with dice or Low Luck."""

from collections.abc import Callable, Hashable
from operator import ge
from typing import NamedTuple, TypeVar

from luckless.play.tactics.break_off import LEAVING
from luckless.play.tactics.casualty_options import choosing_in
from luckless.play.tactics.departure import Departure
from luckless.play.tactics.playing_out import StandingOrders, by_default
from luckless.progress import UNWATCHED, GaveUp, Watch
from luckless.rules.battle.choosing import BY_ORDER
from luckless.rules.battle.state import State
from luckless.rules.forces.lineup import Health
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, Aim, Decision, Reply, Topic
from luckless.solver.best.answers import Answers, Casualties
from luckless.solver.best.stages import MOST_STEPS, Stages

_TRY_AGAIN_AT = 0.7  # of the hit points that were too many

Answer = TypeVar("Answer")


class _Taking(NamedTuple):
    """The best way to take a shot, which serves for each of its picks."""

    shot: Hashable
    start: Health
    end: Health

    def passes(self, health: Health) -> bool:
        return all(map(ge, self.start, health)) and all(map(ge, health, self.end))


class BestWithLuck:
    """While the battle is too large to solve, the standing orders decide, and the fight is not proven."""

    def __init__(self, operation: Operation, watch: Watch = UNWATCHED, standing: StandingOrders = by_default) -> None:
        self._answers, self._standing, self._watch = Answers(Stages(operation, self._report)), standing, watch
        self.choosers = self._answers.stages.choosers
        self.is_proven = True
        self._too_large: dict[Hashable, int] = {}  # by stage: the least health at which solving gave up
        self._taking: _Taking | None = None
        self._departures: dict[Hashable, Departure] = {}

    def _report(self, done: float) -> None:
        self._watch(done)

    def answer(self, state: State, decision: Decision) -> str:
        if decision.topic in LEAVING and decision.default == Reply.FIGHT_ON:
            return self._leaving(state, decision)
        best = self.casualties(state) if decision.topic == Topic.CASUALTY and self.choosers[decision.who] else None
        if best is None or best == choosing_in(state).follow_the_order():
            return decision.default
        picks = (key for key, i in choosing_in(state).legal().items() if state.health[decision.who][i] > best[i])
        return next(picks) + decision.default.removeprefix(BY_ORDER)

    def _leaving(self, state: State, decision: Decision) -> str:
        if not self._answers.stages.with_its_break_off(state.setup).armies[ATTACKER].orders.looks_ahead:
            return decision.default
        if (leaves := self._solved(self._answers.breaks_off, state)) is None:
            return self._standing(state, decision)
        if leaves and not state.setup.armies[ATTACKER].orders.looks_ahead:
            self._departures[_moment(state)] = Departure(state, decision.topic, decision.default, False, None)
        return decision.topic if leaves else decision.default

    def casualties(self, state: State, watch: Watch | None = None) -> Health | None:
        """Return the best health to leave after the shot that is waiting, or None if that is too much to work out."""
        assert state.taking
        role = 1 - state.shots[0].volley.role
        shot = _moment(state), state.taking[1], state.positions[1 - role], tuple([shot.dp for shot in state.shots])
        if self._taking and self._taking.shot == shot and self._taking.passes(state.health[role]):
            return self._taking.end
        usual, self._watch = self._watch, watch or self._watch
        try:
            ways = self._solved(self._answers.casualties, state)
        finally:
            self._watch = usual
        if ways:
            self._taking = _Taking(shot, state.health[role], ways.best)
            self._note(state, role, ways)
        return ways.best if ways else None

    def _note(self, state: State, role: int, ways: Casualties) -> None:
        if (usual := choosing_in(state).follow_the_order()) == ways.best:
            return
        chance = gain = None
        if usual in ways.worth:
            sign, best, other = 1 if role == ATTACKER else -1, ways.worth[ways.best], ways.worth[usual]
            gain, chance = sign * (best.net - other.net), sign * (best.chance - other.chance)
        chance = chance if self._answers.stages.aim == Aim.CAPTURE else None
        self._departures[_moment(state)] = Departure(state, ways.best, usual, False, gain, chance)

    def _solved(self, ask: Callable[[State], Answer], state: State) -> Answer | None:
        size, self._answers.stages.steps_left = sum(map(sum, state.health)), MOST_STEPS
        if state.setup.kind in self._too_large and size > _TRY_AGAIN_AT * self._too_large[state.setup.kind]:
            return None
        try:
            return ask(state)
        except GaveUp:
            self._too_large[state.setup.kind], self.is_proven = size, False
            return None

    def departures(self) -> list[Departure]:
        """Return the choices since the last call that differ from the standing orders."""
        made, self._departures, self._taking = list(self._departures.values()), {}, None
        return made


def _moment(state: State) -> Hashable:
    return state.setup.kind, state.round, state.step, len(state.shots)
