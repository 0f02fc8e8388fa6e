"""One prompt on the screen: what its keys have done so far, and when they amount to an answer."""

from collections.abc import Sequence

from luckless.cli.table.keys import Key, Step
from luckless.cli.table.prompter import MOST_OFFERS, Back, Choosing, Prompt, Typing
from luckless.cli.table.screen.editor import Editor
from luckless.errors import BadInput
from luckless.progress import Watch
from luckless.report.page import Header, Line, Page
from luckless.report.pages.choices import Offer
from luckless.report.words import capital

MORE = "0"
_NAMED = {"c-m": Key.ENTER.pressed, "c-j": Key.ENTER.pressed, "escape": Key.BACK.pressed}


class Dialog:
    def __init__(self, prompt: Prompt, header: Header, news: Page, earlier: Sequence[str] = ()) -> None:
        self.prompt, self.header, self.news = prompt, header, news
        question = prompt.question
        self.editor = Editor(question, earlier) if isinstance(question, Typing) else None
        self.preview: Page = []  # what the text would come to, or why it will not do
        self.lists_keys = False
        self.top: int | None = None  # the first line in view, once the player has scrolled the subject in full
        self.top_as_drawn, self.room = 0, 1
        self.sheets: list[Sequence[Offer]] = []  # of a list. More leads from each to the next
        self.sheet, self.pointer = 0, -1
        if isinstance(question, Choosing):
            self._open_the_list(question)

    def _open_the_list(self, question: Choosing) -> None:
        offers = question.offers
        self.sheets = [offers[: question.first]] if question.first < min(len(offers), MOST_OFFERS) else []
        self.sheets += [offers[start : start + MOST_OFFERS] for start in range(0, len(offers), MOST_OFFERS)]
        default = offers[0].key if question.default is None else question.default
        places = ((i, j) for i, sheet in enumerate(self.sheets) for j, it in enumerate(sheet) if it.key == default)
        self.sheet, self.pointer = next(places, (0, -1))

    @property
    def has_more(self) -> bool:
        return len(self.sheets) > 1

    @property
    def steps(self) -> Sequence[Step]:
        """The steps whose keys work now."""
        is_typing = self.editor and self.editor.text and not self.editor.is_selected
        return [step for step in self.prompt.steps if not is_typing or step.key in (Key.HELP, Key.BACK)]

    def press(self, key: str) -> str | Step | Back | None:
        """Take a character, or a key by prompt_toolkit's name for it. Return the answer, if that gives one."""
        pressed = _NAMED.get(key, key.lower())
        if self.lists_keys and key in ("?", "escape"):
            self.lists_keys, self.top = False, None
            return None
        if step := next((step for step in self.steps if step.key.pressed == pressed), None):
            return step
        if key == "escape":
            return Back(self.editor.text) if self.editor else Back()
        if self._scrolls(key):
            return None
        self.lists_keys, self.top = key == "?", None
        if self.lists_keys:
            return None
        if self.editor and pressed == Key.ENTER.pressed:
            return self.editor.text
        if self.editor:
            self.editor.press(key)
        return self._choose(pressed) if self.sheets else None

    def _scrolls(self, key: str) -> bool:
        lines = {"pageup": -self.room, "pagedown": self.room}
        if self.lists_keys or not self.prompt.question:
            lines |= {"up": -1, "down": 1, " ": self.room}
        if key in lines:
            self.top = max(0, (self.top_as_drawn if self.top is None else self.top) + lines[key])
        return key in lines

    def _choose(self, pressed: str) -> str | None:
        offers = self.sheets[self.sheet]
        if pressed in ("up", "down", "c-i"):
            moved = max(0, self.pointer) - 1 if pressed == "up" else self.pointer + 1
            self.pointer = moved % (len(offers) + self.has_more)
        elif pressed == MORE or (pressed == Key.ENTER.pressed and self.pointer == len(offers)):
            self.sheet = (self.sheet + 1) % len(self.sheets)
            self.pointer = min(self.pointer, 0) if self.has_more else self.pointer
        elif pressed == Key.ENTER.pressed and self.pointer >= 0:
            return offers[self.pointer].key
        return {str(number): offer.key for number, offer in enumerate(offers, 1)}.get(pressed)


def preview_of(question: Typing, text: str, watch: Watch) -> Page:
    """Return what the text would come to. Text that is not accepted yet may only be unfinished, so that is no error."""
    try:
        question.check(text)
        return question.preview(text, watch) if question.preview else []
    except BadInput as error:
        return [Line(capital(error.why), "dim")] if text.strip() else []


def refusal_of(question: Typing, text: str) -> Page:
    try:
        question.check(text)
    except BadInput as error:
        return [Line(capital(error.why), "loss")]
    return []
