"""Many questions that differ only in how many units there are of each type, as most in a grid do."""

from itertools import chain
from operator import eq

from luckless.odds.forecast import Forecast, forecast_of, matchup_in, of_one_battle
from luckless.progress import Watch
from luckless.rules.forces.known import Known
from luckless.rules.forces.setup import Setup, StageKind
from luckless.rules.operation.operation import as_battle
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.scenario import Campaign
from luckless.solver.matchups import Lines
from luckless.solver.tables import TableCache

_APART = Known(  # keys that are checked and lined up without a look at the enemy's counts
    traits="",
    keys="name cash damage first_hits order_of_loss keep_land keep_land_units break_off_after break_off_at save_air "
    "save_transports break_off_best break_off_below spare_carriers lose_stranded amphibious overland fly_over "
    "withdraw_subs_after concede repair",
)


def is_like(campaign: Campaign, model: Campaign) -> bool:
    """Tell whether both are one battle, and are known to differ in nothing but the counts of the same units."""
    if model.then or model.counters or model.sample or campaign._replace(operations=model.operations) != model:
        return False
    return len(campaign.operations) == len(model.operations) and all(
        len(one.stages) == len(other.stages) == 1 and _differs_only_in_counts(one.first, other.first)
        for one, other in zip(campaign.operations, model.operations, strict=True)
    )


def _differs_only_in_counts(setup: Setup, model: Setup) -> bool:
    for army, other in zip(setup.armies, model.armies, strict=True):
        if army.units.keys() != other.units.keys() or army._replace(units=other.units) != other:
            return False
    is_known = model.kind == StageKind.BATTLE and not model.armies[ATTACKER].threat and _APART.covers((), model.armies)
    has_the_same_stacks = all(map(eq, *(map(bool, chain(*each.health)) for each in (setup, model))))
    return is_known and has_the_same_stacks and setup._replace(armies=model.armies, health=model.health) == model


def crossed(attack: Campaign, defence: Campaign) -> Campaign:
    """Return the attacker of one campaign against the defender of another that is like it."""
    battles = []
    for one, other in zip(attack.operations, defence.operations, strict=True):
        own, enemy = one.first, other.first
        armies, health = (own.armies[ATTACKER], enemy.armies[DEFENDER]), (own.health[ATTACKER], enemy.health[DEFENDER])
        battles.append(as_battle(own._replace(armies=armies, health=health)))
    return attack._replace(operations=tuple(battles))


class Alike:
    """Solves campaigns that are like a model. Those with the same attacker, or the same defender, share its tables."""

    def __init__(self, model: Campaign, cache: TableCache) -> None:
        self._cache = cache
        self._matchups = [(matchup_in(model, operation), Lines()) for operation in model.operations]

    def forecasts(self, campaign: Campaign, watch: Watch) -> list[Forecast]:
        solved = []
        for operation, (matchup, lines) in zip(campaign.operations, self._matchups, strict=True):
            if matchup:
                solved.append(of_one_battle(matchup.solve(operation.first, watch.progress, lines), campaign.endings))
            else:
                solved.append(forecast_of(campaign, operation, None, watch, self._cache))
        return solved
