"""The shape of every file that users write. `luckless schema` and all checking come from these."""

from typing import Annotated, Any, Literal, get_type_hints

from pydantic import BeforeValidator, Field

from luckless.errors import nearest, suggestion
from luckless.files import values
from luckless.files.armies.forms import is_long_form
from luckless.files.board_model import BOARD_KEYS
from luckless.files.checking import (
    Label,
    Text,
    Truth,
    Wholes,
    about,
    by_shape,
    choice,
    listed,
    named,
    record,
    shape,
    switch,
    whole,
)
from luckless.files.keys import CARD_KEYS, SETTINGS, TARGET_KEYS, ScenarioKey, Takes, key_of_a_side
from luckless.game import score
from luckless.game.ledger import EntryKind, Rolling
from luckless.rules import house_rules
from luckless.rules.aftermath import Action
from luckless.rules.editions import edition
from luckless.rules.editions.edition import DEFAULT_EDITION
from luckless.rules.editions.unit import UnitKind
from luckless.rules.forces.army import MOST_IPC, MOST_UNITS, SIDE_KEYS
from luckless.rules.house_rules import RULINGS

LEDGER_FORMAT = 3  # the newest; editions and settings have only format 1
SCORE_FORMAT = 2
MOST_WAVES = 10

Count, Ipc, Value, Units = whole(0, MOST_UNITS), whole(0, MOST_IPC), whole(0, 6), whole(1, MOST_UNITS)
_ARMY = {"<text>": Text, "<mapping>": named(whole(0, MOST_UNITS, read=values.count))}
_COUNTS = by_shape("'3 inf, 2 arm'", _ARMY)


def _side_shape(value: object) -> str:
    return "<side>" if isinstance(value, dict) and is_long_form(value) else shape(value)


def _raiders_shape(value: object) -> str:
    is_an_army = isinstance(value, dict) or (isinstance(value, str) and any(map(str.isalpha, value)))
    return _side_shape(value) if is_an_army else "<number>"


_OWNER = {**dict.fromkeys(("units", "cargo", "first_hits"), _COUNTS), "cash": Ipc, "carried_by": Text}
_NAMES = by_shape("'inf, arm'", {"<text>": Text, "<list>": listed(Text)})
_OWNER["tech"] = _NAMES
OwnersModel = named(by_shape("'2 ftr'", _ARMY | {"<side>": record("Owner", _OWNER)}, _side_shape))
_MODELS: dict[Takes, Any] = {
    Takes.TRUTH: Truth,
    Takes.WHOLES: Wholes,
    Takes.TEXT: Text,
    Takes.LABEL: Label,
    Takes.TEXTS: listed(Text),
    Takes.COUNT_OR_ALL: Annotated[int | Literal["all"], BeforeValidator(values.count_or_all)],
    Takes.UNIT_COUNTS: _COUNTS,
    Takes.UNIT_NAMES: _NAMES,
    Takes.NAMES: _NAMES,
    Takes.OWNERS: by_shape("{uk: 2 ftr}", {"<text>": Text, "<mapping>": OwnersModel}),
}


def _model(name: str, key: ScenarioKey) -> Any:
    if key.takes == Takes.WHOLE:
        return whole(key.least, key.most, values.reader_of_whole(name))
    if key.takes == Takes.NUMBER:
        return Annotated[float, Field(ge=key.least), BeforeValidator(key.read)]
    return choice(*key.options) if key.takes == Takes.CHOICE else _MODELS[key.takes]


def models_of(keys: dict[str, ScenarioKey]) -> dict[str, Any]:
    models = {name: _model(name, key) for name, key in keys.items()}
    return models | {name: about(models[name], key.meaning) for name, key in keys.items() if key.meaning}


def _stray_in_a_side(key: str) -> str | None:
    fix = f"Beside standing orders, units go under 'units'. {suggestion(key, SIDE_KEYS)}"
    return None if nearest(key, SIDE_KEYS) else fix


SideModel = record(
    "Side", models_of({name: key_of_a_side(name, key) for name, key in SIDE_KEYS.items()}), _stray_in_a_side
)
AnySide = by_shape("'3 inf, 2 arm'", _ARMY | {"<side>": SideModel}, _side_shape)
HouseRulesModel = record(
    "HouseRules", {rule: switch(kind) for rule, kind in get_type_hints(house_rules.HouseRules).items()}
)

