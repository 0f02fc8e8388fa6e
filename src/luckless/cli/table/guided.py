"""Guided play: each round as it happens, and only the decisions that are real."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from luckless.cli.console import note
from luckless.cli.recording import Recorder
from luckless.cli.table.form import Form
from luckless.cli.table.keys import Key, Step
from luckless.cli.table.prompter import Back, Choosing, Leave, Prompt, Prompter, Quit, Typing
from luckless.cli.table.real_dice import HOW_TO_ROLL, CasualtyQuestion, Habit, RollQuestion, habit_of
from luckless.errors import BadInput
from luckless.files.stores.ledger import OutOfDate, read_ledger
from luckless.files.stores.saved_fight import save_fight
from luckless.game.ledger import Rolling
from luckless.pipeline.resolving import Resolved, to_result
from luckless.play.dice import Tape
from luckless.play.fight import Fight, fight_session, with_its_net
from luckless.play.previews import best_break_off, preview_answers
from luckless.play.scramble import best_of, weighed
from luckless.progress import TooHard
from luckless.report.page import GAP, Line, Page
from luckless.report.pages.arithmetic import narrated
from luckless.report.pages.battle_board import battle_board
from luckless.report.pages.choices import question, scramble_question, undone
from luckless.report.pages.ledger import changes_page, powers_page
from luckless.report.powers import side_label
from luckless.report.words import heading, heading_in_brief
from luckless.rules.battle.events import Barred, RoundEnded, StageBegan
from luckless.rules.forces.lineup import Health
from luckless.rules.operation.operation import Operation
from luckless.rules.operation.scramble import scrambles, scrambling
from luckless.rules.protocol import Chance, Decision, Topic
from luckless.scenario import Scenario
from luckless.shell import command

if TYPE_CHECKING:
    from luckless.play.tactics.with_luck import BestWithLuck

_EFFORT_FOR_A_HINT = 40_000  # steps of the search
_TOO_LARGE = "This battle is too large to search from here. Ask again in a later round."
_MOST_TOLD = 400  # events that the screen can be scrolled back through


class Guide:
    def __init__(
        self,
        prompter: Prompter,
        scenario: Scenario,
        habit: Habit,
        save: Path | None = None,
        flags: Sequence[str | Path] = (),
    ) -> None:
        """`flags` are added to the command that is printed for going on with a saved fight."""
        self.operation, self.save = ask_what_scrambles(prompter, scenario), save
        self.scenario = scenario._replace(subject=self.operation, unfinished=False)
        tape = Tape(scenario.seed, scenario.dice, True, scenario.hits)
        self.session = fight_session(self.operation, tape, scenario.answers)
        self.prompter, self._habit, self._flags, self._shown = prompter, habit, flags, 0
        self._adviser: BestWithLuck | None = None
        self._said: set[Barred] = set()
        self._joined: set[int] = set()  # the answers that were given together with the one before
        self._log(heading(scenario, self.operation))
        self._catch_up()
        self._store()

    def play(self) -> Fight:
        """Play the fight to its end. Inline, where the end is final, typed dice that end it may be taken back."""
        session = self.session
        try:
            while not session.is_over or (self.prompter.is_inline and session.ended_on_typed_dice):
                self._narrate()
                if isinstance(session.waiting, Chance):
                    self._roll()
                elif isinstance(session.waiting, Decision):
                    self._decide(session.waiting)
                elif wants_undo(self.prompter, [Line("That ends the fight.", "bold")]):
                    self.undo()
                else:
                    break
                self._catch_up()
                self._keep()
        except BaseException as why:
            is_closing = isinstance(why, Quit | KeyboardInterrupt) and not self.prompter.is_inline
            if self._keep() and self.save and (is_closing or self.prompter.is_inline):
                onward = f"Saved. To go on: {command(self.scenario.kind, self.save, '--play', *self._flags)}"
                self.prompter.tell(onward) if is_closing else note(onward)
            elif is_closing:
                self.prompter.tell("The last battle was not finished, and is not kept.")
            raise
        self._narrate()
        done = with_its_net(session.finish())
        return done._replace(
            departures=[] if self.operation.has_best_play else None, proven=done.proven and not self.scenario.unproven
        )

    def undo(self) -> None:
        taken = self.session.undo()
        while isinstance(taken, str) and len(self.session.answers) in self._joined:
            self._joined.remove(len(self.session.answers))
            self.session.undo()
        waiting, has_dice = self.session.waiting, self.session.state.setup.luck != "none"
        is_an_army = isinstance(taken, str) and has_dice and isinstance(waiting, Decision) and waiting.about
        self.prompter.tell([undone("the casualties" if is_an_army else taken)])
        self._shown = len(self.session.events)

    def _go_back(self) -> None:
        if not self.session.may_undo:
            raise Back
        self.undo()

    def _catch_up(self) -> None:
        self.session.catch_up(roll=self.scenario.seed is not None or self._habit.way is Rolling.FOR_US)

    def _log(self, page: Page) -> None:
        """Print lines inline. The screen draws the whole story afresh instead."""
        if self.prompter.is_inline and page:
            self.prompter.tell(page)

    def _told_from(self, start: int, said: set[Barred]) -> Page:
        before = reversed(self.session.events[:start])
        setup = next((event.setup for event in before if isinstance(event, StageBegan)), self.operation.first)
        return narrated(setup, self.session.events[start:], said, with_the_board=True)

    def _narrate(self) -> None:
        if self.prompter.is_inline:
            self._log(self._told_from(self._shown, self._said))
        self._shown = len(self.session.events)

    def _pages(self, last_words: Page) -> list[Page]:
        """Return the story so far and the battle board. Inline, the story has been printed."""
        state = self.session.state
        board = battle_board(state)
        if self.prompter.is_inline:
            return [[*([] if state.setup.luck == "none" else board), *last_words]]
        start = max(0, len(self.session.events) - _MOST_TOLD)
        story = [*([Line("...")] if start else []), *self._told_from(start, set())]
        if self.session.events and isinstance(self.session.events[-1], RoundEnded):
            story.pop()  # what is left, which the board shows
        top = [*heading_in_brief(self.scenario, self.operation), *([GAP] if story else [])]
        return [[*top, *story, GAP, *board, *([GAP] if board else []), *last_words]]

    def _ask(self, asked: Typing | Choosing, last_words: Page, *own_steps: Step) -> str | None:
        """Return the answer, or None if a step was taken. An army may begin with any letter, so few work there."""
        steps = [*own_steps, Step(Key.PLAY_OUT, self._play_out), Step(Key.SAVE, self._ask_to_save)]
        steps[len(own_steps) : 0] = [Step(Key.UNDO, self.undo)] if self.session.may_undo else []
        if isinstance(asked, Typing) and asked.units_of:
            steps = [*own_steps, *(step for step in steps if step.key is Key.UNDO and self.prompter.is_inline)]
        elif not self.prompter.is_inline:
            steps.append(Step(Key.QUIT, self._quit))
        steps.append(Step(Key.BACK, self._go_back))
        answer = self.prompter.ask(Prompt(self._pages(last_words), asked, steps))
        if isinstance(answer, Step):
            answer.do()
        return answer if isinstance(answer, str) else None

    def _quit(self) -> None:
        with suppress(Back):
            if self.save or self.prompter.yes("Quit, and drop this battle?", *self._pages([]), default=False):
                raise Quit

    def _play_out(self) -> None:
        self.session.finish(lambda decision: self.session.default)

    def _ask_to_save(self) -> None:
        with suppress(Back):
            self.save = self.save or Form(self.prompter, "Save the fight").new_file("fight.yaml")
            if self._keep():
                self.prompter.tell(f"Saved in {self.save}, and again after every decision.")

    def _roll(self) -> None:
        if not self._habit.way:
            later = "" if self.prompter.is_inline else f" {Key.RULES.label} (key {Key.RULES.pressed}) changes it later."
            asked = HOW_TO_ROLL._replace(message=HOW_TO_ROLL.message + later)
            self._habit.choose(self.prompter.answer(asked, *self._pages([])))
            return
        roll = RollQuestion(self.session, self._habit.way)
        if (text := self._ask(roll.question, roll.page, Step(Key.ROLL, self.session.roll))) is not None:
            self.session.type_dice(roll.read(text))

    def _decide(self, decision: Decision) -> None:
        session = self.session
        if decision.topic == Topic.CASUALTY and session.state.setup.luck != "none":
            self._ask_for_casualties(decision)
            return
        context, message, offers = question(session.state, decision, preview_answers(session, decision))
        asked, words = Choosing(message, offers, session.default), Page([Line(context)] if context else [])
        wishes: list[bool] = []
        answer = self._ask(asked, words, Step(Key.HELP, lambda: wishes.append(True), "Best choice"))
        if wishes:
            if best := self._best(decision):
                marked = [it._replace(label=f"{it.label} (best)") if it.key == best else it for it in offers]
                asked = asked._replace(offers=marked, default=best)
            answer = self._ask(asked, words)
        if answer is not None:
            side = side_label(session.state.setup, decision.who).text
            self._log([] if decision.topic == Topic.CASUALTY else [Line(f"{side} chooses: {answer}", "dim", "  ")])
            session.answer(answer)

    def _ask_for_casualties(self, decision: Decision) -> None:
        session, wishes = self.session, list[bool]()
        is_on_best_play = self.operation.is_on_best_play(decision.who)
        casualties = CasualtyQuestion(session, self._best_casualties(decision.who) if is_on_best_play else None)
        steps = [] if is_on_best_play else [Step(Key.HELP, lambda: wishes.append(True), "Best choice")]
        text = self._ask(casualties.question, casualties.page, *steps)
        if wishes:
            casualties = CasualtyQuestion(session, self._best_casualties(decision.who))
            text = self._ask(casualties.question, casualties.page)
        for number, key in enumerate([] if text is None else casualties.read(text)):
            self._joined |= {len(session.answers)} if number else set()
            session.answer(key)

    def _best_casualties(self, role: int) -> Health | None:
        """A side on best play gets what it would play. Any other is advised as if both sides chose well."""
        from luckless.play.tactics.tactics import Tactics
        from luckless.play.tactics.with_luck import BestWithLuck

        tactics, best = self.session.tactics, None
        own = tactics.with_luck if isinstance(tactics, Tactics) and self.operation.is_on_best_play(role) else None
        self._adviser = self._adviser or BestWithLuck(self.operation.under(self.operation.rules, best_play=True))
        with suppress(Leave), self.prompter.working("Solving") as watch:
            if (best := (own or self._adviser).casualties(self.session.state, watch)) is None:
                self.prompter.tell(_TOO_LARGE)
        return best

    def _best(self, decision: Decision) -> str | None:
        from luckless.play.tactics.best_play import BestPlay, Effort

        state = self.session.state
        if state.setup.luck != "none" and (best := best_break_off(state, decision)):
            return best
        if state.setup.luck != "none" or decision.topic == Topic.SETTLE:
            self.prompter.tell("Here the standing order is as far as the advice goes.")
            return None
        try:
            with suppress(Leave), self.prompter.working("Searching") as watch:
                return BestPlay(self.operation, effort=Effort(watch, _EFFORT_FOR_A_HINT)).answer(state, decision)
        except TooHard:
            self.prompter.tell(_TOO_LARGE)
        return None

    def _store(self) -> None:
        if self.save:
            session, tape = self.session, self.session.tape
            answers, seed = [*session.answers, *session.answers_to_come], None if tape.typed else tape.seed
            save_fight(self.save, self.scenario, answers, tape.as_keys(), seed, not session.is_over)

    def _keep(self) -> bool:
        """Save the fight if it has a file, and say whether it was saved. A full disk must not end it."""
        try:
            self._store()
        except BadInput as error:
            self.prompter.complain(error)
            self.save = None
        return self.save is not None


def ask_what_scrambles(prompter: Prompter, scenario: Scenario) -> Operation:
    """Return the scenario's operation, with the defender's choice if it has yet to make one."""
    operation = scenario.subject
    assert isinstance(operation, Operation)
    if not operation.has_yet_to_scramble:
        return operation
    try:
        with prompter.working("Weighing each scramble") as watch:
            choices = weighed(operation, watch)
    except BadInput:  # too large for exact odds
        choices = []
    asked, mixes = scramble_question(operation, choices), scrambles(operation)
    best = str(mixes.index(best_of(choices) or ()))
    pages = [] if prompter.is_inline else [[*heading_in_brief(scenario, operation), GAP]]
    return scrambling(operation, mixes[int(prompter.answer(Choosing(asked.text, asked.offers, best), *pages))])


def wants_undo(prompter: Prompter, page: Page) -> bool:
    return prompter.press([Step(Key.ENTER, called="The dice are right"), Step(Key.UNDO)], [page]).key is Key.UNDO


def play_to_the_end(prompter: Prompter, scenario: Scenario, save: Path | None, recorder: Recorder | None) -> Resolved:
    if not recorder:
        guide = Guide(prompter, scenario, Habit(), save)
        return to_result(guide.scenario, guide.play())
    booking = recorder.fund(scenario)
    for doubt in booking.doubts():
        prompter.tell(doubt)
    flags: list[str | Path] = ["--game", recorder.path, f"--powers={','.join(booking.leaders)}"]
    guide = Guide(prompter, booking.scenario, habit_of(recorder.ledger, recorder.path), save, flags)
    return to_result(guide.scenario, _recorded(guide, guide.play(), recorder))


def _recorded(guide: Guide, played: Fight, recorder: Recorder) -> Fight:
    """Record a fight and return it. If more than amounts changed in the ledger during play, first ask whether to."""
    while True:
        with suppress(OutOfDate):
            return recorder.enter(guide.scenario, played, guide.session.tape)
        seen, now = recorder.ledger, read_ledger(recorder.path)
        guide.prompter.tell([GAP, *changes_page(now, now.changes_since(seen)), *powers_page(now)])
        if not now.has_only_amounts_since(seen) and not guide.prompter.yes("Record this fight all the same?"):
            guide.prompter.tell(f"It is not recorded in {recorder.path}.")
            return played
        recorder.catch_up(guide.scenario, now)
