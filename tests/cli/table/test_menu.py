"""The menu, in a real pseudo-terminal of 80 x 24. Keys are read off the screen and counted."""

import re

import pytest
import yaml
from support import battle
from support.player import Player
from support.terminal import CLEAR, CTRL_C, DOWN, ENTER, ESC, UP

# 23 DP against 14, then 21 against 6: the attacker loses 3 infantry, and a fourth has 2 DP, which cost 1 IPC.
UKRAINE = "8 inf, 3 arm, 2 ftr vs 3 inf, 2 arm, 1 ftr"


@pytest.fixture
def ledger(luckless):
    """The ledger as it is when this is called."""
    return lambda: luckless("game", "show", "war.yaml", "--json").result


def cash(ledger):
    return {name: power["ipc"] for name, power in ledger()["powers"].items()}


def test_a_new_ledger_takes_at_most_6_keys(ledger):
    with Player() as player:
        assert player.starts_a_ledger().counts_keys() <= 6
    assert cash(ledger) == {"ussr": 24, "germany": 32, "uk": 30, "japan": 25, "usa": 36}


def test_a_capture_is_recorded_with_its_income_in_at_most_4_keys(ledger):
    with Player() as player:
        player.starts_a_ledger().counts_keys()
        assert player.attacks("Japan", UKRAINE).records(income=3).counts_keys() <= 4
    powers = ledger()["powers"]
    assert [(powers[name]["ipc"], powers[name]["income"]) for name in ("ussr", "japan")] == [(23, 27), (25, 22)]


def test_so_is_a_battle_whose_armies_are_typed_one_by_one(ledger):
    with Player() as player:
        player.starts_a_ledger().counts_keys()
        assert player.attacks("Germany", "1 bmr").lists("Defender (Germany)", "1 ftr").records().counts_keys() <= 4
    assert cash(ledger)["ussr"] == 24 - 10 and cash(ledger)["germany"] == 32 - 8  # 15 x 4/6, and 12 x 4/6


@pytest.mark.parametrize("step", ["Fight this plan", "This against Japan"])
def test_the_plan_is_fought_with_1_key(step):
    with Player() as player:
        if "Japan" in step:
            player.starts_a_ledger().looks_for("Plan")
        else:
            player.takes("Plan")
        player.picks("Attack").lists("Your pool", "5 inf, 2 arm").lists("The target", "none")
        player.picks("Cost").accepts("Ground units").sees("Send 1 infantry").counts_keys()
        assert player.takes(step).sees("Orders", "captures the territory").counts_keys() == 1
        assert ("Defender japan: none" in player.shown) == ("Japan" in step)


def test_build_collect_and_pass_in_at_most_5_keys(ledger):
    with Player() as player:
        player.starts_a_ledger().counts_keys()
        assert player.builds("7 inf").passes_the_turn().sees("Germany's turn, 32 IPC").counts_keys() <= 5
    assert (ledger()["turn"], cash(ledger)["ussr"]) == ("germany", 24 - 21 + 24)


def test_a_whole_round(ledger):
    with Player() as player:
        player.starts_a_ledger().attacks("Germany", UKRAINE).records(income=3).builds("7 inf").passes_the_turn()
        player.takes("Raid").says("Bombers:", "2").picks("No").picks("UK").records()
        player.builds("").passes_the_turn().sees("UK's turn, 24 IPC")
        player.attacks("Japan", "3 arm vs none").takes("Record it").sees("What income").presses("c")
        player.sees("does the capital give").presses("8").sees("takes the capital of japan and its 25 IPC")
        player.builds("4 ftr").passes_the_turn().sees("Japan's turn", "Collect 0").passes_the_turn()
        player.builds("1 bb, limit 12").passes_the_turn().sees("Round 2: USSR's turn").quits()
    assert cash(ledger) == {
        "ussr": 24 - 1 - 21 + 27,
        "germany": 32 + 29,
        "uk": 30 - 6 + 25 - 48 + 38,
        "japan": 0,
        "usa": 36 - 24 + 36,
    }


