"""The force, and the round after which to break off, that trade best against a defender who may concede."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from luckless.errors import BadInput, blaming
from luckless.plan.search.attacks import Target, tie_break
from luckless.plan.search.boxes import Force, Interrupted, Rank, size
from luckless.play.fight import Fight, fight, fight_session
from luckless.progress import UNWATCHED, Watch
from luckless.rules.aftermath import Aftermath
from luckless.rules.battle import engine
from luckless.rules.counts import without
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules, Setup
from luckless.rules.protocol import ATTACKER, Decision

MOST_COUNTERS = 4
_FEW = 300  # forces, which the engine fights sooner than a census begins


class StrafePlan(NamedTuple):
    force: dict[str, int]
    cost: int
    home: dict[str, int]
    rounds: int
    trade: int
    if_held: int  # the trade if the defender lets the attacker go
    if_conceded: int  # and if it concedes, with any counter-attack that pays
    counters: Sequence[Army]
    fight: Fight
    battles: int
    proven: bool = True

    @property
    def concedes(self) -> bool:
        return self.if_conceded < self.if_held


class NoStrafe(NamedTuple):
    """No force has the chance to break off."""


def plan_strafe(
    rules: Rules, pool: Army, defender: Army, counters: Sequence[Army] = (), watch: Watch = UNWATCHED
) -> StrafePlan | NoStrafe:
    if len(counters) > MOST_COUNTERS:
        raise BadInput(f"every choice among the counter-attacks is tried. Give {MOST_COUNTERS} or fewer.", "counter")
    target = Target(rules, pool, defender)
    best: tuple[Rank, Force, int] | None = None

    def may_be_best(most_trade: int, cost: int) -> bool:
        return best is None or (-most_trade, cost) <= best[0][:2]

    try:
        for force in _candidates(target, may_be_best, watch):
            for rounds, trade in _trades(target.setup(force), counters):
                rank = (-trade, target.types.cost(force), rounds, *tie_break(force))
                if best is None or rank < best[0]:
                    best = (rank, force, rounds)
                    watch.found(f"{target.types.priced(force)}, {trade:+}")
    except KeyboardInterrupt as why:
        raise Interrupted(why, best and _plan(target, best[1], best[2], counters, False)) from None
    return _plan(target, best[1], best[2], counters, True) if best else NoStrafe()


def _candidates(target: Target, may_be_best: Callable[[int, int], bool], watch: Watch) -> Iterator[Force]:
    """Every force counts: a larger one can end the battle before it has the chance to break off.

    But a concession is the defender's choice, so no force trades better than against a defender who holds.
    """
    most = target.most(target.pool.units)
    whole, done = size((target.types.none, most)), 0
    if whole <= _FEW or not target.suits_bulk:
        for done, force in enumerate(product(*(range(count, -1, -1) for count in most))):
            watch(done / whole)
            target.battles += 1
            yield from [force] * target.can_attack(force)
        return
    from luckless.plan.exhaustive.battles import FAILED, Exhaustive, chunks, cost_of, force_at

    census = Exhaustive(target, sum(most), strafes=True)
    for box, forces in chunks(most):
        watch(done / whole)
        trades, costs = census.best_trades(forces), cost_of(forces, target.types.prices)
        for row in (costs - trades.astype(int) * (target.types.cost(most) + 1)).argsort():
            if trades[row] == -FAILED or not may_be_best(trades[row], costs[row]):
                break
            watch(done / whole)
            yield force_at(forces, row)
        done += size(box)


def _trades(setup: Setup, counters: Sequence[Army]) -> list[tuple[int, int]]:
    """The trade from breaking off after each round, against the defender's best answer."""
    trades = []
    session = fight_session(setup, asks=engine.ASK_BREAK_OFF)
    while isinstance(session.waiting, Decision):
        if session.waiting.topic == "break off":
            asked = session.after("break off")
            trade = asked.after("hold").finish().result.trade
            if counters:  # without any, conceding only adds to the defender's losses
                trade = min(trade, _with_counters(asked.after("concede").finish().result, counters))
            trades.append((session.state.round, trade))
        session.answer("fight on")
    return trades


def _with_counters(conceded: Aftermath, counters: Sequence[Army]) -> int:
    """The attacker must stay, and the defender strikes back if that pays."""
    return conceded.trade - (_best_reply(conceded, counters, 0) if conceded.taken else 0)


def _best_reply(held: Aftermath, counters: Sequence[Army], first: int) -> int:
    """The most that the defender gains by making some of its counter-attacks, in their order, from the `first` on."""
    gain = 0
    for number in range(first, len(counters)):
        with blaming("counter", number):
            reply = fight(held.next_battle(counters[number])).result
        gain = max(gain, reply.trade + (0 if reply.taken else _best_reply(reply, counters, number + 1)))
    return gain


def _plan(target: Target, force: Force, rounds: int, counters: Sequence[Army], proven: bool) -> StrafePlan:
    setup = target.setup(force)
    attacker = setup.armies[ATTACKER].with_keys(break_off_after=rounds)
    held, conceded = (
        fight(setup._replace(armies=(attacker, target.defender.with_keys(concede=concede))))
        for concede in (False, True)
    )
    trades = held.result.trade, _with_counters(conceded.result, counters)
    counts, cost = target.types.counts(force), target.types.cost(force)
    chosen = conceded if trades[1] < trades[0] else held
    home = without(target.pool.units, counts)
    return StrafePlan(counts, cost, home, rounds, min(trades), *trades, counters, chosen, target.battles, proven)
