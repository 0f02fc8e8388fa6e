"""Every way in which a side may take one shot. A search takes each as one move, whatever the order of the picks."""

from collections import defaultdict

from luckless.progress import Progress
from luckless.rules.battle.choosing import Choosing
from luckless.rules.battle.state import State
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import SHIPS, Health, value_of
from luckless.rules.protocol import ATTACKER

Picks = list[tuple[int, Health]]  # the DP that each legal pick takes, and the health after it


def choosing_in(state: State) -> Choosing:
    assert state.taking
    return Choosing(state.setup, state.shots, state.health[1 - state.shots[0].volley.role], state.taking[0])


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
    """Lists the ways to take a shot, and remembers them for the rest of one fight."""

    def __init__(self, spend: Progress) -> None:
        self._spend = spend
        self._picks: dict[object, dict[Health, Picks]] = defaultdict(dict)
        self._ways: dict[object, list[tuple[int, Health]]] = {}

    def to_take(self, state: State) -> list[tuple[int, Health]]:
        """Return the IPC value and the health that each way to take the first shot leaves, the dearest first."""
        choosing = choosing_in(state)
        stage = tuple([(shot.volley.role, shot.volley.reach, shot.dp) for shot in state.shots[1:]])
        rules = choosing.lineup, choosing.reach, stage if choosing.reach == SHIPS else None
        key = rules, choosing.health, choosing.dp
        if key not in self._ways:
            ends = self._ends(choosing, self._picks[rules])
            self._ways[key] = sorted([(choosing.lineup.worth(end), end) for end in ends], reverse=True)
        return self._ways[key]

    def _ends(self, choosing: Choosing, known: dict[Health, Picks]) -> set[Health]:
        """Return every health that a series of legal picks can leave once the shot is used up."""
        by_dp_left: dict[int, set[Health]] = defaultdict(set, {choosing.dp: {choosing.health}})
        while dp := max(by_dp_left):
            healths = by_dp_left.pop(dp)
            self._spend(len(healths) / 10)
            for health in healths:
                if dp < HIT or choosing.reach == SHIPS:  # the picks then depend on the DP that are left
                    picks = _picks(choosing, health, dp)
                else:
                    picks = known.get(health) or known.setdefault(health, _picks(choosing, health, dp))
                for taken, after in picks:
                    by_dp_left[dp - taken].add(after)
                if not picks:
                    by_dp_left[0].add(health)
        return by_dp_left[0]


def _picks(choosing: Choosing, health: Health, dp: int) -> Picks:
    choosing.health, choosing.dp, picks = health, dp, []
    for stack in choosing.legal().values():
        choosing.health, choosing.dp = health, dp
        choosing.pick(stack)
        picks.append((dp - choosing.dp, choosing.health))
    return picks
