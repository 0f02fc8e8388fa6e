"""The keys of every kind of scenario. Each is declared once: its check, schema, flag and column follow from that."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple, get_args

from luckless.files import values
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import BUILT_IN
from luckless.rules.forces.army import MOST_IPC, MOST_UNITS, SIDE_KEYS, SPENT_AT_SEA
from luckless.rules.operation.invasion import FLEETS
from luckless.rules.orders import MOST_FLOWN_OVER, ORDERS, Key
from luckless.rules.point_luck.card import BASE_GAME_ATTACKS, CARD_ATTACKS
from luckless.rules.protocol import ROLES, Aim, Luck
from luckless.scenario import Least, PlanKind

SCENARIO_FORMAT = 2


class Takes(Enum):
    TRUTH = auto()
    WHOLE = auto()
    WHOLES = auto()
    NUMBER = auto()
    CHOICE = auto()
    TEXT = auto()
    LABEL = auto()  # text, or a number such as 1942
    LABEL_OR_LABELS = auto()
    TEXTS = auto()
    UNIT_COUNTS = auto()
    UNIT_NAMES = auto()
    NAMES = auto()  # a list, or text with commas
    OWNERS = auto()
    ARMY = auto()
    ARMIES = auto()
    ARMY_OR_ARMIES = auto()
    NUMBER_OR_ARMY = auto()
    COUNT_OR_ARMY = auto()  # which may be 0
    COUNT_OR_ALL = auto()
    TARGETS = auto()
    EDITION = auto()
    HOUSE_RULES = auto()
    RESULT = auto()


class HelpGroup(StrEnum):
    """The headings of a command's help, in their order."""

    EVERYDAY = "Everyday"
    ARGUMENTS = "Arguments"
    ORDERS = "Standing orders"
    INVASIONS = "Invasions and waves"
    LEDGER = "The game"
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


def _ipc(meaning: str, group: HelpGroup = HelpGroup.EVERYDAY) -> ScenarioKey:
    return ScenarioKey(Takes.WHOLE, meaning, group, "IPC", 0, MOST_IPC)


def key_of_a_side(name: str, key: Key) -> ScenarioKey:
    """Translate a key that the rules declare, such as a standing order."""
    by_type = {bool: Takes.TRUTH, str: Takes.TEXT, Counts: Takes.UNIT_COUNTS, tuple[str, ...]: Takes.UNIT_NAMES}
    by_name = {"owners": Takes.OWNERS, "tech": Takes.NAMES, "kamikaze": Takes.NAMES}
    by_name |= dict.fromkeys(("scramble", "scrambled"), Takes.UNIT_COUNTS)
    takes = Takes.WHOLE if key.is_a_number else by_name.get(name) or by_type[key.kind]
    group = HelpGroup.ORDERS if name in ORDERS else HelpGroup.SIDES
    return ScenarioKey(takes, key.description, group, least=key.least, most=key.most)


