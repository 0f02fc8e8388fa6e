"""luckless plan attack / defence / split / strafe / losses."""

from typing import Annotated

import typer

from luckless.cli import completion, flags
from luckless.cli.commands.army_arguments import Attacker, Defender, More, read_armies
from luckless.cli.console import progress_bar, write
from luckless.cli.flags import Flag, last_of, one_of, with_flags
from luckless.cli.help import SCRIPTS, Grouped, flags_in_order
from luckless.cli.output import Output
from luckless.cli.request import Request
from luckless.errors import BadInput, flag_for, rewording
from luckless.files import values
from luckless.files.merging import Spec
from luckless.files.values import whole_between
from luckless.pipeline.resolving import described, resolved
from luckless.plan.planner import Interrupted
from luckless.rules.forces.army import MOST_UNITS
from luckless.rules.operation.invasion import FLEETS
from luckless.rules.protocol import ROLES
from luckless.scenario import Least

plan = typer.Typer(help="Find what to attack or defend with, proven best.", rich_markup_mode=None, no_args_is_help=True)


def _armies(flag: str, shown_as: str, help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(flag, metavar=shown_as, help=help, autocompletion=completion.armies)
    return option


Pool = Annotated[list[str], _armies("--from", "POOL", "The units that could be sent.")]
Against = Annotated[list[str], _armies("--against", "ARMY", "The enemy.")]
Targets = Annotated[list[str], _armies("--against", "ARMY", "A target. Give up to four.")]
Reach = Annotated[list[str] | None, _armies("--reach", "ARMY", "All that can get to the target before it.")]
Fleet = Annotated[list[str] | None, _armies("--fleet", "ARMY", "What lands at the target before it.")]
EnemyFleet = Annotated[list[str] | None, _armies("--enemy-fleet", "ARMY", "What that fleet must fight first.")]
Have = Annotated[list[str] | None, _armies("--have", "ARMY", "What stands there already.")]
Offered = Annotated[list[str] | None, _armies("--from", "POOL", "What could be added; else anything.")]
Replies = Annotated[list[str] | None, _armies("--counter", "ARMY", "What could hit back. Repeatable.")]
_SURE = flags.BEST_PLAY._replace(help="Hold against every reply.", group=flags.EDITION.group)
_CHANCE = Flag("chance", "With luck: the least, in per cent. 90 by default.", "N", values.per_cent)
_OUTPUT = (flags.JSON, flags.MARKDOWN, flags.GET, flags.EXPLAIN._replace(group=SCRIPTS), *flags.CHECKS)
_SHARED = (
    flags.EDITION,
    flags.LUCK,
    flags.TIME_LIMIT._replace(group=SCRIPTS),
    flags.TERRITORY_VALUE,
    *flags.BATTLE,
    *_OUTPUT,
)


def _naming_the_option(error: BadInput) -> BadInput:
    is_an_option = not error.where and error.path[:1] in [
        (key,) for key in ("from", "against", "have", "counter", "reach", *FLEETS)
    ]
    return BadInput(error.why, flag_for(str(error.path[0]))) if is_an_option else error


def _answer(request: Request, output: Output) -> None:
    """After Ctrl-C, the best answer so far is shown as unproven."""
    with rewording(_naming_the_option):
        scenario = request.scenario()
        try:
            with request.placing_errors(), progress_bar("Searching") as watch:
                done = resolved(scenario, watch)
        except Interrupted as stop:
            if stop.plan.picks or stop.plan.purchase:
                write(output.result(described(scenario, stop.plan)))
            raise KeyboardInterrupt from None
    output.finish(done)
    if not done.data["found"] and "mismatches" not in done.data:
        raise typer.Exit(1)


@plan.command(cls=Grouped)
@with_flags(
    _SURE,
    _CHANCE,
    one_of("least", "What to keep lowest: the cost (default) or the loss.", tuple(map(str, Least))),
    Flag("hold", "Ground units that must be left on the map.", "N", whole_between(0, MOST_UNITS)),
    *flags.FLEETS,
    *_SHARED,
)
def attack(spec: Spec, output: Output, pool: Pool, against: Against) -> None:
    """The force within a pool that takes the territory, or wins at sea.

    \b
    Example:
      luckless plan attack --from "9 inf, 4 arm, 2 ftr" --against "5 inf, aa"
    """
    armies = {"from": last_of("--from", pool), "against": last_of("--against", against)}
    _answer(Request("plan_attack", spec | armies), output)


@plan.command(cls=Grouped)
@with_flags(
    _SURE,
    _CHANCE,
    Flag("budget", "The most to spend. With luck: its best chance.", "IPC", whole_between(0)),
    *flags.FLEETS,
    *_SHARED,
)
def defence(spec: Spec, output: Output, against: Against, have: Have = None, pool: Offered = None) -> None:
    """The cheapest addition that stops an attack.

    \b
    Example:
      luckless plan defence --against "6 inf, 3 arm, 2 ftr" --have "4 inf"
    """
    typed = {"against": against, "have": have, "from": pool}
    _answer(
        Request("plan_defence", spec | {key: last_of(flag_for(key), army) for key, army in typed.items() if army}),
        output,
    )


plan.command("defense", cls=Grouped, hidden=True)(defence)


@plan.command(cls=Grouped)
@with_flags(_SURE, *_SHARED)
def split(
    spec: Spec,
    output: Output,
    context: typer.Context,
    pool: Pool,
    against: Targets,
    reach: Reach = None,
    fleet: Fleet = None,
    enemy_fleet: EnemyFleet = None,
) -> None:
    """Share one pool among up to four battles.

    \b
    Example:
      luckless plan split --from "12 inf, 5 arm, 2 ftr" \\
          --against "3 inf" --against "2 inf, 1 arm" --reach "4 inf, 2 ftr"
    """
    armies = {
        "from": last_of("--from", pool),
        "against": against,
        "reach": _by_target(context, "--reach", reach, "all"),
    }
    for key, typed in zip(FLEETS, (fleet, enemy_fleet), strict=True):
        armies[key] = _by_target(context, flag_for(key), typed, "none")
    _answer(Request("plan_split", spec | armies), output)


def _by_target(context: typer.Context, name: str, typed: list[str] | None, otherwise: str) -> list[str]:
    """Each flag of this name is for the --against before it."""
    limits: list[list[str]] = []
    coming = iter(typed or ())
    for flag in flags_in_order(context) if typed else ():
        if flag == "--against":
            limits.append([])
        elif flag == name:
            if not limits or limits[-1]:
                raise BadInput("this is for the target before it. Put one after each --against that needs it.", name)
            limits[-1].append(next(coming))
    return [limit[0] if limit else otherwise for limit in limits]


@plan.command(cls=Grouped)
@with_flags(*(flag._replace(help="Refused: landed troops cannot break off.") for flag in flags.FLEETS), *_SHARED)
def strafe(spec: Spec, output: Output, pool: Pool, against: Against, counter: Replies = None) -> None:
    """The force, and the moment to break off, that trade best.

    Under luckless, the defender is taken to concede whenever that suits it.

    \b
    Example:
      luckless plan strafe --from "6 inf, 5 arm" --against "5 inf" \\
          --counter "8 inf, 4 arm"
    """
    armies = {"from": last_of("--from", pool), "against": last_of("--against", against), "counter": counter or []}
    _answer(Request("plan_strafe", spec | armies), output)


@plan.command(cls=Grouped)
@with_flags(one_of("side", "Whose order of loss: the attacker's by default.", ROLES), *flags.FLEETS, *_SHARED)
def losses(spec: Spec, output: Output, attacker: Attacker = None, defender: Defender = None, more: More = None) -> None:
    """The order of loss that does best for a side.

    \b
    Example:
      luckless plan losses "1 inf, 2 ftr, 1 bmr" "2 inf"
    """
    _answer(read_armies(Request("plan_losses", spec), attacker, defender, more), output)
