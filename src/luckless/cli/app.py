"""The Typer application."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from luckless import __version__
from luckless.cli.console import on_terminal
from luckless.cli.help import ALL_OF_IT, Grouped
from luckless.terminals import columns_of, is_a_terminal

# Only the module of the command that was typed is loaded.
_COMMANDS = ("battle", "raid", "point-luck", "odds", "plan", "run", "game", "board", "units", "rules", "schema")

_HELP = """Axis & Allies battles without dice, with the arithmetic shown.

On a terminal, luckless alone opens a menu.

\b
Examples:
  luckless battle "8 inf, 3 arm, 2 ftr" "3 inf, 2 arm, 1 ftr"
  luckless battle "6 inf 2 arm vs 4 inf, aa" --play
  luckless plan attack --from "9 inf, 4 arm" --against "5 inf"
  luckless odds "6 inf, 2 art" "5 inf" --edition 1942
  luckless run scenarios --csv
"""


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"luckless {__version__}")
        raise typer.Exit


_VERSION = typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True)


def _bare(context: typer.Context, version: Annotated[bool, _VERSION] = False) -> None:
    if context.invoked_subcommand is None and on_terminal() and is_a_terminal(sys.stdout):
        from luckless.cli.table.menu.main import Menu
        from luckless.cli.table.terminal import TerminalPrompter

        Menu(TerminalPrompter()).run()
    elif context.invoked_subcommand is None:
        print(context.get_help())


def run(words: list[str]) -> None:
    wants_all = words[-1:] == [ALL_OF_IT]
    arguments = [*words[:-1], "--help"] if wants_all else words
    _application(words)(arguments, prog_name="luckless", obj={ALL_OF_IT: wants_all})


def _application(words: list[str]) -> typer.Typer:
    app = typer.Typer(
        help=_HELP,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "terminal_width": min(columns_of(sys.stdout), 100)},
    )
    app.callback(invoke_without_command=True)(_bare)
    for name in words[:1] if words and words[0] in _COMMANDS else _COMMANDS:
        module = name.replace("-", "_")
        command = getattr(import_module(f"luckless.cli.commands.{module}"), module)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, cls=Grouped)(command)
    return app
