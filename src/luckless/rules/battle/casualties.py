"""Which units take the damage, by the order of loss. As much of it as possible must be assigned."""

from collections.abc import Sequence

from luckless.rules.battle.events import Shot
from luckless.rules.battle.fire import PoolName, shots_by_type
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import (
    EACH_TYPE,
    NO_SUBMARINES,
    SHIPS,
    SUBMARINES,
    SURFACE,
    Health,
    Lineup,
    hits_on_one_ship,
)


def take(health: Health, targets: tuple[int, ...], dp: int) -> Health:
    """Return the health after DP go to the first target and spill to the next. DP with no target are lost."""
    left = list(health)
    for i in targets:
        if dp <= left[i]:
            left[i] -= dp
            break
        dp -= left[i]
        left[i] = 0
    return tuple(left)


def take_shot(lineup: Lineup, health: Health, shot: Shot, stage: Sequence[Shot] = ()) -> Health:
    """Return the health after a shot is taken by the order of loss. `stage` holds the shots that land with it."""
    reach, targets = shot.volley.reach, lineup.targets
    if reach == EACH_TYPE:
        return _take_by_type(lineup, health, shot)
    if shot.volley.pool == PoolName.KAMIKAZE:
        return _take_on_one_ship(lineup, health, shot)
    after = take(health, targets[reach], shot.dp)
    if reach == SHIPS and lineup.subs:
        room = room_on_the_surface(lineup, health, shot.dp, stage)
        if room < shot.dp and sum([health[i] - after[i] for i in targets[SURFACE]]) > room:
            return take(take(health, targets[SURFACE], room), targets[SUBMARINES], shot.dp - room)
    return after


def room_on_the_surface(lineup: Lineup, health: Health, dp: int, stage: Sequence[Shot]) -> int:
    """Return how many of the `dp` that submarines fired may go to surface ships.

    Any more would use up targets that aircraft need, while submarines, which they cannot hit, could take it instead.
    """
    aircraft = sum([dp for volley, dp, _ in stage if volley.reach == NO_SUBMARINES and volley.role != lineup.role])
    if not aircraft:
        return dp
    to_spare = sum([health[i] for i in lineup.targets[NO_SUBMARINES]]) - aircraft
    return max(0, to_spare, dp - sum([health[i] for i in lineup.subs]))


def _take_by_type(lineup: Lineup, health: Health, shot: Shot) -> Health:
    """Take Low Luck AA fire: a type loses one aircraft in each full six, and at most one more for the remainder."""
    (term,) = shot.volley.terms
    aimed = {name: shots * term.value for name, shots in shots_by_type(lineup, health, term.units).items()}
    further = shot.dp // HIT - sum(shots // HIT for shots in aimed.values())
    for name, shots in aimed.items():
        extra = min(further, shots % HIT, 1)
        health, further = take(health, lineup.targets[name], (shots // HIT + extra) * HIT), further - extra
    return health


def _take_on_one_ship(lineup: Lineup, health: Health, shot: Shot) -> Health:
    """Take a shot on a ship's first hit, if it has that left, and then on its hull. Any more is wasted."""
    reach, dp = shot.volley.reach, shot.dp
    for is_first_hit in (True, False)[-hits_on_one_ship(reach) :]:
        whole = [i for i in lineup.targets[reach] if lineup.stacks[i].first_hit == is_first_hit and health[i] >= HIT]
        if whole and dp:  # the ship that is left with DP stands at the front
            health, dp = take(health, (whole[-1 if dp >= HIT else 0],), min(dp, HIT)), max(0, dp - HIT)
    return health
