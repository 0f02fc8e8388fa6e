"""Luckless plans that hold against every reply, and the check of those that assume the standing orders."""

from typing import NamedTuple

from luckless.plan.search.attacks import Target, Trial, UnitTypes
from luckless.plan.search.boxes import Box, Force
from luckless.play.fight import Fight, fight, fight_session
from luckless.play.tactics.best_play import BestPlay, Effort, TooHard
from luckless.play.tactics.tactics import Tactics
from luckless.rules.aftermath import Aftermath
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER

EFFORT_FOR_A_CHECK = 2_500  # steps of the search: nobody asked for it, so it must not keep the plan waiting
_STEPS_TO_SET_UP = 3


class Check(NamedTuple):
    """How a plan fares with both sides on best play."""

    sure: bool | None  # None if that could not be told
    reply: Fight | None = None  # the line that beats it
    instead: dict[str, int] | None = None  # a force that is sure
    cost: int = 0
    is_cheapest: bool = False  # or, with no such force, that there is none

    def beside(self, types: UnitTypes, force: Force | None, is_cheapest: bool) -> "Check":
        if force is None:
            return self._replace(is_cheapest=is_cheapest)
        return self._replace(instead=types.counts(force), cost=types.cost(force), is_cheapest=is_cheapest)


def on_best_play(army: Army) -> Army:
    return army.with_keys(best_play=True)


def is_sure(setup: Setup, effort: Effort, hold: int = 0) -> bool:
    """Whether the attack takes the place, with both sides on best play."""
    effort.spend(_STEPS_TO_SET_UP)
    return BestPlay(setup, effort=effort, counts_trade=False, hold=hold).is_sure()


def best_result(setup: Setup, effort: Effort, hold: int = 0) -> Aftermath:
    search = BestPlay(setup, effort=effort, hold=hold)
    session = fight_session(setup)
    return session.finish(lambda decision: search.answer(session.state, decision)).result


def best_line(setup: Setup, effort: Effort, hold: int = 0) -> Fight:
    """If the trade is too much to search, the line still takes or holds the place."""
    done = fight(setup, tactics=Tactics(setup, search=BestPlay(setup, effort=effort, hold=hold)))
    return done if done.proven else deciding_line(setup, Effort(), hold)._replace(proven=False)


def deciding_line(setup: Setup, effort: Effort, hold: int = 0) -> Fight:
    """Each side keeps to its standing orders, except where the capture hangs on it."""
    return fight(setup, tactics=Tactics(setup, search=BestPlay(setup, effort=effort, counts_trade=False, hold=hold)))


def checked(setup: Setup, should_fall: bool, effort: Effort, hold: int = 0) -> Check:
    try:
        if is_sure(setup, effort, hold) == should_fall:
            return Check(True)
    except TooHard:
        return Check(None)
    reply = deciding_line(setup, Effort(effort.watch, EFFORT_FOR_A_CHECK), hold)
    return Check(False, reply if reply.proven else None)


class SureTarget(Target):
    """The loss takes a far longer search than the capture, so it is left at 0 until `weigh_losses` is called."""

    _weighs_losses = False

    def patience(self, battles: int) -> int:
        self.effort = Effort(self.effort.watch, battles)  # a step takes about as long as a plain battle
        return battles

    def weigh_losses(self) -> None:
        self._weighs_losses = True

    def judge(self, force: Force) -> Trial:
        self.battles += 1
        return Trial(is_sure(self.setup(force), self.effort, self.hold))

    def least_loss(self, box: Box) -> int | None:
        loss = super().least_loss(box)
        if loss is None or box[0] != box[1] or not self._weighs_losses:
            return loss
        return best_result(self.setup(box[0]), self.effort, self.hold).sides[ATTACKER].ipc_lost

    def loss_at_least(self, box: Box, of_the_largest: Trial) -> int:
        return 0

    def fight(self, force: Force) -> Fight:
        return best_line(self.setup(force), Effort(self.effort.watch), self.hold)
