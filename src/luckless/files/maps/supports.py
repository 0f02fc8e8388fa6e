"""A map's supports. The engine knows one sort: each supporter lifts some attacking friends by 1."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from luckless.files.maps.allowed import SUPPORT_OPTIONS
from luckless.files.maps.draft import Draft, MapUnit
from luckless.files.maps.game_file import Options, check_count
from luckless.files.maps.prices import Prices

MOST_LIFTED = 10
_MOST_SUPPORTS = 5000
_PLAIN = {"faction": "allied", "side": "offence", "dice": "strength", "bonus": "1"}
_ARTILLERY = "artillery:"  # the bonus of the options for artillery; no bonusType can have this name


class Support(NamedTuple):
    name: str
    giver: MapUnit
    takers: frozenset[MapUnit]
    bonus: str  # a unit takes each bonus once
    lifts: int
    doubled_by_technology: bool
    unfollowed: tuple[str, ...] = ()  # its options that the engine has nothing for


class Supports(NamedTuple):
    followed: list[Support]
    dormant: dict[str, Support]  # by name: nobody has them until a trigger says so


def read_supports(draft: Draft, prices: Prices, powers: Collection[str]) -> Supports:
    """Follow each support that the engine can. Without its giver, any other is absent, so only that is refused."""
    found, supports = list(_of_artillery(draft)), Supports([], {})
    check_count(attachments := draft.file.attachments("UnitSupport"), _MOST_SUPPORTS, "supports")
    for options in attachments:
        if options.owner in draft.units and options.whole("bonus") and options.whole("number"):
            support, players = _support(draft, options), set(options.names("players"))
            owners = prices.owners[options.owner].intersection(powers) or set(powers)
            if not players:
                supports.dormant[support.name] = support
            else:
                found.append(support if players >= owners else support._replace(unfollowed=("players",)))
    by_bonus: dict[str, list[Support]] = {}
    for support in (it for it in found if it.takers):
        unfollowed = support.unfollowed or (() if _fits(support, supports.followed) else ("bonusType",))
        for option in unfollowed:
            support.giver.refuse(f"support: {option}")
        if not unfollowed:
            supports.followed.append(support)
            by_bonus.setdefault(support.bonus, []).append(support)
    for alike in by_bonus.values():
        for taker in alike[0].takers:
            taker.give(supported_by=[it.giver.name for it in alike])
    for support in supports.followed:
        support.giver.give(lifts=support.lifts if support.lifts > 1 else 0)
    return supports


def _fits(new: Support, followed: list[Support]) -> bool:
    """Tell whether the engine can count this beside the others.

    It lifts no unit twice, and keeps one tally for all the units that have the same supporters.
    """
    givers = {new.giver} | {old.giver for old in followed if old.bonus == new.bonus}
    for old in followed:
        if old.bonus == new.bonus and (old.takers != new.takers or old.giver is new.giver):
            return False
        if old.bonus != new.bonus and not old.takers.isdisjoint(new.takers):
            return False
        if old.giver is new.giver and (old.lifts, old.doubled_by_technology) != (new.lifts, new.doubled_by_technology):
            return False
    others = {old.bonus for old in followed if old.giver is new.giver}
    return all({old.giver for old in followed if old.bonus == bonus} != givers for bonus in others)


def _of_artillery(draft: Draft) -> Iterator[Support]:
    fighting = list(draft.of_kind("ground", "air", "sea"))
    takers = frozenset(unit for unit in fighting if unit.options.truth("artillerySupportable"))
    for unit in fighting:
        if unit.options.truth("artillery") and (lifts := unit.options.whole("unitSupportCount", 1)):
            unfollowed = () if 0 < lifts <= MOST_LIFTED else ("unitSupportCount",)
            yield Support("", unit, takers, _ARTILLERY, lifts, True, unfollowed)


def _support(draft: Draft, options: Options) -> Support:
    unfollowed = [option for option, value in _PLAIN.items() if options.text(option).lower() != value]
    unfollowed += [option for option in options.settings if option not in SUPPORT_OPTIONS]
    count, _, bonus = options.text("bonusType").rpartition(":")
    unfollowed += ["bonusType"] if count not in ("", "1") else []
    unfollowed += [] if 0 < options.whole("number") <= MOST_LIFTED else ["number"]
    takers = frozenset(draft.units[name] for name in options.names("unitType") if name in draft.units)
    giver, is_doubled = draft.units[options.owner], options.truth("impArtTech")
    return Support(options.name, giver, takers, bonus, options.whole("number"), is_doubled, tuple(unfollowed))
