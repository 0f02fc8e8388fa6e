"""The mean of a figure for every force of a pool, with dice or Low Luck.

All forces share one lineup, and hits turn each into another. So one backward pass answers for thousands of them.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from luckless.cores import on_every_core
from luckless.plan.search.attacks import Attacks
from luckless.progress import Progress, part_of
from luckless.rules.battle.engine import after_rounds, opening_state
from luckless.rules.battle.state import Position
from luckless.rules.forces.army import HIT, Army
from luckless.rules.forces.known import Known
from luckless.rules.forces.lineup import Health, lineup_of
from luckless.rules.forces.setup import Setup, set_up
from luckless.rules.operation.operation import as_battle
from luckless.rules.operation.scramble import scrambles, scrambling
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.backward import Backward
from luckless.solver.figures import Figure, ending, payoff_of
from luckless.solver.opening_fire import after_opening_fire
from luckless.solver.states import MOST_PAIRS_FORWARD
from luckless.solver.tables import lay_out
from luckless.solver.threat import worth_to_the_attacker

_KNOWN = Known(
    traits="attack defence hits cargo supported_by defender_loses_before lost_last transport submarine destroyer "
    "bombards deck needs_deck raids raid_bonus attack_dice defence_dice best_die lifts first_supported_by aa_value "
    "evades_aa landing_bonus",
    keys="name cash order_of_loss keep_land keep_land_units break_off_after break_off_at save_air save_transports "
    "break_off_best break_off_below spare_carriers amphibious fly_over repair",
)
_PAIRS_A_BOX, _FORCES_A_BOX = 600_000, 20_000  # before the states that only hits lead to
_MOST_PAIRS = 9_000_000  # of all passes that are under way, which keeps them within 500 MB
_PAIRS_A_STATE = 30  # that take as much memory as one state's entries

Means = NDArray[np.float64]  # with an axis for each type of unit
Counts = NDArray[np.int64]  # a row for each force


def costs_of(prices: Sequence[int], shape: Sequence[int]) -> NDArray[np.int64]:
    """Return the cost of every force, in a table with an axis for each type of unit."""
    return np.tensordot(prices, np.indices(shape), 1)


def suits_one_lineup(target: Attacks) -> bool:
    pool, defender, units = target.attacker, target.defender, target.types.units
    sent = [unit for unit, most in zip(units, target.most, strict=True) if most]
    if not (target.judge.has_luck and sent) or target.question.fleets or defender.kamikaze or defender.orders.best_play:
        return False
    lines_up_otherwise = any(" " in entry for entry in pool.orders.order_of_loss) or (pool.owners[1:] and pool.all_tech)
    if lines_up_otherwise or (not target.at_sea and any(unit.kind == "sea" for unit in sent)):
        return False
    return target.can_attack(target.most) and _KNOWN.covers(sent, [pool._replace(tech=(), owners=())])


def means_of(target: Attacks, figure_for: Callable[[Setup], Figure], progress: Progress) -> Means:
    """Return the means against the scramble that makes each lowest. A force that cannot attack has -inf."""
    pool, rules = target.attacker, target.question.rules
    army = pool.with_keys(units=target.types.counts(target.most), owners=(), tech=pool.all_tech)
    unkept = army.with_keys(keep_land=False, keep_land_units=0)
    battle = as_battle(set_up(rules.edition, unkept, target.defender, rules.house_rules, rules.luck, target.at_sea))
    setups = [scrambling(battle, aircraft).first for aircraft in scrambles(battle)] or [battle.first]
    tables = []
    for number, setup in enumerate(setups):
        table = _Table(target, setup, army)
        tables.append(table.means(figure_for(table.setup), part_of(progress, number, len(setups))))
        target.battles += tables[number].size
    means: Means = np.minimum.reduce(tables)
    return means


class _Table:
    def __init__(self, target: Attacks, setup: Setup, army: Army) -> None:
        """The `setup` keeps no unit for last. If the `army` does, its ground stacks stand at the end again."""
        self.target, self.shape, lineup = target, tuple(most + 1 for most in target.most), setup.lineups[ATTACKER]
        self._types = [target.types.names.index(stack.unit.name) for stack in lineup.stacks]  # of each stack
        self._kept, self._ground = army.orders.kept_for_last, lineup.ground if army.orders.kept_for_last else ()
        stacks = (*lineup.stacks, *(lineup.stacks[i] for i in self._ground))
        self.lineup = lineup_of(ATTACKER, stacks, setup.edition.switches, lineup.is_landing)
        self.setup = setup._replace(
            armies=(army, setup.armies[DEFENDER]),
            lineups=(self.lineup, setup.lineups[DEFENDER]),
            health=(self._healths(np.array([target.most]))[0], setup.health[DEFENDER]),
        )
        self._defence: Position = setup.health[DEFENDER], setup.lineups[DEFENDER].empty
        self._opening = opening_state(self.setup)

    def _healths(self, forces: Counts) -> list[Health]:
        units, to_keep, kept = forces[:, self._types], np.full(len(forces), self._kept), []
        for i in reversed(self._ground):
            kept.append(np.minimum(units[:, i], to_keep))
            units[:, i], to_keep = units[:, i] - kept[-1], to_keep - kept[-1]
        return list(map(tuple, (np.column_stack([units, *reversed(kept)]) * HIT).tolist()))

    def means(self, figure: Figure, progress: Progress) -> Means:
        whole = self.setup.health[ATTACKER], self.lineup.empty
        enemies = len(lay_out(self.setup, [[whole], [self._defence]], None, MOST_PAIRS_FORWARD).defence.positions)
        # Each force has a state for each of its free hits.
        states = 1 + (sum(whole[0]) - sum(whole[0][i] for i in self.lineup.real)) // HIT
        most = min(_FORCES_A_BOX, _PAIRS_A_BOX // enemies, _MOST_PAIRS // (2 * states * (enemies + _PAIRS_A_STATE)))
        means, boxes = np.empty(self.shape), list(self._boxes(most))
        pairs = means[boxes[0]].size * states * (enemies + _PAIRS_A_STATE)
        # Each pass under a threat builds on the counter-attacks that earlier ones have solved.
        at_a_time = 1 if self.setup.armies[ATTACKER].threat else max(1, _MOST_PAIRS // pairs)

        def work(box: tuple[slice, ...], progress: Progress) -> Means:
            forces = np.array(list(product(*(range(it.start, it.stop) for it in box))))
            return self._from_round_1(figure, forces, progress)

        for box, part in zip(boxes, on_every_core(work, boxes, progress, at_a_time), strict=True):
            means[box] = part.reshape(means[box].shape)
        # The pass counts the losses from the whole pool, so what stays at home is taken off.
        costs = costs_of(self.target.types.prices, self.shape)
        means = self._after_aa(means) - figure.own_loss * (costs.max() - costs)
        return np.where(self._may_attack(), means, -np.inf)

    def _boxes(self, most: int) -> Iterator[tuple[slice, ...]]:
        """Cut the forces into boxes. Hits lead out of a box only late, if it has all counts of what is lost first."""
        order = list(dict.fromkeys(self._types[i] for i in self.lineup.real if i < len(self._types)))
        inner = next(n for n in range(len(order), 0, -1) if n == 1 or prod(self.shape[i] for i in order[:n]) <= most)
        whole = [[slice(0, size)] for size in self.shape]
        for i in order[inner:]:
            whole[i] = [slice(count, count + 1) for count in range(self.shape[i])]
        return product(*whole)

    def _from_round_1(self, figure: Figure, forces: Counts, progress: Progress) -> Means:
        """Return the mean for each force, as it is once any AA has fired."""
        positions = [(health, self.lineup.empty) for health in self._healths(forces)]
        looks = (forces > 0) @ (1 << np.arange(forces.shape[1]))
        distinct, samples = np.unique(looks, return_index=True)
        verdicts = [after_rounds(self._opening, 0, positions[sample], self._defence) for sample in samples]
        starts = [(position, self._defence) for position in positions] + [(positions[0], it) for *_, it in verdicts]
        backward = Backward(self.setup, starts, worth_to_the_attacker(self.setup), progress, None, _MOST_PAIRS)
        (attack, defence), means = backward.layout, np.empty(len(forces))
        values = np.asarray(backward.values(figure)).reshape(len(attack.positions), -1)
        places = np.array(list(map(attack.place.__getitem__, positions)))
        for look, sample, verdict in zip(distinct, samples, verdicts, strict=True):
            rows, (outcome, attacker, defender) = np.flatnonzero(looks == look), verdict
            if not outcome and attacker == positions[sample]:
                means[rows] = values[places[rows], defence.place[defender]]
            elif attacker == positions[sample]:
                own, prize, theirs = map(
                    np.frombuffer, payoff_of(self.setup, figure, [positions[i] for i in rows], [defender])
                )
                means[rows] = own + theirs + ending(self.setup, *verdict).taken * prize
            else:
                means[rows] = [backward.mean(figure, backward.after(0, positions[i], self._defence)) for i in rows]
        return means

    def _after_aa(self, means: Means) -> Means:
        """Take the means once AA has fired, and return them as they are before."""
        if not self.setup.has_aa_fire:
            return means
        stacks = list(self.lineup.air)
        air = [self._types[i] for i in stacks]
        by_air = np.moveaxis(means, air, range(len(air)))
        mixed = np.zeros_like(by_air)
        for counts in product(*(range(self.shape[i]) for i in air)):
            flight = self.lineup.only({i: count * HIT for i, count in zip(stacks, counts, strict=True)})
            for left, chance in after_opening_fire(self.setup, flight, self._defence[0])[0].items():
                mixed[counts] += chance * by_air[tuple([left[i] // HIT for i in stacks])]
        return np.moveaxis(mixed, range(len(air)), air)

    def _may_attack(self) -> NDArray[np.bool_]:
        looks = [range(min(2, size)) for size in self.shape]
        by_look = np.array(list(map(self.target.can_attack, product(*looks)))).reshape([len(it) for it in looks])
        able: NDArray[np.bool_] = by_look[np.ix_(*(np.minimum(np.arange(size), 1) for size in self.shape))]
        return able
