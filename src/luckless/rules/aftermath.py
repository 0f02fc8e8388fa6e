"""What is left after a battle. Results, odds, waves, strafes and the menu all ask here.

A lost, sacrificed or rebuilding unit never fights again, and no IPC is spent twice.
"""

from typing import Literal, NamedTuple

from luckless.rules.counts import NOTHING, added, without
from luckless.rules.editions.edition import Edition, Unit
from luckless.rules.forces.army import Army
from luckless.rules.forces.lineup import Health, Lineup
from luckless.rules.forces.setup import Setup, set_up
from luckless.rules.protocol import ATTACKER, DEFENDER

FOUGHT_OUT = ("attacker_wins", "defender_wins", "both_destroyed")
OUTCOMES = (*FOUGHT_OUT, "attacker_broke_off", "defender_withdrew", "defender_conceded", "standoff")
CLEARED = ("attacker_wins", "defender_conceded")
Action = Literal["repair", "rebuild", "sacrifice"]


class Bill(NamedTuple):
    unit: Unit
    damage: int
    action: Action
    cost: int
    stack: int
    away: bool = False  # it had left the battle
    aboard: int | None = None  # for cargo, the place of its transport's bill

    @property
    def leaves_the_map(self) -> bool:
        return self.action != "repair"


class Remains(NamedTuple):
    """Units that are still on the map, by name."""

    units: dict[str, int]  # with their cargo
    cargo: dict[str, int]
    first_hits: dict[str, int]  # two-hit ships that have taken their free hit


class SideResult(NamedTuple):
    lineup: Lineup
    start: Health
    health: Health  # of the units that stayed to the end
    away: Health  # of those that withdrew or retreated before it
    bills: tuple[Bill, ...] = ()

    def remains(self, with_away: bool = True) -> Remains:
        units, cargo = self.on_the_map(with_away)
        return Remains(units, cargo, self.lineup.hit_once(units, self.health))

    def on_the_map(self, with_away: bool = True) -> tuple[dict[str, int], dict[str, int]]:
        """All units once the bills are settled, and the cargo among them. Of the damaged, only what was repaired."""
        lineup = self.lineup
        units, cargo = lineup.counts(self.health), lineup.cargo(self.health)
        if with_away and any(self.away):
            units = added(units, lineup.counts(self.away))
        for bill in self.bills:
            if bill.leaves_the_map and (with_away or not bill.away):
                units = without(units, {bill.unit.name: 1})
                cargo = cargo if bill.aboard is None else without(cargo, {bill.unit.name: 1})
        return units, cargo

    @property
    def survivors(self) -> dict[str, int]:
        """With `rebuilding` and `lost`, these add up to the starting force."""
        return self.on_the_map()[0]

    @property
    def rebuilding(self) -> dict[str, int]:
        return self._with_settled({}, "rebuild")

    @property
    def lost(self) -> dict[str, int]:
        return self._with_settled(self.destroyed, "sacrifice")

    @property
    def destroyed(self) -> dict[str, int]:
        gone = self.lineup.lost_between(self.start, self.health)
        return without(gone, self.lineup.counts(self.away)) if any(self.away) else gone

    def _with_settled(self, counts: dict[str, int], action: Action) -> dict[str, int]:
        for bill in self.bills:
            if bill.action == action:
                counts[bill.unit.name] = counts.get(bill.unit.name, 0) + 1
        return counts

    @property
    def paid(self) -> int:
        return sum([bill.cost for bill in self.bills])

    @property
    def ipc_lost(self) -> int:
        lost = self.lineup.worth_between(self.start, self.health)
        if any(self.away):
            lost -= self.lineup.worth(self.away)
        for bill in self.bills:
            lost += bill.unit.cost if bill.action == "sacrifice" else bill.cost
        return lost

    @property
    def holding(self) -> int:
        """Ground units that stay on the field."""
        ground = self.lineup.count(self.health, self.lineup.ground)
        for bill in self.bills:
            ground -= bill.leaves_the_map and not bill.away and bill.stack in self.lineup.ground
        return ground

    def without_a_deck(self, edition: Edition) -> int:
        """Surviving carrier aircraft for which no undamaged carrier has room."""
        survivors, _, hit_once = self.remains()
        usable = survivors if edition.switches.ships_mend else without(survivors, hit_once)
        decks = sum(edition.units[name].deck * count for name, count in usable.items())
        return max(0, sum(count for name, count in survivors.items() if edition.units[name].needs_deck) - decks)


class Aftermath(NamedTuple):
    setup: Setup
    outcome: str
    sides: tuple[SideResult, SideResult]
    ipc_damage: int = 0  # of a raid

    @property
    def captured(self) -> bool:
        return not self.setup.at_sea and self.outcome in CLEARED and self.sides[ATTACKER].holding > 0

    @property
    def taken(self) -> bool:
        """What an attack is for: the capture on land, the win at sea."""
        return self.outcome in CLEARED if self.setup.at_sea else self.captured

    @property
    def trade(self) -> int:
        """IPC lost by the defender, less those lost by the attacker."""
        return self.sides[DEFENDER].ipc_lost - self.sides[ATTACKER].ipc_lost

    def army(self, role: int, with_away: bool = True) -> Army:
        """A side's survivors, ready for another battle, with its standing orders and the cash that it has left."""
        before, side = self.setup.armies[role], self.sides[role]
        units, cargo, hit_once = side.remains(with_away)
        return before.with_keys(
            units=without(units, cargo),
            cargo=cargo,
            cash=None if before.cash is None else before.cash - side.paid,
            damage=NOTHING,
            first_hits=NOTHING if self.setup.edition.switches.ships_mend else hit_once,
            amphibious=False,
            overland=NOTHING,
        )

    def holders(self) -> Army:
        """Who defends the place against the next attack. Units that left the battle stay away."""
        setup, units = self.setup, self.setup.edition.units
        fixtures = {
            name: n for name, n in setup.armies[DEFENDER].units.items() if not setup.edition.fights(units[name])
        }
        army = self.army(ATTACKER if self.taken else DEFENDER, with_away=False)
        if not self.taken:
            return army._replace(units=added(army.units, fixtures))
        # Aircraft cannot land where they have just fought, and orders for an attack do not hold for a defence.
        stays = {
            name for name, unit in units.items() if (unit.defends_at_sea if setup.at_sea else unit.kind == "ground")
        }
        staying = {name: count for name, count in army.units.items() if name in stays}
        return Army(added(staying, fixtures), army.cargo, cash=army.cash, first_hits=army.first_hits)

    def next_battle(self, attacker: Army) -> Setup:
        setup = self.setup
        return set_up(setup.edition, attacker, self.holders(), setup.house_rules, setup.luck, setup.at_sea)
