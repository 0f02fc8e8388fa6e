"""Every force of a pool against one target, in bulk. The engine fights only the battles that are left over."""

from collections.abc import Iterator, Sequence

import numpy as np

from luckless.plan.exhaustive.bulk import CLEARS, FOR_THE_ENGINE, GOES_ON, Bulk, IntArray, taken
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.boxes import Box, count_up_to, largest_first
from luckless.plan.search.forces import Force
from luckless.progress import Progress, unheard
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import AIRCRAFT
from luckless.rules.protocol import ATTACKER, DEFENDER

FAILED, UNKNOWN = 2**30, -(2**30)
_CHUNK = 40_000  # forces at a time, so that their arrays stay in the processor's cache

Forces = list[IntArray]  # a count for each unit type


def chunks(most: Force, progress: Progress = unheard, size: int | None = None) -> Iterator[tuple[Box, Forces]]:
    """Yield all forces up to `most`, the largest boxes first. Within one, the last type runs fastest."""
    inner = next(n for n in range(len(most), -1, -1) if count_up_to(most[:n]) <= (size or _CHUNK))
    grid = [axis.ravel() for axis in np.indices([count + 1 for count in most[:inner]], np.int16)]
    for outer in largest_first(most[inner:], progress):
        box = Box((*[0] * inner, *outer), (*most[:inner], *outer))
        yield box, [*grid, *(np.full(count_up_to(most[:inner]), count, np.int16) for count in outer)]


def cost_of(forces: Forces, prices: Sequence[int]) -> IntArray:
    return sum(
        (counts.astype(np.int32) * price for counts, price in zip(forces, prices, strict=True)), np.zeros(1, np.int32)
    )


def force_at(forces: Forces, row: int) -> Force:
    return tuple([int(counts[row]) for counts in forces])


def in_order(rows: IntArray, forces: Forces, *ranks: IntArray) -> IntArray:
    """Sort the rows by these ranks, and then by `tie_break`."""
    chosen = [counts[rows] for counts in forces]
    return rows[np.lexsort([*chosen, sum(chosen, np.zeros(len(rows), int)), *(rank[rows] for rank in reversed(ranks))])]


