"""An entry has a kind and a power, and its words decide nothing."""

import shutil
from pathlib import Path

import pytest
from support import ROOT

from luckless.files.stores.ledger import read_ledger

WAR = Path("war.yaml")
# What the two samples of format 2 were told to do, and the sample of format 3 too.
EACH_KIND = [*[("fight", "ussr")] * 5, ("cash", "uk"), ("cash", "japan"), ("income", "usa"), ("build", "ussr")]
EACH_KIND += [("order", ""), ("next", "ussr"), ("build", "germany"), ("next", "germany")]
ODD_NAMES = [("order", ""), ("income", "the order is"), ("next", "the order is"), ("order", "")]
ODD_NAMES += [(kind, "red buys") for kind in ("cash", "income", "build", "fight")]


@pytest.fixture
def play(luckless):
    """Run commands on the ledger, each a list of words, and return the ledger."""

    def run(*commands):
        for verb, *words in commands:
            fights = verb in ("battle", "raid")
            ran = luckless(verb, *words, "--game", WAR) if fights else luckless("game", verb, WAR, *words)
            assert ran.status == 0, ran.err
        return read_ledger(WAR)

    return run


def kinds(ledger):
    return [(entry.kind, entry.power) for entry in [*ledger.entries, *reversed(ledger.undone)]]


def stored(name):
    return Path(shutil.copy(ROOT / "tests" / "stored" / name, WAR))


@pytest.mark.parametrize("name", ["ussr buys time", "ussr places its bets", "ussr builds nothing"])
@pytest.mark.parametrize(
    "fight",
    [["battle", "3 inf", "germany: 1 inf"], ["battle", "2 ftr", "--fly-over", 1], ["raid", 2, "--powers", "germany"]],
)
def test_a_fights_name_does_not_make_it_a_build(play, name, fight):
    ledger = play(["new"], [*fight, "--name", name])
    assert (kinds(ledger), ledger.has_built) == ([("fight", "ussr")], False)
    assert play(["build", "ussr"]).has_built and not play(["undo"]).has_built and play(["redo"]).has_built


def test_another_powers_name_does_not_make_a_build(play):
    play(["new", "red=9", "red buys=9"], ["order", "red", "red buys"])
    assert not play(["cash", "red buys", "--add", 1], ["build", "red buys", "1 inf"]).has_built


def test_a_reworded_build_is_still_a_build(play):
    play(["new"], ["build", "ussr", "2 inf"])
    WAR.write_text(WAR.read_text().replace("ussr buys 2 infantry for 6", "Two more for the front"))
    assert play().has_built and play().entries[0].what == "Two more for the front"


def test_a_build_counts_until_the_turn_passes(play):
    assert play(["new"], ["build", "ussr"], ["order", "germany", "ussr"]).has_built  # it is still the same turn
    assert not play(["order", "germany"], ["order", "ussr"]).has_built
    assert not play(["build", "ussr"], ["next"]).has_built  # alone in the order, it moves again


def test_a_build_before_there_were_turns_does_not_count(play):
    assert not play(["new", "red=9", "blue=9"], ["build", "red"]).has_built
    assert not play(["order", "red", "blue"]).has_built


def test_each_action_writes_its_kind_and_power(play):
    ledger = play(
        ["new"],
        ["battle", "1 ftr", "germany: 1 inf", "--fleet", "uk: 1 trn (2 ussr inf)"],
        ["cash", "Britain", "--add", 1],
        ["income", "us", "--set", 1],
        ["build", "japan"],
        ["order", "ussr", "uk"],
        ["next"],
    )
    expected = [("fight", "ussr"), ("cash", "uk"), ("income", "usa"), ("build", "japan"), ("order", "")]
    assert kinds(ledger) == [*expected, ("next", "ussr")]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("ledger.yaml", [("fight", "ussr")]),
        ("format_2/ledger.yaml", [("fight", "japan"), ("next", "ussr")]),
        ("format_2/ledger_of_each_kind.yaml", EACH_KIND),
        ("format_2/ledger_with_odd_names.yaml", ODD_NAMES),
        ("format_3/ledger.yaml", EACH_KIND),
    ],
)
def test_a_stored_ledger_opens_with_its_kinds_and_is_saved_whole(play, name, expected):
    text = stored(name).read_text()
    ledger = play()
    assert kinds(ledger) == expected and WAR.read_text() == text
    assert play(["undo"], ["redo"]) == ledger and WAR.read_text().startswith("format: 3\n")


@pytest.mark.parametrize("name", ["format_2/ledger_of_each_kind.yaml", "format_3/ledger.yaml"])
def test_a_stored_ledger_undoes_to_its_start(name):
    ledger = read_ledger(stored(name))
    built = [ledger.undo() and ledger.has_built for _ in range(11)]
    assert built == [True, True, *[False] * 9]  # before the turn passed, and before the new order
    assert [(power.ipc, power.income) for power in ledger.powers.values()] == [(n, n) for n in (24, 32, 30, 25, 36)]


@pytest.mark.parametrize(
    "words",
    [
        "'uk pays 3: 30 to 27 IPC'",
        "usa's income goes from 36 to 38",
        "'ussr buys 1 fighter for 12: ussr flies over AA; ussr pays 4'",
        "'ussr raids germany: 6 IPC of damage; ussr pays 5; germany pays 6'",
        "ussr places 1 infantry rebuilt and buys 2 infantry for 6",
        "'ussr collects 26: 6 to 32 IPC; next is germany'",
        "germany places 1 infantry rebuilt",
    ],
)
def test_an_old_entry_that_was_reworded_is_known_by_its_figures(words):
    text = stored("format_2/ledger_of_each_kind.yaml").read_text()
    assert words in text
    WAR.write_text(text.replace(words, "ussr buys time"))
    assert kinds(read_ledger(WAR)) == EACH_KIND


def test_an_old_ledger_that_was_pasted_from_a_forum():
    lines = stored("format_2/ledger_of_each_kind.yaml").read_text().splitlines(keepends=True)
    parts = (line.partition("what: ") for line in lines)
    WAR.write_text("".join(key + what + words.replace(" ", "\u00a0") for key, what, words in parts), "utf-8")
    assert kinds(read_ledger(WAR)) == EACH_KIND


def test_an_old_ledger_whose_power_was_renamed_but_not_in_the_words():
    text = stored("format_2/ledger_of_each_kind.yaml").read_text()
    WAR.write_text(
        text.replace("germany:\n", "Reich:\n")
        .replace("power: germany", "power: reich")
        .replace(" germany, uk", " reich, uk")
    )
    assert kinds(read_ledger(WAR)) == [(kind, power.replace("germany", "reich")) for kind, power in EACH_KIND]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("kind: income", "kind: incom", "did you mean income"),
        ("- kind: income\n  power", "- power", "fight, build, cash, income, next, order, board, rules or tech"),
        ("kind: income\n  power: usa", "kind: income", "the power that the entry belongs to"),
        ("power: usa", "power: italy", "not among the powers"),
        ("kind: income", "kind: next", "restores the turn"),
        ("kind: next", "kind: cash", "leaves the turn alone"),
    ],
)
def test_a_damaged_entry_is_refused(luckless, old, new, words):
    text = stored("format_3/ledger.yaml").read_text()
    WAR.write_text(text.replace(old, new))
    assert luckless("game", "show", WAR).refused("line", words, "left as it is")
