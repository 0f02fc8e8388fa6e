"""What is left after one battle, made ready for the next."""

from collections import Counter

from luckless.rules.army import DEFENDER, Army, Counts, without
from luckless.rules.lineup import HIT, Health, Lineup, Stack
from luckless.rules.settlement import BattleResult, SideResult
from luckless.rules.setup import Setup, may_join


def regrouped(setup: Setup, side: SideResult, lineup: Lineup) -> Health:
    """The side's units that hold the field after settlement, as the health of another lineup."""
    standing: Counter[Stack] = Counter()
    for stack, count in zip(side.lineup.stacks, side.standing(with_away=False), strict=True):
        standing[stack._replace(overland=False)] += count
    health = []
    for stack in lineup.stacks:
        count = standing[stack]
        if stack.first_hit:
            ships = standing[Stack(stack.unit)]
            count = ships if setup.edition.switches.ships_mend else min(count, ships)
        health.append(count * HIT)
    return tuple(health)


def holders(setup: Setup) -> Army:
    """The attackers that could stay to defend what they take, with any gun that they capture."""
    units, attacker = setup.edition.units, setup.armies[0]
    if setup.at_sea:
        staying = {name: n for name, n in attacker.units.items() if may_join(units[name], DEFENDER, True)}
        return Army(staying, attacker.cargo)
    landed = setup.lineups[0].counts(setup.health[0])
    staying = {name: count for name, count in landed.items() if units[name].kind == "ground"}
    if setup.guns:
        staying[next(name for name in units if units[name].kind == "gun")] = setup.guns
    return Army(staying)


def afloat_or_aboard(setup: Setup, counts: Counts) -> tuple[dict[str, int], dict[str, int]]:
    """Counts that include cargo, as units and cargo."""
    units = setup.edition.units
    cargo = {name: n for name, n in counts.items() if setup.at_sea and units[name].kind in ("ground", "gun")}
    return without(counts, cargo), cargo


def survivors(result: BattleResult, role: int) -> Army:
    """A side's army and standing orders, less its losses and what is being rebuilt."""
    setup, side = result.setup, result.sides[role]
    units, army = setup.edition.units, setup.armies[role]
    left, cargo = afloat_or_aboard(setup, side.counts()[0])
    if role == DEFENDER and not result.captured:
        left |= {name: count for name, count in army.units.items() if not setup.edition.fights(units[name])}
    first_hits = {} if setup.edition.switches.ships_mend else side.first_hits()
    return army._replace(units=left, cargo=cargo, damage={}, overland={}, amphibious=False, first_hits=first_hits)
