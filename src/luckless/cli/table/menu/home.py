"""The two screens that the menu comes back to: the start, and the open game."""

from collections.abc import Sequence

from luckless.cli.table.keys import Key, Step
from luckless.cli.table.menu.table import Table
from luckless.cli.table.menu.turn import has_yet_to_buy
from luckless.report.page import GAP, Line, Page, Span, without_gaps
from luckless.report.pages.ledger import told, treasuries_page, turn_page, unusual_rules

_WAYS_IN = {
    Key.ENTER: ("", "the game that was last played in this folder"),
    Key.NEW_GAME: ("Start a game", "it keeps the turn, the cash and the board"),
    Key.ATTACK: ("Fight one battle", "type two armies, and see who wins"),
    Key.CARD: ("Play Point Luck", "the card of Pacific 1942, with its score"),
}


def start_pages(steps: Sequence[Step]) -> list[Page]:
    labels = {step.key: _WAYS_IN[step.key][0] or step.label for step in steps if step.key in _WAYS_IN}
    page: Page = [GAP, Line("Axis & Allies battles without dice, with the arithmetic shown.")]
    for key in (key for key in _WAYS_IN if key in labels):
        lead = f"{key.pressed:>7}  "
        page += [
            GAP,
            Line([Span(labels[key], "bold")], "", lead, "bold command"),
            Line(_WAYS_IN[key][1], "dim", " " * len(lead)),
        ]
    return [page, without_gaps(page)]


def game_pages(table: Table) -> list[Page]:
    """Return what comes next in the turn, what it has brought so far, and the treasuries."""
    ledger = table.game
    if not ledger.turn:
        advice = f"This game keeps only cash. Press {Key.CORRECT.pressed} to give it a turn order."
    elif has_yet_to_buy(table):
        order = "buys, then attacks, then collects" if ledger.buys_first else "attacks, then buys, then collects"
        advice = f"{ledger.mover} {order}."
    else:
        advice = f"{ledger.mover} {'attacks, then collects' if ledger.buys_first else 'collects, and the turn passes'}."
    rulings = unusual_rules(ledger)[ledger.buys_first :]
    parts = [told(ledger, advice, "bold")], turn_page(ledger), treasuries_page(ledger)
    page: Page = [block for part in parts if part for block in (GAP, *part)][1:]
    page += [Line(f"House rules: {'; '.join(rulings)}.", "dim")] if rulings else []
    return [page, without_gaps(page)]
