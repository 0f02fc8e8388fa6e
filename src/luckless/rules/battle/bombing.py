"""What the bombs of a raid do."""

from collections.abc import Sequence

from luckless.rules.editions.edition import Unit
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER

IPC_A_BOMBER = 3


def bombers_in(setup: Setup, counts: Sequence[int]) -> list[Unit]:
    """Take a count for each of the raider's stacks, and return one entry for each aircraft, in the order of loss."""
    return [unit for i, unit, _ in setup.lineups[ATTACKER].shooters for _ in range(counts[i])]


def bomb_damage(setup: Setup, bomber: Unit, faces: Sequence[int]) -> int:
    damage, value = (max(faces) if bomber.best_die else sum(faces)) + bomber.raid_bonus, setup.target.territory_value
    return min(damage, value) if value is not None and setup.edition.switches.raid_cap == "value_per_bomber" else damage


def within_limits(setup: Setup, damage: int) -> int:
    """Return as much of a raid's whole damage as its target can take."""
    target, switches = setup.target, setup.edition.switches
    limits = [damage, target.max_damage]
    if switches.raid_hits == "cash":
        limits.append(target.treasury)
    if target.territory_value is not None and switches.raid_cap == "twice_value":
        limits.append(2 * target.territory_value)
    return min([limit for limit in limits if limit is not None])
