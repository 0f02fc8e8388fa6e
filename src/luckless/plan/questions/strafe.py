"""The force, and the moment to break off, that trade best."""

from collections.abc import Iterator

from luckless.errors import BadInput
from luckless.plan.judges.judge import STEPS_AN_IPC
from luckless.plan.judges.orders import if_conceded
from luckless.plan.questions.search import Search
from luckless.plan.result import Pick, Plan, Strafe
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.best import Leader
from luckless.plan.search.boxes import count_up_to, largest_first
from luckless.plan.search.forces import Force, tie_break
from luckless.play.fight import Fight
from luckless.progress import Watch
from luckless.rules.counts import without
from luckless.scenario import Question

MOST_COUNTERS = 4
_TO_THE_END = 10**9  # later than any round
_FEW_WITH_LUCK, _MOST_WITH_LUCK = 60, 10_000_000
_FEW = 300  # forces, which the engine fights sooner than the arrays are set up


class StrafeSearch(Search):
    """Every force counts, since a larger one has more to lose, and may end the battle before it can break off."""

    def __init__(self, question: Question, watch: Watch) -> None:
        super().__init__(question, watch)
        if len(question.counters) > MOST_COUNTERS:
            why = f"every choice among the counter-attacks is tried. Give {MOST_COUNTERS} or fewer."
            raise BadInput(why, "counter")
        if (pool := question.pool) and question.rules.luck != "none":
            question = question._replace(pool=pool.with_keys(break_off_best=True))
        self.attacks = Attacks(question, self.effort)
        self.leader = Leader[tuple[Force, int]]()  # with the round after which it breaks off

    def run(self) -> None:
        attacks, types = self.attacks, self.attacks.types
        for force in self._forces():
            for rounds, gain in attacks.judge.strafes(attacks.operation(force), self.question.counters):
                rank = round(-gain * STEPS_AN_IPC), types.cost(force), rounds or _TO_THE_END, *tie_break(force)
                if self.leader.offer((force, rounds), rank):
                    self.watch.found(f"{types.priced(force)}, {round(gain, 1):+zg}")
        self.proven = True

    def _forces(self) -> Iterator[Force]:
        attacks, count = self.attacks, count_up_to(self.attacks.most)
        if attacks.judge.has_luck and _FEW_WITH_LUCK < count <= _MOST_WITH_LUCK:
            from luckless.plan.exhaustive.means import suits_one_lineup

            if suits_one_lineup(attacks):
                return self._the_best_with_luck()
        is_in_bulk = count > _FEW and attacks.suits_bulk and not attacks.attacker.threat
        return self._hopeful_forces() if is_in_bulk else self._every_force()

    def _the_best_with_luck(self) -> Iterator[Force]:
        from luckless.plan.exhaustive.nets import nets_of, the_best_of

        yield self.attacks.most  # so that there is something to show at once
        yield from the_best_of(nets_of(self.attacks, self.report), self.attacks.types.prices)

    def _every_force(self) -> Iterator[Force]:
        """With luck, the pass for a large force answers for its parts too."""
        for force in largest_first(self.attacks.most, self.report):
            self.attacks.battles += 1
            if self.attacks.can_attack(force):
                yield force

    def _hopeful_forces(self) -> Iterator[Force]:
        """A concession is the defender's choice, so no force trades better than against a defender who holds."""
        from luckless.plan.exhaustive.battles import FAILED, Exhaustive, chunks, cost_of, force_at

        types, most, leader = self.attacks.types, self.attacks.most, self.leader
        exhaustive = Exhaustive(self.attacks, sum(most), strafes=True)
        for _, forces in chunks(most, self.report):
            trades, costs = exhaustive.best_trades(forces), cost_of(forces, types.prices)
            for row in (costs - trades.astype(int) * (types.cost(most) + 1)).argsort():
                at_best = -int(trades[row]) * STEPS_AN_IPC, costs[row]
                if trades[row] == -FAILED or (leader.best and at_best > leader.rank[:2]):
                    break
                self.report(self.effort.done or 0.0)
                yield force_at(forces, row)

    def plan(self) -> Plan:
        if self.leader.best is None:
            return Plan(self.question, self.proven)
        attacks, (force, rounds) = self.attacks, self.leader.best
        pick, strafe = self._broken_off(force, rounds) if rounds else (attacks.pick(force), None)
        home = without(attacks.attacker.units, pick.force)
        return Plan(self.question, self.proven, [pick], attacks.battles, home=home, strafe=strafe)

    def _broken_off(self, force: Force, rounds: int) -> tuple[Pick, Strafe]:
        """Fight the strafe against both answers of the defender's, and pick the one that suits the defender."""
        types, battle = self.attacks.types, self.attacks.operation(force)
        attacker = battle.armies["attacker"].with_keys(break_off_after=rounds)
        defender = battle.armies["defender"]
        held, conceded = (
            self.attacks.judge.show(battle.with_armies(attacker=attacker, defender=defender.with_keys(concede=concede)))
            for concede in (False, True)
        )
        assert isinstance(held, Fight) and isinstance(conceded, Fight)
        strafe = Strafe(rounds, held.result.trade, if_conceded(conceded.result, self.question.counters))
        return Pick(types.counts(force), types.cost(force), conceded if strafe.concedes else held), strafe
