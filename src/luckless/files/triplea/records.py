"""What a log says of a game, a turn and a battle, in the log's own words. No edition is needed to fill these in."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from luckless.files.triplea.grammar import LogLine, Units
from luckless.rules.protocol import Luck

ByPower = dict[str, Units]


class Opening(StrEnum):
    """The words with which a log opens each kind of fight."""

    BATTLE = "Battle"
    AIR_BATTLE = "Air Battle"
    RAID = "Strategic bombing raid"


class LoggedRoll(NamedTuple):
    power: str  # empty for AA fire in TripleA 1.9
    units: Units  # empty for AA fire
    round: int
    dice: int | None
    hits: int
    expected: float | None  # the mean number of hits, which 2.x adds


class Departure(NamedTuple):
    units: ByPower  # empty where TripleA 1.9 names nobody, because only aircraft leave
    after: int  # so many rounds of the dice that the log shows
    submerged: bool


class Bombs(NamedTuple):
    faces: list[int]  # with any bonus
    damage: int
    target: str  # empty where a raid takes cash


@dataclass
class LoggedGame:
    map: str = ""  # as the heading names it
    round: int = 0
    technology: dict[tuple[str, str], range] = field(default_factory=dict)  # by power and name: the lines it holds for
    lucks: set[Luck] = field(default_factory=set)  # that its rolls point to
    has_dice: bool = False

    @property
    def luck(self) -> Luck | None:
        """The kind of luck that the rolls prove, if any. One roll of several dice rules Low Luck out."""
        return "dice" if "dice" in self.lucks else "low" if self.lucks else None


@dataclass
class LoggedTurn:
    power: str = ""
    moved_over_land: dict[str, Units] = field(default_factory=lambda: defaultdict(Counter))  # by where they went
    moved_from_the_sea: dict[str, Units] = field(default_factory=lambda: defaultdict(Counter))
    hit_by_kamikaze: Units = field(default_factory=Counter)  # and still afloat
    battles: list["LoggedBattle"] = field(default_factory=list)
    has_dice: bool = False


@dataclass(eq=False)
class LoggedBattle:
    kind: Opening
    place: str
    line: int
    game: LoggedGame
    turn: LoggedTurn
    attackers: ByPower = field(default_factory=dict)
    defenders: ByPower = field(default_factory=dict)
    onlookers: ByPower = field(default_factory=dict)  # the attacker's allies
    rolls: list[LoggedRoll] = field(default_factory=list)
    aa_rolls: list[LoggedRoll] = field(default_factory=list)
    losses: ByPower = field(default_factory=dict)  # as they happened
    casualties: ByPower = field(default_factory=dict)  # as they are summed up at the end
    departures: list[Departure] = field(default_factory=list)
    is_over: bool = False
    winner: str = ""
    remaining: Units = field(default_factory=Counter)  # the winner's
    is_taken: bool = False
    score: int | None = None
    bombs: list[Bombs] = field(default_factory=list)
    damage: int | None = None
    has_a_dogfight: bool = False
    not_modelled: str = ""  # why it cannot be judged, where one line shows that
    unknown: list[LogLine] = field(default_factory=list)

    @property
    def name(self) -> str:
        lead = {Opening.BATTLE: "", Opening.AIR_BATTLE: "Air battle over ", Opening.RAID: "Raid on "}
        return lead[self.kind] + self.place

    @property
    def power(self) -> str:
        """The power that attacks."""
        return next(iter(self.attackers), self.turn.power)

    @property
    def enemy(self) -> str:
        """The first power in the defence. A raid names one only if its AA roll does."""
        return next(iter(self.defenders), "") or next((roll.power for roll in self.aa_rolls), "")

    @property
    def rounds(self) -> int:
        """The number of rounds for which the log shows dice."""
        return len({roll.round for roll in self.rolls})

    @property
    def shows_dice(self) -> bool:
        """Whether any roll would be in the log. A short summary leaves them all out."""
        is_short = any(battle.casualties for battle in self.turn.battles)
        return self.turn.has_dice or (self.game.has_dice and not is_short)


def all_of(side: ByPower) -> Units:
    """Return the units of all these powers together."""
    return sum(side.values(), Counter())
