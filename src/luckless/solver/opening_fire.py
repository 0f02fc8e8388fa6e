"""What the fire before the first round, or before the bombs, can leave under dice or Low Luck."""

from collections import defaultdict
from itertools import product

from luckless.rules.battle.casualties import take_shot
from luckless.rules.battle.events import Shot
from luckless.rules.battle.fire import Volley, aa_volleys, air_battle_turns, air_battle_volleys, kamikaze_volleys
from luckless.rules.battle.luck import dice_for
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, chances_of_hits
from luckless.solver.states import MOST_STATES, too_large
from luckless.solver.tables import Pair

Survival = tuple[dict[Health, float], float]  # the chance of each health of the attacker, and the chance left out


def after_opening_fire(
    setup: Setup, attacker: Health, defender: Health, chance: float = 1, least: float = 0
) -> Survival:
    """Share `chance` out among what guns or kamikaze can leave of the attacker. Parts below `least` are left out."""
    spread, dropped = {attacker: chance}, 0.0
    for guns in [None] * setup.armies[ATTACKER].orders.fly_over + [defender] if setup.has_aa_fire else ():
        before, spread = spread, defaultdict(float)
        for health, mass in before.items():
            shot_at, lost = _under_fire(setup, aa_volleys(setup, health, guns), health, mass, least)
            dropped += lost
            for after, part in shot_at.items():
                spread[after] += part
        if len(spread) > MOST_STATES:
            raise too_large()
    if setup.strikes:  # at sea, where no gun has fired
        return _under_fire(setup, kamikaze_volleys(setup), attacker, chance, least)
    return spread, dropped


def starts_of(setup: Setup, with_aa: bool = True) -> dict[Pair, float]:
    """Return the chance of each pair of positions with which the first round may begin."""
    (attack, defence), (attackers, defenders) = setup.lineups, setup.health
    spread = after_opening_fire(setup, attackers, defenders)[0] if with_aa else {attackers: 1.0}
    return {((health, attack.empty), (defenders, defence.empty)): chance for health, chance in spread.items()}


def after_air_battle(setup: Setup, chance: float) -> dict[tuple[Health, Health], float]:
    """Share `chance` out among the healths of both sides after a raid's air battle, if it has one."""
    spread = {setup.health: chance}
    for roles in air_battle_turns(setup):
        before, spread = spread, defaultdict(float)
        for healths, mass in before.items():
            volleys = [air_battle_volleys(setup, role, healths[role]) if role in roles else [] for role in range(2)]
            sides = (_under_fire(setup, volleys[1 - role], healths[role], 1, 0)[0].items() for role in range(2))
            for (attacker, one), (defender, two) in product(*sides):
                spread[attacker, defender] += mass * one * two
    return spread


def _under_fire(setup: Setup, volleys: list[Volley], victim: Health, chance: float, least: float) -> Survival:
    spread, dropped = {victim: chance}, 0.0
    for volley in volleys:
        sure, dice = dice_for(setup.luck, volley)
        chances, lineup = chances_of_hits(dice), setup.lineups[1 - volley.role]
        before, spread = spread, defaultdict(float)
        for health, mass in before.items():
            for hits, part in enumerate(chances):
                if mass * part < least:
                    dropped += mass * part
                else:
                    spread[take_shot(lineup, health, Shot(volley, (sure + hits) * HIT))] += mass * part
            if len(spread) > MOST_STATES:
                raise too_large()
    return spread, dropped
