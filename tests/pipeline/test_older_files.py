"""Files without a format that version 0.1.0 ran. The expected values are those that it gave."""

import shutil

import pytest
from support import ROOT, battle

from luckless.errors import BadInput


@pytest.fixture(autouse=True)
def stored(folder):
    shutil.copytree(ROOT / "tests" / "stored" / "no_format", folder, dirs_exist_ok=True)


@pytest.mark.parametrize(
    "name", ["factory_at_sea.yaml", "factory_at_sea.jsonl", "factory_at_sea.csv", "landing_at_sea.json"]
)
def test_a_fleet_beside_a_factory_or_in_a_landing_fights_at_sea(luckless, name):
    for command in ("run", "battle"):
        ran = luckless(command, name, "--json")
        assert ran.result["defender"]["rebuilding"] == {"transport": 1} and not ran.result["captured"]
        assert "fought at sea" in ran.err and "fought at sea" in ran.result["notices"][0]
    for command in (["odds"], ["plan", "losses"]):
        ran = luckless(*command, name)
        assert ran.status == 0 and "fought at sea" in ran.err
    luckless("battle", name, "--save", "again.yaml")
    again = luckless("run", "again.yaml", "--get", "defender.ipc_lost")
    assert (again.out, again.err) == ("5\n", "")


@pytest.mark.parametrize(
    ("name", "field", "value", "notice"),
    [
        ("answers.yaml", "outcome", "attacker_broke_off", "read as format 1"),
        ("dice.yaml", "attacker.ipc_lost", "21", "lone transports"),
        ("counter_at_sea.yaml", "outcomes.attacker_wins", "1.0", "fought at sea"),
    ],
)
def test_dice_answers_and_waves_that_fit_only_the_old_rules(luckless, name, field, value, notice):
    ran = luckless("run", name, "--get", field)
    assert (ran.status, ran.out.strip()) == (0, value) and notice in ran.err


@pytest.mark.parametrize(
    "text",
    [
        "{format: 2, attacker: 2 sub, defender: '1 trn, 1 ic'}",
        "{attacker: 2 sub, defender: '1 trn, 1 ic', territory_value: 3}",
        "{attacker: 2 sub, defender: '1 trn, 1 ic, 1 inf'}",
        "2 sub vs 1 trn, 1 ic",
    ],
)
def test_what_no_older_version_ran_is_still_refused(luckless, text):
    assert luckless("run", "-", stdin=text).refused("cannot defend in a land battle")


def test_so_is_what_comes_from_no_file(luckless):
    assert luckless("battle", "2 sub", "1 trn, 1 ic").refused("cannot defend in a land battle")
    with pytest.raises(BadInput, match="cannot defend in a land battle"):
        battle("2 sub", "1 trn, 1 ic")
