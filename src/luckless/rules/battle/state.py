"""The state of a fight, frozen between answers and thawed while the steps run."""

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import NamedTuple

from luckless.rules.aftermath import Aftermath, Bill, Outcome
from luckless.rules.battle.events import Event, Shot
from luckless.rules.battle.fire import SetAside, Volley
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup
from luckless.rules.forces.stance import Stance
from luckless.rules.protocol import ATTACKER, DEFENDER, Answer, Chance, Decision, Finished, Topic

Position = tuple[Health, Health]  # of one side: in the battle, and away from it
Pending = Decision | Chance | Finished[Aftermath]
BattleStep = Callable[["Battlefield"], Pending | None]


class Script(NamedTuple):
    """The steps of one fight, and the places to which it can jump."""

    steps: tuple[BattleStep, ...]
    between: int
    round: int
    closing: int


class State(NamedTuple):
    setup: Setup
    script: Script
    asks: frozenset[Topic]  # the topics on which to stop for a decision; standing orders settle the rest
    last_counted_round: int  # later rounds are all alike
    health: tuple[Health, Health]
    away: tuple[Health, Health]
    step: int = 0
    round: int = 0
    aside: SetAside | None = None
    aimed: tuple[Volley, ...] | None = None  # by submarines that fire even if a first strike sinks them
    unrolled: tuple[Volley, ...] = ()
    shots: tuple[Shot, ...] = ()
    taking: tuple[int, Health] | None = None  # of the first shot: the DP left, and the health before it
    breaking_off: bool = False
    outcome: Outcome = Outcome.UNDECIDED
    ipc_damage: int = 0
    bills: tuple[tuple[Bill, ...], tuple[Bill, ...]] = ((), ())
    arrived: Health = ()  # the attacker, once it is past the guns on its way
    before: Aftermath | None = None  # of the stage before this one
    waiting: Pending | None = None

    @property
    def positions(self) -> tuple[Position, Position]:
        return (self.health[ATTACKER], self.away[ATTACKER]), (self.health[DEFENDER], self.away[DEFENDER])

    @property
    def key(self) -> Hashable:
        """Within one fight, states with the same key have the same future, however they came about."""
        shots = tuple([(shot.volley.role, shot.volley.reach, shot.dp) for shot in self.shots])
        in_the_air = self.aside, self.aimed, self.unrolled, shots, self.taking and self.taking[0]
        decided: tuple[Hashable, ...] = self.breaking_off, self.outcome, self.ipc_damage, self.bills, self.arrived
        decided += tuple([(each.outcome, each.sides) for each in self.before.battles]) if self.before else ()
        return self.step, min(self.round, self.last_counted_round + 1), self.health, self.away, in_the_air, decided


_FIELDS = attrgetter(*State._fields)


class Battlefield:
    """A private working copy of a state. Steps change it, and the engine freezes it again."""

    __slots__ = (*State._fields, "answer", "events", "_stances")

    def __init__(self, state: State, answer: Answer | None = None) -> None:
        (
            self.setup, self.script, self.asks, self.last_counted_round, self.health, self.away, self.step, self.round,
            self.aside, self.aimed, self.unrolled, self.shots, self.taking, self.breaking_off, self.outcome,
            self.ipc_damage, self.bills, self.arrived, self.before, self.waiting,
        ) = state  # fmt: skip
        self.answer = answer
        self.events: list[Event] = []
        self._stances: list[Stance | None] = [None, None]

    def frozen(self) -> State:
        return State._make(_FIELDS(self))

    def stance(self, role: int) -> Stance:
        stance = self._stances[role] = self._stances[role] or self.setup.lineups[role].stance(self.health[role])
        return stance

    def set_health(self, role: int, health: Health) -> None:
        self.health = (self.health[0], health) if role else (health, self.health[1])
        self._stances[role] = None

    def take_answer(self) -> Answer | None:
        answer, self.answer = self.answer, None
        return answer
