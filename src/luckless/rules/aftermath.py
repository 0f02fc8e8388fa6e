"""What is left after a battle. Results, odds, waves, strafes and the menu all ask here.

A lost, sacrificed or rebuilding unit never fights again, and no IPC is spent twice.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from luckless.rules.counts import NOTHING, Counts, added, without
from luckless.rules.editions.edition import Edition
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import HIT, SPENT_AT_SEA, Army, Share
from luckless.rules.forces.lineup import Health, Lineup, units_in
from luckless.rules.forces.owners import Treasuries, joined, made_of, payer, shares_of, treasuries, with_treasuries
from luckless.rules.forces.setup import Setup, set_up
from luckless.rules.orders import NO_ORDERS
from luckless.rules.protocol import ATTACKER, DEFENDER


class Outcome(StrEnum):
    """How a battle ended."""

    UNDECIDED = ""  # it goes on, or it is a raid
    ATTACKER_WINS = "attacker_wins"
    DEFENDER_WINS = "defender_wins"
    BOTH_DESTROYED = "both_destroyed"
    ATTACKER_BROKE_OFF = "attacker_broke_off"
    DEFENDER_WITHDREW = "defender_withdrew"
    DEFENDER_CONCEDED = "defender_conceded"
    STANDOFF = "standoff"
    FLEW_OVER = "flew_over"  # of a flight, which is no battle


class Action(StrEnum):
    """What becomes of a damaged unit after the battle."""

    REPAIR = "repair"
    REBUILD = "rebuild"
    SACRIFICE = "sacrifice"
    STRANDED = "stranded"  # an aircraft that is lost for want of a deck


FOUGHT_OUT = (Outcome.ATTACKER_WINS, Outcome.DEFENDER_WINS, Outcome.BOTH_DESTROYED)
OUTCOMES: tuple[Outcome, ...] = tuple(each for each in Outcome if each not in (Outcome.UNDECIDED, Outcome.FLEW_OVER))
CLEARED = (Outcome.ATTACKER_WINS, Outcome.DEFENDER_CONCEDED)


class Bill(NamedTuple):
    unit: Unit
    damage: int
    action: Action
    cost: int
    stack: int
    away: bool = False  # it had left the battle
    aboard: int | None = None  # for cargo, the place of its transport's bill
    owner: str = ""

    @property
    def leaves_the_map(self) -> bool:
        return self.action != Action.REPAIR

    @property
    def is_a_loss(self) -> bool:
        return self.action in (Action.SACRIFICE, Action.STRANDED)


def after_paying(cash: Treasuries, bills: Iterable[Bill]) -> Treasuries:
    left = dict(cash)
    for bill in bills:
        if (treasury := payer(cash, bill.owner)) in left:
            left[treasury] = max(0, left[treasury] - bill.cost)
    return left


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

    def of(self, power: str) -> "SideResult":
        """The part of the result that is one owner's."""
        bills = tuple([bill for bill in self.bills if bill.owner == power])
        return SideResult(self.lineup.seen_by(power), self.start, self.health, self.away, bills)

    def remains(self, with_away: bool = True) -> Remains:
        units, cargo = self.on_the_map(with_away)
        return Remains(units, cargo, self.lineup.hit_once(units, self.health))

    def on_the_map(self, with_away: bool = True) -> tuple[dict[str, int], dict[str, int]]:
        """Return the units that stay on the map once the bills are settled, and the cargo among them."""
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
        """The units that stay on the map. With `rebuilding` and `lost`, they add up to the starting force."""
        return self.on_the_map()[0]

    @property
    def rebuilding(self) -> dict[str, int]:
        rebuilt = [{bill.unit.name: 1} for bill in self.bills if bill.action == Action.REBUILD]
        return added(*rebuilt) if rebuilt else {}

    @property
    def lost(self) -> dict[str, int]:
        given_up = [{bill.unit.name: 1} for bill in self.bills if bill.is_a_loss]
        return added(self.destroyed, *given_up) if given_up else self.destroyed

    @property
    def destroyed(self) -> dict[str, int]:
        gone = self.lineup.lost_between(self.start, self.health)
        return without(gone, self.lineup.counts(self.away)) if any(self.away) else gone

    @property
    def paid(self) -> int:
        return sum([bill.cost for bill in self.bills])

    @property
    def ipc_lost(self) -> int:
        lost = self.lineup.worth_between(self.start, self.health)
        if any(self.away):
            lost -= self.lineup.worth(self.away)
        for bill in self.bills:
            lost += bill.unit.cost if bill.is_a_loss else bill.cost
        return lost

    @property
    def holding(self) -> int:
        """Ground units that stay on the field."""
        ground = self.lineup.count(self.health, self.lineup.ground)
        for bill in self.bills:
            ground -= bill.leaves_the_map and not bill.away and bill.stack in self.lineup.ground
        return ground

    def beyond_the_decks(self, edition: Edition, with_away: bool = True) -> int:
        """Count the surviving carrier aircraft for which no working deck has room."""
        survivors, _, hit_once = self.remains(with_away)
        return max(0, _carrier_aircraft(edition, survivors) - _decks(edition, survivors, hit_once))

    def without_a_deck(self, setup: Setup) -> int:
        """Count those of them that are stranded. An attacker's may have flown in, so only its lost decks count.

        Aircraft that scrambled go home, so the side is taken to have lost its others first.
        """
        edition, start, visitors = (
            setup.edition,
            self.lineup.counts(self.start),
            setup.armies[self.lineup.role].visitors,
        )
        aircraft = self.beyond_the_decks(edition)
        aircraft -= sum(min(count, self.survivors.get(name, 0)) for name, count in visitors.items())
        if aircraft and self.lineup.role == ATTACKER:
            room = _decks(edition, start, self.lineup.hit_once(start, self.start))
            aircraft -= max(0, _carrier_aircraft(edition, self.survivors) - room)
        return max(0, aircraft)


