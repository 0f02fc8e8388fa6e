"""The plain order of loss that comes nearest to a side's best play, and the chief places where it falls short."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from operator import itemgetter
from typing import Any, NamedTuple

from luckless.rules.battle.casualties import take
from luckless.rules.forces.army import HIT, Army
from luckless.rules.forces.lineup import Health, Lineup, value_of
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.operation import Operation
from luckless.rules.orders import count_in
from luckless.rules.protocol import ATTACKER
from luckless.solver.best import dominance
from luckless.solver.best.losses import Hits, Picks
from luckless.solver.best.rounds import Followed, Rounds
from luckless.solver.best.sides import Side
from luckless.solver.best.stages import Stages, for_the_aim

_MOST_OCCASIONS = 300  # of a stage
_MOST_KEPT = 3  # ground units
_TOO_LITTLE = 1e-7  # a gain that is not worth another order


class PlainOrder(NamedTuple):
    """Standing orders that anyone can follow."""

    order_of_loss: tuple[str, ...]
    keep_land_units: int = 0
    spare_carriers: bool = False

    def given_to(self, army: Army) -> Army:
        keys: dict[str, Any] = self._asdict()
        return army.with_keys(**keys, keep_land=False)


Orders = dict[str, PlainOrder]  # by the key of the army that follows each


class Occasion(NamedTuple):
    """A choice of casualties that may come up."""

    picks: Picks
    health: Health
    hits: Hits
    regrets: dict[Health, float]  # for each way to take them: what it costs by the aim, times the chance of the choice
    stake: float  # the greatest of those, before any weighting


class Shortcoming(NamedTuple):
    """One swap of casualties that betters an order, with the occasion on which that matters most."""

    lineup: Lineup
    health: Health
    best: Health
    usual: Health
    gain: float  # by the aim, roughly, on all such occasions together


def occasions_of(stages: Stages, role: int) -> dict[str, list[Occasion]]:
    """Return a sample of the choices in the stages that were played, by the key of the side's army.

    They are picked at even steps through all that is at stake, and each is weighted for those that it stands for.
    """
    found: dict[str, list[Occasion]] = {}
    for number in dict.fromkeys(number for number, *_ in stages.played) if stages.choosers[role] else ():
        choices = [it for at, game, done in stages.played if at == number for it in _choices(role, game, done)]
        stakes = [max(regrets) for *_, regrets in choices]
        step, occasions = sum(stakes) / _MOST_OCCASIONS, []
        for (side, it, regrets), stake, so_far in zip(choices, stakes, accumulate(stakes), strict=True):
            if len(choices) <= _MOST_OCCASIONS or so_far // step > (so_far - stake) // step:
                weight, (state, hits) = 1 if len(choices) <= _MOST_OCCASIONS else max(1, step / stake), side.asked[it]
                each = {side.positions[at][0]: weight * cost for at, cost in zip(side.lists[it], regrets, strict=True)}
                occasions.append(Occasion(side.picks, side.positions[state][0], hits, each, stake))
        found |= {stages.operation.stages[number].keys[role]: occasions} if occasions else {}
    return found


def _choices(role: int, rounds: Rounds, followed: Followed) -> Iterator[tuple[Side, int, Sequence[float]]]:
    """Yield each list of options that came up and mattered, by its number, with their regrets."""
    side, regrets = rounds.sides[role], followed.regrets[role]
    starts = list(accumulate(map(len, side.lists), initial=0))
    for number in side.asked:
        if max(own := regrets[starts[number] : starts[number + 1]], default=0) > 0:
            yield side, number, own


def nearest_orders(operation: Operation, role: int, occasions: dict[str, list[Occasion]]) -> list[Orders]:
    """Return the nearest orders and then, if they differ, the same made safe against submarines."""
    nearest, safe = {key: _nearest_order(each) for key, each in occasions.items()}, {}
    for key, order in nearest.items():
        setup = operation.stage_of(key)
        safe[key] = keeping_a_destroyer(order, setup, role) if setup else order
    return [nearest] if safe == nearest else [nearest, safe]


def _nearest_order(occasions: Sequence[Occasion]) -> PlainOrder:
    """Start from the side's own order, and make the best single change for as long as that lowers the regret."""
    lineups = list(dict.fromkeys(it.picks.lineup for it in occasions))
    whole = max(lineups, key=lambda lineup: len(lineup.stacks))
    is_pruned = dominance.is_proven_for(occasions[0].picks.setup)
    fixed = {(_name(it, a), _name(it, b)) for it in lineups if is_pruned for a, b in dominance.always_before(it)}

    @cache
    def regret(order: PlainOrder) -> tuple[int, float]:
        """Picks that are proven no better were never weighed, so an order that would make them is counted apart."""
        place = order.order_of_loss.index
        ends = zip(occasions, _ends(order, occasions), strict=True)
        return sum(place(a) > place(b) for a, b in fixed), sum(it.regrets[end] for it, end in ends)

    best = PlainOrder(tuple(dict.fromkeys(_name(it, i) for it in (whole, *lineups) for i in it.real)))
    while True:
        (wrong, cost), other = regret(best), min(_changes(best, whole), key=regret, default=best)
        if regret(other) >= (wrong, cost - _TOO_LITTLE):
            return best
        best = other


def _name(lineup: Lineup, stack: int) -> str:
    return lineup.stacks[stack].unit.name


