"""From the keys of a scenario to its rules, its armies, and the battle, raid or Point Luck attack that they make."""

from functools import cached_property
from pathlib import Path
from typing import Any

from luckless.errors import BadInput, NeedsLuck, blaming, inside
from luckless.files.armies.forms import long_form, side_of
from luckless.files.armies.names import table, words_of
from luckless.files.armies.technology import read_tech
from luckless.files.editions import edition_of
from luckless.files.merging import Spec, picked
from luckless.files.scenarios.sides import army_of
from luckless.files.values import key_of
from luckless.hints import hint, how_to_set
from luckless.rules.counts import without
from luckless.rules.editions.edition import DEFAULT_EDITION, Edition
from luckless.rules.forces.army import SIDE_KEYS, SPENT_AT_SEA, Army, Threat, united
from luckless.rules.forces.kamikaze import check_strikes, with_a_target
from luckless.rules.forces.owners import joined, renamed, shares_of
from luckless.rules.forces.setup import RaidTarget, Rules, set_up
from luckless.rules.forces.stacking import embarked
from luckless.rules.forces.who_fights import is_at_sea, kinds_of, on_the_other_side, only_flies
from luckless.rules.house_rules import HouseRules
from luckless.rules.operation.invasion import FLEETS, Fleets, set_up_invasion
from luckless.rules.operation.operation import Operation, as_battle
from luckless.rules.operation.raid import set_up_raid, usual_bomber, usual_fighter
from luckless.rules.point_luck.card import CARD_ATTACKS, Attack, checked_attack
from luckless.rules.protocol import ROLES, Aim, Faces, check_faces
from luckless.rules.threat import check_threat

_NO_HOUSE_RULES = HouseRules()
_LONGEST_PLACE = 60  # characters
_FOR_BOTH = ("best_play", "lose_stranded")
_SHARED = (*_FOR_BOTH, "territory_value", "aim")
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


def _house_rules(spec: Spec) -> HouseRules:
    return HouseRules(**spec["house_rules"]) if "house_rules" in spec else _NO_HOUSE_RULES


def each_of(spec: Spec, key: str) -> list[tuple[Any, tuple[str | int, ...]]]:
    """List what is typed under a key that takes one army or several, each with its path."""
    typed = spec.get(key, [])
    return [(one, (key, i)) for i, one in enumerate(typed)] if isinstance(typed, list) else [(typed, (key,))]


def dice_of(spec: Spec) -> Faces | None:
    if "dice" not in spec:
        return None
    with inside("dice"):
        check_faces(dice := tuple(spec["dice"]))
    return dice


def attack_of(spec: Spec) -> Attack:
    """Return the attack with the Point Luck card that a scenario or the score file gives."""
    attack = needed(spec, "attack")
    if attack not in CARD_ATTACKS:
        spec = {"units": 0, "target": 0, **spec}
    keys = picked(spec, "moves", "stop_after", "ship")
    keys["placement"] = tuple(spec["placement"]) if "placement" in spec else None
    units, target = needed(spec, "units"), needed(spec, "target")
    return checked_attack(Attack(attack, units, target, house_rules=_house_rules(spec), **keys))


def check_kamikaze(edition: Edition, attacker: Army, *defenders: Army) -> None:
    """Refuse tokens for a ship that is not there. The rules pass those over, as a plan may leave it at home."""
    for strikes in (army.kamikaze for army in defenders if army.kamikaze):
        check_strikes(edition, strikes)
        if len(with_a_target(edition, strikes, attacker.units, attacker.first_hits)) < len(strikes):
            raise BadInput(
                "each entry is for one ship, and the attacker has not all of these. Name its own.", "kamikaze"
            )


def capture_comes_first() -> str:
    fix = how_to_set("luck", "dice") or "dice"
    return f"luckless best play always puts the capture first. Add {fix}, or leave this out."


