"""The rolls of a logged battle against those that the rules give its units, which is how they show technology."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from luckless.files.triplea.grammar import Units
from luckless.files.triplea.records import ByPower, LoggedBattle, LoggedRoll, Use, all_of
from luckless.files.triplea.technology import Advance, Advances, Technologies, tech_of
from luckless.files.triplea.units import known
from luckless.game.names import power_named
from luckless.rules.battle.fire import aa_volleys
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import HIT, Army, Share
from luckless.rules.forces.firepower import Term, power_of, terms_of
from luckless.rules.forces.owners import made_of
from luckless.rules.forces.setup import Setup, set_up
from luckless.rules.forces.who_fights import may_join
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.scenario import LeftOut


def technology_in(
    battle: LoggedBattle, edition: Edition, armies: Sequence[ByPower], at_sea: bool, assumed: list[str]
) -> Advances:
    """Return the technology that has a part in a battle. Raise `LeftOut` if it is in doubt, or is not ours."""
    tech = Technologies(battle, edition, assumed)
    first = min((roll.round for roll in battle.rolls), default=0)
    for roll in (roll for roll in battle.rolls if roll.round == first):
        role = ATTACKER if roll.power in battle.attackers else DEFENDER
        _learn_from_fire(tech, roll, role, armies[role], at_sea)
    if not at_sea:
        _use_on_land(tech, armies)
    for use, side in zip((Use.ATTACK, Use.DEFENCE), armies, strict=True):
        for power, units in side.items():
            tech.use(power, known(edition, units, "air", "sea" if at_sea else "ground"), use)
    return tech.at_work


def surplus(roll: LoggedRoll, terms: Sequence[Term], has_dice: bool, slack: int = 0) -> int:
    """Return by how much a roll is stronger than these terms: in dice, or else in sixths of an expected hit.

    The count of dice tells nothing unless the game `has_dice`. So many sixths of `slack` are no surplus.
    """
    if has_dice and roll.dice is not None and (more := roll.dice - sum(it.units * it.dice for it in terms)):
        return more
    more = 0 if roll.expected is None else round(roll.expected * HIT) - power_of(terms)
    return 0 if 0 <= more <= slack else more


def army_with(side: ByPower, advances: Advances) -> Army:
    """Return the units of these powers as an army, each with its part of the `advances`."""
    shares = (Share(power_named(power), dict(units), tech=tech_of(advances, power)) for power, units in side.items())
    return made_of(Army(), shares)


def learn_from_aa(
    tech: Technologies, rolls: Sequence[LoggedRoll], possible: Advances, shots: Callable[[Advances], Setup]
) -> None:
    """Learn what the expected hits of AA fire show. `shots` sets the fight up with some of the `possible` advances."""
    if rolls and all(roll.expected is not None for roll in rolls):
        whole = rolls[0]._replace(expected=sum(roll.expected or 0 for roll in rolls))

        def more(advances: Advances) -> int:
            setup = shots(advances)
            return surplus(whole, [term for volley in aa_volleys(setup, *setup.health) for term in volley.terms], False)

        tech.learn(possible, more)


def _learn_from_fire(tech: Technologies, roll: LoggedRoll, role: int, side: ByPower, at_sea: bool) -> None:
    edition, use = tech.wide, (Use.ATTACK, Use.DEFENCE)[role]
    firing = known(edition, roll.units, "air", "sea" if at_sea else "ground")
    firing = Counter({name: count for name, count in firing.items() if may_join(edition.units[name], role, at_sea)})
    if not (owned := _by_owner(firing, side)):
        return
    # A roll does not say which of its marines came from the sea.
    slack = sum(edition.units[name].landing_bonus * count for name, count in firing.items()) if role == ATTACKER else 0

    def more(advances: Advances) -> int:
        armies = (army_with(owned, advances), Army())[:: 1 if role == ATTACKER else -1]
        setup = set_up(edition, armies[ATTACKER], armies[DEFENDER], luck="dice", at_sea=at_sea, may_be_nobody=True)
        lineup = setup.lineups[role]
        return surplus(
            roll, terms_of(lineup, lineup.shooters, setup.health[role]), tech.battle.game.luck == "dice", slack
        )

    tech.learn(frozenset().union(*(tech.possible(power, units, use) for power, units in owned.items())), more)


def _by_owner(firing: Units, side: ByPower) -> ByPower:
    """Return whose units fire in a roll, which names no owners. Return nothing if allies' losses leave that open."""
    owned = {power: units & firing for power, units in side.items() if units & firing}
    return owned if all_of(owned) == firing else {}


def _use_on_land(tech: Technologies, armies: Sequence[ByPower]) -> None:
    """Put to work the technology of the ships that bombard and of the AA guns."""
    battle, edition = tech.battle, tech.wide
    for roll in (roll for roll in battle.rolls if roll.power in battle.attackers):
        ships = known(edition, roll.units, "sea")
        tech.known |= tech.possible(roll.power, ships, Use.BOMBARDMENT)  # or they could not have fired
        tech.use(roll.power, ships, Use.BOMBARDMENT)
    aircraft = known(edition, all_of(armies[ATTACKER]), "air")
    if "bomber" in aircraft and (paratroopers := Advance(battle.power, "paratroopers")) in tech.known:
        raise LeftOut(f"{paratroopers}, which are not modelled")
    guns = {power: own for power, units in armies[DEFENDER].items() if (own := known(edition, units, "gun"))}
    if aircraft and guns:
        possible = frozenset().union(*(tech.possible(power, own, Use.AA) for power, own in guns.items()))
        learn_from_aa(tech, battle.aa_rolls, possible, partial(_under_aa, edition, aircraft, guns))
        for power, own in guns.items():
            tech.use(power, own, Use.AA)


def _under_aa(edition: Edition, aircraft: Units, guns: ByPower, advances: Advances) -> Setup:
    return set_up(edition, Army(dict(aircraft)), army_with(guns, advances), luck="dice", at_sea=False)
