"""How long work reports on itself, and is stopped, without knowing who is listening."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from time import perf_counter

Progress = Callable[[float], None]  # called now and then with the part done, from 0 to 1


def unheard(news: object) -> None:
    """The listener for work that nobody watches."""


class GaveUp(Exception):
    """A search stopped before its end. Whoever began it keeps the best answer so far, and says that it is unproven."""


class OutOfTime(GaveUp):
    """The search has reached its time limit."""


class TooHard(GaveUp):
    """The search has used up its effort, or would need too much memory."""


@dataclass(frozen=True)
class Watch:
    """A `Progress` for a search, which also hears of its best answer so far."""

    progress: Progress = unheard
    found: Callable[[str], None] = unheard
    deadline: float | None = None

    def __call__(self, done: float) -> None:
        self.progress(done)
        if self.deadline is not None and perf_counter() > self.deadline:
            raise OutOfTime

    def for_at_most(self, seconds: float | None) -> "Watch":
        return self if seconds is None else replace(self, deadline=perf_counter() + seconds)


UNWATCHED = Watch()


def part_of(progress: Progress, number: int, parts: int) -> Progress:
    """Return the listener for one of so many equal parts of some work."""
    return lambda done: progress((number + done) / parts)
