"""How firepower becomes hits under dice and Low Luck. Without luck it is simply DP."""

from collections.abc import Sequence
from operator import mul

from luckless.rules.battle.events import Shot
from luckless.rules.battle.fire import Volley
from luckless.rules.battle.state import Battlefield
from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import VALUES, best_of_two, by_value
from luckless.rules.protocol import ATTACKER, DEFENDER, FACES, Chance, Dice, Luck, Throw, hits_in

_POWERS = (*VALUES, *map(best_of_two, VALUES))
SORTS = [(hits_on, each) for each in (1, 2) for hits_on in FACES]  # of throw: one die, and the better of two


def with_luck(luck: Luck, units: Sequence[int]) -> list[int]:
    """Take units counted `by_value`. Return their sure hits, and then how many throw each of SORTS."""
    if luck == "dice":
        one, two, three, four, five, six, seven, *pairs, pairs_at_seven = units
        pairs[-1] += pairs_at_seven
        return [0, one, two, three, four, five, six + seven, *pairs]
    return with_low_luck(sum(map(mul, units, _POWERS)))


def with_low_luck(power: int) -> list[int]:
    """Return the same for a pool of this power, which is all that Low Luck looks at."""
    pool = [0] * (1 + len(SORTS))
    pool[0], remainder = divmod(power, HIT)
    if remainder:
        pool[remainder] = 1
    return pool


def dice_for(luck: Luck, volley: Volley) -> tuple[int, Dice]:
    """The hits that need no roll, and the dice to roll: those that need the lowest number first, and pairs last."""
    sure, *counts = with_luck(luck, by_value(volley.terms))
    return sure, tuple([Throw(count, *sort) for sort, count in zip(SORTS, counts, strict=True) if count])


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
