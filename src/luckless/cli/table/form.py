"""A few questions that belong together. Esc goes back one, and keeps what was typed.

A form is a plain function that asks. To go back, it is run again on the answers so far, so it must change nothing
before its last question.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from luckless.cli.table.prompter import MOST_OFFERS, Back, Choosing, Prompter, Typing
from luckless.errors import BadInput
from luckless.files.formats.write import check_ending
from luckless.files.values import amount_between
from luckless.report.page import GAP, Line, Page, Span
from luckless.report.pages.choices import Offer

Value = TypeVar("Value")
LABEL_WIDTH = 13  # columns


class Form:
    def __init__(self, prompter: Prompter, title: str | Page = "", typed: Mapping[str, str] | None = None) -> None:
        """What is `typed` already, by label, is offered in place of the defaults."""
        self.prompter, self.typed = prompter, dict(typed or {})
        self.top: Page = ([Line(title, "bold")] if title else []) if isinstance(title, str) else title
        self.settled: dict[str, str] = {}  # by label, in the order of the questions
        self._rows: Page = []

    def fill_in(self, questions: Callable[["Form"], Value]) -> Value:
        """Return what the questions come to. If that is refused as a whole, the last one is asked again."""
        while True:
            self._rows = []
            try:
                return questions(self)
            except (Back, BadInput) as stop:
                for label in list(self.settled)[len(self._rows) :]:
                    del self.settled[label]
                if not self.settled:
                    raise
                if isinstance(stop, BadInput):
                    self.prompter.complain(stop)
                self.settled.popitem()

    @property
    def pages(self) -> list[Page]:
        """The title and the answers so far, with a gap and without."""
        if self.prompter.is_inline:
            return []
        return [[*self.top, GAP, *self._rows] if self.top else [*self._rows], [*self.top, *self._rows]]

    def text(self, label: str, read: Callable[[str], Value], default: str = "", **looks: Any) -> Value:
        """Return what `read` makes of the typed text. The question stays open while that raises BadInput."""
        question = Typing(label, read, default, **looks)
        if label not in self.settled:
            kept = self.typed.get(label, default)
            asked = question if kept == default else question._replace(default=kept, aside="", is_kept=True)
            try:
                self._keep(label, text := self.prompter.answer(asked, *self.pages), default)
            except Back as back:
                self._keep(label, back.args[0] if back.args else kept, default)
                raise
            self.settled[label] = text
            if question.units_of and text.strip() and [text] != self.prompter.earlier[-1:]:
                self.prompter.earlier.append(text)
        value = read(text := self.settled[label])
        self._row(label, text.strip() or "-")
        return value

    def _keep(self, label: str, text: str, default: str) -> None:
        """Keep only the player's own text, since a default may change with an earlier answer."""
        self.typed.pop(label, None)
        self.typed |= {} if text == default else {label: text}

    def take_back(self) -> None:
        """Forget the last answer, so that its question is asked again."""
        self.settled.popitem()
        self._rows.pop()

    def retitle(self, answer: str, aside: str = "") -> None:
        """Show the last answer as it was understood."""
        row = self._rows[-1]
        assert isinstance(row, Line)
        self._rows[-1] = row._replace(text=[Span(answer), Span(f"  {aside}" if aside else "", "dim")])

    def _row(self, label: str, answer: str) -> None:
        self._rows.append(Line(answer, lead=f"{label} ".ljust(LABEL_WIDTH), lead_style="dim"))

    def pick(
        self,
        label: str,
        message: str,
        offers: Mapping[str, str] | Sequence[Offer],
        default: str | None = None,
        first: int = MOST_OFFERS,
    ) -> str:
        """Return the key of the chosen offer. Where there is only one, nothing is asked."""
        offers = [Offer(*pair) for pair in offers.items()] if isinstance(offers, Mapping) else offers
        labels = {offer.key: offer.label for offer in offers}
        if len(labels) == 1:
            return offers[0].key
        if label not in self.settled:
            default = self.typed[label] if self.typed.get(label) in labels else default
            pages = [[*page, GAP] if self._rows else page for page in self.pages[:1]] + self.pages[1:]
            key = self.prompter.answer(Choosing(message, offers, default, first), *pages)
            self.typed[label] = self.settled[label] = key
        self._row(label, labels[self.settled[label]])
        return self.settled[label]

    def yes(self, label: str, message: str, default: bool = True) -> bool:
        return self.pick(label, message, {"yes": "Yes", "no": "No"}, "yes" if default else "no") == "yes"

    def count(self, label: str, most: int, hint: str, **looks: Any) -> int | None:
        """Return a number from 0 up, or None for Enter alone."""
        read = amount_between(0, most)
        return self.text(label, lambda text: read(text) if text.strip() else None, hint=hint, **looks)

    def new_file(self, default: str, enter: str = "Save") -> Path:
        stem, _, ending = default.rpartition(".")
        names = (default if number == 1 else f"{stem}-{number}.{ending}" for number in count(1))
        return self.text("File", _new_file, next(name for name in names if not os.path.lexists(name)), enter=enter)


def _new_file(text: str) -> Path:
    path = Path(os.path.expanduser(text.strip()))
    if not path.name:
        raise BadInput("type a file name, such as fight.yaml.")
    path = path if path.suffix else path.with_suffix(".yaml")
    check_ending(path)
    if os.path.lexists(path):
        raise BadInput(f"{path} exists. Choose another name.")
    if not os.path.isdir(path.parent):
        raise BadInput(f"there is no folder {path.parent}. Choose another.")
    return path
