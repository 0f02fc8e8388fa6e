"""Luckless battles by the ten thousand: one defence against many attacks at once, as arrays of health.

Like the odds solver, it puts examples to the rules: of each mix of sorts of unit, for who fires when and at what, and
for what happens between rounds. It only adds up and takes away. A battle that needs more is left to the engine.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from luckless.rules.aftermath import CLEARED, Action, Outcome, SideResult
from luckless.rules.battle import fire
from luckless.rules.battle.engine import after_rounds, leaving_state, opening_state
from luckless.rules.battle.fire import SetAside
from luckless.rules.battle.settlement import bills_due
from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import power_of, rates_of
from luckless.rules.forces.lineup import AIRCRAFT, ANY, NO_SUBMARINES, SHIPS, Health
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER

IntArray = NDArray[Any]  # a number for each battle
GOES_ON, CLEARS, FAILS, FOR_THE_ENGINE = range(4)
_REACHES = (SHIPS, NO_SUBMARINES, ANY)  # in the order in which they are taken
_EARLY, _LATE = 0, 1
_TOO_FEW = 12  # battles that the engine finishes sooner


class Ongoing(NamedTuple):
    """The battles that were still being fought, after a round."""

    rows: IntArray
    verdict: IntArray
    health: list[list[IntArray]]
    aside: IntArray

    def of(self, chosen: IntArray) -> "Ongoing":
        at = np.flatnonzero(chosen)
        health = [[_look_up(stack, at) for stack in side] for side in self.health]
        return Ongoing(_look_up(self.rows, at), _look_up(self.verdict, at), health, _look_up(self.aside, at))


def taken(health: list[IntArray], targets: Iterable[int], dp: IntArray) -> list[IntArray]:
    """`casualties.take`, for every battle."""
    health = list(health)
    for i in targets:
        part = np.minimum(health[i], dp)
        health[i], dp = health[i] - part, dp - part
    return health


def _look_up(table: IntArray, places: IntArray) -> IntArray:
    """No place is outside its table, and "wrap" takes half the time of checking that."""
    return table.take(places, mode="wrap")


def _total(columns: Iterable[IntArray]) -> Any:
    listed = list(columns)
    return sum(listed[1:], listed[0]) if listed else 0


class BulkSide:
    def __init__(self, setup: Setup, role: int, most: int) -> None:
        """No stack has more health than `most`."""
        self.lineup = lineup = setup.lineups[role]
        sorts: dict[Hashable, list[int]] = {}  # stacks that look the same to the rules
        for i in lineup.real:
            sorts.setdefault((lineup.stance(self.lineup.only({i: HIT})), lineup.stacks[i].unit.transport), []).append(i)
        rates = rates_of(lineup)
        assert rates, "a target without rates does not suit bulk battles"
        self.sorts, self._rates = list(sorts.values()), rates
        self.strongest = max(rates.alone.values(), default=0) + sum(rates.lifts)  # no unit deals more
        self._worth, self._holding = {}, {}
        whole, front = np.divmod(np.arange(most + 1), HIT)
        for i in lineup.real:
            ends = [self._settled(setup, i, left) for left in range(HIT)]
            worth = np.array([lineup.prices[i] - end.ipc_lost for end in ends])
            self._worth[i] = (whole * lineup.prices[i] + worth[front]).astype(np.int32)
            self._holding[i] = (whole + np.array([end.holding for end in ends])[front]).astype(np.int32)

    def _settled(self, setup: Setup, stack: int, left: int) -> SideResult:
        """Of one unit with so much health."""
        lineup, health = self.lineup, self.lineup.only({stack: left})
        bills = bills_due(lineup, health, lineup.empty)
        if not setup.armies[lineup.role].orders.repair:
            bills = [bill._replace(action=Action.SACRIFICE, cost=0) for bill in bills]
        return SideResult(lineup, self.lineup.only({stack: HIT}), health, lineup.empty, tuple(bills))

    def worth(self, health: list[IntArray]) -> Any:
        """Of what is left once the bills are paid."""
        return _total(_look_up(table, health[i]) for i, table in self._worth.items())

    def price(self, whole: list[IntArray]) -> Any:
        """`worth`, more quickly, where no unit is damaged."""
        return _total((whole[i] // HIT).astype(np.int32) * self.lineup.prices[i] for i in self.lineup.real)

    def holding(self, health: list[IntArray]) -> Any:
        return _total(_look_up(self._holding[i], health[i]) for i in self.lineup.ground)

    def able(self, health: list[IntArray]) -> dict[int, IntArray]:
        return {i: (health[i] + (self.lineup.ineffective_at - 1)) // HIT for i in self.lineup.real}

    def marks(self, health: list[IntArray]) -> Iterator[IntArray]:
        """For each sort, whether it is there, and whether any of it is effective."""
        for stacks in self.sorts:
            most = health[stacks[0]]
            for i in stacks[1:]:
                most = np.maximum(most, health[i])
            yield from (most > 0, most > HIT - self.lineup.ineffective_at)

    def example(self, marks: int) -> Health:
        health = {stacks[0]: (0, 1, 0, HIT)[marks >> 2 * n & 3] for n, stacks in enumerate(self.sorts)}
        return self.lineup.only(health)

    def powers(self, health: list[IntArray]) -> list[Any]:
        """Return what each sort deals, at the rates that the rules give."""
        able = self.able(health)
        dealt = {i: able[i] * rate if rate != 1 else able[i] for i, rate in self._rates.alone.items()}
        for (givers, takers), lift in zip(self.lineup.supports, self._rates.lifts, strict=True):
            lifted = np.minimum(_total(able[i] for i in givers), _total(able[i] for i in takers))
            dealt[takers[0]] = dealt[takers[0]] + (lifted * lift if lift != 1 else lifted)
        return [_total(dealt[i] for i in stacks) for stacks in self.sorts]


class _Mixes:
    """The battles, grouped by the sorts that each side has."""

    def __init__(self, sides: list[BulkSide], health: list[list[IntArray]], size: int) -> None:
        marks = [mark for side, own in zip(sides, health, strict=True) for mark in side.marks(own)]
        code: IntArray = np.zeros(size, np.uint8 if len(marks) <= 8 else np.uint16 if len(marks) <= 16 else np.uint64)
        for mark in reversed(marks):
            code += code
            code += mark
        if len(marks) <= 16:
            self._which = code.astype(np.intp)
            codes = self._places = np.flatnonzero(np.bincount(self._which))
        else:
            codes, self._which = np.unique(code, return_inverse=True)
            self._places = np.arange(len(codes))
        split = 1 << 2 * len(sides[ATTACKER].sorts)
        self.mixes = [(code % split, code // split) for code in codes.tolist()]

    def keep(self, chosen: IntArray) -> None:
        self._which = self._which[chosen]

    def spread(self, answers: list[int]) -> IntArray:
        """Each mix's answer, for each battle."""
        table = np.zeros(self._places[-1] + 1, np.int8)
        table[self._places] = answers
        return _look_up(table, self._which)


