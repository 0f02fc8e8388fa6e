"""The odds of a first battle, of the waves that follow it and of the counter-attacks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from luckless.errors import blaming
from luckless.odds import raid
from luckless.odds.summary import Odds, Probability
from luckless.play.dice import Tape, new_seed
from luckless.play.fight import Fight, fight, tactics_for
from luckless.play.scramble import Scramble, best_of, weighed
from luckless.progress import UNWATCHED, GaveUp, Watch, part_of
from luckless.rules.aftermath import Aftermath, SideResult
from luckless.rules.forces.army import Army
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.scrambling import Aircraft
from luckless.rules.forces.setup import Setup, StageKind, line_up_defence, set_up
from luckless.rules.operation.operation import Operation, Stage, Start, as_battle
from luckless.rules.operation.scramble import scrambled_in, scrambling
from luckless.rules.protocol import ATTACKER, DEFENDER, Aim
from luckless.rules.threat import prize_of
from luckless.scenario import Campaign
from luckless.solver.advice import Advice
from luckless.solver.endings import Ending, Endings, put_together
from luckless.solver.forward import ERROR_BOUND, Seeds, Solution, solve
from luckless.solver.matchups import Matchup, matchup_of
from luckless.solver.merging import in_one_battle
from luckless.solver.tables import TableCache

if TYPE_CHECKING:
    from luckless.solver.best.played import Bracket, Played


Survivors = tuple[dict[str, float], dict[str, float]]  # of the first attacker's side, and of the other


class Control(NamedTuple):
    """How things stand after a wave or a counter-attack. The losses are those of all battles so far."""

    fought: float
    held: float  # the chance that the first attacker's side has the territory, or the sea zone
    not_held: float
    ipc_lost: tuple[float, float]
    survivors: Survivors  # of this battle alone, on average over all; it leaves none if it is not fought
    flown_home: bool = False  # whether any aircraft may have left the sea zone before a battle so far


Standings = tuple[Control, ...]


class Threatened(NamedTuple):
    strikes_back: float  # the chance that the place is held, and that attacking it then pays
    gain: float  # the enemy's mean, over all battles


class Forecast(NamedTuple):
    setup: Setup  # the last stage of the first attack, as it is if the others cost nothing
    first: Odds  # of that stage
    before: list[Odds]  # of the stages before it
    landed: Probability  # that any troops get ashore
    later: list[Setup]  # each later wave and counter-attack, lined up against nobody
    dropped: float
    sample: int | None = None
    seed: int | None = None
    advice: Advice | None = None  # on when to break off from the first battle
    waves: tuple[Control, ...] = ()  # the first battle, then each wave; empty if nothing follows the first
    counters: tuple[Control, ...] = ()
    fight: Fight | None = None  # under luckless, the first attack
    proven: bool | None = None  # if a side is on best play: false if any search was stopped
    scrambles: Sequence[Scramble] = ()  # the defender's choices, if it had any
    scrambled: Aircraft | None = None  # the one that these odds are for
    threat: Threatened | None = None
    played: "Played | None" = None  # with luck, if a side of the first attack is on best play
    pairs: int = 0  # of positions that were solved for the first attack

    def ipc_lost(self, role: int) -> float:
        """Return the mean IPC that a side loses in all stages of the first attack."""
        return _ipc_lost((self.first, *self.before), role)

    @property
    def mean_trade(self) -> float:
        """The defender's mean loss less the attacker's, over all battles."""
        if not self.waves:
            return self.ipc_lost(DEFENDER) - self.ipc_lost(ATTACKER)
        lost = (self.counters or self.waves)[-1].ipc_lost
        return lost[DEFENDER] - lost[ATTACKER]

    @property
    def net(self) -> float:
        """The mean trade, plus the territory's value if it is held in the end, less any threat's gain."""
        held = (self.counters or self.waves)[-1].held if self.waves else self.first.taken.that
        prize = prize_of(self.setup, self.setup.armies[ATTACKER])
        return self.mean_trade + prize * held - (self.threat.gain if self.threat else 0)

    @property
    def has_a_net(self) -> bool:
        """Whether the net was asked for."""
        return bool(self.threat) or self.setup.armies[ATTACKER].aim == Aim.TRADE

    @property
    def bracket(self) -> "Bracket | None":
        """Where the value of best play lies, if these are only the odds of plain orders."""
        return self.played.bracket if self.played else None

    @property
    def is_exact(self) -> bool:
        return not self.dropped and not self.sample

    @property
    def margin(self) -> float:
        """How far a sampled chance may be from the truth, 19 times in 20."""
        return 0.98 / float(self.sample**0.5) if self.sample else 0.0


def forecasts(
    campaign: Campaign, seed: int | None = None, watch: Watch = UNWATCHED, cache: TableCache | None = None
) -> list[Forecast]:
    """Return the odds for each kind of luck. Campaigns that share a `cache` use each other's tables."""
    if campaign.sample and seed is None:
        seed = new_seed()
    # Dice come first: they are the likeliest to be refused as too large.
    return [forecast_of(campaign, each, seed, watch, cache) for each in reversed(campaign.operations)][::-1]


