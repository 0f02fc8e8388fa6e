"""Choosing from a list: by its number, by its letter, or with the arrows and Enter."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from textwrap import wrap

import questionary

from luckless.cli.table.prompter import ListPrompt, Prompter
from luckless.cli.table.prompts import asked, columns, drawing
from luckless.errors import printable
from luckless.report.pages.choices import Offer

_POINTER = 3  # columns
_WIDEST_LABEL, _LEAST_BESIDE = 22, 24


def letters_for(labels: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """Its own initial where that is free, or else another word's, or any letter of it, or any at all."""
    free, letters = [letter for letter in ascii_lowercase if letter not in taken], [""] * len(labels)
    for pattern in (r"^\w", r"\b\w", r"\w", ""):
        for i, label in enumerate(labels):
            wanted = re.findall(pattern, label.lower()) if pattern else free
            if not letters[i] and (letter := next((letter for letter in wanted if letter in free), "")):
                letters[i] = letter
                free.remove(letter)
    return letters


def ask_choice(prompter: Prompter, prompt: ListPrompt) -> str:
    """Show the list until the player has chosen, and then wipe it."""
    message, offers, default, hotkeys, hint, context, above = prompt
    keys, open_to = dict(hotkeys or {}), [offer for offer in offers if not offer.barred]
    digits, marks = len(str(len(open_to))), {}
    for number, (offer, letter) in enumerate(
        zip(open_to, letters_for([o.label for o in open_to], keys), strict=True), 1
    ):
        keys |= {key: offer.key for key in (str(number), letter) if key}
        marks[offer.key] = f"{number:>{digits}} {letter:1}  "
    width = min(_WIDEST_LABEL, max(len(offer.label) for offer in open_to)) + 2
    choices: list[questionary.Choice] = []
    for offer in offers:
        title = _title(marks.get(offer.key, " " * (digits + 4)), offer, width)
        choices.append(questionary.Separator(title) if offer.barred else questionary.Choice(title, offer.key))
    choices += [questionary.Separator(line) for line in wrap(hint, columns() - _POINTER - 1)]
    lines = [line for part in (context, message) for line in wrap(printable(part), columns() - 6)]
    options = {"instruction": " ", "pointer": ">", "use_jk_keys": False, "erase_when_done": True, **drawing()}
    return asked(prompter, questionary.select("\n  ".join(lines), choices, default, **options), keys, above)


def _title(mark: str, offer: Offer, width: int) -> str:
    """The label, and what it leads to: beside it if there is room, or else underneath."""
    room = columns() - _POINTER - len(mark) - 1
    lines = wrap(printable(f"{offer.label} ({offer.barred})" if offer.barred else offer.label), room) or [""]
    indent = width if room - width >= _LEAST_BESIDE else 2
    more = [line for part in offer.consequence.splitlines() for line in wrap(printable(part), room - indent)]
    if more and len(lines) == 1 and len(lines[0]) <= indent - 2:
        lines = [lines[0].ljust(indent) + more.pop(0)]
    return mark + f"\n{' ' * (_POINTER + len(mark))}".join([*lines, *(" " * indent + line for line in more)])
