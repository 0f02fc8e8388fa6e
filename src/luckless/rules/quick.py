"""A shortcut for the few lines that every round of every battle runs."""

from collections.abc import Callable
from typing import Any, TypeVar

Record = TypeVar("Record", bound=tuple[Any, ...])

# made(Shot, (volley, dp, faces)) is Shot(volley, dp, faces) at a third of the cost. Give every field.
made: Callable[[type[Record], tuple[Any, ...]], Record] = tuple.__new__
