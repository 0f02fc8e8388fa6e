"""The shape of every file that users write. `luckless schema` and all checking come from these."""

from functools import partial
from typing import Annotated, Any, get_type_hints

from pydantic import BeforeValidator, Field

from luckless.errors import nearest, suggestion
from luckless.files import fields, values
from luckless.files.armies.forms import is_long_form
from luckless.files.fields import Label, Text, Truth, Wholes, about, choice, listed, named, record, switch, whole
from luckless.game import score
from luckless.game.ledger import EntryKind
from luckless.rules import house_rules
from luckless.rules.counts import Counts
from luckless.rules.editions import edition
from luckless.rules.editions.edition import BUILT_IN, DEFAULT_EDITION
from luckless.rules.forces.army import MOST_IPC, MOST_UNITS, SIDE_KEYS, Share
from luckless.rules.house_rules import RULINGS
from luckless.rules.orders import MOST_FLOWN_OVER, Key
from luckless.rules.point_luck.card import BASE_GAME_ATTACKS, CARD_ATTACKS
from luckless.rules.protocol import ROLES, Luck

SCENARIO_FORMAT, LEDGER_FORMAT = 2, 3  # the newest; editions and settings have only format 1
MOST_WAVES = 10

Count, Ipc, Value, Units = whole(0, MOST_UNITS), whole(0, MOST_IPC), whole(0, 6), whole(1, MOST_UNITS)
_ARMY = {"<text>": Text, "<mapping>": named(whole(0, MOST_UNITS, read=values.count))}
_NAMES = fields.by_shape("'inf, arm'", {"<text>": Text, "<list>": listed(Text)})
_COUNTS = fields.by_shape("'3 inf, 2 arm'", _ARMY)


def _side_shape(value: object) -> str:
    return "<side>" if isinstance(value, dict) and is_long_form(value) else fields.shape(value)


def _raiders_shape(value: object) -> str:
    is_an_army = isinstance(value, dict) or (isinstance(value, str) and any(map(str.isalpha, value)))
    return _side_shape(value) if is_an_army else "<number>"


_OWNER = {**dict.fromkeys(("units", "cargo", "first_hits"), _COUNTS), "cash": Ipc, "carried_by": Text}
Owners = named(fields.by_shape("'2 ftr'", _ARMY | {"<side>": record("Owner", _OWNER)}, _side_shape))
_SIDE_KINDS: dict[Any, Any] = {Counts: _COUNTS, tuple[str, ...]: _NAMES, bool: Truth, str: Text}
_SIDE_KINDS[tuple[Share, ...]] = fields.by_shape("{uk: 2 ftr}", {"<text>": Text, "<mapping>": Owners})


def _side_field(key: Key) -> Any:
    return about(whole(key.least, key.most) if key.is_a_number else _SIDE_KINDS[key.kind], key.description)


def _stray_in_a_side(key: str) -> str | None:
    fix = f"Beside standing orders, units go under 'units'. {suggestion(key, SIDE_KEYS)}"
    return None if nearest(key, SIDE_KEYS) else fix


Side = record("Side", {name: _side_field(key) for name, key in SIDE_KEYS.items()}, _stray_in_a_side)
AnySide = fields.by_shape("'3 inf, 2 arm'", _ARMY | {"<side>": Side}, _side_shape)
HouseRules = record("HouseRules", {rule: switch(kind) for rule, kind in get_type_hints(house_rules.HouseRules).items()})

_UNIT = {
    "kind": switch(edition.Kind),
    "cost": whole(1, 1000),
    "attack": Value,
    "defence": Value,
    "hits": whole(1, 2),
    **dict.fromkeys(("label", "plural", "short"), Text),
    **dict.fromkeys(("names", "nicknames"), listed(Text)),
    "cargo": choice("small", "large", "never"),
    "supported_by": listed(Text),
    "defender_loses_before": Text,
    **dict.fromkeys(("lost_last", "transport", "submarine", "destroyer"), Truth),
    "bombards": Value,
    "deck": whole(0, 100),
    **dict.fromkeys(("needs_deck", "raids"), Truth),
    "raid_bonus": Value,
}
_SWITCHES = {name: Count if kind is int else switch(kind) for name, kind in get_type_hints(edition.Switches).items()}
Unit, Switches = record("Unit", _UNIT), record("Switches", _SWITCHES)
_TITLES = dict.fromkeys(("name", "title", "extends"), Label) | {"also_called": listed(Label)}
_Start = named(record("StartingPower", {"side": Text, "cash": Ipc, "income": Ipc}, needed=("side", "cash")))
_PARTS = {"switches": Switches, "units": named(Unit), "starts": named(_Start)}
EditionFile = record("EditionFile", {"format": whole(), **_TITLES, **_PARTS})
EditionKey = fields.by_shape(DEFAULT_EDITION, {"<text>": Label, "<mapping>": EditionFile})

