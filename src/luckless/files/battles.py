"""The rules and the armies of a scenario, which battles, odds and plans all have."""

from pathlib import Path
from typing import Any

from luckless.errors import BadInput
from luckless.files.editions import edition_of
from luckless.files.merging import Spec
from luckless.files.sides import army_of
from luckless.rules.editions.edition import DEFAULT_EDITION, Edition
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Invasion, Rules, Setup, set_up
from luckless.rules.forces.who_fights import only_flies
from luckless.rules.house_rules import HouseRules
from luckless.rules.invasion import Fleets, set_up_invasion

_NO_HOUSE_RULES = HouseRules()


_EXAMPLES = {
    "attacker": "attacker: 3 inf, 2 arm",
    "defender": "defender: 4 inf' or 'defender: none",
    "bombers": "bombers: 3",
    "attack": "attack: battleship",
    "units": "units: 3",
    "target": "target: 2",
    "from": "from: 9 inf, 4 arm",
    "against": "against: 5 inf",
}


def needed(spec: Spec, key: str) -> Any:
    if key not in spec:
        raise BadInput(f"this is missing. Add it, as in '{_EXAMPLES[key]}'.", key)
    return spec[key]


def house_rules_of(spec: Spec) -> HouseRules:
    return HouseRules(**spec["house_rules"]) if "house_rules" in spec else _NO_HOUSE_RULES


def read_side(edition: Edition, typed: Any, role: str, folder: Path, *path: str | int) -> Army:
    try:
        return army_of(edition, typed, role, folder)
    except BadInput as error:
        raise error.inside(*(path or (role,))) from None


def rules_of(spec: Spec, folder: Path) -> Rules:
    return Rules(
        edition_of(spec.get("edition", DEFAULT_EDITION), folder), house_rules_of(spec), spec.get("luck", "none")
    )


def armies_in(edition: Edition, spec: Spec, folder: Path) -> tuple[Army, Army]:
    attacker = read_side(
        edition, spec.get("attacker", "none") if "fleet" in spec else needed(spec, "attacker"), "attacker", folder
    )
    if "defender" not in spec and only_flies(edition, attacker):
        return attacker, Army()
    return attacker, read_side(edition, needed(spec, "defender"), "defender", folder)


def fleets_of(edition: Edition, spec: Spec, folder: Path) -> Fleets | None:
    if "fleet" not in spec:
        if "enemy_fleet" in spec:
            raise BadInput(
                "an enemy fleet is fought by the fleet of an invasion. Add one, or leave this out.", "enemy_fleet"
            )
        return None
    fleet = read_side(edition, spec["fleet"], "attacker", folder, "fleet")
    return fleet, read_side(edition, spec.get("enemy_fleet", "none"), "defender", folder, "enemy_fleet")


def with_shared_keys(spec: Spec, army: Army) -> Army:
    """What a scenario says for all of its armies."""
    if spec.get("best_play"):
        army = army.with_keys(best_play=True)
    return army._replace(prize=spec["territory_value"]) if "territory_value" in spec else army


def battle_of(spec: Spec, folder: Path) -> Setup:
    edition, house_rules, luck = rules = rules_of(spec, folder)
    attacker, defender = armies_in(edition, spec, folder)
    if "best_play" in spec or "territory_value" in spec:
        attacker, defender = with_shared_keys(spec, attacker), with_shared_keys(spec, defender)
    if fleets := fleets_of(edition, spec, folder):
        return set_up_invasion(rules, Invasion(*fleets, attacker, defender))
    return set_up(edition, attacker, defender, house_rules, luck)
