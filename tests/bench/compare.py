"""Resolves seeded scenarios with this tree and with another installed version, and shows where the results differ.

Both are asked only through `luckless.resolve`. The exit status is 1 if anything differs.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice, product
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent))

from support.random_battles import (
    EDITIONS,
    next_edition,
    random_battle,
    random_card,
    random_chain,
    random_house_rules,
    random_invasion,
    random_raid,
    random_side,
    some,
    with_a_past,
    with_answers,
    with_counted_orders,
    with_owners,
)

LUCKS = ("none", "low", "dice")
RESOLVE_EACH_LINE = """
import gc, json, sys, luckless
gc.set_threshold(200_000)
for line in sys.stdin:
    try:
        result = luckless.resolve(json.loads(line))
    except luckless.BadInput as error:
        result = {"refused": str(error)}
    except Exception as error:
        result = {"crashed": repr(error)}
    print(json.dumps(result))
"""


def battle(rng, edition, luck, sizes=(2, 4, 9)):
    spec = with_a_past(rng, random_battle(rng, edition, luck, rng.choice(sizes)))
    return with_counted_orders(rng, spec) if rng.random() < 0.2 else spec


def by_hand(rng, edition, luck):
    return with_answers(rng, with_a_past(rng, random_battle(rng, edition, luck)) | {"seed": rng.randrange(1000)})


def odds(rng, edition, luck):
    spec = battle(rng, edition, luck, (2, 3)) | {"kind": "odds"}
    if rng.random() < 0.15:
        spec["attacker"] |= rng.choice([{"break_off_best": True}, {"break_off_below": rng.randint(10, 90)}])
    return spec


def waves(rng, edition, luck):
    return random_chain(rng, edition, luck) | ({"sample": 20} if rng.random() < 0.2 else {})


def invasion_odds(rng, edition, luck):
    spec = random_invasion(rng, edition, luck, rng.choice([1, 2])) | {"kind": "odds"}
    if rng.random() < 0.25:
        spec["counter"] = random_side(rng, edition, "attacker", False, 2, plain=True)
    return spec


def raid_odds(rng, edition, luck):
    return random_raid(rng, edition, luck) | {"kind": "raid_odds"}


def allies(rng, edition, luck):
    spec = random_battle(rng, edition, luck, 3)
    shared = {role: with_owners(rng, spec[role]) for role in ("attacker", "defender") if rng.random() < 0.8}
    return spec | shared | ({"kind": "odds"} if rng.random() < 0.3 else {})


def on_best_play(rng, spec):
    """The same scenario as a battle or as odds, with one side or both on best play."""
    for role in rng.choice([["attacker"], ["defender"], ["attacker", "defender"]]):
        spec[role]["best_play"] = True
    return spec | {"kind": rng.choice(["battle", "odds"])}


def best_play(rng, edition, _luck):
    return on_best_play(rng, random_battle(rng, edition, "none", 2))


def best_invasion(rng, edition, _luck):
    return on_best_play(rng, random_invasion(rng, edition, "none", 1))


def army(rng, edition, role, at_sea, most):
    """A plain army of one to three types of unit."""
    while True:
        side = random_side(rng, edition, role, at_sea, most, plain=True)
        if 1 <= len(side["units"]) <= 3:
            return side


def plan(rng, edition, luck, kind):
    """The keys that every plan has. A quarter of the luckless ones are on best play, where the plan can be."""
    spec = {"kind": f"plan_{kind}", "edition": edition, "luck": luck, "house_rules": random_house_rules(rng)}
    if luck == "none" and kind in ("attack", "defence", "split") and rng.random() < 0.25:
        spec["best_play"] = True
    if luck != "none" and kind in ("attack", "defence") and rng.random() < 0.5:
        spec["chance"] = rng.choice([30, 60, 95])
    return spec


def fleets(rng, edition, luck):
    return {key: side for key, side in random_invasion(rng, edition, luck, 1).items() if key.endswith("fleet")}


def plan_attack(rng, edition, luck):
    at_sea = rng.random() < 0.3
    spec = plan(rng, edition, luck, "attack") | {"least": rng.choice(["cost", "loss"])}
    spec["from"] = army(rng, edition, "attacker", at_sea, 2 if at_sea else 4)
    spec["against"] = army(rng, edition, "defender", at_sea, 1 if at_sea else 2)
    if not at_sea:
        spec |= some(rng, ["hold"], 2, 0.2) | (fleets(rng, edition, luck) if rng.random() < 0.25 else {})
    return spec


def plan_defence(rng, edition, luck):
    at_sea = rng.random() < 0.3
    spec = plan(rng, edition, luck, "defence") | some(rng, ["budget"], 30, 0.25)
    spec["against"] = army(rng, edition, "attacker", at_sea, 1 if at_sea else 2)
    if rng.random() < 0.6:
        spec["have"] = army(rng, edition, "defender", at_sea, 1)
    if at_sea or rng.random() < 0.7:
        spec["from"] = army(rng, edition, "defender", at_sea, 3)["units"]
    return spec | (fleets(rng, edition, luck) if not at_sea and rng.random() < 0.2 else {})


def plan_split(rng, edition, luck):
    at_sea = rng.random() < 0.2
    pool = army(rng, edition, "attacker", at_sea, 2 if at_sea else 4)
    targets = [army(rng, edition, "defender", at_sea, 1) for _ in range(rng.randint(2, 3))]
    reach = {"reach": [some(rng, pool["units"], 3, 0.8) or "all"]} if rng.random() < 0.3 else {}
    return plan(rng, edition, luck, "split") | {"from": pool, "against": targets} | reach


def plan_strafe(rng, edition, luck):
    at_sea = rng.random() < 0.3
    spec = plan(rng, edition, luck, "strafe") | {"from": army(rng, edition, "attacker", at_sea, 2 if at_sea else 3)}
    spec["against"] = army(rng, edition, "defender", at_sea, 3) | {"concede": False}
    if luck == "none" and rng.random() < 0.4:
        spec["counter"] = army(rng, edition, "attacker", at_sea, 3)
    return spec | (some(rng, ["territory_value"], 8, 0.3) if luck != "none" and not at_sea else {})


def plan_losses(rng, edition, luck):
    at_sea = rng.random() < 0.4
    spec = plan(rng, edition, luck, "losses") | {"side": rng.choice(["attacker", "defender"])}
    spec |= {role: army(rng, edition, role, at_sea, 3) for role in ("attacker", "defender")}
    return spec | (fleets(rng, edition, luck) if not at_sea and rng.random() < 0.2 else {})


# For each family: what makes one of its scenarios, and how many are compared unless --count says otherwise.
FAMILIES = {
    "battle": (battle, 1800),
    "by_hand": (by_hand, 540),
    "invasion": (random_invasion, 540),
    "raid": (random_raid, 360),
    "card": (lambda rng, _edition, _luck: random_card(rng), 180),
    "allies": (allies, 360),
    "best_play": (best_play, 180),
    "best_invasion": (best_invasion, 90),
    "odds": (odds, 540),
    "waves": (waves, 180),
    "invasion_odds": (invasion_odds, 180),
    "raid_odds": (raid_odds, 180),
    "plan_attack": (plan_attack, 108),
    "plan_defence": (plan_defence, 108),
    "plan_split": (plan_split, 108),
    "plan_strafe": (plan_strafe, 108),
    "plan_losses": (plan_losses, 108),
}


def scenarios(family, count, seed):
    """Goes round the editions and the kinds of luck. A larger count only adds scenarios at the end."""
    make, usual_count = FAMILIES[family]
    rng = Random(f"{family} {seed}")
    for number, (edition, luck) in enumerate(islice(cycle(product(EDITIONS, LUCKS)), count or usual_count)):
        spec = make(rng, next_edition(edition, rng), luck) | {"name": f"{family} {number}"}
        yield spec if family.startswith("plan") else {"seed": number} | spec


def differences(ours, theirs, path=""):
    if isinstance(ours, dict) and isinstance(theirs, dict):
        is_counts = path and all(isinstance(it, int | float) for it in ours.values())
        for key in ours | theirs if is_counts else [*theirs, *ours.keys() & {"refused"}]:  # a result may gain fields
            yield from differences(ours.get(key, "absent"), theirs.get(key, "absent"), f"{path}.{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for i, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(*pair, f"{path}.{i}")
    elif ours != theirs and not (isinstance(ours, float) and isinstance(theirs, float) and abs(ours - theirs) < 1e-11):
        yield f"{path}: {ours!s:.200} here, {theirs!s:.200} there"


def printed_by_each(pythons, words, lines=""):
    def printed(python):
        return subprocess.run([python, *words], input=lines, stdout=subprocess.PIPE, text=True, check=True).stdout

    with ThreadPoolExecutor() as pool:
        return list(pool.map(printed, pythons))


def compare_family(pythons, family, arguments):
    """Prints a tally and the first scenarios that differ or crash. Returns how many do."""
    started, specs = time.monotonic(), list(scenarios(family, arguments.count, arguments.seed))
    outputs = printed_by_each(pythons, ["-c", RESOLVE_EACH_LINE], "".join(json.dumps(spec) + "\n" for spec in specs))
    tally, faults = Counter(), []
    for spec, ours, theirs in zip(specs, *(map(json.loads, output.splitlines()) for output in outputs), strict=True):
        if "crashed" in ours:
            verdict, found = "CRASH", [ours["crashed"]]
        elif "there is no edition" in theirs.get("refused", ""):
            verdict, found = "in a new edition", []
        elif found := list(differences(ours, theirs)):
            verdict = "DIFFER"
            found.sort(key=lambda line: not line.startswith((".refused", ".crashed")))
        else:
            verdict = "refused alike" if "refused" in ours else "same"
        tally[verdict] += 1
        if found:
            faults.append((spec, found))
    counts = ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common())
    print(f"{family}: {counts} ({time.monotonic() - started:.0f} s)", flush=True)
    for spec, found in faults[: arguments.show]:
        more = [f"and {len(found) - 6} more"] if len(found) > 6 else []
        print(f"  {json.dumps(spec)}", *found[:6], *more, sep="\n      ")
    return len(faults)


def compare_schemas(pythons, arguments):
    found = list(differences(*map(json.loads, printed_by_each(pythons, ["-m", "luckless", "schema"]))))
    print(f"schema: {f'{len(found)} DIFFER' if found else 'same'}", *found[: arguments.show], sep="\n      ")
    return len(found)


if __name__ == "__main__":
    names = [*FAMILIES, "schema"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the Python of an environment that has the other version")
    parser.add_argument("families", nargs="*", default=names, help=f"names, or how they begin: {', '.join(names)}")
    parser.add_argument("--count", type=int, help="scenarios in each family")
    parser.add_argument("--show", type=int, default=3, help="differences to show in each family")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if unknown := [start for start in arguments.families if not any(name.startswith(start) for name in names)]:
        parser.error(f"no family begins with {unknown[0]}. Use {', '.join(names)}.")
    pythons = (sys.executable, arguments.python)
    faults = sum(
        compare_schemas(pythons, arguments) if name == "schema" else compare_family(pythons, name, arguments)
        for name in names
        if name.startswith(tuple(arguments.families))
    )
    sys.exit(faults > 0)