def forecast_of(
    campaign: Campaign, operation: Operation, seed: int | None, watch: Watch, cache: TableCache | None
) -> Forecast:
    """Return the odds under the kind of luck that this one of the campaign's operations has."""
    if matchup := matchup_in(campaign, operation):
        return of_one_battle(matchup.solve(operation.first, watch.progress, {}), campaign.endings)
    return _Run(campaign, operation, seed, watch, cache).forecast()


def matchup_in(campaign: Campaign, operation: Operation) -> Matchup | None:
    """Return None unless all that is asked is one battle with luck, under standing orders and of the usual sort."""
    setup = operation.first
    if campaign.then or campaign.counters or campaign.sample or setup.luck == "none" or len(operation.stages) > 1:
        return None
    if setup.kind != StageKind.BATTLE or setup.armies[ATTACKER].threat or operation.has_best_play:
        return None
    return matchup_of(setup)


def of_one_battle(solution: Solution, endings: int | None) -> Forecast:
    """Return the forecast of a battle under standing orders, with nothing before it or after."""
    setup, odds = solution.endings.setup, Odds(solution.endings, endings)
    return Forecast(setup, odds, [], _landed([(setup, 1.0)]), [], solution.dropped, pairs=solution.pairs)


def odds_of(campaign: Campaign, seed: int | None, watch: Watch) -> list[Forecast] | list[raid.RaidOdds]:
    """Return the odds of any operation, for each kind of luck. One that ends in a raid has figures of its own."""
    if campaign.operations[0].last.kind != StageKind.RAID:
        return forecasts(campaign, seed, watch)
    solved = []
    for operation in campaign.operations:
        odds, victim = _Run(campaign, operation, seed, watch, None).raid(), operation.last.armies[DEFENDER]
        if victim.units:
            unopposed = operation.with_armies(defender=Army(tech=victim.all_tech, cash=victim.cash))
            odds = odds._replace(trade_unopposed=_Run(campaign, unopposed, seed, watch, None).raid().mean_trade)
        solved.append(odds)
    return solved


def advice_for(setup: Setup) -> Advice | None:
    """Return advice on breaking off, if the battle has luck and its attacker's orders look ahead."""
    if setup.luck == "none" or not setup.armies[ATTACKER].orders.looks_ahead:
        return None
    return solve(setup, {setup.health: 1.0}).advice


