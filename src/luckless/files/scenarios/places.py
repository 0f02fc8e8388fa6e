"""What a scenario's `at` supplies. Whatever the scenario says itself wins."""

from itertools import zip_longest
from pathlib import Path, PurePath
from typing import Any

from luckless.errors import BadInput, inside
from luckless.files.armies.forms import long_form, side_of
from luckless.files.editions import edition_of
from luckless.files.merging import Spec
from luckless.files.scenarios.sides import army_of
from luckless.game.actions import start_game
from luckless.game.parties import InGame, check_edition
from luckless.game.wording import last_seen
from luckless.hints import hint
from luckless.rules.boards.board import Place, board_of
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import DEFAULT_EDITION
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import made_of, shares_of
from luckless.rules.forces.quoting import written
from luckless.rules.forces.unfollowed import not_followed
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.rules.territories import Holding
from luckless.rules.turn import are_allies
from luckless.scenario import Site
from luckless.shell import shell_word

_DEFENDERS = {"plan_attack": "against", "plan_strafe": "against", "plan_defence": "have"}  # where not "defender"


def placed(spec: Spec, folder: Path, game: InGame | None) -> tuple[Spec, tuple[Site | None, ...]]:
    """Return the scenario with all that its places supply, and those places. A `game` knows more than the set-up."""
    if "at" not in spec:
        raise BadInput("this chooses the board for a place. Name one with 'at', or leave this out.", "start")
    placing = _Placing(spec, folder, game)
    if placing.kind == "plan_split":
        return placing.split()
    with inside("at"):
        if isinstance(spec["at"], list):
            raise BadInput("only a split has several places. Name one.")
        placing.check_is_whole(spec["at"], spec.get("defender"))
        place = placing.find(spec["at"], "fleet" in spec or placing.is_a_raid)
    supplied = {"name": place.name} | placing.figures(place)
    if placing.is_a_raid:
        return supplied | spec, (Site(place, remark=placing.remark_on_a_raid(place)),)
    key = _DEFENDERS.get(placing.kind, "defender")
    side, seen = placing.defender(place, spec.get(key), "at")
    remark = placing.remark_on_the_owner(place) or placing.remark_on_the_defender(place, side, key, is_typed=not seen)
    site = Site(place, seen, remark)
    return supplied | spec | {key: side, "at_sea": place.at_sea}, (site,)


