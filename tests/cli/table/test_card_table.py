"""Point Luck's loop, played key by key by a script."""

import re

import pytest
import yaml
from support.script import BACK, ENTER, NEW_GAME, keys, play, sees

from luckless.cli.table.point_luck.questions import read_columns
from luckless.errors import BadInput
from luckless.report.pages.point_luck import by_columns, placement_page
from luckless.report.render.terminal import render
from luckless.rules.point_luck.card import Attack
from luckless.rules.point_luck.placement import placements

SHIP = "Point Luck", "Battleship fire", "Japan attacks", "", ""


def at(target):
    return Attack("bombers", 3, target)


@pytest.mark.parametrize(
    ("target", "text", "placement"),
    [
        *((1, column, (1, 0)) for column in "123"),
        *((1, column, (0, 1)) for column in "456"),
        (2, "3 4", (1, 1)),
        (2, "5", (0, 2)),
        (3, "2,4,6", (1, 1, 1)),
        (3, "126", (2, 0, 1)),
        (12, "2 on 3, 10 on 6", (0, 2, 10)),
    ],
)
def test_units_are_placed_by_the_cards_columns(target, text, placement):
    assert read_columns(at(target), text) == placement
    assert read_columns(at(target), by_columns(min(target, 3), placement)) == placement


@pytest.mark.parametrize(("text", "why"), [("1 7 3", "no column 7"), ("1 3", "2 units of 3"), ("a", "name a column")])
def test_other_placements_are_refused(text, why):
    with pytest.raises(BadInput, match=why):
        read_columns(at(3), text)


def test_a_unit_on_2_dies_on_1_to_4():
    play(*SHIP, "1", "2", "5", sees("a miss"), "1", sees("The target is gone", "1 victory point for Japan"))


def test_odds_are_bars_with_per_cents_and_equal_placements_are_equal():
    # Three dice hit one section in 3 ways of 27, two in 18 and all three in 6.
    text = render(placement_page(at(3), (1, 1, 1)))
    assert re.findall(r"(\d) lost +([\d.]+)% (#+)", text) == [
        ("1", "11.1", "##"),
        ("2", "66.7", "#" * 11),
        ("3", "22.2", "####"),
    ]
    assert "1 3 5 leaves one 77.8%" in render(placement_page(at(3), (3, 0, 0)), width=200)
    assert all("No placement does better" in render(placement_page(at(1), each)) for each in placements(at(1)))


def test_no_enter_names_the_side_that_attacks():
    script = play("Point Luck", *[ENTER] * 9, "The Allies", ENTER, ENTER, ENTER, ENTER, "135")
    assert script.headers[-1] == "Point Luck Japan 0, Allies 3" and "Allies: 3 battle units" in script.shown


def test_the_next_attack_on_the_same_target_takes_few_keys():
    counts = []
    again = "Attack it again", ENTER, ENTER, ENTER, ENTER, "Play it out", sees("Defender 8", "points for Japan")
    count = lambda script: counts.append(script.pressed)  # noqa: E731
    play(*SHIP, "9", "1 on 1, 4 on 3, 4 on 5", "121", count, *again, count)
    assert counts[1] - counts[0] <= 6


def test_a_die_that_we_rolled_stays():
    script = play(*SHIP, "", "", "Roll for me", "Undo", sees("come up the same"), keys("5"), "Roll for me", "Stop")
    assert len(set(re.findall(r"Attack 1 rolled (\d)", script.shown))) == 1
    assert script.headers[-1] == "Point Luck Japan 1, Allies 0"


def test_the_last_typed_die_the_ruling_and_the_score_are_corrected_and_outlive_quitting(folder):
    play("Point Luck", "Battleship", "The Allies", "2", "", "4", "1 2 3 5", "13", sees("3 victory points for Allies"))
    undone = "Undo", sees("the typed die 3"), "2", sees("2 left"), "Undo", "5", "Hit ruling", sees("2 battle units")
    again = "Attack it again", ENTER, "", "", "1 4", "6", BACK
    assert "Japan 7, Allies 3" in play("Point Luck", *undone, "Correct", "Japan", "7", *again).headers[-1]
    play("Point Luck", sees("Attack 1 rolled 6"), "1", sees("target is gone"))
    assert yaml.safe_load((folder / "luckless-score.yaml").read_text())["score"] == {"japan": 7, "allies": 4}
    assert "Japan 0, Allies 0" in play("Point Luck", "Correct", "Start a new game", "Yes").headers[-1]


def test_many_units_and_an_automatic_hit():
    attack = "Point Luck", "Bombers", "Japan", "4", "12", "2 on 3, 10 on 5", "134", BACK, "Go on", "Automatic hit"
    play(*attack, sees("3 battle units destroyed, 9 left"))


def test_a_fighter_is_no_ship_so_nobody_is_asked_who_scores():
    script = play("Point Luck", "Fighters against an un-armed", "1", "2", "", "1")
    assert "victory point" not in script.shown and "Japan 0, Allies 0" in script.headers[-1]


def test_the_menu_gets_its_header_back():
    script = play(*NEW_GAME, *SHIP, "1", "", "1", "Back")
    assert "Japan 1, Allies 0" in script.headers[-2] and "USSR's turn" in script.headers[-1]
