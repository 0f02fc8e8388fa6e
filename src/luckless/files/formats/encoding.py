"""Turning a file's bytes into text, however it was saved."""

import errno
import math
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import TextIO

from luckless.errors import BadInput
from luckless.files.formats.retry import retry

MOST_BYTES = 20 * 2**20
DEEPEST = 32


def too_big(what: str) -> BadInput:
    return BadInput(f"{what} is past the limit of 20 MB. Split it up, or use JSON Lines with one scenario a line.")


def too_deep() -> BadInput:
    return BadInput(f"this is nested more than {DEEPEST} levels deep, which is past the limit. Flatten it.")


def _encoding_of(sample: bytes, *among: str, judged: int) -> str:
    """Gives the encoding that fits the whole sample and looks best in its first `judged` bytes. A tie goes to UTF-8."""
    from charset_normalizer import from_bytes

    found = from_bytes(
        sample, steps=1, chunk_size=judged, threshold=math.inf, cp_isolation=list(among), preemptive_behaviour=False
    ).best()
    if found is None:
        raise BadInput("this is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    return found.encoding


def as_text(binary: BufferedReader) -> TextIO:
    """Opens a stream for reading line by line. Each line must then go through `decoded`.

    UTF-16 has other line ends, so it must be told before the first line. The library is asked only if the stream cannot
    be anything else: given the choice, it takes some short files for UTF-16.
    """
    head = binary.peek()
    if {0x00, 0xFF}.isdisjoint(head[:2]):
        return TextIOWrapper(binary, "utf-8-sig", "surrogateescape")
    sample = re.sub(rb"[\x80-\xfd]", b"?", head[: len(head) // 2 * 2])  # the head may end within a character
    encoding = _encoding_of(sample, "utf_16", "utf_16_le", "utf_16_be", "utf_32", judged=512)
    return TextIOWrapper(binary, encoding, "replace")


def decoded(line: str) -> str:
    """Gives a line of `as_text` as it was meant. Its looks are not judged, so valid UTF-8 is always read as that."""
    if not line.isascii():
        raw = line.encode("utf-8", "surrogateescape")
        line = raw.decode(_encoding_of(raw, "utf_8", "cp1252", judged=0))
    return line.replace("\ufeff", "").rstrip("\x1a")  # files joined end to end keep their marks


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
    return as_pasted("\n".join(map(decoded, text.split("\n"))))


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    try:
        binary = retry(path, lambda: path.open("rb"))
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
