"""Opening a ledger, and the entries that are not part of a plain turn."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from luckless.cli.interactive.lists import pick
from luckless.cli.interactive.menu.last_fight import LastFight
from luckless.cli.interactive.menu.table import Table
from luckless.cli.interactive.menu.turn import ask_build, ask_income, ask_order, end_turn, tell, undo_or_redo
from luckless.cli.interactive.prompts import ask_new_file, ask_value, take
from luckless.cli.interactive.screen import Step
from luckless.cli.ledger_changes import change_cash, do_again, start_game, starting_cash, take_back, with_usual_side
from luckless.files.ledger import checked_powers, new_ledger, read_ledger
from luckless.files.values import amount_between
from luckless.report.page import Line
from luckless.report.pages.ledger import ledger_page, treasuries_page
from luckless.rules.editions.edition import Edition
from luckless.rules.production import Power, with_cash


def open_ledger(table: Table) -> None:
    table.read(_chosen(table.edition))
    assert table.ledger
    table.screen.show(
        [Line(f"{table.path}, {table.ledger.edition.title} edition", "bold"), *treasuries_page(table.ledger)]
    )


def _chosen(edition: Edition) -> Path:
    found = {}
    for path in sorted([*Path().glob("*.yaml"), *Path().glob("*.yml")]):
        with suppress(OSError), path.open("rb") as file:
            if re.search(rb"(?m)^powers:", file.read(20_000)):
                found[str(path)] = str(path)
    key = pick("Which ledger?", found | {":new": "Start a new one", ":other": "Type a path"})
    if key == ":other":
        return ask_value("Path:", lambda text: (read_ledger(Path(text.strip())), Path(text.strip()))[1])
    return _started(edition) if key == ":new" else Path(key)


def _started(edition: Edition) -> Path:
    path = ask_new_file("File:", "war.yaml")

    def read(text: str) -> list[tuple[str, Power]]:
        powers = starting_cash(text.split() or ["?"] * (not edition.starts))
        return [(name, with_usual_side(edition, name, power)) for name, power in checked_powers(powers).items()]

    hint = f"{'Enter for those of the edition. Or in' if edition.starts else 'In'} turn order: USSR 24, Germany 32"
    if powers := ask_value("Powers:", read, hint=hint):
        new_ledger(path, edition, powers, in_order=True)
    else:
        starts = {name: name for name in edition.starts}
        start_game(path, edition, pick("Which start?", starts) if len(starts) > 1 else None)
    return path


def keep_ledger(table: Table, last: LastFight) -> None:
    def for_a_power(ask: Callable[[Table, str], None]) -> Callable[[], None]:
        return lambda: ask(table, table.pick_power("Which power?", list(table.ledger.powers if table.ledger else ())))

    def after_the_fight(step: Callable[[], None]) -> None:
        last.close()
        step()

    steps = [
        Step("b", "Build", partial(after_the_fight, for_a_power(ask_build))),
        Step("i", "Collect or pay", for_a_power(_ask_payment)),
        Step("s", "Set treasury", for_a_power(_ask_treasury)),
        Step("e", "Set income", for_a_power(ask_income)),
        Step("n", "Next turn", partial(after_the_fight, partial(end_turn, table))),
        Step("o", "Turn order", partial(ask_order, table)),
        Step("u", "Undo last entry", partial(undo_or_redo, table, take_back)),
        Step("r", "Redo", partial(undo_or_redo, table, do_again)),
        Step("c", "Close ledger", partial(after_the_fight, partial(table.read, None))),
        Step("m", "Menu"),
    ]
    shown = None
    while table.ledger:
        if table.ledger != shown:
            shown = table.ledger
            table.screen.show(*(ledger_page(shown, latest) for latest in (8, 4, 2, 1)))
        step = table.screen.press([step._replace(is_next=True) for step in steps])
        if step.key == "m":
            return
        take(step.do)
        table.read(table.path)


def _ask_payment(table: Table, name: str) -> None:
    assert table.ledger and table.path
    power = table.ledger.powers[name]

    def read(text: str) -> int:
        amount = amount_between(-(10**9))(text)
        with_cash(power, power.ipc + amount)
        return amount

    tell(table, change_cash(table.path, name, ask_value("IPC:", read, hint="Such as 33+2, or -5 to pay"), None))


def _ask_treasury(table: Table, name: str) -> None:
    assert table.path
    tell(table, change_cash(table.path, name, None, ask_value("New treasury:", amount_between(0))))
