"""What every position of a battle under dice or Low Luck is worth, from the last to the first.

One pass answers for every remnant of the forces that it starts from. It also tells when to break off.
"""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.progress import Progress, unheard
from luckless.rules.aftermath import Aftermath, Outcome, side_result
from luckless.rules.battle.engine import after_rounds, leaving_state, opening_state
from luckless.rules.battle.state import Position
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver import tables
from luckless.solver.kernel import kernels
from luckless.solver.tables import PackedVerdicts, Pair, Payoff, TableCache, lay_out

MOST_COUNTED_ROUNDS = 100  # each takes a pass of its own
_INTS_A_VERDICT = 3

AfterRound = tuple[Outcome, Position, Position]  # as `after_rounds` returns it
SideSeeds = list[dict[Position, None]]  # for each side, an ordered set of the positions that its table starts from


class Figure(NamedTuple):
    """A way to score an ending: a prize if the place is taken, plus a weight times the IPC that each side loses."""

    prize: float = 0
    own_loss: float = 0
    their_loss: float = 0
    hold: int = 0  # ground units that must be left for the prize

    def of(self, result: Aftermath) -> float:
        has_won = result.is_taken_with(self.hold)
        attack, defence = result.sides
        return self.prize * has_won + self.own_loss * attack.ipc_lost + self.their_loss * defence.ipc_lost


CHANCE, TRADE = Figure(prize=1), Figure(own_loss=-1, their_loss=1)


def ending(setup: Setup, outcome: Outcome, attacker: Position, defender: Position) -> Aftermath:
    return Aftermath(setup, outcome, (side_result(setup, ATTACKER, *attacker), side_result(setup, DEFENDER, *defender)))


def worth_to_the_attacker(setup: Setup) -> Figure:
    """Return the figure that the best break-off maximises: the trade plus, on land, the territory's value."""
    return TRADE._replace(prize=0 if setup.at_sea else setup.armies[ATTACKER].prize)