class ScenarioReader:
    """Reads armies from a scenario's keys, under its rules. The files that it names are in `folder`."""

    def __init__(self, spec: Spec, folder: Path) -> None:
        self.spec, self.folder = spec, folder
        self.edition = edition_of(spec.get("edition", DEFAULT_EDITION), folder)
        self.rules = Rules(self.edition, _house_rules(spec), spec.get("luck", "none"))

    def army(self, typed: Any, role: str, *path: str | int) -> Army:
        """Read what was typed at this path, which is the role's own key unless it is given."""
        try:
            army = army_of(self.edition, typed, role, self.folder)
            return embarked(self.edition, army, role) if path and path[0] in FLEETS else army
        except BadInput as error:
            if role == "defender" and "at" not in self.spec and (place := self._place_called(typed)):
                fix = hint(" For those who stand there, use {} instead.", "at", place)
                error = BadInput(f"{place} is a place, and this takes units, such as '3 inf'.{fix}", *error.path)
            raise error.inside(*(path or (role,))) from None

    def _place_called(self, typed: Any) -> str:
        """Return the place that was typed where an army belongs, or nothing. Only an error comes to load the board."""
        text = long_form(typed).get("units")
        if not (isinstance(text, str) and len(text) < _LONGEST_PLACE and self.edition.has_a_board):
            return ""
        from luckless.rules.boards.board import board_of

        return text.strip() if board_of(self.edition).called(text) else ""

    def armies(self, key: str, role: str) -> list[Army]:
        return [self.army(typed, role, *path) for typed, path in each_of(self.spec, key)] if key in self.spec else []

    def sides(self) -> tuple[Army, Army]:
        """Return the attacker, which an invasion may leave out, and the defender, which a flight over AA may."""
        spec = self.spec
        typed = spec.get("attacker", "none") if "fleet" in spec else needed(spec, "attacker")
        if "fleet" in spec or "ignore_subs" in spec:  # its orders may be all that is given of the attacker
            typed = {"units": "none"} | picked(spec, "ignore_subs") | long_form(typed)
        attacker = self.army(typed, "attacker")
        if "defender" not in spec and only_flies(self.edition, attacker):
            return attacker, Army()
        typed, at_sea = needed(spec, "defender"), picked(spec, *SPENT_AT_SEA)
        return attacker, self.army(at_sea | long_form(typed) if at_sea else typed, "defender")

    def fleets(self) -> Fleets | None:
        if "fleet" in self.spec:
            fleet = self.army(self.spec["fleet"], "attacker", "fleet")
            return fleet, self.army(self.spec.get("enemy_fleet", "none"), "defender", "enemy_fleet")
        if "enemy_fleet" in self.spec:
            why = "an enemy fleet is fought by the fleet of an invasion. Add one, or leave this out."
            raise BadInput(why, "enemy_fleet")
        return None

    def with_shared_keys(self, army: Army) -> Army:
        """Give an army the keys that the scenario sets for all of them."""
        if self.spec.keys().isdisjoint(_SHARED):
            return army
        keys: Spec = {key: True for key in _FOR_BOTH if self.spec.get(key)}
        if "territory_value" in self.spec:
            keys["prize"] = self.spec["territory_value"]
        if "aim" in self.spec:
            keys["aim"] = Aim(self.spec["aim"])
        return army.with_keys(**keys) if keys else army

    @cached_property
    def threat(self) -> Threat | None:
        return self.threat_of(self.spec["threat"], "threat") if "threat" in self.spec else None

    def threat_of(self, typed: Any, *path: str | int) -> Threat | None:
        army = self.army(typed, "attacker", *path)
        if army.orders.best_play or army.orders.looks_ahead:
            raise BadInput("a threat keeps to its order of loss, and breaks off at best. Leave that order out.", *path)
        return Threat(army) if army.units else None

    def battle(self) -> Operation:
        attacker, defender = map(self.with_shared_keys, self.sides())
        attacker = attacker._replace(threat=self.threat) if "threat" in self.spec else attacker
        fleets = self.fleets()
        check_kamikaze(self.edition, fleets[0] if fleets else attacker, defender, *(fleets or ())[1:])
        _, house_rules, luck = self.rules
        if fleets:
            operation = set_up_invasion(self.rules, *fleets, attacker, defender)
        else:
            operation = as_battle(set_up(self.edition, attacker, defender, house_rules, luck, self.spec.get("at_sea")))
        if luck == "none" and operation.aim == Aim.TRADE and operation.has_best_play:
            raise NeedsLuck(capture_comes_first(), "aim")
        if attacker.threat:
            with blaming("threat"):
                check_threat(self.rules, attacker.threat, operation.last.at_sea)
        return operation

    def raid(self) -> Operation:
        spec, edition = self.spec, self.edition
        needed(spec, "bombers")
        raiders, victim = self._aircraft("bombers", "attacker"), self._aircraft("interceptors", "defender")
        if (escorts := self._aircraft("escorts", "attacker")).units:
            for unit in (edition.units[name] for name in escorts.units if not edition.units[name].escorts):
                raise BadInput(f"{unit.plural} do not escort. Name fighters, or give their number.", "escorts")
            raiders = joined(raiders, renamed(escorts, {"": shares_of(raiders)[0].power}))
        with blaming("victim_tech"):
            theirs = read_tech(edition, spec.get("victim_tech", ()))
        tech = read_tech(edition, spec.get("tech", ()))
        of_guns = [name for name in tech if "gun" in kinds_of(edition, edition.technology[name])]
        keys = picked(spec, "repair", "fly_over", "cash") | {"tech": united(raiders.tech, set(tech) - set(of_guns))}
        target = RaidTarget(**picked(spec, *RaidTarget._fields))
        if target.facility:  # a base goes by its unit's names too
            base = table(edition).get(words_of(target.facility))
            name = base.name if base and base.name in edition.facilities else key_of(target.facility)
            target = target._replace(facility=name)
        victim = victim._replace(tech=united(victim.tech, theirs, of_guns))
        return set_up_raid(self.rules, raiders.with_keys(**keys), target, victim)

    def _aircraft(self, key: str, role: str) -> Army:
        """Read one of a raid's armies, which may be a number of the usual aircraft."""
        if not isinstance(typed := self.spec.get(key, 0), int):
            return self.army(typed, role, key)
        if key == "bombers":
            return Army({usual_bomber(self.edition).name: typed})
        with inside(key):
            return Army({usual_fighter(self.edition).name: typed}) if typed else Army()


def swapped(spec: Spec, folder: Path) -> tuple[Spec, tuple[str, ...]]:
    """Return the scenario with its armies on the other sides, and a notice of any units that cannot go there."""
    if "fleet" in spec:
        raise BadInput("an invasion cannot change sides. Leave this out.", "swap")
    reader = ScenarioReader(spec, folder)
    edition, before = reader.edition, reader.sides()
    at_sea, sides, notices = spec.get("at_sea", is_at_sea(edition, *before)), {}, []
    for role, (own, other) in enumerate(zip(before, reversed(before), strict=True)):
        # An order that only one side can have stays on that side.
        staying = {key: value for key, value in own.keys_set().items() if SIDE_KEYS[key].side == role}
        army = on_the_other_side(edition, other, role, at_sea).with_keys(**staying)
        sides[ROLES[role]] = side_of(edition, army)
        if left_out := without(other.units, army.units):
            notices.append(f"Left out, as no {ROLES[role]} can have them here: {edition.spell(left_out)}.")
    return spec | sides, tuple(notices)