_SETTINGS = {
    "format": whole(),
    "edition": about(EditionKey, f"{', '.join(BUILT_IN)}, a file, or one written out."),
    "luck": switch(Luck),
    "house_rules": HouseRules,
}
_Tolerance = Annotated[float, Field(ge=0, allow_inf_nan=False), BeforeValidator(values.number)]
_COMMON = {
    "$schema": about(Text, "For editors."),
    "format": whole(),
    "name": Label,
    "note": about(Label, "Free text, which changes nothing."),
    "house_rules": HouseRules,
    "seed": about(whole(), "Fixes the rolls."),
    "expect": about(named(Any), "A part of the JSON result, to check it against."),
    "tolerance": about(_Tolerance, "How far numbers may differ from `expect`."),
}
_PLAYED = {
    "dice": about(Wholes, "The rolls, in the order in which they are used."),
    "answers": about(listed(Text), "The decisions of a saved fight."),
    "unfinished": about(Truth, "The saved fight stopped before its end."),
}
_SIDES = dict.fromkeys(ROLES, AnySide)
_FLEETS = {
    "fleet": about(AnySide, "The fleet of an invasion. The attacker is then what walks or flies in."),
    "enemy_fleet": about(AnySide, "What the fleet must fight first."),
}
_VALUE = {"territory_value": about(Ipc, "The income that a capture moves, which break_off_best weighs.")}
_BEST_PLAY = {"best_play": about(Truth, "Both sides are on best play.")}
_TIME = {"time_limit": about(Annotated[float, BeforeValidator(values.seconds)], "Seconds after which a search stops.")}
_ARMIES = (
    _SIDES
    | _FLEETS
    | _VALUE
    | _BEST_PLAY
    | {
        "lose_stranded": about(Truth, "Both sides count aircraft that are left without a deck as lost."),
        "capital": about(Truth, "The territory is a capital."),
        "belongs_to": about(Text, "The power for which the territory is freed, or whose capital it is."),
    }
)
_RAIDERS = fields.by_shape("4", {"<number>": Units} | _ARMY | {"<side>": Side}, _raiders_shape)
_RAID = {
    "bombers": about(_RAIDERS, "How many of the edition's usual bomber, or an army."),
    "aa": about(Truth, "Whether a gun fires at the bombers."),
    "treasury": about(Ipc, "The victim's cash."),
    "territory_value": about(Ipc, "Limits a raid in the editions that say so."),
    "max_damage": about(Ipc, "The most that the target can still take."),
    "repair": Truth,
    "cash": about(Ipc, "The raider's treasury."),
    "fly_over": about(whole(0, MOST_FLOWN_OVER), "AA guns that the bombers fly over on the way."),
}
_CARD = {
    "attack": choice(*CARD_ATTACKS, *BASE_GAME_ATTACKS),
    "units": about(Units, "The attacker's battle units or squadrons."),
    "moves": Count,
    "target": about(Units, "The defender's battle units."),
    "ship": about(Truth, "Whether the target is a ship, for victory points."),
    "placement": Wholes,
    "stop_after": Count,
    "dice": Wholes,
}
_Waves = listed(AnySide, most=MOST_WAVES)
_OneOrMore = fields.by_shape("'3 inf, 2 arm'", _ARMY | {"<side>": Side, "<list>": _Waves}, _side_shape)
_ODDS = {
    "then": about(_Waves, "Further attacks on what is left of the defence."),
    "counter": about(_OneOrMore, "An attack, or several in turn, on the units that took the territory."),
    "reinforce": about(_OneOrMore, "Joins the holders before the next battle; or one for each later battle."),
    "sample": about(whole(1, 1_000_000), "Estimate from this many battles instead of solving."),
    "swap": about(Truth, "The two armies change sides."),
}
_POOL = {"from": about(AnySide, "The units that could be sent, or added to a defence.")}
_AGAINST = _POOL | {"against": about(AnySide, "The enemy.")}
_CHANCE = {"chance": about(Annotated[float, BeforeValidator(values.per_cent)], "With luck: the least, in per cent.")}
_NO_FLEETS = dict.fromkeys(_FLEETS, about(AnySide, "Refused, since landed troops cannot break off."))
_BY_TARGET = {"against": _OneOrMore, "reach": about(_OneOrMore, "For each target, or 'all'.")}
_BY_TARGET |= dict.fromkeys(_FLEETS, about(_OneOrMore, "Of an invasion. In a split, one for each target, or 'none'."))
_PLANS = {
    "attack": _AGAINST | _FLEETS | _BEST_PLAY | _CHANCE | {"least": choice("cost", "loss"), "hold": Count},
    "defence": _AGAINST | _FLEETS | _BEST_PLAY | _CHANCE | {"have": AnySide, "budget": Ipc},
    "strafe": _AGAINST | _NO_FLEETS | {"counter": _ODDS["counter"]},
    "losses": _FLEETS | {"side": choice(*ROLES)},
    "split": _POOL | _BEST_PLAY | _BY_TARGET,  # last, so that `defaults` may hold its lists
}
_PLAN = {key: kind for key, kind in _COMMON.items() if key != "seed"} | _SETTINGS | _SIDES | _VALUE | _TIME
_ORDERS_ALONE = {name: _side_field(key) for name, key in SIDE_KEYS.items() if key.side is not None}
KEYS_OF_KIND = {
    "battle": _COMMON | _SETTINGS | _ARMIES | _PLAYED | _TIME | {"kind": choice("battle")},
    "raid": _COMMON | _SETTINGS | _RAID | _PLAYED | {"kind": choice("raid")},
    "point_luck": _COMMON | _CARD | {"kind": choice("point_luck")},
    "odds": _COMMON | _SETTINGS | _ARMIES | _ODDS | {"kind": choice("odds")},
    "raid_odds": _COMMON | _SETTINGS | _RAID | {"kind": choice("raid_odds")},
    **{
        f"plan_{name}": _PLAN | keys | _ORDERS_ALONE | {"kind": choice(f"plan_{name}")} for name, keys in _PLANS.items()
    },
}
ANY_KEYS = _COMMON | _SETTINGS | _ARMIES | _PLAYED | _RAID | _CARD | _ODDS | _TIME
ANY_KEYS |= {key: kind for keys in _PLANS.values() for key, kind in keys.items()} | {"kind": choice(*KEYS_OF_KIND)}


