"""The kernel of best play for installs without a compiler. It gives the same sums as _choices.c, and knows no rule."""

from array import array

import numpy as np
from numpy.typing import NDArray

from luckless.progress import Progress
from luckless.solver.kernel.matrices import Array
from luckless.solver.kernel.packed import EARLY, END, LATE, MIDDLE, START, BreakOffRule, Exit, PackedRound, PackedSide
from luckless.solver.tables import ENDS_WITH_THE_PRIZE, GOES_ON, IF_BELOW, NO_CHOICE, Payoff

_BREAK_OFF_TIE = 1e-10
_MINOR = 1e-6  # the weight of the second figure in a regret

Ints = NDArray[np.intc]


class _Side:
    def __init__(self, packed: PackedSide) -> None:
        def ints(data: bytes) -> Ints:
            return np.frombuffer(data, np.intc)

        self.states, self.view, self.profile = (
            packed.states,
            ints(packed.views).tolist(),
            ints(packed.profiles).tolist(),
        )
        self.fire = ints(packed.fire).reshape(self.states, 2, -1).tolist()
        cuts = ints(packed.volley_starts)[1:-1]
        rolls, chances = np.split(ints(packed.volley_rolls), cuts), np.split(np.frombuffer(packed.volley_chances), cuts)
        self.volleys = list(zip(rolls, chances, strict=True))
        self.options, starts = ints(packed.lists), ints(packed.list_starts)
        choices = ints(packed.choices).reshape(self.states, -1)
        self.starts, self.sizes = starts[choices], starts[choices + 1] - starts[choices]
        self.is_unharmed = self.options[self.starts] == np.arange(self.states)[:, None]

    def entries(self, state: int, rolls: Ints) -> Ints:
        """Return a row of places in `options` for each roll. A short list is filled up with its last."""
        sizes = self.sizes[state, rolls, None]
        places: Ints = self.starts[state, rolls, None] + np.minimum(np.arange(sizes.max()), sizes - 1)
        return places


