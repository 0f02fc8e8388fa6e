"""The menu, played key by key by a script."""

import os
import shutil
from pathlib import Path

import pytest
import yaml
from support import ROOT, battle
from support.script import BACK, ENTER, ERASE, NEW_GAME, keys, play, sees

from luckless.files.stores.ledger import read_ledger

# 23 DP against 14, then 21 against 6: the attacker loses 3 infantry, and a fourth has 2 DP, which cost 1 IPC.
UKRAINE = "8 inf, 3 arm, 2 ftr vs 3 inf, 2 arm, 1 ftr"
SCREEN = 80, 24


def game():
    return read_ledger(Path("war.yaml"))


def cash():
    return {name: power.ipc for name, power in game().powers.items()}


def nowhere(armies, enemy):
    return "Attack", "", armies, enemy


def on_the_bar(prompt):
    return [step.label for step in prompt.steps if step.is_next]


def on_screen(*texts):
    def check(script):
        assert all(text in script.screen for text in texts), script.screen

    return check


def counting(counts):
    return lambda script: counts.append(script.pressed)


class TestKeysThatATaskTakes:
    def pressed(self, before, task):
        counts = []
        play(*before, counting(counts), *task, counting(counts))
        return counts[1] - counts[0]

    def test_continuing_yesterdays_game(self, luckless):
        for name in ("war.yaml", "old.yaml", "a.yaml"):
            luckless("game", "new", name)
        luckless("game", "next", "war.yaml")
        for name in ("old.yaml", "a.yaml"):
            os.utime(name, (0, 0))
        script = play(ENTER)
        assert script.pressed == 1 + len("q") and "Germany's turn 32 IPC" in script.headers[-1]

    def test_retaking_ukraine(self):
        lost = "Attack", "ukr", "", "3 inf, 4 arm, 2 ftr", "Record it", "Collect", ""
        assert self.pressed([*NEW_GAME, *lost], ["Attack", "ukr", "", "5 inf 3 arm", "Record it"]) <= 22
        assert game().places["Ukraine S.S.R."].owner == "germany" and game().powers["germany"].income == 32

    @pytest.mark.parametrize("is_known_to_be_empty", [True, False])
    def test_walking_a_tank_in(self, luckless, is_known_to_be_empty):
        luckless("game", "new", "war.yaml")
        if is_known_to_be_empty:
            luckless("board", "ukraine", "--game", "war.yaml", "--units", "none")
        task = "Attack", "ukr", *([] if is_known_to_be_empty else [ERASE]), "", "1 arm", "Record it"
        assert self.pressed([ENTER], task) <= 14
        assert game().places["Ukraine S.S.R."].units.units == {"tank": 1} and game().powers["ussr"].income == 27

    def test_a_round_of_real_dice(self):
        armies = "10 inf, 3 art, 4 tank, 3 ftr vs 7 inf, 2 tank, 1 ftr"
        before = "Rules", "Edition", "Global", "Luck", "Dice", "Done", "Attack", armies, "We count"
        script = play(*before, (counts := counting(found := [])), "6", "", "4", "", ENTER, counts, "Play it out")
        assert found[1] - found[0] <= 8 and "1 Attacker 20 dice 6 hits 4 hits 4 inf" in script.shown

    def test_a_new_game(self):
        assert self.pressed([], NEW_GAME) <= 6
        assert cash() == {"ussr": 24, "germany": 32, "uk": 30, "japan": 25, "usa": 36}


def test_a_whole_round():
    script = play(
        *(*NEW_GAME, *nowhere(UKRAINE, "Germany"), "Record it", "3", "Buy", "8 inf", "7 inf", "Collect 27"),
        *("Raid", "", "2", "No", "UK", "Record it", "Collect", ""),
        *(*nowhere("3 arm vs none", "Japan"), "Record it", "8 capital", sees("capital of Japan and its 25 IPC")),
        *("Buy", "4 ftr", "Collect", "Collect 0", "Buy", "1 bb, limit 12", "Collect"),
    )
    assert script.complaints == ["The purchase costs 24 IPC and the treasury has 23. Buy less."]
    assert script.headers[-1].startswith("Round 2 USSR's turn")
    assert list(cash().values()) == [24 - 1 - 21 + 27, 32 + 29, 30 - 6 + 25 - 48 + 38, 0, 36 - 24 + 36]


