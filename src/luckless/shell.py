"""Commands to print, quoted so that they run."""

import re
import shlex
import sys
from pathlib import PurePath

_PLAINLY_A_FILE = re.compile(r".*\.(ya?ml|json)|.*[/\\].*", re.IGNORECASE | re.DOTALL)


def command(*words: str | PurePath) -> str:
    return " ".join(["luckless", *map(shell_word, words)])


def install_command(package: str) -> str:
    """Into the environment that luckless runs in."""
    return f"{shell_word(sys.executable)} -m pip install {package}"


def shell_word(word: str | PurePath) -> str:
    """In double quotes, which every shell reads, unless it needs more. A path cannot be taken for a flag or an army."""
    text = str(word)
    if isinstance(word, PurePath) and (text.startswith("-") or not _PLAINLY_A_FILE.fullmatch(text)):
        text = f"./{text}"
    if re.fullmatch(r"[\w./,=-]+", text):
        return text
    if re.fullmatch(r"[\w ./,;=():-]+", text):
        return f'"{text}"'
    return shlex.quote(text)
