"""What the rules say about each side, laid out as C ints for the kernel.

A row describes one state of a side, and hits only ever lead to a later row:
    view      which of VIEWS the enemy's fire sees
    profile   states with the same profile fare alike between rounds
    next      the state after one hit, for each of REACHES
    fire      for each view of the enemy and each stage of a round, up to POOLS pool numbers, padded with -1
A pool is its reach, whether it is aimed, its sure hits, and how many dice hit on each of FACES or less.

An aimed pool comes first in the late stage, but is that of the state in which its side began the round.
A hit whose targets an earlier pool of its stage has used up is not lost: it passes to the reach of the first pool.
"""

from collections.abc import Collection, Iterable
from struct import Struct
from typing import NamedTuple

from luckless.errors import BadInput, how_to_set
from luckless.rules.battle import fire
from luckless.rules.battle.between_rounds import has_had_enough
from luckless.rules.battle.casualties import take
from luckless.rules.battle.engine import Position
from luckless.rules.battle.fire import Volley
from luckless.rules.battle.luck import pool_of
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import ANY, Health
from luckless.rules.forces.setup import Setup
from luckless.rules.forces.stance import Sighting, Stance
from luckless.rules.protocol import ATTACKER

VIEWS, POOLS, REACHES, FACES = 4, 3, 3, 6
MOST_PAIRS = 2_000_000
MOST_STATES = 25_000

_SIGHTINGS = [Sighting(destroyer, submarines) for destroyer in (False, True) for submarines in (False, True)]
_FIRE, _POOL = Struct(f"{2 * POOLS}i").pack, Struct(f"{3 + FACES}i").pack


Profile = tuple[Stance, bool]  # all that the rules between rounds see of a side: also whether it has had enough


class Packed(NamedTuple):
    rows: bytes
    pools: bytes
    most_hits: int


NO_CHOICE, GOES_ON, ENDS, ENDS_WITH_THE_PRIZE = -1, 0, 1, 2
AS_GIVEN, IF_IT_PAYS, IF_BELOW = 0, 1, 2  # how a backward pass decides to break off


class Fates(NamedTuple):
    """What follows a round, for a backward pass.

    For each pair of profiles, a fate if the attacker fights on and one if it breaks off. A fate is its kind and, for
    each side, the number of the map that says which state each of its states is thinned to, or -1 if none is.
    """

    fates: bytes
    thinned_attackers: bytes
    thinned_defenders: bytes


class Payoff(NamedTuple):
    """As C doubles, for each state. An ending is worth both gains, and the prize if its fate says so."""

    attackers_gain: bytes
    prize: bytes
    defenders_gain: bytes


def too_large() -> BadInput:
    return BadInput(
        f"this battle is too large to solve exactly: the limit is {MOST_PAIRS:,} pairs of positions, "
        f"{MOST_STATES:,} for one side. Add {how_to_set('sample', 2000)} for an estimate."
    )


