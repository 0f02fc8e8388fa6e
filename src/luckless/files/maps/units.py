"""A map's units: their kinds, and how they fight in an ordinary battle."""

from luckless.files.maps.allowed import UNIT_OPTIONS
from luckless.files.maps.draft import Draft, Entry, MapUnit
from luckless.files.maps.elements import Flaw
from luckless.files.maps.game_file import Options, check_count
from luckless.files.maps.naming import named_in_order
from luckless.files.maps.prices import Prices
from luckless.rules.editions.unit import UnitKind
from luckless.rules.forces.army import HIT

_MOST_TYPES = 1000
_MOST_DICE = 3
_DAMAGED_DECK = {"unitsMayNotLandOnCarrier", "unitsMayNotLeaveAlliedCarrier"}


def read_units(draft: Draft, prices: Prices) -> None:
    game, attachments = draft.file.game, draft.file.by_owner("Unit")
    listed = dict.fromkeys(it.needed("name") for it in game.all("unitList", "unit"))
    names = [name for name in listed if name in attachments]
    if not names:
        raise Flaw("this map describes no unit. Check its unitList and their attachments.", game.line)
    check_count(names, _MOST_TYPES, "types of unit")
    units = [MapUnit(attachments[name], _kind(attachments[name])) for name in names if prices.is_in_play(name)]
    draft.units = {unit.options.owner: unit for unit in named_in_order(units)}
    for unit in draft.units.values():
        unit.entry["kind"] = unit.kind
        _refuse_other_options(draft, unit)
        if unit.kind in ("ground", "air", "sea"):
            _read_fire(draft, unit)
            _read_role(draft, unit)
    ours = {unit.name: unit for unit in draft.units.values()}
    if ours.keys() >= {"bomber", "fighter"}:
        ours["bomber"].give(defender_loses_before="fighter")


def has_aa_fire(options: Options) -> bool:
    return options.truth("isAA", "isAAforCombatOnly")


def is_infrastructure(options: Options) -> bool:
    """Tell whether the unit is captured, and never a casualty."""
    return options.truth("isInfrastructure", "isFactory", "isAA")


def on_a_die(value: int) -> int:
    return max(0, min(value, HIT))


def dice_of(attack: int, defence: int, keeps_the_best: bool) -> Entry | None:
    """Return the traits of a unit that rolls so many dice, or None if the engine has none for that."""
    most = max(attack, defence)
    if min(attack, defence) < 1 or most > (2 if keeps_the_best else _MOST_DICE):
        return None
    return {"attack_dice": attack, "defence_dice": defence, "best_die": keeps_the_best and most == 2}


def keeps_the_best(draft: Draft, unit: MapUnit) -> bool:
    return draft.properties.truth("LHTR Heavy Bombers") or unit.options.truth("chooseBestRoll")


def _kind(options: Options) -> UnitKind:
    if options.truth("isSea", "isAir"):
        return "sea" if options.truth("isSea") else "air"
    if options.whole("attack") > 0 or options.whole("defense") > 0:
        return "ground"
    if has_aa_fire(options) and not options.truth("isFactory"):
        return "gun"
    return "building" if is_infrastructure(options) else "ground"


def _refuse_other_options(draft: Draft, unit: MapUnit) -> None:
    options = unit.options
    for option in options.settings:
        if option not in UNIT_OPTIONS and options.is_set(option):
            unit.refuse(option)
    if unit.kind != "gun" and has_aa_fire(options):
        unit.refuse("isAA" if options.truth("isAA") else "isAAforCombatOnly")
    if unit.kind not in ("gun", "building") and is_infrastructure(options):
        unit.refuse(next(filter(options.truth, ("isFactory", "isAA", "isInfrastructure"))))
    if options.truth("isSea") and options.truth("isAir"):
        unit.refuse("isAir")
    if unit.kind != "sea" and options.truth("isSub"):
        unit.refuse("isSub")
    if unit.kind != "sea" and _hit_points(draft, unit) != 1 and not is_infrastructure(options):
        unit.refuse("hitPoints")
    if unit.kind == "air" and options.truth("isDestroyer"):
        unit.refuse("isDestroyer")
    if any(not it.value.startswith("canBlitz:") for it in options.settings.get("receivesAbilityWhenWith", ())):
        unit.refuse("receivesAbilityWhenWith")
    if any(not (word.isdecimal() or word in _DAMAGED_DECK) for word in options.names("whenCombatDamaged")):
        unit.refuse("whenCombatDamaged")
    if options.truth("canAirBattle") and draft.properties.truth("Battles May Be Preceeded By Air Battles"):
        unit.refuse("canAirBattle")


def _hit_points(draft: Draft, unit: MapUnit) -> int:
    hits = unit.options.whole("hitPoints", 2 if unit.options.truth("isTwoHit") else 1)
    is_two_hit = draft.properties.truth("Two hit battleship")
    if unit.options.owner == "battleship" and is_two_hit != (hits > 1):  # the property overrules the option
        return 2 if is_two_hit else 1
    return hits


def _read_fire(draft: Draft, unit: MapUnit) -> None:
    options = unit.options
    unit.entry |= {"attack": on_a_die(options.whole("attack")), "defence": on_a_die(options.whole("defense"))}
    rolls = {option: options.whole(option, 1) for option in ("attackRolls", "defenseRolls")}
    if dice := dice_of(rolls["attackRolls"], rolls["defenseRolls"], keeps_the_best(draft, unit)):
        unit.give(**{trait: value for trait, value in dice.items() if value is True or value > 1})
    else:
        for option in (option for option, count in rolls.items() if count != 1):
            unit.refuse(option)
    marine = options.text("isMarine").lower()
    if unit.kind == "ground" and marine in ("true", "1"):
        unit.give(landing_bonus=1)
    elif unit.kind == "ground" and options.is_set("isMarine"):
        unit.refuse("isMarine")


def _read_role(draft: Draft, unit: MapUnit) -> None:
    """Read what sets one ship apart from another."""
    options = unit.options
    if unit.kind != "sea":
        return
    unit.give(submarine=options.truth("isSub"), destroyer=options.truth("isDestroyer"))
    if options.truth("canBombard"):
        unit.give(bombards=bombardment_of(unit))
        if options.whole("attackRolls", 1) > 1:  # it would bombard with all its dice
            unit.refuse("attackRolls")
    if (hits := _hit_points(draft, unit)) == 2 and not options.truth("isSub"):
        unit.give(hits=2)
    elif hits != 1:
        unit.refuse("hitPoints")


def bombardment_of(unit: MapUnit) -> int:
    return on_a_die(unit.options.whole("bombard")) or on_a_die(unit.options.whole("attack"))
