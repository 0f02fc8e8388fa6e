"""What every judge is asked. A judge sees whole operations, and knows nothing of pools or searches."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from luckless.plan.result import Outlook
from luckless.play.fight import Fight
from luckless.play.tactics.best_play import Effort
from luckless.rules.forces.army import Army
from luckless.rules.operation.operation import Operation

NEAR = 1e-10  # chances and means that are nearer than this are the same
STEPS_AN_IPC = 10_000_000  # trades and nets within one such step are a tie

Rank = tuple[int, ...]  # lower is better


class Judgement(NamedTuple):
    chance: float  # that the side which plans gets what it wants: 0 or 1 under luckless
    loss: int = 0  # what ranks it beside the cost: the IPC lost or, with luck, how far the chance is from 1
    floor: int = 0  # where the bounds hold, no part of the force has a lower `loss`
    dp: int | None = None  # dealt to an attacker, AA apart, if the standing orders decide that


class Judge(ABC):
    """Values operations for the side in `role`. A capture counts only if it leaves `hold` ground units."""

    has_luck = False
    is_sure = False

    def __init__(self, role: int, effort: Effort, hold: int = 0) -> None:
        self.role, self.effort, self.hold = role, effort, hold

    @abstractmethod
    def against_its_best(self, operation: Operation) -> Operation:
        """Return the operation with the scramble that is best for the defender, if it has one to choose."""

    @abstractmethod
    def value(self, operation: Operation) -> Judgement:
        """Tell whether the side gets what it wants, with as much about its loss as comes at no further cost."""

    def prepare_for(self, operations: Sequence[Operation]) -> None:  # noqa: B027
        """Do any work that the values of these operations can share."""

    def at_best(self, operation: Operation) -> Judgement:
        """Return a judgement that is no worse than the true one. It may be far quicker."""
        return self.value(operation)

    def best_chance(self, operation: Operation) -> float:
        """Return a chance that no part of this attack betters where the bounds hold, whichever aircraft it has."""
        return 1.0

    @abstractmethod
    def loss(self, operation: Operation) -> int:
        """Return what the side loses, in units of the judge's own. This may take far longer than `value`."""

    @abstractmethod
    def net(self, operation: Operation) -> float:
        """Return the trade, plus the territory's value for a capture, less any threat's gain."""

    @abstractmethod
    def merit(self, operation: Operation) -> Rank:
        """Rank the whole result for the side, whether or not it gets what it wants."""

    @abstractmethod
    def strafes(self, operation: Operation, counters: Sequence[Army]) -> Sequence[tuple[int, float]]:
        """List each round after which the attacker could break off, with its gain. 0 leaves that to its orders."""

    @abstractmethod
    def show(self, operation: Operation) -> Fight | Outlook:
        """Return the battle as a plan shows it. No time limit stops this."""
