"""The force within a pool that takes a target at the least cost, or with the least loss."""

from itertools import product
from typing import Literal, NamedTuple

from luckless.plan.search import Box, Interrupted, Point, Rank, affordable, best_first, enough, with_count
from luckless.plan.target import Shelf, Target, tie_break
from luckless.play.fight import Fight
from luckless.progress import Progress, unheard
from luckless.rules.counts import without
from luckless.rules.forces.army import MOST_UNITS, Army
from luckless.rules.forces.setup import Rules
from luckless.rules.invasion import Fleets

Least = Literal["cost", "loss"]
_MOST_FOR_A_SHORTFALL = 25_000  # battles; the answer, that there is no plan, should not wait long on this hint


class _Enough(Exception):
    pass


class Choice(NamedTuple):
    force: dict[str, int]
    cost: int
    loss: int


class AttackPlan(NamedTuple):
    least: Least
    hold: int
    best: Choice
    home: dict[str, int]
    fight: Fight
    alternatives: list[Choice]
    battles: int
    proven: bool = True


class NoAttack(NamedTuple):
    at_sea: bool
    hold: int
    add: dict[str, int] | None  # None if nothing within the limit of units would do
    cost: int = 0
    proven: bool = True


def plan_attack(
    rules: Rules,
    pool: Army,
    defender: Army,
    least: Least = "cost",
    hold: int = 0,
    progress: Progress = unheard,
    fleets: Fleets | None = None,
) -> AttackPlan | NoAttack:
    target = Target(rules, pool, defender, hold, fleets=fleets)
    most = target.most(pool.units)
    best, others = None, []
    try:
        target.trial(most)
        best = best_force(target, most, least, progress)
        if best is not None:
            others = _alternatives(target, most, best, least, progress)
    except KeyboardInterrupt:
        so_far = best or _best_so_far(target, least)
        raise Interrupted(so_far and _plan(target, most, so_far, least, [], best is not None)) from None
    if best is None:
        return _shortfall(target, progress)
    return _plan(target, most, best, least, others, True)


def _rank(least: Least, cost: int, loss: int, force: Point) -> Rank:
    return (cost, loss, *tie_break(force)) if least == "cost" else (loss, cost, *tie_break(force))


def _best_so_far(target: Target, least: Least) -> Point | None:
    ranked = ((_rank(least, target.shelf.cost(force), loss, force), force) for force, loss in target.winners())
    return min(ranked, default=((), None))[1]


def best_force(
    target: Target, most: Point, least: Least, progress: Progress, budget: int | None = None
) -> Point | None:
    shelf = target.shelf
    limit = shelf.cost(most) if budget is None else budget

    def bound(box: Box) -> tuple[Rank, Box] | None:
        nonlocal limit
        cost = shelf.cost(box[0])
        if cost > limit:
            return None
        box = affordable(box, shelf.prices, limit - cost)
        loss = target.least_loss(box)
        if loss is None:
            return None
        if least == "cost" and loss:  # a loss is known only once the box's largest force has won
            limit = min(limit, shelf.cost(box[1]))
        return _rank(least, cost, loss, box[0]), box

    return best_first(target.boxes(most), bound, target.unbounded, shelf.prices, progress)


def _alternatives(target: Target, most: Point, best: Point, least: Least, progress: Progress) -> list[Point]:
    """The other end of the trade between cost and loss, and the least loss on two budgets between."""
    other = best_force(target, most, "loss" if least == "cost" else "cost", progress)
    assert other is not None
    low, high = sorted(map(target.shelf.cost, (best, other)))
    found = {other}
    for budget in {low + (high - low) // 5, (low + high) // 2} - {low, high}:
        found.add(best_force(target, most, "loss", progress, budget) or best)
    return sorted(found - {best}, key=target.shelf.cost)


def _plan(target: Target, most: Point, best: Point, least: Least, others: list[Point], proven: bool) -> AttackPlan:
    shelf = target.shelf
    first, *rest = (Choice(shelf.counts(f), shelf.cost(f), target.trial(f).loss) for f in (best, *others))
    home = without(target.pool.units, first.force)
    return AttackPlan(least, target.hold, first, home, target.fight(best), rest, target.battles, proven)


def _shortfall(failed: Target, progress: Progress) -> NoAttack:
    """The cheapest purchase with which some part of the pool would do."""
    edition, pool = failed.rules.edition, failed.pool
    on_sale = [unit for unit in edition.units.values() if failed.may_send(unit)]
    shelf = Shelf(edition, (unit.name for unit in on_sale))
    target = Target(failed.rules, pool, failed.defender, failed.hold, shelf, failed.fleets)
    owned = shelf.point(pool.units)

    def extra(force: Point) -> Point:
        return tuple([max(0, count - own) for count, own in zip(force, owned, strict=True)])

    def answer(force: Point, proven: bool) -> NoAttack:
        return NoAttack(target.at_sea, target.hold, shelf.counts(extra(force)), shelf.cost(extra(force)), proven)

    known = _enough_of_one_type(target, owned)
    if not known:
        return NoAttack(target.at_sea, target.hold, None)
    best = min(known, key=lambda force: shelf.cost(extra(force)))

    def bound(box: Box) -> tuple[Rank, Box] | None:
        nonlocal best
        if target.battles > _MOST_FOR_A_SHORTFALL:
            raise _Enough
        bought = extra(box[0])
        spare = shelf.cost(extra(best)) - shelf.cost(bought)
        if spare < 0:
            return None
        box = (box[0], affordable((tuple(map(max, box[0], owned)), box[1]), shelf.prices, spare)[1])
        loss = target.least_loss(box)
        if loss is None:
            return None
        if loss and shelf.cost(extra(box[1])) < shelf.cost(extra(best)):
            best = box[1]
        return (shelf.cost(bought), *tie_break(bought), -sum(box[1])), box

    try:
        boxes = target.boxes((MOST_UNITS,) * len(owned))
        return answer(best_first(boxes, bound, target.unbounded, shelf.prices, progress) or best, True)
    except _Enough:
        return answer(best, False)
    except KeyboardInterrupt:
        raise Interrupted(answer(best, False)) from None


def _enough_of_one_type(target: Target, owned: Point) -> list[Point]:
    """Forces that win with more of one type, to put a ceiling on the search."""
    found = []
    for place, base in product(range(len(owned)), (owned, target.shelf.none)):

        def more(count: int, place: int = place, base: Point = base) -> Point:
            return with_count(base, place, base[place] + count)

        if count := enough(lambda count: target.trial(more(count)).taken, MOST_UNITS - sum(base)):
            found.append(more(count))
    return found
