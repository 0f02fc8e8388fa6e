"""The table of one side of a game: its states, what it fires in each, and the states that it may pick after each roll.

States are so ordered that a hit only ever leads to a later one. Packed, a side has:
    view, profile   for each state, as in tables.py
    fire            for each state, stage of a round and view of the enemy: the number of a volley
    volleys         for each, the rolls that it can score, and their chances. A roll is a number for some `Hits`
    choices         for each state and each of the enemy's rolls: the number of a list
    lists           the states to pick from, that of the order of loss first
"""

from array import array
from collections.abc import Callable, Collection, Hashable, Iterable
from functools import lru_cache
from itertools import accumulate, chain

from luckless.progress import TooHard
from luckless.rules.battle import fire
from luckless.rules.battle.luck import SORTS, with_luck
from luckless.rules.battle.state import Position
from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import by_value
from luckless.rules.forces.lineup import SHIPS, Health
from luckless.rules.protocol import chance_to_hit
from luckless.solver.best.losses import NO_HITS, Hits, Picks
from luckless.solver.endings import in_units
from luckless.solver.fire_plan import VIEWS
from luckless.solver.kernel.packed import EARLY, PackedSide, ints
from luckless.solver.states import MOST_STATES, Profiled

TAIL = 1e-18  # of a large pool's hits: a number less likely than this counts as the nearest number that is kept
_FEW_DICE = 40  # so many have their tails whole
_STEPS_A_STATE, _STEPS_A_LIST = 40_000, 1_500  # in steps of the kernel: about what Python takes for each
_STEPS_AN_ENTRY = 60
_MOST_ENTRIES = 8_000_000  # of one side's lists, which keeps a game within 500 MB

Spend = Callable[[float], None]
PoolDice = tuple[int, ...]  # as `with_luck` gives them
Fire = tuple[tuple[str, PoolDice], ...]  # each pool's reach and dice
Roll = tuple[Hits, bool]  # and whether they come ahead of the fire of submarines that have taken aim


@lru_cache(maxsize=4096)
def _hits_of(dice: PoolDice) -> list[float]:
    """Return the chance of each number of hits on the dice alone. Each pool builds on the one with a die fewer."""
    sort = next((i for i, count in enumerate(dice) if count), None)
    if sort is None:
        return [1.0]
    fewer, hit = _hits_of((*dice[:sort], dice[sort] - 1, *dice[sort + 1 :])), chance_to_hit(*SORTS[sort])
    return [missed * (1 - hit) + scored * hit for missed, scored in zip([*fewer, 0.0], [0.0, *fewer], strict=True)]


def chances_of(pools: Fire, most: int) -> dict[Hits, float]:
    """Return the chance of each result of these pools, against a side that can take at `most` so many hits."""
    results = {NO_HITS: 1.0}
    for reach, (sure, *dice) in pools:
        chances, before, results = _hits_of(tuple(dice)), results, {}
        kept = [k for k, chance in enumerate(chances) if chance > (TAIL if len(chances) > _FEW_DICE else 0)]
        counted: dict[int, float] = {}
        for k, chance in enumerate(chances):
            hits = min(sure + min(max(k, kept[0]), kept[-1]), most)
            counted[hits] = counted.get(hits, 0.0) + chance
        for earlier, part in before.items():
            for hits, chance in counted.items():
                result = earlier.plus(reach, hits)
                results[result] = results.get(result, 0.0) + part * chance
    return results


