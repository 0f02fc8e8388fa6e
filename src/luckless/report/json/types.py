"""The types of results, for programs. docs/scenarios.md says what each field means."""

from enum import Enum, auto
from typing import Annotated, Any, Literal, NotRequired, TypedDict, TypeVar


class KeyedBy(Enum):
    """What the keys of a mapping are, where they vary from result to result. --get, `expect` and Tab follow this."""

    ARMY = auto()  # units that make up one army, so `expect` must name them all; a 0 is left out
    UNIT = auto()  # a 0 is left out
    NUMBER = auto()  # a chance of 0 is left out
    POWER = auto()
    HOUSE_RULE = auto()
    OUTCOME = auto()
    LUCK = auto()


_Value = TypeVar("_Value")
CountsData = Annotated[dict[str, int], KeyedBy.ARMY]
MeanCounts = Annotated[dict[str, float], KeyedBy.ARMY]
ByUnit = Annotated[dict[str, _Value], KeyedBy.UNIT]
ByPower = Annotated[dict[str, _Value], KeyedBy.POWER]
ByLuck = Annotated[dict[str, _Value], KeyedBy.LUCK]
ChancesData = Annotated[dict[str, float], KeyedBy.NUMBER]
RulesUsed = Annotated[dict[str, str | bool], KeyedBy.HOUSE_RULE]


class _Head(TypedDict):
    name: str | None
    format: int
    at: NotRequired[str]
    last_seen: NotRequired[str]
    seed: NotRequired[int]
    from_settings: NotRequired[list[str]]
    notices: NotRequired[list[str]]
    unfinished: NotRequired[bool]
    mismatches: NotRequired[list[dict[str, Any]]]


class Repair(TypedDict):
    unit: str
    damage: int
    action: Literal["repair", "rebuild", "sacrifice"]
    cost: int


class Owned(TypedDict):
    survivors: CountsData
    rebuilding: CountsData
    lost: CountsData
    repairs: list[Repair]
    ipc_lost: int
    first_hits: NotRequired[CountsData]


class SideData(Owned):
    by_owner: NotRequired[ByPower[Owned]]
    army: NotRequired[str]


class RoundSide(TypedDict):
    dealt: int
    lost: CountsData
    carryover: CountsData
    ineffective: list[str]
    hits: NotRequired[int]
    rolls: NotRequired[list[int]]


class RoundData(TypedDict):
    number: int
    attacker: RoundSide
    defender: RoundSide


class AaFire(TypedDict):
    shots: int
    lost: CountsData
    rolls: list[int]


class _FightData(_Head):
    edition: str
    luck: str
    house_rules: RulesUsed
    aa: NotRequired[AaFire]
    attacker: SideData


class BattleData(_FightData):
    kind: Literal["battle"]
    outcome: str
    captured: bool
    rounds: list[RoundData]
    defender: SideData


class Total(TypedDict):
    attacker_ipc_lost: float
    defender_ipc_lost: float


class DepartureData(TypedDict):
    round: int
    side: str
    chosen: str
    usual: str
    decides: bool
    gain: float | None
    chance: NotRequired[float]


class ThreatData(TypedDict):
    strikes_back: bool
    gain: float


class BattleResult(BattleData):
    net: NotRequired[float]
    threat: NotRequired[ThreatData]
    scrambled: NotRequired[CountsData]
    answers: NotRequired[list[str]]
    departures: NotRequired[list[DepartureData]]
    proven: NotRequired[bool]
    sea: NotRequired[BattleData | None]
    total: NotRequired[Total]


class RaidResult(_FightData):
    kind: Literal["raid"]
    ipc_damage: int
    defender: SideData
    disabled: NotRequired[bool]
    rolls: NotRequired[list[int]]


class PointLuckResult(_Head):
    kind: Literal["point_luck"]
    card_used: bool
    house_rules: RulesUsed
    attacks: int
    row: int | None
    placement: list[int]
    rolls: list[int]
    automatic_hits: int
    destroyed: int
    remaining: int
    attacks_left: int
    victory_points: int | None
    odds: list[float]


class OwnedOdds(TypedDict):
    ipc_lost: float
    survivors: MeanCounts
    units_left: ChancesData


class SideOddsData(OwnedOdds):
    power: int
    hit_points: int
    sunk: NotRequired[ByUnit[float]]
    by_owner: NotRequired[ByPower[OwnedOdds]]


class Trade(TypedDict):
    mean: float
    deviation: float
    chances: ChancesData


class StandingData(Total):
    fought: float
    held: float
    attacker_survivors: MeanCounts
    defender_survivors: MeanCounts


class LikelyData(TypedDict):
    attacker: ByUnit[int]
    defender: ByUnit[int]
    chance: float


class BattleOdds(TypedDict):
    luck: str
    outcomes: Annotated[dict[str, float], KeyedBy.OUTCOME]
    captured: float
    attacker: SideOddsData
    defender: SideOddsData
    orders_of_loss: dict[str, list[str]]
    trade: Trade
    mean_rounds: float
    left_if_taken: MeanCounts
    likeliest: list[LikelyData]
    cleared: NotRequired[float]


class ScrambleData(TypedDict):
    units: CountsData
    chance: float
    trade: float
    net: NotRequired[float]


class ThreatOdds(TypedDict):
    strikes_back: float
    gain: float


class BracketData(TypedDict):
    of: Literal["chance", "net"]
    low: float
    high: float


