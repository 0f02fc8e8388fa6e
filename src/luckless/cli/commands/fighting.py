"""What the battle and raid commands share: guided play, saving and the ledger."""

from pathlib import Path
from typing import TYPE_CHECKING

from luckless.cli import flags
from luckless.cli.console import note, on_terminal
from luckless.cli.flags import Flag
from luckless.cli.output import Output
from luckless.cli.request import Request
from luckless.errors import BadInput
from luckless.files.merging import Spec
from luckless.play.dice import Tape
from luckless.play.fight import Fight, fight
from luckless.resolving import Resolved, described
from luckless.rules.forces.setup import Setup
from luckless.scenario import Scenario

if TYPE_CHECKING:
    from luckless.cli.ledger_fight import LedgerFight

PLAYING = (
    Flag("playing.play", "Ask every real decision, with undo. Resumes a saved fight."),
    Flag("playing.save", "Write the fight as its scenario and answers.", "FILE", Path),
    Flag("playing.force", "Let --save replace a file."),
    Flag("playing.game", "Record the result in this ledger.", "FILE", Path),
    Flag("playing.powers", "The ledger's attacking and defending powers.", "A,D"),
)
ANSWERS = Flag("answers", "The next decision of a saved fight. Repeatable.", "TEXT", repeats=True, own_name="--answer")
ROLLS = (flags.EDITION, flags.LUCK, flags.SEED, flags.DICE)


class Fighting:
    """A fight that is asked for on the command line. Its armies are added to `request` before it is run."""

    def __init__(self, kind: str, spec: Spec) -> None:
        playing = spec.pop("playing", {})
        self.play, self.save, self.force = playing.get("play"), playing.get("save"), playing.get("force")
        self.request = request = Request(kind, spec)
        self.entry: LedgerFight | None = None
        if "game" in playing:
            from luckless.cli import ledger_fight

            self.entry = ledger_fight.LedgerFight(playing["game"], playing.get("powers"))
            # The ledger's edition stands in for the group's, and a scenario that names another is refused later.
            request.settings = {key: value for key, value in request.settings.items() if key != "edition"}
            request.default_edition = self.entry.ledger.edition
        elif "powers" in playing:
            raise BadInput("this names a ledger's powers. Add --game FILE, or leave it out.", "--powers")

    def run(self, output: Output) -> None:
        request, save, entry, scenario = self.request, self.save, self.entry, self.request.scenario()
        is_taken = save and save.is_file() and save.stat().st_size
        if save and is_taken and not self.force and not (request.file and save.samefile(request.file)):
            raise BadInput(f"{save} exists. Choose another name, or add --force to replace it.", "--save")
        if save and entry and save.resolve() == entry.path.resolve():
            raise BadInput("that is the ledger. Choose another name.", "--save")
        with request.placing_errors():
            if self.play and on_terminal():
                from luckless.cli.interactive.guided import play_to_the_end

                resumed = request.file if scenario.unfinished else None
                done, text = play_to_the_end(scenario, output, save or resumed, entry)
            elif entry:
                if scenario.unfinished:
                    raise BadInput("this fight is unfinished. Add --play to finish it first.", "--game")
                with entry.recording() as record:
                    done = _at_once(entry.funded(scenario), save)
                    text = output.result(done)  # before the entry, in case it fails
                    assert isinstance(done.done, Fight)
                    record(done.done.result)
            else:
                done = _at_once(scenario, save)
                text = output.result(done)
        try:
            output.finish(done, text)
        finally:
            if entry:
                note(entry.receipt())


def _at_once(scenario: Scenario, save: Path | None) -> Resolved:
    setup, tape = scenario.subject, Tape(scenario.seed, scenario.dice)
    assert isinstance(setup, Setup)
    done = described(scenario, fight(setup, tape, scenario.answers))
    if save:
        from luckless.files.saved_fight import save_fight

        save_fight(save, setup, scenario.name, scenario.answers, tape.faces, tape.seed_used)
    return done
