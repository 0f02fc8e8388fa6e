"""A strategic bombing raid."""

from luckless.errors import BadInput
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import RaidTarget, Rules, Setup, set_up
from luckless.rules.forces.who_fights import check_flight


def set_up_raid(rules: Rules, bombers: int, aa: bool, target: RaidTarget, orders: Army) -> Setup:
    edition, house_rules, luck = rules
    bomber = next((unit for unit in edition.units.values() if unit.raids), None)
    if bomber is None:
        raise BadInput(f"no unit of {edition.title} can raid. Give one the trait 'raids'.", "edition")
    if aa and not any(unit.kind == "gun" for unit in edition.units.values()):
        raise BadInput(f"{edition.title} has no AA gun. Raid without one.", "aa")
    if target.territory_value is not None and edition.switches.raid_cap == "none":
        why = f"the territory's value does not limit a raid in {edition.title}. Remove it, or use max_damage."
        raise BadInput(why, "territory_value")
    if orders.orders.fly_over:
        check_flight(edition)
    setup = set_up(edition, orders._replace(units={bomber.name: bombers}), Army(), house_rules, luck)
    return setup._replace(guns=int(aa), raid=target)
