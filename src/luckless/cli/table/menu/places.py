"""The board in the menu: attacking a place, looking at one, and correcting it."""

from luckless.cli.table.menu.table import Table
from luckless.errors import BadInput
from luckless.files.merging import Spec
from luckless.game.names import power_title
from luckless.game.wording import garrison
from luckless.report.words import as_seen
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import spelt_in_full
from luckless.rules.forces.setup import set_up
from luckless.rules.operation.operation import Operation


def ask_attack(table: Table) -> Spec:
    """Ask for a place and its attacker, and offer the units last seen there as the defender, to edit."""
    place, edition = table.ask_place("Where?"), table.edition
    assert place

    def check(attacker: Army, defender: Army) -> None:
        for army in (attacker, defender):
            table.check_owners(army)
        set_up(edition, attacker, defender, at_sea=place.at_sea)

    attacker = table.armies.ask("attacker", lambda army: check(army, Army()), f"{place.name} is attacked by:")
    spec, offered, message = {"at": place.name, "attacker": attacker}, "", "Defender:"
    try:
        scenario = table.request("battle", spec).scenario(quietly=True)
    except BadInput:  # nobody has been seen there, so the players must say
        pass
    else:
        assert isinstance(scenario.subject, Operation) and scenario.site
        offered = spelt_in_full(edition, scenario.subject.armies["defender"], short=True)
        message = f"Defender, {as_seen(scenario.site.seen)}:"
    army = table.armies.read(attacker)
    return spec | {"defender": table.armies.ask("defender", lambda enemy: check(army, enemy), message, offered)}


def look_at_the_board(table: Table) -> None:
    """Show all holdings, or one place, which may then be corrected."""
    from luckless.game.board import correct_place
    from luckless.report.pages.places import holdings_page, place_page

    territories, place = table.game.territories(), table.ask_place("Which place?", "Enter alone for all of them")
    if not place:
        table.screen.show(holdings_page(territories), from_the_top=True)
        return
    if (
        table.prompter.pick("Is that right?", {"yes": "Yes", "no": "Correct it"}, above=place_page(territories, place))
        == "yes"
    ):
        return
    holding, owner = territories.at(place), None
    if not place.at_sea:
        owners = {name: power_title(name) for name in table.game.powers} | {"none": "Nobody"}
        owner = table.prompter.pick("Who holds it?", owners, holding and (holding.owner or "none"))
    is_as_seen = holding and holding.units and holding.owner == ("" if owner in (None, "none") else owner)
    table.ask_entry(
        place.name,
        "Who stands there?",
        lambda ledger, text: correct_place(ledger, place.name, owner, table.armies.read(text, "defender")),
        garrison(table.edition, holding, short=True) if holding and is_as_seen else "",
        "Such as 3 inf, or none",
        units=True,
    )
