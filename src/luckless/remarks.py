"""What a page tells beside a result, and what takes more fighting or solving to find. JSON needs none of it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from luckless.play.fight import (
    CardFight,
    Fight,
    card_under_other_ruling,
    fight,
    transports_left_to_sink,
    under_other_rulings,
)
from luckless.rules.aftermath import Aftermath, Outcome
from luckless.rules.operation.operation import as_battle
from luckless.rules.point_luck.game import CardState
from luckless.rules.protocol import ATTACKER
from luckless.solver.card import CardOdds, planned_odds

if TYPE_CHECKING:
    from luckless.odds.forecast import Forecast
    from luckless.solver.advice import Advice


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
        return bool(transports_left_to_sink(fight(as_battle(setup))))
    return bool(odds.outcomes[Outcome.DEFENDER_WINS])
