"""The lines that TripleA 1.9 and 2.x write into a game's history, as one table.

To support a new line, add its pattern here. If it tells us something, give it a handler in history.py.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from luckless.errors import BadInput, quoted
from luckless.files.armies.versus import VERSUS

Units = Counter[str]


class Says(StrEnum):
    """What a line of a log tells."""

    GAME = auto()
    ROUND = auto()
    STEP = auto()
    APPENDIX = auto()  # a table that follows the turn
    MOVE = auto()
    TECHNOLOGY = auto()
    KAMIKAZE = auto()
    SCRAMBLE = auto()
    ROCKETS = auto()
    EDIT = auto()
    OPENING = auto()
    ARMIES = auto()
    ROLL = auto()
    AA_ROLL = auto()
    DAMAGED = auto()
    LOSS = auto()
    DEPARTURE = auto()
    STALEMATE = auto()
    RESULT = auto()
    CASUALTIES = auto()
    BOMBS = auto()
    RAID_TOTAL = auto()
    FLIGHT = auto()
    INTERCEPTORS = auto()
    DOGFIGHT = auto()
    NO_RAIDER_LEFT = auto()
    TRANSFORMED = auto()
    NOTHING = auto()  # known, and without bearing on any battle's odds
    UNKNOWN = auto()


_NUMBER = r"[0-9]{1,9}"
_UNITS = r"(?P<units>[0-9].*?)"
_FACES = r"(?:none|[0-9]{1,2}(?:, ?[0-9]{1,2})*)"
_DICE = (
    rf" ?: ?(?:(?P<hits>{_NUMBER})/(?P<dice>{_NUMBER}) hits?"
    rf"(?:, (?:expectedHits=)?(?P<expected>{_NUMBER}[.,]{_NUMBER})(?: expected hits)?)?|(?P<faces>{_FACES}))"
)
_SCORE = rf"Battle score (?:\(TUV change\) )?for attacker is (?P<score>[-+\u2212\u2013]?{_NUMBER})\.?"
_WINNER = r"(?P<winner>\w+) win(?:[A-Z]\w* win)*"  # TripleA may run the winners of earlier battles on
_STORY = r"(?P<story>(?:(?:, taking | with ).*?)?)"

_LINES: tuple[tuple[Says, str], ...] = (  # the first pattern that fits the whole line counts
    (Says.NOTHING, r"COMMENT: .*|Trigger .*"),  # these hold any text
    (Says.GAME, r".*(?:Summary|Post) for game: (?P<name>.+?)(?:, version:? ?(?P<version>.*))?"),
    (Says.ROUND, rf"Round:? (?P<round>{_NUMBER})"),
    (Says.OPENING, r"(?P<kind>Battle|Air Battle|Strategic bombing raid) in (?P<place>.{1,200})"),
    (Says.STEP, r"(?P<step>[A-Z][A-Za-z -]{2,40}) - (?P<power>\w+)"),
    (Says.APPENDIX, r"(?:Combat Hit Differential Summary|Territory Summary|Production/PUs Summary|Dice Statistics).*"),
    (Says.MOVE, rf"{_UNITS} moved from (?P<origin>.+?) to (?P<place>.+)"),
    # In a battle
    (Says.ARMIES, r"(?P<armies>\w+ (?:attack|defend|loiter and taunt)(?: with .*|; .*)?)"),
    (Says.ROLL, rf"(?P<power>\w+) roll dice for (?P<units>.+?) in .+, round (?P<round>{_NUMBER})(?:{_DICE})?"),
    (Says.AA_ROLL, rf"(?:(?P<power>\w+) roll \w+ dice|\w+ fire) in .+?{_DICE}"),
    (Says.DAMAGED, rf"Units damaged: {_UNITS}"),
    (Says.LOSS, rf"{_UNITS} (?:lost in (?P<place>.+)|killed by \w+(?: in .+)?)"),
    (Says.DEPARTURE, rf"(?:{_UNITS} )?(?P<how>(?i:submerged|retreated))(?: to .+)?"),
    (Says.STALEMATE, r"\w+ and \w+ reach a stalemate"),
    (Says.RESULT, rf"(?:{_WINNER})?{_STORY}(?:\. ?|Battle casualty summary: )?{_SCORE}"),
    (Says.RESULT, rf"{_WINNER}(?P<story>(?:(?:, taking | with ).+ remaining)?)\.?"),
    (Says.CASUALTIES, r"Casualties for (?P<power>\w+): (?P<units>.+)"),
    (Says.TRANSFORMED, r"[0-9].* transformed into .+"),
    # In a raid, and in the air battle before it
    (
        Says.BOMBS,
        rf"Bombing raid in .+ rolls: (?P<faces>{_FACES}) and (?:causes|costs): (?P<damage>{_NUMBER}) "
        r"(?:PUs?|damage(?: to unit: (?P<target>\w+))?)\.?",
    ),
    (Says.RAID_TOTAL, rf"Bombing raid (?:in .+ causes|costs) (?P<damage>{_NUMBER}) (?:damage total|PUs?)(?:\..*)?"),
    (Says.FLIGHT, rf"\w+ attacks with (?P<count>{_NUMBER}) units? heading to .+"),
    (Says.INTERCEPTORS, rf"(?P<power>\w+) launches (?P<count>{_NUMBER}) interceptors? out of .+"),
    (Says.DOGFIGHT, rf"(?P<power>Attackers|Defenders) Fire,?{_DICE}"),
    (Says.NO_RAIDER_LEFT, r"Air Battle is over, the (?:bombers|attackers) have all died"),
    (Says.NOTHING, r"Air Battle is over, .+|[0-9].* grounded"),
    (Says.NOTHING, rf"Bombing raid costs {_NUMBER} vps?"),
    # Beside the battles
    (
        Says.KAMIKAZE,
        rf"Kamikaze Suicide Attack attacks (?P<units>.+) scoring (?P<hits>{_NUMBER}) hits?\."
        rf"(?: Rolls: (?P<faces>{_FACES})|.*)",
    ),
    (
        Says.SCRAMBLE,
        rf"\w+ scrambles (?P<count>{_NUMBER}) units? out of .+ to defend against the attack in (?P<place>.+)",
    ),
    (Says.ROCKETS, r"Rocket attack in .+|\w+ lost [0-9]+ PUs? to rocket attack by \w+"),
    (Says.TECHNOLOGY, r"(?P<power>\w+) (?P<how>discover|activating) (?P<names>.+)"),
    (Says.TECHNOLOGY, r"\w+ (?P<how>giving) technology to (?P<power>\w+): (?P<names>.+)"),
    (Says.TECHNOLOGY, r"(?P<how>Adding|Removing) Technology (?P<names>.+) for (?P<power>\w+)"),
    (Says.EDIT, r"(?:Adding|Removing) units owned by .+|Editing Political Relationship .+"),
    (Says.EDIT, r"Changing (?:ownership of|unit (?:hit|bombing) damage|\w+ for) .+"),
    (Says.NOTHING, r"Turning (?:on|off) Edit Mode|Game History|Game Loaded|Recording Battle Statistics"),
    (Says.NOTHING, r"Rockets (?:in .+ )?roll.*|\w+ has no (?:rockets to fire|targets to attack with rockets)"),
    (Says.NOTHING, r"\w+ (?:creates battle in territory|lands units in|has abandoned) .+"),
    (Says.NOTHING, rf"\w+ scrambles (?:{_NUMBER} units? out of|to create a battle in territory) .+"),
    (Says.NOTHING, r"Moving scrambled unit from .+|Scrambled unit stays in territory .+"),
    (Says.NOTHING, r"Preparing Airbases for Possible Scrambling|Cleaning up after air battles"),
    (Says.NOTHING, rf"[0-9].* (?:could not land|forced to land in) .+|{_NUMBER} units? repaired\."),
    # What follows a capture
    (Says.NOTHING, r"\w+ takes? (?:[A-Z0-9].* from [A-Z]\w+|over .+ as there are no defenders left)"),
    (Says.NOTHING, r"\w+ (?:captures one of \w+ capitals|(?:captures|destroys) [0-9]+ ?PUs? while taking \w+ capital)"),
    (Says.NOTHING, r"\w+ (?:gains|loses) -?[0-9]+ (?:production in|PUs? for violating) .+"),
    (Says.NOTHING, r"\w+ (?:converts .+ into different units|destroys some disabled combat units)"),
    (Says.NOTHING, r"\w+ destroys some units instead of capturing them|Some non-combat units are destroyed:?"),
)
_PATTERNS = [(says, re.compile(pattern)) for says, pattern in _LINES]

LONGEST_LINE = 2000
_EDITED = "EDIT: "  # before every line that was written in edit mode
_TAGS = re.compile(
    r"(?i)\[/?(?:[bius*]|code|pre|tt|quote|spoiler|color|size|font|list|url|center)(?:[= ][^\]\n]{0,200})?\]"
    r"|</?[a-z][^<>\n]{0,200}>|`+|\*\*"
)
_BREAK = re.compile(r"(?i)<br ?/?>|</(?:p|div|li)>")
_OUR_OWN = re.compile(r"""(?m)^[ \t\[{-]{0,40}["']?(?:attacker|kind|scenarios|defaults|note)["']? ?:""")
_UNIT = re.compile(r"([0-9]{1,5}) ([^\W\d][\w.-]*)(?: owned by the (\w+))?")
_SEA_ZONE = re.compile(r"(?i)\bsea zone\b|\bsz ?\d")


class LogLine(NamedTuple):
    number: int
    text: str
    says: Says
    parts: dict[str, str]  # the named parts of its pattern
    is_indented: bool
    is_edited: bool


def lines_of(text: str) -> Iterator[LogLine]:
    """Yield each line that has any text, without a forum's tags and quoting, and with what it tells."""
    for number, line in enumerate(text.split("\n"), 1):
        for part in _BREAK.split(line):
            bare = html.unescape(_TAGS.sub("", part)).replace("\\_", "_")
            if plain := " ".join(bare.split()).lstrip("> *#-\u2022")[:LONGEST_LINE]:
                is_indented = bool(re.match(r"(?:> ?)*(?:\t|\s\s)", bare))
                yield LogLine(number, plain, *_parse(plain.removeprefix(_EDITED)), is_indented, _EDITED in plain)


def _parse(text: str) -> tuple[Says, dict[str, str]]:
    for says, pattern in _PATTERNS:
        if match := pattern.fullmatch(text):
            return says, match.groupdict("")
    return Says.UNKNOWN, {}


def is_a_summary(text: str) -> bool:
    """Tell whether the text is a turn summary, and not a scenario that quotes one."""
    return not _OUR_OWN.search(text) and any(
        line.says == Says.GAME or (line.says == Says.OPENING and not VERSUS.search(line.text))
        for line in lines_of(text)
    )


def is_a_sea_zone(place: str) -> bool:
    return bool(_SEA_ZONE.search(place))


def units_by_owner(text: str) -> dict[str, Units]:
    """Read a list such as '1 armour and 2 infantry owned by the Germans'. Units with no owner stand under ''."""
    owners: dict[str, Units] = {}
    for part in re.split(r", and |, ?| and ", text.strip(" .")):
        if not (unit := _UNIT.fullmatch(part)):
            raise BadInput(f"{quoted(part)} is not a count and a unit. Paste the line as it was posted.")
        owners.setdefault(unit[3] or "", Counter())[unit[2]] += int(unit[1])
    return owners


def units_in(text: str) -> Units:
    """Read a list of units, whoever owns them, under TripleA's names."""
    return sum(units_by_owner(text).values(), Counter())


def units_among(text: str) -> Units:
    """Return whatever units can be made out in a text, which may hold other words too."""
    return sum((Counter({name: int(count)}) for count, name, _ in _UNIT.findall(text)), Counter())
