"""Reading JSON and JSON Lines."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import Any, TextIO

from luckless.errors import BadInput
from luckless.files.document import Document, LinedList, LinedMap, Repeated
from luckless.files.formats.encoding import decoded
from luckless.files.formats.read import MOST_BYTES, as_pasted, is_too_big, too_big, too_deep


def _mapping(pairs: list[tuple[str, Any]]) -> dict[Any, Any]:
    entries: dict[Any, Any] = dict(pairs)
    if len(entries) < len(pairs):
        entries = {}
        for key, value in pairs:
            entries[Repeated(key) if key in entries else key] = value
    return entries


_decode = json.JSONDecoder(object_pairs_hook=_mapping).raw_decode
_BLANK, _GAP = re.compile(r"\s*"), re.compile(r"[\s,:]*")


def _problem(error: Exception, file: str, line: int) -> BadInput:
    if isinstance(error, json.JSONDecodeError):
        why = f"this is not valid JSON ({error.msg.removesuffix(' at')}, column {error.colno}). "
        why += "Check its commas and double quotes; JSON has no comments."
        line += error.lineno - 1
    else:
        why = too_deep().why if isinstance(error, RecursionError) else "a number here is far too long. Shorten it."
    return BadInput(why, where=f"{file}, line {line}")


def documents(text: str, file: str) -> Iterator[Document]:
    end, line = 0, 1
    while (start := _after(_BLANK, text, end)) < len(text):
        line += text.count("\n", end, start)
        try:
            data, end = _decode(text, start)
        except (ValueError, RecursionError) as error:
            yield Document(_problem(error, file, 1 if isinstance(error, json.JSONDecodeError) else line), file, line)
            return
        yield Document(data, file, line, _lined(text, start, line))
        line += text.count("\n", start, end)


def _lined(text: str, at: int, line: int) -> Callable[[], object]:
    """Return a function that gives the value at this place with the lines of its parts, which only an error needs."""

    @cache
    def lined() -> object:
        if text[at] not in "{[":
            return None
        parts: LinedMap | LinedList = LinedMap() if text[at] == "{" else LinedList()
        parts.lines = {}
        counted, number, end = at, line, at + 1
        while text[start := _after(_GAP, text, end)] not in "}]":
            counted, number = start, number + text.count("\n", counted, start)
            if isinstance(parts, LinedMap):
                key, end = _decode(text, start)
                key, start = Repeated(key) if key in parts else key, _after(_GAP, text, end)
                parts[key] = _lined(text, start, number + text.count("\n", counted, start))
            else:
                key = len(parts)
                parts.append(_lined(text, start, number))
            parts.lines[key], end = number, _decode(text, start)[1]
        return parts

    return lined


def _after(gap: re.Pattern[str], text: str, at: int) -> int:
    match = gap.match(text, at)
    return match.end() if match else at


def stream_lines(stream: TextIO, head: list[str]) -> Iterator[str]:
    """Yield lines as they arrive. One that is too long is cut just past the limit."""
    for line in chain(head, iter(lambda: stream.readline(MOST_BYTES + 2), "")):
        yield line
        while len(line) > MOST_BYTES and not line.endswith("\n"):
            line = stream.readline(MOST_BYTES + 2)


def line_documents(lines: Iterable[str], file: str, streamed: bool = False) -> Iterator[Document]:
    for number, line in enumerate(lines, 1):
        try:
            if is_too_big(line.removesuffix("\n")):
                raise too_big("the line")
            line = as_pasted(decoded(line)).strip()
            if not line or line.startswith(("#", "//", "```")) or line == "---":
                continue
            data, end = _decode(line)
            if line[end:] not in ("", ","):
                raise json.JSONDecodeError("more follows the scenario", line, end)
        except BadInput as error:
            data = error.at(f"{file}, line {number}")
        except (ValueError, RecursionError) as error:
            data = _problem(error, file, number)
        yield Document(data, file, number, streamed=streamed)
