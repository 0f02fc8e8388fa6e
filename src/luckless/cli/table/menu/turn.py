"""The end of a turn: build, collect, and pass it on."""

import re
from collections.abc import Callable, Iterator

from luckless.cli.table.menu.last_fight import LastFight
from luckless.cli.table.menu.table import Table
from luckless.cli.table.prompter import MenuStep
from luckless.files.amounts import build_limit
from luckless.files.scenarios.sides import army_of
from luckless.files.stores.ledger import editing
from luckless.files.values import HERE, amount_between
from luckless.game.actions import change_income, pass_the_turn, place_units, set_order, take_back
from luckless.game.ledger import Entry, Ledger
from luckless.report.page import Line
from luckless.report.pages.ledger import treasuries_page
from luckless.report.words import power_title
from luckless.rules.turn import collects


def is_time_to_fight(ledger: Ledger | None) -> bool:
    return not (ledger and ledger.has_built)


def turn_steps(table: Table, last: LastFight) -> Iterator[MenuStep]:
    """One key leads on: to the build, and then to the next power."""
    ledger, mover = table.ledger, table.mover

    def build() -> None:
        last.close()
        ask_build(table, mover)

    def end() -> None:
        last.close()
        end_turn(table)

    if ledger and not ledger.turn:
        yield MenuStep("k", "Set a turn order", lambda: ask_order(table), not last.is_pending)
    elif ledger and ledger.turn and (ledger.has_built or ledger.powers[mover].capital_held_by):
        income = "" if ledger.powers[mover].income is None else f" {collects(ledger.powers[mover])}"
        yield MenuStep(
            "k", f"Collect{income}, pass to {power_title(ledger.turn.passed().power)}", end, not last.is_pending
        )
    elif ledger:
        yield MenuStep("k", "Build", build, not last.is_pending)
    if ledger and ledger.entries and not last.is_pending:
        yield MenuStep("u", "Undo", lambda: undo_or_redo(table, take_back), True)


def undo_or_redo(table: Table, change: Callable[[Ledger], str]) -> None:
    assert table.path
    with editing(table.path) as ledger:
        news = change(ledger)
    table.screen.add([Line(news, "notice")])


def ask_build(table: Table, name: str) -> None:
    ledger = table.ledger
    assert ledger
    power = ledger.powers[name]

    def build(ledger: Ledger, text: str) -> Entry:
        purchase, *limit = re.split(r"(?i)(?:--|\b)limit\b[ :=]*", text, maxsplit=1)
        army = army_of(ledger.edition, purchase.strip(" ,;") or "none", "attacker", HERE)
        return place_units(ledger, name, army, build_limit(limit[0]) if limit else None)

    facts = [f"Rebuilt first: {ledger.edition.spell(power.rebuilding, short=True)}"] if power.queue else []
    facts.append("Such as 6 inf, limit 8" if power.limit is None else f"At most {power.limit}, or add: limit N")
    hint = ". ".join([*facts, "Enter: nothing"])
    table.ask_entry(f"{power_title(name)} buys, with {power.ipc} IPC:", build, hint=hint, units=True)


def ask_income(table: Table, name: str) -> None:
    assert table.ledger
    now = table.ledger.powers[name].income
    table.ask_entry(
        f"{power_title(name)}'s income each turn:",
        lambda ledger, text: change_income(ledger, name, amount_between(0)(text)),
        "" if now is None else str(now),
        "A number, or a sum such as 33+2",
    )


def end_turn(table: Table) -> None:
    assert table.ledger
    if table.mover and table.ledger.powers[table.mover].income is None:
        ask_income(table, table.mover)
    news = table.record(pass_the_turn)
    table.screen.show([news, *treasuries_page(table.ledger)])


def ask_order(table: Table) -> None:
    assert table.ledger

    def order(ledger: Ledger, text: str) -> Entry:
        return set_order(ledger, [name for name in (text.split(",") if "," in text else text.split()) if name.strip()])

    now = ", ".join(table.ledger.turn.order if table.ledger.turn else table.ledger.powers)
    table.ask_entry("The powers in turn order:", order, now, "With a side: red=axis")
