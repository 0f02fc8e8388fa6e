"""The end of a turn: build, collect, and pass it on."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from luckless.cli.interactive.army_prompt import ask_text
from luckless.cli.interactive.menu.last_fight import LastFight
from luckless.cli.interactive.menu.table import Table
from luckless.cli.interactive.prompts import ask_value
from luckless.cli.interactive.screen import Step
from luckless.cli.ledger_changes import (
    Limit,
    build_limit,
    change_income,
    pass_the_turn,
    place_units,
    planned_build,
    planned_order,
    set_order,
    take_back,
)
from luckless.files.values import amount_between
from luckless.game.ledger import Ledger
from luckless.report.page import Line
from luckless.report.pages.ledger import has_built, treasuries_page
from luckless.report.words import power_title
from luckless.rules.turn import collects


def is_time_to_fight(ledger: Ledger | None) -> bool:
    return not (ledger and ledger.turn and has_built(ledger))


def turn_steps(table: Table, last: LastFight) -> Iterator[Step]:
    """One key leads on: to the build, and then to the next power."""
    ledger, mover = table.ledger, table.mover

    def build() -> None:
        last.close()
        ask_build(table, mover)

    def end() -> None:
        last.close()
        end_turn(table)

    if ledger and not ledger.turn:
        yield Step("k", "Set a turn order", lambda: ask_order(table), not last.is_pending)
    elif ledger and ledger.turn and (has_built(ledger) or ledger.powers[mover].capital_held_by):
        income = "" if ledger.powers[mover].income is None else f" {collects(ledger.powers[mover])}"
        yield Step("k", f"Collect{income}, pass to {power_title(ledger.turn.passed().power)}", end, not last.is_pending)
    elif ledger:
        yield Step("k", "Build", build, not last.is_pending)
    if ledger and ledger.entries and not last.is_pending:
        yield Step("u", "Undo", lambda: undo_or_redo(table, take_back), True)


def undo_or_redo(table: Table, change: Callable[[Path], tuple[Ledger, str]]) -> None:
    assert table.path
    table.screen.add([Line(change(table.path)[1], "notice")])


def tell(table: Table, ledger: Ledger) -> None:
    table.screen.add([Line(ledger.entries[-1].what, "bill")])


def ask_build(table: Table, name: str) -> None:
    ledger, path = table.ledger, table.path
    assert ledger and path
    power = ledger.powers[name]

    def read(text: str) -> tuple[str, Limit]:
        purchase, *limit = re.split(r"(?i)(?:--|\b)limit\b[ :=]*", text, maxsplit=1)
        typed = purchase.strip(" ,;") or "none", build_limit(limit[0]) if limit else None
        planned_build(ledger, name, *typed)
        return typed

    facts = [f"Rebuilt first: {ledger.edition.spell(power.rebuilding, short=True)}"] if power.queue else []
    facts.append("Such as 6 inf, limit 8" if power.limit is None else f"At most {power.limit}, or add: limit N")
    hint = ". ".join([*facts, "Enter: nothing"])
    typed = ask_text(ledger.edition, f"{power_title(name)} buys, with {power.ipc} IPC:", read, "", hint)
    tell(table, place_units(path, name, *typed))


def ask_income(table: Table, name: str) -> None:
    assert table.ledger and table.path
    now = table.ledger.powers[name].income
    message, hint = f"{power_title(name)}'s income each turn:", "A number, or a sum such as 33+2"
    income = ask_value(message, amount_between(0), "" if now is None else str(now), hint)
    tell(table, change_income(table.path, name, None, income))


def end_turn(table: Table) -> None:
    assert table.ledger and table.path
    if table.mover and table.ledger.powers[table.mover].income is None:
        ask_income(table, table.mover)
    ledger = pass_the_turn(table.path)
    table.screen.show([Line(ledger.entries[-1].what, "bill"), *treasuries_page(ledger)])


def ask_order(table: Table) -> None:
    ledger = table.ledger
    assert ledger and table.path

    def read(text: str) -> list[str]:
        names = [name for name in (text.split(",") if "," in text else text.split()) if name.strip()]
        planned_order(ledger, names)
        return names

    now = ", ".join(ledger.turn.order if ledger.turn else ledger.powers)
    tell(table, set_order(table.path, ask_value("The powers in turn order:", read, now, "With a side: red=axis")))
