"""Turning a file's bytes into text, however it was saved."""

import codecs
import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TextIO, cast

from luckless.errors import BadInput
from luckless.files.formats.patience import patiently

MOST_BYTES = 20 * 2**20
DEEPEST = 32

_MARKS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF32_BE: "utf-32"}  # first, since one starts like UTF-16's
_MARKS |= {codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


def too_big(what: str) -> BadInput:
    return BadInput(f"{what} is past the limit of 20 MB. Split it up, or use JSON Lines with one scenario a line.")


def too_deep() -> BadInput:
    return BadInput(f"this is nested more than {DEEPEST} levels deep, which is past the limit. Flatten it.")


def buffered(binary: IO[bytes]) -> io.BufferedReader:
    """So that its first bytes can be looked at."""
    return binary if isinstance(binary, io.BufferedReader) else io.BufferedReader(cast(io.RawIOBase, binary))


def as_text(binary: IO[bytes]) -> TextIO:
    """Bytes that are not UTF-8 come through as surrogates, for `mended` to read as Windows-1252."""
    ahead = buffered(binary)
    head = ahead.peek(4)[:4]
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput("this is a workbook or an archive, not text. Scenarios may be saved as .xlsx or CSV.")
    encoding = next((name for mark, name in _MARKS.items() if head.startswith(mark)), None)
    if encoding is None and len(head) > 1 and bool(head[0]) != bool(head[1]):
        encoding = "utf-16-le" if head[0] else "utf-16-be"
    return io.TextIOWrapper(ahead, encoding or "utf-8-sig", "replace" if encoding else "surrogateescape")


def mended(text: str) -> str:
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            text = "".join(map(_from_windows, text.splitlines(keepends=True)))
        text = text.replace("\ufeff", "")  # files joined end to end keep their marks
    return text.rstrip("\x1a")


def _from_windows(line: str) -> str:
    raw = line.encode("utf-8", "surrogateescape")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def as_pasted(text: str) -> str:
    """Without what a forum page adds: the fence round a code block, and no-break spaces in the layout."""
    if "```" in text:
        text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)
    if "\u00a0" in text:
        text = re.sub(r"(?m)(?:^|(?<=[:,=-]))[ \u00a0]+", lambda spaces: " " * len(spaces[0]), text)
    return text


def is_too_big(text: str) -> bool:
    return len(text) > MOST_BYTES // 4 and len(text.encode("utf-8", "replace")) > MOST_BYTES


def rest_of(stream: TextIO, head: str = "") -> str:
    text = head + stream.read(max(0, MOST_BYTES + 1 - len(head)))
    if is_too_big(text):
        raise too_big("the file")
    return as_pasted(mended(text))


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        binary = patiently(path, lambda: path.open("rb"))
    except (OSError, ValueError) as error:
        raise cannot("read", path, error) from None
    with binary:
        try:
            yield binary
        except BadInput as error:
            raise error.at(str(path)) from None


def cannot(verb: str, path: Path, error: Exception) -> BadInput:
    why = (getattr(error, "strerror", None) or str(error)).lower()
    if verb == "read" and isinstance(error, OSError) and re.search(r"[*?]", str(path)) and not os.path.lexists(path):
        return BadInput("no file matches this. Check the path.", where=str(path))
    if isinstance(error, FileNotFoundError | ValueError) or getattr(error, "errno", None) == errno.EINVAL:
        fix = "Check the path."
    elif isinstance(error, PermissionError) and sys.platform == "win32":
        fix = "Close any program that has it open, or check its rights."
    else:
        fix = "Check the path, its rights and the disk."
    return BadInput(f"cannot {verb} this file: {why}. {fix}", where=str(path))
