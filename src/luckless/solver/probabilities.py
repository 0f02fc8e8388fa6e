"""The chance or the mean trade of many battles, which share their backward passes."""

from collections.abc import Hashable

from luckless.progress import Progress
from luckless.rules.aftermath import Aftermath
from luckless.rules.battle.between_rounds import orders_between_rounds
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.operation import Operation, Stage
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.endings import loses_a_plain_sum
from luckless.solver.figures import Figure
from luckless.solver.forward import least_chances, solve
from luckless.solver.opening_fire import starts_of
from luckless.solver.tables import Pair, TableCache
from luckless.solver.together import values_from

_MOST_KEPT = 1_000_000  # values, which keeps the search within 500 MB


def _conditions(setup: Setup) -> Hashable:
    orders = [orders_between_rounds(setup, role) for role in (ATTACKER, DEFENDER)]
    return setup.lineups, setup.at_sea, setup.bombardment, *orders


class Probabilities:
    """For battles that differ only in their units and orders of loss."""

    def __init__(self, varies: int) -> None:
        """The side that `varies` has its remnants remembered."""
        self._varies, self._kept = varies, 0
        self._known: dict[Hashable, dict[Pair, float]] = {}
        self._table_cache: TableCache = {}
        self._earlier: dict[Hashable, list[tuple[Aftermath, float]]] = {}

    def of(self, operation: Operation, figure: Figure, progress: Progress, with_aa: bool = True) -> float:
        """Return the mean of the figure over every way in which the operation can end."""
        losses = figure.losses

        def mean_from(setup: Setup, to_come: tuple[Stage, ...]) -> float:
            if not to_come:
                return self._of_one_battle(setup, figure, progress, with_aa)
            stage, later = to_come[0], to_come[1:]
            assert stage.after
            endings = self._endings(setup, stage)
            return sum(
                chance * (losses.of(result) + mean_from(stage.after(result), later)) for result, chance in endings
            )

        return mean_from(operation.first, operation.stages[1:])

    def at_least(self, setup: Setup, progress: Progress) -> tuple[float, float]:
        """Return what `least_chances` does."""
        chances = least_chances(setup, progress, self._table_cache)
        self._forget_the_varying_side()
        return chances

    def _forget_the_varying_side(self) -> None:
        self._table_cache = {key: side for key, side in self._table_cache.items() if side.role != self._varies}

    def _endings(self, setup: Setup, following: Stage) -> list[tuple[Aftermath, float]]:
        """Return one ending for all that start the next stage alike, after the same losses."""
        key = _conditions(setup), setup.health, setup.guns, setup.strikes
        if key not in self._earlier:
            alike: dict[Hashable, tuple[Aftermath, float]] = {}
            for result, chance in solve(setup, {setup.health: 1.0}).endings.each():
                way = following.depends_on(result), result.ipc_lost(ATTACKER), result.ipc_lost(DEFENDER)
                alike[way] = result, chance + alike.get(way, (result, 0.0))[1]
            self._earlier[key] = list(alike.values())
        return self._earlier[key]

    def _of_one_battle(self, setup: Setup, figure: Figure, progress: Progress, with_aa: bool) -> float:
        (attack, defence), (attackers, defenders) = setup.lineups, setup.health
        if self._kept > _MOST_KEPT:
            self._known, self._table_cache, self._kept = {}, {}, 0
        # Other losses, such as aircraft without a deck, may depend on what the side began with.
        began = [None if loses_a_plain_sum(setup, role) else health for role, health in enumerate(setup.health)]
        known = self._known.setdefault((_conditions(setup), figure, *began), {})
        starts = starts_of(setup, with_aa)
        # Values are kept as if the losses were counted from nothing, so that they serve any start.
        offset = figure.own_loss * attack.worth(attackers) + figure.their_loss * defence.worth(defenders)
        if unknown := [pair for pair in starts if pair not in known]:
            before = len(known)
            values, backward = values_from(setup, figure, unknown, progress, self._table_cache)
            values.update(backward.openings(figure, 1 - self._varies) if backward else ())
            known |= {pair: value - offset for pair, value in values.items()}
            self._kept += len(known) - before
            self._forget_the_varying_side()
        return offset + sum([chance * known[pair] for pair, chance in starts.items()])
