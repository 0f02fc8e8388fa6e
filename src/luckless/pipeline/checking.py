"""Checking a scenario against the keys of its kind."""

from functools import cache, partial
from typing import Any

from luckless.errors import BadInput, inside, quoted
from luckless.files import values
from luckless.files.armies.versus import battle_in
from luckless.files.checking import checked, choice, record
from luckless.files.keys import ANY_KEYS, KEYS_OF_KIND, SCENARIO_FORMAT
from luckless.files.merging import Spec, merged
from luckless.files.models import misplaced_ruling, models_of
from luckless.pipeline.older_files import UNSTATED_FORMAT
from luckless.rules.forces.army import SIDE_KEYS

EXAMPLE = "One looks like '3 inf vs 2 inf', or: {attacker: 3 inf, defender: 2 inf}"


@cache
def model_of(name: str) -> Any:
    models = models_of(KEYS_OF_KIND[name]) | {"kind": choice(name)}
    return record(name.title().replace("_", ""), models, partial(_stray, name), newest=SCENARIO_FORMAT)


@cache
def model_of_defaults() -> Any:
    models = models_of(ANY_KEYS) | {"kind": choice(*KEYS_OF_KIND)}
    doc = "The keys of every kind: what `defaults` may hold."
    return record("AnyScenario", models, misplaced_ruling, doc=doc, newest=SCENARIO_FORMAT)


def _stray(kind: str, key: str) -> str | None:
    if key in SIDE_KEYS and "attacker" in KEYS_OF_KIND[kind]:
        return "Put it under attacker or defender, beside 'units'."
    others = (f"It belongs to 'kind: {other}'." for other in KEYS_OF_KIND if key in KEYS_OF_KIND[other])
    return misplaced_ruling(key) or next(others, None)


def checked_scenario(data: object, defaults: Spec | None = None) -> Spec:
    """Check a scenario, and lay it over its file's `defaults`. These are None for one that comes from no file."""
    if isinstance(data, BadInput):
        raise data
    may_be_old = defaults is not None and isinstance(data, dict)  # version 0.1.0 read no line of 'A vs B'
    if isinstance(data, str):
        data = battle_in(data) or data
    if not isinstance(data, dict):
        raise BadInput(f"{quoted(data)} is not a scenario. {EXAMPLE}")
    kind = data.get("kind")
    if not isinstance(kind, str) or kind not in KEYS_OF_KIND:
        kind = _kind(data, defaults)
    spec: Spec = checked(model_of(kind), data)
    if defaults:
        spec = merged({key: value for key, value in defaults.items() if key in KEYS_OF_KIND[kind]}, spec)
    spec["kind"] = kind
    if may_be_old:
        spec.setdefault("format", UNSTATED_FORMAT)
    return spec


def _kind(data: dict[Any, Any], defaults: Spec | None) -> str:
    for key, value in data.items():
        if isinstance(key, str) and key.strip().lower() == "kind" and value not in (None, ""):
            with inside("kind"):
                return values.choice(value, list(KEYS_OF_KIND))
    return str(defaults.get("kind", "battle")) if defaults else "battle"
