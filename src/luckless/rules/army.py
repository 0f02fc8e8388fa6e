"""What the players bring to a battle: an army with its standing orders, and the house rules."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

ATTACKER, DEFENDER = 0, 1
ROLES = ("attacker", "defender")
MOST_UNITS = 10_000

Counts = Mapping[str, int]
NOTHING: Counts = MappingProxyType({})
Luck = Literal["none", "low", "dice"]


class Army(NamedTuple):
    """One side. The fields are the keys of a side in a scenario."""

    units: Counts = NOTHING
    cargo: Counts = NOTHING
    name: str = ""
    order_of_loss: tuple[str, ...] = ()
    keep_land: bool = False
    break_off_after: int | None = None
    break_off_at: int | None = None
    save_air: bool = False
    amphibious: bool = False
    overland: Counts = NOTHING
    withdraw_subs_after: int | None = None
    concede: bool = False
    repair: bool = True
    cash: int | None = None
    damage: Counts = NOTHING
    first_hits: Counts = NOTHING

    @property
    def may_break_off(self) -> bool:
        return self.save_air or self.break_off_after is not None or self.break_off_at is not None


class HouseRules(NamedTuple):
    aa_reduction: Literal["sixth", "six"] = "sixth"
    finish_off: bool = False
    raid_counts: Literal["sent", "effective"] = "sent"
    hit: Literal["section", "one"] = "section"

    def flipped(self, rule: str) -> "HouseRules":
        """The same rules with the other setting of one."""
        first, second = SETTINGS[rule]
        return HouseRules(**{**self._asdict(), rule: second if getattr(self, rule) == first else first})


SETTINGS: Mapping[str, tuple[str, str] | tuple[bool, bool]] = {
    "aa_reduction": ("sixth", "six"),
    "finish_off": (False, True),
    "raid_counts": ("sent", "effective"),
    "hit": ("section", "one"),
}


def added(*armies: Counts) -> dict[str, int]:
    total: dict[str, int] = {}
    for counts in armies:
        for name, count in counts.items():
            total[name] = total.get(name, 0) + count
    return {name: count for name, count in total.items() if count}


def without(counts: Counts, taken: Counts) -> dict[str, int]:
    return {name: left for name, count in counts.items() if (left := count - taken.get(name, 0)) > 0}
