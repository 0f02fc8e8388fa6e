"""An edition: its units, their traits and a few switches, built from a data file."""

import os
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from luckless.errors import BadInput, either, inside, quoted, rewording, suggestion
from luckless.rules.editions.unit import KINDS, ON_REQUEST, Unit, check_traits, frozen, unit_from

DEFAULT_EDITION = "classic"
NO_BOARD = "none"


class Switches(NamedTuple):
    first_strike: Literal["attacker", "both"]
    subs_fire_together: bool
    air_needs_destroyer: bool
    submerge: Literal["after_round", "before_round"]
    bombard_cap: bool
    bombard_victims_fire: bool
    landing_retreat: Literal["none", "aircraft", "aircraft_and_overland"]
    bars_a_landing: Literal["any_ship", "surface_warship"]
    escort_past_subs: bool  # a fleet needs a warship to ignore a submarine
    aa_fires_at_flights: bool
    aa_shots_per_gun: int  # 0: one gun fires at every aircraft
    aa_by_type: bool
    aa_casualty: bool
    roomy_transports: bool
    ships_mend: bool
    raid_hits: Literal["cash", "factory"]
    raid_cap: Literal["none", "value_per_bomber", "twice_value"]
    air_battle: Literal["none", "together", "attacker_first"] = "none"
    kamikaze: bool = False
    scramble: int = 0  # aircraft from each base


class Facility(NamedTuple):
    """A target of raids."""

    most_damage: int
    out_at: int = 0  # the damage that puts a base out of action


class StartingPower(NamedTuple):
    side: str
    cash: int
    income: int


@dataclass(frozen=True, slots=True, eq=False)
class Edition:
    name: str
    title: str
    units: Mapping[str, Unit]
    switches: Switches
    data: Mapping[str, Any]  # with `extends` worked in, so that a saved fight can carry it whole
    built_in: bool = False
    box: str = ""  # another box that has this one's battles, but not its powers or its board
    renamed_powers: Mapping[str, str] = field(default_factory=dict)  # by our name, what a group's `starts` call each

    @property
    def starts(self) -> dict[str, dict[str, StartingPower]]:
        """Each scenario of the box, with its powers in turn order. The first is the usual one."""
        return {
            name: {power: StartingPower(**{"income": entry["cash"], **entry}) for power, entry in powers.items()}
            for name, powers in self.data.get("starts", {}).items()
        }

    @property
    def has_a_board(self) -> bool:
        return bool(self.starts) and (self.data["board"] != NO_BOARD or "places" in self.data)

    @property
    def technology(self) -> Mapping[str, Mapping[str, Mapping[str, Any]]]:
        """Each technology, with the traits that it gives to some units. One that changes none has no bearing here."""
        return self.data.get("technology", {})  # type: ignore[no-any-return]

    @property
    def facilities(self) -> dict[str, Facility]:
        return {name: Facility(**entry) for name, entry in self.data.get("facilities", {}).items()}

    @property
    def unfollowed(self) -> Mapping[str, Sequence[str]]:
        """The options of a map that bar all its fights of a sort: land, sea or raids."""
        return self.data.get("unfollowed", {})  # type: ignore[no-any-return]

    @property
    def notes(self) -> Sequence[str]:
        """Sentences on what else a map has that is not followed, and bars no fight."""
        return self.data.get("notes", ())  # type: ignore[no-any-return]

    def with_tech(self, tech: Iterable[str]) -> "Edition":
        """Return the edition as a power with this technology plays it. Units keep their names."""
        return _with_tech(self, frozenset(tech)) if tech else self

    def cost(self, counts: Mapping[str, int]) -> int:
        return sum(self.units[name].cost * count for name, count in counts.items())

    def spell(self, units: Mapping[str, int], cargo: Mapping[str, int] | str = "", short: bool = False) -> str:
        """An army in words that read back as the same army."""
        listed = [unit for unit in self.units.values() if units.get(unit.name)]
        parts = [f"{units[u.name]} {u.short}" if short else u.counted(units[u.name]) for u in listed]
        if cargo:
            holders = [i for i, u in enumerate(listed) if u.transport] or [i for i, u in enumerate(listed) if u.carries]
            for i in holders[-1:]:
                parts[i] += f" ({cargo if isinstance(cargo, str) else self.spell(cargo, short=short)})"
        return ", ".join(parts) or "none"

    def plays_like(self, other: "Edition") -> bool:
        """Tell whether two editions have the same rules. Nicknames and buildings, which may be added, do not count."""

        def rules(edition: Edition) -> tuple[object, ...]:
            units = (unit for unit in edition.units.values() if unit.kind != "building")
            # These switches change no result that an old copy, which lacks them, could give.
            switches = edition.switches._replace(escort_past_subs=False, **Switches._field_defaults)
            return edition.name, switches, {astuple(replace(unit, nicknames=(), **ON_REQUEST)) for unit in units}

        return self is other or rules(self) == rules(other)

    def fights(self, unit: Unit) -> bool:
        """Whether the unit stands in the line of battle and can be a casualty."""
        return self.switches.aa_casualty if unit.kind == "gun" else unit.kind != "building"


