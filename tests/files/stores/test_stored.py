"""Files as released versions stored them. They are never edited: every later version must open them whole."""

import shutil

import pytest
from support import ROOT


@pytest.fixture(autouse=True)
def stored(folder):
    shutil.copytree(ROOT / "tests" / "stored", folder, dirs_exist_ok=True)


def test_saved_fights(luckless):
    land, sea, dice, raid = luckless("run", "land.yaml", "sea.yaml", "dice.yaml", "raid.json", "--json").results
    assert (land["outcome"], land["attacker"]["lost"]) == ("defender_conceded", {"tank": 1})
    assert (sea["outcome"], sea["attacker"]["rebuilding"]) == ("defender_withdrew", {"transport": 1, "infantry": 1})
    assert (dice["edition"], dice["attacker"]["survivors"], dice["attacker"]["ipc_lost"]) == ("club", {"marine": 2}, 5)
    assert (raid["ipc_damage"], raid["attacker"]["lost"]) == (9, {"bomber": 1})


def test_a_roster_and_an_edition(luckless):
    result = luckless("battle", "9 bmr", "roster.yaml", "--edition", "edition.yaml", "--json").result
    assert (result["edition"], result["defender"]["lost"]) == ("club", {"battleship": 1, "transport": 1, "infantry": 2})


def test_a_ledger(luckless):
    assert luckless("game", "show", "ledger.yaml", "--json").result["powers"] == {
        "germany": {"ipc": 32 - 8, "rebuilding": {"fighter": 1}},
        "ussr": {"ipc": 24 - 10, "rebuilding": {"bomber": 1}},
    }
    assert luckless("game", "undo", "ledger.yaml", "--json").result["powers"]["ussr"] == {"ipc": 24, "rebuilding": {}}


def test_a_stored_order_of_loss_and_stored_decisions_are_kept(luckless):
    ran = luckless("run", "corrected/guns.yaml", "corrected/carrier.yaml", "--json")
    guns, carrier = ran.results
    assert guns["rounds"][0]["defender"]["lost"] == {"infantry": 1, "aa_gun": 1}  # the infantry, and then the lone gun
    assert (carrier["defender"]["lost"], carrier["defender"]["first_hits"]) == ({"cruiser": 1}, {"carrier": 1})
    assert (ran.status, ran.err) == (0, "")


@pytest.mark.parametrize(
    "text",
    ["format: 1\nscenarios: [{%s}]", "defaults: {format: 1}\n---\n{%s}", "{format: 1, kind: odds, luck: none, %s}"],
)
def test_the_format_may_be_stated_for_a_whole_file(luckless, text):
    keys = "edition: 1942, attacker: {units: 2 arm, break_off_after: 1}, defender: 2 inf 1 aa"
    assert luckless("run", "-", "--get", "defender.ipc_lost", stdin=text % keys).out.strip() in ("3", "3.0")
    assert luckless("run", "-", "--get", "defender.ipc_lost", stdin=text.replace("1", "2") % keys).out.strip() in (
        "5",
        "5.0",
    )


@pytest.mark.parametrize(
    ("name", "rule", "expect"),
    [
        ("submarines", "fire of submarines", "seed=3"),
        ("submarines_by_hand", "fire of submarines", "rounds.0.defender.dealt=2"),
        ("own_edition", "fire of submarines", "rounds.0.defender.dealt=2"),
        ("wasted_hit", "wasted hits", "defender.ipc_lost=26"),
        ("attacking_transports", "lone transports", "attacker.ipc_lost=22"),
        ("defending_transports", "defenceless transports", "defender.ipc_lost=21"),
        ("low_luck_aa", "Low Luck AA", "aa.lost.fighter=1"),
        ("landing", "landing", "rounds.0.attacker.dealt=5"),
        ("factory_at_sea", "fought at sea", "rounds.0.attacker.dealt=4"),
    ],
)
def test_a_fight_under_a_corrected_rule_opens_with_a_notice(luckless, name, rule, expect):
    path, (field, value) = f"corrected/{name}.yaml", expect.split("=")
    ran = luckless("battle", path, "--get", field)
    assert (ran.status, ran.out.strip()) == (0, value) and rule in ran.err
    first = luckless("run", path, "--json").result
    assert rule in first.pop("notices")[0]
    assert luckless("battle", path, "--save", "again.yaml").status == 0
    assert luckless("run", "again.yaml", "--json").result == first


def test_a_misfit_that_no_correction_explains_is_still_refused(luckless, folder):
    (folder / "land.yaml").write_text((folder / "land.yaml").read_text().replace("[tank,", "[tnak,"))
    assert luckless("run", "land.yaml").refused("line 8", "no answer")


def test_own_editions_keep_names_that_are_now_built_in(luckless):
    result = luckless("battle", "1 stb, 1 bmr", "none", "--edition", "corrected/club_revised.yaml", "--json").result
    assert result["attacker"]["survivors"] == {"stb": 1, "bomber": 1}
    ledger, edition = "corrected/club_ledger.yaml", "corrected/club_global.yaml"
    assert (
        luckless(
            "battle", "1 inf", "1 naval base", "--edition", edition, "--game", ledger, "--powers", "uk,japan"
        ).status
        == 0
    )
    assert (
        luckless("game", "build", ledger, "uk", "1 harbour, 1 airfield", "--json").result["powers"]["uk"]["ipc"]
        == 30 - 21
    )


