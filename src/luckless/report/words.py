"""Phrases that several reports share."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from luckless.errors import flag_for
from luckless.report.page import Line, Page
from luckless.rules import aftermath
from luckless.rules.counts import Counts, added
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import SIDE_KEYS, Army
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ROLES
from luckless.scenario import Campaign, Scenario

LUCK = {"none": "luckless", "low": "Low Luck", "dice": "dice"}
OUTCOMES = {outcome: outcome.replace("_", " ") for outcome in aftermath.OUTCOMES}
SAVE_TRANSPORTS = flag_for("save_transports")


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(edition: Edition, counts: Counts, nothing: str = "nothing") -> str:
    return edition.spell(counts) if counts else nothing


def orders(edition: Edition, army: Army) -> Iterator[str]:
    """The standing orders, and all else about the army that is not as usual."""
    for name, value in army.keys_set().items():
        said = SIDE_KEYS[name].said
        if callable(said):
            yield said(value, edition)
        elif said and isinstance(value, tuple):
            yield said.format(
                ", ".join(edition.units[unit].plural if unit in edition.units else unit for unit in value)
            )
        elif said:
            yield said.format(edition.spell(value) if isinstance(value, Mapping) else value)


def army_line(edition: Edition, army: Army, lead: str) -> Line:
    text = edition.spell(army.units, army.cargo)
    if army.units:
        text += f" ({edition.cost(added(army.units, army.cargo))} IPC)"
    return Line("; ".join([f"{army.name}: {text}" if army.name else text, *orders(edition, army)]), lead=lead.ljust(10))


def forces(scenario: Scenario) -> str:
    """Who fought whom, in a few words."""
    subject = scenario.subject.setups[0] if isinstance(scenario.subject, Campaign) else scenario.subject
    if not isinstance(subject, Setup):
        return f"{subject.attack.replace('_', ' ')} {subject.units} vs {subject.target}" if subject.card_used else ""
    armies = [subject.edition.spell(army.units, army.cargo, short=True) for army in subject.armies]
    return f"{armies[0]}{' vs 1 aa' if subject.guns else ''}" if subject.raid else " vs ".join(armies)


def losses_line(setup: Setup, role: int, lead: str = "") -> Page:
    """The order of loss as it is really used: with first hits, loads, and any unit that is kept for last."""
    stacks = (stack for stack, health in zip(setup.lineups[role].stacks, setup.health[role], strict=True) if health)
    order = [label for label, _ in groupby(stack.label for stack in stacks)]
    return [Line(f"order of loss: {', '.join(order)}", "dim", lead.ljust(10))] if order else []


def settings_line(used: Sequence[str]) -> Page:
    return [Line(f"From luckless.yaml: {', '.join(used)}")] if used else []


def title(scenario: Scenario | None, what: str) -> Page:
    page: Page = [Line(scenario.name, "bold")] if scenario and scenario.name else []
    return [*page, Line(what, "bold"), *settings_line(scenario.from_settings if scenario else ())]


def heading(scenario: Scenario | None, setup: Setup, luck: str = "", with_losses: bool = False) -> Page:
    """The armies as they were read, so that a typo is seen at once."""
    what = "Raid" if setup.raid else "Sea battle" if setup.at_sea else "Landing" if setup.amphibious else "Land battle"
    page = title(scenario, f"{what}, {setup.edition.title} edition, {luck or LUCK[setup.luck]}")
    for role, army in enumerate(setup.armies[:1] if setup.raid else setup.armies):
        page += [
            army_line(setup.edition, army, ROLES[role].title()),
            *(losses_line(setup, role) if with_losses else ()),
        ]
    return page


def seed_line(seed: int | None) -> Page:
    return [] if seed is None else [Line(f"Seed {seed}: --seed {seed} rolls the same dice again.")]


def percent(chance: float, other: float, exact: bool = True) -> str:
    """`other` is the chance of everything else. 0% and 100% are kept for what is impossible or certain."""
    if exact and not (chance and other):
        return "100%" if chance else "0%"
    return "<0.1%" if chance < 0.001 else ">99.9%" if other < 0.001 else f"{chance:.1%}"