class Side(Profiled):
    """A side whose submarines have taken aim may be sunk before they fire. It then stands in a state of its own."""

    def __init__(self, picks: Picks, seeds: Collection[Position], reaches: Collection[str], spend: Spend) -> None:
        self.picks, self._spend, setup, lineup = picks, spend, picks.setup, picks.lineup
        self.takes_aim = setup.at_sea and setup.edition.switches.subs_fire_together and bool(lineup.subs)
        after = self._explore(seeds, reaches)
        states: list[tuple[Position, PoolDice | None]] = [(position, None) for position in after]
        states += self._struck_after_aiming(after) if self.takes_aim and SHIPS in reaches else []
        states.sort(key=lambda state: (-sum(state[0][0]), state[1] is None))
        positions, self.aims = [position for position, _ in states], [aim for _, aim in states]
        super().__init__(setup, lineup.role, positions, in_units([health for health, _ in positions]))
        self._state = {state: number for number, state in enumerate(states)}
        self._after = {reach: [[self.place[it] for it in after[at][reach]] for at in positions] for reach in reaches}
        self.views = [VIEWS.index(self.distinct[profile][0].stance.sighting) for profile in self.profiles]
        self.hit_points = [sum(health) // HIT for health, _ in positions]
        self.lists: list[tuple[int, ...]] = [(state,) for state in range(len(positions))]
        self.asked: dict[int, tuple[int, Hits]] = {}  # for each list with a choice: its state and hits
        self._list_numbers: list[dict[Hits, int]] = [{NO_HITS: self.place[position]} for position in positions]
        self._entries = 0
        self._volleys: dict[tuple[Fire, bool], int] = {}
        self.rolls: dict[Roll, int] = {}
        self.rolls_against: list[set[int]] = [set() for _ in VIEWS]  # by the enemy's view
        self._chances: list[dict[int, float]] = []
        self.longest_cut = 0  # the most dice in a pool whose tails were cut

    def _explore(
        self, seeds: Collection[Position], reaches: Collection[str]
    ) -> dict[Position, dict[str, list[Position]]]:
        after: dict[Position, dict[str, list[Position]]] = {}
        waiting, paid_for = list(seeds), max(self.picks.fewest_states(health) for health, _ in seeds)
        self._spend(_STEPS_A_STATE * paid_for)
        while waiting:
            health, away = position = waiting.pop()
            if position not in after:
                if max(len(after), paid_for) >= MOST_STATES:
                    raise TooHard
                self._spend(_STEPS_A_STATE * (len(after) >= paid_for))
                after[position] = {
                    reach: [(it, away) for it in self.picks.after_one(health, reach)] for reach in reaches
                }
                waiting += chain.from_iterable(after[position].values())
        return after

    def _aim_of(self, health: Health) -> PoolDice:
        return self._dice(fire.Pool(fire.PoolName.SUBMARINES, SHIPS, self.picks.lineup.submarine_shooters), health)

    def _struck_after_aiming(self, after: dict[Position, dict[str, list[Position]]]) -> list[tuple[Position, PoolDice]]:
        """List each position that a first strike can leave, with each earlier aim that it would not take itself."""
        own = {position: self._aim_of(position[0]) for position in after}
        aims = {position: {aim: None} for position, aim in own.items()}
        for position in sorted(after, key=lambda position: -sum(position[0])):
            for struck in after[position][SHIPS]:
                aims[struck] |= aims[position]
        return [(position, aim) for position in after for aim in aims[position] if aim != own[position]]

    def having_aimed(self, before: Health, state: int) -> int:
        """Return the state for a side that was struck early, with the aim that it took `before`."""
        return self._state.get((self.positions[state], self._aim_of(before)), state) if self.takes_aim else state

    def _dice(self, pool: fire.Pool, health: Health) -> PoolDice:
        return tuple(with_luck(self.picks.setup.luck, by_value(fire.pool_terms(self.picks.lineup, pool, health))))

    def fire_table(self, enemy: "Side", first_round: bool) -> "array[int]":
        """Return the number of each volley, and enter the rolls that they can score."""
        setup, lineup, switches = self.picks.setup, self.picks.lineup, self.picks.setup.edition.switches
        offshore, seen = fire.offshore_of(setup, lineup.role, first_round), set(enemy.views)
        table = array("i", [self._volley((), False, enemy, 0)]) * (len(self.positions) * 2 * len(VIEWS))
        for state, ((health, _), aim) in enumerate(zip(self.positions, self.aims, strict=True)):
            known: dict[Hashable, PoolDice] = {}
            for view in seen:
                own = VIEWS[self.views[state]]
                early = fire.early_pools(lineup, switches, VIEWS[view], offshore)
                late = fire.main_pools(lineup, switches, setup.luck, own, VIEWS[view], offshore)
                for stage, pools in enumerate((early, late)):
                    fired = []
                    for pool in pools:
                        key = pool.name, len(pool.shooters)
                        dice = known.get(key) or known.setdefault(key, self._dice(pool, health))
                        dice = aim if aim and pool.name == fire.PoolName.SUBMARINES else dice
                        fired += [(pool.reach, dice)] if any(dice) else []
                    number = self._volley(tuple(fired), stage == EARLY and enemy.takes_aim, enemy, view)
                    table[(2 * state + stage) * len(VIEWS) + view] = number
        return table

    def _volley(self, pools: Fire, is_ahead_of_aimed_fire: bool, enemy: "Side", view: int) -> int:
        key = pools, is_ahead_of_aimed_fire and bool(pools)
        if (number := self._volleys.get(key)) is None:
            number, chances = self._volleys.setdefault(key, len(self._volleys)), chances_of(pools, enemy.hit_points[0])
            self._spend(_STEPS_A_LIST * len(chances))
            self._chances.append({self.rolls.setdefault((it, key[1]), len(self.rolls)): p for it, p in chances.items()})
            self.longest_cut = max([self.longest_cut, *(sum(it[1:]) for _, it in pools if sum(it[1:]) >= _FEW_DICE)])
        self.rolls_against[view].update(self._chances[number])
        return number

    def after_the_next(self, state: int, hits: Hits) -> tuple[list[int], Hits]:
        """Return the states that the first of these hits may leave, and the other hits."""
        reach, rest = self.picks.next_hit(self.positions[state][0], hits)
        return self._after[reach][state], rest

    def list_after(self, state: int, hits: Hits) -> int:
        """Return the number of the list of all that these hits may leave."""
        if (number := self._list_numbers[state].get(hits)) is not None:
            return number
        onward, rest = self.after_the_next(state, hits)
        if not onward:
            number = self.list_after(state, rest if self.hit_points[state] else NO_HITS)
        elif len(numbers := dict.fromkeys([self.list_after(it, rest) for it in onward])) == 1:
            (number,) = numbers
        else:
            number = self._new_list(chain.from_iterable(map(self.lists.__getitem__, numbers)))
            self.asked[number] = state, hits
        self._list_numbers[state][hits] = number
        return number

    def _new_list(self, states: Iterable[int]) -> int:
        self.lists.append(distinct := tuple(dict.fromkeys(states)))
        self._entries += len(distinct)
        if self._entries > _MOST_ENTRIES:
            raise TooHard
        return len(self.lists) - 1

    def choice_table(self, enemy: "Side") -> "array[int]":
        """Return the list for each state and each roll that the enemy can score against it."""
        rolls, width = list(enemy.rolls), len(enemy.rolls)
        table = array("i", [0]) * (len(self.positions) * width)
        against = [sorted(numbers | {0}, key=lambda roll: sum(rolls[roll][0])) for numbers in enemy.rolls_against]
        self._spend(_STEPS_A_LIST * sum(len(against[view]) for view in self.views))
        for state in reversed(range(len(self.positions))):  # from the last, so that each list finds its parts made
            entries = self._entries
            for roll in against[self.views[state]]:
                hits, is_ahead_of_aimed_fire = rolls[roll]
                number = self.list_after(state, hits) if any(hits) or self.aims[state] else state
                table[state * width + roll] = self._struck(state, hits, number) if is_ahead_of_aimed_fire else number
            self._spend(_STEPS_AN_ENTRY * (self._entries - entries))
        return table

    def _struck(self, state: int, hits: Hits, number: int) -> int:
        before = self.positions[state][0]
        struck = self._new_list([self.having_aimed(before, it) for it in self.lists[number]])
        self.asked[struck] = state, hits
        return struck

    def packed(self, fire_table: "array[int]", choice_table: "array[int]") -> PackedSide:
        return PackedSide(
            len(self.positions),
            len(choice_table) // len(self.positions),
            ints(self.views),
            ints(self.profiles),
            fire_table.tobytes(),
            ints(accumulate(map(len, self._chances), initial=0)),
            ints(chain.from_iterable(self._chances)),
            array("d", chain.from_iterable(chances.values() for chances in self._chances)).tobytes(),
            choice_table.tobytes(),
            ints(accumulate(map(len, self.lists), initial=0)),
            ints(chain.from_iterable(self.lists)),
        )
