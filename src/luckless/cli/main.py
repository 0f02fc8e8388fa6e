"""The `luckless` command: its streams and its exit status."""

import errno
import gc
import io
import os
import re
import sys

from luckless.errors import BadInput
from luckless.terminals import is_a_terminal, keep_the_console_in_reach


def main() -> None:
    # Importing makes many objects and no garbage: looking for some would take a tenth of the start-up.
    gc.set_threshold(200_000)
    from luckless.cli.console import complain, finish_writing, give_up_on, is_a_closed_pipe

    _stand_in_for_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keeps_its_own = is_a_terminal(stream) or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if keeps_its_own else "utf-8", errors="backslashreplace")
    keep_the_console_in_reach()
    # A space in front keeps '-3 inf' and '- 3 inf' from being taken for options.
    arguments = [f" {word}" if re.match(r"-(\d|\.\d|\s)", word) else word for word in sys.argv[1:]]
    try:
        try:
            from luckless.cli.app import run

            run(arguments)
        finally:
            gc.freeze()  # nor is a search worth it on the way out
            finish_writing()
    except BadInput as error:
        complain(error)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        give_up_on(sys.stdout)
        if not is_a_closed_pipe(error):
            why = "standard output is closed" if error.errno == errno.EBADF else error
            complain(BadInput(f"cannot go on: {why}. Check the disk, the files and where the output goes."))
            sys.exit(2)


def _stand_in_for_closed_streams() -> None:
    """Replace closed streams, so that notes are lost quietly but a result fails, as on a full disk."""
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
