"""What the battle and raid commands share: guided play, saving and the ledger."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from luckless.cli import flags
from luckless.cli.console import note, on_terminal
from luckless.cli.flags import Flag
from luckless.cli.output import Output
from luckless.cli.request import Request
from luckless.errors import BadInput
from luckless.play.dice import Tape
from luckless.play.fight import Fight, fight
from luckless.resolving import Resolved, described
from luckless.rules.forces.setup import Setup
from luckless.scenario import Scenario

if TYPE_CHECKING:
    from luckless.cli.ledger_fight import LedgerFight

Play = Annotated[bool, typer.Option("--play", help="Ask every real decision, with undo. Resumes a saved fight.")]
Save = Annotated[
    Path | None, typer.Option("--save", metavar="FILE", help="Write the fight as its scenario and answers.")
]
Overwrite = Annotated[bool, typer.Option("--force", help="Let --save replace a file.")]
LedgerPath = Annotated[Path | None, typer.Option("--game", metavar="FILE", help="Record the result in this ledger.")]
Powers = Annotated[
    str | None, typer.Option("--powers", metavar="A,D", help="The ledger's attacking and defending powers.")
]
ANSWERS = Flag(
    ("answers",), "--answer", "The next decision, as a saved fight lists it. Repeatable.", "TEXT", repeats=True
)
ROLLS = (flags.EDITION, flags.LUCK, flags.SEED, flags.DICE)


def ledger_fight_for(request: Request, game: Path | None, powers: str | None) -> "LedgerFight | None":
    if game is None:
        if powers is not None:
            raise BadInput("this names a ledger's powers. Add --game FILE, or leave it out.", "--powers")
        return None
    from luckless.cli.ledger_fight import LedgerFight

    ledger = LedgerFight(game, powers)
    # The ledger's edition stands in for the group's, and a scenario that names another is refused later.
    request.settings = {key: value for key, value in request.settings.items() if key != "edition"}
    request.default_edition = ledger.ledger.edition
    return ledger


def run_fight(
    request: Request, output: Output, play: bool, save: Path | None, force: bool, ledger: "LedgerFight | None"
) -> None:
    scenario = request.scenario()
    if (
        save
        and save.is_file()
        and save.stat().st_size
        and not force
        and not (request.file and save.samefile(request.file))
    ):
        raise BadInput(f"{save} exists. Choose another name, or add --force to replace it.", "--save")
    if save and ledger and save.resolve() == ledger.path.resolve():
        raise BadInput("that is the ledger. Choose another name.", "--save")
    with request.placing_errors():
        if play and on_terminal():
            from luckless.cli.interactive.guided import play_to_the_end

            resumed = request.file if scenario.unfinished else None
            done, text = play_to_the_end(scenario, output, save or resumed, ledger)
        elif ledger:
            if scenario.unfinished:
                raise BadInput("this fight is unfinished. Add --play to finish it first.", "--game")
            with ledger.recording() as record:
                done = _at_once(ledger.funded(scenario), save)
                text = output.result(done)  # before the entry, in case it fails
                assert isinstance(done.done, Fight)
                record(done.done.result)
        else:
            done = _at_once(scenario, save)
            text = output.result(done)
    try:
        output.finish(done, text)
    finally:
        if ledger:
            note(ledger.receipt())


def _at_once(scenario: Scenario, save: Path | None) -> Resolved:
    setup, tape = scenario.subject, Tape(scenario.seed, scenario.dice)
    assert isinstance(setup, Setup)
    done = described(scenario, fight(setup, tape, scenario.answers))
    if save:
        from luckless.files.saved_fight import save_fight

        save_fight(save, setup, scenario.name, scenario.answers, tape.faces, tape.seed_used)
    return done
