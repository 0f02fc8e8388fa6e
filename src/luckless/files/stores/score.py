"""Point Luck's score, and the last attack as far as it got, in the working folder."""

from collections.abc import Callable
from pathlib import Path

from luckless.errors import BadInput, adding, inside
from luckless.files import models
from luckless.files.checking import checked_file
from luckless.files.formats.write import write_data
from luckless.files.merging import Spec
from luckless.files.scenarios.battles import attack_of, dice_of
from luckless.files.stores.lock import locked
from luckless.files.stores.settings import SCORE_FILE
from luckless.game.score import Score
from luckless.play.dice import Tape
from luckless.play.fight import CardSession, card_session
from luckless.rules.protocol import Chance

_PATH = Path(SCORE_FILE)
_FORMAT_1_ID = "first"  # for a last attack that has no id

Kept = tuple[Score, CardSession | None]  # with the last attack


def read_score() -> Kept:
    if not _PATH.exists():
        return Score(), None
    with adding("Or delete the file, to start a new score."), checked_file(_PATH, models.ScoreFile) as data:
        points, last_id = {**Score().points, **data.get("score", {})}, str(data.get("id", _FORMAT_1_ID))
        earlier = {str(each["id"]): (each["scorer"], each["counted"]) for each in data.get("earlier", ())}
        score = Score(points, data.get("scorer", ""), data.get("counted", 0), last_id, earlier)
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


def stored_form(session: CardSession) -> Spec:
    """Return an attack, as far as it has been played, as the file holds it."""
    attack = session.state.attack
    keys = attack._asdict() | {"placement": attack.placement and list(attack.placement)}
    keys |= {"house_rules": {"hit": attack.house_rules.hit}, "answers": [*session.answers]}
    keys |= {"dice": [*session.tape.faces], "typed": [place + 1 for place in session.typed]}
    return {key: value for key, value in keys.items() if value not in (None, [])}


def change_score(change: Callable[[Score, CardSession | None], Kept]) -> Kept:
    """Read, change and write under one lock, as with a ledger, and return what was written."""
    with locked(_PATH):
        _write(*(kept := change(*read_score())))
    return kept


def _write(score: Score, last: CardSession | None) -> None:
    data: dict[str, object] = {"format": models.SCORE_FORMAT, "score": dict(score.points)}
    if last:
        data |= {"last_attack": stored_form(last), "id": score.attack_id}
        data |= {"scorer": score.scorer, "counted": score.counted} if score.scorer else {}
    if earlier := [{"id": key, "scorer": who, "counted": points} for key, (who, points) in score.earlier.items()]:
        data["earlier"] = earlier
    write_data(_PATH, data)
