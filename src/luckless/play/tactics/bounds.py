"""What is certain of a luckless battle under best play, without a search.

Each bound lets one side follow a plan that is really open to it, against an imagined enemy that is at least as strong
as the real one, whatever that one picks. Round by round, the planned side then has at least the health that it has
here, and has dealt at least as much.

A bound is TAKEN if the attacker takes the place, plus the IPC that it has left in the battle, less the defender's.
"""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from luckless.play.tactics.imagined_side import Damage, Imagination, ImaginedSide
from luckless.play.tactics.planned_side import Plan, PlannedSide, Shots
from luckless.rules.battle.fire import SetAside, air_hits_subs, strikes_first
from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import Rates, rates_of
from luckless.rules.forces.known import Known
from luckless.rules.forces.lineup import ANY, NO_SUBMARINES, SHIPS, Health
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER

TAKEN = 1 << 40  # a value is this for the capture, plus the trade
_KNOWN = Known(
    traits="attack defence hits cargo supported_by defender_loses_before lost_last transport submarine destroyer "
    "bombards deck needs_deck raids raid_bonus",
    keys="name cash damage first_hits order_of_loss keep_land keep_land_units break_off_after break_off_at save_air "
    "save_transports break_off_best break_off_below best_play spare_carriers lose_stranded amphibious overland "
    "fly_over withdraw_subs_after concede repair",
)


class RoundEnd(NamedTuple):
    side: PlannedSide
    damage: Damage  # to its enemy
    some_may_have_gone: bool


def bounds_for(
    setup: Setup, aside: SetAside | None, choosers: Sequence[bool], hold: int, counts_trade: bool
) -> "Bounds | None":
    """Return the bounds for this battle, or None if it has anything that they do not know."""
    attack, defence = map(rates_of, setup.lineups)
    units = [unit for lineup in setup.lineups for unit in lineup.units]
    if not (attack and defence and _KNOWN.covers(units, setup.armies)):
        return None
    if any(it.lost_last != (it.defenceless and setup.at_sea) or (it.defenceless and it.supported_by) for it in units):
        return None
    if setup.at_sea and any(army.orders.lose_stranded for army in setup.armies):
        return None
    return Bounds(setup, (attack, defence), aside, choosers, hold, counts_trade)


