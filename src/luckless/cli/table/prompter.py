"""Asking the player. All that asks is handed one `Prompter`: the terminal's, or a test's, which follows a script."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from luckless.cli.console import complain
from luckless.errors import BadInput
from luckless.files.formats.write import check_ending
from luckless.files.values import amount_between
from luckless.report.page import GAP, Line, Page, Span
from luckless.report.pages.choices import Offer
from luckless.report.render.terminal import show
from luckless.rules.editions.edition import Edition

Value = TypeVar("Value")


class Back(Exception):
    """Esc was pressed where there is somewhere to go back to."""


class MenuStep(NamedTuple):
    key: str
    label: str
    do: Callable[[], None] = lambda: None
    is_next: bool = False  # or else it waits behind More, though its key works all the same


class TextPrompt(NamedTuple):
    """Its answer is text that `check` accepts, or one of the `hotkeys`, which need no Enter."""

    message: str
    check: Callable[[str], object]
    default: str
    hint: str
    units_of: Edition | None  # if it takes units, whose names it completes
    live: Page | None  # stands above it, and both are wiped afterwards
    hotkeys: str
    names: Sequence[str] = ()  # if it takes one of these, which it completes


class ListPrompt(NamedTuple):
    """Its answer is the key of an offer, or what one of the `hotkeys` stands for."""

    message: str
    offers: Sequence[Offer]
    default: str | None = None
    hotkeys: Mapping[str, str] | None = None
    hint: str = ""
    context: str = ""
    above: Page | None = None


class KeyPrompt(NamedTuple):
    """Its answer is what the key that was pressed stands for."""

    message: str
    hint: str
    keys: Mapping[str, str]
    above: Page | None = None


class BarPrompt(NamedTuple):
    """Its answer is the key of a step."""

    steps: Sequence[MenuStep]
    forms: Sequence[Page]  # of a page that is still to be shown, longest first
    last_page: Page  # in full, to scroll back to
    from_the_top: bool


Prompt = TextPrompt | ListPrompt | KeyPrompt | BarPrompt


class Prompter(ABC):
    def __init__(self) -> None:
        self.may_go_back = False
        self.status: Page = []  # stands over every prompt
        self.earlier: list[str] = []  # the armies of this evening, for Up
        self._typed: dict[str, str] = {}  # in the step that is being taken, by question
        self._refused: dict[str, str] = {}  # the same, of its last try

    @abstractmethod
    def ask(self, prompt: Prompt) -> str:
        """Return the player's answer. Where they `may_go_back`, this may raise Back instead."""

    @contextmanager
    def in_a_loop(self) -> Iterator[None]:
        """Within a loop of keys, Esc goes back, and the status is the loop's own."""
        before = self.may_go_back, self.status
        self.may_go_back, self.status = True, []
        try:
            yield
        finally:
            (self.may_go_back, self.status), self._typed = before, {}

    def take(self, step: Callable[[], None]) -> None:
        """Take a step. If it refuses its answers as a whole, ask again with them ready to edit."""
        self._refused = {}
        while True:
            self._typed = {}
            try:
                return step()
            except Back:
                return
            except BadInput as error:
                complain(error)
                if not self._typed:
                    return
                self._refused = self._typed

    def ask_value(
        self,
        message: str,
        read: Callable[[str], Value],
        default: str = "",
        hint: str = "",
        units_of: Edition | None = None,
        live: Page | None = None,
        hotkeys: str = "",
        names: Sequence[str] = (),
    ) -> Value:
        """Return what `read` makes of the typed text. The prompt stays open while that raises BadInput."""
        default = self._refused.pop(message, default)
        text = self.ask(TextPrompt(message, read, default, hint, units_of, live, hotkeys, names))
        if not live:
            self._typed[message] = text
        if units_of and text and [text] != self.earlier[-1:]:
            self.earlier.append(text)
        return read(text)

    def ask_count(self, message: str, most: int, if_none: str) -> int | None:
        """Return a number from 0 up, or None for Enter alone."""
        read, hint = amount_between(0, most), f"Enter alone for {if_none}"
        return self.ask_value(message, lambda text: read(text) if text.strip() else None, hint=hint)

    def ask_new_file(self, message: str, default: str) -> Path:
        def read(text: str) -> Path:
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

        stem, _, ending = default.rpartition(".")
        names = (default if number == 1 else f"{stem}-{number}.{ending}" for number in count(1))
        return self.ask_value(message, read, next(name for name in names if not os.path.lexists(name)))

    def pick(
        self, message: str, labels: Mapping[str, str], default: str | None = None, above: Page | None = None
    ) -> str:
        """Choose among plain labels, and leave the answer on the screen."""
        key = self.ask(ListPrompt(message, [Offer(key, label) for key, label in labels.items()], default, above=above))
        show([Line([Span(f"{message} "), Span(labels[key], "bold")], lead="? ")], errors=True)
        return key

    def yes(self, message: str, default: bool = True) -> bool:
        return self.pick(message, {"yes": "Yes", "no": "No"}, "yes" if default else "no") == "yes"

    def wants_undo(self, message: str, above: Page | None = None) -> bool:
        keys = {"enter": "", "c-j": "", "u": "u"}
        return self.ask(KeyPrompt(message, "Enter: the dice are right   u: undo the last", keys, above)) == "u"


class Screen:
    """The screen of a loop of keys: a page, and under it the few next steps."""

    def __init__(self, prompter: Prompter) -> None:
        self._prompter = prompter
        self._page: Page = []  # the last, in full
        self._waiting: Sequence[Page] = ()
        self._from_the_top = False

    def show(self, *pages: Page, from_the_top: bool = False) -> None:
        """Have the next bar show the first of these forms of a page that fits, or else scroll the last."""
        self._page, self._waiting, self._from_the_top = pages[0], pages, from_the_top

    def add(self, page: Page) -> None:
        """Show a few more lines under the page. If that must be scrolled, they are in view at first."""
        if self._waiting:
            self._waiting, self._from_the_top = [[*form, *page] for form in self._waiting], False
        else:
            show(page)

    @property
    def has_a_page_waiting(self) -> bool:
        return bool(self._waiting)

    def flush(self) -> None:
        """Show the waiting page now, since a question follows it and not the bar."""
        waiting, self._waiting = self._waiting, ()
        show([GAP, *waiting[0]] if waiting else [])

    def keep(self, page: Page) -> None:
        """Keep a page for scrolling back to, without showing it."""
        self._page, self._waiting = page, ()

    def press(self, steps: Sequence[MenuStep]) -> MenuStep:
        """Show the page and the steps, and return the step that the player takes."""
        waiting, self._waiting = self._waiting, ()
        key = self._prompter.ask(BarPrompt(steps, waiting, self._page, self._from_the_top))
        return next(step for step in steps if step.key == key)
