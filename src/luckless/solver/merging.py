"""Making one battle of several, and one stack of several.

Allies are solved as if each side had one owner, so that owners cost no time. Neighbouring stacks that differ only in
their owner lose their units one after the other, as one stack would.
"""

from collections.abc import Sequence
from itertools import chain, groupby

from luckless.rules.forces.lineup import Health, Lineup, lineup_of
from luckless.rules.forces.order_of_loss import shared_lineup
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER


class Merged:
    def __init__(self, setup: Setup, role: int, starts: set[Health]) -> None:
        owned, self._most = setup.lineups[role], setup.health[role]
        stacks = [stack._replace(seats=()) for stack in owned.stacks]
        self._runs = [list(run) for _, run in groupby(range(len(stacks)), stacks.__getitem__)]
        # After reinforcements, the first owner may have units left though the second has lost some.
        if any(self.apart(self.together(health)) != health for health in starts):
            self._runs = [[i] for i in range(len(stacks))]
        merged = tuple(stacks[run[0]] for run in self._runs)
        self.lineup: Lineup = lineup_of(role, merged, setup.edition.switches, owned.is_landing)

    def together(self, health: Health) -> Health:
        return tuple([sum([health[i] for i in run]) for run in self._runs])

    def apart(self, health: Health) -> Health:
        owned = [0] * len(self._most)
        for run, left in zip(self._runs, health, strict=True):
            for i in reversed(run) if left else ():
                owned[i] = min(left, self._most[i])
                left -= owned[i]
        return tuple(owned)


def in_one_battle(battles: Sequence[Setup]) -> tuple[Setup, list[Health]]:
    """Join battles that differ only in what is left of the defence. Return the health of each one's in the lineup."""
    battle, orders = battles[0], battles[0].armies[DEFENDER].orders
    defences = [dict(zip(each.lineups[DEFENDER].stacks, each.health[DEFENDER], strict=True)) for each in battles]
    lineup = shared_lineup(battle.edition, DEFENDER, orders, chain(*defences), landing=False)
    healths = [tuple([defence.get(stack, 0) for stack in lineup.stacks]) for defence in defences]
    largest = tuple(map(max, zip(*healths, strict=True)))
    lineups, health = (battle.lineups[ATTACKER], lineup), (battle.health[ATTACKER], largest)
    return battle._replace(lineups=lineups, health=health), healths
