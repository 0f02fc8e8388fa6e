"""Results that a script can feed into the next question."""

import csv
import io
from random import Random

import numpy as np
import pytest
from support.random_battles import EDITIONS, random_battle, with_owners

from luckless import resolve
from luckless.errors import BadInput
from luckless.files.scenarios.sides import army_of
from luckless.files.values import HERE
from luckless.pipeline.building import scenario_from
from luckless.play.fight import fight
from luckless.rules.forces.owners import shares_of


def rows_of(ran):
    return list(csv.DictReader(io.StringIO(ran.out)))


@pytest.mark.parametrize("edition", EDITIONS)
def test_an_army_reads_back_as_what_is_still_there(edition):
    def held(army):
        return {it.power: (it.units, it.cargo, it.first_hits) for it in shares_of(army) if it.units or it.cargo}

    rng = Random(edition)
    for _ in range(25):
        spec = random_battle(rng, edition)
        spec["defender"] = with_owners(rng, spec["defender"]) if rng.random() < 0.3 else spec["defender"]
        result, data = fight(scenario_from(spec).subject).result, resolve(spec)
        for role, name in enumerate(("attacker", "defender")):
            read = army_of(result.setup.edition, data[name]["army"], name, HERE)
            assert held(read) == held(result.still_there(role)), spec


def test_it_keeps_cargo_damage_and_guns():
    """The two cruisers deal 6 DP before they sink, which is one first hit."""
    sea = resolve({"edition": "global", "attacker": "2 trn (3 inf), 6 bb", "defender": "2 ca"})
    assert sea["attacker"]["army"] == "2 trn (3 inf), 5 bb, 1 damaged bb" and sea["defender"]["army"] == "none"
    assert resolve({"attacker": "1 inf", "defender": "4 inf, 1 aa"})["defender"]["army"] == "4 inf, 1 aa"


def test_several_fields_have_tabs_between(luckless):
    assert luckless("battle", "6 inf", "1 inf", "--get", "outcome, captured").out == "attacker_wins\ttrue\n"
    assert luckless("battle", "6 inf", "1 inf", "--get", "outcome,captred").refused("captured")


def test_as_many_endings_as_are_asked_for(luckless):
    """Either side may win with 1 to 4 units left, or both may die."""
    words = "odds", "4 inf", "4 inf", "--luck", "dice"
    every = luckless(*words, "--endings", "all", "--json").result["likeliest"]
    assert len(every) == 9 and sum(it["chance"] for it in every) == pytest.approx(1)
    assert luckless(*words, "--endings", 2, "--json").result["likeliest"] == every[:2]
    assert "Likeliest" in luckless(*words, "--endings", 7).text and luckless(*words, "--endings", "some").refused("all")


@pytest.mark.parametrize("luck", ["none", "dice"])
def test_the_survivors_of_a_wave_are_those_of_its_battles(luck):
    first = {"kind": "odds", "luck": luck, "attacker": "2 inf", "defender": "3 inf", "endings": "all"}
    waves = resolve(first | {"then": ["3 arm"]})["waves"]
    left = [it for it in resolve(first)["likeliest"] if not it["attacker"]]
    second = [
        (it["chance"], resolve(first | {"attacker": "3 arm", "defender": it["defender"] or "none"})) for it in left
    ]
    assert waves[0]["defender_survivors"] == pytest.approx(resolve(first)["defender"]["survivors"])
    for role, unit in (("attacker", "tank"), ("defender", "infantry")):
        mean = sum(chance * odds[role]["survivors"].get(unit, 0) for chance, odds in second)
        assert waves[1][f"{role}_survivors"].get(unit, 0) == pytest.approx(mean)


def test_in_a_counter_attack_the_first_attacker_is_still_the_attacker():
    odds = resolve({"kind": "odds", "luck": "none", "attacker": "6 arm", "defender": "none", "counter": "1 inf"})
    assert (odds["counter"]["attacker_survivors"], odds["counter"]["defender_survivors"]) == ({"tank": 6}, {})


def test_resolve_takes_numpy_numbers_and_paths(folder):
    (folder / "club.yaml").write_text("extends: classic\nunits: {tank: {cost: 6}}")
    spec = {"edition": "club.yaml", "attacker": {"tank": 3}, "defender": "2 inf", "luck": "dice", "dice": [1] * 5}
    other = {"edition": folder / "club.yaml", "attacker": {"tank": np.int64(3)}, "dice": np.ones(5, int)}
    assert resolve(spec | other) == resolve(spec)
    with pytest.raises(BadInput, match="Give one number, or for a grid"):
        resolve({"kind": "odds", "attacker": "2..4 inf", "defender": "1 inf"})


@pytest.mark.parametrize("typed", ["2..9 by 3 inf", "2..8..3 infantry", "inf 2..8 step 3"])
def test_a_range_takes_a_step_and_has_a_column(luckless, typed):
    rows = rows_of(luckless("odds", typed, "1..2 arm", "--luck", "dice", "--csv"))
    assert [(row["attacker_infantry"], row["defender_tank"]) for row in rows] == [(a, d) for a in "258" for d in "12"]
    assert [row["attacker"] for row in rows[::2]] == ["2 infantry", "5 infantry", "8 infantry"]
    assert luckless("odds", "2..9 by 0 inf", "1 inf").refused("step")


@pytest.mark.parametrize(
    "words",
    [
        ("attack", "--from", "5 inf", "--against", "1 inf"),
        ("defence", "--against", "3 inf"),
        ("split", "--from", "7 inf", "--against", "1 inf", "--against", "1 arm"),
        ("strafe", "--from", "5 inf", "--against", "4 inf"),
        ("losses", "2 inf, 1 arm", "2 inf"),
    ],
)
def test_every_plan_has_csv(luckless, words):
    (row,) = rows_of(luckless("plan", *words, "--csv"))
    assert (row["kind"], row["found"]) == (f"plan_{words[0]}", "true") and row["command"].startswith("luckless battle")
