"""The prompter of one-line commands. Its questions stand under what was printed, and Ctrl-C or Ctrl-D ends it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any

import questionary
from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import FormattedTextControl

from luckless.cli.console import progress_bar
from luckless.cli.table.army_prompt import ArmyForm
from luckless.cli.table.form import Form
from luckless.cli.table.keys import Key, Step
from luckless.cli.table.prompter import MOST_OFFERS, Choosing, Prompt, Prompter, Typing
from luckless.cli.table.screen.dialog import preview_of, refusal_of
from luckless.cli.table.terminal import IGNORED, drawing, output
from luckless.errors import printable
from luckless.files.armies.names import completions, last_word
from luckless.files.armies.versus import VERSUS
from luckless.progress import UNWATCHED, Watch
from luckless.report.page import Line, Page, Span, plain
from luckless.report.pages.choices import offer_lines
from luckless.report.render.terminal import console, render, show
from luckless.rules.editions.edition import Edition

_STYLE = questionary.Style([("highlighted", "bold"), ("selected", "noreverse"), ("answer", "fg:default bold")])
_POINTER = 3  # columns


class InlinePrompter(Prompter):
    is_inline = True

    def tell(self, news: str | Page) -> None:
        super().tell(news)
        show(self.news, errors=True)
        self.news = []

    def working(self, what: str) -> AbstractContextManager[Watch]:
        return progress_bar(what)

    def ask(self, prompt: Prompt) -> str | Step:
        steps = [step for step in prompt.steps if step.key is not Key.BACK]
        hotkeys: dict[str, str | Step] = {step.key.pressed: step for step in steps}
        over: Page = [*prompt.pages[0]] if prompt.pages else []
        under: Page = []
        match prompt.question:
            case Typing():
                question = _text(prompt.question, self.earlier, under, is_wiped=bool(prompt.pages or prompt.steps))
            case Choosing(offers=offers):
                question = _list(prompt.question)
                hotkeys |= {str(number): offer.key for number, offer in enumerate(offers[:MOST_OFFERS], 1)}
            case None:
                app: Application[Any] = Application(Layout(Window(height=0)), erase_when_done=True, **drawing())
                question = questionary.Question(app)
        bar = [span for step in steps for span in (Span(step.key.pressed, "bold command"), Span(f" {step.label}   "))]
        return _asked(question, hotkeys, over, lambda: [*under, *([Line(bar, lead="  ")] if bar else [])])


def armies_inline(edition: Edition) -> ArmyForm:
    """Return what asks for the armies that a command was not given."""
    return ArmyForm(Form(InlinePrompter()), edition)


def _while_open(page: Callable[[], Page]) -> ConditionalContainer:
    text = FormattedTextControl(lambda: ANSI(render(page(), errors=True).rstrip("\n")), show_cursor=False)
    return ConditionalContainer(Window(text, dont_extend_height=True), ~is_done & Condition(lambda: bool(page())))


def _asked(
    question: questionary.Question, hotkeys: Mapping[str, str | Step], over: Page, under: Callable[[], Page]
) -> str | Step:
    """Run a question between two pages, and return its answer. The `hotkeys` rest while there is text to edit."""
    app, keys, is_drawn = question.application, KeyBindings(), False
    is_empty = Condition(lambda: not app.current_buffer.text)
    parts = [_while_open(lambda: over), app.layout.container, _while_open(under)]
    app.layout = Layout(HSplit(parts), app.layout.current_window)

    def leave_with(result: str | Step) -> Callable[[KeyPressEvent], None]:
        return lambda event: app.exit(result=result)

    def drop_keys_typed_ahead(_: object) -> None:
        nonlocal is_drawn
        pending, is_drawn = [] if is_drawn else [*left_over, *app.input.read_keys()], True
        if any(press.key in ("c-c", "c-d") for press in pending):
            app.exit(exception=KeyboardInterrupt)
        over.extend([IGNORED] if pending else [])

    for key, result in hotkeys.items():
        for typed in ("enter", "c-j") if key == Key.ENTER.pressed else {key, key.upper()}:
            keys.add(typed, eager=True, filter=is_empty)(leave_with(result))
    keys.add("c-c", eager=True)(lambda event: app.exit(exception=KeyboardInterrupt))
    keys.add("c-d", eager=True, filter=is_empty)(lambda event: app.exit(exception=KeyboardInterrupt))
    app.key_bindings = merge_key_bindings([app.key_bindings or KeyBindings(), keys])
    left_over = get_typeahead(app.input)
    app.before_render += drop_keys_typed_ahead
    try:
        answer: str | Step = question.unsafe_ask()
    except EOFError:
        raise KeyboardInterrupt from None
    finally:
        output().show_cursor()  # older versions of prompt_toolkit leave it hidden after a list
        output().flush()
    return answer


class _Names(Completer):
    def __init__(self, edition: Edition) -> None:
        self.edition = edition

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = last_word(document.text_before_cursor)
        if (typed or complete_event.completion_requested) and not VERSUS.fullmatch(typed):
            for name, facts in completions(self.edition, typed):
                if name != typed.lower():
                    yield Completion(name, -len(typed), display_meta=facts)


def _text(asked: Typing, earlier: list[str], under: Page, is_wiped: bool) -> questionary.Question:
    """Keep `under` up to date as the text is typed. A validator's complaint would be cut to one line.

    Enter alone gives the default, so that typing need not clear it first.
    """
    keys = KeyBindings()
    hint = ". ".join(
        filter(None, (asked.hint, f"Enter: {asked.default}" if asked.default and not asked.is_kept else ""))
    )

    def tell(page: Page) -> None:
        lines = [*([Line(hint, "dim")] if hint else []), *page]
        under[:] = [line._replace(lead=f"  {line.lead}") if isinstance(line, Line) else line for line in lines]

    def preview(typed: Buffer) -> None:
        tell(preview_of(asked, typed.text or asked.default, UNWATCHED))

    @keys.add("enter")
    @keys.add("c-j")
    def accept(event: KeyPressEvent) -> None:
        typed = event.current_buffer
        typed.text = typed.text or asked.default
        tell(refusal := refusal_of(asked, typed.text))
        if not refusal:
            typed.validate_and_handle()

    options = {"key_bindings": keys, "reserve_space_for_menu": 4, "erase_when_done": is_wiped, **drawing()}
    if asked.units_of:
        options |= {"completer": _Names(asked.units_of), "history": InMemoryHistory(earlier)}
    start = asked.default if asked.is_kept else ""
    question = questionary.text(printable(f"{asked.label}:"), start, style=_STYLE, **options)
    question.application.current_buffer.on_text_changed += preview
    preview(question.application.current_buffer)
    return question


def _list(asked: Choosing) -> questionary.Question:
    width = console(errors=True).width - _POINTER - 1
    choices = []
    for offer, block in zip(asked.offers, offer_lines(asked.offers, None, width), strict=True):
        unstyled: Page = [Line(plain(line.text), lead=line.lead) for line in block]
        title = render(unstyled, errors=True, width=width).rstrip("\n").replace("\n", "\n" + " " * _POINTER)
        choices.append(questionary.Choice(title, offer.key))
    message = render([Line(asked.message)], errors=True, width=width).rstrip("\n").replace("\n", "\n  ")
    options = {"instruction": " ", "pointer": ">", "use_jk_keys": False, "erase_when_done": True, **drawing()}
    return questionary.select(message, choices, asked.default or None, style=_STYLE, **options)
