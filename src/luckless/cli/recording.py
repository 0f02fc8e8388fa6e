"""Recording a fight in a ledger's file, under its lock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from luckless.cli.console import note
from luckless.files.stores.ledger import editing
from luckless.game.booking import Booking
from luckless.game.ledger import Ledger
from luckless.game.parties import AskPower, named_powers
from luckless.play.dice import Tape
from luckless.play.fight import Fight, fought_again
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.scenario import Scenario


class Recorder:
    def __init__(self, path: Path, ledger: Ledger, powers: str | None, ask: AskPower | None = None) -> None:
        """`ledger` is the file as the player saw it. `powers` is 'attacker,defender', as far as they are known."""
        self.path, self.ledger, self._ask = path, ledger, ask
        self._named = named_powers(self.ledger, powers)
        self.receipt = ""  # once the file is written

    def fund(self, scenario: Scenario) -> Booking:
        """Return the fight with the treasuries of the ledger that the player saw."""
        return Booking(self.ledger, scenario, self._named, self._ask)

    def catch_up(self, scenario: Scenario, ledger: Ledger) -> None:
        """Go on with a later state of the ledger. The fight keeps its powers, even if the turn has passed."""
        self._named, self.ledger = self.fund(scenario).leaders, ledger

    @contextmanager
    def booking(
        self, scenario: Scenario, seen: Ledger | None = None, afresh: Callable[[Ledger], Scenario] | None = None
    ) -> Iterator[Booking]:
        """Hold the lock, so that nothing changes between funding the fight and recording it.

        A fight at a place is asked for `afresh` then, since another command may have changed who is there.
        """
        with editing(self.path, seen) as ledger:
            defender = self._named[DEFENDER]
            self.catch_up(scenario, ledger)
            if afresh and scenario.site:
                self._named, scenario = [self._named[ATTACKER], defender], afresh(ledger)
            yield (booking := self.fund(scenario))
        self.receipt = booking.receipt

    def enter(self, scenario: Scenario, played: Fight, tape: Tape) -> Fight:
        """Record a fight that was played without the lock, and return it as the treasuries make it.

        Raise OutOfDate if the ledger is not the one that the player saw.
        """
        with self.booking(scenario, self.ledger) as booking:
            done = fought_again(booking.operation, played, tape)
            booking.record(done.result)
        if done.consequences != played.consequences:
            note("The treasuries in the game change this result.")
            return done
        return played
