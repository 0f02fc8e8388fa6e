"""Changing a standing order from the menu."""

from collections.abc import Sequence
from typing import Any

from luckless.cli.interactive.prompts import ask_value, choose
from luckless.files.scenarios import HERE
from luckless.files.sides import army_of
from luckless.files.values import whole_between
from luckless.report.pages.choices import Offer
from luckless.rules.forces.army import MOST_IPC, Army, sided_keys
from luckless.rules.forces.owners import spelt
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ROLES


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "never" if value is None else ", ".join(value) or "cheapest" if isinstance(value, tuple) else str(value)


def changed_orders(setup: Setup, before: Sequence[Army]) -> list[Army]:
    armies = list(before)
    orders = [
        (role, name, key, getattr(armies[role].orders, name))
        for role, name, key in sided_keys()
        if key.menu and (key.matters_to(setup.lineups[role].units) or name in armies[role].keys_set())
        if name != "fly_over" or setup.edition.switches.aa_fires_at_flights
    ]
    offers = [
        Offer(str(i), f"{ROLES[role].title()}: {key.menu}: {_shown(now)}")
        for i, (role, _, key, now) in enumerate(orders)
    ]
    role, name, key, now = orders[int(choose("Change which order?", offers))]

    def read(text: str) -> Any:
        if key.is_a_number:
            return whole_between(key.least, key.most or MOST_IPC)(text) if text.strip() else key.default
        return getattr(
            army_of(setup.edition, {"units": spelt(setup.edition, armies[role]), name: text}, ROLES[role], HERE).orders,
            name,
        )

    message = f"{key.menu.capitalize()}:"
    value = not now if key.kind is bool else ask_value(message, read, hint="(Enter alone clears it)")
    armies[role] = armies[role].with_keys(**{name: value})
    return armies
