"""luckless battle and luckless raid."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from luckless.cli import flags
from luckless.cli.commands.army_arguments import Attacker, Defender, More, read_armies
from luckless.cli.console import note, on_terminal
from luckless.cli.flags import Flag, with_flags
from luckless.cli.output import Output
from luckless.cli.request import Given
from luckless.errors import BadInput
from luckless.files.armies.forms import is_file_name
from luckless.files.merging import Spec
from luckless.files.values import whole_between
from luckless.play.dice import Tape
from luckless.play.fight import Fight, fight
from luckless.resolving import Resolved, described
from luckless.rules.forces.setup import Setup
from luckless.scenario import Scenario

if TYPE_CHECKING:
    from luckless.cli.ledger_fight import Booking

Play = Annotated[bool, typer.Option("--play", help="Ask every real decision, with undo. Resumes a saved fight.")]
Save = Annotated[
    Path | None, typer.Option("--save", metavar="FILE", help="Write the fight as its scenario and answers.")
]
Force = Annotated[bool, typer.Option("--force", help="Let --save replace a file.")]
Game = Annotated[Path | None, typer.Option("--game", metavar="FILE", help="Record the result in this ledger.")]
Powers = Annotated[
    str | None, typer.Option("--powers", metavar="A,D", help="The ledger's attacking and defending powers.")
]
_ANSWERS = Flag(
    ("answers",), "--answer", "The next decision, as a saved fight lists it. Repeatable.", "TEXT", repeats=True
)
_ROLLS = (flags.EDITION, flags.LUCK, flags.SEED, flags.DICE)


@with_flags(flags.EXPLAIN, *_ROLLS, *flags.house_rules("battle"), *flags.SIDES, _ANSWERS, *flags.CHECKS, *flags.OUTPUT)
def battle(
    spec: Spec,
    output: Output,
    attacker: Attacker = None,
    defender: Defender = None,
    more: More = None,
    play: Play = False,
    save: Save = None,
    force: Force = False,
    game: Game = None,
    powers: Powers = None,
) -> None:
    """Resolve one battle, round by round.

    \b
    Examples:
      luckless battle "8 inf, 3 arm, 2 ftr" "3 inf, 2 arm, 1 ftr" --explain
      luckless battle "2 sub, ftr vs 1 bb, 1 trn (2 inf)" --play
      luckless battle "6 inf, 2 art" "5 inf" --edition 1942 --luck low
      luckless battle "3 inf, 2 arm" "4 inf" --game war.yaml --powers germany,ussr
    """
    given = Given("battle", spec)
    booking = _booking(given, game, powers)
    _fight(read_armies(given, attacker, defender, more), output, play, save, force, booking)


@with_flags(
    Flag(("aa",), "--aa", "Whether a gun fires (it does by default)."),
    Flag(("treasury",), "--treasury", "The victim's cash.", "IPC", whole_between(0)),
    Flag(("territory_value",), "--territory-value", "Limits the damage, in later editions.", "IPC", whole_between(0)),
    Flag(("max_damage",), "--max-damage", "The most that the target can still take.", "IPC", whole_between(0)),
    Flag(("repair",), "--repair", "Pay for a damaged bomber (the default), or sacrifice it."),
    Flag(("cash",), "--cash", "The raider's treasury.", "IPC", whole_between(0)),
    *flags.house_rules("raid"),
    *_ROLLS,
    _ANSWERS,
    *flags.CHECKS,
    *flags.OUTPUT,
    flags.EXPLAIN,
)
def raid(
    spec: Spec,
    output: Output,
    bombers: Annotated[str | None, typer.Argument(metavar="BOMBERS", help="How many, or a saved raid.")] = None,
    play: Play = False,
    save: Save = None,
    force: Force = False,
    game: Game = None,
    powers: Powers = None,
) -> None:
    """Resolve a strategic bombing raid.

    \b
    Examples:
      luckless raid 4 --treasury 30
      luckless raid 3 --no-aa --luck dice --seed 7
    """
    given = Given("raid", spec)
    booking = _booking(given, game, powers)
    if bombers is None and not on_terminal():
        raise BadInput("the argument BOMBERS is missing. Give their as in: luckless raid 4")
    if bombers is None:
        from luckless.cli.interactive.prompts import ask_value

        given.spec["bombers"] = ask_value("Bombers:", flags.UNIT_COUNT)
    elif not (is_file_name(bombers) and given.read_file(bombers)):
        given.spec["bombers"] = _bombers(given, bombers)
    _fight(given, output, play, save, force, booking)


def _bombers(given: Given, text: str) -> int:
    from luckless.files.armies.shorthand import read_army

    try:
        if not any(char.isalpha() for char in text):
            return flags.UNIT_COUNT(text)
        units = read_army(given.edition, text).units
        if len(units) != 1 or not given.edition.units[next(iter(units))].raids:
            raise BadInput("only bombers raid. Give their as in: luckless raid 4")
    except BadInput as error:
        raise error.inside("bombers") from None
    return sum(units.values())


def _booking(given: Given, game: Path | None, powers: str | None) -> "Booking | None":
    if game is None:
        if powers is not None:
            raise BadInput("this names a ledger's powers. Add --game FILE, or leave it out.", "--powers")
        return None
    from luckless.cli.ledger_fight import Booking

    booking = Booking(game, powers)
    # The ledger's edition stands in for the group's, and a scenario that names another is refused later.
    given.settings = {key: value for key, value in given.settings.items() if key != "edition"}
    given.default_edition = booking.ledger.edition
    return booking


def _fight(given: Given, output: Output, play: bool, save: Path | None, force: bool, booking: "Booking | None") -> None:
    scenario = given.scenario()
    if save and save.is_file() and save.stat().st_size and not force and not (given.file and save.samefile(given.file)):
        raise BadInput(f"{save} exists. Choose another name, or add --force to replace it.", "--save")
    if save and booking and save.resolve() == booking.path.resolve():
        raise BadInput("that is the ledger. Choose another name.", "--save")
    with given.placing_errors():
        if play and on_terminal():
            from luckless.cli.interactive.guided import play_to_the_end

            resumed = given.file if scenario.unfinished else None
            done, text = play_to_the_end(scenario, output, save or resumed, booking)
        elif booking:
            if scenario.unfinished:
                raise BadInput("this fight is unfinished. Add --play to finish it first.", "--game")
            with booking.recording() as record:
                done = _at_once(booking.funded(scenario), save)
                text = output.result(done)  # before the entry, in case it fails
                assert isinstance(done.done, Fight)
                record(done.done.result)
        else:
            done = _at_once(scenario, save)
            text = output.result(done)
    try:
        output.finish(done, text)
    finally:
        if booking:
            note(booking.receipt())


def _at_once(scenario: Scenario, save: Path | None) -> Resolved:
    setup, tape = scenario.subject, Tape(scenario.seed, scenario.dice)
    assert isinstance(setup, Setup)
    done = described(scenario, fight(setup, tape, scenario.answers))
    if save:
        from luckless.files.saved_fight import save_fight

        save_fight(save, setup, scenario.name, scenario.answers, tape.faces, tape.seed_used)
    return done


COMMANDS = {"battle": battle, "raid": raid}
