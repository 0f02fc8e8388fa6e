"""A menu in columns, one key for each choice, so that it fits under a result on a 24-line screen."""

import shutil
from collections.abc import Callable, Mapping
from itertools import groupby

import questionary
from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.controls import FormattedTextControl

from luckless.cli.interactive.prompts import asked, drawing
from luckless.errors import printable
from luckless.report.page import GAP, Page
from luckless.report.render.terminal import drawn, show

COLUMNS = 4
_WIDTH = 19


def height(choices: int) -> int:
    return 1 + -(-choices // COLUMNS)


def press(title: str, labels: Mapping[str, str]) -> str:
    """Returns the key that was pressed, or reached with the arrows and Enter."""
    keys, at = list(labels), 0

    def text() -> StyleAndTextTuples:
        parts: StyleAndTextTuples = [("bold", printable(title)[: COLUMNS * _WIDTH])]
        for i, key in enumerate(keys):
            parts += [("", "\n")] if i % COLUMNS == 0 else []
            parts += [
                ("bold", f"{'>' if i == at else ' '}{key} "),
                ("bold" if i == at else "", labels[key].ljust(_WIDTH - 3)),
            ]
        return parts

    def move(step: int) -> Callable[[KeyPressEvent], None]:
        def moved(event: KeyPressEvent) -> None:
            nonlocal at
            at = (at + step) % len(keys) if abs(step) == 1 else min(max(at + step, 0), len(keys) - 1)

        return moved

    bindings = KeyBindings()
    for arrow, step in (("left", -1), ("right", 1), ("tab", 1), ("up", -COLUMNS), ("down", COLUMNS)):
        bindings.add(arrow)(move(step))
    bindings.add("enter")(lambda event: event.app.exit(result=keys[at]))
    bindings.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt))
    layout = Layout(Window(FormattedTextControl(text, show_cursor=False), dont_extend_height=True))
    app: Application[str] = Application(layout, key_bindings=bindings, erase_when_done=True, **drawing())
    return str(asked(questionary.Question(app), {typed: key for key in keys for typed in (key, key.upper())}))


def paged(page: Page, reserve: int) -> None:
    """Show a page in parts, cut at its gaps, so that none scrolls away unread. The last leaves `reserve` lines."""
    parts = [list(blocks) for is_gap, blocks in groupby(page, lambda block: block == GAP) if not is_gap]
    room = shutil.get_terminal_size().lines
    used = 0
    for number, part in enumerate(parts, 1):
        lines = drawn(part).count("\n") + 1
        if used and used + lines > room - (reserve if number == len(parts) else height(1)):
            if press("There is more.", {"m": "More", "q": "Back to the menu"}) == "q":
                return
            used = 0
        show([GAP, *part])
        used += lines


def show_fitted(reserve: int, *pages: Page) -> None:
    """The first page that leaves `reserve` lines, or else the last."""
    room = shutil.get_terminal_size().lines - reserve
    show([GAP, *next((page for page in pages if drawn(page).count("\n") <= room), pages[-1])])
