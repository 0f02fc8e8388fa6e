"""Changes to a ledger, for the commands and the menu alike."""

from collections.abc import Iterable
from pathlib import Path

from luckless.errors import BadInput, inside, quoted
from luckless.files.ledger import Ledger, editing
from luckless.files.scenarios import HERE
from luckless.files.sides import army_of
from luckless.files.values import whole_between
from luckless.report.pages.ledger import build_entry
from luckless.rules import production
from luckless.rules.counts import added


def starting_cash(pairs: Iterable[str]) -> list[tuple[str, int]]:
    cash = []
    for pair in pairs:
        name, sign, amount = pair.rpartition("=")
        if not sign:
            raise BadInput(f"{quoted(pair)} has no treasury. Write it like germany=32.")
        with inside(name):
            cash.append((name, whole_between(0)(amount.rstrip(","))))
    return cash


def change_cash(path: Path, typed: str, add: int | None, new_amount: int | None) -> Ledger:
    with editing(path) as ledger:
        name = ledger.find(typed)
        before = ledger.powers[name]
        after = production.with_cash(before, before.ipc + add if add is not None else new_amount or 0)
        verb = "is set" if add is None else f"{'collects' if add >= 0 else 'pays'} {abs(add)}"
        ledger.record(f"{name} {verb}: {before.ipc} to {after.ipc} IPC", {name: after})
    return ledger


def place_units(path: Path, typed: str, purchase: str, limit: int | None) -> Ledger:
    with editing(path) as ledger:
        name = ledger.find(typed)
        army = army_of(ledger.edition, purchase, "attacker", HERE)
        if army.first_hits:
            raise BadInput("a new ship is whole. Leave out 'damaged'.")
        bought = added(army.units, army.cargo)
        build = production.build(ledger.edition, ledger.powers[name], bought, limit)
        ledger.record(build_entry(ledger.edition, name, build, bought), {name: build.power})
    return ledger


def take_back(path: Path) -> tuple[Ledger, str]:
    with editing(path) as ledger:
        entry = ledger.undo()
    return ledger, f"Taken back: {entry.what}"
