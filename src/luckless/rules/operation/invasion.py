"""An invasion: a sea battle, if there is an enemy fleet, and then a landing."""

from luckless.errors import BadInput, rewording
from luckless.rules.aftermath import Aftermath, Bill, after_paying
from luckless.rules.counts import NOTHING, added
from luckless.rules.editions.edition import Unit
from luckless.rules.forces.army import SIDE_KEYS, Army
from luckless.rules.forces.owners import made_of, shares_of, treasuries, with_treasuries
from luckless.rules.forces.setup import Invasion, Rules, Setup, set_up
from luckless.rules.forces.who_fights import kinds_of
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES

FLEETS = ("fleet", "enemy_fleet")
Fleets = tuple[Army, Army]


def set_up_invasion(rules: Rules, invasion: Invasion) -> Setup:
    """Its first battle. All four armies are checked now, even if the landing never comes."""
    edition, house_rules, luck = rules
    fleet, enemy_fleet, attacker, defender = invasion
    if "ground" not in kinds_of(edition, fleet.cargo):
        raise BadInput("this fleet has no troops to land. Put them in brackets, as in '2 trn (4 inf)'.", "fleet")
    if attacker.cargo or "sea" in kinds_of(edition, attacker.units):
        raise BadInput("beside a fleet, this is what walks or flies in. List ships with the fleet.", "attacker")
    if attacker.orders.overland:
        raise BadInput("beside a fleet, all of these come overland. Remove this.", "attacker", "overland")
    ours, theirs = _afloat(fleet, attacker), _afloat(enemy_fleet, defender)
    with rewording(_about_the_fleets):
        sea = set_up(edition, ours, theirs, house_rules, luck, at_sea=True)
    if fleet.orders.fly_over and not enemy_fleet.units:
        raise BadInput("with no enemy fleet, all aircraft fly to the landing. Give this to the attacker.", "fleet")
    landing = _landing(rules, invasion, fleet, None)
    return sea._replace(invasion=invasion) if enemy_fleet.units else landing


def _afloat(fleet: Army, on_land: Army) -> Army:
    """With its side's cash, and those of its side's orders that could only be meant for it."""
    meant = {key: value for key, value in on_land.keys_set().items() if SIDE_KEYS[key].only_at_sea}
    return with_treasuries(fleet.with_keys(**meant | fleet.keys_set()), treasuries(on_land) | treasuries(fleet))


def _about_the_fleets(error: BadInput) -> BadInput:
    return BadInput(error.why, FLEETS[ROLES.index(str(error.path[0]))], *error.path[1:])


def set_up_again(setup: Setup, *armies: Army) -> Setup:
    """The same question with other armies: the two sides, or an invasion's four."""
    if setup.invasion:
        return set_up_invasion(setup.rules, Invasion(*armies))
    again = set_up(setup.edition, armies[ATTACKER], armies[DEFENDER], setup.house_rules, setup.luck, setup.at_sea)
    return again._replace(guns=setup.guns, raid=setup.raid) if setup.raid else again


def armies_of(setup: Setup) -> tuple[Army, ...]:
    """As the players gave them. Attackers and defenders alternate, and the two of the last battle come last."""
    return setup.invasion or setup.armies


def is_on_best_play(setup: Setup, role: int) -> bool:
    """An order to either of a side's armies holds for both."""
    return any(army.orders.best_play for army in armies_of(setup)[role::2])


def bars_the_way(sea: Aftermath) -> list[Unit]:
    """The enemy ships that are still there to keep the troops from landing."""
    enemy, any_ship = sea.sides[DEFENDER], sea.setup.edition.switches.bars_a_landing == "any_ship"
    able = enemy.lineup.able_to_fire(enemy.health)
    ships = (unit for i, unit, _ in enemy.lineup.shooters if able[i] and unit.kind == "sea")
    return [ship for ship in ships if any_ship or not (ship.submarine or ship.transport or ship.defenceless)]


def may_land(sea: Aftermath) -> bool:
    return sea.outcome != "attacker_broke_off" and not bars_the_way(sea)


def last_battle(setup: Setup) -> Setup:
    """An invasion's landing, as it is if the fleet loses nothing. Any other battle is its own last."""
    return _landing(setup.rules, setup.invasion, setup.invasion.fleet, None) if setup.invasion else setup


def landing_after(invasion: Invasion, sea: Aftermath) -> Setup:
    """The sea battle is settled, so only cargo that is whole or repaired goes ashore."""
    return _landing(sea.setup.rules, invasion, sea.army(ATTACKER, with_away=False) if may_land(sea) else Army(), sea)


def _landing(rules: Rules, invasion: Invasion, fleet: Army, sea: Aftermath | None) -> Setup:
    edition, house_rules, luck = rules
    units = edition.units
    troops = {name: count for name, count in fleet.cargo.items() if units[name].kind == "ground"}

    def takes_part(unit: Unit) -> bool:
        """Ships and aircraft that have fought at sea do not fight again."""
        return bool(troops) and (
            unit.transport or (not invasion.enemy_fleet.units and (unit.bombards > 0 or unit.kind == "air"))
        )

    taking_part = {name: count for name, count in fleet.units.items() if takes_part(units[name])}
    landing = fleet._replace(units=taking_part, cargo=troops, first_hits=NOTHING)
    damage = {name: dp for name, dp in fleet.damage.items() if name in taking_part and units[name].kind == "air"}
    walking = invasion.attacker.with_keys(amphibious=False, damage=added(invasion.attacker.damage, damage))
    attacker = made_of(walking, (shares_of(walking) if walking.units else []) + shares_of(landing))
    bills = [sea.sides[role].bills if sea else () for role in (ATTACKER, DEFENDER)]
    attacker = _paying_on(attacker, invasion.attacker, invasion.fleet, bills[ATTACKER])
    defender = _paying_on(invasion.defender, invasion.defender, invasion.enemy_fleet, bills[DEFENDER])
    setup = set_up(edition, attacker, defender, house_rules, luck, at_sea=False, may_be_nobody=True)
    return setup._replace(invasion=invasion)


def _paying_on(army: Army, on_land: Army, at_sea: Army, paid: tuple[Bill, ...]) -> Army:
    """A power has one treasury, whichever of its armies states it. No IPC is spent twice."""
    return with_treasuries(army, after_paying(treasuries(at_sea) | treasuries(on_land), paid))