@lru_cache(maxsize=256)
def _with_tech(edition: Edition, tech: frozenset[str]) -> Edition:
    for name in sorted(tech - edition.technology.keys()):
        if not edition.technology:
            raise BadInput(f"{edition.title} has no technology. Leave it out.", "tech")
        raise BadInput(
            f"{edition.title} has no technology {quoted(name)}. {suggestion(name, edition.technology)}", "tech"
        )
    units = dict(edition.units)
    for name in (name for name in edition.technology if name in tech):
        units |= {unit: _improved(edition, units[unit], name) for unit in edition.technology[name]}
    return replace(edition, units=units)


@lru_cache(maxsize=1024)
def _improved(edition: Edition, unit: Unit, technology: str) -> Unit:
    """Return one object for all powers that have it, so that their units line up as one stack."""
    return replace(unit, **frozen(edition.technology[technology][unit.name]))


def _data_files() -> Iterator[tuple[str, str]]:
    folder = os.path.dirname(__file__)
    for name, ending in map(os.path.splitext, os.listdir(folder)):
        if ending == ".toml":
            with open(os.path.join(folder, name + ending), encoding="utf-8") as file:
                yield name, file.read()


@cache
def _data_of(name: str) -> dict[str, Any]:
    return {**tomllib.loads(_TEXTS[name]), "name": name}


def _generation(name: str) -> int:
    return 1 + _generation(_HEADS[name]["extends"]) if "extends" in _HEADS[name] else 0


_TEXTS = dict(_data_files())
# The keys above each file's first table. To save start-up time, the rest is parsed only when it is used.
_HEADS = {name: tomllib.loads(text.partition("\n[")[0]) for name, text in _TEXTS.items()}
BUILT_IN = tuple(sorted(_HEADS, key=lambda name: (_generation(name), name)))  # each after the one that it extends
BOARDS = tuple(name for name in BUILT_IN if _HEADS[name].get("board") == name)  # the editions with one of their own

OTHER_NAMES = {other: name for name in BUILT_IN for other in _HEADS[name].get("also_called", ())}
OTHER_BOXES = {box: name for name in BUILT_IN for box in _HEADS[name].get("same_battles", ())}


@cache
def built_in(name: str) -> Edition:
    if name in OTHER_BOXES:
        whole = built_in(OTHER_BOXES[name])
        data = {**_but(whole.data, ["starts"]), "board": NO_BOARD}
        return replace(whole, title=name.title(), data=data, box=name)
    if name not in BUILT_IN:
        raise BadInput(f"there is no edition '{name}'. {suggestion(name, BUILT_IN)}")
    return from_data(_data_of(name), is_built_in=True)


_NO_BASE: Mapping[str, Any] = {"switches": {}, "units": {}}


