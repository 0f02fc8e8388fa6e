"""Saving a scenario, or a fight as its scenario and answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from luckless.errors import inside
from luckless.files.armies.forms import side_of
from luckless.files.editions import edition_key
from luckless.files.expect import tidied
from luckless.files.formats.write import write_data
from luckless.files.merging import SIDES
from luckless.files.models import SCENARIO_FORMAT
from luckless.rules.forces.setup import Setup
from luckless.rules.house_rules import rules_for
from luckless.rules.operation.invasion import FLEETS, armies_of, last_battle
from luckless.rules.protocol import ATTACKER, ROLES
from luckless.rules.turn import Stakes
from luckless.scenario import TOLERANCE, Scenario


def scenario_of(setup: Setup, name: str | None = None) -> dict[str, Any]:
    """Every setting is written out, so that neither a group's settings file nor a new default can change the result."""
    kind = "raid" if setup.raid else "battle"
    spec: dict[str, Any] = {"format": SCENARIO_FORMAT, **({"name": name} if name else {})}
    spec |= {"kind": kind, "edition": edition_key(setup.edition), "luck": setup.luck}
    spec["house_rules"] = {rule: getattr(setup.house_rules, rule) for rule in rules_for(kind)}
    if setup.raid:
        raider = setup.armies[ATTACKER]
        keys = {"bombers": sum(raider.units.values()), **setup.raid._asdict(), "aa": bool(setup.guns)}
        keys |= {"repair": raider.orders.repair, "cash": raider.cash, "fly_over": raider.orders.fly_over or None}
        return spec | {key: value for key, value in keys.items() if value is not None}
    last = last_battle(setup)
    for key, army in zip(SIDES if setup.invasion else ROLES, armies_of(setup), strict=True):
        battle, role = setup if key in FLEETS else last, SIDES.index(key) % 2
        order = battle.order_of_loss(role) if battle.at_sea or key in ROLES else army.orders.order_of_loss
        spec[key] = side_of(setup.edition, army.with_keys(order_of_loss=tuple(order)))
    return spec


def save_fight(
    path: Path,
    scenario: Scenario,
    answers: Sequence[str] = (),
    dice: Sequence[int] = (),
    seed: int | None = None,
    unfinished: bool = False,
) -> None:
    setup = scenario.subject
    assert isinstance(setup, Setup)
    played = {"answers": list(answers), "dice": list(dice), "unfinished": unfinished}
    spec = scenario_of(setup, scenario.name) | {key: value for key, value in played.items() if value}
    if seed is not None and setup.luck != "none":
        spec["seed"] = seed
    spec |= {key: value for key, value in scenario.stakes._asdict().items() if value != Stakes._field_defaults[key]}
    if scenario.note is not None:
        spec["note"] = scenario.note
    if scenario.expect is not None:
        with inside("expect"):
            spec["expect"] = tidied(scenario.expect)
    if scenario.tolerance != TOLERANCE:
        spec["tolerance"] = scenario.tolerance
    write_data(path, spec)
