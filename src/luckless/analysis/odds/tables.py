"""What the rules say about each side, laid out as plain numbers for the kernel.

A row describes one state of a side, and hits only ever lead to a later row:
    view      which of VIEWS the enemy's fire sees
    profile   states with the same profile fare alike between rounds
    next      the state after one hit, for each of REACHES
    fire      for each view of the enemy and each stage of a round, up to POOLS pool numbers, padded with -1
A pool is its reach, its sure hits, and how many dice hit on each of FACES or less.
"""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.rules import fire
from luckless.rules.army import ATTACKER
from luckless.rules.casualties import take
from luckless.rules.engine import Force
from luckless.rules.fire import Volley
from luckless.rules.lineup import ANY, HIT, Health
from luckless.rules.luck import Dice, dice_for
from luckless.rules.setup import Setup
from luckless.rules.steps_between import has_had_enough

VIEWS, POOLS, REACHES, FACES = 4, 3, 3, 6
MOST_PAIRS = 2_000_000
MOST_STATES = 25_000

_VIEWS = [bits for bits in range(fire.SEEN_BY_ENEMY + 1) if bits & fire.SEEN_BY_ENEMY == bits]
_VIEW_OF = {bits: view for view, bits in enumerate(_VIEWS)}
_PADDING = [(-1,) * (POOLS - used) for used in range(POOLS + 1)]


class Packed(NamedTuple):
    rows: "array[int]"
    pools: "array[int]"
    most_hits: int


def too_large() -> BadInput:
    return BadInput(
        f"this battle is too large to solve exactly: the limit is {MOST_PAIRS:,} pairs of positions, "
        f"{MOST_STATES:,} for one side. Add --sample 2000 (in a file, sample: 2000) for an estimate."
    )


class SideTable:
    """Remembers what the rules said of a side's states from one pass to the next."""

    def __init__(self, setup: Setup, role: int, enemy_stance: int) -> None:
        self.setup, self.role, self.lineup = setup, role, setup.lineups[role]
        self.enemy_stance = enemy_stance  # all that the enemy could ever show
        self.reaches = [ANY]  # of this side's fire, as found so far
        self.forces: list[Force] = []
        self.place: dict[Force, int] = {}
        self.profiles: list[int] = []
        self.examples: list[Force] = []  # one force for each profile
        self._after: dict[Health, list[Health]] = {}
        self._facts: dict[tuple[Health, bool], tuple[int, int, tuple[int, ...]]] = {}
        self._pool_numbers: dict[tuple[str, tuple[int, Dice]], int] = {}
        self._pools: list[int] = []

    def explore(self, seeds: Iterable[Force], reaches: list[str]) -> None:
        """Find every state to which hits of these reaches can bring the seeds."""
        targets = [self.lineup.targets[reach] for reach in reaches]
        found = dict.fromkeys(seeds, 0)
        waiting = list(found)
        while waiting:
            health, away = waiting.pop()
            after = self._after.setdefault(health, [])
            for stacks in targets[len(after) :]:
                after.append(take(health, stacks, HIT))
            for hurt in after:
                if (hurt, away) not in found:
                    found[hurt, away] = 0
                    waiting.append((hurt, away))
            if len(found) > MOST_STATES:
                raise too_large()
        self.forces = sorted(found, key=lambda force: -sum(force[0]))
        self.place = {force: i for i, force in enumerate(self.forces)}

    def learn(self, first_round: bool) -> None:
        # Smallest first, so that the kernel can build each pool's chances on the last one's.
        for health, _ in reversed(self.forces):
            if (health, first_round) not in self._facts:
                self._facts[health, first_round] = self._ask_rules(health, first_round)

    def _ask_rules(self, health: Health, first_round: bool) -> tuple[int, int, tuple[int, ...]]:
        setup, role = self.setup, self.role
        stance = self.lineup.stance(health)
        noticed = fire.noticed(setup.edition.switches, stance) & self.enemy_stance
        if noticed:
            by_view = {seen: self._fire(health, seen, first_round) for seen in {bits & noticed for bits in _VIEWS}}
            pools = sum([by_view[bits & noticed] for bits in _VIEWS], ())
        else:
            pools = self._fire(health, 0, first_round) * VIEWS
        leaving = role == ATTACKER and setup.armies[role].may_break_off and has_had_enough(setup, health)
        return _VIEW_OF[stance & fire.SEEN_BY_ENEMY], 2 * stance + leaving, pools

    def _fire(self, health: Health, enemy: int, first_round: bool) -> tuple[int, ...]:
        early = fire.early_volleys(self.setup, self.role, health, enemy, first_round)
        late = fire.main_volleys(self.setup, self.role, health, enemy, first_round)
        return (*map(self._pool, early), *_PADDING[len(early)], *map(self._pool, late), *_PADDING[len(late)])

    def _pool(self, volley: Volley) -> int:
        key = (volley.reach, dice_for(self.setup.luck, volley))
        number = self._pool_numbers.get(key)
        if number is None:
            number = self._pool_numbers[key] = len(self._pool_numbers)
            if volley.reach not in self.reaches:
                self.reaches.append(volley.reach)
            self._pools += pool_numbers(self.reaches.index(volley.reach), *key[1])
        return number

    def packed(self, first_round: bool) -> Packed:
        rows: list[int] = []
        numbered: dict[int, int] = {}
        self.profiles, self.examples = [], []
        place = self.place
        for force in self.forces:
            health, away = force
            view, profile, pools = self._facts[health, first_round]
            if profile not in numbered:
                numbered[profile] = len(numbered)
                self.examples.append(force)
            self.profiles.append(numbered[profile])
            after = [place[hurt, away] for hurt in self._after[health]]
            rows += (view, numbered[profile], *after, *(0,) * (REACHES - len(after)), *pools)
        return Packed(array("i", rows), array("i", self._pools), sum(self.forces[0][0]) // HIT)


def pool_numbers(reach: int, sure: int, dice: Dice) -> list[int]:
    numbers = [reach, sure] + [0] * FACES
    for count, hits_on in dice:
        numbers[1 + hits_on] = count
    return numbers


def lay_out(
    tables: tuple[SideTable, SideTable], seeds: Iterable[tuple[Force, Force]], first_round: bool
) -> tuple[Packed, Packed]:
    """Explore both sides until neither shows a new kind of fire."""
    attack, defence = tables
    attackers, defenders = zip(*seeds, strict=True)
    known = None
    while known != (len(attack.reaches), len(defence.reaches)):
        known = (len(attack.reaches), len(defence.reaches))
        attack.explore(attackers, defence.reaches)
        defence.explore(defenders, attack.reaches)
        if len(attack.forces) * len(defence.forces) > MOST_PAIRS:
            raise too_large()
        attack.learn(first_round)
        defence.learn(first_round)
    return attack.packed(first_round), defence.packed(first_round)
