"""Prompts. They draw on standard error, and Ctrl-C or Ctrl-D at any of them ends the program."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from textwrap import fill, wrap
from typing import Any, TypeVar

import questionary
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import Completer
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import FormattedTextControl
from prompt_toolkit.output import ColorDepth, Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from luckless.errors import BadInput, printable
from luckless.files.formats.write import check_ending
from luckless.files.values import whole_between
from luckless.report.pages.choices import Offer

Value = TypeVar("Value")
STYLE = questionary.Style([("highlighted", "bold"), ("selected", "noreverse"), ("answer", "fg:default bold")])


class Back(Exception):
    """Esc was pressed where there is somewhere to go back to."""


class Keys:
    escape_goes_back = False  # set by the menu


@cache
def screen() -> Output:
    output = create_output(stdout=sys.stderr)
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False  # no prompt here needs the cursor's row, and some terminals never tell
    return output


def drawing() -> dict[str, Any]:
    depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
    return {"style": STYLE, "output": screen(), "color_depth": depth}


def asked(question: questionary.Question, hotkeys: Mapping[str, str] | None = None) -> Any:
    app, keys = question.application, KeyBindings()

    def leave_with(result: str | type[BaseException]) -> Callable[[KeyPressEvent], None]:
        return lambda _: app.exit(result=result) if isinstance(result, str) else app.exit(exception=result)

    for key, result in (hotkeys or {}).items():
        keys.add(key, eager=True)(leave_with(result))
    keys.add("c-d", eager=True, filter=Condition(lambda: not app.current_buffer.text))(leave_with(KeyboardInterrupt))
    if Keys.escape_goes_back:
        keys.add("escape", eager=True)(leave_with(Back))
        app.ttimeoutlen = 0.1
    app.key_bindings = merge_key_bindings([app.key_bindings or KeyBindings(), keys])
    try:
        return question.unsafe_ask()
    except EOFError:
        raise KeyboardInterrupt from None
    finally:
        screen().show_cursor()  # older versions of prompt_toolkit leave it hidden after a list
        screen().flush()


def ask_value(
    message: str,
    read: Callable[[str], Value],
    default: str = "",
    hint: str | None = None,
    completer: Completer | None = None,
) -> Value:
    """Checked by `read` as one types. The complaint has a window of our own, since a validator's is cut to one line."""
    complaint, keys = "", KeyBindings()

    def check(typed: Buffer) -> None:
        nonlocal complaint
        try:
            read(typed.text)
            complaint = ""
        except BadInput as error:
            complaint = fill(printable(error.why), (screen().get_size().columns or 80) - 1, break_on_hyphens=False)

    @keys.add("enter")
    @keys.add("c-j")
    def accept(event: KeyPressEvent) -> None:
        check(event.current_buffer)
        if not complaint:
            event.current_buffer.validate_and_handle()

    options = {"completer": completer, "key_bindings": keys, "reserve_space_for_menu": 4, **drawing()}
    question = questionary.text(printable(message), default, instruction=hint, **options)
    app, shown = question.application, FormattedTextControl(lambda: complaint)
    app.current_buffer.on_text_changed += check
    below = Window(shown, style="class:validation-toolbar", wrap_lines=True, dont_extend_height=True)
    app.layout = Layout(HSplit([app.layout.container, ConditionalContainer(below, Condition(lambda: bool(complaint)))]))
    return read(asked(question))


def choose(
    message: str,
    offers: Sequence[Offer],
    default: str | None = None,
    hotkeys: Mapping[str, str] | None = None,
    hint: str = "",
    context: str = "",
) -> str:
    """Returns the key of an offer, or what a hotkey stands for. The list is wiped afterwards."""
    columns = screen().get_size().columns or 80
    width = min(22, max(len(offer.label) for offer in offers)) + 2
    choices: list[questionary.Choice] = []
    for offer in offers:
        label = printable(offer.label)
        if offer.barred:
            choices.append(questionary.Choice(label, offer.key, disabled=offer.barred))
            continue
        room = max(20, columns - 4 - width)
        lines = [line for part in offer.consequence.splitlines() for line in wrap(part, room)]
        lines = ["", *lines] if lines and len(label) > width - 2 else lines
        title = label.ljust(width) + f"\n{' ' * (width + 3)}".join(lines)
        choices.append(questionary.Choice(title.rstrip(), offer.key))
    if hint:
        choices.append(questionary.Separator(hint))
    lines = [line for part in (context, message) for line in wrap(printable(part), columns - 4)]
    options = {"instruction": " ", "pointer": ">", "use_jk_keys": False, "erase_when_done": True, **drawing()}
    question = questionary.select("\n  ".join(lines), choices, default, **options)
    return str(asked(question, hotkeys))


def pick(message: str, labels: Mapping[str, str], default: str | None = None) -> str:
    """Choose among plain labels, and leave the answer on the screen."""
    key = choose(message, [Offer(key, label) for key, label in labels.items()], default)
    print(printable(f"? {message} {labels[key]}"), file=sys.stderr)
    return key


def yes(message: str, default: bool = True) -> bool:
    return pick(message, {"yes": "Yes", "no": "No"}, "yes" if default else "no") == "yes"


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
    read = whole_between(0, most)
    return ask_value(message, lambda text: read(text) if text.strip() else None, hint=f"(Enter for {if_none})")