class TestTheForm:
    def test_the_verdict_follows_each_key(self):
        # One infantry has 1 DP a round against 2; three tanks deal the 6 DP at once.
        answers = "Attack", "1 inf", keys("1 inf"), on_screen("The defender wins"), ("c-u",), keys("3 arm")
        play(*answers, on_screen("attacker wins after 1 round", "loses 2 IPC"), BACK, BACK, size=SCREEN)

    def test_with_dice_it_is_the_chance(self):
        # Two infantry take one's territory 157 times in 232.
        dice = "Rules", "Luck", "Dice", "Done", "Attack", "1 inf", keys("1 inf")
        play(*dice, on_screen("25.0%"), keys("+"), on_screen("2 inf", "67.7%"), BACK, BACK, size=SCREEN)

    def test_esc_goes_back_one_field_and_keeps_what_was_typed(self):
        form = "Attack", "ukr", "2 inf", keys("3 ar"), BACK, BACK, "east eur", ENTER, keys("m"), ENTER
        play(*NEW_GAME, *form, sees("East Europe", "USSR: 3 tanks", "Germany: 2 infantry"), leaving=["Drop it"])

    def test_a_garrison_that_was_not_touched_follows_the_place(self):
        script = play(*NEW_GAME, "Attack", "ukr", ENTER, BACK, BACK, "finland", BACK, BACK)
        assert script.asked[-3].question.default == "3 inf, 1 tank, 1 ftr"

    def test_from_the_result_it_leads_to_the_armies_and_then_to_the_guard(self):
        fight = *NEW_GAME, "Attack", "ukr", "1 inf", "9 arm"
        play(*fight, BACK, keys("-"), ENTER, sees("8 tanks"), BACK, BACK, BACK, BACK, "Record it")
        assert game().places["Ukraine S.S.R."].units.units == {"tank": 8}

    def test_armies_that_are_refused_as_a_whole_are_offered_again(self):
        script = play(*NEW_GAME, "Attack", "", "ussr: 1 inf", "3 inf", sees("cannot attack itself"), BACK, BACK, BACK)
        assert [prompt.question.default for prompt in script.asked[-4:-2]] == ["3 inf", "ussr: 1 inf"]

    def test_up_recalls_each_army(self):
        again = "Attack", ("up", "c-m"), ("up", "up", "c-m")
        play("Attack", "3 inf", "5 inf, 2 arm", *again, sees("Attacker 3 infantry (9 IPC) Defender 5 infantry"))

    def test_an_army_from_a_roster_or_unit_by_unit(self, folder):
        (folder / "garrison.yaml").write_text("2 inf, aa")
        built = "", "Build it", "Tanks", "12", "Done", ENTER
        play("Attack", "", "garrison.yaml", ENTER, *built, sees("Attacker 12 tanks", "Defender 2 infantry, 1 AA gun"))

    def test_troops_aboard_make_it_an_invasion(self):
        form = "Attack", "", "japan: 1 inf; germany: 1 ftr", "1 bb, 1 trn (2 inf), 2 ftr, 1 arm", "1 sub", "3 ftr"
        script = play(*NEW_GAME, *form, "1 ftr", "Edit", ENTER, ENTER, ENTER, "Record it", "0")
        assert script.complaints == ["Name some of the attacker's aircraft, or none."]
        assert game().entries[0].fight.armies == {
            "fleet": "1 ftr, 1 trn (2 inf), 1 bb",
            "enemy_fleet": "japan: 1 sub",
            "attacker": "1 tank, 1 ftr",
            "defender": "japan: 1 inf; germany: 1 ftr",
        }

    def test_an_edit_keeps_the_orders(self):
        order = "Orders", "Attacker: break off after", "1", "Hold"
        play("Attack", "3 inf, 3 arm vs 3 inf", *order, "Edit", "4 inf, 2 arm", "Concede", sees("concedes after 1"))


