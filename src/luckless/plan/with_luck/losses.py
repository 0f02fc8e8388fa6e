"""The order of loss with the best chance for one side, and then the best mean trade."""

from luckless.odds.backward import CHANCE, TRADE
from luckless.plan.judges.probabilities import Probabilities
from luckless.plan.questions.losses import in_order, orders_to_try, spelt
from luckless.plan.search.boxes import Interrupted
from luckless.plan.with_luck.plans import LuckyLosses, Outlook, outlook
from luckless.plan.with_luck.target import in_steps
from luckless.progress import UNWATCHED, Watch, unheard
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.invasion import last_battle
from luckless.rules.protocol import ATTACKER


def plan_losses(setup: Setup, role: int, watch: Watch = UNWATCHED) -> LuckyLosses:
    chances, sign = Probabilities(unheard, role), -1 if role == ATTACKER else 1
    orders = orders_to_try(last_battle(in_order(setup, role)), role)
    best, merit = orders[0], None

    def found(order: tuple[str, ...], keep_land: bool) -> Outlook:
        battle = in_order(setup, role, order, keep_land)
        taken = chances.of(battle, CHANCE)
        return outlook(battle, taken if role == ATTACKER else 1 - taken, {}, 0)

    def plan(proven: bool) -> LuckyLosses:
        return LuckyLosses(role, *best, found(*best), found(*orders[0]), proven)

    try:
        for number, order in enumerate(orders):
            battle = in_order(setup, role, *order)
            own = in_steps(sign * chances.of(battle, CHANCE)), in_steps(sign * chances.of(battle, TRADE) / 1000)
            if merit is None or own < merit:
                best, merit = order, own
                watch.found(spelt(setup, *order))
            watch(number / len(orders))
    except KeyboardInterrupt as why:
        raise Interrupted(why, plan(False)) from None
    return plan(True)
