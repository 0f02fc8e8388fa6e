"""What the pages say of the choice of casualties with luck."""

import json
import re
import shlex
from random import Random

import pytest
from support.random_battles import random_battle

from luckless import resolve
from luckless.odds import casualties

MOSCOW = "30 inf, 8 art, 10 mech, 12 tank, 6 ftr, 5 tac, 3 bmr", "55 inf, 4 art, 3 tank, 8 ftr, 2 aa"
BETTER = re.compile(r"Better casualties by the (\w+) \w+ the \w+ with dice from (\S+)% to (\S+)%[^:]*: (.*?)(?= Better| --details|$| Aircraft)")  # fmt: skip
SMALL = "1 inf, 1 tank, 2 ftr, 1 bmr", "3 inf, 1 ftr, 1 bmr", "--edition", "1942"


def chance_in(odds):
    return odds["outcomes"]["attacker_wins"] if "cleared" in odds else odds["captured"]


@pytest.mark.parametrize("words", [SMALL, (*MOSCOW, "--edition", "global"), ("2 sub, 1 dd, 1 cv, 2 ftr", "2 sub, 1 ca, 1 ftr", "--edition", "global")])  # fmt: skip
def test_what_it_says_to_type_gives_the_chance_that_it_names(luckless, words):
    said = BETTER.findall(luckless("odds", *words, "--luck", "dice").text)
    assert said
    for _, before, after, flags in said:
        plain, better = (
            luckless("odds", *words, "--luck", "dice", "--json", *it).result for it in ((), shlex.split(flags))
        )
        assert [f"{100 * chance_in(it):.1f}" for it in (plain, better)] == [before, after]


@pytest.mark.parametrize("edition", ["classic", "1942", "global"])
def test_it_speaks_just_when_best_play_moves_the_chance_by_two_points(luckless, edition):
    rng = Random(edition)
    for _ in range(12):
        spec = random_battle(rng, edition, "dice", 2) | {"kind": "odds"}
        for role in ("attacker", "defender"):  # each round that an order names takes a share of the check's effort
            spec[role].pop("withdraw_subs_after", None)
        plain, best = chance_in(resolve(spec)), {}
        for role in ("attacker", "defender"):
            best[role] = chance_in(resolve(spec | {role: spec[role] | {"best_play": True}}))
        text = luckless("run", "-", "--details", stdin=json.dumps(spec)).text
        assert {it for it in best if f"casualties by the {it}" in text} == {it for it in best if abs(best[it] - plain) >= 0.02}, spec  # fmt: skip


@pytest.mark.parametrize("aim", [(), ("--aim", "trade")])
def test_an_attacker_that_breaks_off_at_best_is_told_of_the_net(luckless, aim):
    words = (
        "2 ftr, 1 bmr, 2 tac, 2 sub",
        "1 bb, 2 ca, 1 ftr",
        "--edition",
        "global",
        "--luck",
        "dice",
        "--break-off-best",
    )
    words += "--threat", "4 ftr", *aim
    pattern = r"by the (\w+) \w+ the net with dice from (\S+) to (\S+?)[ ,].*?win (\S+)%: (.*?)(?= Better| --details| Aircraft| Advice)"  # fmt: skip
    said = re.findall(pattern, luckless("odds", *words, "--details").text)
    assert said
    for role, before, after, chance, flags in said:
        plain, better = (luckless("odds", *words, "--json", *it).result for it in ((), shlex.split(flags)))
        assert [f"{plain['net']:+.1f}", f"{better['net']:+.1f}", f"{100 * chance_in(better):.1f}"] == [
            before,
            after,
            chance,
        ]
        assert (better["net"] > plain["net"]) == (role == "attacker")


def test_json_and_batches_skip_the_check(luckless, monkeypatch):
    monkeypatch.delattr(casualties, "better_casualties")
    assert luckless("odds", *SMALL, "--json").status == 0
    assert luckless("odds", "-", stdin='{"attacker": "1 inf, 1 ftr", "defender": "1 inf"}\n' * 2).status == 0


def test_a_plan_says_the_same_of_its_force(luckless):
    words = "--from", "1 inf, 3 ftr", "--against", "2 inf", "--luck", "dice", "--chance", 20
    assert "Better casualties by the attacker" in luckless("plan", "attack", *words).text


@pytest.mark.parametrize("words", [SMALL, ("3 inf, 2 art, 2 ftr", "4 inf, 1 bmr, 1 aa", "--edition", "1942")])
def test_the_plain_order_costs_what_the_advice_says(luckless, words):
    text = luckless("odds", *words, "--luck", "dice", "--best-play").text
    order, kept, rest = re.search(r"Attacker Lose ([\w, ]+)(?:; keep (\d) ground units? to the last)?\. (.*?) Defender", text).groups()  # fmt: skip
    flags = "--attacker-order", order, "--keep-land-units", kept or 0, "--defender-best-play"
    best, plain = (luckless("odds", *words, "--luck", "dice", "--json", *it).result for it in (["--best-play"], flags))
    cost = re.search(r"costs (\S+) points", rest)
    assert float(cost[1] if cost else 0) == round(100 * (best["captured"] - plain["captured"]), 1)
