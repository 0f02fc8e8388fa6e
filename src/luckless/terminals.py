"""Whether a stream is a terminal, and how wide. All that Windows does differently there is here."""

import os
import sys
from typing import TextIO

END_OF_INPUT = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"


def is_a_terminal(stream: TextIO | None) -> bool:
    if stream is None or stream.closed or not stream.isatty():
        return False
    if sys.platform == "win32":  # which calls NUL a terminal too
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def columns_of(stream: TextIO) -> int:
    return (os.get_terminal_size(stream.fileno()).columns or 80) if is_a_terminal(stream) else 80


def keep_the_console_in_reach() -> None:
    """On Windows, rich and prompt_toolkit ask the system for standard output when they want the console.

    Where that is redirected, the system is told of the console instead. Results still go where they belong.
    """
    if (
        sys.platform == "win32"
        and not is_a_terminal(sys.stdout)
        and (is_a_terminal(sys.stdin) or is_a_terminal(sys.stderr))
    ):
        import ctypes
        import msvcrt

        standard_output, console = -11, os.open("CONOUT$", os.O_RDWR)
        ctypes.windll.kernel32.SetStdHandle(standard_output, ctypes.c_void_p(msvcrt.get_osfhandle(console)))
