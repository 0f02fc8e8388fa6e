"""luckless board."""

from pathlib import Path, PurePath
from typing import Annotated

import typer

from luckless.cli import completion, flags
from luckless.cli.console import note, write
from luckless.cli.flags import Flag, flag_of, with_flags
from luckless.cli.output import Output
from luckless.cli.request import Request, names_a_file
from luckless.errors import BadInput, blaming, printable
from luckless.files.keys import START, HelpGroup
from luckless.files.merging import Spec
from luckless.files.scenarios.sides import army_of
from luckless.files.stores.ledger import editing
from luckless.files.values import HERE
from luckless.game.actions import start_game
from luckless.game.board import correct_place
from luckless.game.ledger import Ledger
from luckless.game.names import with_titles
from luckless.game.parties import check_edition
from luckless.report.json.places import board_data, place_data
from luckless.report.page import Line
from luckless.report.pages.places import holdings_page, place_page
from luckless.rules.boards.board import board_of
from luckless.shell import command

Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="PLACE", help="By any usual name, or its beginning.", autocompletion=completion.places),
]


@with_flags(
    Flag("playing.game", "As this game last saw it.", "FILE", Path),
    Flag("owner", "Correct its owner, or none. Incomes follow.", "POWER"),
    Flag("units", "Correct the units that stand there.", "ARMY"),
    flags.EDITION,
    flag_of("start", START["start"])._replace(group=HelpGroup.EVERYDAY),
    flags.JSON,
    flags.MARKDOWN,
    flags.GET,
)
def board(spec: Spec, output: Output, words: Words = None) -> None:
    """Show the places, their values, owners and units.

    \b
    Examples:
      luckless board karelia
      luckless board --game war.yaml
      luckless board karelia --game war.yaml --owner germany --units "4 inf"
    """
    request, typed = Request("battle", spec), " ".join(words or ())  # so that a name needs no quotes
    if names_a_file(typed):
        raise BadInput(f"this takes a place. For a game's board, use: {command('board', '--game', Path(typed))}")
    ledger = _ledger(request)
    if corrected := [key for key in ("owner", "units") if key in spec]:
        if not (request.game and typed):
            why = "this corrects one place in a game. Name both, as in: luckless board karelia --game war.yaml"
            raise BadInput(why, corrected[0])
        with blaming("units"):
            units = army_of(ledger.edition, spec["units"], "defender", HERE) if "units" in spec else None
        with editing(Path(ledger.path)) as ledger:
            ledger.record(entry := correct_place(ledger, typed, spec.get("owner"), units))
        note(printable(f"Recorded in {ledger.path}: {with_titles(entry.what, ledger.powers)}."))
    territories = ledger.territories()
    place = territories.board.find(typed) if typed else None
    if not output.is_page:
        data = place_data(territories, place) if place else board_data(territories)
        write(output.data(data, edition=ledger.edition))
    elif place:
        write(output.render(place_page(territories, place)))
    else:
        when = f"as {ledger.path} last saw it" if request.game else f"as set up in {ledger.start}"
        title = Line(f"The board of the {ledger.edition.title} edition, {when}", "bold")
        write(output.render([title, *holdings_page(territories)]))


def _ledger(request: Request) -> Ledger:
    """Return the ledger that is named, or else a new one that is only looked at."""
    start = request.spec.get("start")
    if not request.game:
        board_of(request.edition)  # says best why an edition has none
        return start_game(PurePath(), request.edition, start)
    check_edition(ledger := request.game.ledger, request.edition)
    if start:
        raise BadInput("a game has its own start. Leave this out.", "start")
    return ledger
