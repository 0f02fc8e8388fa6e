"""Reading and writing a ledger's file, under its lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from luckless.errors import BadInput, adding, rewording
from luckless.files import models
from luckless.files.checking import checked_file
from luckless.files.formats.read import cannot
from luckless.files.formats.write import check_ending, write_data
from luckless.files.stores.ledger_format import data_of, ledger_from
from luckless.files.stores.lock import locked
from luckless.files.stores.old_ledgers import add_kinds
from luckless.game.ledger import Ledger
from luckless.hints import with_a_shell
from luckless.shell import command

_LAST_BYTES = 20_000


def create_ledger(path: Path, ledger: Ledger) -> None:
    with rewording(lambda error: error.at(str(path))):
        check_ending(path)
    with locked(path):
        if os.path.lexists(path):
            raise BadInput("this file exists, and a new game never overwrites. Choose another name.", where=str(path))
        _write(path, ledger)


def _check_it_is_there(path: Path) -> None:
    try:
        path.stat()
    except FileNotFoundError:
        start = command("game", "new", path)
        fix = with_a_shell(f"Start one with: {start}", "Open another.") if path.parent.is_dir() else "Check its folder."
        raise BadInput(f"there is no such game. {fix}", where=str(path)) from None
    except (OSError, ValueError) as error:
        raise cannot("read", path, error) from None


def is_a_game(path: Path) -> bool:
    """Tell a game's file from others by its last key, without the wait of reading it in earnest."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _LAST_BYTES))
        return b"entry_count" in file.read().replace(b"\0", b"")


def read_ledger(path: Path) -> Ledger:
    _check_it_is_there(path)
    with adding("The file is left as it is."), checked_file(path, models.LedgerFile) as data:
        if data["entry_count"] != len(data["entries"]):
            raise BadInput(f"the file holds {len(data['entries'])} entries, not this many.", "entry_count")
        if data["format"] in (1, 2):
            add_kinds(data)
        return ledger_from(data, path)


class OutOfDate(Exception):
    """A ledger is no longer the one that the player saw."""


@contextmanager
def editing(path: Path, seen: Ledger | None = None) -> Iterator[Ledger]:
    """Read, change and write under one lock. An error on the way changes nothing.

    If the player decided on the change with a ledger in view, that is `seen`, and any other raises OutOfDate.
    """
    _check_it_is_there(path)  # before a lock file is made
    with locked(path):
        ledger = read_ledger(path)
        if seen and ledger.changes_since(seen):
            raise OutOfDate
        yield ledger
        _write(path, ledger)


def _write(path: Path, ledger: Ledger) -> None:
    write_data(path, data_of(ledger), indent=2)
