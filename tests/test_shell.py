"""The command that installs a package beside luckless, however that was installed."""

import shutil
import sys

import pytest

from luckless.cli import console
from luckless.shell import install_command


@pytest.mark.parametrize(
    ("marker", "has_pip", "has_uv", "expected"),
    [
        ("pyvenv.cfg", True, True, "python -m pip install matplotlib"),
        ("pipx_metadata.json", False, True, "pipx inject luckless-dev matplotlib"),
        ("uv-receipt.toml", False, False, "uv pip install --python python matplotlib"),
        ("pyvenv.cfg", False, True, "uv pip install --python python matplotlib"),
        ("pyvenv.cfg", False, False, "pip --python python install matplotlib"),
    ],
)
def test_each_installer_gets_its_own_command(folder, monkeypatch, marker, has_pip, has_uv, expected):
    (home := folder / "luckless-dev").mkdir()
    (home / marker).touch()
    monkeypatch.setattr(sys, "prefix", str(home))
    monkeypatch.setattr(sys, "executable", "python")
    monkeypatch.setitem(sys.modules, "pip", pytest if has_pip else None)
    monkeypatch.setattr(shutil, "which", lambda name: has_uv)
    assert install_command("matplotlib") == expected


def test_it_is_not_wrapped_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(console, "is_a_terminal", lambda stream: True)
    monkeypatch.setattr(console, "columns_of", lambda stream: 40)
    line = "uv pip install --python /home/ann/.local/share/uv/tools/luckless/bin/python matplotlib"
    console.note(f"Error: pictures need matplotlib, which is not installed. Install it: {line}")
    assert capsys.readouterr().err.endswith(f"Install it:\n  {line}\n")
