"""Commands and flags to print, spelt so that they run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from luckless.errors import flag_for
from luckless.rules.editions.edition import DEFAULT_EDITION
from luckless.rules.forces.army import SIDE_KEYS
from luckless.rules.forces.setup import Setup
from luckless.rules.house_rules import SETTINGS, HouseRules, rules_for
from luckless.rules.protocol import ROLES
from luckless.shell import command


def side_flag(role: int, key: str) -> str:
    """A key that both sides have starts with the side."""
    return flag_for(ROLES[role], key) if SIDE_KEYS[key].side is None else flag_for(key)


def _setting(flag: str, value: object) -> list[str]:
    if isinstance(value, bool):
        return [flag if value else flag.replace("--", "--no-")]
    return [flag, str(value)]


def rule_flag(rules: HouseRules, rule: str) -> str:
    return " ".join(_setting(flag_for(rule), getattr(rules, rule)))


def battle_command(setup: Setup, edition_flag: Path | None, settings: Mapping[str, Any]) -> str:
    """With flags for all that is not as usual, or that the group's `settings` would otherwise change.

    `edition_flag` is what --edition takes to give a group's own edition, if the settings do not give it.
    """
    edition, rules = setup.edition, setup.house_rules
    words: list[str | Path] = [edition.spell(army.units, army.cargo, short=True) for army in setup.armies]
    if not edition.built_in:
        words += ["--edition", edition_flag] if edition_flag else []
    elif edition.name != DEFAULT_EDITION or settings.get("edition", edition) is not edition:
        words += ["--edition", edition.name]
    for role, army in enumerate(setup.armies):
        for key, value in army._replace(name="").keys_set().items():
            if isinstance(value, tuple):
                value = ",".join(edition.units[name].short if name in edition.units else name for name in value)
            elif isinstance(value, Mapping):
                value = edition.spell(value, short=True)
            words += _setting(side_flag(role, key), value)
    for rule in rules_for("battle"):
        own, usual = getattr(rules, rule), SETTINGS[rule][0]
        if own != usual or settings.get("house_rules", {}).get(rule, usual) != usual:
            words += _setting(flag_for(rule), own)
    words += ["--luck", "none"] if settings.get("luck", "none") != "none" else []
    return command("battle", *words)
