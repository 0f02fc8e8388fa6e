"""The best force for a chance, where no proof prunes the pool. It is read from a table of every force's chance."""

import numpy as np

from luckless.plan.exhaustive.means import costs_of, means_of
from luckless.plan.judges.judge import NEAR
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.best import rank
from luckless.plan.search.forces import Force
from luckless.progress import Progress, part_of
from luckless.scenario import Least
from luckless.solver.figures import CHANCE, Figure
from luckless.solver.threat import worth_to_the_attacker

_A_TIE = 1e-6  # IPC. Forces that the table puts so near each other are ranked by the judge


class Chances:
    def __init__(self, target: Attacks, least: Least, progress: Progress) -> None:
        """The mean loss, or by the trade the net, is tabled too if that is to be `least`."""
        self._target, tables = target, 1 + (least == Least.LOSS)
        self._costs = costs_of(target.types.prices, [most + 1 for most in target.most])
        self._chances = means_of(
            target, lambda _: CHANCE._replace(hold=target.judge.hold), part_of(progress, 0, tables)
        )
        if least == Least.LOSS and target.question.aims_at_the_trade:
            self._losses = -means_of(target, worth_to_the_attacker, part_of(progress, 1, tables))
        elif least == Least.LOSS:
            self._losses = means_of(target, lambda _: Figure(own_loss=1), part_of(progress, 1, tables))

    def best(self, least: Least) -> Force | None:
        """Return the best of the forces that have the chance which the target wants."""
        target, enough = self._target, self._chances >= self._target.wanted - NEAR
        if not enough.any():
            return None
        first = self._costs if least == Least.COST else self._losses
        leading = enough & (first <= first[enough].min() + _A_TIE)
        if least == Least.COST:
            leading &= self._chances >= self._chances[leading].max() - 2 * NEAR
        forces = map(tuple, np.argwhere(leading).tolist())
        return min(forces, key=lambda force: rank(least, target.types.cost(force), target.loss(force), force))
