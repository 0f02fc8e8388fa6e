"""What a game can be waiting for. Battles, raids and the Point Luck card all speak this protocol.

start(setup)         -> state, events
pending(state)       -> Decision | Chance | Finished
apply(state, answer) -> state, events
"""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from itertools import chain, combinations_with_replacement, product
from math import exp, factorial, lgamma, log, prod
from typing import Generic, Literal, NamedTuple, TypeVar

from luckless.errors import BadInput, either, quoted

ATTACKER, DEFENDER = 0, 1
ROLES = ("attacker", "defender")

Luck = Literal["none", "low", "dice"]
Result = TypeVar("Result")
Faces = tuple[int, ...]
Roll = Faces | int  # each die, or only the number of hits
Answer = str | Roll
FACES = (1, 2, 3, 4, 5, 6)


class Aim(StrEnum):
    """What both sides play for with dice or Low Luck: the attacker for more of it, and the defender for less."""

    CAPTURE = "capture"  # at sea, the win; among equals, the trade
    TRADE = "trade"  # with the territory's value


class Throw(NamedTuple):
    """Units that roll alike. Each scores at most one hit, with the best of its dice."""

    units: int
    hits_on: int  # or less; on 0, the faces themselves count
    each: int = 1  # dice for a unit

    @property
    def size(self) -> int:
        return self.units * self.each

    def by_unit(self, faces: Faces) -> list[Faces]:
        return [faces[start : start + self.each] for start in range(0, self.size, self.each)]


Dice = tuple[Throw, ...]


def with_faces(dice: Dice, faces: Faces) -> Iterator[tuple[Throw, Faces]]:
    """Yield each throw with its part of a roll."""
    used = 0
    for throw in dice:
        yield throw, faces[used : used + throw.size]
        used += throw.size


class Topic(StrEnum):
    """What a decision is about. Where it is a matter of yes or no, the topic is also the answer for yes."""

    BREAK_OFF = "break off"
    RETREAT = "retreat"  # of the units that did not land
    CONCEDE = "concede"
    WITHDRAW = "withdraw"  # of submarines
    CASUALTY = "casualty"
    SETTLE = "settle"
    PLACEMENT = "placement"  # on the Point Luck card
    STOP = "stop"


class Reply(StrEnum):
    """The answers for no."""

    FIGHT_ON = "fight on"
    HOLD = "hold"
    STAY = "stay"


class Option(NamedTuple):
    key: str
    barred: str = ""  # why it cannot be chosen


class Decision(NamedTuple):
    """Answered with the key of an option."""

    who: int
    topic: Topic
    options: tuple[Option, ...]
    default: str  # the standing order
    about: object = None
    may_be_left_out: bool = False  # of stored answers, which then stand for the default

    @property
    def legal(self) -> list[str]:
        return [option.key for option in self.options if not option.barred]

    def check(self, answer: Answer) -> str:
        if isinstance(answer, str) and answer in self.legal:
            return answer
        why = next((f": {option.barred}" for option in self.options if option.key == answer), "")
        legal = either(f"'{key}'" for key in self.legal)
        raise BadInput(f"{quoted(answer)} is no answer here{why}. Use {legal}.")


class Chance(NamedTuple):
    """Answered with one face for each die, in order. If the dice can only hit or miss, the hits will do."""

    who: int
    purpose: str
    dice: Dice
    rolled_by: tuple[str, ...] = ()  # for each group of dice, if what they need does not tell them apart

    @property
    def size(self) -> int:
        return sum(throw.size for throw in self.dice)

    @property
    def counts_hits(self) -> bool:
        return any(throw.hits_on for throw in self.dice)

    def check(self, answer: Answer) -> Roll:
        if not (isinstance(answer, int) and self.counts_hits):
            return self.check_dice(answer)
        sure = sum(throw.units for throw in self.dice if throw.hits_on >= FACES[-1])
        most = sum(throw.units for throw in self.dice)
        if not sure <= answer <= most:
            roll = f"the {ROLES[self.who]} rolls {self.size} {'die' if self.size == 1 else 'dice'} here"
            raise BadInput(f"{roll}, which cannot score {answer}. Give {sure} to {most} hits.")
        return answer

    def check_dice(self, answer: Answer) -> Faces:
        if not isinstance(answer, tuple) or len(answer) != self.size:
            raise BadInput(f"this roll takes {self.size} dice.")
        check_faces(answer)
        return answer

    def outcomes(self) -> Iterator[tuple[Faces, float]]:
        """One roll for each result that the rules can tell apart, with the chance of that result."""
        if not self.counts_hits:
            for parts in product(*map(_faces_in_any_order, self.dice)):
                yield tuple(chain(*(faces for faces, _ in parts))), prod(chance for _, chance in parts)
            return
        units = [throw for throw in self.dice for _ in range(throw.units)]
        may_miss = [i for i, throw in enumerate(units) if throw.hits_on < FACES[-1]]
        for hits, chance in enumerate(chances_of_hits(self.dice)):
            if (misses := len(units) - hits) <= len(may_miss):
                missing = set(may_miss[:misses])
                faces = ((FACES[-1 if i in missing else 0],) * throw.each for i, throw in enumerate(units))
                yield tuple(chain(*faces)), chance


def _faces_in_any_order(throw: Throw) -> list[tuple[Faces, float]]:
    """List what a throw can show, with its chance. The order of the units does not count, nor that of one's dice."""
    of_one = Counter(tuple(sorted(faces)) for faces in product(FACES, repeat=throw.each))
    rolls = []
    for units in combinations_with_replacement(of_one, throw.units):
        orders = factorial(throw.units) // prod(map(factorial, Counter(units).values()))
        rolls.append((tuple(chain(*units)), orders * prod(map(of_one.__getitem__, units)) / len(FACES) ** throw.size))
    return rolls


class Finished(NamedTuple, Generic[Result]):
    result: Result


def check_faces(faces: Faces) -> None:
    for face in faces:
        if face not in FACES:
            raise BadInput(f"a die cannot show {quoted(face)}. Use numbers from 1 to 6, as in 2,5.")


def hits_in(dice: Dice, roll: Roll) -> int:
    if isinstance(roll, int):
        return roll
    hits = 0
    for throw, faces in with_faces(dice, roll):
        hits += sum([face <= throw.hits_on for face in (faces if throw.each == 1 else map(min, throw.by_unit(faces)))])
    return hits


def chance_to_hit(hits_on: int, each: int) -> float:
    ways = len(FACES) ** each
    return float((ways - (len(FACES) - hits_on) ** each) / ways)


def chances_of_hits(dice: Dice) -> list[float]:
    """Return a list whose item k is the chance that these dice score exactly k hits."""
    chances = [1.0]
    for count, hits_on, each in dice:
        before, chances = chances, [0.0] * (len(chances) + count)
        for hits, chance in enumerate(_binomial(count, chance_to_hit(hits_on, each))):
            for total, earlier in enumerate(before, hits):
                chances[total] += earlier * chance
    return chances


def _binomial(dice: int, hit: float) -> list[float]:
    """Return the chance of each number of hits. It uses logarithms, as coefficients overflow at a thousand dice."""
    if hit == 1:
        return [0.0] * dice + [1.0]
    ways = (lgamma(dice + 1) - lgamma(k + 1) - lgamma(dice - k + 1) for k in range(dice + 1))
    chances = [exp(way + k * log(hit) + (dice - k) * log(1 - hit)) for k, way in enumerate(ways)]
    total = sum(chances)
    return [chance / total for chance in chances]
