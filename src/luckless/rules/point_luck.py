"""The Point Luck card of Pacific 1942: a second, small game on the same protocol."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import cache, lru_cache
from itertools import product
from math import gcd
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.rules.house_rules import HouseRules
from luckless.rules.protocol import ATTACKER, DEFENDER, Answer, Chance, Decision, Finished, Option

CARD_ATTACKS = ("battleship", "bombers", "fighters_vs_bombers", "interception", "fighter_vs_unarmed")
BASE_GAME_ATTACKS = ("battalions", "armed_fighters")
AT_AIRCRAFT = ("fighters_vs_bombers", "interception")
MOST_DICE = 3
MOST_BATTLE_UNITS = 3  # of a battleship
MOST_TO_PLACE = 500  # every placement is weighed, and their number grows with the square

ROWS = {1: (range(1, 5), range(3, 7)), 2: (range(1, 4), range(4, 7)), 3: (range(1, 3), range(3, 5), range(5, 7))}

Placement = tuple[int, ...]


class Attack(NamedTuple):
    attack: str
    units: int
    target: int
    moves: int = 0
    placement: Placement | None = None
    stop_after: int | None = None
    ship: bool | None = None  # whether the target is one, if known
    house_rules: HouseRules = HouseRules()

    @property
    def card_used(self) -> bool:
        return self.attack in CARD_ATTACKS

    @property
    def attacks(self) -> int:
        return self.units - self.moves

    @property
    def planned(self) -> int:
        return self.attacks if self.stop_after is None else min(self.attacks, self.stop_after)

    @property
    def row(self) -> int:
        return min(self.target, 3)


def check(attack: Attack) -> Attack:
    if attack.attack == "battleship":
        if attack.units > MOST_BATTLE_UNITS:
            raise BadInput(f"a battleship has 1 to 3 battle units, not {attack.units}. Use 1, 2 or 3.", "units")
        if attack.moves > attack.units:
            why = f"each move uses a battle unit's action, so there are at most {attack.units}. Use fewer."
            raise BadInput(why, "moves")
    elif attack.moves:
        raise BadInput("only a battleship's moves cost it attacks. Remove them.", "moves")
    if attack.attack in AT_AIRCRAFT:
        if attack.ship:
            raise BadInput("the target of this attack is bombers, not a ship. Remove this.", "ship")
        attack = attack._replace(ship=False)
    if attack.card_used and attack.placement is not None:
        check_placement(attack, attack.placement)
    elif attack.card_used and attack.target > MOST_TO_PLACE:
        why = f"a placement is chosen for at most {MOST_TO_PLACE} battle units. Give the placement."
        raise BadInput(why, "target")
    return attack


def check_placement(attack: Attack, placement: Placement) -> None:
    sections = len(ROWS[attack.row])
    share, spare = divmod(attack.target, sections)
    example = spelt(tuple(share + (i < spare) for i in range(sections)))
    if len(placement) != sections:
        why = f"row {attack.row} has {sections} sections. Give a number for each, as in {example}."
        raise BadInput(why, "placement")
    if sum(placement) != attack.target or min(placement) < 0:
        why = f"{spelt(placement)} does not add up to the target's {attack.target}. Try {example}."
        raise BadInput(why, "placement")


def spelt(placement: Placement) -> str:
    return ",".join(map(str, placement))


def _hits(row: int, roll: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sum(face in section for face in roll) for section in ROWS[row])


def _after(attack: Attack, placement: Placement, hits: tuple[int, ...]) -> list[int]:
    """The units left in each section after so many hits on it."""
    if attack.house_rules.hit == "one":
        return [units - hit if units > hit else 0 for units, hit in zip(placement, hits, strict=True)]
    return [0 if hit else units for units, hit in zip(placement, hits, strict=True)]


@cache
def _rolls(row: int, dice: int) -> tuple[tuple[tuple[int, ...], int], ...]:
    """Each way in which the sections can be hit, with the number of rolls that do it."""
    return tuple(Counter(_hits(row, roll) for roll in product(range(1, 7), repeat=dice)).items())


def _ways(attack: Attack, placement: Placement, attacks: int) -> dict[int, int]:
    """In how many of the possible rolls each number of units is lost."""
    dice, target = min(attacks, MOST_DICE), attack.target
    ways: dict[int, int] = defaultdict(int)
    for hits, count in _rolls(attack.row, dice):
        left = sum(_after(attack, placement, hits)) - (attacks - dice)
        ways[target - left if left > 0 else target] += count
    return ways


class Odds(NamedTuple):
    ways: tuple[int, ...]  # item k: the rolls that lose exactly k units
    out_of: int

    @property
    def chances(self) -> list[float]:
        return [ways / self.out_of for ways in self.ways]

    @property
    def mean(self) -> float:
        return sum(lost * ways for lost, ways in enumerate(self.ways)) / self.out_of


def odds(attack: Attack, placement: Placement, attacks: int) -> Odds:
    ways = _ways(attack, placement, attacks)
    alike = gcd(len(ROWS[attack.row][0]), 6) ** min(attacks, MOST_DICE)  # 19 in 27, not 152 in 216
    return Odds(tuple(ways[lost] // alike for lost in range(attack.target + 1)), sum(ways.values()) // alike)


def _splits(attack: Attack) -> Iterator[Placement]:
    """Every placement with its largest stack first: a row's sections are equally likely."""
    units = attack.target
    if attack.row == 2:
        yield from ((units - second, second) for second in range(units // 2 + 1))
        return
    for third in range(units // 3 + 1):
        yield from ((units - second - third, second, third) for second in range(third, (units - third) // 2 + 1))


@lru_cache(maxsize=64)
def placements(attack: Attack) -> tuple[Placement, ...]:
    """Best first. The defender cannot know when the attacker will stop, so it counts on every attack."""

    if attack.row == 1:  # the sections overlap, so the defender names one, and neither is safer
        return (1, 0), (0, 1)

    def rank(placement: Placement) -> tuple[int, ...]:
        ways = _ways(attack, placement, attack.attacks)
        total_loss = sum(lost * count for lost, count in ways.items())
        return ways[attack.target], total_loss, sum(units * units for units in placement), *placement

    return tuple(sorted(_splits(attack), key=rank))


class State(NamedTuple):
    attack: Attack
    placement: Placement | None = None
    left: Placement = ()
    rolls: tuple[int, ...] = ()
    automatic_hits: int = 0
    committed: bool = False  # the attacker has chosen to make the next attack
    stopped: bool = False

    @property
    def key(self) -> Hashable:
        """Within one attack, states with the same key have the same future."""
        return self.placement is None, self.left, self.used, self.committed, self.stopped

    @property
    def used(self) -> int:
        return len(self.rolls) + self.automatic_hits

    @property
    def remaining(self) -> int:
        return self.attack.target if self.placement is None else sum(self.left) - self.automatic_hits

    @property
    def destroyed(self) -> int:
        return self.attack.target - self.remaining

    @property
    def attacks_left(self) -> int:
        return self.attack.attacks - self.used

    @property
    def next_is_automatic(self) -> bool:
        return self.used >= MOST_DICE

    @property
    def points_if_a_ship(self) -> int:
        return self.destroyed

    @property
    def victory_points(self) -> int | None:
        """None when nobody has said whether the target is a ship."""
        return None if self.attack.ship is None else self.points_if_a_ship * self.attack.ship


class Struck(NamedTuple):
    number: int
    face: int | None  # None for an automatic hit
    destroyed: int
    remaining: int


def start(attack: Attack) -> tuple[State, list[Struck]]:
    placed = attack.placement if attack.card_used else None
    return State(attack, placed, placed or ()), []


def pending(state: State) -> Decision | Chance | Finished[State]:
    attack = state.attack
    if not attack.card_used:
        return Finished(state)
    if state.placement is None:
        ranked = [spelt(placement) for placement in placements(attack)]
        return Decision(DEFENDER, "placement", tuple(map(Option, ranked)), ranked[0])
    if state.stopped or not state.remaining or not state.attacks_left:
        return Finished(state)
    if state.committed:
        return Chance(ATTACKER, "the card", ((1, 0),))
    order = "attack" if state.used < attack.planned else "stop"
    return Decision(ATTACKER, "stop", (Option("attack"), Option("stop")), order)


def apply(state: State, answer: Answer) -> tuple[State, list[Struck]]:
    """A placement may be any that adds up, as in '0,2,1', not only those on offer."""
    waiting = pending(state)
    if isinstance(waiting, Finished):
        raise ValueError("the attack is over")
    face = None
    if isinstance(waiting, Chance):
        (face,) = waiting.check(answer)
        left = tuple(_after(state.attack, state.left, _hits(state.attack.row, (face,))))
        after = state._replace(left=left, rolls=(*state.rolls, face), committed=False)
    elif waiting.topic == "placement":
        placement = tuple(map(int, answer.split(","))) if isinstance(answer, str) else answer
        check_placement(state.attack, placement)
        return state._replace(placement=placement, left=placement), []
    elif waiting.check(answer) == "stop":
        return state._replace(stopped=True), []
    elif not state.next_is_automatic:
        return state._replace(committed=True), []
    else:
        after = state._replace(automatic_hits=state.automatic_hits + 1)
    return after, [Struck(after.used, face, state.remaining - after.remaining, after.remaining)]
