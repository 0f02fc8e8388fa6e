"""The `targets` of a split, which give in one place what its other keys list target by target."""

from typing import Any

from luckless.errors import BadInput
from luckless.files.armies.forms import long_form
from luckless.files.merging import Spec
from luckless.rules.operation.invasion import FLEETS

NAMES, VALUES = "target names", "target values"  # lists that only `targets` and flags can give
# Each key of a target: the list that it goes to, and what stands there for a target without it.
_LISTS: dict[str, tuple[str, Any]] = {
    "against": ("against", ""),
    "at": ("at", ""),
    "reach": ("reach", "all"),
    **{key: (key, "none") for key in ("threat", *FLEETS)},
    "name": (NAMES, ""),
    "territory_value": (VALUES, None),
}


def as_lists(targets: list[Spec]) -> Spec:
    """Return the keys that say the same as these targets."""
    whole = []
    for target in targets:
        if "scramble" in target:
            defenders = long_form(target["against"]) if "against" in target else {}
            target = target | {"against": {"scramble": target["scramble"]} | defenders}
        whole.append(target | ({"name": str(target["name"])} if "name" in target else {}))
    given = {key: entry for key, entry in _LISTS.items() if any(key in target for target in whole)}
    return {name: [target.get(key, otherwise) for target in whole] for key, (name, otherwise) in given.items()}


def without_targets(spec: Spec) -> Spec:
    for key in (key for key, _ in _LISTS.values() if key in spec):
        raise BadInput("beside targets, each target has this itself. Move it there.", key)
    for number, target in enumerate(spec["targets"]):
        if not target.keys() & {"against", "at"}:
            why = "a target needs its defenders or its place. Add 'against: 3 inf', or 'at' and a name."
            raise BadInput(why, "targets", number)
    return {key: value for key, value in spec.items() if key != "targets"} | as_lists(spec["targets"])


def within_targets(error: BadInput) -> BadInput:
    """Return an error about an entry of one of the lists as one about that target's key."""
    match error.path:
        case ("against", int(number), "scramble", *within):
            return BadInput(error.why, "targets", number, "scramble", *within, where=error.where)
        case (str(key), int(number), *within) if key in _LISTS:
            return BadInput(error.why, "targets", number, key, *within, where=error.where)
    return BadInput(error.why, "targets", where=error.where) if error.path == ("against",) else error
