"""What the bombs of a raid do."""

from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, Faces

IPC_A_BOMBER = 3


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
