"""luckless plan attack / defence / split / strafe / losses."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from luckless.cli import completion, flags
from luckless.cli.commands.army_arguments import Attacker, Defender, More, read_armies
from luckless.cli.console import write
from luckless.cli.flags import Flag, last_of, one_of, with_flags
from luckless.cli.help import RULES, Grouped
from luckless.cli.output import Output
from luckless.cli.planning import Planning
from luckless.cli.request import Request
from luckless.files.merging import Spec
from luckless.files.values import whole_between
from luckless.plan.attack import plan_attack
from luckless.plan.defence import plan_defence
from luckless.plan.losses import plan_losses
from luckless.plan.split import plan_split
from luckless.plan.strafe import plan_strafe
from luckless.progress import Progress
from luckless.report.json.plan import Plan, fights_in
from luckless.rules.forces.army import MOST_UNITS
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ROLES

plan = typer.Typer(help="Find what to attack or defend with, proven best.", rich_markup_mode=None, no_args_is_help=True)

Pool = Annotated[
    list[str],
    typer.Option("--from", metavar="POOL", help="The units that could be sent.", autocompletion=completion.armies),
]
Against = Annotated[
    list[str], typer.Option("--against", metavar="ARMY", help="The enemy.", autocompletion=completion.armies)
]
Targets = Annotated[
    list[str],
    typer.Option("--against", metavar="ARMY", help="A target. Give up to four.", autocompletion=completion.armies),
]
Have = Annotated[
    list[str] | None,
    typer.Option("--have", metavar="ARMY", help="What stands there already.", autocompletion=completion.armies),
]
Offered = Annotated[
    list[str] | None,
    typer.Option(
        "--from", metavar="POOL", help="What could be added; else anything.", autocompletion=completion.armies
    ),
]
Replies = Annotated[
    list[str] | None,
    typer.Option(
        "--counter",
        metavar="ARMY",
        help="What the defender could hit back with. Repeatable.",
        autocompletion=completion.armies,
    ),
]
_LUCK = flags.LUCK._replace(help="Plans are luckless, so only none.", group=RULES)
_OUTPUT = (flags.JSON, flags.MARKDOWN, flags.GET, flags.EXPLAIN)
_SHARED = (flags.EDITION, _LUCK, *flags.BATTLE, *_OUTPUT)


def _search(planning: Planning, output: Output, search: Callable[[Progress], Plan]) -> None:
    def show(found: Plan) -> None:
        page = output.is_page and planning.page(found, output.explain)
        write(output.drawn(page) if page else output.data(planning.data(found)))

    if not fights_in(planning.search(search, show)):
        raise typer.Exit(1)


@plan.command(cls=Grouped)
@with_flags(
    one_of("least", "What to keep lowest: the cost committed (the default) or the IPC lost.", ("cost", "loss")),
    Flag("hold", "Ground units that must be left on the map.", "N", whole_between(0, MOST_UNITS)),
    *flags.FLEETS,
    *_SHARED,
)
def attack(spec: Spec, output: Output, pool: Pool, against: Against) -> None:
    """The force within a pool that takes the territory, or wins at sea.

    \b
    Example:
      luckless plan attack --from "9 inf, 4 arm, 2 ftr" --against "5 inf, aa"

    With --fleet, it is what to add to that fleet's landing.
    """
    planning = Planning(Request("battle", spec))
    armies = (
        planning.pool(last_of("--from", pool)),
        planning.army(last_of("--against", against), "defender", "--against"),
    )
    least, hold = spec.get("least", "cost"), spec.get("hold", 0)
    _search(planning, output, partial(plan_attack, planning.rules, *armies, least, hold, fleets=planning.fleets))


@plan.command(cls=Grouped)
@with_flags(*flags.FLEETS, *_SHARED)
def defence(spec: Spec, output: Output, against: Against, have: Have = None, pool: Offered = None) -> None:
    """The cheapest addition that stops an attack.

    \b
    Example:
      luckless plan defence --against "6 inf, 3 arm, 2 ftr" --have "4 inf"
    """
    planning = Planning(Request("battle", spec))
    attacker = planning.army(last_of("--against", against), "attacker", "--against")
    held = planning.army(last_of("--have", have or ["none"]), "defender", "--have")
    offered = planning.pool(last_of("--from", pool), "defender") if pool else None
    _search(planning, output, partial(plan_defence, planning.rules, attacker, held, offered, fleets=planning.fleets))


plan.command("defense", cls=Grouped, hidden=True)(defence)


@plan.command(cls=Grouped)
@with_flags(*_SHARED)
def split(spec: Spec, output: Output, pool: Pool, against: Targets) -> None:
    """Share one pool among up to four battles.

    \b
    Example:
      luckless plan split --from "12 inf, 5 arm, 2 ftr" \\
          --against "3 inf" --against "2 inf, 1 arm"
    """
    planning = Planning(Request("battle", spec))
    shared = planning.pool(last_of("--from", pool))
    targets = [planning.army(text, "defender", "--against") for text in against]
    _search(planning, output, partial(plan_split, planning.rules, shared, targets))


@plan.command(cls=Grouped)
@with_flags(*_SHARED)
def strafe(spec: Spec, output: Output, pool: Pool, against: Against, counter: Replies = None) -> None:
    """The force and the round to break off that trade best.

    The defender is taken to concede whenever that suits it.

    \b
    Example:
      luckless plan strafe --from "6 inf, 5 arm" --against "5 inf" \\
          --counter "8 inf, 4 arm"
    """
    planning = Planning(Request("battle", spec))
    armies = (
        planning.pool(last_of("--from", pool)),
        planning.army(last_of("--against", against), "defender", "--against"),
    )
    replies = [planning.army(text, "attacker", "--counter", with_orders=False) for text in counter or ()]
    _search(planning, output, partial(plan_strafe, planning.rules, *armies, replies))


@plan.command(cls=Grouped)
@with_flags(one_of("side", "Whose order of loss: the attacker's by default.", ROLES), *flags.FLEETS, *_SHARED)
def losses(spec: Spec, output: Output, attacker: Attacker = None, defender: Defender = None, more: More = None) -> None:
    """The order of loss that does best for a side.

    \b
    Example:
      luckless plan losses "1 inf, 2 ftr, 1 bmr" "2 inf"
    """
    request = read_armies(Request("battle", spec), attacker, defender, more)
    planning = Planning(request)
    setup = request.scenario().subject
    assert isinstance(setup, Setup)
    _search(planning, output, partial(plan_losses, setup, ROLES.index(spec.get("side", "attacker"))))
