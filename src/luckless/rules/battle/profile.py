"""All that the rules between rounds can learn about a side.

Two sides with the same profile fare alike between rounds, so the odds solver asks the rules about one of them and
keeps the answer, even from one battle to the next. Those rules send units away and then look at the side again. A
profile therefore describes the side as it is, and also as it would be after each such departure.
"""

from collections.abc import Hashable, Sequence
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from luckless.rules.battle.between_rounds import has_had_enough
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup
from luckless.rules.forces.stance import Stance
from luckless.rules.orders import ORDERS
from luckless.rules.protocol import ATTACKER

_ORDERS_OF = attrgetter(*ORDERS.keys() - {"order_of_loss", "overland"})  # those two only shape the lineup


class Glimpse(NamedTuple):
    without: tuple[str, ...]  # the groups of units that have gone
    stance: Stance
    has_had_enough: bool


Profile = tuple[Glimpse, ...]  # the first is of the whole side


def orders_between_rounds(setup: Setup, role: int) -> Hashable:
    """Return a side's standing orders in a form that can be part of a cache's key."""
    return _ORDERS_OF(setup.armies[role].orders)


def profiles_of(setup: Setup, role: int, healths: Sequence[Health]) -> list[Profile]:
    """Return the profile of the side in each of these states, none of which carries DP."""
    lineup, groups = setup.lineups[role], _groups_that_may_go(setup, role)
    may_break_off = role == ATTACKER and setup.armies[role].orders.may_break_off
    glimpses = []
    for gone in (names for size in range(len(groups) + 1) for names in combinations(groups, size)):
        stacks = {i for name in gone for i in groups[name]}
        left = [tuple([0 if i in stacks else dp for i, dp in enumerate(health)]) for health in healths]
        glimpses.append([Glimpse(gone, lineup.stance(it), may_break_off and has_had_enough(setup, it)) for it in left])
    return list(zip(*glimpses, strict=True))


def _groups_that_may_go(setup: Setup, role: int) -> dict[str, tuple[int, ...]]:
    """Return the stacks that `BetweenRounds` can take out of this side while the battle goes on."""
    lineup, orders = setup.lineups[role], setup.armies[role].orders
    groups = {
        "submarines": lineup.subs if orders.withdraw_subs_after is not None else (),
        "defenceless": lineup.defenceless,
        "not landed": lineup.may_leave if lineup.is_landing and orders.may_break_off else (),
    }
    return {name: stacks for name, stacks in groups.items() if stacks}
