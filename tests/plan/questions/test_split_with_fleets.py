"""Splits in which some targets are invaded, against every way to share the pool."""

import shlex
from itertools import product
from math import prod
from random import Random

import pytest
from support import words_of
from support.plain_search import Minimax
from support.pools import subforces
from support.random_battles import WITH_AA

from luckless import BadInput, resolve
from luckless.pipeline.building import scenario_from
from luckless.rules.counts import added, without
from luckless.rules.editions.edition import BUILT_IN, built_in

FLEETS = [
    {},
    {"fleet": "1 trn (2 inf), 1 bb"},
    {"fleet": "1 trn (1 inf)"},
    {"fleet": "1 trn (1 arm), 1 bb", "enemy_fleet": "1 trn"},
    {"fleet": "1 trn (2 inf)", "enemy_fleet": "1 bb"},
]


def a_split(rng, most):
    pool = {"infantry": rng.randint(1, most), "tank": rng.randint(0, most - 1), "fighter": 1}
    defenders = ["1 inf", "1 inf, aa", "2 inf", "1 inf, 1 arm"]
    targets = [{"defender": rng.choice(defenders)} | rng.choice(FLEETS[least:]) for least in (0, 1)]
    rng.shuffle(targets)
    asked = {"kind": "plan_split", "from": pool, "against": [target["defender"] for target in targets]}
    asked |= {key: [target.get(key, "none") for target in targets] for key in ("fleet", "enemy_fleet")}
    return asked, pool, targets


def ways_to_share(pool, targets, value):
    """Yield each choice of a force and its value for every target, None where the target is left alone."""
    each = [
        [None, *((force, value(target | {"attacker": force or "none"})) for force in subforces(pool) if force or "fleet" in target)]
        for target in targets
    ]  # fmt: skip
    for shares in product(*each):
        if not without(added(*(share[0] for share in shares if share)), pool):
            yield shares


@pytest.mark.parametrize("best_play", [False, True])
@pytest.mark.parametrize("edition", WITH_AA)
def test_luckless(edition, best_play):
    def loss_ashore(battle):
        """None if the place is not taken."""
        if best_play:
            result = Minimax(scenario_from(battle | {"edition": edition}).subject).line()[1]
            return result.sides[0].ipc_lost if result.taken else None
        result = resolve(battle | {"edition": edition})
        return result["attacker"]["ipc_lost"] if result["captured"] else None

    rng, invaded = Random(edition), 0
    for _ in range(3 if best_play else 8):
        asked, pool, targets = a_split(rng, 2 if best_play else 4)
        ranks = []
        for shares in ways_to_share(pool, targets, loss_ashore):
            sent = {number: share for number, share in enumerate(shares) if share}
            if all(loss is not None for _, loss in sent.values()):
                cost = sum(built_in(edition).cost(force) for force, _ in sent.values())
                ranks.append((-len(sent), list(sent), sum(loss for _, loss in sent.values()), cost))
        plan = resolve(asked | {"edition": edition, "best_play": best_play})
        taken = [number for number, battle in enumerate(plan["battles"]) if battle["force"] is not None]
        assert (-plan["taken"], taken, plan["ipc_lost"], plan["cost"]) == min(ranks), asked
        assert not without(pool, added(plan["home"], *(plan["battles"][number]["force"] for number in taken)))
        invaded += any("fleet" in targets[number] for number in taken)
    assert invaded


@pytest.mark.parametrize("luck", ["low", "dice"])
@pytest.mark.parametrize("edition", WITH_AA)
def test_with_luck(edition, luck):
    rng, keys = Random(f"{edition} {luck}"), {"edition": edition, "luck": luck}
    for _ in range(3):
        asked, pool, targets = a_split(rng, 3)
        ways = ways_to_share(pool, targets, lambda battle: resolve(battle | keys | {"kind": "odds"})["captured"])
        best = max(prod(chance for _, chance in shares) for shares in ways if all(shares))
        assert resolve(asked | keys)["chance"] == pytest.approx(best, abs=1e-9), asked