class _Placing:
    def __init__(self, spec: Spec, folder: Path, game: InGame | None) -> None:
        self.spec, self.folder, self.game, self.kind = spec, folder, game, spec.get("kind", "battle")
        self.is_a_raid = self.kind in ("raid", "raid_odds")
        self.edition = edition = edition_of(spec.get("edition", DEFAULT_EDITION), folder)
        start = str(spec["start"]).strip() if "start" in spec else None
        with inside("at" if start is None else "start"):
            board_of(edition, start)
        if game:
            check_edition(game.ledger, edition)
            if start is not None and game.ledger.start not in (None, start):
                raise BadInput(f"the game began in {game.ledger.start}. Leave this out.", "start")
            self.territories = game.ledger.territories()
        else:
            self.territories = start_game(PurePath(), edition, start).territories()

    def find(self, typed: object, must_be_land: bool) -> Place:
        place = self.territories.board.find(str(typed))
        if place.unfollowed and not self.is_a_raid:
            why = f"{not_followed(place.unfollowed)}, which this map sets for {place.name}"
            raise BadInput(f"{why}. Name no place to fight without it, or use TripleA's own calculator.")
        if place.at_sea and must_be_land:
            what = "that is raided" if self.is_a_raid else "on which the troops land"
            raise BadInput(f"{place.name} is at sea. Name the territory {what}.")
        return place

    def check_is_whole(self, typed: object, defender: Any) -> None:
        """Refuse a name whose last word, for want of quotes, was taken for the defender."""
        rest = long_form(defender).get("units") if defender else None
        if isinstance(rest, str) and self.territories.board.called(name := f"{typed} {rest}"):
            raise BadInput(f"put a name of several words in quotes: {shell_word(name)}.")

    def _seen_there(self, place: Place, kind: str) -> Counts | None:
        """Return the units of this kind that were last seen at the place, or None if nobody has looked."""
        if not ((holding := self.territories.at(place)) and holding.units):
            return None
        return {name: count for name, count in holding.units.units.items() if self.edition.units[name].kind == kind}

    def remark_on_a_raid(self, place: Place) -> str:
        if self._seen_there(place, "building") == {}:
            return (
                "No factory or base was last seen there."
                if self.edition.facilities
                else "No factory was last seen there."
            )
        has_guns_of_its_own = self.edition.switches.aa_casualty
        if self._seen_there(place, "gun") == {} and "aa" not in self.spec and not has_guns_of_its_own:
            return "No AA gun was last seen there, but one fires." + hint(" If there is none, use {}.", "aa", False)
        return ""

    def remark_on_the_owner(self, place: Place) -> str:
        """Point out a plan to attack what the attacker's own side holds."""
        if not (self.game and self.kind in ("plan_attack", "plan_strafe", "plan_split")):
            return ""
        attacker, holding = self.game.named[ATTACKER] or self.game.ledger.mover, self.territories.at(place)
        powers = self.territories.powers
        if not (attacker and holding and holding.owner in powers and are_allies(powers, attacker, holding.owner)):
            return ""
        return f"{place.name} is held by the attacker's own side." + hint(" {} names another attacker.", "powers", None)

    def remark_on_the_defender(self, place: Place, side: Any, key: str, is_typed: bool) -> str:
        guns = self._seen_there(place, "gun")
        if guns is None and not is_typed:
            return "This game has not seen who stands there. If that is not the set-up, give the defender."
        if guns and is_typed:
            with inside(key):
                typed = army_of(self.edition, side, "defender", self.folder)
            if guns.keys().isdisjoint(typed.units):
                return f"It was last seen with {self.edition.spell(guns)}, which this defender leaves out."
        return ""

    def figures(self, place: Place) -> Spec:
        """Return what the place is worth, under the keys that this kind of scenario has for that."""
        if self.is_a_raid and "facility" in self.spec and self.edition.switches.raid_cap == "none":
            return {}
        if self.is_a_raid and self.edition.switches.raid_cap == "none":
            return {"max_damage": limit} if (limit := self.territories.most_damage(place)) else {}
        has_stakes = self.kind in ("battle", "odds") and place.capital
        return {} if place.at_sea else {"territory_value": place.value} | ({"capital": True} if has_stakes else {})

    def split(self) -> tuple[Spec, tuple[Site | None, ...]]:
        """Pair the places of a split with its targets. An empty text stands for one of the two that is not given."""
        listed = (self.spec.get(key, []) for key in ("at", "against", "fleet"))
        targets, sites = [], list[Site | None]()
        for number, (at, typed, fleet) in enumerate(
            zip_longest(*(it if isinstance(it, list) else [it] for it in listed))
        ):
            if at in (None, ""):
                targets += [] if typed is None else [typed]
                sites += [] if typed is None else [None]
                continue
            with inside("at", number):
                place = self.find(at, fleet not in (None, "none"))
                if any(site and site.place is place for site in sites):
                    raise BadInput(f"{place.name} is named twice. Name each target once.")
            side, seen = self.defender(place, typed or None, "at", number)
            targets.append(side)
            sites.append(Site(place, seen, self.remark_on_the_owner(place)))
        return self.spec | {"against": targets}, tuple(sites)

    def defender(self, place: Place, typed: Any, *path: str | int) -> tuple[Any, str]:
        """Return the defender, and when it was seen there unless it was `typed`. Its typed orders stay."""
        keys = {} if typed in (None, {}) else long_form(typed)
        if isinstance(units := keys.get("units"), str) and units.lstrip().startswith("+"):
            raise BadInput(
                "a defender that is given replaces those who stand there. List all of it, without '+'.", *path
            )
        if not keys.keys().isdisjoint(("units", "owners")):
            return typed, ""
        with inside(*path):
            holding = self._holding(place)
            assert holding.units
            return long_form(side_of(self.edition, self._one_side(place, holding.units))) | keys, last_seen(holding)

    def _holding(self, place: Place) -> Holding:
        """Return what is known of the place. The set-up will do for an older game if its owner is named as defender."""
        if place.impassable:
            raise BadInput(f"{place.name} is impassable, so nobody stands there. Name another place.")
        known, set_up = self.territories.at(place), self.territories.as_set_up(place)
        if known and known.units:
            return known
        holder = known.owner if known else self.game and self.game.named[DEFENDER]
        if self.game and set_up.units and set_up.owner and holder == set_up.owner:
            return set_up
        owner = written(self.edition, known.owner if known and known.owner else set_up.owner or "germany")
        raise BadInput(
            f"the game has not seen who stands in {place.name}, so give the defender, as in '{owner}: 2 inf'."
        )

    def _one_side(self, place: Place, units: Army) -> Army:
        """Return the defenders among the units. Only in a sea zone can both sides have some."""
        powers, shares = self.territories.powers, [share for share in shares_of(units) if share.units or share.cargo]
        there = [share.power for share in shares if share.power in powers and powers[share.power].side]
        if not place.at_sea or all(are_allies(powers, there[0], name) for name in there):
            return units
        named, mover = (self.game.named, self.game.ledger.mover) if self.game else (("", ""), "")
        friend = named[DEFENDER] or (mover if self.kind == "plan_defence" and not named[ATTACKER] else "")
        if not (known := friend or named[ATTACKER] or mover):
            raise BadInput(f"both sides have units in {place.name}, so give the defender.")
        return made_of(
            units, (s for s in shares if s.power in powers and are_allies(powers, known, s.power) == bool(friend))
        )
