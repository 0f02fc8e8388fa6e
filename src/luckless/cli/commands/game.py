"""luckless game new / show / cash / build / undo."""

from pathlib import Path
from typing import Annotated

import typer

from luckless.cli import flags
from luckless.cli.console import note, write
from luckless.cli.flags import Flag, with_flags
from luckless.cli.ledger_changes import change_cash, place_units, starting_cash, take_back
from luckless.cli.output import Output
from luckless.cli.request import Request
from luckless.errors import BadInput, printable
from luckless.files.ledger import Ledger, new_ledger, read_ledger
from luckless.files.merging import Spec
from luckless.files.values import whole_between
from luckless.report.json.listings import ledger_data
from luckless.report.page import Line
from luckless.report.pages.ledger import ledger_page, powers_page

game = typer.Typer(help="Keep a ledger of cash and rebuilt units.", rich_markup_mode=None, no_args_is_help=True)

File = Annotated[Path, typer.Argument(metavar="FILE", help="The ledger.")]
Power = Annotated[str, typer.Argument(metavar="POWER")]
Treasuries = Annotated[list[str], typer.Argument(metavar="POWER=IPC...")]
Purchase = Annotated[str, typer.Argument(metavar="ARMY", help="New units to buy.")]
_OUTPUT = (flags.JSON, flags.GET, flags.MARKDOWN)


def _show(output: Output, ledger: Ledger) -> None:
    entries = [entry.what for entry in ledger.entries]
    page = output.is_page and ledger_page(ledger.edition, ledger.powers, entries)
    write(output.drawn(page) if page else output.data(ledger_data(ledger.edition, ledger.powers, entries)))


def _report(output: Output, file: Path, ledger: Ledger, news: str = "") -> None:
    """After a change. If the output fails, the change is still told, so that nobody makes it twice."""
    news = news or ledger.entries[-1].what
    try:
        if output.is_page:
            write(output.drawn([Line(news, "bold"), *powers_page(ledger.edition, ledger.powers)]))
        else:
            _show(output, ledger)
    except BaseException:
        note(printable(f"Recorded in {file}: {news}"))
        raise


@game.command()
@with_flags(flags.EDITION, flags.JSON)
def new(spec: Spec, output: Output, file: File, powers: Treasuries) -> None:
    """Start a ledger.

    \b
    Example:
      luckless game new war.yaml germany=32 ussr=24
    """
    request = Request("battle", spec)
    ledger = new_ledger(file, request.edition, starting_cash(powers))
    source = " (from luckless.yaml)" if "edition" in request.settings and "edition" not in spec else ""
    _report(output, file, ledger, f"Started {file}, {ledger.edition.title} edition{source}.")


@game.command()
@with_flags(*_OUTPUT)
def show(spec: Spec, output: Output, file: File) -> None:
    """Print the treasuries, the queues and the latest entries."""
    _show(output, read_ledger(file))


@game.command()
@with_flags(
    Flag("add", "Income, or a payment if negative.", "IPC", whole_between(-(10**9))),
    Flag("set", "The new amount.", "IPC", whole_between(0)),
    flags.JSON,
)
def cash(spec: Spec, output: Output, file: File, power: Power) -> None:
    """Change a power's treasury.

    \b
    Example:
      luckless game cash war.yaml germany --add 35
    """
    if len(spec) != 1:
        raise BadInput("give one of --add and --set, as in --add 35.")
    ledger = change_cash(file, power, spec.get("add"), spec.get("set"))
    _report(output, file, ledger)


@game.command()
@with_flags(Flag("limit", "How many units may be placed. No limit if left out.", "N", whole_between(0)), flags.JSON)
def build(spec: Spec, output: Output, file: File, power: Power, purchase: Purchase = "none") -> None:
    """Place rebuilt units first, then a new purchase.

    \b
    Example:
      luckless game build war.yaml germany "6 inf" --limit 8
    """
    ledger = place_units(file, power, purchase, spec.get("limit"))
    _report(output, file, ledger)


@game.command()
@with_flags(flags.JSON)
def undo(spec: Spec, output: Output, file: File) -> None:
    """Take back the last entry."""
    _report(output, file, *take_back(file))
