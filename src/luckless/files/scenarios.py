"""From a well-typed scenario, whether from a file or from flags, to one that is ready to resolve."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from luckless.errors import BadInput, inside
from luckless.files.editions import edition_of
from luckless.files.merging import Spec, with_settings
from luckless.files.sides import army_of, checked_name
from luckless.rules.editions.edition import DEFAULT_EDITION, Edition
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Invasion, RaidTarget, Rules, Setup, set_up
from luckless.rules.forces.who_fights import only_flies
from luckless.rules.house_rules import HouseRules
from luckless.rules.invasion import FLEETS, Fleets, armies_of, set_up_again, set_up_invasion
from luckless.rules.orders import Orders
from luckless.rules.point_luck.card import CARD_ATTACKS, Attack, checked_attack
from luckless.rules.protocol import Luck, check_faces
from luckless.rules.raid import set_up_raid
from luckless.rules.turn import Stakes
from luckless.scenario import Campaign, Scenario

HERE = Path()

_NO_HOUSE_RULES = HouseRules()
_WITH_DICE: tuple[Luck, ...] = ("low", "dice")
_EXAMPLES = {
    "attacker": "attacker: 3 inf, 2 arm",
    "defender": "defender: 4 inf' or 'defender: none",
    "bombers": "bombers: 3",
    "attack": "attack: battleship",
    "units": "units: 3",
    "target": "target: 2",
}


def scenario_from(spec: Spec, folder: Path = HERE, settings: Mapping[str, Any] | None = None) -> Scenario:
    spec, from_settings = with_settings(spec, settings) if settings else (spec, ())
    kind = spec.get("kind", "battle")
    notices: tuple[str, ...] = ()
    if spec.get("format") == 1 and kind in ("battle", "odds") and spec.keys().isdisjoint(FLEETS):
        from luckless.files.format_1 import upgraded

        rules = _rules(spec, folder)
        spec, notices = upgraded(spec, rules, *_armies(rules.edition, spec, folder))
    subject = _BUILDERS[kind](spec, folder)
    dice = tuple(spec["dice"]) if "dice" in spec else None
    if dice is not None:
        with inside("dice"):
            check_faces(dice)
        if dice and isinstance(subject, Setup) and subject.luck == "none":
            raise BadInput("a luckless fight rolls no dice. Set the luck to low or dice, or leave them out.", "dice")
    name, answers = checked_name(str(spec.get("name", ""))) or None, tuple(spec.get("answers", ()))
    as_they_are: Spec = {key: spec[key] for key in ("seed", "unfinished", "expect", "tolerance", "note") if key in spec}
    if kind != "raid" and not spec.keys().isdisjoint(Stakes._fields):
        as_they_are["stakes"] = Stakes(**{key: spec[key] for key in Stakes._fields if key in spec})
    notices += _onlookers(subject)
    if isinstance(subject, Attack) and spec.get("ship") and not subject.ship:
        notices += ("An un-armed fighter is not a ship, so it is worth no victory points. Leave out 'ship'.",)
    as_they_are |= {"dice": dice, "answers": answers, "notices": notices, "from_settings": from_settings}
    return Scenario(name, kind, subject, **as_they_are)


def _onlookers(subject: Setup | Attack | Campaign) -> tuple[str, ...]:
    if isinstance(subject, Attack):
        return ()
    setup = subject.setups[0] if isinstance(subject, Campaign) else subject
    notices: tuple[str, ...] = ()
    for army in armies_of(setup) + (subject.then + subject.counters if isinstance(subject, Campaign) else ()):
        if army.onlookers:
            notices += (f"An ally's units do not join an attack. Left out: {setup.edition.spell(army.onlookers)}.",)
    return notices


def _needed(spec: Spec, key: str) -> Any:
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


def _rules(spec: Spec, folder: Path) -> Rules:
    return Rules(
        edition_of(spec.get("edition", DEFAULT_EDITION), folder), house_rules_of(spec), spec.get("luck", "none")
    )


def _armies(edition: Edition, spec: Spec, folder: Path) -> tuple[Army, Army]:
    attacker = read_side(
        edition, spec.get("attacker", "none") if "fleet" in spec else _needed(spec, "attacker"), "attacker", folder
    )
    if "defender" not in spec and only_flies(edition, attacker):
        return attacker, Army()
    return attacker, read_side(edition, _needed(spec, "defender"), "defender", folder)


def fleets_of(edition: Edition, spec: Spec, folder: Path) -> Fleets | None:
    if "fleet" not in spec:
        if "enemy_fleet" in spec:
            raise BadInput(
                "an enemy fleet is fought by the fleet of an invasion. Add one, or leave this out.", "enemy_fleet"
            )
        return None
    fleet = read_side(edition, spec["fleet"], "attacker", folder, "fleet")
    return fleet, read_side(edition, spec.get("enemy_fleet", "none"), "defender", folder, "enemy_fleet")


def _battle(spec: Spec, folder: Path) -> Setup:
    edition, house_rules, luck = rules = _rules(spec, folder)
    if fleets := fleets_of(edition, spec, folder):
        return set_up_invasion(rules, Invasion(*fleets, *_armies(edition, spec, folder)))
    return set_up(edition, *_armies(edition, spec, folder), house_rules, luck)


def _raid(spec: Spec, folder: Path) -> Setup:
    rules, bombers = _rules(spec, folder), _needed(spec, "bombers")
    target = RaidTarget(*map(spec.get, RaidTarget._fields))
    raider = Army(
        orders=Orders(repair=spec.get("repair", True), fly_over=spec.get("fly_over", 0)), cash=spec.get("cash")
    )
    return set_up_raid(rules, bombers, spec.get("aa", True), target, raider)


def _card(spec: Spec, folder: Path) -> Attack:
    attack = _needed(spec, "attack")
    if attack not in CARD_ATTACKS:
        spec = {"units": 0, "target": 0, **spec}
    keys: Spec = {key: spec[key] for key in ("moves", "stop_after", "ship") if key in spec}
    keys |= {
        "placement": tuple(spec["placement"]) if "placement" in spec else None,
        "house_rules": house_rules_of(spec),
    }
    return checked_attack(Attack(attack, _needed(spec, "units"), _needed(spec, "target"), **keys))


def _odds(spec: Spec, folder: Path) -> Campaign:
    first = _battle(spec, folder)
    edition, setups = first.edition, [first]

    def armies(key: str, role: str = "attacker") -> tuple[Army, ...]:
        if not isinstance(typed := spec.get(key, []), list):
            return (read_side(edition, typed, role, folder, key),)
        return tuple(read_side(edition, side, role, folder, key, i) for i, side in enumerate(typed))

    if "luck" not in spec:
        # Only luckless knows DP, so the other two start with the same units whole.
        whole = [army._replace(damage={}) for army in armies_of(first)]
        setups += [set_up_again(first._replace(luck=luck), *whole) for luck in _WITH_DICE]
    campaign, joining = (
        Campaign(tuple(setups), armies("then"), armies("counter"), spec.get("sample")),
        armies("reinforce", "defender"),
    )
    if len(joining) > len(campaign.then + campaign.counters):
        raise BadInput("no battle follows for these to join. Add a wave or a counter-attack after them.", "reinforce")
    is_listed = isinstance(spec.get("reinforce", []), list)
    return campaign._replace(reinforcements=joining) if is_listed else campaign._replace(relief=joining[0])


_BUILDERS: dict[str, Any] = {"battle": _battle, "raid": _raid, "point_luck": _card, "odds": _odds}
