"""A map's anti-aircraft guns. An edition has one way of firing them, which is taken from the first."""

from typing import NamedTuple

from luckless.files.maps.draft import Draft, MapUnit
from luckless.files.maps.game_file import Options
from luckless.files.maps.units import is_infrastructure, on_a_die
from luckless.rules.forces.army import HIT, MOST_UNITS


class _Fire(NamedTuple):
    """How a gun fires, by the names of TripleA's options."""

    attackAA: int = 1
    maxAAattacks: int = -1
    isInfrastructure: bool = True
    typeAA: str = "AA"


def read_guns(draft: Draft) -> None:
    guns, is_on = list(draft.of_kind("gun")), draft.properties.truth
    usual = _fire_of(guns[0].options) if guns else _Fire()
    owner_chooses = is_on("Choose AA Casualties")
    for gun in guns:
        fire = _fire_of(gun.options)
        gun.give(aa_value=fire.attackAA if fire.attackAA > 1 else 0)
        differing = [option for option, its, first in zip(_Fire._fields, fire, usual, strict=True) if its != first]
        for option in (*differing, *unusual_aa_options(draft, gun)):
            gun.refuse(option)
        if fire.maxAAattacks > 0 and not owner_chooses:  # a few shots at aircraft that are picked at random
            gun.refuse("Choose AA Casualties: false")
    fires_at_flights = any(gun.options.truth("isAA", "isAAforFlyOverOnly") for gun in guns[:1])
    draft.switches |= {
        "aa_shots_per_gun": max(0, usual.maxAAattacks),
        "aa_casualty": not usual.isInfrastructure,
        "aa_by_type": not owner_chooses,
        "aa_fires_at_flights": fires_at_flights
        and not (is_on("AA Territory Restricted") or "unfollowed" in guns[0].entry),
    }


def aa_value_of(options: Options) -> int:
    return on_a_die(options.whole("attackAA", 1))


def unusual_aa_options(draft: Draft, unit: MapUnit) -> list[str]:
    """Return the options by which the unit does not simply fire one die at each aircraft, before the battle."""
    options, aircraft = unit.options, {it.options.owner for it in draft.of_kind("air")}
    is_unusual = {
        "attackAA": not aa_value_of(options),
        "attackAAmaxDieSides": options.whole("attackAAmaxDieSides", HIT) not in (-1, 0, HIT),
        "maxAAattacks": options.whole("maxAAattacks", -1) == 0,
        "maxRoundsAA": options.whole("maxRoundsAA", 1) != 1,
        "mayOverStackAA": options.truth("mayOverStackAA"),
        "offensiveAttackAA": options.whole("offensiveAttackAA") > 0,
        "targetsAA": "targetsAA" in options and set(options.names("targetsAA")) & draft.units.keys() != aircraft,
        "willNotFireIfPresent": options.is_set("willNotFireIfPresent"),
    }
    return [option for option, holds in is_unusual.items() if holds]


def _fire_of(options: Options) -> _Fire:
    shots = max(-1, min(options.whole("maxAAattacks", -1), MOST_UNITS))
    return _Fire(aa_value_of(options), shots, is_infrastructure(options), options.text("typeAA") or "AA")
