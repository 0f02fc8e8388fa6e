"""The victory points of a game of Pacific 1942."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

SIDES = ("japan", "allies")
NOBODY = "nobody"  # scores where the target is not a ship


class Score(NamedTuple):
    """The points, and what each attack added to them, so that none counts twice, whichever window plays it."""

    points: Mapping[str, int] = MappingProxyType(dict.fromkeys(SIDES, 0))
    scorer: str = ""  # for the last attack's target, once it is known
    counted: int = 0  # the points of the last attack that are in the score
    attack_id: str = ""  # tells the last attack from all others
    earlier: Mapping[str, tuple[str, int]] = MappingProxyType({})  # the scorer and points of the others, by their ids

    def turned_to(self, attack_id: str) -> "Score":
        """Return the same score with this attack, which may be a new one, as the last."""
        attacks = {**self.earlier, self.attack_id: (self.scorer, self.counted)}
        scorer, counted = attacks.pop(attack_id, ("", 0))
        return Score(self.points, scorer, counted, attack_id, {key: each for key, each in attacks.items() if each[1]})

    def counting(self, points: int, scorer: str = "") -> "Score":
        """Return the score with the last attack worth this many points, in place of what it was worth before.

        They go to the `scorer`, if one is named, and otherwise to the same side as before.
        """
        scorer = scorer or self.scorer
        counted, change = points if scorer in SIDES else 0, dict.fromkeys(SIDES, 0)
        for side, more in ((self.scorer, -self.counted), (scorer, counted)):
            change[side] = change.get(side, 0) + more
        totals = {side: max(0, self.points[side] + change[side]) for side in SIDES}
        return self._replace(points=totals, scorer=scorer, counted=counted)
