"""A whole operation on best play. What an earlier stage is worth includes the stages that it leads to."""

from collections.abc import Collection, Hashable
from typing import NamedTuple

from luckless.progress import Progress, TooHard, unheard
from luckless.rules.aftermath import Aftermath
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER, Aim
from luckless.solver.best.game import Game, Healths
from luckless.solver.best.rounds import Followed, Goal, Rounds
from luckless.solver.figures import CHANCE, TRADE, Figure
from luckless.solver.forward import Seeds, Solution
from luckless.solver.kernel.packed import Value
from luckless.solver.threat import worth_to_the_attacker

MOST_STEPS = 1e10  # of the kernel, for one operation. A count, so that it ends alike on every machine


class Worth(NamedTuple):
    chance: float  # of the capture, or at sea of the win
    net: float  # the mean trade, with the territory's value and less any threat's gain

    def by(self, aim: Aim) -> float:
        return self.net if aim == Aim.TRADE else self.chance


def for_the_aim(attacker: Army, aim: Aim) -> Army:
    """Return an attacker on best play with the break-off that goes with it: the best, if it aims at the trade."""
    return attacker.with_keys(break_off_best=True) if aim == Aim.TRADE and not attacker.orders.looks_ahead else attacker


class Stages:
    """Stages are solved when they are first asked about. That raises `TooHard` if it would take too many steps."""

    def __init__(self, operation: Operation, progress: Progress = unheard, most_steps: float = MOST_STEPS) -> None:
        self.operation, self.progress, self.steps_left = operation, progress, most_steps
        self.choosers, self.aim = (
            (operation.is_on_best_play(ATTACKER), operation.is_on_best_play(DEFENDER)),
            operation.aim,
        )
        self._games: dict[Hashable, Game] = {}
        self.played: list[tuple[int, Rounds, Followed]] = []  # with the number of the stage
        self._sequels: dict[Hashable, Value] = {}

    def spend(self, steps: float) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooHard
        self.progress(0)

    def worth(self) -> Worth:
        first = self.operation.first
        return self.named(self.game(0, first).value(first.health))

    def named(self, value: Value) -> Worth:
        return Worth(*reversed(value)) if self.aim == Aim.TRADE else Worth(*value)

    def solve(self, number: int, setup: Setup, seeds: Seeds) -> Solution:
        """Return how a stage ends, from the chance of each pair of healths. Its decisions are noted for advice."""
        game = self.game(number, setup) if [*seeds] == [setup.health] else self.game_from(number, setup, seeds)
        solution, followed = game.solve(seeds, setup)
        if followed:
            self.played.append((number, game.rounds, followed))
        return solution

    def mean(self, figure: Figure, number: int = 0, setup: Setup | None = None, chance: float = 1.0) -> float:
        """Return the mean of any figure under this play, from a stage on, times the chance of that start."""
        setup, to_come = setup or self.operation.first, self.operation.stages[number + 1 :]
        endings = list(self.solve(number, setup, {setup.health: chance}).endings.each())
        if not to_come:
            return sum([part * figure.of(result) for result, part in endings])
        later = (self.mean(figure, number + 1, *start) for start in to_come[0].starts_after(endings))
        return sum([part * figure.losses.of(result) for result, part in endings]) + sum(later)

    def game(self, number: int, setup: Setup) -> Game:
        """Return the game of the stage with this number, for one of the ways in which it may begin."""
        key = number, setup.lineups, setup.health, setup.guns, setup.bombardment
        return self._games.get(key) or self._games.setdefault(key, self.game_from(number, setup, [setup.health]))

    def game_from(self, number: int, setup: Setup, starts: Collection[Healths], to_come: int | None = None) -> Game:
        setup = self.with_its_break_off(setup)
        return Game(setup, starts, self.choosers, self.goal(number, setup), self.spend, self.progress, to_come)

    def goal(self, number: int, setup: Setup) -> Goal:
        if number + 1 == len(self.operation.stages):
            return Goal(CHANCE, worth_to_the_attacker(setup), self.aim == Aim.TRADE)
        return Goal(CHANCE.losses, TRADE, self.aim == Aim.TRADE, lambda result: self._after(number, result))

    def with_its_break_off(self, setup: Setup) -> Setup:
        attacker, defender = setup.armies
        return setup._replace(armies=(for_the_aim(attacker, self.aim), defender)) if self.choosers[ATTACKER] else setup

    def _after(self, number: int, result: Aftermath) -> Value:
        following = self.operation.stages[number + 1]
        if (value := self._sequels.get(key := (number, following.depends_on(result)))) is None:
            assert following.after
            setup = following.after(result)
            value = self._sequels[key] = self.game(number + 1, setup).value(setup.health)
        return value
