"""The fight on the screen: fighting it, changing one's mind about it, and recording it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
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
from luckless.files.stores.ledger import OutOfDate
from luckless.files.stores.saved_fight import save_fight
from luckless.game.ledger import Entry
from luckless.game.names import power_title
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
from luckless.rules.aftermath import Bill, Outcome
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES, Decision, Topic
from luckless.rules.turn import Stakes, whose
from luckless.scenario import Scenario, Site
from luckless.shell import command

_MOST_ROUNDS = 1000  # that can be scrolled through
_BILL_KEYS = "zv"  # the attacker's and the defender's
_NOT_RECORDED = "Your fight is kept, and not recorded yet."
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
    doubts: tuple[str, ...] = ()  # that were shown with it
    stakes: Scenario | None = None  # with the stakes that were typed, if recording was then stopped

    @property
    def operation(self) -> Operation:
        assert isinstance(self.scenario.subject, Operation)
        return self.scenario.subject

    @cached_property
    def remarks(self) -> Remarks:
        return remark_on(self.fight)

    def with_fight(self, again: Fight) -> "Fought":
        return replace(self, fight=again, guide=None)

    def page(self, explain: bool = False, brief: bool = False) -> Page:
        return fight_page(self.scenario, self.fight, self.remarks, explain, brief=brief, most_rounds=_MOST_ROUNDS)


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
        """Whether the ledger holds the fight now. If its entry was taken back, it can be made again."""
        if not self.fought or not self.fought.booked:
            return False
        (path, number, entry), ledger = self.fought.booked, self.table.ledger
        return not ledger or path != self.table.path or ledger.entries[number : number + 1] == [entry]

    @property
    def is_pending(self) -> bool:
        """Whether it was fought for the ledger's powers, and is not in the ledger."""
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
        spec = {key: value for key, value in spec.items() if key not in ("seed", "dice", "answers")}
        if guided:
            show([Line(doubt, "notice") for doubt in doubts])
            guide = Guide(self.prompter, funded)
            done = self._played(guide, "That battle was left unfinished, and does not count.")
            self._show_the_end(
                Fought(spec, scenario, done, deepcopy(guide.session.tape), powers, guide, doubts=(*doubts,))
            )
        else:
            tape = Tape(scenario.seed, scenario.dice, open_ended=True)
            done = _quickly(self.prompter, funded, tape)
            self._show(Fought(spec, scenario, done, tape, powers, doubts=(*doubts,)), *doubts)

    def _played(self, guide: Guide, if_left: str) -> Fight:
        try:
            return guide.play(is_last_chance=False)
        except Back:
            note(if_left)
            raise

    def _show_the_end(self, fought: Fought) -> None:
        """Make this the fight on the screen. Guided play has told its rounds already."""
        self.fought = fought
        show([GAP, *board(fought.fight, fought.remarks)])
        self.table.screen.keep(fought.page())

    def _show(self, fought: Fought, *notices: str) -> None:
        """Make this the fight on the screen, with any notices under it."""
        self.fought, lines = fought, [Line(notice, "notice") for notice in notices]
        self.table.screen.show([*fought.page(), *lines], [*fought.page(brief=True), *lines])

    def _explain(self) -> None:
        self.table.screen.show(self.current.page(explain=True), from_the_top=True)

    def _undo(self) -> None:
        guide, self.fought = self.current.guide, replace(self.current, guide=None)
        assert guide
        guide.undo()
        done = self._played(guide, "The battle stands as it ended before.")
        self._show_the_end(replace(self.current, fight=done, tape=deepcopy(guide.session.tape), guide=guide))

    def _bill_steps(self) -> Iterator[MenuStep]:
        decided = bills_decided(self.current.fight)
        for role, key in enumerate(_BILL_KEYS):
            if paid := [is_paid for place, (_, is_paid) in decided.items() if place.role == role]:
                label = f"{ROLES[role].title()} {'sacrifices' if any(paid) else 'pays'}"
                yield MenuStep(key, label, partial(self._change_a_bill, role))

    def _change_a_bill(self, role: int) -> None:
        done = self.current.fight
        own = {place: decided for place, decided in bills_decided(done).items() if place.role == role}
        labels = {str(i): _other_answer(*decided) for i, decided in enumerate(own.values())}
        place = list(own)[int(self.prompter.pick("Change which bill?", labels)) if len(own) > 1 else 0]
        self._show(self.current.with_fight(fought_again(done.operation, done, self.current.tape, place)))

    def follow_the_house_rules(self) -> None:
        """Fight it again if a house rule that it used has changed. A recorded fight stays as it was."""
        if not self.fought or self.is_recorded:
            return
        current, rules = self.current, self.table.rules.house_rules
        before = current.operation.rules.house_rules
        if any(getattr(rules, rule) != getattr(before, rule) for rule in current.fight.all_rules_used):
            ruled = current.operation.rules._replace(house_rules=rules)
            self.fought = replace(current, scenario=current.scenario._replace(subject=current.operation.under(ruled)))
            done = fought_again(current.fight.operation.under(ruled), current.fight, current.tape)
            self._show(self.current.with_fight(done))

    def record(self) -> None:
        """Enter the fight in the ledger. If that has changed, or now gives another result, only show that."""
        is_out_of_date = self.table.catch_up()
        booking = self.table.recorder(self.current.powers).fund(self.current.scenario)
        self.fought = current = replace(self.current, powers=(booking.leaders[ATTACKER], booking.leaders[DEFENDER]))
        done = fought_again(booking.operation, current.fight, current.tape)
        if done.consequences != current.fight.consequences:
            self._show(current.with_fight(done), "The treasuries change the result, so it is not recorded yet.")
            return
        if is_out_of_date:
            self.table.give_up(_NOT_RECORDED)
        scenario, stakes, self.fought = current.scenario, current.stakes, replace(current, stakes=None)
        if done.result.captured and not scenario.site:
            scenario = stakes or _ask_stakes(self.table, scenario, current.powers)
        recorder = self.table.recorder(current.powers)
        try:
            recorder.enter(scenario, done, current.tape)
        except OutOfDate:
            self.fought = replace(current, stakes=scenario)
            self.table.give_up(_NOT_RECORDED)
        self.table.ledger, entries = recorder.ledger, recorder.ledger.entries
        self.fought = replace(self.current, fight=done, booked=(recorder.path, len(entries) - 1, entries[-1]))
        doubts = [Line(doubt, "notice") for doubt in booking.doubts() if doubt not in current.doubts]
        self.table.screen.add([*doubts, Line(recorder.receipt, "bill")])
        self.table.read(recorder.path)

    def close(self) -> None:
        """Ask whether to record or drop a pending fight. Raise Back if it is still pending after that."""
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

    def then(self, step: Callable[..., None], *arguments: object) -> Callable[[], None]:
        """Return a step that first deals with this fight, if it is not yet in the ledger."""

        def close_first() -> None:
            self.close()
            step(*arguments)

        return close_first

    def part_from_its_ledger(self) -> None:
        """Forget the fight's powers when another ledger is opened, or the whole fight if the edition differs."""
        if self.fought and self.current.operation.rules.edition.plays_like(self.table.edition):
            self.fought = replace(self.current, powers=UNKNOWN)
        else:
            self.fought = None

    def _save(self) -> None:
        current, path = self.current, self.prompter.ask_new_file("Save as:", "battle.yaml")
        scenario = current.scenario._replace(name=current.scenario.name or path.stem, subject=current.fight.operation)
        scenario = scenario._replace(unproven=not current.fight.proven)
        save_fight(path, scenario, current.fight.answers, current.tape.as_keys(), current.fight.seed)
        note(f"Saved. To see it again: {command('run', path)}")


