"""Seeded questions of real games, over every plan, luck and order: whole processes, against a one-line battle.

An argument sets how many. --each prints every question that takes more than ten.
"""

import json
import sys
from collections import Counter, defaultdict
from random import Random
from statistics import median

from timing import ONE_LINE_BATTLE, answered, process, seconds

PATIENCE = 100  # one-line battles, after which a search is stopped
KINDS = ("plan_attack", "plan_defence", "plan_split", "plan_strafe", "plan_losses", "odds")
LUCKS = ("none", "low", "dice")
# The most of each type, in the armies of a late game.
ARMY = {"inf": 22, "art": 6, "mech": 6, "tank": 9, "ftr": 5, "tac": 3, "bmr": 3}
GARRISON = {"inf": 20, "art": 3, "tank": 3, "ftr": 4, "aa": 2}
FLEET = {"sub": 5, "dd": 4, "ca": 2, "cv": 2, "bb": 2, "ftr": 4, "tac": 2, "bmr": 2}
SCREEN = {"sub": 3, "dd": 3, "ca": 1, "cv": 2, "bb": 1, "ftr": 4, "trn": 3}
ORDERS = [{}, {"break_off_after": 2}, {"break_off_best": True}, {"break_off_below": 30}, {"order_of_loss": "ftr"}]
ORDERS += [{"best_play": True}]
ON_LAND = [{"keep_land": True}, {"keep_land_units": 2}, {"save_air": True}]


def army(rng, edition, most, size):
    counts = {name: round(count * size * rng.uniform(0.4, 1)) for name, count in most.items()}
    counts[next(iter(most))] += 1
    return ", ".join(
        f"{n} {name}" for name, n in counts.items() if n and (edition == "global" or name not in ("mech", "tac"))
    )


def question(rng, kind, luck):
    edition, at_sea, size = rng.choice(["1942", "global"]), rng.random() < 0.3, rng.choice([0.35, 0.6, 1])
    attack, defence = (FLEET, SCREEN) if at_sea else (ARMY, GARRISON)
    orders = rng.choice(ORDERS if at_sea else ORDERS + ON_LAND)
    if (kind == "plan_strafe" and ("break_off" in str(orders) or "save_air" in orders)) or (
        kind == "plan_losses" and "break_off" not in str(orders)
    ):
        orders = {}  # these are what the plan chooses
    own = army(rng, edition, attack, size)
    spec = {"kind": kind, "edition": edition, "luck": luck}
    if "best_play" in orders:
        spec, orders = spec | (orders if kind != "plan_strafe" or luck != "none" else {}), {}
    if kind in ("odds", "plan_losses"):
        return spec | {"attacker": {"units": own} | orders, "defender": army(rng, edition, defence, size)}
    spec |= {"attacker": orders}
    if kind == "plan_defence":
        return spec | {"against": own, "have": army(rng, edition, defence, size * 0.7)}
    if kind == "plan_split":
        return spec | {"from": own, "against": [army(rng, edition, defence, size * 0.35) for _ in range(2)]}
    return spec | {"from": own, "against": army(rng, edition, defence, size * 0.7)}


def figures(ratios):
    ratios = sorted(ratios)
    return f"median {median(ratios):5.1f}, 95th percentile {ratios[round(0.95 * (len(ratios) - 1))]:5.1f}, worst {ratios[-1]:5.1f}"


if __name__ == "__main__":
    rng, count = Random(0), next((int(word) for word in sys.argv[1:] if word.isdigit()), 180)
    battles, ratios, ends, peaks = [], defaultdict(list), Counter(), []
    for number in range(count):
        spec = question(rng, KINDS[number % len(KINDS)], LUCKS[number // len(KINDS) % len(LUCKS)])
        battles += [seconds(process(ONE_LINE_BATTLE)) for _ in range(3 * (number % 12 == 0))]
        time, peak, how = answered(spec, PATIENCE * median(battles))
        ratio = time / median(battles)
        for group in ("all", spec["kind"], spec["luck"]):
            ratios[group].append(ratio)
        ends[how] += 1
        peaks.append(peak)
        if "--each" in sys.argv and (ratio > 10 or how != "proven"):
            print(f"{ratio:.0f} {how} {peak} MB {json.dumps(spec)}", flush=True)
    for group in ("all", *KINDS, *LUCKS):
        print(f"{group:<14} {figures(ratios[group])}")
    print(f"{dict(ends)}; {sum(ratio <= 5 for ratio in ratios['all'])} within 5; at most {max(peaks)} MB")