def test_yaml_that_was_written_under_another_ending(luckless):
    assert luckless("run", "corrected/fight.csv", "--get", "outcome").out == "attacker_wins\n"
    assert (
        luckless("game", "cash", "corrected/ledger.toml", "<<", "--add", 1, "--json").result["powers"]["<<"]["ipc"] == 4
    )


def test_a_saved_fight_of_format_2(luckless):
    result = luckless("run", "format_2/convoy.yaml", "--json").result
    assert (result["mismatches"], result["defender"]["lost"]) == ([], {"transport": 1, "submarine": 1})


def test_a_saved_fight_with_a_count_and_stranded_aircraft(luckless):
    # 8 DP sink a transport and 4 more finish the carrier. The replies, 12 and 9, leave one submarine with 3 DP.
    result = luckless("run", "format_2/stranded.yaml", "--json").result
    assert (result["attacker"]["ipc_lost"], result["defender"]["ipc_lost"]) == (3 * 8 + 4, 8 + 18 + 2 * 12)


def test_answers_from_before_a_submarine_was_asked_whether_to_spare_a_transport(luckless):
    result = luckless("run", "format_2/lone_transport.yaml", "--json").result
    assert result["sea"]["defender"]["lost"] == {"transport": 1}
    assert result["rounds"][0]["attacker"]["carryover"] == {"artillery": 4}  # the stored answer: two infantry deal 4 DP


def test_an_invasion_and_a_ledger_of_format_2(luckless):
    result = luckless("run", "format_2/invasion.yaml", "--json").result
    assert (result["total"], result["defender"]["by_owner"]["japan"]["rebuilding"]) == (
        {"attacker_ipc_lost": 3 + 2 + 3 + 1, "defender_ipc_lost": 5 + 2},
        {"infantry": 1},
    )
    state = luckless("game", "redo", "format_2/ledger.yaml", "--json").result
    assert (state["turn"], state["powers"]["ussr"]["capital_held_by"], state["powers"]["japan"]["ipc"]) == (
        "germany",
        "japan",
        25 - 1 + 24,
    )
    for _ in range(2):
        state = luckless("game", "undo", "format_2/ledger.yaml", "--json").result
    assert (state["turn"], state["powers"]["ussr"]["ipc"], state["powers"]["ussr"]["income"]) == ("ussr", 24, 24)


def test_a_score_of_point_luck(folder, luckless):
    from luckless.files.stores.score import read_score

    shutil.copy(folder / "score" / "luckless-score.yaml", folder)
    score, last = read_score()
    assert (dict(score.points), score.scorer, score.counted) == ({"japan": 7, "allies": 3}, "allies", 2)
    assert (last.state.left, last.is_over, last.undo()) == ((0, 1, 1), False, (2,))
    assert luckless("run", "score").refused("no scenario") and luckless("run", "luckless-score.yaml").refused(
        "point-luck"
    )


def test_a_score_of_format_2(folder):
    from luckless.files.stores.score import read_score

    shutil.copy(folder / "score_format_2" / "luckless-score.yaml", folder)
    score, last = read_score()
    assert (dict(score.points), score.scorer, score.counted) == ({"japan": 3, "allies": 3}, "japan", 3)
    assert list(score.earlier.values()) == [("allies", 3)] and last.state.left == (0, 0, 1)


def test_a_ledger_with_a_board_and_a_fight_at_a_place(luckless):
    game = "--game", "format_3/board.yaml"
    assert luckless("board", "karelia", *game, "--get", "army").out == "germany: 4 infantry\n"
    assert luckless("game", "redo", game[1], "--json").result["luck"] == "low"
    assert luckless("game", "log", game[1], "--json").result["entries"][0]["at"] == "Ukraine S.S.R."
    for _ in range(3):
        state = luckless("game", "undo", game[1], "--json").result
    assert ([power["income"] for power in state["powers"].values()], state["luck"]) == ([24, 32, 30, 25, 36], "none")
    assert luckless("board", "ukraine", *game, "--get", "last_seen").out == "set-up\n"
    fought = luckless("run", "format_2/at_ukraine.yaml", "--json").result
    assert (fought["at"], fought["captured"], fought["defender"]["ipc_lost"]) == ("Ukraine S.S.R.", True, 31)


def test_a_fight_with_kamikaze_a_scramble_and_hits(luckless):
    result = luckless("run", "format_2/scramble_with_hits.yaml", "--json").result
    assert (result["outcome"], result["scrambled"], len(result["rounds"])) == ("both_destroyed", {"fighter": 1}, 2)
    assert (result["attacker"]["ipc_lost"], result["defender"]["ipc_lost"]) == (8 + 8, 8 + 10)


def test_a_fight_on_best_play_under_a_threat(luckless):
    result = luckless("run", "format_2/threat.yaml", "--json").result
    # An infantry dies for nothing, the territory is worth 2, and one tank does not dare to attack three units.
    assert (result["captured"], result["net"], result["threat"]["strikes_back"]) == (True, 3 + 2, False)


def test_a_game_with_technology(luckless):
    asked = "odds", "usa: 1 bmr", "japan: 1 trn, 1 dd", "--game", "format_3/technology.yaml"
    assert "USA with heavy bombers" in luckless(*asked).text
