"""The chance or the mean trade of many battles, which share their backward passes."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress

from luckless.cores import on_every_core
from luckless.errors import BadInput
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
_A_LOT, _LOTS_AT_A_TIME = 1_000, 4  # battles


def _conditions(setup: Setup) -> Hashable:
    orders = [orders_between_rounds(setup, role) for role in (ATTACKER, DEFENDER)]
    return setup.lineups, setup.at_sea, setup.bombardment, *orders


def _key(setup: Setup, figure: Figure) -> Hashable:
    """Losses that are no plain sum, such as aircraft without a deck, may depend on what the side began with."""
    began = [None if loses_a_plain_sum(setup, role) else health for role, health in enumerate(setup.health)]
    return _conditions(setup), figure, *began


def _offset(setup: Setup, figure: Figure) -> float:
    """Values are kept as if the losses were counted from nothing, so that they serve any start."""
    if not (figure.own_loss or figure.their_loss):
        return 0
    (attack, defence), (attackers, defenders) = setup.lineups, setup.health
    return figure.own_loss * attack.worth(attackers) + figure.their_loss * defence.worth(defenders)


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

    def prepare_for(self, setups: Sequence[Setup], figure: Figure, progress: Progress) -> None:
        """Work out the figure for all these battles, in one pass for each lot that lines up alike."""
        self._make_room()
        alike: dict[Hashable, list[Setup]] = defaultdict(list)
        for setup in setups:
            alike[_key(setup, figure)].append(setup)
        lots = [group[at : at + _A_LOT] for group in alike.values() for at in range(0, len(group), _A_LOT)]

        def work(lot: list[Setup], progress: Progress) -> dict[Pair, float]:
            starts = dict.fromkeys(pair for setup in lot for pair in starts_of(setup))
            with suppress(BadInput):  # too large together, so each is left to a pass of its own
                return values_from(lot[0], figure, starts, progress)[0]
            return {}

        for lot, values in zip(lots, on_every_core(work, lots, progress, _LOTS_AT_A_TIME), strict=True):
            self._keep(lot[0], figure, values)

    def _make_room(self) -> None:
        if self._kept > _MOST_KEPT:
            self._known, self._table_cache, self._kept = {}, {}, 0

    def _keep(self, setup: Setup, figure: Figure, values: dict[Pair, float]) -> None:
        known, offset = self._known.setdefault(_key(setup, figure), {}), _offset(setup, figure)
        self._kept -= len(known)
        known |= {pair: value - offset for pair, value in values.items()}
        self._kept += len(known)

    def _of_one_battle(self, setup: Setup, figure: Figure, progress: Progress, with_aa: bool) -> float:
        self._make_room()
        known, starts = self._known.setdefault(_key(setup, figure), {}), starts_of(setup, with_aa)
        if unknown := [pair for pair in starts if pair not in known]:
            values, backward = values_from(setup, figure, unknown, progress, self._table_cache)
            values.update(backward.openings(figure, 1 - self._varies) if backward else ())
            self._keep(setup, figure, values)
            self._forget_the_varying_side()
        return _offset(setup, figure) + sum([chance * known[pair] for pair, chance in starts.items()])
