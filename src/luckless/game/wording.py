"""The words in which a ledger shows a fight or a change to the board. They are for people: no rule reads them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from luckless.game.ledger import Ledger
from luckless.rules.aftermath import CLEARED, Aftermath
from luckless.rules.counts import without
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import spelt_in_full
from luckless.rules.forces.setup import StageKind
from luckless.rules.production import Power
from luckless.rules.territories import SET_UP, Holding, Territories
from luckless.rules.turn import Capture

if TYPE_CHECKING:
    from luckless.rules.boards.board import Place

PLAYED_WITH = {"none": "the game is luckless", "low": "the game has Low Luck", "dice": "the game has dice"}


def in_brief(result: Aftermath) -> str:
    if result.setup.kind == StageKind.RAID:
        return f"{result.ipc_damage} IPC of damage"
    text = result.outcome.replace("_", " ")
    if result.setup.at_sea or result.outcome not in CLEARED:
        return text
    return f"{text}, {'captured' if result.captured else 'no capture'}"


def fight_entry(
    name: str, result: Aftermath, attacker: str, defenders: Sequence[str], changes: Mapping[str, tuple[Power, Power]]
) -> str:
    verb = {StageKind.RAID: "raids", StageKind.LANDING: "invades"}.get(result.setup.kind, "attacks")
    nobody = "an empty sea zone" if result.setup.at_sea else "a neutral"
    text = f"{attacker} {verb} {' and '.join(filter(None, defenders)) or nobody}: {in_brief(result)}"
    text = f"{attacker} flies over AA" if result.setup.is_a_flight else text
    for power, (old, new) in changes.items():
        effects = [f"pays {old.ipc - new.ipc}"] if old.ipc != new.ipc else []
        if rebuilding := without(new.rebuilding, old.rebuilding):
            effects.append(f"rebuilds {result.setup.edition.spell(rebuilding)}")
        text += f"; {power} {' and '.join(effects)}" if effects else ""
    return f"{name}: {text}" if name else text


def capture_entry(capture: Capture, captor: str, holder: str) -> str:
    source = f" from {holder}" if holder else ""
    parts = [f"{capture.moved} of income goes{source} to {capture.gainer}"] if capture.moved else []
    if capture.capital_of and capture.plunder is None:
        parts.append(f"the capital of {capture.capital_of} is freed")
    elif capture.capital_of:
        parts.append(f"{captor} takes the capital of {capture.capital_of} and its {capture.plunder} IPC")
    return "; ".join(parts)


def last_seen(holding: Holding) -> str:
    """Say from when a place's units are known."""
    return "set-up" if holding.round == SET_UP else f"round {holding.round}" if holding.round else "last entry"


def garrison(edition: Edition, holding: Holding, short: bool = False) -> str:
    """Spell the units at a place. The owner's name is left out where they are all its own."""
    if not (units := holding.units):
        return "not seen"
    is_all_its_own = holding.owner and [share.power for share in units.owners] == [holding.owner]
    return spelt_in_full(edition, Army(units.units) if is_all_its_own else units, short)


def place_entry(edition: Edition, place: "Place", holding: Holding) -> str:
    owner = "" if place.at_sea else f" is {holding.owner}'s" if holding.owner else " is neutral"
    if holding.units is None:
        return f"{place.name}{owner}"
    units = garrison(edition, holding) if holding.units.units else "no units"
    return f"{place.name}{owner}{', with' if owner else ' has'} {units}"


def returned(territories: Territories, but: str) -> list[str]:
    """Name the places, other than one, that go back to their first owner."""
    return [
        f"{name} goes back to {now.owner}, with its {territories.board.places[name].value} of income"
        for name, now in territories.changed.items()
        if name != but
    ]


def board_news(ledger: Ledger, territories: Territories, but: str) -> list[str]:
    """Say what a correction of one place does to other places, to incomes and to capitals."""
    news = returned(territories, but)
    for name, after in territories.powers.items():
        before = ledger.powers[name]
        if before.income != after.income:
            news.append(f"{name}'s income goes from {before.income} to {after.income}")
        if before.capital_held_by != after.capital_held_by:
            news.append(f"the capital of {name} is {'held, but no cash moves' if after.capital_held_by else 'free'}")
    return news
