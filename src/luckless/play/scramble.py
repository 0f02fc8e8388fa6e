"""What each scramble is worth, and the best one for the defender by the aim."""

from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from luckless.play.fight import fight, tactics_for, with_its_net
from luckless.progress import UNWATCHED, Watch
from luckless.rules.forces.scrambling import Aircraft
from luckless.rules.operation.operation import Operation
from luckless.rules.operation.scramble import scrambles, scrambling
from luckless.rules.protocol import DEFENDER, Aim

if TYPE_CHECKING:
    from luckless.solver.best.played import Bracket
    from luckless.solver.probabilities import Probabilities

_DIGITS = 10  # figures that agree so far are equal


class Scramble(NamedTuple):
    """One choice, as the attacker sees it."""

    aircraft: Aircraft
    chance: float  # of the capture, or at sea of the win
    trade: float
    net: float
    aim: Aim
    bracket: "Bracket | None" = None  # if best play was too large, and the figures are those of plain orders

    @property
    def rank(self) -> tuple[float, ...]:
        figures = (self.net, self.chance) if self.aim == Aim.TRADE else (self.chance, self.net)
        return tuple(round(figure, _DIGITS) for figure in figures)


def weighed(operation: Operation, watch: Watch = UNWATCHED, known: "Probabilities | None" = None) -> list[Scramble]:
    """Return each choice that the defender has yet to make. A search may pass what is `known` of similar battles."""
    if not (mixes := scrambles(operation)):
        return []
    if operation.rules.luck == "none":
        return [_luckless(aircraft, scrambling(operation, aircraft), watch) for aircraft in mixes]
    from luckless.solver.probabilities import Probabilities

    known = known or Probabilities(DEFENDER)
    return [_with_luck(aircraft, scrambling(operation, aircraft), watch, known) for aircraft in mixes]


def _luckless(aircraft: Aircraft, operation: Operation, watch: Watch) -> Scramble:
    done = with_its_net(fight(operation, tactics=tactics_for(operation, watch)))
    return Scramble(aircraft, float(done.result.taken), float(done.result.trade), float(done.net), operation.aim)


def _with_luck(aircraft: Aircraft, operation: Operation, watch: Watch, known: "Probabilities") -> Scramble:
    from luckless.solver.figures import CHANCE, TRADE
    from luckless.solver.threat import worth_to_the_attacker

    worth, bracket = worth_to_the_attacker(operation.last), None
    if operation.has_best_play:
        from luckless.solver.best.played import at_best

        played = at_best(operation, watch)
        (chance, net), bracket = played.worth, played.bracket
        trade = played.mean(TRADE, watch.progress) if worth.threat else net - worth.prize * chance
    else:
        chance, trade = (known.of(operation, figure, watch.progress) for figure in (CHANCE, TRADE))
        net = known.of(operation, worth, watch.progress) if worth.threat else trade + worth.prize * chance
    return Scramble(aircraft, min(1.0, max(0.0, chance)), trade, net, operation.aim, bracket)


def best_of(choices: list[Scramble]) -> Aircraft | None:
    """Among equals, the fewest aircraft fly."""
    best = min(choices, key=attrgetter("rank"), default=None)
    return best.aircraft if best else None


def decided(operation: Operation, watch: Watch = UNWATCHED, known: "Probabilities | None" = None) -> Operation:
    """Return the operation with the defender's best scramble, if it has yet to choose."""
    return scrambling(operation, best_of(weighed(operation, watch, known)))
