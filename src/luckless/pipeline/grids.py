"""Building and solving the battles of a grid, with the work that they have in common done once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import prod
from typing import NamedTuple

from luckless.cores import on_every_core
from luckless.errors import BadInput, quoted
from luckless.files.merging import Spec
from luckless.files.scenarios import ranges
from luckless.odds.alike import Alike, crossed, is_like
from luckless.odds.forecast import Forecast, forecasts
from luckless.progress import Progress, Watch, part_of
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.scenario import Campaign, Scenario
from luckless.solver.tables import TableCache

_WORTH_MORE_CORES = 10_000  # pairs of positions, from which the kernel has most of the work


class Battle(NamedTuple):
    spec: Spec
    scenario: Scenario
    is_like_the_last: bool

    @property
    def campaign(self) -> Campaign:
        assert isinstance(self.scenario.subject, Campaign)
        return self.scenario.subject


def _named(error: BadInput, cell: Spec) -> BadInput:
    armies = " vs ".join(quoted(text) for _, text in list(ranges.texts_of(cell))[:2])
    return BadInput(f"{error.why} The battle is {armies}.", *error.path, where=error.where)


def battles_of(spec: Spec, axes: list[ranges.Axis], build: Callable[[Spec], Scenario]) -> list[Battle]:
    """Return the battles in order. Those of the last row and the last column are built, and others if need be."""
    cells = list(ranges.cells(spec, axes))
    width = prod(len(axis.counts) for axis in axes if axis.path[0] != "attacker")
    edges: dict[int, Battle] = {}
    with suppress(BadInput):  # it is raised below, for the first battle that has it
        edges = _edges(cells, width, build)
    battles = []
    for number, cell in enumerate(cells):
        row, column = edges.get(number - number % width + width - 1), edges.get(len(cells) - width + number % width)
        if number in edges:
            battles.append(edges[number])
        elif row and column and row.is_like_the_last and column.is_like_the_last:
            battles.append(Battle(cell, row.scenario._replace(subject=crossed(row.campaign, column.campaign)), True))
        else:
            try:
                battles.append(Battle(cell, build(cell), False))
            except BadInput as error:
                raise _named(error, cell) from None
    return battles


def _edges(cells: list[Spec], width: int, build: Callable[[Spec], Scenario]) -> dict[int, Battle]:
    last, edges = Battle(cells[-1], build(cells[-1]), False), {}
    last_column, last_row = range(width - 1, len(cells), width), range(len(cells) - width, len(cells) - 1)
    for numbers, fixed in ((last_column, DEFENDER), (last_row, ATTACKER)):
        for number in numbers:
            battle = Battle(cells[number], build(cells[number]), False)
            edges[number] = battle._replace(is_like_the_last=_is_like(battle, last, fixed))
    return edges


def _is_like(battle: Battle, last: Battle, fixed: int) -> bool:
    """Tell whether the two differ only in the counts of the side that is not `fixed`, which a swap may upset."""
    own, other = (each.campaign.operations[0].first.armies[fixed] for each in (battle, last))
    is_the_same_otherwise = battle.scenario._replace(subject=last.campaign) == last.scenario
    return own == other and is_the_same_otherwise and is_like(battle.campaign, last.campaign)


def solved(battles: Sequence[Battle], progress: Progress) -> Iterator[list[Forecast]]:
    """Yield the odds of each battle in order. The largest is solved first, so that it is refused at once if need be."""
    *others, last = battles
    cache: TableCache = {}
    alike: Alike | None = None

    def solve(battle: Battle, progress: Progress) -> list[Forecast]:
        watch = Watch(_never_back(progress)).for_at_most(battle.scenario.time_limit)
        try:
            if alike and battle.is_like_the_last:
                return alike.forecasts(battle.campaign, watch)
            return forecasts(battle.campaign, battle.scenario.seed, watch, cache)
        except BadInput as error:
            raise _named(error, battle.spec) from None

    largest = solve(last, part_of(progress, 0, len(battles)))
    alike = Alike(last.campaign, cache) if last.is_like_the_last else None
    if alike and largest[-1].pairs >= _WORTH_MORE_CORES:
        yield from on_every_core(solve, others, lambda done: progress((1 + done * len(others)) / len(battles)))
    else:
        for number, battle in enumerate(others, 1):
            progress(number / len(battles))
            yield solve(battle, part_of(progress, number, len(battles)))
    yield largest


def _never_back(progress: Progress) -> Progress:
    """Each kind of luck, and each pass of the solver, counts from 0 again."""
    furthest = 0.0

    def report(done: float) -> None:
        nonlocal furthest
        furthest = max(furthest, done)
        progress(furthest)

    return report
