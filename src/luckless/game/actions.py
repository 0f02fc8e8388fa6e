"""What players do in a game, other than fight.

An action that returns an `Entry` leaves it to `Ledger.record` to make the change, so a prompt can try the action on
what is being typed.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath
from typing import Literal

from luckless.errors import BadInput, inside, quoted, suggestion
from luckless.game.ledger import Entry, EntryKind, GameRules, Ledger
from luckless.game.names import power_named, spelling
from luckless.game.wording import PLAYED_WITH
from luckless.hints import with_a_shell
from luckless.rules import production
from luckless.rules.counts import NOTHING, Counts, added
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import Army, tech_in_words
from luckless.rules.forces.setup import NO_TECH_WITHOUT_LUCK
from luckless.rules.house_rules import RULINGS
from luckless.rules.production import Power
from luckless.rules.turn import Turn, collects
from luckless.shell import command
from luckless.text import plain

GameAction = Callable[[Ledger], Entry]
Limit = int | Literal["none"] | None  # None: as in its last build


def start_with_powers(path: PurePath, edition: Edition, cash: Iterable[tuple[str, int]], in_order: bool) -> Ledger:
    """Return a new ledger of the powers that the players named. With `in_order`, they take turns as listed."""
    powers: dict[str, Power] = {}
    for typed, ipc in cash:
        name = plain(typed).lower()
        if not name or not name.isprintable() or "," in name or len(name) > 40:
            raise BadInput(f"{quoted(typed)} cannot name a power. Use up to 40 characters, without a comma.")
        if spelling(name) in map(spelling, powers):
            raise BadInput(f"{quoted(name)} is named twice. Name each power once.")
        powers[name] = Power(ipc, side=_usual_side(edition, name) if in_order else "")
    if not powers:
        raise BadInput("no power is named. Name them with their cash, as in germany=32 ussr=24.")
    return Ledger(path, edition, powers, Turn(tuple(powers), next(iter(powers))) if in_order else None)


def start_game(path: PurePath, edition: Edition, start: str | None = None) -> Ledger:
    """Return a new ledger with the powers of one of the edition's own scenarios."""
    starts = edition.starts
    if not any(starts.values()):
        raise BadInput(f"{edition.title} lists no powers. Name them with their cash, as in germany=32 ussr=24.")
    start = next(iter(starts)) if start is None else start.strip()
    if not starts.get(start):
        raise BadInput(f"{edition.title} has no start {quoted(start)}. {suggestion('', starts)}", "start")
    ledger = start_with_powers(path, edition, [(name, usual.cash) for name, usual in starts[start].items()], True)
    for name, usual in zip(ledger.powers, starts[start].values(), strict=True):
        has_no_money = not (usual.cash or usual.income)
        ledger.powers[name] = Power(usual.cash, income=usual.income, side=usual.side.lower(), fixed_income=has_no_money)
    ledger.start = start
    return ledger


def _usual_side(edition: Edition, name: str) -> str:
    usual = next(iter(edition.starts.values()), {}).get(power_named(name))
    return usual.side if usual else ""


def change_cash(ledger: Ledger, typed: str, amount: int, adds: bool = False) -> Entry:
    """Set a power's treasury to the amount, or add the amount to it."""
    before = ledger.powers[name := ledger.find(typed)]
    after = production.with_cash(before, before.ipc + amount if adds else amount)
    verb = f"{'collects' if amount >= 0 else 'pays'} {abs(amount)}" if adds else "is set"
    return Entry(EntryKind.CASH, name, f"{name} {verb}: {before.ipc} to {after.ipc} IPC", {name: after})


def change_income(ledger: Ledger, typed: str, amount: int, adds: bool = False) -> Entry:
    """Set a power's income to the amount, or add the amount to it."""
    before = ledger.powers[name := ledger.find(typed)]
    if adds and before.income is None:
        raise BadInput(f"{name} has no income yet to add to. Give it one with --set.")
    income = (before.income or 0) + amount if adds else amount
    if income < 0:
        raise BadInput(f"an income cannot go below 0, and this one is {before.income}. Take less.")
    was = "is" if before.income is None else f"goes from {before.income} to"
    after = before._replace(income=income, arrears=0)
    return Entry(EntryKind.INCOME, name, f"{name}'s income {was} {income}", {name: after})


def set_tech(ledger: Ledger, typed: str, tech: tuple[str, ...]) -> Entry:
    """Set all the technology that a power has."""
    before = ledger.powers[name := ledger.find(typed)]
    if tech and ledger.rules and ledger.rules.luck == "none":
        fix = with_a_shell(f" For dice, use: {command('game', 'rules', ledger.path, '--luck', 'dice')}")
        raise BadInput(NO_TECH_WITHOUT_LUCK + fix)
    what = f"{name} has {tech_in_words(tech) if tech else 'no technology'}"
    return Entry(EntryKind.TECH, name, what, {name: before._replace(tech=tech)})