_UNIT = {
    "kind": switch(UnitKind),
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
    **dict.fromkeys(("attack_dice", "defence_dice"), whole(1, 3)),
    **dict.fromkeys(("best_die", "evades_aa", "raids_bases", "scrambles"), Truth),
    **dict.fromkeys(("air_attack", "air_defence"), Value),
    "lifts": whole(1, 10),
    **dict.fromkeys(("first_supported_by", "carries"), listed(Text)),
    "landing_bonus": whole(0, 1),
    "aa_value": whole(1, 6),
    **dict.fromkeys(("unfollowed", "unfollowed_in_raids", "unfollowed_with_cargo"), listed(Text)),
}
# What a technology leaves alone: a unit's names, and all that decides where it may fight.
_FIXED = "kind label plural short names nicknames hits cargo carries landing_bonus transport submarine deck "
_FIXED += "needs_deck raids raids_bases scrambles lost_last"
_Improvement = record("Improvement", {key: model for key, model in _UNIT.items() if key not in _FIXED.split()})
_SWITCHES = {name: Count if kind is int else switch(kind) for name, kind in get_type_hints(edition.Switches).items()}
UnitModel, SwitchesModel = record("Unit", _UNIT), record("Switches", _SWITCHES)
_TITLES = dict.fromkeys(("name", "title", "extends"), Label) | {"also_called": listed(Label), "without": listed(Text)}
_TITLES["same_battles"] = listed(Label)
_StartModel = named(record("StartingPower", {"side": Text, "cash": Ipc, "income": Ipc}, needed=("side", "cash")))
_PARTS = {"switches": SwitchesModel, "units": named(UnitModel), "starts": named(_StartModel)}
_PARTS["facilities"] = named(record("Facility", {"most_damage": Units, "out_at": Count}, needed=("most_damage",)))
_PARTS["technology"] = named(named(_Improvement))
_PARTS["unfollowed"] = record("Unfollowed", dict.fromkeys(("land", "sea", "raids"), listed(Text)))
_PARTS["notes"] = listed(Text)
EditionFile = record("EditionFile", {"format": whole(), **_TITLES, **_PARTS, **BOARD_KEYS})
EditionKey = by_shape(DEFAULT_EDITION, {"<text>": Label, "<mapping>": EditionFile})

_Waves = listed(AnySide, most=MOST_WAVES)
_MODELS |= {
    Takes.ARMY: AnySide,
    Takes.LABEL_OR_LABELS: by_shape("karelia", {"<text>": Label, "<list>": listed(Label, most=MOST_WAVES)}),
    Takes.ARMIES: _Waves,
    Takes.ARMY_OR_ARMIES: by_shape("'3 inf, 2 arm'", _ARMY | {"<side>": SideModel, "<list>": _Waves}, _side_shape),
    Takes.NUMBER_OR_ARMY: by_shape("4", {"<number>": Units} | _ARMY | {"<side>": SideModel}, _raiders_shape),
    Takes.COUNT_OR_ARMY: by_shape("2", {"<number>": Count} | _ARMY | {"<side>": SideModel}, _raiders_shape),
    Takes.EDITION: EditionKey,
    Takes.HOUSE_RULES: HouseRulesModel,
    Takes.RESULT: named(Any),
}


def _stray_in_a_target(key: str) -> str | None:
    return "Within braces, put quotes round an army that holds commas." if key[:1].isdigit() else None


_MODELS[Takes.TARGETS] = listed(record("Target", models_of(TARGET_KEYS), _stray_in_a_target), most=MOST_WAVES)


def misplaced_ruling(key: str) -> str | None:
    return "Put it under house_rules." if key in RULINGS else None


SettingsModel = record(
    "Settings", {"format": whole(), **models_of(SETTINGS), "house_rules": HouseRulesModel}, misplaced_ruling
)

_LastAttack = record(
    "LastAttack", models_of(CARD_KEYS) | {"house_rules": HouseRulesModel, "answers": listed(Text), "typed": Wholes}
)
_SCORE = {"format": whole(), "score": record("Score", dict.fromkeys(score.SIDES, Ipc)), "last_attack": _LastAttack}
_SCORED = {"scorer": choice(*score.SIDES, score.NOBODY), "counted": Count, "id": Label}
_SCORE |= {"earlier": listed(record("EarlierAttack", _SCORED, needed=_SCORED))}
ScoreFile = record("ScoreFile", _SCORE | _SCORED, newest=SCORE_FORMAT)

_POWER = {"ipc": whole(0), "rebuilding": listed(Text), "side": Text, "capital_held_by": Text, "tech": listed(Text)}
_POWER |= dict.fromkeys(("income", "limit", "lost", "arrears"), whole(0)) | {"fixed_income": Truth}
_PowersModel = named(record("PowerEntry", _POWER, needed=("ipc", "rebuilding")))
_TurnModel = record("Turn", {"round": whole(1), "power": Label, "order": listed(Label)})
_ENTRY = {"kind": choice(*(kind.value for kind in EntryKind)), "power": Label, "what": Text, "before": _PowersModel}
_PlacesModel = named(record("Holding", {"owner": Label, "units": Text, "round": whole(0)}))
_RULES = {"luck": choice(*SETTINGS["luck"].options), "house_rules": HouseRulesModel}
_BILL = {"power": Label, "unit": Text, "action": choice(*(action.value for action in Action)), "cost": whole(0)}
_FIGHT = {"at": Label, "armies": named(Text), "outcome": Text, "captured": Truth, "ipc_lost": named(whole(0))}
_ENTRY |= {"turn": _TurnModel, "places": _PlacesModel, "rules": record("GameRules", _RULES)}
_ENTRY["fight"] = record("FightNotes", _FIGHT | {"bills": listed(record("Payment", _BILL, needed=_BILL))})
_Entries = listed(record("LedgerEntry", _ENTRY, needed=("what", "before")))
_LEDGER = {
    "format": whole(),
    "edition": EditionKey,
    "powers": _PowersModel,
    "entries": _Entries,
    "entry_count": whole(),
}
_IF_ANY = {"start": Label, **_RULES, "turn": _TurnModel, "places": _PlacesModel, "undone": _Entries}
_IF_ANY["rolling"] = choice(*(way.value for way in Rolling))
LedgerFile = record("LedgerFile", _LEDGER | _IF_ANY, needed=_LEDGER, newest=LEDGER_FORMAT)
