"""What each scramble is worth, and the best one for the defender: by the chance of the capture, and then the trade."""

from typing import TYPE_CHECKING, NamedTuple

from luckless.play.fight import fight, tactics_for
from luckless.progress import UNWATCHED, Watch
from luckless.rules.forces.scrambling import Aircraft
from luckless.rules.operation.operation import Operation
from luckless.rules.operation.scramble import scrambles, scrambling
from luckless.rules.protocol import DEFENDER

if TYPE_CHECKING:
    from luckless.solver.probabilities import Probabilities

_DIGITS = 10  # figures that agree so far are equal


class Scramble(NamedTuple):
    """One choice, as the attacker sees it."""

    aircraft: Aircraft
    chance: float  # of the capture, or at sea of the win
    trade: float


def weighed(operation: Operation, watch: Watch = UNWATCHED, known: "Probabilities | None" = None) -> list[Scramble]:
    """Return each choice that the defender has yet to make. A search may pass what is `known` of similar battles."""
    if not (mixes := scrambles(operation)):
        return []
    choices = [scrambling(operation, aircraft) for aircraft in mixes]
    if operation.rules.luck == "none":
        results = (fight(each, tactics=tactics_for(each, watch)).result for each in choices)
        figures = [(float(result.taken), float(result.trade)) for result in results]
    else:
        from luckless.solver.figures import CHANCE, TRADE
        from luckless.solver.probabilities import Probabilities

        known = known or Probabilities(DEFENDER)
        figures = [(known.of(it, CHANCE, watch.progress), known.of(it, TRADE, watch.progress)) for it in choices]
    return [
        Scramble(aircraft, min(1.0, max(0.0, chance)), trade)
        for aircraft, (chance, trade) in zip(mixes, figures, strict=True)
    ]


def best_of(choices: list[Scramble]) -> Aircraft | None:
    """Among equals, the fewest aircraft fly."""
    best = min(choices, key=lambda it: (round(it.chance, _DIGITS), round(it.trade, _DIGITS)), default=None)
    return best.aircraft if best else None


def decided(operation: Operation, watch: Watch = UNWATCHED, known: "Probabilities | None" = None) -> Operation:
    """Return the operation with the defender's best scramble, if it has yet to choose."""
    return scrambling(operation, best_of(weighed(operation, watch, known)))
