"""The board in the menu: naming a place, looking at it, and correcting it."""

from functools import partial
from typing import TYPE_CHECKING, Any

from luckless.cli.table.form import Form
from luckless.cli.table.keys import Key, Step
from luckless.cli.table.menu.table import Table, View
from luckless.errors import BadInput
from luckless.game.names import power_title
from luckless.progress import Watch
from luckless.report.page import Page
from luckless.report.powers import to_edit

if TYPE_CHECKING:
    from luckless.rules.boards.board import Place


def ask_place(
    table: Table, form: Form, if_empty: str = "no place", on_land: bool = False, label: str = "Where", **looks: Any
) -> "Place | None":
    """Ask for a place, if the open game has a board. Enter alone gives None, if `if_empty` has words for that."""
    if not table.has_a_board:
        return None
    from luckless.report.pages.places import place_in_brief, place_page

    territories = table.game.territories()

    def read(text: str) -> "Place | None":
        if not (text.strip() or if_empty):
            raise BadInput("type a place, or the beginning of its name.")
        place = territories.board.find(text) if text.strip() else None
        if place and on_land and place.at_sea:
            raise BadInput(f"{place.name} is at sea. Name a territory.")
        return place

    def preview(text: str, watch: Watch) -> Page:
        return place_page(territories, place)[: 2 if place.at_sea else 3] if (place := read(text)) else []

    hint = f"A few letters will do{if_empty and f'. Empty: {if_empty}'}"
    place = form.text(label, read, hint=hint, names=territories.board.names(), preview=preview, **looks)
    form.retitle(*(place_in_brief(territories, place) if place else (if_empty,)))
    return place


def look_at_the_map(table: Table) -> None:
    from luckless.report.pages.places import holdings_page, place_page

    place = table.fill_in("The map", lambda form: ask_place(table, form, "all places", enter="Show"))
    if place:
        correct = Step(Key.CORRECT, lambda: table.fill_in(page, partial(correct_a_place, table, place=place)))
        page = place_page(table.game.territories(), place)
        table.view = View([page], [correct], is_a_result=False)
    else:
        table.view = View([holdings_page(table.game.territories())[1:]], is_a_result=False)


def correct_a_place(table: Table, form: Form, place: "Place | None" = None) -> None:
    from luckless.game.board import correct_place

    place = place or ask_place(table, form, "")
    assert place
    holding, owner = table.game.territories().at(place), None
    if not place.at_sea:
        owners = {name: power_title(name) for name in table.game.powers} | {"none": "Nobody"}
        owner = form.pick("Owner", "Who holds it?", owners, holding and (holding.owner or "none"))
    is_as_seen = holding and holding.owner == ("" if owner in (None, "none") else owner)
    table.ask_entry(
        form,
        place.name,
        "Units",
        lambda ledger, text: correct_place(ledger, place.name, owner, table.armies(form).read(text, "defender")),
        to_edit(table.edition, holding.units) if holding and holding.units and is_as_seen else "",
        hint="Such as 3 inf, or none",
        units_of=table.edition,
    )
