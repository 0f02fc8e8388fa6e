"""Prompts. They draw on standard error, and Ctrl-C or Ctrl-D at any of them ends the program."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path
from textwrap import fill
from typing import Any, ClassVar, TypeVar

import questionary
from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import Completer
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import ANSI, AnyFormattedText
from prompt_toolkit.history import History
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import FormattedTextControl
from prompt_toolkit.output import ColorDepth, Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from luckless.cli.console import complain
from luckless.errors import BadInput, printable
from luckless.files.formats.write import check_ending
from luckless.files.values import amount_between
from luckless.report.page import Line, Page
from luckless.report.render.terminal import drawn

Value = TypeVar("Value")
STYLE = questionary.Style([("highlighted", "bold"), ("selected", "noreverse"), ("answer", "fg:default bold")])
_WAIT_FOR_A_DIGIT = 0.7  # seconds, where a number may go on


class Back(Exception):
    """Esc was pressed where there is somewhere to go back to."""


class Around:
    """What a loop of keys adds to every prompt within it."""

    escape_goes_back = False
    status: ClassVar[Page] = []
    typed: ClassVar[dict[str, str]] = {}  # in the step that is being taken, by question
    refused: ClassVar[dict[str, str]] = {}  # the same, of its last try


@contextmanager
def in_a_loop() -> Iterator[None]:
    before = Around.escape_goes_back, Around.status
    Around.escape_goes_back, Around.status = True, []
    try:
        yield
    finally:
        (Around.escape_goes_back, Around.status), Around.typed = before, {}


def take(step: Callable[[], None]) -> None:
    """If its answers are refused as a whole, they are asked again, ready to edit, and never reach the hot keys."""
    Around.refused = {}
    while True:
        Around.typed = {}
        try:
            step()
            return
        except Back:
            return
        except BadInput as error:
            complain(error)
            if not Around.typed:
                return
            Around.refused = Around.typed


@cache
def screen() -> Output:
    output = create_output(stdout=sys.stderr)
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False  # no prompt here needs the cursor's row, and some terminals never tell
    return output


def columns() -> int:
    return screen().get_size().columns or 80


def drawing() -> dict[str, Any]:
    depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
    return {"style": STYLE, "output": screen(), "color_depth": depth}


def window(text: AnyFormattedText, style: str = "") -> Window:
    return Window(FormattedTextControl(text, show_cursor=False), style=style, dont_extend_height=True)


def _while_open(page: Page) -> list[ConditionalContainer]:
    return [ConditionalContainer(window(ANSI(drawn(page, errors=True).rstrip("\n"))), ~is_done)] if page else []


def bare(body: Window, keys: KeyBindings | None = None) -> questionary.Question:
    """A prompt that only shows something and waits for a key. It is wiped afterwards."""
    return questionary.Question(Application(Layout(body), key_bindings=keys, erase_when_done=True, **drawing()))


def _hotkeys(app: Application[Any], hotkeys: Mapping[str, str]) -> KeyBindings:
    """Letters in either case, named keys, and numbers. They rest while there is text to edit."""
    keys, is_empty = KeyBindings(), Condition(lambda: not app.current_buffer.text)

    def leave_with(result: str | type[BaseException]) -> Callable[[KeyPressEvent], None]:
        def leave(event: KeyPressEvent) -> None:
            if isinstance(result, str):
                app.exit(result=result)
            else:
                app.exit(exception=result)

        return leave

    def digit_and_more(event: KeyPressEvent) -> None:
        """The number's second digit, or Enter, or else a key that is meant for the next prompt."""
        digit, then = event.key_sequence
        if (number := digit.data + then.data * then.data.isdecimal()) in hotkeys:
            app.exit(result=hotkeys[number])
        if not then.data.isdecimal() and then.data not in "\r\n":
            event.key_processor.feed(then, first=True)

    may_go_on = {key[0] for key in hotkeys if len(key) == 2 and key.isdecimal()}
    for key, result in hotkeys.items():
        if key in may_go_on:
            keys.add(key)(leave_with(result))
            keys.add(key, "<any>")(digit_and_more)
        elif not (key.isdecimal() and len(key) > 1):
            for typed in {key, key.upper() if len(key) == 1 else key}:
                keys.add(typed, eager=True, filter=is_empty)(leave_with(result))
    keys.add("c-c", eager=True)(leave_with(KeyboardInterrupt))
    keys.add("c-d", eager=True, filter=is_empty)(leave_with(KeyboardInterrupt))
    if Around.escape_goes_back:
        keys.add("escape", eager=True)(leave_with(Back))
        app.ttimeoutlen = 0.1
    app.timeoutlen = _WAIT_FOR_A_DIGIT
    return keys


