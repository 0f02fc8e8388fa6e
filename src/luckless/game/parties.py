"""Which of a ledger's powers fight on each side, and with what cash."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from luckless.errors import BadInput, blaming, inside
from luckless.game.ledger import Ledger
from luckless.hints import way_to_set
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import renamed, with_tech, with_treasuries
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.rules.territories import Holding
from luckless.rules.turn import are_allies

AskPower = Callable[[int, str], str]  # takes a side's role and the attacker, if known, and gives that side's power


def named_powers(ledger: Ledger, typed: str | None) -> list[str]:
    """Read 'attacker,defender' as two of the ledger's powers. One that is left out comes back empty."""
    names = typed.split(",") if typed else []
    if len(names) > 2 or (len(names) == 1 and not ledger.turn):
        raise _name_the_powers(ledger, ledger.mover)
    with inside("--powers"):
        return [ledger.find(name) if name.strip() else "" for name in ["", "", *names][-2:]]


def _name_the_powers(ledger: Ledger, attacker: str) -> BadInput:
    if ledger.turn:
        enemy = next(iter(ledger.enemies_of(attacker)), "POWER")
        fix = f"Use {way_to_set('powers', enemy)} or, in a battle, name the owner in its army."
        return BadInput(f"who defends against {attacker}? {fix}", "--powers")
    example = ",".join([*ledger.powers, "defender"][:2])
    return BadInput(f"name the attacking and the defending power, as in {way_to_set('powers', example)}.", "--powers")


class InGame(NamedTuple):
    """A ledger, as a scenario is asked about it."""

    ledger: Ledger
    named: Sequence[str] = ("", "")  # the attacking and the defending power, as far as they were named


def check_edition(ledger: Ledger, edition: Edition) -> None:
    if not edition.plays_like(ledger.edition):
        raise BadInput(f"the game is for {ledger.edition.title}, not {edition.title}. Leave the edition out.", "--game")


def holder_of(ledger: Ledger, holding: Holding | None, named: Sequence[str]) -> str:
    """Return the power that is at a place: its owner or, at sea, the first there that is no ally of the attacker."""
    if not holding or holding.owner:
        return holding.owner if holding else ""
    attacker = named[ATTACKER] or ledger.mover
    there = [share.power for share in (holding.units or Army()).owners if share.power in ledger.powers]
    return next((name for name in there if not (attacker and are_allies(ledger.powers, attacker, name))), "")


class Parties:
    """A side's power is the one `named`. Otherwise it follows from its owners, the turn or the place, or is asked."""

    def __init__(self, ledger: Ledger, named: Sequence[str], holder: str = "", ask: AskPower | None = None) -> None:
        """`holder` is the power that is known to be at the place."""
        self.ledger, self._named, self._ask = ledger, named, ask
        self.usual = [ledger.mover, holder if holder in ledger.powers else ""]
        self.leaders = ["", ""]  # who attacks, and who defends
        self.payers: list[dict[str, str]] = [{}, {}]  # for each side, the ledger's name of each owner
        self.doubts: list[str] = []

    def fund(self, role: int, armies: list[Army], needs_a_leader: bool) -> list[Army]:
        """Return a side's armies with their owners' treasuries, and note who leads the side and who pays."""
        owners = [*dict.fromkeys(share.power for army in reversed(armies) for share in army.owners if share.power)]
        found = self._owners_found(role, owners)
        leader = self._named[role] or self._leader(role, armies, found)
        if not leader and needs_a_leader:
            if not self._ask:
                raise _name_the_powers(self.ledger, self.leaders[ATTACKER])
            leader = self._ask(role, self.leaders[ATTACKER])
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
        return [self.equipped(role, with_treasuries(army, cash)) for army in named]

    def equipped(self, role: int, army: Army) -> Army:
        """Return an army of a side that has been funded, with the technology of its owners that bears on a battle."""
        powers, technology = self.ledger.powers, self.ledger.edition.technology
        payers = self.payers[role].items()
        return with_tech(army, {owner: tuple(filter(technology.get, powers[it].tech)) for owner, it in payers})

    def _leader(self, role: int, armies: list[Army], found: dict[str, str]) -> str:
        """Return the power that leads a side, or "" if it is unknown. The first defender listed owns the territory."""
        first = [army.owners[0].power if army.owners else "" for army in armies[::-1] if army.units or army.owners]
        if role == DEFENDER:
            return (found.get(first[0], "") if armies[-1].owners else "") or self.usual[DEFENDER]
        turn = self.usual[ATTACKER]
        # An ally may have lent the transports.
        return turn if turn in found.values() else next((found[owner] for owner in first if owner in found), turn)

    def _owners_found(self, role: int, owners: list[str]) -> dict[str, str]:
        """Map owners to the ledger's powers. A lone unknown one is only a label, if the side's power is known."""
        if len(owners) == 1 and (self._named[role] or self.usual[role]):
            with suppress(BadInput):
                return {owners[0]: self.ledger.find(owners[0])}
            self.doubts.append(f"the game has no power {owners[0]}, so its units count as the {ROLES[role]}'s own.")
            return {}
        with blaming(ROLES[role]):
            return {owner: self.ledger.find(owner) for owner in owners}
