"""A grid of battles: a table for one range, a heat map for two."""

from collections.abc import Iterator
from itertools import product

from luckless.report.grid import Cell, Sweep
from luckless.report.page import GAP, SHADES, Grid, HeatMap, Line, Page, Span, Words, bar
from luckless.report.pages.odds.columns import Row
from luckless.report.words import LUCK, UNPROVEN, capital, percent, title
from luckless.scenario import Scenario

_DOUBT = "?"


def grid_page(scenario: Scenario, sweep: Sweep, has_other_lucks: bool) -> Page:
    page = title(scenario, sweep.title)
    page += [Line(text, lead=lead.ljust(9) + " ", lead_style="bold") for lead, text in sweep.armies]
    page += _table(sweep) if len(sweep.axes) == 1 else list(_maps(sweep))
    if len(sweep.axes) > 1:
        others = " --luck gives another kind." if has_other_lucks else ""
        page.append(Line(f"Per cent; ++ is over 99.5, and . is under 0.5.{others}", "dim"))
    page += [] if sweep.is_proven else [Line(f"{_DOUBT} {UNPROVEN}", "bold notice")]
    return page + ([Line(f"Sampled from {sweep.sample:,} battles each.")] if sweep.sample else [])


def _table(sweep: Sweep) -> Page:
    def cells(cell: Cell) -> list[Words]:
        drawn: list[Words] = [[bar(int(20 * cell.chance.that + 0.5), "attacker")]] if is_alone else []
        return [
            percent(*cell.chance, cell.is_exact) + ("" if cell.is_proven else _DOUBT),
            [Span(f"{cell.trade:+z.1f}", "dim")],
            *drawn,
        ]

    (axis,), is_alone = sweep.axes, len(sweep.cells) == 1
    headings = [
        word for luck in sweep.cells for word in (capital(LUCK[luck]), "net" if sweep.shows_the_net else "trade")
    ]
    rows = [
        [str(count), *(part for cell in row for part in cells(cell))]
        for count, *row in zip(axis.counts, *sweep.cells.values(), strict=True)
    ]
    return [GAP, Grid([axis.label, *headings, *([""] if is_alone else [])], rows, "r" * (1 + len(headings)))]


def _maps(sweep: Sweep) -> Iterator[Line | HeatMap]:
    """Yield a map of the last two ranges for each combination of counts in any other ranges."""
    *outer, down, across = sweep.axes
    cells = iter(next(iter(sweep.cells.values())))
    for counts in product(*(axis.counts for axis in outer)):
        fixed = "".join(f"{axis.label}: {count}. " for axis, count in zip(outer, counts, strict=True))
        yield from (GAP, Line(f"{fixed}Down: {down.label}. Across: {across.label}."))
        rows: list[Row] = [[str(count), *(_shaded(next(cells)) for _ in across.counts)] for count in down.counts]
        yield HeatMap(["", *map(str, across.counts)], rows, "r" * (1 + len(across.counts)))


def _shaded(cell: Cell) -> Words:
    chance = cell.chance.that
    text = "++" if chance >= 0.995 else "." if chance < 0.005 else str(int(100 * chance + 0.5))
    return [Span(text if cell.is_proven else text + _DOUBT, SHADES[int(chance * (len(SHADES) - 1) + 0.5)])]
