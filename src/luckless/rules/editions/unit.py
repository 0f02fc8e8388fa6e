"""A type of unit: its price, values and traits, and which traits go together."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields
from functools import lru_cache
from typing import Any, Literal, get_args

from luckless.errors import BadInput, suggestion

UnitKind = Literal["ground", "air", "sea", "gun", "building"]
KINDS = get_args(UnitKind)


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    name: str
    kind: UnitKind
    cost: int
    label: str
    plural: str
    short: str
    attack: int = 0
    defence: int = 0
    names: tuple[str, ...] = ()
    nicknames: tuple[str, ...] = ()
    hits: int = 1
    cargo: Literal["small", "large", "never"] = "never"
    supported_by: tuple[str, ...] = ()
    defender_loses_before: str = ""
    lost_last: bool = False
    transport: bool = False
    submarine: bool = False
    destroyer: bool = False
    bombards: int = 0
    deck: int = 0
    needs_deck: bool = False
    raids: bool = False
    raid_bonus: int = 0
    attack_dice: int = 1  # in a raid too
    defence_dice: int = 1
    best_die: bool = False  # of its two dice, only the better counts
    lifts: int = 1  # so many of the units that it supports
    first_supported_by: tuple[str, ...] = ()  # which spares its usual supporters for others
    aa_value: int = 1  # of a gun
    evades_aa: bool = False
    landing_bonus: int = 0  # to its attack, if it came from the sea
    carries: tuple[str, ...] = ()  # a warship may have one of these aboard
    raids_bases: bool = False  # though not factories
    air_attack: int = 0  # in a raid's air battle. One that has this and does not raid may escort
    air_defence: int = 0  # one that has this may intercept
    scrambles: bool = False
    unfollowed: tuple[str, ...] = ()  # options of a map that bar it from every fight
    unfollowed_in_raids: tuple[str, ...] = ()
    unfollowed_with_cargo: tuple[str, ...] = ()

    @property
    def defenceless(self) -> bool:
        return not self.attack and not self.defence

    @property
    def defends_at_sea(self) -> bool:
        return self.kind == "sea" or self.needs_deck

    @property
    def is_a_surface_warship(self) -> bool:
        return self.kind == "sea" and not (self.submarine or self.transport or self.defenceless)

    @property
    def has_a_hold(self) -> bool:
        return self.transport or bool(self.carries)

    @property
    def escorts(self) -> bool:
        return bool(self.air_attack) and not (self.raids or self.raids_bases)

    def counted(self, count: int) -> str:
        return f"{count} {self.label if count == 1 else self.plural}"


# These only let a unit join what needs a key of its own. They change no other fight, and stored copies may lack them.
ON_REQUEST: Mapping[str, Any] = {
    "raids_bases": False,
    "air_attack": 0,
    "air_defence": 0,
    "scrambles": False,
    "carries": (),
    "unfollowed_in_raids": (),
    "unfollowed_with_cargo": (),
}


def unusual_traits(unit: Unit) -> dict[str, Any]:
    """Return the traits in which a unit is not ordinary. Its kind, cost and names are not traits."""
    traits = (each for each in fields(Unit) if each.default is not MISSING and each.name not in ("names", "nicknames"))
    return {each.name: value for each in traits if (value := getattr(unit, each.name)) != each.default}


@lru_cache(maxsize=256)
def traits_of(unit: Unit) -> frozenset[str]:
    """Return the names of the traits that bear on a battle."""
    return frozenset(unusual_traits(unit).keys() - ON_REQUEST.keys())


def frozen(entry: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}


def unit_from(name: str, entry: Mapping[str, Any]) -> Unit:
    needed = ["kind", "cost"]
    if entry.get("kind") in ("ground", "air", "sea"):
        needed += ["attack", "defence"]
    for key in needed:
        if key not in entry:
            raise BadInput(f"a new unit needs its {key}. Add it, or check the unit's name.", "units", name)
    label = entry.get("label", name.replace("_", " "))
    keys: dict[str, Any] = {"label": label, "plural": f"{label}s", "short": name}
    return Unit(name=name, **keys | frozen(entry))


_TRAIT_KINDS: dict[str, tuple[UnitKind, ...]] = {
    **dict.fromkeys(("attack", "defence"), ("ground", "air", "sea")),
    **dict.fromkeys(("transport", "submarine", "destroyer", "bombards", "deck", "lost_last", "carries"), ("sea",)),
    "landing_bonus": ("ground",),
    **dict.fromkeys(
        ("needs_deck", "raids", "evades_aa", "raids_bases", "air_attack", "air_defence", "scrambles"), ("air",)
    ),
}


def check_traits(unit: Unit, known: Mapping[str, object]) -> None:
    def refuse(why: str, key: str) -> BadInput:
        return BadInput(why, "units", unit.name, key)

    for trait, kinds in _TRAIT_KINDS.items():
        if getattr(unit, trait) and unit.kind not in kinds:
            raise refuse(f"this is not a trait of a unit of kind {unit.kind}. Remove it.", trait)
    if unit.hits > 1 and (unit.kind != "sea" or unit.submarine or unit.transport or unit.lost_last):
        raise refuse("only a surface warship can take two hits. Set hits to 1.", "hits")
    if unit.cargo != "never" and unit.kind not in ("ground", "gun"):
        raise refuse("only ground units and guns can be cargo. Remove it.", "cargo")
    if unit.best_die and max(unit.attack_dice, unit.defence_dice) != 2:
        raise refuse("this is the better of two dice. Give the unit two, or remove it.", "best_die")
    for key in ("supported_by", "first_supported_by", "defender_loses_before", "carries"):
        named = getattr(unit, key)
        for other in [named] if isinstance(named, str) else named:
            if other and other not in known:
                raise refuse(f"there is no unit '{other}'. {suggestion(other, known)}", key)
