"""How long work reports on itself without knowing who is listening."""

from collections.abc import Callable

Progress = Callable[[float], None]  # called now and then with the part done, from 0 to 1


def unheard(done: float) -> None:
    """The listener for work that nobody watches."""
