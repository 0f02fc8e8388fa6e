"""Reading a turn summary as TripleA posts it: what its lines say of each battle, in the log's own words."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from luckless.errors import BadInput, quoted
from luckless.files.armies.versus import VERSUS
from luckless.files.document import Checked, Document, PassedOver

Units = Counter[str]  # by TripleA's names

LONGEST_LINE = 2000
SEA_ZONE = re.compile(r"(?i)\bsea zone\b|\bsz ?\d")
_TAGS = re.compile(
    r"(?i)\[/?(?:[bius*]|code|pre|tt|quote|spoiler|color|size|font|list|url|center)(?:[= ][^\]\n]{0,200})?\]"
    r"|</?[a-z][^<>\n]{0,200}>|`+|\*\*"
)
_BREAK = re.compile(r"(?i)<br ?/?>|</(?:p|div|li)>")
_HEADING = re.compile(r"Summary for game: (.+?)(?:, version.*)?$")
_OPENING = re.compile(r"(?P<kind>Battle|Air Battle|Strategic bombing raid) in (?P<place>.{1,200})")
_OUR_OWN = re.compile(r"""(?m)^[ \t\[{-]{0,40}["']?(?:attacker|kind|scenarios|defaults|note)["']? ?:""")
_UNIT = r"([0-9]{1,5}) ([^\W\d][\w.-]*)"


@dataclass
class LoggedBattle:
    place: str
    game: str  # as the heading names it
    power: str  # whose turn it is
    is_a_raid: bool
    moved_in: Units
    landed: Units
    attackers: dict[str, Units] = field(default_factory=dict)
    defenders: dict[str, Units] = field(default_factory=dict)
    casualties: dict[str, Units] = field(default_factory=dict)
    rolled: Units = field(default_factory=Counter)  # the most of each type that the attacker rolled for
    rounds: set[int] = field(default_factory=set)
    submerged: dict[str, int] = field(default_factory=dict)  # after so many rounds, by power
    retreated: bool = False
    is_over: bool = False
    winner: str = ""
    is_taken: bool = False
    score: int | None = None
    aa_hits: int | None = None
    shot_down: int | None = None
    bombs: list[int] = field(default_factory=list)
    damage: int | None = None

    @property
    def scenario(self) -> dict[str, object]:
        """The keys of its scenario, without the armies, which cannot be read until the edition is known."""
        name, kind = (f"Raid on {self.place}", "raid_odds") if self.is_a_raid else (self.place, "odds")
        return {"name": name, "kind": kind, "logged": self}


def is_a_summary(text: str) -> bool:
    """Tell whether the text is a turn summary, and not a scenario that quotes one."""
    return not _OUR_OWN.search(text) and any(
        _HEADING.search(line) or (_OPENING.fullmatch(line) and not VERSUS.search(line)) for _, line in _lines(text)
    )


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line's number and its text, without a forum's tags, quoting and indents."""
    for number, line in enumerate(text.split("\n"), 1):
        for part in _BREAK.split(line):
            plain = html.unescape(_TAGS.sub("", part)).replace("\\_", "_")
            if plain := " ".join(plain.split()).lstrip("> *#-\u2022"):
                yield number, plain[:LONGEST_LINE]


def documents(text: str, file: str) -> list[Document]:
    reader = _SummaryReader(file)
    for number, line in _lines(text):
        reader.read(number, line)
    return reader.documents


class _SummaryReader:
    def __init__(self, file: str) -> None:
        self.file, self.game, self.power = file, "", ""
        self.documents: list[Document] = []
        self.battle: LoggedBattle | None = None
        self.moved: dict[str, Units] = defaultdict(Counter)  # in this turn's combat move, by where they went
        self.landed: dict[str, Units] = defaultdict(Counter)
        self.has_fought = False

    def read(self, number: int, line: str) -> None:
        if heading := _HEADING.search(line):
            self.game, self.battle = heading[1], None
        elif opening := _OPENING.fullmatch(line):
            self._open(number, opening["kind"], opening["place"])
        elif step := re.fullmatch(r"([A-Z][A-Za-z ]{2,40}) - (\w+)", line):
            if self.has_fought or step[2] != self.power:
                self.moved, self.landed = defaultdict(Counter), defaultdict(Counter)
            self.power, self.battle, self.has_fought = step[2], None, self.has_fought and step[1] == "Combat"
        elif move := re.fullmatch(r"([0-9].*?) moved from (.+?) to (.+)", line):
            units = Counter({name: int(count) for count, name in re.findall(_UNIT, move[1])})
            self.moved[move[3]] += units
            if SEA_ZONE.search(move[2]) and not SEA_ZONE.search(move[3]):
                self.landed[move[3]] += units
        elif self.battle:
            try:
                (_read_raid if self.battle.is_a_raid else _read_battle)(self.battle, line)
            except BadInput as error:
                self.documents[-1].data["logged"] = error.at(f"{self.file}, line {number}")
                self.battle = None

    def _open(self, number: int, kind: str, place: str) -> None:
        self.has_fought, self.battle = True, None
        if kind == "Air Battle":
            why = PassedOver("escorts and interceptors are not modelled")
            self.documents.append(Document(why, f"the air battle in {self.file}, line {number}", 0))
        else:
            moves = self.moved[place], self.landed[place]
            self.battle = LoggedBattle(place, self.game, self.power, kind != "Battle", *moves)
            self.documents.append(Document(Checked(self.battle.scenario), self.file, number))


def _units(text: str) -> Units:
    units: Units = Counter()
    for part in re.split(r", and |, ?| and ", text.strip(" .")):
        if not (unit := re.fullmatch(_UNIT, part)):
            raise BadInput(f"{quoted(part)} is not a count and a unit. Paste the line as it was posted.")
        units[unit[2]] += int(unit[1])
    return units


def _read_battle(battle: LoggedBattle, line: str) -> None:
    if re.match(r"\w+ (attack|defend|loiter and taunt)\b", line):
        for power, verb, units in re.findall(r"(?:^|; )(\w+) (attack|defend) with ([^;]*)", line):
            (battle.attackers if verb == "attack" else battle.defenders)[power] = _units(units)
    elif roll := re.match(r"(\w+) roll dice for (.+?) in .*round ([0-9]{1,4})", line):
        battle.rounds.add(int(roll[3]))
        if roll[1] in battle.attackers:
            battle.rolled |= _units(roll[2])
    elif lost := re.fullmatch(r"Casualties for (\w+): (.+)", line):
        battle.casualties[lost[1]] = _units(lost[2])
    elif re.match(r"[0-9].* (submerged|retreated( to .*)?)$", line):
        if line.endswith("submerged"):
            battle.submerged |= dict.fromkeys(re.findall(r"owned by the (\w+)", line), len(battle.rounds))
        else:
            battle.retreated = True
    else:
        if ending := re.match(r"(\w+) win\b|.* reach a stalemate", line):
            battle.is_over, battle.winner = True, ending[1] or ""
        battle.is_taken |= bool(re.search(rf"\b(taking|takes?) {re.escape(battle.place)} from ", line))
        if score := re.search(r"Battle score .{0,20}for attacker is ([-\u2212\u2013]?)([0-9]{1,9})\b", line):
            battle.score = -int(score[2]) if score[1] else int(score[2])


def _read_raid(raid: LoggedBattle, line: str) -> None:
    if shots := re.search(r"AA.* : ([0-9]{1,5})/[0-9]+ hits", line):
        raid.defenders |= {power: Counter() for power in re.findall(r"^(\w+) roll ", line)}
        raid.aa_hits = (raid.aa_hits or 0) + int(shots[1])
    elif lost := re.match(r"([0-9]{1,5}) \w+ (?:owned by the \w+ )?(?:killed by|lost in) ", line):
        raid.shot_down = (raid.shot_down or 0) + int(lost[1])
    elif bombs := re.match(r"Bombing raid in .* rolls: ([0-9, ]+) and (?:causes|costs): ([0-9]{1,9})", line):
        raid.bombs += [int(face[:3]) for face in re.findall(r"[0-9]+", bombs[1])]
        raid.damage = (raid.damage or 0) + int(bombs[2])
    elif total := re.match(r"Bombing raid (?:in .* causes|costs) ([0-9]{1,9}) (?:damage|PU)", line):
        raid.damage = int(total[1])
