"""Where a battle is fought, and which units may take part."""

from collections.abc import Iterable
from functools import lru_cache

from luckless.errors import BadInput
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import Edition
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import SIDE_KEYS, Army
from luckless.rules.forces.owners import ashore
from luckless.rules.forces.unfollowed import check_units
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES

_ASHORE = ("ground", "gun", "building")
_VERBS = ("attack", "defend")


def is_at_sea(edition: Edition, attacker: Army, defender: Army) -> bool:
    return not attacker.orders.amphibious and _afloat(kinds_of(edition, attacker.units, defender.units))


def _afloat(kinds: set[str]) -> bool:
    return "sea" in kinds and kinds.isdisjoint(_ASHORE)


def may_join(unit: Unit, role: int, at_sea: bool) -> bool:
    """Whether a unit can be on that side of such a battle."""
    if at_sea:
        return unit.kind in ("sea", "air") if role == ATTACKER else unit.defends_at_sea
    if role == DEFENDER:
        return unit.kind != "sea"
    return unit.kind in ("ground", "air") or unit.has_a_hold or unit.bombards > 0


@lru_cache(maxsize=1024)
def bystanders(edition: Edition, role: int, at_sea: bool, *names: str) -> tuple[str, ...]:
    """Return those of these units that are there but never casualties. Refuse one that cannot be there."""
    check_units(edition, names)
    units = [edition.units[name] for name in names]
    for unit in units:
        if not may_join(unit, role, at_sea):
            raise BadInput(why_not(unit, role, at_sea))
    return tuple(unit.name for unit in units if not edition.fights(unit) or (unit.kind == "sea" and not at_sea))


def why_not(unit: Unit, role: int, at_sea: bool) -> str:
    if unit.kind in ("gun", "building") and role == ATTACKER:
        return f"{unit.plural} cannot attack. Leave them out, or list them with the defender."
    if at_sea and unit.cargo != "never":
        return f"{unit.plural} cannot {_VERBS[role]} at sea, where this battle is. Carry them, as in '1 trn (2 inf)'."
    return f"{unit.plural} cannot {_VERBS[role]} {'at sea' if at_sea else 'in a land battle'}. Leave them out."


def check_ships(edition: Edition, attacker: Army, defender: Army) -> None:
    """Refuse a ship that has no place in a land battle, and say what makes it one."""
    armies = attacker, defender
    for role in (DEFENDER, ATTACKER):  # a defending fleet is the surer sign of what was meant
        for ship in map(edition.units.__getitem__, armies[role].units):
            if ship.kind == "sea" and not may_join(ship, role, False):
                cause, fix = _why_on_land(edition, armies, role)
                why = f"{ship.plural} cannot {_VERBS[role]} in a land battle, and {cause} it one. Leave them out"
                raise BadInput(f"{why} or, for a sea battle, {fix}." if fix else f"{why}.", ROLES[role])


def _why_on_land(edition: Edition, armies: tuple[Army, Army], first: int) -> tuple[str, str]:
    """What makes it a land battle, and how to undo that."""
    for role in (first, 1 - first):
        for unit in map(edition.units.__getitem__, armies[role].units):
            if unit.kind in _ASHORE:
                carry = "put cargo in brackets: '1 trn (2 inf)'"
                return f"the {ROLES[role]}'s {unit.plural} make", "leave those out" if unit.cargo == "never" else carry
    if armies[ATTACKER].orders.amphibious:
        return "being declared a landing makes", "leave out 'amphibious'"
    return "the first battle makes", ""


def only_flies(edition: Edition, attacker: Army) -> bool:
    return bool(attacker.orders.fly_over) and kinds_of(edition, attacker.units) == {"air"}


def check_flight(edition: Edition) -> None:
    if not edition.switches.aa_fires_at_flights or "gun" not in kinds_of(edition, edition.units):
        raise BadInput(f"in {edition.title}, no gun fires at aircraft that fly over it. Leave this out.", "fly_over")


def is_at_sea_with_pool(edition: Edition, attacker: Army, certain: list[Counts], pool: Counts) -> bool:
    """Tell whether a planned battle is at sea, by the `certain` armies or, if they are all aircraft, by the pool."""
    kinds = kinds_of(edition, *certain) - {"air"}
    return not attacker.orders.amphibious and _afloat(kinds or kinds_of(edition, pool))


def is_landing(edition: Edition, attacker: Army, at_sea: bool) -> bool:
    return not at_sea and (attacker.orders.amphibious or "sea" in kinds_of(edition, attacker.units))


def can_attack(edition: Edition, attacker: Army, at_sea: bool) -> bool:
    """Tell whether the army can attack at all: it needs a unit and, for a landing, one that can go ashore."""
    kinds = kinds_of(edition, attacker.units, attacker.cargo)
    return "ground" in kinds if is_landing(edition, attacker, at_sea) else bool(kinds)


def kinds_of(edition: Edition, *armies: Iterable[str]) -> set[str]:
    return {edition.units[name].kind for counts in armies for name in counts}


def on_the_other_side(edition: Edition, army: Army, new_role: int, at_sea: bool) -> Army:
    """The army without the units and orders that it could not have there. On land its cargo is ashore."""
    army = army if at_sea else ashore(army)
    fit = {name: count for name, count in army.units.items() if may_join(edition.units[name], new_role, at_sea)}
    plain = {name: key.default for name, key in SIDE_KEYS.items() if key.side is not None}
    return army.with_keys(units=fit, **plain)