class TestAResult:
    def test_the_bill_on_the_screen_is_the_one_that_is_booked(self, luckless):
        def set_cash(ipc):
            return lambda: luckless("game", "cash", "war.yaml", "ussr", "--set", ipc)

        fight = *nowhere("1 bmr vs 1 ftr", "Germany"), sees("is sacrificed", "Pay 8 IPC")
        again = "Record it", sees("Pay 10 IPC", "not recorded yet"), "Record it"
        play(*NEW_GAME, set_cash(9), BACK, *fight, set_cash(10), *again)
        assert (cash()["ussr"], cash()["germany"]) == (0, 24)

    def test_no_battle_is_dropped_without_a_word_and_an_undone_one_is_recorded_again(self):
        first = *nowhere("1 bmr vs 1 ftr", "Germany"), "Quit", BACK, "Record it", "Undo", sees("Taken back")
        second = "Attack", "Record it", "", "1 inf vs 9 inf", "Japan", "Buy", "Drop it", BACK
        play(*NEW_GAME, *first, *second)
        assert len(game().entries) == 1 and cash()["ussr"] == 14

    def test_one_key_sacrifices_a_unit_and_only_that_one(self, luckless):
        bills = "Germany sacrifices", sees("1 fighter (4 DP) is sacrificed"), "USSR sacrifices", "Germany pays"
        play(*NEW_GAME, *nowhere("1 bmr vs 1 ftr", "Germany"), *bills, "Save", "", "Record it")
        assert (cash()["ussr"], cash()["germany"]) == (24, 24)
        saved = luckless("run", "battle.yaml", "--json").result
        assert (saved["attacker"]["lost"], saved["defender"]["rebuilding"]) == ({"bomber": 1}, {"fighter": 1})

    def test_a_transport_that_is_paid_for_after_all_has_its_cargo_back(self):
        given_up = "Attacker sacrifices", "Sacrifice the transport", sees("Lost in all: 13 IPC")
        play("Attack", "1 trn (1 arm) vs 1 sub", *given_up, "Attacker pays", sees("Lost in all: 8 IPC"))

    def test_three_orders_are_shown_and_the_rest_are_a_key_away(self):
        def lists(count):
            def check(script):
                assert script.screen.count("Attacker: ") + script.screen.count("Defender: ") == count

            return check

        play("Attack", "3 inf vs 3 inf", "Orders", lists(3), keys("0"), lists(9), BACK, size=SCREEN)

    def test_a_round_trip(self, luckless):
        swapped = "Attack", "5 inf, 3 arm, 2 ftr vs 11 inf, aa", "Switch", sees("Left out"), "Save", ""
        survivors = battle("11 inf", "5 inf, 3 arm, 2 ftr")["defender"]["survivors"]
        again = "Fight on with", "12 arm", sees(f"Defender {survivors['infantry']} infantry, 3 tanks, 2 fighters")
        more = "Arithmetic", sees("12 tanks x 3 = 36"), "Odds", sees("exact odds"), "Raid", "4", "Yes"
        play(*swapped, *again, *more, sees("The victim pays 12 IPC"), "Odds", sees("Mean damage"))
        assert luckless("run", "battle.yaml", "--json").result == battle("11 inf", "5 inf, 3 arm, 2 ftr", name="battle")

    def test_aircraft_without_a_deck_are_not_among_the_survivors_that_fight(self):
        fight = "Attack", "1 bb, 3 ftr, 1 bmr vs 1 trn", "Fight on with", sees("want of a deck: 3 fighters, 1 bomber")
        play(*fight, "1 sub", ENTER, sees("Attacker 1 battleship (24 IPC)"))
        play("Attack", "3 ftr vs 1 trn", "Fight on with", sees("Nothing is left in the sea zone."))

    def test_a_fleets_troops_land_and_both_battles_are_booked(self):
        landing = "Land the troops", "Yes", "", "germany: 1 inf", "1 bmr", sees("loses 6 IPC, and the defenders 8")
        play(*NEW_GAME, *nowhere("1 bb, 1 trn (2 inf) vs 1 sub", "Japan"), *landing, "Record it", "2")
        assert len(game().entries) == 1
        assert cash() == {"ussr": 18, "germany": 32, "uk": 30, "japan": 20, "usa": 36}  # the submarine has 4 DP

    def test_a_flight_over_aa(self):
        play(*NEW_GAME, "Fly over", "", "Home", "3 ftr", sees("Pay 6 IPC to rebuild 1 fighter"), "Record it")
        assert game().entries[0].what.startswith("ussr flies over AA")

    def test_guided_play_leaves_out_what_cannot_be_chosen_and_puts_the_gauge_by_its_unit(self):
        script = play("Attack", "1 ftr, 1 trn, 1 cv vs 2 subs", "Play by hand", ENTER, "Play it out", size=SCREEN)
        assert [offer.label for offer in script.asked[3].question.offers] == ["Order of loss", "Transport", "Carrier"]
        assert "1 ftr, 1 trn ####.., 1 cv" in script.shown


