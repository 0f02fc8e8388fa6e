"""Booking a fight in a ledger: who pays for each army, with what cash, and what the result does to the powers."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from luckless.errors import BadInput, blaming, either, inside, printable
from luckless.game.actions import income_command
from luckless.game.ledger import Entry, EntryKind, Ledger
from luckless.game.wording import capture_entry, fight_entry
from luckless.hints import way_to_set
from luckless.rules.aftermath import Aftermath
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import renamed, with_treasuries
from luckless.rules.forces.setup import Setup, StageKind
from luckless.rules.operation.operation import Operation
from luckless.rules.production import Power, after_battle, after_raid
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.rules.turn import Stakes, are_allies, captured, whose
from luckless.scenario import Scenario

AskPower = Callable[[int, str], str]  # takes a side's role and the attacker, if known, and gives that side's power


def named_powers(ledger: Ledger, typed: str | None) -> list[str]:
    """Read 'attacker,defender' as two of the ledger's powers. One that is left out comes back empty."""
    names = typed.split(",") if typed else []
    if len(names) > 2 or (len(names) == 1 and not ledger.turn):
        raise _name_the_powers(ledger, ledger.turn.power if ledger.turn else "")
    with inside("--powers"):
        return [ledger.find(name) if name.strip() else "" for name in ["", "", *names][-2:]]


def _name_the_powers(ledger: Ledger, attacker: str) -> BadInput:
    if ledger.turn:
        enemy = next((name for name in ledger.powers if not are_allies(ledger.powers, attacker, name)), "POWER")
        fix = f"Use {way_to_set('powers', enemy)} or, in a battle, name the owner in its army."
        return BadInput(f"who defends against {attacker}? {fix}", "--powers")
    example = ",".join([*ledger.powers, "defender"][:2])
    return BadInput(f"name the attacking and the defending power, as in {way_to_set('powers', example)}.", "--powers")


