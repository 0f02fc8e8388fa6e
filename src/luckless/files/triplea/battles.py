"""A battle of a TripleA turn summary as a scenario, with what happened in it and what had to be assumed."""

import re
from collections import Counter
from typing import Any

from luckless.errors import BadInput, blaming, flag_for, quoted
from luckless.files.armies.names import unit_named
from luckless.files.merging import Spec
from luckless.files.triplea.history import SEA_ZONE, LoggedBattle, Units
from luckless.game.names import power_named
from luckless.rules.counts import added
from luckless.rules.editions.edition import Edition
from luckless.scenario import Logged

# TripleA's names for the maps. Its v4 and v6 are boxes that are not built in.
_GAMES = {
    "global": r"\b(global|europe|pacific)\b.*\b(19)?40\b",
    "1942": r"\bv5\b|\b1942 (second|2nd)\b",
    "anniversary": r"\bv3\b|\banniversary\b|\baa50\b",
    "revised": r"\bv2\b|\brevised\b",
    "classic": r"\bv1\b|\bclassic\b",
}


def edition_named(battle: LoggedBattle) -> str | None:
    return next((name for name, game in _GAMES.items() if re.search(game, battle.game.lower())), None)


def no_edition(battle: LoggedBattle) -> BadInput:
    why = f"{quoted(battle.game)} is no built-in edition" if battle.game else "this summary has no heading"
    return BadInput(f"{why}, so its edition is not known. Give it, as in {flag_for('edition')} 1942.")


def scenario_of(battle: LoggedBattle, edition: Edition) -> tuple[Spec, Logged]:
    with blaming():
        return (_raid if battle.is_a_raid else _battle)(battle, edition)


def _named(edition: Edition, units: Units, *kinds: str) -> Units:
    """Return logged units under our names. If any kinds are given, keep only the units of those kinds."""
    known = ((unit_named(edition, name), count) for name, count in units.items())
    return Counter(added(*({unit.name: count} for unit, count in known if not kinds or unit.kind in kinds)))


def _among_moves(edition: Edition, units: Units) -> Units:
    """Return moved units under our names. Skip those that the edition lacks, since they may have fought nowhere."""
    known: Units = Counter()
    for name, count in units.items():
        try:
            known[unit_named(edition, name).name] += count
        except BadInput:
            continue
    return known


def _battle(battle: LoggedBattle, edition: Edition) -> tuple[Spec, Logged]:
    if not battle.attackers:
        raise BadInput("no line says what attacks. Paste the battle whole, with its 'attack with' line.")
    if not battle.defenders and (battle.rounds or battle.casualties):
        raise BadInput("no line says what defends. Paste the battle whole, with its 'defend with' line.")
    at_sea = bool(SEA_ZONE.search(battle.place)) or any(_named(edition, u, "sea") for u in battle.defenders.values())
    assumed: list[str] = []
    attacker, defender = (
        _side(battle, edition, side, at_sea, assumed) for side in (battle.attackers, battle.defenders)
    )
    power = next(iter(battle.attackers))
    if not at_sea:
        attacker |= _landing(battle, edition, attacker["owners"][power_named(power)], assumed)
    leaving = _leaving(battle, edition, assumed)
    trade = _trade(battle, edition, assumed)
    enemy = next(iter(battle.defenders), "")
    captured = battle.is_taken and not at_sea
    results = {"taken": captured, "won": battle.winner == power, "retreated": battle.retreated, "lost": battle.winner}
    result = next((word for word, it_is in results.items() if it_is), "standoff" if battle.is_over else "no fight")
    logged = Logged(power_named(power), power_named(enemy), trade, captured, result, leaving, tuple(assumed))
    return {"attacker": attacker, "defender": defender}, logged


def _side(battle: LoggedBattle, edition: Edition, side: dict[str, Units], at_sea: bool, assumed: list[str]) -> Spec:
    """Return the keys of a side. At sea its ground units are cargo, which the log may name only once it is sunk."""
    owners = {}
    for power, listed in side.items():
        units, cargo = _named(edition, listed), Counter[str]()
        if at_sea:
            cargo = _named(edition, listed, "ground", "gun")
            units -= cargo
            if sunk := _named(edition, battle.casualties.get(power, Counter()), "ground", "gun") - cargo:
                cargo += sunk
                assumed.append(f"the cargo that was sunk ({edition.spell(sunk)}) was all that there was")
        elif side is battle.attackers:
            units = _named(edition, listed, "ground", "air", "sea")  # a gun or a building only comes along
        owners[power_named(power)] = {"units": dict(units), "cargo": dict(cargo)}
    return {"owners": owners} if owners else {"units": "none"}


