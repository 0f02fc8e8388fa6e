"""The odds solver against aacalc2, and whole `odds` processes against bare imports and against each other."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from timing import CASES, LUCKLESS, in_turns, process, report, seconds

from luckless.odds.forecast import forecasts
from luckless.pipeline.building import scenario_from
from luckless.solver.kernel import kernels

IMPORTS = [sys.executable, "-c", "import numpy, typer, rich.table, pydantic"]
WHOLE_PROCESS = {"land150": (2, 1.5), "sea20": (2.5, 1.7), "sea35": (6, 3)}  # at most: with a compiler, and without
DEFAULT_PRUNING = 1e-12

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--peer", type=Path, help="the folder of a built aacalc2")
parser.add_argument("--numpy", action="store_true", help="time the kernel that is used without a compiler")
parser.add_argument("--only", choices=["peer", "processes", "grid"], help="run one part")
arguments = parser.parse_args()
if arguments.numpy:
    from luckless.solver.kernel import kernel_numpy

    kernels.kernel = kernel_numpy
battles = [json.loads(line) for line in (CASES / "speed.jsonl").read_text().splitlines()]
print(f"kernel: {kernels.kernel.__name__}")


def solved(battle):
    """With the figures that the peer works out too."""
    odds = forecasts(scenario_from(battle).subject)[0].first
    return odds, odds.trade, [(side.survivors, side.units_left) for side in odds.sides]


def forget():
    """Empty every cache but that of the editions, so that no run is helped by an earlier one."""
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("luckless.") else ():
            if hasattr(value, "cache_clear") and value.__name__ != "built_in":
                value.cache_clear()


def with_one_more_of_each(battle):
    sides = {role: battle[role] for role in ("attacker", "defender")}
    return battle | {
        role: side | {"units": {name: count + 1 for name, count in side["units"].items()}}
        for role, side in sides.items()
    }


def against_the_peer(peer, battle):
    other, first = with_one_more_of_each(battle), solved(battle)[0]

    def ours(after_another):
        forget()
        if after_another:
            solved(other)
        return seconds(lambda: solved(battle))

    def theirs(prune, scenario=battle):
        peer.stdin.write(json.dumps({"scenario": scenario, "at_sea": first.setup.at_sea, "prune": prune}) + "\n")
        peer.stdin.flush()
        return json.loads(peer.stdout.readline())

    def turn():
        own = ours(True), ours(False)
        theirs(DEFAULT_PRUNING, other)
        return *own, theirs(DEFAULT_PRUNING)["seconds"], theirs(0)["seconds"]

    exact = theirs(0)
    for side, lost in zip(first.sides, exact["ipc_lost"], strict=True):
        assert abs(side.ipc_lost - lost) < 1e-6, "the two solvers disagree"
    turns = max(6, min(200, int(2 / theirs(0)["seconds"])))
    times = zip(*[turn() for _ in range(turns)], strict=True)
    own, cold, default, exact = (1000 * median(column[turns // 3 :]) for column in times)
    row(battle["name"], *(f"{x:.2f}" for x in (own, cold, default, exact, default / own, default / cold, exact / own)))


def row(name, *cells):
    print(f"{name:<9}", *(f"{cell:>12}" for cell in cells))


if arguments.peer and arguments.only in (None, "peer"):
    row("ms", "ours", "ours, cold", "default", "exact", "default/ours", "default/cold", "exact/ours")
    command = ["node", str(Path(__file__).with_name("peer.mjs")), str(arguments.peer.resolve())]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        for battle in battles:
            against_the_peer(peer, battle)

without_kernel = "import sys; sys.modules['luckless.solver.kernel._kernel'] = None; import luckless.__main__"
luckless = [sys.executable, "-c", without_kernel] if arguments.numpy else LUCKLESS
with tempfile.TemporaryDirectory() as folder:
    for battle in battles if arguments.only in (None, "processes") else ():
        if battle["name"] not in WHOLE_PROCESS:
            continue
        path = Path(folder, "battle.json")
        path.write_text(json.dumps(battle))
        times = in_turns([process([*luckless, "run", str(path), "--json"]), process(IMPORTS)], 9)
        most = WHOLE_PROCESS[battle["name"]][arguments.numpy]
        report(f"run --json of {battle['name']} / imports only", *times, f"at most {most}")

one_line, grid = [*luckless, "odds", "8 inf, 3 arm", "6 inf"], [*luckless, "odds", "1..30 inf", "1..30 inf"]
forms = [[]] if arguments.numpy else [[], ["--luck", "dice", "--json"], ["--json"]]
for more in forms if arguments.only in (None, "grid") else ():
    times = in_turns([process([*grid, *more]), process([*one_line, *more])], 7)
    report(f"a 30 x 30 grid / one-line odds {' '.join(more)}", *times, "at most 2")
