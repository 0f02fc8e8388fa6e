"""A side at a glance. It is all that one side's rules can see of the other."""

from typing import NamedTuple

from luckless.rules.editions.unit import Unit


class Sighting(NamedTuple):
    """The part of a stance that shapes the enemy's fire."""

    destroyer: bool = False
    submarines: bool = False


NOTHING_SEEN = Sighting()


class Escort(NamedTuple):
    """What stands beside a side's defenceless units."""

    submarines: bool
    aircraft: bool
    others: bool


class Stance(NamedTuple):
    has_submarines: bool
    has_other_units: bool
    has_ships: bool
    has_aircraft: bool
    has_ground_units: bool
    escort: Escort | None  # None if it has no defenceless units
    some_may_leave: bool
    some_must_stay: bool  # they landed from the sea
    # The rest counts only effective units.
    is_effective: bool
    submarines_fire: bool
    aircraft_fire: bool
    others_fire: bool
    sighting: Sighting

    @property
    def has_units(self) -> bool:
        return self.has_submarines or self.has_other_units


def stance_of(present: list[Unit], effective: list[Unit], firing: list[Unit], may_leave: list[bool]) -> Stance:
    has_submarines = any(unit.submarine for unit in present)
    armed = [unit for unit in present if not unit.defenceless]
    return Stance(
        has_submarines=has_submarines,
        has_other_units=any(not unit.submarine for unit in present),
        has_ships=any(unit.kind == "sea" for unit in present),
        has_aircraft=any(unit.kind == "air" for unit in present),
        has_ground_units=any(unit.kind == "ground" for unit in present),
        escort=_escort(armed) if len(armed) < len(present) else None,
        some_may_leave=any(may_leave),
        some_must_stay=not all(may_leave),
        is_effective=bool(effective),
        submarines_fire=any(unit.submarine for unit in firing),
        aircraft_fire=any(unit.kind == "air" for unit in firing),
        others_fire=any(unit.kind != "air" and not unit.submarine for unit in firing),
        sighting=Sighting(any(unit.destroyer for unit in effective), has_submarines),
    )


def _escort(armed: list[Unit]) -> Escort:
    submarines, aircraft = [unit.submarine for unit in armed], [unit.kind == "air" for unit in armed]
    return Escort(any(submarines), any(aircraft), sum(submarines) + sum(aircraft) < len(armed))
