"""The best of the candidates for an attack or a defence, and how it fares against best play."""

from contextlib import suppress
from typing import Generic, TypeVar

from luckless.plan.judges.judge import Rank
from luckless.plan.judges.sure import SureJudge
from luckless.plan.result import Check
from luckless.plan.search.boxes import Box, affordable, best_first
from luckless.plan.search.candidates import Candidates
from luckless.plan.search.forces import Force, tie_break
from luckless.play.tactics.best_play import Effort
from luckless.progress import UNWATCHED, GaveUp, Progress, Watch
from luckless.scenario import Least

_EFFORT_FOR_A_CHECK = 2_500  # steps of the search: nobody asked for it, so it must not keep the plan waiting

Candidate = TypeVar("Candidate")


class Leader(Generic[Candidate]):
    """The best candidate so far, which is the answer if the search is stopped."""

    def __init__(self) -> None:
        self.best: Candidate | None = None
        self.rank: Rank = ()

    def offer(self, candidate: Candidate, rank: Rank) -> bool:
        """Tell whether the candidate takes the lead. A tie keeps the earlier one."""
        if is_better := self.best is None or rank < self.rank:
            self.best, self.rank = candidate, rank
        return is_better


def rank(least: Least, cost: int, loss: int, force: Force) -> Rank:
    return (cost, loss, *tie_break(force)) if least == Least.COST else (loss, cost, *tie_break(force))


def follow(candidates: Candidates, least: Least, watch: Watch) -> Leader[Force]:
    """Return a leader that hears of every force that succeeds within the budget, and tells `watch` of the best."""
    leader, types, budget = Leader[Force](), candidates.types, candidates.question.budget

    def consider(force: Force) -> None:
        is_affordable = budget is None or types.cost(force) <= budget
        if is_affordable and leader.offer(force, rank(least, types.cost(force), candidates.loss(force), force)):
            watch.found(types.priced(force))

    candidates.on_success = consider
    return leader


def best_force(candidates: Candidates, least: Least, progress: Progress, budget: int | None = None) -> Force | None:
    """Return the force that is proven best of those that succeed within the budget, or None if none does."""
    types = candidates.types
    limit = types.cost(candidates.most) if budget is None else budget

    def bound(box: Box) -> tuple[Rank, Box] | None:
        nonlocal limit
        cost = types.cost(box.low)
        if cost > limit:
            return None
        box = affordable(box, types.prices, limit - cost)
        loss = candidates.least_loss_for(box, limit - cost)
        if loss is None:
            return None
        if (narrowed := candidates.narrow(box)) != box:
            return bound(narrowed)
        if least == Least.COST:
            limit = min([limit, *map(types.cost, filter(candidates.has_succeeded, candidates.likely_successes(box)))])
        return rank(least, cost, loss, box.low), box

    return best_first(candidates.boxes(), bound, candidates.unbounded, types.prices, progress)


def cheapest_force(candidates: Candidates, progress: Progress) -> Force | None:
    return best_force(candidates, Least.COST, progress, candidates.find_a_ceiling(progress))


def effort_for_checks(watch: Watch) -> Effort:
    return Effort(watch, _EFFORT_FOR_A_CHECK)


def check(candidates: Candidates, force: Force, effort: Effort) -> Check:
    """Put a force that succeeds by standing orders to best play. If it is beaten, look for the cheapest sure one."""
    judge = SureJudge(candidates.judge.role, effort, candidates.judge.hold, candidates.defender.has_yet_to_scramble)
    try:
        if not (operation := judge.failure_in(candidates.operation(force))):
            return Check(sure=True)
    except GaveUp:
        return Check(sure=None)
    reply = judge.deciding_line(operation, effort_for_checks(effort.watch))
    beaten = Check(sure=False, reply=reply if reply.proven else None)
    attacker, defender = (army.with_keys(best_play=True) for army in (candidates.attacker, candidates.defender))
    sure = candidates.between(attacker, defender, effort)
    leader, best = follow(sure, Least.COST, UNWATCHED), None
    with suppress(GaveUp):
        best = cheapest_force(sure, effort.watch)
        beaten = beaten._replace(is_cheapest=True)
    best = best or leader.best
    return beaten if best is None else beaten._replace(instead=sure.types.counts(best), cost=sure.types.cost(best))
