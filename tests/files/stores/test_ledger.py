import ctypes
import errno
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from support import COMMAND, WINDOWS
from support.warm_start import start_quietly


@pytest.fixture
def war(luckless, folder):
    assert luckless("game", "new", "war.yaml", "Germany=32", "ussr=24").status == 0
    return folder / "war.yaml"


@pytest.fixture
def powers(luckless):
    def show():
        return {
            name: tuple(power.values())
            for name, power in luckless("game", "show", "war.yaml", "--json").result["powers"].items()
        }

    return show


def between(attacker, defender):
    return "--game", "war.yaml", "--powers", f"{attacker},{defender}", "--json"


def test_a_whole_turn_for_two_powers_on_paper(luckless, war, powers):
    # Germany deals 11 and takes 4. Its infantry has 4 DP (2 IPC); the last defender has 5 (2.5, so 2). Both rebuild.
    luckless("battle", "1 inf, 2 ftr, 1 bmr", "2 inf", *between("germany", "USSR"))
    assert powers() == {"germany": (30, {"infantry": 1}), "ussr": (22, {"infantry": 1})}
    # Three bombers take 9. One has 3 DP: 7.5, so 8, and is rebuilt.
    luckless("raid", 3, *between("germany", "ussr"))
    assert powers() == {"germany": (22, {"infantry": 1, "bomber": 1}), "ussr": (13, {"infantry": 1})}
    # Two rebuilt units and six new ones fill the limit of 8, for 18.
    assert luckless("game", "build", "war.yaml", "germany", "7 inf", "--limit", 8).refused("room for 6")
    assert luckless("game", "build", "war.yaml", "germany", "5 arm", "--limit", 8).refused("25 IPC", "22")
    luckless("game", "build", "war.yaml", "germany", "6 inf", "--limit", 8)
    luckless("game", "cash", "war.yaml", "germany", "--add", 35)
    assert powers() == {"germany": (39, {}), "ussr": (13, {"infantry": 1})}
    # A bomber against a fighter: both have 4 DP. The bomber costs 10, the fighter 8.
    luckless("battle", "1 bmr", "1 ftr", *between("ussr", "germany"))
    assert powers() == {"germany": (31, {"fighter": 1}), "ussr": (3, {"infantry": 1, "bomber": 1})}
    # With room for one, the older is placed and the bomber waits.
    luckless("game", "build", "war.yaml", "ussr", "--limit", 1)
    assert powers() == {"germany": (31, {"fighter": 1}), "ussr": (3, {"bomber": 1})}
    assert "6 USSR places 1 infantry rebuilt; still waiting: 1 bomber" in luckless("game", "show", "war.yaml").text
    for _ in range(6):
        assert luckless("game", "undo", "war.yaml").status == 0
    assert powers() == {"germany": (32, {}), "ussr": (24, {})}
    assert luckless("game", "undo", "war.yaml").refused("no entry")


def test_a_bill_that_cannot_be_paid_is_a_sacrifice_and_may_cost_the_capture(luckless, war, powers):
    luckless("game", "cash", "war.yaml", "germany", "--set", 0)
    result = luckless("battle", "1 inf, 2 ftr", "1 inf", *between("germany", "ussr")).result
    assert (result["attacker"]["repairs"][0]["action"], result["captured"]) == ("sacrifice", False)
    assert powers()["germany"] == (0, {})


def test_a_raid_takes_no_more_than_there_is_and_no_cash_where_it_hits_the_factory(luckless, war, powers):
    assert luckless("raid", 12, *between("germany", "ussr")).result["ipc_damage"] == 24
    assert powers()["ussr"] == (0, {})
    war.unlink()
    luckless("game", "new", "war.yaml", "uk=30", "italy=5", "--edition", 1942)
    result = luckless("raid", 6, *between("uk", "italy")).result
    assert (result["edition"], result["ipc_damage"], powers()["italy"]) == ("1942", 18, (5, {}))


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("game new war.yaml uk=3", ["never overwrites"]),
        ("game cash war.yaml germny --add 3", ["did you mean germany"]),
        ("game cash war.yaml germany --add -33", ["below 0"]),
        ("game cash war.yaml germany", ["--add"]),
        ("game build war.yaml germany tnak", ["tank"]),
        ("battle 1inf 1inf --game war.yaml", ["--powers", "germany,ussr"]),
        ("battle 1inf 1inf --game war.yaml --powers ussr,ussr", ["itself"]),
        ("battle 1inf 1inf --powers germany,ussr", ["--game"]),
        ("battle 1inf 1inf --game war.yaml --powers germany,ussr --edition 1942", ["Classic"]),
        ("battle 1inf 1inf --game war.yaml --powers germany,ussr --get outcom", ["outcome"]),
        ("battle 1inf 1inf --game war.yaml --powers germany,ussr --luck dice --dice 6", ["too few"]),
        ("battle 1inf 1inf --game war.yaml --powers germany,ussr --save war.yaml --force", ["the game's file"]),
        ("battle 1inf 1inf --save war.yaml", ["exists"]),
    ],
)
def test_a_refusal_changes_nothing(luckless, war, command, words):
    before = war.read_bytes()
    assert luckless(*command.split()).refused(*words)
    assert war.read_bytes() == before


