"""The fight on the screen: fighting it, changing one's mind about it, and recording it."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from luckless.cli.table.form import Form
from luckless.cli.table.guided import Guide, ask_what_scrambles
from luckless.cli.table.keys import Key, Step
from luckless.cli.table.menu.stakes import ask_stakes
from luckless.cli.table.menu.table import UNKNOWN, Leaders, Table, View
from luckless.cli.table.menu.turn import buy_if_that_comes_first
from luckless.cli.table.prompter import Back, Choosing, Leave, Prompter
from luckless.files.merging import Spec
from luckless.files.stores.ledger import OutOfDate
from luckless.files.stores.saved_fight import save_fight
from luckless.game.ledger import Entry
from luckless.game.names import power_title
from luckless.play.dice import Tape
from luckless.play.fight import Fight, bills_decided, fight, fight_session, fought_again, tactics_for
from luckless.play.previews import preview_answers
from luckless.remarks import Remarks, remark_on
from luckless.report.page import GAP, Line, Page, without_gaps
from luckless.report.pages.battle import fight_page
from luckless.report.pages.battle_board import battle_board
from luckless.report.pages.choices import question
from luckless.report.pages.ledger import told
from luckless.report.pages.verdict import verdict_page
from luckless.report.powers import side_label
from luckless.report.words import heading_in_brief
from luckless.rules.aftermath import Bill, Outcome
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER, Decision, Topic
from luckless.scenario import Scenario

_MOST_ROUNDS = 1000  # that can be scrolled through
_BILL_KEYS = Key.ATTACKERS_BILL, Key.DEFENDERS_BILL
_NOT_RECORDED = "Your fight is kept, and not recorded yet."


@dataclass(frozen=True)
class Fought:
    spec: Spec
    scenario: Scenario  # as it was asked, without the game's treasuries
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

    @cached_property
    def pages(self) -> list[Page]:
        """Its report in ever shorter forms. Each still has the armies, the verdict and what to do on the board."""
        page = partial(fight_page, self.scenario, self.fight, self.remarks, top=self.heading)
        doubts: Page = [Line(doubt, "notice") for doubt in self.doubts]
        full, bare = page(most_rounds=_MOST_ROUNDS), page(brief=True, most_rounds=0)
        forms = full, without_gaps(full), without_gaps(page(brief=True, most_rounds=_MOST_ROUNDS)), bare
        least = page(brief=True, most_rounds=0, top=heading_in_brief(self.scenario, self.fight.operation, short=True))
        return [[*form, *doubts] for form in (*forms, without_gaps(bare), without_gaps(least))]

    @property
    def heading(self) -> Page:
        return heading_in_brief(self.scenario, self.fight.operation)


class LastFight:
    def __init__(self, table: Table) -> None:
        self.table, self.prompter = table, table.prompter
        self.fought: Fought | None = None
        self.planned: list[Spec] = []  # the battles of the last plan that are still to be fought

    @property
    def current(self) -> Fought:
        assert self.fought
        return self.fought

    @property
    def is_recorded(self) -> bool:
        """Whether the game holds the fight now. If its entry was taken back, it can be made again."""
        if not self.fought or not self.fought.booked:
            return False
        (path, number, entry), ledger = self.fought.booked, self.table.ledger
        return not ledger or path != self.table.path or ledger.entries[number : number + 1] == [entry]

    @property
    def is_pending(self) -> bool:
        """Whether it was fought for the game's powers, and is not in the game."""
        return bool(self.fought and self.table.ledger and self.fought.powers != UNKNOWN and not self.is_recorded)

    def steps(self) -> Iterator[Step]:
        if not self.fought:
            return
        if self.is_pending:
            yield Step(Key.ENTER, self.record, "Record it")
        if not self.is_recorded:
            yield from self._bill_steps()
            if self.current.guide and self.current.guide.session.may_undo:
                yield Step(Key.UNDO, self._undo)
        yield Step(Key.ARITHMETIC, self._explain, is_next=self.is_open_to_change)
        yield Step(Key.SAVE, self._save, is_next=False)

    @property
    def is_open_to_change(self) -> bool:
        return bool(self.fought) and not self.is_recorded

    def resolve(self, spec: Spec, powers: Leaders = UNKNOWN, by_hand: bool = False, form: Form | None = None) -> None:
        """Fight, and put the result on the screen. Dice are always played by hand. A `form` may ask for the powers."""
        table = self.table
        scenario = funded = table.request("raid" if "bombers" in spec else "battle", spec).scenario(quietly=True)
        doubts = tuple(f"Note: {notice}" for notice in scenario.notices)
        if table.ledger:
            ask = table.asking_for_powers(form or Form(self.prompter))
            booking = table.recorder(powers, ask).fund(scenario)
            funded, doubts = booking.scenario, (*doubts, *booking.doubts())
            powers = booking.leaders[ATTACKER], booking.leaders[DEFENDER]
        spec = {key: value for key, value in spec.items() if key not in ("seed", "dice", "hits", "answers")}
        if by_hand or table.rules.luck != "none":
            told_first: Page = [Line(doubt, "notice") for doubt in doubts]
            self.prompter.tell(told_first)
            guide = Guide(self.prompter, funded, table.habit)
            done = guide.play()
            self.prompter.news = [line for line in self.prompter.news if line not in told_first]
            self.fought = Fought(spec, scenario, done, deepcopy(guide.session.tape), powers, guide, doubts=doubts)
        else:
            tape = Tape(scenario.seed, scenario.dice, open_ended=True)
            self.fought = Fought(spec, scenario, _quickly(self.prompter, funded, tape), tape, powers, doubts=doubts)

    def fight_as_planned(self, spec: Spec) -> None:
        buy_if_that_comes_first(self.table)
        self.resolve(spec)
        self.planned = [other for other in self.planned if other is not spec] if spec in self.planned else []

    def _explain(self) -> None:
        scenario, done, remarks = self.current.scenario, self.current.fight, self.current.remarks
        self.table.view = View([fight_page(scenario, done, remarks, explain=True, most_rounds=_MOST_ROUNDS)])

    def _undo(self) -> None:
        guide, self.fought = self.current.guide, replace(self.current, guide=None)
        assert guide
        guide.undo()
        try:
            done = guide.play()
        except Back:
            self.prompter.tell("The battle stands as it ended before.")
            raise
        self.fought = replace(self.current, fight=done, tape=deepcopy(guide.session.tape), guide=guide)

    def _bill_steps(self) -> Iterator[Step]:
        decided = bills_decided(self.current.fight)
        for role, key in enumerate(_BILL_KEYS):
            if paid := [is_paid for place, (_, is_paid) in decided.items() if place.role == role]:
                side = side_label(self.current.fight.result.setup, role).text
                yield Step(key, partial(self._change_a_bill, role), f"{side} {'sacrifices' if any(paid) else 'pays'}")

    def _change_a_bill(self, role: int) -> None:
        done = self.current.fight
        own = {place: decided for place, decided in bills_decided(done).items() if place.role == role}
        labels = {str(i): _other_answer(*decided) for i, decided in enumerate(own.values())}
        number = int(self.prompter.pick("Change which bill?", labels, *self.pages_to_ask_under)) if len(own) > 1 else 0
        self.fought = self.current.with_fight(fought_again(done.operation, done, self.current.tape, list(own)[number]))

    @property
    def pages_to_ask_under(self) -> list[Page]:
        current = self.current
        brief = [*current.heading, *verdict_page(current.fight)]
        return [[*page, GAP] for page in (*current.pages, brief)]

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
            self.fought = self.current.with_fight(done)

    def record(self) -> None:
        """Enter the fight in the game. If that has changed, or now gives another result, only show that."""
        table, current = self.table, self.current
        is_out_of_date = table.catch_up()
        booking = table.recorder(current.powers).fund(current.scenario)
        done = fought_again(booking.operation, current.fight, current.tape)
        if done.consequences != current.fight.consequences:
            self.fought = current.with_fight(done)
            self.prompter.tell("The treasuries change the result, so it is not recorded yet.")
            return
        if is_out_of_date:
            table.give_up(_NOT_RECORDED)
        scenario, self.fought = current.scenario, replace(current, stakes=None)
        if done.result.captured and not scenario.site and table.game.turn:
            scenario = current.stakes or ask_stakes(table, scenario, current.powers, self.pages_to_ask_under)
        recorder = table.recorder(current.powers)
        try:
            recorder.enter(scenario, done, current.tape)
        except OutOfDate:
            self.fought = replace(current, stakes=scenario)
            table.give_up(_NOT_RECORDED)
        table.ledger, entries = recorder.ledger, recorder.ledger.entries
        self.fought = replace(self.current, fight=done, booked=(recorder.path, len(entries) - 1, entries[-1]))
        self.prompter.tell([Line(doubt, "notice") for doubt in booking.doubts() if doubt not in current.doubts])
        self.prompter.tell([told(table.game, recorder.receipt, "bill")])
        table.show_the_header()

    def close(self) -> None:
        """Ask whether to record or drop a pending fight. Raise Leave if it is still pending after that."""
        if not self.is_pending:
            return
        labels = {"record": "Record it", "drop": "Drop it"}
        usual = "drop" if self.current.booked else "record"  # if it was recorded, that has been undone
        if (
            self.prompter.pick("This fight is not recorded yet.", labels, *self.pages_to_ask_under, default=usual)
            == "drop"
        ):
            self.fought = None
        else:
            self.record()
        if self.is_pending:
            raise Leave

    def then(self, step: Callable[..., object], *arguments: object) -> Callable[[], None]:
        """Return a step that first deals with this fight, if it is not yet in the game."""

        def close_first() -> None:
            self.close()
            step(*arguments)

        return close_first

    def forget(self) -> None:
        self.close()
        self.fought = None

    def _save(self) -> None:
        current = self.current
        path = Form(self.prompter, [*self.pages_to_ask_under[-1][:-1]]).new_file("battle.yaml")
        scenario = current.scenario._replace(name=current.scenario.name or path.stem, subject=current.fight.operation)
        scenario = scenario._replace(unproven=not current.fight.proven)
        save_fight(path, scenario, current.fight.answers, current.tape.as_keys(), current.fight.seed)
        self.prompter.tell([Line(f"Saved in {path}.", "bill")])


