"""Reading a turn summary as TripleA posts it, line by line, into a record of each battle."""

import re
import sys
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from luckless.errors import BadInput, quoted
from luckless.files.document import Checked, Document, PassedOver
from luckless.files.triplea.grammar import LogLine, Says, is_a_sea_zone, lines_of, units_among, units_by_owner, units_in
from luckless.files.triplea.kamikaze import counted_strikes
from luckless.files.triplea.records import (
    Bombs,
    Departure,
    LoggedBattle,
    LoggedGame,
    LoggedRoll,
    LoggedStrike,
    LoggedTurn,
    Opening,
)
from luckless.rules.protocol import ATTACKER, DEFENDER

_MAY_ROLL_NO_DIE = ("transport", "carrier", "aa")  # how the names of such units begin
_EDITED = "it was fought in edit mode, where the players choose the results"
_ONLY_IN = {
    **dict.fromkeys((Says.ARMIES, Says.ROLL, Says.STALEMATE, Says.RESULT, Says.CASUALTIES), (Opening.BATTLE,)),
    **dict.fromkeys((Says.BOMBS, Says.RAID_TOTAL), (Opening.RAID,)),
    Says.AA_ROLL: (Opening.BATTLE, Opening.RAID),
    Says.DEPARTURE: (Opening.BATTLE, Opening.AIR_BATTLE),
    **dict.fromkeys((Says.FLIGHT, Says.INTERCEPTORS, Says.DOGFIGHT, Says.NO_RAIDER_LEFT), (Opening.AIR_BATTLE,)),
}


class _Kamikaze(NamedTuple):
    """A strike, which holds the place of its note until the battles of the turn are known."""

    strike: LoggedStrike
    turn: LoggedTurn


def documents(text: str, file: str) -> list[Document]:
    """Return a scenario for each battle and raid of a log, and a note for all else that is passed over."""
    reader = _SummaryReader(file)
    for line in lines_of(text):
        reader.read(line)
    found = [document for each in reader.documents for document in _as_it_counts(each)]
    if not any(isinstance(document.data, Checked) for document in found):
        found.append(Document(PassedOver("this turn summary has no battle or raid"), file, 0))
    return found


def _as_it_counts(document: Document) -> list[Document]:
    """Return the document, a note in its place, or nothing if it is judged as a part of another fight."""
    if isinstance(document.data, _Kamikaze):
        is_judged = any(document.data.strike in counted_strikes(battle) for battle in document.data.turn.battles)
        return [] if is_judged else [document._replace(data=PassedOver("its own luck is not judged"))]
    battle = document.data["logged"] if isinstance(document.data, Checked) else None
    if not isinstance(battle, LoggedBattle) or battle.kind != Opening.AIR_BATTLE:
        return [document]
    if any(raid.air_battle is battle for raid in battle.turn.battles):
        return []
    if battle.was_intercepted or battle.unknown:
        return [document]
    return [Document(PassedOver("no interceptor fought in it"), f"the air battle in {document.where()}", 0)]


def _may_stand_in(battle: LoggedBattle, line: LogLine) -> bool:
    """Tell whether TripleA writes such a line during such a fight."""
    return line.is_edited if line.says == Says.TECHNOLOGY else battle.kind in _ONLY_IN.get(line.says, Opening)


