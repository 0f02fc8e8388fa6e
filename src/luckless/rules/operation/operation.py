"""An operation: everything that one attack sets off, as a list of stages.

Each stage is a fight for the engine, set up from the aftermath of the one before. Fights, odds, best play and plans
take an operation and walk its stages, so none of them needs to know what sort it is.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from luckless.rules.aftermath import Aftermath
from luckless.rules.battle import engine
from luckless.rules.battle.events import Event, StageBegan
from luckless.rules.battle.state import Pending, State
from luckless.rules.forces.army import Army
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Rules, Setup, set_up
from luckless.rules.protocol import ATTACKER, ROLES, Aim, Answer, Finished, Topic

Armies = Mapping[str, Army]  # by their keys in a scenario; attackers and defenders alternate
Start = tuple[Setup, float]  # one way in which a stage may begin, with its chance


class Stage(NamedTuple):
    setup: Setup  # as it is if the stages before it cost nothing
    keys: tuple[str, ...] = ROLES  # of the armies whose orders it follows
    after: Callable[[Aftermath], Setup] | None = None  # sets it up for real; the first stage needs none
    depends_on: Callable[[Aftermath], Hashable] = attrgetter("outcome", "sides")  # all that `after` reads, with dice

    def starts_after(self, endings: Iterable[tuple[Aftermath, float]]) -> list[Start]:
        """Take the endings of the stage before, with their chances, and return the distinct starts of this one."""
        assert self.after
        setups: dict[Hashable, Setup] = {}
        starts: dict[Hashable, Start] = {}
        for result, chance in endings:
            setup = setups.get(way := self.depends_on(result)) or setups.setdefault(way, self.after(result))
            forces = setup.lineups, setup.health, setup.guns, setup.bombardment
            starts[forces] = setup, chance + starts.get(forces, (setup, 0.0))[1]
        return list(starts.values())


class Operation(NamedTuple):
    """It is played as the engine plays one stage, with `start`, `pending` and `apply`."""

    armies: Armies  # as the players gave them
    stages: tuple[Stage, ...]
    set_up: "Callable[[Operation, Rules, Armies], Operation]"  # the same sort, under other rules or with other armies

    @property
    def first(self) -> Setup:
        return self.stages[0].setup

    @property
    def last(self) -> Setup:
        """The stage that decides it, as it is if the others cost nothing."""
        return self.stages[-1].setup

    @property
    def rules(self) -> Rules:
        return self.stages[0].setup.rules

    @property
    def has_yet_to_scramble(self) -> bool:
        armies = self.armies.values()
        return any(army.has_yet_to_scramble for army in armies) and all(army.scrambled is None for army in armies)

    def with_armies(self, **armies: Army) -> "Operation":
        return self.set_up(self, self.rules, {**self.armies, **armies})

    def under(self, rules: Rules, **keys: Any) -> "Operation":
        """Return it under other rules, with these keys given to every army."""
        armies = {name: army.with_keys(**keys) for name, army in self.armies.items()} if keys else self.armies
        return self.set_up(self, rules, armies)

    def side(self, role: int) -> Armies:
        return dict(list(self.armies.items())[role::2])

    def is_on_best_play(self, role: int) -> bool:
        """Tell whether the side is on best play. An order to any of its armies holds for all of them."""
        return any(army.orders.best_play for army in self.side(role).values())

    @property
    def has_best_play(self) -> bool:
        return any(army.orders.best_play for army in self.armies.values())

    @property
    def aim(self) -> Aim:
        return self.last.armies[ATTACKER].aim

    def stage_of(self, key: str) -> Setup | None:
        """Return the stage that follows this army's orders. A fleet that meets no enemy has none."""
        return next((stage.setup for stage in self.stages if key in stage.keys), None)

    def stages_after(self, state: State) -> tuple[Stage, ...]:
        return self.stages[1 + len(state.before.battles if state.before else ()) :]

    def start(self, asks: frozenset[Topic] = engine.ASK_NOTHING) -> tuple[State, list[Event]]:
        assert not self.has_yet_to_scramble, "the defender chooses that first"
        return self._onward(*engine.start(self.first, asks))

    def pending(self, state: State) -> Pending:
        return engine.pending(state)

    def apply(self, state: State, answer: Answer) -> tuple[State, list[Event]]:
        return self._onward(*engine.apply(state, answer))

    def after_casualties(self, state: State, health: Health) -> tuple[State, list[Event]]:
        return self._onward(*engine.after_casualties(state, health))

    def _onward(self, state: State, events: list[Event]) -> tuple[State, list[Event]]:
        """When a stage has ended, begin the next."""
        while isinstance(ended := state.waiting, Finished) and (to_come := self.stages_after(state)):
            assert to_come[0].after
            setup = to_come[0].after(ended.result)
            state, more = engine.start(setup, state.asks, ended.result)
            events = [*events, StageBegan(ended.result, setup), *more]
        return state, events


def by_role(sides: Iterable[Army]) -> Armies:
    attacker, defender = sides
    return {"attacker": attacker, "defender": defender}


def as_battle(setup: Setup) -> Operation:
    """Return the operation that has only this one stage."""
    return Operation(by_role(setup.armies), (Stage(setup),), _battle_again)


def _battle_again(battle: Operation, rules: Rules, armies: Armies) -> Operation:
    edition, house_rules, luck = rules
    return as_battle(set_up(edition, armies["attacker"], armies["defender"], house_rules, luck, battle.first.at_sea))
