"""Best play with dice, threats and whole combat moves: each whole process against a one-line battle."""

import sys
from pathlib import Path

from timing import LUCKLESS, ONE_LINE_BATTLE, in_turns, peak_memory, process, report

FIRST_TURNS = Path(__file__).parents[2] / "scenarios" / "first-turns"
LAND = ["12 inf, 4 art, 5 tank, 3 ftr, 1 bmr", "16 inf, 2 art, 2 tank, 3 ftr, 1 aa", "--edition", "1942"]
THRICE = ["36 inf, 12 art, 15 tank, 9 ftr, 3 bmr", "48 inf, 6 art, 6 tank, 9 ftr, 3 aa", "--edition", "1942"]
SEA = ["2 sub, 1 bb, 3 ftr, 3 tac, 1 bmr", "2 ca, 1 bb, 3 ftr", "--edition", "global"]
FLEETS = ["3 sub, 2 dd, 2 cv, 1 bb, 3 ftr, 1 tac", "2 sub, 3 dd, 1 ca, 1 cv, 1 bb, 2 ftr", "--edition", "global"]
MOSCOW = ["30 inf, 8 art, 10 mech, 12 tank, 6 ftr, 5 tac, 3 bmr", "55 inf, 4 art, 3 tank, 8 ftr, 2 aa", "--edition", "global"]  # fmt: skip
STRAFE = ["--from", "6 inf, 2 art, 3 tank, 2 ftr", "--against", "2 inf", "--edition", "1942", "--territory-value", "2"]
BEST = ["--luck", "dice", "--best-play"]
QUESTIONS = {
    "best play, 25 against 24": (5, ["odds", *LAND, *BEST]),
    "best play, 75 against 72": (30, ["odds", *THRICE, *BEST]),
    "best play at sea, 10 against 6": (5, ["odds", *SEA, *BEST]),
    "best play at sea, 12 against 10": (30, ["odds", *FLEETS, *BEST]),
    "a strafe under a threat": (5, ["plan", "strafe", *STRAFE, "--luck", "dice", "--threat", "12 inf, 4 art, 6 tank, 3 ftr"]),
    "the USSR's first turn": (30, ["run", FIRST_TURNS / "ussr-1942.yaml"]),
    "Germany's first turn": (30, ["run", FIRST_TURNS / "germany-global.yaml"]),
}  # fmt: skip
WITHOUT_THE_CHECK = """
import luckless.remarks
from luckless.cli.main import main
luckless.remarks.remark_on_casualties = lambda *_: luckless.remarks.CasualtyRemarks()
main()
"""

battle, *times = in_turns([process(ONE_LINE_BATTLE), *(process([*LUCKLESS, *it]) for _, it in QUESTIONS.values())], 3)
for (name, (limit, words)), time in zip(QUESTIONS.items(), times, strict=True):
    report(f"{name} / one-line battle", time, battle, f"at most {limit}; {peak_memory([*LUCKLESS, *words])} MB")

for name, words in {"land": LAND, "thrice that": THRICE, "sea": SEA, "fleets": FLEETS, "Moscow": MOSCOW}.items():
    commands = ([*start, "odds", *words] for start in (LUCKLESS, [sys.executable, "-c", WITHOUT_THE_CHECK]))
    report(f"the page with its check / without, {name}", *in_turns(list(map(process, commands)), 7), "at most 1.5")
