"""The rounds of one battle, solved as a game: what every pair of states is worth, and how the battle then ends."""

from array import array
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from luckless.progress import Progress, TooHard
from luckless.rules.aftermath import Aftermath, Outcome, SideResult, side_result
from luckless.rules.battle.fire import offshore_of
from luckless.rules.battle.state import Position
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.best.losses import Picks, reaches_among
from luckless.solver.best.sides import TAIL, Side, Spend
from luckless.solver.figures import Figure, payoff_of
from luckless.solver.kernel import choices
from luckless.solver.kernel.packed import START, BreakOffRule, PackedRound, PackedSide, Value
from luckless.solver.tables import IF_BELOW, IF_IT_PAYS, Pair, reaches_against
from luckless.solver.verdicts import RoundRules, Verdicts, are_all_there

MOST_PAIRS = 4_000_000  # in all counted rounds together, which keeps a game within 500 MB
_CHANCE_TIE, _WORTH_TIE = 1e-12, 1e-10
_STEPS_A_PAIR = 150
_STEPS_A_VERDICT = 12_000
_TAILS_A_ROUND = 12  # two for each pool of either side


class Goal(NamedTuple):
    """The two figures of a value, which are the chance and the worth in the order that the aim gives them."""

    chance: Figure
    worth: Figure
    worth_is_first: bool
    sequel: Callable[[Aftermath], Value] | None = None  # what the later stages add to an ending

    @property
    def figures(self) -> tuple[Figure, Figure]:
        return (self.worth, self.chance) if self.worth_is_first else (self.chance, self.worth)

    @property
    def tie(self) -> Value:
        return (_WORTH_TIE, _CHANCE_TIE) if self.worth_is_first else (_CHANCE_TIE, _WORTH_TIE)

    def of(self, result: Aftermath) -> Value:
        (first, second), (more, more_of_the_second) = self.figures, self.sequel(result) if self.sequel else (0, 0)
        return first.of(result) + more, second.of(result) + more_of_the_second

    def best(self, role: int, values: Sequence[Value]) -> int:
        """Return the place of the value that this side picks. A tie keeps the earlier, as in the kernel."""
        (near, as_near), sign, best = self.tie, -1 if role == DEFENDER else 1, 0
        for place, (first, second) in enumerate(values):
            gain = sign * (first - values[best][0])
            if gain > near or (gain >= -near and sign * (second - values[best][1]) > as_near):
                best = place
        return best


class Followed(NamedTuple):
    endings: list[tuple[Outcome, int, int, float]]  # with each side's state, and the chance
    rounds: float
    dropped: float
    regrets: "tuple[array[float], array[float]]"  # for each entry of a side's lists, as the kernel gives them


