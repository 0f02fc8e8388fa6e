"""Changes to a ledger, for the commands and the menu alike."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from luckless.errors import BadInput, inside, quoted, suggestion
from luckless.files.armies.powers import power_among, power_named
from luckless.files.ledger import editing, new_ledger
from luckless.files.scenarios import HERE
from luckless.files.sides import army_of
from luckless.files.values import whole_between
from luckless.play.ledger import Ledger
from luckless.report.pages.ledger import build_entry, next_entry
from luckless.rules import production
from luckless.rules.counts import added
from luckless.rules.editions.edition import Edition
from luckless.rules.production import Power
from luckless.rules.turn import Turn, collects
from luckless.shell import command

Limit = int | Literal["none"] | None  # None: as in its last build


def starting_cash(pairs: Iterable[str]) -> list[tuple[str, Power]]:
    powers = []
    for pair in pairs:
        name, sign, amount = pair.rpartition("=")
        if not sign:
            raise BadInput(f"{quoted(pair)} has no treasury. Write it like germany=32.")
        with inside(name):
            powers.append((name, Power(whole_between(0)(amount.rstrip(",")))))
    return powers


def start_game(path: Path, edition: Edition, start: str | None = None) -> Ledger:
    """With the powers of one of the edition's own scenarios."""
    starts = edition.starts
    if not any(starts.values()):
        raise BadInput(f"{edition.title} lists no powers. Name them with their cash, as in germany=32 ussr=24.")
    start = next(iter(starts)) if start is None else start.strip()
    if not starts.get(start):
        raise BadInput(f"{edition.title} has no start {quoted(start)}. {suggestion('', starts)}", "start")
    powers = [
        (name, Power(cash, income=income, side=side.lower())) for name, (side, cash, income) in starts[start].items()
    ]
    return new_ledger(path, edition, powers, in_order=True)


def change_cash(path: Path, typed: str, add: int | None, new_amount: int | None) -> Ledger:
    with editing(path) as ledger:
        name = power_among(typed, ledger.powers)
        before = ledger.powers[name]
        after = production.with_cash(before, before.ipc + add if add is not None else new_amount or 0)
        verb = "is set" if add is None else f"{'collects' if add >= 0 else 'pays'} {abs(add)}"
        ledger.record(f"{name} {verb}: {before.ipc} to {after.ipc} IPC", {name: after})
    return ledger


def change_income(path: Path, typed: str, add: int | None, new_amount: int | None) -> Ledger:
    with editing(path) as ledger:
        name = power_among(typed, ledger.powers)
        before = ledger.powers[name]
        if add is not None and before.income is None:
            raise BadInput(f"{name} has no income yet to add to. Give it one with --set.")
        income = (before.income or 0) + add if add is not None else new_amount or 0
        if income < 0:
            raise BadInput(f"an income cannot go below 0, and this one is {before.income}. Take less.")
        was = "is" if before.income is None else f"goes from {before.income} to"
        ledger.record(f"{name}'s income {was} {income}", {name: before._replace(income=income)})
    return ledger


def set_order(path: Path, typed: Sequence[str]) -> Ledger:
    """Each may be followed by its side, as in red=axis. The usual powers have theirs from the edition."""
    with editing(path) as ledger:
        usual = next(iter(ledger.edition.starts.values()), {})
        powers: dict[str, Power] = {}
        for word, _, side in (pair.rstrip(",").partition("=") for pair in typed):
            name = power_among(word, ledger.powers)
            if name in powers:
                raise BadInput(f"{name} is named twice. Name each power once.")
            known = usual[power_named(name)].side if power_named(name) in usual else ""
            powers[name] = ledger.powers[name]._replace(side=side.strip().lower() or ledger.powers[name].side or known)
        now = ledger.turn.power if ledger.turn and ledger.turn.power in powers else next(iter(powers))
        turn = Turn(tuple(powers), now, ledger.turn.round if ledger.turn else 1)
        left_out = [name for name in ledger.powers if name not in powers]
        without = f"; no turn for {', '.join(left_out)}" if left_out else ""
        ledger.record(f"the order is {', '.join(powers)}{without}", powers, turn)
    return ledger


def pass_the_turn(path: Path) -> Ledger:
    with editing(path) as ledger:
        if not ledger.turn:
            fix = command(
                "game",
                "order",
                path,
                *(["--"] if any(name[0] == "-" for name in ledger.powers) else []),
                *ledger.powers,
            )
            raise BadInput(f"this ledger has no turn order yet. Give it one, as in: {fix}")
        name, turn = ledger.turn.power, ledger.turn.passed()
        before = ledger.powers[name]
        if before.income is None:
            raise BadInput(
                f"{name} has no income yet. Give it one, as in: {command('game', 'income', path, name, '--set', '30')}"
            )
        after = before._replace(ipc=before.ipc + collects(before))
        ledger.record(next_entry(name, before, after, turn), {name: after}, turn)
    return ledger


def place_units(path: Path, typed: str, purchase: str, limit: Limit, first: str = "none") -> Ledger:
    with editing(path) as ledger:
        edition, name = ledger.edition, power_among(typed, ledger.powers)
        army, power = army_of(edition, purchase, "attacker", HERE), ledger.powers[name]
        if army.first_hits:
            raise BadInput("a new ship is whole. Leave out 'damaged'.")
        with inside("first"):
            power = production.placing_first(edition, power, army_of(edition, first, "attacker", HERE).units)
        most = power.limit if limit is None else None if limit == "none" else limit
        bought = added(army.units, army.cargo)
        # Only a ledger that runs the turn remembers the limit.
        build = production.build(edition, power._replace(limit=most) if ledger.turn else power, bought, most)
        ledger.record(build_entry(edition, name, build, bought), {name: build.power})
    return ledger


def take_back(path: Path) -> tuple[Ledger, str]:
    with editing(path) as ledger:
        entry = ledger.undo()
    return ledger, f"Taken back: {entry.what}"


def do_again(path: Path) -> tuple[Ledger, str]:
    with editing(path) as ledger:
        entry = ledger.redo()
    return ledger, f"Done again: {entry.what}"