def _other_answer(bill: Bill, is_paid: bool) -> str:
    unit = f"{power_title(bill.owner)} {'' if bill.aboard is None else 'cargo '}{bill.unit.label}".strip()
    return f"Sacrifice the {unit}, and save {bill.cost} IPC" if is_paid else f"Pay {bill.cost} IPC for the {unit}"


def _quickly(prompter: Prompter, scenario: Scenario, tape: Tape) -> Fight:
    """Fight by the standing orders. Only a break-off is put to the defender, unless its orders settle that."""
    operation = scenario.subject
    assert isinstance(operation, Operation)
    with progress_bar("Searching") as watch:
        done = fight(operation, tape, scenario.answers, tactics := tactics_for(operation, watch))
    broke_off = any(battle.outcome == Outcome.ATTACKER_BROKE_OFF for battle in done.result.battles)
    if operation.rules.luck != "none" or not broke_off:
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


def _ask_stakes(table: Table, scenario: Scenario, powers: Leaders) -> Scenario:
    """Return the scenario with the place that was captured, or with what that was worth, which takes one key."""
    ledger, stakes = table.ledger, Stakes()
    if not ledger or not ledger.turn:
        return scenario
    others = [name for name in ledger.powers if name != powers[DEFENDER]]
    while True:
        place = "capital" if stakes.capital else "territory"
        place += f" of {power_title(stakes.belongs_to)}" if stakes.belongs_to else ""
        hint = f"Enter: none   c: it is {'no' if stakes.capital else 'a'} capital   f: it is freed for an ally"
        keys = _VALUES | {"enter": "0", "c-j": "0", "c": "capital", "f": "freed"}
        if table.has_a_board:
            hint, keys = f"p: name the place   {hint}", keys | {"p": "place"}
        key = table.prompter.ask(KeyPrompt(f"What income does the {place} give? Type its number.", hint, keys))
        if key in _VALUES:
            return scenario._replace(stakes=stakes._replace(territory_value=int(key)))
        if key == "place" and (at := table.ask_place("Where?", on_land=True)):
            return scenario._replace(sites=(Site(at),), stakes=at.stakes)
        if key == "capital":
            stakes = stakes._replace(capital=not stakes.capital)
            with suppress(BadInput):  # if it does not follow from the powers whose capital it is, they are asked
                if whose(ledger.powers, *powers, stakes):
                    continue
        stakes = stakes._replace(belongs_to=table.pick_power("Whose is it?", others))
