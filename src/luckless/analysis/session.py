"""A fight played one decision at a time, with undo."""

from typing import NamedTuple

from luckless.analysis.dice import Tape
from luckless.analysis.fight import Fight, finish, too_many_answers
from luckless.errors import BadInput
from luckless.rules import engine
from luckless.rules.aftermath import Aftermath, Bill
from luckless.rules.protocol import Answer, Chance, Decision, Finished
from luckless.rules.setup import Setup
from luckless.rules.state import Pending, State


class _Step(NamedTuple):
    state: State
    events: int
    position: int
    answer: str


class Session:
    def __init__(self, setup: Setup, tape: Tape) -> None:
        self.setup = setup
        self.tape = tape
        self.state, self.events = engine.start(setup, engine.ASK_EVERYTHING)
        self._history: list[_Step] = []

    @property
    def waiting(self) -> Pending:
        return engine.pending(self.state)

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(step.answer for step in self._history)

    def roll(self) -> None:
        waiting = self.waiting
        assert isinstance(waiting, Chance)
        self._apply(self.tape.take(waiting))

    def answer(self, key: str) -> None:
        step = _Step(self.state, len(self.events), self.tape.position, key)
        self._apply(key)
        self._history.append(step)

    def _apply(self, answer: Answer) -> None:
        self.state, more = engine.apply(self.state, answer)
        self.events += more

    def undo(self) -> None:
        self.state, events, self.tape.position, _ = self._history.pop()
        del self.events[events:]

    def replay(self, answers: tuple[str, ...]) -> None:
        for i, answer in enumerate(answers):
            while isinstance(self.waiting, Chance):
                self.roll()
            if isinstance(self.waiting, Finished):
                raise too_many_answers(i)
            try:
                self.answer(answer)
            except BadInput as error:
                raise error.inside("answers", i) from None

    def outlook(self, key: str) -> Aftermath | None:
        """Where an answer leads under standing orders. With dice still to roll, nobody can say."""
        state, _ = engine.apply(self.state, key)
        if self.setup.luck != "none" and not isinstance(engine.pending(state), Finished):
            return None
        return finish(state, []).result

    def fight(self) -> Fight | None:
        waiting = self.waiting
        if isinstance(waiting, Decision | Chance):
            return None
        return Fight(waiting.result, self.events, self.tape.seed_used, self.answers)


def with_treasuries(setup: Setup, earlier: Fight, tape: Tape) -> Fight:
    """The same fight, choices and dice, with other cash. A bill that can no longer be paid is a sacrifice."""
    tape.position = 0
    session = Session(setup, tape)
    answers = iter(earlier.answers)
    while (done := session.fight()) is None:
        waiting = session.waiting
        if not isinstance(waiting, Decision):
            session.roll()
        elif isinstance(bill := waiting.about, Bill):
            chosen = earlier.result.sides[waiting.who].bills[len(session.state.bills[waiting.who])]
            session.answer("sacrifice" if chosen.action == "sacrifice" else bill.action)
        else:
            session.answer(next(answers, waiting.default))
    return done