class _SummaryReader:
    def __init__(self, file: str) -> None:
        self.file = file
        self.documents: list[Document] = []
        self.game, self.turn, self.step = LoggedGame(), LoggedTurn(), ""
        self.turns: dict[str, LoggedTurn] = {}  # by power, since one's steps may stand among another's
        self.battle: LoggedBattle | None = None
        self.scenario = Checked()  # of that battle
        self.in_a_kamikaze = False

    def read(self, line: LogLine) -> None:
        if self.battle and not _may_stand_in(self.battle, line):
            line = line._replace(says=Says.UNKNOWN)
        if line.says in _ENDS_A_BATTLE:
            self.battle, self.in_a_kamikaze = None, False
        if read_of_the_game := _OF_THE_GAME.get(line.says):
            read_of_the_game(self, line)
        elif self.battle:
            self._read_of_the_battle(self.battle, line)
        elif line.says != Says.NOTHING:
            self._read_between_battles(line)

    def _read_of_the_battle(self, battle: LoggedBattle, line: LogLine) -> None:
        if line.says in _OF_A_BATTLE:
            if line.is_edited:
                battle.not_modelled = _EDITED
            try:
                _OF_A_BATTLE[line.says](battle, line.parts)
            except BadInput as error:
                if not isinstance(self.scenario["logged"], BadInput):
                    self.scenario["logged"] = error.at(f"{self.file}, line {line.number}")
        elif line.says == Says.EDIT and not (battle.is_over or battle.departures):
            battle.not_modelled = _EDITED
        elif line.says == Says.UNKNOWN and (line.is_indented or not battle.is_over):  # a post may go on in prose
            battle.unknown.append(line)

    def _read_between_battles(self, line: LogLine) -> None:
        if self.in_a_kamikaze and line.says in (Says.DAMAGED, Says.LOSS):
            strike = self.turn.strikes[-1]
            strike.is_damaged, strike.sunk_in = line.says == Says.DAMAGED, line.parts.get("place", "")
        elif line.says == Says.AA_ROLL and "Move" in self.step:
            self._pass_over(line, "the AA fire", "shots at aircraft on their way are not judged")
        elif line.says in _OF_A_BATTLE and line.says != Says.LOSS:
            self._pass_over(line, "the text", f"{quoted(line.text)} belongs to no battle")
        elif line.says == Says.UNKNOWN and self.step == "Combat" and line.is_indented:
            self._pass_over(line, "the text", f"{quoted(line.text)} is no line that luckless knows")

    def _pass_over(self, line: LogLine, what: str, why: str) -> None:
        self.documents.append(Document(PassedOver(why), f"{what} in {self.file}, line {line.number}", 0))

    def _begin_game(self, name: str) -> None:
        self.game, self.turn, self.turns = LoggedGame(name, self.game.version), LoggedTurn(), {}

    def read_heading(self, line: LogLine) -> None:
        self.step = ""
        if line.parts["name"] != self.game.map:
            self._begin_game(line.parts["name"])
        self.game.version = line.parts["version"]

    def read_round(self, line: LogLine) -> None:
        number = int(line.parts["round"])
        if number < self.game.round:
            self._begin_game(self.game.map)
        elif number > self.game.round:
            self.turns = {}
        self.game.round = number

    def read_step(self, line: LogLine) -> None:
        self.step, power = line.parts["step"], line.parts["power"]
        if power not in self.turns or self.step == "Combat Move" or self.turns[power].battles:
            self.turns[power] = LoggedTurn(power)
        self.turn = self.turns[power]

    def read_appendix(self, line: LogLine) -> None:
        self.step = ""
        if "Hit Differential" in line.text:  # only a summary with dice has this table
            self.game.has_dice = True

    def read_move(self, line: LogLine) -> None:
        if not re.match("Non.?Combat", self.step):
            turn, origin, place = self.turn, line.parts["origin"], line.parts["place"]
            moves = turn.moved_from_the_sea if is_a_sea_zone(origin) else turn.moved_over_land
            moves[place] += (units := units_among(line.parts["units"]))
            turn.moved_away[origin] += units
            if is_a_sea_zone(origin) and not is_a_sea_zone(place):
                turn.landed_from.add(origin)

    def read_scramble(self, line: LogLine) -> None:
        self.turn.scrambled[line.parts["place"]] += int(line.parts["count"])

    def read_technology(self, line: LogLine) -> None:
        """Note from which line on a power has a technology. In Revised it is activated after the turn's battles."""
        known = self.game.technology
        for name in re.split(", | and ", line.parts["names"]):
            key = line.parts["power"], name
            if line.parts["how"] == "Removing":
                known[key] = range(known[key].start if key in known else 0, line.number)
            else:
                known[key] = range(line.number, sys.maxsize)

    def read_kamikaze(self, line: LogLine) -> None:
        self.in_a_kamikaze = True
        dice = len(_faces(line.parts["faces"])) if line.parts["faces"] else None
        strike = LoggedStrike(line.number, units_among(line.parts["units"]), int(line.parts["hits"]), dice)
        self.turn.strikes.append(strike)
        if dice and dice > 1:
            self.game.lucks.add("dice")
        where = f"the kamikaze attack in {self.file}, line {line.number}"
        self.documents.append(Document(_Kamikaze(strike, self.turn), where, 0))

    def read_rockets(self, line: LogLine) -> None:
        self._pass_over(line, "the rocket attack", "rockets are not modelled")

    def read_opening(self, line: LogLine) -> None:
        kind, place = Opening(line.parts["kind"]), line.parts["place"]
        self.battle = battle = LoggedBattle(kind, place, line.number, self.game, self.turn)
        battle.not_modelled = _EDITED if line.is_edited else ""
        if kind == Opening.RAID:
            battle.air_battle = next((it for it in self.turn.battles if it.place == place and it.was_intercepted), None)
        self.turn.battles.append(battle)
        # The armies cannot be read until the edition is known.
        self.scenario = Checked(name=battle.name, kind="odds" if kind == Opening.BATTLE else "raid_odds", logged=battle)
        self.documents.append(Document(self.scenario, self.file, line.number))