def test_a_trial_battle_leaves_the_ledger_alone(luckless, war):
    before = war.read_bytes()
    assert luckless("battle", "1 inf", "1 inf").status == 0
    assert war.read_bytes() == before


def test_a_damaged_or_newer_file_is_refused_and_left_as_it_is(luckless, war):
    luckless("game", "cash", "war.yaml", "ussr", "--add", 5)
    whole = war.read_text()
    cut_short = [whole[:length] for length in range(0, len(whole) - 1, 3)]
    for text in [
        *cut_short,
        whole.replace("format: 3", "format: 4"),
        whole.replace("32", "lots"),
        "\0" * 50,
        whole + whole,
    ]:
        war.write_text(text)
        assert luckless("game", "cash", "war.yaml", "ussr", "--add", 1).refused("war.yaml", "left as it is"), text
        assert war.read_text() == text


def test_a_ledger_saved_by_a_windows_editor(luckless, war, powers):
    war.write_bytes(
        war.read_text()
        .replace("ipc: 32", 'IPC: "40"')
        .replace("germany", "Germany")
        .replace("\n", "\r\n")
        .encode("utf-16")
    )
    luckless("game", "cash", "war.yaml", "germany", "--add", 1)
    assert powers()["germany"] == (41, {})


def test_names_that_look_like_other_things_stay_names(luckless):
    names = ["no", "1942", "null", "[/b]", "united kingdom", "1e3", "\u65e5\u672c"]
    luckless("game", "new", "odd.yaml", *(f"{name}=1" for name in names))
    assert list(luckless("game", "cash", "odd.yaml", "United_Kingdom", "--add", 1, "--json").result["powers"]) == names
    assert "[/b]" in luckless("game", "show", "odd.yaml").out


ADD_ONE = ["game", "cash", "war.yaml", "ussr", "--add", "1"]


def test_20_writers_at_once_lose_no_entry(war, powers):
    writers = [start_quietly(ADD_ONE) for _ in range(20)]
    assert [writer.wait() for writer in writers] == [0] * 20
    assert powers()["ussr"] == (44, {})


@pytest.mark.parametrize(("call", "number", "ipc"), [("fsync", 1, 24), ("replace", 1, 24), ("unlink", 1, 25)])
def test_a_kill_during_the_write_leaves_the_old_file_or_the_new_one(luckless, war, powers, call, number, ipc):
    dying = f"""
import itertools, os
real, calls = os.{call}, itertools.count(1)
os.{call} = lambda *given: os.kill(os.getpid(), 9) if next(calls) == {number} else real(*given)
import luckless.__main__"""
    assert subprocess.run([sys.executable, "-c", dying, *ADD_ONE]).returncode in (9, -9)
    assert powers()["ussr"] == (ipc, {})
    assert luckless(*ADD_ONE).status == 0  # and no stale lock


