"""An operation on best play or, where that is too large, on plain orders within a proven bracket.

A side that is held to one order of loss does no better than on best play. So the attacker's value on any order, against
the defender's best replies, is a lower end, and the same with the sides exchanged is an upper end.
"""

from collections.abc import Iterable
from contextlib import suppress
from math import nan
from typing import NamedTuple

from luckless.progress import GaveUp, Progress, Watch
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER, Aim
from luckless.rules.threat import prize_of
from luckless.solver.best.plain_orders import Orders, following, nearest_orders, occasions_of, usual_orders
from luckless.solver.best.stages import MOST_STEPS, Stages, Worth
from luckless.solver.figures import CHANCE, Figure
from luckless.solver.probabilities import Probabilities
from luckless.solver.threat import worth_to_the_attacker


class Bracket(NamedTuple):
    """The value of best play lies from `low` to `high`: the chance or, by the other aim, the net."""

    aim: Aim
    low: float
    high: float


class Played(NamedTuple):
    operation: Operation  # with plain orders in place of best play, if there is a bracket
    worth: Worth
    stages: Stages | None = None
    bracket: Bracket | None = None

    def mean(self, figure: Figure, progress: Progress) -> float:
        return self.stages.mean(figure) if self.stages else Probabilities(ATTACKER).of(self.operation, figure, progress)


def of_the_least(values: Iterable[tuple[Worth, Bracket | None]], aim: Aim) -> Bracket | None:
    """Return the bracket of a choice that the defender makes among these, or None if all of them are exact."""
    brackets = [(bracket or Bracket(aim, worth.by(aim), worth.by(aim)), bracket) for worth, bracket in values]
    if not any(given for _, given in brackets):
        return None
    return Bracket(aim, min(it.low for it, _ in brackets), min(it.high for it, _ in brackets))


def at_best(operation: Operation, watch: Watch, most_steps: float = MOST_STEPS) -> Played:
    """With a time limit the bracket comes first, so that there is one to fall back on."""
    fallback = _within_a_bracket(operation, watch, most_steps) if watch.deadline else None
    with suppress(GaveUp):
        stages = Stages(operation, watch, most_steps)
        worth, stages.progress = stages.worth(), watch.progress  # what is solved is not stopped any more
        return Played(operation, worth, stages)
    return fallback or _within_a_bracket(operation, watch, most_steps)


def by_orders(operation: Operation, progress: Progress, with_the_net: bool = True) -> Worth:
    known, worth = Probabilities(ATTACKER), worth_to_the_attacker(operation.last)
    return Worth(known.of(operation, CHANCE, progress), known.of(operation, worth, progress) if with_the_net else nan)


def _within_a_bracket(operation: Operation, watch: Watch, most_steps: float) -> Played:
    aim, choosers = operation.aim, [role for role in (ATTACKER, DEFENDER) if operation.is_on_best_play(role)]
    (low, high), orders = _widest(operation), {role: Orders() for role in choosers}
    replied: set[int] = set()
    # Each side in turn replies to the other's order, and then takes the order that is nearest to its replies.
    for role in (ATTACKER, DEFENDER, ATTACKER) if len(choosers) > 1 else ():
        with suppress(GaveUp):
            stages = Stages(following(operation, 1 - role, orders[1 - role]), watch, most_steps / 3)
            value = stages.worth().by(aim)
            low, high = (low, min(high, value)) if role == ATTACKER else (max(low, value), high)
            stages.mean(CHANCE)
            orders[role] = nearest_orders(operation, role, occasions_of(stages, role))[-1]
            replied.add(role)
    plain = operation
    for role in choosers:
        plain = following(plain, role, orders[role])
    for role in (role for role in choosers if role not in replied):
        plain = _on_its_best_usual_order(plain, role, watch)
    worth = by_orders(plain, watch.progress)
    if len(choosers) == 1:  # the other side has no replies to make
        low, high = (worth.by(aim), high) if choosers == [ATTACKER] else (low, worth.by(aim))
    return Played(plain, worth, bracket=Bracket(aim, min(low, worth.by(aim)), max(high, worth.by(aim))))


def _widest(operation: Operation) -> tuple[float, float]:
    """Return the ends that need no solving: either side may lose all that it has, and no more."""
    if operation.aim == Aim.CAPTURE:
        return 0.0, 1.0
    setups = [stage.setup for stage in operation.stages]
    own, enemy = (sum(it.lineups[role].worth(it.health[role]) for it in setups) for role in (ATTACKER, DEFENDER))
    return -own, enemy + prize_of(operation.last, operation.last.armies[ATTACKER])


def _on_its_best_usual_order(operation: Operation, role: int, watch: Watch) -> Operation:
    last, sign = operation.stages[-1], 1 if role == ATTACKER else -1
    best, value = operation, None
    with suppress(GaveUp):
        others = (following(operation, role, {last.keys[role]: it}) for it in usual_orders(last.setup, role))
        for other in (operation, *others):
            found = sign * by_orders(other, watch).by(operation.aim)
            best, value = (other, found) if value is None or found > value else (best, value)
    return best
