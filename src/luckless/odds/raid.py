"""The exact odds of a bombing raid."""

from collections import Counter, defaultdict
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.odds.aa import after_aa
from luckless.odds.summary import Spread, spread_of
from luckless.rules.aftermath import Aftermath, side_result
from luckless.rules.battle.bombing import bomb_damage, within_limits
from luckless.rules.forces.army import HIT
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER

MOST_BOMBERS = 200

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


def check_size(bombers: int) -> None:
    if bombers > MOST_BOMBERS:
        raise BadInput(f"odds are worked out for at most {MOST_BOMBERS} bombers. Send fewer.", "bombers")


def of_a_luckless_raid(result: Aftermath) -> RaidOdds:
    raider = result.sides[ATTACKER]
    return _summed(result.setup, [(result.ipc_damage, sum(raider.lost.values()), raider.ipc_lost, 1.0)])


def of_a_raid_with_dice(setup: Setup) -> RaidOdds:
    """Under Low Luck too, each bomber that is left rolls a die."""
    lineup, (survivors, _) = setup.lineups[ATTACKER], after_aa(setup, *setup.health)
    bomb = Counter(bomb_damage(setup, face) for face in range(1, HIT + 1))
    totals, endings = [{0: 1.0}], []  # item k: the damage of k bombers
    for health, chance in survivors.items():
        raider = side_result(setup, ATTACKER, health, lineup.empty)
        left = sum(raider.survivors.values())
        while len(totals) <= left:
            totals.append(_with_one_more(totals[-1], bomb))
        lost, ipc = sum(raider.lost.values()), raider.ipc_lost
        endings += [(within_limits(setup, total), lost, ipc, chance * part) for total, part in totals[left].items()]
    return _summed(setup, [ending for ending in endings if ending[-1]])


def _with_one_more(totals: dict[int, float], bomb: Counter[int]) -> dict[int, float]:
    more: dict[int, float] = defaultdict(float)
    for damage, faces in bomb.items():
        for total, chance in totals.items():
            more[total + damage] += chance * faces / HIT
    return more


def _summed(setup: Setup, endings: list[RaidEnding]) -> RaidOdds:
    damage, bombers, ipc, chances = zip(*endings, strict=True)
    trade = spread_of([done - lost for done, lost in zip(damage, ipc, strict=True)], chances)
    return RaidOdds(setup, spread_of(damage, chances), spread_of(bombers, chances), spread_of(ipc, chances).mean, trade)
