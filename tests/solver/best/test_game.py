"""Best play with dice and Low Luck, against a plain expectiminimax through the engine."""

from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest
from support.plain_search import Expectiminimax, TooLarge
from support.random_battles import EDITIONS, random_battle, random_invasion, with_owners

from luckless import resolve
from luckless.errors import BadInput
from luckless.pipeline.building import scenario_from
from luckless.play.dice import Tape
from luckless.play.fight import fight, fight_session, tactics_for
from luckless.progress import UNWATCHED
from luckless.solver.best import dominance, rounds
from luckless.solver.best.played import at_best

CASES = Path(__file__).parents[2] / "cases"
COUNT = 8
CHOOSERS = (True, True), (True, True), (True, False), (False, True)
MIXED = {"edition": "1942", "luck": "dice", "attacker": "3 inf, 1 art, 1 tank, 2 ftr, 1 bmr", "defender": "5 inf, 1 ftr, 1 bmr, 1 aa"}  # fmt: skip


def on_best_play(rng, spec):
    choosers, aim = rng.choice(CHOOSERS), rng.choice(["capture", "trade"])
    sides = {role: spec[role] | {"best_play": it} for role, it in zip(("attacker", "defender"), choosers, strict=True)}
    if "fleet" not in spec and rng.random() < 0.15:
        sides["attacker"]["break_off_best"] = True
    return spec | sides | {"aim": aim, "territory_value": rng.choice([0, 0, 3, 12])}


def by_brute_force(spec, most=1_500):
    choosers = [spec[role].get("best_play", False) for role in ("attacker", "defender")]

    def worth(result):
        return result.trade + spec.get("territory_value", 0) * result.captured

    return Expectiminimax(scenario_from(spec).subject, choosers, spec.get("aim", "capture"), worth, most).value


def figures_of(spec):
    odds = resolve(spec | {"kind": "odds"})
    lost = odds.get("total") or {f"{role}_ipc_lost": odds[role]["ipc_lost"] for role in ("attacker", "defender")}
    net = lost["defender_ipc_lost"] - lost["attacker_ipc_lost"] + spec.get("territory_value", 0) * odds["captured"]
    assert odds["proven"] and sum(odds["outcomes"].values()) == pytest.approx(1)
    return odds["outcomes"]["attacker_wins"] if "cleared" in odds else odds["captured"], net


@cache
def judged(edition, draw, count):
    """Worked out once for both kernels."""
    rng, found = Random(f"{edition} {draw.__name__}"), []
    while len(found) < count:
        spec = on_best_play(rng, draw(rng, edition, rng.choice(["dice", "dice", "low"])))
        try:
            found.append((spec, by_brute_force(spec)))
        except TooLarge:
            continue
    return found


def on_land(rng, edition, luck):
    spec = random_battle(rng, edition, luck, 2, at_sea=False)
    if edition in ("classic", "revised") and rng.random() < 0.3:
        spec["attacker"]["fly_over"] = 1
    return spec


def at_sea(rng, edition, luck):
    spec = random_battle(rng, edition, luck, 2, at_sea=True)
    for role in ("attacker", "defender"):
        spec[role]["units"] = {"submarine": rng.randint(0, 2)} | spec[role]["units"]
        spec[role] |= {"lose_stranded": rng.random() < 0.2}
    return spec


def invading(rng, edition, luck):
    return random_invasion(rng, edition, luck, 1)


