"""What the searches may assume. Every pruning step rests on one of these proofs.

They hold on land. "Health" is the DP that a unit type can still take.

1. More units never hurt an attack whose `keep_land` unit stays the same. An attack that captures keeps its ground
   support, so its AA cut is fixed, and more aircraft leave no less after that cut. Then, round by round, the larger
   force has at least the same health of every type, deals at least as much and takes no more. Its aircraft must stay
   the same too if they fly over guns, or if their bills could use up the cash that the last ground unit needs.
2. More defenders, guns apart, never help the attacker: the same induction with the sides exchanged.
3. So a capturing force takes at least the DP that any such larger one takes, and at least the AA fire that a smaller
   one takes. `least_loss` prices those DP on the cheapest units that could take them.
4. Two types of defender that fire alike and stand side by side in the order of loss fight the same battle, so where
   anything can be bought, the dearer is never needed. Of two such ground attackers, which also give and take the same
   support, the dearer is needed only once all of the cheaper are sent.
5. `save_air` breaks off only an attack that can no longer capture, so it changes none of this. If the defender does
   not concede and it is no landing, neither does `break_off_below` under luckless, for the same reason. Nor does an
   order that names a round or a number of units: the larger force wins no later, and has no fewer units meanwhile.
6. With both sides on best play, 1, 2 and 4 hold whatever the standing orders. The larger side makes the picks of the
   smaller one's winning line, only later, and leaves its further units alone.
7. With dice or Low Luck, 1, 2 and 4 hold for the chance of the capture, since the same rolls can be given to both
   forces and the larger then does as well with each. AA fire is left out of that, so where there is any, the chance
   without it is the bound until the aircraft are known. With both sides on best play for the capture, the
   same follows from solver/best/dominance.py.
8. Against several waves, 2 and 4 hold too: the larger defence meets each later wave with no fewer units of any type.
   It may have less cash by then, which could cost it a unit before a third wave.
9. With dice or Low Luck, a defence holds no less often than another with the same guns, if it loses its weakest first
   and has no fewer units that defend at each value or better. After any number of hits it still has, so the same rolls
   can be given to both. One such imagined defence thus bounds all that a sum of money can buy. Against
   several waves, the real one too must lose its guns first.

Nothing is assumed, and every force is tried: at sea, with any other order to break off, with counts in an order of
loss, with several ground units kept for last, and with any trait or order that is not in `_PROVEN_FOR`.
"""

from collections.abc import Iterable, Sequence

from luckless.rules.battle.settlement import repair_cost
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import HIT, Army
from luckless.rules.forces.known import Known
from luckless.rules.protocol import ATTACKER

_PROVEN_FOR = Known(
    traits="attack defence hits cargo supported_by defender_loses_before lost_last transport destroyer bombards deck "
    "needs_deck raids raid_bonus",
    keys="name cash damage first_hits order_of_loss keep_land keep_land_units break_off_after break_off_at save_air "
    "save_transports break_off_best break_off_below best_play spare_carriers lose_stranded amphibious overland "
    "ignore_subs fly_over withdraw_subs_after concede repair",
)


def more_never_hurts(
    units: Iterable[Unit], attacker: Army, defender: Army, is_a_landing: bool, fleets: Sequence[Army], has_luck: bool
) -> bool:
    """Tell whether the proofs hold for a land battle of these types of unit, under these armies' orders."""
    attack, defence = attacker.orders, defender.orders
    if not _PROVEN_FOR.covers(units, (attacker, defender)):
        return False
    if any(army.orders.best_play for army in (attacker, defender, *fleets)):  # a fleet's holds ashore too
        return attack.best_play and defence.best_play
    if attack.has_counts or defence.has_counts or attack.kept_for_last > 1:  # more units change which are lost when
        return False
    if attack.break_off_best or (attack.break_off_below and has_luck):
        return False
    may_leave = attack.break_off_after or attack.break_off_at or attack.break_off_below
    return not (may_leave and (defence.concede or is_a_landing or fleets))


Prices = list[tuple[int, int]]  # a price and the units that have it, cheapest first


def by_price(units: Iterable[tuple[int, int]]) -> Prices:
    return sorted(entry for entry in units if entry[1])


def cheapest(units: Prices, dp: int) -> int:
    """Price DP as whole units and one bill, since damage is never spread. A dearer unit's bill saves no more."""
    cost = 0
    for price, count in units:
        if dp < count * HIT:
            return cost + dp // HIT * price + repair_cost(ATTACKER, price, dp % HIT)
        cost += count * price
        dp -= count * HIT
    return cost


def least_loss(ground: Prices, air: Prices, dp: int, aa_dp: int) -> int:
    """Return the least that `dp`, split in any way between ground and air, and `aa_dp` on the air can cost."""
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
