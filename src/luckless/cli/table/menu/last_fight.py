"""The fight on the screen: fighting it, changing one's mind about it, and recording it."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from luckless.cli.console import note, progress_bar
from luckless.cli.table.guided import Guide
from luckless.cli.table.menu.table import UNKNOWN, Leaders, Table
from luckless.cli.table.prompter import Back, KeyPrompt, ListPrompt, MenuStep, Prompter
from luckless.errors import BadInput
from luckless.files.merging import Spec
from luckless.files.stores.saved_fight import save_fight
from luckless.game.ledger import Entry
from luckless.game.wording import in_brief
from luckless.play.dice import Tape
from luckless.play.fight import Fight, bills_decided, fight, fight_session, fought_again, tactics_for
from luckless.play.previews import preview_answers
from luckless.remarks import Remarks, remark_on
from luckless.report.page import GAP, Line, Page
from luckless.report.pages.battle import fight_page
from luckless.report.pages.board import board
from luckless.report.pages.choices import question
from luckless.report.render.terminal import show
from luckless.report.words import power_title
from luckless.rules.aftermath import Bill, Outcome
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES, Decision, Topic
from luckless.rules.turn import Stakes, whose
from luckless.scenario import Scenario
from luckless.shell import command

MOST_ROUNDS = 1000  # that can be scrolled through
_BILL_KEYS = "zv"  # the attacker's and the defender's
_VALUES = {str(value): str(value) for value in range(100)}


@dataclass(frozen=True)
class Fought:
    spec: Spec
    scenario: Scenario  # as it was asked, without the ledger's treasuries
    fight: Fight
    tape: Tape
    powers: Leaders = UNKNOWN
    guide: Guide | None = None  # while its decisions can be undone
    booked: tuple[Path, int, Entry] | None = None  # where it was entered

    @property
    def operation(self) -> Operation:
        assert isinstance(self.scenario.subject, Operation)
        return self.scenario.subject

    @cached_property
    def remarks(self) -> Remarks:
        return remark_on(self.fight)


class LastFight:
    def __init__(self, table: Table) -> None:
        self.table, self.prompter = table, table.prompter
        self.fought: Fought | None = None

    @property
    def current(self) -> Fought:
        assert self.fought
        return self.fought

    @property
    def is_recorded(self) -> bool:
        """Asked of the ledger, so that an entry which was taken back, here or elsewhere, can be made again."""
        if not self.fought or not self.fought.booked:
            return False
        (path, number, entry), ledger = self.fought.booked, self.table.ledger
        return not ledger or path != self.table.path or ledger.entries[number : number + 1] == [entry]

    @property
    def is_pending(self) -> bool:
        """It was fought for the ledger's powers, and is not in the ledger."""
        return bool(self.fought and self.table.ledger and self.fought.powers != UNKNOWN and not self.is_recorded)

    def steps(self) -> Iterator[MenuStep]:
        if not self.fought:
            return
        ledger, is_fresh = self.table.ledger, self.is_pending or not self.table.ledger
        if ledger and not self.is_recorded:
            yield MenuStep("c", "Record it", self.record, self.is_pending)
        if not self.is_recorded:
            yield from (step._replace(is_next=is_fresh) for step in self._bill_steps())
            if self.current.guide and self.current.guide.session.may_undo:
                yield MenuStep("u", "Undo decision", self._undo, is_fresh)
        yield MenuStep("x", "Arithmetic", self._explain, is_fresh)
        yield MenuStep("s", "Save scenario", self._save)

    def resolve(self, spec: Spec, powers: Leaders = UNKNOWN, guided: bool = False) -> None:
        request = self.table.request("raid" if "bombers" in spec else "battle", spec)
        scenario = funded = request.scenario(quietly=True)
        doubts = [f"Note: {notice}" for notice in scenario.notices]
        if self.table.ledger:
            booking = self.table.recorder(powers).fund(scenario)
            funded, doubts = booking.scenario, doubts + booking.doubts()
            powers = booking.leaders[ATTACKER], booking.leaders[DEFENDER]
        notices: Page = [Line(doubt, "notice") for doubt in doubts]
        spec = {key: value for key, value in spec.items() if key not in ("seed", "dice", "answers")}
        if guided:
            show(notices)
            guide = Guide(self.prompter, funded)
            done = self._played(guide, "That battle was left unfinished, and does not count.")
            self.fought = Fought(spec, scenario, done, deepcopy(guide.session.tape), powers, guide)
            self._show_the_end()
        else:
            tape = Tape(scenario.seed, scenario.dice, open_ended=True)
            self.fought = Fought(spec, scenario, _quickly(self.prompter, funded, tape), tape, powers)
            self._show(notices)

    def _played(self, guide: Guide, if_left: str) -> Fight:
        try:
            return guide.play(is_last_chance=False)
        except Back:
            note(if_left)
            raise

    def _page(self, explain: bool = False, brief: bool = False) -> Page:
        return fight_page(
            self.current.scenario,
            self.current.fight,
            self.current.remarks,
            explain,
            brief=brief,
            most_rounds=MOST_ROUNDS,
        )

    def _show(self, notices: Page) -> None:
        self.table.screen.show(self._page() + notices, self._page(brief=True) + notices)

    def _show_the_end(self) -> None:
        """The rounds have been told already."""
        show([GAP, *board(self.current.fight, self.current.remarks)])
        self.table.screen.keep(self._page())

    def _explain(self) -> None:
        self.table.screen.show(self._page(explain=True), from_the_top=True)

    def _undo(self) -> None:
        guide, self.fought = self.current.guide, replace(self.current, guide=None)
        assert guide
        guide.undo()
        done = self._played(guide, "The battle stands as it ended before.")
        self.fought = replace(self.current, fight=done, tape=deepcopy(guide.session.tape), guide=guide)
        self._show_the_end()

    def _bill_steps(self) -> Iterator[MenuStep]:
        decided = bills_decided(self.current.fight)
        for role, key in enumerate(_BILL_KEYS):
            if paid := [is_paid for place, (_, is_paid) in decided.items() if place.role == role]:
                label = f"{ROLES[role].title()} {'sacrifices' if any(paid) else 'pays'}"
                yield MenuStep(key, label, partial(self._change_a_bill, role))

    def _change_a_bill(self, role: int) -> None:
        own = [
            (place, bill, paid)
            for place, (bill, paid) in bills_decided(self.current.fight).items()
            if place.role == role
        ]
        labels = {str(i): _other_answer(bill, paid) for i, (_, bill, paid) in enumerate(own)}
        place = own[int(self.prompter.pick("Change which bill?", labels)) if own[1:] else 0][0]
        self._fought_again(fought_again(self.current.fight.operation, self.current.fight, self.current.tape, place), [])

    def _fought_again(self, done: Fight, notices: Page) -> None:
        self.fought = replace(self.current, fight=done, guide=None)
        self._show(notices)

    def follow_the_house_rules(self) -> None:
        """After they were changed. A fight that is recorded stays as it was."""
        if not self.fought or self.is_recorded:
            return
        current, rules = self.current, self.table.rules.house_rules
        if any(
            getattr(rules, rule) != getattr(current.operation.rules.house_rules, rule)
            for rule in current.fight.all_rules_used
        ):
            ruled = current.operation.rules._replace(house_rules=rules)
            self.fought = replace(current, scenario=current.scenario._replace(subject=current.operation.under(ruled)))
            self._fought_again(fought_again(current.fight.operation.under(ruled), current.fight, current.tape), [])

    def record(self) -> None:
        """Only what is on the screen is booked: if the treasuries now give another result, that is shown first."""
        booking = self.table.recorder(self.current.powers).fund(self.current.scenario)
        self.fought = current = replace(self.current, powers=(booking.leaders[ATTACKER], booking.leaders[DEFENDER]))
        done = fought_again(booking.operation, current.fight, current.tape)
        if done.consequences != current.fight.consequences:
            self._fought_again(done, [Line("The treasuries change the result, so it is not recorded yet.", "notice")])
            return
        scenario = current.scenario
        if done.result.captured:
            scenario = scenario._replace(stakes=ask_stakes(self.table, current.powers))
        recorder = self.table.recorder(current.powers)
        if (booked := recorder.enter(scenario, done, current.tape)) is not done:
            show(board(booked, remark_on(booked, with_advice=False)))
        entries = recorder.ledger.entries
        self.fought = replace(current, fight=booked, booked=(recorder.path, len(entries) - 1, entries[-1]))
        self.table.screen.add([Line(recorder.receipt, "bill")])
        self.table.read(recorder.path)

    def close(self) -> None:
        """Before anything else takes its place. Raises Back if it is still to be dealt with."""
        if not self.is_pending:
            return
        sides = " against ".join(power_title(power) for power in self.current.powers if power)
        message = f"The last fight ({sides}: {in_brief(self.current.fight.result)}) is not in the ledger."
        if self.prompter.pick(message, {"record": "Record it", "drop": "Drop it"}) == "drop":
            self.fought = replace(self.current, powers=UNKNOWN, booked=None)
        else:
            self.record()
        if self.is_pending:
            raise Back

    def part_from_its_ledger(self) -> None:
        """When another is opened, whose powers may be others. A fight of another edition cannot go into it."""
        if self.fought and self.current.operation.rules.edition.plays_like(self.table.edition):
            self.fought = replace(self.current, powers=UNKNOWN)
        else:
            self.fought = None

    def _save(self) -> None:
        current, path = self.current, self.prompter.ask_new_file("Save as:", "battle.yaml")
        scenario = current.scenario._replace(name=current.scenario.name or path.stem, subject=current.fight.operation)
        save_fight(path, scenario, current.fight.answers, current.tape.faces, current.fight.seed)
        note(f"Saved. To see it again: {command('run', path)}")


