"""A strategic bombing raid."""

from luckless.errors import BadInput, rewording
from luckless.rules.editions.edition import Edition, Unit
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import RaidTarget, Rules, StageKind, set_up
from luckless.rules.forces.who_fights import check_flight
from luckless.rules.operation.operation import Armies, Operation, Stage

_KEYS = {"name", "order_of_loss", "repair", "cash", "damage", "fly_over", "tech"}  # all of a side's that a raid follows


def usual_bomber(edition: Edition) -> Unit:
    """Return the unit that flies when a raid is given as a number."""
    for unit in edition.units.values():
        if unit.raids:
            return unit
    raise BadInput(f"no unit of {edition.title} can raid. Give one the trait 'raids'.", "edition")


def set_up_raid(rules: Rules, raiders: Army, target: RaidTarget, victim: Army = Army()) -> Operation:  # noqa: B008
    """Check a raid and set it up. The `victim` has no units, and only says whose factory this is."""
    edition, house_rules, luck = rules
    _check_raiders(edition, raiders)
    if target.aa and not any(unit.kind == "gun" for unit in edition.units.values()):
        raise BadInput(f"{edition.title} has no AA gun. Raid without one.", "aa")
    if target.territory_value is not None and edition.switches.raid_cap == "none":
        why = f"the territory's value does not limit a raid in {edition.title}. Remove it, or use max_damage."
        raise BadInput(why, "territory_value")
    if raiders.orders.fly_over:
        check_flight(edition)
    with rewording(lambda error: BadInput(error.why, "bombers", *error.path[1:])):
        setup = set_up(edition, raiders, victim, house_rules, luck)
    stage = Stage(setup._replace(guns=int(target.aa), kind=StageKind.RAID, target=target))
    return Operation({"attacker": raiders, "defender": victim}, (stage,), _raid_again)


def _raid_again(raid: Operation, rules: Rules, armies: Armies) -> Operation:
    """Set the raid up anew. A victim whose cash is known, as it is from a ledger, can pay no more than that."""
    target, victim = raid.last.target, armies["defender"]
    target = target if victim.cash is None else target._replace(treasury=victim.cash)
    return set_up_raid(rules, armies["attacker"], target, victim)


def _check_raiders(edition: Edition, raiders: Army) -> None:
    example = usual_bomber(edition).counted(4)
    for name in (*raiders.units, *raiders.cargo):
        if not edition.units[name].raids:
            able = " and ".join(unit.plural for unit in edition.units.values() if unit.raids)
            raise BadInput(f"only {able} raid. Leave out the {edition.units[name].plural}.", "bombers")
    if not raiders.units:
        raise BadInput(f"a raid needs aircraft, such as '{example}'.", "bombers")
    for key in sorted(raiders.keys_set().keys() - _KEYS):
        raise BadInput("a raid has no use for this. Leave it out.", "bombers", key)
