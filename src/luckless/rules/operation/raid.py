"""A strategic bombing raid."""

from luckless.errors import BadInput, either, inside, quoted, rewording, suggestion
from luckless.rules.editions.edition import Edition, Facility
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import RaidTarget, Rules, StageKind, set_up
from luckless.rules.forces.unfollowed import check_rules, check_units
from luckless.rules.forces.who_fights import check_flight
from luckless.rules.operation.operation import Armies, Operation, Stage

_KEYS = {"name", "order_of_loss", "repair", "cash", "damage", "fly_over", "tech"}  # all of a side's that a raid follows
_KEY_OF = {"attacker": "bombers", "defender": "interceptors"}


def usual_bomber(edition: Edition) -> Unit:
    """Return the unit that flies when a raid is given as a number."""
    for unit in edition.units.values():
        if unit.raids:
            return unit
    fix = "Use another edition." if edition.built_in else "Give one the trait 'raids'."
    raise BadInput(f"no unit of {edition.title} can raid. {fix}", "edition")


def usual_fighter(edition: Edition) -> Unit:
    """Return the unit that escorts or intercepts when those are given as a number."""
    for unit in edition.units.values() if edition.switches.air_battle != "none" else ():
        if unit.escorts and unit.air_defence:
            return unit
    raise BadInput(f"a raid in {edition.title} has no escorts or interceptors. Leave this out.")


def set_up_raid(rules: Rules, raiders: Army, target: RaidTarget, victim: Army = Army()) -> Operation:  # noqa: B008
    """Check a raid and set it up. The `raiders` include their escorts, and the `victim`'s units intercept."""
    edition, house_rules, luck = rules
    check_rules(edition, "raids")
    _check_raiders(edition, raiders, _facility(edition, target))
    _check_interceptors(edition, victim, raiders)
    if target.aa and not any(unit.kind == "gun" for unit in edition.units.values()):
        raise BadInput(f"{edition.title} has no AA gun. Raid without one.", "aa")
    if target.territory_value is not None and edition.switches.raid_cap == "none":
        why = f"the territory's value does not limit a raid in {edition.title}. Remove it, or use max_damage."
        raise BadInput(why, "territory_value")
    if raiders.orders.fly_over:
        check_flight(edition)
    escorts = tuple(name for name in raiders.units if edition.units[name].escorts)
    flying = raiders.with_keys(order_of_loss=escorts) if escorts and not raiders.orders.order_of_loss else raiders
    with rewording(lambda error: type(error)(error.why, _KEY_OF[str(error.path[0])], *error.path[1:])):
        setup = set_up(edition, flying, victim, house_rules, luck, is_a_raid=True)._replace(armies=(raiders, victim))
    stage = Stage(setup._replace(guns=int(target.aa), kind=StageKind.RAID, target=target))
    return Operation({"attacker": raiders, "defender": victim}, (stage,), _raid_again)


def _raid_again(raid: Operation, rules: Rules, armies: Armies) -> Operation:
    """Set the raid up anew. A victim whose cash is known, as it is from a ledger, can pay no more than that."""
    target, victim = raid.last.target, armies["defender"]
    target = target if victim.cash is None else target._replace(treasury=victim.cash)
    return set_up_raid(rules, armies["attacker"], target, victim)


def _facility(edition: Edition, target: RaidTarget) -> Facility | None:
    if target.facility and not edition.facilities:
        raise BadInput(f"a raid in {edition.title} has only one sort of target. Leave this out.", "facility")
    if target.facility and target.facility not in edition.facilities:
        fix = suggestion(target.facility, edition.facilities)
        raise BadInput(f"there is no facility {quoted(target.facility)}. {fix}", "facility")
    return edition.facilities[target.facility] if target.facility else None


def _check_raiders(edition: Edition, raiders: Army, facility: Facility | None) -> None:
    example, is_a_base = usual_bomber(edition).counted(4), bool(facility and facility.out_at)
    units = [edition.units[name] for name in (*raiders.units, *raiders.cargo)]
    may_escort = edition.switches.air_battle != "none"
    for unit in units:
        if unit.raids_bases and not (unit.raids or is_a_base):
            bases = either(name for name, it in edition.facilities.items() if it.out_at)
            raise BadInput(
                f"{unit.plural} raid only bases. Name {bases} as the facility, or leave them out.", "bombers"
            )
        if not (unit.raids or unit.raids_bases or (unit.escorts and may_escort)):
            able = " and ".join(unit.plural for unit in edition.units.values() if unit.raids)
            raise BadInput(f"only {able} raid. Leave out the {unit.plural}.", "bombers")
    if all(unit.escorts for unit in units):
        raise BadInput(f"a raid needs aircraft that bomb, such as '{example}'.", "bombers")
    with inside("bombers"):
        check_units(edition.with_tech(raiders.all_tech), raiders.units, "unfollowed_in_raids")
    _check_keys(raiders, "bombers")


def _check_interceptors(edition: Edition, victim: Army, raiders: Army) -> None:
    for unit in (edition.units[name] for name in (*victim.units, *victim.cargo)):
        with inside("interceptors"):
            fighters = usual_fighter(edition).plural
            if not unit.air_defence:
                raise BadInput(f"{unit.plural} do not intercept. Name only {fighters}.")
            if raiders.orders.fly_over:
                raise BadInput("a raid that is intercepted cannot fly over guns too. Fight that flight by itself.")
    _check_keys(victim, "interceptors")


def _check_keys(army: Army, its_key: str) -> None:
    for key in sorted(army.keys_set().keys() - _KEYS):
        raise BadInput("a raid has no use for this. Leave it out.", its_key, key)
