"""The bar of keys at the terminal, under a page. A page that does not fit can be scrolled."""

from collections.abc import Callable, Sequence

from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples, to_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from luckless.cli.table.prompter import BarPrompt, MenuStep, Prompter
from luckless.cli.table.prompts import asked, bare, columns, screen, window
from luckless.errors import printable
from luckless.report.page import GAP, Page
from luckless.report.render.terminal import render, show

MORE = "m"
_SCROLL = "<scroll>"
_COLUMN = 20  # the width of a step, when all are shown


class _Bar:
    """The steps, in as few lines as they fit."""

    def __init__(self, steps: Sequence[MenuStep], may_scroll: bool) -> None:
        self.steps, self.is_open, self.at = sorted(steps, key=lambda step: not step.is_next), False, 0
        self.few = [step for step in steps if step.is_next]
        self.has_more = len(self.few) < len(steps)
        if may_scroll:
            self.few.insert(-1, MenuStep(_SCROLL, "Scroll"))
        if self.has_more:
            self.few.insert(-1, MenuStep(MORE, "More"))

    @property
    def shown(self) -> list[MenuStep]:
        return self.steps if self.is_open else self.few

    def lines(self) -> list[StyleAndTextTuples]:
        lines: list[StyleAndTextTuples] = []
        used = width = columns() - 1
        for i, step in enumerate(self.shown):
            key = "Up" if step.key == _SCROLL else step.key
            label = printable(step.label)[: width - len(key) - 2]
            length, gap = len(key) + len(label) + 2, (-used % _COLUMN if self.is_open else 1)
            if used + gap + length > width:
                lines.append([])
                used = gap = 0
            is_here = i == self.at
            lines[-1] += [("", " " * gap), ("bold", ">" if is_here else " "), ("bold reverse", key)]
            lines[-1].append(("bold" if is_here else "", f" {label}"))
            used += gap + length
        return lines


def ask_step(prompter: Prompter, prompt: BarPrompt) -> str:
    """Return the key of the step that was pressed, or that was reached with the arrows and Enter."""
    steps, forms, last_page, from_the_top = prompt
    bar = _Bar(steps, may_scroll=bool(last_page) and not forms)
    room = _rows() - len(bar.lines()) - len(_lines_of(prompter.status))
    fitting = next((page for page in forms if len(_lines_of(page)) <= room), None)
    if fitting:
        show([GAP, *fitting])
    key = _scrolling(prompter, bar, forms[-1], from_the_top) if forms and not fitting else _pressed(prompter, bar, [])
    while key == _SCROLL:
        key = _scrolling(prompter, _Bar(steps, False), last_page, False) if last_page else _pressed(prompter, bar, [])
    return key


def _rows() -> int:
    return screen().get_size().rows or 24


def _lines_of(page: Page) -> list[str]:
    return render(page, errors=True).splitlines()


def _scrolling(prompter: Prompter, bar: _Bar, page: Page, from_the_top: bool) -> str:
    try:
        return _pressed(prompter, bar, _lines_of(page), from_the_top)
    finally:
        show([GAP, *page])  # so that the terminal's own history has it whole


def _pressed(prompter: Prompter, bar: _Bar, page: list[str], from_the_top: bool = False) -> str:
    """Show the bar under as many lines of `page` as fit, and return the key of the chosen step."""
    status, top, keys = _lines_of(prompter.status), 0 if from_the_top else len(page), KeyBindings()

    def room() -> int:
        return max(1, _rows() - len(bar.lines()) - len(status) - 1)

    def text() -> StyleAndTextTuples:
        nonlocal top
        top = max(0, min(top, len(page) - room()))
        lines: list[StyleAndTextTuples] = [to_formatted_text(ANSI(line)) for line in page[top : top + room()]]
        if len(page) > room():
            lines.append([("reverse", f" Up, Down: {top} more above, {len(page) - top - room()} below ")])
        lines += [*(to_formatted_text(ANSI(line)) for line in status), *bar.lines()]
        return [part for line in lines for part in (*line, ("", "\n"))][:-1]

    def move(event: KeyPressEvent, steps: int) -> None:
        bar.at = (bar.at + steps) % len(bar.shown)

    def up_or_down(event: KeyPressEvent, way: int, lines: int) -> None:
        nonlocal top
        if bar.is_open and lines == 1:
            bar.at = min(max(bar.at + way * (columns() // _COLUMN), 0), len(bar.shown) - 1)
        elif page:
            top += way * lines
        elif way < 0:
            event.app.exit(result=_SCROLL)
        else:
            move(event, 1)

    def open_or_close(event: KeyPressEvent) -> None:
        bar.is_open, bar.at = not bar.is_open, 0

    def enter(event: KeyPressEvent) -> None:
        if bar.has_more and bar.shown[bar.at].key == MORE:
            open_or_close(event)
        else:
            event.app.exit(result=bar.shown[bar.at].key)

    actions: dict[tuple[str, ...], Callable[[KeyPressEvent], None]] = {
        ("left", "s-tab"): lambda event: move(event, -1),
        ("right", "tab"): lambda event: move(event, 1),
        ("up",): lambda event: up_or_down(event, -1, 1),
        ("down",): lambda event: up_or_down(event, 1, 1),
        ("pageup",): lambda event: up_or_down(event, -1, room()),
        ("pagedown", " "): lambda event: up_or_down(event, 1, room()) if page else None,
        ("enter", "c-j"): enter,
        (MORE, MORE.upper(), "?") if bar.has_more else (): open_or_close,
    }
    for names, action in actions.items():
        for name in names:
            keys.add(name)(action)
    hotkeys = {step.key: step.key for step in bar.steps}
    return asked(prompter, bare(window(text), keys), hotkeys, None, with_status=False)
