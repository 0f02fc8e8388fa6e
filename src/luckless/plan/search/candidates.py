"""The forces that one side could bring to one battle, each judged at most once."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from itertools import chain

from luckless.plan.judges.choosing import judge_for
from luckless.plan.judges.judge import NEAR, Judgement
from luckless.plan.result import Check, Pick
from luckless.plan.search.bounds import more_never_hurts
from luckless.plan.search.boxes import Box
from luckless.plan.search.forces import Force, UnitTypes
from luckless.play.tactics.best_play import Effort
from luckless.progress import Progress, unheard
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Defence, set_up
from luckless.rules.operation.invasion import set_up_invasion
from luckless.rules.operation.operation import Operation, as_battle
from luckless.rules.protocol import Aim
from luckless.scenario import Question


class Candidates(ABC):
    at_sea: bool
    types: UnitTypes
    most: Force  # of each type
    room: int  # for so many units in all
    unbounded: list[int]  # the types of which more may do worse, for all that bounds.py proves

    def __init__(self, question: Question, role: int, effort: Effort, attacker: Army, defender: Army) -> None:
        """The army in `role` is the one that the forces are drawn from, or added to."""
        if question.pool:
            question.pool.check_is_plain()
        self.question, self.edition, self.attacker, self.defender = question, question.rules.edition, attacker, defender
        self.judge = judge = judge_for(question, role, effort, attacker, defender)
        self.wanted = (question.chance or 0.0) if judge.has_luck else 1.0  # a force with this chance succeeds
        self.weighs_losses = False  # whether forces are ranked by the judge's `loss`, and not by its quick judgement
        self.on_success: Callable[[Force], None] = unheard
        self.judged: dict[Force, Judgement] = {}
        self.battles = 0

    @abstractmethod
    def operation(self, force: Force) -> Operation:
        """Set up what is fought if this force is chosen."""

    @abstractmethod
    def between(self, attacker: Army, defender: Army, effort: Effort) -> "Candidates":
        """Return the same forces for the same battle, with these armies' orders."""

    @abstractmethod
    def find_a_ceiling(self, progress: Progress) -> int | None:
        """Look quickly for a cheap force that succeeds, and return the most that is then worth spending, if known."""

    def _set_up(self, attacker: Army, defender: Army, defence: Defence | None = None) -> Operation:
        rules, fleets = self.question.rules, self.question.fleets
        if fleets:
            return self.judge.against_its_best(set_up_invasion(rules, *fleets, attacker, defender))
        setup = set_up(rules.edition, attacker, defender, rules.house_rules, rules.luck, self.at_sea, defence)
        return self.judge.against_its_best(as_battle(setup)) if self.at_sea else as_battle(setup)

    def _are_bounded(self, involved: Iterable[str], may_land: bool) -> bool:
        """Tell whether the proofs of bounds.py hold for battles of these types and of any that a fleet lands."""
        fleets = self.question.fleets or ()
        units = (self.edition.units[name] for name in chain(involved, *(fleet.cargo for fleet in fleets[:1])))
        attacker, orders = self.attacker, (army.orders for army in (self.attacker, self.defender, *fleets))
        aims_otherwise = attacker.aim != Aim.CAPTURE or self.question.hold or attacker.orders.may_break_off or fleets
        if self.judge.has_luck and aims_otherwise and any(it.best_play for it in orders):
            return False  # proof 7 is about the very thing that both sides play for
        return not self.at_sea and more_never_hurts(
            units, self.attacker, self.defender, may_land, fleets, self.judge.has_luck
        )

    def may_succeed(self, force: Force) -> bool:
        """Tell whether the force needs judging at all."""
        return True

    def judgement(self, force: Force) -> Judgement:
        if force not in self.judged:
            if not self.may_succeed(force):
                return Judgement(0)
            self._judge(force, self.operation(force))
        return self.judged[force]

    def judge_together(self, forces: Iterable[Force]) -> None:
        new = (force for force in forces if force not in self.judged and sum(force) <= self.room)
        operations = {force: self.operation(force) for force in new if self.may_succeed(force)}
        self.judge.prepare_for(list(operations.values()))
        for force, operation in operations.items():
            self._judge(force, operation)

    def _judge(self, force: Force, operation: Operation) -> None:
        self.battles += 1
        self.judged[force] = self.judge.value(operation)
        if self.has_succeeded(force):
            self.on_success(force)

    def has_succeeded(self, force: Force) -> bool:
        return force in self.judged and self.judged[force].chance >= self.wanted - NEAR

    def succeeds(self, force: Force) -> bool:
        """A force past the limit of units does not."""
        return sum(force) <= self.room and self.judgement(force).chance >= self.wanted - NEAR

    def loss(self, force: Force) -> int:
        return self.judge.loss(self.operation(force)) if self.weighs_losses else self.judgement(force).loss

    def boxes(self) -> list[Box]:
        """Return boxes that hold the best force, and within which the proofs of bounds.py hold."""
        return [Box(self.types.none, self.most)]

    def is_settled(self, box: Box) -> bool:
        """Tell whether the box's largest force does at least as well as every other in it."""
        return all(box.low[i] == box.high[i] for i in self.unbounded)

    def least_loss(self, box: Box) -> int | None:
        """Return a loss below which no force in the box succeeds, exact for a single one, or None if none succeeds."""
        low, high = box
        if sum(low) > self.room:
            return None
        if sum(high) > self.room or not self.is_settled(box):
            return 0
        if not self.succeeds(high):
            return None
        return self.loss(high) if low == high else 0 if self.weighs_losses else self._floor(box)

    def least_loss_for(self, box: Box, spare: int) -> int | None:
        """The same among the forces that cost at most `spare` more than the box's lowest."""
        return self.least_loss(box)

    def _floor(self, box: Box) -> int:
        """Bound the loss in a settled box whose largest force succeeds."""
        return self.judged[box.high].floor

    def narrow(self, box: Box) -> Box:
        """Leave out forces that are known to fail, where that is cheap to tell."""
        return box

    def likely_successes(self, box: Box) -> list[Force]:
        """List the forces that bounding and narrowing the box may have shown to succeed."""
        return [box.high]

    def pick(self, force: Force, check: Check | None = None) -> Pick:
        check = check or Check(self.judge.is_sure or None)
        return Pick(self.types.counts(force), self.types.cost(force), self.judge.show(self.operation(force)), check)
