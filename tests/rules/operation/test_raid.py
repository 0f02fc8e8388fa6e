"""A raid takes an army."""

import json
from collections import defaultdict

import pytest
from support.script import Script
from support.slow_walk import walk

from luckless import BadInput, resolve
from luckless.cli.table.guided import Guide
from luckless.cli.table.real_dice import Habit
from luckless.game.ledger import Rolling
from luckless.pipeline.building import scenario_from

CLUB = {"extends": "global", "units": {"tactical_bomber": {"raids": True}}}  # only the strategic bomber adds 2


def raid(bombers, **keys):
    return {"kind": "raid", "edition": CLUB, "bombers": bombers} | keys


def test_each_type_flies_as_itself():
    assert resolve(raid("2 tac", aa=False))["attacker"]["survivors"] == {"tactical_bomber": 2}
    assert [resolve(raid(army, aa=False))["ipc_damage"] for army in (2, "2 tac", "2 tac, 1 bmr")] == [10, 6, 11]


def test_dice_go_to_the_bombers_in_their_order_of_loss():
    keys = {"aa": False, "luck": "dice", "dice": [1, 6], "max_damage": 20}
    assert resolve(raid("1 tac, 1 bmr", **keys))["ipc_damage"] == 1 + 6 + 2


@pytest.mark.parametrize("luck", ["none", "low", "dice"])
def test_the_odds_of_a_mixed_raid_are_those_of_every_roll(luck):
    spec, damage, lost = raid("2 tac, 1 bmr", luck=luck, max_damage=14), defaultdict(float), 0
    for result, chance in walk(scenario_from(spec).subject):
        damage[str(result.ipc_damage)] += chance
        lost += chance * result.ipc_lost(0)
    solved = resolve(spec | {"kind": "raid_odds"})
    assert solved["damage"] == pytest.approx(damage) and solved["attacker"]["ipc_lost"] == pytest.approx(lost)


@pytest.mark.parametrize(
    ("bombers", "why"),
    [
        ("1 bmr, 1 inf", "Leave out the infantry"),
        ("none", "a raid needs aircraft"),
        ({"units": "2 bmr", "break_off_after": 1}, "a raid has no use for this"),
        (0, "too low"),
    ],
)
def test_what_cannot_raid_is_refused(bombers, why):
    with pytest.raises(BadInput, match=why) as error:
        resolve(raid(bombers))
    assert error.value.path[0] == "bombers"


def test_a_mixed_raid_shows_its_arithmetic_and_is_saved_whole(luckless, tmp_path):
    (club := tmp_path / "club.json").write_text(json.dumps(CLUB))
    ran = luckless("raid", "2 tac, 1 bmr", "--edition", club, "--no-aa", "--save", tmp_path / "raid.yaml")
    assert "2 tactical bombers x 3 + 1 bomber x 5 = 11" in ran.text
    assert luckless("raid", tmp_path / "raid.yaml", "--get", "ipc_damage").text.strip() == "11"


def test_guided_play_says_whose_dice_it_wants():
    script = Script("1 1", "6")
    done = Guide(script, scenario_from(raid("2 tac, 1 bmr", aa=False, luck="dice")), Habit(Rolling.HITS)).play()
    assert "rolls 3 dice for bombs: 2 for the tactical bombers, 1 for the bomber" in script.shown
    assert done.result.ipc_damage == 1 + 1 + 6 + 2


def test_an_army_needs_no_quotes(luckless):
    assert luckless("raid", 2, "bmr", "--get", "ipc_damage").out == "6\n"
    assert luckless("raid", 2, 300).refused("several numbers")
