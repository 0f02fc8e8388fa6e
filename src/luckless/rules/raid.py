"""Strategic bombing: a fight with its own short list of steps."""

from luckless.errors import BadInput
from luckless.rules.army import HIT, Army
from luckless.rules.edition import Edition
from luckless.rules.events import Bombed, HouseRuleUsed
from luckless.rules.house_rules import HouseRules
from luckless.rules.protocol import ATTACKER, Chance, Luck
from luckless.rules.setup import RaidTarget, Setup, set_up
from luckless.rules.state import Table

IPC_A_BOMBER = 3


def set_up_raid(
    edition: Edition, bombers: int, aa: bool, target: RaidTarget, orders: Army, house_rules: HouseRules, luck: Luck
) -> Setup:
    bomber = next((unit for unit in edition.units.values() if unit.raids), None)
    if bomber is None:
        raise BadInput(f"no unit of {edition.title} can raid. Give one the trait 'raids'.", "edition")
    if aa and not any(unit.kind == "gun" for unit in edition.units.values()):
        raise BadInput(f"{edition.title} has no AA gun. Raid without one.", "aa")
    if target.territory_value is not None and edition.switches.raid_cap == "none":
        why = f"the territory's value does not limit a raid in {edition.title}. Remove it, or use max_damage."
        raise BadInput(why, "territory_value")
    setup = set_up(edition, orders._replace(units={bomber.name: bombers}), Army(), house_rules, luck)
    return setup._replace(guns=int(aa), raid=target)


def bombs_fall(t: Table) -> Chance | None:
    setup, switches = t.setup, t.setup.edition.switches
    assert setup.raid is not None
    lineup = setup.lineups[ATTACKER]
    sent, effective = setup.health[ATTACKER][0] // HIT, (t.health[ATTACKER][0] + lineup.slack) // HIT
    faces: tuple[int, ...] = ()
    if setup.luck == "none":
        if effective != sent:
            t.events.append(HouseRuleUsed("raid_counts"))
        each = [IPC_A_BOMBER] * (sent if setup.house_rules.raid_counts == "sent" else effective)
    else:
        answer = t.take_answer() if effective else ()
        if not isinstance(answer, tuple):
            return Chance(ATTACKER, "bombs", ((effective, 0),))
        faces, each = answer, list(answer)
    each = [damage + lineup.stacks[0].unit.raid_bonus for damage in each]
    value = setup.raid.territory_value
    if value is not None and switches.raid_cap == "value_per_bomber":
        each = [min(damage, value) for damage in each]
    limits = [sum(each), setup.raid.max_damage]
    if switches.raid_hits == "cash":
        limits.append(setup.raid.treasury)
    if value is not None and switches.raid_cap == "twice_value":
        limits.append(2 * value)
    t.ipc_damage = min(limit for limit in limits if limit is not None)
    t.events.append(Bombed(len(each), tuple(each), faces, t.ipc_damage))
    return None
