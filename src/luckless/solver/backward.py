"""What every position of a battle under dice or Low Luck is worth, from the last to the first.

One pass answers for every remnant of the forces that it starts from. It also tells when to break off.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from luckless.progress import Progress, unheard
from luckless.rules.battle.state import Position
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER
from luckless.solver import tables
from luckless.solver.figures import CHANCE, Figure, ending, payoff_of
from luckless.solver.kernel import kernels
from luckless.solver.states import MOST_PAIRS
from luckless.solver.tables import Pair, TableCache
from luckless.solver.verdicts import AfterRound, RoundRules, with_verdicts


class Backward:
    """The mean of any `Figure` from each pair of positions that the `starts` can lead to.

    Losses are counted from the health in the `setup`, and its attacker breaks off as its orders say.
    """

    def __init__(
        self,
        setup: Setup,
        starts: Collection[Pair],
        worth: Figure,
        progress: Progress = unheard,
        cache: TableCache | None = None,
        most_pairs: int = MOST_PAIRS,
    ) -> None:
        """`worth` is what the best break-off makes as large as it can be."""
        self.setup, self.progress, self.orders = setup, progress, setup.armies[ATTACKER].orders
        self._rules = RoundRules(setup, self.orders.looks_ahead)
        self.after, self.last = self._rules.after, self._rules.last
        self._first_start = next(iter(starts))
        seeds = [dict.fromkeys(side) for side in zip(*starts, strict=True)]
        self.layout, self._verdicts = with_verdicts(self._rules, seeds, cache, most_pairs)
        self._values: dict[Figure, list[Sequence[float]]] = {}
        pairs = len(self.layout.attack.positions) * len(self.layout.defence.positions) if self.orders.looks_ahead else 0
        self._stops = [bytearray(pairs) for _ in range(self.last)]
        if self.orders.break_off_best:
            self._pull(worth, tables.IF_IT_PAYS)
        elif self.orders.break_off_below:
            self._pull(CHANCE, tables.IF_BELOW, self.orders.break_off_below / 100)

    def _index(self, attacker: Position, defender: Position) -> int:
        attack, defence = self.layout
        return attack.place[attacker] * len(defence.positions) + defence.place[defender]

    def has_a_choice(self, attacker: Position, defender: Position) -> bool:
        """Tell whether breaking off from this pair after round 1 would differ from fighting on."""
        attack, defence = self.layout
        return self._verdicts[0].has_a_choice(attack.place[attacker], defence.place[defender])

    def breaks_off(self, rounds: int, attacker: Position, defender: Position) -> bool:
        stops = self._stops[min(rounds, self.last) - 1]
        return bool(stops and stops[self._index(attacker, defender)])

    def stops_among(self, rounds: int, attackers: Iterable[Position], defenders: Iterable[Position]) -> bytes:
        """Return `breaks_off` as a byte for each pair of these positions, attacker by attacker."""
        (attack, defence), stops = self.layout, self._stops[min(rounds, self.last) - 1]
        columns, width = [defence.place[defender] for defender in defenders], len(defence.positions)
        lines = (stops[(at := attack.place[attacker] * width) : at + width] for attacker in attackers)
        return b"".join(bytes(map(line.__getitem__, columns)) for line in lines)

    def means(self, figure: Figure, starts: Mapping[Pair, float]) -> float:
        """Return the figure's mean over these pairs, each with its chance, before the rules that precede round 1."""
        return sum([chance * self.mean(figure, self.after(0, *pair)) for pair, chance in starts.items()])

    def mean(self, figure: Figure, verdict: AfterRound, next_round: int = 1) -> float:
        """Return the figure of a battle that has ended, or its mean for one that goes on to `next_round`."""
        outcome, attacker, defender = verdict
        if outcome:
            return figure.of(ending(self.setup, *verdict))
        return self.values(figure, next_round)[self._index(attacker, defender)]

    def values(self, figure: Figure, next_round: int = 1) -> Sequence[float]:
        """Return the figure's mean from each pair of positions as `next_round` begins, attacker by attacker."""
        if figure not in self._values:
            self._pull(figure, tables.AS_GIVEN)
        return self._values[figure][min(next_round, self.last) - 1]

    def openings(self, figure: Figure, role: int) -> Iterator[tuple[Pair, float]]:
        """Yield the pairs in which this side is as in the first start, each with the figure's mean from round 1.

        Pairs that the rules would change or end before that round are left out.
        """
        side, values, fixed = self.layout[1 - role], self.values(figure), self._first_start[role]

        def paired(position: Position) -> Pair:
            return (fixed, position) if role == ATTACKER else (position, fixed)

        is_quiet = [self.after(0, *paired(example)) == ("", *paired(example)) for example in side.examples]
        for position, profile in zip(side.positions, side.profiles, strict=True):
            if is_quiet[profile]:
                yield (pair := paired(position)), values[self._index(*pair)]

    def _pull(self, figure: Figure, rule: int, lowest: float = 0) -> None:
        attack, defence = self.layout
        payoff = payoff_of(self.setup, figure, attack.positions, defence.positions)
        profiles, later, values = len(defence.examples), b"", []
        for number in range(self.last, 0, -1):
            packed, verdicts, stops = (
                self.layout.packed(number),
                self._verdicts[number - 1].packed,
                self._stops[number - 1],
            )
            later = kernels.kernel.pull(*packed, verdicts, profiles, payoff, later, stops, rule, lowest, self.progress)
            values.append(memoryview(later).cast("d"))
        self._values[figure] = [*reversed(values)]