class TestPlans:
    def test_one_key_fights_it_at_its_place(self):
        asked = "What to send", "Attack", "ukr", "none", "5 inf, 2 arm", "Cost", "", sees("Send 1 infantry")
        play(*NEW_GAME, *asked, ENTER, sees("captures the territory"), ENTER)
        assert game().places["Ukraine S.S.R."].units.units == {"infantry": 1}

    def test_the_battles_of_a_split_follow_each_other(self):
        targets = "2", "ukr", "1 inf", "finland", "1 inf"
        play(*NEW_GAME, "What to send", "Split", *targets, "6 arm", "Yes", ENTER, "Record it", ENTER, "Record it")
        assert [entry.fight.at for entry in game().entries] == ["Ukraine S.S.R.", "Finland Norway"]

    def test_the_sure_plan_comes_first_and_with_dice_a_chance_is_asked(self):
        sure = "What to send", ENTER, "2 inf, 1 bmr", "6 inf, 3 arm", ENTER, "", sees("Send 1 infantry, 2 tanks")
        dice = "Rules", "Luck", "Dice", "Done", "What to send", "Attack", "1 inf", "3 inf", ENTER, "", "60"
        play(*sure, *dice, sees("Send 2 infantry", "67.7% to capture"))


class TestAGame:
    def test_powers_as_a_player_says_them(self):
        play(*NEW_GAME[:3], "USSR 24, Germany 30+2", "", "Collect", "", "20+4")
        assert cash() == {"ussr": 48, "germany": 32}

    def test_without_turns_it_asks_who_fights_and_can_be_given_turns(self, luckless):
        luckless("game", "new", "war.yaml", "uk=20", "japan=20")
        script = play(ENTER, *nowhere("1 bmr vs 1 ftr", "Japan"), "Record it", "Correct", "Set the turn order", "")
        assert cash() == {"uk": 12, "japan": 10} and "UK's turn" in script.headers[-1]

    def test_a_refused_answer_stays_at_its_prompt(self):
        script = play(*NEW_GAME, "Correct", "Collect or pay", "Germany", "-40", "33+2")
        assert "cannot go below 0" in script.complaints[0] and cash()["germany"] == 32 + 35

    @pytest.mark.parametrize("is_old", [False, True])
    def test_after_a_battle_named_ussr_buys_time_the_ussr_may_still_attack_and_buy(self, luckless, is_old):
        if is_old:
            shutil.copy(ROOT / "tests" / "stored" / "format_2" / "ledger_of_each_kind.yaml", "war.yaml")
        else:
            luckless("game", "new", "war.yaml")
            luckless("battle", "3 inf", "germany: 1 inf", "--game", "war.yaml", "--name", "ussr buys time")
        assert {"Attack", "Buy"} <= set(on_the_bar(play(ENTER, *["Undo"] * (3 if is_old else 0)).asked[-1]))

    def test_one_that_goes_missing_is_closed(self, folder):
        play(*NEW_GAME, lambda: (folder / "war.yaml").unlink(), BACK, sees("no such game", "The game is closed"))

    def test_another_is_opened_by_its_name(self, luckless):
        luckless("game", "new", "other.json", "--edition", "global")
        script = play(*NEW_GAME, "Open a game", "other.json", "Log", sees("no entries yet"))
        assert "UK Pacific 17 Italy 10 ANZAC 10 France 19" in script.headers[-1]

    def test_off_a_terminal_its_name_alone_shows_it(self, luckless, folder):
        luckless("game", "new", "war.yaml")
        (folder / "a.yaml").write_text("3 inf vs 1 inf")
        assert luckless("war.yaml").out == luckless("game", "show", "war.yaml").out
        assert luckless("a.yaml").refused("no game", "luckless run a.yaml")
        assert luckless("b.yaml").refused("no such game")


def test_house_rules_are_changed_in_words_and_saved(folder):
    (folder / "club.yaml").write_text("extends: classic")
    (folder / "luckless.yaml").write_text("edition: club.yaml  # ours\nhouse_rules: {hit: one}")
    fight = "Attack", "1 inf, 2 ftr vs 1 inf, aa", sees("captures the territory")
    rules = "Rules", "AA fire", sees("From now on, AA cuts supported aircraft by 6"), "Save for the group", "Yes", BACK
    play(*fight, *rules, sees("captures nothing"))
    saved = yaml.safe_load((folder / "luckless.yaml").read_text())
    assert saved == {"edition": "club.yaml", "house_rules": {"aa_reduction": "six", "hit": "one"}}
