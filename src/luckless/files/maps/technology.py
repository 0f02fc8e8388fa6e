"""A map's technologies, as the traits that they give to its units."""

from collections import defaultdict
from collections.abc import Iterator

from luckless.files.maps.allowed import TECHNOLOGY_OPTIONS
from luckless.files.maps.draft import Draft, Entry, MapUnit, add_once
from luckless.files.maps.game_file import Options, check_count, shown
from luckless.files.maps.guns import aa_value_of
from luckless.files.maps.prices import Prices
from luckless.files.maps.raids import IN_RAIDS
from luckless.files.maps.supports import MOST_LIFTED, Support, Supports
from luckless.files.maps.triggers import supports_by_technology
from luckless.files.maps.units import bombardment_of, dice_of, keeps_the_best, on_a_die
from luckless.files.values import our_key

_MOST_TECHNOLOGIES = 200
_OURS = {
    "superSub": "super_subs",
    "jetPower": "jets",
    "heavyBomber": "heavy_bombers",
    "aARadar": "radar",
    "improvedArtillerySupport": "advanced_artillery",
    "Improved_Mech_Inf": "improved_mech",
    "destroyerBombard": "destroyer_bombardment",
    "longRangeAir": "long_range_aircraft",
    "rocket": "rockets",
    "Airborne_Forces": "paratroopers",
}
_IN_EVERY_BOX = ("jetPower", "superSub", "heavyBomber", "longRangeAir", "rocket")
_IN_V3 = ("shipyards", "aARadar", "improvedArtillerySupport", "paratroopers", "increasedFactoryProduction", "warBonds")
_FRONTIERS = {"shipyards": "productionShipyards", "industrialTechnology": "productionIndustrialTechnology"}
_VALUES = {"attackBonus": "attack", "defenseBonus": "defence"}
_AIR_VALUES = {"airAttackBonus": "air_attack", "airDefenseBonus": "air_defence"}

Changes = dict[MapUnit, Entry]


def read_technology(draft: Draft, prices: Prices, supports: Supports) -> Entry:
    own, granted = draft.file.by_owner("TechAbility"), supports_by_technology(draft.file)
    technology = {}
    for name, built_in_as in _technologies(draft):
        changes: Changes = defaultdict(dict)
        _apply(draft, own.get(name) or _usual_abilities(draft, built_in_as), changes)
        if built_in_as in _FRONTIERS and (built_in_as != "shipyards" or draft.properties.truth("Use Shipyards")):
            for sold, price in prices.on_frontier(_FRONTIERS[built_in_as]).items():
                if (unit := draft.units.get(sold)) and unit.entry["cost"] != price and unit.kind != "building":
                    changes[unit]["cost"] = price
        if built_in_as == "superSub" and (bonus := draft.properties.whole("Super Sub Defence Bonus")):
            for unit in (it for it in draft.of_kind("sea") if "submarine" in it.entry and it.entry["defence"]):
                changes[unit]["defence"] = on_a_die((unit.entry | changes[unit])["defence"] + bonus)
        if built_in_as == "improvedArtillerySupport":
            _double_supports(supports.followed, changes)
        for support in (supports.dormant[it] for it in granted.get(name, ()) if it in supports.dormant):
            _grant(support, supports.followed, changes)
        technology[_our_name(name, built_in_as)] = {unit.name: it for unit, it in changes.items() if it}
    players = draft.file.attachments("Tech")
    knowing = (it.owner for it in players if any(it.text(name).lower() == "true" for name in it.settings))
    draft.note("The technology that {} know from the start counts only if you give it.", knowing)
    return technology


def _our_name(name: str, built_in_as: str) -> str:
    return _OURS.get(built_in_as) or our_key(our_key(shown(name))).replace(",", "").replace(";", "") or "unnamed"


def _technologies(draft: Draft) -> Iterator[tuple[str, str]]:
    """Yield the name of each technology, and of the one of TripleA's own that it stands for."""
    listed = list(draft.file.game.all("technology", "technologies", "techname"))
    check_count(listed, _MOST_TECHNOLOGIES, "technologies")
    yield from ((it.needed("name"), it.get("tech") or it.needed("name")) for it in listed)
    if not listed:
        is_on = draft.properties.truth
        later = (*_IN_V3, "mechanizedInfantry") if is_on("WW2V3") else ("industrialTechnology",)
        yield from ((name, name) for name in (*_IN_EVERY_BOX, *(("destroyerBombard",) if is_on("WW2V2") else later)))