class _Run:
    def __init__(
        self, campaign: Campaign, operation: Operation, seed: int | None, watch: Watch, cache: TableCache | None
    ) -> None:
        self.scrambles = weighed(operation, watch)
        if self.scrambles:
            operation = scrambling(operation, best_of(self.scrambles))
        has_luck = operation.first.luck != "none"
        self.played: Played | None = None
        if has_luck and operation.has_best_play and not campaign.sample:
            self.played = _at_best(operation, self.scrambles, watch)
            operation = self.played.operation
        self.setup = setup = operation.last
        self.has_a_sequel = bool(campaign.then or campaign.counters)
        if has_luck and campaign.plays_best_without_luck_only and self.has_a_sequel:
            campaign = campaign.with_keys(best_play=False)
        self.campaign, self.operation, self.watch = campaign, operation, watch
        self.progress = watch.progress  # the solver has no best so far, so no time limit stops it
        self.begun = 0  # of the battles that `_begin_a_battle` counts
        self.fights: list[Fight] = []  # under luckless
        self.sample = campaign.sample if setup.luck != "none" else None
        self.tape, self.cache = Tape(seed) if self.sample else None, cache
        self.advice: Advice | None = None  # from the battle that was solved last
        self.dropped, self.flown_home, self.pairs = 0.0, False, 0
        self.is_proven = not (self.played and self.played.bracket)
        self.lost = [0.0, 0.0]  # by the first battle's attacker and defender, in all battles so far
        self.left: Survivors = defaultdict(float), defaultdict(float)

    def forecast(self) -> Forecast:
        campaign, attacker = self.campaign, self.setup.armies[ATTACKER]
        later = self._later_battles() if self.has_a_sequel else []
        before, landed, endings = self._first_attack()
        stages = self.played and self.played.stages
        leaving = stages.with_its_break_off(self.setup) if stages else self.setup
        advice = advice_for(leaving) if before or self.sample or stages else self.advice
        first, pairs = Odds(endings, campaign.endings), self.pairs
        waves: Standings = ()
        counters: Standings = ()
        held, failed = _split(list(endings.each())) if later or attacker.threat else ([], [])
        if later:
            self.lost = [_ipc_lost((first, *before), role) for role in (ATTACKER, DEFENDER)]
            self._count_survivors(first, ATTACKER)
            waves, counters, held = self._sequel(held, failed)
        return Forecast(
            self.setup,
            first,
            before,
            landed,
            later,
            self.dropped,
            self.sample,
            self.tape.seed_used if self.tape else None,
            advice,
            waves,
            counters,
            self.fights[0] if self.fights else None,
            self._is_proven(),
            self.scrambles,
            scrambled_in(self.operation),
            _threatened(held, attacker) if attacker.threat else None,
            self.played,
            pairs,
        )

    def _later_battles(self) -> list[Setup]:
        campaign = self.campaign
        later = [self._lined_up(army, "then", number) for number, army in enumerate(campaign.then)]
        later += [self._lined_up(army, "counter", number) for number, army in enumerate(campaign.counters)]
        for number, army in enumerate([*campaign.reinforcements, *([campaign.relief] if campaign.relief else [])]):
            with blaming("reinforce", number):
                line_up_defence(self.setup.edition, Army(), army, self.setup.at_sea, self.setup.luck)
        return later

    def _is_proven(self) -> bool | None:
        campaign = self.campaign
        armies = *self.operation.armies.values(), *campaign.then, *campaign.counters, *campaign.reinforcements
        if not (self.played or any(army and army.orders.best_play for army in (*armies, campaign.relief))):
            return None
        return self.is_proven and all(done.proven for done in self.fights)

    def _fight(self, operation: Operation) -> Fight:
        self.fights.append(fight(operation, tactics=tactics_for(operation, self.watch)))
        return self.fights[-1]

    def raid(self) -> raid.RaidOdds:
        raid.check_size(self.setup)
        if self.setup.luck == "none":
            return raid.of_a_luckless_raid(fight(self.operation).result)
        before, starts = self._up_to_the_last_stage()
        return raid.of_a_raid_with_dice(self.setup, starts, before)

    def _begin_a_battle(self) -> None:
        """Give the next battle its own part of the progress. Each counter-attack meets the winners of each wave."""
        if self.has_a_sequel:
            battles = (1 + len(self.campaign.then)) * (1 + len(self.campaign.counters))
            self.progress, self.begun = part_of(self.watch.progress, self.begun, battles), self.begun + 1
            self.progress(0)

    def _first_attack(self) -> tuple[list[Odds], Probability, Endings]:
        """Return the odds of the earlier stages, the chance that troops land in the last, and how that one ends."""
        self._begin_a_battle()
        if self.setup.luck == "none":  # it is fought whole, since best play in one stage looks ahead to the next
            *earlier, last = self._fight(self.operation).stages
            before = [Odds(put_together(it.result.setup, [(it.result, 1.0)], float(it.rounds))) for it in earlier]
            starts = [(last.result.setup, 1.0)]
            endings = put_together(self.setup, [(last.result, 1.0)], float(last.rounds))
        else:
            before, starts = self._up_to_the_last_stage()
            endings = self._stage(len(before), starts)
        return before, _landed(starts), endings

    def _up_to_the_last_stage(self) -> tuple[list[Odds], list[Start]]:
        """Return the odds of each stage but the last, and the ways in which the last one may begin."""
        before: list[Odds] = []
        starts = [(self.operation.first, 1.0)]
        for following in self.operation.stages[1:]:
            endings = self._stage(len(before), starts)
            before.append(Odds(endings))
            starts = following.starts_after(endings.each())
        return before, starts

    def _stage(self, number: int, starts: list[Start]) -> Endings:
        whole, stages = self.operation.stages[number].setup, self.played and self.played.stages
        if self.sample:
            return self._fought(starts, whole)
        if stages:
            solved = [self._noted(stages.solve(number, setup, {setup.health: chance})) for setup, chance in starts]
        else:
            solved = [self._endings([start], 1 / len(starts)) for start in starts]
        if not number:
            return solved[0]
        every = chain.from_iterable(endings.each() for endings in solved)
        return put_together(whole, every, sum(endings.rounds for endings in solved))

    def _lined_up(self, attacker: Army, *path: str | int) -> Setup:
        """Set a later attack up against nobody, so that a bad army is refused even if its turn never comes."""
        with blaming(*path):
            return set_up(self.setup.edition, attacker, Army(), luck=self.setup.luck, at_sea=self.setup.at_sea)

    def _sequel(self, took: list[Ending], failed: list[Ending]) -> tuple[Standings, Standings, list[Ending]]:
        """Take the endings of the first attack, and return who has the place after each wave and each counter.

        With those go the last battles that leave it to the first attacker's side.
        """
        campaign, winners = self.campaign, [took]
        waves = [self._standing(1.0, _mass(took), _mass(failed))]
        joining = [*campaign.reinforcements, *[None] * (len(campaign.then) + len(campaign.counters))]
        for number, wave in enumerate(campaign.then):
            fought, relief = _mass(failed), None if number else campaign.relief
            took, failed = _split(self._follow(failed, wave, ATTACKER, joining[number] or relief))
            winners.append(took)
            waves.append(self._standing(fought, _mass(chain(*winners)), _mass(failed)))
        counters: list[Control] = []
        for counter, reinforcements in zip(campaign.counters, joining[len(campaign.then) :], strict=False):
            fought = _mass(chain(*winners))
            for number, took in enumerate(winners):
                relief = None if counters or number else campaign.relief
                retaken, winners[number] = _split(self._follow(took, counter, DEFENDER, reinforcements or relief))
                failed += retaken
            counters.append(self._standing(fought, _mass(chain(*winners)), _mass(failed)))
        return tuple(waves), tuple(counters), list(chain(*winners))

    def _standing(self, fought: float, held: float, not_held: float) -> Control:
        """Return how things stand, and begin the count of survivors afresh for the next battle."""
        (own, enemy), self.left = self.left, (defaultdict(float), defaultdict(float))
        lost, survivors = (self.lost[ATTACKER], self.lost[DEFENDER]), (dict(own), dict(enemy))
        return Control(fought, held, not_held, lost, survivors, self.flown_home)

    def _count_survivors(self, odds: Odds, side: int) -> None:
        """`side` is the role that this battle's attacker had in the first."""
        for left, own in zip((self.left[side], self.left[1 - side]), odds.sides, strict=True):
            for name, mean in own.survivors.items():
                left[name] += mean

    def _follow(self, earlier: list[Ending], attacker: Army, side: int, joining: Army | None) -> list[Ending]:
        """Attack whoever holds the place after each ending. `side` is the attacker's role in the first battle."""

        def attack_again(result: Aftermath) -> Setup:
            if self.setup.at_sea and not self.flown_home:
                self.flown_home = bool(result.flown_home(result.holder))
            return result.next_battle(attacker, joining)

        self._begin_a_battle()
        starts = Stage(self.setup, after=attack_again, depends_on=_holder).starts_after(earlier)
        solved = self._endings(starts)
        endings = list(solved.each())
        self._count_survivors(Odds(solved), side)
        # Solved together, the battles share one start. So the defence's losses are all counted from the largest.
        had = [(battle.lineups[DEFENDER].worth(battle.health[DEFENDER]), chance) for battle, chance in starts]
        largest = max((worth for worth, _ in had), default=0)
        self.lost[1 - side] -= sum(chance * (largest - worth) for worth, chance in had)
        for result, chance in endings:
            attack, holder = result.sides
            self.lost[side] += chance * attack.ipc_lost
            self.lost[1 - side] += chance * (largest - holder.lineup.worth(holder.start) + holder.ipc_lost)
        return endings

    def _endings(self, starts: list[Start], share_of_the_bound: float = 1.0) -> Endings:
        if not starts or self.sample or self.setup.luck == "none":
            return self._fought(starts, starts[0][0] if starts else self.setup)
        waves, counters = len(self.campaign.then) + 1, max(1, len(self.campaign.counters))
        battles = waves * (1 + counters) + len(self.operation.stages) - 1
        setup, seeds = _together(starts)
        if any(army.orders.best_play for army in setup.armies):  # a later battle, played for itself alone
            from luckless.solver.best.stages import Stages

            try:
                return self._noted(Stages(as_battle(setup), self.watch).solve(0, setup, seeds))
            except GaveUp:
                self.is_proven = False
        return self._noted(solve(setup, seeds, self.progress, ERROR_BOUND * share_of_the_bound / battles, self.cache))

    def _noted(self, solution: Solution) -> Endings:
        self.dropped, self.advice = self.dropped + solution.dropped, solution.advice
        self.pairs += solution.pairs
        return solution.endings

    def _fought(self, starts: list[Start], setup: Setup) -> Endings:
        endings, rounds = [], 0.0
        luckless = ((self._fight(as_battle(each)), chance) for each, chance in starts)
        for done, chance in self._sampled(starts, self.sample) if self.sample else luckless:
            endings.append((done.result, chance))
            self.is_proven &= done.proven
            rounds += done.rounds * chance
        return put_together(setup, endings, rounds)

    def _sampled(self, starts: list[Start], sample: int) -> Iterator[tuple[Fight, float]]:
        """Yield fights with their shares of the chance, spread evenly over the starts so that only dice add noise."""
        share, passed, fought = sum(chance for _, chance in starts) / sample, 0.0, 0
        for setup, chance in starts:
            battle = as_battle(setup)
            passed, tactics = passed + chance, tactics_for(battle)
            while (fought + 0.5) * share < passed:
                yield fight(battle, self.tape, tactics=tactics), share
                fought += 1
                self.progress(fought / sample)


