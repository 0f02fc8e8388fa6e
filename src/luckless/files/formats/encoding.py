"""Turning a file's bytes into text, however it was saved."""

import math
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from io import BufferedReader, TextIOWrapper
from typing import TextIO

from luckless.errors import BadInput


def _encoding_of(sample: bytes, *among: str, judged: int) -> str:
    """Give the encoding that fits the whole sample and looks best in its first `judged` bytes. A tie goes to UTF-8."""
    from charset_normalizer import from_bytes

    found = from_bytes(
        sample, steps=1, chunk_size=judged, threshold=math.inf, cp_isolation=list(among), preemptive_behaviour=False
    ).best()
    if found is None:
        raise BadInput("this is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    return found.encoding


def as_text(binary: BufferedReader) -> TextIO:
    """Open a stream for reading line by line. Each line must then go through `decoded`.

    UTF-16 has other line ends, so it must be told before the first line. The library is asked only if the stream cannot
    be anything else: given the choice, it takes some short files for UTF-16.
    """
    head = binary.peek()
    if 0 not in head[:2] and not head.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return TextIOWrapper(binary, "utf-8-sig", "surrogateescape")
    sample = re.sub(rb"[\x80-\xfd]", b"?", head[: len(head) // 2 * 2])  # the head may end within a character
    encoding = _encoding_of(sample, "utf_16", "utf_16_le", "utf_16_be", "utf_32", judged=512)
    return TextIOWrapper(binary, encoding, "replace")


def decoded(line: str) -> str:
    """Give a line of `as_text` as it was meant. Its looks are not judged, so valid UTF-8 is always read as that."""
    if not line.isascii():
        raw = line.encode("utf-8", "surrogateescape")
        line = raw.decode(_encoding_of(raw, "utf_8", "cp1252", judged=0))
    return line.replace("\ufeff", "").rstrip("\x1a")  # files joined end to end keep their marks
