"""luckless raid."""

from typing import Annotated

import typer

from luckless.cli import flags
from luckless.cli.commands.fighting import PLAYING, Fighting
from luckless.cli.console import on_terminal
from luckless.cli.flags import Flag, flags_of, with_flags
from luckless.cli.output import Output
from luckless.cli.request import names_a_file
from luckless.errors import BadInput, flag_for, inside
from luckless.files.keys import HelpGroup
from luckless.files.merging import Spec
from luckless.files.values import whole_between
from luckless.rules.forces.army import MOST_UNITS

Bombers = Annotated[list[str] | None, typer.Argument(metavar="BOMBERS", help="How many, an army, or a saved raid.")]


@with_flags(
    *PLAYING,
    Flag("asking.odds", "Give the exact odds instead, for each kind of luck."),
    *flags_of("raid"),
    *flags.OUTPUT,
    flags.EXPLAIN,
    Flag("output.details", "With --odds: the spread of the losses and the trade too.", group=HelpGroup.SCRIPTS),
    flags.CHART,
)
def raid(spec: Spec, output: Output, words: Bombers = None) -> None:
    """Resolve a strategic bombing raid.

    \b
    Examples:
      luckless raid 4 --treasury 30
      luckless raid "3 bmr" --no-aa --luck dice --odds
    """
    bombers = " ".join(words) if words else None  # so that an army needs no quotes
    wants_odds, chart = spec.pop("asking", {}).get("odds"), spec.pop("drawing", {}).get("chart")
    if not wants_odds and (chart or output.details):
        raise BadInput("this is for a raid's odds. Add --odds.", where="--chart" if chart else "--details")
    if wants_odds and (
        unfit := sorted({*spec.get("playing", ()), *spec} & {"play", "save", "force", "dice", "hits", "answers"})
    ):
        why = "this is for a raid that is flown, not for its odds. Leave it out, or --odds."
        raise BadInput(why, where=flag_for("answer" if unfit[0] == "answers" else unfit[0]))
    fighting = Fighting("raid_odds" if wants_odds else "raid", spec)
    request = fighting.request
    if bombers is None and not on_terminal():
        raise BadInput("the argument BOMBERS is missing. Give their number, as in: luckless raid 4")
    if bombers is None:
        from luckless.cli.table.inline import armies_inline

        request.spec["bombers"] = armies_inline(request.edition).ask_raiders(spec.get("facility"))
    elif not (names_a_file(bombers) and request.read_file(bombers)):
        with inside("bombers"):
            is_an_army = any(map(str.isalpha, bombers))
            if words and words[1:] and not is_an_army:
                raise BadInput("these are several numbers. Give one, as in: luckless raid 4")
            request.spec["bombers"] = bombers if is_an_army else whole_between(1, MOST_UNITS)(bombers)
    if wants_odds:
        from luckless.cli.commands.odds import solve

        solve(request, output, chart)
    else:
        fighting.run(output)
