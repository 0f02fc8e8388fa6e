import json
from collections import Counter, defaultdict
from functools import cache
from random import Random

import pytest
from support import CASES, battle, odds
from support.random_battles import EDITIONS, random_battle, with_counted_orders
from support.slow_walk import walk, walk_with_rounds

from luckless import BadInput, resolve
from luckless.pipeline.building import scenario_from
from luckless.play.dice import Tape
from luckless.play.fight import fight
from luckless.report.words import percent
from luckless.rules.editions.edition import BUILT_IN
from luckless.solver import forward
from luckless.solver.kernel import kernel_numpy, kernels

ROLES = ("attacker", "defender")


def cases(name):
    return [json.loads(line) for line in (CASES / name).read_text().splitlines()]


def close(expected):
    return pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("name", "count"), [("odds_classic.jsonl", 60), ("odds_1942.jsonl", 48)])
def test_the_reference_odds(luckless, either_kernel, name, count):
    assert [result["mismatches"] for result in luckless("run", CASES / name, "--json").results] == [[]] * count


@pytest.mark.parametrize("name", ["odds_classic.jsonl", "odds_1942.jsonl"])
def test_simulation_through_the_engine_agrees_with_the_reference_odds(name):
    battles, tape, squares, compared = 300, Tape(seed=1), 0, 0
    for case in cases(name):
        setup = scenario_from(case | {"kind": "battle"}).subject
        seen = Counter(fight(setup, tape).result.outcome for _ in range(battles))
        for outcome, chance in case["expect"]["outcomes"].items():
            error, deviation = seen[outcome] - battles * chance, max(0, battles * chance * (1 - chance)) ** 0.5
            assert abs(error) <= 4.5 * deviation + 1, case["name"]
            if deviation > 2:
                squares, compared = squares + (error / deviation) ** 2, compared + 1
    assert squares / compared < 1.5  # a small bias in every case would show here


@pytest.mark.parametrize("luck", ["low", "dice"])
@pytest.mark.parametrize("edition", EDITIONS)
def test_the_solver_equals_the_slow_walk(edition, luck):
    rng = Random(f"{edition} {luck}")
    for _ in range(45):
        spec = random_battle(rng, edition, luck, most=2)
        while luck == "dice" and sum(sum(spec[role]["units"].values()) for role in ROLES) > 8:  # or the walk crawls
            spec = random_battle(rng, edition, luck, most=2)
        assert_equals_the_slow_walk(spec)


@pytest.mark.parametrize("luck", ["low", "dice"])
@pytest.mark.parametrize("edition", BUILT_IN[1:])
def test_the_same_where_submarines_aircraft_and_one_sides_destroyer_meet(edition, luck, either_kernel):
    rng = Random(f"{edition} {luck}")
    for _ in range(14):
        most = 2 if luck == "dice" else 4
        fleets = [
            {"submarine": rng.randint(1, most), "fighter": rng.randint(0, most)},
            {"submarine": rng.randint(1, 2), "destroyer": 1, rng.choice(["battleship", "carrier", "transport"]): 1},
        ]
        rng.shuffle(fleets)
        sides = [
            {"units": fleet, "order_of_loss": rng.sample(list(fleet), 2), "spare_carriers": rng.random() < 0.5}
            for fleet in fleets
        ]
        sides[0] |= rng.choice([{}, {"break_off_after": 2}, {"save_transports": True}])
        assert_equals_the_slow_walk({"attacker": sides[0], "defender": sides[1], "edition": edition, "luck": luck})


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_same_with_counts_in_the_order_of_loss_and_stranded_aircraft(edition, either_kernel):
    rng = Random(edition)
    for number in range(30):
        spec = with_counted_orders(rng, random_battle(rng, edition, "low" if number % 3 else "none", most=3))
        assert_equals_the_slow_walk(spec)


