"""The odds of an attack on the Point Luck card, as so many rolls in so many."""

from math import gcd
from typing import NamedTuple

from luckless.rules.point_luck.card import MOST_DICE, ROWS, Attack, Placement
from luckless.rules.point_luck.game import CardState
from luckless.rules.point_luck.placement import ways_to_lose


class CardOdds(NamedTuple):
    ways: tuple[int, ...]  # item k: the rolls that lose exactly k units
    out_of: int

    @property
    def chances(self) -> list[float]:
        return [ways / self.out_of for ways in self.ways]

    @property
    def mean(self) -> float:
        return sum(lost * ways for lost, ways in enumerate(self.ways)) / self.out_of


def card_odds(attack: Attack, placement: Placement, attacks: int) -> CardOdds:
    ways = ways_to_lose(attack, placement, attacks)
    alike = gcd(len(ROWS[attack.row][0]), 6) ** min(attacks, MOST_DICE)  # 19 in 27, not 152 in 216
    return CardOdds(tuple(ways[lost] // alike for lost in range(attack.target + 1)), sum(ways.values()) // alike)


def planned_odds(state: CardState) -> CardOdds | None:
    """Return the odds of all the attacks that are planned, or None until the target is placed."""
    return card_odds(state.attack, state.placement, state.attack.planned) if state.placement else None
