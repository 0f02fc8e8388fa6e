"""How results look: the table of rounds, its words, its colours, and a narrow window."""

import re
import shlex

import pytest
from rich.color import Color
from support import ROOT, battle
from support.picture import DARK, LIGHT
from support.player import Player

from luckless import resolve
from luckless.report.render.terminal import COLOURS

UKRAINE = "8 inf, 3 arm, 2 ftr", "3 inf, 2 arm, 1 ftr"


def test_a_row_says_what_was_dealt_taken_lost_carried_and_left(luckless):
    text = luckless("battle", *UKRAINE).text
    assert "Round Dealt Took Lost Carryover Left" in text and "! ineffective" in text
    assert "1 Attacker 23 DP 14 DP 2 inf ##.... 2 on inf 6 inf, 3 tank, 2 ftr" in text
    assert "Defender 14 DP 23 DP 3 inf #####. 5 on tank! 2 tank, 1 ftr" in text
    assert "Defender 6 DP 13 DP 2 tank, 1 ftr - nothing" in text  # 18 less the 5 carried; the other 8 had no target
    assert "6 DP 1 first hit - 1 bb" in luckless("battle", "1 bb", "2 ca", "--edition", 1942).text
    assert "ineffective" not in luckless("battle", "6 inf", "none").text + luckless("battle", "6 arm", "3 inf").text


def test_each_side_and_what_matters_has_its_own_colour():
    with Player("battle", *UKRAINE) as player:
        assert player.status() == 0

    def looks(text):
        y, line = next((y, line) for y, line in enumerate(player.screen.display) if text in line)
        cell = player.screen.buffer[y][line.index(text)]
        return cell.fg, cell.reverse

    marked = ["8 infantry", "3 infantry, 2 tanks", "Remove", "Pay", "tank!", "The attacker wins", "Lost in all"]
    assert len(set(map(looks, marked))) == len(marked)
    assert looks("6 inf, 3 tank") == looks("8 infantry") and looks("nothing") == looks("3 infantry, 2 tanks")


@pytest.mark.parametrize("name", COLOURS)
def test_a_colour_reads_on_a_dark_and_a_light_background(name):
    def luminance(rgb):  # as WCAG 2 defines it
        linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    ink = luminance(Color.from_ansi(COLOURS[name]).get_truecolor())
    assert min(ink / luminance(bytes.fromhex(DARK[0])), luminance(bytes.fromhex(LIGHT[0])) / ink) >= 3.3


@pytest.mark.parametrize(
    "line",
    [
        'battle "9 inf, 2 art, 3 arm, 2 ftr" "ussr: 8 inf, aa; united kingdom: 1 ftr" --edition 1942 --explain',
        'battle "1 ftr" "2 inf" --fleet "2 trn (4 inf), 1 bb" --enemy-fleet "1 sub" --luck dice --seed 1',
        'odds "3 tac, 2 sub, 1 cv" "1 bb, 2 trn" --edition global',
        "point-luck --attack battleship --units 3 --target 30 --placement 10,10,10 --dice 1,1,1",
        "units --edition global",
        "rules",
        f"run {shlex.quote(str(ROOT / 'scenarios' / 'land.yaml'))}",
    ],
)
def test_no_word_is_split_at_40_columns(luckless, line):
    with Player(*shlex.split(line), columns=40) as player:
        assert player.status() == 0
    whole = set(re.findall("[a-z]+", luckless(*shlex.split(line)).out.lower()))
    assert set(re.findall("[a-z]+", player.everything.lower())) <= whole
    assert max(map(len, re.sub(r"\x1b\[[\d;]*m", "", player.raw.decode()).splitlines())) <= 40


def test_a_house_rule_is_named_only_when_it_changes_something(luckless):
    # 16 DP leave the last defender ineffective. Fought on, it is destroyed: 9 IPC lost, not 6 and a bill of 2.
    armies = "1 inf, 5 arm", "3 inf"
    assert battle(*armies)["house_rules"] == {"finish_off": False}
    assert "House rule" not in luckless("battle", *armies).text
    assert (
        "With --finish-off the attacker would lose 3 IPC and the defender 9"
        in luckless("battle", *armies, "--explain").text
    )
    said = "House rule: ineffective units are fought to the end. With --no-finish-off the attacker would lose 3 IPC and the defender 8"
    assert said in luckless("battle", *armies, "--finish-off").text
    card = "point-luck", "--attack", "bombers", "--units", 1, "--target", 2, "--placement", "2,0", "--dice"
    assert "House rule" not in luckless(*card, 6).text
    assert "a die destroys all in its section. With --hit one the same dice would destroy 1" in luckless(*card, 1).text


def test_only_aircraft_that_lost_a_deck_are_warned_about(luckless):
    for attacker in ("4 ftr", "4 ftr, 1 bb", "4 ftr, 1 cv"):
        assert "deck" not in luckless("battle", attacker, "1 trn").text
    assert "No deck here for 2 aircraft" in luckless("battle", "4 ftr, 1 cv", "3 subs").text


def test_an_unarmed_fighter_is_worth_no_victory_points():
    attack = {"kind": "point_luck", "attack": "fighter_vs_unarmed", "units": 1, "target": 2, "dice": [1]}
    assert (resolve(attack)["destroyed"], resolve(attack)["victory_points"]) == (1, 0)
    stored = resolve(attack | {"ship": True})
    assert stored["victory_points"] == 0 and "not a ship" in stored["notices"][0]
