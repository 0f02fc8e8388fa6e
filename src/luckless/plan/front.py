"""The forces that no other beats on both cost and loss, by a census."""

import numpy as np

from luckless.plan.census import FAILED, Census, chunks, cost_of, in_order, point
from luckless.plan.search import Point, size
from luckless.plan.target import Target
from luckless.progress import Progress


def front_of(target: Target, most: Point, progress: Progress) -> list[tuple[int, int, Point]]:
    """Each with its cost and loss. Some that were beaten later are among them."""
    census, shelf, front = Census(target, sum(most)), target.shelf, []
    least = np.full(shelf.cost(most) + 1, FAILED - 1, np.int32)  # item c: the least loss for at most that cost
    for force, loss in target.winners():
        least[shelf.cost(force) :] = np.minimum(least[shelf.cost(force) :], loss)
    done, whole = 0, size((shelf.none, most))
    for box, forces in chunks(most):
        progress(done / whole)
        done += size(box)
        if not target.keeps_land and ((floor := target.least_loss(box)) is None or floor > least[shelf.cost(box[0])]):
            continue
        costs, losses = cost_of(forces, shelf.prices), census.losses(forces)
        rows = np.flatnonzero(losses <= least[costs])
        np.minimum.at(least, costs[rows], losses[rows])
        least = np.minimum.accumulate(least)
        is_on_it = (losses[rows] == least[costs[rows]]) & (losses[rows] < np.append(FAILED, least)[costs[rows]])
        rows = in_order(rows[is_on_it], forces, costs)
        for row in rows[np.unique(costs[rows], return_index=True)[1]].tolist():
            front.append((int(costs[row]), int(losses[row]), point(forces, row)))
            target.note_a_win(front[-1][2], front[-1][1])
    return front
