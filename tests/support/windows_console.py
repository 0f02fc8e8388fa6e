"""A line of cmd in a console of its own. Run as a script, it types into that console and reads it afterwards."""

import ctypes
import json
import os
import struct
import subprocess
import sys
import time
from pathlib import Path


def in_a_console(line, answers=()):
    """Returns the status, the screen and its colours.

    Each answer is typed once the screen has changed and come to rest. Wine garbles prompts, so they cannot be read.
    """
    job = json.dumps([line, answers])
    subprocess.run([sys.executable, __file__, job], creationflags=subprocess.CREATE_NO_WINDOW, check=True, timeout=300)
    return json.loads(Path("console.json").read_text())


def _main(line, answers):
    import msvcrt

    system, count = ctypes.windll.kernel32, ctypes.byref(ctypes.c_ulong())
    keys, screen = os.open("CONIN$", os.O_RDWR), os.open("CONOUT$", os.O_RDWR)
    keyboard, window = (ctypes.c_void_p(msvcrt.get_osfhandle(each)) for each in (keys, screen))
    text, colours = ctypes.create_unicode_buffer(8001), (ctypes.c_ushort * 8000)()

    def shown():
        system.ReadConsoleOutputCharacterW(window, text, 8000, 0, count)
        return " ".join(text.value.split())

    child = subprocess.Popen(line, shell=True, stdin=keys, stdout=screen, stderr=screen)
    before = ""
    for typed in answers:
        seen, deadline = [before], time.monotonic() + 8
        while (seen[-1] == before or seen[-20:] != seen[-1:] * 20) and time.monotonic() < deadline:
            time.sleep(0.1)
            seen.append(shown())
        before = seen[-1]
        for char in typed:
            system.WriteConsoleInputW(keyboard, struct.pack("HxxiHHHHI", 1, True, 1, 0, 0, ord(char), 0), 1, count)
    try:
        status = child.wait(timeout=40)
    finally:
        child.kill()
    system.ReadConsoleOutputAttribute(window, colours, 8000, 0, count)
    Path("console.json").write_text(json.dumps([status, shown(), sorted(set(colours) - {0})]))


if __name__ == "__main__":
    _main(*json.loads(sys.argv[1]))
