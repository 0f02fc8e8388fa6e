"""`odds` with ranges in its armies."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from typing import NoReturn

from luckless.cli.console import note, progress_bar, write
from luckless.cli.output import Output, report_mismatches
from luckless.cli.request import Request
from luckless.errors import BadInput, KeyPath
from luckless.files.merging import Spec
from luckless.files.scenarios import ranges
from luckless.kinds.odds import Solved
from luckless.odds.forecast import Forecast
from luckless.odds.summary import Probability
from luckless.pipeline import grids
from luckless.pipeline.resolving import Resolved, to_result
from luckless.play.dice import new_seed
from luckless.progress import Progress
from luckless.remarks import better_by_ignoring
from luckless.report.grid import Cell, LabelledAxis, Sweep, cells_of
from luckless.report.page import Page
from luckless.report.pages.odds.columns import in_order
from luckless.report.pages.odds.grid import grid_page
from luckless.report.pages.tactics import ignoring_page
from luckless.report.words import CAPTURED, armies_in_words, forces
from luckless.rules.forces.setup import StageKind
from luckless.rules.protocol import ATTACKER, Luck
from luckless.scenario import Campaign, Scenario
from luckless.solver.together import chances_of_taking

_LEADS = {"then": "Then", "counter": "Counter", "reinforce": "Joined by", "fleet": "Fleet", "enemy_fleet": "Enemy"}
_LEADS["threat"] = "Threat"
_AT_A_TIME = 32  # battles: each step is quicker when it is repeated, and their odds need not all be kept


class _Results:
    """Those of a grid's battles. Nothing is written until all are there, since any battle may yet be refused."""

    def __init__(self, output: Output, columns: list[str], axes: list[ranges.Axis]) -> None:
        self._output, self._columns, self._counts = output, columns, product(*(axis.counts for axis in axes))
        self._texts: list[str] = []
        self._unexpected: list[Resolved] = []

    def add(self, results: list[Resolved]) -> None:
        self._unexpected += [done for done in results if done.data.get("mismatches")]
        for done in () if self._output.is_page else results:
            self._output.swept = dict(zip(self._columns, next(self._counts), strict=True))
            self._texts.append(self._output.result(done))

    def finish(self) -> NoReturn:
        for text in self._texts:
            write(text, flush=False)
        for done in self._unexpected:
            report_mismatches(done.data, forces(done.scenario))
        raise SystemExit(1 if self._unexpected else 0)


def solve_grid(request: Request, axes: list[ranges.Axis], output: Output, chart: Path | None) -> None:
    if chart and len(axes) > 2:
        raise BadInput("a picture shows one range or two. Give the others as plain numbers.", where="--chart")
    if output.details:
        raise BadInput("this is for one battle. Leave it out, or give plain numbers.", where="--details")
    spec = dict(request.spec)
    if "sample" in spec and "seed" not in spec:
        spec["seed"] = new_seed()
    is_a_map = len(axes) > 1
    leading = spec.get("luck", request.settings.get("luck", "dice" if is_a_map else None))
    wants_results = "expect" in spec or not output.is_page
    with request.placing_errors():
        asked = spec | {"luck": leading} if is_a_map and output.is_page else spec
        battles = grids.battles_of(asked, axes, request.scenario_of)
        scenarios = [battle.scenario for battle in battles]
        figures = _at_one_go(scenarios) if is_a_map and not wants_results else None
    for notice in scenarios[-1].notices:
        note(f"Note: {notice}")
    solved: list[list[Forecast]] = []
    results = _Results(output, ranges.columns_of(axes, request.edition), axes)
    with progress_bar("Solving") as progress:
        each = iter(()) if figures else zip(scenarios, _solved(request, battles, progress), strict=True)
        while some := list(islice(each, _AT_A_TIME)):
            if output.is_page or chart:
                solved += [odds for _, odds in some]
            if wants_results:
                results.add([to_result(scenario, Solved(odds)) for scenario, odds in some])
    if output.is_page or chart:
        figures = figures or cells_of([in_order(battle, leading)[: 1 if is_a_map else None] for battle in solved])
        sweep = _sweep(request.edition.title, spec, axes, *figures)._replace(
            shows_the_net=bool(solved) and solved[0][0].has_a_net
        )
        if (site := scenarios[-1].site) and site.seen:
            there = "attacker" if spec.get("swap") else "defender"
            sweep.armies.append((there.title(), str(armies_in_words(scenarios[-1].subject)[there])))
        if chart:
            from luckless.cli.chart import draw_grid

            draw_grid(chart, sweep)
        if output.is_page:
            write(output.render(grid_page(scenarios[-1], sweep, "luck" not in spec) + _remark(scenarios, solved)))
    results.finish()


def _solved(request: Request, battles: list[grids.Battle], progress: Progress) -> Iterator[list[Forecast]]:
    with request.placing_errors():
        yield from grids.solved(battles, progress)


def _remark(scenarios: list[Scenario], solved: list[list[Forecast]]) -> Page:
    """Point to `ignore_subs` if it would do better in the last battle of the grid."""
    last = scenarios[-1].subject
    assert isinstance(last, Campaign)
    return ignoring_page(better_by_ignoring(last, solved[-1]), "In the last battle, the") if solved else []


def _at_one_go(scenarios: list[Scenario]) -> tuple[str, dict[Luck, list[Cell]]] | None:
    """Return a map's chances, found together, which is far quicker. None unless all are single land battles."""
    campaigns = [scenario.subject for scenario in scenarios if isinstance(scenario.subject, Campaign)]
    setups, last = [campaign.operations[0].last for campaign in campaigns], campaigns[-1]
    if last.then or last.counters or last.sample or setups[-1].luck == "none" or setups[-1].kind != StageKind.BATTLE:
        return None
    if last.operations[0].has_best_play or setups[-1].armies[ATTACKER].threat:
        return None
    if any(setup.at_sea for setup in setups) or not setups[-1].lineups[ATTACKER].ground:
        return None
    with suppress(BadInput), progress_bar("Solving") as progress:  # too large together, each may still do by itself
        chances = chances_of_taking(setups, progress)
        return CAPTURED, {setups[-1].luck: [Cell(Probability(chance, 1 - chance)) for chance in chances]}
    return None


def _lead(spec: Spec, path: KeyPath) -> str:
    key = str(path[0])
    if spec.get("swap") and key not in _LEADS:
        key = "defender" if key == "attacker" else "attacker"
    return _LEADS.get(key, key.title())


def _sweep(edition: str, spec: Spec, axes: list[ranges.Axis], headline: str, cells: dict[Luck, list[Cell]]) -> Sweep:
    armies = [(_lead(spec, path), text) for path, text in ranges.texts_of(spec)]
    labelled = [LabelledAxis(f"{_lead(spec, axis.path)} {axis.unit}", axis.counts) for axis in axes]
    return Sweep(edition, armies, labelled, spec.get("sample") if set(cells) != {"none"} else None, headline, cells)