def change_rules(ledger: Ledger, rules: GameRules) -> Entry:
    """Set the luck and the house rules for the rest of the game."""
    before = ledger.rules or GameRules()
    changed = (rule for rule in RULINGS if getattr(rules.house_rules, rule) != getattr(before.house_rules, rule))
    parts = [*map(rules.house_rules.in_words, changed)]
    parts[:0] = [PLAYED_WITH[rules.luck]] if rules.luck != before.luck or not parts else []
    return Entry(EntryKind.RULES, "", f"from now on, {'; '.join(parts)}", {}, rules=rules)


def set_order(ledger: Ledger, typed: Sequence[str]) -> Entry:
    """Set the turn order. Each power may be followed by its side, as in red=axis."""
    powers: dict[str, Power] = {}
    for word, _, side in (pair.rstrip(",").partition("=") for pair in typed):
        power = ledger.powers[name := ledger.find(word)]
        if name in powers:
            raise BadInput(f"{name} is named twice. Name each power once.")
        powers[name] = power._replace(side=side.strip().lower() or power.side or _usual_side(ledger.edition, name))
    if not powers:
        raise BadInput(f"name the powers in their order, as in: {', '.join(ledger.powers)}")
    now = ledger.turn.power if ledger.turn and ledger.turn.power in powers else next(iter(powers))
    turn = Turn(tuple(powers), now, ledger.turn.round if ledger.turn else 1)
    left_out = [name for name in ledger.powers if name not in powers]
    without = f"; no turn for {', '.join(left_out)}" if left_out else ""
    return Entry(EntryKind.ORDER, "", f"the order is {', '.join(powers)}{without}", powers, turn)


def income_command(ledger: Ledger, name: str) -> str:
    """Return an example of the command that gives a power an income."""
    words = ["--set", "30", "--", name] if name.startswith("-") else [name, "--set", "30"]
    return command("game", "income", ledger.path, *words)


def pass_the_turn(ledger: Ledger) -> Entry:
    """Have the power whose turn it is collect its income, and go on to the next."""
    if not ledger.turn:
        end_of_flags = ["--"] if any(name.startswith("-") for name in ledger.powers) else []
        fix = command("game", "order", ledger.path, *end_of_flags, *ledger.powers)
        raise BadInput(f"this game has no turn order yet. Give it one, as in: {fix}")
    name, turn = ledger.turn.power, ledger.turn.passed()
    before = ledger.powers[name]
    if before.income is None:
        raise BadInput(f"{name} has no income yet. Give it one, as in: {income_command(ledger, name)}")
    after = before._replace(ipc=before.ipc + collects(before))
    gain = f"{after.ipc - before.ipc}: {before.ipc} to {after.ipc} IPC"
    gain = "nothing without its capital" if before.capital_held_by else gain
    onward = f"round {turn.round} begins with" if turn.power == turn.order[0] else "next is"
    return Entry(EntryKind.NEXT, name, f"{name} collects {gain}; {onward} {turn.power}", {name: after}, turn)


def place_units(ledger: Ledger, typed: str, purchase: Army, limit: Limit, first: Counts = NOTHING) -> Entry:
    """Place a power's rebuilt units, beginning with `first`, and then its purchase."""
    edition, name = ledger.edition, ledger.find(typed)
    if purchase.first_hits:
        raise BadInput("a new ship is whole. Leave out 'damaged'.")
    with inside("first"):
        power = production.placing_first(edition, ledger.powers[name], first)
    most = power.limit if limit is None else None if limit == "none" else limit
    bought = added(purchase.units, purchase.cargo)
    too_late = ledger.plunder(name) if ledger.buys_first else 0
    # Only a ledger that runs the turn remembers the limit.
    build = production.build(edition, power._replace(limit=most) if ledger.turn else power, bought, most, too_late)
    done = [f"places {edition.spell(build.rebuilt)} rebuilt"] if build.rebuilt else []
    done += [f"buys {edition.spell(bought)} for {build.cost}"] if bought else []
    waiting = f"; still waiting: {edition.spell(build.power.rebuilding)}" if build.power.queue else ""
    what = f"{name} {' and '.join(done) or 'builds nothing'}{waiting}"
    return Entry(EntryKind.BUILD, name, what, {name: build.power})


def take_back(ledger: Ledger) -> str:
    """Undo the last entry, and return the news of it."""
    return f"Taken back: {ledger.undo().what}"


def do_again(ledger: Ledger) -> str:
    """Redo the entry that was last undone, and return the news of it."""
    return f"Done again: {ledger.redo().what}"
