"""A map's powers: who takes turns and in which order, their sides, and their cash."""

import re
from typing import NamedTuple

from luckless.files.maps.game_file import GameFile, check_count, shown
from luckless.files.maps.prices import MONEY
from luckless.files.values import our_key
from luckless.game.names import USUAL_NAMES, power_named, spelling
from luckless.rules.boards.place import NOBODY
from luckless.rules.forces.army import MOST_IPC

_TAKES_A_TURN = ("PurchaseDelegate", "NoPUPurchaseDelegate", "BattleDelegate")
_LONGEST_NAME = 36
_MOST_POWERS = 200


class MapPower(NamedTuple):
    name: str  # ours
    side: str
    cash: int
    collects: bool


def read_powers(file: GameFile) -> dict[str, MapPower]:
    """Return the players that buy or fight, in turn order, by the map's names."""
    game = file.game
    classes = {it.get("name"): it.get("javaClass").rpartition(".")[2] for it in game.all("gamePlay", "delegate")}
    steps = [(it.get("player"), classes.get(it.get("delegate"))) for it in game.all("gamePlay", "sequence", "step")]
    known, collecting = set(file.players), {player for player, step in steps if step == "EndTurnDelegate"}
    players = dict.fromkeys(player for player, step in steps if step in _TAKES_A_TURN and player in known)
    sides: dict[str, str] = {}
    for alliance in game.all("playerList", "alliance"):
        sides.setdefault(alliance.get("player"), alliance.needed("alliance"))
    given = game.all("initialize", "resourceInitialize", "resourceGiven")
    cash = {it.get("player"): it.whole("quantity") for it in given if it.get("resource") == MONEY}
    powers, taken = {}, {NOBODY}
    check_count(players, _MOST_POWERS, "players who take turns")
    # The Russians are the USSR only among the usual powers.
    are_usual = all(power_named(player) and power_named(player) in USUAL_NAMES for player in players)
    for player in players:
        name = _free_name(power_named(player) if are_usual else player, taken)
        money = max(0, min(cash.get(player, 0), MOST_IPC))
        powers[player] = MapPower(name, shown(sides.get(player, name)).lower(), money, player in collecting)
    return powers


def _free_name(player: str, taken: set[str]) -> str:
    """Return the name in lower case, with its words apart, and with a number if another power has it."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|,", " ", shown(player))[:_LONGEST_NAME]
    name = its_own = our_key(words.lower()).strip("_") or "power"
    number = 1
    while spelling(name) in taken:
        name, number = f"{its_own}_{number + 1}", number + 1
    taken.add(spelling(name))
    return name
