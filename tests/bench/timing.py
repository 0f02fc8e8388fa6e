"""Shared by the benchmarks. Each figure is a ratio of times taken in turns within one run."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

LUCKLESS = [sys.executable, "-m", "luckless"]
_HIDING_THE_KERNELS = """
import sys
sys.modules.update(dict.fromkeys(f"luckless.solver.kernel.{name}" for name in ("_kernel", "_choices")))
from luckless.cli.main import main
main()
"""
WITHOUT_A_COMPILER = [sys.executable, "-c", _HIDING_THE_KERNELS]
CASES = Path(__file__).parent.parent / "cases"
ONE_LINE_BATTLE = [*LUCKLESS, "battle", "8 inf, 3 arm", "6 inf"]


def process(command):
    return lambda: subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)


def peak_memory(command):
    """The most that the process held, in MB. Linux only."""
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    return os.wait4(child.pid, 0)[2].ru_maxrss // 1024


def answered(scenario, limit, program=LUCKLESS):
    """Run one scenario as a process. Return its seconds, its peak MB, and 'proven', 'stopped' or 'refused'. Linux only."""
    start = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*program, "run", "-", "--json"], text=True, **pipes) as child:
        child.stdin.write(json.dumps(scenario | {"time_limit": limit}))
        child.stdin.close()
        printed = child.stdout.read()
        peak = os.wait4(child.pid, 0)[2].ru_maxrss // 1024
    result = json.loads(printed or '{"error": ""}')
    how = "refused" if "error" in result else "proven" if result.get("proven", True) else "stopped"
    return time.perf_counter() - start, peak, how


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turns(works, turns, pick=median):
    """The time of each work, after one turn to warm up."""
    times = [[seconds(work) for work in works] for _ in range(turns + 1)][1:]
    return [pick(column) for column in zip(*times, strict=True)]


def report(what, ours, base, target=""):
    print(f"{what:<50} {1000 * ours:>10.2f} / {1000 * base:>9.2f} ms = {ours / base:>6.2f}  {target}")