class ForecastData(BattleOdds):
    net: NotRequired[float]
    threat: NotRequired[ThreatOdds]
    bracket: NotRequired[BracketData]
    scrambled: NotRequired[CountsData]
    scrambles: NotRequired[list[ScrambleData]]
    sea: NotRequired[BattleOdds | None]
    landed: NotRequired[float]
    total: NotRequired[Total]
    error_bound: float
    proven: NotRequired[bool]
    break_off: NotRequired[list[dict[str, list[int]]]]
    waves: NotRequired[list[StandingData]]
    counter: NotRequired[StandingData]
    counters: NotRequired[list[StandingData]]
    sample: NotRequired[int]
    margin: NotRequired[float]


class OutcomeData(TypedDict):
    trade: int | None
    captured: bool


class PostedData(OutcomeData):
    power: str
    enemy: str | None
    result: str | None
    luck: float | None
    rank: float | None


class LoggedData(PostedData):
    mean: float
    deviation: float
    luckless: OutcomeData
    assumed: list[str]
    played_with: str


class LeftOutData(_Head):
    """A fight in a turn summary that is not judged."""

    kind: Literal["left_out"]
    left_out: str
    logged: PostedData


class _OddsData(_Head):
    edition: str
    armies: dict[str, str | list[str]]
    logged: NotRequired[LoggedData]


class OddsResult(_OddsData, ForecastData):
    kind: Literal["odds"]
    by_luck: NotRequired[ByLuck[ForecastData]]


class Raider(TypedDict):
    ipc_lost: float


class RaidOddsData(TypedDict):
    luck: str
    ipc_damage: float
    attacker: Raider
    defender: Raider
    disabled: NotRequired[float]
    intercepting_gains: NotRequired[float]
    damage: ChancesData
    bombers_lost: ChancesData
    trade: Trade


class RaidOddsResult(_OddsData, RaidOddsData):
    kind: Literal["raid_odds"]
    by_luck: NotRequired[ByLuck[RaidOddsData]]


class _FoughtData(TypedDict):
    result: BattleResult | OddsResult | None
    orders_of_loss: dict[str, list[str]] | None
    command: str | None
    chance: NotRequired[float | None]
    net: NotRequired[float]


class _PlanData(_Head):
    edition: str
    luck: str
    found: bool
    proven: bool


class _ForceData(TypedDict):
    force: CountsData | None
    cost: int | None


class _CheckedData(_ForceData, _FoughtData):
    sure: NotRequired[bool | None]
    beaten_by: NotRequired[list[str] | None]
    sure_force: NotRequired[CountsData | None]
    sure_cost: NotRequired[int | None]
    sure_proven: NotRequired[bool]


class Alternative(_ForceData):
    ipc_lost: int


class Price(_ForceData):
    wanted: float
    chance: float | None


class PlanAttackResult(_PlanData, _CheckedData):
    kind: Literal["plan_attack"]
    home: NotRequired[CountsData]
    alternatives: NotRequired[list[Alternative]]
    chances: NotRequired[list[Price]]
    add: NotRequired[CountsData | None]
    add_cost: NotRequired[int | None]


class PlanDefenceResult(_PlanData, _CheckedData):
    kind: Literal["plan_defence"]


class PlannedBattle(_CheckedData):
    against: ByUnit[int]
    name: NotRequired[str]
    at: NotRequired[str]
    last_seen: NotRequired[str]


class PlanSplitResult(_PlanData):
    kind: Literal["plan_split"]
    taken: int
    cost: int
    ipc_lost: float
    home: CountsData
    battles: list[PlannedBattle]
    net: NotRequired[float]
    sure: NotRequired[bool | None]
    chance: NotRequired[float]


class PlanStrafeResult(_PlanData, _ForceData, _FoughtData):
    kind: Literal["plan_strafe"]
    home: NotRequired[CountsData]
    trade: NotRequired[float]
    break_off_after: NotRequired[int]
    defender_concedes: NotRequired[bool]
    trade_if_held: NotRequired[int]
    trade_if_conceded: NotRequired[int]


class ByDefault(TypedDict):
    trade: float
    outcome: NotRequired[str]
    captured: NotRequired[bool]
    chance: NotRequired[float]


class PlanLossesResult(_PlanData, _FoughtData):
    kind: Literal["plan_losses"]
    side: str
    order_of_loss: list[str]
    keep_land: bool
    gain: float
    default: ByDefault


PlanResult = PlanAttackResult | PlanDefenceResult | PlanSplitResult | PlanStrafeResult | PlanLossesResult

Result = BattleResult | RaidResult | PointLuckResult | OddsResult | RaidOddsResult | PlanResult


class PowerData(TypedDict):
    ipc: int
    rebuilding: CountsData
    income: NotRequired[int | None]
    side: NotRequired[str | None]
    limit: NotRequired[int | None]
    ipc_lost: NotRequired[int]
    capital_held_by: NotRequired[str | None]
    tech: NotRequired[list[str]]


class GameData(_Head):
    kind: Literal["game"]
    edition: str
    powers: ByPower[PowerData]
    entries: list[str]
    round: int | None
    turn: str | None
    order: list[str] | None
    luck: str | None
    house_rules: RulesUsed | None
    start: str | None
    by_round: list[dict[str, Any]]


class PlaceData(TypedDict):
    name: str
    kind: Literal["place"]
    format: int
    edition: str
    value: int
    owner: str | None
    units: CountsData
    at_sea: bool
    army: str | None
    last_seen: str | None
    first_owner: str | None
    capital: str | None
