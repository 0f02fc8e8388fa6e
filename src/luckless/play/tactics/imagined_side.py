"""A side that may pick as it likes, imagined at its strongest and its richest at once.

It falls silent from its weakest unit up, and pays from its cheapest unit up. No real line of picks does better at
either. Transports that are lost last take no part in that, since they are no cover for other units.
"""

from functools import cached_property
from itertools import accumulate, chain
from math import ceil
from typing import NamedTuple

from luckless.play.tactics.planned_side import Fire, Shots, shots_of
from luckless.rules.battle import fire
from luckless.rules.battle.casualties import take
from luckless.rules.battle.choosing import damage_group
from luckless.rules.battle.fire import SetAside
from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import Rates
from luckless.rules.forces.lineup import ANY, NO_SUBMARINES, SHIPS, Health, carryover, units_in
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER

_MANY = 6_000  # points of aircraft, enough to measure the share that AA cuts
_NEXT = -1  # stands for the damaged unit that must be finished, apart from its stack
_ROUNDED_OFF = (2, 3)  # the most sixths of an IPC by which a bill falls short, for the attacker and the defender


class Damage(NamedTuple):
    """The DP that a side has taken. All but the last are the least that they can be."""

    landed: int
    not_on_submarines: int
    out: int  # those that have landed, with the health of any units that have left
    at_most: int


class Imagination:
    """What holds for one side in every health."""

    def __init__(self, setup: Setup, role: int, rates: Rates, aside: SetAside | None) -> None:
        self.setup, self.role, self.rates, self.aside = setup, role, rates, aside if role == ATTACKER else None
        self.lineup = lineup = setup.lineups[role]
        self.air_share = 1 - fire.aa_cut(setup, _MANY, self.aside) / _MANY if self.aside else 1.0
        self.last = [i for i in lineup.real if lineup.stacks[i].unit.lost_last]
        self.units = sorted(set(lineup.real) - {*self.last}, key=lineup.prices.__getitem__)
        self.without_submarines = tuple([i for i in self.units if i not in lineup.subs])
        self.most_cargo = max([len(stack.cargo) for stack in lineup.stacks], default=0)
        self.free = [i for i in lineup.targets[ANY] if i not in lineup.real]
        self.within = {it: [i for i in lineup.targets[it] if i not in self.last] for it in (ANY, SHIPS, NO_SUBMARINES)}
        self.groups = [damage_group(setup, role, stack) for stack in lineup.stacks]
        self.destroyers = [i for i in lineup.real if lineup.stacks[i].unit.destroyer]
        self.may_go = lineup.subs if setup.at_sea else lineup.may_leave if lineup.is_landing else ()
        self._sides: dict[Health, ImaginedSide] = {}

    def side(self, health: Health) -> "ImaginedSide":
        return self._sides.get(health) or self._sides.setdefault(health, ImaginedSide(self, health))


