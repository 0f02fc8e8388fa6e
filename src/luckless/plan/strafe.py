"""The force, and the round after which to break off, that trade best against a defender who may concede."""

from itertools import product
from typing import NamedTuple

from luckless.errors import BadInput, blaming
from luckless.plan.search import Interrupted, Point, Rank, size
from luckless.plan.target import Target, tie_break
from luckless.play.fight import Fight, fight, fight_session
from luckless.progress import Progress, unheard
from luckless.rules.aftermath import Aftermath
from luckless.rules.battle import engine
from luckless.rules.counts import without
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules, Setup
from luckless.rules.protocol import ATTACKER, Decision


class StrafePlan(NamedTuple):
    force: dict[str, int]
    cost: int
    home: dict[str, int]
    rounds: int
    trade: int
    if_held: int  # the trade if the defender lets the attacker go
    if_conceded: int  # and if it concedes, with any counter-attack that pays
    counter: Army | None
    fight: Fight
    battles: int
    proven: bool = True

    @property
    def concedes(self) -> bool:
        return self.if_conceded < self.if_held


class NoStrafe(NamedTuple):
    """No force has the chance to break off."""


def plan_strafe(
    rules: Rules, pool: Army, defender: Army, counter: Army | None = None, progress: Progress = unheard
) -> StrafePlan | NoStrafe:
    if pool.orders.may_break_off or defender.orders.concede:
        raise BadInput("this plan decides when to break off and whether to concede. Leave those orders out.")
    target = Target(rules, pool, defender)
    most = target.most(pool.units)
    best: tuple[Rank, Point, int] | None = None
    forces = size((target.shelf.none, most))
    try:
        # Nothing is pruned: a larger force can end the battle before it has the chance to break off.
        for number, force in enumerate(product(*(range(n + 1) for n in most))):
            progress(number / forces)
            if target.can_attack(force):
                target.battles += 1
                for rounds, trade in _trades(target.setup(force), counter):
                    rank = (-trade, target.shelf.cost(force), rounds, *tie_break(force))
                    if best is None or rank < best[0]:
                        best = (rank, force, rounds)
    except KeyboardInterrupt:
        raise Interrupted(best and _plan(target, best[1], best[2], counter, False)) from None
    return _plan(target, best[1], best[2], counter, True) if best else NoStrafe()


def _trades(setup: Setup, counter: Army | None) -> list[tuple[int, int]]:
    """The trade from breaking off after each round, against the defender's best answer."""
    trades = []
    session = fight_session(setup, asks=engine.ASK_BREAK_OFF)
    while isinstance(session.waiting, Decision):
        if session.waiting.topic == "break off":
            asked = session.after("break off")
            trade = asked.after("hold").finish().result.trade
            if counter:  # without one, conceding only adds to the defender's losses
                trade = min(trade, _with_counter(asked.after("concede").finish().result, counter))
            trades.append((session.state.round, trade))
        session.answer("fight on")
    return trades


def _with_counter(conceded: Aftermath, counter: Army | None) -> int:
    """The attacker must stay, and the defender strikes back if that pays."""
    if counter is None or not conceded.taken:
        return conceded.trade
    with blaming("counter"):
        battle = conceded.next_battle(counter)
    return conceded.trade - max(0, fight(battle).result.trade)


def _plan(target: Target, force: Point, rounds: int, counter: Army | None, proven: bool) -> StrafePlan:
    setup = target.setup(force)
    attacker = setup.armies[ATTACKER].with_keys(break_off_after=rounds)
    held, conceded = (
        fight(setup._replace(armies=(attacker, target.defender.with_keys(concede=concede))))
        for concede in (False, True)
    )
    trades = held.result.trade, _with_counter(conceded.result, counter)
    counts, cost = target.shelf.counts(force), target.shelf.cost(force)
    chosen = conceded if trades[1] < trades[0] else held
    home = without(target.pool.units, counts)
    return StrafePlan(counts, cost, home, rounds, min(trades), *trades, counter, chosen, target.battles, proven)