class SideTable:
    """Remembers what the rules said of a side's states from one pass to the next."""

    def __init__(self, setup: Setup, role: int, enemy_starts: Iterable[Health]) -> None:
        self.setup, self.role, self.lineup = setup, role, setup.lineups[role]
        seen = {setup.lineups[1 - role].stance(health).sighting for health in enemy_starts}
        destroyer, subs = map(any, zip(*seen, strict=True))  # all that the enemy could ever show
        self.sightings = [Sighting(view.destroyer and destroyer, view.submarines and subs) for view in _SIGHTINGS]
        self._noticed: dict[Stance, list[Sighting]] = {}
        self.reaches = [ANY]  # of this side's fire, as found so far
        self.positions: list[Position] = []
        self.place: dict[Position, int] = {}
        self.profiles: list[int] = []
        self.examples: list[Position] = []  # one position for each profile
        self._after: dict[Health, list[Health]] = {}
        self._facts: dict[tuple[Health, bool], tuple[int, Profile, bytes]] = {}
        self._pools: dict[bytes, int] = {}
        self._numbers: dict[Volley, int] = {}  # at sea, many states fire the same volley
        self._fires_early = fire.fires_early(setup, role)
        self._may_leave = role == ATTACKER and setup.armies[role].orders.may_break_off

    def explore(self, seeds: Iterable[Position], reaches: list[str]) -> None:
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
        self.positions = sorted(found, key=lambda position: -sum(position[0]))
        self.place = {position: i for i, position in enumerate(self.positions)}

    def learn(self, first_round: bool) -> None:
        # Smallest first, so that the kernel can build each pool's chances on the last one's.
        for health, _ in reversed(self.positions):
            if (health, first_round) not in self._facts:
                self._facts[health, first_round] = self._ask_rules(health, first_round)

    def _ask_rules(self, health: Health, first_round: bool) -> tuple[int, Profile, bytes]:
        stance = self.lineup.stance(health)
        views = self._noticed.get(stance)
        if views is None:
            switches = self.setup.edition.switches
            views = self._noticed[stance] = [fire.noticed(switches, stance, seen) for seen in self.sightings]
        if views[0] == views[-1]:  # it fires alike at nothing and at everything
            pools = self._fire(health, views[0], first_round) * VIEWS
        else:
            by_view = {view: self._fire(health, view, first_round) for view in dict.fromkeys(views)}
            pools = b"".join([by_view[view] for view in views])
        leaving = self._may_leave and has_had_enough(self.setup, health)
        return _SIGHTINGS.index(stance.sighting), (stance, leaving), pools

    def _fire(self, health: Health, enemy: Sighting, first_round: bool) -> bytes:
        numbers = [-1] * (2 * POOLS)
        if self._fires_early:
            self._number(fire.early_volleys(self.setup, self.role, health, enemy, first_round), numbers, 0)
        self._number(fire.main_volleys(self.setup, self.role, health, enemy, first_round), numbers, POOLS)
        return _FIRE(*numbers)

    def _number(self, volleys: list[Volley], numbers: list[int], at: int) -> None:
        for volley in volleys:
            number = self._numbers.get(volley)
            numbers[at] = self._numbers.setdefault(volley, self._pool(volley)) if number is None else number
            at += 1

    def _pool(self, volley: Volley) -> int:
        if volley.reach not in self.reaches:
            self.reaches.append(volley.reach)
        aimed = volley.pool == "submarines" and self.setup.edition.switches.subs_fire_together
        pool = _POOL(self.reaches.index(volley.reach), aimed, *pool_of(self.setup.luck, volley))
        return self._pools.setdefault(pool, len(self._pools))

    def packed(self, first_round: bool) -> Packed:
        rows = []
        numbered: dict[Profile, int] = {}
        self.profiles, self.examples = [], []
        place = self.place
        unused = REACHES - len(self._after[self.positions[0][0]])
        head = Struct(f"{2 + REACHES - unused}i{unused * Struct('i').size}x").pack
        for position in self.positions:
            health, away = position
            view, profile, pools = self._facts[health, first_round]
            number = numbered.setdefault(profile, len(numbered))
            if number == len(self.examples):
                self.examples.append(position)
            self.profiles.append(number)
            rows.append(head(view, number, *[place[hurt, away] for hurt in self._after[health]]) + pools)
        return Packed(b"".join(rows), b"".join(self._pools), sum(self.positions[0][0]) // HIT)


def lay_out(
    tables: tuple[SideTable, SideTable], seeds: Iterable[Collection[Position]], first_round: bool
) -> tuple[Packed, Packed]:
    """Explore both sides, each from its seeds, until neither shows a new kind of fire."""
    attack, defence = tables
    attackers, defenders = seeds
    known = None
    while known != (len(attack.reaches), len(defence.reaches)):
        known = (len(attack.reaches), len(defence.reaches))
        attack.explore(attackers, defence.reaches)
        defence.explore(defenders, attack.reaches)
        if len(attack.positions) * len(defence.positions) > MOST_PAIRS:
            raise too_large()
        attack.learn(first_round)
        defence.learn(first_round)
    return attack.packed(first_round), defence.packed(first_round)