def _usual_abilities(draft: Draft, technology: str) -> Options:
    """Return what TripleA lets one of its own technologies do, where the map does not say."""
    abilities, properties = Options(), draft.properties
    for name, unit in draft.units.items():
        is_a_bomber, bonuses = unit.options.truth("isStrategicBomber"), {}
        if technology == "superSub" and "submarine" in unit.entry:
            bonuses = {"attackBonus": 1}
        elif technology == "jetPower" and unit.kind == "air" and not is_a_bomber:
            attacks = properties.truth("WW2V3 Tech Model")
            bonuses = {"attackBonus": 1, "airAttackBonus": 1} if attacks else {"defenseBonus": 1, "airDefenseBonus": 1}
        elif technology == "aARadar":
            bonuses = {"radarBonus": 1}
        elif technology == "heavyBomber" and is_a_bomber:
            more = properties.whole("Heavy Bomber Dice Rolls", 2) - unit.options.whole("attackRolls", 1)
            bonuses = {"attackRollsBonus": more}
            bonuses |= {"defenseRollsBonus": more, "bombingBonus": 1} if properties.truth("LHTR Heavy Bombers") else {}
        elif technology == "destroyerBombard" and "destroyer" in unit.entry:
            abilities.add("unitAbilitiesGained", f"{name}:canBombard", 0)
        for option, bonus in bonuses.items():
            abilities.add(option, f"{bonus}:{name}", 0)
    return abilities


def _apply(draft: Draft, abilities: Options, changes: Changes) -> None:
    def bonuses(option: str) -> dict[MapUnit, int]:
        return {draft.units[name]: n for name, n in abilities.amounts(option).items() if n and name in draft.units}

    for option, trait in (_VALUES | _AIR_VALUES).items():
        for unit, bonus in bonuses(option).items():
            if trait in unit.entry:
                changes[unit][trait] = on_a_die(unit.entry[trait] + bonus)
            elif option in _VALUES or draft.switches["air_battle"] != "none":
                _refuse(unit, changes, option, "unfollowed" if option in _VALUES else IN_RAIDS)
    for unit, bonus in bonuses("radarBonus").items():
        if unit.kind == "gun":
            changes[unit]["aa_value"] = max(1, on_a_die(aa_value_of(unit.options) + bonus))
    for unit, bonus in bonuses("bombingBonus").items():
        changes[unit]["raid_bonus"] = on_a_die(total := unit.entry.get("raid_bonus", 0) + bonus)
        if total != on_a_die(total):
            _refuse(unit, changes, "bombingBonus", IN_RAIDS)
    attack, defence = bonuses("attackRollsBonus"), bonuses("defenseRollsBonus")
    for unit in attack | defence:
        _add_dice(draft, unit, attack.get(unit, 0), defence.get(unit, 0), changes)
    _gain_abilities(draft, abilities, changes)
    for option in (option for option in abilities.settings if option not in TECHNOLOGY_OPTIONS):
        for unit in draft.units.values():
            _refuse(unit, changes, option)


def _add_dice(draft: Draft, unit: MapUnit, attack: int, defence: int, changes: Changes) -> None:
    before = {trait: unit.entry.get(trait, 1) for trait in ("attack_dice", "defence_dice")}
    dice = dice_of(before["attack_dice"] + attack, before["defence_dice"] + defence, keeps_the_best(draft, unit))
    if dice is None or (attack and "bombards" in unit.entry):
        _refuse(unit, changes, "attackRollsBonus" if attack else "defenseRollsBonus")
    else:
        before["best_die"] = unit.entry.get("best_die", False)
        changes[unit] |= {trait: value for trait, value in dice.items() if value != before[trait]}


def _gain_abilities(draft: Draft, abilities: Options, changes: Changes) -> None:
    for setting in abilities.settings.get("unitAbilitiesGained", ()):
        name, *gained = setting.value.split(":")
        if unit := draft.units.get(name):
            if "canBombard" in gained and unit.kind == "sea":
                changes[unit]["bombards"] = bombardment_of(unit)
            if set(gained) - {"canBombard", "canBlitz"}:
                _refuse(unit, changes, "unitAbilitiesGained")


def _double_supports(followed: list[Support], changes: Changes) -> None:
    for support in (it for it in followed if it.doubled_by_technology):
        if 2 * support.lifts <= MOST_LIFTED:
            changes[support.giver]["lifts"] = 2 * support.lifts
        else:
            _refuse(support.giver, changes, "support: number")


def _grant(support: Support, followed: list[Support], changes: Changes) -> None:
    """Add a support that a technology brings, if it gives the same bonus as its takers' usual supporters do."""
    beside = [old for old in followed if not old.takers.isdisjoint(support.takers)]
    is_alike = all(old.bonus == support.bonus and old.giver is not support.giver for old in beside)
    if support.unfollowed or not is_alike or support.lifts != support.giver.entry.get("lifts", 1):
        _refuse(support.giver, changes, f"support: {next(iter(support.unfollowed), 'bonusType')}")
        return
    for taker in sorted(support.takers, key=lambda unit: unit.name):
        add_once(changes[taker], "first_supported_by", support.giver.name)


def _refuse(unit: MapUnit, changes: Changes, option: str, trait: str = "unfollowed") -> None:
    """Refuse the unit for a power that has the technology."""
    changes[unit].setdefault(trait, list(unit.entry.get(trait, ())))
    add_once(changes[unit], trait, shown(option))