class Booking:
    """A fight between powers of a ledger. Its `scenario` and `operation` have the ledger's present treasuries."""

    def __init__(self, ledger: Ledger, scenario: Scenario, named: Sequence[str], ask: AskPower | None = None) -> None:
        """Find each side's power: the one `named`, or else by its owners and the turn, or else by calling `ask`."""
        self.ledger, self._named, self._ask = ledger, named, ask
        self.leaders = ["", ""]  # who attacks, and whose territory it is
        self._payers: list[dict[str, str]] = [{}, {}]  # for each side, the ledger's name of each owner
        self._doubts: list[str] = []
        self.receipt = ""
        operation = scenario.subject
        assert isinstance(operation, Operation)
        setup = operation.last
        if not setup.edition.plays_like(self.ledger.edition):
            why = f"the ledger is for {self.ledger.edition.title}, not {setup.edition.title}. Leave the edition out."
            raise BadInput(why, "--game")
        armies: dict[str, Army] = {}
        for role in (ATTACKER, DEFENDER):
            side, needs_a_leader = operation.side(role), role == ATTACKER or not setup.is_a_flight
            armies |= zip(side, self._side(role, list(side.values()), needs_a_leader), strict=True)
        if self.leaders[ATTACKER] == self.leaders[DEFENDER]:
            turn = f" It is the turn of {self.ledger.turn.power}." if self.ledger.turn else ""
            where = way_to_set("powers", None)
            raise BadInput(f"{self.leaders[ATTACKER]} cannot attack itself.{turn} Name two powers.", where=where)
        self._stakes = self._checked_stakes(scenario.stakes, setup)
        self.operation = operation.with_armies(**armies)
        self.scenario = scenario._replace(subject=self.operation)

    def _side(self, role: int, armies: list[Army], needs_a_leader: bool) -> list[Army]:
        """Return a side's armies with their owners' treasuries, and note who leads the side and who pays."""
        owners = [*dict.fromkeys(share.power for army in reversed(armies) for share in army.owners if share.power)]
        found = self._owners_found(role, owners)
        leader = self._named[role] or self._leader(role, armies, found)
        if not leader and needs_a_leader:
            if not self._ask:
                raise _name_the_powers(self.ledger, self.leaders[ATTACKER])
            leader = self._ask(role, self.leaders[ATTACKER])
        self.leaders[role] = leader
        self._payers[role] = payers = {owner: found.get(owner, leader) for owner in [*owners, ""] if leader}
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
        """Return the power that leads a side, or "" if it is unknown. The first defender listed owns the territory."""
        first = [army.owners[0].power if army.owners else "" for army in armies[::-1] if army.units or army.owners]
        if role == DEFENDER:
            return found.get(first[0], "") if armies[-1].owners else ""
        turn = self.ledger.turn.power if self.ledger.turn else ""
        # An ally may have lent the transports.
        return turn if turn in found.values() else next((found[owner] for owner in first if owner in found), turn)

    def _owners_found(self, role: int, owners: list[str]) -> dict[str, str]:
        """Map owners to the ledger's powers. A lone unknown one is only a label, if the side's power is known."""
        if len(owners) == 1 and (self._named[role] or (role == ATTACKER and self.ledger.turn)):
            with suppress(BadInput):
                return {owners[0]: self.ledger.find(owners[0])}
            self._doubts.append(f"the ledger has no power {owners[0]}, so its units count as the {ROLES[role]}'s own.")
            return {}
        with blaming(ROLES[role]):
            return {owner: self.ledger.find(owner) for owner in owners}

    def _checked_stakes(self, stakes: Stakes, setup: Setup) -> Stakes:
        if stakes.belongs_to:
            with blaming("belongs_to"):
                stakes = stakes._replace(belongs_to=self.ledger.find(stakes.belongs_to))
        if stakes != Stakes() and (setup.at_sea or setup.is_a_flight):
            key = next(key for key, value in stakes._asdict().items() if value)
            raise BadInput("no territory can be captured here. Leave this out.", key)
        if self.leaders[DEFENDER]:
            # A doubtful capital is refused before any play.
            whose(self.ledger.powers, self.leaders[ATTACKER], self.leaders[DEFENDER], stakes)
        return stakes

    def doubts(self) -> list[str]:
        """Return the warnings about what is odd in this fight, but does not stop it."""
        powers, turn, (attacker, holder) = self.ledger.powers, self.ledger.turn, self.leaders
        warnings = list(self._doubts)
        if turn and turn.power != attacker:
            warnings.append(f"{attacker} attacks out of turn: it is the turn of {turn.power}.")
        defenders = dict.fromkeys(self._payers[DEFENDER].values())
        if allies := [name for name in defenders if are_allies(powers, attacker, name)]:
            warnings.append(f"{attacker} attacks an ally: {either(allies, 'and')}.")
        unknown = [name for name in (attacker, holder) if self._stakes.territory_value and powers[name].income is None]
        for name in unknown:
            fix = income_command(self.ledger, name)
            warnings.append(f"{name} has no income for a capture to change. Give it one, as in: {fix}")
        return [f"Warning: {warning}" for warning in warnings]

    def record(self, result: Aftermath) -> None:
        """Enter the result of `operation` in the ledger, and word the `receipt`."""
        before, (attacker, holder) = self.ledger.powers, self.leaders
        after: dict[str, Power] = {name: before[name] for payers in self._payers for name in payers.values()}
        for battle in result.battles:
            for payers, army, side in zip(self._payers, battle.setup.armies, battle.sides, strict=True):
                for owner, own in [(share.power, side.of(share.power)) for share in army.owners] or [("", side)]:
                    if payers:
                        after[payers[owner]] = after_battle(after[payers[owner]], own)
            if battle.setup.kind == StageKind.RAID:
                after[holder] = after_raid(after[holder], battle)
        defenders = list(dict.fromkeys([holder, *self._payers[DEFENDER].values()]))
        changes = {name: (before[name], after[name]) for name in after}
        what = fight_entry(self.scenario.name or "", result, attacker, defenders, changes)
        news = ""
        if result.captured and self._stakes != Stakes():
            capture = captured(before | after, attacker, holder, self._stakes)
            after, news = after | capture.powers, capture_entry(capture, attacker, holder)
        self.ledger.record(Entry(EntryKind.FIGHT, attacker, "; ".join(filter(None, (what, news))), after))
        cash = ", ".join(f"{name} has {power.ipc} IPC" for name, power in after.items())
        self.receipt = printable(f"Recorded in {self.ledger.path}: {'; '.join(filter(None, (news, cash)))}.")
