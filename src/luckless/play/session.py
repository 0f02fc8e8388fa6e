"""The one way to play a battle, a raid or the card: a step at a time, with undo. It never waits for anyone."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, Generic, Protocol, TypeVar

from luckless.errors import BadInput
from luckless.play.dice import Tape
from luckless.rules.protocol import Answer, Chance, Decision, Finished, Roll

State = TypeVar("State")
Event = TypeVar("Event")
Done = TypeVar("Done")


class Game(Protocol[State, Event]):
    def pending(self, state: State) -> Decision | Chance | Finished[Any]: ...

    def apply(self, state: State, answer: Answer) -> tuple[State, list[Event]]: ...


class Session(Generic[State, Event, Done]):
    """A game in progress. `answers` are given before any other, and `record` builds what `finish` returns.

    `tactics` follow the standing orders that the game cannot follow by itself. What they choose counts as an answer.
    """

    def __init__(
        self,
        game: Game[State, Event],
        opening: tuple[State, list[Event]],
        record: Callable[[Any, list[Event], int | None, tuple[str, ...]], Done],
        tape: Tape | None = None,
        answers: Iterable[str] = (),
        tactics: Callable[[State, Decision], str] | None = None,
    ) -> None:
        self.state, self.events = opening
        self.waiting = game.pending(self.state)
        self.tape = tape or Tape()
        self.answers: list[str] = []
        self.answers_to_come = deque(answers)
        self._game, self._record, self.tactics = game, record, tactics
        # Before each input: the state, its events, the tape's position, and the places of the dice if it typed any.
        self._before: list[tuple[State, int, int, list[int]]] = []

    @property
    def is_over(self) -> bool:
        return isinstance(self.waiting, Finished)

    @property
    def default(self) -> str:
        """The answer that the standing orders give to the decision that is waited for."""
        assert isinstance(self.waiting, Decision)
        return self.tactics(self.state, self.waiting) if self.tactics else self.waiting.default

    def _apply(self, answer: Answer) -> None:
        self.state, events = self._game.apply(self.state, answer)
        self.waiting = self._game.pending(self.state)
        self.events += events

    def roll(self) -> None:
        assert isinstance(self.waiting, Chance)
        self._apply(self.tape.take_for(self.waiting))

    def answer(self, key: str) -> None:
        before = self.state, len(self.events), self.tape.position
        self._apply(key)
        self._before.append((*before, []))
        self.answers.append(str(key))  # plain text, to be stored

    def type_dice(self, roll: Roll) -> None:
        """Put the players' own dice or hits on the tape, for the roll that is waited for."""
        assert isinstance(self.waiting, Chance)
        places = self.tape.add_hits(self.waiting, roll) if isinstance(roll, int) else self.tape.add_real(roll)
        self._before.append((self.state, len(self.events), self.tape.position, places))

    @property
    def may_undo(self) -> bool:
        return bool(self._before)

    @property
    def typed(self) -> list[int]:
        """The places on the tape of the typed dice that undo can take back."""
        return [place for *_, places in self._before for place in places]

    @property
    def ended_on_typed_dice(self) -> bool:
        return self.is_over and any(places for *_, places in self._before[-1:])

    def undo(self) -> Answer | None:
        """Take back the last answer or typed dice, and return that. Dice that we rolled will come up the same."""
        if not self._before:
            return None
        self.state, events, self.tape.position, typed = self._before.pop()
        self.waiting = self._game.pending(self.state)
        self.answers_to_come.clear()
        del self.events[events:]
        return self.tape.take_back(typed) if typed else self.answers.pop()

    def catch_up(self, roll: bool = False) -> None:
        """Go as far as the known dice and answers reach. With `roll`, dice that are not known are rolled."""
        while True:
            if isinstance(self.waiting, Chance):
                if not roll and not self.tape.knows(self.waiting):
                    return
                self.roll()
            elif not self.answers_to_come:
                return
            else:
                self._give_known_answer()

    def _give_known_answer(self) -> None:
        try:
            if self.is_over:
                raise BadInput(f"the fight is over after {len(self.answers)} of these answers. Remove the rest.")
            asked = self.waiting
            assert isinstance(asked, Decision)
            is_left_out = asked.may_be_left_out and self.answers_to_come[0] not in asked.legal
            self.answer(asked.default if is_left_out else self.answers_to_come.popleft())
        except BadInput as error:
            self.answers_to_come.clear()
            raise error.inside("answers", len(self.answers)) from None

    def finish(self, choose: Callable[[Decision], str] | None = None) -> Done:
        """Play to the end. Decisions follow the standing orders, unless `choose` answers them."""
        while not isinstance(self.waiting, Finished) or self.answers_to_come:
            if self.answers_to_come or not isinstance(self.waiting, Decision):
                self.catch_up(roll=True)
            elif choose:
                self.answer(choose(self.waiting))
            elif self.tactics:
                self.answer(self.default)
            else:
                self._apply(self.waiting.default)
        return self._record(self.waiting.result, self.events, self.tape.seed_used, tuple(self.answers))

    def after(self, key: str) -> "Session[State, Event, Done]":
        """Return a new session that tries out one answer. This session and its dice are left alone."""
        return Session(self._game, self._game.apply(self.state, key), self._record, tactics=self.tactics)
