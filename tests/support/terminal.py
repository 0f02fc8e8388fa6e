"""The program in a real pseudo-terminal of 80 x 24."""

import os
import signal
import time

import pexpect
import pyte
import pytest

from support import COMMAND, WINDOWS

PATIENCE = 60  # seconds
ENTER, UP, DOWN, TAB, ESC, CTRL_C, CTRL_D, CLEAR = "\r", "\x1b[A", "\x1b[B", "\t", "\x1b", "\x03", "\x04", "\x15"


def _heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a test run in the background inherits "ignore"


class Terminal:
    def __init__(self, *words, command=COMMAND, env=None, columns=80):
        if WINDOWS:
            pytest.skip("needs a Unix terminal")
        self.screen = pyte.HistoryScreen(columns, 24, history=2000)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        settings = {
            key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "COLORTERM", "COLUMNS", "LINES")
        }
        settings |= {"TERM": "xterm-256color", "PYTHONUTF8": "1", **(env or {})}
        self.child = pexpect.spawn(
            command[0], [*command[1:], *words], dimensions=(24, columns), env=settings, preexec_fn=_heed_ctrl_c
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    def _read(self, timeout):
        try:
            data = self.child.read_nonblocking(65536, timeout)
        except pexpect.TIMEOUT:
            return False
        self.raw += data
        self.stream.feed(data)
        return True

    @property
    def shown(self):
        """What is on the screen now, with its wrapping undone."""
        return " ".join(" ".join(self.screen.display).split())

    @property
    def everything(self):
        above = ("".join(line[x].data for x in range(self.screen.columns)) for line in self.screen.history.top)
        return " ".join(" ".join([*above, self.shown]).split())

    @property
    def is_prompting(self):
        return self.raw.rfind(b"\x1b[?2004h") > self.raw.rfind(b"\x1b[?2004l")

    def sees(self, *texts, prompting=True):
        deadline = time.monotonic() + PATIENCE
        while not (all(text in self.shown for text in texts) and (self.is_prompting or not prompting)):
            try:
                self._read(0.1)
            except pexpect.EOF:
                deadline = 0
            assert time.monotonic() < deadline, f"{texts} never came:\n" + "\n".join(self.screen.display)
        while prompting and self._read(0.05):
            pass
        return self

    def types(self, keys):
        self.child.send(keys)
        return self

    def answers(self, keys):
        """Type keys that end the prompt, and wait until it has ended."""
        ended, deadline = self.raw.count(b"\x1b[?2004l"), time.monotonic() + PATIENCE
        self.types(keys)
        while self.raw.count(b"\x1b[?2004l") == ended:
            self._read(0.1)
            assert time.monotonic() < deadline, "the prompt never ended:\n" + "\n".join(self.screen.display)
        return self

    def status(self):
        deadline = time.monotonic() + PATIENCE
        try:
            while time.monotonic() < deadline:
                self._read(1)
        except pexpect.EOF:
            self.child.close()
            return self.child.exitstatus
        raise AssertionError("it never ended:\n" + "\n".join(self.screen.display))
