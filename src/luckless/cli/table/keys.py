"""Every key of the table. Each means one thing, wherever it is on offer."""

from collections.abc import Callable, Sequence
from enum import Enum
from itertools import groupby
from typing import NamedTuple

_FIGHT, _RESULT, _PLAY, _GAME, _ANY = "Fight", "This fight", "In play", "Game", "Anywhere"


class Key(Enum):
    """What is pressed, its usual label, and its group."""

    ATTACK = "b", "Attack", _FIGHT
    RAID = "r", "Raid", _FIGHT
    FLIGHT = "j", "Fly over AA", _FIGHT
    ODDS = "o", "Odds", _FIGHT
    PLAN = "w", "What to send", _FIGHT
    CARD = "p", "Point Luck", _FIGHT
    EDIT = "e", "Edit armies", _RESULT
    ORDERS = "t", "Orders", _RESULT
    BY_HAND = "h", "Play by hand", _RESULT
    ARITHMETIC = "x", "Arithmetic", _RESULT
    ATTACKERS_BILL = "z", "Attacker's bill", _RESULT
    DEFENDERS_BILL = "v", "Defender's bill", _RESULT
    FOLLOW_UP = "f", "Follow up", _RESULT
    SWITCH = "i", "Switch sides", _RESULT
    SAVE = "s", "Save", _RESULT
    ROLL = "d", "Roll for me", _PLAY
    PLAY_OUT = "a", "Play it out", _PLAY
    STOP = ".", "Stop", _PLAY
    BUY = "$", "Buy", _GAME
    COLLECT = "c", "Collect", _GAME
    MAP = "m", "Map", _GAME
    LOG = "l", "Log", _GAME
    CORRECT = "k", "Correct", _GAME
    NEW_GAME = "n", "New game", _GAME
    OPEN_GAME = "g", "Open a game", _GAME
    ENTER = "Enter", "Go on", _ANY
    BACK = "Esc", "Back", _ANY
    UNDO = "u", "Undo", _ANY
    REDO = "y", "Redo", _ANY
    RULES = ",", "Rules", _ANY
    HELP = "?", "Keys", _ANY
    QUIT = "q", "Quit", _ANY

    def __init__(self, pressed: str, label: str, group: str) -> None:
        self.pressed, self.label, self.group = pressed, label, group


class Step(NamedTuple):
    """A key that is on offer."""

    key: Key
    do: Callable[[], object] = lambda: None
    called: str = ""  # if not by its usual label
    is_next: bool = True  # or else it is only in the list of keys

    @property
    def label(self) -> str:
        return self.called or self.key.label


def in_groups(steps: Sequence[Step]) -> dict[str, list[Step]]:
    in_order = sorted(steps, key=lambda step: list(Key).index(step.key))
    return {group: list(some) for group, some in groupby(in_order, lambda step: step.key.group)}
