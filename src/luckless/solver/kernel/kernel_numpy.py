"""The solver's kernel for installs without a compiler. It gives the same sums as _kernel.c, and knows no rule.

It takes many pairs of states at a time, so that a round is a product of matrices. Three grids hold a number for each
pair: at the `start` of a round, in the `middle` (between its early and late stages), and at its `end`.
"""

from math import ceil

import numpy as np

from luckless.progress import Progress
from luckless.solver import tables
from luckless.solver.kernel.lines import is_in_lines, push_lines
from luckless.solver.kernel.matrices import Array, BattleMatrices, Places, RoundMatrices, settled
from luckless.solver.tables import GOES_ON, Mass, Packed, PackedVerdicts, Payoff

_LEAST = 1e-14  # the tails of a pool's hits that a backward pass leaves out
_TIE = 1e-10
_AT_A_TIME = 100  # pairs


@np.errstate(all="ignore")  # the matrix library of some Macs warns of errors that did not happen
def push(
    first: Packed,
    second: Packed,
    quiet: bytes,
    profiles: int,
    stops: bytes,
    seeds: list[Mass],
    epsilon: float,
    progress: Progress,
) -> tuple[list[Mass], float, float]:
    """Move the chance on the `seeds` forward through a round, and through more rounds while nothing steps in.

    A pair fights on if `quiet` marks its two profiles and `stops` does not mark the pair. `profiles` counts those of
    the defender. Return the chance that stops on each pair, the sum of the chances that began a round, and a bound on
    the chance that was dropped in pieces smaller than `epsilon`.
    """
    battle = BattleMatrices(first, second, epsilon)
    one, two = battle.one, battle.two
    grids = start, _, end = np.zeros((3, one.states, two.states))
    for a, d, mass in seeds:
        start[a, d] += mass
    goes_on = np.frombuffer(quiet, bool).reshape(-1, profiles)[one.profile][:, two.profile]
    if stops:
        goes_on &= ~np.frombuffer(stops, bool).reshape(goes_on.shape)
    if is_in_lines(battle):
        rounds, dropped = push_lines(battle, start, end, goes_on, epsilon, progress)
    else:
        rounds, dropped = _push_levels(battle, grids, goes_on, epsilon, progress)
    attackers, defenders = (end * ~goes_on).nonzero()
    exits = zip(attackers.tolist(), defenders.tolist(), end[attackers, defenders].tolist(), strict=True)
    return list(exits), float(rounds), float(dropped)


def _push_levels(
    battle: BattleMatrices, grids: Array, goes_on: Places, epsilon: float, progress: Progress
) -> tuple[float, float]:
    (start, middle, end), rounds, dropped = grids, 0.0, 0.0
    for rows in battle.one.levels():
        while (waiting := start[rows] + middle[rows] + end[rows] * goes_on[rows]).max() >= epsilon:
            a, d = (waiting >= epsilon).nonzero()
            for some in np.array_split(np.arange(len(a)), ceil(len(a) / _AT_A_TIME)):
                begun, lost = _fight(battle, a[some] + rows.start, d[some], goes_on, grids)
                rounds, dropped = rounds + begun, dropped + lost
        dropped += waiting.sum()
        progress(rows.stop / battle.one.states)
    return rounds, dropped


def _fight(battle: BattleMatrices, a: Places, d: Places, quiet: Places, grids: Array) -> tuple[float, float]:
    """Move all the chance on these pairs on to later ones. Return how much began a round, and how much was dropped."""
    (start, middle, end), fire, goes_on = grids, RoundMatrices(battle, a, d), quiet[a, d]
    again = (fire.early_here @ fire.late_here if fire.early else fire.late_here) * goes_on
    arriving = start[a, d] + goes_on * (end[a, d] + middle[a, d] @ fire.late_here)
    begun = settled(again, arriving)
    halfway = middle[a, d] + (begun @ fire.early_here if fire.early else begun)
    dropped = halfway @ fire.late.dropped
    fire.late.add_to(end, halfway)
    if fire.early:
        fire.early.add_to(middle, begun)
        dropped += begun @ fire.early.dropped
    start[a, d] = middle[a, d] = end[a[goes_on], d[goes_on]] = 0
    if fire.struck:
        late, pair, chance = fire.struck
        late.add_to(end, begun[pair] * chance)
        dropped += (begun[pair] * chance) @ late.dropped
    return begun.sum(), dropped


