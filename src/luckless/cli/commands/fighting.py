"""What the battle and raid commands share: guided play, saving and the ledger."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from luckless.cli.console import note, on_terminal, progress_bar
from luckless.cli.flags import POWERS, Flag
from luckless.cli.output import Output
from luckless.cli.request import Request
from luckless.errors import BadInput, blaming, printable
from luckless.files.keys import HelpGroup
from luckless.files.merging import Spec
from luckless.hints import hint
from luckless.kinds.battle import fight_out, tape_for
from luckless.pipeline.resolving import Resolved, to_result
from luckless.scenario import Scenario
from luckless.terminals import is_a_terminal

if TYPE_CHECKING:
    from luckless.cli.recording import Recorder
    from luckless.game.ledger import Ledger

PLAYING = (
    Flag("playing.play", "Ask every real decision, with undo."),
    Flag(
        "playing.save",
        "Write the fight as its scenario and answers. --play resumes it.",
        "FILE",
        Path,
        group=HelpGroup.SAVING,
    ),
    Flag("playing.force", "Let --save replace a file.", group=HelpGroup.SAVING),
    Flag("playing.game", "Record the result in this game.", "FILE", Path),
    POWERS,
)


class Fighting:
    """A fight that is asked for on the command line. Its armies are added to `request` before it is run."""

    def __init__(self, kind: str, spec: Spec) -> None:
        playing = spec.get("playing", {})
        self.play, self.save, self.force = playing.get("play"), playing.get("save"), playing.get("force")
        self.request, self._powers = Request(kind, spec), playing.get("powers")
        self.recorder: Recorder | None = None
        if self.request.game:
            from luckless.cli import recording

            self.recorder = recording.Recorder(playing["game"], self.request.game.ledger, self._powers)

    def run(self, output: Output) -> None:
        scenario = self.request.scenario()
        if self.save:
            self._check_save(self.save)
        try:
            with self.request.placing_errors():
                done, text = self._fight(scenario, output)
            output.finish(done, text)
        finally:  # even if the output fails, so that nobody books it twice
            if self.recorder and self.recorder.receipt:
                note(self.recorder.receipt)

    def _asked_in(self, ledger: "Ledger") -> Scenario:
        self.request.follow(ledger, self._powers)
        return self.request.scenario(quietly=True)

    def _check_save(self, save: Path) -> None:
        from luckless.files.formats.write import check_ending, has_comments

        is_taken = os.path.isfile(save) and os.path.getsize(save)
        is_own = is_taken and self.request.file and save.samefile(self.request.file)
        if is_taken and not self.force and not is_own:
            raise BadInput(f"{save} exists. Choose another name, or add --force to replace it.", "--save")
        if self.recorder and os.path.realpath(save) == os.path.realpath(self.recorder.path):
            raise BadInput("that is the game's file. Choose another name.", "--save")
        with blaming("--save"):
            check_ending(save)
        if is_own and has_comments(save):
            note(printable(f"Note: the comments in {save} are not kept. Text under 'note' is."))

    def _fight(self, scenario: Scenario, output: Output) -> tuple[Resolved, str]:
        save, recorder = self.save, self.recorder
        if self.play and on_terminal():
            from luckless.cli.table.guided import play_to_the_end
            from luckless.cli.table.inline import InlinePrompter
            from luckless.remarks import remark_on
            from luckless.report.page import GAP
            from luckless.report.pages.board import board

            save = save or (self.request.file if scenario.unfinished else None)
            done = play_to_the_end(InlinePrompter(), scenario, save, recorder)
            if output.form == "text" and is_a_terminal(sys.stdout):
                remarks = remark_on(done.result, with_advice=False)
                return done, output.render([GAP, *board(done.result, remarks)])  # the rounds are on the screen already
        elif recorder:
            if scenario.unfinished:
                fix = hint("Add {} to finish it first.", "play") or "Finish it first, on a terminal."
                raise BadInput(f"this fight is unfinished. {fix}", "--game")
            with recorder.booking(scenario, afresh=self._asked_in) as booking:
                for doubt in booking.doubts():
                    note(printable(doubt))
                done = _at_once(booking.scenario, save)
                text = output.result(done)  # before the entry, in case it fails
                booking.record(done.result.result)
            return done, text
        else:
            done = _at_once(scenario, save)
        return done, output.result(done)


def _at_once(scenario: Scenario, save: Path | None) -> Resolved:
    tape = tape_for(scenario)
    with progress_bar("Searching") as watch:
        done = fight_out(scenario, tape, watch.for_at_most(scenario.time_limit))
    if save:
        from luckless.files.stores.saved_fight import save_fight

        # Another search might stop elsewhere, so one that was stopped is saved with its answers.
        answers = scenario.answers if done.proven else done.answers
        save_fight(
            save,
            scenario._replace(subject=done.operation, unproven=not done.proven),
            answers,
            tape.as_keys(),
            tape.seed_used,
        )
    return to_result(scenario, done)
