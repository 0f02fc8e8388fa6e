"""The prompts, in a real pseudo-terminal of 80 x 24."""

import re
import shlex

import pytest
from support import COMMAND, battle
from support.player import Player
from support.terminal import CLEAR, CTRL_C, CTRL_D, DOWN, ENTER, TAB, Terminal

SHELL = shlex.join(COMMAND)


def in_a_shell(line, **options):
    return Terminal(command=["sh", "-c", line], **options)


def test_an_army_is_checked_and_completed_as_one_types():
    with Terminal("battle") as t:
        t.sees("Attacker:").types("2 tnak").sees("Did you mean tank?")
        t.types(CLEAR + "3 art").sees("edition: revised)")  # the whole of a long message
        t.types(CLEAR + "3 infa").sees("3 IPC, 1/2").types(TAB).sees("3 infantry").answers(ENTER)
        t.sees("Defender:").types("1 bb").sees("cannot defend in a land battle").answers(CLEAR + "1 inf" + ENTER)
        assert t.status() == 0 and "captures the territory" in t.shown


def test_prompts_keep_out_of_standard_output(folder, luckless):
    with in_a_shell(f"{SHELL} battle '3 inf' --json > out") as t:
        t.sees("Defender:").answers("1 inf" + ENTER)
        assert t.status() == 0
    assert (folder / "out").read_text() == luckless("battle", "3 inf", "1 inf", "--json").out


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
@pytest.mark.parametrize(
    ("words", "prompt"),
    [("", "Quit"), ("battle", "Attacker:"), ("point-luck", "Which attack?"), ("battle 3inf 3inf --play", "break off?")],
)
def test_ctrl_c_exits_130_and_leaves_the_terminal_usable(words, prompt, key):
    with in_a_shell(
        f'before=$(stty -g); {SHELL} {words}; echo "status $?"; [ "$before" = "$(stty -g)" ] && echo restored'
    ) as t:
        t.sees(prompt).types(key).sees("status 130 restored", prompting=False)
        assert "Traceback" not in t.everything and not t.screen.cursor.hidden


def test_a_land_battle_with_a_break_off_an_undo_and_a_concession(luckless):
    with Terminal("battle", "3 inf, 3 arm", "3 inf", "--play", "--save", "fight.yaml") as t:
        t.sees("3 inf x 1 + 3 tanks x 3 = 12: 2 destroyed", "Attacker: where do you take 6 DP?").answers(
            DOWN + DOWN + ENTER
        )
        t.sees("Attacker: fight on, or break off?", "Now 3 inf, 2 tank").answers("u")
        t.sees("Undone: tank", "where do you take 6 DP?").answers("u").sees("Nothing to undo").answers(ENTER)
        t.sees("Now 2 inf, 3 tank", "Break off attacker broke off; you lose 3 IPC, they 6").answers(DOWN + ENTER)
        t.sees("Defender: the attacker breaks off", "Concede defender conceded, captured; you lose 9 IPC").answers(
            DOWN + ENTER
        )
        assert t.status() == 0 and "The defender concedes after 1 round" in t.shown
    expected = battle({"units": "3 inf, 3 arm", "break_off_after": 1}, {"units": "3 inf", "concede": True})
    assert luckless("run", "fight.yaml", "--json").result == expected


def test_a_sea_battle_with_a_barred_choice_and_a_withdrawal():
    with Terminal("battle", "1 ftr, 1 trn, 1 cv", "2 subs", "--play") as t:
        t.sees("Attacker: where do you take 4 DP?", "Fighter (a submarine cannot hit a fighter)").answers(ENTER)
        t.sees("Defender: do your submarines stay?", "Withdraw defender withdrew").answers(DOWN + ENTER)
        t.sees("Attacker: transport has 4 DP", "pay 5 IPC, against 8 for a new one").answers(ENTER)
        t.sees("Defender: submarine has 4 DP").answers(DOWN + ENTER)
        assert t.status() == 0 and "The defender withdraws after 1 round" in t.shown and "it is sacrificed" in t.shown


def test_with_no_real_decision_nothing_is_asked_and_a_landing_says_why():
    with Terminal("battle", "3 arm, 1 trn", "3 inf", "--play") as t:
        assert t.status() == 0 and "?" not in t.everything and t.everything.count("a landing cannot break off") == 1


