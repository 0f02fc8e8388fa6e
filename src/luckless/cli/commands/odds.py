"""luckless odds."""

import sys

from luckless.cli import flags
from luckless.cli.commands.army_arguments import Attacker, Defender, More, read_armies
from luckless.cli.console import progress_bar
from luckless.cli.flags import Flag, with_flags
from luckless.cli.help import INVASIONS, SAVING
from luckless.cli.output import Output
from luckless.cli.request import Request
from luckless.errors import BadInput
from luckless.files.merging import Spec
from luckless.files.values import whole_between
from luckless.resolving import resolved


@with_flags(
    flags.EDITION,
    flags.LUCK._replace(help="One kind of luck, instead of all three."),
    Flag("then", "A further attack on what is left. Repeatable.", "ARMY", repeats=True),
    Flag("counter", "An attack on the units that hold what was taken. Repeatable.", "ARMY", repeats=True),
    Flag(
        "reinforce",
        "Joins the side that holds the place, before the next battle.",
        "ARMY",
        repeats=True,
        group=INVASIONS,
    ),
    *flags.FLEETS,
    Flag(
        "sample", "Estimate from this many battles instead of solving.", "N", whole_between(1, 1_000_000), group=SAVING
    ),
    flags.SEED,
    *flags.STAKES,
    flags.BEST_PLAY,
    *flags.BATTLE,
    *flags.CHECKS,
    *flags.OUTPUT,
)
def odds(spec: Spec, output: Output, attacker: Attacker = None, defender: Defender = None, more: More = None) -> None:
    """Exact odds: luckless, Low Luck and dice side by side.

    \b
    Examples:
      luckless odds "6 inf, 2 arm, 1 ftr" "6 inf, aa"
      luckless odds "4 inf, 2 art" "5 inf" --edition 1942 --luck dice --json
      luckless odds "5 inf, 2 arm" "7 inf" --counter "3 arm"
      luckless odds "5 inf, 2 arm" "7 inf" --then "4 inf, ftr --keep-land"
    """
    if "reinforce" in spec:
        spec["reinforce"] = _in_their_places(spec, sys.argv)
    request = read_armies(Request("odds", spec), attacker, defender, more)
    scenario = request.scenario()
    with request.placing_errors(), progress_bar("Solving") as progress:
        done = resolved(scenario, progress)
    output.finish(done)


def _in_their_places(spec: Spec, words: list[str]) -> str | list[str]:
    """Each --reinforce joins before the --then or --counter that follows it. Written last, they join in turn."""
    typed = [flag for word in words if (flag := word.partition("=")[0]) in ("--then", "--counter", "--reinforce")]
    armies: list[str] = spec["reinforce"]
    if typed[-len(armies) :] == ["--reinforce"] * len(armies):
        return armies[0] if len(armies) == 1 else armies
    battles: dict[str, list[str]] = {"--then": [], "--counter": []}
    coming, joining = iter(armies), []
    for flag in typed:
        if flag == "--reinforce":
            joining.append(next(coming))
        elif len(joining) > 1:
            raise BadInput("two of these stand before one battle. List their units in one.", "reinforce")
        else:
            battles[flag].append(joining.pop() if joining else "none")
    return [*battles["--then"], *battles["--counter"], *joining]
