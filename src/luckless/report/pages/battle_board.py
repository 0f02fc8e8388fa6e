"""The battle board: each side's units in columns, by the number that they hit on."""

from collections import defaultdict
from collections.abc import Sequence

from luckless.report.page import Grid, Line, Page, Span, Words, styled
from luckless.report.pages.arithmetic import with_gauges
from luckless.report.powers import side_label
from luckless.rules.battle.fire import PoolName
from luckless.rules.battle.state import State
from luckless.rules.counts import Counts, added, without
from luckless.rules.forces.firepower import terms_of
from luckless.rules.forces.setup import StageKind
from luckless.rules.protocol import ROLES


def battle_board(state: State) -> Page:
    """Draw both sides as they stand. Without dice, the columns would say less than the gauges do."""
    setup = state.setup
    if setup.kind == StageKind.RAID:
        return []
    labels = [side_label(setup, role) for role in range(len(ROLES))]
    if setup.luck == "none":
        width = 2 + max(len(label.text) for label in labels)
        sides = (with_gauges(setup, role, health) for role, health in enumerate(state.health))
        pairs = zip(labels, sides, strict=True)
        lines = [Line(side, "", label.text.ljust(width), f"bold {label.style}") for label, side in pairs if side]
        return [*lines, *_hit_once(state)]
    columns = [_by_value(state, role) for role in range(len(ROLES))]
    values = sorted({*columns[0], *columns[1]}, key=lambda value: (not value, value))
    rows: list[list[Words]] = []
    for label, own in zip(labels, columns, strict=True):
        cells = (setup.edition.spell(own[value], short=True) if value in own else "" for value in values)
        rows += (
            [[[Span(label.text, f"bold {label.style}")], *(styled(cell, label.style) for cell in cells)]] if own else []
        )
    grid = Grid(["Hits on", *(str(value or "no die") for value in values)], rows)
    return [grid, *_hit_once(state), *_firing_back(state, columns)] if rows else []


def _hit_once(state: State) -> Page:
    sides = zip(state.setup.lineups, state.health, strict=True)
    return _note(state, "Hit once", [lineup.hit_once(lineup.counts(health), health) for lineup, health in sides])


def _firing_back(state: State, columns: Sequence[dict[int, dict[str, int]]]) -> Page:
    sides = zip(columns, state.setup.lineups, state.health, strict=True)
    lost = [without(added(*own.values()), lineup.counts(health)) for own, lineup, health in sides]
    return _note(state, "Lost, with a last shot", lost)


def _note(state: State, what: str, sides: Sequence[Counts]) -> Page:
    setup = state.setup
    parts = [
        f"{side_label(setup, role).text}'s {setup.edition.spell(it, short=True)}" for role, it in enumerate(sides) if it
    ]
    return [Line(f"{what}: {'; '.join(parts)}.", "dim")] if parts else []


def _by_value(state: State, role: int) -> dict[int, dict[str, int]]:
    """Sort a side's units by their value. Casualties that have yet to fire back are still among them."""
    lineup, health = state.setup.lineups[role], state.health[role]
    volleys = (
        volley
        for volley in state.unrolled
        if volley.role == role and volley.pool not in (PoolName.AA, PoolName.KAMIKAZE)
    )
    aimed = [term for volley in volleys for term in volley.terms]
    standing = (term for term in terms_of(lineup, lineup.shooters, health) if all(term.unit != t.unit for t in aimed))
    columns: dict[int, dict[str, int]] = defaultdict(dict)
    for unit, count, value, _ in (term for term in (*aimed, *standing) if term.units and term.value):
        columns[value] = added(columns[value], {unit.name: count})
    idle = without(without(lineup.counts(health), lineup.cargo(health)), added(*columns.values()))
    return {**columns, 0: idle} if idle else dict(columns)
