"""A fight between two powers of a ledger."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from luckless.cli.console import note
from luckless.errors import BadInput, inside, printable
from luckless.files.ledger import editing, read_ledger
from luckless.play.dice import Tape
from luckless.play.fight import Fight, with_treasuries
from luckless.report.pages.ledger import fight_entry
from luckless.rules.aftermath import Aftermath
from luckless.rules.forces.setup import Setup
from luckless.rules.production import after_fight
from luckless.scenario import Scenario


class LedgerFight:
    def __init__(self, path: Path, powers: str | None) -> None:
        self.path, self.is_recorded = path, False
        self.ledger = read_ledger(path)
        typed = (powers or "").split(",")
        with inside("--powers"):
            if len(typed) != 2:
                example = ",".join([*self.ledger.powers, "defender"][:2])
                raise BadInput(f"name the attacking and the defending power, as in --powers {example}.")
            self.names = [self.ledger.find(name) for name in typed]
            if self.names[0] == self.names[1]:
                raise BadInput("a power cannot attack itself. Name two powers.")

    @property
    def flags(self) -> list[str | Path]:
        return ["--game", self.path, f"--powers={','.join(self.names)}"]

    def funded(self, scenario: Scenario) -> Scenario:
        """The scenario with the powers' treasuries as they stood when the ledger was last read."""
        setup = scenario.subject
        assert isinstance(setup, Setup)
        if not setup.edition.plays_like(self.ledger.edition):
            why = f"the ledger is for {self.ledger.edition.title}, not {setup.edition.title}. Leave the edition out."
            raise BadInput(why, "--game")
        cash = [self.ledger.powers[self.ledger.find(name)].ipc for name in self.names]
        attacker, defender = (
            army._replace(cash=ipc, name=army.name or name)
            for army, ipc, name in zip(setup.armies, cash, self.names, strict=True)
        )
        raid = setup.raid and setup.raid._replace(treasury=cash[1])
        return scenario._replace(subject=setup._replace(armies=(attacker, defender), raid=raid))

    @contextmanager
    def recording(self) -> Iterator[Callable[[Aftermath], None]]:
        """Holds the ledger's lock, so that the treasuries cannot change between `funded` and the entry."""
        with editing(self.path) as self.ledger:
            yield self._record
        self.is_recorded = True

    def enter(self, scenario: Scenario, played: Fight, tape: Tape) -> Fight:
        """Record a fight that was played without the lock, against the treasuries as they are now."""
        with self.recording() as record:
            setup = self.funded(scenario).subject
            assert isinstance(setup, Setup)
            done = with_treasuries(setup, played, tape)
            record(done.result)
        if (done.result.sides, done.result.ipc_damage) != (played.result.sides, played.result.ipc_damage):
            note("The treasuries in the ledger change this result.")
            return done
        return played

    def _record(self, result: Aftermath) -> None:
        before = [self.ledger.powers[name] for name in self.names]
        after = after_fight(result, *before)
        self.ledger.record(fight_entry(result, self.names, before, after), dict(zip(self.names, after, strict=True)))

    def receipt(self) -> str:
        cash = ", ".join(f"{name} has {self.ledger.powers[name].ipc} IPC" for name in self.names)
        return printable(f"Recorded in {self.path}: {cash}.")
