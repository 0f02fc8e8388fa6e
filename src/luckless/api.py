"""The library's one function."""

from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any, cast

from luckless.pipeline.building import scenario_from
from luckless.pipeline.checking import checked_scenario
from luckless.pipeline.resolving import resolve_scenario
from luckless.report.json.types import Result


def resolve(scenario: Mapping[str, Any]) -> Result:
    """Resolve one scenario, given with the keys of a scenario file, to what `--json` would print.

    Raises `BadInput` if it cannot be used. No settings file is read.
    """
    return cast(Result, resolve_scenario(scenario_from(checked_scenario(_plain(scenario)))).data)


def _plain(value: object) -> object:
    """Return a value as a file would give it. Other libraries' numbers and arrays, and paths, become plain ones."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, PathLike):
        return fspath(value)
    if callable(to_list := getattr(value, "tolist", None)):  # as numpy's arrays and single numbers have
        value = to_list()
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value
