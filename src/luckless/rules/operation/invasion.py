"""An invasion: a sea battle, if there is an enemy fleet, and then a landing."""

from collections.abc import Hashable
from functools import partial

from luckless.errors import BadInput, rewording
from luckless.rules.aftermath import Aftermath, Bill, Outcome, after_paying
from luckless.rules.counts import NOTHING, added
from luckless.rules.editions.edition import Edition
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import SIDE_KEYS, SPENT_AT_SEA, Army, united
from luckless.rules.forces.owners import joined, made_of, of_kinds, shares_of, treasuries, with_tech, with_treasuries
from luckless.rules.forces.scrambling import left_ashore, with_their_owners
from luckless.rules.forces.setup import Rules, Setup, StageKind, set_up
from luckless.rules.forces.stacking import aboard_warships
from luckless.rules.forces.who_fights import kinds_of
from luckless.rules.operation.operation import Armies, Operation, Stage
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES

FLEETS = ("fleet", "enemy_fleet")
Fleets = tuple[Army, Army]


def set_up_invasion(rules: Rules, fleet: Army, enemy_fleet: Army, attacker: Army, defender: Army) -> Operation:
    """Set an invasion up, checking all four armies even if it never lands. `attacker` is what walks or flies in."""
    edition, house_rules, luck = rules
    if "ground" not in kinds_of(edition, fleet.cargo):
        raise BadInput("this fleet has no troops to land. Put them in brackets, as in '2 trn (4 inf)'.", "fleet")
    if attacker.cargo or "sea" in kinds_of(edition, attacker.units):
        raise BadInput("beside a fleet, this is what walks or flies in. List ships with the fleet.", "attacker")
    if attacker.orders.overland:
        raise BadInput("beside a fleet, all of these come overland. Remove this.", "attacker", "overland")
    ours, theirs = _afloat(fleet, attacker), _afloat(enemy_fleet, defender)
    armies = {"fleet": fleet, "enemy_fleet": enemy_fleet, "attacker": attacker, "defender": defender}
    ours_at_sea = ours.with_keys(ignore_subs=False)
    with rewording(_about_the_fleets):
        sea = set_up(edition, ours_at_sea, theirs, house_rules, luck, at_sea=True, on_land=defender)
        if sea.strikes and not _fights_at_sea(armies):  # the ships meet only the kamikaze
            ships, nobody = of_kinds(edition, ours_at_sea, "sea"), Army(name=theirs.name, kamikaze=theirs.kamikaze)
            sea = set_up(edition, ships, nobody, house_rules, luck, at_sea=True)
    if ours.orders.ignore_subs and (why := why_not_ignore(edition, fleet, enemy_fleet)):
        raise BadInput(f"{why}. Leave this out.", "fleet" if fleet.orders.ignore_subs else "attacker", "ignore_subs")
    if fleet.orders.fly_over and not enemy_fleet.units:
        raise BadInput("with no enemy fleet, all aircraft fly to the landing. Give this to the attacker.", "fleet")
    landing = Stage(_landing(rules, armies, fleet, None), ROLES, partial(landing_after, armies), _what_may_land)
    at_sea = Stage(sea._replace(kind=StageKind.SEA), FLEETS)
    return Operation(
        armies, (at_sea, landing) if sea.strikes or _fights_at_sea(armies) else (landing,), _invasion_again
    )


def _fights_at_sea(armies: Armies) -> bool:
    ignores = armies["fleet"].orders.ignore_subs or armies["attacker"].orders.ignore_subs
    return (bool(armies["enemy_fleet"].units) and not ignores) or bool(defence_at_sea(armies).scrambled)


def defence_at_sea(armies: Armies) -> Army:
    """Return the defender's fleet, with the keys that the army ashore has for it."""
    enemy_fleet, defender = armies["enemy_fleet"], armies["defender"]
    is_plain = not (defender.scramble or defender.scramble_own or defender.scrambled or defender.kamikaze)
    return enemy_fleet if is_plain else _afloat(enemy_fleet, defender)


def why_not_ignore(edition: Edition, fleet: Army, enemy_fleet: Army) -> str:
    """Return what keeps the fleet from sailing past this enemy as if there were none, or nothing if it may."""
    ours, theirs = ([edition.units[name] for name in army.units] for army in (fleet, enemy_fleet))
    if edition.switches.bars_a_landing == "any_ship":
        return f"in {edition.title}, a fleet must fight any enemy ship before it lands"
    for unit in theirs:
        if unit.kind == "air" or unit.is_a_surface_warship:
            return f"only submarines and transports can be ignored, and the enemy has {unit.plural}"
    is_escorted = any(unit.submarine or unit.is_a_surface_warship for unit in ours)
    if edition.switches.escort_past_subs and not is_escorted and any(unit.submarine for unit in theirs):
        return f"in {edition.title}, a fleet needs a warship of its own to ignore a submarine"
    return ""


def may_ignore(operation: Operation) -> bool:
    """Tell whether this is an invasion whose fleet meets an enemy that it is allowed to sail past."""
    fleet, enemy_fleet = (operation.armies.get(key, Army()) for key in FLEETS)
    return bool(enemy_fleet.units) and not why_not_ignore(operation.rules.edition, fleet, enemy_fleet)


