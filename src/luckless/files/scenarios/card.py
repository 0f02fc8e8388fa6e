"""An attack with the Point Luck card, as a scenario or the score file gives it."""

from luckless.files.merging import Spec
from luckless.files.scenarios.battles import house_rules_of, needed
from luckless.rules.point_luck.card import CARD_ATTACKS, Attack, checked_attack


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
