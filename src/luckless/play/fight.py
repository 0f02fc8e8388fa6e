"""Battles, raids and card attacks, from their start to their record."""

from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from luckless.play.dice import Tape
from luckless.play.session import Session
from luckless.progress import UNWATCHED, Watch
from luckless.rules.aftermath import Action, Aftermath, Bill
from luckless.rules.battle import engine
from luckless.rules.battle.between_rounds import has_had_enough
from luckless.rules.battle.events import Event, HouseRuleUsed, RoundBegan, RoundEnded, StageBegan
from luckless.rules.battle.state import State
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import StageKind
from luckless.rules.operation.operation import Operation
from luckless.rules.operation.scramble import scrambled_in, scrambling
from luckless.rules.orders import NO_ORDERS, Orders
from luckless.rules.point_luck import game
from luckless.rules.point_luck.card import Attack
from luckless.rules.point_luck.game import CardState, Struck
from luckless.rules.protocol import ATTACKER, Decision, Topic
from luckless.rules.threat import prize_of

if TYPE_CHECKING:
    from luckless.play.tactics.best_so_far import Proof
    from luckless.play.tactics.departure import Departure
    from luckless.play.tactics.tactics import Tactics


class Fight(NamedTuple):
    """An operation that has been fought. The result and the events are those of its last stage."""

    result: Aftermath
    events: list[Event]
    operation: Operation
    seed: int | None = None  # if the product rolled
    answers: tuple[str, ...] = ()  # if any decision was made by hand
    before: "Fight | None" = None  # the stage before this one
    departures: "list[Departure] | None" = None  # from the standing orders, if a side was on best play
    proven: bool = True  # false if that search was stopped
    proof: "Proof | None" = None  # what it had proven by then
    threats_gain: float | None = None  # once `with_its_net` has worked it out, if there is a threat

    @property
    def net(self) -> float:
        """The trade, plus the territory's value for a capture, less any threat's gain."""
        result = self.result
        prize = prize_of(result.setup, result.setup.armies[ATTACKER]) if result.taken else 0
        return result.trade + prize - (self.threats_gain or 0)

    @property
    def stages(self) -> "list[Fight]":
        return [*self.before.stages, self] if self.before else [self]

    @property
    def rules_used(self) -> list[str]:
        """The house rules that had a say."""
        return list(dict.fromkeys([event.rule for event in self.events if type(event) is HouseRuleUsed]))

    @property
    def all_rules_used(self) -> list[str]:
        return list(dict.fromkeys([rule for stage in self.stages for rule in stage.rules_used]))

    @property
    def consequences(self) -> object:
        """What the fight took from the board and the treasuries, for comparing two tries of it."""
        sides = (side for battle in self.result.battles for side in battle.sides)
        terms = attrgetter("unit", "damage", "action", "cost")
        return [(side.health, list(map(terms, side.bills))) for side in sides], self.result.ipc_damage

    @property
    def rounds(self) -> int:
        return sum(type(event) is RoundBegan for event in self.events)


class CardFight(NamedTuple):
    result: CardState
    events: list[Struck]
    seed: int | None = None
    answers: tuple[str, ...] = ()


FightSession = Session[State, Event, Fight]
CardSession = Session[CardState, Struck, CardFight]


def fight_session(
    operation: Operation,
    tape: Tape | None = None,
    answers: tuple[str, ...] = (),
    asks: frozenset[Topic] = engine.ASK_EVERYTHING,
    tactics: "Tactics | None" = None,
) -> FightSession:
    tactics = tactics or tactics_for(operation)

    def record(result: Aftermath, events: list[Event], seed: int | None, given: tuple[str, ...]) -> Fight:
        done = _record(operation, result, events, seed, given)
        return done._replace(proven=False, proof=tactics.search.proof) if tactics and not tactics.is_proven else done

    return Session(operation, operation.start(asks), record, tape, answers, tactics)


def tactics_for(operation: Operation, watch: Watch = UNWATCHED) -> "Tactics | None":
    """Return the tactics for the operation, or None if no standing order needs a search."""
    for army in operation.armies.values():
        if army.orders is not NO_ORDERS and (army.orders.best_play or army.orders.looks_ahead):
            from luckless.play.tactics.tactics import Tactics

            return Tactics(operation, watch)
    return None


