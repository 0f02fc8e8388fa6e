"""Commands and flags to print, spelt so that they run."""

import re
import shlex
from collections.abc import Mapping

from luckless.errors import flag_for
from luckless.rules.editions.edition import DEFAULT_EDITION
from luckless.rules.forces.army import SIDE_KEYS
from luckless.rules.forces.setup import Setup
from luckless.rules.house_rules import SETTINGS, HouseRules, rules_for
from luckless.rules.protocol import ROLES


def side_flag(role: int, key: str) -> str:
    """A key that both sides have starts with the side."""
    return flag_for(ROLES[role], key) if SIDE_KEYS[key].side is None else flag_for(key)


def _setting(flag: str, value: object) -> str:
    if isinstance(value, bool):
        return flag if value else flag.replace("--", "--no-")
    return f"{flag} {shell_word(str(value))}"


def rule_flag(rules: HouseRules, rule: str) -> str:
    return _setting(flag_for(rule), getattr(rules, rule))


def battle_command(setup: Setup, edition_flag: str) -> str:
    """`edition_flag` is what --edition takes to give this edition."""
    edition, rules = setup.edition, setup.house_rules
    words = ["luckless battle", *(shell_word(edition.spell(a.units, a.cargo, short=True)) for a in setup.armies)]
    words += [_setting("--edition", edition_flag)] if edition_flag != DEFAULT_EDITION else []
    for role, army in enumerate(setup.armies):
        for key, value in army._replace(name="").keys_set().items():
            if isinstance(value, tuple):
                value = ",".join(edition.units[name].short for name in value)
            elif isinstance(value, Mapping):
                value = edition.spell(value, short=True)
            words.append(_setting(side_flag(role, key), value))
    changed = [rule for rule in rules_for("battle") if getattr(rules, rule) != SETTINGS[rule][0]]
    return " ".join([*words, *(rule_flag(rules, rule) for rule in changed)])


def shell_word(text: str) -> str:
    """In double quotes, which every shell reads, unless the text needs more."""
    if re.fullmatch(r"[\w./,=-]+", text):
        return text
    if re.fullmatch(r"[\w ./,=():-]+", text):
        return f'"{text}"'
    return shlex.quote(text)
