"""Driving a battle, a raid or a card attack to its end without asking anyone."""

from collections.abc import Iterator
from typing import NamedTuple

from luckless.analysis.dice import Tape
from luckless.errors import BadInput
from luckless.rules import engine, point_luck
from luckless.rules.aftermath import Aftermath
from luckless.rules.events import Event, HouseRuleUsed, RoundBegan
from luckless.rules.house_rules import HouseRules
from luckless.rules.protocol import Chance, Decision, Finished
from luckless.rules.setup import Setup
from luckless.rules.state import State


class Fight(NamedTuple):
    result: Aftermath
    events: list[Event]
    seed: int | None = None  # if the product rolled
    answers: tuple[str, ...] = ()  # if any decision was made by hand

    @property
    def rules_used(self) -> list[str]:
        """The house rules that had a say."""
        return list(dict.fromkeys([event.rule for event in self.events if type(event) is HouseRuleUsed]))

    @property
    def rounds(self) -> int:
        return sum(type(event) is RoundBegan for event in self.events)


class CardFight(NamedTuple):
    result: point_luck.State
    events: list[point_luck.Struck]
    seed: int | None = None


def fight(setup: Setup, tape: Tape | None = None, answers: tuple[str, ...] = ()) -> Fight:
    """Take the given answers first, then the standing orders."""
    state, events = engine.start(setup, engine.ASK_EVERYTHING if answers else engine.ASK_NOTHING)
    return finish(state, events, tape, answers)


def finish(state: State, events: list[Event], tape: Tape | None = None, answers: tuple[str, ...] = ()) -> Fight:
    used = 0
    while not isinstance(waiting := engine.pending(state), Finished):
        if isinstance(waiting, Chance):
            tape = tape or Tape()
            state, more = engine.apply(state, tape.take(waiting))
        elif used < len(answers):
            try:
                state, more = engine.apply(state, answers[used])
            except BadInput as error:
                raise error.inside("answers", used) from None
            used += 1
        else:
            state, more = engine.apply(state, waiting.default)
        events += more
    if used < len(answers):
        raise too_many_answers(used)
    return Fight(waiting.result, events, tape.seed_used if tape else None, answers)


def too_many_answers(used: int) -> BadInput:
    return BadInput(f"the fight is over after {used} of these answers. Remove the rest.", "answers", used)


def card_fight(attack: point_luck.Attack, tape: Tape) -> CardFight:
    state, events = point_luck.start(attack)
    while not isinstance(waiting := point_luck.pending(state), Finished):
        state, more = point_luck.apply(state, waiting.default if isinstance(waiting, Decision) else tape.take(waiting))
        events += more
    return CardFight(state, events, tape.seed_used)


def under_other_rulings(done: Fight) -> Iterator[tuple[str, HouseRules, Aftermath]]:
    """Each house rule whose other setting changes the outcome, the capture or a raid's damage."""
    result = done.result
    for rule in done.rules_used:
        other = result.setup.house_rules.flipped(rule)
        changed = _replayed(result.setup._replace(house_rules=other), done.answers)
        if (changed.outcome, changed.captured, changed.ipc_damage) != (
            result.outcome,
            result.captured,
            result.ipc_damage,
        ):
            yield rule, other, changed


def _replayed(setup: Setup, answers: tuple[str, ...]) -> Aftermath:
    """The same choices for as long as they fit, then standing orders."""
    state, _ = engine.start(setup, engine.ASK_EVERYTHING if answers else engine.ASK_NOTHING)
    for answer in answers:
        waiting = engine.pending(state)
        if not isinstance(waiting, Decision) or answer not in waiting.legal:
            break
        state, _ = engine.apply(state, answer)
    return finish(state, []).result


def card_under_other_ruling(done: CardFight) -> point_luck.State | None:
    """The same placement and dice under the other `hit` rule, if that destroys another number of units."""
    state = done.result
    attack = state.attack._replace(
        placement=state.placement, stop_after=state.used, house_rules=state.attack.house_rules.flipped("hit")
    )
    other = card_fight(attack, Tape(dice=state.rolls)).result
    return other if other.destroyed != state.destroyed else None