def _landing(battle: LoggedBattle, edition: Edition, own: Spec, assumed: list[str]) -> Spec:
    """Return the keys of a landing, if the moves or the dice show one. Add the ships that bombarded to `own`."""
    ground = _named(edition, Counter(own["units"]), "ground")
    ships, landed = _named(edition, battle.rolled, "sea"), _among_moves(edition, battle.landed) & ground
    if not (landed or (ships and ground)):
        return {}
    own["units"] = dict(Counter(own["units"]) | ships)
    if not landed:
        assumed.append("all ground units came from the sea")
    elif not battle.rounds:
        assumed.append("no ship bombarded the landing, since the log has no dice")
    return {"amphibious": True, "overland": dict(ground - landed) if landed else {}}


def _leaving(battle: LoggedBattle, edition: Edition, assumed: list[str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the standing orders by which each side would leave as it did."""
    orders: tuple[dict[str, Any], dict[str, Any]] = {}, {}
    for own, side, name in zip(orders, (battle.attackers, battle.defenders), ("attacking", "defending"), strict=True):
        if rounds := [rounds for power, rounds in battle.submerged.items() if power in side]:
            own["withdraw_subs_after"] = first = min(rounds)
            assumed.append(
                f"for the mean, {name} submarines leave {f'after round {first}' if first else 'as soon as they may'}"
            )
    if battle.retreated and battle.rounds:
        orders[0]["break_off_after"] = len(battle.rounds)
        assumed.append(f"for the mean, a retreat after round {len(battle.rounds)}")
    elif battle.retreated:
        fighting = ("ground", "air") if not SEA_ZONE.search(battle.place) else ("air", "sea")
        sent, lost = (
            sum(_named(edition, side.get(power, Counter()), *fighting).total() for power in battle.attackers)
            for side in (battle.attackers, battle.casualties)
        )
        orders[0]["break_off_at"] = left = max(1, sent - lost)
        assumed.append(f"for the mean, a retreat with {left} {'unit' if left == 1 else 'units'} or fewer")
    return orders


def _trade(battle: LoggedBattle, edition: Edition, assumed: list[str]) -> int | None:
    """Return the posted score, or else the price of the casualties. Return None if the log stops before the end."""
    lost = {power: edition.cost(_named(edition, units)) for power, units in battle.casualties.items()}
    priced = sum(ipc if power in battle.defenders else -ipc for power, ipc in lost.items())
    if battle.score is not None:
        if lost and priced != battle.score:
            assumed.append(f"the posted score counts, though the casualties make {priced:+} in {edition.title}")
        return battle.score
    is_opposed = any(_named(edition, units, "ground", "air", "sea") for units in battle.defenders.values())
    is_over = battle.is_over or battle.retreated or battle.submerged or not is_opposed
    return priced if lost or is_over else None


def _raid(raid: LoggedBattle, edition: Edition) -> tuple[Spec, Logged]:
    bomber = next((unit for unit in edition.units.values() if unit.raids), None)
    assumed = []
    lost = raid.aa_hits if raid.shot_down is None else raid.shot_down
    if lost is None:
        lost = max(0, _among_moves(edition, raid.moved_in)[bomber.name] - len(raid.bombs)) if bomber else 0
        result = ", and shot down every bomber that flew there and dropped no bomb" if lost else ""
        assumed.append(f"AA fired{result}")
    if not (bomber and lost + len(raid.bombs)):
        raise BadInput("no line says how many bombers raid. Paste the raid whole, with its rolls.")
    spec: Spec = {"bombers": lost + len(raid.bombs)}
    if raid.damage is not None and raid.damage < sum(raid.bombs):
        spec["max_damage"] = raid.damage
        assumed.append(f"the target could take no more than {raid.damage} damage")
    else:
        assumed.append("no limit on the damage")
    if any(name != bomber.name and edition.units[name].kind == "air" for name in _among_moves(edition, raid.moved_in)):
        assumed.append(f"only {bomber.plural} raided")
    trade = (raid.damage or 0) - lost * bomber.cost
    powers = power_named(raid.power), power_named(next(iter(raid.defenders), ""))
    return spec, Logged(*powers, trade, False, f"{raid.damage or 0} damage", ({}, {}), tuple(assumed))
