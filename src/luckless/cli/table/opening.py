"""Taking the whole screen for the menu or for Point Luck, and leaving the last result behind."""

from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from luckless.cli.table.prompter import Prompter, Quit
from luckless.cli.table.screen.app import ScreenPrompter
from luckless.report.page import Page
from luckless.report.render.terminal import show


class Loop(Protocol):
    def run(self) -> object: ...

    @property
    def parting_page(self) -> Page: ...


def on_the_screen(make: Callable[[Prompter], Loop]) -> None:
    prompter = ScreenPrompter()
    loop = make(prompter)
    try:
        with suppress(Quit), prompter:
            loop.run()
    finally:
        show([*loop.parting_page, *prompter.news])
