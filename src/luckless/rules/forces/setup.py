"""Setting a battle up: where it is fought, who may be there, and how each side lines up."""

from enum import StrEnum
from typing import NamedTuple

from luckless.errors import BadInput, NeedsLuck, inside
from luckless.rules.counts import NOTHING, added
from luckless.rules.editions.edition import Edition
from luckless.rules.forces import who_fights
from luckless.rules.forces.army import HIT, MOST_UNITS, Army
from luckless.rules.forces.firepower import Term
from luckless.rules.forces.kamikaze import TOKEN, Strike, check_strikes, hits_to_sink, with_a_target
from luckless.rules.forces.lineup import Health, Lineup
from luckless.rules.forces.order_of_loss import check_first_hits, line_up, spelt_out
from luckless.rules.forces.owners import ashore
from luckless.rules.forces.scrambling import check_scramble, with_the_scrambled, with_their_owners
from luckless.rules.forces.stacking import check_cargo
from luckless.rules.forces.unfollowed import check_rules, check_units
from luckless.rules.house_rules import HouseRules
from luckless.rules.protocol import ATTACKER, DEFENDER, Luck

FOR_A_LANDING = "For a landing, give the ships as its fleet."
NO_TECH_WITHOUT_LUCK = "technology is not used under luckless. Leave it out, or play with dice or Low Luck."

Defence = tuple[Lineup, Health, int]  # with the guns that are never casualties


class RaidTarget(NamedTuple):
    treasury: int | None = None
    territory_value: int | None = None
    max_damage: int | None = None
    aa: bool = True
    facility: str | None = None


class Rules(NamedTuple):
    edition: Edition
    house_rules: HouseRules
    luck: Luck = "none"


class StageKind(StrEnum):
    BATTLE = "battle"
    SEA = "sea"  # the battle that an invasion's fleet fights first
    LANDING = "landing"  # of an invasion
    RAID = "raid"


class Setup(NamedTuple):
    """One stage of an operation, ready for the engine."""

    edition: Edition
    luck: Luck
    house_rules: HouseRules
    armies: tuple[Army, Army]  # as the players gave them
    at_sea: bool
    amphibious: bool
    lineups: tuple[Lineup, Lineup]
    health: tuple[Health, Health]
    guns: int = 0  # those that are never casualties
    bombardment: tuple[Term, ...] = ()
    kind: StageKind = StageKind.BATTLE
    target: RaidTarget = RaidTarget()
    strikes: tuple[Strike, ...] = ()  # of kamikaze, each with its ship

    @property
    def rules(self) -> Rules:
        return Rules(self.edition, self.house_rules, self.luck)

    @property
    def has_aa_fire(self) -> bool:
        """The attack has aircraft, and meets a gun on the way or at the target."""
        attack, defence = self.lineups
        return bool(attack.air and (self.guns or defence.guns or self.armies[ATTACKER].orders.fly_over))

    @property
    def is_a_flight(self) -> bool:
        """Aircraft only pass over guns, and meet nobody."""
        has_a_target = self.armies[DEFENDER].units or self.kind != StageKind.BATTLE
        return not has_a_target and who_fights.only_flies(self.edition, self.armies[ATTACKER])

    def order_of_loss(self, role: int) -> list[str]:
        return list(spelt_out(self.edition, self.lineups[role], self.armies[role].orders.order_of_loss))


def set_up(
    edition: Edition,
    attacker: Army,
    defender: Army,
    house_rules: HouseRules = HouseRules(),  # noqa: B008 (immutable)
    luck: Luck = "none",
    at_sea: bool | None = None,
    defence: Defence | None = None,
    may_be_nobody: bool = False,
    on_land: Army | None = None,
    is_a_raid: bool = False,
) -> Setup:
    """Check both armies and line them up. A search that tries many attacks may pass a `defence` lined up once.

    `on_land` defends the territory, if this is the sea battle of an invasion.
    """
    if at_sea is None:
        at_sea = who_fights.is_at_sea(edition, attacker, defender)
    if not is_a_raid:
        check_rules(edition, "sea" if at_sea else "land")
    if not attacker.units and not may_be_nobody:
        raise BadInput("an attack needs at least one unit, such as '3 inf'.", "attacker")
    if attacker.orders.ignore_subs:
        why = "only the fleet of an invasion may ignore an enemy. Give the ships as its fleet, or leave this out."
        raise BadInput(why, "attacker", "ignore_subs")
    if defender.scramble or defender.scramble_own or defender.scrambled is not None:
        defender = _ready_to_scramble(edition, defender, at_sea, on_land)
    strikes, struck = _kamikaze(edition, attacker, defender, at_sea, luck) if defender.kamikaze else ((), None)
    own = edition  # as the attacker's technology has it
    try:
        own = edition.with_tech(attacker.all_tech)
        fighting = _fighting(own, ATTACKER, attacker, at_sea, luck)
        bombardment: tuple[Term, ...] = ()
        landing = who_fights.is_landing(edition, attacker, at_sea)
        if landing:
            fighting, bombardment = _landing(own, attacker, fighting)
        elif attacker.orders.overland:
            raise BadInput("only a landing has overland units. Add 'amphibious', or remove this.", "overland")
        flies_over = bool(attacker.orders.fly_over)
        if flies_over:
            who_fights.check_flight(edition)
        attackers, attack_health = line_up(edition, ATTACKER, fighting, landing, flies_over and luck == "none", struck)
    except BadInput as error:
        if not at_sea:
            who_fights.check_ships(own, attacker, defender)
        raise error.inside("attacker") from None
    defenders, defence_health, guns = defence or line_up_defence(edition, attacker, defender, at_sea, luck)
    armies, lineups, health = (attacker, defender), (attackers, defenders), (attack_health, defence_health)
    return Setup(
        edition, luck, house_rules, armies, at_sea, landing, lineups, health, guns, bombardment, strikes=strikes
    )


