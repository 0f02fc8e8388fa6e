"""The exact odds of a bombing raid."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from math import prod
from operator import attrgetter
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.odds.summary import Odds, Probability, Spread, spread_of
from luckless.rules.aftermath import Aftermath, SideResult, side_result
from luckless.rules.battle.bombing import bomb_damage, bombers_in, damage_to_disable, within_limits, without_escorts
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.operation import Start
from luckless.rules.protocol import ATTACKER, DEFENDER, FACES
from luckless.solver.opening_fire import after_air_battle, after_opening_fire

MOST_BOMBERS = 200
MOST_FIGHTERS = 30
MOST_MIXES = 1000  # of the types that can be left: about 30 bombers each of two types


class RaidEnding(NamedTuple):
    damage: int
    bombers_lost: int
    ipc_lost: int
    victims_loss: int  # IPC, in interceptors
    chance: float


class RaidOdds(NamedTuple):
    setup: Setup
    damage: Spread
    bombers_lost: Spread
    ipc_lost: float
    trade: Spread  # the damage and the victim's loss, less the IPC that the raider loses
    victims_loss: float = 0.0
    trade_unopposed: float | None = None  # the mean, had the interceptors stayed on the ground
    is_exact: bool = True

    @property
    def disabled(self) -> Probability | None:
        """The chance that the target is out of action, if it is a base."""
        needed = damage_to_disable(self.setup)
        return None if needed is None else self.damage.within(needed, max(needed, *self.damage.chances))

    @property
    def mean_trade(self) -> float:
        return self.trade.mean

    @property
    def intercepting_gains(self) -> float:
        """The mean IPC by which the victim is better off for its interceptors."""
        return 0.0 if self.trade_unopposed is None else self.trade_unopposed - self.mean_trade


def check_size(setup: Setup) -> None:
    units = setup.armies[ATTACKER].units
    counts = [count for name, count in units.items() if not setup.edition.units[name].escorts]
    if max(sum(units.values()) - sum(counts), setup.armies[DEFENDER].size) > MOST_FIGHTERS:
        raise BadInput(f"odds are worked out for at most {MOST_FIGHTERS} escorts and as many interceptors. Name fewer.")
    if sum(counts) > MOST_BOMBERS or prod(count + 1 for count in counts) > MOST_MIXES:
        why = f"odds are worked out for at most {MOST_BOMBERS} bombers, or 30 each of two types. Send fewer."
        raise BadInput(why, "bombers")


def _bombers_lost(setup: Setup, raider: SideResult) -> int:
    return sum(count for name, count in raider.lost.items() if not setup.edition.units[name].escorts)


def of_a_luckless_raid(result: Aftermath) -> RaidOdds:
    lost, own, theirs = _bombers_lost(result.setup, result.sides[ATTACKER]), *map(result.ipc_lost, (ATTACKER, DEFENDER))
    return _summed(result.setup, [RaidEnding(result.ipc_damage, lost, own, theirs, 1.0)])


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
        attack, defence = setup.lineups
        for (flying, interceptors), chance in after_air_battle(setup, share).items():
            raiders, escorts = without_escorts(setup, flying)
            theirs = defence.worth_between(setup.health[DEFENDER], interceptors)
            for health, part in after_opening_fire(setup, raiders, interceptors, chance)[0].items():
                raider = side_result(setup, ATTACKER, health, escorts)
                lost, ipc = _bombers_lost(setup, raider), raider.ipc_lost
                done = totals(*sorted(bombers_in(setup, attack.able_to_fire(health)), key=attrgetter("name")))
                endings += [RaidEnding(within_limits(setup, it), lost, ipc, theirs, part * p) for it, p in done.items()]
    odds = _summed(whole, [ending for ending in endings if ending.chance])
    return odds._replace(ipc_lost=odds.ipc_lost + sum([stage.sides[ATTACKER].ipc_lost for stage in before]))


def _summed(setup: Setup, endings: list[RaidEnding]) -> RaidOdds:
    damage, bombers, ipc, theirs, chances = zip(*endings, strict=True)
    trade = spread_of([it.damage + it.victims_loss - it.ipc_lost for it in endings], chances)
    own_loss, victims_loss = (spread_of(lost, chances).mean for lost in (ipc, theirs))
    return RaidOdds(setup, spread_of(damage, chances), spread_of(bombers, chances), own_loss, trade, victims_loss)