def test_an_unfinished_fight_is_resumed_and_only_then_recorded(luckless, folder):
    luckless("game", "new", "war.yaml", "uk=10", "japan=10")
    before, booking = (folder / "war.yaml").read_text(), ["--game", "war.yaml", "--powers", "uk,japan"]
    with Terminal("battle", "3 inf, 3 arm", "3 inf", "--play", "--save", "fight.yaml", *booking) as t:
        t.sees("where do you take").answers(DOWN + DOWN + ENTER).sees("break off?").types(CTRL_C)
        assert t.status() == 130 and "luckless battle fight.yaml --play" in t.shown
    assert (folder / "war.yaml").read_text() == before
    assert luckless("battle", "fight.yaml", *booking).refused("unfinished")
    with Terminal("battle", "fight.yaml", "--play", *booking) as t:
        t.sees("Now 3 inf, 2 tank", "break off?").answers("f")
        assert t.status() == 0 and "uk has 9 IPC" in t.shown
    replayed = luckless("run", "fight.yaml", "--json").result
    assert replayed["attacker"]["lost"] == {"tank": 1} and "unfinished" not in replayed


def test_a_treasury_that_changes_during_play_is_not_overdrawn(luckless):
    luckless("game", "new", "war.yaml", "uk=20", "japan=20")
    with Terminal("battle", "1 bmr", "1 ftr", "--play", "--game", "war.yaml", "--powers", "uk,japan") as t:
        t.sees("bomber has 4 DP").answers(ENTER).sees("fighter has 4 DP")
        luckless("game", "cash", "war.yaml", "uk", "--set", 9)
        assert t.answers(ENTER).status() == 0 and "it is sacrificed" in t.shown
    powers = luckless("game", "show", "war.yaml", "--json").result["powers"]
    assert powers == {"uk": {"ipc": 9, "rebuilding": {}}, "japan": {"ipc": 12, "rebuilding": {"fighter": 1}}}


def test_typed_dice_can_be_corrected_even_the_last():
    with Player("battle", "2 inf", "2 inf", "--luck", "dice", "--play") as p:
        p.sees("Attacker: roll 2 dice, hitting on 1").types("1 7").sees("cannot show 7").answers(CLEAR + "66" + ENTER)
        p.says("Defender: roll 2 dice, hitting on 2 or less", "u").sees("Undone: the typed dice 6 6")
        p.says("Attacker: roll 2 dice", "1 6").says("Defender: roll 2 dice", "1,1")
        p.sees("That ends the fight").presses("u").says("Undone: the typed dice 1 1", "6 6")
        p.picks("Fight on").says("Attacker: roll 2 dice", "15").says("Defender: roll 1 die", "3")
        assert p.accepts("That ends the fight").status() == 0
        assert "The attacker wins after 2 rounds" in p.shown and "Left: 2 infantry" in p.shown


def test_dice_that_we_rolled_stay_when_typed_ones_before_them_are_corrected():
    with Player("battle", "9 inf", "9 inf", "--luck", "dice", "--play", "--save", "fight.yaml") as p:
        p.says("Attacker: roll 9 dice", "6" * 9).accepts("Defender: roll 9 dice").sees("Round 1", "needing 2")
        rolled = re.search(r"\[([\d ]+)\] needing 2", p.everything)[1]
        p.sees("break off?").presses("u").says("Undone: the typed dice 6 6", "1" + "6" * 8).sees("break off?")
        assert p.everything.count(f"[{rolled}] needing 2") == 2 and "[1 6 6 6 6 6 6 6 6] needing 1: 1 hit" in p.shown


def test_both_armies_at_the_first_prompt(luckless):
    with Player("battle") as p:
        assert p.lists("Attacker:", "Kursk: 3 inf vs 1 inf").status() == 0
        assert "Kursk Land battle" in p.shown and "captures the territory" in p.shown


def test_a_long_search_shows_progress_and_can_be_stopped():
    with Terminal("plan", "strafe", "--from", "900 inf, 900 arm, 900 ftr", "--against", "900 inf") as t:
        t.sees("Searching", "Best so far:", prompting=False).types(CTRL_C)
        assert t.status() == 130 and "a better answer may exist" in t.everything and "Proven" not in t.everything


def test_a_long_batch_shows_progress_on_standard_error():
    with in_a_shell(f"""yes '{{"attacker": "3 inf", "defender": "1 inf"}}' | {SHELL} run - --json > /dev/null""") as t:
        assert re.search(r"Scenarios .* [\d,]+ Ctrl-C", t.sees("Ctrl-C stops", prompting=False).shown)


def test_no_color_and_a_terminal_without_unicode():
    def drawn(**env):
        with Terminal("odds", "1 inf, 2 ftr", "1 inf, aa", "--details", "--name", "\u65e5\u672c", env=env) as t:
            assert t.status() == 0
            return t.raw

    assert "\u2588".encode() in drawn() and b"\x1b[1m" in drawn()
    assert b"\x1b" not in drawn(NO_COLOR="1")
    assert (plain := drawn(PYTHONIOENCODING="ascii")).isascii() and b"###" in plain
