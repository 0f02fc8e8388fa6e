"""What a page tells beside a result, and what takes more fighting or solving to find. JSON needs none of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from luckless.errors import BadInput
from luckless.play.dice import Tape
from luckless.play.fight import CardFight, Fight, card_session, fight_session, tactics_for, transports_left_to_sink
from luckless.rules.aftermath import Aftermath, Outcome
from luckless.rules.battle import engine
from luckless.rules.point_luck.game import CardState
from luckless.rules.protocol import ATTACKER
from luckless.solver.card import CardOdds, planned_odds

if TYPE_CHECKING:
    from luckless.odds.forecast import Forecast
    from luckless.solver.advice import Advice


_EFFORT_FOR_A_RULING = 5_000  # steps of a search: a side remark should not keep the result waiting


class Remarks(NamedTuple):
    other_rulings: Sequence[tuple[str, Aftermath]] = ()  # each house rule that had a say, and the result without it
    advice: "Advice | None" = None  # on when to break off


class CardRemarks(NamedTuple):
    odds: CardOdds | None  # once the target is placed
    other_ruling: CardState | None  # the same dice under the other `hit` rule, if that destroys another number


def remark_on(done: Fight, with_advice: bool = True) -> Remarks:
    setup, advice = done.result.setup, None
    if with_advice and setup.armies[ATTACKER].orders.looks_ahead:
        from luckless.odds.forecast import advice_for

        advice = advice_for(setup)
    return Remarks(list(under_other_rulings(done)), advice)


def remark_on_card(done: CardFight) -> CardRemarks:
    return CardRemarks(planned_odds(done.result), card_under_other_ruling(done) if done.result.placement else None)


def may_lose_lone_transports(forecast: "Forecast") -> bool:
    """Say whether the attacker's transports may fight on alone and be sunk, for want of an order to save them."""
    odds = forecast.before[-1] if forecast.before else forecast.first
    setup = odds.setup
    line = setup.lineups[ATTACKER].stacks
    if not line or not line[-1].unit.transport or setup.armies[ATTACKER].orders.save_transports:
        return False
    if setup.luck == "none":
        return bool(forecast.fight and any(map(transports_left_to_sink, forecast.fight.stages)))
    return bool(odds.outcomes[Outcome.DEFENDER_WINS])


def under_other_rulings(done: Fight) -> Iterator[tuple[str, Aftermath]]:
    """Yield each house rule that had a say in the fight, with the result under its other setting."""
    rules = done.operation.rules
    for rule in done.all_rules_used:
        other = done.operation.under(rules._replace(house_rules=rules.house_rules.flipped(rule)))
        if tactics := tactics_for(other):  # they would choose afresh
            tactics.search.limit(_EFFORT_FOR_A_RULING)
            if done.proven and (again := fight_session(other, tactics=tactics).finish()).proven:
                yield rule, again.result
            continue
        session = fight_session(other, None, done.answers, engine.asks_for(done.answers))
        with suppress(BadInput):  # the same choices, for as long as they fit
            session.catch_up()
        yield rule, session.finish().result


def card_under_other_ruling(done: CardFight) -> CardState | None:
    """Replay the attack under the other `hit` rule, and return its end if that destroys more or fewer units."""
    state, rules = done.result, done.result.attack.house_rules.flipped("hit")
    attack = state.attack._replace(placement=state.placement, stop_after=state.used, house_rules=rules)
    other = card_session(attack, Tape(dice=state.rolls)).finish().result
    return other if other.destroyed != state.destroyed else None
