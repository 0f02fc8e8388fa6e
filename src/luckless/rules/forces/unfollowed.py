"""Refusing a fight that depends on options of a map which luckless does not follow."""

from collections.abc import Iterable, Sequence

from luckless.errors import BadInput, either
from luckless.rules.editions.edition import Edition

NOT_ALL_FOLLOWED = "Some of this map's rules are not followed. Give 'luckless units' the map to see which."
FIGHTS = {"land": "land battles", "sea": "sea battles", "raids": "raids"}
_TRAITS = {"unfollowed": "", "unfollowed_in_raids": " in a raid", "unfollowed_with_cargo": " where there is cargo"}


def check_units(edition: Edition, names: Iterable[str], trait: str = "unfollowed") -> None:
    """Refuse the first of these units that has options listed under this trait."""
    for unit in (edition.units[name] for name in names):
        if options := getattr(unit, trait):
            why = f"{not_followed(options)}, which this map sets for {unit.plural}{_TRAITS[trait]}"
            raise BadInput(f"{why}. Leave them out, or use TripleA's own calculator.")


def check_rules(edition: Edition, fights: str) -> None:
    """Refuse a fight of this sort, which is land, sea or raids, if the map has rules for it that are not followed."""
    if options := edition.unfollowed.get(fights):
        why = f"{not_followed(options)}, which this map sets for {FIGHTS[fights]}"
        raise BadInput(f"{why}. Use another edition, or TripleA's own calculator.", "edition")


def not_followed(options: Sequence[str]) -> str:
    return "luckless does not follow " + either([f"'{option}'" for option in options], "and")
