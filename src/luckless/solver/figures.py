"""The ways to score the ending of a battle."""

from typing import NamedTuple

from luckless.rules.aftermath import Aftermath, Outcome, side_result
from luckless.rules.battle.state import Position
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER


class Figure(NamedTuple):
    """A way to score an ending: a prize if the place is taken, plus a weight times the IPC that each side loses."""

    prize: float = 0
    own_loss: float = 0
    their_loss: float = 0
    hold: int = 0  # ground units that must be left for the prize

    def of(self, result: Aftermath) -> float:
        has_won = result.is_taken_with(self.hold)
        attack, defence = result.sides
        return self.prize * has_won + self.own_loss * attack.ipc_lost + self.their_loss * defence.ipc_lost


CHANCE, TRADE = Figure(prize=1), Figure(own_loss=-1, their_loss=1)


def ending(setup: Setup, outcome: Outcome, attacker: Position, defender: Position) -> Aftermath:
    return Aftermath(setup, outcome, (side_result(setup, ATTACKER, *attacker), side_result(setup, DEFENDER, *defender)))


def worth_to_the_attacker(setup: Setup) -> Figure:
    """Return the figure that the best break-off maximises: the trade plus, on land, the territory's value."""
    return TRADE._replace(prize=0 if setup.at_sea else setup.armies[ATTACKER].prize)
