"""Sharing one pool among several battles."""

from itertools import combinations, zip_longest
from operator import add, sub

from luckless.cores import on_every_core
from luckless.errors import BadInput, KeyPath, rewording
from luckless.hints import hint
from luckless.plan.questions.search import Search
from luckless.plan.result import Check, Plan
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.best import check, effort_for_checks
from luckless.plan.search.boxes import count_up_to
from luckless.plan.search.forces import Force, with_count
from luckless.progress import Progress, TooHard, Watch
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import left_behind
from luckless.scenario import Question

MOST_TARGETS = 4
_AT_A_TIME = 3  # targets
_MOST_FORCES = 30_000_000  # of all targets together, which keeps their tables within 500 MB; half that with luck


class SplitSearch(Search):
    """It takes the most targets, earlier ones first, and then has the best sum of the scores of scoring.py.

    A target's fleet is no part of the pool. Its share is what walks or flies in beside the landing, which may be none.
    """

    most_targets = MOST_TARGETS

    def __init__(self, question: Question, watch: Watch) -> None:
        super().__init__(question, watch)
        if not 1 <= (count := len(question.against)) <= self.most_targets:
            more = hint(" {} takes more.", "aim", "trade") if count and not question.aims_at_the_trade else ""
            raise BadInput(f"a pool is shared among 1 to {self.most_targets} battles, not {count}.{more}", "against")
        if not (question.pool and (question.pool.units or any(question.fleets_by_target))):
            raise BadInput("the pool needs at least one unit, such as '3 inf'.", "from")
        self.pool, self.is_limited = question.pool, False
        self.targets: list[Attacks] = []
        targets = zip_longest(question.against, question.reach, question.fleets_by_target, question.places)
        for defender, reach, fleets, place in targets:
            with rewording(self._about_this_target):
                own = question._replace(against=(defender,), fleets=fleets, places=(place,))
                target = Attacks(own._replace(pool=self._pool_for(len(self.targets))), self.effort)
            most = target.most if reach is None else tuple(map(min, target.most, target.types.force(reach)))
            self.is_limited |= most != target.most
            target.most = most
            self.targets.append(target)
        self.types, self.has_luck = target.types, target.judge.has_luck
        self.whole = self.types.force(self.pool.units)
        self.shares: dict[int, Force] = {}  # the best so far, by the target's number
        self.checks: dict[int, Check] = {}

    def _pool_for(self, number: int) -> Army:
        """Return the pool with what is at stake at this target."""
        stake, place = self.question.stake_at(number), self.question.place_at(number)
        by_default = place.value if place and (stake.threat or self.question.aims_at_the_trade) else 0
        return self.pool._replace(threat=stake.threat, prize=by_default if stake.value is None else stake.value)

    def _about_this_target(self, error: BadInput) -> BadInput:
        keys: dict[KeyPath, str] = {("defender",): "against", ("threat",): "threat"}
        key = keys.get(error.path)
        return BadInput(error.why, key, len(self.targets)) if key else error

    def run(self) -> None:
        if self.has_luck:  # either way, so that there is something to show at once
            self._deal_by_chance()
        else:
            self._serve_in_turn()
        self._share()
        self.proven = True
        self._assign_owners()
        effort, spare = effort_for_checks(self.watch), self._spare()
        for number, force in self.shares.items():
            target = self.targets[number]
            if not self.has_luck and not target.judge.is_sure:
                target.most = tuple(map(min, target.most, map(add, force, spare)))
                self.checks[number] = check(target, force, effort)

    def _spare(self) -> Force:
        return tuple(map(sub, self.whole, map(sum, zip(self.types.none, *self.shares.values(), strict=True))))

    def _keep(self, shares: dict[int, Force]) -> None:
        self.shares = shares
        self.watch.found(" | ".join(map(self.types.priced, shares.values())))

    def _serve_in_turn(self) -> None:
        """Give each target a cheap force from what the earlier ones have left."""
        for number, target in enumerate(self.targets):
            if force := target.a_cheap_winner(tuple(map(min, target.most, self._spare())), self.watch):
                self._keep(self.shares | {number: force})

    def _deal_by_chance(self) -> None:
        """Give each unit to the target where the chance is lowest."""
        targets, shares = self.targets, [self.types.none] * len(self.targets)
        for place, count in enumerate(self.whole):
            for _ in range(count):
                self.watch(0)
                if open_to := [i for i, force in enumerate(shares) if force[place] < targets[i].most[place]]:
                    i = min(open_to, key=lambda i: (targets[i].judgement(shares[i]).chance, sum(shares[i])))
                    shares[i] = with_count(shares[i], place, shares[i][place] + 1)
            self._keep({i: force for i, force in enumerate(shares) if targets[i].judgement(force).chance})

    def _share(self) -> None:
        if not self.whole:  # each fleet lands alone
            self._keep({i: () for i, target in enumerate(self.targets) if target.judgement(()).chance})
            return
        if sum(count_up_to(target.most) for target in self.targets) > _MOST_FORCES // (1 + self.has_luck):
            raise TooHard
        from luckless.plan.exhaustive.scoring import table_of
        from luckless.plan.exhaustive.sharing import Scores, Sharing

        def score(target: Attacks, progress: Progress) -> Scores:
            target.weighs_losses = target.judge.is_sure
            return Scores(table_of(target, self.types.cost(self.whole), progress))

        # With luck each table takes every core, and the engine alone would gain nothing.
        scores = on_every_core(
            score, self.targets, self.watch, _AT_A_TIME if all(it.suits_bulk for it in self.targets) else 1
        )
        for count in range(len(self.targets), 0, -1):
            for chosen in combinations(range(len(self.targets)), count):
                sharing = Sharing([scores[i] for i in chosen], self.watch)
                try:
                    sharing.share(self.whole)
                finally:
                    if sharing.best:
                        self._keep(dict(zip(chosen, sharing.best, strict=True)))
                if sharing.best:
                    return
        self.shares = {}

    def _assign_owners(self) -> Army:
        """Have each target draw on what the earlier ones leave, so that no ally's unit goes twice. Return the rest."""
        home = self.pool
        for number, force in self.shares.items():
            self.targets[number].draw_on(home)
            home = left_behind(home, self.targets[number].army(force))
        return home

    def plan(self) -> Plan:
        home = self.types.counts(self.types.force(self._assign_owners().units))
        if not self.shares and not self.proven:
            return Plan(self.question, self.proven, home=self.pool.units)
        picks = [
            target.pick(self.shares[i], self.checks.get(i)) if i in self.shares else None
            for i, target in enumerate(self.targets)
        ]
        battles = sum(target.battles for target in self.targets)
        return Plan(self.question, self.proven, picks, battles, home=home, is_limited=self.is_limited)