def _ready_to_scramble(edition: Edition, defender: Army, at_sea: bool, on_land: Army | None) -> Army:
    with inside("defender"):
        if edition.switches.scramble and not at_sea:
            key = "scramble_own" if defender.scramble_own else "scramble"
            raise BadInput(f"aircraft scramble only into a sea zone. {FOR_A_LANDING}", key)
        check_units(edition, (name for share in defender.scramble for name in share.units))
        check_scramble(edition, defender, on_land)
    return with_their_owners(defender)


def _kamikaze(
    edition: Edition, attacker: Army, defender: Army, at_sea: bool, luck: Luck
) -> tuple[tuple[Strike, ...], tuple[str, bool] | None]:
    """Return the strikes that find their ship, and for `line_up` the ship that luckless leaves with DP."""
    with inside("defender"):
        check_strikes(edition, defender.kamikaze)
        if not at_sea:
            raise BadInput(f"kamikaze strike ships at sea. {FOR_A_LANDING}", "kamikaze")
        strikes, carrying = with_a_target(edition, defender.kamikaze, attacker.units, attacker.first_hits), []
        for strike in strikes if luck == "none" else ():
            hits, dp = divmod(strike.tokens * TOKEN.attack, HIT)
            if dp and (left := hits_to_sink(edition, strike) - hits) > 0:
                carrying.append((strike.ship, left > 1))
        if len(carrying) + sum(edition.units[name].kind == "sea" for name in attacker.damage) > 1:
            why = "a token is 2 DP, and damage cannot be spread: this would leave two ships with DP"
            raise NeedsLuck(f"{why}. Give all ships but one 3 or 6 tokens.", "kamikaze")
    return strikes, carrying[0] if carrying else None


def line_up_defence(edition: Edition, attacker: Army, defender: Army, at_sea: bool, luck: Luck = "none") -> Defence:
    defender = with_the_scrambled(with_their_owners(defender)) if defender.scrambled else defender
    try:
        fighting = _fighting(edition.with_tech(defender.all_tech), DEFENDER, defender, at_sea, luck)
        lineup, health = line_up(edition, DEFENDER, fighting)
    except BadInput as error:
        if not at_sea:
            who_fights.check_ships(edition, attacker, defender)
        raise error.inside("defender") from None
    idle = () if fighting is defender else defender.units.keys() - fighting.units.keys()
    return lineup, health, sum([defender.units[name] for name in idle if edition.units[name].kind == "gun"])


def _fighting(edition: Edition, role: int, army: Army, at_sea: bool, luck: Luck) -> Army:
    """The army without the units that stand outside the fight: the same object when there are none."""
    if army.size > MOST_UNITS:
        raise BadInput(f"{army.size:,} units are past the limit of {MOST_UNITS:,} a side. Use a smaller army.")
    if army.damage and luck != "none":
        raise BadInput("only luckless battles carry DP. Remove the damage, or use luck none.", "damage")
    if luck == "none" and army.all_tech:
        raise NeedsLuck(NO_TECH_WITHOUT_LUCK, "tech")
    if army.orders.break_off_best and army.orders.break_off_below:
        raise BadInput("break_off_best decides when to break off too. Keep one of the two.", "break_off_below")
    idle = who_fights.bystanders(edition, role, at_sea, *army.units)
    if army.cargo:
        check_units(edition, army.cargo)
        check_units(edition, (*army.units, *army.cargo), "unfollowed_with_cargo")
    if army.cargo and not any(edition.units[name].transport for name in army.units):
        check_cargo(edition, army)
    if not idle:
        return army
    return army._replace(units={name: count for name, count in army.units.items() if name not in idle})


def _landing(edition: Edition, army: Army, fighting: Army) -> tuple[Army, tuple[Term, ...]]:
    """The army that goes ashore, and the ships that bombard for it."""
    units = edition.units
    ground = {name: count for name, count in fighting.units.items() if units[name].kind == "ground"}
    overland = army.orders.overland
    if army.cargo:
        if overland:
            raise BadInput("with cargo, the units outside the brackets come overland. Remove this.", "overland")
        check_cargo(edition, army)
        for name in army.cargo:
            if units[name].kind != "ground":
                raise BadInput(who_fights.why_not(units[name], ATTACKER, False), "cargo")
        overland, ground = ground, added(ground, army.cargo)
    for name, count in overland.items():
        if count > ground.get(name, 0):
            why = f"the attack has no {units[name].counted(count)} on the ground. Count them in its units too."
            raise BadInput(why, "overland")
    landed = sum(ground.values()) - sum(overland.values())
    if not landed:
        why = "a landing needs a ground unit to land, and ships cannot fight a land battle alone."
        raise BadInput(f"{why} Add one, as in '1 inf, 1 bb'.")
    room = landed if edition.switches.bombard_cap else MOST_UNITS
    bombardment = []
    for ship in sorted((units[name] for name in army.units), key=lambda unit: -unit.bombards):
        if ship.bombards and not army.holds_fire and (firing := min(room, army.units[ship.name])):
            bombardment.append(Term(ship, firing, ship.bombards))
            room -= firing
    if edition.switches.landing_retreat != "aircraft_and_overland":
        overland = {name: count for name, count in overland.items() if units[name].landing_bonus} or NOTHING
    check_first_hits(edition, army)
    keys = {"units": {**fighting.units, **ground}, "cargo": NOTHING, "overland": overland, "first_hits": NOTHING}
    return fighting.with_keys(**keys, owners=ashore(army).owners if army.owners else ()), tuple(bombardment)
