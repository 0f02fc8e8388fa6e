"""No cache may change an answer: not within a battle, and not from one scenario to the next."""

import json
import subprocess
import sys
from itertools import product
from random import Random

import pytest
from support import COMMAND, odds
from support.random_battles import EDITIONS, random_battle, random_chain, random_invasion
from support.slow_walk import walk

from luckless import resolve
from luckless.pipeline.building import scenario_from
from luckless.rules.editions.edition import BUILT_IN


def thinned_battles(edition):
    """Fleets that look alike until their submarines have left."""
    escorts = ["1 trn", "3 trn", "1 ftr", "1 cv, 1 ftr", "1 bb, 1 trn"]
    orders = [{"break_off_at": 1}, {"break_off_at": 2}, {"save_transports": True}, {}]
    for subs, escort, order, enemy in product((1, 2), escorts, orders, ["1 trn", "1 sub, 1 bb"]):
        attacker = {"units": f"{subs} sub, {escort}", "withdraw_subs_after": 1, "order_of_loss": "trn, ftr"} | order
        yield {"attacker": attacker, "defender": enemy, "edition": edition, "luck": "low"}


def test_a_fleet_is_counted_after_its_submarines_have_left():
    attacker = {"units": "1 sub, 3 trn", "withdraw_subs_after": 1, "break_off_at": 1}
    # In round 1 the submarine misses 2 times in 3. It leaves, and the lone enemy sinks two transports, of 8 IPC each.
    assert odds(attacker, "1 trn", edition="revised", luck="dice")["attacker"]["ipc_lost"] == pytest.approx(2 / 3 * 16)


@pytest.mark.parametrize("edition", BUILT_IN)
def test_sides_that_differ_only_after_a_withdrawal_get_their_own_odds(edition):
    for spec in thinned_battles(edition):
        solved, endings = resolve(spec | {"kind": "odds"}), walk(scenario_from(spec).subject)
        exact = [sum(chance * result.ipc_lost(role) for result, chance in endings) for role in (0, 1)]
        assert [solved[role]["ipc_lost"] for role in ("attacker", "defender")] == pytest.approx(exact), spec


def forget_everything():
    """Empty every function's cache, as if the process were new."""
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("luckless") else ():
            if hasattr(value, "cache_clear") and value.__name__ != "built_in":
                value.cache_clear()


def test_a_scenario_gives_the_same_result_alone_as_in_a_shuffled_batch():
    rng, specs = Random(3), list(thinned_battles("revised"))[::3]
    for edition, luck in product(EDITIONS, ("none", "low", "dice")):
        specs += [random_battle(rng, edition, luck, most=2) for _ in range(4)]
        specs += [random_invasion(rng, edition, luck, most=2), random_chain(rng, edition, luck)]
    specs = [spec | {"kind": "odds", "name": str(number)} for number, spec in enumerate(specs)]
    alone = {}
    for spec in specs:
        forget_everything()
        alone[spec["name"]] = json.loads(json.dumps(resolve(spec)))
    for _ in range(2):
        rng.shuffle(specs)
        batch = "\n".join(map(json.dumps, specs))
        ran = subprocess.run([*COMMAND, "run", "-", "--json"], input=batch, capture_output=True, text=True, check=True)
        assert {result["name"]: result for result in map(json.loads, ran.stdout.splitlines())} == alone
