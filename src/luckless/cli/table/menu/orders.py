"""Changing a standing order from the menu."""

from collections.abc import Callable, Sequence
from typing import Any

from luckless.cli.table.prompter import ListPrompt, Prompter
from luckless.files.scenarios.sides import army_of
from luckless.files.values import HERE, whole_between
from luckless.report.pages.choices import Offer
from luckless.report.words import capital
from luckless.rules.forces.army import MOST_IPC, Army, sided_keys
from luckless.rules.forces.owners import spelt
from luckless.rules.forces.setup import Setup, StageKind
from luckless.rules.forces.who_fights import kinds_of
from luckless.rules.protocol import ROLES


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "never" if value is None else ", ".join(value) or "cheapest" if isinstance(value, tuple) else str(value)


def _is_open_to_change(setup: Setup, army: Army, name: str) -> bool:
    """Best play is luckless, ships make a landing whatever the order says, and not all guns fire at flights."""
    if name == "best_play":
        return setup.luck == "none"
    if name == "amphibious":
        return setup.kind == StageKind.BATTLE and "sea" not in kinds_of(setup.edition, army.units)
    return name != "fly_over" or setup.edition.switches.aa_fires_at_flights


def changed_orders(
    prompter: Prompter, setup: Setup, before: Sequence[Army], check: Callable[[list[Army]], object]
) -> list[Army]:
    orders = [
        (role, name, key, getattr(before[role].orders, name))
        for role, name, key in sided_keys()
        if key.menu and (key.matters_to(setup.lineups[role].units) or name in before[role].keys_set())
        if _is_open_to_change(setup, before[role], name)
    ]
    offers = [
        Offer(str(i), f"{ROLES[role].title()}: {key.menu}: {_shown(now)}")
        for i, (role, _, key, now) in enumerate(orders)
    ]
    role, name, key, now = orders[int(prompter.ask(ListPrompt("Change which order?", offers)))]

    def given(value: Any) -> list[Army]:
        armies = list(before)
        armies[role] = armies[role].with_keys(**{name: value})
        check(armies)
        return armies

    def read(text: str) -> list[Army]:
        if key.is_a_number:
            return given(whole_between(key.least, key.most or MOST_IPC)(text) if text.strip() else key.default)
        side = {"units": spelt(setup.edition, before[role]), name: text}
        return given(getattr(army_of(setup.edition, side, ROLES[role], HERE).orders, name))

    if key.kind is bool:
        return given(not now)
    return prompter.ask_value(f"{capital(key.menu)}:", read, hint="Enter alone clears it")