def _stray(kind: str | None, key: str) -> str | None:
    if key in RULINGS:
        return "Put it under house_rules."
    if kind and key in SIDE_KEYS and "attacker" in KEYS_OF_KIND[kind]:
        return "Put it under attacker or defender, beside 'units'."
    others = [other for other, keys in KEYS_OF_KIND.items() if kind and key in keys]
    return f"It belongs to 'kind: {others[0]}'." if others else None


KINDS = {
    kind: record(kind.title().replace("_", ""), keys, partial(_stray, kind), newest=SCENARIO_FORMAT)
    for kind, keys in KEYS_OF_KIND.items()
}
Settings = record("Settings", _SETTINGS, partial(_stray, None))
_ANY = "The keys of every kind: what `defaults` may hold."
AnyScenario = record("AnyScenario", ANY_KEYS, partial(_stray, None), doc=_ANY, newest=SCENARIO_FORMAT)

_LastAttack = record("LastAttack", _CARD | {"house_rules": HouseRules, "answers": listed(Text), "typed": Wholes})
_SCORE = {"format": whole(), "score": record("Score", dict.fromkeys(score.SIDES, Ipc)), "last_attack": _LastAttack}
ScoreFile = record("ScoreFile", _SCORE | {"scorer": choice(*score.SIDES, score.NOBODY), "counted": Count})

_POWER = {"ipc": whole(0), "rebuilding": listed(Text), "side": Text, "capital_held_by": Text}
_POWER |= dict.fromkeys(("income", "limit", "lost"), whole(0))
_Powers = named(record("PowerEntry", _POWER, needed=("ipc", "rebuilding")))
_Turn = record("Turn", {"round": whole(1), "power": Label, "order": listed(Label)})
_ENTRY = {"kind": choice(*(kind.value for kind in EntryKind)), "power": Label, "what": Text, "before": _Powers}
_Entries = listed(record("LedgerEntry", _ENTRY | {"turn": _Turn}, needed=("what", "before")))
_LEDGER = {"format": whole(), "edition": EditionKey, "powers": _Powers, "entries": _Entries, "entry_count": whole()}
LedgerFile = record("LedgerFile", _LEDGER | {"turn": _Turn, "undone": _Entries}, needed=_LEDGER, newest=LEDGER_FORMAT)