def test_a_full_disk_leaves_the_old_file(luckless, war, folder, monkeypatch):
    before = war.read_bytes()

    def full(file):
        os.ftruncate(file, len(before) // 2)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert luckless(*ADD_ONE).refused("cannot write", "no space") and war.read_bytes() == before
    assert not list(folder.glob("*.tmp"))


def test_a_link_and_the_files_rights_survive_a_write(luckless, war, folder, powers):
    war.chmod(0o640)
    mode, link = war.stat().st_mode, folder / "link.yaml"
    with suppress(OSError):  # Windows lets few users make a link
        link.symlink_to(war)
    is_linked = link.is_symlink()
    luckless("game", "cash", link if is_linked else war, "ussr", "--add", 1)
    assert (is_linked or WINDOWS) and link.is_symlink() == is_linked
    assert war.stat().st_mode == mode and powers()["ussr"] == (25, {})


@pytest.mark.parametrize("twin", ["Germany", "germany_", "GERMANY"])
def test_a_power_that_is_there_twice(luckless, war, twin):
    war.write_text(war.read_text().replace("  ussr:", f"  {twin}:"))
    assert luckless("game", "show", war).refused("line 9", "twice")


def test_a_renamed_power_is_found_where_it_still_stands(luckless, war):
    luckless("game", "cash", war, "ussr", "--add", 1)
    war.write_text(war.read_text().replace("ussr:", "russia:", 1))
    line = war.read_text().splitlines().index("    ussr:") + 1
    assert luckless("game", "show", war).refused(f"line {line}:", "renamed")


@contextmanager
def as_another_user():
    """Root may do anything, so it stands down. Anyone else is already held to a file's mode."""
    is_root = not WINDOWS and os.geteuid() == 0
    if is_root:
        os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


@pytest.fixture
def shared_ledger(luckless):
    with tempfile.TemporaryDirectory() as shared:
        path = Path(shared, "war.yaml")
        luckless("game", "new", path, "uk=3")
        luckless("game", "cash", path, "uk", "--add", 1)  # loads all that the other user may not be able to read
        path.parent.chmod(0o777)
        path.chmod(0o666)
        yield path


@pytest.mark.parametrize("left_by_format_1", [False, True])
def test_a_second_user_can_take_the_lock(luckless, shared_ledger, left_by_format_1):
    if left_by_format_1:
        (lock := shared_ledger.with_name(".war.yaml.lock")).touch()
        lock.chmod(0o444)
    with as_another_user():
        ran = luckless("game", "cash", shared_ledger, "uk", "--add", 1, "--json")
    assert ran.result["powers"]["uk"]["ipc"] == 5


@contextmanager
def out_of_reach(path):
    """On Windows, a program keeps it to itself. Elsewhere, its folder may not be read."""
    if WINDOWS:
        handle = ctypes.windll.kernel32.CreateFileW(str(path), 0x80000000, 0, None, 3, 0, None)
        yield
        ctypes.windll.kernel32.CloseHandle(handle)
    else:
        path.parent.chmod(0)
        with as_another_user():
            yield
        path.parent.chmod(0o700)


def test_a_ledger_that_cannot_be_read(luckless, shared_ledger):
    with out_of_reach(shared_ledger):
        ran = luckless("game", "show", shared_ledger)
    assert ran.refused("permission denied") and "no such" not in ran.err


def test_a_killed_writes_draft_is_cleared_away(luckless, war, folder):
    for name in (".war.yaml.4242.tmp", ".war.yaml.mine.tmp"):
        (folder / name).write_text("format: 1")
    luckless("game", "cash", war, "ussr", "--add", 1)
    assert [path.name for path in folder.glob(".*.tmp")] == [".war.yaml.mine.tmp"]


def with_streams(redirection, *words):
    if WINDOWS:  # where no shell closes a stream, but a program that starts another may give it none
        gone = [name for sign, name in (("<&-", "stdin"), ("2>&-", "stderr")) if sign in redirection] or ["stdout"]
        start = "import sys; " + "".join(f"sys.{name} = None; " for name in gone) + "import luckless.__main__"
        return subprocess.run([sys.executable, "-c", start, *words], capture_output=True, text=True)
    return subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *words], capture_output=True, text=True)


@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
@pytest.mark.parametrize(
    "words",
    [
        "game cash war.yaml ussr --add 5",
        "game build war.yaml ussr 1inf",
        "game new more.yaml uk=1",
        "raid 2 --game war.yaml --powers germany,ussr",
    ],
)
def test_an_entry_is_told_even_if_the_output_fails(war, words, redirection):
    if WINDOWS or not os.path.exists("/dev/full"):
        redirection = ">&-"
    before, ran = war.read_text(), with_streams(redirection, *words.split())
    is_recorded = war.read_text() != before or os.path.exists("more.yaml")
    assert (ran.returncode, "Recorded in" in ran.stderr, "Traceback" in ran.stderr) == (2, is_recorded, False)
    assert is_recorded or redirection != ">&-"


@pytest.mark.parametrize("redirection", ["<&-", "2>&-", "<&- 2>&-"])
def test_other_closed_streams_do_no_harm(war, powers, redirection):
    ran = with_streams(
        redirection, "raid", "2", "--game", "war.yaml", "--powers", "germany,ussr", "--get", "ipc_damage"
    )
    assert (ran.returncode, ran.stdout, powers()["ussr"][0]) == (0, "6\n", 18)
    assert with_streams(redirection, "battle", "3 elephants", "1 inf").returncode == 2


@pytest.mark.parametrize(
    ("words", "powers"),
    [
        (["USSR 24, Germany 32"], {"ussr": 24, "germany": 32}),
        (["USSR", "24,", "Germany", "30+2"], {"ussr": 24, "germany": 32}),
        (["United Kingdom: 1,030 IPC; team 2 = 33 + 2"], {"united kingdom": 1030, "team 2": 35}),
        (["ussr=24,germany=32"], {"ussr": 24, "germany": 32}),
        (["team 2=5", "ussr=24,"], {"team 2": 5, "ussr": 24}),
    ],
)
def test_powers_and_sums_as_players_write_them(luckless, words, powers):
    made = luckless("game", "new", "war.yaml", *words, "--json").result["powers"]
    assert {name: power["ipc"] for name, power in made.items()} == powers
    name = next(iter(powers))
    paid = luckless("game", "cash", "war.yaml", name, "--add", "-3+10-2", "--json").result
    assert paid["powers"][name]["ipc"] == powers[name] + 5


@pytest.mark.parametrize(
    "text", ["USSR, Germany 32", "24 USSR", "USSR 24, Germany", "USSR 24+", "USSR 2.5", "USSR 24 32"]
)
def test_a_power_without_a_clear_treasury_is_refused(luckless, folder, text):
    assert luckless("game", "new", "war.yaml", text).status == 2 and not (folder / "war.yaml").exists()
