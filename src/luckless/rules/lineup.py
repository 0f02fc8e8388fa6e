"""A side's stacks of like units, in order of loss, and what can be read from their health.

A stack's health is the DP that it can still take: 6 for each unit, less the carryover on its front unit.
One number for each stack is all that a side needs, so a round costs the same at any size.
"""

from functools import lru_cache
from typing import NamedTuple

from luckless.rules.army import HIT
from luckless.rules.cargo import Load
from luckless.rules.counts import Counts, added, without
from luckless.rules.edition import Switches, Unit
from luckless.rules.protocol import ATTACKER

INEFFECTIVE_AT = (3, 4)  # attacker, defender

Health = tuple[int, ...]

# What a volley can hit. AA fire at one type of aircraft uses that unit's name.
ANY, SHIPS, NO_SUBMARINES, AIRCRAFT = "<any>", "<ships>", "<no submarines>", "<aircraft>"

# A stance sums up a side, one bit for each fact. It is all that one side's rules see of the other.
HAS_AIR, HAS_SUBS, HAS_SURFACE, HAS_GROUND, HAS_GUNS, ARMED, FREE, LANDED = (1 << bit for bit in range(8))
EFFECTIVE, DESTROYER, SUBS_FIRE, AIR_FIRES, REST_FIRE = (1 << bit for bit in range(8, 13))
HAS_UNITS = HAS_AIR | HAS_SUBS | HAS_SURFACE | HAS_GROUND | HAS_GUNS
_KIND_BITS = {"air": HAS_AIR, "sea": HAS_SURFACE, "ground": HAS_GROUND, "gun": HAS_GUNS}


class Stack(NamedTuple):
    unit: Unit
    cargo: Load = ()
    first_hit: bool = False  # not a unit: the free first hit of a two-hit ship
    overland: bool = False  # walked in beside a landing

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


class Shooter(NamedTuple):
    stack: int
    unit: Unit
    value: int
    fires: int  # SUBS_FIRE, AIR_FIRES or REST_FIRE


def value_of(unit: Unit, role: int) -> int:
    return unit.attack if role == ATTACKER else unit.defence


def units_in(health: int) -> int:
    return (health + HIT - 1) // HIT


def carryover(health: int) -> int:
    return -health % HIT


