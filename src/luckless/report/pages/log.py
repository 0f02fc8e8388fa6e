"""The history of a game: every entry, by round and turn."""

from itertools import groupby

from luckless.game.history import Dated, dated_entries
from luckless.game.ledger import FightNotes, Ledger
from luckless.game.names import power_title
from luckless.report.page import GAP, Line, Page
from luckless.report.pages.ledger import ledger_title, told


def log_page(ledger: Ledger) -> Page:
    page: Page = [ledger_title(ledger)]
    for heading, entries in groupby(dated_entries(ledger), _heading):
        page += [GAP, *([told(ledger, heading, "bold")] if heading else [])]
        for number, _, entry in entries:
            page.append(told(ledger, entry.what, lead=f"{number:>4}  "))
            page += [told(ledger, text, "dim", " " * 6) for text in _details(entry.fight)] if entry.fight else []
    if ledger.undone:
        page += [GAP, Line("Taken back, until they are redone", "bold")]
        page += [told(ledger, entry.what, "dim", " " * 6) for entry in reversed(ledger.undone)]
    return page if ledger.entries or ledger.undone else [*page, Line("It has no entries yet.")]


def _heading(dated: Dated) -> str:
    return f"Round {dated.turn.round}, {power_title(dated.turn.power)}" if dated.turn else ""


def _details(fight: FightNotes) -> list[str]:
    """Return the armies of each stage, and what each power lost. The entry's words have the result and the bills."""
    armies = list(fight.armies.values())
    stages = [
        one if not fight.outcome else f"{one} vs {two}" for one, two in zip(armies[::2], armies[1::2], strict=False)
    ]
    lost = ", ".join(f"{power} {ipc}" for power, ipc in fight.ipc_lost.items())
    return [", then ".join(stages), f"IPC lost: {lost}"]
