"""A turn: whose it is, income, and what a capture does to incomes and capitals."""

from collections.abc import Mapping
from typing import NamedTuple

from luckless.errors import BadInput, either
from luckless.rules.production import Power, earning

Powers = Mapping[str, Power]


class Turn(NamedTuple):
    order: tuple[str, ...]
    power: str
    round: int = 1

    def passed(self) -> "Turn":
        place = (self.order.index(self.power) + 1) % len(self.order)
        return Turn(self.order, self.order[place], self.round + (place == 0))


class Stakes(NamedTuple):
    """What a battle is for."""

    territory_value: int = 0
    capital: bool = False
    belongs_to: str = ""  # the ally for whom it is freed, or the power whose capital it is


class Capture(NamedTuple):
    powers: dict[str, Power]  # those that it changes
    gainer: str  # who has the territory now
    moved: int = 0  # of income
    capital_of: str = ""
    plunder: int | None = None  # the cash that was taken; None if the capital was freed


def are_allies(powers: Powers, one: str, other: str) -> bool:
    return one == other or (powers[one].side != "" and powers[one].side == powers[other].side)


def collects(power: Power) -> int:
    return 0 if power.capital_held_by else power.income or 0


def whose(powers: Powers, captor: str, holder: str, stakes: Stakes) -> str:
    """Return the territory's owner. A capital is taken to be one that the holder won from the captor's side, if any."""
    if stakes.belongs_to or not stakes.capital:
        return stakes.belongs_to or holder
    occupied = [name for name in powers if powers[name].capital_held_by == holder and are_allies(powers, captor, name)]
    if len(occupied) > 1:
        raise BadInput(f"{holder} holds the capitals of {either(occupied, 'and')}. Say whose this is.", "belongs_to")
    return occupied[0] if occupied else holder


def with_first_owner(powers: Powers, captor: str, stakes: Stakes, first_owner: str) -> Stakes:
    """Say whose a place on the board is, unless the players have.

    A capital is its first owner's. Another place is freed for that power only while its capital is free.
    """
    if stakes.belongs_to or first_owner not in powers:
        return stakes
    may_be_freed = are_allies(powers, captor, first_owner) and not powers[first_owner].capital_held_by
    return stakes._replace(belongs_to=first_owner) if stakes.capital or may_be_freed else stakes


def captured(powers: Powers, captor: str, holder: str, stakes: Stakes) -> Capture:
    owner = whose(powers, captor, holder, stakes)
    is_freed = owner != holder and (are_allies(powers, captor, owner) or not powers[captor].side)
    gainer, after = owner if is_freed else captor, dict(powers)
    for name, change in ((holder, -stakes.territory_value), (gainer, stakes.territory_value)):
        if name:  # a neutral has no income
            after[name] = earning(after[name], change)
    plunder = None
    if stakes.capital and is_freed:
        after[owner] = after[owner]._replace(capital_held_by="")
    elif stakes.capital and owner:
        plunder = after[owner].ipc
        after[owner] = after[owner]._replace(capital_held_by=captor, ipc=0)
        after[captor] = after[captor]._replace(ipc=after[captor].ipc + plunder)
    changed = {name: power for name, power in after.items() if power != powers[name]}
    return Capture(changed, gainer, stakes.territory_value, owner if stakes.capital else "", plunder)