def with_allies(rng, edition, luck):
    spec = random_battle(rng, edition, luck, 2)
    return spec | {"defender": with_owners(rng, spec["defender"])}


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("draw", "count"), [(on_land, COUNT), (at_sea, COUNT), (invading, COUNT // 3), (with_allies, COUNT // 4)]
)
def test_it_equals_a_plain_expectiminimax(edition, draw, count, either_kernel):
    for spec, (chance, net) in judged(edition, draw, count):
        found = figures_of(spec)
        assert found[1] == pytest.approx(net, abs=1e-7), spec
        assert found[0] == pytest.approx(chance, abs=1e-9), spec


@pytest.mark.parametrize(
    "keys",
    [
        {"edition": "revised", "attacker": "2 sub, 1 dd, 1 ftr", "defender": "2 sub, 1 trn, 1 bb"},
        {"edition": "revised", "attacker": "2 sub, 1 trn, 1 ftr", "defender": "2 sub, 1 dd"},
        {"edition": "1942", "attacker": "2 sub, 2 ftr", "defender": "2 sub, 1 ca, 1 trn"},
        {"edition": "global", "attacker": "1 cv, 1 bb, 1 dd", "defender": "1 ca, 1 cv", "kamikaze": "2 on bb"},
        {"edition": "global", "attacker": "1 inf, 1 tank, 1 ftr, 1 tac, 1 bmr", "defender": "2 inf, 1 aa, 1 bmr"},
        {"edition": "revised", "attacker": "2 inf, 1 tank, 1 ftr, 1 bb", "defender": "2 inf, 1 bmr, 1 aa"},
        {"edition": "anniversary", "attacker": {"units": "1 inf, 1 art, 1 ftr, 1 bmr", "tech": "heavy_bombers"}, "defender": "2 inf, 1 tank"},
    ],
)  # fmt: skip
@pytest.mark.slow
def test_where_rules_meet(keys, either_kernel):
    spec = keys | {"luck": "dice", "best_play": True}
    expected = Expectiminimax(scenario_from(spec).subject, (True, True)).value
    assert figures_of(spec) == pytest.approx(expected, abs=1e-8)


def test_the_reference_cases(luckless, either_kernel):
    ran = luckless("run", CASES / "dice_best.jsonl")
    assert ran.status == 0 and "28 as expected" in ran.text


@pytest.mark.parametrize("edition", EDITIONS)
def test_pruning_changes_no_value(edition, monkeypatch):
    rng = Random(edition)
    specs = [on_best_play(rng, random_battle(rng, edition, rng.choice(["dice", "low"]), 4, at_sea=False)) for _ in range(COUNT)]  # fmt: skip
    pruned = list(map(figures_of, specs))
    monkeypatch.setattr(dominance, "is_proven_for", lambda setup: False)
    for spec, found in zip(specs, pruned, strict=True):
        assert found == pytest.approx(figures_of(spec), abs=1e-7), spec


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_standing_order_beats_it(edition):
    rng = Random(edition)
    for _ in range(6):
        spec, role = random_battle(rng, edition, "dice", 3), rng.choice(["attacker", "defender"])
        best = figures_of(spec | {role: spec[role] | {"best_play": True}})[0]
        for _ in range(4):
            order = {"order_of_loss": rng.sample(list(spec[role]["units"]), len(spec[role]["units"]))}
            odds = resolve(spec | {"kind": "odds", role: spec[role] | order})
            chance = odds["outcomes"]["attacker_wins"] if "cleared" in odds else odds["captured"]
            assert chance <= best + 1e-9 if role == "attacker" else chance >= best - 1e-9, spec


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("draw", [on_land, at_sea, invading])
def test_each_choice_in_a_fight_keeps_the_value(edition, draw):
    """So fights average out to the odds exactly. Half of the choices are made at random, to lead off the best line."""
    rng, count = Random(edition), 0
    while count < COUNT // 4:
        spec = on_best_play(rng, draw(rng, edition, rng.choice(["dice", "low"])))
        operation, choosers = scenario_from(spec).subject, [spec[it]["best_play"] for it in ("attacker", "defender")]
        try:
            plain = Expectiminimax(operation, choosers, spec["aim"], lambda it, s=spec: it.trade + s["territory_value"] * it.captured, 1_000)  # fmt: skip
        except TooLarge:
            continue
        count, tactics = count + 1, tactics_for(operation)
        for seed in range(8):
            session = fight_session(operation, Tape(seed), tactics=tactics)

            def choose(asked, session=session, plain=plain, spec=spec, operation=operation):
                state, best = session.state, session.default
                values = [plain.values[plain.numbers[it.key]] for it in (state, operation.apply(state, best)[0])]
                assert values[1] == pytest.approx(values[0], abs=1e-7), spec
                return rng.choice([best, rng.choice(plain.answers(state))])

            assert session.finish(choose).proven


@pytest.mark.parametrize("keys", [MIXED, MIXED | {"aim": "trade", "territory_value": 4}])
def test_seeded_battles_average_out_to_the_odds(keys):
    spec = keys | {"best_play": True}
    operation = scenario_from(spec).subject
    tactics, (chance, net) = tactics_for(operation), figures_of(spec)
    fights = [fight(operation, Tape(seed), tactics=tactics) for seed in Random(1).sample(range(10**6), 1000)]
    for expected, found in ((chance, [it.result.taken for it in fights]), (net, [it.net for it in fights])):
        assert fmean(found) == pytest.approx(expected, abs=3.5 * stdev(found) / len(found) ** 0.5)


@pytest.mark.parametrize("aim", ["capture", "trade"])
@pytest.mark.parametrize("choosers", CHOOSERS[1:])
@pytest.mark.parametrize(
    "armies", [{}, {"attacker": "2 sub, 2 dd, 1 bb, 2 ftr", "defender": "2 sub, 1 dd, 1 ca, 1 cv, 2 ftr"}]
)
def test_a_bracket_holds_the_value(aim, choosers, armies, monkeypatch):
    spec = MIXED | armies | {"aim": aim}
    spec |= {role: {"units": spec[role], "best_play": it} for role, it in zip(("attacker", "defender"), choosers, strict=True)}  # fmt: skip
    operation = scenario_from(spec).subject
    exact = at_best(operation, UNWATCHED)
    attack, defence = (len(side.positions) for side in exact.stages.game(0, operation.first).rounds.sides)
    for most_pairs in (attack * defence - 1, 1):
        monkeypatch.setattr(rounds, "MOST_PAIRS", most_pairs)
        odds = resolve(spec | {"kind": "odds"})
        assert odds["proven"] is False
        assert odds["bracket"]["low"] - 1e-9 <= exact.worth.by(aim) <= odds["bracket"]["high"] + 1e-9
        if most_pairs > 1 and all(choosers) and armies:
            assert odds["bracket"]["high"] - odds["bracket"]["low"] < (10 if aim == "trade" else 0.1)


def test_a_battle_that_is_too_large_is_fought_by_the_orders_and_says_so(luckless, monkeypatch):
    monkeypatch.setattr(rounds, "MOST_PAIRS", 1)
    words = MIXED["attacker"], MIXED["defender"], "--edition", "1942", "--luck", "dice"
    best, usual = (luckless("battle", *words, "--seed", 4, "--json", *more).result for more in (["--best-play"], []))
    assert best["proven"] is False and best["rounds"] == usual["rounds"]
    assert "Not exact" in luckless("odds", *words, "--best-play").text


def test_luckless_has_one_aim():
    with pytest.raises(BadInput, match="puts the capture first"):
        resolve(MIXED | {"luck": "none", "best_play": True, "aim": "trade"})


def test_best_play_counts_with_luck_only_where_that_or_an_aim_is_named():
    spec = {key: value for key, value in MIXED.items() if key != "luck"} | {"kind": "odds"}
    best, usual = (resolve(spec | {"luck": "dice"} | keys)["captured"] for keys in ({"best_play": True}, {}))
    assert best != usual == resolve(spec | {"best_play": True})["by_luck"]["dice"]["captured"]
    assert resolve(spec | {"best_play": True, "aim": "capture"})["by_luck"]["dice"]["captured"] == best
    assert resolve(spec | {"best_play": True, "aim": "trade"})["by_luck"].keys() == {"low", "dice"}
