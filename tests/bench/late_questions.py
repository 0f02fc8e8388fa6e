"""The questions of cases/late.jsonl as whole processes, against a one-line battle. --numpy hides the compiled kernels."""

import json
import sys
from statistics import median

from timing import CASES, LUCKLESS, ONE_LINE_BATTLE, WITHOUT_A_COMPILER, answered, process, report, seconds

PATIENCE = 150  # one-line battles, after which a search is stopped
program, turns = (WITHOUT_A_COMPILER, 1) if "--numpy" in sys.argv else (LUCKLESS, 3)

for line in (CASES / "late.jsonl").read_text().splitlines():
    question, battles, runs = json.loads(line), [], []
    for _ in range(turns):
        battles += [seconds(process(ONE_LINE_BATTLE)) for _ in range(3)]
        runs.append(answered(question, PATIENCE * median(battles), program))
    time, peak, how = sorted(runs)[turns // 2]
    report(f"{question['name']} / one-line battle", time, median(battles), f"{question['note']}; {peak} MB; {how}")
