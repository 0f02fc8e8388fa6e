"""From any fight in a log to the keys of its scenario, or to the reason why it is left out of the luck."""

from luckless.errors import either, quoted
from luckless.files.merging import Spec
from luckless.files.triplea.battles import battle_of
from luckless.files.triplea.grammar import is_a_sea_zone
from luckless.files.triplea.maps import map_named
from luckless.files.triplea.raids import raid_of
from luckless.files.triplea.records import LoggedBattle, Opening, all_of
from luckless.files.triplea.units import known
from luckless.game.names import power_named
from luckless.rules.editions.edition import Edition
from luckless.rules.operation.raid import usual_bomber
from luckless.rules.protocol import Luck
from luckless.scenario import LeftOut, Logged, LoggedResult

_MOST_NAMED = 5  # of a battle's unknown lines


def scenario_of(battle: LoggedBattle, edition: Edition, asked: Luck | None, usual: Luck | None) -> tuple[Spec, Logged]:
    """Return the keys of a fight and what happened in it. Raise `LeftOut` if it cannot be judged.

    It was played with the kind of luck that is `asked` for, or else the one that its dice show, or the `usual` one.
    """
    if battle.kind == Opening.AIR_BATTLE:
        raise LeftOut("escorts and interceptors are not modelled")
    if battle.not_modelled:
        raise LeftOut(battle.not_modelled)
    _check_the_map(battle, edition)
    luck = next((each for each in (asked, battle.game.luck, None if asked else usual) if each in ("low", "dice")), None)
    spec, logged = raid_of(battle, edition, luck) if battle.kind == Opening.RAID else battle_of(battle, edition)
    if numbers := [str(line.number) for line in battle.unknown[:_MOST_NAMED]]:
        lines = f"lines {either(numbers, 'and')}" if len(numbers) > 1 else f"line {numbers[0]}"
        logged = logged._replace(assumed=(*logged.assumed, f"the unknown {lines} changed nothing"))
    return spec, logged._replace(played_with=luck or "dice")


def _check_the_map(battle: LoggedBattle, edition: Edition) -> None:
    """Raise `LeftOut` if the map differs from its built-in edition in this fight. Another edition is taken as it is."""
    game_map = map_named(battle.game.map)
    if not game_map or (game_map.edition, True) != (edition.name, edition.built_in):
        return
    if battle.kind == Opening.RAID and game_map.raids_differ:
        raise LeftOut(f"this map's raids are not those of {edition.title}")
    units = known(edition, all_of(battle.attackers) + all_of(battle.defenders))
    for unit in [usual_bomber(edition)] if battle.kind == Opening.RAID else map(edition.units.__getitem__, units):
        if unit.name in game_map.prices:
            raise LeftOut(f"{unit.plural} cost {game_map.prices[unit.name]} on this map, and not {unit.cost}")
        if unit.name in game_map.other_rules:
            raise LeftOut(f"this map's {unit.plural} are not those of {edition.title}")


def notices_of(battle: LoggedBattle) -> tuple[str, ...]:
    """Return a sentence for each line of the battle that is not in the grammar."""
    return tuple(
        f"line {line.number} is not known, and is passed over: {quoted(line.text)}." for line in battle.unknown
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
