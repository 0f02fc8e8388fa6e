"""The prompts, in a real pseudo-terminal of 80 x 24."""

import re
import shlex

import pytest
from support import COMMAND, battle
from support.terminal import CLEAR, CTRL_C, CTRL_D, DOWN, ENTER, ESC, TAB, Terminal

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


def test_real_dice_are_not_asked_for_again_after_an_undo():
    with Terminal("battle", "2 inf", "2 inf", "--luck", "dice", "--play") as t:
        t.sees("Attacker: roll 2 dice, hitting on 1").types("1 7").sees("cannot show 7").answers(CLEAR + "66" + ENTER)
        t.sees("Defender: roll 2 dice, hitting on 2 or less").answers("6 6" + ENTER)
        t.sees("break off?").answers(ENTER).sees("Round 2").answers("1 6" + ENTER).sees(
            "Round 2", "roll 2 dice"
        ).answers("u" + ENTER)
        t.sees("Undone: fight on").answers(ENTER).sees("Defender: roll 2 dice").answers("1,1" + ENTER)
        assert t.status() == 0 and "[1 6] needing 1: 1 hit" in t.shown and "The defender wins after 2 rounds" in t.shown


def test_point_luck_asks_for_the_placement_and_only_then_rolls():
    with Terminal("point-luck") as t:
        t.sees("Which attack?").answers(ENTER).sees("(1-3)").answers("3" + ENTER).sees("moves").answers(ENTER)
        t.sees("target's battle units").answers("3" + ENTER)
        t.sees("die 1-2", "1,1,1 all lost 6 in 27", "3,0,0 all lost 19 in 27")
        assert "rolled" not in t.everything and "Seed" not in t.everything
        t.answers(ENTER).sees("1 of 3").answers(ENTER).sees("2 of 3")
        face = re.search(r"rolled (\d)", t.shown)[1]
        t.answers("u" + ENTER).sees("Undone").answers(ENTER).sees(
            f"Enter rolls; s stops, u undoes: Attack 1 rolled {face}"
        )
        assert t.answers("s" + ENTER).status() == 0
        assert "1 battle unit destroyed, 2 left. The attacker keeps 2 actions" in t.shown and "--seed" in t.shown


def test_point_luck_with_many_units_a_typed_placement_and_real_dice():
    with Terminal("point-luck", "--attack", "bombers", "--units", "4", "--target", "12") as t:
        t.sees("Other").answers(DOWN * 5 + ENTER).sees("each section").types("9,2,2").sees("does not add up")
        t.answers(CLEAR + "0 2 10" + ENTER)
        for number, face in enumerate("134", 1):
            t.sees(f"{number} of 4").answers(face + ENTER)
        assert t.sees("automatic hit").answers(ENTER).status() == 0 and "3 battle units destroyed, 9 left" in t.shown


def test_the_menus_round_trip(luckless, folder):
    (folder / "garrison.yaml").write_text("2 inf, aa")
    with Terminal() as t:
        t.sees("Quit").answers("b").sees("Attacker:").answers("5 inf, 3 arm, 2 ftr" + ENTER)
        t.sees("Defender:").answers(ENTER).sees("garrison.yaml").answers(DOWN + ENTER)
        t.sees("Land battle", "Round", "captures the territory", "Next battle", "Quit")  # all on one screen
        t.answers("d").sees("? Defender: 2 inf, 1 aa").answers(", 9 inf" + ENTER).sees("Defender 11 infantry", "Quit")
        t.answers("w").sees("Attacker 11 infantry", "Defender 5 infantry, 3 tanks, 2 fighters", "Quit")
        t.answers("s").sees("battle.yaml").answers(ENTER).sees("Saved", "Quit")
        survivors = battle("11 inf", "5 inf, 3 arm, 2 ftr")["defender"]["survivors"]
        t.answers("f").sees("Who attacks the survivors?").answers(ENTER).sees("unit by unit").answers(ENTER)
        t.sees("Add which").answers(DOWN + ENTER).sees("How many tanks?").answers("12" + ENTER).sees("Done").answers(
            ENTER
        )
        t.sees("Attacker 12 tanks", f"Defender {survivors['infantry']} infantry, 3 tanks, 2 fighters", "Quit")
        t.answers("t").sees("Change which").answers(DOWN + ENTER).sees("Break off after").answers("1" + ENTER).sees(
            "breaks off after round 1", "Quit"
        )
        t.answers("r").sees("Bombers:").answers(ESC).sees("Quit").answers("r").sees("Bombers:").answers("4" + ENTER)
        t.sees("AA gun").answers(ENTER).sees("The victim pays 12 IPC", "Quit")
        for total in (1, 2):
            t.answers("p").sees("Which attack?").answers(DOWN + ENTER).sees("Attacking squadrons:").answers("1" + ENTER)
            t.sees("battle units:").answers("2" + ENTER).sees("place your").answers(ENTER).sees("1 of 1").answers(ENTER)
            t.sees("Who scores").answers(ENTER).sees(f"Victory points so far: Japan {total}", "Quit")
        assert t.answers("q").status() == 0
    assert luckless("run", "battle.yaml", "--json").result == battle("11 inf", "5 inf, 3 arm, 2 ftr", name="battle")


