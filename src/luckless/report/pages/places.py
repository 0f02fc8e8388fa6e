"""The places of a board: one of them, or all by their owners."""

from luckless.game.names import power_title
from luckless.game.wording import garrison, last_seen
from luckless.report.page import GAP, NOTHING, Grid, Line, Page
from luckless.report.powers import in_colour
from luckless.report.words import as_seen, counted
from luckless.rules.boards.board import Place
from luckless.rules.territories import Holding, Territories


def _units(territories: Territories, holding: Holding | None, short: bool = False) -> str:
    return garrison(territories.edition, holding or Holding(""), short)


def place_in_brief(territories: Territories, place: Place) -> tuple[str, str]:
    """Return a place's name, and in brackets whose it is and what it is worth."""
    holding = territories.at(place)
    facts = [power_title(holding.owner) or "neutral"] if holding else []
    facts += [f"worth {place.value}", *(["a capital"] if place.capital else [])]
    return place.name, "" if place.at_sea else f"({', '.join(facts)})"


def place_page(territories: Territories, place: Place) -> Page:
    holding, named = territories.at(place), territories.power_for
    facts = ["a sea zone"] if place.at_sea else ["impassable"] if place.impassable else [f"worth {place.value}"]
    facts += [f"the capital of {power_title(named(place.capital))}"] if place.capital else []
    page: Page = [Line(f"{place.name}: {', '.join(facts)}", "bold")]
    if not place.at_sea:
        owner = (power_title(holding.owner) or "nobody") if holding else "not known to this game yet"
        first = named(place.first_owner)
        owner += (
            f"; its first owner is {power_title(first)}" if first and not (holding and holding.owner == first) else ""
        )
        page.append(Line(in_colour(owner, territories.powers), lead="Owner     ", lead_style="bold"))
    when = f", {as_seen(last_seen(holding))}" if holding and holding.units else ""
    page.append(
        Line(in_colour(_units(territories, holding) + when, territories.powers), lead="Units     ", lead_style="bold")
    )
    return page + ([Line(", ".join(place.names), "dim", "Or say    ")] if place.names else [])


def holdings_page(territories: Territories) -> Page:
    """Return each power's places, and then the rest. Empty sea zones are only counted."""
    page: Page = []
    for power, figures in territories.powers.items():
        if places := territories.held_by(power):
            worth = sum(place.value for place in places)
            income = "" if figures.income in (None, worth) else f"; its income is {figures.income}"
            page += _table(
                territories, f"{power_title(power)}: {counted(len(places), 'place')}, worth {worth}{income}", places
            )
    held = [(place, territories.at(place)) for place in territories.board.places.values()]
    page += _table(territories, "Neutral", [place for place, it in held if it and not (it.owner or place.at_sea)])
    fleets = [place for place, it in held if place.at_sea and it and it.units and it.units.units]
    page += _table(territories, "At sea", fleets)
    if unknown := sum(holding is None for _, holding in held):
        page += [GAP, Line(f"This game has not seen {counted(unknown, 'place')}. It learns each one as it is named.")]
    elif empty := sum(place.at_sea for place, _ in held) - len(fleets):
        page += [GAP, Line(f"The {counted(empty, 'other sea zone')} had no units when last seen.", "dim")]
    return page


def _table(territories: Territories, title: str, places: list[Place]) -> Page:
    rows, powers = [], territories.powers
    for place in places:
        holding = territories.at(place)
        units = "impassable" if place.impassable else _units(territories, holding, short=True)
        seen = last_seen(holding) if holding and holding.units else NOTHING
        name = f"{place.name} (capital)" if place.capital else place.name
        rows.append(
            (
                name,
                NOTHING if place.at_sea else str(place.value),
                in_colour(NOTHING if units == "none" else units, powers),
                seen,
            )
        )
    return (
        [GAP, Line(in_colour(title, powers), "bold"), Grid(("Place", "Value", "Units", "Seen"), rows, "lr")]
        if rows
        else []
    )
