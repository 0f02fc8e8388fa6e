"""Finding, starting and correcting a game."""

import os
from contextlib import suppress
from pathlib import Path

from luckless.cli.table.form import Form
from luckless.cli.table.menu.places import correct_a_place
from luckless.cli.table.menu.settings import ask_edition, ask_luck
from luckless.cli.table.menu.table import Table
from luckless.cli.table.menu.turn import ask_income, ask_order, ask_purchase
from luckless.files.armies.technology import read_tech
from luckless.files.stores.ledger import create_ledger, is_a_game, read_ledger
from luckless.files.values import amount_between, starting_cash
from luckless.game.actions import change_cash, set_tech, start_game, start_with_powers
from luckless.game.ledger import Entry, Ledger
from luckless.game.names import power_title
from luckless.report.page import Line, Page
from luckless.report.powers import in_colour


def games_here() -> list[Path]:
    """Return the games in the working folder, the one that was played last first."""
    found: dict[Path, float] = {}
    for path in (path for ending in ("yaml", "yml", "json") for path in sorted(Path().glob(f"*.{ending}"))):
        with suppress(OSError):
            found |= {path: -path.stat().st_mtime} if is_a_game(path) else {}
    return sorted(found, key=found.__getitem__)


def open_game(table: Table, form: Form) -> None:
    def read(text: str) -> Path:
        read_ledger(path := Path(os.path.expanduser(text.strip())))
        return path

    labels = {str(path): str(path) for path in games_here()} | {":other": "Type a path"}
    key = form.pick("Game", "Which game?", labels | ({":close": f"None: close {table.path}"} if table.path else {}))
    table.read(None if key == ":close" else form.text("Path", read) if key == ":other" else read(key))


def new_game(table: Table, form: Form) -> None:
    edition, luck = ask_edition(table, form), ask_luck(table, form)
    start = form.pick("Start", "Which start?", {name: name for name in edition.starts}) if edition.starts else None

    def read(text: str) -> Ledger:
        if edition.starts and not text.strip():
            return start_game(Path(), edition, start)
        return start_with_powers(Path(), edition, starting_cash(text.split()), in_order=True)

    def preview(text: str, _: object) -> Page:
        powers = read(text).powers
        return [Line(in_colour(", ".join(f"{name} {it.ipc}" for name, it in powers.items()), powers))]

    hint = f"{'Empty: as in the box. Or in' if edition.starts else 'In'} turn order: USSR 24, UK 30"
    ledger = form.text("Powers", read, hint=hint, preview=preview)
    form.retitle(", ".join(map(power_title, ledger.powers)))
    ledger.path = path = form.new_file("war.yaml", "Start")
    ledger.rules = table.game_rules._replace(luck=luck)
    create_ledger(path, ledger)
    table.read(path)


def correct(table: Table, form: Form) -> None:
    of_a_power = {
        "Collect or pay": _ask_payment,
        "Set a treasury": _ask_treasury,
        "Set an income": ask_income,
        "Buy for any power": ask_purchase,
    }
    if table.edition.technology and table.rules.luck != "none":
        of_a_power["Set a power's technology"] = _ask_tech
    others = {"Correct a place": correct_a_place} if table.has_a_board else {}
    labels = [*of_a_power, *others, "Set the turn order"]
    key = form.pick("Entry", "What is to be entered?", {label: label for label in labels})
    if key in of_a_power:
        of_a_power[key](table, form, table.pick_power(form, "Power", "Which power?", list(table.game.powers)))
    elif key in others:
        correct_a_place(table, form)
    else:
        ask_order(table, form)


def _ask_tech(table: Table, form: Form, name: str) -> None:
    def change(game: Ledger, text: str) -> Entry:
        return set_tech(game, name, read_tech(game.edition, text))

    now, known = ", ".join(table.game.powers[name].tech), ", ".join(table.edition.technology)
    hint = f"All that it has, of: {known}".replace("_", " ")
    table.ask_entry(form, f"{name} knows", "Technology", change, now.replace("_", " "), hint=hint)


def _ask_payment(table: Table, form: Form, name: str) -> None:
    read, hint = amount_between(-(10**9)), "Such as 33+2, or -5 to pay"
    table.ask_entry(
        form, f"{name} pays", "IPC", lambda game, text: change_cash(game, name, read(text), adds=True), hint=hint
    )


def _ask_treasury(table: Table, form: Form, name: str) -> None:
    read, now = amount_between(0), str(table.game.powers[name].ipc)
    table.ask_entry(form, f"{name} has", "Treasury", lambda game, text: change_cash(game, name, read(text)), now)
