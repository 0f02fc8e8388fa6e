"""What every force of a pool scores against one target of a split. Lower is better, and scores add up."""

from itertools import product
from math import log, prod

import numpy as np

from luckless.plan.exhaustive.battles import FAILED, Exhaustive, chunks, cost_of
from luckless.plan.exhaustive.bulk import IntArray
from luckless.plan.exhaustive.means import costs_of, means_of, suits_one_lineup
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.boxes import Box, largest_first
from luckless.plan.search.forces import Force, with_count
from luckless.progress import Progress
from luckless.solver.figures import CHANCE

_FEW = 500  # forces, which the engine fights sooner than the arrays are set up
_FEW_WITH_LUCK = 60
_CHUNK = 300_000  # forces at a time: so many keep numpy busy while other targets have their turn
_STEPS = 1e10  # of the logarithm of a chance: chances that are nearer than one of these are a tie


def table_of(target: Attacks, whole_cost: int, progress: Progress) -> IntArray:
    """Score each force by its loss, or its chance, and then its cost. All shares cost at most `whole_cost`."""
    most, scale = target.most, whole_cost + 1
    loses_at_most_its_cost = not (target.judge.has_luck or target.question.fleets)
    is_small = loses_at_most_its_cost and scale * (scale + 1) < 2**31
    kind = np.int32 if is_small else np.int64
    table = np.full([count + 1 for count in most], np.iinfo(kind).max, kind, order="F")  # a chunk is then in one piece
    if target.judge.has_luck:
        _by_chances(target, table, scale, progress)
    elif target.suits_bulk and table.size > _FEW:
        _in_bulk(target, table, scale, progress)
    else:
        _by_lines(target, table, scale, progress)
    return table


def _by_chances(target: Attacks, table: IntArray, scale: int, progress: Progress) -> None:
    """Where no one pass serves them all, take the largest first, since each then answers for its remnants."""
    if table.size > _FEW_WITH_LUCK and suits_one_lineup(target):
        chances = means_of(target, lambda _: CHANCE, progress)
        steps = np.round(-np.log(np.clip(chances, 1e-12, 1)) * _STEPS).astype(np.int64)
        costs = costs_of(target.types.prices, table.shape)
        np.copyto(table, steps * scale + costs, where=chances > 0)
        return
    for force in largest_first(target.most, progress):
        if (chance := target.judgement(force).chance) > 0:
            table[force] = round(-log(min(1.0, max(chance, 1e-12))) * _STEPS) * scale + target.types.cost(force)


def _in_bulk(target: Attacks, table: IntArray, scale: int, progress: Progress) -> None:
    exhaustive = Exhaustive(target, sum(target.most))
    for (low, high), forces in chunks(target.most, progress, _CHUNK):
        part = table[tuple(slice(first, last + 1) for first, last in zip(low, high, strict=True))]
        losses = exhaustive.losses(forces)
        scores = losses.astype(table.dtype) * scale + cost_of(forces, target.types.prices)
        part[...] = np.where(losses == FAILED, np.iinfo(table.dtype).max, scores).reshape(part.shape)


def _by_lines(target: Attacks, table: IntArray, scale: int, progress: Progress) -> None:
    """Search along the most numerous ground type, by bounds.py. A force that a part of it beats is passed over."""
    most = target.most
    along = max(target.ground or range(len(most)), key=lambda i: most[i])
    counts = [range(1 if i == along else count + 1) for i, count in enumerate(most)]
    lines, never = np.moveaxis(table, along, -1), int(np.iinfo(table.dtype).max)

    def line(foot: Force) -> IntArray:
        row: IntArray = lines[foot[:along] + foot[along + 1 :]]
        return row

    for number, foot in enumerate(product(*counts)):
        progress(number / prod(map(len, counts)))
        within, best = line(foot), never
        for i in (i for i, count in enumerate(foot) if count):
            np.minimum(within, line(with_count(foot, i, foot[i] - 1)), out=within)
        # Proof 1 needs one `keep_land` unit for the whole box, so the force without this type stands alone.
        boxes = [(1, most[along]), (0, 0)] if most[along] else [(0, 0)]
        while boxes:
            first, last = boxes.pop()
            low, high = with_count(foot, along, first), with_count(foot, along, last)
            cost, known = target.types.cost(low), min(best, int(within[first]))
            loss = target.least_loss(Box(low, high)) if cost < known else None
            if loss is not None and loss * scale + cost < known:
                if first < last:
                    boxes += [((first + last) // 2 + 1, last), (first, (first + last) // 2)]
                    continue
                best = loss * scale + cost
            np.minimum(within[first : last + 1], best, out=within[first : last + 1])
