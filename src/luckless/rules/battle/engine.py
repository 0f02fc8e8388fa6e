"""The three functions that drive a battle or a raid through its steps."""

from collections.abc import Sequence

from luckless.rules.aftermath import Aftermath, Outcome
from luckless.rules.battle.between_rounds import last_counted_round
from luckless.rules.battle.ending import name_outcome
from luckless.rules.battle.events import Event, Exit, Left
from luckless.rules.battle.sequence import script_for
from luckless.rules.battle.state import Battlefield, Pending, Position, State
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER, Answer, Finished, Topic

ASK_NOTHING: frozenset[Topic] = frozenset()
ASK_BREAK_OFF = frozenset({Topic.BREAK_OFF, Topic.CONCEDE})
ASK_EVERYTHING = ASK_BREAK_OFF | {Topic.CASUALTY, Topic.WITHDRAW, Topic.RETREAT, Topic.SETTLE}


def asks_for(answers: Sequence[str]) -> frozenset[Topic]:
    """Return the topics to ask about. Stored answers fit only if every decision is asked again."""
    return ASK_EVERYTHING if answers else ASK_NOTHING


def opening_state(setup: Setup, asks: frozenset[Topic] = ASK_NOTHING) -> State:
    nobody_away = setup.lineups[ATTACKER].empty, setup.lineups[DEFENDER].empty
    return State(setup, script_for(setup, asks), asks, last_counted_round(setup), setup.health, nobody_away)


def leaving_state(setup: Setup) -> State:
    """The opening of the same battle for an attacker that breaks off at every chance."""
    attacker, defender = setup.armies
    return opening_state(setup._replace(armies=(attacker.with_keys(break_off_after=1), defender)))


def start(
    setup: Setup, asks: frozenset[Topic] = ASK_NOTHING, before: Aftermath | None = None
) -> tuple[State, list[Event]]:
    """Run to the first thing that the fight must wait for.

    That includes each real decision on a topic in `asks`. Standing orders make the others.
    """
    battle = Battlefield(opening_state(setup, asks))
    battle.before = before
    return _advance(battle)


def pending(state: State) -> Pending:
    assert state.waiting is not None
    return state.waiting


def apply(state: State, answer: Answer) -> tuple[State, list[Event]]:
    waiting = pending(state)
    if isinstance(waiting, Finished):
        raise ValueError("the fight is over")
    return _advance(Battlefield(state, waiting.check(answer)))


def after_casualties(state: State, health: Health) -> tuple[State, list[Event]]:
    """Take a whole shot at once, leaving its victim with this `health`, and run on as `apply` does."""
    battle = Battlefield(state)
    battle.set_health(1 - state.shots[0].volley.role, health)
    battle.shots, battle.taking = state.shots[1:], None
    return _advance(battle)


def _advance(battle: Battlefield) -> tuple[State, list[Event]]:
    steps = battle.script.steps
    waiting = None
    while waiting is None:
        step = battle.step
        battle.step = step + 1
        waiting = steps[step](battle)
    battle.step, battle.waiting = step, waiting  # the step runs again with the answer
    return battle.frozen(), battle.events


def after_rounds(
    opening: State, rounds: int, attacker: Position, defender: Position
) -> tuple[Outcome, Position, Position]:
    """Run the rules between rounds on two positions, under luck and standing orders, after so many rounds.

    Return the outcome, which is UNDECIDED if the battle goes on, and the two positions that are left.
    """
    battle = _between_rounds(opening, rounds, attacker, defender)
    return battle.outcome, (battle.health[0], battle.away[0]), (battle.health[1], battle.away[1])


def exits_after_rounds(
    opening: State, rounds: int, attacker: Position, defender: Position
) -> tuple[Outcome, tuple[Exit, ...], tuple[Exit, ...]]:
    """Return the outcome as `after_rounds` does, and for each side how units go, which is all that changes it."""
    battle = _between_rounds(opening, rounds, attacker, defender)
    left = [event for event in battle.events if type(event) is Left]
    attackers, defenders = (tuple([it.how for it in left if it.role == role]) for role in (ATTACKER, DEFENDER))
    return battle.outcome, attackers, defenders


def _between_rounds(opening: State, rounds: int, attacker: Position, defender: Position) -> Battlefield:
    battle, script = Battlefield(opening), opening.script
    battle.health, battle.away = (attacker[0], defender[0]), (attacker[1], defender[1])
    battle.round, battle.step = rounds, script.between
    while battle.step < script.round:
        battle.step += 1
        script.steps[battle.step - 1](battle)
    if battle.step == script.closing:
        name_outcome(battle)
    return battle
