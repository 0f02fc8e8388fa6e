"""The screen and the inline prompts, in a real pseudo-terminal."""

import json
import re
import shlex
import sys

import pytest
from support import COMMAND, battle
from support.player import Player
from support.terminal import CLEAR, CTRL_C, CTRL_D, DOWN, ENTER, ESC, TAB, UP, Terminal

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
        t.sees("Attacker: fight on, or break off?", "Left 3 inf, 2 tank").answers("u")
        t.sees("Undone: tank", "where do you take 6 DP?").answers(ENTER)
        t.sees("Left 2 inf, 3 tank", "Break off attacker broke off; you lose 3 IPC, they 6").answers(DOWN + ENTER)
        t.sees("Defender: the attacker breaks off", "Concede defender conceded, captured; you lose 9 IPC").answers(
            DOWN + ENTER
        )
        assert t.status() == 0 and "The defender concedes after 1 round" in t.shown
    expected = battle({"units": "3 inf, 3 arm", "break_off_after": 1}, {"units": "3 inf", "concede": True})
    assert luckless("run", "fight.yaml", "--json").result == expected


def test_a_sea_battle_with_a_choice_left_out_and_a_withdrawal():
    with Terminal("battle", "1 ftr, 1 trn, 1 cv", "2 subs", "--play") as t:
        assert "Fighter" not in t.sees("Attacker: where do you take 4 DP?", "Carrier").shown
        t.answers(ENTER)
        t.sees("Defender: do your submarines stay?", "Withdraw defender withdrew").answers(DOWN + ENTER)
        t.sees("Attacker: transport has 4 DP", "pay 5 IPC, against 8 for a new one").answers(ENTER)
        t.sees("Defender: submarine has 4 DP").answers(DOWN + ENTER)
        assert t.status() == 0 and "The defender withdraws after 1 round" in t.shown and "is sacrificed" in t.shown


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
        t.sees("Left 3 inf, 2 tank", "break off?").answers("a")
        assert t.status() == 0 and "UK has 9 IPC" in t.shown
    replayed = luckless("run", "fight.yaml", "--json").result
    assert replayed["attacker"]["lost"] == {"tank": 1} and "unfinished" not in replayed


def test_a_treasury_that_changes_during_play_is_not_overdrawn(luckless):
    luckless("game", "new", "war.yaml", "uk=20", "japan=20")
    with Terminal("battle", "1 bmr", "1 ftr", "--play", "--game", "war.yaml", "--powers", "uk,japan") as t:
        t.sees("bomber has 4 DP").answers(ENTER).sees("fighter has 4 DP")
        luckless("game", "cash", "war.yaml", "uk", "--set", 9)
        assert t.answers(ENTER).status() == 0 and "is sacrificed" in t.shown
    powers = luckless("game", "show", "war.yaml", "--json").result["powers"]
    assert powers == {"uk": {"ipc": 9, "rebuilding": {}}, "japan": {"ipc": 12, "rebuilding": {"fighter": 1}}}


def test_typed_dice_can_be_corrected_even_the_last():
    with Player("battle", "2 inf", "2 inf", "--luck", "dice", "--play") as p:
        p.picks("We type").sees("attacker rolls 2 dice: hitting on 1").types("1 7").sees("cannot show 7")
        p.answers(CLEAR + "66" + ENTER).sees("defender rolls 2 dice: hitting on 2 or less").answers("u")
        p.says("Undone: the typed dice 6 6", "1 6").says("defender rolls 2 dice", "1,1")
        p.sees("That ends the fight").presses("u").says("Undone: the typed dice 1 1", "6 6")
        p.picks("Fight on").says("attacker rolls 2 dice", "15").says("defender rolls 1 die", "3")
        assert p.accepts("That ends the fight").status() == 0
        assert "The attacker wins after 2 rounds" in p.shown and "Left: 2 infantry" in p.shown


def test_dice_that_we_rolled_stay_when_typed_ones_before_them_are_corrected():
    with Player("battle", "9 inf", "9 inf", "--luck", "dice", "--play", "--save", "fight.yaml") as p:
        p.picks("We type").says("attacker rolls 9", "6" * 9).sees("defender rolls 9").takes("Roll").sees("break off?")
        rolled = re.search(r"\[([\d ]+)\] needing 2", p.everything)[1]
        p.answers("u").says("Undone: the typed dice 6 6", "1" + "6" * 8).sees("break off?")
        assert p.everything.count(f"[{rolled}] needing 2") == 2 and "[1 6 6 6 6 6 6 6 6] needing 1: 1 hit" in p.shown


def test_inline_casualties_are_an_army_and_enter_takes_the_order_of_loss():
    with Player("battle", "2 inf, 2 arm", "2 inf, 1 ftr", "--luck", "dice", "--play") as p:
        p.picks("We count").says("attacker rolls", "1").sees("Enter: 1 inf").answers("1 ftr" + ENTER)
        p.says("defender rolls 3", "1").accepts("Enter: 1 inf").sees("Left 1 inf, 2 tank against 2 inf")


