"""Standing orders: what a side does when nobody is asked. Each is declared here, and only here."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

from luckless.rules.counts import NOTHING, Counts
from luckless.rules.editions.edition import Edition
from luckless.rules.editions.unit import Unit
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES

MOST_FLOWN_OVER = 20
MOST_KEPT = 10_000
THE_REST = "the rest"  # in an order of loss: all that it does not name


def count_in(entry: str) -> tuple[int | None, str]:
    """Split an entry of an order of loss, such as '3 infantry', into its count (or None) and its name."""
    count, _, name = entry.partition(" ")
    return (int(count), name) if name and count.isascii() and count.isdigit() else (None, entry)


@lru_cache(maxsize=256)
def _has_counts(order_of_loss: tuple[str, ...]) -> bool:
    return any(count_in(entry)[0] for entry in order_of_loss)


class Key(NamedTuple):
    """A key of a side. Its flag, schema, menu entry, saved form and printed command follow from this."""

    meaning: str  # for the schema and the help
    said: str | Callable[[Any, Edition], str] = ""  # beside the army in a report; {} stands for the value
    side: int | None = None  # if only one side has it
    least: int = 0
    most: int | None = None
    help: str = ""  # where the meaning would not do for a flag
    menu: str = ""  # its label, if the menu offers it
    needs: Callable[[Unit], bool] | None = None  # it matters only to a side that has such a unit
    breaks_off: bool = False
    counts_rounds: bool = False
    only_at_sea: bool = False  # so in an invasion, it is meant for the fleet
    written: Callable[[Any, Edition], str] | None = None  # spells a value that is no plain data, as it is typed
    kind: Any = None  # this and the default are taken from the field
    default: Any = None

    @property
    def is_a_number(self) -> bool:
        return self.kind in (int, int | None)

    @property
    def description(self) -> str:
        return self.meaning if self.side is None else f"{ROLES[self.side].title()}: {self.meaning}"

    def matters_to(self, units: Iterable[Unit]) -> bool:
        return self.needs is None or any(map(self.needs, units))


def keys_of(record: Any) -> dict[str, Key]:
    """The keys declared on a record's fields, and on those of a record within it."""
    keys = {}
    for name, hint in get_type_hints(record, include_extras=True).items():
        if get_origin(hint) is Annotated:
            declared = get_args(hint)
            keys[name] = declared[1]._replace(kind=declared[0], default=record._field_defaults[name])
        elif hasattr(hint, "_fields"):
            keys |= keys_of(hint)
    return keys


def _ground(unit: Unit) -> bool:
    return unit.kind == "ground"


class Own(NamedTuple):
    """All that an order to break off may look at. Not the enemy: the odds solver judges each side by itself."""

    units: list[tuple[Unit, int]]  # those still in the battle, cargo apart
    at_sea: bool


