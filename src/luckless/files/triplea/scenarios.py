"""From any fight in a log to the keys of its scenario, or to the reason why it is left out of the luck."""

from luckless.errors import either, quoted
from luckless.files.merging import Spec
from luckless.files.triplea.battles import battle_of
from luckless.files.triplea.grammar import LogLine, is_a_sea_zone
from luckless.files.triplea.raids import raid_of
from luckless.files.triplea.records import LoggedBattle, Opening
from luckless.game.names import power_named
from luckless.rules.editions.edition import Edition
from luckless.rules.protocol import Luck
from luckless.scenario import LeftOut, Logged, LoggedResult

_MOST_NAMED = 5  # of a battle's unknown lines


def scenario_of(battle: LoggedBattle, edition: Edition, asked: Luck | None, usual: Luck | None) -> tuple[Spec, Logged]:
    """Return the keys of a fight and what happened in it. Raise `LeftOut` if it cannot be judged.

    It was played with the kind of luck that is `asked` for, or else the one that its dice show, or the `usual` one.
    """
    if why := battle.not_modelled or (battle.air_battle and battle.air_battle.not_modelled):
        raise LeftOut(why)
    luck = next((each for each in (asked, battle.game.luck, None if asked else usual) if each in ("low", "dice")), None)
    spec, logged = battle_of(battle, edition) if battle.kind == Opening.BATTLE else raid_of(battle, edition, luck)
    if numbers := [str(line.number) for line in _unknown_lines(battle)[:_MOST_NAMED]]:
        lines = f"lines {either(numbers, 'and')}" if len(numbers) > 1 else f"line {numbers[0]}"
        logged = logged._replace(assumed=(*logged.assumed, f"the unknown {lines} changed nothing"))
    return spec, logged._replace(played_with=luck or "dice")


def _unknown_lines(battle: LoggedBattle) -> list[LogLine]:
    return [*(battle.air_battle.unknown if battle.air_battle else ()), *battle.unknown]


def notices_of(battle: LoggedBattle) -> tuple[str, ...]:
    """Return a sentence for each line of the battle that is not in the grammar."""
    return tuple(
        f"line {line.number} is not known, and is passed over: {quoted(line.text)}." for line in _unknown_lines(battle)
    )


def as_posted(battle: LoggedBattle, result: str = "") -> Logged:
    """Return what the log says of a fight that is not judged. `result` stands in where the log states none."""
    captured = battle.is_taken and not is_a_sea_zone(battle.place)
    has_retreated = any(not each.submerged and not each.units.keys() & battle.defenders for each in battle.departures)
    results = {
        result: result,
        f"{battle.damage} damage": battle.damage is not None,
        LoggedResult.TAKEN: captured,
        LoggedResult.WON: battle.winner and battle.winner == battle.power,
        LoggedResult.RETREATED: has_retreated,
        LoggedResult.LOST: battle.winner,
        LoggedResult.STANDOFF: battle.is_over,
    }
    result = next((word for word, it_is in results.items() if it_is), "")
    return Logged(power_named(battle.power), power_named(battle.enemy), battle.score, captured, result, ({}, {}), ())
