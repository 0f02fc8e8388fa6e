"""Reading JSON and JSON Lines."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import Any, TextIO

from luckless.errors import BadInput
from luckless.files.document import Document, Repeated
from luckless.files.text import MOST_BYTES, as_pasted, is_too_big, mended, too_big, too_deep


def _mapping(pairs: list[tuple[str, Any]]) -> dict[Any, Any]:
    entries: dict[Any, Any] = dict(pairs)
    if len(entries) < len(pairs):
        entries = {}
        for key, value in pairs:
            entries[Repeated(key) if key in entries else key] = value
    return entries


_decode = json.JSONDecoder(object_pairs_hook=_mapping).raw_decode
_BLANK = re.compile(r"\s*")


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
    while (blank := _BLANK.match(text, end)) and (start := blank.end()) < len(text):
        line += text.count("\n", end, start)
        try:
            data, end = _decode(text, start)
        except (ValueError, RecursionError) as error:
            yield Document(_problem(error, file, 1 if isinstance(error, json.JSONDecodeError) else line), file, line)
            return
        yield Document(data, file, line, _lined(text[start:end], line))
        line += text.count("\n", start, end)


def _lined(text: str, line: int) -> Callable[[], object]:
    """Only an error needs lines. JSON is YAML too, and the YAML reader knows them."""

    @cache
    def lined() -> object:
        from luckless.files import yaml_text

        as_yaml = re.sub(r"[^\n -~]", " ", text.replace("\\u", "uu"))
        return next(yaml_text.documents("\n" * (line - 1) + as_yaml, ""), Document(None, "", line)).data

    return lined


def stream_lines(stream: TextIO, head: list[str]) -> Iterator[str]:
    """Lines as they arrive. One that is too long is cut just past the limit."""
    for line in chain(head, iter(lambda: stream.readline(MOST_BYTES + 2), "")):
        yield line
        while len(line) > MOST_BYTES and not line.endswith("\n"):
            line = stream.readline(MOST_BYTES + 2)


def line_documents(lines: Iterable[str], file: str, streamed: bool = False) -> Iterator[Document]:
    for number, line in enumerate(lines, 1):
        if is_too_big(line.removesuffix("\n")):
            yield Document(too_big("the line").at(f"{file}, line {number}"), file, number, streamed=streamed)
            continue
        line = as_pasted(mended(line)).strip()
        if not line or line.startswith(("#", "//", "```")) or line == "---":
            continue
        try:
            data, end = _decode(line)
            if line[end:] not in ("", ","):
                raise json.JSONDecodeError("more follows the scenario", line, end)
        except (ValueError, RecursionError) as error:
            data = _problem(error, file, number)
        yield Document(data, file, number, streamed=streamed)
