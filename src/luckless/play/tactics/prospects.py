"""The range of a position's value for each way in which a side may take the shot that is before it."""

from luckless.play.tactics.bounds import TAKEN, Bounds
from luckless.play.tactics.planned_side import Shots, least_left
from luckless.progress import Progress
from luckless.rules.battle.fire import PoolName
from luckless.rules.battle.sequence import main_fire_is_to_come
from luckless.rules.battle.state import State
from luckless.rules.forces.lineup import Health
from luckless.rules.protocol import ATTACKER, DEFENDER

_STEPS_A_BOUND = {False: 0.3, True: 1}  # in steps of the engine: of the capture alone, and with the trade


def is_main_fire(state: State) -> bool:
    """Tell whether the shots that are being taken are the last of a round."""
    return state.shots[0].volley.pool != PoolName.AA and not main_fire_is_to_come(state)


class Prospects:
    def __init__(
        self, state: State, low: int, high: int, bounds: Bounds | None, counts_trade: bool, spend: Progress
    ) -> None:
        """The value is known to lie from `low` to `high`, whatever is picked."""
        self.who, self._reach = 1 - state.shots[0].volley.role, state.shots[0].volley.reach
        self._state, self._low, self._high, self._bounds = state, low, high, bounds
        self._counts_trade, self._spend = counts_trade, spend
        self._later = [
            tuple([(it.volley.reach, it.dp) for it in state.shots[1:] if it.dp and it.volley.role != role])
            for role in (ATTACKER, DEFENDER)
        ]
        self._settled = _trade_apart_from_the_battle(state) if bounds and counts_trade else (0, 0)

    def at_least(self, health: Health, dp: int) -> int:
        """Take the health that picks have left so far, and the DP of the shot that are still to be taken."""
        low = self._low + (self._cost(health) if self.who == DEFENDER else 0)
        if not self._bounds:
            return low
        least = self._bounds.least(*self._with(health, dp))
        if self._state.setup.armies[ATTACKER].threat:  # its gain comes off the trade, so only the capture is sure
            return low + TAKEN * (least > TAKEN // 2)
        return int(max(low, least + self._settled[0]))

    def at_most(self, health: Health, dp: int) -> int:
        high = self._high - (self._cost(health) if self.who == ATTACKER else 0)
        return int(min(high, self._bounds.most(*self._with(health, dp)) + self._settled[1])) if self._bounds else high

    def _cost(self, health: Health) -> int:
        lineup = self._state.setup.lineups[self.who]
        return lineup.worth_between(self._state.health[self.who], health) if self._counts_trade else 0

    def _with(self, health: Health, dp: int) -> tuple[list[Health], list[Shots]]:
        self._spend(_STEPS_A_BOUND[self._counts_trade])
        sides, coming = [*self._state.health], [*self._later]
        sides[self.who] = health
        if dp:
            coming[self.who] = (self._reach, dp), *coming[self.who]
        return sides, coming


def _trade_apart_from_the_battle(state: State) -> tuple[int, int]:
    """Return the least and the most that the trade would be if all who are still in the battle were lost."""
    setup, (attack, defence) = state.setup, state.setup.lineups
    trade = defence.worth(setup.health[DEFENDER]) - attack.worth(setup.health[ATTACKER])
    trade += state.before.trade if state.before else 0
    if not any(map(any, state.away)):
        return trade, trade
    attackers, defenders = state.away
    low = least_left(setup, ATTACKER, attackers) - defence.worth(defenders)
    return trade + low, trade + attack.worth(attackers) - least_left(setup, DEFENDER, defenders)
