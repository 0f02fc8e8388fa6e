"""A game file's variables: lists of names, for each of which an attachment may be repeated."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

from luckless.errors import quoted
from luckless.files.formats.read import MOST_BYTES
from luckless.files.maps.elements import Element, Flaw

_REFERENCE = re.compile(r"\$[^$:^]+\$|@[^@:]+@")
_COST_OF_A_TEXT = 20  # in characters, so that many short texts reach the limit too


class Variables:
    """All that they expand to counts against the limit on a file's size."""

    def __init__(self, game: Element) -> None:
        self._room = MOST_BYTES
        self._joined: dict[str, str] = {}
        for variable in game.all("variableList", "variable"):
            names = (self.filled_in(it.get("name"), {}, it.line) for it in variable.all("element"))
            self._joined[f"${variable.needed('name')}$"] = ":".join(names)

    def turns(self, attachment: Element) -> Iterator[Mapping[str, str]]:
        """Yield the values for each repetition. Lists joined by ':' go in step, and those joined by '^' multiply."""
        if not (foreach := attachment.get("foreach").strip()):
            yield {}
            return
        for parts in product(*(self._in_step(group, attachment.line) for group in foreach.split("^"))):
            self._spend(len(foreach) + _COST_OF_A_TEXT * (4 + len(attachment.children)), attachment.line)
            yield {name: value for part in parts for name, value in part.items()}

    def filled_in(self, text: str, turn: Mapping[str, str], line: int) -> str:
        def value_of(reference: re.Match[str]) -> str:
            value = turn.get(reference[0], self._joined.get(reference[0], reference[0]))
            self._spend(len(value), line)
            return value

        if turn:
            self._spend(len(text), line)
        return _REFERENCE.sub(value_of, text) if self._joined else text

    def _in_step(self, group: str, line: int) -> list[dict[str, str]]:
        lists = {}
        for name in group.split(":"):
            if name not in self._joined:
                raise Flaw(f"there is no variable {quoted(name)}. Add it to the variableList.", line)
            self._spend(len(self._joined[name]) + _COST_OF_A_TEXT * self._joined[name].count(":"), line)
            lists[f"@{name.strip('$')}@"] = self._joined[name].split(":")
        return [dict(zip(lists, values, strict=True)) for values in zip(*lists.values(), strict=False)]

    def _spend(self, characters: int, line: int) -> None:
        self._room -= characters
        if self._room < 0:
            raise Flaw("with its variables written out, this map is past the limit of 20 MB. Use fewer.", line)