@np.errstate(all="ignore")
def pull(
    first: Packed,
    second: Packed,
    verdicts: PackedVerdicts,
    profiles: int,
    payoff: Payoff,
    later: bytes,
    stops: bytearray,
    rule: int,
    lowest: float,
    progress: Progress,
) -> bytes:
    """Return the value of each pair of states as a round begins, as C doubles.

    `later` holds those values for the next round, or is empty if all rounds from here on are alike. `stops` marks the
    pairs from which the attacker breaks off after the round, and is empty if it never does. Unless the `rule` is
    AS_GIVEN, this pass sets those marks: where leaving is worth more, or where the value is below `lowest`.
    """
    battle = BattleMatrices(first, second, _LEAST)
    one, two = battle.one, battle.two
    start, middle, end = np.zeros((3, one.states, two.states))
    both_verdicts = np.frombuffer(verdicts.verdicts, np.intc).reshape(-1, profiles, 2, 3).tolist()
    thinned_one = np.frombuffer(verdicts.thinned_attackers, np.intc).reshape(-1, one.states)
    thinned_two = np.frombuffer(verdicts.thinned_defenders, np.intc).reshape(-1, two.states)
    gain_one, prize, gain_two = (np.frombuffer(values).tolist() for values in payoff)
    onward = np.frombuffer(later).reshape(start.shape) if later else start

    def after_verdict(verdict: list[int], a: int, d: int) -> float:
        kind, thins_one, thins_two = verdict
        a = a if thins_one < 0 else thinned_one.item(thins_one, a)
        d = d if thins_two < 0 else thinned_two.item(thins_two, d)
        if kind == GOES_ON:
            return float(onward[a, d])
        return float(gain_one[a] + gain_two[d] + (prize[a] if kind == tables.ENDS_WITH_THE_PRIZE else 0))

    def after_the_round(a: int, d: int, changed: float, unchanged: float) -> float:
        (on, off), pair = both_verdicts[one.profile.item(a)][two.profile.item(d)], a * two.states + d
        value = changed / (1 - unchanged) if not later and on == [GOES_ON, -1, -1] else after_verdict(on, a, d)
        if stops and off[0] != tables.NO_CHOICE:
            leaving = after_verdict(off, a, d)
            if rule != tables.AS_GIVEN:
                stops[pair] = value < (lowest if rule == tables.IF_BELOW else leaving) - _TIE
            return leaving if stops[pair] else value
        return value

    for a in reversed(range(one.states)):
        for beyond in range(two.states, 0, -_AT_A_TIME):
            some = slice(max(0, beyond - _AT_A_TIME), beyond)
            attackers, d = np.full(some.stop - some.start, a), np.arange(some.start, some.stop)
            fire, ends, middles = RoundMatrices(battle, attackers, d), end[a, some], middle[a, some]
            # The values of these pairs are still 0. Each adds what the later ones among them bring, as those are found.
            hits, struck = fire.late.means(end).tolist(), fire.early.means(middle) if fire.early else np.zeros(len(d))
            aimed_here = np.zeros_like(fire.late_here)
            if fire.struck:
                aimed, pair, chance = fire.struck
                np.add.at(struck, pair, chance * aimed.means(end))
                np.add.at(aimed_here, pair, chance[:, None] * aimed.among(attackers, d))
            for i in reversed(range(len(d))):
                hit, changed = hits[i] + float(fire.late_here[i] @ ends), 0.0
                late, early = fire.late_here.item(i, i), 1.0  # the chance that each stage changes nothing
                if fire.early:
                    early = fire.early_here.item(i, i)
                    changed = float(struck[i] + fire.early_here[i] @ middles + aimed_here[i] @ ends)
                changed += early * hit
                ends[i] = value = after_the_round(a, some.start + i, changed, early * late)
                middles[i], start[a, some.start + i] = hit + late * value, changed + early * late * value
        progress(1 - a / one.states)
    return start.tobytes()
