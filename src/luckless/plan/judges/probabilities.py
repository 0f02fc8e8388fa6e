"""The chance or the mean trade of many battles, which share their backward passes."""

from collections.abc import Hashable

from luckless.odds.backward import Figure, Pair
from luckless.odds.solver import solve
from luckless.odds.tables import Shelf
from luckless.odds.together import starts_of, values_from
from luckless.progress import Progress
from luckless.rules.aftermath import Aftermath
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.invasion import landing_after, may_land
from luckless.rules.protocol import ATTACKER, DEFENDER

_MOST_KEPT = 1_000_000  # values, which keeps the search within 500 MB


class Probabilities:
    """For battles that differ only in their units and orders of loss."""

    def __init__(self, varies: int) -> None:
        """The side that `varies` has its remnants remembered."""
        self._varies, self._kept = varies, 0
        self._known: dict[Hashable, dict[Pair, float]] = {}
        self._shelf: Shelf = {}
        self._at_sea: dict[Hashable, list[tuple[Aftermath, float]]] = {}

    def of(self, setup: Setup, figure: Figure, progress: Progress, with_aa: bool = True) -> float:
        """Return the mean of the figure over every way in which the operation can end."""
        if not (setup.invasion and setup.at_sea):
            return self._of_one_battle(setup, figure, progress, with_aa)
        invasion, losses = setup.invasion, figure._replace(prize=0)
        return sum(
            chance * (losses.of(sea) + self._of_one_battle(landing_after(invasion, sea), figure, progress, with_aa))
            for sea, chance in self._sea_endings(setup)
        )

    def _sea_endings(self, setup: Setup) -> list[tuple[Aftermath, float]]:
        """One for all that land the same, after the same losses."""
        key = setup.lineups, setup.health
        if key not in self._at_sea:
            alike: dict[Hashable, tuple[Aftermath, float]] = {}
            for sea, chance in solve(setup._replace(invasion=None), {setup.health: 1.0}).endings.each():
                way = may_land(sea) and sea.sides[ATTACKER], sea.ipc_lost(ATTACKER), sea.ipc_lost(DEFENDER)
                alike[way] = sea, chance + alike.get(way, (sea, 0.0))[1]
            self._at_sea[key] = list(alike.values())
        return self._at_sea[key]

    def _of_one_battle(self, setup: Setup, figure: Figure, progress: Progress, with_aa: bool) -> float:
        (attack, defence), (attackers, defenders) = setup.lineups, setup.health
        if self._kept > _MOST_KEPT:
            self._known, self._shelf, self._kept = {}, {}, 0
        decks = attackers if setup.armies[ATTACKER].orders.lose_stranded else None  # its losses depend on its start
        known = self._known.setdefault((setup.lineups, setup.bombardment, figure, decks), {})
        starts = starts_of(setup, with_aa)
        # Values are kept as if the losses were counted from nothing, so that they serve any start.
        offset = figure.own_loss * attack.worth(attackers) + figure.their_loss * defence.worth(defenders)
        if unknown := [pair for pair in starts if pair not in known]:
            before = len(known)
            values, backward = values_from(setup, figure, unknown, progress, self._shelf)
            values.update(backward.openings(figure, 1 - self._varies) if backward else ())
            known |= {pair: value - offset for pair, value in values.items()}
            self._kept += len(known) - before
            self._shelf = {key: side for key, side in self._shelf.items() if side[0].role != self._varies}
        return offset + sum([chance * known[pair] for pair, chance in starts.items()])
