"""Booking a fight in a ledger: what the result does to the powers and to the board."""

from collections.abc import Iterator, Sequence

from luckless.errors import BadInput, blaming, either, printable
from luckless.game.actions import income_command
from luckless.game.ledger import Entry, EntryKind, FightNotes, Ledger, Payment
from luckless.game.names import power_title, with_titles
from luckless.game.parties import AskPower, Parties, check_edition, holder_of
from luckless.game.wording import capture_entry, fight_entry, returned
from luckless.hints import way_to_set, with_a_shell
from luckless.rules.aftermath import Aftermath
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import joined, renamed, spelt_in_full
from luckless.rules.forces.setup import Setup, StageKind
from luckless.rules.operation.operation import Operation
from luckless.rules.production import Power, after_battle, after_raid
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.rules.territories import Territories, left_standing
from luckless.rules.turn import Stakes, are_allies, captured, whose, with_first_owner
from luckless.scenario import Scenario


class Booking:
    """A fight between powers of a ledger. Its `scenario` and `operation` have the ledger's present treasuries."""

    def __init__(self, ledger: Ledger, scenario: Scenario, named: Sequence[str], ask: AskPower | None = None) -> None:
        """The powers are found as `Parties` finds them."""
        operation, site = scenario.subject, scenario.site
        assert isinstance(operation, Operation)
        setup = operation.last
        check_edition(ledger, setup.edition)
        self.ledger, self.receipt = ledger, ""
        self._place = site.place if site and not setup.is_a_flight else None
        self._held = ledger.territories().at(self._place) if self._place else None
        self._parties = parties = Parties(ledger, named, holder_of(ledger, self._held, named), ask)
        self.leaders = parties.leaders
        is_neutral = self._held and not self._held.owner and not setup.at_sea
        enemy = setup.armies[DEFENDER]
        is_empty_sea = self._place and setup.at_sea and not (enemy.units or enemy.scramble or enemy.scrambled)
        meets_no_power, armies = setup.is_a_flight or is_neutral or is_empty_sea, dict[str, Army]()
        for role in (ATTACKER, DEFENDER):
            side, needs_a_power = operation.side(role), role == ATTACKER or not meets_no_power
            armies |= zip(side, parties.fund(role, list(side.values()), needs_a_power), strict=True)
        if self.leaders[ATTACKER] == self.leaders[DEFENDER]:
            raise self._attacks_itself()
        if setup.kind == StageKind.RAID and not self.leaders[DEFENDER]:
            raise BadInput("a neutral cannot be raided. Name a place that a power holds.", "at")
        self._holder = self._find_the_holder()
        self._stakes = self._checked_stakes(scenario.stakes, setup)
        self.operation = operation.with_armies(**armies)
        self.scenario = scenario._replace(subject=self.operation)

    def _attacks_itself(self) -> BadInput:
        attacker, turn = self.leaders[ATTACKER], self.ledger.turn
        why = f"{attacker} cannot attack itself.{f' It is the turn of {turn.power}.' if turn else ''}"
        if self._place and self._parties.usual[DEFENDER] == attacker:
            enemy = next(iter(self.ledger.enemies_of(attacker)), "power")
            fix = f"If another power is there now, name it in the defender, as in '{enemy}: 2 inf'."
            return BadInput(f"{why} In {self._place.name}, the game has {attacker}. {fix}", "at")
        return BadInput(f"{why} Name two powers.", where=way_to_set("powers", None))

    def _find_the_holder(self) -> str:
        """Return whose territory it is: its known owner's if that side defends it, or else the typed defender's."""
        leader, known = self.leaders[DEFENDER], self._held.owner if self._held else ""
        if known not in self.ledger.powers or known == self.leaders[ATTACKER]:
            return leader
        defenders = self._parties.payers[DEFENDER].values()
        return known if any(are_allies(self.ledger.powers, known, name) for name in defenders) else leader

    def _checked_stakes(self, stakes: Stakes, setup: Setup) -> Stakes:
        if stakes.belongs_to:
            with blaming("belongs_to"):
                stakes = stakes._replace(belongs_to=self.ledger.find(stakes.belongs_to))
        if stakes != Stakes() and (setup.at_sea or setup.is_a_flight):
            key = next(key for key, value in stakes._asdict().items() if value)
            raise BadInput("no territory can be captured here. Leave this out.", key)
        if self._place:
            first_owner = self.ledger.territories().power_for(self._place.capital or self._place.first_owner)
            stakes = with_first_owner(self.ledger.powers, self.leaders[ATTACKER], stakes, first_owner)
        if self._holder:  # a doubtful capital is refused before any play
            whose(self.ledger.powers, self.leaders[ATTACKER], self._holder, stakes)
        return stakes

    def doubts(self) -> list[str]:
        """Return the warnings about what is odd in this fight, but does not stop it."""
        powers, turn, attacker, holder = self.ledger.powers, self.ledger.turn, self.leaders[ATTACKER], self._holder
        warnings = list(self._parties.doubts)
        if self._place and self._held and not self._place.at_sea and self._held.owner != holder:
            warnings.append(f"the game has {self._place.name} as {self._held.owner or 'nobody'}'s, not {holder}'s.")
        if turn and turn.power != attacker:
            warnings.append(f"{attacker} attacks out of turn: it is the turn of {turn.power}.")
        defenders = dict.fromkeys(self._parties.payers[DEFENDER].values())
        if allies := [name for name in defenders if are_allies(powers, attacker, name)]:
            warnings.append(f"{attacker} attacks an ally: {either(allies, 'and')}.")
        titled = [f"Warning: {with_titles(warning, powers)}" for warning in warnings]
        earners = filter(None, (attacker, holder) if self._stakes.territory_value else ())
        for name in (name for name in earners if powers[name].income is None):
            fix = with_a_shell(f" Give it one, as in: {income_command(self.ledger, name)}")
            titled.append(f"Warning: {power_title(name)} has no income for a capture to change.{fix}")
        return titled

    def record(self, result: Aftermath) -> None:
        """Enter the result of `operation` in the ledger, and word the `receipt`."""
        before, (attacker, defender) = self.ledger.powers, self.leaders
        paid, bills = self._settled(result)
        defenders = list(dict.fromkeys([defender, *self._parties.payers[DEFENDER].values()]))
        changes = {name: (before[name], paid[name]) for name in paid}
        at = self._place.name if self._place else ""
        name = site.titled(self.scenario.name) if (site := self.scenario.site) else self.scenario.name or ""
        territories = self.ledger.territories()
        territories.powers |= paid
        news = "; ".join(self._redraw(territories, result))
        what = "; ".join(filter(None, (fight_entry(name, result, attacker, defenders, changes), news)))
        after = paid | {name: power for name, power in territories.powers.items() if power != before[name]}
        armies = {key: spelt_in_full(self.ledger.edition, army, True) for key, army in self.operation.armies.items()}
        lost = {name: new.lost - old.lost for name, (old, new) in changes.items()}
        notes = FightNotes(at, armies, result.outcome.value, result.captured, lost, bills)
        self.ledger.record(Entry(EntryKind.FIGHT, attacker, what, after, places=territories.changed, fight=notes))
        if result.captured and not (news or self._place) and before[attacker].income is not None:
            news = "no income moves, as neither the place nor its value is named"
        cash = ", ".join(f"{name} has {power.ipc} IPC" for name, power in after.items())
        told = with_titles("; ".join(filter(None, (news, cash))), before)
        self.receipt = printable(f"Recorded in {self.ledger.path}: {told}.")

    def _settled(self, result: Aftermath) -> tuple[dict[str, Power], tuple[Payment, ...]]:
        """Return each power that fought as it is after its losses and bills, and those bills."""
        every_payer, bills = self._parties.payers, list[Payment]()
        after = {name: self.ledger.powers[name] for payers in every_payer for name in payers.values()}
        for battle in result.battles:
            for payers, army, side in zip(every_payer, battle.setup.armies, battle.sides, strict=True):
                owned = [(share.power, side.of(share.power)) for share in army.owners] or [("", side)]
                for name, own in ((payers[owner], own) for owner, own in owned if owner in payers):
                    after[name] = after_battle(after[name], own)
                    bills += [Payment(name, bill.unit.name, bill.action.value, bill.cost) for bill in own.bills]
            if battle.setup.kind == StageKind.RAID:
                after[self.leaders[DEFENDER]] = after_raid(after[self.leaders[DEFENDER]], battle)
        return after, tuple(bills)

    def _redraw(self, territories: Territories, result: Aftermath) -> Iterator[str]:
        """Move what the fight moves on the board and in the incomes, and yield the news of it."""
        place, attacker, owner = self._place, self.leaders[ATTACKER], self._holder
        if place and not place.at_sea and (moved := territories.hand_over(place, owner)):
            yield f"{place.name} is corrected to {owner}'s, with its {moved} of income"
        capture = captured(territories.powers, attacker, owner, self._stakes) if result.captured else None
        if capture:
            territories.powers |= capture.powers
            yield from filter(None, [capture_entry(capture, attacker, owner)])
            owner = capture.gainer
        if place and result.setup.kind != StageKind.RAID:
            left = map(renamed, left_standing(result), self._parties.payers)
            territories.see(place, "" if place.at_sea else owner, joined(*left))
        if capture and capture.capital_of:
            territories.give_back(capture.capital_of)
        yield from returned(territories, but=place.name if place else "")
