"""Asking for an army: typed with completion, picked from the folder's rosters, or built unit by unit."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from luckless.cli.interactive.prompts import ask_value, choose
from luckless.errors import BadInput
from luckless.files.armies import names
from luckless.files.armies.forms import ROSTER_ENDINGS
from luckless.files.scenarios import HERE
from luckless.files.sides import army_of
from luckless.files.values import whole_between
from luckless.report.pages.choices import Offer
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import MOST_UNITS, Army
from luckless.rules.forces.setup import set_up

_MOST_ROSTERS = 40
_LARGEST_ROSTER = 20_000  # bytes; anything larger is something else, and not worth the wait


class _Units(Completer):
    def __init__(self, edition: Edition) -> None:
        self.edition = edition

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        word = re.search(r"[^\W\d]*$", document.text_before_cursor)
        typed = word[0].lower() if word else ""
        if typed or complete_event.completion_requested:
            units = sorted(self.edition.units.values(), key=lambda unit: not unit.name.startswith(typed))
            for unit in units:
                if unit.name != typed and any(name.startswith(typed) for name in names.accepted(unit)):
                    facts = f"{unit.cost} IPC, {unit.attack}/{unit.defence}"
                    yield Completion(unit.name, -len(typed), display_meta=facts)


def ask_army(edition: Edition, role: str, enemy: Army | None = None, default: str = "", message: str = "") -> str:
    """Returns shorthand or a roster's path that can stand on that side against the enemy.

    With a `message`, it is any list of units, such as a pool or a purchase.
    """

    def read(text: str) -> str:
        if text.strip():
            army = army_of(edition, text, role, HERE)
            if not message and role == "attacker":
                set_up(edition, army, enemy or Army())
            elif not message and enemy:
                set_up(edition, enemy, army)
        return text.strip()

    while True:
        hint = None if default else "(such as 3 inf, 2 arm; Enter alone for a list)\n "
        text = ask_value(message or f"{role.title()}:", read, default, hint, _Units(edition))
        if text:
            return text
        default = _from_a_list(edition, role)
        with suppress(BadInput):  # then it is shown for editing, with the reason
            if default:
                return read(default)


def _from_a_list(edition: Edition, role: str) -> str:
    offers = [Offer("build", "Build it unit by unit"), *_rosters(edition, role), Offer("", "Type it")]
    key = choose(f"The {role}'s army:", [offer._replace(key=f":{offer.key}") for offer in offers])[1:]
    return _built(edition) if key == "build" else key


def _rosters(edition: Edition, role: str) -> list[Offer]:
    offers = []
    paths = (path for pattern in ("*", "rosters/*", "*/rosters/*") for path in sorted(Path().glob(pattern)))
    for path in paths:
        if path.suffix.lower() in ROSTER_ENDINGS and not path.name.startswith("."):
            with suppress(BadInput, OSError):
                if path.stat().st_size <= _LARGEST_ROSTER:
                    army = army_of(edition, str(path), role, HERE)
                    offers.append(Offer(str(path), str(path), edition.spell(army.units, army.cargo, short=True)))
    return offers[:_MOST_ROSTERS]


def _built(edition: Edition) -> str:
    counts: dict[str, int] = {}
    while True:
        offers = [Offer(unit.name, unit.plural, str(counts.get(unit.name) or "")) for unit in edition.units.values()]
        name = choose("Add which units?", [*offers, Offer(":done", "Done")], ":done" if counts else None)
        if name == ":done":
            return edition.spell(counts)
        counts[name] = ask_value(f"How many {edition.units[name].plural}?", whole_between(0, MOST_UNITS))
