"""Every way in which a battle under dice or Low Luck can end, with its chance, worked out round by round."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from luckless.progress import Progress, unheard
from luckless.rules.aftermath import Outcome
from luckless.rules.battle.engine import after_rounds, opening_state
from luckless.rules.battle.state import Position
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER, Luck
from luckless.solver.advice import Advice, HitsLeft, advice, hits_left
from luckless.solver.backward import Backward
from luckless.solver.endings import Endings, Way, WholeRemnants
from luckless.solver.kernel import kernels
from luckless.solver.merging import Merged
from luckless.solver.opening_fire import after_opening_fire
from luckless.solver.states import MOST_PAIRS, MOST_PAIRS_FORWARD, too_large
from luckless.solver.tables import Layout, Mass, Pair, TableCache, lay_out
from luckless.solver.threat import worth_to_the_attacker
from luckless.solver.verdicts import FIGHTS_ON, Exits, RoundVerdict, verdicts_after

ERROR_BOUND = 1e-9
_AIM = 2e-11  # spread over the pairs of states, it leaves the dropped chance near this
_ROUGH = 2e-3
_SMALL = 1500  # with fewer pairs than this, pruning saves nothing
_WORTH_A_SECOND_LOOK = 12_000
_NEXT_TO_NOTHING = 1e-150

Seeds = Mapping[tuple[Health, Health], float]
Pairs = dict[Pair, float]


class Solution(NamedTuple):
    endings: Endings
    dropped: float = 0.0  # a bound on the chance that pruning left out
    advice: Advice | None = None  # if the attacker's orders look ahead
    pairs: int = 0  # of positions in its tables, which tells what a like battle would cost


def solve(
    setup: Setup,
    seeds: Seeds,
    progress: Progress = unheard,
    bound: float = ERROR_BOUND,
    cache: TableCache | None = None,
) -> Solution:
    """Take the chance of each pair of healths that the battle may start with, and drop at most `bound` of it."""
    pairs = max([(sum(a) // HIT + 1) * (sum(d) // HIT + 1) for a, d in seeds])
    return within_the_bound(lambda aim: _Solver(setup, aim, progress, cache).run(seeds), pairs, bound)


def least_chances(setup: Setup, progress: Progress, cache: TableCache | None = None) -> tuple[float, float]:
    """Return the least chance that the place is taken, and that it is not. A rough pass leaves the rest open."""
    endings = list(_Solver(setup, _ROUGH, progress, cache).run({setup.health: 1.0}).endings.each())
    return sum([part for it, part in endings if it.taken]), sum([part for it, part in endings if not it.taken])


def within_the_bound(attempt: Callable[[float], Solution], pairs: int, bound: float = ERROR_BOUND) -> Solution:
    """Solve a battle with so many pairs of positions. An `attempt` takes the chance that it should aim to drop."""
    if pairs > MOST_PAIRS:
        raise too_large()
    aim = _AIM
    while (solution := attempt(aim)).dropped > bound:
        aim /= 1000
    if solution.dropped and pairs < _WORTH_A_SECOND_LOOK and len({how for how, _, _, _ in solution.endings.ways}) == 1:
        return attempt(_NEXT_TO_NOTHING)  # to tell the certain from the all but certain
    return solution


def least_kept(aim: float, pairs: int, luck: Luck) -> float:
    """Return the chance below which the kernel may drop a piece."""
    return aim / pairs if pairs > _SMALL and luck == "dice" else _NEXT_TO_NOTHING


class _Solver:
    def __init__(self, setup: Setup, aim: float, progress: Progress, cache: TableCache | None) -> None:
        self.owned, self.setup, self.aim, self.progress, self.cache = setup, setup, aim, progress, cache
        self.policy: Backward | None = None  # if the attacker's orders look ahead
        self.merged: list[Merged] = []
        self.dropped = 0.0
        self.break_offs: dict[HitsLeft, float] = defaultdict(float)
        self.ways: list[Way] = []
        self.rounds, self.pairs = 0.0, 0
        self.places: tuple[dict[Position, int], dict[Position, int]] = ({}, {})  # among the endings' sides

    def run(self, seeds: Seeds) -> Solution:
        if self.owned.armies[ATTACKER].owners or self.owned.armies[DEFENDER].owners:
            seeds = self._merge_owners(seeds)
        setup, self.opening = self.setup, opening_state(self.setup)
        (attack, defence), looks_ahead = setup.lineups, setup.armies[ATTACKER].orders.looks_ahead
        live: Pairs = defaultdict(float)
        for (attacker, defender), chance in seeds.items():
            spread, dropped = after_opening_fire(setup, attacker, defender, chance, self.aim * 1e-10)
            self.dropped += dropped
            for shot_at, part in spread.items():
                positions = (shot_at, attack.empty), (defender, defence.empty)
                self._route(live, *after_rounds(self.opening, 0, *positions), part)
        if live and looks_ahead:
            self.policy = Backward(setup, live, worth_to_the_attacker(self.owned), self.progress, self.cache)
        rounds, layout = 0, None
        while live:
            rounds += 1
            if not (layout and layout.covers(live)):
                starts = [dict.fromkeys(side) for side in zip(*live, strict=True)]
                layout = lay_out(setup, starts, self.cache, MOST_PAIRS_FORWARD)
            live = self._fire(layout, live, rounds, to_the_end=rounds > self.opening.last_counted_round)
        endings = Endings(self.owned, (self._remnants(ATTACKER), self._remnants(DEFENDER)), self.ways, self.rounds)
        rules = advice(setup, self.policy, self.break_offs) if self.policy else None
        return Solution(endings, self.dropped, rules, self.pairs)

    def _remnants(self, role: int) -> WholeRemnants:
        positions = list(self.places[role])
        if self.merged:
            positions = [(self.merged[role].apart(health), self.merged[role].apart(away)) for health, away in positions]
        return WholeRemnants(self.owned, role, positions)

    def _merge_owners(self, seeds: Seeds) -> Seeds:
        one, two = self.merged = [Merged(self.owned, role, {seed[role] for seed in seeds}) for role in range(2)]
        health = one.together(self.owned.health[ATTACKER]), two.together(self.owned.health[DEFENDER])
        self.setup = self.owned._replace(lineups=(one.lineup, two.lineup), health=health)
        return {(one.together(a), two.together(d)): chance for (a, d), chance in seeds.items()}

    def _fire(self, layout: Layout, live: Pairs, rounds: int, to_the_end: bool) -> Pairs:
        """Fight one round from the `live` pairs. With `to_the_end`, go on until a rule between rounds steps in."""
        (attack, defence), packed = layout, layout.packed(rounds)
        verdicts = verdicts_after(self.opening, rounds, attack, defence)
        quiet = bytes(map(FIGHTS_ON.__eq__, verdicts)) if to_the_end else bytes(len(verdicts))
        pairs, width = len(attack.positions) * len(defence.positions), len(defence.examples)
        self.pairs += pairs
        epsilon = least_kept(self.aim, pairs, self.setup.luck)
        if not to_the_end and sum(live.values()) < self.aim * 1e-5:  # a count of rounds that is never reached
            self.dropped += sum(live.values())
            return {}
        seeds = [(attack.place[a], defence.place[d], chance) for (a, d), chance in live.items()]
        stops = self.policy.stops_among(rounds, attack.positions, defence.positions) if self.policy else b""
        exits, fought, dropped = kernels.kernel.push(*packed, quiet, width, stops, seeds, epsilon, self.progress)
        self.dropped += dropped
        self.rounds += fought
        return self._after_the_round(layout, rounds, exits, verdicts, stops)

    def _after_the_round(
        self, layout: Layout, rounds: int, exits: list[Mass], verdicts: list[RoundVerdict], stops: bytes
    ) -> Pairs:
        """Apply the rules between rounds to the kernel's `exits`, and return the pairs that fight on."""
        attack, defence = layout
        live: Pairs = defaultdict(float)
        width = len(defence.examples)
        # The same exits leave the same of a position, whoever the enemy is, so the rules are asked once for each.
        attackers: dict[tuple[int, Exits], Position] = {}
        defenders: dict[tuple[int, Exits], Position] = {}
        for a, d, chance in exits:
            attacker, defender = attack.positions[a], defence.positions[d]
            if self.policy and stops[a * len(defence.positions) + d]:
                self.break_offs[hits_left(attacker), hits_left(defender)] += chance
                self._route(live, *self.policy.after(rounds, attacker, defender, breaking_off=True), chance)
                continue
            outcome, own, enemy = verdicts[attack.profiles[a] * width + defence.profiles[d]]
            if own or enemy:
                if (own and (a, own) not in attackers) or (enemy and (d, enemy) not in defenders):
                    _, attackers[a, own], defenders[d, enemy] = after_rounds(self.opening, rounds, attacker, defender)
                attacker, defender = attackers.get((a, own), attacker), defenders.get((d, enemy), defender)
            self._route(live, outcome, attacker, defender, chance)
        return live

    def _route(self, live: Pairs, outcome: Outcome, attacker: Position, defender: Position, chance: float) -> None:
        if outcome:
            attackers, defenders = self.places
            a, d = attackers.setdefault(attacker, len(attackers)), defenders.setdefault(defender, len(defenders))
            self.ways.append((outcome, a, d, chance))
        else:
            live[attacker, defender] += chance
