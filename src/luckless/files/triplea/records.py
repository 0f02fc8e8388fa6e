"""What a log says of a game, a turn and a battle, in the log's own words. No edition is needed to fill these in."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from luckless.files.triplea.grammar import LogLine, Units
from luckless.rules.protocol import Luck

ByPower = dict[str, Units]


class Opening(StrEnum):
    """The words with which a log opens each kind of fight."""

    BATTLE = "Battle"
    AIR_BATTLE = "Air Battle"
    RAID = "Strategic bombing raid"


class Use(StrEnum):
    """What a unit does in a fight."""

    ATTACK = auto()
    DEFENCE = auto()
    BOMBARDMENT = auto()
    AA = auto()
    RAID = auto()
    AIR_BATTLE = auto()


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
class LoggedStrike:
    """The kamikaze tokens that were spent on one ship."""

    line: int
    ship: Units
    hits: int
    dice: int | None  # None if the line does not list them
    is_damaged: bool = False  # a further line says that the ship stays afloat
    sunk_in: str = ""  # only a summary with dice says so


@dataclass
class Dogfight:
    """What the lines of an air battle say, apart from its losses."""

    flight: int = 0  # raiders and escorts
    interceptors: int = 0
    enemy: str = ""
    fire: dict[int, LoggedRoll] = field(default_factory=dict)  # by role
    is_the_end: bool = False  # no raider is left


@dataclass
class LoggedGame:
    map: str = ""  # as the heading names it
    version: str = ""  # of the map, which only TripleA 1.9 gives
    round: int = 0
    technology: dict[tuple[str, str], range] = field(default_factory=dict)  # by power and name: the lines it holds for
    heavy_bombers: dict[str, int] = field(default_factory=dict)  # by power: the line from which its dice show them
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
    moved_away: dict[str, Units] = field(default_factory=lambda: defaultdict(Counter))  # by where they came from
    landed_from: set[str] = field(default_factory=set)  # the sea zones that anything left for the shore
    scrambled: Counter[str] = field(default_factory=Counter)  # the number of aircraft, by where they went
    strikes: list[LoggedStrike] = field(default_factory=list)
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
    dogfight: Dogfight = field(default_factory=Dogfight)
    air_battle: "LoggedBattle | None" = None  # that came before this raid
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
        """The first power in the defence. A raid names one only if its AA roll or its air battle does."""
        named = *self.defenders, *(roll.power for roll in self.aa_rolls), (self.air_battle or self).dogfight.enemy
        return next((power for power in named if power), "")

    @property
    def was_intercepted(self) -> bool:
        """Whether this is an air battle in which anything happened."""
        return self.kind == Opening.AIR_BATTLE and bool(self.dogfight.interceptors or self.dogfight.fire or self.losses)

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
