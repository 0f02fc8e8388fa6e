"""What a game can be waiting for. Battles, raids and the Point Luck card all speak this protocol.

start(setup)         -> state, events
pending(state)       -> Decision | Chance | Finished
apply(state, answer) -> state, events
"""

from typing import Generic, Literal, NamedTuple, TypeVar

from luckless.errors import BadInput, either, quoted

ATTACKER, DEFENDER = 0, 1
ROLES = ("attacker", "defender")

Luck = Literal["none", "low", "dice"]
Result = TypeVar("Result")
Faces = tuple[int, ...]
Answer = str | Faces


class Option(NamedTuple):
    key: str
    barred: str = ""  # why it cannot be chosen


class Decision(NamedTuple):
    """Answered with the key of an option."""

    who: int
    topic: str
    options: tuple[Option, ...]
    default: str  # the standing order
    about: object = None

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
    """Answered with one face for each die, in order."""

    who: int
    purpose: str
    dice: tuple[tuple[int, int], ...]  # so many dice, hitting on this or less (0: the face itself counts)

    @property
    def size(self) -> int:
        return sum(count for count, _ in self.dice)

    def check(self, answer: Answer) -> Faces:
        if isinstance(answer, str) or len(answer) != self.size:
            raise BadInput(f"this roll takes {self.size} dice.")
        check_faces(answer)
        return answer


class Finished(NamedTuple, Generic[Result]):
    result: Result


def check_faces(faces: Faces) -> None:
    for face in faces:
        if not 1 <= face <= 6:
            raise BadInput(f"a die cannot show {quoted(face)}. Use numbers from 1 to 6, as in 2,5.")