def _at_best(operation: Operation, scrambles: Sequence[Scramble], watch: Watch) -> "Played":
    """If any other scramble was too large to solve, it may be the better one, and the bracket allows for that."""
    from luckless.solver.best.played import at_best, of_the_least
    from luckless.solver.best.stages import Worth

    played = at_best(operation, watch)
    others = [(Worth(it.chance, it.net), it.bracket) for it in scrambles if it.aircraft != scrambled_in(operation)]
    return played._replace(bracket=of_the_least([(played.worth, played.bracket), *others], operation.aim))


def _together(starts: list[Start]) -> tuple[Setup, Seeds]:
    """Join battles that differ only in what is left of the defence into one setup, with the solver's seeds."""
    battle, chance = starts[0]
    if len(starts) == 1:
        return battle, {battle.health: chance}
    battle, defences = in_one_battle([each for each, _ in starts])
    seeds: dict[tuple[Health, Health], float] = defaultdict(float)
    for defence, (_, chance) in zip(defences, starts, strict=True):
        seeds[battle.health[ATTACKER], defence] += chance
    return battle, seeds


def _threatened(held: list[Ending], attacker: Army) -> Threatened:
    from luckless.play.tactics.break_off import threats_gains

    holders = {_holder(result): result for result, _ in held}
    gains = dict(zip(holders, threats_gains(list(holders.values()), attacker), strict=True))
    paying = [(gain, chance) for result, chance in held if (gain := gains[_holder(result)])]
    return Threatened(min(1.0, sum([chance for _, chance in paying], 0.0)), sum([g * p for g, p in paying], 0.0))


def _landed(starts: list[Start]) -> Probability:
    landed = not_landed = 0.0
    for setup, chance in starts:
        landed, not_landed = (landed + chance, not_landed) if setup.amphibious else (landed, not_landed + chance)
    return Probability(min(1.0, landed), not_landed)


def _ipc_lost(stages: Iterable[Odds], role: int) -> float:
    return sum([odds.sides[role].ipc_lost for odds in stages])


def _holder(result: Aftermath) -> SideResult:
    return result.sides[result.holder]


def _split(endings: list[Ending]) -> tuple[list[Ending], list[Ending]]:
    """Return the endings in which the attack took what it came for, and the others."""
    return [(end, p) for end, p in endings if end.taken], [(end, p) for end, p in endings if not end.taken]


def _mass(endings: Iterable[Ending]) -> float:
    return min(1.0, sum([chance for _, chance in endings], 0.0))