def assert_the_details_agree(solved, endings, rounds):
    def chance_that(holds):
        return close(sum(chance for result, chance in endings if holds(result)))

    setup, exact, if_taken = endings[0][0].setup, defaultdict(float), defaultdict(float)
    taken = sum(chance for result, chance in endings if result.taken)
    for result, chance in endings:
        exact[tuple(frozenset(side.survivors.items()) for side in result.sides)] += chance
        for name, count in result.sides[0].survivors.items() if result.taken else ():
            if_taken[name] += count * chance / taken
    assert solved["mean_rounds"] == close(rounds)
    assert solved["left_if_taken"] == pytest.approx(if_taken, abs=1e-7)
    assert [each["chance"] for each in solved["likeliest"]] == close(sorted(exact.values(), reverse=True)[:5])
    for each in solved["likeliest"]:
        assert each["chance"] == close(exact[tuple(frozenset(each[role].items()) for role in ROLES)])
    ships = [name for name, unit in setup.edition.units.items() if unit.kind == "sea"]
    for role, name in enumerate(ROLES):
        left = defaultdict(float)
        for result, chance in endings:
            units, cargo = result.sides[role].on_the_map()
            left[str(sum(units.values()) - sum(cargo.values()))] += chance
        assert solved[name]["units_left"] == close(left)
        own = [ship for ship in ships if ship in setup.armies[role].units and setup.at_sea]
        assert solved[name].get("sunk", {}) == {
            ship: chance_that(lambda result: ship not in result.sides[role].survivors)  # noqa: B023 (called at once)
            for ship in own
        }
    if setup.at_sea:
        surface = {ship for ship in ships if not setup.edition.units[ship].submarine}
        assert solved["cleared"] == chance_that(lambda result: surface.isdisjoint(result.sides[1].survivors))


@cache
def walked(spec_as_json):
    """Worked out once for both kernels."""
    return walk_with_rounds(scenario_from(json.loads(spec_as_json)).subject)


def assert_equals_the_slow_walk(spec):
    solved, (endings, rounds) = resolve(spec | {"kind": "odds"}), walked(json.dumps(spec))
    assert_the_details_agree(solved, endings, rounds)
    outcomes, trade = dict.fromkeys(solved["outcomes"], 0), defaultdict(float)
    for result, chance in endings:
        outcomes[result.outcome] += chance
        trade[str(result.trade)] += chance
    assert solved["outcomes"] == close(outcomes), spec
    assert solved["captured"] == close(sum(chance * result.captured for result, chance in endings))
    assert {key: solved["trade"]["chances"][key] for key in trade} == close(trade)
    for role, name in enumerate(ROLES):
        survivors = defaultdict(float)
        for result, chance in endings:
            for unit, count in result.sides[role].survivors.items():
                survivors[unit] += count * chance
        assert solved[name]["survivors"] == close(survivors)
        assert solved[name]["ipc_lost"] == close(
            sum(chance * result.sides[role].ipc_lost for result, chance in endings)
        )


@pytest.mark.parametrize("edition", BUILT_IN)
def test_chances_sum_to_1_less_no_more_than_the_error_bound(edition):
    rng = Random(edition)
    for _ in range(30):
        spec = random_battle(rng, edition, most=7)
        del spec["luck"]
        for solved in resolve(spec | {"kind": "odds"})["by_luck"].values():
            assert -1e-12 < 1 - sum(solved["outcomes"].values()) < solved["error_bound"] + 1e-12 < 1e-9, spec


@pytest.mark.parametrize("name", ["land80", "land80aa", "sea20"])
def test_both_kernels_give_the_same_numbers_when_they_prune(monkeypatch, name):
    if kernels.kernel is kernel_numpy:
        pytest.skip("installed without a compiler")
    (case,) = (case for case in cases("speed.jsonl") if case["name"] == name)
    compiled = resolve(case)
    monkeypatch.setattr(kernels, "kernel", kernel_numpy)
    other = resolve(case)
    bound = compiled["error_bound"] + other["error_bound"]
    assert 0 < bound < 1e-10
    assert compiled["outcomes"] == pytest.approx(other["outcomes"], abs=bound)
    assert compiled["attacker"]["ipc_lost"] == pytest.approx(other["attacker"]["ipc_lost"], abs=1000 * bound)


