"""Which placement is best for the defender."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

from luckless.rules.point_luck.card import MOST_DICE, Attack, Placement, sections_hit, units_left


@cache
def _rolls(row: int, dice: int) -> tuple[tuple[tuple[int, ...], int], ...]:
    """Each way in which the sections can be hit, with the number of rolls that do it."""
    return tuple(Counter(sections_hit(row, roll) for roll in product(range(1, 7), repeat=dice)).items())


def ways_to_lose(attack: Attack, placement: Placement, attacks: int) -> dict[int, int]:
    """Return, for each number of units that these attacks can destroy, how many of the possible rolls do it."""
    dice, target = min(attacks, MOST_DICE), attack.target
    ways: dict[int, int] = defaultdict(int)
    for hits, count in _rolls(attack.row, dice):
        left = sum(units_left(attack, placement, hits)) - (attacks - dice)
        ways[target - left if left > 0 else target] += count
    return ways


def _splits(attack: Attack) -> Iterator[Placement]:
    """Yield only placements that have their largest stack first, since a row's sections are equally likely."""
    units = attack.target
    if attack.row == 2:
        yield from ((units - second, second) for second in range(units // 2 + 1))
        return
    for third in range(units // 3 + 1):
        yield from ((units - second - third, second, third) for second in range(third, (units - third) // 2 + 1))


@lru_cache(maxsize=64)
def placements(attack: Attack) -> tuple[Placement, ...]:
    """Return the placements, best first. The defender cannot know when the attacker stops, so it counts on all."""
    if attack.row == 1:  # the sections overlap, so the defender names one, and neither is safer
        return (1, 0), (0, 1)

    def rank(placement: Placement) -> tuple[int, ...]:
        ways = ways_to_lose(attack, placement, attack.attacks)
        total_loss = sum(lost * count for lost, count in ways.items())
        return ways[attack.target], total_loss, sum(units * units for units in placement), *placement

    return tuple(sorted(_splits(attack), key=rank))