def test_the_menu_keeps_a_ledger_plans_and_gives_odds(luckless):
    with Terminal() as t:
        t.sees("Quit").answers("e").sees("Edition:").answers(DOWN + ENTER).sees("Luck:").answers(ENTER).sees(
            "Revised, luckless"
        )
        t.answers("l").sees("Which ledger?").answers(ENTER).sees("war.yaml").answers(ENTER).sees("Powers:").answers(
            "uk=20 italy=20" + ENTER
        )
        t.sees("Close ledger").answers("m").sees("Quit").answers("g").sees("Attacker:").answers("1 bmr" + ENTER)
        t.sees("Defender:").answers("1 ftr" + ENTER).sees("bomber has").answers(ENTER).sees("fighter has").answers(
            ENTER
        )
        t.sees("Undo decision").answers("u").sees("Undone").answers(DOWN + ENTER).sees(
            "sacrificed", "Record in ledger"
        ).answers("c")
        t.sees("Who attacked?").answers(ENTER).sees("Who defended?").answers(ENTER).sees(
            "uk has 10 IPC, italy has 20 IPC", "Quit"
        )
        t.answers("o").sees("last battle?").answers(ENTER).sees("exact odds", "Low Luck", "There is more").answers("q")
        t.sees("Quit").answers("n").sees("Which plan?").answers(ENTER).sees("Your pool").answers("5 inf" + ENTER)
        t.sees("The target").answers("none" + ENTER).sees("Keep lowest").answers(ENTER).sees("Ground units").answers(
            ENTER
        )
        t.sees("Send 1 infantry", '"1 inf" none --edition revised', "Quit").answers("l").sees("Close ledger").answers(
            "b"
        )
        t.sees("Which power?").answers(ENTER).sees("Build limit").answers(ENTER).sees("New units").answers(
            "1 art" + ENTER
        )
        t.sees("uk places 1 bomber rebuilt and buys 1 artillery", "Close ledger").answers("m").sees("Quit")
        assert t.answers("q").status() == 0
    assert luckless("game", "show", "war.yaml", "--json").result["powers"]["uk"] == {"ipc": 6, "rebuilding": {}}


def test_a_long_search_shows_progress_and_can_be_stopped():
    with Terminal("plan", "strafe", "--from", "900 inf, 900 arm, 90 ftr", "--against", "9 inf") as t:
        t.sees("Searching", prompting=False).types(CTRL_C)
        assert t.status() == 130 and "a better answer may exist" in t.everything and "Proven" not in t.everything


def test_a_long_batch_shows_progress_on_standard_error():
    with in_a_shell(f"""yes '{{"attacker": "3 inf", "defender": "1 inf"}}' | {SHELL} run - --json > /dev/null""") as t:
        assert re.search(r"Scenarios .* [\d,]+ Ctrl-C", t.sees("Ctrl-C stops", prompting=False).shown)


def test_no_color_and_a_terminal_without_unicode():
    def drawn(**env):
        with Terminal("odds", "1 inf, 2 ftr", "1 inf, aa", "--name", "\u65e5\u672c", env=env) as t:
            assert t.status() == 0
            return t.raw

    assert "\u2588".encode() in drawn() and b"\x1b[1m" in drawn()
    assert b"\x1b" not in drawn(NO_COLOR="1")
    assert (plain := drawn(PYTHONIOENCODING="ascii")).isascii() and b"###" in plain


def test_the_menu_lands_a_fleets_troops_and_books_both_battles(luckless):
    luckless("game", "new", "war.yaml")
    with Terminal() as terminal:
        terminal.sees("Press a key").answers("l").sees("Which ledger?").answers(ENTER).sees("Next turn").answers("m")
        terminal.sees("ledger war.yaml").answers("b").sees("Attacker:").answers(f"1 bb, 1 trn (2 inf){ENTER}")
        terminal.sees("Defender:").answers(f"1 sub{ENTER}").sees("Fight survivors").answers("f")
        terminal.sees("Do the troops land?").answers(ENTER).sees("Who defends ashore?").answers(
            f"germany: 1 inf{ENTER}"
        )
        terminal.sees("Who walks or flies in?").answers(f"{CLEAR}1 bmr{ENTER}").sees(
            "the attacker loses 6 and the defender 8"
        )
        terminal.answers("c").sees("Who attacked?").answers(ENTER).sees("income").answers(f"2{ENTER}")
        terminal.sees("capital").answers(ENTER).sees("ussr has 18 IPC, germany has 27 IPC")
    assert len(luckless("game", "show", "war.yaml", "--json").result["entries"]) == 1
