"""A ledger's own rules, its cash in plans and odds, and its log."""

from random import Random

import pytest
from support import battle, words_of
from support.random_battles import EDITIONS, random_battle
from support.script import ENTER, play

from luckless.pipeline.building import scenario_from
from luckless.play.fight import fight_session
from luckless.rules.battle.settlement import most_billed

WAR = "--game", "war.yaml"
FIGHT = "battle", "3 inf", "germany: 1 inf", *WAR, "--json"


class TestItsRules:
    def test_a_dice_game_stays_one(self, luckless, folder):
        luckless("game", "new", "war.yaml", "--luck", "dice")
        (folder / "luckless.yaml").write_text("luck: low")
        assert luckless(*FIGHT).result["luck"] == "dice"
        assert (
            luckless("plan", "attack", "--from", "9 inf", "--against", "1 inf", *WAR, "--get", "luck").out == "dice\n"
        )
        assert luckless("odds", "3 inf", "1 inf", *WAR).text.split(",")[0].endswith("with dice")
        assert luckless(*FIGHT, "--luck", "none").result["luck"] == "none"

    def test_it_starts_with_the_groups_and_keeps_them(self, luckless, folder):
        (folder / "luckless.yaml").write_text("house_rules: {finish_off: true}")
        luckless("game", "new", "war.yaml", "--aa-reduction", "six")
        (folder / "luckless.yaml").unlink()
        kept = luckless("game", "show", "war.yaml", "--json").result["house_rules"]
        assert (kept["finish_off"], kept["aa_reduction"]) == (True, "six")
        assert luckless("battle", "4 inf", "germany: 1 inf", *WAR, "--json").result["defender"]["lost"] == {
            "infantry": 1
        }

    def test_a_change_is_an_entry(self, luckless):
        luckless("game", "new", "war.yaml", "--finish-off")
        state = luckless("game", "rules", "war.yaml", "--luck", "low", "--json").result
        assert (state["luck"], state["house_rules"]["finish_off"], len(state["entries"])) == ("low", True, 1)
        assert luckless("game", "undo", "war.yaml", "--json").result["luck"] == "none"

    def test_in_the_menu(self, luckless):
        play("New game", "Classic", "Dice", "", "")
        assert luckless("game", "show", "war.yaml", "--get", "luck").out == "dice\n"
        play(ENTER, "Rules", "Luck", "Low Luck", "Done")
        assert play(ENTER).header.right == "war.yaml, Classic, Low Luck"


class TestItsCash:
    def test_a_sure_plan_is_one_that_can_be_paid_for(self, luckless, folder):
        luckless("game", "new", "war.yaml")
        forces, costs = [{"infantry": i, "tank": t} for i in range(5) for t in range(3)][1:], []
        for cash in (24, 0):
            luckless("game", "cash", "war.yaml", "ussr", "--set", cash)
            before = (folder / "war.yaml").read_text()
            words = "--from", "4 inf, 2 arm", "--against", "germany: 1 tank, 1 bmr", "--best-play", *WAR, "--json"
            plan = luckless("plan", "attack", *words).result
            sure = [f for f in forces if battle({"units": f, "cash": cash}, "1 arm, 1 bmr", best_play=True)["captured"]]
            costs.append(min(3 * force["infantry"] + 5 * force["tank"] for force in sure))
            assert plan["cost"] == costs[-1] and (folder / "war.yaml").read_text() == before
            assert luckless(*words_of(plan["command"])[1:], "--json").result["captured"]
        assert costs[0] < costs[1]

    def test_in_the_menu_and_in_odds(self, luckless, capsys):
        luckless("game", "new", "war.yaml")
        luckless("game", "cash", "war.yaml", "ussr", "--set", 0)
        assert battle("1 inf, 1 ftr", "1 inf")["captured"]
        assert luckless("odds", "1 inf, 1 ftr", "1 inf", *WAR, "--luck", "none", "--get", "captured").out == "0.0\n"
        assert "; 0 IPC in cash" in play(ENTER, "What to send", "Attack", "", "1 inf", "1 inf, 1 ftr", "Cost", "").shown

    def test_a_split_warns_when_its_bills_together_are_too_much(self, luckless):
        words = "plan", "split", "--from", "2 inf, 2 ftr", "--against", "1 inf", "--against", "1 inf", "--attacker-cash"
        assert "their bills come to 2" in luckless(*words, 1).text and "bills come to" not in luckless(*words, 2).text

    @pytest.mark.parametrize("edition", EDITIONS)
    def test_no_line_of_play_is_billed_more_than_the_cash_that_is_called_ample(self, edition):
        rng, billed = Random(edition), 0
        for _ in range(150):
            operation = scenario_from(random_battle(rng, edition)).subject
            result = fight_session(operation).finish(lambda asked: rng.choice(asked.legal)).result
            for side, army in zip(result.sides, operation.armies.values(), strict=True):
                assert side.paid <= most_billed(operation.rules.edition, [army]), operation.armies
                billed += side.paid > 0
        assert billed > 30


class TestItsHistory:
    @pytest.fixture(autouse=True)
    def two_rounds(self, luckless):
        luckless("game", "new", "war.yaml")
        luckless("battle", "4 inf, 2 arm", "2 inf", "--at", "ukraine", *WAR)
        for _ in range(6):
            luckless("game", "next", "war.yaml")
        luckless("battle", "30 arm", "--at", "moscow", *WAR)
        luckless("game", "cash", "war.yaml", "uk", "--add", 1)

    def test_every_entry_has_its_round_and_turn(self, luckless):
        entries = luckless("game", "log", "war.yaml", "--json").result["entries"]
        turns = ["1 ussr", "1 ussr", "1 germany", "1 uk", "1 japan", "1 usa", "2 ussr", "2 germany", "2 germany"]
        assert [f"{entry['round']} {entry['turn']}" for entry in entries] == turns

    def test_a_fight_has_its_place_armies_result_and_bills(self, luckless):
        first = luckless("game", "log", "war.yaml", "--json").result["entries"][0]
        assert (first["at"], first["armies"], first["outcome"], first["ipc_lost"]) == (
            "Ukraine S.S.R.", {"attacker": "4 inf, 2 tank", "defender": "2 inf"}, "attacker_wins", {"ussr": 2, "germany": 5}
        )  # fmt: skip
        assert first["bills"] == [
            {"power": power, "unit": "infantry", "action": "rebuild", "cost": 2} for power in ("ussr", "germany")
        ]
        text = luckless("game", "log", "war.yaml").text
        assert "Round 1, USSR 1 Ukraine" in text and "4 inf, 2 tank vs 2 inf" in text and " 9 UK collects" in text
        assert "**Round 2, Germany**" in luckless("game", "log", "war.yaml", "--markdown").out

    def test_each_sides_income_by_round(self, luckless):
        by_round = luckless("game", "show", "war.yaml", "--json").result["by_round"]
        assert [(each["round"], *each["incomes"].values()) for each in by_round] == [
            (0, 90, 57),
            (1, 93, 54),
            (2, 66, 62),
        ]
        assert "2, so far 66 #" in luckless("game", "show", "war.yaml").text.replace("\u2588", "#")
