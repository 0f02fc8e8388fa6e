"""What the choice of casualties is worth in a battle with luck: advice on best play, and a check of standing orders."""

from contextlib import suppress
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
from luckless.solver.best.stages import Stages, Worth
from luckless.solver.figures import CHANCE
from luckless.solver.probabilities import Probabilities

WORTH_TELLING = 0.02  # of the chance
_ALL_BUT = 0.005  # a plain order that comes this near to best play is the one to name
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
    """What better casualties by one side do to the attacker's chance."""

    forecast: Forecast
    role: int
    chance: float
    order: PlainOrder | None  # that gives it; None if it takes best play
    is_the_most: bool  # false if best play was too large, and might do more

    @property
    def shift(self) -> float:
        return abs(self.chance - self.forecast.first.taken.that)


def better_casualties(operation: Operation, forecast: Forecast, share: float = 1) -> list[Better]:
    """List the sides whose better casualties would move the chance by enough to tell, the greater first.

    It may use a `share` of the usual effort. The operation is the forecast's, with any scramble decided.
    """
    if forecast.setup.luck == "none" or forecast.sample or forecast.played:
        return []
    chance, attacker = forecast.first.taken.that, operation.armies["attacker"]
    operation = operation.with_armies(attacker=attacker._replace(aim=Aim.CAPTURE))
    may_win = operation.last.at_sea or bool(operation.last.lineups[ATTACKER].ground)
    room = {ATTACKER: 1 - chance if may_win else 0, DEFENDER: chance}
    found = (_check(operation, forecast, role, share) for role in room if room[role] >= WORTH_TELLING)
    return sorted((it for it in found if it and it.shift >= WORTH_TELLING), key=lambda it: -it.shift)


def _check(operation: Operation, forecast: Forecast, role: int, share: float) -> Better | None:
    if all(len(stage.setup.lineups[role].stacks) < 2 for stage in operation.stages):
        return None
    key, sign = operation.stages[-1].keys[role], 1 if role == ATTACKER else -1

    def under(order: PlainOrder) -> Better:
        chance = Probabilities(role).of(following(operation, role, {key: order}), CHANCE, unheard)
        return Better(forecast, role, chance, order, False)

    def gain(better: Better) -> float:
        return sign * (better.chance - forecast.first.taken.that)

    with suppress(GaveUp):
        choosing = operation.with_armies(**{key: operation.armies[key].with_keys(best_play=True)})
        stages = Stages(choosing, most_steps=share * _STEPS_FOR_A_CHECK)
        best = Better(forecast, role, stages.worth().chance, None, True)
        if gain(best) < WORTH_TELLING:
            return None
        stages.mean(CHANCE)
        nearest = nearest_orders(operation, role, occasions_of(stages, role))[0]
        plain = under(nearest[key]) if key in nearest else None
        is_enough = plain and gain(plain) >= max(WORTH_TELLING, gain(best) - _ALL_BUT)
        return plain._replace(is_the_most=True) if plain and is_enough else best
    affordable = int(share * _PAIRS_FOR_A_CHECK / 2 / max(1, forecast.pairs))
    with suppress(BadInput):  # another order may take more positions
        tried = map(under, usual_orders(operation.last, role)[:affordable])
        return max((better for better in tried if gain(better) > 0), key=gain, default=None)
    return None
