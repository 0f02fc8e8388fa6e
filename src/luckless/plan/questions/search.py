"""What the search for every question has in common."""

from abc import ABC, abstractmethod

from luckless.plan.result import Plan
from luckless.play.tactics.best_play import Effort
from luckless.progress import Watch
from luckless.scenario import Question


class Search(ABC):
    """It keeps its best answer as it goes, so `run` may be stopped at any point and `plan` still be called."""

    def __init__(self, question: Question, watch: Watch) -> None:
        self.question, self.watch = question, watch
        self.proven = False  # until no better answer can exist
        self.effort = Effort(watch)  # for its judges, whose long work keeps `watch` informed
        self.effort.done = 0.0

    def report(self, done: float) -> None:
        self.effort.done = done
        self.watch(done)

    def result(self) -> Plan:
        """Return the plan so far. It is unproven if a search within any battle that it judged was stopped."""
        self.proven &= not self.effort.has_doubts
        return self.plan()

    @abstractmethod
    def run(self) -> None: ...

    @abstractmethod
    def plan(self) -> Plan:
        """Return the best answer so far, with its battles fought or solved for showing."""
