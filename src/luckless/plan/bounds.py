"""What the searches may assume. Every pruning step rests on one of these proofs.

They hold on land, for an attacker with no order to break off. "Health" is the DP that a unit type can still take.

1. More units never hurt an attack whose `keep_land` unit stays the same, as do its aircraft if they face a gun.
   An attack that captures keeps its ground support, so its AA cut is fixed; then, round by round, the larger force
   has at least the same health of every type, deals at least as much and takes no more.
2. More defenders, guns apart, never help the attacker: the same induction with the sides exchanged.
3. So a capturing force takes at least the DP that any such larger one takes, and `least_loss` prices
   those DP on the cheapest units that could take them.
4. Two types of defender that fire alike and stand side by side in the order of loss fight the same battle, so where
   anything can be bought, the dearer is never needed.

At sea, or with an order to break off, nothing is assumed and every force is tried.
"""

from collections.abc import Iterable

from luckless.rules.battle.settlement import repair_cost
from luckless.rules.forces.army import HIT
from luckless.rules.protocol import ATTACKER

Prices = list[tuple[int, int]]  # a price and the units that have it, cheapest first


def by_price(units: Iterable[tuple[int, int]]) -> Prices:
    return sorted(entry for entry in units if entry[1])


def cheapest(units: Prices, dp: int) -> int:
    """Damage is never spread, so DP cost whole units and one bill; a dearer unit's bill saves no more."""
    cost = 0
    for price, count in units:
        if dp < count * HIT:
            return cost + dp // HIT * price + repair_cost(ATTACKER, price, dp % HIT)
        cost += count * price
        dp -= count * HIT
    return cost


def least_loss(ground: Prices, air: Prices, dp: int, aa_dp: int) -> int:
    """The least that `dp`, split in any way between ground and air, and `aa_dp` on the air can cost."""
    ground_room, air_room = (HIT * sum(count for _, count in units) for units in (ground, air))
    most_on_air = min(dp, air_room)
    ground_floor = cheapest(ground, dp - most_on_air)
    least = None
    for on_air in range(min(max(0, dp - ground_room), most_on_air), most_on_air + 1):
        air_cost = cheapest(air, on_air + aa_dp)
        if least is not None and air_cost + ground_floor >= least:
            break
        cost = air_cost + cheapest(ground, dp - on_air)
        least = cost if least is None else min(least, cost)
    return least or 0
