"""Point Luck's loop, in a real pseudo-terminal of 80 x 24."""

import json
import re
import shlex

import pytest
import yaml
from support import COMMAND
from support.player import Player
from support.terminal import CLEAR, CTRL_C, ENTER, ESC


def has_sunk_one_of_nine(player):
    player.fires_a_battleship(3, target=9).places("Other").says("each section", "1,4,4")
    return player.rolls(1, 2, 1).picks("Japan").sees("Japan 1, Allies 0")


def column_of(player, text):
    return next(line.index(text) for line in player.screen.display[::-1] if text in line and "\u2502" in line)


def test_the_next_attack_on_the_same_target_takes_at_most_6_keys():
    with Player("point-luck") as player:
        has_sunk_one_of_nine(player).counts_keys()
        player.takes("Again").sees("Defender 8 battle units").places("3,3,2").rolls(None, None, None)
        assert player.sees("victory points for Japan", "New target").counts_keys() <= 6


@pytest.mark.parametrize("attacker", ["Battleship", "Bombers"])
def test_so_does_one_by_another_attacker(attacker):
    with Player() as player:
        has_sunk_one_of_nine(player.takes("Point Luck")).counts_keys()
        player.takes(f"{attacker} at it").says(":", "3")
        if attacker == "Battleship":
            player.accepts("moves")
        player.places("3,3,2").sees("a: all").presses("a").sees("Attack 3", "victory points for Japan")
        assert player.counts_keys() <= 6
        player.takes("Menu").sees("Guided battle").quits()


def test_the_placement_comes_first_and_a_die_that_we_rolled_stays():
    with Player("point-luck") as player:
        player.fires_a_battleship(3, target=3).sees("die 1-2", "1,1,1 all lost 6 in 27", "3,0,0 all lost 19 in 27")
        assert "rolled" not in player.everything and "Seed" not in player.everything
        player.places("1,1,1").rolls(None).sees("2 of 3")
        face = int(re.search(r"rolled (\d)", player.shown)[1])
        section = f"die {face - 1 + face % 2}-{face + face % 2}"
        assert column_of(player, f"[{face}]") == column_of(player, section) + 2
        player.says("2 of 3", "u").sees("Undone").types("5").sees("press Enter, or type s or u").answers(CLEAR + ENTER)
        player.sees(f"Attack 1 rolled {face}").says("2 of 3", "s").picks("Nobody")
        player.sees("1 battle unit destroyed, 2 left. The attacker keeps 2 actions", "Japan 0, Allies 0").quits()


def test_the_last_typed_die_the_ruling_and_the_score_are_corrected_and_outlive_quitting(folder):
    with Player("point-luck") as player:
        player.fires_a_battleship(2, target=4).places("2,1,1").rolls(13).picks("Allies").sees("Allies 3").quits()
    with Player("point-luck") as player:
        player.sees("Allies 3").takes("Undo").sees("the typed die 3", "Allies 2").rolls(2).sees("2 left", "Allies 2")
        player.takes("Undo").rolls(5).sees("Allies 3").takes("Hit ruling")
        player.sees("2 battle units destroyed", "Allies 2. A die destroys one unit")
        player.takes("Score").picks("Japan").says("victory points: 0", "+7").sees("Japan 7, Allies 2")
        player.takes("Again").places("1,1").rolls(6).sees("Allies 3").types(CTRL_C)
        assert player.status() == 130
    with Player("point-luck") as player:
        player.sees("Attack 1 rolled 6", "Japan 7, Allies 3. A die destroys one unit").rolls(1).sees("target is gone")
        assert yaml.safe_load((folder / "luckless-score.yaml").read_text())["score"] == {"japan": 7, "allies": 4}
        player.takes("Score").picks("Start a new game").picks("Yes").sees("Japan 0, Allies 0")


def test_many_units_a_typed_placement_and_real_dice():
    with Player("point-luck", "--attack", "bombers", "--units", "4", "--target", "12") as player:
        player.places("Other").sees("each section").types("9,2,2").sees("does not add up")
        player.answers(CLEAR + "0 2 10" + ENTER).rolls(1, 3, 4).sees("automatic hit").presses(ESC).takes("Go on")
        player.accepts("automatic hit").picks("Japan").sees("3 battle units destroyed, 9 left").quits()


def test_a_fighter_is_no_ship_so_nobody_is_asked_who_scores():
    with Player("point-luck") as player:
        player.picks("Fighters against an un-armed fighter").says("squadrons", "1").says("battle units", "2")
        player.places("1,1").rolls(1).sees("Fighters at it", "Japan 0, Allies 0")
        assert "victory point for" not in player.everything and "Who scores" not in player.everything


def test_for_a_script_it_is_one_attack_and_no_score(folder):
    line = f"{shlex.join(COMMAND)} point-luck --attack bombers --units 1 --target 2 --json > out"
    with Player(command=["sh", "-c", line]) as player:
        player.places("2,0").rolls(1).sees("That ends the attack").presses("u").rolls(6)
        assert player.accepts("That ends the attack").status() == 0
    assert json.loads((folder / "out").read_text())["rolls"] == [6] and [p.name for p in folder.iterdir()] == ["out"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("score: {japan: many}", "not a whole number"),
        ("format: 9", "Upgrade luckless"),
        ("", "empty"),
        ("last_attack: {attack: bombers, units: 1, target: 2, answers: [sideways]}", "is no answer here"),
        ("last_attack: {attack: bombers, units: 1, target: 2, answers: ['1,1', attack]}", "has no die"),
        ("last_attack: {attack: bombers, units: 1, target: 2, answers: ['1,1', stop, stop]}", "is over"),
    ],
)
def test_a_damaged_score_is_refused_and_left_alone(folder, text, why):
    (folder / "luckless-score.yaml").write_text(text)
    with Player("point-luck") as player:
        assert player.status() == 2 and why in player.shown and "luckless-score.yaml" in player.shown
    assert (folder / "luckless-score.yaml").read_text() == text