class Lineup:
    """The stacks without their counts, so one lineup serves every army of the same make-up."""

    def __init__(self, role: int, stacks: tuple[Stack, ...], switches: Switches, landing: bool) -> None:
        self.role = role
        self.stacks = stacks
        self.slack = INEFFECTIVE_AT[role] - 1  # (health + slack) // HIT units can fire
        self.units = tuple(dict.fromkeys(stack.unit for stack in stacks))
        self.prices = tuple(stack.price for stack in stacks)
        self.empty: Health = (0,) * len(stacks)
        self.real = tuple(i for i, stack in enumerate(stacks) if not stack.first_hit)
        self.members = tuple((i, unit.name) for i in self.real for unit in (stacks[i].unit, *stacks[i].cargo))
        self._aboard = tuple((i, unit.name) for i in self.real for unit in stacks[i].cargo)
        self._first_hits = tuple((i, stack.unit.name) for i, stack in enumerate(stacks) if stack.first_hit)
        self.ground_types = frozenset(stack.unit.name for stack in stacks if stack.unit.kind == "ground")
        self.shooters = tuple(
            Shooter(i, stack.unit, value, _fire_bit(stack.unit))
            for i, stack in enumerate(stacks)
            if not stack.first_hit and ((value := value_of(stack.unit, role)) or stack.unit.supported_by)
        )
        self.supports = self._supports() if role == ATTACKER else ()
        self._bits = tuple((i, *self._stack_bits(stack, switches, landing)) for i, stack in enumerate(stacks))
        self.air, self.subs, self.ground, self.guns, self.free = (
            tuple(i for i, alive, _ in self._bits if alive & bit)
            for bit in (HAS_AIR, HAS_SUBS, HAS_GROUND, HAS_GUNS, FREE)
        )
        self.has_defenceless = any(stack.unit.defenceless for stack in stacks)
        everyone = range(len(stacks))
        self.targets = {
            ANY: tuple(everyone),
            SHIPS: tuple(i for i in everyone if stacks[i].unit.kind == "sea"),
            NO_SUBMARINES: tuple(i for i in everyone if i not in self.subs),
            AIRCRAFT: self.air,
        }
        for unit in (stacks[i].unit for i in self.air):
            self.targets[unit.name] = tuple(i for i in self.air if stacks[i].unit is unit)

    def _supports(self) -> tuple[tuple[tuple[int, ...], tuple[int, ...]], ...]:
        """Pairs of stacks that give support and the stacks that share it."""
        takers: dict[frozenset[str], list[int]] = {}
        for i in self.real:
            if givers := self.stacks[i].unit.supported_by:
                takers.setdefault(frozenset(givers), []).append(i)
        pairs = (
            (tuple(i for i in self.real if self.stacks[i].unit.name in givers), tuple(stacks))
            for givers, stacks in takers.items()
        )
        return tuple(pair for pair in pairs if pair[0])

    def _stack_bits(self, stack: Stack, switches: Switches, landing: bool) -> tuple[int, int]:
        """The stack's part of a stance: while it has a unit, and while it has an effective one."""
        unit = stack.unit
        alive = HAS_SUBS if unit.submarine else _KIND_BITS[unit.kind]
        if stack.first_hit:
            return alive | FREE, alive | FREE
        free = not landing or stack.overland or (unit.kind == "air" and switches.landing_retreat != "none")
        alive |= (FREE if free else LANDED) | (0 if unit.defenceless else ARMED)
        fires = _fire_bit(unit) if value_of(unit, self.role) else 0
        return alive, alive | EFFECTIVE | fires | (DESTROYER if unit.destroyer else 0)

    def stance(self, health: Health) -> int:
        stance, least = 0, HIT - self.slack
        for i, alive, effective in self._bits:
            if health[i] >= least:
                stance |= effective
            elif health[i]:
                stance |= alive
        return stance

    def count(self, health: Health, stacks: tuple[int, ...]) -> int:
        count = 0
        for i in stacks:
            count += (health[i] + HIT - 1) // HIT
        return count

    def counts(self, health: Health) -> dict[str, int]:
        """Units by name, cargo included."""
        return self.lost_between(health, self.empty)

    def cargo(self, health: Health) -> dict[str, int]:
        return added(*({name: units_in(health[i])} for i, name in self._aboard)) if self._aboard else {}

    def hit_once(self, ships: Counts, health: Health) -> dict[str, int]:
        """Of these ships, those that have no free first hit left."""
        if not self._first_hits:
            return {}
        whole = {name: units_in(health[i]) for i, name in self._first_hits}
        return without({name: count for name, count in ships.items() if name in whole}, whole)

    def lost_between(self, before: Health, after: Health) -> dict[str, int]:
        counts: dict[str, int] = {}
        for i, name in self.members:
            # Floor division of negatives counts the damaged front unit as still there.
            if before[i] != after[i] and (count := -after[i] // HIT - -before[i] // HIT):
                counts[name] = counts[name] + count if name in counts else count
        return counts

    def worth_between(self, before: Health, after: Health) -> int:
        """The price of the units that were lost."""
        worth = 0
        for i in self.real:
            if before[i] != after[i]:
                worth += (-after[i] // HIT - -before[i] // HIT) * self.prices[i]
        return worth

    def damaged(self, health: Health) -> list[tuple[Stack, int, bool]]:
        """Each damaged unit, its DP, and whether they make it ineffective."""
        found = []
        for i, left in enumerate(health):
            if dp := -left % HIT:
                found.append((self.stacks[i], dp, dp > self.slack and not self.stacks[i].first_hit))
        return found


def _fire_bit(unit: Unit) -> int:
    return SUBS_FIRE if unit.submarine else AIR_FIRES if unit.kind == "air" else REST_FIRE


lineup_of = lru_cache(maxsize=1024)(Lineup)
