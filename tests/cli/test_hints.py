"""A hint names what the player can use where they are, and has not used yet."""

import json
import re

import pytest
from support import words_of
from support.script import play

STRANDS = {"attacker": "1 cv, 4 ftr", "defender": "3 sub", "edition": "revised"}
LONE_TRANSPORTS = {"attacker": "2 trn (2 arm), 1 sub", "defender": "3 bb"}
BEST_BREAK_OFF = '"60 inf" "40 inf" --luck dice --break-off-best'
LINES = [
    'battle "2 trn (2 arm), 1 sub" "3 bb"',
    'battle "3 inf" "2 inf" --luck dice --seed 7',
    "point-luck --attack bombers --units 1 --target 3 --dice 1",
    'odds none "2 inf" --fleet "2 trn (2 inf, 2 art)" --enemy-fleet "1 sub" --edition 1942',
    'odds none "2 inf" --fleet "2 trn (2 inf, 2 art)" --enemy-fleet "1 sub" --edition 1942 --ignore-subs',
    'battle "3 inf" "2 inf" --luck dice',
    'battle "6 inf, 2 ftr" "4 inf, 1 aa" --luck dice --break-off-best',
    'battle "1 inf, 2 ftr, 1 bmr" "2 inf, 1 aa" --explain',
    f"battle {BEST_BREAK_OFF}",
    f"odds {BEST_BREAK_OFF}",
    f"odds {BEST_BREAK_OFF} --sample 5",
    'odds "60 inf" "40 inf" --luck dice',
    'odds "6 inf, 2 ftr" "4 inf, 1 aa" --break-off-best',
    'odds "2 trn (2 arm), 1 sub" "3 bb"',
    'odds "2 trn (2 arm), 1 sub" "3 bb" --save-transports --details',
    'odds "1 cv, 4 ftr" "3 sub" --edition revised',
    'odds "1 cv, 4 ftr" "3 sub" --edition revised --lose-stranded',
    'plan losses "60 inf, 1 arm" "40 inf" --luck dice',
    'plan strafe --from "6 inf, 5 arm" --against "5 inf"',
    'plan defence --against "9 arm" --from "1 inf"',
    'plan attack --from "2 bb, 3 sub, 2 ftr" --against "2 sub, 1 cv, 2 ftr"',
    'game build war.yaml ussr "1 artillery"',
    "raid 3 --luck dice",
    "point-luck --attack bombers --units 3 --target 3",
]


@pytest.fixture(autouse=True)
def a_low_limit(monkeypatch):
    """So that a battle of 60 against 40 is too large, and quickly."""
    for module in ("forward", "tables"):
        monkeypatch.setattr(f"luckless.solver.{module}.MOST_PAIRS", 2000)


def flags_in(text):
    """Those in hints. A whole command has flags of its own."""
    return set(re.findall(r"(?<![-\w])--[a-z][-a-z]*", re.sub(r"luckless (battle|odds|raid) .*", "", text)))


@pytest.mark.parametrize("line", LINES)
def test_a_command_hints_only_at_its_own_flags_that_were_not_given(luckless, line):
    luckless("game", "new", "war.yaml")
    words = words_of(line)
    ran = luckless(*words)
    own = flags_in(luckless(*words[: 1 + (words[0] in ("plan", "game"))], "--help-all").out)
    named = flags_in(re.sub("Leave out --from", "", ran.out + ran.err))
    assert named <= own and not named & set(words)


def test_sampling_is_offered_only_where_it_helps(luckless):
    assert luckless("odds", "60 inf", "40 inf", "--luck", "dice").refused("Add --sample 2000")
    for command in ("odds", "battle"):
        ran = luckless(command, *words_of(BEST_BREAK_OFF))
        assert ran.refused("leave out any order to break off") and "sample" not in ran.err
    large = {"attacker": "60 inf", "defender": "40 inf", "luck": "dice"}
    assert luckless("run", "-", stdin=json.dumps(large | {"kind": "odds"})).refused("Add 'sample: 2000'")
    assert "sample" not in luckless("run", "-", stdin=json.dumps(large | {"kind": "plan_losses"})).err


@pytest.mark.parametrize(
    ("scenario", "hint", "followed"),
    [
        (STRANDS | {"kind": "odds"}, "'lose_stranded: true' counts them", {"lose_stranded": True}),
        (LONE_TRANSPORTS, "With 'save_transports: true' under 'attacker'", None),
        (LONE_TRANSPORTS | {"kind": "odds"}, "'save_transports: true' under 'attacker' breaks", None),
        ({"kind": "plan_strafe", "from": "4 arm", "against": "5 inf"}, "name one with 'counter'", {"counter": "1 inf"}),
        ({"kind": "plan_defence", "from": "1 inf", "against": "9 arm"}, "Leave out 'from'", {"from": "30 inf"}),
    ],
)
def test_a_file_is_told_its_key_until_it_has_it(luckless, folder, scenario, hint, followed):
    (folder / "a.json").write_text(json.dumps(scenario))
    ran = luckless("run", "a.json")
    assert hint in ran.text and flags_in(ran.out) <= flags_in(luckless("run", "--help-all").out)
    followed = followed or {"attacker": {"units": scenario["attacker"], "save_transports": True}}
    (folder / "a.json").write_text(json.dumps(scenario | followed))
    ran = luckless("run", "a.json")
    assert ran.status == 0 and hint not in ran.text


def test_aircraft_that_are_counted_as_lost_need_no_island(luckless):
    words = "1 cv, 4 ftr", "3 sub", "--edition", "revised"
    assert "find an island" in luckless("battle", *words).text and "deck" in luckless("odds", *words).text
    assert "find an island" not in luckless("battle", *words, "--lose-stranded").text
    assert "may be left without a deck" not in luckless("odds", *words, "--lose-stranded").text


def test_a_ledger_settles_the_edition(luckless):
    luckless("game", "new", "war.yaml")
    for words in (("game", "build", "war.yaml", "ussr", "1 art"), ("battle", "1 art", "1 inf", "--game", "war.yaml")):
        assert luckless(*words).refused("Use a game of the revised edition")


def test_a_switch_that_is_on_is_not_asked_for(luckless, folder):
    luckless("game", "new", "war.yaml")
    (folder / "a.yaml").write_text("{attacker: 3 inf, defender: 'uk: 1 inf', unfinished: true}")
    assert luckless("battle", "a.yaml", "--game", "war.yaml").refused("Add --play")
    assert luckless("battle", "a.yaml", "--game", "war.yaml", "--play").refused("Finish it first, on a terminal")


def test_the_menu_names_its_steps_and_no_flag():
    fights = "Attack", "1 art vs 1 inf", "2 trn (2 arm), 1 sub vs 3 bb", "Odds"
    dice = "Rules", "Luck", "Dice", "Done", "Attack", "3 inf vs 1 inf", "We count", "Play it out"
    script = play(*fights, *dice, "Point Luck", "Bombers", "Japan", "1", "2", "1", "1")
    shown = " ".join([script.shown, *script.complaints])
    assert not flags_in(shown) and "Seed" not in shown
    for words in ("the revised edition (key ,)", "the order to save them (key t)", "With the other ruling (key ,)"):
        assert words in shown
