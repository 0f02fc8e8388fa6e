"""A side's stacks of like units, in order of loss, and what can be read from their health.

A stack's health is the DP that it can still take: 6 for each unit, less the carryover on its front unit.
One number for each stack is all that a side needs, so a round costs the same at any size.
"""

from collections.abc import Callable, Mapping
from copy import copy
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from luckless.rules.counts import Counts, added, without
from luckless.rules.editions.edition import Switches
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import HIT
from luckless.rules.forces.stance import Stance, stance_of
from luckless.rules.protocol import ATTACKER

INEFFECTIVE_AT = (3, 4)  # attacker, defender

Health = tuple[int, ...]
Load = tuple[Unit, ...]  # what one transport carries
Shooters = tuple[tuple[int, Unit, int], ...]  # the places of some stacks, each with its unit and its value

# What a volley can hit. AA fire at one type of aircraft uses that unit's name.
ANY, SHIPS, NO_SUBMARINES, AIRCRAFT = "<any>", "<ships>", "<no submarines>", "<aircraft>"
SUBMARINES, SURFACE, EACH_TYPE = "<submarines>", "<surface ships>", "<each type of aircraft>"


_ONE_SHIP = "<one ship>"


def one_ship(name: str, hits: int) -> str:
    """Return the reach of fire at a single ship of this type, which so many hits sink."""
    return f"{_ONE_SHIP}{hits} {name}"


def hits_on_one_ship(reach: str) -> int:
    """Return the hits that sink the ship at which this reach aims, or 0 if it aims at no single ship."""
    return int(reach[len(_ONE_SHIP)]) if reach.startswith(_ONE_SHIP) else 0


def is_aimed(reach: str) -> bool:
    """Tell whether the victim has no say in what such a shot hits."""
    return reach == EACH_TYPE or bool(hits_on_one_ship(reach))


class Seat(NamedTuple):
    """An owner, with its place among the side's powers."""

    number: int
    power: str


class Stack(NamedTuple):
    unit: Unit
    cargo: Load = ()
    first_hit: bool = False  # not a unit: the free first hit of a two-hit ship
    overland: bool = False  # walked in beside a landing
    seats: tuple[Seat, ...] = ()  # on a side with owners: the unit's, then that of each unit of its cargo
    turn: int | None = None  # the place in the order of loss that counts these units out, as in '3 infantry'

    @property
    def members(self) -> list[tuple[Unit, str]]:
        """The unit and its cargo, each with its owner."""
        powers = [seat.power for seat in self.seats] or [""] * (1 + len(self.cargo))
        return list(zip((self.unit, *self.cargo), powers, strict=True))

    @property
    def owner(self) -> str:
        return self.seats[0].power if self.seats else ""

    @property
    def owned_label(self) -> str:
        guests = dict.fromkeys(seat.power for seat in self.seats[1:] if seat != self.seats[0])
        return f"{self.owner} {self.label}{''.join(f' for {power}' for power in guests if power)}".strip()

    @property
    def price(self) -> int:
        return 0 if self.first_hit else self.unit.cost + sum(unit.cost for unit in self.cargo)

    @property
    def label(self) -> str:
        if self.first_hit:
            return f"{self.unit.label} (first hit)"
        if self.cargo:
            aboard = (unit.counted(self.cargo.count(unit)) for unit in dict.fromkeys(self.cargo))
            return f"{self.unit.label} ({', '.join(aboard)})"
        return f"{self.unit.label} (overland)" if self.overland else self.unit.label


def value_of(unit: Unit, role: int) -> int:
    return unit.attack if role == ATTACKER else unit.defence


def units_in(health: int) -> int:
    """Return the number of units in a stack with this health. A damaged unit still counts."""
    return (health + HIT - 1) // HIT


def hit_points(health: Health) -> int:
    """Count a side's units, and the free first hits of its two-hit ships."""
    return sum(map(units_in, health))


def carryover(health: int) -> int:
    return -health % HIT


