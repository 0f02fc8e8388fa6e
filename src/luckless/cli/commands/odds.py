"""luckless odds."""

import os
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from luckless.cli import flags
from luckless.cli.commands.army_arguments import Attacker, Defender, More, read_armies
from luckless.cli.console import note_the_wait, progress_bar
from luckless.cli.flags import Flag, flags_of, with_flags
from luckless.cli.help import flags_in_order
from luckless.cli.output import Output
from luckless.cli.request import Request, names_a_file
from luckless.errors import BadInput
from luckless.files.armies.shorthand import is_an_army
from luckless.files.merging import Spec
from luckless.files.scenarios.ranges import axes_of
from luckless.pipeline.resolving import resolve_scenario

if TYPE_CHECKING:
    from luckless.pipeline.batches import BatchItem


@with_flags(
    *flags_of("odds"),
    Flag("output.details", "Add power, rounds, survivors and the trade's spread."),
    flags.GAME,
    flags.POWERS,
    *flags.OUTPUT,
    flags.CHART,
    flags.INPUT_FORMAT,
)
def odds(
    spec: Spec,
    output: Output,
    context: typer.Context,
    attacker: Attacker = None,
    defender: Defender = None,
    more: More = None,
) -> None:
    """Exact odds: luckless, Low Luck and dice side by side.

    \b
    Examples:
      luckless odds "6 inf, 2 arm, 1 ftr" "6 inf, aa"
      luckless odds "5 inf, 2 arm" "7 inf" --then "4 inf" --counter "3 arm"
      luckless odds "4..12 inf, 2 arm" "5..9 inf"     a grid
      luckless odds turn.txt                          every battle in a file
    """
    if "reinforce" in spec:
        spec["reinforce"] = _in_their_places(spec, flags_in_order(context))
    chart, form = spec.pop("drawing", {}).get("chart"), spec.pop("input_format", None)
    request = Request("odds", spec)
    if attacker is not None and defender is None and not more and (found := _entries(attacker, form)):
        head = list(islice(found, 2))
        if not _is_one_battle(head) or attacker == "-":
            if chart:
                raise BadInput("a picture shows one battle, one raid or one grid. Give that alone.", where="--chart")
            if request.game:
                raise BadInput("a game serves one battle or one grid. Give that alone.", where="--game")
            from luckless.cli.batch import run_batch

            raise SystemExit(run_batch(chain(head, found), spec, output, as_odds=True))
        if not request.take(attacker, head):
            read_armies(request, attacker, None)
    else:
        read_armies(request, attacker, defender, more)
    with request.placing_errors():
        axes = axes_of(request.spec)
    if axes:
        from luckless.cli.grid import solve_grid

        solve_grid(request, axes, output, chart)
    solve(request, output, chart)


def solve(request: Request, output: Output, chart: Path | None) -> None:
    scenario = request.scenario()
    with request.placing_errors(), progress_bar("Solving") as progress:
        done = resolve_scenario(scenario, progress)
    if chart:
        from luckless.cli.chart import draw_odds

        draw_odds(chart, done)
    output.finish(done)


def _entries(argument: str, form: str | None) -> "Iterator[BatchItem] | None":
    """Return the scenarios, if the only argument names a file or a folder, or is a pasted summary."""
    is_a_path = argument == "-" or names_a_file(argument) or (os.path.isdir(argument) and not is_an_army(argument))
    if not (is_a_path or "\n" in argument):
        return None
    from luckless.files.formats.detect import is_a_summary
    from luckless.pipeline.batches import entries, entries_in

    note_the_wait([argument])
    return entries_in(argument) if is_a_summary(argument) else entries([argument], form) if is_a_path else None


def _is_one_battle(found: "list[BatchItem]") -> bool:
    """Say whether a file held just one battle, one army or one error, and so is no batch."""
    spec = found[0].spec if len(found) == 1 else None
    if isinstance(spec, dict):
        return spec["kind"] in ("battle", "odds") and "logged" not in spec and not found[0].document.streamed
    return isinstance(spec, BadInput)


def _in_their_places(spec: Spec, in_order: list[str]) -> str | list[str]:
    """Each --reinforce joins before the --then or --counter that follows it. Written last, they join in turn."""
    typed = [flag for flag in in_order if flag in ("--then", "--counter", "--reinforce")]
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