_OF_THE_GAME: dict[Says, Callable[[_SummaryReader, LogLine], None]] = {
    Says.GAME: _SummaryReader.read_heading,
    Says.ROUND: _SummaryReader.read_round,
    Says.STEP: _SummaryReader.read_step,
    Says.APPENDIX: _SummaryReader.read_appendix,
    Says.MOVE: _SummaryReader.read_move,
    Says.TECHNOLOGY: _SummaryReader.read_technology,
    Says.KAMIKAZE: _SummaryReader.read_kamikaze,
    Says.SCRAMBLE: _SummaryReader.read_scramble,
    Says.ROCKETS: _SummaryReader.read_rockets,
    Says.OPENING: _SummaryReader.read_opening,
}
_ENDS_A_BATTLE = _OF_THE_GAME.keys() - {Says.TECHNOLOGY}

Parts = dict[str, str]


def _read_armies(battle: LoggedBattle, parts: Parts) -> None:
    sides = {"attack": battle.attackers, "defend": battle.defenders, "loiter and taunt": battle.onlookers}
    for clause in parts["armies"].split(";"):
        if not (army := re.fullmatch(rf"(\w+) ({'|'.join(sides)})(?: with (.*))?", clause.strip())):
            raise BadInput(f"{quoted(clause.strip())} is not an army. Paste the line as it was posted.")
        if army[3] or sides[army[2]] is battle.onlookers:
            sides[army[2]][army[1]] = units_in(army[3]) if army[3] else Counter()


def _faces(text: str) -> list[int]:
    return [int(face) for face in re.findall("[0-9]+", text)]


def _roll(battle: LoggedBattle, parts: Parts) -> LoggedRoll:
    """Read a line of dice. Where it lists their faces, the hits are those that AA would score."""
    battle.turn.has_dice = battle.game.has_dice = True
    faces = _faces(parts["faces"])
    dice = int(parts["dice"]) if parts["dice"] else len(faces) if parts["faces"] else None
    hits = int(parts["hits"] or faces.count(1))
    expected = float(parts["expected"].replace(",", ".")) if parts["expected"] else None
    units = units_in(parts["units"]) if "units" in parts else Counter()
    return LoggedRoll(parts["power"], units, int(parts.get("round", 0)), dice, hits, expected)


def _read_roll(battle: LoggedBattle, parts: Parts) -> None:
    battle.rolls.append(roll := _roll(battle, parts))
    firing = sum(count for name, count in roll.units.items() if not name.lower().startswith(_MAY_ROLL_NO_DIE))
    if roll.dice is not None and roll.dice > 1:
        battle.game.lucks.add("dice")
    elif roll.dice is not None and (roll.hits > roll.dice or firing > roll.dice == 1):
        battle.game.lucks.add("low")
    if (roll.dice or 0) > roll.units.total() and any(name.startswith("bomber") for name in roll.units):
        _note_heavy_bombers(battle, roll.power)


def _note_heavy_bombers(battle: LoggedBattle, power: str) -> None:
    """Note that a power has heavy bombers from this turn's first fight on, though the log may lack their discovery."""
    battle.game.heavy_bombers.setdefault(power, battle.turn.battles[0].line)


def _read_aa_roll(battle: LoggedBattle, parts: Parts) -> None:
    battle.aa_rolls.append(_roll(battle, parts))


