"""--get, `expect` and completion know the same fields: those that the types of results declare."""

from random import Random

import pytest
from support import battle, odds
from support.random_battles import random_card, random_chain, random_invasion, random_raid, with_owners

from luckless import resolve
from luckless.report.json.fields import shape_of


@pytest.mark.parametrize("edition", ["classic", "1942"])
@pytest.mark.parametrize("field", ["lost", "survivors", "rebuilding", "first_hits"])
def test_a_count_that_is_left_out_is_0(luckless, edition, field):
    words = "battle", "3 inf", "1 inf", "--edition", edition
    assert luckless(*words, "--get", f"attacker.{field}.battleship").out == "0\n"
    assert luckless(*words, "--get", f"attacker.{field}.batleship").refused("--get", "battleship")


def test_so_is_a_chance_and_a_unit_of_ones_own(luckless, folder):
    assert luckless("odds", "2 inf", "1 inf", "--luck", "dice", "--get", "attacker.units_left.7").out == "0\n"
    assert odds("2 inf", "1 inf", luck="dice", expect={"attacker": {"units_left": {"7": 0}}})["mismatches"] == []
    assert battle("2 inf", "1 inf", expect={"attacker": {"first_hits": "none"}})["mismatches"] == []
    (folder / "club.yaml").write_text(
        "extends: classic\nunits: {militia: {kind: ground, cost: 2, attack: 0, defence: 1}}"
    )
    words = "battle", "9 inf", "1 militia", "--edition", "club.yaml", "--get"
    assert [luckless(*words, f"{role}.lost.militia").out for role in ("attacker", "defender")] == ["0\n", "1\n"]
    assert (
        luckless(*words, "attacker.survivors.inf").out == luckless(*words, "attacker.survivors.infantry").out != "0\n"
    )


def undeclared(value, shape, path=()):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        if key in shape.fields or shape.items:
            yield from undeclared(item, shape.inside(key), (*path, key))
        else:
            yield (*path, key)


def is_plain(value):
    parts = [*value, *value.values()] if type(value) is dict else value if type(value) is list else ()
    return type(value) in (dict, list, str, int, float, bool, type(None)) and all(map(is_plain, parts))


def test_every_field_of_a_result_is_declared_and_plain_data():
    rng, specs = Random(5), []
    for luck in ("none", "low", "dice"):
        invasion, raid = random_invasion(rng, "1942", luck, 2), random_raid(rng, "classic", luck)
        invasion["defender"] = with_owners(rng, invasion["defender"])
        specs += [invasion, invasion | {"kind": "odds"}, raid, raid | {"kind": "raid_odds"}, random_card(rng)]
        specs += [random_chain(rng, "revised", luck), invasion | {"kind": "plan_losses"}]
        plans = ("plan_attack", "plan_defence", "plan_split", "plan_strafe")
        specs += [{"kind": kind, "from": "4 inf, 2 arm", "against": "2 inf", "luck": luck} for kind in plans]
    specs.append({"attacker": "2 inf, 1 arm, 1 ftr", "defender": "3 inf, 1 bmr", "best_play": True})
    for result in map(resolve, specs):
        assert list(undeclared(result, shape_of(result["kind"]))) == []
        assert is_plain(result), result


def test_a_flags_value_is_not_taken_for_a_flag_that_pairs_up(luckless):
    words = "odds", "1 inf", "3 inf", "--reinforce", "1 inf", "--then", "4 inf", "--luck", "none", "--get", "waves"
    assert luckless(*words, "--name", "--reinforce").out == luckless(*words).out != ""
