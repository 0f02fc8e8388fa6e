"""The planner's whole process against a one-line battle, and its search against plain enumeration."""

from itertools import product

from timing import LUCKLESS, ONE_LINE_BATTLE, in_turns, process, report, seconds

from luckless.plan.planner import answer
from luckless.play.fight import fight
from luckless.rules.editions.edition import built_in
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules, set_up
from luckless.rules.house_rules import HouseRules
from luckless.rules.operation.operation import as_battle
from luckless.scenario import Least, PlanKind, Question

CLASSIC = built_in("classic")
POOL = {"infantry": 40, "tank": 20, "fighter": 8, "bomber": 4}  # 38,745 forces
AGAINST = {"infantry": 30, "tank": 5, "fighter": 3, "aa_gun": 1}
LARGE = ["--from", "80 inf, 40 arm, 12 ftr, 8 bmr", "--against", "60 inf, 10 arm, 6 ftr, aa"]  # 388,557 forces
SPLIT = ["--against", "10 inf, 2 arm, 1 ftr, aa", "--against", "8 inf, 1 arm", "--against", "6 inf, 1 ftr"]

pool = ["--from", CLASSIC.spell(POOL)]
usual = [*pool, "--against", CLASSIC.spell(AGAINST)]
commands = {
    "attack, least cost": ["attack", *usual],
    "attack, least loss": ["attack", *usual, "--least", "loss"],
    "ten times the forces, least cost": ["attack", *LARGE],
    "ten times the forces, least loss": ["attack", *LARGE, "--least", "loss"],
    "three-way split": ["split", *pool, *SPLIT],
}
battle, *plans = in_turns([process(ONE_LINE_BATTLE), *(process([*LUCKLESS, "plan", *c]) for c in commands.values())], 5)
for name, time in zip(commands, plans, strict=True):
    report(f"{name} / one-line battle", time, battle, "at most 5" if name.startswith("attack") else "")

winners = []


def enumerate_all():
    for counts in product(*(range(most + 1) for most in POOL.values())):
        if force := {name: count for name, count in zip(POOL, counts, strict=True) if count}:
            result = fight(as_battle(set_up(CLASSIC, Army(force), Army(AGAINST)))).result
            if result.captured:
                winners.append((CLASSIC.cost(force), result.sides[0].ipc_lost))


def search(least=Least.COST):
    plan = answer(Question(PlanKind.ATTACK, Rules(CLASSIC, HouseRules()), Army(POOL), (Army(AGAINST),), least=least))
    return plan.cost, plan.loss


report("plain enumeration / search with alternatives", seconds(enumerate_all), *in_turns([search], 5))
assert search() == min(winners) and search(Least.LOSS)[::-1] == min(pair[::-1] for pair in winners)
