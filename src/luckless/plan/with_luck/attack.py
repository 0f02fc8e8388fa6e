"""The cheapest force with a given chance, and what other chances cost."""

from luckless.plan.questions.attack import Leader, Least, best_after_a_guess
from luckless.plan.questions.shortfall import NoAttack, Price, shortfall
from luckless.plan.search.boxes import Force, Interrupted
from luckless.plan.with_luck.plans import LuckyAttack, outlook
from luckless.plan.with_luck.target import LuckyTarget
from luckless.play.tactics.best_play import Effort
from luckless.progress import UNWATCHED, Watch
from luckless.rules.counts import without
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules
from luckless.rules.operation.invasion import Fleets

PRICED = (0.5, 0.75, 0.9, 0.95, 0.99)


def plan_attack(
    rules: Rules,
    pool: Army,
    defender: Army,
    wanted: float,
    least: Least = "cost",
    hold: int = 0,
    watch: Watch = UNWATCHED,
    fleets: Fleets | None = None,
    priced: tuple[float, ...] = PRICED,
) -> LuckyAttack | NoAttack:
    target = LuckyTarget(rules, pool, defender, hold, None, fleets, Effort(watch)).asking(wanted, least == "loss")
    types, most, leader = target.types, target.most(pool.units), Leader(target, least, watch)
    best: Force | None = None
    prices: list[Price] = []

    def plan(force: Force, proven: bool) -> LuckyAttack:
        found = outlook(target.setup(force), target.chance(force), types.counts(force), types.cost(force))
        return LuckyAttack(wanted, least, hold, found, without(pool.units, found.force), prices, proven)

    try:
        best = best_after_a_guess(target, most, least, watch)
        target.on_a_win = lambda force: None
        for level in priced:
            force = (
                best
                if (level, least) == (wanted, "cost")
                else best_after_a_guess(target.asking(level), most, "cost", watch)
            )
            prices.append(
                Price(level, None)
                if force is None
                else Price(level, types.counts(force), types.cost(force), target.chance(force))
            )
    except KeyboardInterrupt as why:
        so_far = best or leader.force
        raise Interrupted(why, so_far and plan(so_far, best is not None)) from None
    if best is None:
        return shortfall(target.asking(wanted), watch)._replace(wanted=wanted, prices=prices)
    return plan(best, True)
