"""The casualties that need not be tried, because losing another unit instead is proven to be no worse.

This holds on land. Call a side *at least as good* as another if each of the other's units has a match in it: the same
unit, or one that `_outdoes` it. It may have further units too.

1. It scores at least as many hits. Each die of the other's is matched by one that needs no lower number, and this
   stays so as matched units are lost. The same rolls can be given to both, and under Low Luck its total is no less.
2. It can stay at least as good: it loses the matches of what the other would lose. A side that keeps to an order of
   loss stays so too, against a part of itself that has only taken more hits.
3. So, from the last positions to the first, it does no worse. Its enemy takes no fewer hits, and is no better off for
   that by the same argument. At the end it has a ground unit if the other has, and units worth no less. It can break
   off whenever the other would.

The chance and the trade are thus both no worse, whichever is the aim. Nothing is assumed at sea, where more hits may
leave only submarines that cannot be hit; nor under a threat, where more survivors are more to lose; nor with an order
that breaks off by another measure than the aim.
"""

from collections.abc import Sequence
from itertools import permutations

from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import takers_fire_alike
from luckless.rules.forces.known import Known
from luckless.rules.forces.lineup import Health, Lineup
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, Aim

_PROVEN_FOR = Known(
    traits="attack defence cargo supported_by lifts defender_loses_before needs_deck raids raid_bonus attack_dice "
    "defence_dice best_die aa_value evades_aa landing_bonus",
    keys="name cash order_of_loss keep_land keep_land_units break_off_after break_off_best best_play spare_carriers "
    "lose_stranded save_transports amphibious overland fly_over withdraw_subs_after concede repair first_hits riders",
)


def is_proven_for(setup: Setup) -> bool:
    attacker, attack = setup.armies[ATTACKER], setup.lineups[ATTACKER]
    if setup.at_sea or attacker.threat or (attacker.orders.break_off_best and attacker.aim != Aim.TRADE):
        return False
    if not takers_fire_alike(attack):  # one could take another's lift
        return False
    units = (unit for lineup in setup.lineups for unit in lineup.units)  # these have their technology
    return _PROVEN_FOR.covers(units, (army._replace(tech=(), owners=()) for army in setup.armies))


def worth_trying(lineup: Lineup, health: Health, legal: Sequence[int]) -> list[int]:
    """Return the legal stacks without those that outdo another of them. Of two alike, the earlier stays."""
    kept = list(legal)
    for dear in reversed(legal):
        if any(cheap != dear and _outdoes(lineup, health, dear, cheap) for cheap in kept):
            kept.remove(dear)
    return kept


def always_before(lineup: Lineup) -> list[tuple[int, int]]:
    """List the pairs of stacks of which the first is lost ahead of the second, at least when they stand alone."""
    pairs = permutations(lineup.real, 2)
    return [
        pair for pair in pairs if worth_trying(lineup, lineup.only(dict.fromkeys(pair, HIT)), sorted(pair)) == [pair[0]]
    ]


def _outdoes(lineup: Lineup, health: Health, dear: int, cheap: int) -> bool:
    """Tell whether a unit of the stack `dear` is at least as good as one of `cheap`, beside any part of this side."""
    one, other = lineup.stacks[dear].unit, lineup.stacks[cheap].unit
    if lineup.prices[dear] < lineup.prices[cheap] or (one.defenceless and not other.defenceless):
        return False
    if lineup.role == ATTACKER and cheap in lineup.ground and dear not in lineup.ground:
        return False
    if cheap in lineup.may_leave and dear not in lineup.may_leave:
        return False
    if lineup.is_landing and dear in lineup.may_leave and cheap not in lineup.may_leave:
        return False
    return _fires_no_less(lineup, health, dear, cheap)


def _fires_no_less(lineup: Lineup, health: Health, dear: int, cheap: int) -> bool:
    one, other, value = lineup.stacks[dear].unit, lineup.stacks[cheap].unit, {i: v for i, _, v in lineup.shooters}

    def has_one_die(*stacks: int) -> bool:
        return all(lineup.dice[i] == 1 for i in stacks)

    rolls_alike = (lineup.dice[dear], one.best_die) == (lineup.dice[cheap], other.best_die)
    if not (rolls_alike or (has_one_die(cheap) and value[dear] <= HIT)):
        return False
    live = [
        (givers, takers)
        for givers, takers in lineup.supports
        if any(health[i] for i in givers) and any(health[i] for i in takers)
    ]
    # Those that share a support fire alike, so it does not matter which of them is there.
    may_be_lifted = any(cheap in takers and dear not in takers for _, takers in live)
    unmatched = [
        takers for givers, takers in live if cheap in givers and (dear not in givers or one.lifts < other.lifts)
    ]
    if not unmatched:
        return value[dear] >= value[cheap] + may_be_lifted
    # Dice at the cheap unit's value and at a lifted one are matched by one that is not lifted and the dear unit's.
    taker, is_a_taker = unmatched[0][0], any(cheap in takers for _, takers in live)
    lifts_one = len(unmatched) == other.lifts == 1 and has_one_die(cheap, dear, taker) and not is_a_taker
    return lifts_one and value[cheap] <= value[taker] < value[dear]
