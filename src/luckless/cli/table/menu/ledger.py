"""Opening a ledger, and the entries that are not part of a plain turn."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from luckless.cli.table.menu.last_fight import LastFight
from luckless.cli.table.menu.table import Table
from luckless.cli.table.menu.turn import ask_build, ask_income, ask_order, end_turn, undo_or_redo
from luckless.cli.table.prompter import MenuStep, Prompter
from luckless.files.amounts import starting_cash
from luckless.files.stores.ledger import create_ledger, read_ledger
from luckless.files.values import amount_between
from luckless.game.actions import change_cash, do_again, start_game, start_with_powers, take_back
from luckless.game.ledger import Ledger
from luckless.report.page import Line
from luckless.report.pages.ledger import ledger_page, treasuries_page
from luckless.rules.editions.edition import Edition


def open_ledger(table: Table) -> None:
    table.read(_chosen(table.prompter, table.edition))
    assert table.ledger
    table.screen.show(
        [Line(f"{table.path}, {table.ledger.edition.title} edition", "bold"), *treasuries_page(table.ledger)]
    )


def _chosen(prompter: Prompter, edition: Edition) -> Path:
    found = {}
    for path in sorted([*Path().glob("*.yaml"), *Path().glob("*.yml")]):
        with suppress(OSError), path.open("rb") as file:
            if re.search(rb"(?m)^powers:", file.read(20_000)):
                found[str(path)] = str(path)
    key = prompter.pick("Which ledger?", found | {":new": "Start a new one", ":other": "Type a path"})
    if key == ":other":
        return prompter.ask_value("Path:", lambda text: (read_ledger(Path(text.strip())), Path(text.strip()))[1])
    return _started(prompter, edition) if key == ":new" else Path(key)


def _started(prompter: Prompter, edition: Edition) -> Path:
    path = prompter.ask_new_file("File:", "war.yaml")

    def read(text: str) -> Ledger | None:
        if edition.starts and not text.strip():
            return None
        return start_with_powers(path, edition, starting_cash(text.split()), in_order=True)

    hint = f"{'Enter for those of the edition. Or in' if edition.starts else 'In'} turn order: USSR 24, Germany 32"
    if not (ledger := prompter.ask_value("Powers:", read, hint=hint)):
        starts = {name: name for name in edition.starts}
        ledger = start_game(path, edition, prompter.pick("Which start?", starts) if len(starts) > 1 else None)
    create_ledger(path, ledger)
    return path


def keep_ledger(table: Table, last: LastFight) -> None:
    def for_a_power(ask: Callable[[Table, str], None]) -> Callable[[], None]:
        return lambda: ask(table, table.pick_power("Which power?", list(table.ledger.powers if table.ledger else ())))

    def after_the_fight(step: Callable[[], None]) -> None:
        last.close()
        step()

    steps = [
        MenuStep("b", "Build", partial(after_the_fight, for_a_power(ask_build))),
        MenuStep("i", "Collect or pay", for_a_power(_ask_payment)),
        MenuStep("s", "Set treasury", for_a_power(_ask_treasury)),
        MenuStep("e", "Set income", for_a_power(ask_income)),
        MenuStep("n", "Next turn", partial(after_the_fight, partial(end_turn, table))),
        MenuStep("o", "Turn order", partial(ask_order, table)),
        MenuStep("u", "Undo last entry", partial(undo_or_redo, table, take_back)),
        MenuStep("r", "Redo", partial(undo_or_redo, table, do_again)),
        MenuStep("c", "Close ledger", partial(after_the_fight, partial(table.read, None))),
        MenuStep("m", "Menu"),
    ]
    shown = None
    while table.ledger:
        if table.ledger != shown:
            shown = table.ledger
            table.screen.show(*(ledger_page(shown, latest) for latest in (8, 4, 2, 1)))
        step = table.screen.press([step._replace(is_next=True) for step in steps])
        if step.key == "m":
            return
        table.prompter.take(step.do)
        table.read(table.path)


def _ask_payment(table: Table, name: str) -> None:
    read, hint = amount_between(-(10**9)), "Such as 33+2, or -5 to pay"
    table.ask_entry("IPC:", lambda ledger, text: change_cash(ledger, name, read(text), adds=True), hint=hint)


def _ask_treasury(table: Table, name: str) -> None:
    table.ask_entry("New treasury:", lambda ledger, text: change_cash(ledger, name, amount_between(0)(text)))
