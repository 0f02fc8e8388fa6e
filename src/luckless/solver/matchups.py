"""A fast path for the usual battle: both sides lose their units in a line, every round is alike, and nobody leaves.

All that the rules say of it, except its fire, depends only on which stack is at the front. So they are asked about a
battle with one unit in each stack, and its tables are then stretched to any counts.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from luckless.progress import Progress
from luckless.rules.aftermath import SideResult, side_result
from luckless.rules.battle.between_rounds import orders_between_rounds
from luckless.rules.battle.engine import exits_after_rounds, opening_state
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import ANY, Health
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.endings import Endings, Remnants, Tally, loses_a_plain_sum, plain_tally
from luckless.solver.forward import Solution, least_kept, within_the_bound
from luckless.solver.kernel import kernels
from luckless.solver.states import after_in_a_line, stacks_in_a_line, states_of
from luckless.solver.tables import Layout, Packed, SideTable, lay_out, packed_side, reaches_against
from luckless.solver.verdicts import FIGHTS_ON, RoundVerdict, verdicts_after


class _Line(NamedTuple):
    packed: Packed
    profiles: list[int]
    tally: Tally


Lines = dict[tuple[int, Health], _Line]  # of one matchup, by role and health


class _LineRemnants(Remnants):
    """A side without owners after each number of hits, also those that no ending has."""

    def __init__(self, setup: Setup, role: int, tally: Tally) -> None:
        self.setup, self.role, self._tally = setup, role, tally

    def results(self) -> list[SideResult]:
        setup, role, lineup = self.setup, self.role, self.setup.lineups[self.role]
        positions = states_of(lineup, [(setup.health[role], lineup.empty)], [ANY]).positions
        return [side_result(setup, role, *position) for position in positions]

    def tally(self, power: str | None = None) -> Tally:
        return self._tally


def _stretched(small: SideTable, health: Health) -> _Line:
    views: list[int] = []
    profiles: list[int] = []
    for view, profile, dp in zip(small.views, small.profiles, [*filter(None, health), HIT], strict=True):
        views += [view] * (dp // HIT)
        profiles += [profile] * (dp // HIT)
    stacks, size = stacks_in_a_line(health), len(profiles)
    columns = views + profiles + after_in_a_line(size - 1)
    packed = packed_side(small.lineup, small.plan, small.setup.luck, stacks, columns, size - 1)
    return _Line(packed, profiles, plain_tally(small.lineup, health, stacks, stacks, size))


class Matchup:
    """What all the battles have in common that differ only in their counts."""

    def __init__(self, small: Layout, verdicts: list[RoundVerdict]) -> None:
        self._small, self._width = small, len(small.defence.distinct)
        self._quiet, self._outcomes = bytes(map(FIGHTS_ON.__eq__, verdicts)), [outcome for outcome, _, _ in verdicts]

    def _line(self, role: int, health: Health, lines: Lines) -> _Line:
        return lines.get((role, health)) or lines.setdefault((role, health), _stretched(self._small[role], health))

    def solve(self, setup: Setup, progress: Progress, lines: Lines) -> Solution:
        """Return what `forward.solve` would. Battles may share their `lines`."""
        own, enemy = setup.health
        pairs, width, outcomes = (sum(own) // HIT + 1) * (sum(enemy) // HIT + 1), self._width, self._outcomes

        def attempt(aim: float) -> Solution:
            attack, ones, attackers = self._line(ATTACKER, own, lines)
            defence, twos, defenders = self._line(DEFENDER, enemy, lines)
            start, least = [(0, 0, 1.0)], least_kept(aim, pairs, setup.luck)
            exits, rounds, dropped = kernels.kernel.push(
                attack, defence, self._quiet, width, b"", start, least, progress
            )
            ways = [(outcomes[ones[a] * width + twos[d]], a, d, chance) for a, d, chance in exits]
            sides = _LineRemnants(setup, ATTACKER, attackers), _LineRemnants(setup, DEFENDER, defenders)
            return Solution(Endings(setup, sides, ways, rounds), dropped, None, pairs)

        return within_the_bound(attempt, pairs)


def matchup_of(setup: Setup) -> Matchup | None:
    """Return None unless the battle, which has luck and standing orders, is of the usual sort."""
    (attacker, defender), (own, enemy) = setup.armies, setup.health
    if setup.has_aa_fire or setup.strikes or setup.bombardment or attacker.owners or defender.owners:
        return None
    if not (loses_a_plain_sum(setup, ATTACKER) and loses_a_plain_sum(setup, DEFENDER)):
        return None
    orders = orders_between_rounds(setup, ATTACKER), orders_between_rounds(setup, DEFENDER)
    known = _known_under(setup.edition, setup.house_rules, setup.luck, setup.at_sea, setup.lineups, orders)
    if (there := (*map(bool, own), *map(bool, enemy))) not in known:
        one, two = (tuple([min(dp, HIT) for dp in health]) for health in setup.health)
        known[there] = _matchup(setup._replace(health=(one, two)))
    return known[there]


@lru_cache(maxsize=256)
def _known_under(*all_else_that_the_rules_see: Hashable) -> dict[tuple[bool, ...], Matchup | None]:
    return {}


def _matchup(small: Setup) -> Matchup | None:
    opening, orders = opening_state(small), small.armies[ATTACKER].orders
    if opening.script.between or opening.last_counted_round:  # something comes before round 1, or the rounds differ
        return None
    starts = [[position] for position in opening.positions]
    if orders.may_break_off or any(reaches_against(small, role, starts) != {ANY} for role in (ATTACKER, DEFENDER)):
        return None
    if exits_after_rounds(opening, 0, *opening.positions) != FIGHTS_ON:
        return None
    layout = lay_out(small, starts)
    verdicts = verdicts_after(opening, 1, *layout)
    return None if any(attackers or defenders for _, attackers, defenders in verdicts) else Matchup(layout, verdicts)
