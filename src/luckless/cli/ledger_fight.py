"""A fight between powers of a ledger."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from luckless.cli.console import note
from luckless.errors import BadInput, blaming, either, inside, printable
from luckless.files.ledger import editing, read_ledger
from luckless.game.ledger import Entry, EntryKind
from luckless.game.wording import capture_entry, fight_entry
from luckless.play.dice import Tape
from luckless.play.fight import Fight, fought_again
from luckless.rules.aftermath import Aftermath
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import renamed, with_treasuries
from luckless.rules.forces.setup import Setup
from luckless.rules.invasion import armies_of, set_up_again
from luckless.rules.production import Power, after_battle, after_raid
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.rules.turn import Stakes, are_allies, captured, whose
from luckless.scenario import Scenario
from luckless.shell import command


class LedgerFight:
    def __init__(self, path: Path, powers: str | None, ask: Callable[[int, str], str] | None = None) -> None:
        """`ask` gives a side's power where nothing else does. It is told the side, and the attacker if known."""
        self.path, self.is_recorded, self._ask = path, False, ask
        self.ledger = read_ledger(path)
        self.leaders = ["", ""]  # who attacks, and whose territory it is; known once it is funded
        self.payers: list[dict[str, str]] = [{}, {}]  # for each side, the ledger's name of each owner
        self.name, self.stakes, self.news = "", Stakes(), ""
        self.changed: list[str] = []
        self.warnings: dict[str, None] = {}
        typed = powers.split(",") if powers else []
        with inside("--powers"):
            if len(typed) > 2 or (len(typed) == 1 and not self.ledger.turn):
                raise self._name_the_powers()
            self.named = [self._find(name) if name.strip() else "" for name in ["", "", *typed][-2:]]

    def _find(self, typed: str) -> str:
        return self.ledger.find(typed)

    def _name_the_powers(self) -> BadInput:
        if turn := self.ledger.turn:
            enemy = next(
                (name for name in self.ledger.powers if not are_allies(self.ledger.powers, turn.power, name)), "POWER"
            )
            return BadInput(f"who defends against {turn.power}? Name the owner in its army, or add --powers {enemy}.")
        example = ",".join([*self.ledger.powers, "defender"][:2])
        return BadInput(f"name the attacking and the defending power, as in --powers {example}.")

    @property
    def flags(self) -> list[str | Path]:
        return ["--game", self.path, f"--powers={','.join(self.leaders)}"]

    def funded(self, scenario: Scenario) -> Scenario:
        """The scenario with the powers' treasuries as they stood when the ledger was last read."""
        setup = scenario.subject
        assert isinstance(setup, Setup)
        if not setup.edition.plays_like(self.ledger.edition):
            why = f"the ledger is for {self.ledger.edition.title}, not {setup.edition.title}. Leave the edition out."
            raise BadInput(why, "--game")
        armies = list(armies_of(setup))
        for role in (ATTACKER, DEFENDER):
            armies[role::2] = self._side(
                role, armies[role::2], needs_a_leader=role == ATTACKER or not setup.is_a_flight
            )
        if self.leaders[ATTACKER] == self.leaders[DEFENDER]:
            turn = f" It is the turn of {self.ledger.turn.power}." if self.ledger.turn else ""
            raise BadInput(f"{self.leaders[ATTACKER]} cannot attack itself.{turn} Name two powers.", "--powers")
        self._set_stakes(scenario, setup)
        raid = setup.raid and setup.raid._replace(treasury=self.ledger.powers[self.leaders[DEFENDER]].ipc)
        return scenario._replace(subject=set_up_again(setup._replace(raid=raid), *armies))

    def _side(self, role: int, armies: list[Army], needs_a_leader: bool) -> list[Army]:
        """Its fleet, if it has one, and then its army."""
        owners = [*dict.fromkeys(share.power for army in reversed(armies) for share in army.owners if share.power)]
        found = self._owners_found(role, owners)
        leader = self.named[role] or self._leader(role, armies, found)
        if not leader and needs_a_leader:
            if not self._ask:
                raise self._name_the_powers().inside("--powers")
            leader = self.named[role] = self._ask(role, self.leaders[ATTACKER])
        self.leaders[role] = leader
        self.payers[role] = payers = {owner: found.get(owner, leader) for owner in [*owners, ""] if leader}
        # Two names for one power become one, or its treasury would be spent twice.
        names = {owner: next(first for first in payers if payers[first] == power) for owner, power in payers.items()}
        cash = {name or None: self.ledger.powers[payers[name]].ipc for name in names.values()}
        merged = (renamed(army, names) if owners and (army.units or army.owners) else army for army in armies)
        named = (
            army if army.name or (army.owners and army.owners[0].power) else army._replace(name=leader)
            for army in merged
        )
        return [with_treasuries(army, cash) for army in named]

    def _leader(self, role: int, armies: list[Army], found: dict[str, str]) -> str:
        """A territory belongs to the first power listed in its defence."""
        first = [army.owners[0].power if army.owners else "" for army in armies[::-1] if army.units or army.owners]
        if role == DEFENDER:
            return found.get(first[0], "") if armies[-1].owners else ""
        turn = self.ledger.turn.power if self.ledger.turn else ""
        # An ally may have lent the transports.
        return turn if turn in found.values() else next((found[owner] for owner in first if owner in found), turn)

    def _owners_found(self, role: int, owners: list[str]) -> dict[str, str]:
        """A lone owner that the ledger lacks is only a label, if the side's power is known otherwise."""
        if len(owners) == 1 and (self.named[role] or (role == ATTACKER and self.ledger.turn)):
            with suppress(BadInput):
                return {owners[0]: self._find(owners[0])}
            self.warnings[f"the ledger has no power {owners[0]}, so its units count as the {ROLES[role]}'s own."] = None
            return {}
        with blaming(ROLES[role]):
            return {owner: self._find(owner) for owner in owners}

    def _set_stakes(self, scenario: Scenario, setup: Setup) -> None:
        self.name, self.stakes = scenario.name or "", scenario.stakes
        if self.stakes.belongs_to:
            with blaming("belongs_to"):
                self.stakes = self.stakes._replace(belongs_to=self._find(self.stakes.belongs_to))
        if self.stakes != Stakes() and ((setup.at_sea and not setup.invasion) or setup.is_a_flight):
            key = next(key for key, value in self.stakes._asdict().items() if value)
            raise BadInput("no territory can be captured here. Leave this out.", key)
        if self.leaders[DEFENDER]:
            # A doubtful capital is refused before any play.
            whose(self.ledger.powers, self.leaders[ATTACKER], self.leaders[DEFENDER], self.stakes)

    def warn(self) -> None:
        for warning in self.doubts():
            note(printable(warning))

    def doubts(self) -> list[str]:
        """Once it is funded."""
        powers, turn, (attacker, holder) = self.ledger.powers, self.ledger.turn, self.leaders
        warnings = list(self.warnings)
        if turn and turn.power != attacker:
            warnings.append(f"{attacker} attacks out of turn: it is the turn of {turn.power}.")
        defenders = dict.fromkeys(self.payers[DEFENDER].values())
        if allies := [name for name in defenders if are_allies(powers, attacker, name)]:
            warnings.append(f"{attacker} attacks an ally: {either(allies, 'and')}.")
        unknown = [name for name in (attacker, holder) if self.stakes.territory_value and powers[name].income is None]
        for name in unknown:
            fix = command("game", "income", self.path, name, "--set", "30")
            warnings.append(f"{name} has no income for a capture to change. Give it one, as in: {fix}")
        return [f"Warning: {warning}" for warning in warnings]

    @contextmanager
    def recording(self) -> Iterator[Callable[[Aftermath], None]]:
        """Holds the ledger's lock, so that the treasuries cannot change between `funded` and the entry."""
        with editing(self.path) as self.ledger:
            yield self._record
        self.is_recorded = True

    def enter(self, scenario: Scenario, played: Fight, tape: Tape) -> Fight:
        """Record a fight that was played without the lock, against the treasuries as they are now."""
        self.named = [leader or named for leader, named in zip(self.leaders, self.named, strict=True)]
        with self.recording() as record:
            setup = self.funded(scenario).subject
            assert isinstance(setup, Setup)
            done = fought_again(setup, played, tape)
            record(done.result)
        if done.consequences != played.consequences:
            note("The treasuries in the ledger change this result.")
            return done
        return played

    def _record(self, result: Aftermath) -> None:
        before, (attacker, holder) = self.ledger.powers, self.leaders
        after: dict[str, Power] = {name: before[name] for payers in self.payers for name in payers.values()}
        for battle in result.battles:
            for payers, army, side in zip(self.payers, battle.setup.armies, battle.sides, strict=True):
                for owner, own in [(share.power, side.of(share.power)) for share in army.owners] or [("", side)]:
                    if payers:
                        after[payers[owner]] = after_battle(after[payers[owner]], own)
        if result.setup.raid:
            after[holder] = after_raid(after[holder], result)
        defenders = list(dict.fromkeys([holder, *self.payers[DEFENDER].values()]))
        what = fight_entry(
            self.name, result, attacker, defenders, {name: (before[name], after[name]) for name in after}
        )
        if result.captured and self.stakes != Stakes():
            capture = captured(before | after, attacker, holder, self.stakes)
            after, self.news = after | capture.powers, capture_entry(capture, attacker, holder)
        self.changed = list(after)
        self.ledger.record(Entry(EntryKind.FIGHT, attacker, "; ".join(filter(None, (what, self.news))), after))

    def receipt(self) -> str:
        cash = ", ".join(f"{name} has {self.ledger.powers[name].ipc} IPC" for name in self.changed)
        return printable(f"Recorded in {self.path}: {'; '.join(filter(None, (self.news, cash)))}.")