SETTINGS = {
    "edition": ScenarioKey(Takes.EDITION, f"{', '.join(BUILT_IN)} or a file.", options=BUILT_IN),
    "luck": ScenarioKey(Takes.CHOICE, "Luckless (the default), Low Luck or dice.", options=get_args(Luck)),
}
_COMMON = {
    "$schema": ScenarioKey(Takes.TEXT, "For editors.", None),
    "format": ScenarioKey(Takes.WHOLE, group=None),
    "name": ScenarioKey(Takes.LABEL, "A name for the result.", HelpGroup.SCRIPTS),
    "note": ScenarioKey(Takes.LABEL, "Free text, which changes nothing.", None),
    "house_rules": ScenarioKey(Takes.HOUSE_RULES),
    "expect": ScenarioKey(Takes.RESULT, "Exit 1 unless it has this, as in captured=true.", HelpGroup.SCRIPTS),
    "tolerance": ScenarioKey(
        Takes.NUMBER,
        "How far numbers may differ from what is expected.",
        HelpGroup.SCRIPTS,
        "X",
        0,
        read=values.tolerance,
    ),
}
SEED = {"seed": ScenarioKey(Takes.WHOLE, "Fixes the rolls.", HelpGroup.SAVING)}
_DICE = {"dice": ScenarioKey(Takes.WHOLES, "The rolls to use, in order, as in 2,5.", HelpGroup.SAVING, "FACES")}
_PLAYED = {
    **_DICE,
    "hits": ScenarioKey(Takes.WHOLES, "With dice: each pool's hits, in order, as in 2,1.", HelpGroup.SAVING, "LIST"),
    "answers": ScenarioKey(Takes.TEXTS, "The decisions of a saved fight, in order.", HelpGroup.SAVING),
    "unfinished": ScenarioKey(Takes.TRUTH, "The saved fight stopped before its end.", None),
}
_UNPROVEN = ScenarioKey(Takes.TRUTH, "The answers are those of a search that was stopped.", HelpGroup.SAVING)
START = {"start": ScenarioKey(Takes.LABEL, "Which of the box's scenarios, if it has two.", HelpGroup.LEDGER, "YEAR")}
_AT = {
    "at": ScenarioKey(Takes.LABEL, "The place, which gives its value and defenders.", HelpGroup.LEDGER, "PLACE"),
    **START,
}
_BOTH_SIDES = dict.fromkeys(ROLES, ScenarioKey(Takes.ARMY))
_BOTH_FLEETS = {
    "fleet": ScenarioKey(
        Takes.ARMY, "An invasion's fleet. The attacker is then what walks or flies in.", HelpGroup.INVASIONS
    ),
    "enemy_fleet": ScenarioKey(Takes.ARMY, "What the fleet must fight first.", HelpGroup.INVASIONS),
}
_TERRITORY_VALUE = _ipc("The income that a capture moves.", HelpGroup.ORDERS)
_TIME_LIMIT = ScenarioKey(
    Takes.NUMBER, "Stop a search then, with its best so far.", HelpGroup.ORDERS, "SECONDS", read=values.seconds
)
_AIMS = tuple(map(str, Aim))
_AIM = {"aim": ScenarioKey(Takes.CHOICE, "What best play with luck is for.", HelpGroup.ORDERS, options=_AIMS)}
_THREAT = {
    "threat": ScenarioKey(Takes.ARMY, "An enemy army that attacks the captors if that pays.", HelpGroup.INVASIONS)
}
_BATTLE = {
    **_THREAT,
    **_AT,
    **_BOTH_FLEETS,
    "ignore_subs": key_of_a_side("ignore_subs", ORDERS["ignore_subs"])._replace(group=None),
    **{name: key_of_a_side(name, SIDE_KEYS[name])._replace(group=None) for name in SPENT_AT_SEA},
    "territory_value": _TERRITORY_VALUE._replace(group=HelpGroup.LEDGER),
    "capital": ScenarioKey(Takes.TRUTH, "The territory is a capital.", HelpGroup.LEDGER),
    "belongs_to": ScenarioKey(
        Takes.TEXT, "The power for which it is freed, or whose capital it is.", HelpGroup.LEDGER, "POWER"
    ),
    "best_play": ScenarioKey(Takes.TRUTH, "Both sides make every choice as well as it can be made.", HelpGroup.ORDERS),
    **_AIM,
    "lose_stranded": ScenarioKey(Takes.TRUTH, "Count aircraft that are left without a deck as lost.", HelpGroup.ORDERS),
    "time_limit": _TIME_LIMIT,
    **_BOTH_SIDES,
}

