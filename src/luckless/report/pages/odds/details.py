"""What --details adds to the odds of a battle."""

from luckless.odds.forecast import Forecast
from luckless.report.page import GAP, Grid, Line, Page, Span, plain
from luckless.report.pages.odds.columns import Columns, Row
from luckless.report.words import LUCK, PLACES, counted, in_short, percent, side_line
from luckless.rules.battle.fire import opening_power
from luckless.rules.forces.lineup import hit_points
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES

_UNIT_BANDS, _TRADE_BANDS = 5, 9


def details_page(columns: Columns[Forecast]) -> Page:
    setup = columns.solved[0].setup
    page = columns.table("Mean survivors", _survivors(columns, ATTACKER) + _survivors(columns, DEFENDER))
    if setup.is_a_flight:
        return page + columns.chart("Units left", _units_left(columns, ATTACKER))
    page = [GAP, *(_strength(columns, role) for role in (ATTACKER, DEFENDER)), *page]
    page += columns.table(f"Left if it {'wins' if setup.at_sea else 'captures'}", _left_if_taken(columns))
    page += [block for forecast in columns.solved for block in _likeliest(forecast)]
    page += columns.chart("Units left", _units_left(columns, ATTACKER) + _units_left(columns, DEFENDER))
    return page + columns.chart("IPC trade", columns.bars(lambda f: f.first.trade, _TRADE_BANDS, "attacker", "+"))


def _strength(columns: Columns[Forecast], role: int) -> Line:
    first = columns.solved[0]
    battles = [odds.setup for odds in (*first.before, first.first)]
    parts = (
        f"power {opening_power(setup, role)}, {counted(hit_points(setup.health[role]), 'hit point')}"
        + (f" {PLACES[setup.kind]}" if first.before else "")
        for setup in battles
    )
    return side_line(ROLES[role].title(), "; ".join(parts), ROLES[role])


def _by_side(role: int, rows: list[Row]) -> list[Row]:
    """Indent a side's rows, and put its name before the first."""
    leads = (Span(f"{'' if number else ROLES[role].title():<9}", ROLES[role]) for number in range(len(rows)))
    return [[[lead, Span(plain(label))], *cells] for lead, (label, *cells) in zip(leads, rows, strict=True)]


def _at_the_start(columns: Columns[Forecast], role: int) -> dict[str, str]:
    setup = columns.solved[0].setup
    start = setup.lineups[role].counts(setup.health[role])
    return {name: f"of {unit.counted(start[name])}" for name, unit in setup.edition.units.items() if name in start}


def _survivors(columns: Columns[Forecast], role: int) -> list[Row]:
    means = [forecast.first.sides[role].survivors for forecast in columns.solved]
    units = _at_the_start(columns, role).items()
    return _by_side(role, [[label, *(f"{each.get(name, 0):.1f}" for each in means)] for name, label in units])


def _left_if_taken(columns: Columns[Forecast]) -> list[Row]:
    means = [forecast.first.left_if_taken for forecast in columns.solved]
    units = _at_the_start(columns, ATTACKER).items() if any(means) else ()
    rows: list[Row] = [[text, *(f"{each.get(name, 0):.1f}" if each else "-" for each in means)] for name, text in units]
    return _by_side(ATTACKER, rows)


def _likeliest(forecast: Forecast) -> Page:
    edition, likeliest, rows = forecast.setup.edition, forecast.first.likeliest, []
    for own, enemy, chance in likeliest:
        other = 1 - chance if len(likeliest) > 1 or chance < 1 - 1e-12 else 0
        rows.append([percent(chance, other, forecast.is_exact), in_short(edition, own), in_short(edition, enemy)])
    title = f"Likeliest, {LUCK[forecast.setup.luck]}"
    return [GAP, Grid([title, "Attacker has", "Defender has"], rows, "r")] if rows else []


def _units_left(columns: Columns[Forecast], role: int) -> list[Row]:
    return _by_side(role, columns.bars(lambda f: f.first.sides[role].units_left, _UNIT_BANDS, ROLES[role]))
