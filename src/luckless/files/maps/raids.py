"""A map's bombing raids: who flies them, what they hit, and the air battle before."""

from luckless.files.maps.draft import Draft, Entry, MapUnit
from luckless.files.maps.guns import aa_value_of, unusual_aa_options
from luckless.files.maps.units import on_a_die
from luckless.rules.forces.army import HIT, MOST_UNITS

IN_RAIDS = "unfollowed_in_raids"
_FACILITIES = {"factory_major": "major_factory", "factory_upgrade": "major_factory", "factory_minor": "minor_factory"}


def read_raids(draft: Draft) -> Entry:
    """Read all that concerns raids, and return the edition's facilities."""
    is_on = draft.properties.truth
    hits_units = is_on("Damage From Bombing Done To Units Instead Of Territories")
    targets = [unit for unit in draft.units.values() if unit.options.truth("isFactory", "canBeDamaged")]
    limits = {unit: most_damage_of(unit) for unit in targets if hits_units}
    by_value = [unit for unit, limit in limits.items() if not limit]
    cap = "twice_value" if by_value else "none"
    if is_on("WW2V2", "Limit SBR Damage To Factory Production"):
        cap = "value_per_bomber"
        if hits_units:
            draft.refuse("Damage From Bombing Done To Units Instead Of Territories", "raids")
    if any(unit.options.whole("maxDamage") not in (-1, 0, 2) for unit in by_value):
        draft.refuse("maxDamage", "raids")
    for name in filter(is_on, ("Limit SBR Damage Per Turn", "Territory Turn Limit")):
        draft.refuse(name, "raids")
    draft.switches |= {"raid_hits": "factory" if hits_units else "cash", "raid_cap": cap, "air_battle": "none"}
    facilities = {unit: _facility(unit, limit) for unit, limit in limits.items() if not by_value}
    bases = {unit.options.owner for unit, facility in facilities.items() if "out_at" in facility}
    for unit in draft.of_kind("air"):
        if unit.options.truth("isStrategicBomber"):
            _read_raider(draft, unit, {target.options.owner for target in targets}, bases)
    if is_on("Raids May Be Preceeded By Air Battles"):
        _read_air_battle(draft)
    _check_guns(draft)
    return {_FACILITIES.get(unit.options.owner, unit.name): facility for unit, facility in facilities.items()}


def most_damage_of(unit: MapUnit) -> int:
    """Return the damage that a target can take, or 0 if that depends on its territory."""
    options = unit.options
    is_a_multiple = options.truth("isFactory", "canProduceUnits") and options.whole("canProduceXUnits", -1) < 0
    return 0 if is_a_multiple else max(0, min(options.whole("maxDamage"), MOST_UNITS))


def _facility(unit: MapUnit, limit: int) -> Entry:
    bearable = unit.options.whole("maxOperationalDamage", -1)
    return {"most_damage": limit} | ({"out_at": bearable + 1} if 0 <= bearable < limit else {})


def _read_raider(draft: Draft, unit: MapUnit, targets: set[str], bases: set[str]) -> None:
    options = unit.options
    its_targets = targets.intersection(options.names("bombingTargets")) if "bombingTargets" in options else targets
    if its_targets != targets and its_targets == bases and bases:
        unit.give(raids_bases=True)
    else:
        unit.give(raids=True)
        if its_targets != targets:
            unit.refuse("bombingTargets", IN_RAIDS)
    if draft.properties.truth("Use Bombing Max Dice Sides And Bonus"):
        if options.whole("bombingMaxDieSides", HIT) not in (-1, HIT):
            unit.refuse("bombingMaxDieSides", IN_RAIDS)
        unit.give(raid_bonus=on_a_die(bonus := options.whole("bombingBonus")))
        if bonus != on_a_die(bonus):
            unit.refuse("bombingBonus", IN_RAIDS)


def _read_air_battle(draft: Draft) -> None:
    draft.switches["air_battle"] = "together"
    if draft.properties.whole("Air Battle Rounds", 1) != 1:
        draft.refuse("Air Battle Rounds", "raids")
    for unit in draft.of_kind("air"):
        if unit.options.truth("canEscort", "isStrategicBomber"):
            unit.give(air_attack=on_a_die(unit.options.whole("airAttack")))
        if unit.options.truth("canIntercept"):
            unit.give(air_defence=on_a_die(unit.options.whole("airDefense")))


def _check_guns(draft: Draft) -> None:
    """Refuse raids unless all that fires at raiders does so as the edition's first gun would."""
    first = next(draft.of_kind("gun"), None)
    firing = [unit for unit in draft.units.values() if unit.options.truth("isAA", "isAAforBombingThisUnitOnly")]
    for unit in firing:
        for option in unusual_aa_options(draft, unit):
            draft.refuse(option, "raids")
        if unit.options.whole("maxAAattacks", -1) > 0:
            draft.refuse("maxAAattacks", "raids")
        if first and aa_value_of(unit.options) != aa_value_of(first.options):
            draft.refuse("attackAA", "raids")
    if first and not firing and any("raids" in unit.entry for unit in draft.units.values()):
        draft.notes.append("Nothing on the map fires at raiders, so fly a raid without AA.")