class _Round:
    def __init__(self, packed: PackedRound) -> None:
        self.packed, self.one, self.two = packed, _Side(packed.attack), _Side(packed.defence)
        self.shape = self.one.states, self.two.states
        self.values = np.frombuffer(packed.values).reshape(3, 2, *self.shape)
        self.verdicts = np.frombuffer(packed.verdicts.verdicts, np.intc).reshape(-1, packed.profiles, 2, 3).tolist()
        maps = zip(packed.verdicts[1:], self.shape, strict=True)
        self.thinned = [np.frombuffer(data, np.intc).reshape(-1, states) for data, states in maps]
        self._best: dict[int, tuple[int, Array]] = {}  # by stage, for one state of the attacker

    def pick(self, values: Array) -> Ints:
        """Take both figures of options that run along the last axis, and return the place of the first best."""
        (first, second), (near, as_near) = values, self.packed.tie
        second = np.where(first >= first.max(-1, keepdims=True) - near, second, -np.inf)
        places: Ints = (second >= second.max(-1, keepdims=True) - as_near).argmax(-1)
        return places

    def attackers_options(self, a: int, stage: int, roll: int) -> tuple[Ints, Array, Ints]:
        """Return the states to pick from, their values against each state of the defender, and the best of each."""
        start = self.one.starts[a, roll]
        states = self.one.options[start : start + self.one.sizes[a, roll]]
        values = self.values[stage + 1][:, states].transpose(0, 2, 1)
        return states, values, self.pick(values)

    def best_after(self, a: int, stage: int) -> Array:
        """Return for each roll the attacker's best against each state. Without a hit it is 0: that line is not done."""
        if self._best.get(stage, (None,))[0] != a:
            best, every = np.zeros((self.one.starts.shape[1], 2, self.two.states)), np.arange(self.two.states)
            for roll in np.flatnonzero(~self.one.is_unharmed[a]).tolist():
                _, values, picks = self.attackers_options(a, stage, roll)
                best[roll] = values[:, every, picks]
            self._best[stage] = a, best.reshape(len(best), -1)
        return self._best[stage][1]

    def volleys(self, a: int, d: int, stage: int) -> tuple[tuple[Ints, Array], tuple[Ints, Array]]:
        one, two = self.one, self.two
        return one.volleys[one.fire[a][stage][two.view[d]]], two.volleys[two.fire[d][stage][one.view[a]]]

    def has_early_fire(self, a: int, d: int) -> bool:
        return bool(self.one.fire[a][EARLY][self.two.view[d]] or self.two.fire[d][EARLY][self.one.view[a]])

    def no_change(self, a: int, d: int, stage: int) -> float:
        if stage == EARLY and not self.has_early_fire(a, d):
            return 1.0
        (rolls, chances), (replies, reply_chances) = self.volleys(a, d, stage)
        return float((chances @ self.two.is_unharmed[d, rolls]) * (reply_chances @ self.one.is_unharmed[a, replies]))

    def defenders_options(self, a: int, d: int, stage: int) -> tuple[Ints, Array, Ints]:
        """Return for each of the attacker's rolls the places of the options, their values, and which is best."""
        (rolls, _), (replies, chances) = self.volleys(a, d, stage)
        means = (chances @ self.best_after(a, stage)[replies]).reshape(2, -1)
        means += (chances @ self.one.is_unharmed[a, replies]) * self.values[stage + 1, :, a]
        places = self.two.entries(d, rolls)
        values = means[:, self.two.options[places]]
        return places, values, self.pick(-values) if places.shape[1] > 1 else np.zeros(len(rolls), np.intc)

    def after_stage(self, a: int, d: int, stage: int) -> Array:
        """This pair's own value is still 0 in the grid, so "no change" is left out."""
        _, values, picks = self.defenders_options(a, d, stage)
        (_, chances), _ = self.volleys(a, d, stage)
        mean: Array = values[:, np.arange(len(picks)), picks] @ chances
        return mean

    def verdicts_on(self, a: int, d: int) -> list[list[int]]:
        both: list[list[int]] = self.verdicts[self.one.profile[a]][self.two.profile[d]]
        return both

    def repeats(self, verdict: list[int]) -> bool:
        return self.packed.is_last and verdict == [GOES_ON, -1, -1]

    def thin(self, verdict: list[int], a: int, d: int) -> tuple[int, int]:
        (_, one, two), (attackers, defenders) = verdict, self.thinned
        return a if one < 0 else attackers.item(one, a), d if two < 0 else defenders.item(two, d)


@np.errstate(all="ignore")  # the matrix library of some Macs warns of errors that did not happen
def solve(
    packed: PackedRound,
    payoffs: tuple[Payoff, Payoff],
    sequel: bytes,
    later: bytearray,
    break_off: BreakOffRule,
    progress: Progress,
) -> None:
    """Fill in the round's values and stops. `later` has the values of the next round, which may be this one.

    A `sequel` adds to the `payoffs`. It has both figures for each pair, if it ends by itself and if by a break-off.
    """
    game = _Round(packed)
    onward = np.frombuffer(later).reshape(game.values.shape)[START]
    gain_one, prize, gain_two = (np.array([np.frombuffer(it) for it in part]).T for part in zip(*payoffs, strict=True))
    sequels = np.frombuffer(sequel).reshape(*game.shape, 2, 2) if sequel else None

    def after_verdict(a: int, d: int, breaking_off: int) -> Array:
        verdict, more = game.verdicts_on(a, d)[breaking_off], 0 if sequels is None else sequels[a, d, breaking_off]
        a, d = game.thin(verdict, a, d)
        if verdict[0] == GOES_ON:
            value: Array = onward[:, a, d]
        else:
            value = gain_one[a] + gain_two[d] + (verdict[0] == ENDS_WITH_THE_PRIZE) * prize[a] + more
        return value

    for a in reversed(range(game.one.states)):
        for d in reversed(range(game.two.states)):
            early, late, hit = game.no_change(a, d, EARLY), game.no_change(a, d, LATE), game.after_stage(a, d, LATE)
            changed = game.after_stage(a, d, EARLY) + early * hit if game.has_early_fire(a, d) else hit
            on, off = game.verdicts_on(a, d)
            end = changed / (1 - early * late) if game.repeats(on) else after_verdict(a, d, 0)
            if packed.stops and off[0] != NO_CHOICE:
                leaving, (rule, by, lowest) = after_verdict(a, d, 1), break_off
                stops = bool(end[by] < (lowest if rule == IF_BELOW else leaving[by]) - _BREAK_OFF_TIE)
                packed.stops[a * game.two.states + d], end = stops, leaving if stops else end
            values = game.values[:, :, a, d]
            values[START], values[MIDDLE], values[END] = changed + early * late * end, hit + late * end, end
        progress(1 - a / game.one.states)


