"""The chance of the capture in many battles at once. Those that line up alike share one backward pass."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from luckless.odds.aa import after_aa
from luckless.odds.backward import CHANCE, Backward, Pair, ending
from luckless.progress import Progress
from luckless.rules.battle.engine import after_rounds, opening_state
from luckless.rules.forces.setup import Setup


def chances_of_taking(setups: Sequence[Setup], progress: Progress) -> list[float]:
    """For battles under dice or Low Luck that differ only in their units."""
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for number, setup in enumerate(setups):
        alike[setup.lineups, setup.bombardment].append(number)
    chances = [0.0] * len(setups)
    for numbers in alike.values():
        largest = setups[numbers[-1]]
        opening, starts = opening_state(largest), {number: starts_of(setups[number]) for number in numbers}
        fates = {pair: after_rounds(opening, 0, *pair) for own in starts.values() for pair in own}
        values = {pair: CHANCE.of(ending(largest, *fate)) for pair, fate in fates.items() if fate[0]}
        if live := {pair: fate for pair, fate in fates.items() if not fate[0]}:
            backward = Backward(largest, [fate[1:] for fate in live.values()], progress)
            values |= {pair: backward.mean(CHANCE, fate) for pair, fate in live.items()}
        for number, own in starts.items():
            chances[number] = min(1.0, sum([values[pair] * chance for pair, chance in own.items()]))
    return chances


def starts_of(setup: Setup, with_aa: bool = True) -> dict[Pair, float]:
    """The positions with which the first round may begin."""
    (attack, defence), (attackers, defenders) = setup.lineups, setup.health
    spread = after_aa(setup, attackers, defenders)[0] if with_aa else {attackers: 1.0}
    return {((health, attack.empty), (defenders, defence.empty)): chance for health, chance in spread.items()}