_RAID = {
    "bombers": ScenarioKey(Takes.NUMBER_OR_ARMY, "How many of the edition's usual bomber, or an army.", None),
    "at": _AT["at"]._replace(meaning="The place, which gives the victim and any limit."),
    **START,
    "aa": ScenarioKey(Takes.TRUTH, "Whether a gun fires (it does by default)."),
    "treasury": _ipc("The victim's cash."),
    "territory_value": _ipc("Limits the damage, in later editions.", HelpGroup.SIDES),
    "max_damage": _ipc("The most that the target can still take.", HelpGroup.SIDES),
    "repair": ScenarioKey(Takes.TRUTH, "Pay for a damaged bomber (the default), or sacrifice it.", HelpGroup.SIDES),
    "cash": _ipc("The raider's treasury.", HelpGroup.SIDES),
    "escorts": ScenarioKey(Takes.COUNT_OR_ARMY, "Fighters that fly with the raid.", HelpGroup.SIDES, "N"),
    "interceptors": ScenarioKey(
        Takes.COUNT_OR_ARMY, "Fighters that rise against it, or an army.", HelpGroup.SIDES, "N"
    ),
    "facility": ScenarioKey(
        Takes.TEXT, "major_factory, minor_factory, air_base or naval_base.", HelpGroup.SIDES, "NAME"
    ),
    "tech": ScenarioKey(Takes.NAMES, "The raider's technology. Radar is the victim's.", HelpGroup.SIDES),
    "victim_tech": ScenarioKey(Takes.NAMES, "The victim's technology.", HelpGroup.SIDES),
    "fly_over": ScenarioKey(
        Takes.WHOLE, "AA guns that the bombers fly over on the way.", HelpGroup.SIDES, "N", 0, MOST_FLOWN_OVER
    ),
}

_ATTACKS = (*CARD_ATTACKS, *BASE_GAME_ATTACKS)
_COUNT = ScenarioKey(Takes.WHOLE, least=0, most=MOST_UNITS)
CARD_KEYS = {
    "attack": ScenarioKey(Takes.CHOICE, f"One of {', '.join(_ATTACKS)}.", shown_as="KIND", options=_ATTACKS),
    "units": _COUNT._replace(meaning="The battleship's battle units, or the squadrons.", least=1),
    "moves": _COUNT._replace(meaning="The battleship's moves this turn."),
    "target": _COUNT._replace(meaning="The defender's battle units.", least=1),
    "ship": ScenarioKey(Takes.TRUTH, "Whether the target is a ship, for victory points.", HelpGroup.SIDES),
    "placement": ScenarioKey(Takes.WHOLES, "Units in each section, as in 1,1,1.", HelpGroup.SAVING, "LIST"),
    "stop_after": _COUNT._replace(meaning="Stop after this many attacks.", group=HelpGroup.SAVING),
    **_DICE,
}

_ODDS = {
    "luck": SETTINGS["luck"]._replace(meaning="One kind of luck, instead of all three."),
    "swap": ScenarioKey(Takes.TRUTH, "The two armies change sides."),
    "then": ScenarioKey(Takes.ARMIES, "A further attack on what is left."),
    "counter": ScenarioKey(Takes.ARMY_OR_ARMIES, "An attack on those that hold the place."),
    "reinforce": ScenarioKey(Takes.ARMY_OR_ARMIES, "Joins the holders before the next battle.", HelpGroup.INVASIONS),
    "endings": ScenarioKey(Takes.COUNT_OR_ALL, "How many of the likeliest to list.", HelpGroup.SCRIPTS, "N|all"),
    "sample": ScenarioKey(
        Takes.WHOLE, "Estimate from this many battles instead of solving.", HelpGroup.SAVING, "N", 1, 10**6
    ),
}