SPLIT = "split --from '4 inf, 1 ftr' --against '1 inf' --against '1 inf' --fleet '1 trn (2 inf), 2 bb' --enemy-fleet '1 trn'"
KEYS = {"kind": "plan_split", "from": "4 inf, 1 ftr", "against": ["1 inf", "1 inf"]}
KEYS |= {"fleet": ["none", "1 trn (2 inf), 2 bb"], "enemy_fleet": ["none", "1 trn"]}


@pytest.mark.parametrize("more", ["", "--best-play", "--luck dice"])
def test_the_flags_go_with_the_target_before_them(luckless, more):
    words = "plan", *shlex.split(f"{SPLIT} {more}")
    plain, invaded = luckless(*words, "--json").result["battles"]
    assert "--fleet" not in plain["command"] and "--enemy-fleet" in invaded["command"]
    assert "beside the" in luckless(*words).text
    replayed = luckless(*words_of(invaded["command"])[1:], "--json").result
    assert all(replayed[key] == invaded["result"][key] for key in ("attacker", "defender", "sea"))


def test_files_and_spreadsheets_list_the_fleets(luckless, folder):
    plan = luckless("plan", *shlex.split(SPLIT), "--json").result
    assert resolve(KEYS) == plan
    rows = ["kind;from;against;fleet;enemy fleet;against;fleet;enemy fleet"]
    rows += ["plan_split;4 inf, 1 ftr;1 inf;;;1 inf;1 trn (2 inf), 2 bb;1 trn"]
    (folder / "plan.csv").write_text("\n".join(rows))
    (folder / "plan.yaml").write_text(f"defaults: {{fleet: 1 trn (1 inf)}}\nscenarios: [{KEYS}]")
    assert luckless("run", "plan.csv", "plan.yaml", "--json").results == [plan, plan]


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"fleet": ["none", "1 bb"]}, "fleet.1: this fleet has no troops"),
        ({"fleet": "1 trn (1 inf)"}, "enemy_fleet.1: target 2 has no fleet"),
        ({"enemy_fleet": ["none", "1 inf"]}, "enemy_fleet.1"),
        ({"fleet": ["1 trn (1 inf)"] * 3}, "more of these than targets"),
    ],
)
def test_a_fleet_that_makes_no_sense_is_refused(keys, why):
    with pytest.raises(BadInput, match=why):
        resolve(KEYS | keys)


@pytest.mark.parametrize("flags", ["--fleet X --against none", "--against none --fleet X --fleet X"])
def test_a_fleet_needs_a_target_of_its_own(luckless, flags):
    words = [word.replace("X", "1 trn (1 inf)") for word in flags.split()]
    assert luckless("plan", "split", "--from", "3 inf", *words).refused("--fleet: this is for the target before it")


@pytest.mark.parametrize("edition", BUILT_IN)
@pytest.mark.parametrize("flag", ["--fleet", "--enemy-fleet"])
def test_a_strafe_says_why_it_takes_no_fleet(luckless, edition, flag):
    ran = luckless(
        "plan", "strafe", "--from", "3 inf", "--against", "3 inf", flag, "1 trn (2 inf)", "--edition", edition
    )
    assert ran.refused(f"{flag}: landed troops cannot break off") and ran.refused("plan attack")


@pytest.mark.parametrize("luck", ["none", "dice"])
def test_fleets_need_no_pool_and_a_bad_target_is_named(luckless, luck):
    words = "plan", "split", "--luck", luck, "--against", "1 inf", "--fleet", "2 trn (4 inf)"
    assert (
        luckless(*words, "--against", "none", "--fleet", "1 trn (1 inf)", "--from", "none", "--json").result["taken"]
        == 2
    )
    assert luckless(*words, "--against", "2 sub", "--fleet", "1 trn (1 inf)", "--from", "6 inf").refused(
        "--against '2 sub'"
    )
