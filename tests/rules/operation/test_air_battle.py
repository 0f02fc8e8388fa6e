"""Raids with escorts, interceptors and facilities. Values are worked on paper, or come from the slow walk."""

from random import Random

import pytest
from support.script import ENTER, play, sees
from support.slow_walk import assert_odds_equal_the_walk

from luckless import resolve
from luckless.errors import BadInput


def raid(bombers, edition="global", **keys):
    return resolve({"kind": "raid", "bombers": bombers, "edition": edition, **keys})


def odds(bombers, edition="global", **keys):
    return raid(bombers, edition, kind="raid_odds", luck="dice", **keys)


@pytest.mark.parametrize(
    ("edition", "shot_down", "kills"),
    [("anniversary", 1 / 3, 0), ("1942", 5 / 6 * 1 / 3, 1 / 6), ("global", 1 / 6, 1 / 6)],
)
def test_one_bomber_against_one_interceptor(edition, shot_down, kills):
    found, through = odds(1, edition, interceptors=1), (1 - shot_down) * 5 / 6
    assert found["ipc_damage"] == pytest.approx(through * (5.5 if edition == "global" else 3.5))
    assert (found["attacker"]["ipc_lost"], found["defender"]["ipc_lost"]) == pytest.approx(
        (12 * (1 - through), 10 * kills)
    )


def test_an_escort_is_lost_first_and_no_gun_fires_at_it():
    found = odds(1, escorts=1, interceptors=1)
    assert found["attacker"]["ipc_lost"] == pytest.approx(10 / 6 + 12 / 6)
    assert found["defender"]["ipc_lost"] == pytest.approx(10 * 11 / 36)
    assert odds(1, escorts=3)["attacker"]["ipc_lost"] == pytest.approx(2)


def test_whether_intercepting_pays(luckless):
    # Alone, a bomber nets 5/6 x 5.5 - 2. Intercepted: 25/36 x 5.5 - 12 x 11/36 + 10/6.
    gain = (5 / 6 * 5.5 - 2) - (25 / 36 * 5.5 - 12 * 11 / 36 + 10 / 6)
    assert odds(1, interceptors=1)["intercepting_gains"] == pytest.approx(gain)
    words = "raid", 1, "--odds", "--interceptors", 1, "--edition", "global", "--luck", "dice"
    assert "the defender gains 0.8 IPC" in luckless(*words).text
    assert "the defender loses" in luckless(*words, "--escorts", 4).text


def test_luckless_damage_carries_over_into_the_aa_fire():
    # Two interceptors put 2 DP on a bomber, and AA 2 more: it is ineffective, and rebuilt for 12 x 4/6.
    found = raid(2, interceptors=2, house_rules={"raid_counts": "effective"})
    assert (found["ipc_damage"], found["attacker"]["rebuilding"], found["attacker"]["ipc_lost"]) == (
        5,
        {"bomber": 1},
        8,
    )
    assert found["defender"]["repairs"] == [{"unit": "fighter", "damage": 2, "action": "repair", "cost": 3}]
    escorted = raid(2, interceptors=2, escorts=1)["attacker"]["repairs"]
    assert [(bill["unit"], bill["damage"]) for bill in escorted] == [("bomber", 2), ("fighter", 2)]


def test_jets_add_one():
    assert odds(1, interceptors="1 jet", aa=False)["attacker"]["ipc_lost"] == pytest.approx(12 / 3)
    assert odds(1, interceptors=1, escorts=1, tech="jets")["defender"]["ipc_lost"] == pytest.approx(10 * (1 - 5 / 9))


def test_facilities_and_tactical_bombers(luckless):
    assert [raid(9, facility=name, aa=False)["ipc_damage"] for name in ("major factory", "minor_factory")] == [20, 6]
    assert odds("1 tac", facility="air_base")["disabled"] == pytest.approx(5 / 6 * 4 / 6)
    assert odds("1 tac", facility="air_base", max_damage=4)["disabled"] == pytest.approx(5 / 6)
    assert odds(1, facility="naval_base")["disabled"] == pytest.approx(5 / 6) and "disabled" not in odds(1)
    assert raid("1 tac", facility="air_base", luck="dice", dice=[6, 2])["disabled"] is False
    shown = luckless("raid", "1 tac", "--odds", "--facility", "air_base", "--edition", "global", "--luck", "dice").text
    assert shown.startswith("Out of action: 55.6%")


@pytest.mark.parametrize("name", ["airfield", "harbour", "naval base"])
def test_a_base_goes_by_the_names_of_its_unit(name):
    assert odds("1 tac", facility=name)["disabled"] == pytest.approx(5 / 6 * 4 / 6)


@pytest.mark.parametrize(
    ("bombers", "keys", "why"),
    [
        (1, {"edition": "classic", "interceptors": 1}, "has no escorts or interceptors"),
        (1, {"edition": "revised", "escorts": "1 ftr"}, "do not escort"),
        ("1 tac", {}, "raid only bases"),
        ("2 ftr", {}, "aircraft that bomb"),
        (1, {"interceptors": "1 tac"}, "do not intercept"),
        (1, {"facility": "dam"}, "no facility 'dam'"),
        (1, {"edition": "1942", "facility": "air_base"}, "only one sort of target"),
    ],
)
def test_what_is_refused(bombers, keys, why):
    with pytest.raises(BadInput, match=why):
        raid(bombers, **keys)


def test_it_is_saved_whole(luckless):
    words = "2 bmr, 1 tac", "--escorts", 2, "--interceptors", "uk: 2 jets", "--facility", "air_base", "--luck", "dice"
    first = luckless("raid", *words, "--edition", "global", "--save", "a.yaml", "--json").result
    assert luckless("run", "a.yaml", "--json").result == first


def test_at_the_table_each_side_picks_its_own_casualties(luckless):
    luckless("game", "new", "war.yaml", "--edition", "global", "--luck", "dice")
    form = "Raid", "", "united kingdom", "Air base", "1 bmr, 1 tac", "uk: 1 ftr; france: 1 ftr", "1", "We count"
    fought = (
        sees("rolls 3 dice for the air battle"),
        "1",
        "france: 1 ftr",
        "1",
        "1 bmr",
        "0",
        "3",
        sees("out of action"),
    )
    play(ENTER, *form, *fought, "Record it")
    powers = luckless("game", "show", "war.yaml", "--json").result["powers"]
    assert [powers[name]["ipc_lost"] for name in ("germany", "uk", "france")] == [12, 0, 10]


@pytest.mark.parametrize("edition", ["anniversary", "1942", "global"])
@pytest.mark.parametrize("luck", ["dice", "low"])
def test_exact_odds_equal_the_slow_walk(edition, luck):
    rng = Random(f"{edition} {luck}")
    for _ in range(8):
        spec = {
            "kind": "raid",
            "edition": edition,
            "luck": luck,
            "bombers": rng.randint(1, 2),
            "aa": rng.random() < 0.8,
        }
        spec |= {"escorts": rng.randint(0, 3), "interceptors": rng.randint(0, 4)}
        spec |= {} if edition == "1942" else {"tech": rng.sample(["jets", "radar", "heavy_bombers"], 2)}
        if edition == "global":
            spec |= {"bombers": f"1 bmr, {rng.randint(0, 2)} tac", "facility": "naval_base"}
        assert_odds_equal_the_walk(spec)
