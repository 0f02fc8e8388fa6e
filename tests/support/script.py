"""A prompter that follows a script, so that a test can play the table in its own process, key by key."""

from luckless.cli.table.menu.main import Menu
from luckless.cli.table.prompter import Back, Prompter, Typing
from luckless.cli.table.screen.dialog import MORE, Dialog, preview_of, refusal_of
from luckless.cli.table.screen.frame import Painter
from luckless.progress import UNWATCHED
from luckless.report.page import plain
from luckless.report.render.terminal import render

ENTER, BACK, ERASE = ("c-m",), ("escape",), ("c-h",)


def keys(text):
    """Keys that are pressed as they are, with no Enter after them."""
    return tuple(text)


def in_one_line(text):
    return " ".join(text.split())


class Script(Prompter):
    """Each answer is the beginning of the label of a step or an offer, or text to type and enter, or a tuple of keys.

    A function among the answers is called while the prompt is open, as another window would act.
    """

    def __init__(self, *answers, size=None, is_inline=False):
        """With a `size`, every screen is drawn, and kept in `frames`."""
        super().__init__()
        self.left, self.size, self.is_inline, self.pressed = list(answers), size, is_inline, 0
        self.asked, self.headers, self.complaints, self.frames, self._pages = [], [], [], [], []
        self._painter = Painter()

    @property
    def shown(self):
        """Every subject in full, with all news and previews, since this was last asked for."""
        pages, self._pages = self._pages, []
        return in_one_line(" ".join(render(page, width=200) for page in pages))

    @property
    def screen(self):
        return in_one_line(" ".join(self.frames[-1].lines))

    def ask(self, prompt):
        dialog, self.news = Dialog(prompt, self.header, self.news, self.earlier), []
        self.asked.append(prompt)
        self.headers.append(in_one_line(" ".join(map(plain, (self.header.left, *self.header.items)))))
        self._pages += [*prompt.pages[:1], dialog.news]
        while True:
            self._draw(dialog)
            answer = self._answer(dialog)
            if isinstance(answer, Back):
                raise answer
            if isinstance(answer, str) and dialog.editor and (refusal := refusal_of(prompt.question, answer)):
                self.complaints.append(refusal[0].text)
                dialog.editor.is_selected = True  # so that the next answer replaces it
            elif answer is not None:
                return answer

    def _draw(self, dialog):
        if self.size:
            if dialog.editor:
                dialog.preview = preview_of(dialog.prompt.question, dialog.editor.text, UNWATCHED)
            self.frames.append(self._painter.frame(dialog, *self.size))

    def _answer(self, dialog):
        assert self.left, f"no answer is left for {dialog.prompt.question or [s.label for s in dialog.steps]}"
        if callable(answer := self.left.pop(0)):
            return answer() and None
        result = None
        for key in answer if isinstance(answer, tuple) else self._keys_for(dialog, answer):
            assert result is None, f"{answer} goes on after its prompt has ended"
            self.pressed, result = self.pressed + 1, dialog.press(key)
        return result

    def _keys_for(self, dialog, answer):
        question = dialog.prompt.question
        if steps := [step for step in dialog.steps if answer[:1].isupper() and step.label.startswith(answer)]:
            pressed = steps[0].key.pressed
            return {"Enter": ENTER, "Esc": BACK}.get(pressed, pressed)
        if isinstance(question, Typing):
            return [*(["c-u"] if answer and question.is_kept else []), *answer, *ENTER]
        for turns in range(len(dialog.sheets)):
            sheet = dialog.sheets[(dialog.sheet + turns) % len(dialog.sheets)]
            for number, offer in enumerate(sheet, 1):
                if offer.label.startswith(answer):
                    return MORE * turns + str(number)
        labels = [it.label for it in (*dialog.steps, *(question.offers if question else ()))]
        raise AssertionError(f"{answer} is not among {labels}")


NEW_GAME = "New game", "Classic", "Luckless", "", ""


def play(*answers, leaving=(), **options):
    """Play the menu, and quit. The script is also given to any function among the answers that wants it."""
    script = Script(**options)
    wants_it = [callable(answer) and answer.__code__.co_argcount for answer in answers]
    bound = [(lambda f=answer: f(script)) if wants else answer for answer, wants in zip(answers, wants_it, strict=True)]
    script.left = [*bound, "Quit", *leaving]
    Menu(script).run()
    assert not script.left
    return script


def sees(*texts):
    """An answer that only checks what has been shown since the last such check."""

    def check(script):
        shown = script.shown
        assert all(text in shown for text in texts), f"{texts} in {shown}"

    return check
