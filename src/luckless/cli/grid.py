"""`odds` with ranges in its armies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from luckless.cli.console import note, progress_bar, write
from luckless.cli.output import Output, report_mismatches
from luckless.cli.request import Request
from luckless.errors import BadInput, KeyPath, quoted, rewording
from luckless.files import ranges
from luckless.files.merging import Spec
from luckless.forecast import Forecast, forecasts
from luckless.odds.tables import Shelf
from luckless.play.dice import new_seed
from luckless.report.grid import Axis, Sweep, sweep_of
from luckless.report.pages.odds.columns import in_order
from luckless.report.pages.odds.grid import grid_page
from luckless.resolving import described
from luckless.scenario import Campaign, Scenario

_LEADS = {"then": "Then", "counter": "Counter", "reinforce": "Joined by", "fleet": "Fleet", "enemy_fleet": "Enemy"}


def solve_grid(request: Request, axes: list[ranges.Axis], output: Output, chart: Path | None) -> None:
    if chart and len(axes) > 2:
        raise BadInput("a picture shows one range or two. Give the others as plain numbers.", where="--chart")
    spec = request.spec | ({"seed": new_seed()} if "sample" in request.spec and "seed" not in request.spec else {})
    shown = {"luck": spec.get("luck", request.settings.get("luck", "dice"))} if len(axes) > 1 else {}  # in a map
    cells = list(ranges.cells(spec | shown if output.is_page else spec, axes))
    with request.placing_errors():
        scenarios = [_scenario(request, cell) for cell in cells]
        solved = _solved(cells, scenarios)
    for notice in dict.fromkeys(notice for scenario in scenarios[-1:] for notice in scenario.notices):
        note(f"Note: {notice}")
    if output.is_page or chart:
        sweep = _sweep(
            spec, axes, [in_order(battle, shown.get("luck", request.settings.get("luck"))) for battle in solved]
        )
        if chart:
            from luckless.cli.chart import draw_grid

            draw_grid(chart, sweep._replace(cells=dict(list(sweep.cells.items())[: 1 if shown else None])))
        if output.is_page:
            write(output.drawn(grid_page(scenarios[-1], sweep, "luck" not in spec)))
    failed = False
    for scenario, battle in zip(scenarios, solved, strict=True) if "expect" in spec or not output.is_page else ():
        done = described(scenario, battle)
        write("" if output.is_page else output.result(done), flush=False)
        failed |= report_mismatches(done.data, " vs ".join(done.data["armies"][role] for role in ranges.ARMIES[:2]))
    raise SystemExit(int(failed))


@contextmanager
def _naming(cell: Spec) -> Iterator[None]:
    armies = " vs ".join(quoted(text) for _, text in list(ranges.texts_of(cell))[:2])
    with rewording(lambda error: BadInput(f"{error.why} The battle is {armies}.", *error.path, where=error.where)):
        yield


def _scenario(request: Request, cell: Spec) -> Scenario:
    try:
        return request.scenario_of(cell)
    except BadInput:
        with _naming(cell):
            raise


def _solved(cells: list[Spec], scenarios: list[Scenario]) -> list[list[Forecast]]:
    """The largest first, so that one that is too large is refused at once."""
    solved: list[list[Forecast]] = []
    shelf: Shelf = {}
    with progress_bar("Solving") as progress:
        for cell, scenario in zip(reversed(cells), reversed(scenarios), strict=True):
            assert isinstance(scenario.subject, Campaign)
            try:
                solved.append(
                    forecasts(scenario.subject, scenario.seed, lambda _: progress(len(solved) / len(cells)), shelf)
                )
            except BadInput:
                with _naming(cell):
                    raise
    return solved[::-1]


def _lead(spec: Spec, path: KeyPath) -> str:
    key = str(path[0])
    if spec.get("swap") and key not in _LEADS:
        key = "defender" if key == "attacker" else "attacker"
    return _LEADS.get(key, key.title())


def _sweep(spec: Spec, axes: list[ranges.Axis], solved: list[list[Forecast]]) -> Sweep:
    armies = [(_lead(spec, path), text) for path, text in ranges.texts_of(spec)]
    return sweep_of(armies, [Axis(f"{_lead(spec, axis.path)} {axis.unit}", axis.counts) for axis in axes], solved)
