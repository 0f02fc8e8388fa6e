"""Asking the player. All that asks is handed one `Prompter`: the screen's, the inline one, or a test's."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from luckless.cli.table.keys import Step
from luckless.errors import BadInput
from luckless.progress import UNWATCHED, Watch
from luckless.report.page import Header, Line, Page
from luckless.report.pages.choices import Offer
from luckless.report.words import capital
from luckless.rules.editions.edition import Edition

MOST_OFFERS = 9  # at once, so that each has a digit


class Back(Exception):
    """Esc was pressed. Its argument is what had been typed, if anything."""


class Leave(Exception):
    """A step cannot go on, and the player has been told why."""


class Quit(Exception):
    """The player closes the screen in the middle of a step."""


class Typing(NamedTuple):
    """A question that is answered with text that `check` accepts."""

    label: str
    check: Callable[[str], object]
    default: str = ""
    hint: str = ""
    aside: str = ""  # stands beside the default
    units_of: Edition | None = None  # if it takes an army, whose names it completes
    names: Sequence[str] = ()  # if it takes one of these, which it completes
    preview: Callable[[str, Watch], Page] | None = None  # of text that is accepted
    enter: str = "Next"  # what Enter does
    is_kept: bool = False  # the default is the player's own text, so typing adds to it


class Choosing(NamedTuple):
    """A question that is answered with the key of an offer."""

    message: str
    offers: Sequence[Offer]
    default: str | None = None  # None is the first offer. With "", Enter takes nothing until the player has moved
    first: int = MOST_OFFERS  # so many are shown before More


class Prompt(NamedTuple):
    """One screen. While text is being typed, the keys of the `steps` rest."""

    pages: Sequence[Page] = ()  # forms of the subject, longest first
    question: Typing | Choosing | None = None
    steps: Sequence[Step] = ()
    from_the_top: bool = False  # where the subject must be scrolled


class Prompter(ABC):
    is_inline = False  # its questions and news stay in the terminal, one under the other, and Esc does nothing

    def __init__(self) -> None:
        self.header = Header()
        self.news: Page = []  # for the next prompt
        self.earlier: list[str] = []  # the armies of this evening, for Up

    @abstractmethod
    def ask(self, prompt: Prompt) -> str | Step:
        """Return the answer to the question, or the step that was taken instead. Esc raises Back."""

    def working(self, what: str) -> AbstractContextManager[Watch]:
        """Return a context for work that may take a while. Its watch shows progress, and lets the player stop it."""
        return nullcontext(UNWATCHED)

    def tell(self, news: str | Page) -> None:
        self.news += [Line(news, "notice")] if isinstance(news, str) else news

    def complain(self, error: BadInput) -> None:
        self.tell([Line(capital(str(error)) if error.where else capital(error.why), "loss")])

    def take(self, step: Callable[[], object]) -> None:
        """Take a step, which the player may leave and the rules may refuse."""
        try:
            step()
        except (Back, Leave):
            pass
        except BadInput as error:
            self.complain(error)

    def answer(self, question: Typing | Choosing, *pages: Page) -> str:
        answer = self.ask(Prompt(pages, question))
        assert isinstance(answer, str)
        return answer

    def press(self, steps: Sequence[Step], pages: Sequence[Page], from_the_top: bool = False) -> Step:
        step = self.ask(Prompt(pages, None, steps, from_the_top))
        assert isinstance(step, Step)
        return step

    def pick(self, message: str, labels: dict[str, str], *pages: Page, default: str | None = None) -> str:
        return self.answer(Choosing(message, [Offer(*pair) for pair in labels.items()], default), *pages)

    def yes(self, message: str, *pages: Page, default: bool = True) -> bool:
        return self.pick(message, {"yes": "Yes", "no": "No"}, *pages, default="yes" if default else "no") == "yes"
