"""Phrases that several reports share."""

import re

from luckless.analysis.scenario import Scenario
from luckless.report.page import Line, Page
from luckless.rules.army import ROLES, Army, Counts, HouseRules, added
from luckless.rules.edition import Edition
from luckless.rules.setup import Setup

LUCK = {"none": "luckless", "low": "Low Luck", "dice": "dice"}
OUTCOMES = {
    "attacker_wins": "attacker wins",
    "defender_wins": "defender wins",
    "both_destroyed": "both destroyed",
    "attacker_broke_off": "attacker broke off",
    "defender_withdrew": "defender withdrew",
    "defender_conceded": "defender conceded",
    "standoff": "standoff",
}


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(edition: Edition, counts: Counts, nothing: str = "nothing") -> str:
    return edition.spell(counts) if counts else nothing


def rule_flag(rules: HouseRules, rule: str) -> str:
    flag, value = rule.replace("_", "-"), getattr(rules, rule)
    return f"--{flag} {value}" if isinstance(value, str) else f"--{flag}" if value else f"--no-{flag}"


def orders(edition: Edition, army: Army) -> list[str]:
    """The standing orders that differ from the defaults."""
    units = edition.units
    said = {
        "order_of_loss": f"loses {', '.join(units[name].plural for name in army.order_of_loss)} first",
        "keep_land": "keeps a ground unit to the last",
        "break_off_after": f"breaks off after round {army.break_off_after}",
        "break_off_at": f"breaks off at {counted(army.break_off_at or 0, 'unit')} left",
        "save_air": "breaks off once its ground units are gone",
        "overland": f"{edition.spell(army.overland)} overland",
        "withdraw_subs_after": f"submarines leave after round {army.withdraw_subs_after}"
        if army.withdraw_subs_after
        else "submarines leave as soon as they may",
        "concede": "concedes if the attacker breaks off",
        "repair": "sacrifices damaged units",
        "cash": f"{army.cash} IPC in cash",
        "damage": ", ".join(f"{units[name].label} starts with {dp} DP" for name, dp in army.damage.items()),
        "first_hits": f"{edition.spell(army.first_hits)} already hit once",
    }
    return [text for key, text in said.items() if getattr(army, key) != Army._field_defaults[key]]


def army_line(edition: Edition, army: Army, lead: str) -> Line:
    text = edition.spell(army.units, army.cargo)
    if army.units:
        text += f" ({edition.cost(added(army.units, army.cargo))} IPC)"
    return Line("; ".join([f"{army.name}: {text}" if army.name else text, *orders(edition, army)]), lead=lead.ljust(10))


def title(scenario: Scenario | None, what: str) -> Page:
    page: Page = [Line(scenario.name, "bold")] if scenario and scenario.name else []
    page.append(Line(what, "bold"))
    if scenario and scenario.from_settings:
        page.append(Line(f"From luckless.yaml: {', '.join(scenario.from_settings)}"))
    return page


def heading(scenario: Scenario | None, setup: Setup, luck: str = "") -> Page:
    """The armies as they were read, so that a typo is seen at once."""
    what = "Raid" if setup.raid else "Sea battle" if setup.at_sea else "Landing" if setup.amphibious else "Land battle"
    page = title(scenario, f"{what}, {setup.edition.title} edition, {luck or LUCK[setup.luck]}")
    armies = setup.armies[:1] if setup.raid else setup.armies
    return page + [army_line(setup.edition, army, role.title()) for role, army in zip(ROLES, armies, strict=False)]


def seed_line(seed: int | None) -> Page:
    return [] if seed is None else [Line(f"Seed {seed}: --seed {seed} rolls the same dice again.")]


def shell_word(text: str) -> str:
    """In double quotes, which every shell reads, unless the text needs more."""
    if re.fullmatch(r"[\w./,=-]+", text):
        return text
    if re.fullmatch(r"[\w ./,=():-]+", text):
        return f'"{text}"'
    import shlex

    return shlex.quote(text)
