"""What the rules between rounds make of every pair of positions, packed for a backward pass."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache

from luckless.errors import BadInput
from luckless.rules.aftermath import Outcome
from luckless.rules.battle.between_rounds import Profile, orders_between_rounds
from luckless.rules.battle.engine import after_rounds, exits_after_rounds, leaving_state, opening_state
from luckless.rules.battle.events import Exit
from luckless.rules.battle.state import Position, State
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.figures import ending
from luckless.solver.states import MOST_PAIRS, Profiled
from luckless.solver.tables import ENDS, GOES_ON, NO_CHOICE, Layout, PackedVerdicts, TableCache, lay_out

MOST_COUNTED_ROUNDS = 100  # each takes a pass of its own

AfterRound = tuple[Outcome, Position, Position]  # as `after_rounds` returns it
Exits = tuple[Exit, ...]
RoundVerdict = tuple[Outcome, Exits, Exits]  # the outcome, if it ends; and how units of each side go
FIGHTS_ON: RoundVerdict = (Outcome.UNDECIDED, (), ())
SideSeeds = list[dict[Position, None]]  # for each side, an ordered set of the positions that its table starts from


class RoundRules:
    """The rules between the rounds of one battle: if its attacker fights on, and if it breaks off."""

    def __init__(self, setup: Setup, may_choose: bool) -> None:
        self.setup, self.may_choose = setup, may_choose
        self._openings = [opening_state(setup), *([leaving_state(setup)] if may_choose else [])]
        self.last = self._openings[0].last_counted_round + 1  # this round stands for all later ones
        if self.last > MOST_COUNTED_ROUNDS + 1:
            raise BadInput(f"here an order may name no round after {MOST_COUNTED_ROUNDS}. Use an earlier one.")

    def after(self, rounds: int, attacker: Position, defender: Position, breaking_off: bool = False) -> AfterRound:
        return after_rounds(self._openings[breaking_off], min(rounds, self.last), attacker, defender)


class Verdicts:
    """The verdicts after one round. Each position that they leave a side in is added to `seeds`."""

    def __init__(self, rules: RoundRules, rounds: int, sides: Sequence[Profiled], seeds: SideSeeds) -> None:
        self._rules, self._rounds, self._sides, self._seeds = rules, rounds, sides, seeds
        self._numbers: tuple[dict[tuple[bool, int], int], ...] = {}, {}  # of maps: for a choice, and an enemy's profile
        self._maps: tuple[list[array[int]], ...] = [], []
        self._verdicts: list[tuple[int, int, int]] = []
        self._outcomes: list[Outcome] = []
        for one, attacker in enumerate(sides[ATTACKER].examples):
            for two, defender in enumerate(sides[DEFENDER].examples):
                on = rules.after(rounds, attacker, defender)
                off = rules.after(rounds, attacker, defender, True) if rules.may_choose else on
                self._outcomes += on[0], off[0]
                self._verdicts.append(self._verdict(on, False, one, two))
                self._verdicts.append((NO_CHOICE, -1, -1) if off == on else self._verdict(off, True, one, two))
        verdicts = array("i", [number for verdict in self._verdicts for number in verdict])
        self.packed = PackedVerdicts(verdicts.tobytes(), *map(b"".join, self._maps))

    def _verdict(self, after: AfterRound, breaking_off: bool, one: int, two: int) -> tuple[int, int, int]:
        (outcome, attacker, defender), (attack, defence) = after, self._sides
        return (
            ENDS + ending(self._rules.setup, *after).taken if outcome else GOES_ON,
            self._thinning(ATTACKER, breaking_off, one, two) if attacker != attack.examples[one] else -1,
            self._thinning(DEFENDER, breaking_off, two, one) if defender != defence.examples[two] else -1,
        )

    def _thinning(self, role: int, breaking_off: bool, own: int, enemy: int) -> int:
        """Map each position with the profile `own` to what is left of it, and return the number of that map."""
        side, other, maps = self._sides[role], self._sides[1 - role].examples[enemy], self._maps[role]
        if (number := self._numbers[role].setdefault((breaking_off, enemy), len(maps))) == len(maps):
            maps.append(array("i", range(len(side.positions))))
        for place in side.with_profile[own]:
            pair = (side.positions[place], other) if role == ATTACKER else (other, side.positions[place])
            _, *left = self._rules.after(self._rounds, *pair, breaking_off)
            self._seeds[role][left[role]], maps[number][place] = None, side.place.get(left[role], place)
        return number

    def _at(self, a: int, d: int, breaking_off: bool) -> int:
        attack, defence = self._sides
        return 2 * (attack.profiles[a] * len(defence.examples) + defence.profiles[d]) + breaking_off

    def has_a_choice(self, a: int, d: int) -> bool:
        """Tell whether breaking off from this pair of states would differ from fighting on."""
        return self._verdicts[self._at(a, d, True)][0] != NO_CHOICE

    def of(self, a: int, d: int, breaking_off: bool) -> tuple[Outcome, int, int]:
        """Return the outcome for a pair of states, and the states that are left."""
        _, one, two = self._verdicts[at := self._at(a, d, breaking_off)]
        attackers, defenders = self._maps
        return self._outcomes[at], a if one < 0 else attackers[one][a], d if two < 0 else defenders[two][d]


def are_all_there(seeds: SideSeeds, sides: Sequence[Profiled]) -> bool:
    return all(seed.keys() <= side.place.keys() for seed, side in zip(seeds, sides, strict=True))


def with_verdicts(
    rules: RoundRules, seeds: SideSeeds, cache: TableCache | None = None, most_pairs: int = MOST_PAIRS
) -> tuple[Layout, list[Verdicts]]:
    """Return the tables, and the verdicts after each round. Positions to which those lead are added to the tables."""
    while True:
        layout = lay_out(rules.setup, seeds, cache, most_pairs)
        verdicts = [Verdicts(rules, rounds, layout, seeds) for rounds in range(1, rules.last + 1)]
        if are_all_there(seeds, layout):
            return layout, verdicts


def verdicts_after(opening: State, rounds: int, attack: Profiled, defence: Profiled) -> list[RoundVerdict]:
    """Return what the rules do after this round to each pair of profiles. No count matters, so answers are kept."""
    setup, last = opening.setup, opening.last_counted_round
    orders = orders_between_rounds(setup, ATTACKER), orders_between_rounds(setup, DEFENDER)
    known, verdicts = _known_under(opening.script, setup.rules, *orders, last, min(rounds, last + 1)), []
    for own, attacker in zip(attack.distinct, attack.examples, strict=True):
        against = known[own]
        for enemy, defender in zip(defence.distinct, defence.examples, strict=True):
            if (verdict := against.get(enemy)) is None:
                verdict = against[enemy] = exits_after_rounds(opening, rounds, attacker, defender)
            verdicts.append(verdict)
    return verdicts


@lru_cache(maxsize=256)
def _known_under(*all_else_that_the_rules_see: Hashable) -> dict[Profile, dict[Profile, RoundVerdict]]:
    return defaultdict(dict)
