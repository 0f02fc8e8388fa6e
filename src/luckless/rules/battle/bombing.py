"""What the bombs of a raid do."""

from collections.abc import Sequence
from operator import sub

from luckless.rules.editions.unit import Unit
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER

IPC_A_BOMBER = 3


def bombers_in(setup: Setup, counts: Sequence[int]) -> list[Unit]:
    """Take a count for each of the raider's stacks, and return one entry for each aircraft, in the order of loss."""
    return [unit for i, unit, _ in setup.lineups[ATTACKER].shooters if not unit.escorts for _ in range(counts[i])]


def without_escorts(setup: Setup, health: Health) -> tuple[Health, Health]:
    """Part the raider's aircraft into those that fly on to the target, and the escorts, which turn home."""
    lineup = setup.lineups[ATTACKER]
    escorts = lineup.only({i: health[i] for i, unit, _ in lineup.shooters if unit.escorts})
    return tuple(map(sub, health, escorts)), escorts


def bomb_damage(setup: Setup, bomber: Unit, faces: Sequence[int]) -> int:
    damage, value = (max(faces) if bomber.best_die else sum(faces)) + bomber.raid_bonus, setup.target.territory_value
    return min(damage, value) if value is not None and setup.edition.switches.raid_cap == "value_per_bomber" else damage


def within_limits(setup: Setup, damage: int) -> int:
    """Return as much of a raid's whole damage as its target can take."""
    target, switches = setup.target, setup.edition.switches
    limits = [damage, target.max_damage]
    if target.facility:
        limits.append(setup.edition.facilities[target.facility].most_damage)
    if switches.raid_hits == "cash":
        limits.append(target.treasury)
    if target.territory_value is not None and switches.raid_cap == "twice_value":
        limits.append(2 * target.territory_value)
    return min([limit for limit in limits if limit is not None])


def damage_to_disable(setup: Setup) -> int | None:
    """Return the damage that puts the target out of action, if it is a base. One that can take less is damaged."""
    target = setup.target
    facility = setup.edition.facilities[target.facility] if target.facility else None
    if not (facility and facility.out_at):
        return None
    return max(0, facility.out_at - (facility.most_damage - within_limits(setup, facility.most_damage)))
