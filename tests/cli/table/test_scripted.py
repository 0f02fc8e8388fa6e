"""The menu and Point Luck, played by a script."""

import shutil
from pathlib import Path

import pytest
from support import ROOT
from support.script import BACK, Script

from luckless.cli.table.menu.main import Menu
from luckless.files.stores.ledger import read_ledger

NEW_GAME = "Ledger", "Start a new one", "war.yaml", ""


def play(*answers):
    Menu(script := Script(*answers, "Quit")).run()
    assert not script.left
    return script


def labels(bar):
    return [step.label for step in bar.steps if step.is_next]


def test_a_turn():
    # The attacker's last damaged infantry has 2 DP, which cost 1 IPC.
    fight = "Attack Japan", "8 inf, 3 arm, 2 ftr vs 3 inf, 2 arm, 1 ftr", "Record it", "3"
    script = play(*NEW_GAME, *fight, "Build", "8 inf", "7 inf", "Collect 27")
    assert script.complaints == ["the purchase costs 24 IPC and the treasury has 23. Buy less."]
    game = read_ledger(Path("war.yaml"))
    assert (game.turn.power, game.powers["ussr"].ipc) == ("germany", 24 - 1 - 21 + 27)


@pytest.mark.parametrize("is_old", [False, True])
def test_after_a_battle_named_ussr_buys_time_the_ussr_may_still_attack_and_build(luckless, is_old):
    if is_old:
        shutil.copy(ROOT / "tests" / "stored" / "format_2" / "ledger_of_each_kind.yaml", "war.yaml")
    else:
        luckless("game", "new", "war.yaml")
        luckless("battle", "3 inf", "germany: 1 inf", "--game", "war.yaml", "--name", "ussr buys time")
    bar = play("Ledger", "war.yaml", *["Undo"] * (3 if is_old else 0)).asked[-1]
    assert {"Attack Germany", "Build"} <= set(labels(bar))


def test_armies_that_are_refused_as_a_whole_are_offered_again_to_edit():
    script = play(*NEW_GAME, "Battle", "3 inf", "ussr: 1 inf", "3 inf", BACK)
    assert [prompt.default for prompt in script.asked[-5:-1]] == ["", "", "3 inf", "ussr: 1 inf"]


def test_a_prompter_keeps_its_own_armies_for_up():
    assert play("Battle", "3 inf vs 1 inf").earlier == ["3 inf vs 1 inf", "3 inf", "1 inf"]
    assert play("Battle", "2 arm", "1 ftr").earlier == ["2 arm", "1 ftr"]


def test_guided_play_with_typed_dice(capsys):
    play("Edition and luck", "Classic", "Dice", "Guided battle", "1 inf vs 1 inf", "1", "2", "Undo decision", "3")
    first, _, second = capsys.readouterr().out.partition("Neither side")
    assert "captures the territory" in second and "captures the territory" not in first


def test_point_luck_gives_the_menu_its_status_back():
    # The lone battle unit stands in the first section, where a 1 destroys it.
    attack = "Point Luck", "Bombers", "2", "1", "1", "1", "Allies"
    script = play(*NEW_GAME, *attack, "Menu")
    assert "Japan 0, Allies 1" in script.statuses[-2] and "USSR's turn" in script.statuses[-1]


def test_aircraft_without_a_deck_are_not_among_the_survivors_that_fight(capsys):
    script = play("Battle", "1 bb, 3 ftr, 1 bmr vs 1 trn", "Fight survivors", "1 sub")
    assert "for want of a deck: 3 fighters, 1 bomber" in script.asked[-2].hint
    assert "Attacker  1 battleship (24 IPC)" in capsys.readouterr().out
    play("Battle", "3 ftr vs 1 trn", "Fight survivors")
    assert "Nothing is left in the sea zone." in " ".join(capsys.readouterr().out.split())