class Exhaustive:
    """Fights arrays of forces, of up to `most_units` each, against a target that `suits_bulk`."""

    def __init__(self, target: Attacks, most_units: int, strafes: bool = False) -> None:
        self.target, self._most_units, self._strafes = target, most_units, strafes
        units = target.types.units
        self._ships = [i for i, unit in enumerate(units) if unit.kind == "sea" and not target.at_sea]
        self._keepable = target.in_order_of_loss(target.ground) if target.keeps_land else []
        self._bulks: dict[Force, Bulk] = {}

    def losses(self, forces: Forces) -> IntArray:
        """Return what each force loses in taking the target, or FAILED."""
        target, losses = self.target, np.full(len(forces[0]), FAILED, np.int32)
        for rows, bulk, health in self._groups(forces, losses, target.ground if not target.at_sea else None):
            attack, worth = bulk.sides[ATTACKER], bulk.sides[ATTACKER].price(health)
            for ongoing in bulk.rounds(health):
                losses[rows[ongoing.rows[ongoing.verdict == FOR_THE_ENGINE]]] = UNKNOWN
                if (cleared := ongoing.verdict == CLEARS).any():
                    won = ongoing._replace(health=ongoing.health[:1]).of(cleared)
                    left = taken(won.health[ATTACKER], attack.lineup.targets[AIRCRAFT], won.aside)
                    holds = target.at_sea or attack.holding(left) >= max(1, target.judge.hold)
                    losses[rows[won.rows]] = np.where(holds, worth[won.rows] - attack.worth(left), FAILED)
        for row in np.flatnonzero(losses == UNKNOWN).tolist():
            force = force_at(forces, row)
            losses[row] = target.loss(force) if target.succeeds(force) else FAILED
        target.battles += len(losses)
        return losses

    def best_trades(self, forces: Forces) -> IntArray:
        """Return the most that each gains by leaving a defender who holds: -FAILED if it cannot, FAILED if unknown."""
        trades = np.full(len(forces[0]), -FAILED, np.int32)
        for rows, bulk, health in self._groups(forces, trades, None):
            attack, defence = bulk.sides
            start = defence.lineup.worth(bulk.setup.health[DEFENDER]) - attack.price(health)
            for rounds, ongoing in enumerate(bulk.rounds(health)):
                trades[rows[ongoing.rows[ongoing.verdict == FOR_THE_ENGINE]]] = FAILED
                if rounds and (may_leave := ongoing.verdict == GOES_ON).any():
                    now = ongoing.of(may_leave)
                    left = taken(now.health[ATTACKER], attack.lineup.targets[AIRCRAFT], now.aside)
                    trade = start[now.rows] + attack.worth(left) - defence.worth(now.health[DEFENDER])
                    trades[rows[now.rows]] = np.maximum(trades[rows[now.rows]], trade)
        self.target.battles += len(trades)
        return trades

    def _groups(
        self, forces: Forces, verdicts: IntArray, needed: list[int] | None
    ) -> Iterator[tuple[IntArray, Bulk, list[IntArray]]]:
        """Group forces that line up alike: with the same ships beside a landing, and the same unit kept for last.

        A force needs one of the `needed` types. One with more ships than may bombard is marked for the engine.
        """
        target, size = self.target, len(forces[0])
        if needed and not (self._ships or self._keepable):  # a force without those types simply fails
            yield np.arange(size), *self._lined_up(forces)
            return

        def count(types: Sequence[int]) -> IntArray:
            return sum((forces[i] for i in types), np.zeros(size, np.int16))

        ships, ground = count(self._ships), count(target.ground)
        is_a_landing = (ships > 0) | (target.attacker.orders.amphibious and not target.at_sea)
        is_valid = (count(range(len(forces)) if needed is None else needed) > 0) & ~(is_a_landing & (ground == 0))
        verdicts[is_valid & (ships > ground)] = FAILED if self._strafes else UNKNOWN
        shape = np.zeros(size, np.int64)
        for number, i in enumerate(self._keepable, 1):
            shape[forces[i] > 0] = number
        for i in self._ships:
            shape = shape * (int(forces[i].max()) + 1) + forces[i]
        is_plain = is_valid & (ships <= ground)
        for each in np.unique(shape[is_plain]) if self._ships or self._keepable else [0]:
            if (rows := np.flatnonzero(is_plain & (shape == each))).size:
                yield rows, *self._lined_up([counts.take(rows) for counts in forces])

    def _lined_up(self, forces: Forces) -> tuple[Bulk, list[IntArray]]:
        """Two of each type stand for all, so that a unit that is kept for last has a stack of its own."""
        target, ships = self.target, {i: int(forces[i][0]) for i in self._ships}
        plenty = max(2, sum(ships.values()))
        example = tuple(
            ships.get(i, plenty * bool(counts.any() or (i in target.ground and not self._keepable)))
            for i, counts in enumerate(forces)
        )
        if example not in self._bulks:
            self._bulks[example] = Bulk(
                target.operation(example, with_owners=False).last, self._most_units, self._strafes
            )
        bulk = self._bulks[example]
        health: list[IntArray] = []
        for stack, left in zip(bulk.setup.lineups[ATTACKER].stacks, bulk.setup.health[ATTACKER], strict=True):
            counts = forces[target.types.units.index(stack.unit)].astype(bulk.kind)
            is_kept = left == HIT and len(health) == len(bulk.setup.health[ATTACKER]) - 1
            health.append(np.full(len(counts), HIT, bulk.kind) if is_kept else (counts - plenty) * HIT + left)
        return bulk, health
