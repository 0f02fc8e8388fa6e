"""The kamikaze strikes of a logged turn, and the battles that they belong to. A strike's line names no sea zone."""

from collections import Counter
from typing import NamedTuple

from luckless.files.triplea.grammar import Units, is_a_sea_zone
from luckless.files.triplea.maps import KAMIKAZE_ZONES
from luckless.files.triplea.records import LoggedBattle, LoggedStrike, LoggedTurn, all_of
from luckless.files.triplea.units import known, named
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import HIT
from luckless.rules.forces.kamikaze import TOKEN, Strike, spelt_strikes
from luckless.scenario import LeftOut


class Struck(NamedTuple):
    """The strikes that are judged with a battle."""

    tokens: str  # as a scenario writes them
    sunk: Units
    damaged_before: Units  # a ship that sank with fewer hits than it can take


def _zones(strike: LoggedStrike, turn: LoggedTurn) -> set[str]:
    """Return the sea zones in which a strike may have fallen."""
    if strike.sunk_in:
        return {strike.sunk_in}
    fleets = {each.place: all_of(each.attackers) for each in turn.battles if is_a_sea_zone(each.place)}
    landings = turn.landed_from - fleets.keys()
    if strike.is_damaged or not strike.hits:
        ships = {name.removesuffix("s") for name in strike.ship}
        fleets = {zone: fleet for zone, fleet in fleets.items() if ships & {name.removesuffix("s") for name in fleet}}
    return (fleets.keys() | landings) & set(KAMIKAZE_ZONES) or set(fleets)


def _tokens(strike: LoggedStrike, battle: LoggedBattle) -> int | None:
    """Return the number of tokens, if the dice tell it. Low Luck rolls one die for any remainder, or else none."""
    if strike.dice == 0:
        return strike.hits * HIT // TOKEN.attack
    return strike.dice if battle.game.luck == "dice" else None


def counted_strikes(battle: LoggedBattle) -> list[LoggedStrike]:
    """Return the strikes on a battle's fleet, or none unless the log shows the zone and the tokens of each."""
    here = [strike for strike in battle.turn.strikes if battle.place in _zones(strike, battle.turn)]
    is_clear = (len(_zones(it, battle.turn)) == 1 and _tokens(it, battle) and it.ship.total() == 1 for it in here)
    return here if battle.attackers and all(is_clear) else []


def _has_sunk(strike: LoggedStrike, ship: str, edition: Edition) -> bool:
    return bool(strike.sunk_in) or strike.hits >= edition.units[ship].hits


def struck(battle: LoggedBattle, edition: Edition) -> Struck:
    """Return the strikes that are judged with this battle, and what they tell of its fleet."""
    strikes, sunk, damaged = [], Counter[str](), Counter[str]()
    for strike in counted_strikes(battle):
        (ship,) = named(edition, strike.ship)
        has_sunk = _has_sunk(strike, ship, edition)
        was_damaged = has_sunk and strike.hits < edition.units[ship].hits
        strikes.append(Strike(_tokens(strike, battle) or 0, ship, was_damaged))
        sunk[ship] += has_sunk
        damaged[ship] += was_damaged
    return Struck(spelt_strikes(strikes, edition), +sunk, +damaged)


def damaged_ships(battle: LoggedBattle, edition: Edition) -> Units:
    """Return the attacker's ships that strikes have damaged before the battle. Raise `LeftOut` if that is in doubt."""
    turn, hit, damaged = battle.turn, Counter[str](), Counter[str]()
    for strike in turn.strikes:
        hit.update(
            it for it in known(edition, strike.ship, "sea") if strike.hits and not _has_sunk(strike, it, edition)
        )
    for ship, count in hit.items():
        fleets = {each: known(edition, all_of(each.attackers))[ship] for each in turn.battles}
        fleets = {each: ships for each, ships in fleets.items() if ships}
        fleets = {each: ships for each, ships in fleets.items() if each.place in KAMIKAZE_ZONES} or fleets
        if battle in fleets:
            if len(fleets) > 1 and count < sum(fleets.values()):
                raise LeftOut(f"a kamikaze damaged a {edition.units[ship].label}, here or in another battle")
            damaged[ship] = min(count, fleets[battle])
    return damaged
