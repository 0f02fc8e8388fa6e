"""The force within a pool that takes a target at the least cost, or with the least loss."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from luckless.plan.judges.sure import EFFORT_FOR_A_CHECK, Check, SureTarget, checked, on_best_play
from luckless.plan.questions.shortfall import NoAttack, shortfall
from luckless.plan.search.attacks import Target, UnitTypes, tie_break
from luckless.plan.search.boxes import Box, Force, Interrupted, Rank, affordable, best_first, size
from luckless.play.fight import Fight
from luckless.play.tactics.best_play import Effort, TooHard
from luckless.progress import UNWATCHED, OutOfTime, Progress, Watch
from luckless.rules.counts import without
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules
from luckless.rules.operation.invasion import Fleets

Least = Literal["cost", "loss"]
MOST_IN_BULK = 60_000_000  # forces
_BATTLES_A_FORCE = 1 / 750  # what a force costs in bulk, measured in battles of the engine
_BATTLES_TO_START = 500  # and what it costs to begin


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
    check: Check = Check(None)


class _Slow(Exception):
    """The bounds prune too little to beat a census."""


def target_for(
    rules: Rules,
    pool: Army,
    defender: Army,
    watch: Watch,
    hold: int = 0,
    types: UnitTypes | None = None,
    fleets: Fleets | None = None,
) -> Target:
    is_sure = pool.orders.best_play and defender.orders.best_play
    return (SureTarget if is_sure else Target)(rules, pool, defender, hold, types, fleets, Effort(watch))


def plan_attack(
    rules: Rules,
    pool: Army,
    defender: Army,
    least: Least = "cost",
    hold: int = 0,
    watch: Watch = UNWATCHED,
    fleets: Fleets | None = None,
) -> AttackPlan | NoAttack:
    target = target_for(rules, pool, defender, watch, hold=hold, fleets=fleets)
    most, leader = target.most(pool.units), Leader(target, least, watch)
    best, others = None, []
    try:
        if isinstance(target, SureTarget):
            best = best_after_a_guess(target, most, "cost", watch)
            target.weigh_losses()
            best = best and best_force(target, most, least, watch, target.types.cost(best) if least == "cost" else None)
        else:
            target.trial(most)
            search = _Search(target, most, watch)
            best = search.best(least)
            others = [] if best is None else _alternatives(target, search.best, best, least)
    except (KeyboardInterrupt, TooHard) as why:
        so_far, is_proven = best or leader.force, best is not None and not isinstance(target, SureTarget)
        raise Interrupted(why, so_far and _plan(target, so_far, least, [], is_proven)) from None
    if best is None:
        return shortfall(target, watch)
    plan = _plan(target, best, least, others, True)
    return plan if isinstance(target, SureTarget) else plan._replace(check=check(target, best, most, watch))


def check(target: Target, force: Force, most: Force, watch: Watch, effort: Effort | None = None) -> Check:
    """If best play beats the force, with the cheapest sure one that there is time to find."""
    effort, found = effort or Effort(watch, EFFORT_FOR_A_CHECK), Check(None)
    with suppress(OutOfTime):
        found = checked(target.setup(force), True, effort, target.hold)
    if found.sure is not False:
        return found
    armies = on_best_play(target.pool), on_best_play(target.defender)
    sure = SureTarget(target.rules, *armies, target.hold, target.types, target.fleets, effort)
    leader = Leader(sure, "cost", UNWATCHED)
    try:
        best, is_cheapest = best_after_a_guess(sure, most, "cost", watch), True
    except (OutOfTime, TooHard):
        best, is_cheapest = leader.force, False
    return found.beside(sure.types, best, is_cheapest)


def rank(least: Least, cost: int, loss: int, force: Force) -> Rank:
    return (cost, loss, *tie_break(force)) if least == "cost" else (loss, cost, *tie_break(force))


class Leader:
    """The best force that has been seen to win, which is told to whoever watches."""

    def __init__(self, target: Target, least: Least, watch: Watch) -> None:
        self.force: Force | None = None
        self._target, self._least, self._watch = target, least, watch
        self._rank: Rank = ()
        target.on_a_win = self._consider

    def _consider(self, force: Force) -> None:
        types = self._target.types
        own = rank(self._least, types.cost(force), self._target.trial(force).loss, force)
        if self.force is None or own < self._rank:
            self.force, self._rank = force, own
            self._watch.found(types.priced(force))


def best_force(
    target: Target, most: Force, least: Least, progress: Progress, budget: int | None = None
) -> Force | None:
    types = target.types
    limit = types.cost(most) if budget is None else budget

    def bound(box: Box) -> tuple[Rank, Box] | None:
        nonlocal limit
        cost = types.cost(box[0])
        if cost > limit:
            return None
        box = affordable(box, types.prices, limit - cost)
        loss = target.least_loss(box)
        if loss is None:
            return None
        if (narrowed := target.narrowed(box)) != box:
            return bound(narrowed)
        if least == "cost":
            limit = min([limit, *(types.cost(f) for f in (box[1], target.slimmest(box)) if target.is_known_to_win(f))])
        return rank(least, cost, loss, box[0]), box

    return best_first(target.without_dearer_twins(target.boxes(most)), bound, target.unbounded, types.prices, progress)


def best_after_a_guess(target: Target, most: Force, least: Least, watch: Watch) -> Force | None:
    """A good force first, since its cost limits the search."""
    start = target.a_cheap_winner(most, watch)
    return best_force(target, most, least, watch, target.types.cost(start) if start and least == "cost" else None)


class _Search:
    """By the bounds for as long as that is quicker, and then by a census of the whole pool."""

    def __init__(self, target: Target, most: Force, watch: Watch) -> None:
        self.target, self.most, self.watch = target, most, watch
        forces = size((target.types.none, most))
        may_count = target.suits_bulk and _BATTLES_TO_START < forces <= MOST_IN_BULK
        self._patience = _BATTLES_TO_START + forces * _BATTLES_A_FORCE if may_count else float("inf")
        self._patience = 0 if may_count and not target.bounded else self._patience
        self._front: list[tuple[int, int, Force]] | None = None

    def _watch(self, done: float) -> None:
        self.watch(done)
        if self.target.battles > self._patience:
            raise _Slow

    def best(self, least: Least, budget: int | None = None) -> Force | None:
        if self._front is None:
            with suppress(_Slow):
                return best_force(self.target, self.most, least, self._watch, budget)
            from luckless.plan.exhaustive.pareto import pareto_front

            self._front = pareto_front(self.target, self.most, self.watch)
        within = ((rank(least, *entry), entry[2]) for entry in self._front if budget is None or entry[0] <= budget)
        return min(within, default=((), None))[1]


def _alternatives(target: Target, search: Callable[..., Force | None], best: Force, least: Least) -> list[Force]:
    """The other end of the trade between cost and loss, and the least loss on two budgets between."""
    other = search("loss" if least == "cost" else "cost")
    assert other is not None
    low, high = sorted(map(target.types.cost, (best, other)))
    found = {other}
    for budget in {low + (high - low) // 5, (low + high) // 2} - {low, high}:
        found.add(search("loss", budget) or best)
    return sorted(found - {best}, key=target.types.cost)


def _plan(target: Target, best: Force, least: Least, others: list[Force], proven: bool) -> AttackPlan:
    types, done = target.types, target.fight(best)
    first = Choice(types.counts(best), types.cost(best), done.result.sides[0].ipc_lost)
    rest = [Choice(types.counts(force), types.cost(force), target.trial(force).loss) for force in others]
    home, check = without(target.pool.units, first.force), Check(isinstance(target, SureTarget) or None)
    return AttackPlan(least, target.hold, first, home, done, rest, target.battles, proven, check)
