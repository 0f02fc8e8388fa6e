"""CSV that Excel on Windows opens rightly."""

import os
import shutil
import stat
import sys
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import TextIO

_IN_MEMORY = 2**20  # characters


def is_a_new_file(stream: TextIO) -> bool:
    with suppress(OSError):
        found = os.fstat(stream.fileno())
        return stat.S_ISREG(found.st_mode) and not found.st_size
    return False


class MarkedIfNeeded:
    """Excel reads UTF-8 only after a byte order mark, which trips up many a script.

    So the file gets one only if it needs one, and its rows wait until that is known.
    """

    def __init__(self) -> None:
        self._waiting = SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="ascii", newline="")  # noqa: SIM115 (see `release`)

    def holds_back(self, text: str) -> bool:
        if not self._waiting.closed and text.isascii():
            self._waiting.write(text)
            return True
        self.release("\ufeff" if sys.stdout.encoding == "utf-8" else "")
        return False

    def release(self, mark: str = "") -> None:
        if not self._waiting.closed:
            with self._waiting as rows:
                rows.seek(0)
                sys.stdout.write(mark)
                shutil.copyfileobj(rows, sys.stdout)