class Bounds:
    def __init__(
        self,
        setup: Setup,
        rates: Sequence[Rates],
        aside: SetAside | None,
        choosers: Sequence[bool],
        hold: int,
        counts_trade: bool,
    ) -> None:
        """A capture counts only with `hold` ground units left. Unless it `counts_trade`, only the TAKEN is bounded."""
        self.setup, self.aside, self.counts_trade = setup, aside, counts_trade
        self.hold = hold if setup.at_sea else max(1, hold)
        self._may_break_off = choosers[ATTACKER] and not setup.lineups[ATTACKER].is_landing
        self._imagined = [Imagination(setup, role, it, aside) for role, it in enumerate(rates)]
        self._plans = [self._plans_of(role, it, choosers[role]) for role, it in enumerate(rates)]

    def _plans_of(self, role: int, rates: Rates, chooses: bool) -> list[Plan]:
        """A side that chooses loses its weakest first, or its cheapest. It keeps a ground unit, or a destroyer."""
        setup, lineup, orders = self.setup, self.setup.lineups[role], self.setup.armies[role].orders
        if not chooses:
            may_leave = orders.may_break_off or orders.concede or orders.withdraw_subs_after is not None
            return [] if may_leave else [Plan(setup, role, self.aside, None)]
        prices, stacks = lineup.prices, lineup.stacks
        weakest = sorted(lineup.real, key=lambda i: (rates.alone[i], not stacks[i].unit.supported_by, prices[i]))
        cheapest = sorted(weakest, key=prices.__getitem__)
        keeps = self._imagined[role].destroyers if setup.at_sea else lineup.ground if role == ATTACKER else ()
        distinct = [weakest, cheapest] if self.counts_trade and cheapest != weakest else [weakest]
        return [Plan(setup, role, self.aside, it, [i for i in reversed(it) if i in keeps]) for it in distinct]

    def _starts(self, role: int, health: Health, shots: Shots, enemy: ImaginedSide) -> Iterator[PlannedSide]:
        counts = (0, 1) if enemy.has_submarines else (0 if self.setup.at_sea else self.hold,)
        starts = dict.fromkeys(plan.start(health, count) for count in counts for plan in self._plans[role])
        return (side.after(shots) for side in starts if side)

    def least(self, sides: Sequence[Health], coming: Sequence[Shots]) -> float:
        """Return what the attacker can be sure of. Each side has yet to take the shots that are `coming` to it."""
        enemy = self._imagined[DEFENDER].side(sides[DEFENDER])
        starts = self._starts(ATTACKER, sides[ATTACKER], coming[ATTACKER], enemy)
        return max([self._least(side, enemy, coming[DEFENDER]) for side in starts], default=-inf)

    def most(self, sides: Sequence[Health], coming: Sequence[Shots]) -> float:
        """Return what the defender can hold the attacker to."""
        enemy = self._imagined[ATTACKER].side(sides[ATTACKER])
        starts = self._starts(DEFENDER, sides[DEFENDER], coming[DEFENDER], enemy)
        return min([self._most(side, enemy, coming[ATTACKER]) for side in starts], default=inf)

    def _rounds(
        self, side: PlannedSide, enemy: ImaginedSide, shots: Shots, captures: bool = False
    ) -> Iterator[RoundEnd]:
        """Yield the end of this round and of each later one, for as long as the side is sure to do damage."""
        at_sea, role, room = self.setup.at_sea, enemy.of.role, enemy.room
        out = landed = on_others = 0
        most, strongest = sum([dp for _, dp in shots]), sum([dp for _, dp in side.shots(enemy.has_submarines)])
        may_have_gone, exact = False, None if shots else enemy.shots(side.stance.has_submarines)
        is_first, had_a_destroyer = True, side.stance.sighting.destroyer
        while True:
            before, staying = out, enemy.room_of_those_that_stay if may_have_gone else room
            for reach, dp in shots:  # DP are wasted only once all within their reach are gone
                out, landed = max(out, min(out + dp, room[reach])), max(landed, min(landed + dp, staying[reach]))
                if reach == NO_SUBMARINES and (is_first or not had_a_destroyer):
                    on_others = min(on_others + dp, room[reach])
            if out == before and not is_first:
                return
            damage = Damage(landed, on_others, out, most)
            yield RoundEnd(side, damage, may_have_gone)
            # On land, an attacker whose fire is wasted has nobody left to capture with.
            may_have_gone |= not side.stance.sighting.destroyer if at_sea else not captures
            fire, shooter = enemy.fire(damage, captures), side
            if fire.submarines and strikes_first(self.setup.edition.switches, role, side.stance.sighting):
                shooter = side.after(((SHIPS, fire.submarines),))
            side = side.after_at_most(fire) if exact is None else side.after(exact)
            shots, most, exact, is_first = shooter.shots(enemy.has_submarines), most + strongest, None, False

    def _least(self, attacker: PlannedSide, enemy: ImaginedSide, shots: Shots) -> float:
        """The attacker fights to the end, or breaks off after the best round. The battle may end sooner than here."""
        best, if_sooner = -inf, inf

        def ending(end: RoundEnd, takes: bool, is_beaten: bool, some_may_go: bool) -> int:
            if not self.counts_trade:
                return TAKEN * takes
            left = enemy.left_after(end.damage)
            left = min(left, enemy.left_when_beaten(end.damage.out, some_may_go)) if is_beaten else left
            return TAKEN * takes + end.side.left - left

        for end in self._rounds(attacker, enemy, shots):
            side = end.side
            holds = side.fires and (not self.hold or side.holding >= self.hold)
            if side.fires and end.damage.out >= enemy.surely_beaten_by:
                return max(best, min(if_sooner, ending(end, holds, True, end.some_may_have_gone)))
            if self._may_break_off:
                best = max(best, min(if_sooner, ending(end, False, False, False)))
            if not self._fights_on(side, enemy):
                break
            may_go = enemy.has_submarines and not side.stance.sighting.destroyer
            if enemy.may_be_beaten_by(end.damage.at_most, may_go):
                if_sooner = min(if_sooner, ending(end, holds and not may_go, True, may_go))
        return best

    def _fights_on(self, attacker: PlannedSide, enemy: ImaginedSide) -> bool:
        """Tell whether the attacker can damage whatever the enemy has left."""
        stance = attacker.stance
        if stance.others_fire or self.aside:
            return stance.others_fire
        reaches_all = not enemy.has_submarines or air_hits_subs(self.setup.edition.switches, stance.sighting)
        return (stance.aircraft_fire and reaches_all) or (
            stance.submarines_fire and enemy.room[SHIPS] == enemy.room[ANY]
        )

    def _most(self, defender: PlannedSide, enemy: ImaginedSide, shots: Shots) -> float:
        """The defender never leaves or concedes. Past the last round that is known, it may lose everything."""
        lineup = enemy.of.lineup
        bearable = enemy.room[ANY] - max(1, self.hold) * HIT + lineup.ineffective_at - 1
        if lineup.count(enemy.health, lineup.ground) >= self.hold:
            for end in self._rounds(defender, enemy, shots, captures=True):
                if end.damage.out > bearable and not enemy.has_transports:
                    break
            else:
                return TAKEN + (enemy.left_after(end.damage) if self.counts_trade else 0)
        if not self.counts_trade:
            return 0
        most = -inf
        for end in self._rounds(defender, enemy, shots):
            left = enemy.left_after(end.damage)
            most = max(most, left - end.side.left)
            if left <= most or end.damage.out >= enemy.surely_beaten_by:
                return most
        return left