def _changes(order: PlainOrder, lineup: Lineup) -> Iterator[PlainOrder]:
    if lineup.role == ATTACKER and lineup.ground and lineup.air:
        yield from (order._replace(keep_land_units=units) for units in range(_MOST_KEPT + 1))
    if any(stack.first_hit and stack.unit.deck for stack in lineup.stacks):
        yield order._replace(spare_carriers=not order.spare_carriers)
    entries, lasts = order.order_of_loss, [the_last(unit.name) for unit in lineup.units if unit.destroyer]
    for entry in dict.fromkeys((*entries, *lasts)):
        others = [it for it in entries if it != entry]
        for place in range(len(others) + 1):
            names = [*others[:place], entry, *others[place:]]
            # The last of a type needs an entry only if it is lost well after the others.
            idle = [it for it in lasts if it in names and names.index(it) <= names.index(count_in(it)[1]) + 1]
            yield order._replace(order_of_loss=tuple(it for it in names if it not in idle))


def the_last(name: str) -> str:
    """Return the entry that, after that of its type, holds one unit back."""
    return f"1 {name}"


def keeping_a_destroyer(order: PlainOrder, setup: Setup, role: int) -> PlainOrder:
    """Return the order with its last destroyer lost last, if the enemy has submarines.

    Regrets do not show the need for this: an enemy hides behind its submarines only against an order that lets it.
    """
    names = [unit.name for unit in setup.lineups[role].units if unit.destroyer and unit.name in order.order_of_loss]
    if not (names and setup.lineups[1 - role].subs):
        return order
    name = max(names, key=order.order_of_loss.index)
    last = the_last(name) if setup.lineups[role].counts(setup.health[role])[name] > 1 else name
    others = [it for it in order.order_of_loss if it not in (last, the_last(name))]
    return order._replace(order_of_loss=tuple(others if others[-1:] == [name] else (*others, last)))


def _ends(order: PlainOrder, occasions: Sequence[Occasion]) -> Iterator[Health]:
    """Yield the health that the order leaves on each occasion."""

    @cache
    def after_one(picks: Picks, health: Health, reach: str) -> Health:
        lineup = picks.lineup
        keeps = lineup.role == ATTACKER and lineup.count(health, lineup.ground) <= order.keep_land_units

        def rank(i: int) -> tuple[bool, int]:
            stack = lineup.stacks[i]
            is_free = stack.first_hit and not (stack.unit.deck and order.spare_carriers)
            name, last = stack.unit.name, the_last(stack.unit.name)
            entry = last if last in order.order_of_loss and lineup.counts(health)[name] == 1 else name
            return keeps and i in lineup.ground, -1 if is_free else order.order_of_loss.index(entry)

        stacks = picks.stacks_for_one(health, reach)
        return take(health, (min(stacks, key=rank),), HIT) if stacks else health

    for picks, health, hits, *_ in occasions:
        while any(hits):
            reach, hits = picks.next_hit(health, hits)
            health = after_one(picks, health, reach)
        yield health


def exceptions_to(order: PlainOrder, nearest: PlainOrder, occasions: Sequence[Occasion]) -> list[Shortcoming]:
    """List the swaps that do better on average, the greatest gain first.

    Where the order departs from the `nearest` one, it does so for a reason that regrets do not show.
    """
    alike: dict[Hashable, list[tuple[float, Shortcoming]]] = defaultdict(list)
    ends = zip(occasions, _ends(order, occasions), _ends(nearest, occasions), strict=True)
    for (picks, health, _, regrets, stake), usual, otherwise in ends:
        best = min(regrets, key=regrets.__getitem__)
        if (gain := regrets[usual] - regrets[best]) > _TOO_LITTLE and usual == otherwise:
            swap = frozenset(
                (picks.lineup.stacks[i].label, b > u)
                for i, (b, u) in enumerate(zip(best, usual, strict=True))
                if b != u
            )
            alike[swap].append(
                (gain * stake / max(regrets.values()), Shortcoming(picks.lineup, health, best, usual, gain))
            )
    found = (max(each, key=itemgetter(0))[1]._replace(gain=sum(it.gain for _, it in each)) for each in alike.values())
    return sorted(found, key=lambda it: -it.gain)


def usual_orders(setup: Setup, role: int) -> list[PlainOrder]:
    """List the few orders that most often beat the default, for battles too large to solve as a game."""
    lineup = setup.lineups[role]
    units = dict.fromkeys(lineup.stacks[i].unit for i in lineup.real)
    weakest = sorted(units, key=lambda unit: value_of(unit, lineup.role))
    orders = [PlainOrder(tuple(dict.fromkeys(unit.name for unit in each))) for each in (weakest, units)]
    if lineup.role == ATTACKER and lineup.ground and lineup.air:
        orders = [order._replace(keep_land_units=1) for order in orders]
    return list(dict.fromkeys([keeping_a_destroyer(orders[0], setup, role), *orders]))


def following(operation: Operation, role: int, orders: Orders) -> Operation:
    """Return the operation with this side on these orders, or where there are none on its own, and not on best play."""
    armies = {}
    for key, army in operation.side(role).items():
        army = for_the_aim(army, operation.aim) if role == ATTACKER and operation.is_on_best_play(role) else army
        armies[key] = (orders[key].given_to(army) if key in orders else army).with_keys(best_play=False)
    return operation.with_armies(**armies)
