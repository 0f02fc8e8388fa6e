"""One battle with luck under thousands of orders of loss. It needs the compiled kernel.

A state fires and ends alike under every order, so one table holds all the states that any order leads to. They are few,
since hits work on at most two stacks at a time: the first of all, and the first that submarines, aircraft or AA can
reach. The kernel lays out each order's states from that table, and finds them there by a key: the units of each stack,
as the digits of one number.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, combinations, product
from math import prod
from operator import mul
from typing import NamedTuple

from luckless.progress import Progress
from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import takers_fire_alike
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER
from luckless.solver.endings import loses_a_plain_sum
from luckless.solver.figures import TRADE, payoff_of
from luckless.solver.fire_plan import REACHES
from luckless.solver.kernel import kernels
from luckless.solver.kernel.packed import ints
from luckless.solver.opening_fire import starts_of
from luckless.solver.tables import GOES_ON, Packed, PackedVerdicts, Payoff
from luckless.solver.verdicts import RoundRules, with_verdicts

_MOST_STATES, _MOST_STACKS = 120_000, 60
_ANY_NUMBER = 10**9  # of pairs: the table is never fought out as a whole

Units = tuple[int, ...]  # of each stack


class PackedSieve(NamedTuple):
    table: Packed
    enemy: Packed
    attacks: bool
    rounds: int  # the last stands for all later ones
    verdicts: PackedVerdicts  # of each in turn
    defenders_profiles: int
    payoff: Payoff
    keys: bytes  # from the lowest
    places: bytes  # in the table, for each key
    most_states: int  # of one order


class PackedLineup(NamedTuple):
    """The stacks that are to be put in order, and the ways in which round 1 may begin."""

    stacks: bytes  # for each: what a unit adds to the key, its units, and a bit for each of REACHES that hits it
    units: bytes  # of each stack in each way, those with the fewest losses first
    enemies: bytes  # the enemy's state in each way
    chances: bytes


class Sifted(NamedTuple):
    """What is left out of a pass counts in none of these."""

    taken: float
    not_taken: float
    trade: float


def sieve_for(setup: Setup, role: int, keeps_land: bool) -> "Sieve | None":
    """Return the sieve for a side that keeps no unit for last, or None if it does not know such a battle."""
    lineup, orders = setup.lineups[role], setup.armies[ATTACKER].orders
    if not hasattr(kernels.kernel, "sift") or orders.looks_ahead or setup.strikes or len(lineup.stacks) > _MOST_STACKS:
        return None
    if not takers_fire_alike(lineup):  # the order would share out the lift
        return None
    rules = RoundRules(setup, False)
    if (
        setup.bombardment
        or not loses_a_plain_sum(setup, role)
        or prod(it // HIT + 1 for it in setup.health[role]) >= 2**31
    ):
        return None
    choices = list(_choices(setup, role, keeps_land))
    if sum(prod(map(len, counts)) for counts in choices) > _MOST_STATES:
        return None
    sieve = Sieve(rules, role, dict.fromkeys(chain.from_iterable(product(*counts) for counts in choices)))
    return sieve if sieve.knows_every_verdict else None


def _choices(setup: Setup, role: int, keeps_land: bool) -> Iterator[list[Sequence[int]]]:
    """Yield the counts that each stack may have, for each choice of the stacks that are partly lost.

    Free hits make no difference to the fire or the ending, so the table has none.
    """
    lineup, health = setup.lineups[role], setup.health[role]
    under_aa = lineup.under_aa if role == ATTACKER and setup.has_aa_fire else ()
    all_at_once = under_aa if setup.edition.switches.aa_by_type else ()
    sizes = [health[i] // HIT if i in lineup.real else 0 for i in range(len(health))]
    many = [i for i in lineup.real if sizes[i] > 1 and i not in all_at_once]
    at_a_time = 2 if setup.at_sea or (under_aa and not all_at_once) else 1
    for partly in chain.from_iterable(combinations(many, count) for count in range(at_a_time + 1)):
        counts: list[Sequence[int]] = [
            range(size + 1) if i in all_at_once else range(1, size) if i in partly else sorted({0, size})
            for i, size in enumerate(sizes)
        ]
        yield counts
        for kept in lineup.ground if keeps_land else ():
            if kept in many and kept not in partly:
                yield [*counts[:kept], [1], *counts[kept + 1 :]]


class Sieve:
    def __init__(self, rules: RoundRules, role: int, states: Iterable[Units]) -> None:
        self._rules, self._role, setup = rules, role, rules.setup
        lineup, health, starts = setup.lineups[role], setup.health[role], starts_of(setup)
        own = dict.fromkeys((tuple([count * HIT for count in units]), lineup.empty) for units in states)
        enemies = dict.fromkeys(pair[1 - role] for pair in starts)
        layout, verdicts = with_verdicts(rules, [enemies, own] if role else [own, enemies], None, _ANY_NUMBER)
        table, self._enemy = layout[role], layout[1 - role]
        steps = list(accumulate((left // HIT + 1 for left in health), mul, initial=1))
        self._steps = {lineup.stacks[i]: steps[i] for i in lineup.real}
        places = {sum(map(mul, it, steps)) // HIT: at for at, (it, away) in enumerate(table.positions) if not any(away)}
        keys, free_hits = sorted(places), sum(left for i, left in enumerate(health) if i not in lineup.real) // HIT
        self._packed = PackedSieve(
            table.later_rounds._replace(most_hits=sum(health) // HIT),
            self._enemy.later_rounds,
            role == ATTACKER,
            rules.last,
            joined := _in_turn([each.packed for each in verdicts], [len(side.positions) for side in layout]),
            len(layout.defence.examples),
            payoff_of(setup, TRADE, layout.attack.positions, layout.defence.positions),
            ints(keys),
            ints(map(places.__getitem__, keys)),
            len(keys) * (1 + free_hits),
        )
        # The kernel cannot go on after the rules have taken units from this side, and has none for round 0.
        kinds = memoryview(joined.verdicts).cast("i")
        goes_on_thinner = any(kinds[at] == GOES_ON and kinds[at + 1 + role] >= 0 for at in range(0, len(kinds), 6))
        opens_alike = all(
            rules.after(0, *it) == (rules.after(1, *it) if rules.last == 1 else ("", *it)) for it in starts
        )
        self.knows_every_verdict = opens_alike and not goes_on_thinner and len(self._steps) == len(lineup.real)

    def lineup_of(self, setup: Setup) -> PackedLineup:
        """Take the battle under one order. Orders that differ in what AA hits first need one each."""
        role, lineup = self._role, setup.lineups[self._role]
        stacks = []
        for i, (stack, left) in enumerate(zip(lineup.stacks, setup.health[role], strict=True)):
            reaches = sum([1 << bit for bit, reach in enumerate(REACHES) if i in lineup.targets[reach]])
            stacks += [self._steps.get(stack, 0), left // HIT, reaches]
        starts = sorted(starts_of(setup).items(), key=lambda start: -sum(start[0][role][0]))
        healths: list[Health] = [pair[role][0] for pair, _ in starts]
        return PackedLineup(
            ints(stacks),
            ints(left // HIT for health in healths for left in health),
            ints(self._enemy.place[pair[1 - role]] for pair, _ in starts),
            array("d", [chance for _, chance in starts]).tobytes(),
        )

    def sift(self, lineup: PackedLineup, orders: Iterable[bytes], least: float, progress: Progress) -> list[Sifted]:
        """Each order lists the places of the lineup's stacks. Pieces of chance below `least` are left out."""
        figures = memoryview(kernels.kernel.sift(self._packed, lineup, b"".join(orders), least, progress)).cast("d")
        return list(map(Sifted, figures[::3], figures[1::3], figures[2::3]))


def _in_turn(rounds: Sequence[PackedVerdicts], states: Sequence[int]) -> PackedVerdicts:
    """Join the verdicts of several rounds, and number their maps on."""
    verdicts, maps = array("i"), [b"", b""]
    for packed in rounds:
        own = array("i", packed.verdicts)
        for role, new in enumerate(packed[1:]):
            earlier = len(maps[role]) // own.itemsize // states[role]
            own[1 + role :: 3] = array("i", [number + earlier if number >= 0 else -1 for number in own[1 + role :: 3]])
            maps[role] += new
        verdicts += own
    return PackedVerdicts(verdicts.tobytes(), *maps)
