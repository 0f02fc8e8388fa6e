"""Plans in files, spreadsheets and `resolve`, and their time limit."""

import csv
import io
import shlex

import pytest

from luckless import BadInput, resolve

ATTACK = {"kind": "plan_attack", "from": "6 inf, 3 arm, 2 ftr", "against": "3 inf"}


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ("attack --least loss --hold 2 --keep-land --defender-order inf", {"least": "loss", "hold": 2, "keep_land": True, "defender": {"order_of_loss": "inf"}}),
        ("attack --luck dice --chance 75 --save-air", {"luck": "dice", "chance": "75%", "attacker": {"save_air": True}}),
        ("defence --have '1 inf' --best-play", {"have": "1 inf", "best_play": True}),
        ("split --against '1 inf' --reach '1 inf, 1 ftr'", {"against": ["3 inf", "1 inf"], "reach": ["all", "1 inf, 1 ftr"]}),
        ("strafe --counter '8 inf'", {"counter": "8 inf"}),
    ],
)  # fmt: skip
def test_the_keys_are_the_flags(luckless, command, keys):
    kind, *flags = shlex.split(command)
    printed = luckless("plan", kind, "--from", ATTACK["from"], "--against", ATTACK["against"], *flags, "--json").result
    assert printed["found"] and resolve(ATTACK | keys | {"kind": f"plan_{kind}"}) == printed


def test_reach_limits_what_is_sent():
    asked = ATTACK | {"kind": "plan_split", "against": ["none", "none"]}
    assert [each["force"] for each in resolve(asked)["battles"]] == [{"infantry": 1}] * 2
    limited = resolve(asked | {"reach": ["2 ftr", "1 arm, 9 ftr"]})
    assert [each["force"] for each in limited["battles"]] == [None, {"tank": 1}]


def test_a_spreadsheet_of_plans(luckless, folder):
    rows = ["name;kind;from;against;against;reach;reach;expect force"]
    rows += ["Empty;plan_attack;2 inf, 1 arm;none;;;;1 inf", "Two;plan_split;2 inf, 1 arm;none;none;;1 arm;"]
    (folder / "plans.csv").write_text("\n".join(rows))
    ran = luckless("run", "plans.csv", "--csv")
    cells = [(row["force"], row["cost"], row["sure"], row["expect"]) for row in csv.DictReader(io.StringIO(ran.out))]
    assert cells == [("1 infantry", "3", "true", "ok"), ("1 infantry | 1 tank", "8", "true", "")]
    assert "1 infantry: 3 IPC; sure" in luckless("run", "plans.csv").text
    hopeless = luckless("run", "-", stdin='{"kind": "plan_attack", "from": "1 inf", "against": "9 inf"}\n' * 2)
    assert hopeless.status == 1 and "2 without a plan" in hopeless.text


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"chance": 90}, "no chance in it"),
        ({"luck": "dice", "chance": 0.9}, "Write 90"),
        ({"luck": "dice", "chance": 100}, "no battle is certain"),
        ({"aim": "trade", "best_play": True}, "capture first"),
        ({"attacker": "3 inf"}, "under from"),
        ({"from": "1 trn (1 inf)"}, "plain list"),
        ({"against": None}, "missing"),
        ({"budget": 9}, "plan_defence"),
        ({"time_limit": 0}, "seconds"),
        ({"kind": "plan_split", "reach": ["1 inf", "1 inf"]}, "more of these than targets"),
        ({"kind": "plan_strafe", "luck": "low", "counter": "3 inf"}, "only luckless"),
    ],
)
def test_what_makes_no_sense_is_refused(keys, why):
    with pytest.raises(BadInput, match=why):
        resolve(ATTACK | keys)


def test_a_reach_needs_its_target(luckless):
    assert luckless("plan", "split", "--from", "3 inf", "--reach", "1 inf", "--against", "none").refused("--reach")


@pytest.mark.parametrize("luck", ["none", "dice"])
@pytest.mark.parametrize("kind", ["attack", "defence", "split", "strafe", "losses"])
def test_a_time_limit_never_gives_a_proven_plan(luckless, kind, luck):
    armies = ["--from", "30 inf, 9 arm, 3 ftr", "--against", "12 inf, 2 arm"]
    words = "plan", kind, *(armies[1::2] if kind == "losses" else armies), "--luck", luck, "--time-limit", 1e-9
    ran, (plan,) = luckless(*words), luckless(*words, "--json").results
    assert plan["proven"] is False and ran.status == (not plan["found"])
    assert "Stopped early" in ran.text and "Proven" not in ran.text


def test_units_that_an_ally_adds_to_a_defence_stay_its_own():
    plan = resolve({"kind": "plan_defence", "against": "6 inf, 2 tank", "have": "ussr: 2 inf", "from": "uk: 9 inf"})
    ussr, uk = plan["result"]["defender"]["by_owner"].values()
    assert ussr["lost"] == {"infantry": 2}
    assert sum(uk[key].get("infantry", 0) for key in ("lost", "rebuilding", "survivors")) == plan["force"]["infantry"]