def _invasion_again(_: Operation, rules: Rules, armies: Armies) -> Operation:
    return set_up_invasion(rules, **armies)


def _afloat(fleet: Army, on_land: Army) -> Army:
    """Return the fleet with its side's cash and technology, and those of its orders that could only be meant for it."""
    meant = {key: value for key, value in on_land.keys_set().items() if SIDE_KEYS[key].only_at_sea}
    fleet = _with_tech_of(on_land, with_their_owners(fleet.with_keys(**meant | fleet.keys_set())))
    return with_treasuries(fleet, treasuries(on_land) | treasuries(fleet))


def _with_tech_of(other: Army, army: Army) -> Army:
    """Return the army with the technology that another army of its side states."""
    army = army._replace(tech=united(army.tech, other.tech)) if other.tech else army
    return with_tech(army, {share.power: share.tech for share in other.owners})


def _about_the_fleets(error: BadInput) -> BadInput:
    if error.path[1:2] and error.path[1] in SPENT_AT_SEA:
        return type(error)(error.why, *error.path[1:])
    return type(error)(error.why, FLEETS[ROLES.index(str(error.path[0]))], *error.path[1:])


def bars_the_way(sea: Aftermath) -> list[Unit]:
    """The enemy ships that are still there to keep the troops from landing."""
    enemy, any_ship = sea.sides[DEFENDER], sea.setup.edition.switches.bars_a_landing == "any_ship"
    able = enemy.lineup.able_to_fire(enemy.health)
    ships = (unit for i, unit, _ in enemy.lineup.shooters if able[i] and unit.kind == "sea")
    return [ship for ship in ships if any_ship or ship.is_a_surface_warship]


def may_land(sea: Aftermath) -> bool:
    return sea.outcome != Outcome.ATTACKER_BROKE_OFF and not bars_the_way(sea)


def _what_may_land(sea: Aftermath) -> Hashable:
    return may_land(sea) and sea.sides[ATTACKER]


def landing_after(armies: Armies, sea: Aftermath) -> Setup:
    """Set up the landing that follows a sea battle. Only cargo that is whole or repaired goes ashore."""
    return _landing(sea.setup.rules, armies, sea.army(ATTACKER, with_away=False) if may_land(sea) else Army(), sea)


def _landing(rules: Rules, armies: Armies, fleet: Army, sea: Aftermath | None) -> Setup:
    edition, house_rules, luck = rules
    units = edition.with_tech(united(fleet.all_tech, armies["attacker"].all_tech)).units
    troops = {name: count for name, count in fleet.cargo.items() if units[name].kind == "ground"}

    may_bombard = not (sea or _fights_at_sea(armies) or defence_at_sea(armies).kamikaze)
    carrying = {ship for ship, _ in aboard_warships(edition, fleet)[0]}

    def takes_part(unit: Unit) -> bool:
        """Ships and aircraft that have fought at sea do not fight again, and any kamikaze bars bombardment."""
        supports = (may_bombard and unit.bombards > 0) or (unit.kind == "air" and not _fights_at_sea(armies))
        return bool(troops) and (unit.transport or unit.name in carrying or supports)

    if sea and not _fights_at_sea(armies):
        fleet = joined(fleet, of_kinds(edition, armies["fleet"], "air"))
    taking_part = {name: count for name, count in fleet.units.items() if takes_part(units[name])}
    landing = fleet._replace(units=taking_part, cargo=troops, first_hits=NOTHING)
    damage = {name: dp for name, dp in fleet.damage.items() if name in taking_part and units[name].kind == "air"}
    damage = added(armies["attacker"].damage, damage)
    walking = armies["attacker"].with_keys(amphibious=False, ignore_subs=False, damage=damage)
    walking, landing = _with_tech_of(armies["fleet"], walking), _with_tech_of(walking, landing)
    shares = (shares_of(walking) if walking.units else []) + shares_of(landing)
    attacker = made_of(walking, (share for share in shares if share.power or share.units or share.cargo))
    attacker = attacker._replace(holds_fire=True) if carrying and not may_bombard else attacker
    bills = [sea.sides[role].bills if sea else () for role in (ATTACKER, DEFENDER)]
    attacker = _paying_on(attacker, armies["attacker"], armies["fleet"], bills[ATTACKER])
    defender = left_ashore(armies["defender"], defence_at_sea(armies)).with_keys(**SPENT_AT_SEA)
    defender = _with_tech_of(armies["enemy_fleet"], defender)
    defender = _paying_on(defender, armies["defender"], armies["enemy_fleet"], bills[DEFENDER])
    setup = set_up(edition, attacker, defender, house_rules, luck, at_sea=False, may_be_nobody=True)
    return setup._replace(kind=StageKind.LANDING)


def _paying_on(army: Army, on_land: Army, at_sea: Army, paid: tuple[Bill, ...]) -> Army:
    """Return the army with the cash left after the bills `paid` at sea. Either of a side's armies may state it."""
    return with_treasuries(army, after_paying(treasuries(at_sea) | treasuries(on_land), paid))
