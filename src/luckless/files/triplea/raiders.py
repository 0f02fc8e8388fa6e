"""Who flew a logged raid. The log does not list the raiders, so they are counted from its dice, losses and moves."""

from collections import Counter
from collections.abc import Iterator

from luckless.files.triplea.grammar import Units
from luckless.files.triplea.records import Bombs, LoggedBattle, Opening, Use, all_of
from luckless.files.triplea.technology import Advances, Technologies, tech_of
from luckless.files.triplea.units import known, named
from luckless.rules.editions.edition import Edition
from luckless.rules.editions.unit import Unit
from luckless.rules.operation.raid import usual_bomber
from luckless.rules.protocol import FACES, Luck
from luckless.scenario import LeftOut, LoggedResult


def shot_down_and_through(
    raid: LoggedBattle, tech: Technologies, bombs: Bombs, at_a_base: bool, luck: Luck | None
) -> tuple[Units, Units]:
    """Return the raiders that AA shot down, and those that bombed. Raise `LeftOut` if the log leaves them in doubt."""
    edition, bomber = tech.edition, usual_bomber(tech.edition)
    shot_down, flown = named(edition, all_of(raid.losses)), _flown(raid, edition)
    types = [bomber.name, *(name for name, unit in edition.units.items() if unit.raids_bases and at_a_base)]
    for name in shot_down.keys() - set(types):
        raise LeftOut(f"{edition.units[name].plural} were shot down, and cannot have raided this target")
    flown = Counter({name: flown[name] for name in types if flown[name]})
    if not shot_down and (hits := sum(roll.hits for roll in raid.aa_rolls)):
        if len(flown or types) > 1:
            raise LeftOut("the log does not show which aircraft were shot down", LoggedResult.NOT_SHOWN)
        shot_down[next(iter(flown or types))] = hits
    if not (shot_down or bombs.faces):
        if raid.aa_rolls or raid.damage:
            raise LeftOut("the log stops before the bombs fall", LoggedResult.NOT_SHOWN)
        raise LeftOut("the log shows no bomber that reached the target", LoggedResult.NO_FIGHT)
    shots = sum(roll.dice or 0 for roll in raid.aa_rolls)
    # Low Luck rolls one die at most, however many bombers there are.
    if shots < 2 and (luck == "low" or (luck is None and flown)):
        shots = 0
    if 0 < (through := (shots or flown.total()) - shot_down.total()) < len(bombs.faces):
        possible = tech.possible(raid.power, Counter([bomber.name]), Use.RAID)

        def more_dice(advances: Advances) -> int:
            return (
                len(bombs.faces)
                - through * tech.wide.with_tech(tech_of(advances, raid.power)).units[bomber.name].attack_dice
            )

        tech.learn(possible, more_dice)
    mixes = list(_mixes([tech.wide.with_tech(tech_of(tech.known, raid.power)).units[name] for name in types], bombs))
    mixes = [mix for mix in mixes if not flown or mix + shot_down <= flown] or mixes
    if len(mixes) > 1:
        raise LeftOut("the log does not show how many of the raiders were tactical bombers")
    tech.use(raid.power, shot_down + (mixes[0] if mixes else Counter([bomber.name])), Use.RAID)
    if not mixes:
        raise LeftOut(f"the bombs' dice are not those of any raiders in {edition.title}")
    if shots and (mixes[0] + shot_down).total() != shots:
        raise LeftOut("the log does not show what became of every bomber", LoggedResult.NOT_SHOWN)
    return shot_down, mixes[0]


def _flown(raid: LoggedBattle, edition: Edition) -> Units:
    """Return the aircraft that moved to the place, without those that flew on, joined a battle or were intercepted."""
    turn, place = raid.turn, raid.place
    moved = turn.moved_over_land[place] + turn.moved_from_the_sea[place]
    gone = [all_of(each.attackers) for each in turn.battles if each.place == place and each.kind == Opening.BATTLE]
    gone += [
        turn.moved_away[place],
        raid.air_battle.losses.get(raid.power, Counter()) if raid.air_battle else Counter(),
    ]
    return known(edition, moved, "air") - known(edition, sum(gone, Counter()))


def _mixes(types: list[Unit], bombs: Bombs) -> Iterator[Units]:
    """Yield each mix of bombers and one other type that can have rolled these faces, which include any bonus."""
    bomber, other, faces = types[0], types[-1], bombs.faces
    if other is bomber and bomber.attack_dice == 1:
        yield +Counter({bomber.name: len(faces)})
        return
    only_bombers = sum(face - other.raid_bonus not in FACES for face in faces)
    only_others = sum(face - bomber.raid_bonus not in FACES for face in faces)
    for bombers in range(len(faces) // bomber.attack_dice + 1):
        others = len(faces) - bombers * bomber.attack_dice
        if bombers * bomber.attack_dice >= only_bombers and others >= only_others and not (others and other is bomber):
            yield +Counter({bomber.name: bombers}) + Counter({other.name: others})
