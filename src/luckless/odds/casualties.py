"""What the choice of casualties is worth in a battle with luck: advice on best play, and a check of standing orders."""

from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.odds.forecast import Forecast
from luckless.progress import GaveUp, unheard
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER, Aim
from luckless.solver.best.plain_orders import (
    Orders,
    PlainOrder,
    Shortcoming,
    exceptions_to,
    following,
    nearest_orders,
    occasions_of,
    usual_orders,
)
from luckless.solver.best.played import by_orders
from luckless.solver.best.stages import Stages, Worth
from luckless.solver.figures import CHANCE

WORTH_TELLING = {Aim.CAPTURE: 0.02, Aim.TRADE: 1.0}  # of the chance, and in IPC
_ALL_BUT = {Aim.CAPTURE: 0.005, Aim.TRADE: 0.1}  # a plain order that comes this near to best play is the one to name
_NEXT_TO_NOTHING = 0.0005
_MOST_EXCEPTIONS = 2
# Nobody asked for the check, so it must not keep the page waiting.
_STEPS_FOR_A_CHECK = 25e6  # for each side, as a game
_PAIRS_FOR_A_CHECK = 200_000  # for all the usual orders together


class Summary(NamedTuple):
    """One side's best play, in a form that a player can follow."""

    role: int
    orders: Orders  # the nearest plain ones; none if it has no choice that matters
    cost: Worth | None  # to that side, of following only those; None if that is too much to work out
    exceptions: list[Shortcoming]


def summed_up(forecast: Forecast) -> list[Summary]:
    """Sum up the play of each side that is on best play."""
    if not (forecast.played and (stages := forecast.played.stages)):
        return []
    return [_summary(stages, role, forecast.played.worth) for role, chooses in enumerate(stages.choosers) if chooses]


def _summary(stages: Stages, role: int, best: Worth) -> Summary:
    occasions, sign = occasions_of(stages, role), 1 if role == ATTACKER else -1

    def cost_of(orders: Orders) -> Worth:
        found = Stages(following(stages.operation, role, orders)).worth() if orders else best
        return Worth(sign * (best.chance - found.chance), sign * (best.net - found.net))

    nearest, *others = nearest_orders(stages.operation, role, occasions)
    orders, cost = nearest, None
    with suppress(GaveUp):
        cost = cost_of(orders)
        for other in others if cost.by(stages.aim) > _NEXT_TO_NOTHING else ():
            if (less := cost_of(other)).by(stages.aim) < cost.by(stages.aim):
                orders, cost = other, less
    exceptions = [it for key, order in orders.items() for it in exceptions_to(order, nearest[key], occasions[key])]
    return Summary(role, orders, cost, sorted(exceptions, key=lambda it: -it.gain)[:_MOST_EXCEPTIONS])


class Better(NamedTuple):
    """What better casualties by one side do to the attack."""

    forecast: Forecast
    role: int
    aim: Aim
    before: Worth
    after: Worth
    order: PlainOrder | None  # that gives it; None if it takes best play
    is_the_most: bool  # false if best play was too large, and might do more

    @property
    def gain(self) -> float:
        """For the side that chooses, by the aim."""
        return (self.after.by(self.aim) - self.before.by(self.aim)) * (1 if self.role == ATTACKER else -1)

    @property
    def is_worth_telling(self) -> bool:
        moves_the_chance = abs(self.after.chance - self.before.chance) >= WORTH_TELLING[Aim.CAPTURE]
        return self.gain >= WORTH_TELLING[self.aim] or (moves_the_chance and self.gain >= _ALL_BUT[self.aim])


def better_casualties(operation: Operation, forecast: Forecast, share: float = 1) -> list[Better]:
    """List the sides whose better casualties would gain enough to tell, the greater first.

    An attacker that breaks off at best plays for the trade, so that is then the measure. The check may use a `share` of
    the usual effort. The operation is the forecast's, with any scramble decided.
    """
    if forecast.setup.luck == "none" or forecast.sample or forecast.played:
        return []
    attacker, chance = operation.armies["attacker"], forecast.first.taken.that
    aim, roles = Aim.TRADE if attacker.orders.break_off_best else attacker.aim, [ATTACKER, DEFENDER]
    if aim == Aim.CAPTURE:
        may_win = operation.last.at_sea or bool(operation.last.lineups[ATTACKER].ground)
        roles = [role for role, room in enumerate((1 - chance if may_win else 0, chance)) if room >= WORTH_TELLING[aim]]
    operation = operation.with_armies(attacker=attacker._replace(aim=aim))
    found = (_check(operation, forecast, role, share) for role in roles)
    return sorted((it for it in found if it and it.is_worth_telling), key=lambda it: -it.gain)


def _check(operation: Operation, forecast: Forecast, role: int, share: float) -> Better | None:
    if all(len(stage.setup.lineups[role].stacks) < 2 for stage in operation.stages):
        return None
    key, aim = operation.stages[-1].keys[role], operation.aim
    # Later battles are left out, so with waves the net is not the forecast's.
    before = by_orders(operation, unheard) if forecast.later else Worth(forecast.first.taken.that, forecast.net)

    def under(order: PlainOrder, is_the_most: bool = False) -> Better:
        after = by_orders(following(operation, role, {key: order}), unheard, with_the_net=aim == Aim.TRADE)
        return Better(forecast, role, aim, before, after, order, is_the_most)

    with suppress(GaveUp):
        choosing = operation.with_armies(**{key: operation.armies[key].with_keys(best_play=True)})
        stages = Stages(choosing, most_steps=share * _STEPS_FOR_A_CHECK)
        if not (best := Better(forecast, role, aim, before, stages.worth(), None, True)).is_worth_telling:
            return None
        stages.mean(CHANCE)
        nearest = nearest_orders(operation, role, occasions_of(stages, role))[0]
        plain = under(nearest[key], is_the_most=True) if key in nearest else best
        return plain if plain.is_worth_telling and plain.gain >= best.gain - _ALL_BUT[aim] else best
    affordable = int(share * _PAIRS_FOR_A_CHECK / 2 / max(1, forecast.pairs))
    with suppress(BadInput):  # another order may take more positions
        return max(map(under, usual_orders(operation.last, role)[:affordable]), key=attrgetter("gain"), default=None)
    return None
