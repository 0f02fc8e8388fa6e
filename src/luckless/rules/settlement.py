"""Leftover damage, its bills, and what each side has when the fight is over."""

from typing import Literal, NamedTuple

from luckless.rules.army import ATTACKER, added, without
from luckless.rules.edition import Edition, Unit
from luckless.rules.lineup import HIT, Health, Lineup, units_in
from luckless.rules.rounding import half_down, half_up
from luckless.rules.setup import Setup

Action = Literal["repair", "rebuild", "sacrifice"]


class Bill(NamedTuple):
    unit: Unit
    damage: int
    action: Action
    cost: int
    stack: int
    away: bool = False  # it had left the battle
    aboard: int | None = None  # for cargo, the place of its transport's bill

    def sacrificed(self) -> "Bill":
        return self._replace(action="sacrifice", cost=0)


def repair_cost(role: int, price: int, dp: int) -> int:
    """Halves go against the attacker and in favour of the defender."""
    return (half_up if role == ATTACKER else half_down)(price * dp, HIT)


def bills_due(lineup: Lineup, health: Health, away: Health) -> list[Bill]:
    """What paying for each damaged unit would mean. The dearest come first, in case cash runs out."""
    damaged = []
    for i in lineup.real:
        if health[i] % HIT or away[i] % HIT:  # a stack leaves whole, so only one of the two has units
            damaged.append((-lineup.prices[i], i, -(health[i] + away[i]) % HIT, away[i] > 0))
    bills: list[Bill] = []
    for _, i, dp, is_away in sorted(damaged):
        action: Action = "rebuild" if dp > lineup.slack else "repair"
        stack, aboard = lineup.stacks[i], len(bills)
        bills.append(Bill(stack.unit, dp, action, repair_cost(lineup.role, stack.unit.cost, dp), i, is_away))
        for unit in stack.cargo:
            bills.append(Bill(unit, dp, action, repair_cost(lineup.role, unit.cost, dp), i, is_away, aboard))
    return bills


class SideResult(NamedTuple):
    lineup: Lineup
    start: Health
    health: Health
    away: Health
    bills: tuple[Bill, ...] = ()

    @property
    def paid(self) -> int:
        return sum([bill.cost for bill in self.bills])

    @property
    def ipc_lost(self) -> int:
        lost = self.lineup.worth_between(self.start, self.health)
        if any(self.away):
            lost -= self.lineup.worth_between(self.away, self.lineup.empty)
        for bill in self.bills:
            lost += bill.unit.cost if bill.action == "sacrifice" else bill.cost
        return lost

    @property
    def holding(self) -> int:
        """Ground units that stay on the field after settlement."""
        ground = self.lineup.count(self.health, self.lineup.ground)
        for bill in self.bills:
            ground -= bill.action != "repair" and not bill.away and bill.stack in self.lineup.ground
        return ground

    def counts(self) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
        """Survivors, rebuilding and lost, which add up to the starting force."""
        survivors = self.lineup.counts(self.health)
        lost = self.lineup.lost_between(self.start, self.health)
        if any(self.away):
            away = self.lineup.counts(self.away)
            survivors, lost = added(survivors, away), without(lost, away)
        rebuilding: dict[str, int] = {}
        for bill in self.bills:
            if bill.action != "repair":
                name, fate = bill.unit.name, rebuilding if bill.action == "rebuild" else lost
                fate[name] = fate.get(name, 0) + 1
                survivors[name] -= 1
                if not survivors[name]:
                    del survivors[name]
        return survivors, rebuilding, lost

    def standing(self, with_away: bool = True) -> list[int]:
        """How many units of each stack are on the map after settlement."""
        units = [-(-left // HIT) for left in self.health]
        if with_away and any(self.away):
            units = [count + units_in(left) for count, left in zip(units, self.away, strict=True)]
        for bill in self.bills:
            units[bill.stack] -= bill.action != "repair" and bill.aboard is None and (with_away or not bill.away)
        return units

    def first_hits(self) -> dict[str, int]:
        """Surviving two-hit ships that have taken their free hit."""
        stacks = self.lineup.stacks
        if len(self.lineup.real) == len(stacks):
            return {}
        standing = self.standing()
        whole = {stack.unit.name: count for stack, count in zip(stacks, standing, strict=True) if stack.first_hit}
        return without(added(*({name: standing[i]} for i, name in self.lineup.members if name in whole)), whole)

    def without_a_deck(self, edition: Edition) -> int:
        """Surviving carrier aircraft for which no undamaged carrier has room."""
        survivors = self.counts()[0]
        usable = survivors if edition.switches.ships_mend else without(survivors, self.first_hits())
        decks = sum(edition.units[name].deck * count for name, count in usable.items())
        return max(0, sum(count for name, count in survivors.items() if edition.units[name].needs_deck) - decks)


class BattleResult(NamedTuple):
    setup: Setup
    outcome: str
    sides: tuple[SideResult, SideResult]
    ipc_damage: int = 0  # of a raid

    @property
    def captured(self) -> bool:
        return captures(self.setup, self.outcome, self.sides[ATTACKER])

    @property
    def taken(self) -> bool:
        """What an attack is for: the capture on land, the win at sea."""
        return self.outcome in CLEARED if self.setup.at_sea else self.captured

    @property
    def trade(self) -> int:
        """IPC lost by the defender, less those lost by the attacker."""
        return self.sides[1].ipc_lost - self.sides[0].ipc_lost


OUTCOMES = (
    "attacker_wins",
    "defender_wins",
    "both_destroyed",
    "attacker_broke_off",
    "defender_withdrew",
    "defender_conceded",
    "standoff",
)
CLEARED = ("attacker_wins", "defender_conceded")


def captures(setup: Setup, outcome: str, attacker: SideResult) -> bool:
    return not setup.at_sea and outcome in CLEARED and attacker.holding > 0
