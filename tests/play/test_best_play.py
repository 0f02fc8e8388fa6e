"""Best play against a plain minimax over the engine's decisions."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from support import CASES, battle, odds
from support.plain_search import Minimax, TooLarge
from support.random_battles import EDITIONS, random_battle, random_invasion, with_a_past, with_owners

from luckless import resolve
from luckless.files.editions import edition_of
from luckless.files.values import HERE
from luckless.pipeline.building import scenario_from
from luckless.play.fight import fight, tactics_for
from luckless.play.tactics.best_play import CHOICES, TAKEN, BestPlay
from luckless.progress import GaveUp
from luckless.rules.battle.engine import ASK_EVERYTHING

ROLES = ("attacker", "defender")


def trade(result):
    return result["defender"]["ipc_lost"] - result["attacker"]["ipc_lost"]


@pytest.mark.parametrize("case", json.loads((CASES / "best.json").read_text())["luckless"])
def test_reference_values(case):
    result = battle(case["attacker"], case["defender"], best_play=True)
    assert (result["captured"], trade(result)) == (case["captured"], case["trade"])


def check(spec, choosers):
    spec = spec | {"edition": edition_of(spec["edition"], HERE)}  # read once, so that its units compare as equal
    plain = scenario_from(spec).subject
    try:
        answers, expected = Minimax(plain, choosers, most=1500).line()
    except TooLarge:
        return False
    chosen = spec | {
        role: spec[role] | {"best_play": True} for role, chooses in zip(ROLES, choosers, strict=True) if chooses
    }
    done = fight(scenario_from(chosen).subject)
    assert (list(done.answers), done.result.trade, done.proven) == (answers, expected.trade, True), chosen
    assert fight(plain, None, done.answers).consequences == done.consequences
    assert BestPlay(plain, choosers, counts_trade=False).is_sure() == expected.taken, chosen
    return bool(done.departures)


@pytest.mark.parametrize("at_sea", [False, True])
@pytest.mark.parametrize("edition", EDITIONS)
def test_the_line_is_that_of_a_plain_minimax(edition, at_sea):
    rng, departed = Random(f"{edition} {at_sea}"), 0
    for number in range(21):
        spec = with_a_past(rng, random_battle(rng, edition, most=2 if at_sea else 3, at_sea=at_sea))
        if number % 7 == 3:
            spec["defender"] = with_owners(rng, spec["defender"])
        if number % 7 == 5 and not at_sea and edition in ("classic", "revised"):
            spec["attacker"]["fly_over"] = 1
        departed += check(spec, [(True, True), (True, False), (False, True)][number % 3])
    assert departed >= 3


@pytest.mark.parametrize("edition", EDITIONS)
def test_an_invasion_is_one_game(edition):
    rng = Random(edition)
    assert sum(check(random_invasion(rng, edition, "none", 1), (True, True)) for _ in range(12))


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_bounds_never_change_a_value(edition, monkeypatch):
    """On battles that are too large for the plain search, and so close that the bounds are put to work."""
    rng, setups = Random(edition), []
    while len(setups) < 12:
        at_sea = len(setups) % 3 == 2
        operation = scenario_from(with_a_past(rng, random_battle(rng, edition, most=4 - at_sea, at_sea=at_sea))).subject
        setups += [(operation, rng.choice([0, 0, 2]) * (not at_sea))] * (
            fight(operation).rounds >= 3 and sum(len(side.stacks) for side in operation.last.lineups) <= 6
        )

    def values():
        return [BestPlay(operation, hold=hold).value(operation.start(ASK_EVERYTHING)[0]) for operation, hold in setups]

    bounded = values()
    monkeypatch.setattr("luckless.play.tactics.best_play.bounds_for", lambda *_: None)
    assert values() == bounded and 0 < sum(value > TAKEN // 2 for value in bounded) < len(bounded)


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_bounds_of_every_position_hold_its_value(edition):
    class Noting(Minimax):
        def best(self, state):
            answer, (taken, trade) = best = super().best(state)
            if state.taking and self.choosers[state.waiting.who]:
                node = search._position(state)
                assert node.low <= TAKEN * taken + trade <= node.high, (spec, self.choosers, state.health, answer)
                narrowed.append((node.low, node.high) != search._range(state))
            return best

    rng, narrowed = Random(edition), []
    for number in range(18):
        at_sea, choosers = number % 3 > 0, rng.choice([(True, True), (True, True), (True, False), (False, True)])
        spec = with_a_past(rng, random_battle(rng, edition, most=3 - at_sea, at_sea=at_sea))
        operation, hold = scenario_from(spec).subject, 0 if at_sea else rng.choice([0, 0, 2])
        search = BestPlay(operation, choosers, hold=hold)
        with suppress(TooLarge):
            Noting(operation, choosers, hold, most=800).value(operation.start(CHOICES)[0])
    assert sum(narrowed) > len(narrowed) / 4


def test_a_damaged_aircraft_need_not_be_finished_if_aa_can_do_that():
    attacker = {"units": "1 inf, 4 art, 2 ftr", "amphibious": True, "overland": "4 art", "damage": {"ftr": 5}}
    operation = scenario_from({"edition": "1942", "attacker": attacker, "defender": "2 tank, 1 bmr, aa"}).subject
    start = operation.start(CHOICES)[0]
    taken, trade = Minimax(operation).value(start)
    assert BestPlay(operation).value(start) == TAKEN * taken + trade


def test_each_departure_says_what_it_gained(luckless):
    # By its orders the defender takes 5 DP on an infantry, which falls silent. On the bomber they cost it only 1.
    result = battle("2 inf, 1 arm", {"units": "2 inf, 1 bmr", "best_play": True})
    first = result["departures"][0]
    assert battle("2 inf, 1 arm", "2 inf, 1 bmr")["captured"] and not result["captured"]
    operation = scenario_from({"attacker": "2 inf, 1 arm", "defender": "2 inf, 1 bmr"}).subject
    usual = Minimax(operation, (False, True)).value(
        operation.apply(operation.start(ASK_EVERYTHING)[0], "order of loss")[0]
    )
    assert first == {
        "round": 1, "side": "defender", "chosen": "carries 5 DP on bmr", "usual": "carries 5 DP on inf",
        "decides": usual[0], "gain": usual[1] - trade(result),
    }  # fmt: skip
    text = luckless("battle", "2 inf, 1 arm", "2 inf, 1 bmr", "--defender-best-play").text
    assert (
        "Defender In round 1 it carries 5 DP on bmr, where by its orders it carries 5 DP on inf: only so it holds"
        in text
    )


def test_a_submarines_hit_is_a_choice_if_aircraft_could_take_the_later_ones():
    # 2 DP from the submarine, then 12 from the battleships. The order of loss sinks both ships, but need not.
    armies = "1 trn, 1 sub, 2 bmr", "1 sub, 3 bb"
    spared = battle(*armies, answers=["order of loss", "submarine first", "bomber", "bomber"])
    assert spared["rounds"][0]["attacker"]["carryover"] == {"submarine": 2}
    # Answers that were stored before this was asked still fit.
    stored = battle(*armies, answers=["order of loss", "bomber", "bomber"])
    assert stored["rounds"][0]["attacker"]["carryover"] == {"transport": 2}


def test_a_search_that_is_stopped_says_so(luckless, monkeypatch):
    armies = "3 sub, 2 dd, 1 ca, 1 cv, 1 bb, 3 ftr", "3 sub, 2 dd, 1 ca, 1 cv, 2 ftr"
    ran = luckless("battle", *armies, "--edition", "global", "--best-play", "--time-limit", 1e-6)
    assert ran.status == 0 and "not proven best" in ran.text
    monkeypatch.setattr("luckless.play.tactics.best_play.MOST_STEPS", 50)
    stopped = battle(*armies, edition="global", best_play=True)
    assert stopped["proven"] is False and stopped["rounds"] == battle(*armies, edition="global")["rounds"]


def stopped_after(steps, operation, monkeypatch):
    """The fight, and the range that its search had proven for the value when it was stopped."""
    monkeypatch.setattr("luckless.play.tactics.best_play.MOST_STEPS", steps)
    search = (tactics := tactics_for(operation)).search
    root = search._position(operation.start(CHOICES)[0])
    with suppress(GaveUp):
        search.value(root.state)
    proven = root.low, root.high
    return fight(operation, tactics=tactics), proven


@pytest.mark.parametrize("at_sea", [False, True])
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_stopped_side_does_no_worse_than_the_best_line_that_it_found(edition, at_sea, monkeypatch):
    rng, mattered, tried = Random(f"stopped {edition} {at_sea}"), 0, 0
    while tried < 30:
        spec = with_a_past(rng, random_battle(rng, edition, most=3 if at_sea else 5, at_sea=at_sea))
        plain = fight(scenario_from(spec).subject)
        if plain.rounds < 2:
            continue
        for role in rng.choice([ROLES, ROLES, ROLES[:1], ROLES[1:]]):
            spec[role]["best_play"] = True
        done, (low, high) = stopped_after(rng.choice([20, 60, 200]), scenario_from(spec).subject, monkeypatch)
        got, usual = (TAKEN * each.result.taken + each.result.trade for each in (done, plain))
        assert low <= got <= high, spec
        assert "best_play" in spec["defender"] or got >= usual, spec
        assert "best_play" in spec["attacker"] or got <= usual, spec
        mattered, tried = mattered + (not done.proven and not low <= usual <= high), tried + 1
    assert mattered


class TestASearchThatIsStopped:
    ARMIES = "10 inf, 3 art, 5 tank, 3 ftr, 1 bmr", "14 inf, 2 art, 2 tank, 3 ftr, 1 aa"
    FLAGS = "--edition", "1942", "--best-play", "--luck", "none"
    SOON = *FLAGS, "--time-limit", 1e-9

    def test_keeps_the_line_that_it_found(self, luckless, monkeypatch):
        armies = "7 inf, 4 tank, 3 ftr, 2 bmr", "10 inf, 3 art, 2 tank, 1 ftr"
        best = battle(*armies, edition="1942", best_play=True)
        assert best["captured"] and not battle(*armies, edition="1942")["captured"]
        monkeypatch.setattr("luckless.play.tactics.best_play.MOST_STEPS", 300)
        stopped = battle(*armies, edition="1942", best_play=True)
        assert stopped["proven"] is False and stopped["captured"]
        low, high = re.search(
            r"trade is from (\S+) to ([-+\d]+)", luckless("battle", *armies, *self.FLAGS).text
        ).groups()
        assert int(low) <= min(trade(best), trade(stopped)) <= max(trade(best), trade(stopped)) <= int(high)

    def test_is_not_called_exact(self, luckless):
        text = luckless("odds", *self.ARMIES, *self.SOON).text
        assert "exact" not in text and "luckless (unproven)" in text and "was stopped" in text
        assert luckless("odds", *self.ARMIES, *self.SOON, "--get", "proven").out == "false\n"
        assert "not proven" in luckless("odds", *self.ARMIES, *self.SOON, "--get", "trade.mean").err

    def test_odds_have_proven_wherever_a_side_is_on_best_play(self):
        assert "proven" not in odds("3 inf", "1 inf")
        solved = odds("3 inf", "1 inf", then=[{"units": "1 inf", "best_play": True}])
        assert [each.get("proven") for each in (solved, *solved["by_luck"].values())] == [True, True, None, None]

    def test_a_time_limit_leaves_the_odds_with_dice_alone(self):
        solved = odds(*self.ARMIES, edition="1942", best_play=True, time_limit=1e-9)
        assert solved["by_luck"]["dice"] == odds(*self.ARMIES, edition="1942")["by_luck"]["dice"]

    def test_in_a_later_battle(self):
        wave = {"units": self.ARMIES[0], "best_play": True}
        assert odds("1 inf", self.ARMIES[1], then=[wave], edition="1942", time_limit=1e-9)["proven"] is False

    @pytest.mark.parametrize("defender", ["14 inf, 2 tank", "13..14 inf, 2 tank"])
    def test_in_a_grid(self, luckless, defender):
        assert "was stopped" in luckless("odds", "9..10 inf, 5 tank", defender, *self.SOON).text

    @pytest.mark.parametrize("command", ["run", "odds"])
    def test_in_a_batch(self, luckless, folder, command):
        one = {"attacker": self.ARMIES[0], "defender": self.ARMIES[1], "edition": "1942", "best_play": True}
        (folder / "two.json").write_text(
            json.dumps([one | {"time_limit": 1e-9}, {"attacker": "1 inf", "defender": "1 inf"}])
        )
        assert luckless(command, "two.json").text.count("proven") == 1

    def test_in_a_saved_fight(self, luckless):
        played = luckless("battle", *self.ARMIES, *self.SOON, "--save", "fight.yaml", "--json").result
        again = luckless("run", "fight.yaml", "--json").result
        assert (again["proven"], again["rounds"]) == (False, played["rounds"])
        assert "not proven best" in luckless("battle", "fight.yaml").text

    @pytest.mark.parametrize(
        "plan",
        [
            {"kind": "plan_attack", "from": "6 inf, 3 arm", "against": "3 inf, 1 arm, 1 ftr"},
            {"kind": "plan_split", "from": "6 inf, 3 arm", "against": ["3 inf, 1 arm, 1 ftr"]},
            {"kind": "plan_losses", "attacker": "4 inf, 3 arm", "defender": {"units": "3 inf, 1 arm, 1 ftr"}},
        ],
    )
    def test_in_a_battle_that_a_plan_judged(self, plan, monkeypatch):
        plan = plan | {"defender": plan.get("defender", {}) | {"best_play": True}}
        assert resolve(plan)["proven"] is True
        monkeypatch.setattr("luckless.play.tactics.best_play.MOST_STEPS", 3)
        assert resolve(plan)["proven"] is False


def test_a_battle_of_many_rounds():
    # The defender deals 1 DP a round and the attacker none, so the attacker leaves at once and pays 8 / 6.
    assert battle("300 trn", "1 trn", best_play=True)["attacker"]["ipc_lost"] == 1


def test_where_no_luck_is_named_it_counts_in_the_luckless_column_only():
    armies, later = ("2 inf, 1 arm", "2 inf, 1 bmr"), {"then": ["1 inf"]}
    best, plain = odds(*armies, best_play=True, **later)["by_luck"], odds(*armies, **later)["by_luck"]
    assert (best["none"]["captured"], plain["none"]["captured"], best["dice"]) == (0, 1, plain["dice"])


def test_it_is_saved_and_booked(luckless):
    luckless("game", "new", "war.yaml")
    words = "battle", "2 inf, 1 arm", "germany: 2 inf, 1 bmr", "--best-play", "--json"
    played = luckless(*words, "--save", "fight.yaml", "--game", "war.yaml").result
    assert luckless("run", "fight.yaml", "--json").result == played and played["departures"]
