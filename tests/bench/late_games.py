"""The plans of late games as whole processes, against a one-line battle. With --peer PATH, also against aacalc2."""

import json
import resource
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import median

from timing import LUCKLESS, ONE_LINE_BATTLE, in_turns, process, report, seconds

P = "--edition global --from '30 inf, 8 art, 10 mech, 12 tank, 6 ftr, 5 tac, 3 bmr'"
POOL = {"infantry": 30, "artillery": 8, "tank": 12, "fighter": 6, "bomber": 2}
AGAINST = {"infantry": 28, "artillery": 3, "tank": 4, "fighter": 3}
ROWS = {
    "dice, 90%": (5, "plan attack --edition 1942 --luck dice --from '30 inf, 8 art, 12 arm, 6 ftr, 2 bmr' --against '28 inf, 3 art, 4 arm, 3 ftr'"),
    "best play": (15, "battle '20 inf, 8 arm, 4 ftr, 1 bmr' '20 inf, 4 arm, 3 ftr' --best-play"),
    "P, saving its aircraft": (15, f"plan attack {P} --against '30 inf, 4 art, 3 tank, 4 ftr, 2 aa' --save-air"),
    "P, split": (15, f"plan split {P} --against '12 inf, 2 art, aa' --against '8 inf, 2 tank'"),
    "strafe": (15, "plan strafe --from '40 inf, 20 arm, 8 ftr, 4 bmr' --against '30 inf, 5 arm, 3 ftr, aa'"),
    "at sea": (15, "plan attack --edition global --from '6 sub, 5 dd, 2 ca, 2 cv, 2 bb, 5 ftr, 3 tac, 2 bmr' --against '3 sub, 3 dd, 1 ca, 2 cv, 1 bb, 4 ftr'"),
    "a hopeless attack": (None, "plan attack --edition global --from '20 inf, 4 art, 4 tank, 3 ftr' --against '60 inf, 6 art, 5 tank, 6 ftr, 2 aa' --expect found=false"),
}  # fmt: skip

works = [process(ONE_LINE_BATTLE), *(process([*LUCKLESS, *shlex.split(command)]) for _, command in ROWS.values())]
battle, *times = in_turns(works, 3)
for (name, (most, _)), time in zip(ROWS.items(), times, strict=True):
    report(f"{name} / one-line battle", time, battle, f"at most {most}" if most else "")
print(
    f"the largest of these processes: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB; at most 500"
)

if "--peer" in sys.argv:
    from luckless.plan.search.attacks import Attacks
    from luckless.plan.search.best import cheapest_force
    from luckless.play.tactics.best_play import Effort
    from luckless.progress import UNWATCHED
    from luckless.rules.editions.edition import built_in
    from luckless.rules.forces.army import Army
    from luckless.rules.forces.setup import Rules
    from luckless.rules.house_rules import HouseRules
    from luckless.scenario import PlanKind, Question

    node = ["node", Path(__file__).with_name("peer.mjs"), sys.argv[sys.argv.index("--peer") + 1]]
    with subprocess.Popen(node, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        sides = {
            role: {"units": units, "order_of_loss": list(units)}
            for role, units in (("attacker", POOL), ("defender", AGAINST))
        }
        rules, ours, theirs = Rules(built_in("1942"), HouseRules(), "dice"), [], []

        def search():
            attacks = Attacks(Question(PlanKind.ATTACK, rules, Army(POOL), (Army(AGAINST),), chance=0.9), Effort())
            assert attacks.pick(cheapest_force(attacks, UNWATCHED)).cost == 176

        for _ in range(8):
            print(
                json.dumps({"scenario": sides, "at_sea": False, "prune": 1e-12, "chance": 0.9}),
                file=peer.stdin,
                flush=True,
            )
            answer = json.loads(peer.stdout.readline())
            theirs.append(answer["seconds"])
            ours.append(seconds(search))
    report(f"aacalc2's search, which costs {answer['cost']} / ours", median(theirs[1:]), median(ours[1:]), "above 1")
