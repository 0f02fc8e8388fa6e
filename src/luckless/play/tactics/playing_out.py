"""Following standing orders to the end of a luckless fight."""

from collections.abc import Callable

from luckless.play.session import Game
from luckless.rules.aftermath import Aftermath
from luckless.rules.battle.events import Event
from luckless.rules.battle.state import State
from luckless.rules.protocol import Decision, Finished

StandingOrders = Callable[[State, Decision], str]


def by_default(state: State, decision: Decision) -> str:
    return decision.default


def play_out(game: Game[State, Event], state: State, standing: StandingOrders = by_default) -> Aftermath:
    """Return the result of a luckless fight that follows the `standing` orders from this state on."""
    while isinstance(waiting := state.waiting, Decision):
        state, _ = game.apply(state, standing(state, waiting))
    assert isinstance(waiting, Finished)
    result: Aftermath = waiting.result
    return result
