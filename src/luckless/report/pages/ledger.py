"""A ledger's treasuries, queues and entries."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from luckless.game.ledger import Ledger
from luckless.report.page import GAP, Grid, Line, Page, Span, plain
from luckless.report.pages.board import in_brief
from luckless.report.words import listed, power_title
from luckless.rules.aftermath import Aftermath
from luckless.rules.counts import without
from luckless.rules.editions.edition import Edition
from luckless.rules.production import Build, Power
from luckless.rules.turn import Capture, Turn, collects

LATEST = 8


def treasuries_page(ledger: Ledger) -> Page:
    powers = ledger.powers
    columns = {"Power": list(powers), "IPC": [str(power.ipc) for power in powers.values()]}
    for heading, values in (
        ("Income", [p.income for p in powers.values()]),
        ("Limit", [p.limit for p in powers.values()]),
    ):
        if any(value is not None for value in values):
            columns[heading] = ["-" if value is None else str(value) for value in values]
    columns["Rebuilding"] = [listed(ledger.edition, power.rebuilding, "-") for power in powers.values()]
    page: Page = [Grid(list(columns), list(zip(*columns.values(), strict=True)), "l" + "r" * (len(columns) - 2))]
    for name, power in powers.items():
        if power.capital_held_by:
            page.append(
                Line(f"{power.capital_held_by} holds the capital of {name}, which neither collects nor builds.")
            )
    return page


def powers_page(ledger: Ledger) -> Page:
    page, turn = treasuries_page(ledger), ledger.turn
    return [*page, Line(f"Round {turn.round}: it is the turn of {turn.power}.", "bold")] if turn else page


def ledger_page(ledger: Ledger, latest: int = LATEST) -> Page:
    page: Page = [Line(f"Ledger, {ledger.edition.title} edition", "bold"), *powers_page(ledger)]
    if numbered := list(enumerate(ledger.entries, 1))[-latest:]:
        page += [GAP, Line("Latest entries", "bold"), *(Line(entry.what, lead=f"{n:>4}  ") for n, entry in numbered)]
    rows = [(side.title(), str(income), str(lost)) for side, (income, lost) in sides_of(ledger).items()]
    return [*page, GAP, Grid(("Side", "Income", "IPC lost so far"), rows, "lrr")] if rows else page


def sides_of(ledger: Ledger) -> dict[str, tuple[int, int]]:
    """Each side's income and losses. A power without its capital has no income."""
    sides: dict[str, tuple[int, int]] = {}
    for power in (power for power in ledger.powers.values() if power.side):
        income, lost = sides.get(power.side, (0, 0))
        sides[power.side] = income + collects(power), lost + power.lost
    return sides


def fight_entry(
    name: str, result: Aftermath, attacker: str, defenders: Sequence[str], changes: Mapping[str, tuple[Power, Power]]
) -> str:
    verb = "raids" if result.setup.raid else "invades" if result.setup.invasion else "attacks"
    text = f"{attacker} {verb} {' and '.join(defenders)}: {in_brief(result)}"
    text = f"{attacker} flies over AA" if result.setup.is_a_flight else text
    for power, (old, new) in changes.items():
        effects = [f"pays {old.ipc - new.ipc}"] if old.ipc != new.ipc else []
        if rebuilding := without(new.rebuilding, old.rebuilding):
            effects.append(f"rebuilds {result.setup.edition.spell(rebuilding)}")
        text += f"; {power} {' and '.join(effects)}" if effects else ""
    return f"{name}: {text}" if name else text


def capture_entry(capture: Capture, captor: str, holder: str) -> str:
    parts = [f"{capture.moved} of income goes from {holder} to {capture.gainer}"] if capture.moved else []
    if capture.capital_of and capture.plunder is None:
        parts.append(f"the capital of {capture.capital_of} is freed")
    elif capture.capital_of:
        parts.append(f"{captor} takes the capital of {capture.capital_of} and its {capture.plunder} IPC")
    return "; ".join(parts)


def next_entry(name: str, before: Power, after: Power, turn: Turn) -> str:
    text = f"{name} collects {after.ipc - before.ipc}: {before.ipc} to {after.ipc} IPC"
    text = f"{name} collects nothing without its capital" if before.capital_held_by else text
    return f"{text}; {f'round {turn.round} begins with ' if turn.power == turn.order[0] else 'next is '}{turn.power}"


def has_built(ledger: Ledger) -> bool:
    """Whether this turn has an entry that `build_entry` worded for its power."""
    assert ledger.turn
    this_turn = takewhile(lambda entry: not entry.moves_the_turn, reversed(ledger.entries))
    openings = tuple(f"{ledger.turn.power} {verb} " for verb in ("places", "buys", "builds"))
    return any(entry.what.startswith(openings) for entry in this_turn)


def status_line(ledger: Ledger, width: int) -> Line:
    """Whose turn it is, and then as many treasuries as fit, in the order in which the powers move."""
    names, turn, parts = list(ledger.powers), ledger.turn, []
    if turn:
        at = turn.order.index(turn.power)
        names = [*turn.order[at + 1 :], *turn.order[:at]]
        now = f"Round {turn.round}: {power_title(turn.power)}'s turn, {ledger.powers[turn.power].ipc} IPC"
        parts.append(Span(now, "bold attacker"))
    for name in names:
        cash = Span(f"{'  ' * bool(parts)}{power_title(name)} {ledger.powers[name].ipc}")
        if len(plain([*parts, cash])) > width:
            break
        parts.append(cash)
    return Line(parts)


def build_entry(edition: Edition, name: str, build: Build, purchase: Mapping[str, int]) -> str:
    parts = [f"places {edition.spell(build.rebuilt)} rebuilt"] if build.rebuilt else []
    parts += [f"buys {edition.spell(purchase)} for {build.cost}"] if purchase else []
    waiting = f"; still waiting: {edition.spell(build.power.rebuilding)}" if build.power.queue else ""
    return f"{name} {' and '.join(parts) or 'builds nothing'}{waiting}"
