"""What each answer to a decision would lead to, for a player who is choosing."""

from typing import TYPE_CHECKING, NamedTuple

from luckless.errors import BadInput
from luckless.play.fight import FightSession
from luckless.rules.aftermath import Aftermath
from luckless.rules.battle.choosing import Choosing
from luckless.rules.battle.events import Shot
from luckless.rules.battle.state import State
from luckless.rules.forces.lineup import Health
from luckless.rules.protocol import Decision, Topic

if TYPE_CHECKING:
    from luckless.solver.advice import Prospect


class Preview(NamedTuple):
    result: Aftermath | None = None  # under standing orders, unless dice are still to be rolled
    prospect: "Prospect | None" = None  # with dice, for the choice to fight on or leave
    health: Health | None = None  # after the whole shot, for the casualty that the order of loss names


def preview_answers(session: FightSession, decision: Decision) -> dict[str, Preview]:
    """Return a preview of each legal answer. The session is left as it is."""
    return {key: _preview(session, decision, key) for key in decision.legal}


def _preview(session: FightSession, decision: Decision, key: str) -> Preview:
    state, has_dice = session.state, session.state.setup.luck != "none"
    if isinstance(decision.about, Shot):
        choosing = Choosing(state.setup, state.shots, state.health[decision.who], decision.about.dp)
        health = choosing.follow_the_order() if key == decision.default else None
        return Preview(None if has_dice else session.after(key).finish().result, health=health)
    if prospect := _prospect(state, decision, key):
        return Preview(prospect=prospect)
    trial = session.after(key)
    return Preview(trial.finish().result if trial.is_over or not has_dice else None)


def _prospect(state: State, decision: Decision, key: str, at_best: bool = False) -> "Prospect | None":
    """Return the odds after fighting on or leaving, if dice decide and the battle is small enough to solve."""
    if state.setup.luck == "none" or decision.topic not in (Topic.BREAK_OFF, Topic.RETREAT):
        return None
    from luckless.solver.advice import prospect

    try:
        return prospect(state.setup, state.round, state.positions, key == decision.topic, at_best)
    except BadInput:
        return None


def best_break_off(state: State, decision: Decision) -> str | None:
    """Return the better of fighting on and leaving, or None where `_prospect` has no odds."""
    on, off = (_prospect(state, decision, key, at_best=True) for key in (decision.legal[0], decision.topic))
    return on and off and (decision.topic if off.worth > on.worth + 1e-9 else decision.legal[0])
