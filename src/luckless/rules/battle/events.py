"""What happened, with the numbers. Tables, plain text and JSON are all views of these."""

from enum import StrEnum
from typing import NamedTuple

from luckless.rules.aftermath import Aftermath
from luckless.rules.battle.fire import Volley
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.lineup import Health
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import Faces


class Shot(NamedTuple):
    """A volley after its dice, if it had any."""

    volley: Volley
    dp: int
    faces: Faces | None = ()  # None if only the hits were counted


class RoundBegan(NamedTuple):
    number: int
    health: tuple[Health, Health]


class DamageTaken(NamedTuple):
    shot: Shot
    before: Health
    after: Health


class AaSetAside(NamedTuple):
    dp: int
    aircraft: int


class RoundEnded(NamedTuple):
    number: int
    health: tuple[Health, Health]


class Exit(StrEnum):
    """How units leave a battle without being shot."""

    WITHDREW = "withdrew"
    SUBMERGED = "submerged"
    RETREATED = "retreated"
    CONCEDED = "conceded"
    DEFENCELESS = "defenceless"
    ESCORTED = "escorted"


class Left(NamedTuple):
    """Units left the battle without being shot."""

    role: int
    how: Exit
    health: Health


class BrokeOff(NamedTuple):
    after_round: int


class Barred(NamedTuple):
    """A decision that the rules did not allow."""

    role: int
    why: str


class HouseRuleUsed(NamedTuple):
    rule: str


class Bombed(NamedTuple):
    bombers: tuple[Unit, ...]
    each: tuple[int, ...]  # what each bomber did, before the limit on the total
    faces: Faces
    damage: int


class StageBegan(NamedTuple):
    """One stage of an operation is over. The events after this one are of the next."""

    before: Aftermath
    setup: Setup


Event = (
    RoundBegan | DamageTaken | AaSetAside | RoundEnded | Left | BrokeOff | Barred | HouseRuleUsed | Bombed | StageBegan
)
