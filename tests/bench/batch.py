"""Time and memory of `run --json` against the number of scenarios, and against bare JSON handling."""

import json
import os
import subprocess
import tempfile
from itertools import cycle, islice
from pathlib import Path

import yaml
from timing import CASES, LUCKLESS, in_turns, report, seconds


def scenarios(count):
    cases = [json.loads(line) for line in (CASES / "luckless.jsonl").read_text().splitlines()]
    for number, case in enumerate(islice(cycle(cases), count)):
        yield {key: value for key, value in case.items() if key != "expect"} | {"name": f"scenario {number}"}


def run(path):
    """Seconds, and peak memory."""
    peak = []

    def work():
        with path.with_suffix(".out").open("w") as out:
            child = subprocess.Popen([*LUCKLESS, "run", str(path), "--json"], stdout=out)
            _, child.returncode, usage = os.wait4(child.pid, 0)
        assert child.returncode == 0
        peak.append(usage.ru_maxrss)

    return seconds(work), peak[0]


with tempfile.TemporaryDirectory() as folder:
    one, small, large = (Path(folder, f"{count}.jsonl") for count in (1, 10_000, 100_000))
    for path in (one, small, large):
        with path.open("w") as file:
            file.writelines(json.dumps(scenario) + "\n" for scenario in scenarios(int(path.stem)))
    # A child's peak memory starts from its parent's, so these run before this process grows.
    runs = [[run(path) for path in (one, small, large)] for _ in range(3)]
    (start, _), (small_time, small_peak), (large_time, large_peak) = map(min, zip(*runs, strict=True))
    report("100,000 scenarios / 10,000, time", large_time, small_time, "at most 12")
    print(f"{'100,000 scenarios / 10,000, peak memory':<77} = {large_peak / small_peak:>6.2f}  at most 1.3")

    lines = small.read_text().splitlines()
    results = [json.loads(line) for line in small.with_suffix(".out").read_text().splitlines()]

    def bare_json():
        for line, result in zip(lines, results, strict=True):
            json.loads(line), json.dumps(result)

    (bare,) = in_turns([bare_json], 9, min)
    report("10,000 JSON Lines scenarios / loads + dumps", (large_time - start) / 10, bare, "aim 10")
    as_yaml = Path(folder, "10000.yaml")
    as_yaml.write_text(yaml.safe_dump_all(scenarios(10_000), default_flow_style=None))
    report("10,000 YAML scenarios / loads + dumps", min(run(as_yaml)[0] for _ in range(3)) - start, bare)
