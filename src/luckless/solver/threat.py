"""What a threat gains under dice or Low Luck, and so what an attack is worth."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache

from luckless.rules.aftermath import Aftermath
from luckless.rules.battle.engine import after_rounds, opening_state
from luckless.rules.forces.army import Threat
from luckless.rules.forces.setup import Rules, Setup
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.rules.threat import counter_attack, gain_from, prize_of
from luckless.solver.backward import Backward
from luckless.solver.figures import TRADE, Figure, Gains
from luckless.solver.merging import in_one_battle
from luckless.solver.opening_fire import starts_of


def worth_to_the_attacker(setup: Setup) -> Figure:
    """Return the net: the trade, plus on land the territory's value, less any threat's gain."""
    attacker = setup.armies[ATTACKER]
    prize = prize_of(setup, attacker)
    return TRADE._replace(
        prize=prize, threat=gains_of(attacker.threat, setup.rules, prize) if attacker.threat else None
    )


@lru_cache(maxsize=16)
def gains_of(threat: Threat, rules: Rules, prize: int) -> Gains:
    """Return what the threat gains after captures under these rules. It remembers its answers."""
    return _CounterAttacks(threat, prize).gains


def _holders_of(held: Aftermath) -> Hashable:
    """Return all that decides who meets the counter-attack. Of the captors of a territory, only ground units stay."""
    lineup, _, health, _, bills = held.sides[held.holder]
    staying = tuple([health[i] for i in lineup.ground]) if held.captured else health
    return lineup, staying, bills, held.setup.guns


class _CounterAttacks:
    def __init__(self, threat: Threat, prize: int) -> None:
        self._threat, self._prize = threat, prize
        self._battle_of: dict[Hashable, Hashable] = {}
        self._gains: dict[Hashable, float] = {}

    def gains(self, captures: Sequence[Aftermath]) -> list[float]:
        """One backward pass serves all the captors that have not been attacked before."""
        looks, battle_of = list(map(_holders_of, captures)), {}
        new: dict[int, dict[Hashable, Setup]] = defaultdict(dict)  # by their guns
        for look, held in zip(looks, captures, strict=True):
            if look not in self._battle_of:
                battle = counter_attack(held, self._threat, self._prize)
                battle_of[look] = key = battle.lineups, battle.health, battle.guns
                if key not in self._gains:
                    new[battle.guns][key] = battle
        for alike in new.values():
            self._gains.update(zip(alike, map(gain_from, self._worth_of(list(alike.values()))), strict=True))
        self._battle_of |= battle_of  # only now, in case the solving was stopped
        return [self._gains[self._battle_of[look]] for look in looks]

    def _worth_of(self, battles: list[Setup]) -> list[float]:
        whole, defences = in_one_battle(battles)
        attackers, largest = whole.health
        starts = [starts_of(whole._replace(health=(attackers, defence))) for defence in defences]
        worth, lineup = TRADE._replace(prize=self._prize), whole.lineups[DEFENDER]
        opening = opening_state(whole)
        begun = dict.fromkeys(after_rounds(opening, 0, *pair)[1:] for each in starts for pair in each)
        backward = Backward(whole, begun, worth)
        # The pass counts the defence's losses from the largest.
        means = (backward.means(worth, each) for each in starts)
        return [mean - lineup.worth_between(largest, defence) for mean, defence in zip(means, defences, strict=True)]
