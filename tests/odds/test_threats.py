"""A threat, against a plain walk through both battles."""

from functools import cache
from random import Random

import pytest
from support.plain_search import Expectiminimax, Minimax, TooLarge, with_break_offs
from support.random_battles import EDITIONS, next_edition, random_battle, random_invasion
from support.slow_walk import walk

from luckless import resolve
from luckless.errors import BadInput
from luckless.pipeline.building import scenario_from
from luckless.rules.operation.operation import as_battle

STRAFE = "6 inf, 2 art, 3 tank, 2 ftr", "2 inf", "--edition", "1942", "--territory-value", "2"
STACK = "12 inf, 4 art, 6 tank, 3 ftr"


def worth_under(spec):
    """Return what gives the net of a result, and what gives the threat's gain."""
    value, threat = spec.get("territory_value", 0), scenario_from(spec).subject.last.armies[0].threat.army

    @cache
    def reply(sides, setup_is_at_sea):
        chance, trade = with_break_offs(battles[sides], 0 if setup_is_at_sea else value)
        return max(0, trade + (0 if setup_is_at_sea else value) * chance)

    def gain(result):
        if not result.taken:
            return 0
        battles[result.sides[0]] = as_battle(result.next_battle(threat))
        return reply(result.sides[0], result.setup.at_sea)

    battles = {}
    return lambda result: result.trade + value * result.captured - gain(result), gain


def threatened(rng, edition, luck, is_an_invasion=False):
    edition = next_edition(edition, rng)
    while True:
        spec = random_invasion(rng, edition, luck, 1) if is_an_invasion else random_battle(rng, edition, luck, 2)
        at_sea = scenario_from(spec).subject.last.at_sea
        spec |= {"threat": random_battle(rng, edition, luck, 2, at_sea)["attacker"]["units"]}
        spec |= {"territory_value": rng.choice([0, 2, 9])}
        try:
            scenario_from(spec)
        except BadInput:  # ships with nothing to land
            continue
        return spec


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("luck", ["none", "low", "dice"])
def test_the_net_and_how_often_it_strikes_back(edition, luck):
    rng = Random(f"{edition} {luck}")
    for number in range(6):
        spec = threatened(rng, edition, luck, is_an_invasion=number == 0)
        (net, gain), ways, odds = worth_under(spec), walk(scenario_from(spec).subject), resolve(spec | {"kind": "odds"})
        assert odds["net"] == pytest.approx(sum(chance * net(result) for result, chance in ways), abs=1e-7), spec
        often = sum(chance for result, chance in ways if gain(result) > 1e-9)
        assert odds["threat"]["strikes_back"] == pytest.approx(often, abs=1e-9), spec
        assert luck != "none" or resolve(spec)["net"] == odds["net"]


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("keys", [{"break_off_best": True}, {"best_play": True}])
def test_whatever_aims_at_the_trade_aims_at_the_net(edition, keys):
    rng, count = Random(f"{edition} {keys}"), 0
    while count < 4:
        spec = threatened(rng, edition, rng.choice(["low", "dice"] + ["none"] * ("best_play" not in keys)))
        spec |= {"attacker": spec["attacker"] | keys, "aim": rng.choice(["capture", "trade"])}
        choosers = "best_play" in keys, False
        try:
            _, net = Expectiminimax(scenario_from(spec).subject, choosers, spec["aim"], worth_under(spec)[0], 800).value
        except TooLarge:
            continue
        count += 1
        assert resolve(spec | {"kind": "odds"})["net"] == pytest.approx(net, abs=1e-7), spec


@pytest.mark.parametrize("edition", ["classic", "1942"])
def test_luckless_best_play_wants_the_capture_and_then_the_net(edition):
    class ByTheNet(Minimax):
        def value(self, state):
            result = getattr(state.waiting, "result", None)
            return (result.taken, net(result)) if result else super().value(state)

    rng = Random(edition)
    for _ in range(5):
        spec = threatened(rng, edition, "none") | {"best_play": True}
        net, found = worth_under(spec)[0], resolve(spec)
        assert found["net"] == net(ByTheNet(scenario_from(spec).subject).line()[1]), spec


def test_it_attacks_whichever_wave_took_the_place():
    spec = {"kind": "odds", "luck": "none", "attacker": "1 inf", "defender": "1 inf", "then": ["2 arm"]}
    plain, odds = resolve(spec), resolve(spec | {"threat": "12 inf", "territory_value": 3})
    reply = resolve({"attacker": "12 inf", "defender": "2 arm"})
    gain = reply["defender"]["ipc_lost"] - reply["attacker"]["ipc_lost"] + 3
    last = plain["waves"][-1]
    assert (last["held"], reply["captured"], odds["threat"]) == (1, True, {"strikes_back": 1, "gain": gain})
    assert odds["net"] == last["defender_ipc_lost"] - last["attacker_ipc_lost"] + 3 - gain


def test_the_page_has_the_net_and_advises_leaving_before_the_capture(luckless):
    text = luckless("odds", *STRAFE, "--threat", STACK, "--luck", "dice", "--break-off-best").text
    assert "Net: -22.5 with dice" in text and "The threat strikes back" in text
    assert "After round 1, retreat unless the battle is over." in text
    assert "After round 1" not in luckless("odds", *STRAFE, "--luck", "dice", "--break-off-best").text


def test_a_table_of_threats_shows_the_net(luckless):
    words = "odds", "3 inf, 2 ftr", "2 inf", "--luck", "dice", "--threat"
    table = luckless(*words, "2..6 by 4 inf").text
    assert all(f"{luckless(*words, it, '--json').result['net']:+.1f}" in table for it in ("2 inf", "6 inf"))


def test_a_saved_fight_keeps_its_threat_and_aim(luckless):
    words = *STRAFE, "--threat", STACK, "--luck", "dice", "--best-play", "--aim", "trade", "--seed", 5, "--json"
    first = luckless("battle", *words, "--save", "fight.yaml").result
    again = luckless("battle", "fight.yaml", "--json").result
    assert (again["net"], again["rounds"]) == (first["net"], first["rounds"])


@pytest.mark.parametrize(
    ("threat", "why"), [("2 sub", "--threat"), ("2 inf --best-play", "order of loss"), ("2 infx", "--threat")]
)
def test_a_bad_threat_is_refused_even_if_its_turn_never_comes(luckless, threat, why):
    assert luckless("odds", "1 inf", "9 inf", "--threat", threat).refused(why)
    assert luckless("plan", "strafe", "--from", "1 inf", "--against", "9 inf", "--threat", threat).refused(why)