def test_both_armies_at_the_first_prompt(luckless):
    with Player("battle") as p:
        assert p.sees("Attacker:").answers("Kursk: 3 inf vs 1 inf" + ENTER).status() == 0
        assert "Kursk Land battle" in p.shown and "captures the territory" in p.shown


def test_inline_keys_typed_ahead_answer_nothing():
    with Player("battle", "3 inf, 3 arm", "3 inf", "--play") as p:
        p.sees("where do you take").answers("12").sees("are ignored", "fight on, or break off?")


def test_for_a_script_point_luck_is_one_attack_and_no_score(folder):
    line = f"{SHELL} point-luck --attack bombers --units 1 --target 2 --json > out"
    with Player(command=["sh", "-c", line]) as player:
        player.says("Columns", "2").says("Die 1", "1").sees("That ends the attack").answers("u").says("Die 1", "6")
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


class TestTheScreen:
    def test_a_turn_and_the_last_result_stays_in_the_terminal(self, luckless):
        with Player() as player:
            player.starts_a_game().attacks("ukr", "8 inf, 3 arm, 2 ftr").takes("Record it").sees("Recorded in")
            player.takes("Buy").says("Prices", "7 inf").takes("Collect 27").sees("Germany's turn").quits()
        assert "The USSR wins after 2 rounds" in player.shown and "The game is kept in war.yaml" in player.shown
        assert "Keys" not in player.everything
        with Player("war.yaml") as player:
            player.sees("Round 1 Germany's turn 32 IPC", "USSR 29").quits()

    def test_ctrl_c_says_that_a_fight_is_not_recorded(self):
        with Player() as player:
            assert player.starts_a_game().attacks("ukr", "9 arm").sees("Record it").types(CTRL_C).status() == 130
        assert "captures the territory" in player.shown and "This fight is not recorded in war.yaml" in player.shown

    def test_it_is_redrawn_on_a_resize(self):
        with Player() as player:
            player.starts_a_game("Global", "Dice")
            for columns, rows in ((50, 18), (120, 40)):
                player.resizes(columns, rows).sees("\u2500" * (columns - 30) + " ", "France 19", "Keys")
                player.waits_until(lambda: "Keys" in player.screen.display[-1], "the bar is not at the foot")
                assert player.shown.count("Round 1") == 1

    def test_keys_typed_ahead_may_begin_a_field_but_answer_nothing(self, luckless):
        luckless("game", "new", "war.yaml")
        with Player("war.yaml") as player:
            player.sees("Attack").types(f"bukr{ENTER * 2}9 arm{ENTER * 2}").sees("Where > ukr", "are ignored")
            player.presses(ENTER).accepts("Type over it").sees("By sea").types(f"9 arm{ENTER * 2}")
            player.sees("Record it", "are ignored")
        assert luckless("game", "show", "war.yaml", "--json").result["entries"] == []

    def test_typing_goes_on_while_an_answer_is_worked_out(self):
        program = """
from luckless.cli.table.prompter import Typing
from luckless.cli.table.screen.app import ScreenPrompter
from luckless.report.page import Line

def preview(text, watch):
    while text == "1":  # a solver that never ends
        watch(0)
    return [Line(f"The answer to {text}.")]

with ScreenPrompter() as prompter:
    prompter.answer(Typing("Army", str, preview=preview))
"""
        with Player(command=[sys.executable, "-c", program]) as player:
            player.presses("1").sees("Army > 1", "Working it out").presses("2").sees("The answer to 12.")

    def test_esc_stops_a_search_and_keeps_its_best(self):
        with Player() as player:
            player.takes("What to send").presses("0").picks("Strafe").says("Defender", "900 inf")
            player.says("Could send", "900 inf, 900 arm, 900 ftr").accepts("strike back").sees("Best so far:")
            player.types(ESC).sees("a better answer may exist", "Fight this plan")

    def test_without_colour_or_unicode(self):
        with Player(env={"NO_COLOR": "1", "PYTHONIOENCODING": "ascii"}, columns=50, rows=18) as player:
            player.starts_a_game().attacks("ukr", "8 inf, 3 arm, 2 ftr").sees("Record it").presses(UP).sees("##....")
        assert player.raw.isascii() and not re.search(rb"\x1b\[[\d;]*(3[0-8]|9\d)[\d;]*m", player.raw)

    def test_a_die_lands_under_its_columns(self):
        with Player("point-luck") as player:
            player.fires_a_battleship().accepts("No placement does better").says("Die 1 of 3", "4").sees("Japan 1")
            lines = [line.split("\u2502")[2].strip() for line in player.screen.display if "\u2502" in line]
            assert lines == ["3   4", "dies on 3-4", "1 lost", "[4]"]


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
