"""The steps that end a turn, and undo."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from luckless.cli.table.form import LABEL_WIDTH, Form
from luckless.cli.table.keys import Key, Step
from luckless.cli.table.menu.table import Table
from luckless.files.scenarios.sides import army_of
from luckless.files.values import HERE, amount_between, build_limit
from luckless.game.actions import change_income, do_again, pass_the_turn, place_units, set_order, take_back
from luckless.game.ledger import Entry, EntryKind, Ledger
from luckless.game.names import power_title
from luckless.report.page import Line, Page
from luckless.report.pages.ledger import told
from luckless.rules.turn import collects


def has_yet_to_buy(table: Table) -> bool:
    return bool(table.mover) and not (table.game.has_built or table.game.powers[table.mover].capital_held_by)


def must_buy_now(table: Table) -> bool:
    return has_yet_to_buy(table) and table.game.buys_first


def buy_if_that_comes_first(table: Table) -> None:
    if must_buy_now(table):
        buy(table, "With dice, a turn begins with its purchase.")


def turn_steps(table: Table, leave_the_fight: Callable[[], None]) -> Iterator[Step]:
    """Yield the steps that end a turn: the purchase, and then passing to the next power."""

    def after_the_fight(step: Callable[[Table], None]) -> None:
        leave_the_fight()
        step(table)

    if turn := table.game.turn:
        power = table.game.powers[turn.power]
        income = "" if power.income is None else f" {collects(power)}"
        label = f"Collect{income}, pass to {power_title(turn.passed().power)}"
        yield Step(Key.BUY, partial(after_the_fight, buy), is_next=has_yet_to_buy(table))
        yield Step(Key.COLLECT, partial(after_the_fight, _end_the_turn), label, not must_buy_now(table))


def undo_steps(table: Table) -> Iterator[Step]:
    def change(action: Callable[[Ledger], str]) -> None:
        with table.editing() as ledger:
            news = action(ledger)
        table.prompter.tell([told(ledger, f"{news}.", "notice")])

    if table.game.entries:
        yield Step(Key.UNDO, partial(change, take_back))
    if undone := table.game.undone:
        yield Step(Key.REDO, partial(change, do_again), "Record it again" if undone[-1].kind is EntryKind.FIGHT else "")


def buy(table: Table, why: str = "") -> None:
    title: Page = [told(table.game, f"{table.mover} buys, with {table.game.powers[table.mover].ipc} IPC", "bold")]
    prices = Line(
        ", ".join(f"{unit.short} {unit.cost}" for unit in table.edition.units.values()),
        "dim",
        "Prices".ljust(LABEL_WIDTH),
        "dim",
    )
    table.fill_in([*title, *([Line(why)] if why else []), prices], partial(ask_purchase, table, name=table.mover))


def ask_purchase(table: Table, form: Form, name: str) -> None:
    power = table.game.powers[name]

    def build(ledger: Ledger, text: str) -> Entry:
        purchase, *limit = re.split(r"(?i)(?:--|\b)limit\b[ :=]*", text, maxsplit=1)
        army = army_of(ledger.edition, purchase.strip(" ,;") or "none", "attacker", HERE)
        return place_units(ledger, name, army, build_limit(limit[0]) if limit else None)

    def preview(text: str, _: object) -> Page:
        entry = build(table.game, text)
        return [told(table.game, f"{entry.what}. That leaves {entry.powers[name].ipc} IPC.")]

    limit = "Such as 6 inf, or with the factories' limit: 6 inf, limit 8"
    hint = limit if power.limit is None else f"At most {power.limit} units, or add: limit N"
    table.ask_entry(form, f"{name} buys", "Buys", build, hint=hint, units_of=table.edition, preview=preview)


def ask_income(table: Table, form: Form, name: str) -> None:
    def change(ledger: Ledger, text: str) -> Entry:
        return change_income(ledger, name, amount_between(0)(text))

    now, hint = table.game.powers[name].income, "Each turn. A number, or a sum such as 33+2"
    table.ask_entry(form, f"{name} earns", "Income", change, "" if now is None else str(now), hint=hint)


def ask_order(table: Table, form: Form) -> None:
    def order(ledger: Ledger, text: str) -> Entry:
        return set_order(ledger, [name for name in (text.split(",") if "," in text else text.split()) if name.strip()])

    now = ", ".join(map(power_title, table.game.turn.order if table.game.turn else table.game.powers))
    table.ask_entry(form, "order", "Order", order, now, hint="The powers in turn order. With a side: red=axis")


def _end_the_turn(table: Table) -> None:
    if has_yet_to_buy(table):
        buy(table, "It has not bought in this turn. It collects next.")
    if table.game.powers[table.mover].income is None:
        table.fill_in(f"{power_title(table.mover)} collects", partial(ask_income, table, name=table.mover))
    table.record(pass_the_turn)
