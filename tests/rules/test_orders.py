"""Standing orders, and all that follows from declaring one."""

import json
import shlex

import pytest
from support import battle, odds
from support.script import play
from support.slow_walk import walk

from luckless.pipeline.building import scenario_from
from luckless.rules.editions.edition import BUILT_IN

CONVOY = {"units": "1 sub, 2 trn (2 inf)", "order_of_loss": ["sub"], "save_transports": True}


def test_transports_leave_once_their_escort_is_gone():
    # Three carriers deal 9 DP: the submarine sinks and the empty transport has 3, for a bill of 4.
    result = battle(CONVOY, "3 cv")
    assert (result["outcome"], len(result["rounds"]), result["attacker"]["ipc_lost"]) == (
        "attacker_broke_off",
        1,
        8 + 4,
    )
    assert result["attacker"]["survivors"] == {"transport": 1, "infantry": 2}


def test_they_stay_while_anything_else_is_there():
    # A battleship's 4 DP only silence the submarine. It sinks in round 2.
    assert len(battle(CONVOY, "1 bb")["rounds"]) == 2
    assert battle({"units": "3 inf, 1 trn", "save_transports": True}, "1 inf") == battle("3 inf, 1 trn", "1 inf")


def test_its_odds_on_paper():
    # Destroyer against destroyer, each hitting a third of the time: of the 5 in 9 rounds with a hit, 2 sink only ours.
    solved = odds({"units": "1 dd, 1 trn", "save_transports": True}, "1 dd", edition="1942", luck="dice")
    assert solved["outcomes"]["attacker_broke_off"] == pytest.approx(2 / 5)
    assert solved["attacker"]["survivors"]["transport"] == pytest.approx(1)


@pytest.mark.parametrize("luck", ["low", "dice"])
@pytest.mark.parametrize("edition", BUILT_IN)
def test_the_solver_follows_it(edition, luck):
    spec = {"attacker": CONVOY | {"units": "1 sub, 1 ftr, 2 trn (2 inf)", "order_of_loss": ["sub", "ftr"]}}
    spec |= {"defender": "1 sub, 1 cv, 1 ftr", "edition": edition, "luck": luck}
    saved = sum(
        chance for result, chance in walk(scenario_from(spec).subject) if result.outcome == "attacker_broke_off"
    )
    assert odds(**spec)["outcomes"]["attacker_broke_off"] == pytest.approx(saved) and saved > 0.01


def test_its_flag_column_schema_saved_form_and_printed_command(luckless, folder):
    flags = ["--attacker-order", "sub", "--save-transports"]
    ran = luckless("battle", CONVOY["units"], "3 cv", *flags, "--save", "fight.yaml")
    assert "breaks off once only transports are left" in ran.text
    (folder / "a.csv").write_text(
        f"attacker;defender;attacker order of loss;Save transports\n{CONVOY['units']};3 cv;sub;yes"
    )
    assert luckless("run", "fight.yaml", "a.csv", "--json").results == [battle(CONVOY, "3 cv")] * 2
    assert json.loads(luckless("schema").out)["$defs"]["Side"]["properties"]["save_transports"]["type"] == "boolean"
    command = luckless("plan", "losses", CONVOY["units"], "3 cv", *flags, "--get", "command").out
    assert "--save-transports" in shlex.split(command)
    assert luckless("run", "-", stdin="{attacker: 1 bb, defender: {units: 1 trn, save_transports: true}}").refused(
        "only the attacker"
    )


def test_its_menu_entry():
    script = play("Attack", "1 trn vs 1 trn", "Orders", "Attacker: save the transports", "Hold")
    assert not any("save the aircraft" in offer.label for offer in script.asked[3].question.offers)
    assert "The attacker breaks off after 1 round" in script.shown
