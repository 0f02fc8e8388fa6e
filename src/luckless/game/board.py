"""Correcting what a ledger remembers of a place. The table's own board is the truth."""

from typing import TYPE_CHECKING

from luckless.errors import BadInput, blaming, inside
from luckless.game.ledger import Entry, EntryKind, Ledger
from luckless.game.names import spelling
from luckless.game.wording import board_news, place_entry
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import renamed, shares_of
from luckless.rules.forces.who_fights import may_join, why_not
from luckless.rules.protocol import DEFENDER
from luckless.rules.turn import are_allies

if TYPE_CHECKING:
    from luckless.rules.boards.board import Place

_NOBODY = ("none", "nobody", "neutral")


def correct_place(ledger: Ledger, typed: str, owner: str | None, units: Army | None) -> Entry:
    """Set a place's owner, its units, or both. The owner `none` makes it neutral, and incomes follow the owner."""
    territories = ledger.territories()
    before = territories.at(place := territories.board.find(typed))
    with inside("units"):
        units = units and renamed(
            units, {share.power: ledger.find(share.power) for share in units.owners if share.power}
        )
    first = units.owners[0].power if units and units.owners else ""
    with inside("owner"):
        named = None if owner is None else "" if spelling(owner) in _NOBODY else ledger.find(owner)
    if place.at_sea and named and not units:
        raise BadInput("nobody owns a sea zone. Say whose ships are there, as in --units 'uk: 1 bb'.", "owner")
    if named is None and not before and not first and not place.at_sea:
        raise BadInput(f"this game does not know who holds {place.name} yet. Give its owner too.", "owner")
    holder = "" if place.at_sea else named if named is not None else before.owner if before else first
    territories.hand_over(place, holder)
    if units:
        units = renamed(units, {"": named or holder})
        with blaming("units"):
            _check_garrison(ledger, place, holder, units)
        territories.see(place, holder, units)
    after = territories.at(place)
    assert after
    powers = {name: power for name, power in territories.powers.items() if power != ledger.powers[name]}
    what = "; ".join([place_entry(ledger.edition, place, after), *board_news(ledger, territories, but=place.name)])
    return Entry(EntryKind.BOARD, holder, what, powers, places=territories.changed or {place.name: after})


def _check_garrison(ledger: Ledger, place: "Place", holder: str, units: Army) -> None:
    for unit in map(ledger.edition.units.__getitem__, units.units):
        if not may_join(unit, DEFENDER, place.at_sea):
            raise BadInput(why_not(unit, DEFENDER, place.at_sea))
    if units.keys_set().keys() - {"first_hits"}:
        raise BadInput("a place remembers only units and their owners. Leave out the rest.")
    for share in (share for share in shares_of(units) if share.units):
        if place.at_sea and not share.power:
            raise BadInput("nobody owns a sea zone, so say whose these are, as in 'uk: 1 bb'.")
        is_known = holder in ledger.powers and ledger.powers[holder].side
        if is_known and not are_allies(ledger.powers, holder, share.power):
            raise BadInput(f"{holder} holds {place.name}, and {share.power} is no ally of it. Correct the owner too.")
