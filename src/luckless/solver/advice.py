"""When to break off, in numbers that a player can count, and what fighting on or leaving is worth."""

from collections.abc import Mapping
from operator import itemgetter
from typing import NamedTuple

from luckless.rules.battle.casualties import take
from luckless.rules.battle.engine import after_rounds, opening_state
from luckless.rules.battle.state import Position
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import ANY
from luckless.rules.forces.setup import Setup
from luckless.rules.orders import ORDERS
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.backward import Backward
from luckless.solver.figures import CHANCE, TRADE, ending
from luckless.solver.tables import Pair
from luckless.solver.threat import worth_to_the_attacker

_MOST_RULES = 12
_RARE = 0.001  # of all battles: a break-off that is less likely than this gets no rule of its own

HitsLeft = tuple[int, int]  # the hits that the attacker and the defender can still take


class Retreat(NamedTuple):
    """A rule for the player: break off when the hits that the two sides can still take are in these ranges."""

    own: range
    enemy: range


class Advice(NamedTuple):
    retreats: list[Retreat]
    start: HitsLeft
    chance: float  # that the attacker breaks off by these orders
    not_covered: float  # of that, the part which no rule names


def hits_left(position: Position) -> int:
    health, _ = position
    return sum(health) // HIT


def advice(setup: Setup, policy: Backward, break_offs: Mapping[HitsLeft, float]) -> Advice:
    """Sum the `policy` up in a few rules, the likeliest `break_offs` first. They assume the order of loss."""
    start = sum(setup.health[ATTACKER]) // HIT, sum(setup.health[DEFENDER]) // HIT
    attackers, defenders = (_remnants(setup, role, policy) for role in (ATTACKER, DEFENDER))

    def is_due(own: int, enemy: int) -> bool | None:
        """Tell whether the attacker breaks off with these hits left, or return None if it has no choice."""
        if own not in attackers or enemy not in defenders or not policy.has_a_choice(attackers[own], defenders[enemy]):
            return None
        return policy.breaks_off(1, attackers[own], defenders[enemy])

    def all_due(own: range, enemy: range) -> bool:
        return all(is_due(a, d) is not False for a in own for d in enemy)

    retreats: list[Retreat] = []
    left = dict(sorted(break_offs.items(), key=itemgetter(1), reverse=True))
    for (own, enemy), chance in list(left.items()):
        if len(retreats) == _MOST_RULES or (retreats and chance < _RARE):
            break
        if (own, enemy) in left and is_due(own, enemy):
            fewest, most, least, largest = own, own, enemy, enemy  # a box of counts, which grows while all is due
            while fewest > 1 and all_due(range(fewest - 1, fewest), range(least, largest + 1)):
                fewest -= 1
            while largest < start[DEFENDER] and all_due(range(fewest, most + 1), range(largest + 1, largest + 2)):
                largest += 1
            while most < start[ATTACKER] and all_due(range(most + 1, most + 2), range(least, largest + 1)):
                most += 1
            while least > 1 and all_due(range(fewest, most + 1), range(least - 1, least)):
                least -= 1
            retreats.append(rule := Retreat(range(fewest, most + 1), range(least, largest + 1)))
            left = {(a, d): part for (a, d), part in left.items() if a not in rule.own or d not in rule.enemy}
    retreats.sort(key=lambda rule: (rule.own.stop, rule.enemy.start))
    return Advice(retreats, start, sum(break_offs.values()), sum(left.values()))


def _remnants(setup: Setup, role: int, policy: Backward) -> dict[int, Position]:
    lineup, health = setup.lineups[role], setup.health[role]
    after = ((take(health, lineup.targets[ANY], lost), lineup.empty) for lost in range(0, sum(health), HIT))
    return {hits_left(position): position for position in after if position in policy.layout[role].place}


class Prospect(NamedTuple):
    chance: float  # of the capture, or of the win at sea
    trade: float
    worth: float  # the trade with the territory's value, less any threat's gain


def prospect(setup: Setup, rounds: int, pair: Pair, breaking_off: bool, at_best: bool = False) -> Prospect:
    """Return the odds if the attacker breaks off, or fights on, from this pair after so many rounds.

    Its later choices follow its standing orders or, with `at_best`, the best break-off.
    """
    attacker, defender = setup.armies
    unordered = attacker.with_keys(**{name: key.default for name, key in ORDERS.items() if key.breaks_off})
    now = setup._replace(armies=(unordered.with_keys(break_off_after=1 if breaking_off else None), defender))
    verdict = outcome, attackers, defenders = after_rounds(opening_state(now), rounds, *pair)
    figures = CHANCE, TRADE, worth_to_the_attacker(setup)
    if outcome:
        return Prospect(*(figure.of(ending(setup, *verdict)) for figure in figures))
    later = setup._replace(armies=(unordered.with_keys(break_off_best=True), defender)) if at_best else setup
    backward = Backward(later, [(attackers, defenders)], worth_to_the_attacker(setup))
    return Prospect(*(backward.mean(figure, verdict, rounds + 1) for figure in figures))