def from_data(data: Mapping[str, Any], is_built_in: bool = False) -> Edition:
    """Build an edition from well-typed data, laid over the edition that it extends."""
    with inside("extends"):
        base = built_in(data["extends"]).data if "extends" in data else _NO_BASE
    switches = {**base["switches"], **data.get("switches", {})}
    # A group's edition may be older than these switches. It then plays like the box that it resembles.
    is_early = switches.get("submerge") == "after_round"
    switches.setdefault("subs_fire_together", is_early and switches.get("first_strike") == "both")
    switches.setdefault("bars_a_landing", "any_ship" if is_early else "surface_warship")
    switches.setdefault("escort_past_subs", switches.get("ships_mend") is False)
    switches.setdefault("aa_fires_at_flights", is_early)
    for switch in Switches._fields:
        if switch not in switches and switch not in Switches._field_defaults:
            raise BadInput(f"{switch} is missing. Set it, or add 'extends: classic'.", "switches")
    entries, technology = _inherited(base, data.get("without", ()))
    technology |= data.get("technology", {})
    for name, entry in data.get("units", {}).items():
        entries[name] = {**entries.get(name, {}), **entry}
    units = sorted((unit_from(*item) for item in entries.items()), key=lambda unit: KINDS.index(unit.kind))
    for unit in units:
        check_traits(unit, entries)
    name, title = data["name"], data.get("title", data["name"])
    whole = {"name": name, "title": title, "switches": switches, "units": entries}
    whole |= _board_and_starts(data, base)
    parts = {"technology": technology, "facilities": {**base.get("facilities", {}), **data.get("facilities", {})}}
    parts |= {key: data[key] for key in ("unfollowed", "notes") if key in data}
    whole |= {key: part for key, part in parts.items() if part}
    edition = Edition(name, title, {u.name: u for u in units}, Switches(**switches), whole, is_built_in)
    if not is_built_in:
        _check_technology(edition)
    return edition


def _inherited(base: Mapping[str, Any], dropped: Collection[str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the units and the technology of the edition that is extended, without those that are dropped."""
    units, technology = base["units"], base.get("technology", {})
    for name in set(dropped) - {*units, *technology, "technology"}:
        raise BadInput(
            f"nothing called {quoted(name)} is inherited. {suggestion(name, [*units, *technology])}", "without"
        )
    technology = {} if "technology" in dropped else technology
    kept = {name: _but(changes, dropped) for name, changes in _but(technology, dropped).items()}
    return _but(units, dropped), kept


def _but(entries: Mapping[str, Any], dropped: Collection[str]) -> dict[str, Any]:
    return {name: entry for name, entry in entries.items() if name not in dropped}


def _check_technology(edition: Edition) -> None:
    for name, changes in edition.technology.items():
        with inside("technology", name):
            for unit in changes.keys() - edition.units.keys():
                raise BadInput(f"there is no unit {quoted(unit)}. {suggestion(unit, edition.units)}", unit)
            with rewording(lambda error: BadInput(error.why, *error.path[1:])):
                for unit in changes:
                    check_traits(edition.with_tech([name]).units[unit], edition.units)


def _board_and_starts(data: Mapping[str, Any], base: Mapping[str, Any]) -> dict[str, Any]:
    """Return an edition's `board`, `starts` and `places`. The board is only named here, and read when it is needed."""
    starts = data.get("starts", (_data_of(data["board"]) if data.get("board") in _TEXTS else base).get("starts"))
    # A stored copy may be older than boards, and does not say what it extended. Each box has starts of its own.
    boxes = (name for name in BOARDS if _data_of(name)["starts"] == starts and "places" not in data)
    board = data.get("board") or base.get("board") or next(boxes, NO_BOARD)
    if board not in (*BOARDS, NO_BOARD):
        raise BadInput(f"there is no board {quoted(board)}. {suggestion(board, (*BOARDS, NO_BOARD))}", "board")
    keys = {"starts": starts, "board": board, "places": data.get("places")}
    return {key: value for key, value in keys.items() if value}


def lacking(edition: Edition, switch: str, rule: str) -> str:
    """Say that the edition has no such rule, and which ones do."""
    others = either([name for name in BUILT_IN if getattr(built_in(name).switches, switch)])
    return f"{edition.title} has no {rule}. Leave this out, or use the edition {others}."
