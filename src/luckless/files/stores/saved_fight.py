"""Saving a scenario, or a fight as its scenario and answers."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from luckless.errors import inside
from luckless.files.armies.forms import side_of
from luckless.files.editions import edition_key
from luckless.files.formats.read import tidied
from luckless.files.formats.write import write_data
from luckless.files.keys import SCENARIO_FORMAT
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Setup, StageKind
from luckless.rules.house_rules import rules_for
from luckless.rules.operation.operation import Operation
from luckless.rules.operation.raid import usual_bomber
from luckless.rules.protocol import ATTACKER, DEFENDER, Aim
from luckless.rules.turn import Stakes
from luckless.scenario import TOLERANCE, Scenario


def _spec_of(operation: Operation, name: str | None) -> dict[str, Any]:
    """Return a fight's keys with every setting stated, so that no settings file or new default can change it."""
    edition, house_rules, luck = operation.rules
    kind = "raid" if operation.last.kind == StageKind.RAID else "battle"
    spec: dict[str, Any] = {"format": SCENARIO_FORMAT, **({"name": name} if name else {})}
    spec |= {"kind": kind, "edition": edition_key(edition), "luck": luck}
    spec["house_rules"] = {rule: getattr(house_rules, rule) for rule in rules_for(kind)}
    if kind == "raid":
        return spec | {key: value for key, value in _raid_keys(operation.last).items() if value is not None}
    for number, (key, army) in enumerate(operation.armies.items()):
        if stage := operation.stage_of(key):
            army = army.with_keys(order_of_loss=tuple(stage.order_of_loss(number % 2)))
        spec[key] = side_of(edition, army)
    if threat := operation.last.armies[ATTACKER].threat:
        spec["threat"] = side_of(edition, threat.army)
    if operation.aim != Aim.CAPTURE:
        spec["aim"] = operation.aim.value
    return spec


def _raid_keys(raid: Setup) -> dict[str, Any]:
    """Return the keys of a raid. Plain bombers are written as their number."""
    raiders = raid.armies[ATTACKER]
    keys: dict[str, Any] = {
        "repair": raiders.orders.repair,
        "cash": raiders.cash,
        "fly_over": raiders.orders.fly_over or None,
    }
    if (victim := raid.armies[DEFENDER]).units:
        keys["interceptors"] = side_of(raid.edition, victim)
    else:
        keys["victim_tech"] = list(victim.all_tech) or None
    raiders = raiders.with_keys(repair=True, cash=None, fly_over=0)
    is_plain = raiders == Army({usual_bomber(raid.edition).name: raiders.size})
    return {"bombers": raiders.size if is_plain else side_of(raid.edition, raiders), **raid.target._asdict(), **keys}


def save_fight(
    path: Path,
    scenario: Scenario,
    answers: Sequence[str] = (),
    rolls: Mapping[str, list[int]] | None = None,
    seed: int | None = None,
    unfinished: bool = False,
) -> None:
    """Write a fight. Its `rolls` are under their keys, as a tape gives them."""
    operation = scenario.subject
    assert isinstance(operation, Operation)
    played = {"answers": list(answers), **(rolls or {}), "unfinished": unfinished, "unproven": scenario.unproven}
    spec = _spec_of(operation, scenario.name) | {key: value for key, value in played.items() if value}
    if seed is not None and operation.rules.luck != "none":
        spec["seed"] = seed
    usual = Stakes()
    if scenario.site:
        place = scenario.site.place
        spec |= {"at": place.name} | ({} if scenario.start is None else {"start": scenario.start})
        usual = usual if spec["kind"] == "raid" else place.stakes
    spec |= {key: value for key, value in scenario.stakes._asdict().items() if value != getattr(usual, key)}
    if scenario.note is not None:
        spec["note"] = scenario.note
    if scenario.expect is not None:
        with inside("expect"):
            spec["expect"] = tidied(scenario.expect)
    if scenario.tolerance != TOLERANCE:
        spec["tolerance"] = scenario.tolerance
    write_data(path, spec)