class Orders(NamedTuple):
    order_of_loss: Annotated[tuple[str, ...], Key(
        "Units to lose first, perhaps with counts; the rest follow cheapest first.", "loses {} first",
        help="What to lose first, as in 'ftr, inf' or '3 inf, art, inf'.", menu="lose first",
    )] = ()  # fmt: skip
    keep_land: Annotated[bool, Key(
        "lose the last ground unit last.", "keeps a ground unit to the last", ATTACKER, menu="keep a ground unit",
        needs=_ground,
    )] = False  # fmt: skip
    keep_land_units: Annotated[int, Key(
        "lose the last so many ground units last.", "keeps {} of its ground units to the last", ATTACKER,
        most=MOST_KEPT, menu="ground units to keep", needs=_ground,
    )] = 0  # fmt: skip
    break_off_after: Annotated[int | None, Key(
        "break off after this round.", "breaks off after round {}", ATTACKER, least=1, menu="break off after round",
        breaks_off=True, counts_rounds=True,
    )] = None  # fmt: skip
    break_off_at: Annotated[int | None, Key(
        "break off with this many units or fewer.",
        lambda units, _: f"breaks off at {units:,} {'unit' if units == 1 else 'units'} left", ATTACKER, least=1,
        menu="break off at units left", breaks_off=True,
    )] = None  # fmt: skip
    save_air: Annotated[bool, Key(
        "break off once the ground units are gone.", "breaks off once its ground units are gone", ATTACKER,
        menu="save the aircraft", needs=_ground, breaks_off=True,
    )] = False  # fmt: skip
    save_transports: Annotated[bool, Key(
        "break off once only transports are left.", "breaks off once only transports are left", ATTACKER,
        menu="save the transports", needs=lambda unit: unit.transport, breaks_off=True, only_at_sea=True,
    )] = False  # fmt: skip
    break_off_best: Annotated[bool, Key(
        "break off whenever that gives the best mean trade, with the territory's value.", "breaks off when that pays",
        ATTACKER, menu="break off when that pays", breaks_off=True,
    )] = False  # fmt: skip
    break_off_below: Annotated[int | None, Key(
        "break off when the chance of the capture is below so many per cent.", "breaks off below a chance of {}%",
        ATTACKER, least=1, most=100, menu="break off below per cent", breaks_off=True,
    )] = None  # fmt: skip
    best_play: Annotated[bool, Key(
        "Make every choice as well as it can be made.", "on best play", menu="best play",
    )] = False  # fmt: skip
    spare_carriers: Annotated[bool, Key(
        "Lose other units before a two-hit carrier takes its first hit.", "spares its carriers",
        menu="spare the carriers", needs=lambda unit: unit.deck > 0 and unit.hits > 1, only_at_sea=True,
    )] = False  # fmt: skip
    lose_stranded: Annotated[bool, Key(
        "Count aircraft that are left without a deck as lost.", "loses aircraft that are left without a deck",
        menu="no island for aircraft", needs=lambda unit: unit.needs_deck, only_at_sea=True,
    )] = False  # fmt: skip
    amphibious: Annotated[bool, Key("this is a landing.", side=ATTACKER, menu="come from the sea", needs=_ground)] = (
        False
    )
    ignore_subs: Annotated[bool, Key(
        "an invasion's fleet sails past submarines and transports.", "ignores submarines and transports", ATTACKER,
        menu="ignore the enemy's submarines and transports", only_at_sea=True,
    )] = False  # fmt: skip
    overland: Annotated[Counts, Key(
        "those of the units that walk in beside a landing.", "{} overland", ATTACKER,
    )] = NOTHING  # fmt: skip
    fly_over: Annotated[int, Key(
        "AA guns that its aircraft fly over on the way.",
        lambda guns, _: f"flies over {guns} AA {'gun' if guns == 1 else 'guns'}", ATTACKER, most=MOST_FLOWN_OVER,
        menu="guns flown over", needs=lambda unit: unit.kind == "air",
    )] = 0  # fmt: skip
    withdraw_subs_after: Annotated[int | None, Key(
        "Submarines leave after this round.",
        lambda rounds, _: f"submarines leave {f'after round {rounds}' if rounds else 'as soon as they may'}",
        menu="subs leave after round", needs=lambda unit: unit.submarine, counts_rounds=True, only_at_sea=True,
    )] = None  # fmt: skip
    concede: Annotated[bool, Key(
        "the answer to a break-off.", "concedes if the attacker breaks off", DEFENDER, menu="concede a break-off",
    )] = False  # fmt: skip
    repair: Annotated[bool, Key(
        "False sacrifices damaged units.", "sacrifices damaged units",
        help="Pay for damaged units (the default), or sacrifice them.", menu="pay for repairs",
    )] = True  # fmt: skip

    @property
    def kept_for_last(self) -> int:
        """The number of ground units that are lost last."""
        return max(self.keep_land, self.keep_land_units)

    @property
    def has_counts(self) -> bool:
        return _has_counts(self.order_of_loss)

    @property
    def may_break_off(self) -> bool:
        return self is not NO_ORDERS and any(_TO_BREAK_OFF(self))

    @property
    def looks_at_its_units(self) -> bool:
        """Whether `has_had_enough` can ever say yes."""
        return self is not NO_ORDERS and any(_BY_ITS_UNITS(self))

    @property
    def looks_ahead(self) -> bool:
        """Whether it breaks off by what the battle has yet to bring. The engine cannot: play/tactics does."""
        return self.break_off_best or self.break_off_below is not None

    def has_had_enough(self, own: Own) -> bool:
        """Tell whether an order to break off applies to these units. The one that counts rounds is judged apart."""
        if self.save_air and not own.at_sea and not any(_ground(unit) for unit, _ in own.units):
            return True
        if self.save_transports and all(unit.transport for unit, _ in own.units):
            return True
        return self.break_off_at is not None and sum(count for _, count in own.units) <= self.break_off_at


NO_ORDERS = Orders()
ORDERS = keys_of(Orders)
COUNTING_ROUNDS = {name: key for name, key in ORDERS.items() if key.counts_rounds}
_BREAKING_OFF = [name for name, key in ORDERS.items() if key.breaks_off]
_TO_BREAK_OFF = attrgetter(*_BREAKING_OFF)
_BY_ITS_UNITS = attrgetter(*set(_BREAKING_OFF) - {*COUNTING_ROUNDS, "break_off_best", "break_off_below"})
