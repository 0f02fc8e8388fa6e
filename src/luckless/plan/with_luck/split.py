"""Sharing one pool for the best chance that every battle is won."""

from collections.abc import Sequence

from luckless.plan.questions.split import Splitting, check_split
from luckless.plan.search.attacks import UnitTypes
from luckless.plan.search.boxes import Interrupted, with_count
from luckless.plan.with_luck.plans import LuckySplit, Outlook, outlook
from luckless.plan.with_luck.target import LuckyTarget
from luckless.play.tactics.best_play import Effort, TooHard
from luckless.progress import UNWATCHED, Watch
from luckless.rules.counts import Counts
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import left_behind
from luckless.rules.forces.setup import Rules
from luckless.rules.protocol import ATTACKER


def plan_split(
    rules: Rules, pool: Army, defenders: Sequence[Army], watch: Watch = UNWATCHED, reach: Sequence[Counts | None] = ()
) -> LuckySplit:
    check_split(pool, defenders)
    types, effort = UnitTypes(rules.edition, pool.units), Effort(watch)
    targets = [LuckyTarget(rules, pool, defender, 0, types, None, effort) for defender in defenders]
    splitting = Splitting(targets, reach, watch)

    def plan(proven: bool) -> LuckySplit:
        effort.watch, home = UNWATCHED, pool
        shares: list[tuple[Army, Outlook | None]] = []
        for i, target in enumerate(targets):
            found, force = None, splitting.shares.get(i)
            if force and target.chance(force):
                target.pool = home  # so that no ally's unit is sent twice
                found = outlook(target.setup(force), target.chance(force), types.counts(force), types.cost(force))
                home = left_behind(home, found.opening.armies[ATTACKER])
            shares.append((target.defender, found))
        return LuckySplit(shares, types.counts(types.force(home.units)), proven)

    try:
        _deal(splitting, targets)
        splitting.search()
    except (KeyboardInterrupt, TooHard) as why:
        raise Interrupted(why, plan(False) if splitting.shares else None) from None
    return plan(True)


def _deal(splitting: Splitting, targets: Sequence[LuckyTarget]) -> None:
    """Something to show if the full search is stopped: each unit goes where the chance is lowest."""
    shares = dict.fromkeys(range(len(targets)), splitting.types.none)
    for place, count in enumerate(splitting.whole):
        for _ in range(count):
            splitting.watch(0)
            if open_to := [i for i, force in shares.items() if force[place] < splitting.most[i][place]]:
                i = min(open_to, key=lambda i: (targets[i].chance(shares[i]), sum(shares[i])))
                shares = shares | {i: with_count(shares[i], place, shares[i][place] + 1)}
        splitting.tell({i: force for i, force in shares.items() if any(force)})
