"""What Windows does differently. Most of it must hold everywhere, and so runs everywhere."""

import codecs
import ctypes
import json
import os
import subprocess
import sys
import threading
from pathlib import PureWindowsPath

import pytest
from support import COMMAND, WINDOWS, battle, in_the_shell
from support.windows_console import in_a_console

from luckless import shell
from luckless.files.formats import read

on_windows = pytest.mark.skipif(not WINDOWS, reason="needs Windows")
LUCKLESS = subprocess.list2cmdline(COMMAND)
NAME = "\u0141\u00f3d\u017a \u65e5\u672c"


@pytest.mark.parametrize("redirection", [">", "2>", "<"])
def test_the_null_device_is_no_terminal(luckless, redirection):
    luckless("game", "new", "war.yaml", "germany=32", "ussr=24")
    ran = in_the_shell(f"luckless raid 2 --play --game war.yaml --powers germany,ussr {redirection} {os.devnull}")
    assert ran.returncode == 0 and "\x1b" not in ran.stdout, ran.stderr
    assert luckless("game", "show", "war.yaml", "--json").result["powers"]["ussr"]["ipc"] == 18
    assert in_the_shell(f'luckless battle "3 inf" {redirection} {os.devnull}').returncode == 2


def test_wildcards_that_the_shell_left_alone(luckless, folder):
    (folder / "war [1]").mkdir()
    for name in ("b.yaml", "a.yaml", "c.txt"):
        (folder / "war [1]" / name).write_text(f"name: {name}\nattacker: 2 inf\ndefender: 1 inf")
    for command in ("run", "odds"):
        names = [result["name"] for result in luckless(command, os.path.join("war [1]", "*.yaml"), "--json").results]
        assert names == ["a.yaml", "b.yaml"]
        assert len(luckless(command, os.path.join("war [1]", "*"), "--json").results) == 3
        assert luckless(command, "*.csv").refused("no file matches")
    assert luckless("battle", os.path.join("war [1]", "?.txt"), "--json").result["name"] == "c.txt"


@pytest.mark.parametrize("form", ["--csv", "--markdown", "--explain"])
def test_redirected_output_is_utf_8_whatever_the_locale(folder, form):
    env = {key: value for key, value in os.environ.items() if not key.startswith("PYTHONIO")}
    env |= {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"} if not WINDOWS else {}
    (folder / "a.json").write_text(json.dumps({"name": NAME, "attacker": "2 inf", "defender": "1 inf"}))
    ran = in_the_shell(f"luckless run a.json {form}", env=env)
    assert NAME in ran.stdout and "\ufeff" not in ran.stdout


def test_on_windows_a_csv_file_is_marked_for_excel_if_it_needs_to_be(folder):
    for names, is_marked in ((["Kursk", NAME], WINDOWS), (["Kursk", "Orel"], False)):
        (folder / "a.json").write_text(
            json.dumps([{"name": n, "attacker": "2 inf", "defender": "1 inf"} for n in names])
        )
        assert in_the_shell("luckless run a.json --csv > out.csv").returncode == 0
        written = (folder / "out.csv").read_bytes()
        assert written.startswith(codecs.BOM_UTF8) == is_marked
        assert [row.split(",")[0] for row in written.decode("utf-8-sig").splitlines()] == ["name", *names]


@pytest.mark.parametrize(
    ("word", "for_cmd", "for_powershell"),
    [
        (PureWindowsPath(r"C:\games\war.yaml"), r"C:\games\war.yaml", None),
        (PureWindowsPath(r"My Games\Ann's war.yaml"), '"My Games\\Ann\'s war.yaml"', None),
        ("inf,tank", '"inf,tank"', None),
        ("a b\\", '"a b\\\\"', None),
        ("Ann's $5", '"Ann\'s $5"', "'Ann''s $5'"),
        ("%PATH%", '"%"P"ATH%"', '"%PATH%"'),
    ],
)
def test_quoting_for_windows_shells(monkeypatch, word, for_cmd, for_powershell):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell.shell_word(word) == for_cmd
    monkeypatch.delenv("PROMPT")
    assert shell.shell_word(word) == (for_powershell or for_cmd)


def test_a_printed_command_with_owners_and_an_order_of_loss_runs(luckless, folder):
    defender = {
        "owners": {"uk": {"units": "1 inf", "cash": 0}, "o'hara": "1 inf, 1 arm"},
        "order_of_loss": "1 inf, arm",
    }
    (folder / "a.json").write_text(json.dumps({"attacker": "3 inf, 2 arm", "defender": defender}))
    plan = luckless("plan", "losses", "a.json", "--json").result
    assert json.loads(in_the_shell(plan["command"] + " --json").stdout)["defender"] == plan["result"]["defender"]


def test_a_ledger_that_is_held_for_a_moment_is_tried_again(luckless, monkeypatch):
    luckless("game", "new", "war.yaml", "uk=3")
    refusals, replace = [PermissionError(13, "Access is denied")] * 5, os.replace

    def held(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(read, "_PAUSES", [0] * 2)
    monkeypatch.setattr(os, "replace", held)
    assert luckless("game", "cash", "war.yaml", "uk", "--add", 1).refused("access is denied")
    assert luckless("game", "cash", "war.yaml", "uk", "--add", 1, "--json").result["powers"]["uk"]["ipc"] == 4


@on_windows
@pytest.mark.parametrize("lets_others_read", [False, True])
def test_the_same_when_a_program_really_holds_it(luckless, lets_others_read):
    luckless("game", "new", "war.yaml", "uk=3")
    system = ctypes.windll.kernel32
    handle = system.CreateFileW("war.yaml", 0x80000000, lets_others_read, None, 3, 0, None)
    threading.Timer(1, system.CloseHandle, [handle]).start()
    assert (
        handle > 0
        and luckless("game", "cash", "war.yaml", "uk", "--add", 1, "--json").result["powers"]["uk"]["ipc"] == 4
    )


@on_windows
@pytest.mark.parametrize(
    ("words", "seen"),
    [
        ('battle "3 inf, 2 arm" "2 inf"', "captures the territory"),
        ('odds "1..3 inf" "1..3 inf"', "1 25 3 ."),
        ('plan attack --from "9 inf" --against "1 inf"', "Sure"),
        ("raid 4 --odds", "Mean damage"),
    ],
)
def test_a_console_shows_colours_and_no_escape_codes(words, seen):
    status, screen, colours = in_a_console(f"{LUCKLESS} {words}")
    assert status == 0 and seen in screen and len(colours) > 1
    assert "\x1b" not in screen and "[0m" not in screen


@on_windows
def test_guided_play_with_its_result_in_a_file(folder):
    line = f'{LUCKLESS} battle "3 inf, 2 arm" "3 inf" --play --json > out.json'
    assert in_a_console(line, ["a"])[0] == 0
    assert json.loads((folder / "out.json").read_text())["attacker"] == battle("3 inf, 2 arm", "3 inf")["attacker"]


@on_windows
def test_the_menu_in_a_console(luckless):
    assert in_a_console(LUCKLESS, ["b", "3 inf vs 1 inf\r", "s", "\r", "q"])[0] == 0
    assert luckless("run", "battle.yaml", "--json").result["attacker"] == battle("3 inf", "1 inf")["attacker"]
