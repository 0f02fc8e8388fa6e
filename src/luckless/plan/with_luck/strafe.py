"""The force with the best mean trade, when it breaks off at the best moment."""

from itertools import product

from luckless.odds.backward import worth_to_the_attacker
from luckless.plan.questions.strafe import NoStrafe
from luckless.plan.search.attacks import tie_break
from luckless.plan.search.boxes import Force, Interrupted, Rank, size
from luckless.plan.with_luck.plans import LuckyStrafe, outlook
from luckless.plan.with_luck.target import LuckyTarget
from luckless.play.tactics.best_play import Effort
from luckless.progress import UNWATCHED, Watch
from luckless.rules.counts import without
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules

_A_TIE = 1e-7  # IPC


def plan_strafe(rules: Rules, pool: Army, defender: Army, watch: Watch = UNWATCHED) -> LuckyStrafe | NoStrafe:
    target = LuckyTarget(rules, pool.with_keys(break_off_best=True), defender, effort=Effort(watch))
    types, most = target.types, target.most(pool.units)
    best: tuple[Rank, Force] | None = None

    def plan(force: Force, proven: bool) -> LuckyStrafe:
        target.effort.watch = UNWATCHED
        found = outlook(target.setup(force), target.chance(force), types.counts(force), types.cost(force))
        return LuckyStrafe(found, without(pool.units, found.force), proven)

    try:
        # Nothing is pruned, since a larger force has more to lose. The largest come first, and answer for the others.
        for number, force in enumerate(product(*(range(count, -1, -1) for count in most))):
            target.effort.done = number / size((types.none, most))
            target.effort.spend(0)
            if target.can_attack(force):
                setup = target.setup(force)
                worth = target.chances.of(setup, worth_to_the_attacker(setup))
                rank = (round(-worth / _A_TIE), types.cost(force), *tie_break(force))
                if best is None or rank < best[0]:
                    best = rank, force
                    watch.found(f"{types.priced(force)}, {worth:+z.1f}")
    except KeyboardInterrupt as why:
        raise Interrupted(why, best and plan(best[1], False)) from None
    return plan(best[1], True) if best else NoStrafe()
