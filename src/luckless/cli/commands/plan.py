"""luckless plan attack / defence / split / strafe / losses."""

from collections.abc import Iterator

import typer

from luckless.cli import flags
from luckless.cli.commands.army_arguments import Attacker, Defender, More, read_armies
from luckless.cli.console import progress_bar, write
from luckless.cli.flags import Flag, flags_of, last_of, subcommand
from luckless.cli.help import Grouped, flags_in_order
from luckless.cli.output import Output
from luckless.cli.request import Request
from luckless.errors import BadInput, flag_for
from luckless.files.keys import HelpGroup
from luckless.files.merging import Spec
from luckless.files.scenarios.targets import as_lists
from luckless.pipeline.resolving import resolve_scenario, to_result
from luckless.plan.planner import Interrupted
from luckless.rules.operation.invasion import FLEETS
from luckless.rules.protocol import Aim

plan = typer.Typer(help="Find what to attack or defend with, proven best.", rich_markup_mode=None, no_args_is_help=True)

_FOR_EACH_TARGET = {key: flag_for(key) for key in ("against", "at", "reach", "threat", *FLEETS)}
_BY_THE_TRADE = {"territory_value": "--territory-value", "scramble": "--scramble"}  # otherwise one holds for all
_OUTPUT = (flags.GAME, flags.POWERS, *flags.OUTPUT, flags.EXPLAIN._replace(group=HelpGroup.SCRIPTS))


def _answer(request: Request, output: Output) -> None:
    """Search for a plan and print it. After Ctrl-C, the best answer so far is shown as unproven."""
    scenario = request.scenario()
    try:
        with request.placing_errors(), progress_bar("Searching") as watch:
            done = resolve_scenario(scenario, watch)
    except Interrupted as stop:
        if stop.plan.picks or stop.plan.purchase:
            write(output.result(to_result(scenario, stop.plan)))
        raise KeyboardInterrupt from None
    output.finish(done)
    if not done.data["found"] and "mismatches" not in done.data:
        raise typer.Exit(1)


@subcommand(plan, *flags_of("plan_attack", "from"), *_OUTPUT)
def attack(spec: Spec, output: Output) -> None:
    """The force within a pool that takes the territory, or wins at sea.

    \b
    Example:
      luckless plan attack --from "9 inf, 4 arm, 2 ftr" --against "5 inf, aa"
    """
    _answer(Request("plan_attack", spec), output)


@subcommand(plan, *flags_of("plan_defence", "against"), *_OUTPUT)
def defence(spec: Spec, output: Output) -> None:
    """The cheapest addition that stops an attack.

    \b
    Example:
      luckless plan defence --against "6 inf, 3 arm, 2 ftr" --have "4 inf"
    """
    _answer(Request("plan_defence", spec), output)


plan.command("defense", cls=Grouped, hidden=True)(defence)


def _flags_of_a_split() -> Iterator[Flag]:
    for flag in flags_of("plan_split", "from"):
        is_for_each = flag.name in _BY_THE_TRADE.values()
        more = " With --aim trade or --threat, it is for the target before it."
        yield flag._replace(key=flag.path[-1], repeats=True, help=flag.help + more) if is_for_each else flag


@subcommand(plan, *_flags_of_a_split(), *_OUTPUT)
def split(spec: Spec, output: Output, context: typer.Context) -> None:
    """Share one pool among several battles.

    \b
    Examples:
      luckless plan split --from "12 inf" --against "3 inf" --against "2 arm"
      luckless plan split --from "9 inf, 2 ftr" --luck dice --aim trade \\
          --at ukraine --threat "6 arm" --at "eastern europe"
    """
    for_each = _FOR_EACH_TARGET | (_BY_THE_TRADE if spec.get("aim") == Aim.TRADE or "threat" in spec else {})
    targets = _targets(flags_in_order(context), {flag: key for key, flag in for_each.items() if key in spec}, spec)
    spec = {key: value for key, value in spec.items() if key not in for_each} | as_lists(targets)
    spec |= {key: last_of(flag, spec[key]) for key, flag in _BY_THE_TRADE.items() if key in spec}
    _answer(Request("plan_split", spec), output)


def _targets(in_order: list[str], keys: dict[str, str], spec: Spec) -> list[Spec]:
    """Sort a split's flags by target. An --at and an --against side by side are one, and the others follow it."""
    coming, targets = {key: iter(spec[key]) for key in keys.values()}, list[Spec]()
    for key in (keys[flag] for flag in in_order if flag in keys):
        if key in ("against", "at") and not (targets and targets[-1].keys() == {"against", "at"} - {key}):
            targets.append({})
        elif not targets or key in targets[-1]:
            raise BadInput("this is for the target before it. Put one after each target that needs it.", flag_for(key))
        targets[-1][key] = next(coming[key])
    return targets


@subcommand(plan, *flags_of("plan_strafe", "from"), *_OUTPUT)
def strafe(spec: Spec, output: Output) -> None:
    """The force, and the moment to break off, that trade best.

    With --threat it goes by the net. Under luckless, the defender is taken to
    concede whenever that suits it.

    \b
    Example:
      luckless plan strafe --from "6 inf, 5 arm" --against "5 inf" \\
          --counter "8 inf, 4 arm"
    """
    _answer(Request("plan_strafe", spec), output)


@subcommand(plan, *flags_of("plan_losses"), *_OUTPUT)
def losses(spec: Spec, output: Output, attacker: Attacker = None, defender: Defender = None, more: More = None) -> None:
    """The order of loss that does best for a side.

    \b
    Example:
      luckless plan losses "1 inf, 2 ftr, 1 bmr" "2 inf"
    """
    _answer(read_armies(Request("plan_losses", spec), attacker, defender, more), output)
