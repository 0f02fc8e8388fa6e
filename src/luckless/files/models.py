"""The shape of every file that users write. `luckless schema` and all checking come from these."""

from typing import Annotated, Any, Literal, get_type_hints

from pydantic import ConfigDict, Discriminator, Field, Tag, with_config
from typing_extensions import TypedDict

from luckless.files.sides import is_long_form
from luckless.rules import edition, house_rules
from luckless.rules.army import MOST_IPC, MOST_UNITS, SIDE_KEYS
from luckless.rules.counts import Counts
from luckless.rules.edition import BUILT_IN
from luckless.rules.keys import Key
from luckless.rules.protocol import Luck

strict = with_config(ConfigDict(extra="forbid", strict=True))


def shape(value: object) -> str:
    """Which branch of a union a value is meant for."""
    if isinstance(value, dict):
        return "<mapping>"
    return "<list>" if isinstance(value, list) else "<text>"


def side_shape(value: object) -> str:
    return "<side>" if isinstance(value, dict) and is_long_form(value) else shape(value)


def about(description: str, **limits: Any) -> Any:
    return Field(description=description, **limits)


Text = Annotated[str, Tag("<text>")]
Count = Annotated[int, Field(ge=0, le=MOST_UNITS)]
Ipc = Annotated[int, Field(ge=0, le=MOST_IPC)]
ByUnit = Annotated[dict[str, Count], Tag("<mapping>")]
Units = Annotated[Text | ByUnit, Discriminator(shape)]
Names = Annotated[Text | Annotated[list[str], Tag("<list>")], Discriminator(shape)]


def _model(name: str, fields: dict[str, Any]) -> Any:
    """For records that the rules declare."""
    return strict(TypedDict(name, fields, total=False))  # type: ignore[operator]


def _side_field(key: Key) -> Any:
    if key.kind == int | None:
        return Annotated[int, about(key.description, ge=key.least, le=key.most)]
    return Annotated[{Counts: Units, tuple[str, ...]: Names}.get(key.kind, key.kind), about(key.description)]


Side: Any = _model("Side", {name: _side_field(key) for name, key in SIDE_KEYS.items()})


AnySide = Annotated[Text | ByUnit | Annotated[Side, Tag("<side>")], Discriminator(side_shape)]


HouseRules: Any = _model("HouseRules", get_type_hints(house_rules.HouseRules))


Value = Annotated[int, Field(ge=0, le=6)]


@strict
class Unit(TypedDict, total=False):
    kind: Literal["ground", "air", "sea", "gun", "building"]
    cost: Annotated[int, Field(ge=1, le=1000)]
    attack: Value
    defence: Value
    hits: Annotated[int, Field(ge=1, le=2)]
    label: str
    plural: str
    short: str
    names: list[str]
    cargo: Literal["small", "large", "never"]
    supported_by: list[str]
    defender_loses_before: str
    lost_last: bool
    transport: bool
    submarine: bool
    destroyer: bool
    bombards: Value
    deck: Annotated[int, Field(ge=0, le=100)]
    needs_deck: bool
    raids: bool
    raid_bonus: Value


Switches: Any = _model("Switches", get_type_hints(edition.Switches) | {"aa_shots_per_gun": Count})


Label = Annotated[str | int, Tag("<text>")]  # 1942 may be written as a number


@strict
class EditionFile(TypedDict, total=False):
    format: int
    name: Label
    title: Label
    extends: Label
    switches: Switches
    units: dict[str, Unit]


EditionKey = Annotated[Label | Annotated[EditionFile, Tag("<mapping>")], Discriminator(shape)]


@strict
class Settings(TypedDict, total=False):
    format: int
    edition: Annotated[EditionKey, about(f"{', '.join(BUILT_IN)}, a file, or one written out.")]
    luck: Luck
    house_rules: HouseRules


@strict
class Common(TypedDict, total=False):
    format: int
    name: Label
    note: Annotated[Label, about("Free text, which changes nothing.")]
    house_rules: HouseRules
    seed: Annotated[int, about("Fixes the rolls.")]
    expect: Annotated[dict[str, Any], about("A part of the JSON result, to check it against.")]
    tolerance: Annotated[float, about("How far numbers may differ from `expect`.", ge=0, allow_inf_nan=False)]


@strict
class Played(TypedDict, total=False):
    dice: Annotated[list[int], about("The rolls, in the order in which they are used.")]
    answers: Annotated[list[str], about("The decisions of a saved fight.")]
    unfinished: Annotated[bool, about("The saved fight stopped before its end.")]


@strict
class Armies(TypedDict, total=False):
    attacker: AnySide
    defender: AnySide


@strict
class Battle(Common, Settings, Armies, Played, total=False):
    kind: Literal["battle"]


@strict
class RaidKeys(TypedDict, total=False):
    bombers: Annotated[int, Field(ge=1, le=MOST_UNITS)]
    aa: Annotated[bool, about("Whether a gun fires at the bombers.")]
    treasury: Annotated[Ipc, about("The victim's cash.")]
    territory_value: Annotated[Ipc, about("Limits a raid in the editions that say so.")]
    max_damage: Annotated[Ipc, about("The most that the target can still take.")]
    repair: bool
    cash: Annotated[Ipc, about("The raider's treasury.")]


@strict
class Raid(Common, Settings, RaidKeys, Played, total=False):
    kind: Literal["raid"]


@strict
class CardKeys(TypedDict, total=False):
    attack: Literal[
        "battleship",
        "bombers",
        "fighters_vs_bombers",
        "interception",
        "fighter_vs_unarmed",
        "battalions",
        "armed_fighters",
    ]
    units: Annotated[int, about("The attacker's battle units or squadrons.", ge=1, le=MOST_UNITS)]
    moves: Count
    target: Annotated[int, about("The defender's battle units.", ge=1, le=MOST_UNITS)]
    ship: Annotated[bool, about("Whether the target is a ship, for victory points.")]
    placement: list[int]
    stop_after: Count
    dice: list[int]


@strict
class PointLuck(Common, CardKeys, total=False):
    kind: Literal["point_luck"]


@strict
class OddsKeys(TypedDict, total=False):
    then: Annotated[list[AnySide], about("Further attacks on what is left of the defence.", max_length=10)]
    counter: Annotated[AnySide, about("An attack on the units that took the territory.")]
    sample: Annotated[int, about("Estimate from this many battles instead of solving.", ge=1, le=1_000_000)]


@strict
class Odds(Common, Settings, Armies, OddsKeys, total=False):
    kind: Literal["odds"]


@strict
class AnyScenario(Common, Settings, Armies, Played, RaidKeys, CardKeys, OddsKeys, total=False):
    """The keys of every kind: what `defaults` may hold."""

    kind: Literal["battle", "raid", "point_luck", "odds"]


KINDS: dict[str, type] = {"battle": Battle, "raid": Raid, "point_luck": PointLuck, "odds": Odds}


@strict
class PowerEntry(TypedDict):
    ipc: Annotated[int, Field(ge=0)]
    rebuilding: list[str]


@strict
class LedgerEntry(TypedDict):
    what: str
    before: dict[str, PowerEntry]


@strict
class LedgerFile(TypedDict):
    format: int
    edition: EditionKey
    powers: dict[str, PowerEntry]
    entries: list[LedgerEntry]
    entry_count: int
