"""What the rules between rounds make of every pair of positions, packed for a backward pass."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import chain, product

from luckless.errors import BadInput
from luckless.rules.aftermath import CLEARED, Outcome, side_result, takes
from luckless.rules.battle.between_rounds import Profile, orders_between_rounds
from luckless.rules.battle.engine import after_rounds, exits_after_rounds, leaving_state, opening_state
from luckless.rules.battle.events import Exit
from luckless.rules.battle.state import Position, State
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.states import MOST_PAIRS, Profiled
from luckless.solver.tables import ENDS, GOES_ON, NO_CHOICE, Layout, PackedVerdicts, TableCache, lay_out

MOST_COUNTED_ROUNDS = 100  # each takes a pass of its own

AfterRound = tuple[Outcome, Position, Position]  # as `after_rounds` returns it
Exits = tuple[Exit, ...]
RoundVerdict = tuple[Outcome, Exits, Exits]  # the outcome, if it ends; and how units of each side go
FIGHTS_ON: RoundVerdict = (Outcome.UNDECIDED, (), ())
_QUIET, _NO_CHOICE = (GOES_ON, -1, -1), (NO_CHOICE, -1, -1)
SideSeeds = list[dict[Position, None]]  # for each side, an ordered set of the positions that its table starts from


class RoundRules:
    """The rules between the rounds of one battle: if its attacker fights on, and if it breaks off."""

    def __init__(self, setup: Setup, may_choose: bool) -> None:
        self.setup, self.may_choose = setup, may_choose
        self.openings = [opening_state(setup), *([leaving_state(setup)] if may_choose else [])]
        self.last = self.openings[0].last_counted_round + 1  # this round stands for all later ones
        if self.last > MOST_COUNTED_ROUNDS + 1:
            raise BadInput(f"here an order may name no round after {MOST_COUNTED_ROUNDS}. Use an earlier one.")

    def after(self, rounds: int, attacker: Position, defender: Position, breaking_off: bool = False) -> AfterRound:
        return after_rounds(self.openings[breaking_off], min(rounds, self.last), attacker, defender)


class Verdicts:
    """The verdicts after one round. Each position that they leave a side in is added to `seeds`."""

    def __init__(self, rules: RoundRules, rounds: int, sides: Sequence[Profiled], seeds: SideSeeds) -> None:
        self._rules, self._rounds, self._sides, self._seeds = rules, rounds, sides, seeds
        self._numbers: tuple[dict[Exits, int], ...] = {}, {}  # of the map for each way in which units go
        self._maps: tuple[list[array[int]], ...] = [], []
        self._mapped: set[tuple[int, Exits, int]] = set()  # with the role and the profile
        self._verdicts: list[tuple[int, int, int]] = []
        self._outcomes: list[Outcome] = []
        on, *off = (verdicts_after(opening, min(rounds, rules.last), *sides) for opening in rules.openings)
        pairs = product(*(range(len(side.examples)) for side in sides))
        for profiles, fighting, leaving in zip(pairs, on, off[0] if off else on, strict=True):
            self._outcomes += fighting[0], leaving[0]
            self._verdicts.append(_QUIET if fighting == FIGHTS_ON else self._verdict(fighting, False, profiles))
            self._verdicts.append(_NO_CHOICE if leaving == fighting else self._verdict(leaving, True, profiles))
        verdicts = array("i", chain.from_iterable(self._verdicts))
        self.packed = PackedVerdicts(verdicts.tobytes(), *map(b"".join, self._maps))

    def _verdict(self, verdict: RoundVerdict, breaking_off: bool, profiles: Sequence[int]) -> tuple[int, int, int]:
        (outcome, *exits), setup = verdict, self._rules.setup
        one, two = (self._thinning(role, it, breaking_off, profiles) if it else -1 for role, it in enumerate(exits))
        if outcome not in CLEARED:
            return ENDS if outcome else GOES_ON, one, two
        attacker = self._sides[ATTACKER].examples[profiles[ATTACKER]]
        if exits[ATTACKER]:
            defender = self._sides[DEFENDER].examples[profiles[DEFENDER]]
            attacker = self._rules.after(self._rounds, attacker, defender, breaking_off)[1]
        return ENDS + takes(setup, outcome, side_result(setup, ATTACKER, *attacker).holding), one, two

    def _thinning(self, role: int, exits: Exits, breaking_off: bool, profiles: Sequence[int]) -> int:
        """Map each position with this side's profile to what is left of it, and return the number of that map.

        The same exits leave the same of a position, whoever the enemy is.
        """
        side, maps, other = self._sides[role], self._maps[role], self._sides[1 - role].examples[profiles[1 - role]]
        if (number := self._numbers[role].setdefault(exits, len(maps))) == len(maps):
            maps.append(array("i", range(len(side.positions))))
        if (key := (role, exits, profiles[role])) not in self._mapped:
            self._mapped.add(key)
            for place in side.with_profile[profiles[role]]:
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
