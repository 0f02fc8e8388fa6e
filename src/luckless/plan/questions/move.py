"""A whole combat move: the sharing of one pool with the best total net. A target may be left alone."""

from functools import partial

from luckless.plan.questions.split import SplitSearch
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.boxes import count_up_to
from luckless.plan.search.forces import Force, with_count
from luckless.progress import TooHard
from luckless.rules.forces.army import Army

MOST_TARGETS = 8
_MOST_FORCES = 4_000_000  # of all targets together, which keeps their tables within 500 MB
_MOST_ONE_BY_ONE = 200_000  # of those, where each takes a battle of its own
_A_LONG_SEARCH = 300_000  # forces
_WORTH_ITS_PLACE = 0.05  # of its cost: what a unit must add to a rough plan, which leaves the rest for later targets


class MoveSearch(SplitSearch):
    most_targets = MOST_TARGETS

    def _pool_for(self, number: int) -> Army:
        return super()._pool_for(number).with_keys(break_off_best=True)

    def run(self) -> None:
        from luckless.plan.exhaustive.bulk import IntArray
        from luckless.plan.exhaustive.means import suits_one_lineup
        from luckless.plan.exhaustive.nets import best_shares, nets_of, scores_of

        sizes = [count_up_to(target.most) for target in self.targets]
        one_by_one = sum(size for size, it in zip(sizes, self.targets, strict=True) if not suits_one_lineup(it))
        if self.watch.deadline or sum(sizes) + 50 * one_by_one > _A_LONG_SEARCH:  # so that there is something to show
            self._roughly()
        if sum(sizes) > _MOST_FORCES or one_by_one > _MOST_ONE_BY_ONE:
            raise TooHard

        def progress(done: float) -> None:
            self.report((sum(sizes[: len(tables)]) + done * sizes[len(tables)]) / sum(sizes))

        tables: list[IntArray] = []
        lands_alone = []
        for target in self.targets:
            nets = nets_of(target, progress)
            lands_alone.append(nets[self.types.none] > 0)  # as only a fleet can
            nets[self.types.none] = max(0, nets[self.types.none])
            tables.append(scores_of(nets, self.types.prices, self.types.cost(self.whole)))
        shares = best_shares(tables, self.whole, self.report) if self.whole else [()] * len(tables)
        self._keep({number: force for number, force in enumerate(shares) if any(force) or lands_alone[number]})
        self.proven = True

    def _roughly(self) -> None:
        """Give each target in turn all that is left, and then take away what adds little."""
        for number, target in enumerate(self.targets):
            merit, force = partial(self._merit, target), tuple(map(min, target.most, self._spare()))
            for place in sorted(range(len(force)), key=lambda i: -self.types.prices[i]):
                self.watch(0)
                counts = {0, force[place] // 4, force[place] // 2, 3 * force[place] // 4, force[place]}
                force = max((with_count(force, place, it) for it in sorted(counts)), key=merit)
            if merit(force) > 0:
                self._keep(self.shares | {number: force})

    def _merit(self, target: Attacks, force: Force) -> float:
        may_go = target.question.fleets or target.can_attack(force)
        return target.net(force) - _WORTH_ITS_PLACE * self.types.cost(force) if may_go else 0
