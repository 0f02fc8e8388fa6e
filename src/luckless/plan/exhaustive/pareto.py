"""The forces that no other beats on both cost and loss, by trying them all."""

import numpy as np

from luckless.plan.exhaustive.battles import FAILED, Exhaustive, chunks, cost_of, force_at, in_order
from luckless.plan.judges.judge import Judgement
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.forces import Force
from luckless.progress import Progress


def pareto_front(target: Attacks, progress: Progress) -> dict[Force, tuple[int, int]]:
    """Return them, each with its cost and its loss. Some that were beaten later are among them."""
    most, types = target.most, target.types
    exhaustive, front = Exhaustive(target, sum(most)), {}
    least = np.full(types.cost(most) + 1, FAILED - 1, np.int32)  # item c: the least loss for at most that cost
    for force in filter(target.has_succeeded, target.judged):
        least[types.cost(force) :] = np.minimum(least[types.cost(force) :], target.loss(force))
    for box, forces in chunks(most, progress):
        if not target.keeps_land and ((floor := target.least_loss(box)) is None or floor > least[types.cost(box.low)]):
            continue
        costs, losses = cost_of(forces, types.prices), exhaustive.losses(forces)
        rows = np.flatnonzero(losses <= least[costs])
        np.minimum.at(least, costs[rows], losses[rows])
        least = np.minimum.accumulate(least)
        is_on_it = (losses[rows] == least[costs[rows]]) & (losses[rows] < np.append(FAILED, least)[costs[rows]])
        rows = in_order(rows[is_on_it], forces, costs)
        for row in rows[np.unique(costs[rows], return_index=True)[1]].tolist():
            force, loss = force_at(forces, row), int(losses[row])
            front[force] = int(costs[row]), loss
            target.judged.setdefault(force, Judgement(1, loss))
            target.on_success(force)
    return front
