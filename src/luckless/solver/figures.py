"""The ways to score the ending of a battle."""

from array import array
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

from luckless.rules.aftermath import Aftermath, Outcome, side_result
from luckless.rules.battle.state import Position
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.endings import ipc_lost_in
from luckless.solver.tables import Payoff

Gains = Callable[[Sequence[Aftermath]], list[float]]  # what a threat gains after each of these captures


class Figure(NamedTuple):
    """A way to score an ending: a prize if the place is taken, plus a weight times the IPC that each side loses."""

    prize: float = 0
    own_loss: float = 0
    their_loss: float = 0
    hold: int = 0  # ground units that must be left for the prize
    threat: Gains | None = None  # which comes off the prize

    def of(self, result: Aftermath) -> float:
        attack, defence = result.sides
        losses = self.own_loss * attack.ipc_lost + self.their_loss * defence.ipc_lost
        if not result.is_taken_with(self.hold):
            return losses
        return losses + self.prize - (self.threat([result])[0] if self.threat else 0)

    @property
    def losses(self) -> "Figure":
        """The part that counts in a stage which another follows."""
        return Figure(own_loss=self.own_loss, their_loss=self.their_loss)


CHANCE, TRADE = Figure(prize=1), Figure(own_loss=-1, their_loss=1)


def ending(setup: Setup, outcome: Outcome, attacker: Position, defender: Position) -> Aftermath:
    return Aftermath(setup, outcome, (side_result(setup, ATTACKER, *attacker), side_result(setup, DEFENDER, *defender)))


def payoff_of(setup: Setup, figure: Figure, attackers: list[Position], defenders: list[Position]) -> Payoff:
    """Return the figure's parts for the kernel: those of each position of either side."""

    def gains(role: int, weight: float, positions: list[Position]) -> list[float]:
        return [weight * lost for lost in ipc_lost_in(setup, role, positions)] if weight else [0] * len(positions)

    prizes = [figure.prize] * len(attackers)
    if figure.threat:
        prizes = [figure.prize - gain for gain in _threats_gains(setup, figure.threat, attackers)]
    for place, position in enumerate(attackers if figure.hold else ()):
        prizes[place] *= side_result(setup, ATTACKER, *position).holding >= figure.hold
    parts = gains(ATTACKER, figure.own_loss, attackers), prizes, gains(DEFENDER, figure.their_loss, defenders)
    return Payoff(*(array("d", part).tobytes() for part in parts))


def _threats_gains(setup: Setup, threat: Gains, attackers: list[Position]) -> list[float]:
    """Return the gain if the attacker wins in each position. On land, only its ground units stay to be attacked."""
    attack, defence = setup.lineups
    staying = range(len(attack.stacks)) if setup.at_sea else attack.ground
    if not staying:
        return [0] * len(attackers)
    looks = list(map(itemgetter(*staying), map(itemgetter(0), attackers)))
    samples, gone = dict(zip(looks, attackers, strict=True)), (defence.empty, defence.empty)
    results = {look: ending(setup, Outcome.ATTACKER_WINS, position, gone) for look, position in samples.items()}
    taken = {look: result for look, result in results.items() if result.taken}
    gains = dict.fromkeys(results, 0.0) | dict(zip(taken, threat(list(taken.values())), strict=True))
    return list(map(gains.__getitem__, looks))
