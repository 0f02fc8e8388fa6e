"""The order of loss that does best for one side."""

from itertools import permutations
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.plan.search.boxes import Interrupted, Rank
from luckless.play.fight import Fight, fight
from luckless.progress import UNWATCHED, Watch
from luckless.rules.aftermath import CLEARED, Aftermath
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.invasion import armies_of, set_up_again
from luckless.rules.protocol import ATTACKER

MOST_TYPES = 9


class LossesPlan(NamedTuple):
    role: int
    order: tuple[str, ...]
    keep_land: bool
    fight: Fight
    default: Aftermath
    battles: int
    proven: bool = True

    @property
    def gain(self) -> int:
        """In the IPC trade, for the side that chooses."""
        gain = self.fight.result.trade - self.default.trade
        return gain if self.role == ATTACKER else -gain


def merit(result: Aftermath, role: int) -> Rank:
    """Lower is better: the capture, then the win, then the trade, then the side's own loss."""
    won = (result.outcome in CLEARED) - (result.outcome == "defender_wins")
    sign = -1 if role == ATTACKER else 1
    return sign * result.taken, sign * won, sign * result.trade, result.sides[role].ipc_lost


def in_order(setup: Setup, role: int, order: tuple[str, ...] = (), keep_land: bool = False) -> Setup:
    armies = list(armies_of(setup))  # of an invasion, the order that is sought is the one ashore
    armies[role - 2] = armies[role - 2].with_keys(order_of_loss=order, keep_land=keep_land, keep_land_units=0)
    return set_up_again(setup, *armies)


def orders_to_try(battle: Setup, role: int) -> list[tuple[tuple[str, ...], bool]]:
    """Each with `keep_land`. A tie keeps the earlier: the default, then those nearest to it."""
    lineup = battle.lineups[role]
    types = tuple(dict.fromkeys(lineup.stacks[i].unit.name for i in lineup.real))
    if len(types) > MOST_TYPES:
        raise BadInput(f"every order is tried, so a side may have at most {MOST_TYPES} types of unit. Leave some out.")
    keeps = (False, True) if role == ATTACKER and lineup.ground else (False,)
    return [(order, keep_land) for keep_land in keeps for order in ((), *permutations(types))]


def spelt(setup: Setup, order: tuple[str, ...], keep_land: bool) -> str:
    return (", ".join(setup.edition.units[name].short for name in order) or "the default") + ", keep land" * keep_land


def plan_losses(setup: Setup, role: int, watch: Watch = UNWATCHED) -> LossesPlan:
    default = fight(in_order(setup, role))
    best, orders = LossesPlan(role, (), False, default, default.result, 0), orders_to_try(default.result.setup, role)
    battles = 1
    watch.found(spelt(setup, (), False))
    try:
        for order, keep_land in orders:
            tried = fight(in_order(setup, role, order, keep_land))
            battles += 1
            if merit(tried.result, role) < merit(best.fight.result, role):
                best = best._replace(order=order, keep_land=keep_land, fight=tried)
                watch.found(spelt(setup, order, keep_land))
            watch(battles / (len(orders) + 1))
    except KeyboardInterrupt as why:
        raise Interrupted(why, best._replace(battles=battles, proven=False)) from None
    return best._replace(battles=battles)
