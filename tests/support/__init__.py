import sys
from pathlib import Path
from typing import get_args

from luckless import resolve

ROOT = Path(__file__).parent.parent.parent
CASES = ROOT / "tests" / "cases"
COMMAND = [sys.executable, "-m", "luckless"]


def battle(attacker, defender, **keys):
    return resolve({"attacker": attacker, "defender": defender, **keys})


def odds(attacker, defender, **keys):
    return battle(attacker, defender, kind="odds", **keys)


def dealt(result, role="attacker"):
    return [played[role]["dealt"] for played in result["rounds"]]


def keys_in(model):
    return get_args(model)[0].__annotations__
