"""On Windows, a sync program or a virus scanner that looks at a file keeps all others from it for a moment."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Done = TypeVar("Done")
_PAUSES = [0.02, 0.05, 0.1, 0.2, *[0.4] * 12] if sys.platform == "win32" else []  # five seconds in all


def retry(path: Path, work: Callable[[], Done]) -> Done:
    for pause in _PAUSES:
        try:
            return work()
        except PermissionError:
            if not path.is_file():
                break
            time.sleep(pause)
    return work()
