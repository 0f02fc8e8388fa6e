"""The library's one function."""

from collections.abc import Mapping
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
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value
