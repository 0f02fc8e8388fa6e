"""Commands and flags to print, spelt so that they run."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from luckless.errors import flag_for
from luckless.hints import setting
from luckless.play.fight import Fight
from luckless.rules.editions.edition import DEFAULT_EDITION, Edition
from luckless.rules.forces.army import SIDE_KEYS, Army
from luckless.rules.forces.owners import apart_from_owners, shares_of, spelt
from luckless.rules.house_rules import SETTINGS, HouseRules, rules_for
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.scenario import Question
from luckless.shell import command

if TYPE_CHECKING:
    from luckless.plan.result import Pick


def side_flag(role: int | None, key: str) -> str:
    """Return the flag for a key of an army. If both sides have the key, it starts with the `role`, if given."""
    return flag_for(ROLES[role], key) if role is not None and SIDE_KEYS[key].side is None else flag_for(key)


def rule_flag(rules: HouseRules, rule: str) -> str:
    return " ".join(setting(flag_for(rule), getattr(rules, rule)))


def own_flags(edition: Edition, army: Army, role: int | None = None) -> list[str]:
    """Return flags for all that is unusual about an army. With no `role`, they are for use within its text."""
    words = []
    for key, value in army._replace(name="").keys_set().items():
        if isinstance(value, tuple):
            value = ",".join(edition.units[name].short if name in edition.units else name for name in value)
        elif isinstance(value, Mapping):
            value = edition.spell(value, short=True)
        words += setting(side_flag(role, key), value)
    return words


def _army(edition: Edition, army: Army, role: int | None) -> tuple[str, list[str]]:
    """Return an army's text and flags. Shorthand cannot say which owner has what cash, nor all about cargo."""
    shares = shares_of(army) if army.owners else []
    if len(shares) == 1:
        is_plain = shares[0].cash is None
    else:
        is_plain = all(s.units and not (s.cargo or s.first_hits) and s.cash is None for s in shares)
    if is_plain:
        return spelt(edition, army, short=True), own_flags(edition, army, role)
    rest, owners = apart_from_owners(edition, army)
    flags = [side_flag(role, "owners"), _in_flow_style(owners)]
    if rest.cargo:
        flags += [side_flag(role, "cargo"), edition.spell(rest.cargo, short=True)]
    return edition.spell(rest.units, short=True), flags + own_flags(edition, rest, role)


def _in_flow_style(value: Any) -> str:
    """Write a value as YAML with single quotes, since Windows' shells do not pass double ones on."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_in_flow_style(key)}: {_in_flow_style(item)}" for key, item in value.items()) + "}"
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else str(value)


def command_for(question: Question, pick: "Pick") -> str:
    """Return the command that gives a battle of a plan: `battle` or, with luck, `odds`.

    It has a flag for all that is not as usual, or that the group's settings would change.
    """
    battle, operation, settings = pick.battle, pick.battle.operation, question.settings
    edition, rules, luck = operation.rules
    attacker = operation.armies["attacker"]
    texts, flags = zip(*(_army(edition, operation.armies[key], role) for role, key in enumerate(ROLES)), strict=True)
    words: list[str | Path] = list(texts)
    for key, army in operation.armies.items():
        if key not in ROLES and army.units:
            text, own = _army(edition, army, None)
            words += [flag_for(key), " ".join([text, *own])]
    if not edition.built_in:
        words += ["--edition", question.edition_flag] if question.edition_flag else []
    elif edition.name != DEFAULT_EDITION or settings.get("edition", edition) is not edition:
        words += ["--edition", edition.name]
    words += [*flags[ATTACKER], *flags[DEFENDER]]
    for rule in rules_for("battle"):
        own, usual = getattr(rules, rule), SETTINGS[rule][0]
        if own != usual or settings.get("house_rules", {}).get(rule, usual) != usual:
            words += setting(flag_for(rule), own)
    words += ["--territory-value", str(attacker.prize)] if attacker.prize and attacker.orders.break_off_best else []
    words += ["--luck", luck] if {luck, settings.get("luck", "none")} != {"none"} else []
    if isinstance(battle, Fight) and battle.departures is not None and (question.hold or not battle.proven):
        words += [word for answer in battle.answers for word in ("--answer", answer)]  # best play would choose others
        words += [] if battle.proven else [flag_for("unproven")]
    return command("battle" if luck == "none" else "odds", *words)
