"""A fleet that sails past submarines and transports."""

from random import Random

import pytest
from support import battle, odds, words_of
from support.random_battles import random_invasion, some
from support.script import play, sees

from luckless import BadInput, resolve

TROOPS = "2 trn (2 inf, 2 art)"
INVASION = "none", "2 inf", "--fleet", TROOPS, "--enemy-fleet", "1 sub", "--edition", "1942"
POINTER = "sail past its enemy"


def test_the_troops_land_as_they_would_with_no_enemy(luckless):
    asked = "odds", *INVASION, "--luck", "dice", "--get", "captured"
    walking = odds("2 inf, 2 art", "2 inf", edition="1942", luck="dice")["captured"]
    assert float(luckless(*asked).out) == 0
    assert float(luckless(*asked, "--ignore-subs").out) == pytest.approx(walking)


@pytest.mark.parametrize("luck", ["none", "low", "dice"])
@pytest.mark.parametrize("edition", ["anniversary", "1942", "global"])
def test_it_is_as_if_there_were_none(edition, luck):
    rng = Random(f"{edition} {luck}")
    for seed in range(15):
        spec = random_invasion(rng, edition, luck, most=2) | {"seed": seed, "enemy_fleet": "none"}
        spec["fleet"]["units"] |= {"cruiser": 1}
        past = spec | {"enemy_fleet": {"submarine": 1} | some(rng, ["transport"], 2), "ignore_subs": True}
        assert resolve(past) == resolve(spec), spec
        solved = [resolve(each | {"kind": "odds"}) for each in (past, spec)]
        assert solved[0] | {"armies": None} == solved[1] | {"armies": None}, spec


@pytest.mark.parametrize(
    ("edition", "escort", "enemy", "why"),
    [
        ("classic", "", "1 trn", "must fight any enemy ship"),
        ("revised", ", 1 dd", "1 sub", "must fight any enemy ship"),
        ("anniversary", "", "2 sub, 1 trn (1 inf)", None),
        ("1942", "", "1 sub, 1 dd", "has destroyers"),
        ("1942", "", "1 sub, 1 ftr", "has fighters"),
        ("global", "", "1 trn", None),
        ("global", "", "1 sub", "needs a warship"),
        ("global", ", 2 ftr", "1 sub", "needs a warship"),
        ("global", ", 1 sub", "1 sub", None),
        ("global", ", 1 cv", "1 sub", None),
        ("global", "", "none", None),
    ],
)
def test_where_it_is_legal(edition, escort, enemy, why):
    keys = {"fleet": f"1 trn (2 inf){escort}", "enemy_fleet": enemy, "edition": edition, "ignore_subs": True}
    if why:
        with pytest.raises(BadInput, match=why):
            battle("none", "none", **keys)
    else:
        result = battle("none", "none", **keys)
        assert result["captured"] and result["sea"] is None


@pytest.mark.parametrize(
    "words",
    [
        ("battle", "2 dd", "1 sub", "--ignore-subs"),
        ("odds", "2 inf", "1 inf", "--then", "1 inf --ignore-subs"),
        ("plan", "attack", "--from", "2 dd", "--against", "1 sub", "--ignore-subs"),
        ("plan", "split", "--from", "2 inf", "--against", "1 inf", "--ignore-subs"),
    ],
)
def test_it_is_refused_outside_an_invasion(luckless, words):
    assert luckless(*words, "--edition", "1942").refused("only the fleet of an invasion")


def test_every_way_to_give_it(luckless, folder):
    plain = f"edition: 1942\nenemy_fleet: 1 sub\ndefender: 2 inf\nfleet: {TROOPS}"
    (folder / "plain.yaml").write_text(plain)
    (folder / "key.yaml").write_text(f"{plain}\nignore_subs: yes")
    (folder / "own.yaml").write_text(f"{plain} --ignore-subs")
    (folder / "row.csv").write_text(f'edition,fleet,enemy fleet,defender,ignore subs\n1942,"{TROOPS}",1 sub,2 inf,yes')
    assert luckless("battle", "plain.yaml", "--ignore-subs", "--save", "saved.yaml").status == 0
    files = "plain.yaml", "key.yaml", "own.yaml", "row.csv", "saved.yaml"
    assert luckless("run", *files, "--get", "captured").out.split() == ["false", *["true"] * 4]
    assert luckless("battle", "key.yaml", "--no-ignore-subs", "--get", "captured").out == "false\n"


@pytest.mark.parametrize(
    "words",
    [
        ("battle", *INVASION),
        ("battle", *INVASION, "--luck", "dice"),
        ("odds", *INVASION),
        ("odds", "0..2 inf", *INVASION[1:]),
        ("plan", "attack", "--from", "1 inf", "--against", *INVASION[1:]),
        ("plan", "attack", "--from", "9 inf", "--against", *INVASION[1:], "--luck", "dice"),
        ("plan", "split", "--from", "3 inf", "--against", "1 inf", "--against", *INVASION[1:]),
        ("plan", "defence", "--against", "1 inf", "--have", *INVASION[1:]),
        ("plan", "losses", *INVASION),
    ],
)
def test_it_is_pointed_to_once_and_only_until_it_is_given(luckless, words):
    assert luckless(*words).text.count(POINTER) == 1
    ran = luckless(*words, "--ignore-subs")
    assert ran.status == 0 and POINTER not in ran.text


@pytest.mark.parametrize(
    "changes",
    [("--edition", "global"), ("--edition", "revised"), ("--fleet", f"{TROOPS}, 3 dd"), ("--enemy-fleet", "2 dd")],
    ids=["no escort", "too early", "sinking it trades better", "warships"],
)
def test_it_is_not_pointed_to_where_it_is_illegal_or_worse(luckless, changes):
    flags = dict(zip(INVASION[2::2], INVASION[3::2], strict=True)) | dict([changes])
    ran = luckless("battle", *INVASION[:2], *(word for flag in flags.items() for word in flag))
    assert ran.status == 0 and POINTER not in ran.text


def test_a_split_ignores_wherever_it_may_and_its_commands_do_the_same(luckless):
    targets = ["--against", "1 inf", "--fleet", f"{TROOPS}, 2 bb", "--enemy-fleet", "1 dd", "--against", *INVASION[1:]]
    plan = luckless("plan", "split", "--from", "none", *targets, "--ignore-subs", "--json").result
    assert (plan["taken"], [each["result"]["sea"] is None for each in plan["battles"]]) == (2, [False, True])
    for each in plan["battles"]:
        assert luckless(*words_of(each["command"])[1:], "--json").result["total"] == each["result"]["total"]


def test_the_menu_offers_it_as_an_order():
    invasion = "Rules", "Edition", "1942", "Done", "Attack", "2 inf", TROOPS, "1 sub"
    play(*invasion, "Fight them", sees(POINTER), "Orders", "Attacker: ignore", sees("captures the territory"))
    play(*invasion, "Sail past", sees("ignores submarines", "captures the territory"))


def test_a_defence_is_sure_only_of_a_fleet_that_fights(luckless):
    words = "plan", "defence", "--against", "none", "--have", *INVASION[1:]
    assert "once its fleet fights at sea" in luckless(*words).text
    assert "once its fleet" not in luckless(*words, "--ignore-subs").text
