"""The cheapest addition to a defence that holds with a given chance, or the best that a budget buys."""

from luckless.odds.backward import CHANCE
from luckless.plan.judges.probabilities import Probabilities
from luckless.plan.questions.defence import Defence, NoDefence
from luckless.plan.search.attacks import tie_break
from luckless.plan.search.boxes import Box, Force, Interrupted, Rank, affordable, best_first
from luckless.plan.with_luck.plans import LuckyDefence, outlook
from luckless.plan.with_luck.target import NEAR, in_steps
from luckless.progress import UNWATCHED, Watch
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules
from luckless.rules.operation.invasion import Fleets
from luckless.rules.protocol import DEFENDER


class _Defence(Defence):
    """What it loses is the chance that the place falls."""

    wanted = 0.0
    chances: Probabilities

    def falls(self, force: Force) -> float:
        return self.chances.of(self.setup(force), CHANCE)

    def judge(self, force: Force) -> int | None:
        falls = self.falls(force)
        return in_steps(falls) if 1 - falls >= self.wanted - NEAR else None

    def best_for(self, budget: int) -> Force | None:
        types, leader = self.types, (in_steps(2), 0)

        def bound(box: Box) -> tuple[Rank, Box] | None:
            nonlocal leader
            cost = types.cost(box[0])
            if cost > budget or sum(box[0]) > self.room:
                return None
            low, high = box = affordable(box, types.prices, budget - cost)
            is_settled = all(low[i] == high[i] for i in self.unbounded) and sum(high) <= self.room
            falls = in_steps(self.falls(high)) if is_settled else 0
            if is_settled and types.cost(high) <= budget and (falls, types.cost(high)) < leader:
                leader = falls, types.cost(high)
                self.tell(high)
            return (falls, cost, *tie_break(low)), box

        for place, most in enumerate(self.most):  # something to show at once
            one_type = tuple(min(most, budget // types.prices[place]) * (i == place) for i in range(len(self.most)))
            bound((one_type, one_type))
        return best_first([(types.none, self.most)], bound, self.unbounded, types.prices, self.watch)


def plan_defence(
    rules: Rules,
    attacker: Army,
    have: Army,
    pool: Army | None,
    wanted: float | None,
    budget: int | None = None,
    watch: Watch = UNWATCHED,
    fleets: Fleets | None = None,
) -> LuckyDefence | NoDefence:
    search = _Defence(rules, attacker, have, pool, fleets, watch, budget)
    search.wanted, search.chances = wanted or 0, Probabilities(lambda done: search.effort.spend(0), DEFENDER)

    def plan(force: Force, proven: bool) -> LuckyDefence:
        search.effort.watch = UNWATCHED
        found = outlook(
            search.setup(force), 1 - search.falls(force), search.types.counts(force), search.types.cost(force)
        )
        return LuckyDefence(wanted, budget, found, proven)

    try:
        best = search.best_for(budget) if wanted is None and budget is not None else search.cheapest()
    except KeyboardInterrupt as why:
        raise Interrupted(why, search.best and plan(search.best, False)) from None
    return NoDefence(search.at_sea, pool is not None, wanted, budget) if best is None else plan(best, True)
