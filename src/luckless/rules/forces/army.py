"""One side of a battle: its units, the state that they are in, and its standing orders."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from luckless.errors import BadInput, either
from luckless.rules.counts import NOTHING, Counts, added
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.kamikaze import Strike, spelt_strikes
from luckless.rules.forces.quoting import written
from luckless.rules.orders import NO_ORDERS, ORDERS, Key, Orders, keys_of
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES, Aim

HIT = 6  # the DP that destroy a unit
MOST_UNITS = 10_000
MOST_IPC = 10**9
FORCES = ("units", "cargo", "owners")  # the keys of a side that say who is there
_TREASURY = "The treasury. A bill beyond it is a sacrifice."
_OWNERS = "Each power's units, and perhaps its cash."
_TECH = "The technology of all its owners, with dice or Low Luck."
_HIT_ONCE = "Two-hit ships that have already taken one hit."


def _damaged(damage: Counts, edition: Edition) -> str:
    return ", ".join(f"{edition.units[name].label} starts with {dp} DP" for name, dp in damage.items())


def united(*techs: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({name for tech in techs for name in tech}))


def tech_in_words(tech: Iterable[str]) -> str:
    return either([name.replace("_", " ") for name in tech], "and")


def _with_tech(tech: tuple[str, ...], edition: Edition) -> str:
    return f"with {tech_in_words(tech)}"


class Share(NamedTuple):
    """One power's part of a side. Units that name no owner are the share of the power "", which comes first."""

    power: str
    units: Counts = NOTHING
    cargo: Counts = NOTHING  # its own, whoever carries it
    first_hits: Counts = NOTHING
    overland: Counts = NOTHING
    cash: int | None = None  # without it, the side's
    carrier: str | None = None  # the ally whose transports carry its cargo
    tech: tuple[str, ...] = ()


def spelt_aircraft(shares: Sequence[Share], edition: Edition) -> str:
    """Write the aircraft of a scramble in shorthand."""
    owners = (f"{written(edition, share.power)}: " if share.power else "" for share in shares)
    return (
        "; ".join(owner + edition.spell(it.units, short=True) for owner, it in zip(owners, shares, strict=True))
        or "none"
    )


@dataclass(frozen=True, eq=False)
class Threat:
    """An enemy army that may attack whatever has taken the place. It is hashed by its identity, for caches."""

    army: "Army"


class Army(NamedTuple):
    units: Annotated[Counts, Key("Shorthand, a mapping of unit to count, or the path of a roster.")] = NOTHING
    cargo: Annotated[Counts, Key("What the transports carry.")] = NOTHING
    name: Annotated[str, Key("A label for this side.")] = ""
    orders: Orders = NO_ORDERS
    cash: Annotated[int | None, Key(_TREASURY, "{} IPC in cash", most=MOST_IPC)] = None
    damage: Annotated[Counts, Key("Starting DP, by unit type.", _damaged, help="Starting DP, as in inf=2.")] = NOTHING
    first_hits: Annotated[Counts, Key(_HIT_ONCE, "{} already hit once")] = NOTHING
    owners: Annotated[tuple[Share, ...], Key(_OWNERS, help="As in '{uk: {units: 2 ftr, cash: 3}}'.")] = ()
    tech: Annotated[tuple[str, ...], Key(_TECH, _with_tech, help="Its technology, as in 'jets, radar'.")] = ()
    riders: Annotated[Counts, Key("Warships that each carry one unit of the cargo.", "cargo aboard {}")] = NOTHING
    kamikaze: Annotated[tuple[Strike, ...], Key(
        "tokens for each ship, as in '2 on bb, 1 on cv'.", "kamikaze: {}", DEFENDER, only_at_sea=True,
        written=spelt_strikes,
    )] = ()  # fmt: skip
    scramble: Annotated[tuple[Share, ...], Key(
        "aircraft at other bases that may scramble.", "may scramble {}", DEFENDER, only_at_sea=True,
        written=spelt_aircraft,
    )] = ()  # fmt: skip
    scramble_own: Annotated[int, Key(
        "how many of the invaded territory's own may.", "may scramble {} of its own", DEFENDER, only_at_sea=True,
    )] = 0  # fmt: skip
    scrambled: Annotated[tuple[Share, ...] | None, Key(
        "those that do scramble. By default, what is best for it.", "scrambles {}", DEFENDER, only_at_sea=True,
        written=spelt_aircraft,
    )] = None  # fmt: skip
    onlookers: Counts = NOTHING  # allies' units that were listed, but do not fight
    holds_fire: bool = False  # its warships only put troops ashore
    prize: int = 0  # the territory's value, which `break_off_best` weighs
    aim: Aim = Aim.CAPTURE  # an attacker's holds for both sides
    threat: Threat | None = None  # to an attacker

    @property
    def size(self) -> int:
        """What counts towards the limit of units: cargo too."""
        return sum(self.units.values()) + sum(self.cargo.values())

    @property
    def all_tech(self) -> tuple[str, ...]:
        """The technology that any of its owners has."""
        return united(self.tech, *[share.tech for share in self.owners]) if self.owners else self.tech

    @property
    def has_yet_to_scramble(self) -> bool:
        return self.scrambled is None and bool(self.scramble or self.scramble_own)

    @property
    def visitors(self) -> Counts:
        """The aircraft that scramble to its side. They are not among its `units`."""
        return added(*(share.units for share in self.scrambled)) if self.scrambled else NOTHING

    def with_keys(self, **keys: Any) -> "Army":
        """The same army with other values for some keys of a side, standing orders among them."""
        if orders := {name: keys.pop(name) for name in list(keys) if name in ORDERS}:
            keys["orders"] = self.orders._replace(**orders)
        return self._replace(**keys)

    def check_is_plain(self, fix: str = "Leave that out.") -> None:
        """Refuse an army that cannot serve as a pool, which is a plain list of units."""
        for key in ("cargo", "damage", "first_hits", "overland"):
            if self.cargo if key == "cargo" else key in self.keys_set():
                raise BadInput(f"a pool is a plain list of units, without {key.replace('_', ' ')}. {fix}", "from")

    def keys_set(self) -> dict[str, Any]:
        """Return the keys that are not at their defaults, with their values. Units, cargo and owners are left out."""
        values = self._asdict() | self.orders._asdict()
        return {
            name: values[name] for name, key in SIDE_KEYS.items() if values[name] != key.default and name not in FORCES
        }


SIDE_KEYS = keys_of(Army)


def sided_keys() -> list[tuple[int, str, Key]]:
    """List each key of each side as (role, name, key): one-sided keys, then the attacker's, then the defender's."""
    both = [(role, name, key) for role in (ATTACKER, DEFENDER) for name, key in SIDE_KEYS.items() if key.side is None]
    return [(key.side, name, key) for name, key in SIDE_KEYS.items() if key.side is not None] + both


# Keys that are spent in a side's first battle at sea.
SPENT_AT_SEA: dict[str, Any] = {"kamikaze": (), "scramble": (), "scramble_own": 0, "scrambled": None}


def check_key(name: str, value: Any, role: int) -> None:
    side = SIDE_KEYS[name].side
    if value and side not in (None, role):
        raise BadInput(f"only the {ROLES[1 - role]} has this order. Move it there, or remove it.", name)
    for unit, dp in value.items() if name == "damage" else ():
        if dp >= HIT:
            raise BadInput(f"{dp} DP would destroy the {unit}. Use 1 to {HIT - 1}.", name)
