"""Commands to print, quoted so that they run in the user's shell."""

import os
import re
import shlex
import sys
from pathlib import Path, PurePath

_PLAINLY_A_FILE = re.compile(r".*\.(ya?ml|json)|.*[/\\].*", re.IGNORECASE | re.DOTALL)


def command(*words: str | PurePath) -> str:
    return " ".join(["luckless", *map(shell_word, words)])


def install_command(package: str) -> str:
    """Return the command that installs a package into the environment that luckless runs in.

    It never asks an index for luckless itself, since any package of that name there is not this one.
    """
    from importlib.util import find_spec
    from shutil import which

    python, home = shell_word(sys.executable), Path(sys.prefix)
    if (home / "pipx_metadata.json").exists():
        return f"pipx inject {shell_word(home.name)} {package}"
    if not find_spec("pip"):  # uv's environments have none
        is_uv = (home / "uv-receipt.toml").exists() or which("uv")
        return f"uv pip install --python {python} {package}" if is_uv else f"pip --python {python} install {package}"
    call = "& " if _shell() == "powershell" and python != sys.executable else ""  # or it would only print the path
    return f"{call}{python} -m pip install {package}"


def shell_word(word: str | PurePath) -> str:
    """Quote a word for the shell, in double quotes if they will do. A path never looks like a flag or an army."""
    text, shell = str(word), _shell()
    if isinstance(word, PurePath) and (text.startswith("-") or not _PLAINLY_A_FILE.fullmatch(text)):
        text = f"./{text}"
    if shell == "sh":
        if re.fullmatch(r"[\w./,=-]+", text):
            return text
        return f'"{text}"' if re.fullmatch(r"[\w ./,;=():{}'-]+", text) else shlex.quote(text)
    if re.fullmatch(r"[\w./\\:-]+", text):  # PowerShell would make a list of words with commas
        return text
    if shell == "powershell" and re.search(r"[$`\"\u201c-\u201e]", text):
        return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", text).replace('"', '\\"') + "'"
    text = re.sub(r'\\+(?="|$)', r"\g<0>\g<0>", text).replace('"', '""')
    # cmd fills in %NAME% even within quotes, but not if further quotes cut the name.
    return '"' + (re.sub(r"%(\w)(?=[^%]*%)", r'%"\1"', text) if shell == "cmd" else text) + '"'


def _shell() -> str:
    """Name the user's shell. Of the two on Windows, only cmd sets PROMPT."""
    return "sh" if sys.platform != "win32" else "cmd" if "PROMPT" in os.environ else "powershell"
