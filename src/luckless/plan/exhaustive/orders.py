"""The best of thousands of orders of loss, with dice or Low Luck.

Every order is first fought roughly, over only the likeliest positions. One that already fails more often there than the
best so far does in all is out. The rest are fought again more finely, and the last few exactly.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import groupby
from typing import NamedTuple

from luckless.cores import cores, on_every_core
from luckless.plan.judges.judge import NEAR
from luckless.plan.judges.luck import merit_of
from luckless.plan.result import LossOrder
from luckless.progress import Progress, unheard
from luckless.rules.forces.lineup import Stack
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER
from luckless.solver.sieve import PackedLineup, Sieve, Sifted

_MESHES = (2e-4, 3e-5, 2e-6)  # the least piece of chance that each rough pass keeps
_EXACT = 1e-18
_SHARES = (0.5, 0.85, 0.97, 1.0)  # of the work, roughly, that is done after each pass
_PASSES_AT_A_TIME = 12  # each has a copy of the table
_LIKELY = 8  # orders that are fought exactly after each rough pass


class Entrant(NamedTuple):
    number: int  # among the orders. A tie goes to the lowest
    lineup: PackedLineup
    places: bytes  # of that lineup's stacks, in this order


def entrants_of(
    orders: Sequence[LossOrder], setup_for: Callable[[LossOrder], Setup], role: int, sieve: Sieve
) -> list[Entrant] | None:
    """Line up every order from a few that the rules line up. Return None if the rules would do otherwise."""
    default = setup_for(LossOrder())
    units = {unit.name: unit for unit in default.lineups[role].units}
    ground = {name for name, unit in units.items() if unit.kind == "ground"}
    under_aa = {name for name, unit in units.items() if unit.kind == "air" and default.has_aa_fire and role == ATTACKER}
    # Orders line up alike if they keep the same unit for last, and AA hits the same aircraft first.
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for number, (names, keep_land) in enumerate(orders):
        kept = names and keep_land and (names[-1] in ground, next(it for it in reversed(names) if it in ground))
        aircraft = tuple([it for it in names if it in under_aa]) if under_aa else ()
        alike[keep_land, kept, aircraft, not names].append(number)
    entrants = []
    for numbers in alike.values():
        first, last = orders[numbers[0]], orders[numbers[-1]]
        example = setup_for(first)
        places_in, lineup, stacks = _arranger(example, role, first), sieve.lineup_of(example), _stacks(example, role)
        if [stacks[i] for i in places_in(last)] != _stacks(setup_for(last), role):
            return None
        distinct = {places_in(orders[number]): number for number in reversed(numbers)}
        entrants += [Entrant(number, lineup, places) for places, number in distinct.items()]
    return entrants


def _stacks(setup: Setup, role: int) -> list[tuple[Stack, int]]:
    return list(zip(setup.lineups[role].stacks, setup.health[role], strict=True))


def _arranger(setup: Setup, role: int, example: LossOrder) -> Callable[[LossOrder], bytes]:
    """Free hits stay at the front, and what is lost last or kept stays at the end. The rest go by the order's names."""
    stacks, orders = setup.lineups[role].stacks, setup.armies[role].orders
    is_kept = example.keep_land and example.names and stacks[-1].unit.name != example.names[-1]
    front, by_name, end = bytearray(), defaultdict[str, bytes](bytes), defaultdict[str, bytes](bytes)
    for i, stack in enumerate(stacks[:-1] if is_kept else stacks):
        if not example.names or (stack.first_hit and not (orders.spare_carriers and stack.unit.deck)):
            front.append(i)
        else:
            (end if stack.unit.lost_last else by_name)[stack.unit.name] += bytes([i])
    kept = bytes([len(stacks) - 1] if is_kept else [])

    def places_in(order: LossOrder) -> bytes:
        last = map(end.__getitem__, order.names) if end else ()
        return b"".join([front, *map(by_name.__getitem__, order.names), *last, kept])

    return places_in


def best_order(
    entrants: list[Entrant], role: int, sieve: Sieve, found: Callable[[int], None], progress: Progress
) -> int:
    """Return the number of the best order. Each that is the best so far is `found`."""
    exact: dict[int, Sifted] = {}

    def fails(sifted: Sifted) -> float:
        return sifted.not_taken if role == ATTACKER else sifted.taken

    def best_with(chosen: list[Entrant], progress: Progress) -> int:
        exact.update(zip((it.number for it in chosen), _sift(sieve, chosen, _EXACT, progress), strict=True))
        best = min(exact, key=lambda number: (merit_of(role, exact[number].taken, exact[number].trade), number))
        found(best)
        return best

    def part(number: int) -> Progress:
        start = _SHARES[number - 1] if number else 0
        return lambda done: progress(start + done * (_SHARES[number] - start))

    for number, mesh in enumerate(_MESHES):
        rough = _sift(sieve, entrants, mesh, part(number))
        likely = sorted(range(len(rough)), key=lambda i: fails(rough[i]) / (rough[i].taken + rough[i].not_taken + NEAR))
        to_beat = fails(exact[best_with([entrants[i] for i in likely[:_LIKELY]], unheard)])
        entrants = [
            entrant for entrant, sifted in zip(entrants, rough, strict=True) if fails(sifted) <= to_beat + 2 * NEAR
        ]
    return best_with(entrants, part(len(_MESHES)))


def _sift(sieve: Sieve, entrants: list[Entrant], least: float, progress: Progress) -> list[Sifted]:
    most = len(entrants) // (2 * cores()) + _LIKELY
    runs = (list(run) for _, run in groupby(entrants, lambda entrant: entrant.lineup))
    batches = [run[at : at + most] for run in runs for at in range(0, len(run), most)]

    def work(batch: list[Entrant], progress: Progress) -> list[Sifted]:
        return sieve.sift(batch[0].lineup, [entrant.places for entrant in batch], least, progress)

    return [sifted for results in on_every_core(work, batches, progress, _PASSES_AT_A_TIME) for sifted in results]