def asked(
    question: questionary.Question, hotkeys: Mapping[str, str], above: Page | None = None, with_status: bool = True
) -> str:
    """`above`, and the loop's status, stand over the prompt while it is open."""
    app = question.application
    over = _while_open([*(above or ()), *(Around.status if with_status else ())])
    app.layout = Layout(HSplit([*over, app.layout.container]), app.layout.current_window)
    app.key_bindings = merge_key_bindings([app.key_bindings or KeyBindings(), _hotkeys(app, hotkeys)])
    try:
        return str(question.unsafe_ask())
    except EOFError:
        raise KeyboardInterrupt from None
    finally:
        screen().show_cursor()  # older versions of prompt_toolkit leave it hidden after a list
        screen().flush()


def ask_key(message: str, hint: str, keys: Mapping[str, str], above: Page | None = None) -> str:
    """Returns what the key that was pressed stands for."""
    text = drawn([Line(message, "bold", "? "), Line(hint, "dim", "  ")], errors=True)
    return asked(bare(window(ANSI(text.rstrip("\n")))), keys, above)


def wants_undo(message: str, above: Page | None = None) -> bool:
    return (
        ask_key(message, "Enter: the dice are right   u: undo the last", {"enter": "", "c-j": "", "u": "u"}, above)
        == "u"
    )


def ask_value(
    message: str,
    read: Callable[[str], Value],
    default: str = "",
    hint: str = "",
    completer: Completer | None = None,
    history: History | None = None,
    live: Page | None = None,
    hotkeys: str = "",
) -> Value:
    """Checked by `read` as one types. The complaint has a window of our own, since a validator's is cut to one line.

    A `live` page stands above it, and both are wiped afterwards. Each of the `hotkeys` is an answer without Enter.
    """
    complaint, keys = "", KeyBindings()

    def check(typed: Buffer) -> None:
        nonlocal complaint
        try:
            read(typed.text)
            complaint = ""
        except BadInput as error:
            complaint = fill(printable(error.why), columns() - 1, break_on_hyphens=False)

    @keys.add("enter")
    @keys.add("c-j")
    def accept(event: KeyPressEvent) -> None:
        check(event.current_buffer)
        if not complaint:
            event.current_buffer.validate_and_handle()

    options: dict[str, Any] = {
        "completer": completer,
        "history": history,
        "key_bindings": keys,
        "reserve_space_for_menu": 4,
    }
    options |= {"erase_when_done": bool(live), **drawing()}
    wrapped = fill(printable(message), columns() - 4, subsequent_indent="  ")
    question = questionary.text(wrapped, Around.refused.pop(message, default), **options)
    app, hints = question.application, [Line(hint, "dim", "  ")] if hint else []
    app.current_buffer.on_text_changed += check
    refusal = ConditionalContainer(
        window(lambda: complaint, "class:validation-toolbar"), Condition(lambda: bool(complaint))
    )
    over, under = (hints, []) if completer else ([], hints)  # completions take the room underneath
    app.layout = Layout(HSplit([*_while_open([*over]), app.layout.container, *_while_open([*under]), refusal]))
    answer = asked(question, {key: key for key in hotkeys}, live)
    if not live:
        Around.typed[message] = answer
    return read(answer)


def ask_new_file(message: str, default: str) -> Path:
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
    free = next(name for n in count(1) if not os.path.lexists(name := default if n == 1 else f"{stem}-{n}.{ending}"))
    return ask_value(message, read, free)


def ask_count(message: str, most: int, if_none: str) -> int | None:
    """A number from 0 up, or None for Enter alone."""
    read = amount_between(0, most)
    return ask_value(message, lambda text: read(text) if text.strip() else None, hint=f"Enter alone for {if_none}")
