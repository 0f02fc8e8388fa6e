"""luckless game new / show / log / rules / cash / income / build / next / order / undo / redo."""

from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Annotated, Any

import typer

from luckless.cli import completion, flags
from luckless.cli.console import note, write
from luckless.cli.flags import Flag, flag_of, subcommand
from luckless.cli.output import Output
from luckless.cli.request import Request
from luckless.errors import BadInput, either, inside, printable
from luckless.files.armies.technology import read_tech, tech_named
from luckless.files.keys import SETTINGS, START, HelpGroup
from luckless.files.merging import Spec, merged
from luckless.files.scenarios.sides import army_of
from luckless.files.stores.ledger import create_ledger, editing, read_ledger
from luckless.files.stores.settings import group_settings
from luckless.files.values import HERE, amount_between, build_limit, starting_cash
from luckless.game import actions
from luckless.game.ledger import Entry, GameRules, Ledger
from luckless.report.json.listings import ledger_data, log_data
from luckless.report.pages.ledger import ledger_page, powers_page, told, unusual_rules
from luckless.report.pages.log import log_page

game = typer.Typer(help="Keep a game: its turns, cash, incomes and board.", rich_markup_mode=None, no_args_is_help=True)

File = Annotated[Path, typer.Argument(metavar="FILE", help="The game's file.")]
TechArgument = Annotated[list[str], typer.Argument(metavar="NAMES", help="One or more technologies.")]
PowerArgument = Annotated[str, typer.Argument(metavar="POWER", autocompletion=completion.powers)]
TreasuriesArgument = Annotated[
    list[str] | None, typer.Argument(metavar="[POWER=IPC...]", help="Instead of the edition's.")
]
Order = Annotated[
    list[str],
    typer.Argument(
        metavar="POWER...", help="Each perhaps with its side, as in red=axis.", autocompletion=completion.powers
    ),
]
PurchaseArgument = Annotated[
    str, typer.Argument(metavar="ARMY", help="New units to buy.", autocompletion=completion.armies)
]


def _show(output: Output, ledger: Ledger) -> None:
    if output.is_page:
        write(output.render(ledger_page(ledger)))
    else:
        write(output.data(ledger_data(ledger), edition=ledger.edition))


def _report(output: Output, file: Path, ledger: Ledger, news: str) -> None:
    """Show the news of a change. If the output fails, it is still told, so that nobody makes it twice."""
    try:
        if output.is_page:
            write(output.render([told(ledger, news, "bold"), *powers_page(ledger)]))
        else:
            _show(output, ledger)
    except BaseException:
        note(printable(f"Recorded in {file}: {news}"))
        raise


def _record(output: Output, file: Path, action: actions.GameAction) -> None:
    with editing(file) as ledger:
        ledger.record(entry := action(ledger))
    _report(output, file, ledger, entry.what)


_RULES = flag_of("luck", SETTINGS["luck"]), *flags.house_rules("battle", "raid", "point_luck")


def _rules(*settings: Mapping[str, Any]) -> GameRules:
    """Return the luck and the house rules that these keys give. Later ones win."""
    return GameRules.from_keys(reduce(merged, settings, Spec()))


@subcommand(
    game, flags.EDITION, flag_of("start", START["start"])._replace(group=HelpGroup.EVERYDAY), flags.JSON, *_RULES
)
def new(spec: Spec, output: Output, file: File, powers: TreasuriesArgument = None) -> None:
    """Start a game with the edition's powers, turn order, incomes and board.

    \b
    Examples:
      luckless game new war.yaml
      luckless game new war.yaml --luck dice
      luckless game new war.yaml --edition anniversary --start 1942
      luckless game new war.yaml germany=32 ussr=24
    """
    request = Request("battle", spec)
    edition, start = request.edition, spec.get("start")
    if powers and start:
        raise BadInput("this takes the edition's powers. Leave it out, or leave out your own.", "start")
    if powers:
        ledger = actions.start_with_powers(file, edition, starting_cash(powers), in_order=False)
    else:
        ledger = actions.start_game(file, edition, start)
    ledger.rules = _rules(request.settings, spec)
    create_ledger(file, ledger)
    news = f"Started {file}, {edition.title} edition"
    news += " (from luckless.yaml)" if "edition" in request.settings and "edition" not in spec else ""
    news += "".join(f", {words}" for words in unusual_rules(ledger))
    if not powers and len(edition.starts) > 1:
        start = start or next(iter(edition.starts))
        news += f", in {start}. It also has {either(f'--start {other}' for other in edition.starts if other != start)}"
    _report(output, file, ledger, f"{news}.")
    for sentence in edition.notes:
        note(printable(f"Note: {sentence}"))


