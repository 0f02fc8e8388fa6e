"""Laying one scenario over another: flags over a file, a file over its defaults and the group's settings."""

from collections.abc import Iterable, Mapping
from typing import Any

from luckless.files.armies.forms import long_form
from luckless.rules.editions.edition import Edition
from luckless.rules.operation.invasion import FLEETS
from luckless.rules.protocol import ROLES

Spec = dict[str, Any]
SIDES = (*FLEETS, *ROLES)  # in the order of an invasion's armies
_ROLLS = ("dice", "hits")


def picked(spec: Mapping[str, Any], *keys: str) -> Spec:
    """Return those of the keys that are there, with their values."""
    return {key: spec[key] for key in keys if key in spec}


def merged(base: Mapping[str, Any], over: Mapping[str, Any]) -> Spec:
    """Return `base` with `over` laid over it. The sides, the house rules and `expect` are merged key by key."""
    spec = {**base, **over}
    for key in base.keys() & over.keys():
        if key in SIDES and not any(isinstance(each[key], list) for each in (base, over)):  # a split lists its fleets
            spec[key] = long_form(base[key]) | long_form(over[key])
        elif key in ("house_rules", "expect"):
            spec[key] = base[key] | over[key]
    return spec


def overridden(spec: Spec, flags: Spec) -> Spec:
    """Lay flags over a file's scenario. If they change the rolls or the luck, its dice and answers are dropped."""
    other_luck = flags.get("luck") not in (None, spec.get("luck", "none")) and spec["kind"] != "point_luck"
    if other_luck or flags.keys() & _ROLLS or ("seed" in flags and spec.keys() & _ROLLS):
        played = "seed", *_ROLLS, "answers", "unfinished", "unproven"
        spec = {key: value for key, value in spec.items() if key not in played}
    return merged(spec, flags)


def as_kind(spec: Spec, kind: str) -> Spec:
    """Return the same forces as another kind of scenario, without the keys that fit only the first kind."""
    if kind == spec["kind"]:
        return spec
    unfit = (
        "expect",
        "unfinished",
        "unproven",
        *(("seed", *_ROLLS, "answers", "luck") if kind == "plan_losses" else ()),
    )
    return {key: value for key, value in spec.items() if key not in unfit} | {"kind": kind}


def with_settings(spec: Spec, settings: Mapping[str, Any], keys: Iterable[str]) -> tuple[Spec, tuple[str, ...]]:
    """Fill in those `keys` and house rules that the scenario leaves open from the group's settings, and say which."""
    used = []
    for key in keys:
        if key in settings and key not in spec:
            value = settings[key]
            spec = {**spec, key: value}
        elif key in settings.get("house_rules", ()) and key not in spec.get("house_rules", ()):
            value = settings["house_rules"][key]
            spec = merged(spec, {"house_rules": {key: value}})
        else:
            continue
        used.append(f"{key}: {value.name if isinstance(value, Edition) else str(value).lower()}")
    return spec, tuple(used)
