"""A ledger's treasuries, queues and entries."""

from collections.abc import Sequence
from itertools import cycle

from luckless.game.history import incomes_by_round
from luckless.game.ledger import GameRules, Ledger
from luckless.report.page import GAP, Grid, Header, Line, Page, Span, Words, bar
from luckless.report.powers import in_colour, power_span
from luckless.report.words import LUCK, listed
from luckless.rules.forces.army import tech_in_words
from luckless.rules.forces.setup import Rules
from luckless.rules.house_rules import RULINGS
from luckless.rules.turn import collects

_MOST_CHANGES = 4
_CHART_WIDTH = 44  # of all sides' bars together


def told(ledger: Ledger, text: str, style: str = "", lead: str = "") -> Line:
    """Return a line of a game's news, with its powers spelt properly and in their colours."""
    return Line(in_colour(text, ledger.powers), style, lead)


def treasuries_page(ledger: Ledger) -> Page:
    powers = ledger.powers
    columns: dict[str, list[Words]] = {"Power": [[power_span(name)] for name in powers]}
    columns["IPC"] = [str(power.ipc) for power in powers.values()]
    if_known = {"Income": [p.income for p in powers.values()], "Limit": [p.limit for p in powers.values()]}
    for heading, values in if_known.items():
        if any(value is not None for value in values):
            columns[heading] = ["-" if value is None else str(value) for value in values]
    aligned = "l" + "r" * (len(columns) - 1)
    if any(power.rebuilding for power in powers.values()):
        columns["Rebuilding"] = [listed(ledger.edition, power.rebuilding, "-") for power in powers.values()]
    page: Page = [Grid(list(columns), list(zip(*columns.values(), strict=True)), aligned)]
    page += [told(ledger, f"{name} has {tech_in_words(it.tech)}.") for name, it in powers.items() if it.tech]
    for name, power in powers.items():
        if holder := power.capital_held_by:
            page.append(told(ledger, f"{holder} holds the capital of {name}, which neither collects nor builds."))
    return page


def powers_page(ledger: Ledger) -> Page:
    return [*treasuries_page(ledger), *turn_line(ledger)]


def turn_line(ledger: Ledger) -> Page:
    return [told(ledger, f"Round {turn.round}: {turn.power}'s turn.", "bold")] if (turn := ledger.turn) else []


def unusual_rules(ledger: Ledger) -> list[str]:
    """Word the ledger's luck and house rules, where they are not the usual ones."""
    luck, house_rules = ledger.rules or GameRules()
    rulings = [house_rules.in_words(rule) for rule in RULINGS if not house_rules.is_usual(rule)]
    return rulings if luck == "none" else [LUCK[luck], *rulings]


def ledger_title(ledger: Ledger) -> Line:
    return Line(", ".join([f"Game, {ledger.edition.title} edition", *unusual_rules(ledger)]), "bold")


def ledger_page(ledger: Ledger, latest: int = 8) -> Page:
    """Return the powers, so many of the latest entries, and the sides' incomes over as many rounds."""
    page: Page = [ledger_title(ledger), *powers_page(ledger)]
    if numbered := list(enumerate(ledger.entries, 1))[-latest:]:
        more = f", of {len(ledger.entries):,}. The log has them all" if len(ledger.entries) > latest else ""
        page += [GAP, Line(f"Latest entries{more}", "bold")]
        page += [told(ledger, entry.what, lead=f"{n:>4}  ") for n, entry in numbered]
    return page + sides_page(ledger, latest)


def sides_page(ledger: Ledger, latest: int = 8) -> Page:
    """Return each side's income and losses, and its incomes over so many rounds."""
    rows = [(side.title(), str(income), str(lost)) for side, (income, lost) in _by_side(ledger).items()]
    page: Page = [GAP, Grid(("Side", "Income", "IPC lost so far"), rows, "lrr")] if rows else []
    return page + (_income_chart(ledger, latest) if ledger.entries else [])


def _income_chart(ledger: Ledger, most_rounds: int) -> Page:
    """Draw each side's income at the start, and then at the end of each of the last rounds."""
    by_round = list(incomes_by_round(ledger).items())
    if not by_round:
        return []
    shown, sides = [by_round[0], *by_round[1:][-most_rounds:]], list(by_round[0][1])
    largest, width = max(1, *(max(incomes.values()) for _, incomes in shown)), _CHART_WIDTH // len(sides)
    rows: list[list[Words]] = []
    for number, incomes in shown:
        label = "start" if number == shown[0][0] else f"{number}, so far" if number == shown[-1][0] else str(number)
        bars = zip(incomes.values(), cycle(("defender", "attacker")))
        rows.append([label, *([Span(f"{ipc:>3} "), bar(round(width * ipc / largest), style)] for ipc, style in bars)])
    return [GAP, Grid(("Income by round", *map(str.title, sides)), rows)]


def changes_page(ledger: Ledger, changes: Sequence[str]) -> Page:
    """Tell of the changes that another window or command has made. Of very many, only the last are listed."""
    lines = [f"{len(changes) - _MOST_CHANGES:,} changes, and then:"] if changes[_MOST_CHANGES + 1 :] else []
    lines += changes[-_MOST_CHANGES:] if lines else changes
    return [
        Line(f"{ledger.path} was changed elsewhere.", "bold notice"),
        *(told(ledger, text, lead="  ") for text in lines),
    ]


def _by_side(ledger: Ledger) -> dict[str, tuple[int, int]]:
    """Return each side's income and losses. A power without its capital has no income."""
    sides: dict[str, tuple[int, int]] = {}
    for power in (power for power in ledger.powers.values() if power.side):
        income, lost = sides.get(power.side, (0, 0))
        sides[power.side] = income + collects(power), lost + power.lost
    return sides


def game_header(ledger: Ledger | None, rules: Rules) -> Header:
    """Say whose turn it is, and list the other treasuries in the order in which the powers move."""
    played = f"{rules.edition.title}, {LUCK[rules.luck]}"
    if not ledger:
        return Header([Span("luckless", "bold")], played)
    names, left = list(ledger.powers), [Span("No turn order", "bold")]
    if turn := ledger.turn:
        at = turn.order.index(turn.power)
        names = [*turn.order[at + 1 :], *turn.order[:at], *(name for name in names if name not in turn.order)]
        cash = f"'s turn   {ledger.powers[turn.power].ipc} IPC"
        left = [Span(f"Round {turn.round}   ", "bold"), power_span(turn.power, "bold"), Span(cash, "bold")]
    treasuries = [[power_span(name), Span(f" {ledger.powers[name].ipc}")] for name in names]
    return Header(left, f"{ledger.path.name}, {played}", treasuries)


def turn_page(ledger: Ledger) -> Page:
    """List what has been entered in this turn."""
    entries = [*ledger.this_turn()][::-1] if ledger.turn else ledger.entries[-_MOST_CHANGES:]
    lines = [told(ledger, entry.what, lead="- ") for entry in entries]
    return [Line("This turn" if ledger.turn else "Latest entries", "bold"), *lines] if lines else []
