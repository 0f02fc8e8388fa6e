"""A game as its kernels take it. best/sides.py says what a side's tables mean."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

from luckless.solver.tables import PackedVerdicts

START, MIDDLE, END = range(3)  # of a round: the grids of its values
EARLY, LATE = 0, 1  # its stages. Each leads to the grid after the one that has its own number

Value = tuple[float, float]  # the attacker wants the first as large as it can be, and among equals the second
Exit = tuple[int, int, int, float]  # a pair of states in which the battle ends, whether by a break-off, and the chance


def ints(numbers: Iterable[int]) -> bytes:
    return array("i", numbers).tobytes()


class PackedSide(NamedTuple):
    states: int
    rolls: int  # of the enemy
    views: bytes
    profiles: bytes
    fire: bytes
    volley_starts: bytes
    volley_rolls: bytes
    volley_chances: bytes
    choices: bytes
    list_starts: bytes
    lists: bytes


class PackedRound(NamedTuple):
    attack: PackedSide
    defence: PackedSide
    verdicts: PackedVerdicts
    profiles: int  # of the defence
    tie: Value  # figures that are nearer than this are equal
    is_last: bool  # it stands for all later rounds
    values: bytearray  # C doubles: for each grid and each of the two figures, one for each pair
    stops: bytearray  # for each pair, whether the attacker breaks off after the round; empty if it never chooses to


class BreakOffRule(NamedTuple):
    rule: int  # IF_IT_PAYS or IF_BELOW
    figure: int  # which of the two it goes by
    lowest: float = 0