def _record(
    operation: Operation, result: Aftermath, events: list[Event], seed: int | None = None, answers: tuple[str, ...] = ()
) -> Fight:
    if not result.before:
        return Fight(result, events, operation, seed, answers)
    # The trial of one answer may have begun in this stage, and then has no events of the others.
    at = max((i + 1 for i, event in enumerate(events) if type(event) is StageBegan), default=0)
    return Fight(result, events[at:], operation, seed, answers, _record(operation, result.before, events[:at][:-1]))


def card_session(attack: Attack, tape: Tape) -> CardSession:
    return Session(game, game.start(attack), CardFight, tape)


def fight(
    operation: Operation, tape: Tape | None = None, answers: tuple[str, ...] = (), tactics: "Tactics | None" = None
) -> Fight:
    """Play the operation to its end, with the given answers first and then the standing orders."""
    tactics = tactics or tactics_for(operation)
    asks = engine.ASK_EVERYTHING if tactics else engine.asks_for(answers)
    done = fight_session(operation, tape, answers, asks, tactics).finish()
    if not (tactics and any(tactics.search.choosers)):
        return done
    return done._replace(departures=tactics.departures(done.answers, len(answers)))


def with_its_net(done: Fight) -> Fight:
    if not (attacker := done.operation.last.armies[ATTACKER]).threat:
        return done
    from luckless.play.tactics.break_off import threats_gains

    return done._replace(threats_gain=threats_gains([done.result], attacker)[0] if done.result.taken else 0)


class Settled(NamedTuple):
    """A bill that its owner could pay or not, by its place in the fight."""

    stage: StageKind
    role: int
    number: int


def _settling(session: FightSession, decision: Decision) -> Settled:
    return Settled(session.state.setup.kind, decision.who, len(session.state.bills[decision.who]))


def bills_decided(done: Fight) -> dict[Settled, tuple[Bill, bool]]:
    """Return each bill that was a real decision, and whether it was paid."""
    if not any(side.bills for battle in done.result.battles for side in battle.sides):
        return {}
    session, answers, decided = fight_session(done.operation), iter(done.answers), {}

    def as_before(decision: Decision) -> str:
        answer = next(answers, decision.default)
        if isinstance(decision.about, Bill):
            decided[_settling(session, decision)] = decision.about, answer != Action.SACRIFICE
        return answer

    session.finish(as_before)
    return decided


def fought_again(operation: Operation, earlier: Fight, tape: Tape, changing: Settled | None = None) -> Fight:
    """Replay a fight's choices and dice in this operation, with the other answer to the bill that is `changing`.

    A bill that can no longer be paid is a sacrifice.
    """
    tape.position, operation = 0, scrambling(operation, scrambled_in(earlier.operation))
    if not earlier.answers and not changing:
        return fight(operation, tape)
    session, decided = fight_session(operation, tape), bills_decided(earlier)
    answers = (answer for answer in earlier.answers if answer not in set(Action))

    def as_before(decision: Decision) -> str:
        if not isinstance(decision.about, Bill):
            answer = next(answers, None)
        elif (place := _settling(session, decision)) in decided:
            _, was_paid = decided[place]
            answer = decision.about.action if was_paid != (place == changing) else Action.SACRIFICE
        else:
            answer = decision.default
        return answer if answer and answer in decision.legal else session.default  # less may have landed this time

    again = session.finish(as_before)
    return again if earlier.proven else again._replace(proven=False)


def transports_left_to_sink(done: Fight) -> RoundEnded | None:
    """Return the round after which `save_transports` would have saved transports that were lost, if any."""
    setup, attack = done.result.setup, done.result.sides[ATTACKER]
    if not any(unit.transport for unit in attack.lineup.units):
        return None
    saving = setup._replace(armies=(Army(orders=Orders(save_transports=True)), Army()))
    ends = (event for event in done.events if type(event) is RoundEnded)
    alone = next((end for end in ends if has_had_enough(saving, end.health[ATTACKER])), None)
    return alone if alone and attack.lineup.lost_between(alone.health[ATTACKER], attack.health) else None