def test_the_bill_on_the_screen_is_the_one_that_is_booked(luckless, ledger):
    luckless("game", "new", "war.yaml")
    luckless("game", "cash", "war.yaml", "ussr", "--set", 9)
    with Player() as player:
        player.opens_the_ledger().attacks("Germany", "1 bmr vs 1 ftr").sees("it is sacrificed", "Pay 8 IPC")
        assert "Pay 10" not in player.everything
        luckless("game", "cash", "war.yaml", "ussr", "--set", 10)
        player.takes("Record it").sees("Pay 10 IPC", "not recorded yet")
        assert cash(ledger)["germany"] == 32
        player.records()
    assert (cash(ledger)["ussr"], cash(ledger)["germany"]) == (0, 24)


def test_no_battle_is_dropped_without_a_word_and_an_undone_one_is_recorded_again(ledger):
    with Player() as player:
        player.starts_a_ledger().attacks("Germany", "1 bmr vs 1 ftr").takes("Quit")
        player.sees("is not in the ledger").presses(ESC).records().takes("Undo").sees("Taken back")
        assert ledger()["entries"] == []
        player.looks_for("Attack Japan").picks("Record it").lists("Attacker", "1 inf vs 9 inf")
        player.looks_for("Build").picks("Drop it").sees("buys").presses(ESC)
        player.attacks("Japan", "1 inf vs 9 inf").sees("Record it").types(CTRL_C)
        assert player.status() == 130 and "The last fight is not recorded in war.yaml" in player.shown
    assert len(ledger()["entries"]) == 1 and cash(ledger)["ussr"] == 14


def test_one_key_sacrifices_a_unit_and_only_that_one(ledger, luckless):
    with Player() as player:
        player.starts_a_ledger().attacks("Germany", "1 bmr vs 1 ftr").takes("Defender sacrifices")
        player.sees("Remove 1 fighter (4 DP): it is sacrificed", "Pay 10 IPC", "Defender pays")
        player.takes("Attacker sacrifices").takes("Defender pays").sees("Attacker pays", "Defender sacrifices")
        player.looks_for("Save scenario").accepts("battle.yaml").records()
    assert (cash(ledger)["ussr"], cash(ledger)["germany"]) == (24, 24)
    saved = luckless("run", "battle.yaml", "--json").result
    assert (saved["attacker"]["lost"], saved["defender"]["rebuilding"]) == ({"bomber": 1}, {"fighter": 1})


def test_a_transport_that_is_paid_for_after_all_has_its_cargo_back():
    with Player() as player:
        player.fights("1 trn (1 arm) vs 1 sub").takes("Attacker sacrifices").picks("Sacrifice the transport")
        player.sees("Lost in all: 13 IPC").takes("Attacker pays").sees("Lost in all: 8 IPC", "Attacker sacrifices")


def test_a_break_off_is_put_to_the_defender():
    with Player() as player:
        player.fights("3 inf, 3 arm vs 3 inf").takes("Orders").picks("Attacker: break off after", by="number")
        player.says("Break off after round", "1").sees("the attacker breaks off").picks("Concede")
        player.sees("The defender concedes after 1 round", "captures")
        player.looks_for("Change defender").lists("Defender", "4 inf", afresh=True).picks("Hold")
        player.sees("The attacker breaks off after 1 round")


def test_four_rounds_fit_and_more_can_be_scrolled_to():
    def rounds(player):
        return [int(number) for number in re.findall(r"(\d+) Attacker +\d+ DP", player.shown)]

    armies = "9 inf, 2 arm", "7 inf"
    assert len(battle(*armies)["rounds"]) == 4
    with Player() as player:
        assert rounds(player.fights(" vs ".join(armies)).sees("Lost in all", "Quit")) == [1, 2, 3, 4]
        # Transports cannot attack, and one in defence deals 1 DP a round: the last is ineffective at 3 DP.
        seen = rounds(player.fights("12 trn vs 1 trn", "Next battle").sees("more above, 0 below"))
        while not player.shown.startswith("Sea battle"):
            above = int(re.search(r"(\d+) more above", player.shown)[1])
            seen += rounds(player.types(UP * 10).sees(f": {max(0, above - 10)} more above"))
        assert set(seen) == set(range(1, 11 * 6 + 3 + 1))


