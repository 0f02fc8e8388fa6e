"""A lock on a file, which anyone who may change that file can take."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from luckless.errors import BadInput
from luckless.files.formats.read import cannot

_PATIENCE = 60  # seconds to wait for another command to finish with the file


@contextmanager
def locked(path: Path) -> Iterator[None]:
    from filelock import FileLock

    real = Path(os.path.realpath(path))
    lock = real.parent / f".{real.name}.lock"
    with ExitStack() as held:
        try:
            if not real.parent.is_dir():
                raise FileNotFoundError("its folder does not exist")
            if lock.exists() and not os.access(lock, os.W_OK):
                held.enter_context(_taken_over(lock))
            held.enter_context(FileLock(lock, timeout=_PATIENCE, mode=0o666))
        except TimeoutError:
            raise BadInput("another command is holding this file. Try again when it ends.", where=str(path)) from None
        except (OSError, ValueError) as error:
            raise cannot("lock", path, error) from None
        yield


@contextmanager
def _taken_over(lock: Path) -> Iterator[None]:
    """Wait until a lock file that only its maker may write is free, and remove it, since filelock cannot open it."""
    if sys.platform == "win32":  # where a file is only marked read-only, and whoever may write beside it can undo that
        lock.chmod(0o666)
        yield
        return
    import fcntl

    deadline = time.monotonic() + _PATIENCE
    with lock.open("rb") as file:
        while True:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise TimeoutError from None
                time.sleep(0.05)
        if os.fstat(file.fileno()).st_nlink:  # unless another user has just replaced it
            lock.unlink()
        yield
