"""Files as version 0.1.0 stored them. They are never edited: every later version must open them whole."""

import shutil

import pytest
from support import ROOT


@pytest.fixture(autouse=True)
def stored(folder):
    shutil.copytree(ROOT / "tests" / "stored", folder, dirs_exist_ok=True)


def test_saved_fights(luckless):
    land, sea, dice, raid = luckless("run", "land.yaml", "sea.yaml", "dice.yaml", "raid.json", "--json").results
    assert (land["outcome"], land["attacker"]["lost"]) == ("defender_conceded", {"tank": 1})
    assert (sea["outcome"], sea["attacker"]["rebuilding"]) == ("defender_withdrew", {"transport": 1, "infantry": 1})
    assert (dice["edition"], dice["attacker"]["survivors"], dice["attacker"]["ipc_lost"]) == ("club", {"marine": 2}, 5)
    assert (raid["ipc_damage"], raid["attacker"]["lost"]) == (9, {"bomber": 1})


def test_a_roster_and_an_edition(luckless):
    result = luckless("battle", "9 bmr", "roster.yaml", "--edition", "edition.yaml", "--json").result
    assert (result["edition"], result["defender"]["lost"]) == ("club", {"battleship": 1, "transport": 1, "infantry": 2})


def test_a_ledger(luckless):
    assert luckless("game", "show", "ledger.yaml", "--json").result["powers"] == {
        "germany": {"ipc": 32 - 8, "rebuilding": {"fighter": 1}},
        "ussr": {"ipc": 24 - 10, "rebuilding": {"bomber": 1}},
    }
    assert luckless("game", "undo", "ledger.yaml", "--json").result["powers"]["ussr"] == {"ipc": 24, "rebuilding": {}}
