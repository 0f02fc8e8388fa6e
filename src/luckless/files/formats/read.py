"""Opening a file and reading its text, within the limits on size and depth."""

import errno
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Any, TextIO, TypeVar

from luckless.errors import BadInput
from luckless.files.document import entries_of
from luckless.files.formats.encoding import decoded

MOST_BYTES = 20 * 2**20
DEEPEST = 32
Done = TypeVar("Done")
# On Windows, a sync program or a virus scanner that looks at a file keeps all others from it for a moment.
_PAUSES = [0.02, 0.05, 0.1, 0.2, *[0.4] * 12] if sys.platform == "win32" else []  # five seconds in all


def too_big(what: str) -> BadInput:
    return BadInput(f"{what} is past the limit of 20 MB. Split it up, or use JSON Lines with one scenario a line.")


def too_deep() -> BadInput:
    return BadInput(f"this is nested more than {DEEPEST} levels deep, which is past the limit. Flatten it.")


def as_pasted(text: str) -> str:
    """Return the text without what a forum page adds: a code block's fence, and no-break spaces in the layout."""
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


def retry(path: Path, work: Callable[[], Done]) -> Done:
    for pause in _PAUSES:
        try:
            return work()
        except PermissionError:
            if not path.is_file():
                break
            time.sleep(pause)
    return work()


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


def tidied(value: Any, depth: int = 0) -> Any:
    """Return nested data with every key in its plain form."""
    if depth > DEEPEST:
        raise too_deep()
    if not isinstance(value, dict | list):
        return value
    entries = {}
    for key, item in ((k, v) for k, _, v in entries_of(value)) if isinstance(value, dict) else enumerate(value):
        try:
            entries[key] = tidied(item, depth + 1)
        except BadInput as error:
            raise (error.inside(key) if depth < 4 else error) from None
    return entries if isinstance(value, dict) else list(entries.values())
