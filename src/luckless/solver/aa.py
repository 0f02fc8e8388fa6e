"""What AA fire can leave of an attack under dice or Low Luck, before the first round."""

from collections import defaultdict

from luckless.rules.battle.casualties import take_shot
from luckless.rules.battle.events import Shot
from luckless.rules.battle.fire import Volley, aa_volleys
from luckless.rules.battle.luck import dice_for
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, chances_of_hits
from luckless.solver.states import MOST_STATES, too_large

Survival = tuple[dict[Health, float], float]  # the chance of each health of the attacker, and the chance left out


def after_aa(setup: Setup, attacker: Health, defender: Health, chance: float = 1, least: float = 0) -> Survival:
    """Share `chance` out among the healths that all guns can leave the attacker. Parts below `least` are left out."""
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
    return spread, dropped


def _under_fire(setup: Setup, volleys: list[Volley], attacker: Health, chance: float, least: float) -> Survival:
    spread, dropped = {attacker: chance}, 0.0
    for volley in volleys:
        sure, dice = dice_for(setup.luck, volley)
        chances, attack = chances_of_hits(dice), setup.lineups[ATTACKER]
        before, spread = spread, defaultdict(float)
        for health, mass in before.items():
            for hits, part in enumerate(chances):
                if mass * part < least:
                    dropped += mass * part
                else:
                    spread[take_shot(attack, health, Shot(volley, (sure + hits) * HIT))] += mass * part
            if len(spread) > MOST_STATES:
                raise too_large()
    return spread, dropped