@pytest.mark.parametrize("luck", ["low", "dice"])
@pytest.mark.parametrize(
    ("attacker", "defender"),
    [("25 inf, 9 art, 3 bmr", "7 inf"), ("3 inf, 1 ftr", "30 inf, 4 ftr"), ("11 inf, 6 art, 5 ftr", "19 inf, 2 aa")],
)
def test_both_kernels_give_the_same_numbers_where_a_side_is_outgunned(monkeypatch, attacker, defender, luck):
    for more in ({}, {"break_off_after": 2}, {"break_off_at": 3}):
        first = odds({"units": attacker} | more, defender, edition="1942", luck=luck)
        with monkeypatch.context() as patch:
            patch.setattr(kernels, "kernel", kernel_numpy)
            other = odds({"units": attacker} | more, defender, edition="1942", luck=luck)
        assert first["mean_rounds"] == close(other["mean_rounds"])
        assert first["trade"]["chances"] == close(other["trade"]["chances"])


def test_a_tighter_bound_is_kept_by_solving_again():
    setup = scenario_from({"attacker": "60 inf", "defender": "40 inf", "luck": "dice"}).subject.first
    assert (
        forward.solve(setup, {setup.health: 1}, bound=1e-13).dropped
        <= 1e-13
        < forward.solve(setup, {setup.health: 1}).dropped
    )


def test_known_1942_figures():
    def wins(attacker, defender):
        return round(100 * odds(attacker, defender, edition=1942, luck="dice")["outcomes"]["attacker_wins"], 1)

    assert list(odds("1 inf", "1 inf", edition=1942, luck="dice")["outcomes"].values())[:3] == close(
        [0.25, 0.625, 0.125]
    )
    assert wins({"units": "2 inf, 2 art", "order_of_loss": ["art"]}, "3 inf") == 68.2
    assert wins("1 inf, 3 bb", "3 inf") == 1.4


def test_luckless_odds_are_the_battle():
    rng = Random(1)
    for _ in range(100):
        spec = random_battle(rng)
        spec["defender"]["cash"] = rng.randint(0, 8)
        fought, solved = resolve(spec), resolve(spec | {"kind": "odds"})
        assert (solved["outcomes"][fought["outcome"]], solved["captured"]) == (1, fought["captured"])
        for role in ROLES:
            assert (solved[role]["ipc_lost"], solved[role]["survivors"]) == (
                fought[role]["ipc_lost"],
                fought[role]["survivors"],
            )


def test_a_second_wave_and_a_counter_on_paper():
    # One infantry against one: 1/4 takes it, 5/8 fails, and 1/8 empties it for the second to walk in.
    solved = odds("1 inf", "1 inf", luck="dice", then=["1 inf"], counter="1 inf")
    held = 1 / 4 + 5 / 8 * 1 / 4 + 1 / 8
    assert [wave["held"] for wave in solved["waves"]] == close([1 / 4, held])
    assert solved["waves"][1]["attacker_ipc_lost"] == close(3 * 3 / 4 * (1 + 5 / 8))
    assert solved["waves"][1]["defender_ipc_lost"] == close(3 * 3 / 8 * (1 + 5 / 8))
    assert (solved["counter"]["fought"], solved["counter"]["held"]) == close((held, held * 3 / 4))


