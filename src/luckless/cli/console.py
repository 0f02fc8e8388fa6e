"""Standard streams: errors, progress, and whether anyone is there to ask."""

import errno
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from textwrap import fill
from typing import TYPE_CHECKING, Any, TextIO

from luckless.errors import BadInput, printable
from luckless.progress import UNWATCHED, Watch
from luckless.terminals import END_OF_INPUT, columns_of, is_a_terminal

if TYPE_CHECKING:
    from luckless.cli.spreadsheets import MarkedIfNeeded

_QUIET_FOR = 0.5  # seconds of work before a progress bar is worth showing
_BEFORE_A_COMMAND = re.compile(r": (?=luckless )|(?<=Install it): ")


class _Results:
    csv: "MarkedIfNeeded | None" = None


def on_terminal() -> bool:
    return is_a_terminal(sys.stdin)


def has_a_screen() -> bool:
    """Say whether players are at all three streams, so that the whole terminal may be taken."""
    return all(map(is_a_terminal, (sys.stdin, sys.stdout, sys.stderr)))


def begin_csv() -> None:
    if sys.platform == "win32":
        from luckless.cli.spreadsheets import MarkedIfNeeded, is_a_new_file

        _Results.csv = MarkedIfNeeded() if is_a_new_file(sys.stdout) else None


def write(text: str, flush: bool = True) -> None:
    """Write to standard output, and end the program quietly if its reader has gone."""
    try:
        if "\x1b" in text:
            from luckless.report.render.terminal import put

            put(text)
        elif not (_Results.csv and _Results.csv.holds_back(text)):
            sys.stdout.write(text)
        if flush:
            sys.stdout.flush()
    except OSError as error:
        if not is_a_closed_pipe(error):
            raise
        give_up_on(sys.stdout)
        raise SystemExit(0) from None


def finish_writing() -> None:
    csv, _Results.csv = _Results.csv, None
    if csv:
        csv.release()
    sys.stdout.flush()


def is_a_closed_pipe(error: OSError) -> bool:
    """Say whether the error means that the reader has seen enough, as `head` does. That is no failure."""
    is_so_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_so_on_windows


def give_up_on(stream: TextIO) -> None:
    """Point a stream at the null device, or Python would try to flush it again on the way out."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def note(text: str) -> None:
    if is_a_terminal(sys.stderr):
        prose, *command = _BEFORE_A_COMMAND.split(text, 1)  # a command is never wrapped, so that it can be pasted
        width = columns_of(sys.stderr) - 1
        if len(text) > width:
            text = ":\n  ".join([fill(prose, width - len(command), break_on_hyphens=False), *command])
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        give_up_on(sys.stderr)


def note_the_wait(paths: list[str]) -> None:
    if "-" in paths and on_terminal():
        note(f"Reading from the terminal. Type or paste, and end with {END_OF_INPUT}.")


def complain(error: BadInput) -> None:
    note(f"Error: {error}")


@contextmanager
def progress_bar(what: str, counting: bool = False) -> Iterator[Watch]:
    """Show a bar on a terminal's standard error once the work has taken a while. `counting` has no total."""
    if not is_a_terminal(sys.stderr):
        yield UNWATCHED
        return
    due = time.monotonic() + _QUIET_FOR
    bar: Any = None
    best = ""
    with ExitStack() as stack:

        def report(done: float) -> None:
            nonlocal due, bar
            if time.monotonic() < due:
                return
            due = time.monotonic() + 0.1
            if bar is None:
                bar = stack.enter_context(_bar(counting))
                bar.add_task(what, total=None if counting else 1, best="")
            bar.update(bar.task_ids[0], completed=done, best=best, refresh=True)

        def found(text: str) -> None:
            nonlocal best
            best = f"Best so far: {printable(text)}"

        yield Watch(report, found)


def _bar(counting: bool) -> Any:
    from rich import progress

    from luckless.report.render.terminal import console

    class WithTheBest(progress.Progress):
        def get_renderables(self) -> Iterator[Any]:
            yield from super().get_renderables()
            yield from (task.fields["best"] for task in self.tasks if task.fields["best"])

    amount = "{task.completed:,.0f}" if counting else "{task.percentage:.0f}%"
    return WithTheBest(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(20),
        progress.TextColumn(f"{amount}  Ctrl-C stops"),
        console=console(errors=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
