"""Linked battles as one game: when an invasion's sea battle ends, its landing begins."""

from luckless.rules.battle import engine
from luckless.rules.battle.engine import ASK_NOTHING, pending
from luckless.rules.battle.events import Ashore, Event
from luckless.rules.battle.state import State
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.invasion import landing_after
from luckless.rules.protocol import Answer, Finished

__all__ = ["after_casualties", "apply", "pending", "start"]


def start(setup: Setup, asks: frozenset[str] = ASK_NOTHING) -> tuple[State, list[Event]]:
    return _onward(*engine.start(setup, asks))


def apply(state: State, answer: Answer) -> tuple[State, list[Event]]:
    return _onward(*engine.apply(state, answer))


def after_casualties(state: State, health: Health) -> tuple[State, list[Event]]:
    return _onward(*engine.after_casualties(state, health))


def _onward(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    invasion, waiting = state.setup.invasion, state.waiting
    if not (invasion and state.setup.at_sea and isinstance(waiting, Finished)):
        return state, events
    landing = landing_after(invasion, waiting.result)
    state, more = engine.start(landing, state.asks, waiting.result)
    return state, [*events, Ashore(waiting.result, landing), *more]
