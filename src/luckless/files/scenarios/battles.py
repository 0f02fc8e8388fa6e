"""From the keys of a scenario to its rules, its armies, and the battle, raid or Point Luck attack that they make."""

from pathlib import Path
from typing import Any

from luckless.errors import BadInput, inside
from luckless.files.armies.forms import side_of
from luckless.files.editions import edition_of
from luckless.files.merging import Spec
from luckless.files.scenarios.sides import army_of
from luckless.rules.counts import without
from luckless.rules.editions.edition import DEFAULT_EDITION, Edition
from luckless.rules.forces.army import SIDE_KEYS, Army
from luckless.rules.forces.setup import RaidTarget, Rules, set_up
from luckless.rules.forces.who_fights import is_at_sea, on_the_other_side, only_flies
from luckless.rules.house_rules import HouseRules
from luckless.rules.operation.invasion import Fleets, set_up_invasion
from luckless.rules.operation.operation import Operation, as_battle
from luckless.rules.operation.raid import set_up_raid, usual_bomber
from luckless.rules.point_luck.card import CARD_ATTACKS, Attack, checked_attack
from luckless.rules.protocol import ROLES, Faces, check_faces

_NO_HOUSE_RULES = HouseRules()
_FOR_BOTH = ("best_play", "lose_stranded")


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


def each_of(spec: Spec, key: str) -> list[tuple[Any, tuple[str | int, ...]]]:
    """List what is typed under a key that takes one army or several, each with its path."""
    typed = spec.get(key, [])
    return [(one, (key, i)) for i, one in enumerate(typed)] if isinstance(typed, list) else [(typed, (key,))]


def dice_of(spec: Spec) -> Faces | None:
    with inside("dice"):
        check_faces(dice := tuple(spec.get("dice", ())))
    return dice if "dice" in spec else None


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
    army = army.with_keys(**{key: True for key in _FOR_BOTH if spec.get(key)})
    return army._replace(prize=spec["territory_value"]) if "territory_value" in spec else army


def swapped(spec: Spec, folder: Path) -> tuple[Spec, tuple[str, ...]]:
    """With a notice of the units that cannot change sides. An order that only one side can have stays there."""
    if "fleet" in spec:
        raise BadInput("an invasion cannot change sides. Leave this out.", "swap")
    edition = rules_of(spec, folder).edition
    before = armies_in(edition, spec, folder)
    at_sea, sides, notices = is_at_sea(edition, *before), {}, []
    for role, (own, other) in enumerate(zip(before, reversed(before), strict=True)):
        staying = {key: value for key, value in own.keys_set().items() if SIDE_KEYS[key].side == role}
        army = on_the_other_side(edition, other, role, at_sea).with_keys(**staying)
        sides[ROLES[role]] = side_of(edition, army)
        if left_out := without(other.units, army.units):
            notices.append(f"Left out, as no {ROLES[role]} can have them here: {edition.spell(left_out)}.")
    return spec | sides, tuple(notices)


def battle_of(spec: Spec, folder: Path) -> Operation:
    edition, house_rules, luck = rules = rules_of(spec, folder)
    attacker, defender = armies_in(edition, spec, folder)
    if "territory_value" in spec or not spec.keys().isdisjoint(_FOR_BOTH):
        attacker, defender = with_shared_keys(spec, attacker), with_shared_keys(spec, defender)
    if fleets := fleets_of(edition, spec, folder):
        return set_up_invasion(rules, *fleets, attacker, defender)
    return as_battle(set_up(edition, attacker, defender, house_rules, luck))


def attack_of(spec: Spec) -> Attack:
    attack = needed(spec, "attack")
    if attack not in CARD_ATTACKS:
        spec = {"units": 0, "target": 0, **spec}
    keys: Spec = {key: spec[key] for key in ("moves", "stop_after", "ship") if key in spec}
    keys |= {
        "placement": tuple(spec["placement"]) if "placement" in spec else None,
        "house_rules": house_rules_of(spec),
    }
    return checked_attack(Attack(attack, needed(spec, "units"), needed(spec, "target"), **keys))


def raid_of(spec: Spec, folder: Path) -> Operation:
    rules, bombers = rules_of(spec, folder), needed(spec, "bombers")
    if isinstance(bombers, int):
        raiders = Army({usual_bomber(rules.edition).name: bombers})
    else:
        raiders = read_side(rules.edition, bombers, "attacker", folder, "bombers")
    raiders = raiders.with_keys(**{key: spec[key] for key in ("repair", "fly_over", "cash") if key in spec})
    return set_up_raid(rules, raiders, RaidTarget(**{key: spec[key] for key in RaidTarget._fields if key in spec}))
