"""The judge of luckless battles in which each side keeps to its standing orders."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from luckless.errors import blaming
from luckless.plan.judges.judge import Judge, Judgement, Rank
from luckless.play.fight import Fight, fight, fight_session, tactics_for, with_its_net
from luckless.play.scramble import decided
from luckless.play.tactics.best_play import Effort
from luckless.play.tactics.break_off import net_of
from luckless.rules.aftermath import CLEARED, Aftermath, Outcome
from luckless.rules.battle import engine
from luckless.rules.battle.events import DamageTaken
from luckless.rules.battle.fire import PoolName
from luckless.rules.forces.army import Army
from luckless.rules.operation.operation import Operation, as_battle
from luckless.rules.protocol import ATTACKER, DEFENDER, Decision, Reply, Topic
from luckless.rules.threat import prize_of

Play = Callable[[Operation], Fight]


class OrdersJudge(Judge):
    def __init__(self, role: int, effort: Effort, hold: int = 0) -> None:
        super().__init__(role, effort, hold)
        self._watch = replace(effort.watch, progress=lambda _: effort.watch.progress(effort.done or 0.0))

    def against_its_best(self, operation: Operation) -> Operation:
        return decided(operation, self._watch)

    def _fight(self, operation: Operation) -> Fight:
        """Fight by the standing orders. One of them may be best play, whose search may be stopped."""
        done = fight(operation, tactics=tactics_for(operation, self._watch))
        if not done.proven:
            self.effort.spend(0)  # if the time is up, that stops the plan too
            self.effort.has_doubts = True
        return done

    def value(self, operation: Operation) -> Judgement:
        result, events, *_ = self._fight(operation)
        if result.is_taken_with(self.hold) != (self.role == ATTACKER):
            return Judgement(0)
        shots = (event.shot for event in events if type(event) is DamageTaken)
        dp = sum([shot.dp for shot in shots if shot.volley.role == DEFENDER and shot.volley.pool != PoolName.AA])
        return Judgement(1, result.sides[self.role].ipc_lost, dp=dp)

    def loss(self, operation: Operation) -> int:
        return self._fight(operation).result.sides[self.role].ipc_lost

    def net(self, operation: Operation) -> float:
        return with_its_net(self._fight(operation)).net

    def merit(self, operation: Operation) -> Rank:
        """Rank by the capture, then the win, then the trade, then the side's own loss."""
        result, sign = self._fight(operation).result, -1 if self.role == ATTACKER else 1
        won = (result.outcome in CLEARED) - (result.outcome == Outcome.DEFENDER_WINS)
        return sign * result.taken, sign * won, sign * result.trade, result.sides[self.role].ipc_lost

    def strafes(self, operation: Operation, counters: Sequence[Army]) -> list[tuple[int, float]]:
        """Each gain is against the defender's better answer: to let the attacker go, or to concede.

        Under a threat it is the net, and the attacker may also fight to the end.
        """
        trades, threat = list[tuple[int, float]](), operation.last.armies[ATTACKER].threat
        session = fight_session(operation, asks=engine.ASK_BREAK_OFF)
        while isinstance(session.waiting, Decision):
            if session.waiting.topic == Topic.BREAK_OFF:
                asked = session.after(Topic.BREAK_OFF)
                trade: float = asked.after(Reply.HOLD).finish().result.trade
                if counters or threat:  # without any, conceding only adds to the defender's losses
                    conceded = asked.after(Topic.CONCEDE).finish().result
                    trade = min(trade, if_conceded(conceded, counters, self._fight))
                trades.append((session.state.round, trade))
            session.answer(Reply.FIGHT_ON)
        return [*trades, (0, with_its_net(session.finish()).net)] if threat else trades

    def show(self, operation: Operation) -> Fight:
        return with_its_net(fight(operation))


def if_conceded(conceded: Aftermath, counters: Sequence[Army], play: Play = fight) -> float:
    """Return the trade of an attacker who must stay, and whom the defender then strikes if that pays.

    Under a threat it is the net, after the threat or the counter-attacks, whichever gains more.
    """
    attacker = conceded.setup.armies[ATTACKER]
    after_counters = conceded.trade - (_best_reply(conceded, counters, 0, play) if conceded.taken else 0)
    if not (attacker.threat and conceded.taken):
        return after_counters
    return min(net_of(conceded, attacker), after_counters + prize_of(conceded.setup, attacker))


def _best_reply(held: Aftermath, counters: Sequence[Army], first: int, play: Play) -> int:
    """Return the most that the defender gains by some of its counter-attacks, in their order, from the `first` on."""
    gain = 0
    for number in range(first, len(counters)):
        with blaming("counter", number):
            reply = play(as_battle(held.next_battle(counters[number]))).result
        gain = max(gain, reply.trade + (0 if reply.taken else _best_reply(reply, counters, number + 1, play)))
    return gain
