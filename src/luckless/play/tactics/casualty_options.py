"""Every way in which a side may take one shot. A search takes each as one move, whatever the order of the picks."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from luckless.progress import Progress
from luckless.rules.battle.casualties import room_on_the_surface
from luckless.rules.battle.choosing import Choosing
from luckless.rules.battle.state import State
from luckless.rules.forces.army import HIT, MOST_UNITS
from luckless.rules.forces.lineup import SHIPS, Health, carryover, value_of
from luckless.rules.protocol import ATTACKER


def choosing_in(state: State) -> Choosing:
    assert state.taking
    return Choosing(state.setup, state.shots, state.health[1 - state.shots[0].volley.role], state.taking[0])


def shot_in(state: State) -> Hashable:
    """Return all that decides the ways in which the victim may take the first shot."""
    assert state.taking
    victim, later = 1 - state.shots[0].volley.role, state.shots[1:]
    aimed = tuple([(shot.volley.reach, shot.dp) for shot in later if shot.volley.role != victim])
    return state.setup.lineups[victim], state.health[victim], state.shots[0].volley.reach, state.taking[0], aimed


def weakest_first(state: State) -> Health:
    """Return the health left by keeping the most firepower and a ground unit, which is often the best way."""
    choosing = choosing_in(state)
    lineup = choosing.lineup

    def worth_keeping(i: int) -> tuple[bool, int, int]:
        stack, can_capture = lineup.stacks[i], lineup.role == ATTACKER and i in lineup.ground
        is_the_last = can_capture and lineup.count(choosing.health, lineup.ground) == 1
        return is_the_last, -1 if stack.first_hit else value_of(stack.unit, lineup.role), stack.price

    while choosing.dp and (legal := choosing.legal()):
        choosing.pick(min(legal.values(), key=worth_keeping))
    return choosing.health


class CasualtyOptions:
    """Lists the ways to take a shot. It remembers the legal picks for the rest of one fight."""

    def __init__(self, spend: Progress) -> None:
        self._spend = spend
        self._legal: dict[Hashable, dict[Hashable, list[int]]] = defaultdict(dict)

    def to_take(self, state: State, is_worth_trying: Callable[[Health, int], bool]) -> list[Health]:
        """Return each health that legal picks can leave. Those that are not worth trying are followed no further.

        That is asked of each health on the way, with the DP that are still to be taken.
        """
        choosing = choosing_in(state)
        lineup = choosing.lineup
        known = self._legal[lineup, choosing.reach]
        # The picks depend on which stacks are there or damaged, and on how many two-hit ships have been hit.
        counted_to = [MOST_UNITS * HIT if stack.unit.hits > 1 else 1 for stack in lineup.stacks]
        by_dp_left: dict[int, dict[Health, None]] = defaultdict(dict, {choosing.dp: {choosing.health: None}})
        while by_dp_left and (dp := max(by_dp_left)):
            healths = by_dp_left.pop(dp)
            self._spend(len(healths) / 10)
            for health in (it for it in healths if is_worth_trying(it, dp)):
                choosing.health, choosing.dp = health, dp
                has_room = choosing.reach != SHIPS or room_on_the_surface(lineup, health, dp, state.shots) > 0
                look = has_room, *map(min, health, counted_to), *map(bool, map(carryover, health))
                if look not in known:
                    known[look] = list(choosing.legal().values())
                for stack in known[look]:
                    choosing.health, choosing.dp = health, dp
                    choosing.pick(stack)
                    by_dp_left[choosing.dp][choosing.health] = None
                if not known[look]:
                    by_dp_left[0][health] = None
        return [health for health in by_dp_left[0] if is_worth_trying(health, 0)]
