"""Data read from a file, able to say on which line each part of it stood."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from luckless.errors import BadInput, KeyPath, quoted
from luckless.files.values import our_key


class Repeated:
    """Stands for the second use of a key, so that only the scenario that holds it fails."""

    def __init__(self, key: str) -> None:
        self.key = key

    def __str__(self) -> str:
        return self.key


class LinedMap(dict[Any, Any]):
    __slots__ = ("lines",)
    lines: dict[Any, int]


class LinedList(list[Any]):
    __slots__ = ("lines",)
    lines: dict[Any, int]


def line_of(data: object, path: KeyPath, line: int) -> int:
    """Return the line of the deepest part of the path that the data holds, or `line` if it holds none."""
    for step in path:
        data = data() if callable(data) else data
        if isinstance(data, LinedMap):
            # The last match, so that a repeated key is reported where it is repeated.
            keys = [key for key in data if our_key(str(key)) == our_key(str(step))]
            if keys:
                data, line = data[keys[-1]], data.lines[keys[-1]]
            elif step != "units":  # a side may leave this level out
                break
        elif isinstance(data, LinedList) and step in data.lines:
            data, line = data[int(step)], data.lines[step]
        else:
            break
    return line


class Checked(dict[str, Any]):
    """A scenario that a reader has put together itself, so that no model need check it."""


class PassedOver(NamedTuple):
    """Stands for a file or a sheet that holds no scenario, so that it can be mentioned."""

    why: str


class Document(NamedTuple):
    data: Any  # or the BadInput that stopped it being read
    file: str
    line: int
    lined: Callable[[], object] | None = None  # the same data with its lines, if `data` has none
    path: KeyPath = ()
    streamed: bool = False  # the next one may not have been written yet

    def part(self, *path: str | int) -> "Document":
        data = self.data
        for step in path:
            data = data[step]
        return Document(data, self.file, self.line, self.lined or (lambda: self.data), (*self.path, *path))

    def where(self, path: KeyPath = ()) -> str:
        line = line_of(self.lined or self.data, self.path + path, self.line)
        return f"{self.file}, line {line}" if line else self.file

    def placed(self, error: BadInput) -> BadInput:
        return error if error.where else error.at(self.where(error.path))


def entries_of(mapping: object) -> Iterator[tuple[str, Any, Any]]:
    """Yield each key in its plain form and as it was typed, with its value. Refuse a key that stands twice."""
    if not isinstance(mapping, dict):
        raise BadInput(f"{quoted(mapping)} is not a mapping. Write keys and values here, as in 'key: value'.")
    seen = set()
    for typed, value in mapping.items():
        key = our_key(str(typed))
        if key in seen or isinstance(typed, Repeated):
            raise BadInput("this key is there twice. Remove one, or join them.", key)
        seen.add(key)
        yield key, typed, value