@pytest.mark.parametrize("luck", ["none", "low", "dice"])
@pytest.mark.parametrize(
    ("edition", "first", "defence", "second", "counter"),
    [
        ("classic", "2 inf, 1 ftr", "2 inf, aa", "1 arm, 1 bmr", "1 inf, 1 ftr"),
        ("1942", "1 inf, 1 art, 1 ftr", "2 inf, aa", "2 tanks, 1 ftr", "2 inf"),
        ("global", "2 subs, 1 bmr", "1 bb, 1 dd", "1 bb, 1 ftr", "1 sub, 1 ca"),
        ("1942", "2 subs, 1 bmr", "1 bb, 1 dd", "1 bb, 1 ftr", "1 sub, 1 ca"),
    ],
)
def test_waves_equal_one_battle_after_another(edition, first, defence, second, counter, luck):
    gun = {"aa_gun": 1} if edition == "classic" else {}

    def endings(attacker, defender):
        setup = scenario_from({"attacker": attacker, "defender": defender, "edition": edition, "luck": luck}).subject
        return walk(setup)

    def left(side, *leave):
        units = {name: count for name, count in side.survivors.items() if name not in leave} | gun
        return {"units": units, "first_hits": side.remains().first_hits if edition == "global" else {}}

    taken, lost = [], [0, 0]
    for result, chance in endings(first, defence):
        fights = [(result, chance)]
        if not result.taken:
            fights += [(later, chance * part) for later, part in endings(second, left(result.sides[1]))]
        taken += [fought for fought in fights if fought[0].taken]
        lost = [lost[role] + sum(p * fought.sides[role].ipc_lost for fought, p in fights) for role in (0, 1)]
    held = 0
    for result, chance in taken:
        holders = left(result.sides[0], "bomber", "fighter")  # none of these fleets has a deck
        held += chance * sum(part for reply, part in endings(counter, holders) if not reply.taken)
    solved = odds(first, defence, edition=edition, luck=luck, then=[second], counter=counter)
    wave = solved["waves"][1]
    assert [wave["held"], wave["attacker_ipc_lost"], wave["defender_ipc_lost"]] == close(
        [sum(p for _, p in taken), *lost]
    )
    assert solved["counter"]["held"] == close(held)


def test_a_round_count_that_is_never_reached_changes_nothing():
    late = odds({"units": "5 inf", "break_off_after": 10**9}, "4 inf", luck="dice")
    assert late["outcomes"] == close(odds("5 inf", "4 inf", luck="dice")["outcomes"])


def test_too_large_is_refused_or_sampled_on_request(luckless):
    with pytest.raises(BadInput, match="--sample"):
        odds("5000 inf", "4000 inf", luck="dice")
    ran = luckless("odds", "3000 inf", "1000 inf", "--luck", "dice", "--sample", 25, "--seed", 1)
    assert "Sampled from 25 battles: a chance is within 19.6 points" in ran.text and "100%" not in ran.text
    sampled = odds("1 inf", "1 inf", luck="dice", sample=2500, seed=1)
    assert sampled["outcomes"]["defender_wins"] == pytest.approx(0.625, abs=2 * sampled["margin"])


def test_only_certainty_prints_as_0_or_100(luckless, either_kernel):
    assert [percent(*pair) for pair in ((0, 1), (1, 0), (1e-30, 1), (1, 1e-30), (0.25, 0.75))] == [
        "0%",
        "100%",
        "<0.1%",
        ">99.9%",
        "25.0%",
    ]
    assert "Attacker wins 100% 100% >99.9%" in luckless("odds", "40 arm", "1 inf").text
    assert "Attacker wins 100% 100% >99.9%" in luckless("odds", "2000 arm", "1 inf").text
    assert "Attacker wins 100% 100% 100%" in luckless("odds", "50 ftr", "50 subs").text


def test_side_by_side(luckless):
    ran = luckless("odds", "6 inf, 2 arm, 1 ftr vs 6 inf, aa", "--then", "3 inf", "--counter", "3 arm", "--details")
    assert "Luckless Low Luck Dice" in ran.text and "####" in ran.out and "Still held after the counter" in ran.text
    assert max(map(len, ran.out.splitlines())) <= 80
    result = odds("6 inf", "3 inf")
    assert list(result["by_luck"]) == ["none", "low", "dice"]
    assert result["attacker"]["ipc_lost"] == battle("6 inf", "3 inf")["attacker"]["ipc_lost"]