def test_a_refused_answer_stays_at_its_prompt(ledger):
    with Player() as player:
        player.starts_a_ledger().takes("Build").sees("buys").types("9 inf" + ENTER).sees("costs 27 IPC", "IPC: 9 inf")
        player.lists("buys", "8 inf", afresh=True).sees("buys 8 infantry for 24")
        player.looks_for("Ledger").takes("Collect or pay").picks("Germany")
        player.sees("IPC:").types("-40" + ENTER).sees("cannot go below 0").answers(CLEAR + "33+2" + ENTER)
        player.takes("Menu").looks_for("Battle").lists("Attacker", "3 inf vs ussr: 1 inf")
        player.sees("cannot attack itself", "Up: earlier ? Attacker (USSR): 3 inf vs ussr: 1 inf")
    assert len(ledger()["entries"]) == 2 and cash(ledger)["germany"] == 32 + 35


def test_up_recalls_each_army():
    with Player() as player:
        player.fights("5 inf, 2 arm vs 3 inf").takes("Next battle").sees("Up: earlier").answers(UP + ENTER)
        player.sees("Defender:").answers(UP * 2 + ENTER).sees("Attacker 3 infantry", "Defender 5 infantry, 2 tanks")


def test_powers_as_a_player_says_them(ledger):
    with Player() as player:
        player.takes("Ledger").picks("Start a new one", by="number").accepts("war.yaml")
        player.says("Powers:", "USSR 24, Germany 30+2").sees("USSR's turn, 24 IPC Germany 32")
        player.builds("").passes_the_turn().says("income each turn", "20+4").sees("Germany's turn")
    assert cash(ledger) == {"ussr": 48, "germany": 32}


def test_a_ledger_without_turns_asks_who_fights_and_can_be_given_turns(luckless, ledger):
    luckless("game", "new", "war.yaml", "uk=20", "japan=20")
    with Player() as player:
        player.opens_the_ledger().fights("1 bmr vs 1 ftr").picks("Japan").sees("Attacker japan").records()
        player.takes("Set a turn order").accepts("uk, japan").sees("UK's turn")
    assert cash(ledger) == {"uk": 12, "japan": 10}


def test_house_rules_are_changed_in_words_and_saved(luckless, folder):
    (folder / "club.yaml").write_text("extends: classic")
    (folder / "luckless.yaml").write_text("edition: club.yaml  # ours\nhouse_rules: {hit: one}")
    with Player() as player:
        player.fights("1 inf, 2 ftr vs 1 inf, aa").sees("captures the territory").looks_for("House rules")
        player.sees("a die destroys one unit").picks("AA fire").sees("From now on, AA cuts supported aircraft by 6")
        player.picks("Save for the group").sees("comments").picks("Yes").sees("captures nothing")
    saved = yaml.safe_load((folder / "luckless.yaml").read_text())
    assert saved == {"edition": "club.yaml", "house_rules": {"aa_reduction": "six", "hit": "one"}}


def test_an_invasion_with_allies_and_a_flight_over_aa(ledger):
    with Player() as player:
        player.starts_a_ledger().looks_for("Invasion").lists("Your fleet", "1 bb, 1 trn (2 inf)").accepts("enemy's")
        player.lists("ashore", "japan: 1 inf; germany: 1 ftr").accepts("walks or flies").sees("Japan", "Germany")
        player.looks_for("Orders").sees("Change which order?")
        assert "landing" not in player.shown.partition("Change which order?")[2] and "from the sea" not in player.shown
        player.presses(ESC).records().looks_for("Fly over AA").lists("Attacker", "3 ftr").says("AA guns", "1")
        player.picks("Home").sees("Pay 6 IPC to rebuild 1 fighter").records()
    invasion, flight = ledger()["entries"]
    assert invasion.startswith("ussr invades japan and germany") and flight.startswith("ussr flies over AA")


