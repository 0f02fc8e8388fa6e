"""Opening a battle from a file that states no format, and so may have been written for version 0.1.0."""

from contextlib import suppress
from typing import Any

from luckless.errors import BadInput
from luckless.files.armies.forms import long_form
from luckless.files.merging import Spec
from luckless.files.scenarios.battles import ScenarioReader
from luckless.kinds.battle import tape_for
from luckless.kinds.kind import Origin, ScenarioKind
from luckless.play.fight import fight
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import set_up
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ROLES
from luckless.scenario import Campaign, Scenario

UNSTATED_FORMAT = 0  # stands under 'format' in a scenario whose file has no such key

# What a battle and its sides could hold in format 1, and what a command adds when it plans the order of loss.
_KEYS = {"format", "$schema", "kind", "name", "note", "edition", "luck", "house_rules", "expect", "tolerance", *ROLES}
_KEYS |= {"seed", "dice", "answers", "unfinished", "then", "counter", "sample", "side"}
_SIDE_KEYS = {"name", "units", "cargo", "order_of_loss", "keep_land", "break_off_after", "break_off_at", "save_air"}
_SIDE_KEYS |= {"amphibious", "overland", "withdraw_subs_after", "concede", "repair", "cash", "damage", "first_hits"}


def build_scenario(kind: ScenarioKind[Any, Any], spec: Spec, origin: Origin) -> Scenario:
    """Build a scenario. One from a file that only version 0.1.0 would run is read as that did, with a notice."""
    if spec.get("format") not in (UNSTATED_FORMAT, 1):
        return kind.build(spec, origin)
    try:
        scenario = kind.build(spec, origin)
    except BadInput:
        if older := _as_format_1(kind, spec, origin):
            return older
        raise
    is_in_doubt = not spec.keys().isdisjoint(("dice", "answers", "then", "counter")) and _fits_format_1(spec)
    return (is_in_doubt and not _runs(scenario) and _as_format_1(kind, spec, origin)) or scenario


def _fits_format_1(spec: Spec) -> bool:
    """Tell whether a scenario is a battle that uses no key from a later version."""
    has_old_sides = all(role in spec and long_form(spec[role]).keys() <= _SIDE_KEYS for role in ROLES)
    return has_old_sides and spec.keys() <= _KEYS


def _as_format_1(kind: ScenarioKind[Any, Any], spec: Spec, origin: Origin) -> Scenario | None:
    """Return the scenario as format 1 means it, or None if that is refused too."""
    from luckless.files.scenarios.format_1 import READ_AS_FORMAT_1, upgraded

    if not _fits_format_1(spec):
        return None
    with suppress(BadInput):
        reader = ScenarioReader(spec, origin.folder)
        spec, notices = upgraded(spec, reader.rules, *reader.sides(), keeps_its_place=True)
        scenario = kind.build(spec | {"format": UNSTATED_FORMAT}, origin)
        if _runs(scenario) and (notices or scenario.answers):
            return scenario._replace(notices=(*(notices or [READ_AS_FORMAT_1]), *scenario.notices))
    return None


def _runs(scenario: Scenario) -> bool:
    """Tell whether a scenario is free of the faults that show only once it is fought: in dice, answers or waves."""
    subject = scenario.subject
    try:
        if isinstance(subject, Operation) and (scenario.dice or scenario.answers):
            fight(subject, tape_for(scenario), scenario.answers)
        elif isinstance(subject, Campaign):
            for army in (*subject.then, *subject.counters):
                set_up(subject.rules.edition, army, Army(), at_sea=subject.operations[0].last.at_sea)
    except BadInput:
        return False
    return True
