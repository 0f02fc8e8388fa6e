"""How firepower becomes hits under dice and Low Luck. Without luck it is simply DP."""

from collections.abc import Sequence
from operator import mul

from luckless.rules.battle.events import Shot
from luckless.rules.battle.fire import Volley
from luckless.rules.battle.state import Battlefield
from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import VALUES, by_value
from luckless.rules.protocol import ATTACKER, DEFENDER, Chance, Dice, Luck, hits_in


def with_luck(luck: Luck, units: Sequence[int]) -> list[int]:
    """Take units counted `by_value`. Return their sure hits, then how many dice hit on 1, on 2 or less, up to 6."""
    if luck == "dice":
        return [0, *units[: HIT - 1], sum(units[HIT - 1 :])]
    pool = [0, 0, 0, 0, 0, 0, 0]
    pool[0], remainder = divmod(sum(map(mul, units, VALUES)), HIT)
    if remainder:
        pool[remainder] = 1
    return pool


def dice_for(luck: Luck, volley: Volley) -> tuple[int, Dice]:
    """The hits that need no roll, and the dice to roll: those that need the lowest number first."""
    sure, *counts = with_luck(luck, by_value(volley.terms))
    return sure, tuple([(count, value) for value, count in enumerate(counts, 1) if count])


def attacker_rolls(battle: Battlefield) -> Chance | None:
    return _roll(battle, ATTACKER)


def defender_rolls(battle: Battlefield) -> Chance | None:
    return _roll(battle, DEFENDER)


def _roll(battle: Battlefield, role: int) -> Chance | None:
    enemy = 1 - role
    while battle.unrolled and (volley := battle.unrolled[0]).role == role:
        has_a_target = any(battle.health[enemy][i] for i in battle.setup.lineups[enemy].targets[volley.reach])
        sure, dice = dice_for(battle.setup.luck, volley) if has_a_target else (0, ())
        roll = battle.take_answer() if dice else ()
        if not isinstance(roll, tuple | int):
            return Chance(role, volley.pool, dice)
        battle.shots += (Shot(volley, (sure + hits_in(dice, roll)) * HIT, None if isinstance(roll, int) else roll),)
        battle.unrolled = battle.unrolled[1:]
    return None
