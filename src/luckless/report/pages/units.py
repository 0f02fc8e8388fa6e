"""An edition's table of units, its technology and its switches."""

from collections.abc import Mapping

from luckless.errors import either
from luckless.report.page import GAP, Grid, Line, Page
from luckless.rules.editions.edition import Edition
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.unfollowed import FIGHTS

_TRAITS = {
    "transport": "carries cargo",
    "submarine": "hits ships only",
    "destroyer": "stops submarines",
    "lost_last": "lost last",
    "needs_deck": "needs a deck",
    "raids": "raids",
    "raids_bases": "raids bases",
    "scrambles": "scrambles",
    "evades_aa": "safe from AA",
    "best_die": "the better die counts",
}
_NUMBERS = {
    "bombards": "bombards at {}",
    "deck": "deck for {}",
    "raid_bonus": "+{} a raid",
    "landing_bonus": "+{} from the sea",
}
_NUMBERS_ABOVE_ONE = {
    "attack_dice": "{} dice in attack",
    "defence_dice": "{} dice in defence",
    "lifts": "lifts {}",
    "aa_value": "hits on {}",
}
_UNITS = {"supported_by": "+1 with {}", "first_supported_by": "+1 first with {}", "carries": "carries one {}"}
_REFUSALS = {
    "unfollowed": "refused",
    "unfollowed_in_raids": "refused in raids",
    "unfollowed_with_cargo": "refused with cargo",
}


def _notes(edition: Edition, unit: Unit) -> list[str]:
    notes = ["two hits"] if unit.hits > 1 else []
    notes += [text.format(n) for trait, text in _NUMBERS_ABOVE_ONE.items() if (n := getattr(unit, trait)) > 1]
    notes += [text for trait, text in _TRAITS.items() if getattr(unit, trait)]
    notes += [text.format(n) for trait, text in _NUMBERS.items() if (n := getattr(unit, trait))]
    notes += [text.format(either(names)) for trait, text in _UNITS.items() if (names := getattr(unit, trait))]
    if edition.switches.air_battle != "none" and (unit.air_attack or unit.air_defence):
        notes.append(f"air battle {unit.air_attack}/{unit.air_defence}")
    notes += [] if edition.fights(unit) else ["never a casualty"]
    return notes + [f"{text} ({', '.join(why)})" for trait, text in _REFUSALS.items() if (why := getattr(unit, trait))]


def _row(edition: Edition, unit: Unit) -> tuple[str, ...]:
    values = ("-", "-") if unit.kind in ("gun", "building") else (str(unit.attack), str(unit.defence))
    return unit.name + " *" * bool(unit.unfollowed), str(unit.cost), *values, ", ".join(_notes(edition, unit))


def _effects(edition: Edition, technology: str) -> str:
    """Say what a technology changes, as in 'fighter: attack 4'."""
    effects = []
    for name in edition.technology[technology]:
        old, new = edition.units[name], edition.with_tech([technology]).units[name]
        values = (key for key in ("cost", "attack", "defence") if getattr(old, key) != getattr(new, key))
        changes = [f"{key} {getattr(new, key)}" for key in values]
        changes += [note for note in _notes(edition, new) if note not in _notes(edition, old)]
        effects.append(f"{name}: {', '.join(changes)}" if changes else name)
    return "; ".join(effects)


def _technology(edition: Edition) -> Page:
    rows = [(name, _effects(edition, name)) for name, changes in edition.technology.items() if changes]
    idle = [name for name, changes in edition.technology.items() if not changes]
    page: Page = [GAP, Grid(("Technology", "With dice or Low Luck"), rows)] if rows else []
    return page + ([Line(f"No bearing on a battle: {', '.join(idle)}", "dim")] if idle else [])


def _not_followed(edition: Edition) -> Page:
    lines = [f"All {FIGHTS[sort]} are refused ({', '.join(why)})." for sort, why in edition.unfollowed.items() if why]
    if marked := sum(bool(unit.unfollowed) for unit in edition.units.values()):
        lines.append(f"* Refused in any fight, for the options in brackets: {marked} of {len(edition.units)} units.")
    lines += edition.notes
    return [GAP, Line("Not followed", "bold"), *(Line(line, lead="  ") for line in lines)] if lines else []


def units_page(edition: Edition, names: Mapping[str, list[str]]) -> Page:
    units = edition.units.values()
    width = max(map(len, edition.units), default=0) + 2
    switches = ", ".join(f"{key}: {str(value).lower()}" for key, value in edition.switches._asdict().items())
    return [
        Line(f"Units of the {edition.title} edition", "bold"),
        Grid(("Unit", "Cost", "Attack", "Defence", "Notes"), [_row(edition, unit) for unit in units], "lrrr"),
        *_not_followed(edition),
        *_technology(edition),
        GAP,
        Line("Accepted names, in any letter case, and with a plural s", "bold"),
        *(Line(", ".join(names[unit.name]), lead=f"{unit.name} ".ljust(min(width, 24))) for unit in units),
        GAP,
        Line(switches, "dim", "Switches  "),
    ]