class Backward:
    """The mean of any `Figure` from each pair of positions that the `starts` can lead to.

    Losses are counted from the health in the `setup`, and its attacker breaks off as its orders say.
    """

    def __init__(
        self, setup: Setup, starts: Collection[Pair], progress: Progress = unheard, cache: TableCache | None = None
    ) -> None:
        self.setup, self.progress, self.orders = setup, progress, setup.armies[ATTACKER].orders
        self._openings = [opening_state(setup)]
        if self.orders.looks_ahead:
            self._openings.append(leaving_state(setup))
        self.last = self._openings[0].last_counted_round + 1  # this round stands for all later ones
        if self.last > MOST_COUNTED_ROUNDS + 1:
            raise BadInput(f"here an order may name no round after {MOST_COUNTED_ROUNDS}. Use an earlier one.")
        self._first_start = next(iter(starts))
        self._lay_out([dict.fromkeys(side) for side in zip(*starts, strict=True)], cache)
        self._values: dict[Figure, list[Sequence[float]]] = {}
        pairs = len(self.layout.attack.positions) * len(self.layout.defence.positions) if self.orders.looks_ahead else 0
        self._stops = [bytearray(pairs) for _ in range(self.last)]
        if self.orders.break_off_best:
            self._pull(worth_to_the_attacker(setup), tables.IF_IT_PAYS)
        elif self.orders.break_off_below:
            self._pull(CHANCE, tables.IF_BELOW, self.orders.break_off_below / 100)

    def after(self, rounds: int, attacker: Position, defender: Position, breaking_off: bool = False) -> AfterRound:
        return after_rounds(self._openings[breaking_off], min(rounds, self.last), attacker, defender)

    def _index(self, attacker: Position, defender: Position) -> int:
        attack, defence = self.layout
        return attack.place[attacker] * len(defence.positions) + defence.place[defender]

    def has_a_choice(self, attacker: Position, defender: Position) -> bool:
        """Tell whether breaking off from this pair after round 1 would differ from fighting on."""
        (attack, defence), verdicts = self.layout, memoryview(self._verdicts[0].verdicts).cast("i")
        own, enemy = attack.profiles[attack.place[attacker]], defence.profiles[defence.place[defender]]
        if_breaking_off = 2 * (own * len(defence.examples) + enemy) + 1
        return verdicts[if_breaking_off * _INTS_A_VERDICT] != tables.NO_CHOICE

    def breaks_off(self, rounds: int, attacker: Position, defender: Position) -> bool:
        stops = self._stops[min(rounds, self.last) - 1]
        return bool(stops and stops[self._index(attacker, defender)])

    def stops_among(self, rounds: int, attackers: Iterable[Position], defenders: Iterable[Position]) -> bytes:
        """Return `breaks_off` as a byte for each pair of these positions, attacker by attacker."""
        (attack, defence), stops = self.layout, self._stops[min(rounds, self.last) - 1]
        columns, width = [defence.place[defender] for defender in defenders], len(defence.positions)
        lines = (stops[(at := attack.place[attacker] * width) : at + width] for attacker in attackers)
        return b"".join(bytes(map(line.__getitem__, columns)) for line in lines)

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

    def _lay_out(self, seeds: SideSeeds, cache: TableCache | None) -> None:
        """Build the tables. If the rules between rounds lead to positions that they lack, build them again."""
        while True:
            self.layout = lay_out(self.setup, seeds, cache)
            self._verdicts = [self._verdicts_after(rounds, seeds) for rounds in range(1, self.last + 1)]
            if all(seed.keys() <= side.place.keys() for seed, side in zip(seeds, self.layout, strict=True)):
                return

    def _verdicts_after(self, rounds: int, seeds: SideSeeds) -> PackedVerdicts:
        """Pack what the rules do after this round. Each position that they leave a side in is added to `seeds`."""
        (attack, defence), verdicts = self.layout, array("i")
        maps: tuple[dict[tuple[bool, int], array[int]], ...] = {}, {}  # for a choice, and a profile of the enemy

        def thinning(role: int, breaking_off: bool, own: int, enemy: int) -> int:
            """Map each position with the profile `own` to what is left of it, and return the number of that map."""
            side, other = self.layout[role], self.layout[1 - role].examples[enemy]
            thinned = maps[role].setdefault((breaking_off, enemy), array("i", range(len(side.positions))))
            for place in (place for place, profile in enumerate(side.profiles) if profile == own):
                pair = (side.positions[place], other) if role == ATTACKER else (other, side.positions[place])
                _, *left = self.after(rounds, *pair, breaking_off)
                seeds[role][left[role]], thinned[place] = None, side.place.get(left[role], place)
            return list(maps[role]).index((breaking_off, enemy))

        for one, attacker in enumerate(attack.examples):
            for two, defender in enumerate(defence.examples):
                on = self.after(rounds, attacker, defender)
                off = self.after(rounds, attacker, defender, True) if self.orders.looks_ahead else on
                for breaking_off, (outcome, a, d) in ((False, on), (True, off)):
                    if breaking_off and off == on:
                        verdicts.extend((tables.NO_CHOICE, -1, -1))
                        continue
                    kind = tables.ENDS + ending(self.setup, outcome, a, d).taken if outcome else tables.GOES_ON
                    verdicts.append(kind)
                    verdicts.append(thinning(ATTACKER, breaking_off, one, two) if a != attacker else -1)
                    verdicts.append(thinning(DEFENDER, breaking_off, two, one) if d != defender else -1)
        return PackedVerdicts(verdicts.tobytes(), *(b"".join(side.values()) for side in maps))

    def _payoff(self, figure: Figure) -> Payoff:
        def gains(role: int, weight: float) -> list[float]:
            positions = self.layout[role].positions
            return [weight * side_result(self.setup, role, *at).ipc_lost if weight else 0 for at in positions]

        attackers = self.layout.attack.positions
        holds = [not figure.hold or side_result(self.setup, ATTACKER, *at).holding >= figure.hold for at in attackers]
        prizes = [figure.prize if it_does else 0 for it_does in holds]
        parts = gains(ATTACKER, figure.own_loss), prizes, gains(DEFENDER, figure.their_loss)
        return Payoff(*(array("d", part).tobytes() for part in parts))

    def _pull(self, figure: Figure, rule: int, lowest: float = 0) -> None:
        payoff, profiles, later, values = self._payoff(figure), len(self.layout.defence.examples), b"", []
        for number in range(self.last, 0, -1):
            packed, verdicts, stops = self.layout.packed(number), self._verdicts[number - 1], self._stops[number - 1]
            later = kernels.kernel.pull(*packed, verdicts, profiles, payoff, later, stops, rule, lowest, self.progress)
            values.append(memoryview(later).cast("d"))
        self._values[figure] = [*reversed(values)]
