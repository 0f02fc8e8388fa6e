"""The ledger in the menu: opening one, the steps of a turn, and the other entries."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from luckless.cli.table.menu.last_fight import LastFight
from luckless.cli.table.menu.places import look_at_the_board
from luckless.cli.table.menu.table import Table
from luckless.cli.table.prompter import MenuStep, Prompter
from luckless.files.scenarios.sides import army_of
from luckless.files.stores.ledger import create_ledger, read_ledger
from luckless.files.values import HERE, amount_between, build_limit, starting_cash
from luckless.game.actions import (
    change_cash,
    change_income,
    do_again,
    pass_the_turn,
    place_units,
    set_order,
    start_game,
    start_with_powers,
    take_back,
)
from luckless.game.ledger import Entry, EntryKind, GameRules, Ledger
from luckless.game.names import power_title
from luckless.report.page import Line
from luckless.report.pages.ledger import ledger_page, treasuries_page, unusual_rules
from luckless.report.pages.log import log_page
from luckless.rules.editions.edition import Edition
from luckless.rules.turn import collects


def open_ledger(table: Table) -> None:
    table.read(_chosen(table))
    title = ", ".join([f"{table.path}, {table.game.edition.title} edition", *unusual_rules(table.game)])
    table.screen.show([Line(title, "bold"), *treasuries_page(table.game)])


def _chosen(table: Table) -> Path:
    prompter, found = table.prompter, {}
    for path in sorted([*Path().glob("*.yaml"), *Path().glob("*.yml")]):
        with suppress(OSError), path.open("rb") as file:
            if re.search(rb"(?m)^powers:", file.read(20_000)):
                found[str(path)] = str(path)
    key = prompter.pick("Which ledger?", found | {":new": "Start a new one", ":other": "Type a path"})
    if key == ":other":
        return prompter.ask_value("Path:", _path_of_a_ledger)
    return _started(prompter, table.edition, table.game_rules) if key == ":new" else Path(key)


def _path_of_a_ledger(text: str) -> Path:
    read_ledger(path := Path(text.strip()))
    return path


def _started(prompter: Prompter, edition: Edition, rules: GameRules) -> Path:
    path = prompter.ask_new_file("File:", "war.yaml")

    def read(text: str) -> Ledger | None:
        if edition.starts and not text.strip():
            return None
        return start_with_powers(path, edition, starting_cash(text.split()), in_order=True)

    hint = f"{'Enter for those of the edition. Or in' if edition.starts else 'In'} turn order: USSR 24, Germany 32"
    if not (ledger := prompter.ask_value("Powers:", read, hint=hint)):
        starts = {name: name for name in edition.starts}
        ledger = start_game(path, edition, prompter.pick("Which start?", starts) if len(starts) > 1 else None)
    ledger.rules = rules
    create_ledger(path, ledger)
    return path


def keep_ledger(table: Table, last: LastFight) -> None:
    def for_a_power(ask: Callable[[Table, str], None]) -> Callable[[], None]:
        return lambda: ask(table, table.pick_power("Which power?", list(table.game.powers)))

    steps = [
        MenuStep("b", "Build", last.then(for_a_power(_ask_build))),
        MenuStep("i", "Collect or pay", for_a_power(_ask_payment)),
        MenuStep("s", "Set treasury", for_a_power(_ask_treasury)),
        MenuStep("e", "Set income", for_a_power(_ask_income)),
        MenuStep("n", "Next turn", last.then(_end_turn, table)),
        MenuStep("o", "Turn order", partial(_ask_order, table)),
        *([MenuStep("p", "Places", partial(look_at_the_board, table))] if table.has_a_board else []),
        MenuStep("g", "Log", lambda: table.screen.show(log_page(table.game))),
        MenuStep("u", "Undo last entry", partial(_undo_or_redo, table, take_back)),
        MenuStep("r", "Redo", partial(_undo_or_redo, table, do_again)),
        MenuStep("c", "Close ledger", last.then(table.read, None)),
        MenuStep("m", "Menu"),
    ]
    shown = None
    table.read(table.path)
    while table.ledger:
        if not shown or table.ledger.changes_since(shown):
            shown = table.ledger
            table.screen.show(*(ledger_page(shown, latest) for latest in (8, 4, 2, 1)))
        step = table.press([step._replace(is_next=True) for step in steps])
        if step.key == "m":
            return
        table.prompter.take(step.do)
        table.read(table.path)


def _ask_payment(table: Table, name: str) -> None:
    read, hint = amount_between(-(10**9)), "Such as 33+2, or -5 to pay"

    def add(ledger: Ledger, text: str) -> Entry:
        return change_cash(ledger, name, read(text), adds=True)

    table.ask_entry(f"{name} pays", "IPC:", add, hint=hint)


def _ask_treasury(table: Table, name: str) -> None:
    read = amount_between(0)
    table.ask_entry(f"{name} has", "New treasury:", lambda ledger, text: change_cash(ledger, name, read(text)))


def turn_steps(table: Table, last: LastFight) -> Iterator[MenuStep]:
    """Yield the steps that end a turn. One key leads on: to the build, and then to the next power."""
    if not (ledger := table.ledger):
        return
    is_next = not last.is_pending
    if not ledger.turn:
        yield MenuStep("k", "Set a turn order", lambda: _ask_order(table), is_next)
    elif (power := ledger.powers[table.mover]).capital_held_by or ledger.has_built:
        income = "" if power.income is None else f" {collects(power)}"
        label = f"Collect{income}, pass to {power_title(ledger.turn.passed().power)}"
        yield MenuStep("k", label, last.then(_end_turn, table), is_next)
    else:
        yield MenuStep("k", "Build", last.then(_ask_build, table, table.mover), is_next)
    if ledger.entries and is_next:
        yield MenuStep("u", "Undo", lambda: _undo_or_redo(table, take_back), True)
    if ledger.undone and (last.is_recorded or not last.fought):  # or else this key records the fight on the screen
        label = "Record it again" if ledger.undone[-1].kind is EntryKind.FIGHT else "Redo"
        yield MenuStep("c", label, lambda: _undo_or_redo(table, do_again), True)


def _undo_or_redo(table: Table, change: Callable[[Ledger], str]) -> None:
    with table.editing() as ledger:
        news = change(ledger)
    table.screen.add([Line(news, "notice")])


def _ask_build(table: Table, name: str) -> None:
    power = table.game.powers[name]

    def build(ledger: Ledger, text: str) -> Entry:
        purchase, *limit = re.split(r"(?i)(?:--|\b)limit\b[ :=]*", text, maxsplit=1)
        army = army_of(ledger.edition, purchase.strip(" ,;") or "none", "attacker", HERE)
        return place_units(ledger, name, army, build_limit(limit[0]) if limit else None)

    facts = [f"Rebuilt first: {table.game.edition.spell(power.rebuilding, short=True)}"] if power.queue else []
    facts.append("Such as 6 inf, limit 8" if power.limit is None else f"At most {power.limit}, or add: limit N")
    hint = ". ".join([*facts, "Enter: nothing"])
    table.ask_entry(f"{name} buys", f"{power_title(name)} buys, with {power.ipc} IPC:", build, hint=hint, units=True)


def _ask_income(table: Table, name: str) -> None:
    def change(ledger: Ledger, text: str) -> Entry:
        return change_income(ledger, name, amount_between(0)(text))

    message, now = f"{power_title(name)}'s income each turn:", table.game.powers[name].income
    table.ask_entry(
        f"{name} earns", message, change, "" if now is None else str(now), "A number, or a sum such as 33+2"
    )


def _end_turn(table: Table) -> None:
    if table.mover and table.game.powers[table.mover].income is None:
        _ask_income(table, table.mover)
    news = table.record(pass_the_turn)
    table.screen.show([news, *treasuries_page(table.game)])


def _ask_order(table: Table) -> None:
    def order(ledger: Ledger, text: str) -> Entry:
        return set_order(ledger, [name for name in (text.split(",") if "," in text else text.split()) if name.strip()])

    now = ", ".join(table.game.turn.order if table.game.turn else table.game.powers)
    table.ask_entry("order", "The powers in turn order:", order, now, "With a side: red=axis")
