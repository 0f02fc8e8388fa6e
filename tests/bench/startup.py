"""A whole one-line battle against bare imports, and the cost of a round against the size of the armies."""

import sys

from timing import ONE_LINE_BATTLE, in_turns, process, report

from luckless.play.fight import fight
from luckless.rules.editions.edition import built_in
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import set_up
from luckless.rules.operation.operation import as_battle
from luckless.rules.orders import Orders

IMPORTS = "import typer, rich.table, pydantic\nclass Model(pydantic.BaseModel):\n    count: int"


def thousand_rounds(units):
    attacker = Army({"infantry": units * 7 // 10, "tank": units * 3 // 10}, orders=Orders(break_off_after=1))
    setup = set_up(built_in("classic"), attacker, Army({"infantry": units * 9 // 10, "fighter": units // 10}))
    battle = as_battle(setup)
    assert fight(battle).rounds == 1
    return lambda: [fight(battle) for _ in range(1000)]


battle, imports = in_turns([process(ONE_LINE_BATTLE), process([sys.executable, "-c", IMPORTS])], 21)
report("battle process / imports only", battle, imports, "at most 1.3, goal 1.1")
report("1,000 rounds of 1,000 units / of 10", *in_turns([thousand_rounds(1000), thousand_rounds(10)], 15), "about 1")
