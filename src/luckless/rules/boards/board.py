"""Loading the board of an edition and start: its places as they are when a game begins."""

import os
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache

from luckless.errors import BadInput, quoted, suggestion
from luckless.rules.boards.changes import with_own_places
from luckless.rules.boards.lookup import Board
from luckless.rules.boards.place import Entry, Place, place_of, sides_in
from luckless.rules.editions.edition import NO_BOARD, Edition, built_in

__all__ = ["Board", "Place", "board_of"]


def board_of(edition: Edition, start: str | None = None) -> Board:
    """Return the edition's board for one of its starts, by default the first."""
    if not edition.has_a_board:
        fix = "Name no place. A group's edition gets one with a key such as 'board: classic'."
        raise BadInput(f"the edition {edition.title} has no board. {fix}")
    starts = edition.starts
    if start is not None and start not in starts:
        raise BadInput(f"{edition.title} has no start {quoted(start)}. {suggestion(start, starts)}")
    return _board(edition, next(iter(starts)) if start is None else start)


@lru_cache(maxsize=16)
def _board(edition: Edition, start: str) -> Board:
    entries, sides = _inherited(edition, start), sides_in(edition, start)
    board = Board(place_of(edition, sides, name, entry) for name, entry in entries.items())
    return with_own_places(board, entries, edition, start) if "places" in edition.data else board


def _inherited(edition: Edition, start: str) -> Mapping[str, Entry]:
    """Return the places of the box whose board the edition uses. A start that the box lacks has those of its first."""
    if (box := edition.data["board"]) == NO_BOARD:
        return {}
    starts = built_in(box).starts
    return _data_file(f"{box}-{start if start in starts else next(iter(starts))}.toml")


@cache
def _data_file(name: str) -> Mapping[str, Entry]:
    with open(os.path.join(os.path.dirname(__file__), name), "rb") as file:
        return tomllib.load(file)
