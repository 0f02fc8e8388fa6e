"""Battles that differ from a model only in their counts. They share its verdicts, and each other's tables.

It knows only the usual sort: both sides lose their units in a line, every round is alike, and nobody leaves.
"""

from luckless.progress import Progress
from luckless.rules.battle.engine import exits_after_rounds, opening_state
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.endings import Endings, Tally, WholeRemnants
from luckless.solver.forward import AIM, ERROR_BOUND, Solution, are_plain_lines, least_kept, may_be_certain
from luckless.solver.kernel import kernels
from luckless.solver.tables import Layout, SideTable, TableCache, lay_out

Side = tuple[SideTable, Tally]


def _laid_out(setup: Setup, cache: TableCache) -> Layout:
    starts = [[(health, lineup.empty)] for health, lineup in zip(setup.health, setup.lineups, strict=True)]
    return lay_out(setup, starts, cache)


from luckless.solver.verdicts import FIGHTS_ON, verdicts_after


class Rematches:
    def __init__(self, model: Setup, cache: TableCache) -> None:
        self._cache, self._model = cache, _laid_out(model, cache)
        verdicts = verdicts_after(opening_state(model), 1, *self._model)
        self._quiet, self._outcomes = bytes(map(FIGHTS_ON.__eq__, verdicts)), [outcome for outcome, _, _ in verdicts]
        self.units_leave = any(attackers or defenders for _, attackers, defenders in verdicts)
        self._sides: dict[tuple[int, Health], Side | None] = {}

    def _side(self, setup: Setup, role: int) -> Side | None:
        """Return None if the model's verdicts do not fit this side."""
        if (key := (role, setup.health[role])) not in self._sides:
            table = _laid_out(setup, self._cache)[role]
            fits = table.distinct == self._model[role].distinct
            self._sides[key] = (table, table.tally_from(setup.health[role])) if fits else None
        return self._sides[key]

    def solve(self, setup: Setup, progress: Progress) -> Solution | None:
        """Return what `forward.solve` would, or None to leave the battle to that."""
        own, enemy = self._side(setup, ATTACKER), self._side(setup, DEFENDER)
        if not (own and enemy):
            return None
        (attack, attackers), (defence, defenders) = own, enemy
        pairs, width = len(attack.positions) * len(defence.positions), len(defence.distinct)
        least, start = least_kept(AIM, pairs, setup.luck), [(0, 0, 1.0)]
        exits, rounds, dropped = kernels.kernel.push(
            attack.first_round, defence.first_round, self._quiet, width, b"", start, least, progress
        )
        outcomes, ones, twos = self._outcomes, attack.profiles, defence.profiles
        ways = [(outcomes[ones[a] * width + twos[d]], a, d, chance) for a, d, chance in exits]
        sides = (
            WholeRemnants(setup, ATTACKER, attack.positions, attackers),
            WholeRemnants(setup, DEFENDER, defence.positions, defenders),
        )
        solution = Solution(Endings(setup, sides, ways, rounds), dropped, None, pairs)
        return None if dropped > ERROR_BOUND or may_be_certain(solution, pairs) else solution


def rematches_of(model: Setup, cache: TableCache) -> Rematches | None:
    """Return None unless the model, a battle with luck that has been solved, is of the usual sort."""
    opening, (attacker, defender) = opening_state(model), model.armies
    if opening.script.between or opening.last_counted_round:  # something fires before round 1, or the rounds differ
        return None
    if attacker.orders.looks_ahead or attacker.owners or defender.owners:
        return None
    if exits_after_rounds(opening, 0, *opening.positions) != FIGHTS_ON:
        return None
    if not are_plain_lines(model, _laid_out(model, cache)):
        return None
    rematches = Rematches(model, cache)
    return None if rematches.units_leave else rematches
