"""The exact odds of a bombing raid."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from math import prod
from operator import attrgetter
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.odds.summary import Odds, Spread, spread_of
from luckless.rules.aftermath import Aftermath, side_result
from luckless.rules.battle.bombing import bomb_damage, bombers_in, within_limits
from luckless.rules.editions.edition import Unit
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.operation import Start
from luckless.rules.protocol import ATTACKER, FACES
from luckless.solver.aa import after_aa

MOST_BOMBERS = 200
MOST_MIXES = 1000  # of the types that can be left: about 30 bombers each of two types

RaidEnding = tuple[int, int, int, float]  # the damage, the bombers lost, the IPC lost, and the chance


class RaidOdds(NamedTuple):
    setup: Setup
    damage: Spread
    bombers_lost: Spread
    ipc_lost: float
    trade: Spread  # the damage, less the IPC that the raider loses
    is_exact: bool = True

    @property
    def mean_trade(self) -> float:
        return self.trade.mean


def check_size(setup: Setup) -> None:
    counts = setup.armies[ATTACKER].units.values()
    if sum(counts) > MOST_BOMBERS or prod(count + 1 for count in counts) > MOST_MIXES:
        why = f"odds are worked out for at most {MOST_BOMBERS} bombers, or 30 each of two types. Send fewer."
        raise BadInput(why, "bombers")


def of_a_luckless_raid(result: Aftermath) -> RaidOdds:
    lost = sum(result.sides[ATTACKER].lost.values())
    return _summed(result.setup, [(result.ipc_damage, lost, result.ipc_lost(ATTACKER), 1.0)])


def of_a_raid_with_dice(whole: Setup, starts: list[Start], before: list[Odds]) -> RaidOdds:
    """Take the ways in which the raid may begin, after the stages `before` it. Low Luck too rolls a die a bomber."""

    @cache
    def totals(*bombers: Unit) -> dict[int, float]:
        """Return the chance of each total of damage that these bombers can do."""
        if not bombers:
            return {0: 1.0}
        rolls = list(product(FACES, repeat=bombers[-1].attack_dice))
        bomb = Counter(bomb_damage(whole, bombers[-1], roll) for roll in rolls)
        more: dict[int, float] = defaultdict(float)
        for (damage, faces), (total, chance) in product(bomb.items(), totals(*bombers[:-1]).items()):
            more[total + damage] += chance * faces / len(rolls)
        return more

    endings = []
    for setup, share in starts:
        lineup = setup.lineups[ATTACKER]
        for health, chance in after_aa(setup, *setup.health, share)[0].items():
            raider = side_result(setup, ATTACKER, health, lineup.empty)
            lost, ipc = sum(raider.lost.values()), raider.ipc_lost
            done = totals(*sorted(bombers_in(setup, lineup.able_to_fire(health)), key=attrgetter("name")))
            endings += [(within_limits(setup, total), lost, ipc, chance * part) for total, part in done.items()]
    odds = _summed(whole, [(damage, lost, ipc, chance) for damage, lost, ipc, chance in endings if chance])
    return odds._replace(ipc_lost=odds.ipc_lost + sum([stage.sides[ATTACKER].ipc_lost for stage in before]))


def _summed(setup: Setup, endings: list[RaidEnding]) -> RaidOdds:
    damage, bombers, ipc, chances = zip(*endings, strict=True)
    trade = spread_of([done - lost for done, lost in zip(damage, ipc, strict=True)], chances)
    return RaidOdds(setup, spread_of(damage, chances), spread_of(bombers, chances), spread_of(ipc, chances).mean, trade)
