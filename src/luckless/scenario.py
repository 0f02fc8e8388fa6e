"""A checked scenario, ready to be resolved."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Setup
from luckless.rules.point_luck.card import Attack
from luckless.rules.protocol import Faces
from luckless.rules.turn import Stakes

TOLERANCE = 1e-9


class Campaign(NamedTuple):
    """A question for the odds solver."""

    setups: tuple[Setup, ...]  # the first battle, once for each kind of luck
    then: tuple[Army, ...] = ()
    counters: tuple[Army, ...] = ()
    sample: int | None = None
    reinforcements: tuple[Army, ...] = ()  # for each later battle: the waves, then the counter-attacks
    relief: Army | None = None  # for whichever side holds the place after the first battle


class Scenario(NamedTuple):
    name: str | None
    kind: str
    subject: Setup | Attack | Campaign
    seed: int | None = None
    dice: Faces | None = None
    answers: tuple[str, ...] = ()
    unfinished: bool = False
    expect: Mapping[str, Any] | None = None
    tolerance: float = TOLERANCE
    stakes: Stakes = Stakes()
    note: str | None = None
    notices: tuple[str, ...] = ()  # what its reader should be told
    from_settings: tuple[str, ...] = ()  # what the group's settings file decided
