"""A logged raid as a scenario. A log does not list the raiders, so they are counted from its dice."""

from collections import Counter

from luckless.files.merging import Spec
from luckless.files.triplea import technology
from luckless.files.triplea.grammar import Units
from luckless.files.triplea.maps import BASES, MOST_DAMAGE
from luckless.files.triplea.records import Bombs, LoggedBattle, Opening, all_of
from luckless.files.triplea.technology import HEAVY_BOMBERS, not_modelled
from luckless.files.triplea.units import known, named
from luckless.game.names import power_named
from luckless.rules.editions.edition import Edition, Unit
from luckless.rules.forces.army import HIT
from luckless.rules.operation.raid import usual_bomber
from luckless.rules.protocol import Luck
from luckless.scenario import LeftOut, Logged, LoggedResult


def raid_of(raid: LoggedBattle, edition: Edition, luck: Luck | None) -> tuple[Spec, Logged]:
    """Return the keys of a raid and what happened in it. Raise `LeftOut` if it cannot be judged.

    `luck` is the kind that the game was played with, if that is known.
    """
    bomber, bombs = usual_bomber(edition), next(iter(raid.bombs), Bombs([], 0, ""))
    shot_down, flown = named(edition, all_of(raid.losses)), _flown(raid, edition)
    _check_the_raiders(raid, edition, bombs, shot_down, flown)
    if len(raid.bombs) > 1 or len(raid.aa_rolls) > 1:
        raise LeftOut("a raid on several targets, each with its own guns and its own limit, is not modelled")
    lost = shot_down.total() or sum(roll.hits for roll in raid.aa_rolls)
    if not (sent := lost + len(bombs.faces)):
        if raid.aa_rolls or raid.damage:
            raise LeftOut("the log stops before the bombs fall", LoggedResult.NOT_SHOWN)
        raise LeftOut("the log shows no bomber that reached the target", LoggedResult.NO_FIGHT)
    _check_the_dice(raid, sent, flown[bomber.name], luck)
    assumed: list[str] = []
    spec: Spec = {"bombers": sent, "aa": bool(raid.aa_rolls or lost or not raid.shows_dice)}
    if spec["aa"]:
        technology.check_radar(raid, sent)
    if not (raid.aa_rolls or lost):
        assumed.append("AA fired" if spec["aa"] else "no AA gun, since the log shows dice but no AA roll")
    spec |= _limit(edition, raid.place, bomber, bombs, assumed)
    damage = bombs.damage if raid.bombs else raid.damage or 0
    powers = power_named(raid.power), power_named(raid.enemy)
    return spec, Logged(*powers, damage - lost * bomber.cost, False, f"{damage} damage", ({}, {}), tuple(assumed))


def _flown(raid: LoggedBattle, edition: Edition) -> Units:
    """Return the aircraft that moved to the place, without those that joined a battle there."""
    turn, place = raid.turn, raid.place
    moved = known(edition, turn.moved_over_land[place] + turn.moved_from_the_sea[place], "air")
    battles = (battle for battle in turn.battles if battle.place == place and battle.kind == Opening.BATTLE)
    return moved - sum((known(edition, all_of(battle.attackers)) for battle in battles), Counter())


def _check_the_raiders(raid: LoggedBattle, edition: Edition, bombs: Bombs, shot_down: Units, flown: Units) -> None:
    """Raise `LeftOut` unless all the raiders were plain bombers."""
    bomber = usual_bomber(edition)
    for name in shot_down.keys() - {bomber.name}:
        raise LeftOut(f"a raid by {edition.units[name].plural} is not modelled")
    if bombs.target in BASES:
        if flown["tactical_bomber"] or any(face <= bomber.raid_bonus for face in bombs.faces):
            raise LeftOut("a raid by tactical bombers is not modelled")
        if not flown[bomber.name] and any(face <= HIT for face in bombs.faces):
            raise LeftOut("tactical bombers may have raided this base, and such a raid is not modelled")
    if raid.power in technology.owners_of(HEAVY_BOMBERS, raid):
        raise not_modelled(HEAVY_BOMBERS, f"the {raid.power} have")


def _check_the_dice(raid: LoggedBattle, sent: int, flown: int, luck: Luck | None) -> None:
    """Raise `LeftOut` unless the bombs and losses, which come to `sent`, fit the AA's shots or else the moves."""
    shots = sum(roll.dice or 0 for roll in raid.aa_rolls)
    # Low Luck rolls one die at most, however many bombers there are.
    if shots < 2 and (luck == "low" or (luck is None and flown)):
        shots = 0
    if sent > (shots or flown or sent):
        raise not_modelled(HEAVY_BOMBERS, "the number of dice points to")
    if sent < shots:
        raise LeftOut("the log does not show what became of every bomber", LoggedResult.NOT_SHOWN)


def _limit(edition: Edition, place: str, bomber: Unit, bombs: Bombs, assumed: list[str]) -> Spec:
    """Return the keys that limit the damage, as far as the board, the log or the kind of target tells."""
    rolled = sum(bombs.faces)
    if bombs.damage > rolled + bomber.raid_bonus * len(bombs.faces):
        raise LeftOut(f"the damage is more than its dice give in {edition.title}")
    if edition.switches.raid_cap == "value_per_bomber" and edition.has_a_board:
        from luckless.rules.boards.board import board_of

        worth = there.value if (there := board_of(edition).called(place)) else 0
        if worth and sum(min(face, worth) for face in bombs.faces) == bombs.damage:
            return {"territory_value": worth}
    if bombs.damage < rolled:
        values = range(1, HIT) if edition.switches.raid_cap == "value_per_bomber" else ()
        for value in (value for value in values if sum(min(face, value) for face in bombs.faces) == bombs.damage):
            assumed.append(f"each bomber could do no more than {value} damage")
            return {"territory_value": value}
        assumed.append(f"the target could take no more than {bombs.damage} damage")
        return {"max_damage": bombs.damage}
    if bombs.damage <= MOST_DAMAGE.get(bombs.target, -1):
        assumed.append(f"the target had no damage, and so could take {MOST_DAMAGE[bombs.target]}")
        return {"max_damage": MOST_DAMAGE[bombs.target]}
    assumed.append("no limit on the damage")
    return {}
