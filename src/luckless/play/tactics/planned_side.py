"""A side that keeps to one order of picks, at its weakest after the fire that it may have taken.

Under a fixed order, more health or less fire never leaves less of any stack. So one least health stands for every
health that the side may really have.
"""

from collections.abc import Sequence
from functools import cached_property
from operator import add
from typing import NamedTuple

from luckless.rules.battle import fire
from luckless.rules.battle.casualties import take
from luckless.rules.battle.choosing import damage_group
from luckless.rules.battle.fire import SetAside
from luckless.rules.battle.settlement import repair_cost
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import AIRCRAFT, ANY, NO_SUBMARINES, SHIPS, Health, carryover
from luckless.rules.forces.owners import treasuries
from luckless.rules.forces.setup import Setup
from luckless.rules.forces.stance import Sighting
from luckless.rules.protocol import ATTACKER

Shots = tuple[tuple[str, int], ...]  # each one's reach and DP, in the order in which they are taken
Parts = tuple[int, ...]  # three healths in a row: of the damaged units, of the whole ones, and of those kept for last


class Fire(NamedTuple):
    """The most that a side may deal in a round, in all and by some of its units."""

    total: int
    others: int  # than submarines
    submarines: int
    missing_submarines: int  # aircraft that may be unable to hit them


def least_left(setup: Setup, role: int, health: Health) -> int:
    """Return the IPC that a side is sure to have left of these units, once their damage is settled."""
    lineup, left = setup.lineups[role], 0
    for i in lineup.real:
        left += health[i] // HIT * lineup.prices[i]
        if (dp := carryover(health[i])) and _surely_repairs(setup, role):
            left += sum([unit.cost - repair_cost(role, unit.cost, dp) for unit, _ in lineup.owned[i]])
    return left


def _surely_repairs(setup: Setup, role: int) -> bool:
    return setup.armies[role].orders.repair and not treasuries(setup.armies[role])