class Rounds:
    def __init__(
        self, picks: Sequence[Picks], starts: Collection[Pair], goal: Goal, spend: Spend, progress: Progress
    ) -> None:
        """Solve the battle from these pairs on. If `spend` or `progress` raises `GaveUp`, so does this."""
        self.setup, self.goal, self._progress = picks[ATTACKER].setup, goal, progress
        self._rules = RoundRules(self.setup, self.setup.armies[ATTACKER].orders.looks_ahead)
        self._lay_out(picks, starts, spend)
        self._rounds = self._pack(spend)
        orders, (attack, defence) = self.setup.armies[ATTACKER].orders, self.sides
        first, second = (payoff_of(self.setup, it, attack.positions, defence.positions) for it in goal.figures)
        rule = BreakOffRule(IF_IT_PAYS, goal.figures.index(goal.worth))
        if orders.break_off_below:
            rule = BreakOffRule(IF_BELOW, goal.figures.index(goal.chance), orders.break_off_below / 100)
        later = self._rounds[-1]
        for packed, verdicts in reversed(list(zip(self._rounds, self._verdicts, strict=True))):
            choices.kernel.solve(packed, (first, second), self._sequels(verdicts), later.values, rule, progress)
            later = packed
        self._values = [memoryview(packed.values).cast("d") for packed in self._rounds]

    def _lay_out(self, picks: Sequence[Picks], starts: Collection[Pair], spend: Spend) -> None:
        """List the states. If the rules between rounds lead to positions that they lack, list them again."""
        seeds, last = [dict.fromkeys(side) for side in zip(*starts, strict=True)], self._rules.last
        while True:
            reaches = (reaches_among(reaches_against(self.setup, role, seeds)) for role in (ATTACKER, DEFENDER))
            attack, defence = self.sides = [Side(*each, spend) for each in zip(picks, seeds, reaches, strict=True)]
            self._pairs = len(attack.positions) * len(defence.positions)
            if self._pairs * last > MOST_PAIRS:
                raise TooHard
            spend(
                last * (_STEPS_A_PAIR * self._pairs + _STEPS_A_VERDICT * len(attack.examples) * len(defence.examples))
            )
            self._verdicts = [Verdicts(self._rules, rounds, self.sides, seeds) for rounds in range(1, last + 1)]
            if are_all_there(seeds, self.sides):
                return

    def _pack(self, spend: Spend) -> list[PackedRound]:
        (attack, defence), last = self.sides, self._rules.last
        usual, replies = attack.fire_table(defence, False), defence.fire_table(attack, False)
        opening = attack.fire_table(defence, True) if offshore_of(self.setup, ATTACKER, True) else None
        own, theirs = attack.choice_table(defence), defence.choice_table(attack)
        later, enemy = attack.packed(usual, own), defence.packed(replies, theirs)
        spend(last * _steps_for(later, enemy))
        first = later._replace(fire=opening.tobytes()) if opening else later
        return [
            PackedRound(
                later if number > 1 else first,
                enemy,
                verdicts.packed,
                len(defence.examples),
                self.goal.tie,
                number == last,
                bytearray(6 * 8 * self._pairs),
                bytearray(self._pairs if self._rules.may_choose else 0),
            )
            for number, verdicts in enumerate(self._verdicts, 1)
        ]

    def _sequels(self, verdicts: Verdicts) -> bytes:
        """Return what the later stages add to each ending, as the kernel takes it."""
        if not (sequel := self.goal.sequel):
            return b""

        @cache
        def left(role: int, state: int) -> SideResult:
            return side_result(self.setup, role, *self.sides[role].positions[state])

        values, width = array("d", [0]) * (4 * self._pairs), len(self.sides[DEFENDER].positions)
        for a, d, breaking_off in self._ending_pairs(verdicts):
            outcome, one, two = verdicts.of(a, d, breaking_off)
            at, result = 4 * (a * width + d) + 2 * breaking_off, (left(ATTACKER, one), left(DEFENDER, two))
            values[at], values[at + 1] = sequel(Aftermath(self.setup, outcome, result))
        return values.tobytes()

    def _ending_pairs(self, verdicts: Verdicts) -> Iterator[tuple[int, int, bool]]:
        for attackers, defenders in product(*(side.with_profile for side in self.sides)):
            example = attackers[0], defenders[0]
            for breaking_off in (False, True) if verdicts.has_a_choice(*example) else (False,):
                if verdicts.of(*example, breaking_off)[0]:
                    yield from product(attackers, defenders, [breaking_off])

    def is_of(self, setup: Setup) -> bool:
        own = self.setup
        return (own.lineups, own.health, own.bombardment) == (setup.lineups, setup.health, setup.bombardment)

    def covers(self, pair: Pair) -> bool:
        return all(position in side.place for position, side in zip(pair, self.sides, strict=True))

    def _pair(self, a: int, d: int) -> int:
        return a * len(self.sides[DEFENDER].positions) + d

    def states(self, attacker: Position, defender: Position) -> tuple[int, int]:
        return self.sides[ATTACKER].place[attacker], self.sides[DEFENDER].place[defender]

    def value(self, a: int, d: int, round: int = 1, grid: int = START) -> Value:
        values, at = self._values[min(round, self._rules.last) - 1], 2 * grid * self._pairs + self._pair(a, d)
        return values[at], values[at + self._pairs]

    def breaks_off(self, round: int, pair: Pair) -> bool:
        stops = self._rounds[min(round, self._rules.last) - 1].stops
        return bool(stops and stops[self._pair(*self.states(*pair))])

    def follow(self, starts: Mapping[Pair, float]) -> Followed:
        """Take the chance of each pair as round 1 begins, and fight the battle out with every choice at its best."""
        nothing, endings, rounds = array("d", [0]), [], 0.0
        now = nothing * self._pairs
        for pair, chance in starts.items():
            now[self._pair(*self.states(*pair))] += chance
        own, theirs = (nothing * sum(map(len, side.lists)) for side in self.sides)
        for packed, verdicts in zip(self._rounds, self._verdicts, strict=True):
            onward = now if packed.is_last else nothing * self._pairs
            exits, fought = choices.kernel.follow(packed, now, onward, (own, theirs), self._progress)
            endings += [(*verdicts.of(a, d, bool(stops)), chance) for a, d, stops, chance in exits]
            now, rounds = onward, rounds + fought
        tails = sum(side.longest_cut for side in self.sides) * _TAILS_A_ROUND
        return Followed(endings, rounds, rounds * tails * TAIL, (own, theirs))

    def positions(self, a: int, d: int) -> tuple[Position, Position]:
        return self.sides[ATTACKER].positions[a], self.sides[DEFENDER].positions[d]


def _steps_for(attack: PackedSide, defence: PackedSide) -> float:
    """Estimate the kernel's work on one round: each side's picks, and the sums over the defender's rolls."""
    picks = (len(attack.lists) * defence.states + 2 * len(defence.lists) * attack.states) / 4
    rolls_a_volley = len(defence.volley_rolls) / len(defence.volley_starts)
    return picks + attack.states * defence.states**2 * rolls_a_volley / 8
