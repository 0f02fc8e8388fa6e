"""How firepower becomes hits under dice and Low Luck. Without luck it is simply DP."""

from luckless.rules.army import Luck
from luckless.rules.fire import Volley
from luckless.rules.lineup import HIT
from luckless.rules.protocol import Faces

Dice = tuple[tuple[int, int], ...]  # so many dice, hitting on this or less


def dice_for(luck: Luck, volley: Volley) -> tuple[int, Dice]:
    """The hits that need no roll, and the dice to roll: those that need the lowest number first."""
    if luck == "low":
        sure, remainder = divmod(volley.power, HIT)
        return sure, ((1, remainder),) if remainder else ()
    counts = [0] * (HIT + 1)
    for _, count, value in volley.terms:
        counts[value if value < HIT else HIT] += count
    return 0, tuple([(count, value) for value, count in enumerate(counts) if count])


def hits_rolled(dice: Dice, faces: Faces) -> int:
    hits = used = 0
    for count, value in dice:
        hits += sum([face <= value for face in faces[used : used + count]])
        used += count
    return hits
