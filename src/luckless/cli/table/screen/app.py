"""The prompter that has the whole screen.

The screen runs in a thread of its own, so that typing never waits for a solver. It draws dialogs and edits their text.
All else, previews too, is done by the thread that asks.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.controls import FormattedTextControl

from luckless.cli.table.keys import Step
from luckless.cli.table.prompter import Leave, Prompt, Prompter, Typing
from luckless.cli.table.screen.dialog import Dialog, preview_of, refusal_of
from luckless.cli.table.screen.frame import Frame, Painter
from luckless.cli.table.terminal import IGNORED, drawing
from luckless.progress import Watch
from luckless.report.page import Line, Page, Span, bar

_QUIET_FOR = 0.2  # seconds of work before it is worth mentioning
_BAR = 20  # columns


class _Edited(NamedTuple):
    text: str


class _Overtaken(Exception):
    """A key was pressed while a preview was being worked out."""


class _Stopped(KeyboardInterrupt):
    """Esc was pressed during long work. A search that has a best answer so far returns that."""


class _Screen:
    """Everything here but `start`, `call` and `stop` runs in the screen's thread."""

    def __init__(self) -> None:
        self.events: SimpleQueue[str | Step | _Edited | BaseException] = SimpleQueue()
        self.dialog: Dialog | None = None
        self.may_be_stopped = False
        self._is_open = self._is_seen = False  # only then does a key count for the dialog
        self._ahead: list[KeyPress] = []
        self._edited_at: float | None = None  # until the preview of that edit has come
        self._painter, self._frame = Painter(), Frame([])
        keys = KeyBindings()
        for key in (Keys.Any, *(key for key in Keys if key not in (Keys.Any, Keys.CPRResponse, Keys.Ignore))):
            keys.add(key, eager=True)(self._on_key)
        text = FormattedTextControl(
            lambda: ANSI("\n".join(self._frame.lines)), get_cursor_position=lambda: Point(*self._frame.cursor or (0, 0))
        )
        window = Window(text, always_hide_cursor=Condition(lambda: not self._frame.cursor))
        self._app: Application[None] = Application(
            Layout(window),
            key_bindings=keys,
            full_screen=True,
            before_render=lambda _: self._draw(),
            terminal_size_polling_interval=0.1,  # only the main thread is told of a resize
            **drawing(),
        )
        self._app.ttimeoutlen = 0.05
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._has_started = threading.Event()

    def start(self) -> None:
        self._thread.start()
        self._has_started.wait()

    def call(self, change: Callable[[], object]) -> None:
        """Make a change in the screen's thread, and redraw."""
        with suppress(RuntimeError):  # it has just ended, and says so among the events
            if loop := self._app.loop:
                loop.call_soon_threadsafe(change)
                loop.call_soon_threadsafe(self._app.invalidate)

    def stop(self) -> None:
        self.call(self._app.exit)
        self._thread.join()

    def _run(self) -> None:
        try:
            self._app.run(self._has_started.set, set_exception_handler=False, handle_sigint=False)
        except BaseException as error:
            self.events.put(KeyboardInterrupt() if isinstance(error, EOFError) else error)
        self._has_started.set()

    def open(self, dialog: Dialog, is_open: bool = True) -> None:
        self.dialog, self._is_open, self._is_seen, self._edited_at = dialog, is_open, False, None

    def preview(self, dialog: Dialog, text: str, page: Page) -> None:
        if dialog is self.dialog and dialog.editor and dialog.editor.text == text:
            dialog.preview, self._edited_at = page, None

    def _draw(self) -> None:
        if not self.dialog or self._app.is_done:
            return
        if self._is_open and not self._is_seen:
            for press in self._app.input.read_keys():
                self._take(press)
            self._is_seen = True
            self._use_keys_typed_ahead(self.dialog)
        if self._edited_at and time.monotonic() - self._edited_at >= _QUIET_FOR / 2:
            self.dialog.preview = [Line("Working it out...", "dim")]
        rows, columns = self._app.output.get_size()
        try:
            self._frame = self._painter.frame(self.dialog, columns or 80, rows or 24)
        except Exception as error:  # the event loop would only log it
            self.events.put(error)

    def _use_keys_typed_ahead(self, dialog: Dialog) -> None:
        """Let characters into an empty field, where they answer nothing yet. Drop all else, and say so."""
        ahead, self._ahead = self._ahead, []
        if dialog.editor and not dialog.editor.text and not dialog.prompt.steps:
            while ahead and len(ahead[0].key) == 1:
                self._take(ahead.pop(0))
        dialog.news = [*dialog.news, IGNORED] if ahead and IGNORED not in dialog.news else dialog.news

    def _on_key(self, event: KeyPressEvent) -> None:
        self._take(event.key_sequence[0])

    def _take(self, press: KeyPress) -> None:
        key, dialog = press.key.value if isinstance(press.key, Keys) else press.key, self.dialog
        if key == "c-c" or (key == "c-d" and not (dialog and dialog.editor and dialog.editor.text)):
            self.events.put(KeyboardInterrupt())
        elif key == "escape" and self.may_be_stopped:
            self.events.put(_Stopped())
        elif key == "c-l":
            self._app.renderer.clear()
        elif not (dialog and self._is_open and self._is_seen):
            self._ahead.append(press)
        else:
            self._press(dialog, key, press.data)

    def _press(self, dialog: Dialog, key: str, data: str) -> None:
        editor = dialog.editor
        before = editor and editor.text
        if editor and key == Keys.BracketedPaste:
            editor.paste(data)
        elif (answer := dialog.press(key)) is not None:
            self._is_open = False
            self.events.put(answer)
        if editor and editor.text != before:
            self._edited_at = self._edited_at or time.monotonic()
            self.events.put(_Edited(editor.text))
            assert self._app.loop
            self._app.loop.call_later(_QUIET_FOR, self._app.invalidate)


