"""What the planner answers, whatever the question and the kind of luck."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from luckless.play.fight import Fight
from luckless.rules.counts import NOTHING
from luckless.rules.forces.owners import detached
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.invasion import set_up_invasion
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, Aim
from luckless.scenario import PlanKind, Question

if TYPE_CHECKING:
    from luckless.odds.forecast import Forecast


class Outlook(NamedTuple):
    """A planned battle under dice or Low Luck, or with later waves under any luck."""

    operation: Operation
    odds: "Forecast"
    chance: float  # that the side which planned gets what it wants


class Check(NamedTuple):
    """How a luckless plan fares with both sides on best play."""

    sure: bool | None = None  # None if that could not be told
    reply: Fight | None = None  # the line that beats it
    instead: dict[str, int] | None = None  # a force that is sure
    cost: int = 0
    is_cheapest: bool = False  # or, with no such force, that there is none


class Pick(NamedTuple):
    """The force that a plan sends to a battle, and how that battle goes."""

    force: dict[str, int]
    cost: int
    battle: Fight | Outlook
    check: Check = Check()

    @property
    def setup(self) -> Setup:
        """The battle that decides: of an invasion, the landing."""
        return self.battle.result.setup if isinstance(self.battle, Fight) else self.battle.odds.setup

    @property
    def loss(self) -> float:
        """The IPC that the attacker loses in the battle that decides; with luck, on average."""
        ending = self.battle.result if isinstance(self.battle, Fight) else self.battle.odds.first
        return ending.sides[ATTACKER].ipc_lost

    @property
    def trade(self) -> float:
        return self.battle.result.trade if isinstance(self.battle, Fight) else self.battle.odds.first.mean_trade

    @property
    def net(self) -> float:
        return self.battle.net if isinstance(self.battle, Fight) else self.battle.odds.net

    @property
    def has_a_net(self) -> bool:
        """Whether the net was asked for."""
        attacker = self.setup.armies[ATTACKER]
        return bool(attacker.threat) or attacker.aim == Aim.TRADE

    @property
    def chance(self) -> float:
        assert isinstance(self.battle, Outlook), "a luckless battle has no chance in it"
        return self.battle.chance


class Choice(NamedTuple):
    """A force that no other beats on both cost and loss."""

    force: dict[str, int]
    cost: int
    ipc_lost: int


class Quote(NamedTuple):
    """What a chance costs."""

    wanted: float
    force: dict[str, int] | None = None  # None if the pool cannot give it
    cost: int | None = None
    chance: float | None = None


class Purchase(NamedTuple):
    """What a pool lacks to take its target."""

    force: dict[str, int] | None = None  # None if no purchase was found
    cost: int | None = None


class Strafe(NamedTuple):
    """When a luckless strafe breaks off, and what it gains by each answer of the defender's."""

    rounds: int
    if_held: int
    if_conceded: float  # with any counter-attack that pays

    @property
    def concedes(self) -> bool:
        return self.if_conceded < self.if_held

    @property
    def trade(self) -> float:
        return min(self.if_held, self.if_conceded)


class LossOrder(NamedTuple):
    names: tuple[str, ...] = ()  # empty for the default
    keep_land: bool = False


class Plan(NamedTuple):
    question: Question
    proven: bool  # false if the search was stopped, so that a better answer may exist
    picks: Sequence[Pick | None] = ()  # for each target, None if it is not attacked; empty if there is no plan
    battles: int = 0  # that were judged
    at_sea: bool = False  # of an attack or a defence
    home: Mapping[str, int] = NOTHING  # what is left of the pool
    alternatives: Sequence[Choice] = ()  # of an attack by standing orders
    quotes: Sequence[Quote] = ()  # of an attack with luck
    purchase: Purchase | None = None  # of an attack that no force in the pool wins
    is_limited: bool = False  # of a split: some unit cannot reach some target
    strafe: Strafe | None = None
    order: LossOrder = LossOrder()
    by_default: Pick | None = None  # the battle in the default order of loss

    @property
    def sent(self) -> list[Pick]:
        """The battles to fight. There are none if no plan was found."""
        return [pick for pick in self.picks if pick]

    @property
    def fights(self) -> list[Fight]:
        """The battles of a luckless plan."""
        return [pick.battle for pick in self.sent if isinstance(pick.battle, Fight)]

    @property
    def operations(self) -> list[Operation]:
        """What the plan fights, and each invasion that it leaves out, with all that stays at home beside it."""
        question, fought = self.question, [pick.battle.operation for pick in self.sent]
        if question.kind == PlanKind.DEFENCE or not question.pool:
            return fought
        units, home = question.rules.edition.units, self.home if fought else question.pool.units
        spare = detached(question.pool, {name: count for name, count in home.items() if units[name].kind != "sea"})
        targets = zip_longest(question.fleets_by_target or [question.fleets], question.against, self.picks)
        left_out = ((*fleets, spare, enemy) for fleets, enemy, pick in targets if fleets and not pick)
        return fought + [set_up_invasion(question.rules, *armies) for armies in left_out]

    @property
    def best(self) -> Pick:
        """The battle of a plan that has only one."""
        (pick,) = self.sent
        return pick

    @property
    def has_luck(self) -> bool:
        return self.question.rules.luck != "none"

    @property
    def cost(self) -> int:
        return sum(pick.cost for pick in self.sent)

    @property
    def loss(self) -> float:
        return sum(pick.loss for pick in self.sent)

    @property
    def net(self) -> float:
        return self.strafe.trade if self.strafe else sum(pick.net for pick in self.sent)

    @property
    def chance(self) -> float:
        """With luck, the chance that every battle goes as planned."""
        return prod(pick.chance if pick else 0.0 for pick in self.picks)

    @property
    def sure(self) -> bool | None:
        """Whether every battle holds against best play, or None if that could not be told."""
        verdicts = [pick.check.sure for pick in self.sent]
        return False if False in verdicts else all(verdicts) or None

    @property
    def gain(self) -> float:
        """What an order of loss gains in the trade over the default one, for the side that chooses."""
        assert self.by_default
        return (self.best.trade - self.by_default.trade) * (1 if self.question.role == ATTACKER else -1)
