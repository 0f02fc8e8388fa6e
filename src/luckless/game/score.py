"""The victory points of a game of Pacific 1942."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

SIDES = ("japan", "allies")
NOBODY = "nobody"  # scores where the target is not a ship


class Score(NamedTuple):
    points: Mapping[str, int] = MappingProxyType(dict.fromkeys(SIDES, 0))
    scorer: str = ""  # for the last attack's target, once it is known
    counted: int = 0  # the points of the last attack that are in the score

    def counting(self, points: int) -> "Score":
        """Return the score with the last attack worth this many points, in place of what it was worth before."""
        if self.scorer not in SIDES:
            return self
        total = max(0, self.points[self.scorer] + points - self.counted)
        return Score({**self.points, self.scorer: total}, self.scorer, points)
