"""The state of a fight, frozen between answers and thawed while the steps run."""

from collections.abc import Callable
from typing import NamedTuple

from luckless.rules.aftermath import Aftermath, Bill
from luckless.rules.events import Event, Shot
from luckless.rules.fire import SetAside, Volley
from luckless.rules.lineup import Health
from luckless.rules.protocol import Answer, Chance, Decision, Finished
from luckless.rules.setup import Setup

Pending = Decision | Chance | Finished[Aftermath]
Step = Callable[["Table"], Pending | None]


class Script(NamedTuple):
    """The steps of one fight, and the places to which it can jump."""

    steps: tuple[Step, ...]
    between: int
    round: int
    closing: int


class State(NamedTuple):
    setup: Setup
    script: Script
    asks: frozenset[str]  # the topics on which to stop for a decision; standing orders settle the rest
    health: tuple[Health, Health]
    away: tuple[Health, Health]
    step: int = 0
    round: int = 0
    aside: SetAside | None = None
    unrolled: tuple[Volley, ...] = ()
    shots: tuple[Shot, ...] = ()
    landing: tuple[int, Health] | None = None  # of the first shot: the DP left, and the health before it
    breaking_off: bool = False
    outcome: str = ""
    ipc_damage: int = 0
    bills: tuple[tuple[Bill, ...], tuple[Bill, ...]] = ((), ())
    waiting: Pending | None = None


class Table:
    """A private working copy of a state. Steps change it, and the engine freezes it again."""

    __slots__ = (*State._fields, "answer", "events")

    def __init__(self, state: State, answer: Answer | None = None) -> None:
        (
            self.setup,
            self.script,
            self.asks,
            self.health,
            self.away,
            self.step,
            self.round,
            self.aside,
            self.unrolled,
            self.shots,
            self.landing,
            self.breaking_off,
            self.outcome,
            self.ipc_damage,
            self.bills,
            self.waiting,
        ) = state
        self.answer = answer
        self.events: list[Event] = []

    def frozen(self) -> State:
        return State(
            self.setup,
            self.script,
            self.asks,
            self.health,
            self.away,
            self.step,
            self.round,
            self.aside,
            self.unrolled,
            self.shots,
            self.landing,
            self.breaking_off,
            self.outcome,
            self.ipc_damage,
            self.bills,
            self.waiting,
        )

    def stance(self, role: int) -> int:
        return self.setup.lineups[role].stance(self.health[role])

    def set_health(self, role: int, health: Health) -> None:
        self.health = (self.health[0], health) if role else (health, self.health[1])

    def take_answer(self) -> Answer | None:
        answer, self.answer = self.answer, None
        return answer

    def end(self, outcome: str) -> None:
        self.outcome = outcome
        self.step = self.script.closing
