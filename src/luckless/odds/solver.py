"""Every way in which a battle under dice or Low Luck can end, with its chance. The rules come from `rules`."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from luckless.odds import kernels
from luckless.odds.aa import after_aa
from luckless.odds.advice import Advice, Counts, advice, counts_of
from luckless.odds.backward import Backward
from luckless.odds.merging import Merged
from luckless.odds.tables import MOST_PAIRS, SideTable, lay_out, too_large
from luckless.progress import Progress, unheard
from luckless.rules.aftermath import Aftermath, SideResult
from luckless.rules.battle.engine import Position, after_rounds, opening_state
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER

ERROR_BOUND = 1e-9
_AIM = 2e-11  # spread over the pairs of states, it leaves the dropped chance near this
_SMALL = 1500  # with fewer pairs than this, pruning saves nothing
_WORTH_A_SECOND_LOOK = 12_000
_NEXT_TO_NOTHING = 1e-150

Seeds = Mapping[tuple[Health, Health], float]
Pairs = dict[tuple[Position, Position], float]


Ending = tuple[Aftermath, float]  # with its chance


class Solution(NamedTuple):
    endings: list[Ending]
    dropped: float = 0.0  # a bound on the chance that pruning left out
    advice: Advice | None = None  # if the attacker's orders look ahead


def solve(setup: Setup, seeds: Seeds, progress: Progress = unheard, bound: float = ERROR_BOUND) -> Solution:
    """`seeds` holds the chance of each pair of positions with which the battle may start."""
    pairs = max((sum(a) // HIT + 1) * (sum(d) // HIT + 1) for a, d in seeds)
    if pairs > MOST_PAIRS:
        raise too_large()
    aim = _AIM
    while (solution := _Solver(setup, aim, progress).run(seeds)).dropped > bound:
        aim /= 1000
    if (
        solution.dropped
        and pairs < _WORTH_A_SECOND_LOOK
        and len({result.outcome for result, _ in solution.endings}) == 1
    ):
        return _Solver(setup, _NEXT_TO_NOTHING, progress).run(seeds)  # to tell the certain from the all but certain
    return solution


class _Solver:
    def __init__(self, setup: Setup, aim: float, progress: Progress) -> None:
        self.owned, self.setup, self.aim, self.progress = setup, setup, aim, progress
        self.merged: list[Merged] = []
        self.dropped = 0.0
        self.break_offs: dict[Counts, float] = defaultdict(float)
        self.endings: list[Ending] = []
        self.sides: tuple[dict[Position, SideResult], dict[Position, SideResult]] = ({}, {})

    def run(self, seeds: Seeds) -> Solution:
        if any(army.owners for army in self.owned.armies):
            seeds = self._merge_owners(seeds)
        setup, self.opening = self.setup, opening_state(self.setup)
        live: Pairs = defaultdict(float)
        for (attacker, defender), chance in seeds.items():
            spread, dropped = after_aa(setup, attacker, defender, chance, self.aim * 1e-10)
            self.dropped += dropped
            for shot_at, part in spread.items():
                positions = (shot_at, setup.lineups[ATTACKER].empty), (defender, setup.lineups[DEFENDER].empty)
                self._route(live, *after_rounds(self.opening, 0, *positions), part)
        attackers, defenders = zip(*seeds, strict=True)
        tables = SideTable(setup, ATTACKER, defenders), SideTable(setup, DEFENDER, attackers)
        self.policy = (
            Backward(setup, live, self.progress) if live and setup.armies[ATTACKER].orders.looks_ahead else None
        )
        rounds = 0
        while live:
            rounds += 1
            live = self._fire(tables, live, rounds, to_the_end=rounds > self.opening.last_counted_round)
        return Solution(
            self.endings, self.dropped, advice(setup, self.policy, self.break_offs) if self.policy else None
        )

    def _merge_owners(self, seeds: Seeds) -> Seeds:
        one, two = self.merged = [Merged(self.owned, role, {seed[role] for seed in seeds}) for role in range(2)]
        health = one.together(self.owned.health[ATTACKER]), two.together(self.owned.health[DEFENDER])
        self.setup = self.owned._replace(lineups=(one.lineup, two.lineup), health=health)
        return {(one.together(a), two.together(d)): chance for (a, d), chance in seeds.items()}

    def _fire(self, tables: tuple[SideTable, SideTable], live: Pairs, rounds: int, to_the_end: bool) -> Pairs:
        """One round or, once rounds are all alike, as many as pass without anyone leaving."""
        attack, defence = tables
        packed = lay_out(tables, zip(*live, strict=True), rounds == 1 and not to_the_end)
        fates = [self._fate(rounds, a, d) for a in attack.examples for d in defence.examples]
        quiet = bytes([to_the_end and fate == ("", False, False) for fate in fates])
        pairs, width = len(attack.positions) * len(defence.positions), len(defence.examples)
        epsilon = self.aim / pairs if pairs > _SMALL and self.setup.luck == "dice" else _NEXT_TO_NOTHING
        if not to_the_end and sum(live.values()) < self.aim * 1e-5:  # a count of rounds that is never reached
            self.dropped += sum(live.values())
            return {}
        seeds = [(attack.place[a], defence.place[d], chance) for (a, d), chance in live.items()]
        stops = self.policy.stops_among(rounds, attack.positions, defence.positions) if self.policy else b""
        exits, dropped = kernels.kernel.push(*packed, quiet, width, stops, seeds, epsilon, self.progress)
        self.dropped += dropped
        live = defaultdict(float)
        # A side fares the same against all of an enemy's profile, so the rules are asked once for each.
        thinned: tuple[dict[tuple[int, int], Position], ...] = ({}, {})
        for a, d, chance in exits:
            attacker, defender = attack.positions[a], defence.positions[d]
            if self.policy and stops[a * len(defence.positions) + d]:
                self.break_offs[counts_of((attacker, defender))] += chance
                self._route(live, *self.policy.after(rounds, attacker, defender, breaking_off=True), chance)
                continue
            one, two = attack.profiles[a], defence.profiles[d]
            outcome, attacker_changes, defender_changes = fates[one * width + two]
            if (attacker_changes and (a, two) not in thinned[0]) or (defender_changes and (d, one) not in thinned[1]):
                _, thinned[0][a, two], thinned[1][d, one] = after_rounds(self.opening, rounds, attacker, defender)
            attacker = thinned[0][a, two] if attacker_changes else attacker
            defender = thinned[1][d, one] if defender_changes else defender
            self._route(live, outcome, attacker, defender, chance)
        return live

    def _fate(self, rounds: int, attacker: Position, defender: Position) -> tuple[str, bool, bool]:
        """What happens to every pair with these profiles: the outcome, and whether units of each side go."""
        outcome, a, d = after_rounds(self.opening, rounds, attacker, defender)
        return outcome, a != attacker, d != defender

    def _route(self, live: Pairs, outcome: str, attacker: Position, defender: Position, chance: float) -> None:
        if outcome:
            one = self.sides[ATTACKER].get(attacker) or self._side(ATTACKER, attacker)
            two = self.sides[DEFENDER].get(defender) or self._side(DEFENDER, defender)
            self.endings.append((Aftermath(self.owned, outcome, (one, two)), chance))
        else:
            live[attacker, defender] += chance

    def _side(self, role: int, position: Position) -> SideResult:
        health, away = map(self.merged[role].apart, position) if self.merged else position
        side = self.sides[role][position] = SideResult(self.owned.lineups[role], self.owned.health[role], health, away)
        return side
