"""The best choice at any point of a fight with dice, read from the solved game."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from luckless.rules.battle.luck import with_luck
from luckless.rules.battle.sequence import main_fire_is_to_come, opening_fire_to_come
from luckless.rules.battle.state import State
from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import by_value
from luckless.rules.forces.lineup import Health
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.best.game import Options, mean_of
from luckless.solver.best.losses import NO_HITS, Picks
from luckless.solver.best.rounds import Goal, Rounds
from luckless.solver.best.sides import chances_of
from luckless.solver.best.stages import Stages, Worth
from luckless.solver.kernel.packed import END, MIDDLE, Value
from luckless.solver.tables import Pair


class Casualties(NamedTuple):
    """The ways to take the shot that is waiting, each as the health that it leaves."""

    best: Health
    worth: dict[Health, Worth]  # those that are proven no better are left out


class Answers:
    """Choices made by hand may lead where best play would not. The game is then solved afresh from there."""

    def __init__(self, stages: Stages) -> None:
        self.stages = stages
        self._solved: list[Rounds] = []

    def breaks_off(self, state: State) -> bool:
        return self._rounds(state, state.positions).breaks_off(state.round, state.positions)

    def casualties(self, state: State) -> Casualties:
        role = 1 - state.shots[0].volley.role
        goal, values = self._in_a_round(state, role) if state.round else self._before_round_1(state)
        best = list(values)[goal.best(role, list(values.values()))]
        return Casualties(best, {health: self.stages.named(value) for health, value in values.items()})

    def _before_round_1(self, state: State) -> tuple[Goal, dict[Health, Value]]:
        assert state.taking
        (attackers, defenders), (first, *later), number = state.health, state.shots, _stage_of(state)
        game, to_come = self.stages.game(number, state.setup), len(opening_fire_to_come(state))
        ends: dict[Health, Options] = {
            it: (it,) for it in game.options_after(first.volley, state.taking[0] // HIT, [attackers])
        }
        for shot in later:
            ends = {it: game.options_after(shot.volley, shot.dp // HIT, options) for it, options in ends.items()}
        starts = [(it, defenders) for options in ends.values() for it in options]
        if not all(game.knows(start, to_come) for start in starts):
            game = self.stages.game_from(number, state.setup, starts, to_come)
        values = {it: [game.value((end, defenders), to_come) for end in options] for it, options in ends.items()}
        return game.goal, {it: each[game.goal.best(ATTACKER, each)] for it, each in values.items()}

    def _in_a_round(self, state: State, role: int) -> tuple[Goal, dict[Health, Value]]:
        assert state.taking
        (dp, before), hits, positions = state.taking, NO_HITS, list(state.positions)
        positions[role] = before, state.away[role]
        rounds = self._rounds(state, state.positions, (positions[ATTACKER], positions[DEFENDER]))
        for shot in (state.shots[0]._replace(dp=dp), *state.shots[1:]):
            hits = hits.plus(shot.volley.reach, shot.dp // HIT)
        side, value_of = rounds.sides[role], self._valuer(state, rounds, role)
        ways = {side.place[state.positions[role]]: hits}  # each state so far, with the hits that it has yet to take
        for _ in range(dp // HIT):
            steps = [(at, *side.after_the_next(at, left)) for at, left in ways.items()]
            ways = {after: left for at, onward, left in steps for after in onward or [at]}
        values = {at: [*map(value_of, side.lists[side.list_after(at, left)])] for at, left in ways.items()}
        return rounds.goal, {side.positions[at][0]: it[rounds.goal.best(role, it)] for at, it in values.items()}

    def _valuer(self, state: State, rounds: Rounds, role: int) -> Callable[[int], Value]:
        """Return what each state is worth in which the side may end this exchange. The defender has yet to roll."""
        assert state.taking
        (attack, defence), (a, d), is_early = rounds.sides, rounds.states(*state.positions), main_fire_is_to_come(state)
        before = (state.taking[1], state.health[DEFENDER]) if role == ATTACKER else (state.health[0], state.taking[1])

        def value(attackers: int, defenders: int) -> Value:
            if not is_early:
                return rounds.value(attackers, defenders, state.round, END)
            aimed = attack.having_aimed(before[ATTACKER], attackers), defence.having_aimed(before[DEFENDER], defenders)
            return rounds.value(*aimed, state.round, MIDDLE)

        if role == ATTACKER:
            return lambda attackers: value(attackers, d)
        pools = tuple((it.reach, tuple(with_luck(state.setup.luck, by_value(it.terms)))) for it in state.unrolled)
        rolls = chances_of(pools, attack.hit_points[a])
        lists = [attack.lists[attack.list_after(a, hits)] for hits in rolls]

        @cache
        def after_its_roll(defenders: int) -> Value:
            values = ([value(attackers, defenders) for attackers in options] for options in lists)
            return mean_of([each[rounds.goal.best(ATTACKER, each)] for each in values], rolls.values())

        return after_its_roll

    def _rounds(self, state: State, *pairs: Pair) -> Rounds:
        """Return a solved game that has these pairs. In round 1 that of the whole battle is tried first."""
        stages, number = self.stages, _stage_of(state)
        if state.round == 1 and (whole := stages.game(number, state.setup).rounds) not in self._solved:
            self._solved.append(whole)
        for rounds in self._solved:
            if rounds.is_of(state.setup) and all(map(rounds.covers, pairs)):
                return rounds
        setup = stages.with_its_break_off(state.setup)
        picks = [Picks(setup, role, chooses) for role, chooses in enumerate(stages.choosers)]
        self._solved.append(Rounds(picks, pairs, stages.goal(number, setup), stages.spend, stages.progress))
        return self._solved[-1]


def _stage_of(state: State) -> int:
    return len(state.before.battles) if state.before else 0
