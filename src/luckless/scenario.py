"""A checked scenario, ready to be resolved."""

from collections.abc import Mapping
from enum import StrEnum, auto
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from luckless.errors import BadInput
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import DEFAULT_EDITION, Edition, built_in
from luckless.rules.forces.army import Army, Threat
from luckless.rules.forces.setup import Rules
from luckless.rules.operation.operation import Operation
from luckless.rules.point_luck.card import Attack
from luckless.rules.protocol import Aim, Faces, Luck
from luckless.rules.turn import Stakes

if TYPE_CHECKING:
    from luckless.rules.boards.board import Place

TOLERANCE = 1e-9
USUAL_ENDINGS = 5


class Campaign(NamedTuple):
    """A question for the odds solver."""

    operations: tuple[Operation, ...]  # the first attack, once for each kind of luck
    then: tuple[Army, ...] = ()
    counters: tuple[Army, ...] = ()
    sample: int | None = None
    reinforcements: tuple[Army, ...] = ()  # for each later battle: the waves, then the counter-attacks
    relief: Army | None = None  # for whichever side holds the place after the first battle
    leading: Luck | None = None  # the group's own kind of luck
    endings: int | None = USUAL_ENDINGS  # how many of the likeliest are listed; None for all
    plays_best_without_luck_only: bool = False  # as where neither a kind of luck nor an aim is named

    @property
    def rules(self) -> Rules:
        return self.operations[0].rules

    def with_keys(self, **keys: Any) -> "Campaign":
        """Return the same campaign with these keys given to every army that comes after the first battle."""
        groups = self.then, self.counters, self.reinforcements
        then, counters, joining = (tuple(army.with_keys(**keys) for army in armies) for armies in groups)
        relief = self.relief and self.relief.with_keys(**keys)
        return self._replace(then=then, counters=counters, reinforcements=joining, relief=relief)


class LoggedResult(StrEnum):
    """How a logged battle ended."""

    TAKEN = auto()
    WON = auto()
    LOST = auto()
    RETREATED = auto()
    SUBMERGED = auto()
    WITHDREW = auto()  # the defending submarines did
    STANDOFF = auto()
    NO_FIGHT = "no fight"
    NOT_SHOWN = "not shown"


class LeftOut(BadInput):
    """A logged fight that cannot be judged, through no fault of the log. A batch names it, and goes on."""

    def __init__(self, why: str, result: str = "") -> None:
        super().__init__(why)
        self.result = result


class Logged(NamedTuple):
    """What a game's log says of a battle or a raid that was really fought."""

    power: str  # that attacked
    enemy: str  # the first that defended, if it is known
    trade: int | None  # None if the log stops before the result
    captured: bool
    result: str  # a LoggedResult, or the damage of a raid
    leaving: tuple[Mapping[str, Any], Mapping[str, Any]]  # the standing orders by which each side would leave as it did
    assumed: tuple[str, ...]
    played_with: Luck = "dice"


class PlanKind(StrEnum):
    ATTACK = auto()
    DEFENCE = auto()
    SPLIT = auto()
    STRAFE = auto()
    LOSSES = auto()


class Least(StrEnum):
    """What a planned attack keeps lowest."""

    COST = auto()
    LOSS = auto()


class Stake(NamedTuple):
    """What goes with one target of a split."""

    name: str = ""
    value: int | None = None  # of the territory, if it is given
    threat: Threat | None = None


class Question(NamedTuple):
    """A question for the planner."""

    kind: PlanKind
    rules: Rules
    pool: Army | None = None
    against: tuple[Army, ...] = ()
    have: Army = Army()
    counters: tuple[Army, ...] = ()
    reach: tuple[Counts | None, ...] = ()  # for each target; None: everything
    fleets: tuple[Army, Army] | None = None
    fleets_by_target: tuple[tuple[Army, Army] | None, ...] = ()  # of a split
    places: "tuple[Place | None, ...]" = ()  # for each target, if any is named
    stakes: tuple[Stake, ...] = ()  # of a split
    then: tuple[Army, ...] = ()  # later waves against a defence
    battle: Operation | None = None  # for an order of loss
    role: int = 0
    least: Least = Least.COST
    hold: int = 0
    chance: float | None = None
    budget: int | None = None
    # For the commands that it prints: what --edition takes to give a group's own, and what luckless.yaml says.
    edition_flag: Path | None = None
    settings: Mapping[str, Any] = MappingProxyType({})

    @property
    def aims_at_the_trade(self) -> bool:
        return bool(self.pool and self.pool.aim == Aim.TRADE)

    @property
    def is_a_move(self) -> bool:
        """Whether it asks for a whole combat move: a split by the trade, which may leave targets alone."""
        return self.kind == PlanKind.SPLIT and self.aims_at_the_trade

    def stake_at(self, number: int) -> Stake:
        return self.stakes[number] if number < len(self.stakes) else Stake()

    def place_at(self, number: int) -> "Place | None":
        return self.places[number] if number < len(self.places) else None

    @property
    def at_sea(self) -> bool | None:
        """Whether its only place is a sea zone, or None if the armies must tell."""
        return self.places[0].at_sea if len(self.places) == 1 and self.places[0] else None


class Site(NamedTuple):
    """The place that a scenario names."""

    place: "Place"
    seen: str = ""  # when its defenders were seen there, if the board gave them
    remark: str = ""  # on what the scenario has otherwise than the board

    def titled(self, name: str | None) -> str:
        """Return a scenario's name with this place, unless the name says that already."""
        known = " ".join([self.place.name, *self.place.names]).lower()
        return self.place.name if not name else name if name.lower() in known else f"{name} at {self.place.name}"


class Scenario(NamedTuple):
    name: str | None
    kind: str
    subject: Operation | Attack | Campaign | Question
    seed: int | None = None
    dice: Faces | None = None
    answers: tuple[str, ...] = ()
    unfinished: bool = False
    unproven: bool = False  # the answers are those of a search that was stopped
    expect: Mapping[str, Any] | None = None
    tolerance: float = TOLERANCE
    stakes: Stakes = Stakes()
    time_limit: float | None = None  # seconds
    sites: tuple[Site | None, ...] = ()  # one, or for a split one for each target
    start: str | None = None  # of the board, if one is named
    note: str | None = None
    notices: tuple[str, ...] = ()  # what its reader should be told
    from_settings: tuple[str, ...] = ()  # what the group's settings file decided
    logged: Logged | None = None
    hits: tuple[int, ...] = ()  # of real dice, for the first pools

    @property
    def site(self) -> Site | None:
        return self.sites[0] if len(self.sites) == 1 else None

    @property
    def edition(self) -> Edition:
        return built_in(DEFAULT_EDITION) if isinstance(self.subject, Attack) else self.subject.rules.edition
