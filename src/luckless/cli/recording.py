"""Recording a fight in a ledger's file, under its lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from luckless.cli.console import note
from luckless.files.stores.ledger import editing, read_ledger
from luckless.game.booking import AskPower, Booking, named_powers
from luckless.play.dice import Tape
from luckless.play.fight import Fight, fought_again
from luckless.scenario import Scenario


class Recorder:
    def __init__(self, path: Path, powers: str | None, ask: AskPower | None = None) -> None:
        """`powers` is 'attacker,defender', as far as they are known."""
        self.path, self.ledger, self._ask = path, read_ledger(path), ask
        self._named = named_powers(self.ledger, powers)
        self.receipt = ""  # once the file is written

    def fund(self, scenario: Scenario) -> Booking:
        """Return the fight with the treasuries as they stood when the ledger was last read."""
        return Booking(self.ledger, scenario, self._named, self._ask)

    @contextmanager
    def booking(self, scenario: Scenario) -> Iterator[Booking]:
        """Hold the lock, so that the treasuries cannot change between funding the fight and recording it."""
        with editing(self.path) as self.ledger:
            yield (booking := self.fund(scenario))
        self.receipt = booking.receipt

    def enter(self, scenario: Scenario, played: Fight, tape: Tape) -> Fight:
        """Record a fight that was played without the lock, and return it as the treasuries now make it."""
        self._named = self.fund(scenario).leaders  # the turn may have passed since it began
        with self.booking(scenario) as booking:
            done = fought_again(booking.operation, played, tape)
            booking.record(done.result)
        if done.consequences != played.consequences:
            note("The treasuries in the ledger change this result.")
            return done
        return played