class Bulk:
    def __init__(self, setup: Setup, most_units: int, strafes: bool = False) -> None:
        """The `setup` has every stack that any attack has. An attack that `strafes` matters only while it may leave."""
        self.setup, self.strafes = setup, strafes
        most = HIT * max(most_units, setup.armies[DEFENDER].size) + HIT
        self.sides = [BulkSide(setup, role, most) for role in (ATTACKER, DEFENDER)]
        strongest = max(HIT, *(side.strongest for side in self.sides))
        self.kind = np.int16 if 3 * most * strongest // HIT < 2**15 else np.int32
        self._opening = opening_state(setup)
        self._leaving = leaving_state(setup)
        self._verdict, self._pools, self._aa = cache(self._ask_verdict), cache(self._ask_pools), cache(self._ask_aa)
        self._example = [cache(side.example) for side in self.sides]

    def rounds(self, attackers: list[IntArray]) -> Iterator[Ongoing]:
        """Before the first round, and after each."""
        size, attack = len(attackers[0]), self.sides[ATTACKER].lineup
        health = [
            [stack.astype(self.kind) for stack in attackers],
            [np.full(size, left, self.kind) for left in self.setup.health[DEFENDER]],
        ]
        aircraft = _total(health[ATTACKER][i] // HIT for i in attack.air) + np.zeros(size, self.kind)
        aa = [self._aa(count) for count in range(int(aircraft.max()) + 1)]
        aside, width = np.array([dp for dp, _ in aa], self.kind).take(aircraft), len(aa[-1][1])
        cuts = np.array([[*cut, *[0] * (width - len(cut))] for _, cut in aa], self.kind).ravel()
        starts = aircraft.astype(np.intp) * width  # of each battle's line among the cuts
        now, rounds = Ongoing(np.arange(size, dtype=np.int32), np.zeros(size, np.int8), health, aside), 0

        def cut(air: IntArray) -> Any:
            return cuts.take(starts.take(now.rows) + air) * (now.aside > 0)

        is_unsure = np.zeros(size, bool)
        while True:
            now = self._with_aa_taken(now)
            mixes = _Mixes(self.sides, now.health, len(now.rows))
            verdict = mixes.spread(
                [self._verdict(*mix, min(rounds, self._opening.last_counted_round + 1)) for mix in mixes.mixes]
            )
            verdict[is_unsure if len(now.rows) > _TOO_FEW else slice(None)] = FOR_THE_ENGINE
            yield (now := now._replace(verdict=verdict))
            if not (goes_on := verdict == GOES_ON).any():
                return
            if not goes_on.all():
                now = now.of(goes_on)
                mixes.keep(goes_on)
            rounds += 1
            health, is_unsure = self._round(now.health, mixes, rounds == 1, cut if width > 1 else None)
            now = now._replace(health=health)

    def _with_aa_taken(self, now: Ongoing) -> Ongoing:
        """By the aircraft that have no ground unit beside them."""
        attack, health = self.sides[ATTACKER].lineup, now.health[ATTACKER]
        if not self.strafes or not now.aside.any():  # with no ground unit, nothing can be captured anyway
            return now
        dp = now.aside * (_total(health[i] for i in attack.ground) == 0)
        return now._replace(
            health=[taken(health, attack.targets[AIRCRAFT], dp), now.health[DEFENDER]], aside=now.aside - dp
        )

    def _round(
        self, health: list[list[IntArray]], mixes: _Mixes, is_first: bool, cut: Callable[[IntArray], IntArray] | None
    ) -> tuple[list[list[IntArray]], IntArray]:
        """The health after it, and the battles that are for the engine after all."""
        size, aimed = len(health[ATTACKER][0]), None
        pools = [self._fire(role, health[role], mixes, is_first, cut) for role in (ATTACKER, DEFENDER)]
        if any(stage == _EARLY for side in pools for stage, _ in side):
            aimed = pools if self.setup.edition.switches.subs_fire_together else None
            health = [self._struck(role, health[role], pools[1 - role], _EARLY) for role in (ATTACKER, DEFENDER)]
            mixes = _Mixes(self.sides, health, size)
            pools = [self._fire(role, health[role], mixes, is_first, cut) for role in (ATTACKER, DEFENDER)]
        for now, before in zip(pools, aimed or (), strict=False):
            now[_LATE, SHIPS] = before.get((_LATE, SHIPS), 0)
        is_unsure = np.zeros(size, bool) | (_total(dp for side in pools for dp in side.values()) == 0)
        for side, own, fired in zip(self.sides, health, reversed(pools), strict=True):
            if side.lineup.subs and (_LATE, SHIPS) in fired and (_LATE, NO_SUBMARINES) in fired:
                # Some of the submarines' hits may have to give way to the aircraft's.
                by_subs, by_air = fired[_LATE, SHIPS], fired[_LATE, NO_SUBMARINES]
                room = _total(own[i] for i in side.lineup.targets[NO_SUBMARINES])
                is_unsure |= (
                    (by_subs > 0)
                    & (by_air > 0)
                    & (by_subs + by_air > room)
                    & (_total(own[i] for i in side.lineup.subs) > 0)
                )
        return [self._struck(role, health[role], pools[1 - role], _LATE) for role in (ATTACKER, DEFENDER)], is_unsure

    def _struck(
        self, role: int, health: list[IntArray], pools: dict[tuple[int, str], Any], stage: int
    ) -> list[IntArray]:
        for reach in _REACHES:
            if (stage, reach) in pools:
                health = taken(health, self.sides[role].lineup.targets[reach], pools[stage, reach])
        return health

    def _fire(
        self,
        role: int,
        health: list[IntArray],
        mixes: _Mixes,
        is_first: bool,
        cut: Callable[[IntArray], IntArray] | None,
    ) -> dict[tuple[int, str], Any]:
        """The DP of each stage and reach."""
        side = self.sides[role]
        pools: dict[tuple[int, str], Any] = {}
        asked = [self._pools(role, mix[role], self._sighting(1 - role, mix[1 - role]), is_first) for mix in mixes.mixes]
        powers = side.powers(health)
        if role == ATTACKER:
            flying = [n for n, stacks in enumerate(side.sorts) if stacks[0] in side.lineup.air]
            if cut and flying:
                powers[flying[0]] = powers[flying[0]] - cut(_total(powers[n] for n in flying))
            powers.append(power_of(self.setup.bombardment) * is_first)
        for sort, power in enumerate(powers):
            used = {each[sort] for each in asked if sort in each}
            for pool in used:
                share = power if len(used) == 1 else power * mixes.spread([each.get(sort) == pool for each in asked])
                pools[pool] = pools[pool] + share if pool in pools else share
        return pools

    def _sighting(self, role: int, marks: int) -> Any:
        return self.sides[role].lineup.stance(self._example[role](marks)).sighting

    def _ask_pools(self, role: int, marks: int, enemy: Any, is_first: bool) -> dict[int, tuple[int, str]]:
        """The stage and reach of each sort that fires. Bombarding ships count as one more sort."""
        side, example = self.sides[role], self._example[role](marks)
        pools: dict[int, tuple[int, str]] = {}
        for stage, volleys in ((_EARLY, fire.early_volleys), (_LATE, fire.main_volleys)):
            for volley in volleys(self.setup, role, example, enemy, is_first):
                for term in volley.terms:
                    sorts = [
                        n for n, stacks in enumerate(side.sorts) if side.lineup.stacks[stacks[0]].unit is term.unit
                    ]
                    pools |= dict.fromkeys(sorts or [len(side.sorts)], (stage, volley.reach))
        return pools

    def _ask_aa(self, aircraft: int) -> tuple[int, list[int]]:
        """The DP that so many aircraft draw, and the cut for each sum of their attack."""
        attack = self.sides[ATTACKER].lineup
        example = (
            tuple(HIT * aircraft * (i == attack.air[0]) for i in range(len(attack.stacks)))
            if aircraft
            else attack.empty
        )
        dp = sum(volley.power for volley in fire.aa_volleys(self.setup, example, self.setup.health[DEFENDER]))
        most = aircraft * self.sides[ATTACKER].strongest if dp else 0
        return dp, [fire.aa_cut(self.setup, air, SetAside(dp, aircraft)) if dp else 0 for air in range(most + 1)]

    def _ask_verdict(self, attackers: int, defenders: int, rounds: int) -> int:
        positions = [
            (example(marks), side.lineup.empty)
            for example, marks, side in zip(self._example, (attackers, defenders), self.sides, strict=True)
        ]
        attack, health = self.sides[ATTACKER].lineup, positions[ATTACKER][0]
        if not self.strafes and not self.setup.at_sea and not attack.stance(health).has_ground_units:
            return FAILS
        outcome, *after = after_rounds(self._opening, rounds, *positions)
        if self.strafes:
            left, *then = after_rounds(self._leaving, rounds, *positions)
            if after != positions or then != positions:
                is_over_anyway = outcome and (not rounds or outcome == left != Outcome.ATTACKER_BROKE_OFF)
                return FAILS if is_over_anyway else FOR_THE_ENGINE
            return FAILS if outcome else GOES_ON if left or not rounds else FOR_THE_ENGINE
        if outcome and outcome not in CLEARED:
            return FAILS
        if after[ATTACKER] != positions[ATTACKER] or (not outcome and after != positions):
            return FOR_THE_ENGINE
        return CLEARS if outcome else GOES_ON
