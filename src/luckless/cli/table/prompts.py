"""Prompts at the terminal. They draw on standard error, and Ctrl-C or Ctrl-D at any of them ends the program."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from string import ascii_lowercase
from textwrap import fill, wrap
from typing import Any

import questionary
from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import ANSI, AnyFormattedText
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import FormattedTextControl
from prompt_toolkit.output import ColorDepth, Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from luckless.cli.table.prompter import Back, KeyPrompt, ListPrompt, Prompter, TextPrompt
from luckless.errors import BadInput, printable
from luckless.files.armies.names import completions, last_word
from luckless.files.armies.versus import VERSUS
from luckless.report.page import Line, Page
from luckless.report.pages.choices import Offer
from luckless.report.render.terminal import render
from luckless.rules.editions.edition import Edition

STYLE = questionary.Style([("highlighted", "bold"), ("selected", "noreverse"), ("answer", "fg:default bold")])
_WAIT_FOR_A_DIGIT = 0.7  # seconds, where a number may go on
_POINTER = 3  # columns
_WIDEST_LABEL, _LEAST_BESIDE = 22, 24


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
    return [ConditionalContainer(window(ANSI(render(page, errors=True).rstrip("\n"))), ~is_done)] if page else []


def bare(body: Window, keys: KeyBindings | None = None) -> questionary.Question:
    """Make a prompt that only shows something and waits for a key. It is wiped afterwards."""
    return questionary.Question(Application(Layout(body), key_bindings=keys, erase_when_done=True, **drawing()))


def _hotkeys(app: Application[Any], hotkeys: Mapping[str, str], may_go_back: bool) -> KeyBindings:
    """Bind letters in either case, named keys and numbers. They rest while there is text to edit."""
    keys, is_empty = KeyBindings(), Condition(lambda: not app.current_buffer.text)

    def leave_with(result: str) -> Callable[[KeyPressEvent], None]:
        return lambda event: app.exit(result=result)

    def digit_and_more(event: KeyPressEvent) -> None:
        """Take what follows a first digit: a second digit, Enter, or a key meant for the next prompt."""
        digit, then = event.key_sequence
        if (number := digit.data + then.data if then.data.isdecimal() else digit.data) in hotkeys:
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
    keys.add("c-c", eager=True)(lambda event: app.exit(exception=KeyboardInterrupt))
    keys.add("c-d", eager=True, filter=is_empty)(lambda event: app.exit(exception=KeyboardInterrupt))
    if may_go_back:
        keys.add("escape", eager=True)(lambda event: app.exit(exception=Back))
        app.ttimeoutlen = 0.1
    app.timeoutlen = _WAIT_FOR_A_DIGIT
    return keys


def asked(
    prompter: Prompter,
    question: questionary.Question,
    hotkeys: Mapping[str, str],
    above: Page | None,
    with_status: bool = True,
) -> str:
    """Run a prompt, and return its answer. `above` and the loop's status stand over it while it is open."""
    app = question.application
    over = _while_open([*(above or ()), *(prompter.status if with_status else ())])
    app.layout = Layout(HSplit([*over, app.layout.container]), app.layout.current_window)
    ours = _hotkeys(app, hotkeys, prompter.may_go_back)
    app.key_bindings = merge_key_bindings([app.key_bindings or KeyBindings(), ours])
    try:
        return str(question.unsafe_ask())
    except EOFError:
        raise KeyboardInterrupt from None
    finally:
        screen().show_cursor()  # older versions of prompt_toolkit leave it hidden after a list
        screen().flush()


def ask_key(prompter: Prompter, prompt: KeyPrompt) -> str:
    text = render([Line(prompt.message, "bold", "? "), Line(prompt.hint, "dim", "  ")], errors=True)
    return asked(prompter, bare(window(ANSI(text.rstrip("\n")))), prompt.keys, prompt.above)


class _Names(Completer):
    def __init__(self, edition: Edition) -> None:
        self.edition = edition

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = last_word(document.text_before_cursor)
        if (typed or complete_event.completion_requested) and not VERSUS.fullmatch(typed):
            for name, facts in completions(self.edition, typed):
                if name != typed.lower():
                    yield Completion(name, -len(typed), display_meta=facts)


def ask_text(prompter: Prompter, prompt: TextPrompt) -> str:
    """Check the text as it is typed. The complaint has a window of our own, since a validator's is cut to one line."""
    complaint, keys = "", KeyBindings()

    def check(typed: Buffer) -> None:
        nonlocal complaint
        try:
            prompt.check(typed.text)
            complaint = ""
        except BadInput as error:
            complaint = fill(printable(error.why), columns() - 1, break_on_hyphens=False)

    @keys.add("enter")
    @keys.add("c-j")
    def accept(event: KeyPressEvent) -> None:
        check(event.current_buffer)
        if not complaint:
            event.current_buffer.validate_and_handle()

    options = {"key_bindings": keys, "reserve_space_for_menu": 4, "erase_when_done": bool(prompt.live), **drawing()}
    if prompt.units_of:
        options |= {"completer": _Names(prompt.units_of), "history": InMemoryHistory(prompter.earlier)}
    elif prompt.names:
        options["completer"] = WordCompleter(list(prompt.names), ignore_case=True, sentence=True)
    wrapped = fill(printable(prompt.message), columns() - 4, subsequent_indent="  ")
    question = questionary.text(wrapped, prompt.default, **options)
    app, hints = question.application, [Line(prompt.hint, "dim", "  ")] if prompt.hint else []
    app.current_buffer.on_text_changed += check
    is_refused = Condition(lambda: bool(complaint))
    refusal = ConditionalContainer(window(lambda: complaint, "class:validation-toolbar"), is_refused)
    over, under = (hints, []) if "completer" in options else ([], hints)  # completions take the room underneath
    app.layout = Layout(HSplit([*_while_open([*over]), app.layout.container, *_while_open([*under]), refusal]))
    return asked(prompter, question, {key: key for key in prompt.hotkeys}, prompt.live)


def _letters_for(labels: Sequence[str], taken: Iterable[str]) -> list[str]:
    """Give each label a free letter: its initial, or else another word's, or any letter of it, or any at all."""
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
    letters = _letters_for([offer.label for offer in open_to], keys)
    for number, (offer, letter) in enumerate(zip(open_to, letters, strict=True), 1):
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
    """Lay out an offer's label and what it leads to: beside it if there is room, or else underneath."""
    room = columns() - _POINTER - len(mark) - 1
    lines = wrap(printable(f"{offer.label} ({offer.barred})" if offer.barred else offer.label), room) or [""]
    indent = width if room - width >= _LEAST_BESIDE else 2
    more = [line for part in offer.consequence.splitlines() for line in wrap(printable(part), room - indent)]
    if more and len(lines) == 1 and len(lines[0]) <= indent - 2:
        lines = [lines[0].ljust(indent) + more.pop(0)]
    return mark + f"\n{' ' * (_POINTER + len(mark))}".join([*lines, *(" " * indent + line for line in more)])
