"""Changes to a ledger, for the commands and the menu alike."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from luckless.errors import BadInput, inside, quoted, suggestion
from luckless.files.ledger import editing, new_ledger
from luckless.files.scenarios import HERE
from luckless.files.sides import army_of
from luckless.files.values import amount_between, whole_between
from luckless.game.ledger import Ledger
from luckless.game.names import power_among, power_named
from luckless.game.wording import build_entry, next_entry
from luckless.rules import production
from luckless.rules.counts import Counts, added
from luckless.rules.editions.edition import Edition
from luckless.rules.production import Build, Power
from luckless.rules.turn import Turn, collects
from luckless.shell import command

Limit = int | Literal["none"] | None  # None: as in its last build
_TREASURY = re.compile(
    r"""([^=:,;]*?[^\s=:,;]) (?:\s*[=:]\s*|\s+)        # a name, which may have a number in it
        ([+-]?\d (?:[\d.] | ,\d{3} | \s*[+-]\s*\d)*+)  # an amount, or a sum
        (?!\s*[=:]) (?:\ IPC)?""",
    re.VERBOSE | re.IGNORECASE,
)


def build_limit(text: str) -> Limit:
    return "none" if text.strip().lower() == "none" else whole_between(0)(text)


def starting_cash(words: Sequence[str]) -> list[tuple[str, Power]]:
    """Words such as germany=32, or a sentence such as 'USSR 24, Germany 32', in any number of pieces."""
    pairs = [word.rpartition("=")[::2] for word in words]
    if not all(name and amount and not re.search("[=,]", name) for name, amount in pairs):
        pairs = _treasuries_in(" ".join(words))
    powers = []
    for name, amount in pairs:
        with inside(name):
            powers.append((name, Power(amount_between(0)(amount.rstrip(",")))))
    return powers


def _treasuries_in(text: str) -> list[tuple[str, str]]:
    pairs = []
    while text := text.strip(" ,;"):
        pair = _TREASURY.match(text)
        if not pair:
            name = re.split("[,;]", text)[0].strip()
            raise BadInput(f"{quoted(name)} has no treasury. Write it like germany=32, or Germany 32.")
        pairs.append((pair[1], pair[2]))
        text = text[pair.end() :]
    return pairs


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


def with_usual_side(edition: Edition, name: str, power: Power) -> Power:
    """The usual powers have theirs from the edition."""
    usual = next(iter(edition.starts.values()), {}).get(power_named(name))
    return power._replace(side=power.side or (usual.side if usual else ""))


def planned_order(ledger: Ledger, typed: Sequence[str]) -> dict[str, Power]:
    """Each may be followed by its side, as in red=axis. The ledger is not changed."""
    powers: dict[str, Power] = {}
    for word, _, side in (pair.rstrip(",").partition("=") for pair in typed):
        name = power_among(word, ledger.powers)
        if name in powers:
            raise BadInput(f"{name} is named twice. Name each power once.")
        power = ledger.powers[name]
        powers[name] = with_usual_side(ledger.edition, name, power._replace(side=side.strip().lower() or power.side))
    if not powers:
        raise BadInput(f"name the powers in their order, as in: {', '.join(ledger.powers)}")
    return powers


def set_order(path: Path, typed: Sequence[str]) -> Ledger:
    with editing(path) as ledger:
        powers = planned_order(ledger, typed)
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
        name = power_among(typed, ledger.powers)
        build, bought = planned_build(ledger, name, purchase, limit, first)
        ledger.record(build_entry(ledger.edition, name, build, bought), {name: build.power})
    return ledger


def planned_build(ledger: Ledger, name: str, purchase: str, limit: Limit, first: str = "none") -> tuple[Build, Counts]:
    """With the units that are bought. The ledger is not changed."""
    edition, power = ledger.edition, ledger.powers[name]
    army = army_of(edition, purchase, "attacker", HERE)
    if army.first_hits:
        raise BadInput("a new ship is whole. Leave out 'damaged'.")
    with inside("first"):
        power = production.placing_first(edition, power, army_of(edition, first, "attacker", HERE).units)
    most = power.limit if limit is None else None if limit == "none" else limit
    bought = added(army.units, army.cargo)
    # Only a ledger that runs the turn remembers the limit.
    return production.build(edition, power._replace(limit=most) if ledger.turn else power, bought, most), bought


def take_back(path: Path) -> tuple[Ledger, str]:
    with editing(path) as ledger:
        entry = ledger.undo()
    return ledger, f"Taken back: {entry.what}"


def do_again(path: Path) -> tuple[Ledger, str]:
    with editing(path) as ledger:
        entry = ledger.redo()
    return ledger, f"Done again: {entry.what}"