class ScreenPrompter(Prompter):
    """A context. The screen is taken at the first prompt, so that an error before it leaves the terminal alone."""

    def __init__(self) -> None:
        super().__init__()
        self._started: _Screen | None = None
        self._subject = Prompt()

    def __enter__(self) -> "ScreenPrompter":
        return self

    def __exit__(self, *_: object) -> None:
        if self._started:
            self._started.stop()

    @property
    def _screen(self) -> _Screen:
        if not self._started:
            self._started = _Screen()
            self._started.start()
        return self._started

    def ask(self, prompt: Prompt) -> str | Step:
        screen, question = self._screen, prompt.question
        dialog, self.news = Dialog(prompt, self.header, self.news, self.earlier), []
        self._subject = Prompt(prompt.pages, from_the_top=prompt.from_the_top)
        screen.call(lambda: screen.open(dialog))
        if isinstance(question, Typing):
            self._preview(dialog, question, question.default)
        while True:
            event = self._next_event()
            if isinstance(event, _Stopped):  # it came too late to stop anything
                continue
            if isinstance(event, BaseException):
                raise event
            if isinstance(event, _Edited):
                assert isinstance(question, Typing)
                self._preview(dialog, question, event.text)
            elif isinstance(event, str) and isinstance(question, Typing) and (refusal := refusal_of(question, event)):
                dialog.preview = refusal
                screen.call(lambda: screen.open(dialog))
            else:
                return event

    def _next_event(self) -> str | Step | _Edited | BaseException:
        while True:
            with suppress(Empty):  # on Windows, only a wait that ends can be interrupted
                return self._screen.events.get(timeout=1)

    def _preview(self, dialog: Dialog, question: Typing, text: str) -> None:
        screen = self._screen

        def look_for_a_key(done: float) -> None:
            if not screen.events.empty():
                raise _Overtaken

        with suppress(_Overtaken):
            look_for_a_key(0)
            page = preview_of(question, text, Watch(look_for_a_key))
            screen.call(lambda: screen.preview(dialog, text, page))

    @contextmanager
    def working(self, what: str) -> Iterator[Watch]:
        screen, due, best = self._screen, time.monotonic() + _QUIET_FOR, Page()

        def report(done: float) -> None:
            nonlocal due
            if not screen.events.empty() and isinstance(event := screen.events.get(), BaseException):
                raise event
            if time.monotonic() >= due:
                due, filled = time.monotonic() + 0.1, round(_BAR * done)
                words = [Span(f"{what} "), bar(filled, "bill"), Span(f"{' ' * (_BAR - filled)} {done:.0%}  Esc stops")]
                dialog = Dialog(self._subject, self.header, [Line(words), *best])
                screen.call(lambda: screen.open(dialog, is_open=False))

        def found(text: str) -> None:
            best[:] = [Line(f"Best so far: {text}")]

        screen.may_be_stopped = True
        try:
            yield Watch(report, found)
        except _Stopped:
            self.tell("Stopped.")
            raise Leave from None
        finally:
            screen.may_be_stopped = False
