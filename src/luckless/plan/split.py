"""Sharing one pool among several battles."""

from collections.abc import Sequence
from itertools import combinations, product
from math import prod
from operator import le, sub
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.plan.attack import Choice, best_force
from luckless.plan.search import Interrupted, Point, with_count
from luckless.plan.target import Shelf, Target, tie_break
from luckless.play.fight import Fight
from luckless.progress import Progress, unheard
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import left_behind
from luckless.rules.forces.setup import Rules
from luckless.rules.protocol import ATTACKER

MOST_TARGETS = 4
_LOSS = 1 << 40  # a score is loss * _LOSS + cost, so that scores add up and loss comes first
_NEVER = 1 << 100


class Share(NamedTuple):
    defender: Army
    choice: Choice | None  # None: not attacked
    fight: Fight | None


class SplitPlan(NamedTuple):
    shares: list[Share]
    home: dict[str, int]
    battles: int
    proven: bool = True

    @property
    def cost(self) -> int:
        return sum(share.choice.cost for share in self.shares if share.choice)

    @property
    def loss(self) -> int:
        return sum(share.choice.loss for share in self.shares if share.choice)


class _Front:
    """For one target, the best score within any part of the pool, and the forces that achieve it.

    A force is dropped when a part of it scores no worse, since that part can always stand in for it.
    """

    def __init__(self, target: Target, progress: Progress) -> None:
        self.target = target
        self.most = most = target.most(target.pool.units)
        self.forces: list[tuple[int, Point]] = []
        # Forces are tried a line at a time, along the most numerous ground type: there bounds.py holds.
        self.along = max(target.ground or range(len(most)), key=lambda i: most[i])
        self._within: dict[Point, list[int]] = {}
        counts = [range(1 if i == self.along else count + 1) for i, count in enumerate(most)]
        lines = prod(map(len, counts))
        for number, foot in enumerate(product(*counts)):
            self._try_line(foot)
            progress(number / lines)
        self.forces.sort(key=lambda entry: (entry[0], tie_break(entry[1])))

    def _try_line(self, foot: Point) -> None:
        target, along, length = self.target, self.along, self.most[self.along] + 1
        smaller = [self._within[with_count(foot, i, count - 1)] for i, count in enumerate(foot) if count]
        within = [min(scores) for scores in zip(*smaller, strict=True)] if smaller else [_NEVER] * length
        self._within[foot] = within
        # Proof 1 needs one `keep_land` unit for the whole box, so the force without this type stands alone.
        boxes = [(1, length - 1), (0, 0)] if length > 1 else [(0, 0)]
        best = _NEVER
        while boxes:
            first, last = boxes.pop()
            low, high = with_count(foot, along, first), with_count(foot, along, last)
            cost, known = target.shelf.cost(low), min(best, within[first])
            loss = target.least_loss((low, high)) if cost < known else None
            if loss is not None and loss * _LOSS + cost < known:
                if first < last:
                    boxes += [((first + last) // 2 + 1, last), (first, (first + last) // 2)]
                    continue
                best = loss * _LOSS + cost
                self.forces.append((best, low))
            within[first : last + 1] = [min(best, score) for score in within[first : last + 1]]

    def within(self, pool: Point) -> int:
        pool = tuple(map(min, pool, self.most))
        return self._within[with_count(pool, self.along, 0)][pool[self.along]]


class _Sharing:
    def __init__(self, fronts: Sequence[_Front], progress: Progress) -> None:
        self.fronts, self.progress = fronts, progress
        self.score = _NEVER
        self.best: list[Point] | None = None
        self._reached: dict[tuple[int, Point], int] = {}

    def share(self, pool: Point, shares: list[Point], score: int = 0) -> None:
        """No target can score better than with all that is left, so the sum of those scores is a bound."""
        front, *later = self.fronts[len(shares) :]
        if score >= self._reached.get((len(shares), pool), _NEVER):
            return
        self._reached[len(shares), pool] = score
        floor = sum(other.within(pool) for other in later)
        for number, (own, force) in enumerate(front.forces):
            if score + own + floor >= self.score:
                return
            if not all(map(le, force, pool)):
                continue
            if not later:
                self.score, self.best = score + own, [*shares, force]
                return
            left = tuple(map(sub, pool, force))
            if score + own + sum([other.within(left) for other in later]) < self.score:
                self.share(left, [*shares, force], score + own)
            if not shares:
                self.progress(number / len(front.forces))


def plan_split(rules: Rules, pool: Army, defenders: Sequence[Army], progress: Progress = unheard) -> SplitPlan:
    if not 1 <= len(defenders) <= MOST_TARGETS:
        raise BadInput(f"a pool is shared among 1 to {MOST_TARGETS} battles, not {len(defenders)}.", "against")
    if not pool.units:
        raise BadInput("the pool needs at least one unit, such as '3 inf'.", "from")
    shelf = Shelf(rules.edition, pool.units)
    targets = [Target(rules, pool, defender, shelf=shelf) for defender in defenders]
    whole = shelf.point(pool.units)
    shares: dict[int, Point] = {}
    try:
        # One target after another, so that there is something to show if the full search is stopped.
        left = whole
        for i, target in enumerate(targets):
            if force := best_force(target, target.most(shelf.counts(left)), "cost", progress):
                shares[i], left = force, tuple(map(sub, left, force))
        fronts = [_Front(target, progress) for target in targets]
        for count in range(len(targets), 0, -1):
            for chosen in combinations(range(len(targets)), count):
                sharing = _Sharing([fronts[i] for i in chosen], progress)
                try:
                    sharing.share(whole, [])
                finally:
                    shares = dict(zip(chosen, sharing.best, strict=True)) if sharing.best else shares
                if sharing.best:
                    return _plan(targets, shares, True)
    except KeyboardInterrupt:
        raise Interrupted(_plan(targets, shares, False) if shares else None) from None
    return _plan(targets, {}, True)


def _plan(targets: list[Target], shares: dict[int, Point], proven: bool) -> SplitPlan:
    shelf = targets[0].shelf
    home = targets[0].pool
    plans = []
    for i, target in enumerate(targets):
        if force := shares.get(i):
            choice = Choice(shelf.counts(force), shelf.cost(force), target.trial(force).loss)
            target.pool = home  # so that no ally's unit is sent twice
            done = target.fight(force)
            plans.append(Share(target.defender, choice, done))
            home = left_behind(home, done.result.setup.armies[ATTACKER])
        else:
            plans.append(Share(target.defender, None, None))
    return SplitPlan(plans, shelf.counts(shelf.point(home.units)), sum(target.battles for target in targets), proven)
