"""Where a battle is fought, and which units may take part."""

from functools import lru_cache

from luckless.errors import BadInput
from luckless.rules.counts import Counts, added
from luckless.rules.editions.edition import Edition, Unit
from luckless.rules.forces.army import Army
from luckless.rules.orders import ORDERS
from luckless.rules.protocol import ATTACKER, DEFENDER


def is_at_sea(edition: Edition, *armies: Counts) -> bool:
    kinds = kinds_of(edition, *armies)
    return "sea" in kinds and "ground" not in kinds and "gun" not in kinds


def may_join(unit: Unit, role: int, at_sea: bool) -> bool:
    """Whether a unit can be on that side of such a battle."""
    if at_sea:
        return unit.kind in ("sea", "air") if role == ATTACKER else unit.defends_at_sea or unit.kind == "building"
    if role == DEFENDER:
        return unit.kind != "sea"
    return unit.kind in ("ground", "air") or unit.transport or unit.bombards > 0


@lru_cache(maxsize=1024)
def bystanders(edition: Edition, role: int, at_sea: bool, *names: str) -> tuple[str, ...]:
    """Of these units, those that are there but never casualties. One that cannot be there is refused."""
    units = [edition.units[name] for name in names]
    for unit in units:
        if not may_join(unit, role, at_sea):
            raise BadInput(why_not(unit, role, at_sea))
    return tuple(unit.name for unit in units if not edition.fights(unit) or (unit.kind == "sea" and not at_sea))


def why_not(unit: Unit, role: int, at_sea: bool) -> str:
    if unit.kind in ("gun", "building") and role == ATTACKER:
        return f"{unit.plural} cannot attack. Leave them out, or list them with the defender."
    if at_sea:
        return f"{unit.plural} cannot defend at sea. Leave them out."
    return (
        f"{unit.plural} cannot {'attack' if role == ATTACKER else 'defend'} in a land battle, and ground units "
        "or guns make it one. Leave them out or, at sea, put ground units in brackets: '1 trn (2 inf)'."
    )


def is_at_sea_with_pool(edition: Edition, certain: list[Counts], pool: Counts) -> bool:
    """The armies that are certain to be there decide. Only if they are all aircraft does the pool."""
    decisive = any(edition.units[name].kind not in ("air", "building") for counts in certain for name in counts)
    return is_at_sea(edition, *certain) if decisive else is_at_sea(edition, pool)


def is_landing(edition: Edition, attacker: Army, at_sea: bool) -> bool:
    return not at_sea and (attacker.orders.amphibious or "sea" in kinds_of(edition, attacker.units))


def can_attack(edition: Edition, attacker: Army, at_sea: bool) -> bool:
    """An attack needs a unit, and a landing needs one that can go ashore."""
    kinds = kinds_of(edition, attacker.units, attacker.cargo)
    return "ground" in kinds if is_landing(edition, attacker, at_sea) else bool(kinds)


def kinds_of(edition: Edition, *armies: Counts) -> set[str]:
    return {edition.units[name].kind for counts in armies for name in counts}


def on_the_other_side(edition: Edition, army: Army, new_role: int, at_sea: bool) -> Army:
    """The army without the units and orders that it could not have there. On land its cargo is ashore."""
    units, cargo = (army.units, army.cargo) if at_sea else (added(army.units, army.cargo), {})
    fit = {name: count for name, count in units.items() if may_join(edition.units[name], new_role, at_sea)}
    plain = {name: key.default for name, key in ORDERS.items() if key.side is not None}
    return army.with_keys(units=fit, cargo=cargo, **plain)