def _other_answer(bill: Bill, is_paid: bool) -> str:
    unit = f"{power_title(bill.owner)} {'' if bill.aboard is None else 'cargo '}{bill.unit.label}".strip()
    return f"Sacrifice the {unit}, and save {bill.cost} IPC" if is_paid else f"Pay {bill.cost} IPC for the {unit}"


def _quickly(prompter: Prompter, scenario: Scenario, tape: Tape) -> Fight:
    """Fight by the standing orders. Only a scramble and a break-off are put to the defender, unless its orders say."""
    operation = ask_what_scrambles(prompter, scenario)
    with prompter.working("Searching") as watch:
        done = fight(operation, tape, scenario.answers, tactics := tactics_for(operation, watch))
    broke_off = any(battle.outcome == Outcome.ATTACKER_BROKE_OFF for battle in done.result.battles)
    if not broke_off:
        return done
    session = fight_session(operation, tape, scenario.answers, tactics=tactics)

    def answer(decision: Decision) -> str:
        orders = session.state.setup.armies[DEFENDER].orders
        if decision.topic != Topic.CONCEDE or orders.concede or orders.best_play:
            return session.default
        _, message, offers = question(session.state, decision, preview_answers(session, decision))
        page = [*heading_in_brief(scenario, operation), GAP, Line(f"After round {session.state.round}", "bold")]
        return prompter.answer(Choosing(message, offers, decision.default), [*page, *battle_board(session.state), GAP])

    answered = session.finish(answer)
    return done if answered.consequences == done.consequences else answered
