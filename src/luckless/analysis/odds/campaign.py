"""The odds of a first battle, of the waves that follow it and of a counter-attack."""

from collections import defaultdict
from typing import NamedTuple

from luckless.analysis.dice import Tape, new_seed
from luckless.analysis.fight import finish
from luckless.analysis.odds.solver import ERROR_BOUND, Ending, Seeds, solve
from luckless.analysis.odds.summary import Odds, summarise
from luckless.analysis.progress import Progress, unheard
from luckless.analysis.scenario import Campaign
from luckless.errors import BadInput
from luckless.rules import engine
from luckless.rules.army import ATTACKER, DEFENDER, Army
from luckless.rules.lineup import Health
from luckless.rules.regroup import holders, regrouped
from luckless.rules.settlement import BattleResult, SideResult
from luckless.rules.setup import Setup, set_up


class Standing(NamedTuple):
    """How things stand after a wave or the counter-attack. The losses are those of all battles so far."""

    fought: float
    held: float  # the chance that the first attacker's side has the territory, or the sea zone
    not_held: float
    ipc_lost: tuple[float, float]


class Forecast(NamedTuple):
    setup: Setup
    first: Odds
    waves: list[Standing]  # the first battle, then each wave; empty if nothing follows the first
    counter: Standing | None
    dropped: float
    sample: int | None = None
    seed: int | None = None

    @property
    def margin(self) -> float:
        """Of a sampled chance, 19 times in 20."""
        return 0.98 / float(self.sample**0.5) if self.sample else 0.0


def forecasts(campaign: Campaign, seed: int | None = None, progress: Progress = unheard) -> list[Forecast]:
    if campaign.sample and seed is None:
        seed = new_seed()
    # Dice come first: they are the likeliest to be refused as too large.
    return [_Run(campaign, setup, seed, progress).forecast() for setup in reversed(campaign.setups)][::-1]


class _Run:
    def __init__(self, campaign: Campaign, setup: Setup, seed: int | None, progress: Progress) -> None:
        self.campaign, self.setup, self.progress = campaign, setup, progress
        self.sample = campaign.sample if setup.luck != "none" else None
        self.tape = Tape(seed)
        self.dropped = 0.0

    def forecast(self) -> Forecast:
        campaign, setup = self.campaign, self.setup
        defence = setup.armies[DEFENDER]._replace(damage={})
        waves = [setup] + [self._battle(army, defence, "then", i) for i, army in enumerate(campaign.then)]
        counters = [self._battle(campaign.counter, holders(wave), "counter") for wave in waves if campaign.counter]
        endings = self._endings(setup, {setup.health: 1.0})
        first = summarise(setup, endings)
        lost = [side.ipc_lost for side in first.sides]
        standings: list[Standing] = []
        winners: list[list[Ending]] = []
        fought, held = 1.0, 0.0
        for number, wave in enumerate(waves if campaign.then or counters else ()):
            if number:
                seeds = self._seeds(wave, [(ending.defender, ending.chance) for ending in endings])
                fought, endings = sum(seeds.values()), self._endings(wave, seeds)
                self._count_losses(lost, wave, seeds, endings, ATTACKER)
            took, endings = _split(wave, endings)
            winners.append(took)
            held += _mass(took)
            standings.append(Standing(fought, held, _mass(endings), (lost[0], lost[1])))
        counter = None
        if counters:
            fought, held, not_held = held, 0.0, _mass(endings)
            for battle, took in zip(counters, winners, strict=True):
                seeds = self._seeds(battle, [(ending.attacker, ending.chance) for ending in took])
                endings = self._endings(battle, seeds)
                self._count_losses(lost, battle, seeds, endings, DEFENDER)
                retaken, kept = _split(battle, endings)
                held, not_held = held + _mass(kept), not_held + _mass(retaken)
            counter = Standing(fought, held, not_held, (lost[0], lost[1]))
        return Forecast(setup, first, standings, counter, self.dropped, self.sample, self.tape.seed_used)

    def _battle(self, attacker: Army, defender: Army, *path: str | int) -> Setup:
        setup = self.setup
        try:
            return set_up(setup.edition, attacker, defender, setup.house_rules, setup.luck, setup.at_sea)
        except BadInput as error:
            raise BadInput(error.why, *path) from None

    def _seeds(self, battle: Setup, defenders: list[tuple[SideResult, float]]) -> Seeds:
        seeds: dict[tuple[Health, Health], float] = defaultdict(float)
        shared: dict[SideResult, float] = defaultdict(float)
        for side, chance in defenders:
            shared[side] += chance
        for side, chance in shared.items():
            seeds[battle.health[ATTACKER], regrouped(battle, side, battle.lineups[DEFENDER])] += chance
        return seeds

    def _endings(self, battle: Setup, seeds: Seeds) -> list[Ending]:
        if not seeds:
            return []
        if battle.luck == "none":
            return [self._play(battle, health, chance) for health, chance in seeds.items()]
        if self.sample:
            return self._sampled(battle, seeds, self.sample)
        battles = 2 * (len(self.campaign.then) + 1)
        solution = solve(battle, seeds, self.progress, ERROR_BOUND / battles)
        self.dropped += solution.dropped
        return solution.endings

    def _play(self, battle: Setup, health: tuple[Health, Health], chance: float) -> Ending:
        result = finish(*engine.start(battle, health=health), self.tape).result
        return Ending(result.outcome, *result.sides, chance)

    def _sampled(self, battle: Setup, seeds: Seeds, sample: int) -> list[Ending]:
        """The starts are spread evenly over the seeds, so that only the dice add noise."""
        share = sum(seeds.values()) / sample
        endings: list[Ending] = []
        passed = 0.0
        for health, chance in seeds.items():
            passed += chance
            while (len(endings) + 0.5) * share < passed:
                endings.append(self._play(battle, health, share))
                self.progress(len(endings) / sample)
        return endings

    def _count_losses(
        self, lost: list[float], battle: Setup, seeds: Seeds, endings: list[Ending], attacking: int
    ) -> None:
        """Add one battle's mean losses. `attacking` says which of the first battle's sides attacks in it."""
        missing, full = battle.lineups[DEFENDER].worth_between, battle.health[DEFENDER]
        absent = sum(chance * missing(full, defender) for (_, defender), chance in seeds.items())
        lost[attacking] += sum(ending.chance * ending.attacker.ipc_lost for ending in endings)
        lost[1 - attacking] += sum(ending.chance * ending.defender.ipc_lost for ending in endings) - absent


def _split(battle: Setup, endings: list[Ending]) -> tuple[list[Ending], list[Ending]]:
    """The endings in which the attack took what it came for, and the others."""
    parts: tuple[list[Ending], list[Ending]] = ([], [])
    for ending in endings:
        parts[not BattleResult(battle, ending.outcome, (ending.attacker, ending.defender)).taken].append(ending)
    return parts


def _mass(endings: list[Ending]) -> float:
    return min(1.0, sum([ending.chance for ending in endings], 0.0))
