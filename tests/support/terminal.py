"""The program in a real pseudo-terminal. Every wait is for something on the screen, never for a time."""

import os
import select
import signal
import subprocess
import time
from contextlib import suppress

import pyte
import pytest

from support import COMMAND, WINDOWS
from support.warm_start import WarmProcess

PATIENCE = 60  # seconds
ENTER, UP, DOWN, TAB, ESC, CTRL_C, CTRL_D, CLEAR = "\r", "\x1b[A", "\x1b[B", "\t", "\x1b", "\x03", "\x04", "\x15"
# prompt_toolkit turns bracketed paste on while a prompt is open, and line wrapping off while it draws a frame.
PROMPT_OPENS, PROMPT_ENDS, FRAME_BEGINS, FRAME_ENDS = b"\x1b[?2004h", b"\x1b[?2004l", b"\x1b[?7l", b"\x1b[?7h"
OTHER_SCREEN = 1049  # the mode in which an application has the whole terminal


class _Screen(pyte.Screen):
    """Keeps the lines that scroll off the top. pyte's HistoryScreen does too, but is several times slower."""

    def __init__(self, columns, lines):
        super().__init__(columns, lines)
        self.above = []

    def line(self, y):
        row = self.buffer[y]
        return "".join([row[x].data if x in row else " " for x in range(self.columns)])

    @property
    def display(self):
        return [self.line(y) for y in range(self.lines)]

    def index(self):
        if self.cursor.y == self.lines - 1:
            self.above.append(self.line(0))
        super().index()

    def set_mode(self, *modes, **options):
        if OTHER_SCREEN in modes:
            self._kept = dict(self.buffer), self.cursor.y
            self.buffer.clear()
        super().set_mode(*modes, **options)

    def reset_mode(self, *modes, **options):
        if OTHER_SCREEN in modes:
            self.buffer.clear()
            self.buffer.update(self._kept[0])
            self.cursor_position(self._kept[1] + 1, 1)
        super().reset_mode(*modes, **options)


def _cold_start(words, env, terminal):
    def take_the_terminal():
        os.login_tty(terminal)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a test run in the background inherits "ignore"

    return subprocess.Popen(words, env=env, preexec_fn=take_the_terminal)


class Terminal:
    """Given a `command` or an `env`, it starts a new process as a shell would. Otherwise it starts warm."""

    def __init__(self, *words, command=None, env=None, columns=80, rows=24):
        if WINDOWS:
            pytest.skip("needs a Unix terminal")
        import termios

        self.screen = _Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.raw, self.typed_at, self.has_ended = b"", 0, False
        settings = {
            key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "COLORTERM", "COLUMNS", "LINES")
        }
        settings |= {"TERM": "xterm-256color", "PYTHONUTF8": "1", **(env or {})}
        self.pty, its_end = os.openpty()
        termios.tcsetwinsize(its_end, (rows, columns))
        if command or env:
            self.child = _cold_start([*(command or COMMAND), *words], settings, its_end)
        else:
            self.child = WarmProcess(words, settings, its_end)
        os.close(its_end)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.child.returncode is None:
            for kill in (os.killpg, os.kill):  # a shell's children too; and one that has no group of its own yet
                with suppress(ProcessLookupError, PermissionError):
                    kill(self.child.pid, signal.SIGKILL)
        os.close(self.pty)
        self.child.wait()

    def _read(self, timeout):
        if not select.select([self.pty], [], [], timeout)[0]:
            return
        data = b""
        with suppress(OSError):  # which is how Linux says that the other end is closed
            data = os.read(self.pty, 65536)
        self.raw, self.has_ended = self.raw + data, not data
        self.stream.feed(data)

    def waits_until(self, is_so, otherwise):
        deadline = time.monotonic() + PATIENCE
        while not is_so():
            left = deadline - time.monotonic()
            assert left > 0 and not self.has_ended, f"{otherwise}:\n" + "\n".join(self.screen.display)
            self._read(left)
        return self

    @property
    def shown(self):
        """What is on the screen now, with its wrapping undone."""
        return " ".join(" ".join(self.screen.display).split())

    @property
    def everything(self):
        return " ".join(" ".join([*self.screen.above, self.shown]).split())

    @property
    def is_prompting(self):
        """A prompt is open, and has been drawn in full since the last key."""
        last = self.raw.rfind
        if last(b"\x1b[?%dh" % OTHER_SCREEN) > last(b"\x1b[?%dl" % OTHER_SCREEN):  # where wrapping stays off
            return len(self.raw) > self.typed_at and self.raw.endswith((b"\x1b[0m", b"\x1b[?25h", b"\x1b[?25l"))
        since = max(last(PROMPT_OPENS), last(FRAME_BEGINS), self.typed_at)
        return last(PROMPT_OPENS) > last(PROMPT_ENDS) and last(FRAME_ENDS) >= since

    def sees(self, *texts, prompting=True):
        def is_there():
            return (self.is_prompting or not prompting) and all(map(self.shown.__contains__, texts))

        return self.waits_until(is_there, f"{texts} never came")

    def types(self, keys):
        self.typed_at = len(self.raw)
        os.write(self.pty, keys.encode())
        return self

    def answers(self, keys):
        """Type keys that end the prompt, and wait until it has ended."""
        ended = self.raw.count(PROMPT_ENDS)
        return self.types(keys).waits_until(lambda: self.raw.count(PROMPT_ENDS) > ended, "the prompt never ended")

    def resizes(self, columns, rows):
        import termios

        self.screen.resize(rows, columns)
        self.typed_at = len(self.raw)
        termios.tcsetwinsize(self.pty, (rows, columns))
        return self

    def status(self):
        return self.waits_until(lambda: self.has_ended, "it never ended").child.wait()