_LEAST = tuple(map(str, Least))
_SURE = {"best_play": ScenarioKey(Takes.TRUTH, "Hold against every reply.")}
_CHANCE = {
    "chance": ScenarioKey(Takes.NUMBER, "With luck: the least, in per cent. 90 by default.", read=values.per_cent)
}
_POOL = {"from": ScenarioKey(Takes.ARMY, "The units that could be sent.", shown_as="POOL")}
_AGAINST = _POOL | {"against": ScenarioKey(Takes.ARMY, "The enemy.")}
_REFUSED = ScenarioKey(Takes.ARMY, "Refused: landed troops cannot break off.", HelpGroup.INVASIONS)
_PLANS = {
    PlanKind.ATTACK: _AGAINST | _SURE | _CHANCE | _BOTH_FLEETS | _THREAT | {
        "aim": _AIM["aim"]._replace(meaning="trade: the best net of all forces that take it."),
        "least": ScenarioKey(Takes.CHOICE, "What to keep lowest: the cost by default.", options=_LEAST),
        "hold": ScenarioKey(Takes.WHOLE, "Ground units that must be left on the map.", least=0, most=MOST_UNITS),
    },
    PlanKind.DEFENCE: _AGAINST | _SURE | _CHANCE | _BOTH_FLEETS | {
        "from": _POOL["from"]._replace(meaning="What could be added; else anything."),
        "have": ScenarioKey(Takes.ARMY, "What stands there already."),
        "then": ScenarioKey(Takes.ARMIES, "A further attack that it must hold against.", HelpGroup.INVASIONS),
        "budget": _ipc("The most to spend. With luck: its best chance."),
    },
    PlanKind.SPLIT: _POOL | {
        "against": ScenarioKey(Takes.ARMY_OR_ARMIES, "A target. Give up to four, or eight by the trade."),
        "at": ScenarioKey(Takes.LABEL_OR_LABELS, "A target by its place.", HelpGroup.LEDGER, "PLACE"),
        "reach": ScenarioKey(Takes.ARMY_OR_ARMIES, "What can reach the target before it."),
        "fleet": ScenarioKey(Takes.ARMY_OR_ARMIES, "What lands at the target before it.", HelpGroup.INVASIONS),
        "enemy_fleet": ScenarioKey(Takes.ARMY_OR_ARMIES, "What that fleet must fight first.", HelpGroup.INVASIONS),
        "aim": _AIM["aim"]._replace(meaning="trade: the best total net, not the most taken."),
        "threat": ScenarioKey(Takes.ARMY_OR_ARMIES, "What may hit back at the target before it.", HelpGroup.INVASIONS),
        "targets": ScenarioKey(Takes.TARGETS, "Each target with its own keys.", None),
    } | _SURE,
    PlanKind.STRAFE: _AGAINST | _THREAT | {
        "best_play": ScenarioKey(Takes.TRUTH, "With luck: both sides pick casualties at best.", HelpGroup.ORDERS),
        "counter": ScenarioKey(Takes.ARMY_OR_ARMIES, "Luckless: what hits back after a concession."),
        **dict.fromkeys(FLEETS, _REFUSED),
    },
    PlanKind.LOSSES: _BOTH_FLEETS | {
        "side": ScenarioKey(Takes.CHOICE, "Whose order of loss: the attacker's by default.", options=ROLES),
    },
}  # fmt: skip
_PLAN = SETTINGS | {"time_limit": _TIME_LIMIT._replace(group=HelpGroup.SCRIPTS)}
_PLAN |= {"territory_value": _TERRITORY_VALUE} | _BOTH_SIDES
# A plan's keys are its flags, so an order that only one side has may stand by itself.
_ORDERS_ALONE = {
    name: key_of_a_side(name, key)._replace(group=None) for name, key in SIDE_KEYS.items() if key.side is not None
}

TARGET_KEYS = {
    "name": _COMMON["name"],
    "at": _AT["at"],
    "against": _AGAINST["against"],
    "reach": ScenarioKey(Takes.ARMY, "What can reach it."),
    **_THREAT,
    "territory_value": _TERRITORY_VALUE,
    "scramble": _BATTLE["scramble"],
    **_BOTH_FLEETS,
}

_OWN = {
    "battle": SETTINGS | SEED | _PLAYED | _BATTLE | {"unproven": _UNPROVEN},
    "raid": SETTINGS | SEED | _RAID | _PLAYED,
    "point_luck": CARD_KEYS | SEED,
    "odds": SETTINGS | _ODDS | SEED | _BATTLE,
    "raid_odds": SETTINGS | SEED | _RAID,
    **{f"plan_{question}": own | _AT | own | _PLAN | _ORDERS_ALONE for question, own in _PLANS.items()},
}
KEYS_OF_KIND = {kind: own | _COMMON for kind, own in _OWN.items()}
# What `defaults` and spreadsheets may hold. Where some kind takes a list for a key, so do they.
_EVERY = [
    (name, key) for own in KEYS_OF_KIND.values() for name, key in own.items() if key is not _ORDERS_ALONE.get(name)
]
_MAY_BE_LISTS = (Takes.ARMY_OR_ARMIES, Takes.LABEL_OR_LABELS)
ANY_KEYS = dict(_EVERY) | {name: key for name, key in _EVERY if key.takes in _MAY_BE_LISTS}
