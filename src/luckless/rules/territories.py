"""Who holds each place in a game, who was last seen there, and how incomes and capitals follow."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from luckless.errors import BadInput, quoted
from luckless.rules.aftermath import Aftermath, Outcome
from luckless.rules.counts import NOTHING, without
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import Army, Share
from luckless.rules.forces.owners import made_of, renamed, shares_of
from luckless.rules.production import earning
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.rules.turn import Powers, are_allies

if TYPE_CHECKING:
    from luckless.rules.boards.board import Board, Place

SET_UP = 0  # in place of a round


class Holding(NamedTuple):
    """What is remembered of a place."""

    owner: str  # "" for a neutral or a sea zone
    units: Army | None = None  # those last seen there, with their owners; None if nobody has looked
    round: int | None = None  # in which they were seen; None in a game without turns


def left_standing(result: Aftermath) -> tuple[Army, Army]:
    """Return the attacker's and the defender's units that stay in the place after a battle."""
    if not result.setup.at_sea:
        return (result.holders(), Army()) if result.taken else (Army(), result.holders())
    submerged = result.setup.edition.switches.submerge == "before_round"  # or else submarines withdraw to another zone
    attacker, defender = (result.army(role, with_away=submerged) for role in (ATTACKER, DEFENDER))
    return Army() if result.outcome == Outcome.ATTACKER_BROKE_OFF else attacker, defender


def _garrison(edition: Edition, owner: str, units: Army) -> Army:
    """Return just the units and their owners. The place's `owner` stands first, and has all that does not fight."""
    fixtures = {name: count for name, count in units.units.items() if not edition.fights(edition.units[name])}
    shares = [Share(owner, fixtures)]
    for share in shares_of(units):
        shares.append(share._replace(units=without(share.units, fixtures), overland=NOTHING, cash=None))
    whole = shares_of(made_of(Army(), shares))
    return made_of(Army(), (share for share in whole if share.units or share.cargo))


class Territories:
    """A game's board, as a working copy: a change is made to its `powers` and noted in `changed`.

    With a `start`, a place that has not been `seen` is as it was set up. Without one, nothing is known of it.
    """

    def __init__(
        self,
        edition: Edition,
        start: str | None,
        seen: Mapping[str, Holding],
        powers: Powers,
        round: int | None,
        power_for: Callable[[str], str],
    ) -> None:
        """`power_for` gives the game's name for one of the board's powers."""
        self.edition, self.start, self.round, self.power_for = edition, start, round, power_for
        self._seen, self.powers = seen, dict(powers)
        self.changed: dict[str, Holding] = {}

    @cached_property
    def board(self) -> "Board":
        from luckless.rules.boards.board import board_of

        board = board_of(self.edition, self.start)
        for name in (name for name in self._seen if name not in board.places):
            raise BadInput(f"the game lists {quoted(name)}, which is not on its board. Write the place's full name.")
        return board

    def as_set_up(self, place: "Place") -> Holding:
        if place.unknown_set_up:
            return Holding(self.power_for(place.owner))
        names = {share.power: self.power_for(share.power) for share in place.units.owners}
        return Holding(self.power_for(place.owner), renamed(place.units, names), SET_UP)

    def at(self, place: "Place") -> Holding | None:
        known = self.changed.get(place.name) or self._seen.get(place.name)
        return known or (None if self.start is None else self.as_set_up(place))

    def held_by(self, power: str) -> "list[Place]":
        return [place for place in self.board.places.values() if (held := self.at(place)) and held.owner == power]

    def most_damage(self, place: "Place") -> int:
        """Return what a factory there can take, on a board where the value does not say, or else 0.

        One that was built in the game or has changed hands is taken to be minor.
        """
        minor = min((each.max_damage for each in self.board.places.values() if each.max_damage), default=0)
        has_changed_hands = (held := self.at(place)) and held.owner != self.power_for(place.owner)
        return minor if has_changed_hands else place.max_damage or minor

    def see(self, place: "Place", owner: str, units: Army) -> None:
        """Remember the place as it stands now. Any income has been moved already."""
        self.changed[place.name] = Holding(owner, _garrison(self.edition, owner, units), self.round)

    def hand_over(self, place: "Place", owner: str) -> int:
        """Give the place to another owner without a fight, and return the income that moves with it.

        None does if the owner before is not known. Units that are no allies of the new owner cannot be there any more.
        """
        if not (before := self.at(place)):
            self.changed[place.name] = Holding(owner)
        if not before or before.owner == owner:
            return 0
        for name, change in ((before.owner, -place.value), (owner, place.value)):
            if name in self.powers:
                self.powers[name] = earning(self.powers[name], change)
        units = before.units and _garrison(self.edition, owner, before.units)
        staying = units and made_of(Army(), (share for share in shares_of(units) if self._may_stay(share.power, owner)))
        self.changed[place.name] = Holding(owner, staying, before.round if staying == units else self.round)
        if (home := self.power_for(place.capital)) in self.powers:
            is_occupied = owner in self.powers and not are_allies(self.powers, owner, home)
            self.powers[home] = self.powers[home]._replace(capital_held_by=owner if is_occupied else "")
            self.give_back(home)
        return place.value

    def _may_stay(self, power: str, owner: str) -> bool:
        return power == owner or (self.powers.keys() >= {power, owner} and are_allies(self.powers, power, owner))

    def give_back(self, power: str) -> None:
        """Unless the enemy holds the power's capital, return to it each of its places that an ally holds for it."""
        for name, held in () if self.powers[power].capital_held_by else list({**self._seen, **self.changed}.items()):
            place = self.board.places[name]
            is_its_own = self.power_for(place.first_owner) == power and not place.capital
            if is_its_own and held.owner != power and self._may_stay(held.owner, power):
                self.hand_over(place, power)