@np.errstate(all="ignore")
def follow(
    packed: PackedRound,
    now: "array[float]",
    next_round: "array[float]",
    regrets: "tuple[array[float], array[float]]",
    progress: Progress,
) -> tuple[list[Exit], float]:
    """Push the chance that is on each pair `now` through the solved round. Return its endings, and the mean rounds.

    What fights on is added to `next_round`, which for the last is the same array. Each option in a side's lists has its
    `regrets` raised by what it would have cost, times the chance that it was on offer.
    """
    game, exits, rounds = _Round(packed), list[Exit](), 0.0
    start, onward = (np.frombuffer(it).reshape(game.shape) for it in (now, next_round))
    grids, (own, theirs) = np.zeros((2, *game.shape)), map(np.frombuffer, regrets)
    middle, end = grids

    def push(a: int, d: int, stage: int, mass: float, aside: Array) -> None:
        (rolls, chances), (replies, reply_chances) = game.volleys(a, d, stage)
        (places, values, picks), every = game.defenders_options(a, d, stage), np.arange(len(rolls))
        first, second = values - values[:, every, picks, None]
        is_listed = np.arange(places.shape[1]) < game.two.sizes[d, rolls, None]
        np.add.at(theirs, places[is_listed], (mass * chances[:, None] * (first + _MINOR * second))[is_listed])
        line = np.bincount(game.two.options[places[every, picks]], mass * chances, game.two.states)
        is_unharmed, kept = game.one.is_unharmed[a, replies], grids[stage, a, d]
        aside[replies[~is_unharmed]] += reply_chances[~is_unharmed, None] * line
        grids[stage, a] += (reply_chances @ is_unharmed) * line
        grids[stage, a, d] = kept

    def push_picks(a: int, stage: int, aside: Array) -> None:
        every = np.arange(game.two.states)
        for roll in np.flatnonzero(aside.any(axis=1)).tolist():
            states, values, picks = game.attackers_options(a, stage, roll)
            first, second = values[:, every, picks, None] - values
            own[(at := game.one.starts[a, roll]) : at + len(states)] += aside[roll] @ (first + _MINOR * second)
            grids[stage, states[picks], every] += aside[roll]

    for a in range(game.one.states):
        aside = np.zeros((2, game.one.starts.shape[1], game.two.states))
        for d in (d for d in range(game.two.states) if start[a, d] or middle[a, d] or end[a, d]):
            stops = packed.stops[a * game.two.states + d] if packed.stops else 0
            verdict, early, late = (
                game.verdicts_on(a, d)[stops],
                game.no_change(a, d, EARLY),
                game.no_change(a, d, LATE),
            )
            stays, begun = not stops and game.repeats(verdict), start.item(a, d)
            begun = (begun + end.item(a, d) + late * middle.item(a, d)) / (1 - early * late) if stays else begun
            rounds, halfway = rounds + begun, middle.item(a, d) + early * begun
            leaving = 0 if stays else end.item(a, d) + late * halfway
            if game.has_early_fire(a, d):
                push(a, d, EARLY, begun, aside[EARLY])
            push(a, d, LATE, halfway, aside[LATE])
            if verdict[0] == GOES_ON:
                onward[game.thin(verdict, a, d)] += leaving
            elif leaving:
                exits.append((a, d, stops, leaving))
        for stage in (EARLY, LATE):
            push_picks(a, stage, aside[stage])
        progress((a + 1) / game.one.states)
    return exits, rounds