class ImaginedSide:
    def __init__(self, of: Imagination, health: Health) -> None:
        self.of, self.health, lineup, at = of, health, of.lineup, health.__getitem__
        self.room = {reach: sum(map(at, stacks)) for reach, stacks in of.within.items()}  # for DP
        self.has_submarines, self.has_transports = any(map(at, lineup.subs)), any(map(at, of.last))
        self._free, self._damaged = sum(map(at, of.free)), [i for i in of.units if health[i] % HIT]
        # It may have so many damaged units at once.
        groups = {of.groups[i] for i in of.units if health[i]}
        self._spread = len(groups) + len(self._damaged) - len({of.groups[i] for i in self._damaged})
        # On land the next DP go to the damaged unit, unless that can leave or be finished by AA.
        is_next = self._spread == 1 and not of.setup.at_sea
        firsts = (i for i in self._damaged if is_next and i not in of.may_go and not (of.aside and i in lineup.air))
        self._must_finish = next(firsts, None)
        self._too_weak = HIT - lineup.ineffective_at  # the most health of an ineffective unit
        carried = sum([carryover(health[i]) for i in self._damaged])
        self._on_submarines = sum([carryover(health[i]) for i in lineup.subs])
        # What counts towards silencing its units before any more DP land. Each damaged unit can bear some and fire.
        self._head_start = carried - self._free - self._spread * (lineup.ineffective_at - 1) + HIT - 1
        self._lines: dict[tuple[bool, bool], list[int]] = {}
        self._shots: dict[bool, Shots] = {}
        self._left: dict[tuple[int, int], int] = {}

    @cached_property
    def room_of_those_that_stay(self) -> dict[str, int]:
        return {
            it: sum([self.health[i] for i in stacks if i not in self.of.may_go])
            for it, stacks in self.of.within.items()
        }

    @cached_property
    def surely_beaten_by(self) -> int:
        """The DP that leave it nothing to fight with, however it takes them."""
        return self.room[ANY] - (0 if self.of.setup.house_rules.finish_off or self.has_transports else self._too_weak)

    def may_be_beaten_by(self, dp: int, some_may_go: bool) -> bool:
        room = (self.room_of_those_that_stay if some_may_go else self.room)[ANY]
        idle = sum([self.health[i] for i in self.of.lineup.defenceless if i not in self.of.last])
        return dp >= room - idle - self._spread * self._too_weak

    def shots(self, at_submarines: bool) -> Shots | None:
        """Return its real fire if it takes no more DP, or None if AA damage is about to land."""
        of = self.of
        if at_submarines not in self._shots:
            if of.aside and not of.lineup.stance(self.health).has_ground_units:
                return None
            self._shots[at_submarines] = shots_of(of.setup, of.role, self.health, at_submarines, of.aside)
        return self._shots[at_submarines]

    def fire(self, damage: Damage, captures: bool) -> Fire:
        """Return the most that it deals after this damage."""
        total = self._deals(damage.out, captures, True)
        if not self.of.setup.at_sea:
            return Fire(total, total, 0, 0)
        submarines, aircraft, destroyers = self._at_sea
        others = total
        if self.has_submarines:
            on_others = max(damage.not_on_submarines, damage.out - self.room[ANY] + self.room[NO_SUBMARINES])
            others = min(total, self._deals(on_others, captures, False))
        may_lack_a_destroyer = destroyers - damage.at_most <= self._too_weak * len(self.of.destroyers)
        return Fire(min(total, others + submarines), others, min(total, submarines), aircraft * may_lack_a_destroyer)

    def _deals(self, dp: int, captures: bool, with_submarines: bool) -> int:
        key = captures and not self.of.setup.at_sea, with_submarines
        line = self._lines.get(key) or self._lines.setdefault(key, self._line(*key))
        dp += self._head_start - (0 if with_submarines else self._on_submarines)
        return line[min(max(0, dp) // HIT, len(line) - 1)]

    @cached_property
    def _at_sea(self) -> tuple[int, int, int]:
        of, values = self.of, self._values
        submarines, aircraft = (sum([sum(values[i]) for i in it]) for it in (of.lineup.subs, of.lineup.air))
        needs_a_destroyer = of.setup.edition.switches.air_needs_destroyer
        return submarines, aircraft * needs_a_destroyer, sum([self.health[i] for i in of.destroyers])

    @cached_property
    def _values(self) -> dict[int, list[int]]:
        """What each unit deals, by stack and with the best first. Support goes to the strongest, and lasts."""
        lineup, (alone, lifts) = self.of.lineup, self.of.rates
        values = {i: [alone[i]] * units_in(self.health[i]) for i in self.of.units}
        if (first := self._must_finish) is not None:  # its lift would pass to another
            values[_NEXT] = [values[first].pop()]
        for (givers, takers), lift in zip(lineup.supports, lifts, strict=True):
            support = lineup.count(self.health, givers)
            for i in sorted(takers, key=lambda i: -alone[i]) + [_NEXT] * (first in takers):
                lifted = min(support, len(values[i]))
                values[i][:lifted], support = [value + lift for value in values[i][:lifted]], support - lifted
        return values

    def _line(self, captures: bool, with_submarines: bool) -> list[int]:
        """Return the most that it deals with each number of units silent."""
        of = self.of
        if of.setup.at_sea:
            values = (it for i, it in self._values.items() if with_submarines or i not in of.lineup.subs)
            return [*accumulate(sorted(chain.from_iterable(values), reverse=True), initial=0)][::-1]
        line = self._silenced(of.air_share, captures)
        if of.aside and not captures:  # the cut ends when only aircraft are left
            aircraft = sum([sum(self._values[i]) for i in of.lineup.air])
            line = [max(cut, min(aircraft, whole)) for cut, whole in zip(line, self._silenced(1.0, False), strict=True)]
        return line

    def _silenced(self, air_share: float, captures: bool) -> list[int]:
        lineup, ground, others, first = self.of.lineup, list[float](), list[float](), list[float]()
        for i, values in self._values.items():
            shares: list[float] = (
                [value * air_share for value in values] if self.of.aside and i in lineup.under_aa else [*values]
            )
            (first if i == _NEXT else ground if captures and i in lineup.ground else others).extend(shares)
        ground.sort()  # a capture needs one to the end
        order = first + sorted(ground[:-1] + others) + ground[-1:]
        return [ceil(total - 1e-9) for total in accumulate(reversed(order), initial=0.0)][::-1]

    def left_after(self, damage: Damage) -> int:
        """Return the most IPC that it has left after this damage, and any that AA has set aside."""
        dp, on_others = key = damage.landed, damage.not_on_submarines
        if key not in self._left:
            of = self.of
            if of.aside:
                sixths = max(self._sixths_after_aa(dp, of.aside.dp))
            else:
                health = take(self.health, of.without_submarines, max(0, on_others - self._free))
                sixths = self._sixths_left(health, dp - max(0, on_others - self._free))
            # AA damage, a transport and a unit that leaves may each have a bill beside those of the battle.
            damaged = self._spread + bool(of.aside) + self.has_transports + any(self.health[i] for i in of.may_go)
            bills = damaged * (1 + of.most_cargo)
            self._left[key] = sixths and (sixths + bills * _ROUNDED_OFF[of.role]) // HIT
        return self._left[key]

    def _sixths_left(self, health: Health, dp: int) -> int:
        prices, dp = self.of.lineup.prices, max(0, dp - self._free)
        sixths = sum([prices[i] * health[i] for i in self.of.last])
        finished = 0 if (first := self._must_finish) is None else min(dp, health[first] % HIT)
        dp -= finished
        for i in self.of.units:
            left = health[i] - finished * (i == first)
            sixths, dp = sixths + prices[i] * max(0, left - dp), max(0, dp - left)
        return sixths

    def _sixths_after_aa(self, dp: int, aa: int) -> tuple[int, int]:
        """Either the cheapest aircraft take the AA damage, or the battle leaves them too little health for it."""
        aircraft = tuple(sorted(self.of.lineup.under_aa, key=self.of.lineup.prices.__getitem__))
        bare = tuple([0 if i in aircraft else left for i, left in enumerate(self.health)])
        aloft = sum(self.health) - sum(bare)
        return self._sixths_left(take(self.health, aircraft, aa), dp), self._sixths_left(bare, dp - aloft)

    def left_when_beaten(self, dp: int, some_may_go: bool) -> int:
        """Return the most IPC that it has left if it loses the battle, with at least so many DP out of it."""
        of, lineup = self.of, self.of.lineup
        gone = sum([lineup.prices[i] * units_in(self.health[i]) for i in of.may_go]) if some_may_go else 0
        if dp >= self.room[ANY]:
            return gone
        there = [i for i in lineup.real if self.health[i]]
        wreck = (
            max([lineup.prices[i] * self._too_weak + _ROUNDED_OFF[of.role] * len(lineup.owned[i]) for i in there])
            // HIT
        )
        return gone + wreck * (self._spread + self.has_transports)
