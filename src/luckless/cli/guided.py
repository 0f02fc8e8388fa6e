"""Guided play: each round as it happens, and only the decisions that are real."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from luckless.analysis.dice import Tape
from luckless.analysis.fight import Fight
from luckless.analysis.scenario import Scenario
from luckless.analysis.session import Session
from luckless.cli.console import complain, note
from luckless.cli.output import Output
from luckless.cli.prompts import ask_new_file, ask_value, choose
from luckless.errors import BadInput
from luckless.files import values
from luckless.files.saving import save_fight
from luckless.report.arithmetic import narrated
from luckless.report.board import board
from luckless.report.choices import question
from luckless.report.page import GAP, Line
from luckless.report.terminal import show
from luckless.report.words import counted, heading
from luckless.resolving import Resolved, described
from luckless.rules.events import Barred
from luckless.rules.protocol import ROLES, Chance, Decision, Faces, check_faces
from luckless.rules.setup import Setup

if TYPE_CHECKING:
    from luckless.cli.booking import Booking

_UNDO, _FINISH, _SAVE = ":undo", ":finish", ":save"


class _Aside(Exception):
    """Undo was typed instead of dice."""


class Guide:
    def __init__(self, scenario: Scenario, save: Path | None = None) -> None:
        assert isinstance(scenario.subject, Setup)
        self.scenario, self.save = scenario._replace(unfinished=False), save
        tape = Tape(scenario.seed, scenario.dice, self._ask_dice if scenario.seed is None else None)
        self.session = Session(scenario.subject, tape)
        self._finishing = False
        self._shown = 0
        self._said: set[Barred] = set()
        show(heading(scenario, scenario.subject), errors=True)
        self.session.replay(scenario.answers)
        self._store()

    def play(self) -> Fight:
        session = self.session
        try:
            while (done := session.fight()) is None:
                self._narrate()
                waiting = session.waiting
                if isinstance(waiting, Decision):
                    self._decide(waiting)
                else:
                    try:
                        session.roll()
                    except _Aside:
                        self.undo()
                if not self._finishing:
                    self._keep()
        except BaseException:
            if self._keep():
                note(f"Saved. To go on: luckless {self.scenario.kind} {self.save} --play")
            raise
        self._narrate()
        self._keep()
        return done

    def undo(self) -> None:
        if not self.session.answers:
            show([Line("Nothing to undo: this is the start.")], errors=True)
            return
        show([Line(f"Undone: {self.session.answers[-1]}.", "yellow")], errors=True)
        self.session.undo()
        self._shown, self._finishing = len(self.session.events), False

    def _narrate(self) -> None:
        events, self._shown = self.session.events[self._shown :], len(self.session.events)
        if page := narrated(self.session.setup, events, self._said):
            show(page, errors=True)

    def _decide(self, decision: Decision) -> None:
        key = decision.default if self._finishing else self._ask(decision)
        if key == _UNDO:
            self.undo()
        elif key == _FINISH:
            self._finishing = True
        elif key == _SAVE:
            self.save = self.save or ask_new_file("Save as:", "fight.yaml")
            if self._keep():
                note(f"Saved in {self.save}, and again after every decision.")
        else:
            self.session.answer(key)

    def _ask(self, decision: Decision) -> str:
        asked = question(self.session, decision)
        hotkeys = {"u": _UNDO, "f": _FINISH, "s": _SAVE}
        hint = "Enter: choose   u: undo   f: finish with standing orders   s: save"
        key = choose(asked.text, asked.offers, decision.default, hotkeys, hint, asked.context)
        if key not in hotkeys.values() and decision.topic != "casualty":
            show([Line(f"{ROLES[decision.who].title()} chooses: {key}", "dim", "  ")], errors=True)
        return key

    def _ask_dice(self, chance: Chance, known: int) -> Faces:
        """One prompt for each number needed, as dice are rolled at the table."""
        if self._finishing:
            return ()
        for wanted, hits_on in chance.dice:  # noqa: B007 (the first group that is not complete)
            if known < wanted:
                break
            known -= wanted
        wanted -= known

        def read(text: str) -> Faces | str:
            text = text.strip().lower()
            if text in ("u", "f"):
                return text
            faces = tuple(values.wholes(list(text) if text.isdecimal() else text))
            check_faces(faces)
            if faces and len(faces) != wanted:
                raise BadInput(f"that is {counted(len(faces), 'die', 'dice')}. Type {wanted}.")
            return faces

        pool = {"main": "", "aa": " for AA"}.get(chance.purpose, f" for {chance.purpose}")
        hits = f", hitting on {hits_on}{' or less' if hits_on > 1 else ''}" if hits_on else ""
        message = f"{ROLES[chance.who].title()}: roll {counted(wanted, 'die', 'dice')}{pool}{hits}."
        answer = ask_value(message, read, hint="\n  Type the faces, or Enter to have them rolled (u: undo, f: finish):")
        if answer == "u":
            raise _Aside
        self._finishing = answer == "f"
        return () if isinstance(answer, str) else answer

    def _store(self) -> None:
        if self.save:
            session, tape = self.session, self.session.tape
            seed = None if tape.typed else tape.seed
            save_fight(
                self.save, session.setup, self.scenario.name, session.answers, tape.faces, seed, session.fight() is None
            )

    def _keep(self) -> bool:
        """A disk that fills up must not end the fight."""
        try:
            self._store()
        except BadInput as error:
            complain(error)
            self.save = None
        return self.save is not None


def play_to_the_end(
    scenario: Scenario, output: Output, save: Path | None, booking: "Booking | None"
) -> tuple[Resolved, str]:
    guide = Guide(booking.funded(scenario) if booking else scenario, save)
    fight = guide.play()
    if booking:
        fight = booking.enter(guide.scenario, fight, guide.session.tape)
    done = described(guide.scenario, fight)
    if output.form == "text" and sys.stdout.isatty():
        return done, output.drawn([GAP, *board(fight)])  # the rounds are on the screen already
    return done, output.result(done)
