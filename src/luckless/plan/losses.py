"""The order of loss that does best for one side."""

from itertools import permutations
from math import factorial
from typing import NamedTuple

from luckless.plan.search import Interrupted, Rank
from luckless.play.fight import Fight, fight
from luckless.progress import Progress, unheard
from luckless.rules.aftermath import CLEARED, Aftermath
from luckless.rules.forces.setup import Setup
from luckless.rules.invasion import armies_of, set_up_again
from luckless.rules.protocol import ATTACKER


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


def plan_losses(setup: Setup, role: int, progress: Progress = unheard) -> LossesPlan:
    def ordered(order: tuple[str, ...], keep_land: bool) -> Setup:
        armies = list(armies_of(setup))  # of an invasion, the order that is sought is the one ashore
        armies[role - 2] = armies[role - 2].with_keys(order_of_loss=order, keep_land=keep_land)
        return set_up_again(setup._replace(luck="none"), *armies)

    default = fight(ordered((), False))
    lineup = default.result.setup.lineups[role]
    types = tuple(dict.fromkeys(lineup.stacks[i].unit.name for i in lineup.real))
    keeps = (False, True) if role == ATTACKER and lineup.ground else (False,)
    best, battles = LossesPlan(role, (), False, default, default.result, 0), 1
    try:
        # A tie keeps the earlier order: the default, then those nearest to it.
        for keep_land in keeps:
            for order in ((), *permutations(types)):
                tried = fight(ordered(order, keep_land))
                battles += 1
                if merit(tried.result, role) < merit(best.fight.result, role):
                    best = best._replace(order=order, keep_land=keep_land, fight=tried)
                progress(battles / (factorial(len(types)) * len(keeps) + 3))
    except KeyboardInterrupt:
        raise Interrupted(best._replace(battles=battles, proven=False)) from None
    return best._replace(battles=battles)
