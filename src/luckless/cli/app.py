"""The Typer application."""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from luckless import __version__
from luckless.cli.console import has_a_screen
from luckless.cli.help import ALL_OF_IT, Grouped
from luckless.errors import BadInput
from luckless.shell import command
from luckless.terminals import columns_of

# Only the module of the command that was typed is loaded.
_COMMANDS = ("battle", "raid", "point-luck", "odds", "plan", "run", "game", "board", "units", "rules", "schema")

_HELP = """Axis & Allies battles without dice, with the arithmetic shown.

On a terminal, luckless alone opens the table, and luckless war.yaml that game.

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
    if context.invoked_subcommand is None and has_a_screen():
        _open_the_menu(None)
    elif context.invoked_subcommand is None:
        print(context.get_help())


def _open_the_menu(game: Path | None) -> None:
    from luckless.cli.table.menu.main import Menu
    from luckless.cli.table.opening import on_the_screen

    on_the_screen(lambda prompter: Menu(prompter, game))


def _game_named(words: list[str]) -> Path | None:
    """Return the game's file, if that is all that was typed."""
    if len(words) != 1 or words[0] in _COMMANDS or words[0].startswith("-"):
        return None
    path = Path(words[0])
    if not os.path.isfile(path):
        return path if path.suffix.lower() in (".yaml", ".yml", ".json") else None
    from luckless.files.stores.ledger import is_a_game

    if not is_a_game(path):
        raise BadInput(
            f"this is no game, or it was cut short. If it holds scenarios, use: {command('run', path)}", where=str(path)
        )
    return path


def run(words: list[str]) -> None:
    if game := _game_named(words):
        if has_a_screen():
            return _open_the_menu(game)
        words = ["game", "show", *words]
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
        function = getattr(import_module(f"luckless.cli.commands.{module}"), module)
        if isinstance(function, typer.Typer):
            app.add_typer(function, name=name)
        else:
            app.command(name, cls=Grouped)(function)
    return app
