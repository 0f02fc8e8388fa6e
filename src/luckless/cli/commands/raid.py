"""luckless raid."""

from typing import Annotated

import typer

from luckless.cli import flags
from luckless.cli.commands.fighting import ANSWERS, PLAYING, ROLLS, Fighting
from luckless.cli.console import on_terminal
from luckless.cli.flags import Flag, with_flags
from luckless.cli.help import SIDES
from luckless.cli.output import Output
from luckless.cli.request import Request, names_a_file
from luckless.errors import BadInput, inside
from luckless.files.armies.shorthand import read_army
from luckless.files.merging import Spec
from luckless.files.values import whole_between
from luckless.rules.orders import MOST_FLOWN_OVER

Bombers = Annotated[str | None, typer.Argument(metavar="BOMBERS", help="How many, or a saved raid.")]


@with_flags(
    *PLAYING,
    Flag("aa", "Whether a gun fires (it does by default)."),
    Flag("treasury", "The victim's cash.", "IPC", whole_between(0)),
    *flags.grouped(
        SIDES,
        Flag("territory_value", "Limits the damage, in later editions.", "IPC", whole_between(0)),
        Flag("max_damage", "The most that the target can still take.", "IPC", whole_between(0)),
        Flag("repair", "Pay for a damaged bomber (the default), or sacrifice it."),
        Flag("cash", "The raider's treasury.", "IPC", whole_between(0)),
        Flag("fly_over", "AA guns that the bombers fly over on the way.", "N", whole_between(0, MOST_FLOWN_OVER)),
    ),
    *flags.house_rules("raid"),
    *ROLLS,
    ANSWERS,
    *flags.CHECKS,
    *flags.OUTPUT,
    flags.EXPLAIN,
)
def raid(spec: Spec, output: Output, bombers: Bombers = None) -> None:
    """Resolve a strategic bombing raid.

    \b
    Examples:
      luckless raid 4 --treasury 30
      luckless raid 3 --no-aa --luck dice --seed 7
    """
    fighting = Fighting("raid", spec)
    request = fighting.request
    if bombers is None and not on_terminal():
        raise BadInput("the argument BOMBERS is missing. Give their number, as in: luckless raid 4")
    if bombers is None:
        from luckless.cli.interactive.prompts import ask_value

        request.spec["bombers"] = ask_value("Bombers:", flags.UNIT_COUNT)
    elif not (names_a_file(bombers) and request.read_file(bombers)):
        request.spec["bombers"] = _bombers(request, bombers)
    fighting.run(output)


def _bombers(request: Request, text: str) -> int:
    with inside("bombers"):
        if not any(char.isalpha() for char in text):
            return flags.UNIT_COUNT(text)
        units = read_army(request.edition, text).units
        if len(units) != 1 or not request.edition.units[next(iter(units))].raids:
            raise BadInput("only bombers raid. Give their number, as in: luckless raid 4")
    return sum(units.values())