def _other_answer(bill: Bill, is_paid: bool) -> str:
    unit = f"{power_title(bill.owner)} {'cargo ' * (bill.aboard is not None)}{bill.unit.label}".strip()
    return f"Sacrifice the {unit}, and save {bill.cost} IPC" if is_paid else f"Pay {bill.cost} IPC for the {unit}"


def _quickly(prompter: Prompter, scenario: Scenario, tape: Tape) -> Fight:
    """By the standing orders. But a break-off is put to the defender, unless it has an order to concede."""
    operation = scenario.subject
    assert isinstance(operation, Operation)
    with progress_bar("Searching") as watch:
        done = fight(operation, tape, scenario.answers, tactics := tactics_for(operation, watch))
    if operation.rules.luck != "none" or all(
        battle.outcome != Outcome.ATTACKER_BROKE_OFF for battle in done.result.battles
    ):
        return done
    session = fight_session(operation, tape, scenario.answers, tactics=tactics)

    def answer(decision: Decision) -> str:
        orders = session.state.setup.armies[DEFENDER].orders
        if decision.topic != Topic.CONCEDE or orders.concede or orders.best_play:
            return session.default
        asked = question(session.state, decision, preview_answers(session, decision))
        return prompter.ask(ListPrompt(asked.text, asked.offers, decision.default, context=asked.context))

    answered = session.finish(answer)
    return done if answered.consequences == done.consequences else answered


def ask_stakes(table: Table, powers: Leaders) -> Stakes:
    ledger, stakes = table.ledger, Stakes()
    if not ledger or not ledger.turn:
        return stakes
    others = [name for name in ledger.powers if name != powers[1]]
    while True:
        place = "capital" if stakes.capital else "territory"
        place += f" of {power_title(stakes.belongs_to)}" if stakes.belongs_to else ""
        hint = f"Enter: none   c: it is {'no' if stakes.capital else 'a'} capital   f: it is freed for an ally"
        keys = _VALUES | {"enter": "0", "c-j": "0", "c": "capital", "f": "freed"}
        key = table.prompter.ask(KeyPrompt(f"What income does the {place} give? Type its number.", hint, keys))
        if key in _VALUES:
            return stakes._replace(territory_value=int(key))
        if key == "capital":
            stakes = stakes._replace(capital=not stakes.capital)
        if key == "freed" or not _is_known(table, powers, stakes):
            stakes = stakes._replace(belongs_to=table.pick_power("Whose is it?", others))


def _is_known(table: Table, powers: Leaders, stakes: Stakes) -> bool:
    assert table.ledger
    try:
        return bool(whose(table.ledger.powers, *powers, stakes))
    except BadInput:
        return False
