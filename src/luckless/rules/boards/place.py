"""One place of a board, and how it is made from its entry in a data file."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from luckless.errors import BadInput, blaming
from luckless.rules.counts import Counts, without
from luckless.rules.editions.edition import Edition, built_in
from luckless.rules.forces.army import Army, Share
from luckless.rules.forces.owners import by_power, made_of
from luckless.rules.forces.stacking import check_cargo
from luckless.rules.forces.who_fights import may_join
from luckless.rules.protocol import DEFENDER
from luckless.rules.turn import Stakes

Entry = Mapping[str, Any]  # a place as a data file has it
NOBODY = "none"  # in an entry, in place of a power


class Place(NamedTuple):
    """A territory or a sea zone at the start of a game. Powers are named as in `starts`, in lower case."""

    name: str
    at_sea: bool = False
    value: int = 0
    owner: str = ""  # "" for a sea zone, a neutral, or a country that is no power
    first_owner: str = ""  # the power whose colour it has, and for which it is liberated
    capital: str = ""  # the power whose capital it is
    units: Army = Army()
    max_damage: int = 0  # what its factory can take, where that does not follow from the value
    impassable: bool = False
    names: tuple[str, ...] = ()
    unfollowed: tuple[str, ...] = ()  # options of a map that bar every fight here
    unknown_set_up: bool = False

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.value, bool(self.capital))


def sides_in(edition: Edition, start: str) -> dict[str, str]:
    """Return the side of each power that plays in this start, named as a ledger names them."""
    return {power.lower(): usual.side.lower() for power, usual in edition.starts[start].items()}


def place_of(edition: Edition, sides: Mapping[str, str], name: str, entry: Entry) -> Place:
    """Build a place from its entry. `sides` has the powers that play; a territory of any other is nobody's."""

    def named(power: str) -> str:
        return "" if power == NOBODY else edition.renamed_powers.get(power, power)

    def playing(power: str) -> str:
        return named(power) if named(power) in sides else ""

    kind, owner = entry.get("kind", "land"), entry.get("owner", NOBODY)
    armies = [(owner, entry.get("units", {})), *entry.get("owners", {}).items()]
    shares = by_power(_share(edition, named(power), counts, kind == "sea") for power, counts in armies)
    return Place(
        name=name,
        at_sea=kind == "sea",
        value=entry.get("value", 0),
        owner=playing(owner),
        first_owner=playing(entry.get("first_owner", owner)),
        capital=playing(entry.get("capital", NOBODY)),
        units=made_of(Army(), (share for share in shares if share.units or share.cargo)),
        max_damage=entry.get("max_damage", 0),
        impassable=kind == "impassable",
        names=tuple(entry.get("names", ())),
        unfollowed=tuple(entry.get("unfollowed", ())),
        unknown_set_up=entry.get("unknown_set_up", False),
    )


def _share(edition: Edition, power: str, counts: Counts, at_sea: bool) -> Share:
    """Return one power's part of a set-up. At sea, what a transport can carry is cargo."""
    for name in counts:
        # A building may be missing: a group's own can replace it, and an old stored edition has no bases.
        if name not in edition.units and (unit := built_in(edition.data["board"]).units[name]).kind != "building":
            why = f"this board's set-up has {unit.plural}, which {edition.title} lacks"
            raise BadInput(f"{why}. Add {name} under units, or use another board.", "board")
    counts = {name: count for name, count in counts.items() if name in edition.units}
    cargo = {name: count for name, count in counts.items() if at_sea and edition.units[name].cargo != "never"}
    return Share(power, without(counts, cargo), cargo)


def check_place(edition: Edition, sides: Mapping[str, str], place: Place) -> None:
    """Refuse a place that could not be on a board, or a set-up that could not defend there."""
    army, powers = place.units, [share.power for share in place.units.owners]
    if place.at_sea or place.impassable:
        what = "a sea zone" if place.at_sea else "an impassable territory"
        for key in ("value", "owner", "first_owner", "capital", "max_damage"):
            if held := getattr(place, key):
                blank = NOBODY if isinstance(held, str) else 0
                raise BadInput(f"{what} has no {key.replace('_', ' ')}. Write '{key}: {blank}'.", key)
    if place.impassable and army.units:
        raise BadInput("an impassable territory has no units. Write 'units: none'.", "units")
    for unit in map(edition.units.__getitem__, army.units):
        if not may_join(unit, DEFENDER, place.at_sea):
            where = "in a sea zone" if place.at_sea else "on land"
            raise BadInput(f"{unit.plural} cannot start {where}. Leave them out.", "units")
    with blaming("units"):
        check_cargo(edition, army)
    if place.at_sea and army.units and not (powers and all(powers)):
        raise BadInput("units at sea need an owner. Name it, as in 'uk: 1 bb'.", "units")
    present = [power for power in (place.owner, *powers) if power in sides]
    if enemy := next((power for power in present if sides[power] != sides[present[0]]), ""):
        raise BadInput(f"{present[0]} and {enemy} are enemies, and cannot both start here. Set its units.", "units")
