"""What is certain of a land battle under best play, without a search.

Each bound lets one side follow a plan that is really open to it, against an imagined enemy that is at least as strong
as the real one, whatever that one picks. This is sound because a side that keeps to one order of picks never fires
harder after it has taken more DP.

The plan is to finish the damaged unit and then lose the weakest first. An attacker keeps ground units for last.
The imagined enemy loses only as many units as its DP must kill or make ineffective, and always its weakest.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from luckless.rules.battle import fire
from luckless.rules.battle.casualties import take
from luckless.rules.battle.fire import SetAside
from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import Rates, rates_of
from luckless.rules.forces.known import Known
from luckless.rules.forces.lineup import Health, Lineup, carryover, units_in
from luckless.rules.forces.setup import Setup
from luckless.rules.forces.stance import Sighting
from luckless.rules.protocol import ATTACKER, DEFENDER

_MANY = 6_000  # points of aircraft, enough to measure the share that AA cuts
_KNOWN = Known(
    traits="attack defence cargo supported_by defender_loses_before needs_deck raids raid_bonus",
    keys="name cash damage first_hits order_of_loss keep_land keep_land_units break_off_after break_off_at save_air "
    "save_transports break_off_best break_off_below best_play spare_carriers lose_stranded amphibious overland "
    "fly_over withdraw_subs_after concede repair",
)


class _Ranks(NamedTuple):
    """A side's units in the order in which they fall silent."""

    fire: list[int]  # item k: what it deals without the first k
    head_start: int  # DP that count towards silencing units, before any more are taken

    def deals(self, taken: int) -> int:
        return self.fire[min((taken + self.head_start) // HIT, len(self.fire) - 1)]


def _line(lineup: Lineup, values: Sequence[float], carried: int) -> _Ranks:
    sums = [ceil(total - 1e-9) for total in accumulate(reversed(values), initial=0.0)]
    return _Ranks(sums[::-1], carried + HIT - lineup.ineffective_at)


def _carried(health: Health) -> int:
    return sum(map(carryover, health))


def _is_spread(health: Health) -> bool:
    return sum(map(bool, map(carryover, health))) > 1


def land_bounds(setup: Setup, aside: SetAside | None, hold: int) -> "LandBounds | None":
    """Return the bounds for this battle, or None if it has anything that they do not know."""
    attack, defence = map(rates_of, setup.lineups)
    units = (unit for lineup in setup.lineups for unit in lineup.units)
    if setup.at_sea or not (attack and defence and _KNOWN.covers(units, setup.armies)):
        return None
    return LandBounds(setup, (attack, defence), aside, hold)


class LandBounds:
    def __init__(self, setup: Setup, rates: tuple[Rates, Rates], aside: SetAside | None, hold: int) -> None:
        self.setup, self.rates, self.aside, self.hold = setup, rates, aside, max(1, hold)
        self.attack, self.defence = attack, _ = setup.lineups
        self._air_share = 1 - fire.aa_cut(setup, _MANY, aside) / _MANY if aside else 1.0
        self._weakest_first = tuple(
            sorted(attack.real, key=lambda i: (rates[ATTACKER].alone[i], not attack.stacks[i].unit.supported_by))
        )
        self._lines: dict[tuple[str, Health], _Ranks] = {}
        self._power: dict[Health, int] = {}

    def surely_captures(self, attackers: Health, defenders: Health, coming: Sequence[int]) -> bool:
        """Tell whether the attacker's plan beats any defence. `coming` is the DP that each side is about to take."""
        kept = [0] * len(attackers)
        for i in reversed(self._weakest_first):
            if i in self.attack.ground:
                kept[i] = min(attackers[i] - attackers[i] % HIT, self.hold * HIT - sum(kept))
        if sum(kept) < self.hold * HIT:
            return False
        damaged = tuple(left % HIT for left in attackers)
        whole = tuple([left - left % HIT - keep for left, keep in zip(attackers, kept, strict=True)])
        enemy, (taken, dealt) = self._defenders(defenders, is_real=False), coming
        needed = sum(defenders) - (0 if self.setup.house_rules.finish_off else HIT - self.defence.ineffective_at)
        while taken <= sum(attackers) - sum(kept):
            if dealt >= needed:
                return True
            damaged_left = take(damaged, self._weakest_first, taken)
            whole_left = take(whole, self._weakest_first, max(0, taken - sum(damaged)))
            power = self._power_of(tuple(map(sum, zip(damaged_left, whole_left, kept, strict=True))))
            if not power:
                break
            taken, dealt = taken + enemy.deals(dealt), dealt + power
        return False

    def least_dp_to_capture(self, attackers: Health, defenders: Health, coming: Sequence[int]) -> int | None:
        """Return the fewest further DP that the attacker takes in any capture, or None if it cannot capture."""
        own, enemy, (taken, dealt) = self._attackers(attackers), self._defenders(defenders, is_real=True), coming
        bearable = sum(attackers) - self.hold * HIT + self.attack.ineffective_at - 1
        if self.attack.count(attackers, self.attack.ground) < self.hold:
            return None
        while taken <= bearable and (reply := enemy.deals(dealt)):
            taken, dealt = taken + reply, dealt + own.deals(taken)
        return taken if taken <= bearable else None

    def _power_of(self, attackers: Health) -> int:
        if attackers not in self._power:
            volleys = fire.main_volleys(self.setup, ATTACKER, attackers, Sighting(), False, self.aside)
            self._power[attackers] = sum([volley.power for volley in volleys])
        return self._power[attackers]

    def _defenders(self, health: Health, is_real: bool) -> _Ranks:
        """Return the defenders' ranks as they follow the plan if `is_real`, or else as the imagined enemy."""
        key = "real" if is_real else "strongest", health
        if key not in self._lines:
            rates = self.rates[DEFENDER].alone.items()
            first = [rate for i, rate in rates if is_real and carryover(health[i])]
            rest = [rate for i, rate in rates for _ in range(health[i] // HIT if is_real else units_in(health[i]))]
            line = _line(self.defence, first + sorted(rest), _carried(health))
            # With two damaged units, neither count of the silent ones would be sure.
            self._lines[key] = _Ranks([0 if is_real else line.fire[0]], 0) if _is_spread(health) else line
        return self._lines[key]

    def _attackers(self, health: Health) -> _Ranks:
        """Return the imagined attacker: support goes to the strongest and lasts, and a ground unit falls last."""
        if ("attackers", health) not in self._lines:
            attack, (alone, lifts) = self.attack, self.rates[ATTACKER]
            rates = {i: [alone[i]] * units_in(health[i]) for i in attack.real}
            for (givers, takers), lift in zip(attack.supports, lifts, strict=True):
                support = attack.count(health, givers)
                for i in sorted(takers, key=lambda i: -alone[i]):
                    lifted = min(support, len(rates[i]))
                    rates[i][:lifted], support = [alone[i] + lift] * lifted, support - lifted
            air = [rate * self._air_share for i in attack.air for rate in rates[i]]
            ground = sorted([rate for i in rates if i not in attack.air for rate in rates[i]])
            # DP that are spread over two units might silence neither.
            carried = 0 if _is_spread(health) else _carried(health)
            self._lines["attackers", health] = _line(attack, sorted(ground[:-1] + air) + ground[-1:], carried)
        return self._lines["attackers", health]
