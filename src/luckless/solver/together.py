"""The chance of the capture in many battles at once. Those that line up alike share one backward pass."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from luckless.progress import Progress
from luckless.rules.battle.engine import after_rounds, opening_state
from luckless.rules.forces.setup import Setup
from luckless.solver.backward import Backward
from luckless.solver.figures import CHANCE, Figure, ending
from luckless.solver.opening_fire import starts_of
from luckless.solver.tables import Pair, TableCache
from luckless.solver.threat import worth_to_the_attacker


def chances_of_taking(setups: Sequence[Setup], progress: Progress) -> list[float]:
    """Return the chance of the capture in each of these battles with luck, which differ only in their units."""
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for number, setup in enumerate(setups):
        alike[setup.lineups, setup.bombardment].append(number)
    chances = [0.0] * len(setups)
    for numbers in alike.values():
        starts = {number: starts_of(setups[number]) for number in numbers}
        pairs = dict.fromkeys(pair for own in starts.values() for pair in own)
        values, _ = values_from(setups[numbers[-1]], CHANCE, pairs, progress)
        for number, own in starts.items():
            chances[number] = min(1.0, sum([values[pair] * chance for pair, chance in own.items()]))
    return chances


def values_from(
    setup: Setup, figure: Figure, pairs: Iterable[Pair], progress: Progress, cache: TableCache | None = None
) -> tuple[dict[Pair, float], Backward | None]:
    """Return the figure's mean from each of these starts, and their backward pass if any of them needed one."""
    opening = opening_state(setup)
    verdicts = {pair: after_rounds(opening, 0, *pair) for pair in pairs}
    live = [(attacker, defender) for outcome, attacker, defender in verdicts.values() if not outcome]
    if not live:
        return {pair: figure.of(ending(setup, *verdict)) for pair, verdict in verdicts.items()}, None
    backward = Backward(setup, live, worth_to_the_attacker(setup), progress, cache)
    return {pair: backward.mean(figure, verdict) for pair, verdict in verdicts.items()}, backward
