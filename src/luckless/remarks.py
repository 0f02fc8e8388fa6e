"""What a page tells beside a result, and what takes more fighting or solving to find. JSON needs none of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from luckless.errors import BadInput
from luckless.play.dice import Tape
from luckless.play.fight import CardFight, Fight, card_session, fight_session, tactics_for, transports_left_to_sink
from luckless.progress import UNWATCHED, GaveUp, Watch
from luckless.rules.aftermath import Aftermath, Outcome
from luckless.rules.battle import engine
from luckless.rules.operation.invasion import may_ignore
from luckless.rules.operation.operation import Operation
from luckless.rules.operation.scramble import scrambling
from luckless.rules.point_luck.game import CardState
from luckless.rules.protocol import ATTACKER
from luckless.scenario import Campaign
from luckless.solver.card import CardOdds, planned_odds

if TYPE_CHECKING:
    from luckless.odds.casualties import Better, Summary
    from luckless.odds.forecast import Forecast
    from luckless.solver.advice import Advice


_EFFORT_FOR_A_RULING = 5_000  # steps of a search: a side remark should not keep the result waiting
_SECONDS_FOR_IGNORING = 2


class Remarks(NamedTuple):
    other_rulings: Sequence[tuple[str, Aftermath]] = ()  # each house rule that had a say, and the result without it
    advice: "Advice | None" = None  # on when to break off
    ignoring: "Forecast | None" = None  # the odds of an invasion that sails past the enemy, if they are better


class CasualtyRemarks(NamedTuple):
    """Of one forecast with luck."""

    forecast: "Forecast | None" = None
    summaries: "Sequence[Summary]" = ()  # of each side that is on best play
    better: "Sequence[Better]" = ()  # than the standing orders


class OddsRemarks(NamedTuple):
    lone_transports: bool = False  # they may fight on and be sunk, for want of an order
    ignoring: "Forecast | None" = None
    casualties: CasualtyRemarks = CasualtyRemarks()


class CardRemarks(NamedTuple):
    odds: CardOdds | None  # once the target is placed
    other_ruling: CardState | None  # the same dice under the other `hit` rule, if that destroys another number


def remark_on(done: Fight, with_advice: bool = True) -> Remarks:
    setup, advice = done.result.setup, None
    if with_advice and setup.armies[ATTACKER].orders.looks_ahead:
        from luckless.odds.forecast import advice_for

        advice = advice_for(setup)
    return Remarks(list(under_other_rulings(done)), advice, better_by_ignoring(Campaign((done.operation,))))


def remark_on_odds(campaign: Campaign, solved: "Sequence[Forecast]") -> OddsRemarks:
    """Casualties are remarked on under one kind of luck: the group's own, or else dice."""
    pairs = [pair for pair in zip(campaign.operations, solved, strict=True) if pair[1].setup.luck != "none"]
    pairs.sort(key=lambda pair: (pair[1].setup.luck != campaign.leading, pair[1].setup.luck != "dice"))
    casualties = remark_on_casualties(*pairs[0]) if pairs else CasualtyRemarks()
    return OddsRemarks(any(map(may_lose_lone_transports, solved)), better_by_ignoring(campaign, solved), casualties)


def remark_on_casualties(operation: Operation, forecast: "Forecast", share: float = 1) -> CasualtyRemarks:
    """A plan of several battles gives each a `share` of the effort."""
    from luckless.odds.casualties import better_casualties, summed_up

    better = better_casualties(scrambling(operation, forecast.scrambled), forecast, share)
    return CasualtyRemarks(forecast, summed_up(forecast), better)


def better_by_ignoring(campaign: Campaign, known: "Sequence[Forecast]" = ()) -> "Forecast | None":
    """Return the odds of an invasion with `ignore_subs`, if that is legal and better under some kind of luck.

    The attacker wants the capture, and then the trade. The odds without it are solved here unless they are `known`.
    """
    if not (may_ignore(first := campaign.operations[0]) and first.stage_of("fleet")):
        return None
    from luckless.odds.forecast import forecasts
    from luckless.odds.headline import chance_of, headline_of

    ignoring = (
        it.with_armies(attacker=it.armies["attacker"].with_keys(ignore_subs=True)) for it in campaign.operations
    )
    watch = Watch(UNWATCHED.for_at_most(_SECONDS_FOR_IGNORING))  # as a listener, the limit stops the solver too
    try:
        fighting = known or forecasts(campaign, watch=watch)
        passing = forecasts(campaign._replace(operations=tuple(ignoring)), fighting[-1].seed, watch)
    except (GaveUp, BadInput):
        return None

    def merit(forecast: "Forecast") -> tuple[float, float]:
        """Figures count as they are shown, so that no remark is made over a difference that cannot be seen."""
        return round(chance_of(headline_of(passing), forecast).that, 3), round(forecast.mean_trade, 1)

    pairs = reversed(list(zip(fighting, passing, strict=True)))  # dice first
    return next((other for own, other in pairs if other.proven is not False and merit(other) > merit(own)), None)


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
