"""Saving a scenario, or a fight as its scenario and answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from luckless.files.armies.forms import side_of
from luckless.files.editions import edition_key
from luckless.files.formats.encoding import FORMAT
from luckless.files.formats.write import write_data
from luckless.rules.forces.setup import Setup
from luckless.rules.house_rules import rules_for
from luckless.rules.protocol import ATTACKER, ROLES


def scenario_of(setup: Setup, name: str | None = None) -> dict[str, Any]:
    """Every setting is written out, so that no group's settings file can change the result."""
    kind = "raid" if setup.raid else "battle"
    spec: dict[str, Any] = {"format": FORMAT, **({"name": name} if name else {})}
    spec |= {"kind": kind, "edition": edition_key(setup.edition), "luck": setup.luck}
    spec["house_rules"] = {rule: getattr(setup.house_rules, rule) for rule in rules_for(kind)}
    if setup.raid:
        raider = setup.armies[ATTACKER]
        keys = {"bombers": sum(raider.units.values()), **setup.raid._asdict(), "aa": bool(setup.guns)}
        keys |= {"repair": raider.orders.repair, "cash": raider.cash}
        return spec | {key: value for key, value in keys.items() if value is not None}
    return spec | {role: side_of(setup.edition, army) for role, army in zip(ROLES, setup.armies, strict=True)}


def save_fight(
    path: Path,
    setup: Setup,
    name: str | None,
    answers: Sequence[str] = (),
    dice: Sequence[int] = (),
    seed: int | None = None,
    unfinished: bool = False,
) -> None:
    played = {"answers": list(answers), "dice": list(dice), "unfinished": unfinished}
    spec = scenario_of(setup, name) | {key: value for key, value in played.items() if value}
    if seed is not None and setup.luck != "none":
        spec["seed"] = seed
    write_data(path, spec)
