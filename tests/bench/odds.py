"""The odds solver against aacalc2, and the whole `odds` process against bare imports."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from timing import CASES, LUCKLESS, in_turns, process, report, seconds

from luckless.files.scenarios import scenario_from
from luckless.forecast import forecasts
from luckless.odds import kernels

IMPORTS = [sys.executable, "-c", "import numpy, typer, rich.table, pydantic"]
WHOLE_PROCESS = {"land150": "at most 2", "sea20": "at most 2.5", "sea35": "at most 6"}
DEFAULT_PRUNING = 1e-12

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--peer", type=Path, help="the folder of a built aacalc2")
parser.add_argument("--numpy", action="store_true", help="time the kernel that is used without a compiler")
arguments = parser.parse_args()
if arguments.numpy:
    from luckless.odds import kernel_numpy

    kernels.kernel = kernel_numpy
battles = [json.loads(line) for line in (CASES / "speed.jsonl").read_text().splitlines()]
print(f"kernel: {kernels.kernel.__name__}")


def against_the_peer(peer, battle):
    def ours():
        return forecasts(scenario_from(battle).subject)[0]

    def theirs(prune):
        peer.stdin.write(json.dumps({"scenario": battle, "at_sea": ours_first.setup.at_sea, "prune": prune}) + "\n")
        peer.stdin.flush()
        return json.loads(peer.stdout.readline())

    ours_first = ours()
    for side, lost in zip(ours_first.first.sides, theirs(0)["ipc_lost"], strict=True):
        assert abs(side.ipc_lost - lost) < 1e-6, "the two solvers disagree"
    turns = max(6, min(200, int(2 / theirs(0)["seconds"])))
    times = [(seconds(ours), theirs(DEFAULT_PRUNING)["seconds"], theirs(0)["seconds"]) for _ in range(turns)]
    own, default, exact = (1000 * median(column[turns // 3 :]) for column in zip(*times, strict=True))
    print(f"{battle['name']:<9} {own:>9.2f} {default:>9.2f} {exact:>9.2f} {default / own:>11.1f} {exact / own:>9.1f}")


if arguments.peer:
    print(f"{'ms':<9} {'ours':>9} {'default':>9} {'exact':>9} {'default/ours':>12} {'exact/ours':>10}")
    command = ["node", str(Path(__file__).with_name("peer.mjs")), str(arguments.peer.resolve())]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        for battle in battles:
            against_the_peer(peer, battle)

without_kernel = "import sys; sys.modules['luckless.odds._kernel'] = None; import luckless.__main__"
luckless = [sys.executable, "-c", without_kernel] if arguments.numpy else LUCKLESS
with tempfile.TemporaryDirectory() as folder:
    for battle in battles:
        if battle["name"] in WHOLE_PROCESS:
            path = Path(folder, "battle.json")
            path.write_text(json.dumps(battle))
            times = in_turns([process([*luckless, "odds", str(path)]), process(IMPORTS)], 7)
            report(f"odds {battle['name']} process / imports only", *times, WHOLE_PROCESS[battle["name"]])
