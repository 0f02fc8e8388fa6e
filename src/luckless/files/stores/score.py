"""Point Luck's score, and the last attack as far as it got, in the working folder."""

from pathlib import Path

from luckless.errors import BadInput, adding, inside
from luckless.files import models
from luckless.files.checking import checked_file
from luckless.files.formats.write import write_data
from luckless.files.merging import Spec
from luckless.files.scenarios.battles import attack_of, dice_of
from luckless.files.stores.settings import SCORE_FILE
from luckless.game.score import Score
from luckless.play.dice import Tape
from luckless.play.fight import CardSession, card_session
from luckless.rules.protocol import Chance

_PATH = Path(SCORE_FILE)


def read_score() -> tuple[Score, CardSession | None]:
    if not _PATH.exists():
        return Score(), None
    with adding("Or delete the file, to start a new score."), checked_file(_PATH, models.ScoreFile) as data:
        score = Score({**Score().points, **data.get("score", {})}, data.get("scorer", ""), data.get("counted", 0))
        with inside("last_attack"):
            return score, _replayed(data["last_attack"]) if "last_attack" in data else None


def _replayed(spec: Spec) -> CardSession:
    """Play the stored attack again, so that undo can still tell the typed dice from those that we rolled."""
    session = card_session(attack_of(spec), tape := Tape(dice=dice_of(spec), open_ended=True))
    for answer in spec.get("answers", ()):
        with inside("answers"):
            if session.is_over:
                raise BadInput("the attack is over before these are used up. Remove the rest.")
            session.answer(answer)
        if isinstance(session.waiting, Chance):
            if tape.unknown(1):
                raise BadInput("an attack has no die here. Add the one that fell.", "dice")
            if tape.position + 1 in spec.get("typed", ()):
                session.type_dice(tape.take_back([tape.position]))
            session.roll()
    return session


def write_score(score: Score, last: CardSession | None) -> None:
    data: dict[str, object] = {"format": 1, "score": dict(score.points)}
    if last:
        attack = last.state.attack
        keys = attack._asdict() | {"placement": attack.placement and list(attack.placement)}
        keys |= {"house_rules": {"hit": attack.house_rules.hit}, "answers": last.answers, "dice": last.tape.faces}
        keys["typed"] = [place + 1 for place in last.typed]
        data["last_attack"] = {key: value for key, value in keys.items() if value not in (None, [])}
        data |= {"scorer": score.scorer, "counted": score.counted} if score.scorer else {}
    write_data(_PATH, data)
