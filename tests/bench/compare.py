"""Runs generated scenarios through this tree and another installed version, and lists every difference."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent))

from support.random_battles import random_battle, random_card, random_chain, random_raid, with_a_past, with_answers

from luckless.rules.editions.edition import BUILT_IN


def scenarios(count, seed):
    rng = Random(seed)
    games = list(product(BUILT_IN, ["none", "low", "dice"]))
    for number in range(count):
        edition, luck = games[number % len(games)]
        kind = rng.choices(["battle", "by hand", "odds", "chain", "raid", "card"], [9, 3, 3, 3, 1, 1])[0]
        if kind == "card":
            spec = random_card(rng)
        elif kind == "raid":
            spec = random_raid(rng, edition, luck)
        elif kind == "chain":
            spec = random_chain(rng, edition, luck) | ({"sample": 20} if rng.random() < 0.2 else {})
        else:
            spec = with_a_past(
                rng, random_battle(rng, edition, luck, rng.choice([2, 4] if kind == "odds" else [2, 4, 9]))
            )
        spec |= {"name": f"{kind} {number}", "seed": number} | ({"kind": "odds"} if kind == "odds" else {})
        yield with_answers(rng, spec) if kind == "by hand" else spec


def differences(ours, theirs, path=""):
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in ours.keys() | theirs.keys():
            yield from differences(ours.get(key), theirs.get(key), f"{path}.{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for i, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(*pair, f"{path}.{i}")
    elif ours != theirs and not (isinstance(ours, float) and isinstance(theirs, float) and abs(ours - theirs) < 1e-11):
        yield f"{path}: {ours} here, {theirs} there"


def printed(python, *words):
    return subprocess.run([python, "-m", "luckless", *words], capture_output=True, text=True).stdout


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the Python of an environment that has the other version")
    parser.add_argument("--count", type=int, default=60_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    pythons, specs = (sys.executable, arguments.python), list(scenarios(arguments.count, arguments.seed))
    for line in differences(*(json.loads(printed(python, "schema")) for python in pythons), "schema"):
        print(line)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scenarios.jsonl")
        path.write_text("".join(json.dumps(spec) + "\n" for spec in specs))
        results = [printed(python, "run", str(path), "--json").splitlines() for python in pythons]
    tally = Counter()
    for spec, ours, theirs in zip(specs, *results, strict=True):
        found = list(differences(json.loads(ours), json.loads(theirs)))
        tally["differ" if found else "refused alike" if "error" in json.loads(ours) else "same"] += 1
        if found:
            print(json.dumps(spec), *found, sep="\n    ")
    print(dict(tally))