def _read_loss(battle: LoggedBattle, parts: Parts) -> None:
    if parts["place"] in ("", battle.place):  # otherwise it is cargo, lost in the place where it was to land
        for power, units in units_by_owner(parts["units"]).items():
            battle.losses.setdefault(power or battle.power, Counter()).update(units)


def _read_departure(battle: LoggedBattle, parts: Parts) -> None:
    units = units_by_owner(parts["units"]) if parts["units"] else {}
    battle.departures.append(Departure(units, battle.rounds, parts["how"].lower() == "submerged"))


def _read_stalemate(battle: LoggedBattle, _: Parts) -> None:
    battle.is_over = True


def _read_result(battle: LoggedBattle, parts: Parts) -> None:
    """Read who won and with what.

    TripleA prints no result for a battle without casualties, but wraps the next result round it. The newest winner
    then comes first, and its capture and survivors last. After a stalemate, the whole story is another battle's.
    """
    if parts.get("score"):
        battle.score = int(re.sub("[\u2212\u2013]", "-", parts["score"]))
    if parts["winner"] and not battle.is_over:
        battle.winner = parts["winner"]
        own = parts["story"].rstrip(" .").removesuffix(" remaining").rpartition(" remaining")[2]
        battle.is_taken = battle.winner == battle.power and f"taking {battle.place} from " in own
        battle.remaining = units_among(own.rpartition(" with ")[2]) if " with " in own else Counter()
    battle.is_over = True


def _read_casualties(battle: LoggedBattle, parts: Parts) -> None:
    battle.casualties[parts["power"]] = units_in(parts["units"])


def _read_bombs(battle: LoggedBattle, parts: Parts) -> None:
    battle.bombs.append(Bombs(_faces(parts["faces"]), int(parts["damage"]), parts["target"]))
    survivors = sum((roll.dice or 0) - roll.hits for roll in battle.aa_rolls)
    if battle.game.luck == "dice" and 0 < survivors < sum(len(bombs.faces) for bombs in battle.bombs):
        _note_heavy_bombers(battle, battle.power)


def _read_raid_total(battle: LoggedBattle, parts: Parts) -> None:
    battle.damage, battle.is_over = int(parts["damage"]), True


def _read_flight(battle: LoggedBattle, parts: Parts) -> None:
    battle.dogfight.flight = int(parts["count"])


def _read_interceptors(battle: LoggedBattle, parts: Parts) -> None:
    battle.dogfight.enemy, battle.dogfight.interceptors = parts["power"], int(parts["count"])


def _read_dogfight(battle: LoggedBattle, parts: Parts) -> None:
    role, roll = ATTACKER if parts["power"] == "Attackers" else DEFENDER, _roll(battle, parts)
    if role in battle.dogfight.fire:
        battle.not_modelled = "an air battle of several rounds is not modelled"
    battle.dogfight.fire[role] = roll
    if (roll.dice or 0) > 1:
        battle.game.lucks.add("dice")


def _read_no_raider_left(battle: LoggedBattle, _: Parts) -> None:
    battle.dogfight.is_the_end = True


def _read_transformed(battle: LoggedBattle, _: Parts) -> None:
    battle.not_modelled = "units that change when they are hit are not modelled"


_OF_A_BATTLE: dict[Says, Callable[[LoggedBattle, Parts], None]] = {
    Says.ARMIES: _read_armies,
    Says.ROLL: _read_roll,
    Says.AA_ROLL: _read_aa_roll,
    Says.DAMAGED: lambda battle, parts: None,  # a first hit costs nothing
    Says.LOSS: _read_loss,
    Says.DEPARTURE: _read_departure,
    Says.STALEMATE: _read_stalemate,
    Says.RESULT: _read_result,
    Says.CASUALTIES: _read_casualties,
    Says.BOMBS: _read_bombs,
    Says.RAID_TOTAL: _read_raid_total,
    Says.FLIGHT: _read_flight,
    Says.INTERCEPTORS: _read_interceptors,
    Says.DOGFIGHT: _read_dogfight,
    Says.NO_RAIDER_LEFT: _read_no_raider_left,
    Says.TRANSFORMED: _read_transformed,
}
