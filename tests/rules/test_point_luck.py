from collections import Counter
from itertools import product
from random import Random

import pytest

from luckless import resolve

SECTIONS = {1: ["1234", "3456"], 2: ["123", "456"], 3: ["12", "34", "56"]}


def card(**keys):
    return resolve({"kind": "point_luck", "attack": "bombers", "seed": 1, **keys})


def splits(target):
    sections = len(SECTIONS[min(target, 3)])
    return [split for split in product(range(target + 1), repeat=sections) if sum(split) == target]


def count_all_216(placement, attacks, hit):
    target, lost = sum(placement), Counter()
    for roll in product("123456", repeat=3):
        hits = [sum(face in section for face in roll[:attacks]) for section in SECTIONS[min(target, 3)]]
        destroyed = sum(
            min(units, n) if hit == "one" else units * bool(n) for units, n in zip(placement, hits, strict=True)
        )
        lost[min(target, destroyed + max(0, attacks - 3))] += 1
    return [lost[k] for k in range(target + 1)]


def test_odds_match_a_count_over_all_216_rolls():
    rng = Random(1)
    for _ in range(300):
        target, units, hit = rng.randint(1, 7), rng.randint(1, 7), rng.choice(["section", "one"])
        placement, stop = rng.choice(splits(target)), rng.randint(0, 8)
        odds = card(units=units, target=target, placement=placement, stop_after=stop, house_rules={"hit": hit})["odds"]
        assert [216 * chance for chance in odds] == pytest.approx(count_all_216(placement, min(units, stop), hit))
        assert sum(odds) == pytest.approx(1)


@pytest.mark.parametrize("hit", ["section", "one"])
def test_the_default_placement_is_the_best_of_all(hit):
    def rank(placement, attacks):
        ways = count_all_216(placement, attacks, hit)
        return ways[-1], sum(k * count for k, count in enumerate(ways)), max(placement) - min(placement)

    for target, attacks in product(range(1, 8), range(1, 6)):
        chosen = card(units=attacks, target=target, house_rules={"hit": hit})["placement"]
        assert rank(chosen, attacks) == min(rank(split, attacks) for split in splits(target))


def test_three_dice_at_three_units():
    assert [card(units=3, target=3, placement=p)["odds"][3] for p in ([3, 0, 0], [1, 1, 1])] == [19 / 27, 6 / 27]


def test_a_battleship_that_used_every_move_rolls_nothing():
    result = card(attack="battleship", units=2, moves=2, target=2)
    assert (result["attacks"], result["rolls"], result["odds"]) == (0, [], [1, 0, 0])
    assert "seed" not in result


def test_victory_points_need_a_ship():
    keys = {"units": 1, "target": 2, "placement": [1, 1]}
    assert [card(**keys, **more)["victory_points"] for more in ({"ship": True}, {"attack": "interception"}, {})] == [
        1,
        0,
        None,
    ]


def test_the_printed_seed_replays(luckless):
    command = ["point-luck", "--attack", "bombers", "--units", 3, "--target", 9]
    first = luckless(*command, "--json").result
    assert luckless(*command, "--seed", first["seed"], "--json").result == first
    assert "Seed 5" in luckless(*command, "--seed", 5).out


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--attack bombers --units 3 --target 3 --placement 1,1,2", ["--placement", "add up", "1,1,1"]),
        ("--attack bombers --units 3 --target 2 --placement 1,1,0", ["2 sections"]),
        ("--attack bombers --units 3 --target 3 --placement 4,-1,0", ["add up"]),
        ("--attack bombers --units 3 --target 3 --dice 1,7", ["--dice", "7", "1 to 6"]),
        ("--attack bombers --units 3 --target 3 --placement 1,1,1 --dice 1", ["too few dice"]),
        ("--attack battleship --units 4 --target 3", ["1 to 3"]),
        ("--attack battleship --units 2 --moves 3 --target 3", ["--moves"]),
        ("--attack bombers --units 2 --moves 1 --target 3", ["battleship"]),
        ("--attack bomber --units 2 --target 3", ["did you mean bombers"]),
        ("--attack bombers --units 2", ["--target", "missing"]),
        ("--attack bombers --units 2 --target 501", ["500"]),
    ],
)
def test_bad_attacks(luckless, flags, words):
    assert luckless("point-luck", *flags.split()).refused(*words)


def test_the_card_is_not_used_for_armed_fighters(luckless):
    ran = luckless("point-luck", "--attack", "armed_fighters")
    assert ran.status == 0 and "not used" in ran.text and "base game" in ran.text and "Seed" not in ran.text