class Plan:
    """An order of picks that the rules allow: free hits come first, and a damaged unit is finished."""

    def __init__(
        self, setup: Setup, role: int, aside: SetAside | None, order: Sequence[int] | None, keeps: Sequence[int] = ()
    ) -> None:
        """Without an `order` it is the order of loss. Of the stacks that it `keeps`, it loses the first last."""
        self.setup, self.role, self.aside, self.keeps = setup, role, aside if role == ATTACKER else None, keeps
        self.lineup = lineup = setup.lineups[role]
        size, self.is_the_order_of_loss = len(lineup.stacks), order is None
        if order is None:
            places = [i + part * size for i in range(size) for part in (0, 1)]
        else:
            free = [i for i in range(size) if i not in lineup.real]
            last = [i for i in order if lineup.stacks[i].unit.lost_last]
            usual = [i for i in order if i not in last]
            runs = (free, 0), (free, 1), (usual, 0), (usual, 1), (keeps[::-1], 2), (last, 0), (last, 1)
            places = [i + part * size for stacks, part in runs for i in stacks]
        reaches = ANY, SHIPS, NO_SUBMARINES, AIRCRAFT
        self.targets = {it: tuple([at for at in places if at % size in lineup.targets[it]]) for it in reaches}
        self._sides: dict[Parts, PlannedSide] = {}
        self._starts: dict[tuple[Health, int], PlannedSide | None] = {}

    def start(self, health: Health, to_keep: int) -> "PlannedSide | None":
        """Return the side with so many units kept for last, or None if it could not follow this plan."""
        if (key := (health, to_keep)) not in self._starts:
            damaged, whole, kept = (
                [left % HIT for left in health],
                [left // HIT * HIT for left in health],
                [0] * len(health),
            )
            for i in self.keeps:
                kept[i] = min(whole[i], to_keep * HIT - sum(kept))
                whole[i] -= kept[i]
            is_open = not (self.is_the_order_of_loss and self._is_out_of_turn(health))
            self._starts[key] = self.side((*damaged, *whole, *kept)) if is_open else None
        return self._starts[key]

    def _is_out_of_turn(self, health: Health) -> bool:
        """Tell whether the rules would overrule the order of loss, as they may after starting or hand-picked damage."""
        stacks = [(stack, left) for stack, left in zip(self.lineup.stacks, health, strict=True) if left]
        groups, last = (
            [damage_group(self.setup, self.role, it) for it, _ in stacks],
            [it.unit.lost_last for it, _ in stacks],
        )
        return last != sorted(last) or any(left % HIT and groups[i] in groups[:i] for i, (_, left) in enumerate(stacks))

    def side(self, parts: Parts) -> "PlannedSide":
        return self._sides.get(parts) or self._sides.setdefault(parts, PlannedSide(self, parts))


class PlannedSide:
    def __init__(self, plan: Plan, parts: Parts) -> None:
        self.plan, self._parts, self.health = plan, parts, _joined(parts)
        self.stance = stance = plan.lineup.stance(self.health)
        self.fires = stance.others_fire or stance.aircraft_fire or stance.submarines_fire
        self._after: dict[object, PlannedSide] = {(): self}
        self._shots: dict[bool, Shots] = {}

    def after(self, shots: Shots) -> "PlannedSide":
        if shots not in self._after:
            parts = self._parts
            for reach, dp in shots:
                parts = take(parts, self.plan.targets[reach], dp)
            self._after[shots] = self._left_with(parts, dict(shots).keys() >= {SHIPS, NO_SUBMARINES})
        return self._after[shots]

    def after_at_most(self, fire: Fire) -> "PlannedSide":
        """Take any mix of shots within these limits.

        A DP falls only once all that stand before it in its shot's reach have fallen, and submarines fire first.
        """
        if fire not in self._after:
            targets, before = self.plan.targets, self._parts
            parts = take(before, targets[ANY], fire.total)
            if fire.missing_submarines:
                reached = min(fire.total, fire.submarines + fire.missing_submarines)
                parts = tuple(map(min, parts, take(before, targets[NO_SUBMARINES], reached)))
            if fire.submarines:
                ships, aircraft = (
                    take(before, targets[SHIPS], fire.submarines),
                    take(before, targets[AIRCRAFT], fire.others),
                )
                parts = tuple(
                    [
                        max(left, aircraft[at]) if at in targets[AIRCRAFT] else min(left, ships[at])
                        for at, left in enumerate(parts)
                    ]
                )
            self._after[fire] = self._left_with(parts, bool(fire.submarines and fire.missing_submarines))
        return self._after[fire]

    def _left_with(self, parts: Parts, is_crowded: bool) -> "PlannedSide":
        """Where both kinds of fire use up the aircraft's targets, submarines must take hits out of turn."""
        is_unsure = is_crowded and not any(parts[at] for at in self.plan.targets[NO_SUBMARINES])
        return self.plan.side((0,) * len(parts) if is_unsure else parts)

    def shots(self, at_submarines: bool) -> Shots:
        """Return what it fires in a round, against an enemy with or without submarines."""
        if at_submarines not in self._shots:
            self._shots[at_submarines] = shots_of(
                self.plan.setup, self.plan.role, self.health, at_submarines, self.plan.aside
            )
        return self._shots[at_submarines]

    @cached_property
    def left(self) -> int:
        """The IPC that it is sure to have left if the battle ends here."""
        plan, escort = self.plan, self.stance.escort
        health = _joined(take(self._parts, plan.targets[AIRCRAFT], plan.aside.dp)) if plan.aside else self.health
        if escort and not escort.others:
            health = tuple([0 if i in plan.lineup.defenceless else left for i, left in enumerate(health)])
        return least_left(plan.setup, plan.role, health)

    @cached_property
    def holding(self) -> int:
        """The ground units that are sure to stay on the map."""
        plan = self.plan
        able = plan.lineup.able_to_fire(self.health)
        return sum(
            [able[i] if _surely_repairs(plan.setup, plan.role) else self.health[i] // HIT for i in plan.lineup.ground]
        )


def shots_of(setup: Setup, role: int, health: Health, at_submarines: bool, aside: SetAside | None) -> Shots:
    """Return a side's fire in a later round. A first strike counts as a shot that comes first."""
    volleys = fire.main_volleys(setup, role, health, Sighting(True, at_submarines), False, aside)
    return tuple([(volley.reach, volley.power) for volley in volleys if volley.power])


def _joined(parts: Parts) -> Health:
    size = len(parts) // 3
    return tuple(map(add, map(add, parts[:size], parts[size : 2 * size]), parts[2 * size :]))