def _decks(edition: Edition, units: Counts, hit_once: Counts) -> int:
    working = units if edition.switches.ships_mend else without(units, hit_once)
    return sum(edition.units[name].deck * count for name, count in working.items())


def _carrier_aircraft(edition: Edition, units: Counts) -> int:
    return sum(count for name, count in units.items() if edition.units[name].needs_deck)


def takes(setup: Setup, outcome: Outcome, holding: int) -> bool:
    """Tell whether the attack wins at sea or, with so many ground units `holding` the place, captures it on land."""
    return outcome in CLEARED and (setup.at_sea or holding > 0)


def side_result(setup: Setup, role: int, health: Health, away: Health, bills: tuple[Bill, ...] = ()) -> SideResult:
    side = SideResult(setup.lineups[role], setup.health[role], health, away, bills)
    if setup.at_sea and setup.armies[role].orders.lose_stranded and (aircraft := side.without_a_deck(setup)):
        return _with_stranded(side, aircraft)
    return side


def _with_stranded(side: SideResult, aircraft: int) -> SideResult:
    """Return the result with so many carrier aircraft off the map.

    The best defenders keep their decks. Among equals, one that awaits repair goes first, and then the order of loss.
    """
    bills, stacks = list(side.bills), side.lineup.stacks
    damaged = {bill.stack: place for place, bill in enumerate(bills) if bill.action == Action.REPAIR}
    groups = [(i, True) for i in damaged] + [(i, False) for i in side.lineup.real]
    for i, is_damaged in sorted(groups, key=lambda group: stacks[group[0]].unit.defence):
        if not (aircraft and stacks[i].unit.needs_deck):
            continue
        gone = sum(bill.stack == i and not bill.damage for bill in side.bills)  # stranded already
        count = 1 if is_damaged else min(aircraft, side.health[i] // HIT - gone)
        if is_damaged:
            bills[damaged[i]] = bills[damaged[i]]._replace(action=Action.STRANDED, cost=0)
        else:
            bills += [Bill(stacks[i].unit, 0, Action.STRANDED, 0, i, owner=stacks[i].owner)] * count
        aircraft -= count
    return side._replace(bills=tuple(bills))


def _without_visitors(side: SideResult, visitors: Sequence[Share]) -> SideResult:
    """Return the result with the aircraft that scrambled off the map, as far as any of their sort are left."""
    bills, stacks = list(side.bills), side.lineup.stacks
    for share in visitors:
        left = (side.of(share.power) if side.lineup.stacks[0].seats else side).survivors
        for name, count in share.units.items():
            i = next(i for i in side.lineup.air if stacks[i].unit.name == name and stacks[i].owner == share.power)
            bills += [Bill(stacks[i].unit, 0, Action.STRANDED, 0, i, owner=share.power)] * min(count, left.get(name, 0))
    return side._replace(bills=tuple(bills))


class Aftermath(NamedTuple):
    setup: Setup
    outcome: Outcome
    sides: tuple[SideResult, SideResult]
    ipc_damage: int = 0  # of a raid
    before: "Aftermath | None" = None  # of the stage that came before this one

    @property
    def battles(self) -> tuple["Aftermath", ...]:
        return (*self.before.battles, self) if self.before else (self,)

    def ipc_lost(self, role: int) -> int:
        """Return the IPC that a side lost in this stage and all before it."""
        return sum([battle.sides[role].ipc_lost for battle in self.battles])

    @property
    def captured(self) -> bool:
        return not self.setup.at_sea and self.taken

    @property
    def taken(self) -> bool:
        return takes(self.setup, self.outcome, self.sides[ATTACKER].holding)

    @property
    def holder(self) -> int:
        """The role of the side that has the place afterwards."""
        return ATTACKER if self.taken else DEFENDER

    def is_taken_with(self, hold: int) -> bool:
        """Tell whether the place is taken with at least `hold` ground units left on it."""
        return self.taken and (not hold or self.sides[ATTACKER].holding >= hold)

    @property
    def trade(self) -> int:
        """IPC lost by the defender, less those lost by the attacker."""
        return self.ipc_lost(DEFENDER) - self.ipc_lost(ATTACKER)

    def army(self, role: int, with_away: bool = True) -> Army:
        """Return a side's survivors, ready for another battle, with its standing orders and the cash that it has left.

        At sea, only those aircraft stay for which it has a working deck. The others have flown to land.
        """
        before, side, edition = self.setup.armies[role], self.sides[role], self.setup.edition
        cash, shares = after_paying(treasuries(before), side.bills), []
        side = _without_visitors(side, before.scrambled) if before.scrambled else side
        if self.setup.at_sea and side.lineup.air:
            side = _with_stranded(side, side.beyond_the_decks(edition, with_away))
        for share in shares_of(before):
            units, cargo, hit_once = (side.of(share.power) if before.owners else side).remains(with_away)
            units, hit_once = without(units, cargo), {} if edition.switches.ships_mend else hit_once
            if self.setup.at_sea:
                units = {name: count for name, count in units.items() if edition.units[name].defends_at_sea}
            shares.append(share._replace(units=units, cargo=cargo, first_hits=hit_once, overland=NOTHING))
        stacks = zip(side.lineup.stacks, side.health, strict=True)
        loaded = (
            {it.unit.name: units_in(left)} for it, left in stacks if it.cargo and it.unit.carries and not it.first_hit
        )
        before = before._replace(riders=added(*loaded) or NOTHING, holds_fire=False)
        afresh = before.with_keys(damage=NOTHING, amphibious=False, fly_over=0, onlookers=NOTHING, **SPENT_AT_SEA)
        return with_treasuries(made_of(afresh, shares), cash)

    def still_there(self, role: int) -> Army:
        """Return a side's survivors with, for a defender that holds the place, its guns and buildings."""
        army = self.army(role)
        return self._with_fixtures(army) if role == DEFENDER and not self.taken else army

    def _fixtures(self) -> Counts:
        edition, units = self.setup.edition, self.setup.armies[DEFENDER].units
        return {name: count for name, count in units.items() if not edition.fights(edition.units[name])}

    def _with_fixtures(self, army: Army) -> Army:
        fixtures = self._fixtures()
        return joined(army, Army(fixtures, owners=self.setup.armies[DEFENDER].owners)) if fixtures else army

    def flown_home(self, role: int) -> Counts:
        """Return the side's aircraft that leave the sea zone after the battle."""
        army = self.army(role)
        return without(self.sides[role].survivors, added(army.units, army.cargo))

    def holders(self) -> Army:
        """Return the army that defends the place against the next attack. Units that left the battle stay away."""
        setup, edition = self.setup, self.setup.edition
        army = self.army(self.holder, with_away=False)
        if not self.taken:
            return self._with_fixtures(army)
        # Aircraft cannot land in a territory that was just taken, and orders for an attack do not hold for a defence.
        units = [unit for unit in edition.units.values() if unit.name in army.units]
        staying = {unit.name: army.units[unit.name] for unit in units if setup.at_sea or unit.kind == "ground"}
        return army._replace(units=added(staying, self._fixtures()), name="", orders=NO_ORDERS)

    def next_battle(self, attacker: Army, reinforcements: Army | None = None) -> Setup:
        setup, holders = self.setup, self.holders()
        defender = joined(holders, reinforcements) if reinforcements else holders
        return set_up(setup.edition, attacker, defender, setup.house_rules, setup.luck, setup.at_sea)
