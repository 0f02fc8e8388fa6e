"""Guided play: each round as it happens, and only the decisions that are real."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from luckless.cli.console import complain, note, progress_bar
from luckless.cli.recording import Recorder
from luckless.cli.table.prompter import ListPrompt, Prompter
from luckless.errors import BadInput, printable
from luckless.files import values
from luckless.files.stores.ledger import OutOfDate, read_ledger
from luckless.files.stores.saved_fight import save_fight
from luckless.pipeline.resolving import Resolved, to_result
from luckless.play.dice import Tape
from luckless.play.fight import Fight, fight_session
from luckless.play.previews import best_break_off, preview_answers
from luckless.progress import TooHard
from luckless.report.page import GAP, Line
from luckless.report.pages.arithmetic import narrated
from luckless.report.pages.choices import question, undone
from luckless.report.pages.ledger import changes_page, powers_page
from luckless.report.render.terminal import show
from luckless.report.words import counted, heading
from luckless.rules.battle.events import Barred, StageBegan
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ROLES, Chance, Decision, Faces, Topic, check_faces
from luckless.scenario import Scenario
from luckless.shell import command

_UNDO, _FINISH, _SAVE, _BEST = ":undo", ":finish", ":save", ":best"
_EFFORT_FOR_A_HINT = 40_000  # steps of the search


class Guide:
    def __init__(
        self, prompter: Prompter, scenario: Scenario, save: Path | None = None, flags: Sequence[str | Path] = ()
    ) -> None:
        """`flags` are added to the command that is printed for going on with a saved fight."""
        assert isinstance(scenario.subject, Operation)
        self.scenario, self.operation, self.save = scenario._replace(unfinished=False), scenario.subject, save
        tape = Tape(scenario.seed, scenario.dice, True, scenario.hits)
        self.session = fight_session(self.operation, tape, scenario.answers)
        self.prompter, self._flags, self._shown = prompter, flags, 0
        self._said: set[Barred] = set()
        show(heading(scenario, self.operation), errors=True)
        self.session.catch_up(roll=scenario.seed is not None)
        self._store()

    def play(self, is_last_chance: bool = True) -> Fight:
        """Play the fight to its end. If it `is_last_chance`, offer to take back typed dice that end it."""
        session = self.session
        try:
            while not session.is_over or (is_last_chance and session.ended_on_typed_dice):
                self._narrate()
                if not session.is_over:
                    self._act(self._ask(session.waiting) if isinstance(session.waiting, Decision) else self._ask_dice())
                elif self.prompter.wants_undo("That ends the fight."):
                    self.undo()
                else:
                    break
                session.catch_up(roll=self.scenario.seed is not None)
                self._keep()
        except BaseException:
            if self._keep() and self.save:
                note(f"Saved. To go on: {command(self.scenario.kind, self.save, '--play', *self._flags)}")
            raise
        self._narrate()
        has_best_play = any(army.orders.best_play for army in self.operation.armies.values())
        done = session.finish()
        return done._replace(
            departures=[] if has_best_play else None, proven=done.proven and not self.scenario.unproven
        )

    def undo(self) -> None:
        show([undone(self.session.undo())], errors=True)
        self._shown = len(self.session.events)

    def _narrate(self) -> None:
        told = self.session.events[: self._shown]
        setup = next((event.setup for event in reversed(told) if isinstance(event, StageBegan)), self.operation.first)
        events, self._shown = self.session.events[self._shown :], len(self.session.events)
        if page := narrated(setup, events, self._said):
            show(page, errors=True)

    def _act(self, key: str | Faces) -> None:
        if key == _UNDO:
            self.undo()
        elif key == _FINISH:
            self.session.finish(lambda decision: self.session.default)
        elif key == _SAVE:
            self.save = self.save or self.prompter.ask_new_file("Save as:", "fight.yaml")
            if self._keep():
                note(f"Saved in {self.save}, and again after every decision.")
        elif isinstance(key, str):
            self.session.answer(key)
        elif key:
            self.session.type_dice(key)
        else:
            self.session.roll()

    def _ask(self, decision: Decision) -> str:
        asked = question(self.session.state, decision, preview_answers(self.session, decision))
        hotkeys = {"u": _UNDO, "f": _FINISH, "s": _SAVE, "?": _BEST}
        hint = "?: the best choice   u: undo   f: finish with standing orders   s: save"
        prompt = ListPrompt(asked.text, asked.offers, self.session.default, hotkeys, hint, asked.context)
        while (key := self.prompter.ask(prompt)) == _BEST:
            if best := self._best(decision):
                offers = [o._replace(label=f"{o.label} (best)") if o.key == best else o for o in asked.offers]
                prompt = prompt._replace(offers=offers, default=best)
        if key not in hotkeys.values() and decision.topic != Topic.CASUALTY:
            show([Line(f"{ROLES[decision.who].title()} chooses: {key}", "dim", "  ")], errors=True)
        return key

    def _best(self, decision: Decision) -> str | None:
        from luckless.play.tactics.best_play import BestPlay, Effort

        state = self.session.state
        if state.setup.luck != "none" and (best := best_break_off(state, decision)):
            return best
        if state.setup.luck != "none" or decision.topic == Topic.SETTLE:
            note("Here the standing order is as far as the advice goes.")
            return None
        try:
            with progress_bar("Searching") as watch:
                return BestPlay(self.operation, effort=Effort(watch, _EFFORT_FOR_A_HINT)).answer(state, decision)
        except TooHard:
            note("This battle is too large to search from here. Ask again in a later round.")
            return None

    def _ask_dice(self) -> str | Faces:
        """Ask for the next dice that need the same number. Return their faces, none to roll them, or a hot key."""
        chance = self.session.waiting
        assert isinstance(chance, Chance)
        missing = (len(self.session.tape.unknown(count)) for count in accumulate(dice for dice, _ in chance.dice))
        group, wanted = next((group, wanted) for group, wanted in enumerate(missing) if wanted)
        _, hits_on = chance.dice[group]

        def read(text: str) -> Faces | str:
            text = text.strip().lower()
            if text in ("u", "f"):
                return _UNDO if text == "u" else _FINISH
            faces = values.faces(text)
            check_faces(faces)
            if faces and len(faces) != wanted:
                raise BadInput(f"that is {counted(len(faces), 'die', 'dice')}. Type {wanted}.")
            return faces

        pool = {"main": "", "aa": " for AA"}.get(chance.purpose, f" for {chance.purpose}")
        pool += f" of the {chance.rolled_by[group]}" if chance.rolled_by else ""
        hits = f", hitting on {hits_on}{' or less' if hits_on > 1 else ''}" if hits_on else ""
        message = f"{ROLES[chance.who].title()}: roll {counted(wanted, 'die', 'dice')}{pool}{hits}."
        hint = "Type the faces, or Enter to have them rolled. u: undo, f: finish"
        return self.prompter.ask_value(message, read, hint=hint)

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
            complain(error)
            self.save = None
        return self.save is not None


def play_to_the_end(prompter: Prompter, scenario: Scenario, save: Path | None, recorder: Recorder | None) -> Resolved:
    if not recorder:
        guide = Guide(prompter, scenario, save)
        return to_result(guide.scenario, guide.play())
    booking = recorder.fund(scenario)
    for doubt in booking.doubts():
        note(printable(doubt))
    guide = Guide(prompter, booking.scenario, save, ["--game", recorder.path, f"--powers={','.join(booking.leaders)}"])
    return to_result(guide.scenario, _recorded(guide, guide.play(), recorder))


def _recorded(guide: Guide, played: Fight, recorder: Recorder) -> Fight:
    """Record a fight and return it. If more than amounts changed in the ledger during play, first ask whether to."""
    while True:
        with suppress(OutOfDate):
            return recorder.enter(guide.scenario, played, guide.session.tape)
        seen, now = recorder.ledger, read_ledger(recorder.path)
        show([GAP, *changes_page(now, now.changes_since(seen)), *powers_page(now)], errors=True)
        if not now.has_only_amounts_since(seen) and not guide.prompter.yes("Record this fight all the same?"):
            note(printable(f"It is not recorded in {recorder.path}."))
            return played
        recorder.catch_up(guide.scenario, now)
