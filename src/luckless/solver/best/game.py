"""One battle on best play, from the fire before round 1 to its end."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from luckless.progress import Progress
from luckless.rules.battle.casualties import take_shot
from luckless.rules.battle.engine import after_rounds, opening_state
from luckless.rules.battle.events import Shot
from luckless.rules.battle.fire import Volley
from luckless.rules.battle.luck import dice_for
from luckless.rules.battle.sequence import opening_fire_to_come
from luckless.rules.battle.state import Position
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import Health, is_aimed
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER, chances_of_hits
from luckless.solver.best.losses import Picks
from luckless.solver.best.rounds import Followed, Goal, Rounds
from luckless.solver.best.sides import Spend
from luckless.solver.endings import Endings, Way, WholeRemnants
from luckless.solver.figures import ending
from luckless.solver.forward import Seeds, Solution
from luckless.solver.kernel.packed import Value
from luckless.solver.tables import Pair
from luckless.solver.verdicts import AfterRound

_STEPS_A_ROLL = 10_000

Healths = tuple[Health, Health]
Options = tuple[Health, ...]  # what the attacker may leave of itself after a roll


class Game:
    """Only the attacker is fired at before round 1. That fire is small, so it is solved here and not by the kernel."""

    def __init__(
        self,
        setup: Setup,
        starts: Collection[Healths],
        choosers: Sequence[bool],
        goal: Goal,
        spend: Spend,
        progress: Progress,
        to_come: int | None = None,
    ) -> None:
        """The `starts` are ahead of all opening fire, unless only so many exchanges of it are `to_come`."""
        self.setup, self.goal, self._spend, self._progress = setup, goal, spend, progress
        self.picks = [Picks(setup, role, chooses) for role, chooses in enumerate(choosers)]
        self._opening = opening_state(setup)
        self._aims = opening_fire_to_come(self._opening)
        self._rolls: dict[tuple[int, Healths], dict[Options, float]] = {}
        self._values: dict[tuple[int, Healths], Value] = {}
        pairs = dict.fromkeys(starts)
        for left in range(len(self._aims) if to_come is None else to_come, 0, -1):
            rolls = ((options, pair[DEFENDER]) for pair in pairs for options in self._rolls_at(left, pair))
            pairs = dict.fromkeys((attackers, defenders) for options, defenders in rolls for attackers in options)
        self._begun = {pair: self._begin(pair) for pair in pairs}

    @cached_property
    def rounds(self) -> Rounds:
        live = [(attacker, defender) for outcome, attacker, defender in self._begun.values() if not outcome]
        return Rounds(self.picks, live, self.goal, self._spend, self._progress)

    def _begin(self, healths: Healths) -> AfterRound:
        (attackers, defenders), (attack, defence) = healths, self.setup.lineups
        return after_rounds(self._opening, 0, (attackers, attack.empty), (defenders, defence.empty))

    def options_after(self, volley: Volley, hits: int, options: Sequence[Health]) -> Options:
        """Return what the attacker may leave of these healths, when a volley before round 1 scores so many hits."""
        if is_aimed(volley.reach):
            return tuple(take_shot(self.picks[ATTACKER].lineup, it, Shot(volley, hits * HIT)) for it in options)
        return tuple(self.picks[ATTACKER].after_some(options, volley.reach, hits))

    def _rolls_at(self, left: int, healths: Healths) -> dict[Options, float]:
        """Return the chance of each choice that the next exchange may give the attacker, with so many `left`."""
        if (left, healths) not in self._rolls:
            rolls: dict[Options, float] = {(healths[ATTACKER],): 1.0}
            for volley in self._aims[-left](self.setup, *healths):
                (sure, dice), before, rolls = dice_for(self.setup.luck, volley), rolls, defaultdict(float)
                for hits, part in enumerate(chances_of_hits(dice), sure):
                    self._spend(_STEPS_A_ROLL * (1 + hits) * len(before))
                    for options, chance in before.items() if part else ():
                        rolls[self.options_after(volley, hits, options)] += chance * part
            self._rolls[left, healths] = rolls
        return self._rolls[left, healths]

    def _pick(self, left: int, options: Options, defenders: Health) -> Healths:
        return options[self.goal.best(ATTACKER, [self.value((it, defenders), left) for it in options])], defenders

    def value(self, healths: Healths, to_come: int | None = None) -> Value:
        left = len(self._aims) if to_come is None else to_come
        if (key := (left, healths)) in self._values:
            return self._values[key]
        if left:
            rolls = self._rolls_at(left, healths)
            values = [self.value(self._pick(left - 1, it, healths[DEFENDER]), left - 1) for it in rolls]
            return self._values.setdefault(key, mean_of(values, rolls.values()))
        outcome, attacker, defender = verdict = self._begun[healths]
        if outcome:
            return self._values.setdefault(key, self.goal.of(ending(self.setup, *verdict)))
        return self._values.setdefault(key, self.rounds.value(*self.rounds.states(attacker, defender)))

    def knows(self, healths: Healths, to_come: int) -> bool:
        return (to_come, healths) in self._rolls if to_come else healths in self._begun

    def solve(self, seeds: Seeds, setup: Setup) -> tuple[Solution, Followed | None]:
        """Return the endings, as those of `setup`, and how the rounds were played if there were any."""
        for left in range(len(self._aims), 0, -1):
            before, after = seeds, defaultdict[Healths, float](float)
            for healths, mass in before.items():
                for options, chance in self._rolls_at(left, healths).items():
                    after[self._pick(left - 1, options, healths[DEFENDER])] += mass * chance
            seeds = after
        places: tuple[dict[Position, int], ...] = {}, {}
        live: dict[Pair, float] = defaultdict(float)
        ways: list[Way] = []

        def end(verdict: AfterRound, chance: float) -> None:
            outcome, attacker, defender = verdict
            a, d = places[0].setdefault(attacker, len(places[0])), places[1].setdefault(defender, len(places[1]))
            ways.append((outcome, a, d, chance))

        for healths, chance in seeds.items():
            outcome, attacker, defender = verdict = self._begun[healths]
            if outcome:
                end(verdict, chance)
            else:
                live[attacker, defender] += chance
        followed = self.rounds.follow(live) if live else None
        for outcome, a, d, chance in followed.endings if followed else ():
            end((outcome, *self.rounds.positions(a, d)), chance)
        attackers, defenders = (WholeRemnants(setup, role, list(it)) for role, it in enumerate(places))
        rounds, dropped = (followed.rounds, followed.dropped) if followed else (0.0, 0.0)
        return Solution(Endings(setup, (attackers, defenders), ways, rounds), dropped), followed


def mean_of(values: Sequence[Value], chances: Collection[float]) -> Value:
    first, second = (sum([value[i] * chance for value, chance in zip(values, chances, strict=True)]) for i in (0, 1))
    return first, second
