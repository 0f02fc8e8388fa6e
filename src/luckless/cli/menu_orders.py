"""Changing a standing order from the menu."""

from typing import Any

from luckless.cli.flags import number
from luckless.cli.prompts import ask_value, choose
from luckless.files.building import HERE
from luckless.files.sides import army_of
from luckless.report.choices import Offer
from luckless.rules.army import ATTACKER, DEFENDER, ROLES, Army
from luckless.rules.setup import Setup

_ORDERS = (
    (ATTACKER, "keep_land", "keep a ground unit"),
    (ATTACKER, "break_off_after", "break off after round"),
    (ATTACKER, "break_off_at", "break off at units left"),
    (ATTACKER, "save_air", "save the aircraft"),
    (ATTACKER, "amphibious", "is a landing"),
    (DEFENDER, "concede", "concede a break-off"),
    *(
        (role, key, label)
        for role in (ATTACKER, DEFENDER)
        for key, label in (
            ("order_of_loss", "lose first"),
            ("withdraw_subs_after", "subs leave after round"),
            ("repair", "pay for repairs"),
        )
    ),
)
_ON_LAND = ("keep_land", "save_air", "amphibious")


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "never" if value is None else ", ".join(value) or "cheapest" if isinstance(value, tuple) else str(value)


def changed(setup: Setup) -> list[Army]:
    armies = list(setup.armies)
    offers = [
        Offer(str(i), f"{ROLES[role].title()}: {label}: {_shown(getattr(armies[role], key))}")
        for i, (role, key, label) in enumerate(_ORDERS)
        if not (key in _ON_LAND and setup.at_sea) and (key != "withdraw_subs_after" or setup.lineups[role].subs)
    ]
    role, key, label = _ORDERS[int(choose("Change which order?", offers))]
    value: Any = getattr(armies[role], key)

    def read(text: str) -> Any:
        if key == "order_of_loss":
            return army_of(setup.edition, {"units": "none", key: text}, ROLES[role], HERE).order_of_loss
        return number(int(key != "withdraw_subs_after"))(text) if text.strip() else None

    value = (
        not value
        if isinstance(value, bool)
        else ask_value(f"{label.capitalize()}:", read, hint="(Enter alone clears it)")
    )
    armies[role] = armies[role]._replace(**{key: value})
    return armies
