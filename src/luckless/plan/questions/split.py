"""Sharing one pool among several battles."""

from collections.abc import Sequence
from itertools import combinations
from operator import add, sub
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.plan.judges.sure import EFFORT_FOR_A_CHECK, Check, SureTarget
from luckless.plan.questions.attack import Choice, check, target_for
from luckless.plan.search.attacks import Target, UnitTypes
from luckless.plan.search.boxes import Force, Interrupted, size
from luckless.play.fight import Fight
from luckless.play.tactics.best_play import Effort, TooHard
from luckless.progress import UNWATCHED, Watch
from luckless.rules.counts import Counts
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import left_behind
from luckless.rules.forces.setup import Rules
from luckless.rules.protocol import ATTACKER

MOST_TARGETS = 4
MOST_FORCES = 30_000_000  # of all targets together, which keeps their tables within 500 MB

Shares = dict[int, Force]  # by the target's number


class Share(NamedTuple):
    defender: Army
    choice: Choice | None  # None: not attacked
    fight: Fight | None
    check: Check = Check(None)


class SplitPlan(NamedTuple):
    shares: list[Share]
    home: dict[str, int]
    battles: int
    proven: bool = True
    is_limited: bool = False  # by what can reach a target

    @property
    def cost(self) -> int:
        return sum(share.choice.cost for share in self.shares if share.choice)

    @property
    def loss(self) -> int:
        return sum(share.choice.loss for share in self.shares if share.choice)

    @property
    def sure(self) -> bool | None:
        verdicts = [share.check.sure for share in self.shares if share.choice]
        return False if False in verdicts else all(verdicts) or None


class Splitting:
    def __init__(self, targets: Sequence[Target], reach: Sequence[Counts | None], watch: Watch) -> None:
        self.targets, self.watch, self.types = targets, watch, targets[0].types
        self.whole = self.types.force(targets[0].pool.units)
        limits = [
            self.types.force(counts) if counts is not None else self.whole
            for counts in [*reach, *[None] * len(targets)]
        ]
        self.most = [
            tuple(map(min, target.most(target.pool.units), limit))
            for target, limit in zip(targets, limits, strict=False)
        ]
        self.shares: Shares = {}  # the best so far

    def left_by(self, shares: Shares) -> Force:
        return tuple(map(sub, self.whole, map(sum, zip(self.types.none, *shares.values(), strict=True))))

    def tell(self, shares: Shares) -> None:
        self.shares = shares
        self.watch.found(" | ".join(self.types.priced(force) for force in shares.values()))

    def search(self) -> None:
        """The most targets, earlier ones first, and then the best sum of their scores."""
        if sum(size((self.types.none, most)) for most in self.most) > MOST_FORCES // (
            1 + (self.targets[0].rules.luck != "none")
        ):
            raise TooHard
        from luckless.plan.exhaustive.scoring import table_of
        from luckless.plan.exhaustive.sharing import Scores, Sharing

        scores, cost = [], self.types.cost(self.whole)
        for number, (target, most) in enumerate(zip(self.targets, self.most, strict=True)):

            def progress(done: float, number: int = number) -> None:
                self.watch((number + done) / len(self.targets))

            scores.append(Scores(table_of(target, most, cost, progress)))
        for count in range(len(self.targets), 0, -1):
            for chosen in combinations(range(len(self.targets)), count):
                sharing = Sharing([scores[i] for i in chosen], self.watch)
                try:
                    sharing.share(self.whole)
                finally:
                    if sharing.best:
                        self.tell(dict(zip(chosen, sharing.best, strict=True)))
                if sharing.best:
                    return
        self.shares = {}


def check_split(pool: Army, defenders: Sequence[Army]) -> None:
    if not 1 <= len(defenders) <= MOST_TARGETS:
        raise BadInput(f"a pool is shared among 1 to {MOST_TARGETS} battles, not {len(defenders)}.", "against")
    if not pool.units:
        raise BadInput("the pool needs at least one unit, such as '3 inf'.", "from")


def plan_split(
    rules: Rules, pool: Army, defenders: Sequence[Army], watch: Watch = UNWATCHED, reach: Sequence[Counts | None] = ()
) -> SplitPlan:
    check_split(pool, defenders)
    types = UnitTypes(rules.edition, pool.units)
    splitting = Splitting(
        [target_for(rules, pool, defender, watch, types=types) for defender in defenders], reach, watch
    )
    try:
        # One target after another, so that there is something to show if the full search is stopped.
        for i, (target, most) in enumerate(zip(splitting.targets, splitting.most, strict=True)):
            if force := target.a_cheap_winner(tuple(map(min, most, splitting.left_by(splitting.shares))), watch):
                splitting.tell(splitting.shares | {i: force})
            if isinstance(target, SureTarget):
                target.weigh_losses()
        splitting.search()
    except (KeyboardInterrupt, TooHard) as why:
        raise Interrupted(why, _plan(splitting, False) if splitting.shares else None) from None
    return _plan(splitting, True)


def _plan(splitting: Splitting, proven: bool) -> SplitPlan:
    types, home, plans = splitting.types, splitting.targets[0].pool, []
    spare, effort = splitting.left_by(splitting.shares), Effort(splitting.watch, EFFORT_FOR_A_CHECK)
    for i, target in enumerate(splitting.targets):
        if not (force := splitting.shares.get(i)):
            plans.append(Share(target.defender, None, None))
            continue
        target.pool = home  # so that no ally's unit is sent twice
        done, verdict = target.fight(force), Check(isinstance(target, SureTarget) or None)
        if proven and not verdict.sure:
            verdict = check(
                target, force, tuple(map(min, splitting.most[i], map(add, force, spare))), splitting.watch, effort
            )
        plans.append(
            Share(
                target.defender,
                Choice(types.counts(force), types.cost(force), done.result.sides[ATTACKER].ipc_lost),
                done,
                verdict,
            )
        )
        home = left_behind(home, done.result.setup.armies[ATTACKER])
    battles, is_limited = (
        sum(target.battles for target in splitting.targets),
        any(
            most != target.most(types.counts(splitting.whole))
            for target, most in zip(splitting.targets, splitting.most, strict=True)
        ),
    )
    return SplitPlan(plans, types.counts(types.force(home.units)), battles, proven, is_limited)
