import re
import shlex
import subprocess
import sys
from ast import literal_eval
from pathlib import Path
from typing import get_args

from luckless import resolve

ROOT = Path(__file__).parent.parent.parent
CASES = ROOT / "tests" / "cases"
WINDOWS = sys.platform == "win32"
COMMAND = [sys.executable, "-m", "luckless"]


def in_the_shell(line, program=COMMAND, **options):
    """A line of sh or, on Windows, of cmd. Each `luckless` that begins a command is the one under test."""
    ours = subprocess.list2cmdline(program) if WINDOWS else shlex.join(program)
    line = re.sub(r"(^|\| |; do )luckless\b", lambda before: before[1] + ours, line)
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.run(line, shell=True, **streams | options)


def arguments_from_the_shell(printed):
    """What the real shell hands to the program for a printed command. The program is not started, which is slow."""
    echo = [sys.executable, "-S", "-c", "import sys; print(ascii(sys.argv[1:]))"]
    return literal_eval(in_the_shell(printed, echo, check=True).stdout)


def words_of(printed):
    """Of a printed command, without the cost of a shell. Windows doubles a quote, and backslashes are for paths."""
    return shlex.split(printed.replace("\\", "\\\\").replace('""', '\\"') if WINDOWS else printed)


def battle(attacker, defender, **keys):
    return resolve({"attacker": attacker, "defender": defender, **keys})


def odds(attacker, defender, **keys):
    return battle(attacker, defender, kind="odds", **keys)


def dealt(result, role="attacker"):
    return [played[role]["dealt"] for played in result["rounds"]]


def keys_in(model):
    return get_args(model)[0].__annotations__
