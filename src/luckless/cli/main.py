"""The `luckless` command: its streams and its exit status."""

import gc
import io
import os
import re
import sys

from luckless.errors import BadInput


def main() -> None:
    # Importing makes many objects and no garbage: looking for some would take a tenth of the start-up.
    gc.set_threshold(200_000)
    from luckless.cli.console import complain

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # A space in front keeps '-3 inf' and '- 3 inf' from being taken for options.
    arguments = [f" {word}" if re.match(r"-(\d|\.\d|\s)", word) else word for word in sys.argv[1:]]
    try:
        try:
            from luckless.cli.app import application

            application(arguments)(arguments, prog_name="luckless")
        finally:
            gc.freeze()  # nor is a search worth it on the way out
            sys.stdout.flush()
    except BadInput as error:
        complain(error)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries the flush again
        if not isinstance(error, BrokenPipeError):
            complain(BadInput(f"cannot go on: {error}. Check the disk and the files."))
            sys.exit(2)
