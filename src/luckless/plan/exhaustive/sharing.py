"""The best way to share a pool among targets, given what each force scores against each. Lower is better."""

from collections.abc import Sequence

import numpy as np

from luckless.plan.exhaustive.bulk import IntArray
from luckless.plan.search.forces import Force, tie_break
from luckless.progress import Progress

NEVER = 2**60


class Scores:
    """What forces score against one target. One is dropped if a part of it, which can stand in, scores no worse."""

    def __init__(self, table: IntArray) -> None:
        """`table` has an axis for each type of unit. Its largest number stands for a failure. It is used up."""
        self._never = np.iinfo(table.dtype).max
        if table.ndim:  # accumulate is quick only along the axis that lies in one piece
            np.minimum.accumulate(table, 0, out=table)
        for axis in range(1, table.ndim):
            layers = np.moveaxis(table, axis, 0)
            for count in range(1, len(layers)):
                np.minimum(layers[count : count + 1], layers[count - 1 : count], out=layers[count : count + 1])
        is_needed = table < self._never
        for axis in range(table.ndim):
            layers, needed = np.moveaxis(table, axis, 0), np.moveaxis(is_needed, axis, 0)
            needed[1:] &= layers[1:] < layers[:-1]
        self._shape, self._within, places = table.shape, table.ravel("F"), np.flatnonzero(is_needed.ravel("F"))
        self.forces = np.array(np.unravel_index(places, table.shape, "F"), np.int16)  # a row for each type
        self.own = self._within[places].astype(np.int64)

    def within(self, pools: IntArray) -> IntArray:
        """Return the best score of any part of each pool."""
        scores = self._within[np.ravel_multi_index(tuple(pools), self._shape, mode="clip", order="F")]
        return np.where(scores == self._never, NEVER, scores.astype(np.int64))


class Sharing:
    """The search for the lowest sum of scores. A tie gives the earlier target the first pick."""

    def __init__(self, targets: Sequence[Scores], progress: Progress) -> None:
        self.targets, self.progress = targets, progress
        self.best: list[Force] | None = None
        self._rank: tuple[int, list[tuple[int, Force]]] = (NEVER - 1, [])

    def share(self, pool: Force, picks: Sequence[tuple[int, Force]] = ()) -> None:
        """No target can score better than with all that is left, so the sum of those scores is a bound."""
        target, *later = self.targets[len(picks) :]
        so_far, whole = sum(own for own, _ in picks), np.array(pool, np.int16)[:, None]
        rows = np.flatnonzero((target.forces <= whole).all(axis=0))
        left = whole - target.forces[:, rows]
        bounds = sum((other.within(left) for other in later), so_far + target.own[rows])
        is_exact = len(later) < 2
        hopeful = np.flatnonzero(bounds <= min(self._rank[0], bounds.min(initial=NEVER) if is_exact else NEVER))
        forces, own = target.forces[:, rows[hopeful]], target.own[rows[hopeful]]
        order = np.lexsort([*forces, forces.sum(axis=0), own, bounds[hopeful]])
        for number, at in enumerate(order[:1] if is_exact else order):
            if bounds[hopeful[at]] > self._rank[0]:
                return
            if not picks:
                self.progress(number / len(order))
            more = [*picks, (int(own[at]), tuple(forces[:, at].tolist()))]
            ranked = int(bounds[hopeful[at]]), [(score, tie_break(force)) for score, force in more]
            if self.best and ranked[0] == self._rank[0] and ranked[1] > self._rank[1]:
                continue
            if later:
                self.share(tuple(left[:, hopeful[at]].tolist()), more)
            else:
                self.best, self._rank = [force for _, force in more], ranked
