"""Strategic bombing: who flies, and what the bombs do."""

from luckless.errors import BadInput
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import RaidTarget, Rules, Setup, set_up
from luckless.rules.forces.who_fights import check_flight
from luckless.rules.protocol import ATTACKER, Faces

IPC_A_BOMBER = 3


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


def raid_damage(setup: Setup, sent: int, effective: int, faces: Faces) -> tuple[tuple[int, ...], int]:
    """What each bomber does, and the total within the target's limits."""
    counted = sent if setup.house_rules.raid_counts == "sent" else effective
    each = tuple(bomb_damage(setup, roll) for roll in ([IPC_A_BOMBER] * counted if setup.luck == "none" else faces))
    return each, within_limits(setup, sum(each))


def bomb_damage(setup: Setup, roll: int) -> int:
    assert setup.raid is not None
    damage, value = roll + setup.lineups[ATTACKER].units[0].raid_bonus, setup.raid.territory_value
    return min(damage, value) if value is not None and setup.edition.switches.raid_cap == "value_per_bomber" else damage


def within_limits(setup: Setup, damage: int) -> int:
    target, switches = setup.raid, setup.edition.switches
    assert target is not None
    limits = [damage, target.max_damage]
    if switches.raid_hits == "cash":
        limits.append(target.treasury)
    if target.territory_value is not None and switches.raid_cap == "twice_value":
        limits.append(2 * target.territory_value)
    return min([limit for limit in limits if limit is not None])