class Lineup:
    """The stacks without their counts, so one lineup serves every army of the same make-up."""

    def __init__(self, role: int, stacks: tuple[Stack, ...], switches: Switches, landing: bool) -> None:
        self.role, self.is_landing = role, landing
        self.stacks = stacks
        self.units = tuple(dict.fromkeys(stack.unit for stack in stacks))
        self.ineffective_at = INEFFECTIVE_AT[role]
        shared = {a.label for a in stacks if a.seats for b in stacks if a.label == b.label and a.seats != b.seats}
        self.labels = tuple(stack.owned_label if stack.label in shared else stack.label for stack in stacks)
        self.owned = tuple(stack.members for stack in stacks)
        self.empty: Health = (0,) * len(stacks)
        # Each of these lists the places of some stacks.
        self.real = self._where(lambda stack: True)
        self.air = self._where(lambda stack: stack.unit.kind == "air")
        self.under_aa = self._where(lambda stack: stack.unit.kind == "air" and not stack.unit.evades_aa)
        self.subs = self._where(lambda stack: stack.unit.submarine)
        self.ground = self._where(lambda stack: stack.unit.kind == "ground")
        self.guns = self._where(lambda stack: stack.unit.kind == "gun")
        self.defenceless = self._where(lambda stack: stack.unit.defenceless)
        flies_off, walks_off = switches.landing_retreat != "none", switches.landing_retreat == "aircraft_and_overland"
        self.may_leave = self._where(
            lambda s: not landing or (s.overland and walks_off) or (s.unit.kind == "air" and flies_off)
        )
        everyone = range(len(stacks))
        self.targets = {
            ANY: tuple(everyone),
            SHIPS: tuple(i for i in everyone if stacks[i].unit.kind == "sea"),
            NO_SUBMARINES: tuple(i for i in everyone if i not in self.subs),
            SUBMARINES: self.subs,
            SURFACE: tuple(i for i in everyone if stacks[i].unit.kind == "sea" and i not in self.subs),
            AIRCRAFT: self.under_aa,
            EACH_TYPE: self.under_aa,
        }
        for name in (stacks[i].unit.name for i in self.under_aa):
            self.targets[name] = tuple(i for i in self.under_aa if stacks[i].unit.name == name)
        for name, hits in (
            {(s.unit.name, n) for s in stacks if s.unit.kind == "sea" for n in (1, 2)} if role == ATTACKER else ()
        ):
            self.targets[one_ship(name, hits)] = tuple(i for i in everyone if stacks[i].unit.name == name)
        self.dice = tuple(stack.unit.attack_dice if role == ATTACKER else stack.unit.defence_dice for stack in stacks)
        bonus = [stack.unit.landing_bonus if landing and not stack.overland else 0 for stack in stacks]
        self.shooters: Shooters = tuple(
            (i, stacks[i].unit, value_of(stacks[i].unit, role) + bonus[i]) for i in self.real
        )
        self.submarine_shooters = tuple((i, unit, value) for i, unit, value in self.shooters if i in self.subs)
        self.air_shooters = tuple((i, unit, value) for i, unit, value in self.shooters if i in self.air)
        self.supports = self._supports() if role == ATTACKER else ()
        self._count_only(None)
        self._views: dict[str, Lineup] = {}
        self._stances: dict[tuple[int, ...], Stance] = {}

    def _count_only(self, power: str | None) -> None:
        everyone = [(i, place, *member) for i, members in enumerate(self.owned) for place, member in enumerate(members)]
        counted = [(i, place, unit) for i, place, unit, owner in everyone if power in (None, owner)]
        units = [(i, place, unit) for i, place, unit in counted if i in self.real]
        self.members = tuple((i, unit.name) for i, _, unit in units)
        self.counted = tuple(i for i, place, _ in units if not place)
        self.prices = tuple(sum(unit.cost for j, _, unit in units if j == i) for i in range(len(self.stacks)))
        self._aboard = tuple((i, unit.name) for i, place, unit in units if place)
        self._first_hits = tuple((i, unit.name) for i, place, unit in counted if i not in self.real and not place)

    def seen_by(self, power: str) -> "Lineup":
        """Return a view of the same stacks that counts and prices only what this power owns."""
        if power not in self._views:
            self._views[power] = copy(self)
            self._views[power]._count_only(power)
        return self._views[power]

    def only(self, health: Mapping[int, int]) -> Health:
        """Return the side with this health in some stacks, and nothing in the others."""
        return tuple([health.get(i, 0) for i in range(len(self.stacks))])

    def _where(self, fits: Callable[[Stack], bool]) -> tuple[int, ...]:
        return tuple(i for i, stack in enumerate(self.stacks) if not stack.first_hit and fits(stack))

    def _supports(self) -> tuple[tuple[tuple[int, ...], tuple[int, ...]], ...]:
        """Pairs of stacks that give support and the stacks that share it."""
        takers: dict[tuple[str, frozenset[str]], list[int]] = {}
        for trait, i in product(("first_supported_by", "supported_by"), self.real):
            if givers := getattr(self.stacks[i].unit, trait):
                takers.setdefault((trait, frozenset(givers)), []).append(i)
        giving = {key: tuple(i for i in self.real if self.stacks[i].unit.name in key[1]) for key in takers}
        return tuple((giving[key], tuple(takers[key])) for key in takers if giving[key])

    def able_to_fire(self, health: Health) -> list[int]:
        """How many units of each stack are effective: all but a front unit with too many DP."""
        bearable = self.ineffective_at - 1
        return [(left + bearable) // HIT for left in health]

    def stance(self, health: Health) -> Stance:
        """Return the side's stance. Only each stack's last unit can change it, so larger stacks share an answer."""
        last_units = tuple([left if left < HIT else HIT for left in health])
        stance = self._stances.get(last_units)
        if stance is None:
            able = self.able_to_fire(last_units)
            stance = self._stances[last_units] = stance_of(
                present=[unit for i, unit, _ in self.shooters if health[i]],
                effective=[unit for i, unit, _ in self.shooters if able[i]],
                firing=[unit for i, unit, value in self.shooters if able[i] and value],
                may_leave=[i in self.may_leave for i in self.real if health[i]],
            )
        return stance

    def count(self, health: Health, stacks: tuple[int, ...]) -> int:
        count = 0
        for i in stacks:
            count += units_in(health[i])
        return count

    def counts(self, health: Health) -> dict[str, int]:
        """Units by name, cargo included."""
        counts: dict[str, int] = {}
        for i, name in self.members:
            if health[i]:
                counts[name] = counts.get(name, 0) + units_in(health[i])
        return counts

    def cargo(self, health: Health) -> dict[str, int]:
        return added(*({name: units_in(health[i])} for i, name in self._aboard)) if self._aboard else {}

    def hit_once(self, ships: Counts, health: Health) -> dict[str, int]:
        """Return those of these `ships` that have no free first hit left."""
        if not self._first_hits:
            return {}
        two_hit = {name: ships.get(name, 0) for _, name in self._first_hits}
        return without(two_hit, added(*({name: units_in(health[i])} for i, name in self._first_hits)))

    def lost_between(self, before: Health, after: Health) -> dict[str, int]:
        counts: dict[str, int] = {}
        for i, name in self.members if before != after else ():
            if before[i] != after[i] and (count := units_in(before[i]) - units_in(after[i])):
                counts[name] = counts.get(name, 0) + count
                if not counts[name]:  # a unit has only moved to the front
                    del counts[name]
        return counts

    def first_hits_between(self, before: Health, after: Health) -> int:
        stacks = tuple(i for i, stack in enumerate(self.stacks) if stack.first_hit)
        return self.count(before, stacks) - self.count(after, stacks)

    def worth(self, health: Health) -> int:
        return self.worth_between(health, self.empty)

    def worth_between(self, before: Health, after: Health) -> int:
        """The price of the units that were lost."""
        worth = 0
        for i in self.real:
            if before[i] != after[i]:
                worth += (units_in(before[i]) - units_in(after[i])) * self.prices[i]
        return worth

    def damaged(self, health: Health) -> list[tuple[Stack, int, bool]]:
        """Each damaged unit, its DP, and whether they make it ineffective."""
        found = []
        for i, left in enumerate(health):
            if left and (dp := carryover(left)):
                found.append((self.stacks[i], dp, dp >= self.ineffective_at and not self.stacks[i].first_hit))
        return found


lineup_of = lru_cache(maxsize=1024)(Lineup)
