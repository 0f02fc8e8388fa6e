"""An edition's table of units and its switches."""

from collections.abc import Mapping

from luckless.report.page import GAP, Grid, Line, Page
from luckless.rules.editions.edition import Edition, Unit

_TRAITS = {
    "transport": "carries cargo",
    "submarine": "hits ships only",
    "destroyer": "stops submarines",
    "lost_last": "lost last",
    "needs_deck": "needs a deck",
    "raids": "raids",
}


def _notes(edition: Edition, unit: Unit) -> str:
    notes = [text for trait, text in _TRAITS.items() if getattr(unit, trait)]
    notes += ["two hits"] if unit.hits > 1 else []
    notes += [f"bombards at {unit.bombards}"] if unit.bombards else []
    notes += [f"deck for {unit.deck}"] if unit.deck else []
    notes += [f"+{unit.raid_bonus} a raid"] if unit.raid_bonus else []
    notes += [f"+1 with {' or '.join(unit.supported_by)}"] if unit.supported_by else []
    notes += [] if edition.fights(unit) else ["never a casualty"]
    return ", ".join(notes)


def units_page(edition: Edition, names: Mapping[str, list[str]]) -> Page:
    units = edition.units.values()
    values = {u: ("-", "-") if u.kind in ("gun", "building") else (str(u.attack), str(u.defence)) for u in units}
    rows = [(unit.name, str(unit.cost), *values[unit], _notes(edition, unit)) for unit in units]
    width = max(map(len, edition.units), default=0) + 2
    switches = ", ".join(f"{key}: {str(value).lower()}" for key, value in edition.switches._asdict().items())
    return [
        Line(f"Units of the {edition.title} edition", "bold"),
        Grid(("Unit", "Cost", "Attack", "Defence", "Notes"), rows, "lrrr"),
        GAP,
        Line("Accepted names, in any letter case, and with a plural s", "bold"),
        *(Line(", ".join(names[unit.name]), lead=unit.name.ljust(min(width, 24))) for unit in units),
        GAP,
        Line(switches, "dim", "Switches  "),
    ]