@subcommand(game, flags.JSON, flags.GET, flags.MARKDOWN)
def show(spec: Spec, output: Output, file: File) -> None:
    """Print the treasuries, the queues and the latest entries."""
    _show(output, read_ledger(file))


@subcommand(game, flags.JSON, flags.MARKDOWN)
def log(spec: Spec, output: Output, file: File) -> None:
    """Print every entry, by round and turn."""
    ledger = read_ledger(file)
    write(output.render(log_page(ledger)) if output.is_page else output.data(log_data(ledger)))


@subcommand(game, flags.JSON, *_RULES)
def rules(spec: Spec, output: Output, file: File) -> None:
    """Change the luck or a house rule for the rest of the game.

    \b
    Example:
      luckless game rules war.yaml --luck low --finish-off
    """
    if not spec:
        raise BadInput("give the luck or a house rule, as in --luck dice.")

    def change(ledger: Ledger) -> Entry:
        kept = ledger.rules.as_keys() if ledger.rules else group_settings()
        return actions.change_rules(ledger, _rules(kept, spec))

    _record(output, file, change)


def _amount(spec: Spec) -> tuple[int, bool]:
    """Return the amount, and whether it is to be added."""
    if len(spec) != 1:
        raise BadInput("give one of --add and --set, as in --add 35.")
    [(flag, amount)] = spec.items()
    return amount, flag == "add"


_AMOUNT = (
    Flag("add", "So much more, or less if negative.", "IPC", amount_between(-(10**9))),
    Flag("set", "The new amount.", "IPC", amount_between(0)),
    flags.JSON,
)


@subcommand(game, *_AMOUNT)
def cash(spec: Spec, output: Output, file: File, power: PowerArgument) -> None:
    """Change a power's treasury.

    \b
    Example:
      luckless game cash war.yaml germany --add 35
    """
    _record(output, file, lambda ledger: actions.change_cash(ledger, power, *_amount(spec)))


@subcommand(game, *_AMOUNT)
def income(spec: Spec, output: Output, file: File, power: PowerArgument) -> None:
    """Change what a power collects each turn.

    \b
    Example:
      luckless game income war.yaml uk --add 2
    """
    _record(output, file, lambda ledger: actions.change_income(ledger, power, *_amount(spec)))


@subcommand(game, Flag("set", "Replace all that it has, in place of adding to that."), flags.JSON)
def tech(spec: Spec, output: Output, file: File, power: PowerArgument, names: TechArgument) -> None:
    """Give a power a technology, for all its later battles and purchases.

    \b
    Examples:
      luckless game tech war.yaml usa jets, heavy bombers
      luckless game tech war.yaml usa none --set
    """

    def change(ledger: Ledger) -> Entry:
        had = () if spec.get("set") else ledger.powers[ledger.find(power)].tech
        words = names if all(tech_named(ledger.edition, name) for name in names) else [" ".join(names)]
        return actions.set_tech(ledger, power, read_tech(ledger.edition, [*had, *words]))

    _record(output, file, change)


@subcommand(
    game,
    Flag("limit", "How many units may be placed, or none. A game with turns remembers it.", "N", build_limit),
    Flag("first", "The rebuilt units to place first, if not all fit.", "UNITS"),
    flags.JSON,
)
def build(spec: Spec, output: Output, file: File, power: PowerArgument, purchase: PurchaseArgument = "none") -> None:
    """Place rebuilt units first, then a new purchase.

    \b
    Example:
      luckless game build war.yaml germany "6 inf" --limit 8
    """

    def place(ledger: Ledger) -> Entry:
        army = army_of(ledger.edition, purchase, "attacker", HERE)
        with inside("first"):
            first = army_of(ledger.edition, spec.get("first", "none"), "attacker", HERE)
        return actions.place_units(ledger, power, army, spec.get("limit"), first.units)

    _record(output, file, place)


@subcommand(game, flags.JSON, name="next")
def next_turn(spec: Spec, output: Output, file: File) -> None:
    """Collect income and pass the turn."""
    _record(output, file, actions.pass_the_turn)


@subcommand(game, flags.JSON)
def order(spec: Spec, output: Output, file: File, powers: Order) -> None:
    """Set the order in which the powers move.

    \b
    Example:
      luckless game order war.yaml ussr germany uk japan usa
    """
    _record(output, file, lambda ledger: actions.set_order(ledger, powers))


@subcommand(game, flags.JSON)
def undo(spec: Spec, output: Output, file: File) -> None:
    """Take back the last entry."""
    with editing(file) as ledger:
        news = actions.take_back(ledger)
    _report(output, file, ledger, news)


@subcommand(game, flags.JSON)
def redo(spec: Spec, output: Output, file: File) -> None:
    """Make again the entry that was last taken back."""
    with editing(file) as ledger:
        news = actions.do_again(ledger)
    _report(output, file, ledger, news)
