"""What every kind of scenario declares, and where each is found."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from luckless.errors import BadInput
from luckless.files.keys import KEYS_OF_KIND
from luckless.files.merging import Spec, picked
from luckless.files.scenarios.battles import dice_of
from luckless.files.scenarios.sides import checked_name
from luckless.progress import Watch
from luckless.report.json.fight import Data
from luckless.report.page import Page
from luckless.rules.forces.unfollowed import NOT_ALL_FOLLOWED
from luckless.rules.operation.operation import Operation
from luckless.rules.point_luck.card import Attack
from luckless.rules.turn import Stakes
from luckless.scenario import Campaign, PlanKind, Question, Scenario

Subject = TypeVar("Subject", Operation, Attack, Campaign, Question)
Found = TypeVar("Found")

# A kind's module is loaded only when it is asked for, and its solvers and pages only when they are.
_MODULES = {"battle": "battle", "raid": "raid", "point_luck": "card", "odds": "odds", "raid_odds": "odds"}
_MODULES |= {f"plan_{question}": "plan" for question in PlanKind}


class Origin(NamedTuple):
    """Where a scenario comes from."""

    folder: Path  # in which the files that it names are
    settings: Mapping[str, Any]  # the group's
    file: Path | None  # that can lend a group's own edition to a printed command


class ScenarioKind(ABC, Generic[Subject, Found]):
    settings: ClassVar[tuple[str, ...]] = ("edition",)  # that it takes from the group's, beside the house rules
    rulings: ClassVar[str] = "battle"  # the sort of fight whose house rules it follows

    def __init__(self, name: str, serves: tuple[str, ...] = ()) -> None:
        """`serves` names the other kinds as which a file of this kind may be resolved."""
        self.name, self.keys, self.serves = name, KEYS_OF_KIND[name], serves

    @abstractmethod
    def build(self, spec: Spec, origin: Origin) -> Scenario:
        """Turn well-typed keys into a scenario that the rules accept, or raise `BadInput`."""

    @abstractmethod
    def resolve(self, scenario: Scenario, subject: Subject, watch: Watch) -> Found: ...

    @abstractmethod
    def data(self, subject: Subject, result: Found) -> Data:
        """Return the kind's own fields of the JSON result."""

    @abstractmethod
    def page(self, scenario: Scenario, result: Found, explain: bool, details: bool) -> Page:
        """Return the page that shows the result, with any remarks on it."""

    @abstractmethod
    def in_brief(self, result: Found, data: Data) -> str:
        """Return the result in a few words, for its row in a summary."""

    def _scenario(self, spec: Spec, subject: Subject, *notices: str) -> Scenario:
        """Return the scenario of this subject, with the keys that mean the same in every kind."""
        keys = picked(spec, "seed", "unfinished", "unproven", "expect", "tolerance", "note", "time_limit")
        if self.rulings == "battle" and (stakes := picked(spec, *Stakes._fields)):
            keys["stakes"] = Stakes(**stakes)
        if (dice := dice_of(spec)) and isinstance(subject, Operation) and subject.rules.luck == "none":
            raise BadInput("a luckless fight rolls no dice. Set the luck to low or dice, or leave them out.", "dice")
        if (hits := spec.get("hits")) and isinstance(subject, Operation):
            if subject.rules.luck != "dice":
                raise BadInput("hits are counted only with dice. Set the luck to dice, or leave them out.", "hits")
            keys["hits"] = tuple(hits)
        name, answers = checked_name(str(spec.get("name", ""))) or None, tuple(spec.get("answers", ()))
        scenario = Scenario(name, self.name, subject, dice=dice, answers=answers, notices=notices, **keys)
        return scenario._replace(notices=(*notices, NOT_ALL_FOLLOWED)) if scenario.edition.notes else scenario


@cache
def kind_named(name: str) -> ScenarioKind[Any, Any]:
    kinds: Iterable[ScenarioKind[Any, Any]] = import_module(f"luckless.kinds.{_MODULES[name]}").KINDS
    return next(kind for kind in kinds if kind.name == name)
