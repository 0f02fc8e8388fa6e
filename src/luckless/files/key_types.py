"""How a key of a scenario is declared."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

from luckless.files import values
from luckless.rules.counts import Counts
from luckless.rules.forces.army import MOST_IPC
from luckless.rules.orders import ORDERS, Key


class Takes(Enum):
    TRUTH = auto()
    WHOLE = auto()
    WHOLES = auto()
    NUMBER = auto()
    CHOICE = auto()
    TEXT = auto()
    LABEL = auto()  # text, or a number such as 1942
    TEXTS = auto()
    UNIT_COUNTS = auto()
    UNIT_NAMES = auto()
    OWNERS = auto()
    ARMY = auto()
    ARMIES = auto()
    ARMY_OR_ARMIES = auto()
    NUMBER_OR_ARMY = auto()
    EDITION = auto()
    HOUSE_RULES = auto()
    RESULT = auto()


class HelpGroup(StrEnum):
    """The headings of a command's help, in their order."""

    EVERYDAY = "Everyday"
    ARGUMENTS = "Arguments"
    ORDERS = "Standing orders"
    INVASIONS = "Invasions and waves"
    LEDGER = "The ledger"
    SAVING = "Saving and replaying"
    RULES = "House rules"
    SCRIPTS = "Output and checks"
    SIDES = "More about each side"


class ScenarioKey(NamedTuple):
    takes: Takes
    meaning: str = ""  # for the schema and the help
    group: HelpGroup | None = HelpGroup.EVERYDAY  # None: it has no flag
    shown_as: str = ""  # in the help, if not the usual word for what it takes
    least: int | None = None
    most: int | None = None
    options: tuple[str, ...] = ()
    read: Callable[[Any], float] = values.number  # of a NUMBER


Keys = dict[str, ScenarioKey]


def ipc(meaning: str, group: HelpGroup = HelpGroup.EVERYDAY) -> ScenarioKey:
    return ScenarioKey(Takes.WHOLE, meaning, group, "IPC", 0, MOST_IPC)


def key_of_a_side(name: str, key: Key) -> ScenarioKey:
    """Translate a key that the rules declare, such as a standing order."""
    by_type = {bool: Takes.TRUTH, str: Takes.TEXT, Counts: Takes.UNIT_COUNTS, tuple[str, ...]: Takes.UNIT_NAMES}
    takes = Takes.WHOLE if key.is_a_number else Takes.OWNERS if name == "owners" else by_type[key.kind]
    group = HelpGroup.ORDERS if name in ORDERS else HelpGroup.SIDES
    return ScenarioKey(takes, key.description, group, least=key.least, most=key.most)