def test_a_fleets_troops_land_and_both_battles_are_booked(ledger):
    with Player() as player:
        player.starts_a_ledger().attacks("Japan", "1 bb, 1 trn (2 inf) vs 1 sub").takes("Land the troops").picks("Yes")
        player.lists("Who defends ashore?", "germany: 1 inf").lists("Who walks or flies in?", "1 bmr")
        player.sees("the attacker loses 6 and the defender 8").records(income=2)
    assert len(ledger()["entries"]) == 1
    assert cash(ledger) == {"ussr": 18, "germany": 32, "uk": 30, "japan": 20, "usa": 36}  # the submarine has 4 DP


def test_the_last_typed_die_is_corrected_from_the_bar():
    with Player() as player:
        player.looks_for("Edition and luck").picks("Classic").picks("Dice").fights("1 inf vs 1 inf", "Guided battle")
        player.says("Attacker: roll", "1").says("Defender: roll", "2").sees("Neither side").takes("Undo decision")
        player.says("Undone: the typed die 2", "3").sees("captures the territory")


def test_the_keys_of_a_round_trip_work_without_more(luckless, folder):
    (folder / "garrison.yaml").write_text("2 inf, aa")
    with Player() as p:
        p.presses("b").lists("Attacker:", "5 inf, 3 arm, 2 ftr").accepts("Defender:")
        p.sees("garrison.yaml").answers(DOWN + ENTER).sees("Land battle", "Round", "captures the territory", "Quit")
        p.presses("d").says("? Defender: 2 inf, 1 aa", ", 9 inf").sees("Defender 11 infantry", "Quit")
        p.presses("w").sees("Left out", "Quit").presses("s").accepts("battle.yaml").sees("Saved", "Quit")
        survivors = battle("11 inf", "5 inf, 3 arm, 2 ftr")["defender"]["survivors"]
        p.presses("f").accepts("Who attacks the survivors?").accepts("unit by unit").picks("tanks")
        p.says("How many tanks?", "12").accepts("Done")
        p.sees("Attacker 12 tanks", f"Defender {survivors['infantry']} infantry, 3 tanks, 2 fighters", "Quit")
        p.presses("x").sees("12 tanks x 3 = 36").presses("o").accepts("last battle?").sees("exact odds", "0 more above")
        p.presses("r").sees("Bombers:").presses(ESC).sees("Quit").presses("r").says("Bombers:", "4").accepts("AA gun")
        p.sees("The victim pays 12 IPC").quits()
    assert luckless("run", "battle.yaml", "--json").result == battle("11 inf", "5 inf, 3 arm, 2 ftr", name="battle")


def test_a_ledger_that_goes_missing_is_closed(folder):
    with Player() as player:
        player.starts_a_ledger()
        (folder / "war.yaml").unlink()
        player.presses(ESC).sees("no such ledger", "The ledger is closed", "Battle")


def test_the_sure_plan_comes_first_and_with_dice_a_chance_is_asked():
    with Player() as player:
        player.takes("Plan").accepts("> 1 a Attack: what should I send? (sure)").lists("Your pool", "6 inf, 3 arm")
        player.lists("The target", "2 inf, 1 bmr").accepts("Keep lowest").accepts("Ground units")
        player.sees("Send 1 infantry, 2 tanks").takes("Fight this plan").sees("captures the territory", "Orders")
        assert "Defender 2 infantry, 1 bomber (21 IPC) Round" in player.shown
        player.looks_for("Edition and luck").picks("Classic").picks("Dice").looks_for("Plan").picks("Attack")
        player.lists("Your pool", "3 inf").lists("The target", "1 inf").accepts("Keep lowest").accepts("Ground units")
        # Two infantry take one's territory 157 times in 232.
        player.sees("in per cent").answers(CLEAR + "60" + ENTER).sees("Send 2 infantry", "67.7% to capture")
