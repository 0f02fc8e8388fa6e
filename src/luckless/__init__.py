"""Axis & Allies battles without dice.

The names in `__all__` are the public API. Every submodule is private and may change.
"""

from typing import TYPE_CHECKING, Any

__version__ = "0.3.0"
__all__ = ["BadInput", "BattleResult", "OddsResult", "PlanResult", "PointLuckResult", "RaidResult", "Result", "resolve"]
__all__ += ["RaidOddsResult"]

if TYPE_CHECKING:
    from luckless.api import resolve
    from luckless.errors import BadInput
    from luckless.report.json.types import (
        BattleResult,
        OddsResult,
        PlanResult,
        PointLuckResult,
        RaidOddsResult,
        RaidResult,
        Result,
    )
else:

    def __getattr__(name: str) -> Any:
        """Load a public name on its first use, so that the command starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module 'luckless' has no attribute {name!r}")
        from importlib import import_module

        module = {"resolve": "api", "BadInput": "errors"}.get(name, "report.json.types")
        return getattr(import_module(f"luckless.{module}"), name)
