"""Starts the program by forking a process that has already imported it.

Importing takes longer than most tests. Each run is still a process of its own, with its own signals and exit status.
"""

import atexit
import gc
import json
import os
import pkgutil
import runpy
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module


class WarmProcess:
    """As much of Popen as the tests need. `terminal` is the descriptor for all three streams, often of a terminal."""

    returncode = None

    def __init__(self, words, env, terminal):
        self.pid = _ask({"words": words, "env": env, "folder": os.getcwd()}, [terminal])

    def wait(self):
        if self.returncode is None:
            self.returncode = _ask({"wait": self.pid})
        return self.returncode


def start_quietly(words):
    """Starts the program with no input and no output, and gives a process to wait for."""
    with open(os.devnull, "r+") as null:
        if hasattr(os, "fork"):
            return WarmProcess(words, dict(os.environ), null.fileno())
        return subprocess.Popen([sys.executable, "-m", "luckless", *words], stdin=null, stdout=null)


def _ask(request, descriptors=()):
    socket.send_fds(_parent(), [b"?"], descriptors)
    _parent().sendall(json.dumps(request).encode() + b"\n")
    return int(_parent().recv(64))


@cache
def _parent():
    """The line to the process that forks. It ends when the line is closed."""
    ours, its = socket.socketpair()
    with its:
        parent = subprocess.Popen([sys.executable, "-P", "-X", "utf8", __file__], stdin=its, start_new_session=True)
    atexit.register(parent.wait)
    atexit.register(ours.close)
    return ours


def _import_everything():
    for module in pkgutil.walk_packages(import_module("luckless").__path__, "luckless."):
        # Drawing pictures and opening workbooks need libraries that are slow to load and seldom wanted.
        if not any(word in module.name for word in ("__main__", "chart", "picture", "xlsx")):
            with suppress(ImportError):
                import_module(module.name)
    gc.freeze()


def _serve():
    """Returns only in a child, with what it is to run."""
    with socket.socket(fileno=os.dup(0)) as line, line.makefile("rb") as requests:
        while True:
            asked, descriptors, *_ = socket.recv_fds(line, 1, 1)
            if not asked:
                os._exit(0)
            request = json.loads(requests.readline())
            if "wait" in request:
                answer = os.waitstatus_to_exitcode(os.waitpid(request["wait"], 0)[1])
            elif answer := os.fork():
                os.close(descriptors[0])
            else:
                return request | {"terminal": descriptors[0]}
            line.sendall(b"%d" % answer)


def _run(words, env, folder, terminal):
    if os.isatty(terminal):
        os.login_tty(terminal)
    else:
        for stream in (0, 1, 2):
            os.dup2(terminal, stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.stdin = sys.__stdin__ = os.fdopen(0, closefd=False)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", closefd=False)
    sys.stderr = sys.__stderr__ = os.fdopen(2, "w", closefd=False)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a test run in the background inherits "ignore"
    sys.argv[1:] = words
    runpy.run_module("luckless", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _import_everything()
    _run(**_serve())
